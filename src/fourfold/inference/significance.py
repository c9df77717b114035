"""Exact tests. Each returns a p-value."""

from collections.abc import Iterable
from fractions import Fraction

from fourfold.inference.tails import binomial_tail, hypergeometric_tail

QUESTIONS = {
    "skill_p": "Better than chance? (Fisher, one-sided)",
    "beats_baseline_p": "Better than the baseline? (sign test, one-sided)",
    "no_information_p": "Above the no-information rate? (binomial, as in caret)",
    "mcnemar_p": "Do the two differ? (exact McNemar)",
}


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
    return binomial_tail(wins, wins + losses, Fraction(1, 2))
