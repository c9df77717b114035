"""The power of the exact McNemar test: how often it finds for the model that really is better.

The number of cases on which two models disagree is binomial, and the test is a sign test on those cases.
So the power is the sign test's, averaged over that number.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from statistics import NormalDist

from fourfold.inference.planning import fewest
from fourfold.inference.proportions import z_score
from fourfold.inference.tails import binomial_tail

_HALF = Fraction(1, 2)
_RUN = 256
_NEGLIGIBLE = 1e-13
_MOST_SUMMED = 250_000
_MOST_SUMMED_IF_JAGGED = 10_000


@dataclass(frozen=True)
class McNemarPower:
    """`only_a` and `only_b` are the shares of cases that one model alone gets right. They differ."""

    only_a: Fraction
    only_b: Fraction
    confidence: float

    @property
    def disagreement(self) -> Fraction:
        return self.only_a + self.only_b

    @property
    def gap(self) -> Fraction:
        return abs(self.only_a - self.only_b)

    def at(self, cases: int) -> float:
        return self.summed(cases) if self.is_summed(cases) else self.approximate(cases)

    def is_summed(self, cases: int) -> bool:
        """Whether the expected disagreements are few enough for an exact answer to be quick."""
        return cases * self.disagreement <= (_MOST_SUMMED_IF_JAGGED if self._is_jagged else _MOST_SUMMED)

    def summed(self, cases: int) -> float:
        share = max(self.only_a, self.only_b) / self.disagreement
        first, weights = _binomial_weights(cases, self.disagreement)
        powers: list[float] = []
        for run in range(first // _RUN, (first + len(weights) - 1) // _RUN + 1):
            powers += _sign_test_powers(run * _RUN, share, self.confidence)
        pairs = zip(weights, powers[first % _RUN :], strict=False)
        return min(max(sum(weight * power for weight, power in pairs) / sum(weights), 0.0), 1.0)

    def approximate(self, cases: int) -> float:
        """By the normal distribution, less the one case of lead that an exact test costs on average."""
        return self.textbook(cases, correction=1)

    def textbook(self, cases: int, correction: int = 0) -> float:
        """Connor's formula, solved for the power."""
        needed = z_score(self.confidence) * math.sqrt(cases * self.disagreement) + correction
        spare = float(cases * self.gap) - needed
        spread = math.sqrt(cases * (self.disagreement - self.gap**2))
        return NormalDist().cdf(spare / spread) if spread else float(spare > 0)

    def cases_for(self, power: Fraction) -> tuple[int, int]:
        """The fewest cases with this power, and the fewest from which no larger number falls short."""
        guess = fewest(lambda cases: self.approximate(cases) >= power)
        crossing = fewest(lambda cases: self.at(cases) >= power, guess)
        if not self._is_jagged or not self.is_summed(crossing):
            return crossing, crossing
        # The power drops each time that the test asks for a longer lead, which is every 2√n / z cases.
        # It has made up a drop by the second one after it.
        reach = math.ceil(4 * math.sqrt(crossing) / z_score(self.confidence)) + 4
        nearby = range(max(crossing - reach, 1), crossing + reach)
        enough = {cases for cases in nearby if self.summed(cases) >= power}
        return min(enough), max(set(nearby) - enough, default=0) + 1

    @property
    def _is_jagged(self) -> bool:
        """Whether one case more can lower the power. Otherwise the disagreements vary enough to smooth it."""
        return self.disagreement > _HALF


def _binomial_weights(trials: int, chance: Fraction) -> tuple[int, list[float]]:
    """The first count that is not negligible, and weights in proportion to the chance of each from there."""
    mode = min(math.floor((trials + 1) * chance), trials)
    below = _falling_weights(trials - mode, trials, 1 - chance)
    above = _falling_weights(mode, trials, chance)
    return mode - len(below), [*reversed(below), 1.0, *above]


def _falling_weights(mode: int, trials: int, chance: Fraction) -> list[float]:
    """The chance of each count above the mode, as a share of the mode's."""
    if mode == trials:
        return []
    odds, weight = float(chance / (1 - chance)), 1.0
    weights = []
    for hits in range(mode, trials):
        weight *= odds * (trials - hits) / (hits + 1)
        if weight < _NEGLIGIBLE:
            break
        weights.append(weight)
    return weights


@lru_cache(maxsize=256)
def _sign_test_powers(first: int, share: Fraction, confidence: float) -> tuple[float, ...]:
    """The power with each of a run of numbers of disagreements, of which the better model wins this `share`.

    The tails are worked out for the first, and each follows from the one before.
    """
    level, chance = (1 - confidence) / 2, float(share)
    guess = math.ceil((first + z_score(confidence) * math.sqrt(first) + 1) / 2)
    wins = fewest(lambda wins: binomial_tail(wins, first, _HALF) < level, guess)
    by_luck = binomial_tail(wins, first, _HALF)
    power = binomial_tail(wins, first, share)
    powers = []
    for trials in range(first, first + _RUN):
        powers.append(power)
        by_luck += _mass(wins - 1, trials, 0.5) / 2
        power += _mass(wins - 1, trials, chance) * chance
        if by_luck >= level:
            by_luck -= _mass(wins, trials + 1, 0.5)
            power -= _mass(wins, trials + 1, chance)
            wins += 1
    return tuple(powers)


def _mass(hits: int, trials: int, chance: float) -> float:
    misses = trials - hits
    if chance == 1:
        return float(not misses)
    if trials < _RUN:  # Here a tail can equal the level, so no digit may be lost.
        return math.comb(trials, hits) * chance**hits * (1 - chance) ** misses
    ways = math.lgamma(trials + 1) - math.lgamma(hits + 1) - math.lgamma(misses + 1)
    return math.exp(ways + hits * math.log(chance) + misses * math.log1p(-chance))
