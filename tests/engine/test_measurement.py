"""The intervals, findings and advice of measurements, against SciPy, statsmodels and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from reports import codes, ends, said
from scipy import stats
from sklearn import metrics
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score

import fourfold as ff
from fourfold.inference.chi_square import chi_square_quantile


def bell(size):
    """Errors as bell-shaped as so many can be, in an order that has nothing to do with their place."""
    return np.random.default_rng(1).permutation(stats.norm.ppf((np.arange(size) + 0.5) / size))


@pytest.mark.parametrize("freedom", [1, 2, 5, 16, 99, 1999, 2001, 10**7])
@pytest.mark.parametrize("z", [-5, -1.96, -0.1, 0.67, 1.96, 5])
def test_chi_square_quantiles(z, freedom):
    expected = stats.chi2.ppf(stats.norm.cdf(z), freedom)
    assert chi_square_quantile(z, freedom) == pytest.approx(expected, rel=1e-8 if freedom < 2000 else 1e-4)


@pytest.mark.parametrize("size", [2, 7, 60, 3000])
@pytest.mark.parametrize("true", [50, -50])
def test_replicates(size, true):
    measured = np.random.default_rng(size).normal(true + 1, 2, size)
    report = ff.measure(measured, true, confidence=0.9)
    low, high = stats.ttest_1samp(measured, 0).confidence_interval(0.9)
    assert ends(report.error) == pytest.approx((low - true, high - true))
    assert ends(report.percent_bias) == pytest.approx((2 * (low - true), 2 * (high - true)))
    assert ends(report.recovery) == pytest.approx(sorted([100 * low / true, 100 * high / true]))
    assert report.cv == pytest.approx(100 * abs(stats.variation(measured, ddof=1)))


@pytest.mark.parametrize("size", [12, 40, 800])
def test_bell_shaped_errors_get_limits_close_to_the_exact_ones(size):
    errors = bell(size)
    shifts = stats.nct.ppf([0.025, 0.975], size - 1, 1.96 * size**0.5) / size**0.5
    low, high = errors.std(ddof=1) * shifts
    report, near = ff.measure(100 + errors, 100), 0.04 * (high - low)
    assert ends(report.agreement_high) == pytest.approx((low, high), abs=near)
    assert ends(report.agreement_low) == pytest.approx((-high, -low), abs=near)


@pytest.mark.parametrize("size", [25, 900])
def test_a_line_and_a_baseline(size):
    true = np.linspace(10, 90, size)
    measured = 3 + 0.9 * true + np.resize([1, -2, 0.5, 2, -1.5], size)
    report, line = ff.measure(measured, true), stats.linregress(true, measured)
    t = stats.t.ppf(0.975, size - 2) * np.array([-1, 1])
    assert ends(report.slope) == pytest.approx(line.slope + t * line.stderr)
    assert ends(report.intercept) == pytest.approx(line.intercept + t * line.intercept_stderr)
    assert report.r_squared == pytest.approx(metrics.r2_score(true, measured))
    assert report.baseline_rmse == pytest.approx(true.std())
    assert "proportional_bias" in codes(report)
    assert "They have a proportional bias" in said(report)
    assert "averaging" not in said(report)


def test_errors_that_grow_get_the_sandwich_interval():
    api = pytest.importorskip("statsmodels.api")
    random = np.random.default_rng(3)
    true = random.lognormal(3, 0.4, 20_000)
    measured = true * random.normal(1, 0.05, len(true))
    expected = api.OLS(measured, api.add_constant(true)).fit(cov_type="HC3").conf_int()
    report = ff.measure(measured, true)
    for estimate, (low, high) in zip((report.intercept, report.slope), expected, strict=True):
        assert ends(estimate) == pytest.approx((low, high), abs=0.005 * (high - low))


@pytest.mark.parametrize("size", [30, 2000])
def test_two_methods(size):
    random = np.random.default_rng(size)
    values = random.uniform(0, 50, size)
    first, second = 2 + 1.2 * values + random.normal(0, 3, size), values + random.normal(0, 3, size)
    report, spread = ff.measure(first, second, comparator=True), np.cov(second, first, ddof=0)
    run, rise = np.linalg.eigh(spread)[1][:, -1]
    assert report.slope == pytest.approx(rise / run)
    assert report.intercept == pytest.approx(first.mean() - rise / run * second.mean())
    assert report.ccc == pytest.approx(2 * spread[0, 1] / (spread.trace() + (first - second).mean() ** 2))
    swapped = ff.measure(second, first, comparator=True)
    assert (swapped.slope, swapped.ccc) == pytest.approx((run / rise, report.ccc))
    assert "accurate" not in said(report)


@pytest.mark.parametrize("size", [40, 70_000])
@pytest.mark.parametrize("comparator", [False, True])
def test_a_large_offset_changes_no_figure(size, comparator):
    random = np.random.default_rng(size)
    true = random.integers(1, 12, size)
    measured = true + random.integers(-1, 2, size)
    near, far = (ff.measure(measured + start, true + start, comparator=comparator) for start in (0, 10**9))
    for name in {"error", "sd", "rmse", "agreement_low", "slope", "r_squared", "ccc"} & {*near.metrics}:
        got, expected = far.metrics[name], near.metrics[name]
        assert (got, *ends(got)) == pytest.approx((expected, *ends(expected)), rel=1e-9)


def test_every_series_has_the_same_metrics():
    series = [(9.6, 10), ([1, 2], 0), ([1, -1], 5), ([1, 2, 4], [1, 2, 3]), ([5, 5], [4, 6])]
    reports = [ff.measure(*each) for each in series]
    assert len({frozenset(report.metrics) for report in reports}) == 1
    for estimate in (each for report in reports for each in report.metrics.values()):
        assert np.isfinite(estimate) or estimate.undefined not in (None, "it comes to 0/0")


@pytest.mark.parametrize(
    ("measured", "true", "name", "reason"),
    [
        ([11, 11, 11], 10, "error", "do not vary"),
        ([9, 10, 12], 10, "agreement_low", "under 10"),
        ([9, 22], [10, 20], "slope", "two readings"),
        ([-9, 2, 22], [-10, 1, 20], "percent_error", "cross 0"),
        (["1e200", "3e200", "4e200"], 1, "sd", "too large"),
    ],
)
def test_an_interval_that_would_mislead_is_withheld(measured, true, name, reason):
    report = ff.measure(measured, true, require=f"{name}.low>-1e9")
    assert reason in report.metrics[name].withheld
    assert not report.passed


def test_the_headline_has_the_digits_that_the_data_bear():
    true = np.linspace(1e9, 9e9, 40)
    report = ff.measure(true + 2.4e8 * bell(40) + 1234.5678, true)
    assert "off by 190,000,000 on average" in said(report)
    assert "No overall bias is shown" in said(report)
    assert "234.5" not in said(report)


def test_advice_on_replicates():
    scattered, steady = ff.measure([9.6, 10.1, 9.7], 10), ff.measure([10.8, 10.9, 10.8, 10.7], 10)
    assert set(codes(scattered)) == {"bias_not_shown", "few_readings"}
    assert "averaging" in said(scattered)
    assert "limit of agreement" not in said(scattered)
    assert "They read high" in said(steady)
    assert "averaging" not in said(steady)


def test_percent_error_is_blamed_on_zero_only_near_it():
    assert "near 0" in said(ff.measure([0.5, 51, 99], [0.1, 50, 100]))
    for report in (ff.measure([250, 110, 95], [100, 120, 90]), ff.measure(250, 100)):
        assert "error_exceeds_true_value" in codes(report)
        assert "near 0" not in said(report)


def test_a_model_no_better_than_the_mean():
    frame = pd.DataFrame({"actual": [10, 20, 30, 40, 50], "predicted": [31, 29, 30, 28, 29]})
    assert "no better than always answering the mean" in said(ff.measure(data=frame))
    assert "near_baseline" not in codes(ff.measure(data=frame, comparator=True))


def test_each_group_has_its_own_verdict_and_gate():
    errors = np.concatenate([bell(20) + 5, bell(20)])
    report = ff.measure(100 + errors, 100, by=["A"] * 20 + ["B"] * 20, require="error.high<4")
    lines = [line for line in str(report).splitlines() if line[:2] in ("A ", "B ")]
    assert lines[0].endswith("reads high")
    assert lines[1].endswith("no bias shown")
    assert "3.05 to 6.95" in lines[2]
    assert "averaging" not in said(report)
    assert 'fails in "A"' in report.gates[0].detail


def test_pooled_files_say_so(tmp_path):
    for name, readings in (("a.csv", "9,10\n9.2,10"), ("b.csv", "11,10\n10.8,10")):
        (tmp_path / name).write_text(f"measured,true\n{readings}\n")
    text = said(ff.measure(data=sorted(tmp_path.iterdir())))
    assert "2 files are pooled" in text
    assert "averaging" not in text


@pytest.mark.parametrize(
    ("name", "theirs", "scale"),
    [
        ("rmse", "neg_root_mean_squared_error", 1),
        ("absolute_error", "neg_mean_absolute_error", 1),
        ("percent_error", "neg_mean_absolute_percentage_error", 100),
        ("r_squared", "r2", 1),
    ],
)
def test_scorers_of_regression_models(name, theirs, scale):
    X, y = load_diabetes(return_X_y=True)
    own, expected = (cross_val_score(Ridge(), X, y, scoring=each) for each in (ff.scorer(name), theirs))
    assert own == pytest.approx(scale * expected)
    model, weights = Ridge().fit(X, y), np.arange(len(y)) % 4
    expected = metrics.get_scorer(theirs)(model, X, y, sample_weight=weights)
    assert ff.scorer(name)(model, X, y[:, None], sample_weight=weights) == pytest.approx(scale * expected)


def test_a_scorer_does_not_pass_over_a_missing_value():
    X, y = load_diabetes(return_X_y=True)
    with pytest.raises(ff.InputError, match="missing"):
        ff.scorer("rmse")(Ridge().fit(X, y), X, np.where(y > 300, np.nan, y))


@pytest.mark.parametrize("seed", range(6))
def test_odd_series_give_a_report_whose_intervals_hold_their_values(seed):
    random = np.random.default_rng(seed)
    for _ in range(25):
        size = random.choice([1, 2, 3, 11, 30, 600])
        scales = 10.0 ** random.choice([-200, -30, -3, 0, 0, 0, 9, 30, 90], 2)
        true = random.integers(*random.choice([(-2, 3), (5, 6), (0, 1), (1, 99)]), size) * scales[0]
        errors = (random.random(size) < random.choice([0, 0.1, 1])) * random.normal(size=size) * scales[1]
        measured = random.choice([1, 1, 0, -1, 1.1]) * true + errors
        ids = random.integers(random.choice([1, 3, 8, 1000]), size=size)
        options = random.choice([{}, {"cluster": ids}, {"by": ids % 3}, {"by": ids % 2, "cluster": ids}])
        report = ff.measure(measured, true, comparator=bool(random.integers(2)), explain=True, **options)
        assert "nan" not in said(report).split()
        for estimate in (
            each for part in (report, *report.groups.values()) for each in part.metrics.values()
        ):
            assert not estimate.interval or estimate.low <= estimate <= estimate.high


@pytest.mark.parametrize("size", [30, 2000])
@pytest.mark.parametrize("seed", range(5))
def test_the_rounding_of_floats_is_no_proportional_bias(size, seed):
    true = np.random.default_rng(seed).uniform(2**20 - 5, 2**20 + 5, size)
    report = ff.measure(true + 0.1, true)
    assert "proportional_bias" not in codes(report)
    assert "Every one is 0.1 over." in said(report)


def test_a_model_no_better_than_the_mean_is_not_called_accurate():
    report = ff.measure(np.full(50, 1000.0), 1000 + 5 * bell(50))
    assert "near_baseline" in codes(report)
    assert "% accurate" not in said(report)


def test_spread_that_holds_a_proportional_bias_is_not_called_precision():
    text = said(ff.measure(list(range(11, 221, 11)), list(range(10, 201, 10))))
    assert "SD of 5.9, which includes that bias" in text
    assert "precision" not in text


def test_a_reading_that_falls_is_not_said_to_rise():
    assert "the reading changes by −1." in said(ff.measure(list(range(20, 0, -1)), list(range(1, 21))))


def test_unrelated_methods_are_not_left_at_no_bias():
    first = 100 + 5 * bell(40)
    warning = "not shown to agree any better than readings paired at random"
    assert warning in said(ff.measure(np.sort(first), first, comparator=True))
    assert warning not in said(ff.measure(first + np.sort(bell(40)), first, comparator=True))


@pytest.mark.parametrize(("measured", "other"), [([9.6, 9.7, 9.5], 10), ([5, 1, 3, 9], [4, 2, 1, 8])])
def test_another_method_is_not_called_the_truth(measured, other):
    text = said(ff.measure(measured, other, comparator=True))
    assert "truth" not in text and "true value" not in text


def test_a_group_has_its_count_within_the_tolerance():
    text = said(ff.measure([10, 10, 10.2, 11, 9], 10, by=list("aabbb"), tolerance=0.5))
    assert "In tolerance" in text and "2 of 2" in text and "1 of 3" in text
    assert "a 2 0 exact" in text


def test_exact_readings_and_gaps_are_told_plainly():
    text = said(ff.measure([10, None, 10], 10))
    assert text.startswith("The 2 readings have no error: every one is exact.")
    assert "1 row was left out: 1 with no reading." in text


def test_a_long_series_agrees_with_numpy():
    true = np.random.default_rng(2).normal(100, 15, 70_000)
    measured = 1.01 * true + bell(70_000)
    report = ff.measure(measured, true)
    assert report.sd == pytest.approx(np.std(measured - true, ddof=1), rel=1e-11)
    assert report.slope == pytest.approx(stats.linregress(true, measured).slope, rel=1e-11)


@pytest.mark.parametrize("odd", ["header", "gap"])
def test_a_wide_file_tells_a_repeated_header_from_a_row_with_gaps(tmp_path, odd):
    header = ",".join([*(f"x{place}" for place in range(38)), "measured", "true", "note"])
    rows = [",".join(["1234.5"] * 38 + [f"{11 + row % 2}", "10", "7"]) for row in range(40_000)]
    rows.insert(20_000, header if odd == "header" else "," * 40 + "7")
    path = tmp_path / "wide.csv"
    path.write_text("\n".join([header, *rows]) + "\n")
    report = ff.measure(data=path)
    assert (report.total, report.error) == (40_000, pytest.approx(1.5, rel=1e-12))
    assert ("missing_labels" in codes(report)) == (odd == "gap")
