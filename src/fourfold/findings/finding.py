"""A finding, and the order in which findings are told."""

from collections.abc import Iterable
from typing import NamedTuple

FEW = 10
"""A class with fewer cases than this gives rough figures."""

ONE_SIDED_LEVEL = 0.025

RANKING = (
    "worse_than_chance",
    "constant_prediction",
    "one_class",
    "misleading_accuracy",
    "weak_class",
    "weak_predictive_value",
    "near_baseline",
    "skill_not_shown",
    "miscalibrated",
    "agreement_not_shown",
    "proportional_bias",
    "bias_not_shown",
    "few_cases",
    "few_readings",
    "missing_labels",
    "uneven_verification",
    "unknown_prediction",
    "zero_true_value",
    "error_exceeds_true_value",
    "unequal_errors",
    "unequal_groups",
    "costlier_than_baseline",
    "threshold_tuned",
)

# A finding on the left already says what those on the right would.
_COVERS = {
    "worse_than_chance": {"misleading_accuracy", "near_baseline", "skill_not_shown"},
    "constant_prediction": {"misleading_accuracy", "weak_class", "near_baseline", "skill_not_shown"},
    "one_class": {"misleading_accuracy", "near_baseline", "skill_not_shown"},
    "misleading_accuracy": {"near_baseline"},
}


class Finding(NamedTuple):
    code: str
    message: str


def ranked(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: RANKING.index(finding.code)))


def without_repeats(findings: Iterable[Finding]) -> list[Finding]:
    """The findings that add something to those before them."""
    kept: list[Finding] = []
    for finding in findings:
        if not any(_repeats(finding, earlier) for earlier in kept):
            kept.append(finding)
    return kept


def is_significant(p: float, tests: int = 1) -> bool:
    """Whether a one-sided p-value is beyond chance, as the smallest of so many tests."""
    # A p-value can be exactly 1/40, and must not fall to either side by rounding error.
    return round(p * tests, 12) < ONE_SIDED_LEVEL


def _repeats(finding: Finding, earlier: Finding) -> bool:
    return finding.code in _COVERS.get(earlier.code, ()) or finding.message in earlier.message
