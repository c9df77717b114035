"""How many cases give Wilson's interval a margin, and how many yield enough of each class."""

from collections.abc import Callable
from fractions import Fraction

from fourfold.inference.proportions import wilson
from fourfold.inference.tails import binomial_tail


def fewest(is_enough: Callable[[int], bool], guess: int = 1) -> int:
    """The least count from 1 that is enough, given that all larger ones are. It starts at `guess`."""
    too_few, enough, step = guess - 1, guess, 1
    while not is_enough(enough):
        too_few, enough, step = enough, enough + step, 2 * step
    while too_few and is_enough(too_few):
        too_few, enough, step = max(too_few - step, 0), too_few, 2 * step
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if is_enough(middle):
            enough = middle
        else:
            too_few = middle
    return enough


def margin_of(rate: Fraction, cases: float, z: float) -> float:
    """Half the width of Wilson's interval, if so many cases show just this rate."""
    # The width is the same for the opposite rate, and limits near 0 keep more digits than those near 1.
    low, high = wilson(float(min(rate, 1 - rate) * cases), cases, z)
    return (high - low) / 2


def cases_for_margin(rate: Fraction, margin: Fraction, z: float) -> int:
    return fewest(lambda cases: margin_of(rate, cases, z) <= margin)


def chance_of_margin(rate: Fraction, cases: int, margin: Fraction, z: float) -> float:
    """How often a study's own interval is within the margin, when `rate` is the truth."""

    def is_too_wide(rarer: int) -> bool:
        return 2 * rarer > cases or margin_of(Fraction(rarer, cases), cases, z) > margin

    if is_too_wide(0):
        return 0.0
    too_many = fewest(is_too_wide)
    if 2 * too_many > cases:
        return 1.0
    return 1 - _chance_of_both(too_many, too_many, cases, rate)


def total_for_yield(positives: int, negatives: int, prevalence: Fraction, chance: float, guess: int) -> int:
    """The fewest cases that hold so many of each class with this chance."""
    return fewest(lambda total: _chance_of_both(positives, negatives, total, prevalence) >= chance, guess)


def _chance_of_both(hits: int, misses: int, trials: int, rate: Fraction) -> float:
    """The chance of at least so many hits and at least so many misses."""
    return max(binomial_tail(hits, trials, rate) - binomial_tail(trials - misses + 1, trials, rate), 0.0)
