"""Parquet, Arrow and NumPy files."""

import io
import pickle
import random
import sys
from contextlib import suppress
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import fourfold as ff

ACTUAL, PREDICTED = [1, 1, 0, 0, 0], [1, 0, 0, 0, 1]
SCORES = [0.9, 0.3, 0.1, 0.3, 0.7]
CELLS = (1, 1, 1, 2)
TABLE = pa.table({"actual": ACTUAL, "predicted": PREDICTED})


def parquet(table):
    pq.write_table(table, saved := io.BytesIO())
    return saved.getvalue()


def arrow(table, new=pa.ipc.new_file, compression="lz4"):
    options = pa.ipc.IpcWriteOptions(compression=compression)
    with new(saved := io.BytesIO(), table.schema, options=options) as writer:
        writer.write_table(table, max_chunksize=2)
    return saved.getvalue()


def arrow_stream(table):
    return arrow(table, pa.ipc.new_stream, None)


def npy(array):
    np.save(saved := io.BytesIO(), array)
    return saved.getvalue()


def structured(table):
    return npy(table.to_pandas().to_records(index=False))


@pytest.mark.parametrize("save", [parquet, arrow, arrow_stream, structured])
@pytest.mark.parametrize("kind", ["halffloat", "float", "double"])
def test_a_narrow_float_is_the_decimal_that_it_prints_as(save, kind, write):
    path = write(save(TABLE.append_column("s", pa.array(SCORES).cast(kind))))
    assert ff.evaluate(data=path).counts == CELLS
    assert ff.evaluate(data=path, score="s", threshold=0.7).counts == CELLS
    assert ff.evaluate(data=path, score="s", threshold=0.9).counts == (1, 0, 1, 3)
    assert (
        ff.measure("s", 0.5, data=path, tolerance=0.4).to_dict()["metrics"]
        == ff.measure(SCORES, 0.5, tolerance=0.4).to_dict()["metrics"]
    )


@pytest.mark.parametrize("save", [parquet, arrow, structured])
def test_whole_numbers_past_2_to_the_53(save, write):
    big = 2**53
    path = write(save(pa.table({"a": [big, big + 1, big + 1], "b": [big, big, big + 1]})))
    assert ff.evaluate("a", "b", data=path, positive=big).counts == (1, 1, 0, 1)
    with pytest.raises(ff.InputError, match=r"past 2\^53"):
        ff.measure("a", "b", data=path)


@pytest.mark.parametrize("save", [parquet, arrow])
@pytest.mark.parametrize("scores", [["0,9", "0,3", "0,1", "0,3", "0,7"], [Decimal(str(s)) for s in SCORES]])
def test_scores_as_text_or_decimals(save, scores, write):
    path = write(save(TABLE.append_column("s", pa.array(scores))))
    assert ff.evaluate(data=path, score="s", threshold=0.7).counts == CELLS


@pytest.mark.parametrize("save", [parquet, arrow])
def test_columns_keep_their_stored_names(save, write):
    table = pa.Table.from_arrays(
        [PREDICTED, ACTUAL, ACTUAL, PREDICTED, PREDICTED], ["Y", "y", "a", "a", "said"]
    )
    assert ff.evaluate("y", "Y", data=write(save(table))).counts == CELLS
    with pytest.raises(ff.InputError, match='2 columns are called "a"'):
        ff.evaluate("a", "said", data=write(save(table)))


@pytest.mark.parametrize("save", [parquet, arrow])
def test_dotted_paths_and_lists_of_one(save, write):
    rows = [
        {"doc": {"gold": a}, "out": [{"said": [b]}], "many": [a, b]}
        for a, b in zip(ACTUAL, PREDICTED, strict=True)
    ]
    path = write(save(pa.Table.from_pylist(rows)))
    assert ff.evaluate("doc.gold", "out.said", data=path).counts == CELLS
    with pytest.raises(ff.InputError, match='"many" holds lists'):
        ff.evaluate("doc.gold", "many", data=path)


def test_a_null_in_an_arrow_dictionary_is_a_gap(write):
    said = pa.DictionaryArray.from_arrays([0, 1, 2, 2, 0], ["1", None, "0"])
    report = ff.evaluate(data=write(arrow(pa.table({"actual": ACTUAL, "predicted": said}))))
    assert (report.counts, report.left_out.predicted) == ((1, 1, 0, 2), 1)


def test_polars_categories_in_arrow(tmp_path):
    pl.DataFrame(TABLE).cast(pl.String).cast(pl.Categorical).write_ipc(tmp_path / "a.arrow")
    assert ff.evaluate(data=tmp_path / "a.arrow").counts == CELLS


def test_a_structs_fields_keep_their_stored_names(write):
    fields = pa.StructArray.from_arrays([PREDICTED, ACTUAL, SCORES], ["Y", "y", ""])
    assert ff.evaluate("s.y", "s.Y", data=write(parquet(pa.table({"s": fields})))).counts == CELLS


def test_arrow_without_pyarrow_says_what_to_install(write, monkeypatch):
    path = write(arrow(TABLE))
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ff.InputError, match="pip install pyarrow"):
        ff.evaluate(data=path)


def test_a_folder_or_pattern_is_one_table(tmp_path):
    folder = tmp_path / "run=4"
    pd.DataFrame({"actual": ACTUAL, "predicted": PREDICTED, "site": list("aabb/")}).to_parquet(
        folder, partition_cols=["actual", "site"]
    )
    (folder / "_SUCCESS").touch()
    (folder / ".part.crc").write_text("x")
    for given in (folder, folder / "*", folder / "**" / "*.parquet"):
        report = ff.evaluate(data=given, by="site")
        assert (report.counts, sorted(report.groups)) == (CELLS, ["/", "a", "b"])
    assert ff.evaluate(data=folder / "*" / "site=a" / "*.parquet").total == 2


def test_each_part_keeps_its_own_types(write, tmp_path):
    write(parquet(pa.table({"actual": [1, 0], "s": [1, 0]})), "a.parquet")
    write(parquet(pa.table({"s": pa.array([0.7, 0.6], pa.float32()), "actual": [1, 0]})), "b.parquet")
    write(parquet(pa.table({"s": [0.7, 0.6], "actual": [1, 0]})), "c.parquet")
    assert ff.evaluate(data=tmp_path, score="s", threshold=0.7).counts == (3, 0, 0, 3)
    write(parquet(pa.table({"actual": [1, 0]})), "d.parquet")
    with pytest.raises(ff.InputError, match=r'"d.parquet" has no column "s"'):
        ff.evaluate(data=tmp_path, score="s")


@pytest.mark.parametrize("weight", ["halffloat", "double"])
def test_the_receipt_counts_the_rows_of_every_part(weight, write, tmp_path):
    for kind in ("int8", "int64"):
        table = TABLE.append_column("n", pa.array([3] * 5, kind))
        write(parquet(table.append_column("w", pa.array(SCORES).cast(weight))), f"{kind}.parquet")
    report = ff.evaluate(data=tmp_path, count="n", weight="w")
    assert (report.total, report.to_dict()["read"][0]["rows"]) == (30, 10)


def test_a_folder_that_is_not_plain_parquet_is_refused(write, tmp_path):
    with pytest.raises(ff.InputError, match="folder is empty"):
        ff.evaluate(data=tmp_path)
    write(parquet(TABLE), "a.parquet")
    write("actual,predicted\n1,1\n", "b.csv")
    with pytest.raises(ff.InputError, match=r'"b.csv" is not Parquet'):
        ff.evaluate(data=tmp_path)
    assert ff.evaluate(data=tmp_path / "*.parquet").counts == CELLS
    (tmp_path / "_delta_log").mkdir()
    with pytest.raises(ff.InputError, match="deleted rows"):
        ff.evaluate(data=tmp_path)


@pytest.mark.parametrize("kind", ["u1", ">i4", "f4", "?", "U3", "S3"])
def test_an_arrays_columns_are_numbered_from_0(kind, write):
    assert ff.evaluate("0", "1", data=write(npy(np.array([ACTUAL, PREDICTED], kind).T))).counts == CELLS


class Trap:
    def __reduce__(self):
        return pytest.fail, ("It was unpickled.",)


def test_an_array_is_never_unpickled(write):
    with pytest.raises(ff.InputError, match="Python objects"):
        ff.evaluate(data=write(npy(np.array([Trap()], object))))
    with pytest.raises(ff.InputError, match="not a table"):
        ff.evaluate(data=write(pickle.dumps(Trap()), "a.npy"))


@pytest.mark.parametrize("shape", [(), (0,), (2, 2, 2)])
def test_an_array_that_is_no_table(shape, write):
    with pytest.raises(ff.InputError, match="has shape"):
        ff.evaluate(data=write(npy(np.zeros(shape))))


@pytest.mark.parametrize("save", [parquet, arrow, structured])
def test_a_file_cut_short_is_refused_and_a_damaged_one_gives_no_traceback(save, write):
    rng, content = random.Random(0), save(TABLE)
    for _ in range(15):
        place = rng.randrange(len(content))
        with pytest.raises(ff.InputError):
            ff.evaluate(data=write(content[:place]))
        with suppress(ff.InputError):
            str(ff.evaluate(data=write(content[:place] + b"\x07" + content[place + 1 :])))
