"""Findings on a table of two classes."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from fourfold.findings.accuracy import HIGH, USEFUL_RECALL, Overview, about_accuracy
from fourfold.findings.classes import Amounts, ClassCount, Voice, baseline_of, share
from fourfold.findings.enough import SEE_PLAN
from fourfold.findings.finding import FEW, Finding, is_significant
from fourfold.numbers.display import p_value
from fourfold.tables.cells import Cells
from fourfold.words import capitalised, counted, joined

WEAK_PREDICTIVE_VALUE = Fraction(2, 3)


def class_counts(cells: Cells, names: tuple[str, str], squares: Cells | None = None) -> list[ClassCount]:
    """The classes that occur, the positive first. `squares` holds the sums of any squared weights."""
    tp, fp, fn, tn = cells
    both = (
        ClassCount(names[0], tp, cells.positives, tp + fp, squares.positives if squares else None),
        ClassCount(names[1], tn, cells.negatives, tn + fn, squares.negatives if squares else None),
    )
    return [each for each in both if each.cases]


def about_two_classes(
    cells: Cells,
    names: tuple[str, str],
    voice: Voice,
    chance: Mapping[str, float],
    prevalence: Fraction | None = None,
) -> Iterator[Finding]:
    """`chance` has the tests against chance, if any hold. `prevalence` is where the test will be used."""
    classes = class_counts(cells, names)
    answers = (cells.tp + cells.fp, cells.fn + cells.tn)
    answered = [name for name, number in zip(names, answers, strict=True) if number]
    balanced = Fraction(sum(each.recall for each in classes), len(classes))
    overview = Overview(classes, answered, balanced, voice)
    yield from about_accuracy(overview, weak_predictive_value(classes, voice, prevalence))
    yield from about_chance(chance, overview)


def about_chance(chance: Mapping[str, float], overview: Overview) -> Iterator[Finding]:
    if not chance:
        return
    voice = overview.voice
    if is_significant(chance["reversed_p"]):
        yield Finding(
            "worse_than_chance",
            f"The predictions are worse than chance: balanced {voice.measure} "
            f"is {voice.percent(overview.balanced)}, where guessing scores 50%. "
            "Check whether the labels or the positive class are swapped.",
        )
    if not is_significant(p := chance["skill_p"]):
        yield Finding(
            "skill_not_shown",
            f"Skill is not shown: guessing could have given a result like this (one-sided {p_value(p)}). "
            "Read the intervals; more cases would narrow them.",
        )


def weak_predictive_value(
    classes: Sequence[ClassCount], voice: Voice, prevalence: Fraction | None = None
) -> Finding | None:
    """Answers that are often wrong, among these cases or at the prevalence given."""
    if len(classes) != 2:
        return None
    sentences = [_doubtful_answers(classes, voice, "this")]
    if prevalence is not None and 0 < prevalence < 1 and prevalence != _prevalence_of(classes):
        expected = voice._replace(amounts=Amounts.EXPECTED)
        sentences.append(_doubtful_answers(_at(prevalence, *classes), expected, "a"))
    message = " ".join(filter(None, sentences))
    return Finding("weak_predictive_value", message) if message else None


def shortcoming(classes: Sequence[ClassCount], voice: Voice) -> str | None:
    """A clause on the weaker of two classes, if it fares too poorly for a fair summary to pass for praise."""
    if len(classes) != 2:
        return None
    weaker = min(classes, key=lambda each: each.recall)
    return voice.missed(weaker) if weaker.recall < USEFUL_RECALL else None


def few_cases(cases: Cells, names: tuple[str, str], voice: Voice) -> Iterator[Finding]:
    scarce = [
        counted(int(each.cases), voice.case_noun(each.name))
        for each in class_counts(cases, names)
        if each.cases < FEW
    ]
    if scarce:
        yield Finding(
            "few_cases", f"The data hold only {joined(scarce)}, so the figures are rough. {SEE_PLAN}"
        )


def _doubtful_answers(classes: Sequence[ClassCount], voice: Voice, article: str) -> str | None:
    doubtful = [each for each in classes if each.answers and each.precision < WEAK_PREDICTIVE_VALUE]
    if not doubtful or baseline_of(classes) < HIGH:
        return None
    clauses = joined(map(voice.wrong_answers, doubtful))
    if voice.binary is None:
        return f"{capitalised(clauses)}."
    return f"At {article} prevalence of {voice.percent(_prevalence_of(classes))}, {clauses}."


def _prevalence_of(classes: Sequence[ClassCount]) -> Fraction:
    return share(classes[0].cases, classes[0].cases + classes[1].cases)


def _at(prevalence: Fraction, positive: ClassCount, negative: ClassCount) -> list[ClassCount]:
    """The same test on one case's worth of another population."""
    tp, tn = prevalence * positive.recall, (1 - prevalence) * negative.recall
    return class_counts(Cells(tp, 1 - prevalence - tn, prevalence - tp, tn), (positive.name, negative.name))
