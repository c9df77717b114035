"""Noticing when the prediction had a say in which cases got an actual label."""

from collections.abc import Iterator
from fractions import Fraction

from fourfold.findings.classes import Voice
from fourfold.findings.finding import Finding, is_significant
from fourfold.formula.arithmetic import EXACT
from fourfold.inference import significance
from fourfold.inference.designs import Design
from fourfold.metrics.record import Catalogue
from fourfold.numbers.exact import is_undefined
from fourfold.tables.cells import Cells
from fourfold.words import class_name

_RATES = ("sensitivity", "specificity")


def uneven_verification(
    cases: Cells, verification: Design[Cells], names: tuple[str, str], catalogue: Catalogue, voice: Voice
) -> Iterator[Finding]:
    """`verification` has the cases predicted positive and negative that have a label, then those with none.

    The corrected rates weight each case by the inverse of its prediction's share (Begg and Greenes, 1983).
    """
    if not any(map(is_significant, verification.tests(significance.of_chance).values())):
        return
    tp, fp, fn, tn = cases.whole()
    yes, no, lost_yes, lost_no = verification.cases.whole()
    of_yes, of_no = Fraction(yes, yes + lost_yes), Fraction(no, no + lost_no)
    sentences = [
        f"The actual label is known for {voice.percent(of_yes)} of cases predicted {class_name(names[0])} "
        f"but {voice.percent(of_no)} of those predicted {class_name(names[1])}, which biases the figures."
    ]
    if yes and no:
        weighted = Cells(tp / of_yes, fp / of_yes, fn / of_no, tn / of_no)._asdict()
        rates = {catalogue[name]: catalogue[name].formula.value(weighted, EXACT) for name in _RATES}
        shown = [f"{rate.label} is {voice.percent(v)}" for rate, v in rates.items() if not is_undefined(v)]
        sentences.append(
            f"If only the prediction decided who was checked, {' and '.join(shown)} (Begg and Greenes)."
        )
    yield Finding("uneven_verification", " ".join(sentences))
