import pytest
from scipy import stats

from fourfold.inference.student import t_quantile, t_tail

FREEDOMS = [1, 2, 4, 9.5, 49, 1000, 99_999, 100_001, 10**7, 10**15]


@pytest.mark.parametrize("freedom", FREEDOMS)
def test_tails_agree_with_scipy(freedom):
    for t in (-3, -0.01, 0, 1e-9, 0.5, 1.96, 5, 12):
        assert t_tail(t, freedom) == pytest.approx(stats.t.sf(t, freedom), rel=1e-7)


@pytest.mark.parametrize("freedom", FREEDOMS)
def test_quantiles_agree_with_scipy(freedom):
    for tail in (0.25, 0.025, 0.005, 1e-9):
        assert t_quantile(stats.norm.isf(tail), freedom) == pytest.approx(
            stats.t.isf(tail, freedom), rel=1e-8
        )
