"""Exact tests. They hold for independent cases, and give p-values."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

from fourfold.inference.tails import binomial_tail, hypergeometric_tail
from fourfold.tables.cells import Cells
from fourfold.tables.grades import Grades
from fourfold.tables.pairs import Pairs

if TYPE_CHECKING:
    from fourfold.tables.classes import ClassTable

QUESTIONS = {
    "skill_p": "Better than chance? (Fisher, one-sided)",
    "beats_baseline_p": "Better than the baseline? (sign test, one-sided)",
    "no_information_p": "Above the no-information rate? (binomial, as in caret)",
    "mcnemar_p": "Do the two differ? (exact McNemar)",
}

_EVEN = Fraction(1, 2)


def of_cells(cells: Cells) -> dict[str, float]:
    tp, fp, fn, tn = cells.whole()
    largest = max(tp + fn, fp + tn)
    found = [hits for hits, size in ((tp, tp + fn), (tn, fp + tn)) if size == largest]
    return {"skill_p": skill(tp, fp, fn, tn), **against_baseline(tp + tn, tp + fp + fn + tn, largest, found)}


def of_chance(cells: Cells) -> dict[str, float]:
    """Whether the predictions are better than chance, and whether they are worse."""
    tp, fp, fn, tn = cells.whole()
    reversed_p = skill(fp, tp, tn, fn) if tp * tn < fp * fn else 1.0
    return {"skill_p": skill(tp, fp, fn, tn), "reversed_p": reversed_p}


def of_classes(table: ClassTable) -> dict[str, float]:
    """With just two classes there is also the test of skill, which is the same whichever is positive."""
    right, support, _ = table.margins
    found = right[support == support.max()]
    ends = {int(found.min()), int(found.max())}
    tests = against_baseline(int(right.sum()), int(table.total), int(support.max()), ends)
    columns = table.scopes["columns"].nonzero()[0].tolist()
    if len(columns) == 2 and columns[1] < len(table.names):
        return {"skill_p": skill(*table.against_rest(columns[0]).whole()), **tests}
    return tests


def of_grades(grades: Grades, chance: Fraction) -> dict[str, float]:
    """One-sided binomial: are more right than guessing would get?"""
    return {"skill_p": binomial_tail(int(grades.correct), int(grades.total), chance)}


def of_pairs(pairs: Pairs) -> dict[str, float]:
    return {"mcnemar_p": mcnemar(int(pairs.only_a), int(pairs.only_b))}


def skill(tp: int, fp: int, fn: int, tn: int) -> float:
    """One-sided Fisher: do the predictions carry any information?"""
    return hypergeometric_tail(tp, fp, fn, tn)


def against_baseline(correct: int, total: int, largest: int, found: Iterable[int]) -> dict[str, float]:
    """Both tests against always answering a class of size `largest`.

    `found` is how many the model got right in each class of that size. The least favourable counts.
    """
    return {
        "beats_baseline_p": max(_sign_test(correct - both, largest - both) for both in found),
        "no_information_p": binomial_tail(correct, total, Fraction(largest, total)),
    }


def mcnemar(only_a: int, only_b: int) -> float:
    """Two-sided exact McNemar."""
    return min(1.0, 2 * _sign_test(max(only_a, only_b), min(only_a, only_b)))


def _sign_test(wins: int, losses: int) -> float:
    return binomial_tail(wins, wins + losses, _EVEN)
