"""Dask and Spark frames, worked by their real engines, against the same rows in pandas."""

import os
import time
from pathlib import Path

import needs
import numpy as np
import pandas as pd
import pytest
from reports import assert_same

import fourfold as ff

SPARK = {
    "driver.host": "127.0.0.1",
    "driver.bindAddress": "127.0.0.1",
    "ui.enabled": "false",
    "sql.shuffle.partitions": "2",
    # On so few rows, optimising and noting each call's source line take longer than the work.
    "sql.adaptive.enabled": "false",
    "sql.constraintPropagation.enabled": "false",
    "driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "python.sql.dataFrameDebugging.enabled": "false",
}


@pytest.fixture(scope="module")
def rows():
    rng, size = np.random.default_rng(0), 4000
    frame = pd.DataFrame({"y": rng.integers(2, size=size), "site": rng.choice(["n", "s", "e"], size)})
    frame["a"] = np.where(rng.random(size) < 0.8, frame.y, 1 - frame.y)
    frame["b"] = rng.choice(["Yes", "no ", "NA"], size)
    frame["kind"], frame["guess"] = rng.choice(["cat", "dog", "fox"], (2, size))
    frame["s"], frame["w"], frame["n"] = (
        rng.random(size).round(2),
        rng.random(size),
        rng.integers(4, size=size),
    )
    frame["t"] = 1e9 + rng.integers(100, size=size)
    frame["m"] = (frame.t + rng.normal(0.1, 0.2, size)).round(2)
    frame["narrow"] = frame.s.astype("float32").where(frame.index % 50 > 0, 0)
    frame["vast"] = frame.w.where(frame.index != 7, np.inf)
    frame["long"] = 2**53 + frame.y
    frame[["p_cat", "p_dog", "p_fox"]] = rng.dirichlet([1, 1, 1], size).round(2)
    frame.loc[5::97, ["p_cat", "p_dog", "p_fox"]] = None
    for step, name in enumerate(["guess", "s", "m", "site", "t"]):
        frame.loc[step::97, name] = None
    return frame


@pytest.fixture(scope="module", params=["dask", "spark"])
def remote(request, rows, tmp_path_factory):
    if request.param == "dask":
        yield needs.module("dask.dataframe").from_pandas(rows, npartitions=5)
        return
    needs.program("java")
    builder = needs.module("pyspark.sql").SparkSession.builder.master("local[2]")
    for name, value in SPARK.items():
        builder = builder.config(f"spark.{name}", value)
    rows.to_parquet(path := tmp_path_factory.mktemp("spark") / "rows.parquet")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        with builder.getOrCreate() as session:
            yield session.read.parquet(str(path))


@pytest.mark.parametrize(
    ("call", "columns", "options"),
    [
        (ff.evaluate, ("y", "a"), {}),
        (ff.evaluate, ("y", "b"), {"by": "site", "weight": "w"}),
        (ff.evaluate, ("kind", "guess"), {"count": "n", "missing": "wrong"}),
        (ff.evaluate, ("y",), {"score": "s", "threshold": 0.4, "by": "site"}),
        (ff.evaluate, ("y", "a"), {"by": "site", "cluster": "s"}),
        (ff.compare, ("y", "a", "b"), {"missing": "drop", "by": "site"}),
        (ff.compare, ("y", "a", "b"), {"missing": "drop", "cluster": "s"}),
        (ff.evaluate, ("y",), {"probability": "w", "cluster": "s"}),
        (ff.measure, ("m", "t"), {"by": "site", "tolerance": 0.2}),
        (ff.measure, ("m", "t"), {"by": "site", "cluster": "s", "comparator": True}),
        (ff.measure, ("m", 1e9), {"tolerance": "0.000001%"}),
        (ff.measure, ("narrow", 0.5), {"tolerance": 0.2}),
        (ff.measure, ("w", "narrow"), {"tolerance": 0.3}),
        (ff.evaluate, ("y",), {"score": "narrow", "threshold": 0.7}),
        (ff.evaluate, ("y",), {"score": "vast", "threshold": 0.7}),
        (ff.evaluate, ("y", "a"), {"by": "long"}),
        (ff.evaluate, ("y",), {"probability": "s", "by": "site"}),
        (ff.evaluate, ("kind",), {"probability": "p_*", "weight": "w", "ignore": "fox"}),
        (ff.evaluate, ("guess",), {"probability": "p_*", "top": 2, "count": "n", "missing": "wrong"}),
        (ff.evaluate, ("kind",), {"score": "p_*", "positive": "dog"}),
    ],
)
def test_a_distributed_frame_gives_the_local_report(call, columns, options, rows, remote):
    expected = call(*columns, data=rows, **options)
    assert_same(
        call(*columns, data=remote, **options), expected, ignoring=("auc", "average_precision", "macro_auc")
    )


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"score": "s"}, "one machine"),
        ({"score": "s", "best": "f1"}, "one machine"),
        ({"predicted": "w"}, "score"),
        ({"probability": "vast"}, "outside 0 to 1"),
        ({"predicted": "a", "weight": "s"}, "missing"),
        ({"predicted": "a", "count": "w"}, "fractional"),
        ({"predicted": "a", "count": "vast"}, "fractional"),
        ({"predicted": "a", "weight": "vast"}, "too large"),
        ({"score": "long", "threshold": 1}, "last digits"),
    ],
)
def test_refusals(options, says, remote):
    with pytest.raises(ff.InputError, match=says):
        ff.evaluate("y", data=remote, **options)


@pytest.mark.parametrize(
    ("columns", "says"),
    [(("vast", "w"), "infinite"), (("w", "vast"), "infinite"), (("long", "w"), "last digits")],
)
def test_readings_out_of_range(columns, says, remote):
    with pytest.raises(ff.InputError, match=says):
        ff.measure(*columns, data=remote)


@pytest.mark.parametrize(
    "names", [("y.true", "y.pred"), ("Y", "y"), ("*", "a`b"), ("predicted_0", "actual_0")]
)
def test_a_columns_name_is_only_a_name(names, rows, remote):
    pair = remote[["y", "a"]]
    renamed = (
        pair.toDF(*names)
        if hasattr(type(pair), "toDF")
        else pair.rename(columns=dict(zip("ya", names, strict=True)))
    )
    assert ff.evaluate(*names, data=renamed).counts == ff.evaluate("y", "a", data=rows).counts


@pytest.mark.parametrize("name", ["y", "actual_0", "n", "every"])
def test_a_dask_index_may_be_named_like_a_column(name, rows):
    frame = needs.module("dask.dataframe").from_pandas(rows.rename_axis(name), npartitions=3)
    assert_same(ff.evaluate("y", "a", data=frame), ff.evaluate("y", "a", data=rows))
    assert_same(ff.measure("m", "t", data=frame), ff.measure("m", "t", data=rows))


def test_16_bit_floats_in_dask():
    rows = pd.DataFrame({"y": [1, 0, 1], "s": np.array([0.9, 0.1, np.nan], "float16")})
    frame = needs.module("dask.dataframe").from_pandas(rows, npartitions=2)
    assert ff.evaluate("y", score="s", threshold=0.9, data=frame).counts == (1, 0, 0, 1)


@pytest.fixture(scope="module")
def dask_cluster():
    """Sending a long query to workers takes seconds, so the tests above leave Dask in this process."""
    distributed = needs.module("distributed")
    settings = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with (
        needs.module("dask").config.set({"distributed.worker.profile.enabled": False}),
        distributed.LocalCluster(**settings) as cluster,
        distributed.Client(cluster),
    ):
        yield


@pytest.mark.parametrize(
    ("call", "columns", "options"),
    [(ff.measure, ("m", "t"), {"tolerance": 0.2}), (ff.evaluate, ("kind",), {"probability": "p_*"})],
)
def test_the_longest_queries_reach_workers_in_other_processes(call, columns, options, dask_cluster, rows):
    frame = needs.module("dask.dataframe").from_pandas(rows, npartitions=2)
    expected = call(*columns, data=rows, **options)
    assert_same(call(*columns, data=frame, **options), expected, ignoring=("auc", "macro_auc"))


def test_the_result_is_exact_when_a_worker_stops_mid_run(dask_cluster, rows, tmp_path):
    marker = str(tmp_path / "stopped")

    def stop_once(part, partition_info=None):
        time.sleep(0.05)
        if partition_info and partition_info["number"] == 5 and not Path(marker).exists():
            Path(marker).touch()
            os._exit(1)
        return part

    frame = needs.module("dask.dataframe").from_pandas(rows, npartitions=12)
    report = ff.evaluate("y", "a", data=frame.map_partitions(stop_once, meta=frame._meta), by="site")
    assert Path(marker).exists()
    assert_same(report, ff.evaluate("y", "a", data=rows, by="site"))
