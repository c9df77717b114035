"""From a difference that is not shown to the plan that would show it."""

from collections.abc import Iterator
from fractions import Fraction

from fourfold.inference.designs import Independent
from fourfold.inference.power import McNemarPower
from fourfold.numbers.display import percent
from fourfold.options import Options
from fourfold.options.plans import MOST_CASES, USUAL_POWER
from fourfold.render.blocks import Block, Paragraph
from fourfold.summaries.paired import Paired


def to_settle(paired: Paired) -> Iterator[Block]:
    """Plans cover only accuracy, on independent cases."""
    pairs, confidence = paired.pairs, paired.options.confidence
    if not pairs or paired.on != "accuracy" or paired.verdict() not in ("borderline", "not_shown"):
        return
    if not isinstance(paired.entrants.gap(0, 1).design, Independent):
        return
    only_a, only_b, total = int(pairs.only_a), int(pairs.only_b), int(sum(pairs))
    test = McNemarPower(Fraction(only_a, total), Fraction(only_b, total), confidence)
    if not test.gap or test.approximate(MOST_CASES) < USUAL_POWER:
        yield Paragraph("fourfold plan says how many cases would show a difference that matters.", "aside")
        return
    command = f"fourfold plan --only-a {only_a}/{total} --only-b {only_b}/{total}"
    if confidence != Options.confidence.default:
        command += f" --confidence {percent(confidence, 7)}"
    yield Paragraph(f"To plan for this gap: {command}", "aside")
