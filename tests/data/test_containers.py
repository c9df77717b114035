"""The same rows give the same report through every container and format, and agree with scikit-learn."""

import gzip
import json
import math
import pickle
import warnings

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from reports import assert_same
from sklearn import metrics
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.svm import LinearSVC

import fourfold as ff

VOCABULARIES = [
    [0, 1],
    [-1, 1],
    ["no", "yes"],
    [3, 7, 1000000],
    ["cat", "dog", "fox", "émeu"],
    [0.5, 1.5, 2.0],
]


def rows(seed):
    rng = np.random.default_rng(seed)
    labels, size = VOCABULARIES[seed % len(VOCABULARIES)], int(rng.integers(30, 90))

    def column(choices, gaps):
        drawn = [choices[i] for i in rng.integers(len(choices), size=size)]
        return [*choices, *(None if rng.random() < gaps else each for each in drawn)][:size]

    gaps = 0.1 * (seed // len(VOCABULARIES) % 2)
    table = {"actual": column(labels, gaps), "predicted": column(labels, gaps), "site": column(["x", "y"], 0)}
    table.update(w=(rng.integers(1, 40, size) / 8).tolist(), n=rng.integers(1, 4, size).tolist())
    return table, [{}, {"by": "site"}, {"weight": "w"}, {"count": "n", "by": "site", "missing": "wrong"}][
        seed // 3 % 4
    ]


def masked(values):
    filler = next(each for each in values if each is not None)
    return np.ma.masked_array(
        [filler if each is None else each for each in values], [e is None for e in values]
    )


COLUMNS = {
    "tuple": tuple,
    "generator": iter,
    "numpy": np.array,
    "strided": lambda values: np.repeat(np.array(values), 2)[::2],
    "column vector": lambda values: np.array(values)[:, None],
    "masked": masked,
    "pandas": pd.Series,
    "pandas object": lambda values: pd.Series(values, dtype=object),
    "pandas nullable": lambda values: pd.Series(values).convert_dtypes(),
    "pandas array": pd.array,
    "pandas category": lambda values: pd.Series(values, dtype="category"),
    "pandas categorical": pd.Categorical,
    "pandas index": pd.Index,
    "pandas arrow": lambda values: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(values))),
    "polars": pl.Series,
    "polars category": lambda values: pl.Series(values).cast(pl.String).cast(pl.Categorical),
    "arrow": pa.array,
    "arrow chunks": lambda v: pa.chunked_array(
        [pa.array(v)[:9].dictionary_encode(), pa.array(v)[9:].dictionary_encode()]
    ),
}
FRAMES = {
    "pandas": pd.DataFrame,
    "polars": pl.DataFrame,
    "lazy": pl.LazyFrame,
    "arrow": pa.table,
    "duckdb": lambda table: duckdb.from_arrow(pa.table(table)),
    "records": lambda table: pl.DataFrame(table).to_dicts(),
}
FILES = {
    "a.csv": lambda frame, path: frame.to_csv(path),
    "a.tsv": lambda frame, path: frame.to_csv(path, sep="\t", index=False),
    "a.csv.gz": lambda frame, path: frame.to_csv(path, sep=";", index=False),
    "untidy.csv": lambda frame, path: path.write_bytes(
        frame.to_csv(lineterminator="\n").replace("\n", "\r\n", 2).encode()
    ),
    "a.parquet": lambda frame, path: frame.to_parquet(path),
    "a.jsonl": lambda frame, path: frame.to_json(path, orient="records", lines=True),
    "a.json": lambda frame, path: frame.to_json(path, orient="records", indent=2),
    "a.jsonl.gz": lambda frame, path: path.write_bytes(
        gzip.compress(frame.to_json(orient="records", lines=True).encode())
    ),
    "a.xlsx": lambda frame, path: frame.to_excel(path),
}


@pytest.mark.parametrize("seed", range(12))
def test_every_container_and_format_gives_one_report(seed, tmp_path):
    table, options = rows(seed)
    expected = ff.evaluate(data=table, **options)
    for name, make in COLUMNS.items():
        assert_same(
            ff.evaluate(data={key: make(values) for key, values in table.items()}, **options), expected, name
        )
    for name, make in FRAMES.items():
        assert_same(ff.evaluate(data=make(table), **options), expected, name)
    for name, save in FILES.items():
        save(pd.DataFrame(table), tmp_path / name)
        assert_same(ff.evaluate(data=tmp_path / name, **options), expected, name)
    frame = pd.DataFrame(table)
    options.setdefault("count", "none")
    batches = [ff.evaluate(data=frame[start : start + 7], **options) for start in range(0, len(frame), 7)]
    assert_same(pickle.loads(pickle.dumps(sum(batches))), expected, "batches")
    frame[:20].to_csv(tmp_path / "first.csv")
    frame[20:].iloc[:, ::-1].to_parquet(tmp_path / "second.parquet")
    assert_same(
        ff.evaluate(data=[tmp_path / "first.csv", tmp_path / "second.parquet"], **options), expected, "files"
    )


@pytest.mark.parametrize("seed", range(30))
def test_figures_agree_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    classes = [2, 3, 12, 300][seed % 4]
    actual = (
        rng.integers(classes, size=400) ** 2 // classes if classes > 3 else rng.integers(classes, size=400)
    )
    predicted = np.where(rng.random(400) < 0.6, actual, rng.integers(classes, size=400))
    weight = rng.random(400) if seed % 3 == 0 else None
    report = ff.evaluate(actual, predicted, weight=weight)
    given = {"y_true": actual, "y_pred": predicted, "sample_weight": weight}
    with warnings.catch_warnings(action="ignore"):
        expected = {
            "accuracy": metrics.accuracy_score(**given),
            "balanced_accuracy": metrics.balanced_accuracy_score(**given),
            "mcc": metrics.matthews_corrcoef(**given),
            "kappa": metrics.cohen_kappa_score(actual, predicted, sample_weight=weight),
        }
        for average in ["binary"] if classes == 2 else ["macro", "weighted"]:
            values = metrics.precision_recall_fscore_support(**given, average=average)
            names = [f"{average}_{name}".removeprefix("binary_") for name in ("precision", "recall", "f1")]
            expected.update(zip(names, values, strict=False))
    assert {name: report.metrics[name].value for name in expected} == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", ">i4", "i8", "u8", "f2", "f4", "f8"])
@pytest.mark.parametrize("stranger", [2, 100, -1, 0.5, math.nan])
@pytest.mark.parametrize("classes", [2, 5])
def test_a_value_that_the_sample_misses_is_still_seen(dtype, stranger, classes):
    if np.dtype(dtype).kind != "f" and (stranger % 1 or (stranger < 0 and dtype[0] == "u")):
        stranger = 127
    actual = (np.arange(300_001) % classes).astype(dtype)
    predicted = actual.copy()
    actual[299_998] = stranger
    report = ff.evaluate(actual, predicted)
    assert report.total == 300_001 - math.isnan(stranger)
    assert report.accuracy.fraction * report.total == np.count_nonzero(actual == predicted)


@pytest.mark.parametrize("classes", [2, 7, 400, 50_000])
@pytest.mark.parametrize("weighted", [False, True])
def test_long_arrays_on_several_threads(classes, weighted):
    rng = np.random.default_rng(classes)
    actual, noise = rng.integers(classes, size=(2, 700_003))
    predicted = np.where(rng.random(len(actual)) < 0.7, actual, noise)
    weight = rng.random(len(actual)) if weighted else None
    report = ff.evaluate(actual, predicted, weight=weight)
    assert report.total == len(actual)
    assert report.accuracy.value == pytest.approx(np.average(actual == predicted, weights=weight), abs=1e-12)
    assert len(str(report).splitlines()) < 70


def test_tensors():
    torch = pytest.importorskip("torch")
    predicted = torch.tensor([1.0, 0.0, 0.0], requires_grad=True).to(torch.bfloat16)
    assert ff.evaluate(torch.tensor([1, 1, 0]), predicted).counts == (1, 0, 1, 1)
    assert ff.evaluate(list(torch.tensor([1, 1, 0])), [1, 0, 0]).counts == (1, 0, 1, 1)


def test_a_report_keeps_its_figures_when_the_arrays_change():
    actual, scores = np.array([0, 0, 1, 1]), np.array([0.1, 0.4, 0.35, 0.8])
    by_label, by_score = ff.evaluate(actual, actual), ff.evaluate(actual, score=scores)
    actual[:], scores[:] = 0, 0
    assert (by_label.counts, by_score.auc.value) == ((2, 0, 0, 2), 0.75)


@pytest.mark.parametrize("backend", ["pandas", "polars", "pyarrow"])
def test_classes_and_groups_go_into_a_frame(backend):
    frame = ff.evaluate(list("aabc"), list("abbc"), by=list("xxyy")).to_frame(backend)
    records = pl.DataFrame(frame).to_dicts()
    values = {(row["group"], row["class"], row["metric"]): row["value"] for row in records}
    assert (values[None, None, "accuracy"], values["x", "a", "sensitivity"]) == (0.75, 0.5)
    json.dumps(records)


@pytest.mark.parametrize(
    ("name", "theirs"),
    [("mcc", "matthews_corrcoef"), ("recall", "recall"), ("macro_f1", "f1_macro"), ("auc", "roc_auc")],
)
@pytest.mark.parametrize("model", [LogisticRegression(), LinearSVC()])
def test_scorers_match_scikit_learns(name, theirs, model):
    X, y = make_classification(120, flip_y=0.3, random_state=0)
    expected = cross_val_score(model, X, y, scoring=theirs)
    assert cross_val_score(model, X, y, scoring=ff.scorer(name)) == pytest.approx(expected)


def test_a_scorer_follows_direction_and_positive_class_across_processes():
    X, y = make_classification(120, flip_y=0.3, random_state=0)
    words, model = np.where(y, "fraud", "ok"), LogisticRegression()
    errors = cross_val_score(model, X, words, scoring=ff.scorer("error_rate"), n_jobs=2)
    assert errors == pytest.approx(cross_val_score(model, X, y) - 1)
    areas = cross_val_score(model, X, words, scoring=ff.scorer("auc", positive="fraud"))
    assert areas == pytest.approx(cross_val_score(model, X, y, scoring="roc_auc"), abs=1e-6)
