"""Findings: sentences that say when a figure should not be taken at face value."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from fourfold.numbers.display import p_value
from fourfold.numbers.exact import Amount, decimal, is_undefined
from fourfold.reports.estimate import Estimate
from fourfold.words import capitalised

ONE_SIDED_LEVEL = 0.025
FEW = 10

RANKING = (
    "worse_than_chance",
    "constant_prediction",
    "one_class",
    "misleading_accuracy",
    "near_baseline",
    "skill_not_shown",
    "few_cases",
    "missing_labels",
    "unknown_prediction",
    "zero_true_value",
    "error_exceeds_true_value",
    "unequal_groups",
    "costlier_than_baseline",
    "threshold_tuned",
)

# A finding on the left already says what those on the right would.
_COVERS = {
    "worse_than_chance": {"misleading_accuracy", "near_baseline", "skill_not_shown"},
    "constant_prediction": {"misleading_accuracy", "near_baseline", "skill_not_shown"},
    "one_class": {"misleading_accuracy", "near_baseline", "skill_not_shown"},
    "misleading_accuracy": {"near_baseline"},
}


class Finding(NamedTuple):
    code: str
    message: str


class Shape(NamedTuple):
    """What the findings need to know of a table, beside its metrics. Class names are ready to print."""

    commonest: str
    only_prediction: str | None
    only_actual: str | None
    weakest: str
    """A clause on the class that fares worst, such as "10 of 50 actual yes cases were missed"."""
    instead: str
    """The figures to read in place of accuracy."""
    scarce: str | None = None
    """A clause on the classes with few cases."""
    skill_p: float | None = None
    reversed_p: float | None = None


def ranked(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: RANKING.index(finding.code)))


def without_repeats(findings: Iterable[Finding]) -> list[Finding]:
    """The findings that add something to those before them."""
    kept: list[Finding] = []
    for finding in findings:
        if not any(finding.code in _COVERS.get(earlier.code, ()) for earlier in kept):
            kept.append(finding)
    return kept


def about_accuracy(metrics: Mapping[str, Estimate], shape: Shape) -> Iterator[Finding]:
    """The findings that any table of classes can have."""
    accuracy, baseline, balanced = (
        metrics[name] for name in ("accuracy", "baseline_accuracy", "balanced_accuracy")
    )
    if is_undefined(accuracy.exact):
        return
    word, score, floor = accuracy.metric.label, accuracy.shown(trim=True), baseline.shown(trim=True)
    always = f"always answering {shape.commonest} would score {floor}"
    lead, room = _number(accuracy) - _number(baseline), 1 - _number(baseline)

    if shape.reversed_p is not None and _is_significant(shape.reversed_p):
        yield Finding(
            "worse_than_chance",
            f"The predictions are worse than chance: {balanced.metric.label} is "
            f"{balanced.shown(trim=True)}, where guessing scores 50%. "
            "Check whether the labels or the positive class are swapped.",
        )
    if shape.only_prediction is not None:
        yield Finding(
            "constant_prediction",
            f"It only ever answers {shape.only_prediction}, so its {score} {word} shows no skill: "
            f"that is just the share of cases that are {shape.only_prediction}. "
            f"Look at {shape.instead} instead.",
        )
    if shape.only_actual is not None:
        yield Finding(
            "one_class",
            f"Every case is actually {shape.only_actual}, so the {score} {word} says nothing about any "
            "other class. Test on cases of each class.",
        )
    if shape.only_prediction is not None or shape.only_actual is not None:
        yield Finding(
            "misleading_accuracy", f"{capitalised(word)} of {score} flatters this result: {always}."
        )
    elif (3 * room <= 1 and 2 * lead < room) or 20 * (_number(accuracy) - _number(balanced)) >= 1:
        if lead <= 0 and _number(balanced) >= Fraction(7, 10):
            how = f"understates this result: {always}, yet the predictions are informative"
        else:
            how = f"flatters this result: {always}, and {shape.weakest}"
        yield Finding("misleading_accuracy", f"{capitalised(word)} {how}. Look at {shape.instead} instead.")
    if 10 * lead < room:
        standing = "barely above" if lead > 0 else "no better than"
        yield Finding(
            "near_baseline",
            f"{capitalised(word)} of {score} is {standing} the baseline: {always}. Look at {shape.instead}.",
        )
    if shape.skill_p is not None and not _is_significant(shape.skill_p):
        yield Finding(
            "skill_not_shown",
            f"Skill is not shown: guessing could have given a result like this ({p_value(shape.skill_p)}). "
            "Read the intervals; more cases would narrow them.",
        )
    if shape.scarce:
        yield Finding(
            "few_cases", f"{capitalised(shape.scarce)}, so the figures are rough. Read the intervals."
        )


def _is_significant(p: float) -> bool:
    # A p-value can be exactly 1/40, and must not fall to either side by rounding error.
    return round(p, 12) < ONE_SIDED_LEVEL


def _number(estimate: Estimate) -> Amount:
    value = estimate.exact
    return value if isinstance(value, int | Fraction) else decimal(round(float(value), 12))
