"""Series of measurements, against the standard library's exact statistics."""

import statistics
from fractions import Fraction

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest
from reports import assert_same
from scipy import stats

import fourfold as ff


def series(size, offset=0):
    rng = np.random.default_rng(size)
    true = rng.integers(1000, 90_000, size) + offset * 1000
    return [
        [f"{value // 1000}.{value % 1000:03}" for value in each]
        for each in (true + rng.integers(-5, 9, size), true)
    ]


@pytest.mark.parametrize("size", [2, 40, 501, 70_000])
@pytest.mark.parametrize("offset", [0, 10**11])
def test_sums_stay_accurate_for_large_values_with_small_errors(size, offset):
    measured, true = series(size, offset)
    errors = [Fraction(m) - Fraction(t) for m, t in zip(measured, true, strict=True)]
    report = ff.measure(np.array(measured, float), np.array(true, float), tolerance=0.003)
    expected = {
        "error": statistics.mean(errors),
        "absolute_error": statistics.mean(map(abs, errors)),
        "sd": statistics.stdev(errors),
        "rmse": statistics.mean(error**2 for error in errors) ** 0.5,
        "percent_error": statistics.fmean(
            abs(float(e)) / float(t) * 100 for e, t in zip(errors, true, strict=True)
        ),
    }
    for name, value in expected.items():
        assert report.metrics[name].value == pytest.approx(float(value), rel=1e-12, abs=0), name
    assert report.within_tolerance == sum(abs(error) <= Fraction("0.003") for error in errors)


def test_a_large_bias_does_not_swamp_the_spread():
    report = ff.measure(1e9 + np.tile([0.25, -0.25], 50_000), 1)
    assert report.sd.value == pytest.approx(0.25 * (100_000 / 99_999) ** 0.5, rel=1e-12)


@pytest.mark.parametrize("size", [30, 1500])
def test_every_source_gives_one_report(size, tmp_path):
    measured, true = series(size)
    frame = pd.DataFrame({"measured": measured, "true": true}).astype(float).assign(lab=np.arange(size) % 3)
    frame.loc[3, "measured"], frame.loc[4, "true"], frame.loc[5, "true"] = np.nan, np.nan, 0
    options = {"by": "lab", "tolerance": "0.01%"}
    expected = ff.measure(data=frame, **options)
    assert expected.to_dict()["left_out"] == {"actual": 1, "predicted": 1}
    frame.to_csv(tmp_path / "a.csv", sep=";", decimal=",")
    frame.to_excel(tmp_path / "a.xlsx")
    frame.to_json(tmp_path / "a.jsonl", orient="records", lines=True)
    frame.astype("float32").to_parquet(tmp_path / "a.parquet")
    for data in (
        *tmp_path.iterdir(),
        pl.from_pandas(frame),
        pl.from_pandas(frame).lazy(),
        duckdb.from_df(frame),
    ):
        assert_same(ff.measure(data=data, **options), expected, data)
    halves = ff.measure(data=frame[:20], **options) + ff.measure(data=frame[20:], **options)
    assert_same(halves, expected)


@pytest.mark.parametrize(
    ("readings", "options", "mean"),
    [
        (["9,6", "1,234"], {}, "5.417"),
        (["9.6", "1,234"], {}, "621.8"),
        (["1.234,5", "1.234"], {}, "1234.25"),
        (["1,234.5", "1 000.5"], {}, "1117.5"),
        (["1,234", "1,236"], {"decimal": "comma"}, "1.235"),
        (["1,234", "1,236"], {"decimal": "point"}, "1235"),
        (["−1", " +2.5e0 ", "n/a"], {}, "0.75"),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_ways_of_writing_numbers(readings, options, mean, end, write):
    path = write("measured;true\n" + "".join(f"{each};0{end}" for each in readings))
    assert ff.measure(data=path, **options).error.fraction == Fraction(mean)


@pytest.mark.parametrize(
    ("readings", "says"),
    [
        (["1,234", "2"], "ambiguous"),
        (["9,6", "1.234"], "ambiguous"),
        (["<0.5"], "not a number"),
        (["inf"], "infinite"),
    ],
)
def test_unclear_numbers_are_refused(readings, says, write):
    with pytest.raises(ff.InputError, match=says):
        ff.measure(data=write("measured;true\n" + "".join(f"{each};1\n" for each in readings)))


def test_one_true_value_serves_a_whole_file(write):
    report = ff.measure("mass", "10", data=write("Weighing\nmass\n9,6\n10,2\n9,9\n"))
    assert (report.percent_bias.value, report.sd.value) == (-1, 0.3)


@pytest.mark.parametrize(
    ("last", "total"), [("Total,29.7,30", 3), ("Mean,9.9,10\nSD,0.3,0", 3), ("Total,5.2,5", 4)]
)
def test_a_summary_row_is_no_reading_if_it_adds_up(last, total, write):
    assert (
        ff.measure(data=write(f"run,measured,true\na,9.6,10\nb,10.2,10\nc,9.9,10\n{last}\n")).total == total
    )


def patients(clusters, each):
    random = np.random.default_rng(clusters)
    ids = np.repeat(np.arange(clusters), each)
    true = random.uniform(50, 90, clusters)[ids].round(1)
    errors = random.normal(0, 2, clusters)[ids] + random.normal(0, 1, len(ids))
    return pd.DataFrame({"measured": (true + errors).round(2), "true": true, "patient_id": ids})


@pytest.mark.parametrize("clusters", [25, 400])
def test_the_bias_of_even_clusters_has_the_standard_error_of_their_means(clusters):
    frame = patients(clusters, 4)
    report, plain = ff.measure(data=frame), ff.measure(data=frame, cluster="none")
    means = (frame.measured - frame.true).groupby(frame.patient_id).mean()
    low, high = stats.ttest_1samp(means, 0).confidence_interval()
    assert (report.error.low, report.error.high) == pytest.approx((low, high), abs=0.02 * (high - low))
    assert report.to_dict()["clusters"] == {"column": "patient_id", "count": clusters}
    for name in ("sd", "rmse", "absolute_error", "percent_error", "agreement_high", "slope", "r_squared"):
        own, other = report.metrics[name], plain.metrics[name]
        assert own == other
        assert own.low < other.low < other.high < own.high, name


def test_clusters_of_one_change_nothing_and_too_few_give_no_interval():
    frame = patients(30, 1)
    plain = ff.measure(frame.measured, frame.true)
    for ids in (frame.patient_id, [None] * 30):
        assert_same(ff.measure(frame.measured, frame.true, cluster=ids), plain, ignoring=["clusters"])
    assert ff.measure(frame.measured, frame.true, cluster=frame.patient_id % 4).error.withheld


@pytest.mark.parametrize("clusters", [30, 600])
def test_clusters_and_groups_of_any_level_give_one_report_from_every_source(clusters, tmp_path):
    frame = patients(clusters, 6).sample(frac=1, random_state=0, ignore_index=True)
    frame["lab"] = pd.Series(["far", "near", None])[np.arange(len(frame)) % 3].to_numpy()
    frame[["measured", "true"]] = frame[["measured", "true"]].round().add((frame.lab == "far") * 1e9, axis=0)
    frame.loc[:9, "patient_id"] = np.nan
    options = {"by": "lab", "cluster": "patient_id"}
    expected = ff.measure(data=frame, **options)
    near = ff.measure(data=frame[frame.lab == "near"], cluster="patient_id")
    assert_same(expected.groups["near"], near, ignoring=["clusters", "fraction"])
    frame.to_csv(tmp_path / "a.csv", index=False)
    batches = sum(ff.measure(data=frame[start::3], **options) for start in range(3))
    sources = (tmp_path / "a.csv", pl.from_pandas(frame).lazy(), duckdb.from_df(frame))
    for report in (batches, *(ff.measure(data=data, **options) for data in sources)):
        for name, group in report.groups.items():
            assert_same(group, expected.groups[name], name, ignoring=["intercept"])


def test_typed_batches_stay_exact_while_few_and_bounded_when_many():
    mixed = ff.measure("1/3", 1) + ff.measure(np.array([1.5]), 1)
    assert mixed.error.fraction == Fraction(-1, 12)
    many = sum(ff.measure([9.0, 12.0] * 100, 10) for _ in range(40))
    assert (many.total, many.error) == (8000, 0.5)
    assert len(many.summary.readings.sample) <= 2000
