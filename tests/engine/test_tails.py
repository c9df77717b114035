import math
import random
from fractions import Fraction

import pytest
from scipy import stats

from fourfold.inference.proportions import clopper_pearson
from fourfold.inference.tails import binomial_tail, hypergeometric_tail


def test_binomial_tails_equal_scipys():
    draw = random.Random(3)
    for _ in range(400):
        trials, chance = int(10 ** draw.uniform(0, 7)), Fraction(draw.randint(1, 999), 1000)
        hits = round(trials * chance + draw.uniform(-9, 9) * math.sqrt(trials * chance * (1 - chance)))
        expected = stats.binom.sf(hits - 1, trials, float(chance))
        assert binomial_tail(hits, trials, chance) == pytest.approx(expected, rel=1e-8, abs=0)


def test_hypergeometric_tails_equal_scipys():
    draw = random.Random(4)
    for _ in range(200):
        a, b, c = (int(10 ** draw.uniform(-0.3, 4)) for _ in range(3))
        d = min(int(b * c / (a + 1) * draw.uniform(0.8, 1.3)), 50_000) + 1
        expected = stats.hypergeom.sf(a - 1, a + b + c + d, a + b, a + c)
        assert hypergeometric_tail(a, b, c, d) == pytest.approx(expected, rel=1e-8, abs=1e-290)


@pytest.mark.parametrize("z", [-3, 0, 0.5, 2, 8])
def test_huge_symmetric_tails_are_normal(z):
    size = 10**15
    spread = math.sqrt(size) / 2
    shift = round(z * spread)
    expected = pytest.approx(stats.norm.sf((shift - 0.5) / spread), rel=1e-9, abs=0)
    assert binomial_tail(size // 2 + shift, size, Fraction(1, 2)) == expected
    assert hypergeometric_tail(size + shift, size - shift, size - shift, size + shift) == expected


@pytest.mark.parametrize("hits", [1, 7, 1000, 10**5])
def test_exact_limits_of_a_rare_event_are_poissons(hits):
    expected = stats.gamma.ppf([0.025, 0.975], [hits, hits + 1]) / 10**15
    assert clopper_pearson(hits, 10**15, 1.959963984540054) == pytest.approx(tuple(expected), rel=1e-8, abs=0)
