"""The story of results that are only right or wrong: graded rows, or open-ended answers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fourfold.numbers.display import amount, p_value
from fourfold.render.blocks import Answer, Block, Figures, Offer, Paragraph
from fourfold.render.stories import common, groups
from fourfold.reports.report import Report
from fourfold.summaries.graded import Graded
from fourfold.words import is_or_are

if TYPE_CHECKING:
    from fourfold.summaries.answers import Answers

_CHANCE = Offer("chance", "to test it against guessing", "RATE")
_OPEN_ENDED = (
    "Most actual labels have just one case, so they are taken as open-ended answers and not as classes. "
    "A prediction is correct if it matches its answer."
)


def story(results: Graded | Answers, report: Report) -> list[Block]:
    blocks: list[Block] = [_answer(results), *common.warnings(report)]
    offers = []
    if not isinstance(results, Graded):
        blocks.append(Paragraph(_OPEN_ENDED))
    elif results.options.chance is None:
        offers.append(_CHANCE)
    else:
        blocks += _against_guessing(results, report)
    shown = common.chosen(results)
    return [
        *blocks,
        Figures(shown, results.options.confidence),
        *groups.table(report, {"accuracy": "Accuracy"}),
        *common.asides(results, report, shown),
        *common.working(results, shown, offers=offers),
    ]


def _answer(results: Graded | Answers) -> Answer:
    right, total = results.right_of
    basis = f": {amount(right)} of {amount(total)} {is_or_are(right, total)} correct"
    if results.design.squares:
        basis = f" by weight, over {results.total:,} rows"
    accuracy = results.metrics["accuracy"].shown(trim=True)
    return Answer(f"Accuracy is {accuracy}{basis}{common.left_out(results)}.")


def _against_guessing(graded: Graded, report: Report) -> Iterator[Block]:
    if all(finding.code != "skill_not_shown" for finding in report.findings):
        chance = graded.metrics["baseline_accuracy"].shown(trim=True)
        yield Paragraph(f"That is better than guessing, which would score {chance}.", "good")
    if graded.tests:
        yield Paragraph(
            f"A one-sided binomial test against guessing gives {p_value(graded.tests['skill_p'])}."
        )
