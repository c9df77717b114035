"""The workloads that have a peer. Each side goes from raw input to figures, and the figures must agree."""

import json
import logging
import sys
from collections.abc import Callable
from typing import NamedTuple

import mmu
import numpy as np
import pandas as pd
import polars as pl
import polars_ds as pds
import pycm
import rapidstats
import statsmodels.api as sm
from inputs import frame, labels
from mlscorecheck.check.binary import check_1_testset_no_kfold
from scipy.special import softmax
from sklearn import metrics
from timing import fourfold, process

import fourfold as ff

logging.disable(logging.INFO)
ROWS = 10**7
FIVE = ("accuracy", "sensitivity", "precision", "f1", "mcc")
FIVE_OF_MANY = ("accuracy", "macro_recall", "macro_precision", "macro_f1", "mcc")


class Workload(NamedTuple):
    name: str
    peer: str
    target: float | None
    ours: Callable
    theirs: Callable


def ours(*columns, names=FIVE, **options):
    def call():
        report = ff.evaluate(*columns, **options)
        return [report.metrics[name].value for name in names]

    return call


def unchecked(call):
    """For work whose two sides give different things."""

    def without_answer():
        call()
        return []

    return without_answer


def accuracy_of(matrix):
    return [np.trace(matrix) / np.sum(matrix)]


def by_mmu(actual, predicted):
    # mmu's counts are right, but its metrics are not on NumPy 2.
    return lambda: accuracy_of(mmu.binary_metrics(actual, predicted)[0])


def by_polars_ds(actual, predicted):
    def call():
        query = pds.query_confusion_matrix("a", "p", all_metrics=True)
        found = pl.DataFrame({"a": actual, "p": predicted}).select(query).item()
        return [(found["tp"] + found["tn"]) / len(actual), found["tpr"]]

    return call


def by_rapidstats(actual, predicted, **options):
    def call():
        found = rapidstats.metrics.confusion_matrix(actual, predicted, **options)
        return [found.acc, found.tpr, found.precision, found.fbeta, found.mcc]

    return call


def by_scikit_learn(actual, predicted):
    return lambda: accuracy_of(metrics.confusion_matrix(actual, predicted))


def two_classes(_):
    wide = labels(ROWS)
    for dtype, peer, target, theirs in [
        ("bool", "mmu", 6, by_mmu),
        ("int8", "polars-ds", 12, by_polars_ds),
        ("int64", "mmu", 2.5, by_mmu),
        ("int64", "scikit-learn", None, by_scikit_learn),
        ("float64", "polars-ds", 3, by_polars_ds),
    ]:
        columns = [each.astype(dtype) for each in wide]
        yield Workload(dtype, peer, target, ours(*columns), theirs(*columns))
    yield Workload(
        "int64", "one read of the input", None, ours(*wide), lambda: [each.max() for each in wide][:0]
    )
    order = np.lexsort(wide)
    for name, columns in [
        ("sorted", [each[order] for each in wide]),
        ("0.1% positive", labels(ROWS, positives=0.001)),
    ]:
        yield Workload(f"int64, {name}", "mmu", None, ours(*columns), by_mmu(*columns))
    weight = np.random.default_rng(1).random(ROWS)
    yield Workload(
        "Weights", "rapidstats", 2, ours(*wide, weight=weight), by_rapidstats(*wide, sample_weight=weight)
    )


def sizes(_):
    for power, peer, target, theirs in [
        (2, "rapidstats", 3, by_rapidstats),
        (2, "scikit-learn", None, by_scikit_learn),
        (4, "rapidstats", None, by_rapidstats),
        (6, "rapidstats", None, by_rapidstats),
        *((power, "mmu", None, by_mmu) for power in (2, 4, 6)),
    ]:
        columns = labels(10**power)
        yield Workload(f"{10**power:,} rows", peer, target, ours(*columns), theirs(*columns))


def many_classes(_):
    for classes, target in [(10, 35), (1000, 25)]:
        columns = labels(ROWS, classes)
        yield Workload(
            f"{classes:,} classes",
            "scikit-learn",
            target,
            ours(*columns, names=FIVE_OF_MANY),
            by_scikit_learn(*columns),
        )


def groups(_):
    actual, predicted = labels(ROWS)
    by = np.random.default_rng(1).integers(1000, size=ROWS)
    table = pl.DataFrame({"a": actual, "p": predicted, "g": by})
    yield Workload(
        "1,000 groups, MCC of each",
        "polars-ds",
        5,
        lambda: [group.mcc.value for group in ff.evaluate(actual, predicted, by=by).groups.values()],
        lambda: table.group_by("g").agg(mcc=pds.query_mcc("a", "p")).sort("g")["mcc"].to_list(),
    )


def every_figure_of_groups(_):
    """The peer only sums each group, so it is a floor: the targets are within 12 and 40 times of it."""
    actual, predicted = labels(10**6)
    by = np.random.default_rng(1).integers(10_000, size=len(actual))
    table = pd.DataFrame({"a": actual, "p": predicted, "g": by})
    sums = lambda: table.groupby(["g", "a", "p"]).size().unstack(["a", "p"], fill_value=0)  # noqa: E731
    true = np.random.default_rng(2).uniform(50, 150, len(by))
    measured = np.random.default_rng(3).normal(true, 2)
    for name, times, call in [
        ("every figure as a frame", 12, lambda: ff.evaluate(actual, predicted, by=by).to_frame()),
        ("every figure as JSON", 40, lambda: ff.evaluate(actual, predicted, by=by).render("json")),
        ("readings as JSON", 40, lambda: ff.measure(measured, true, by=by).render("json")),
    ]:
        yield Workload(
            f"10,000 groups, {name}",
            "pandas' sums alone",
            round(1 / times, 3),
            unchecked(call),
            unchecked(sums),
        )


def printing(_):
    # Many different inputs, so that no cache can help.
    mine, theirs = (iter([labels(200, seed=seed) for seed in range(400)]) for _ in range(2))
    yield Workload(
        "Printing the report on 200 rows",
        "classification_report",
        2,
        unchecked(lambda: str(ff.evaluate(*next(mine)))),
        unchecked(lambda: metrics.classification_report(*next(theirs))),
    )


def clusters(_):
    actual, predicted = labels(10**6)
    cluster = np.random.default_rng(1).integers(10**5, size=len(actual))

    def theirs():
        model = sm.OLS((actual == predicted) * 1.0, np.ones(len(actual)))
        return [round(model.fit(cov_type="cluster", cov_kwds={"groups": cluster}).conf_int()[0, 0], 3)]

    with_fourfold = lambda: [round(ff.evaluate(actual, predicted, cluster=cluster).accuracy.low, 3)]  # noqa: E731
    yield Workload("Accuracy's interval, 10^6 rows in 10^5 clusters", "statsmodels", 5, with_fourfold, theirs)


def probabilities(_):
    random = np.random.default_rng(1)
    actual = random.integers(10, size=10**6)
    chances = softmax(random.normal(size=(len(actual), 10)) + 2 * np.eye(10)[actual], axis=1)
    yield Workload(
        "10^6 × 10 probabilities: macro AUC, log loss, top 2",
        "scikit-learn",
        6,
        ours(actual, probability=chances, top=2, names=["macro_auc", "log_loss", "top_accuracy"]),
        lambda: [
            metrics.roc_auc_score(actual, chances, multi_class="ovr"),
            metrics.log_loss(actual, chances),
            metrics.top_k_accuracy_score(actual, chances, k=2),
        ],
    )


def readings(_):
    random = np.random.default_rng(1)
    true = random.uniform(50, 150, 10**6)
    measured = random.normal(true, 2)

    def with_fourfold():
        report = ff.measure(measured, true)
        return [report.rmse, report.absolute_error, report.percent_error / 100]

    three = (
        metrics.root_mean_squared_error,
        metrics.mean_absolute_error,
        metrics.mean_absolute_percentage_error,
    )
    theirs = lambda: [metric(true, measured) for metric in three]  # noqa: E731
    yield Workload(
        "10^6 readings: RMSE, absolute and percent error", "scikit-learn", 2, with_fourfold, theirs
    )


def scores(_):
    actual, rng = labels(ROWS)[0], np.random.default_rng(1)
    logits = rng.normal(actual, 1)
    chances = 1 / (1 + np.exp(-logits))
    for name, score, target in [
        ("AUC", chances, 6),
        ("AUC, signed", logits, None),
        ("AUC, tied", chances.round(3), None),
    ]:
        theirs = lambda score=score: [rapidstats.metrics.roc_auc(actual, score)]  # noqa: E731
        yield Workload(name, "rapidstats", target, ours(actual, score=score, names=["auc"]), theirs)


def strings(_):
    columns = [frame(10**6)[name].to_list() for name in ("actual", "predicted")]
    series = list(map(pd.Series, columns))
    theirs = lambda: [pycm.ConfusionMatrix(*columns).Overall_ACC]  # noqa: E731
    yield Workload("Strings in lists, 10^6", "PyCM", 2, ours(*columns, positive="spam"), theirs)
    theirs = lambda: accuracy_of(pd.crosstab(*series).to_numpy())  # noqa: E731
    yield Workload("Strings in pandas, 10^6", "pandas.crosstab", 2, ours(*series, positive="spam"), theirs)


def intervals(_):
    columns = labels(10**6)
    yield Workload(
        "Every interval, 10^6",
        "rapidstats bootstrap",
        1000,
        lambda: [round(ff.evaluate(*columns).to_dict()["metrics"]["accuracy"]["low"], 3)],
        lambda: [round(rapidstats.Bootstrap(1000, seed=0).confusion_matrix(*columns).acc[0], 3)],
    )


_PANDAS_AND_SCIKIT_LEARN = """
import sys, pandas as pd
from scipy.special import softmax
from sklearn import metrics as m
path, wanted = sys.argv[1], ["actual", "predicted"]
table = pd.read_csv(path, usecols=wanted) if path.endswith("csv") else pd.read_parquet(path, columns=wanted)
masks = [(table[name] == "spam").to_numpy() for name in wanted]
matrix = m.confusion_matrix(*masks)
print([float(matrix.trace() / matrix.sum())])
"""
_PYCM = "import pycm; print(pycm.ConfusionMatrix(matrix={1: {1: 45, 0: 10}, 0: {1: 5, 0: 40}}))"


def read_five(out):
    return [json.loads(out)["metrics"][name]["value"] for name in FIVE]


def files(folder):
    table = frame(ROWS)
    for name, save, target in [("CSV", table.write_csv, 3), ("Parquet", table.write_parquet, 8)]:
        save(path := folder / f"rows.{name.lower()}")
        yield Workload(
            f"{name}, whole process",
            "pandas + scikit-learn",
            target,
            fourfold("evaluate", path, "--positive", "spam", "--format", "json", read=read_five),
            process(sys.executable, "-c", _PANDAS_AND_SCIKIT_LEARN, path, read=json.loads),
        )


def counts(_):
    def says_85(out):
        return ["0.85" in out or "85%" in out]

    for format, target in [("json", 1.3), ("text", 1.3)]:
        command = fourfold(*f"counts --tp 45 --fp 5 --fn 10 --tn 40 --format {format}".split(), read=says_85)
        theirs = process(sys.executable, "-c", _PYCM, read=says_85)
        yield Workload(f"`counts` as {format}, whole process", "PyCM", target, command, theirs)


def check(_):
    sizes = {"p": 550_000, "n": 450_000}
    for name, slip in [("possible", 0), ("impossible", 0.01)]:
        # Many different reports, so that no cache can help.
        rates = np.random.default_rng(0).uniform(0.6, 0.95, (300, 2))
        reports = [[f"{x:.4f}" for x in (0.55 * se + 0.45 * sp + slip, se, sp)] for se, sp in rates]

        def with_fourfold(reports=reports):
            return [
                ff.check(
                    total=10**6, positives=sizes["p"], accuracy=acc, sensitivity=se, specificity=sp
                ).passed
                for acc, se, sp in reports
            ]

        def with_peer(reports=reports):
            named = (dict(zip(("acc", "sens", "spec"), map(float, each), strict=True)) for each in reports)
            return [not check_1_testset_no_kfold(sizes, each, 5e-5)["inconsistency"] for each in named]

        yield Workload(f"`check`, 300 {name} reports of 10^6", "mlscorecheck", 2, with_fourfold, with_peer)


SUITES = [
    two_classes,
    sizes,
    many_classes,
    groups,
    every_figure_of_groups,
    printing,
    clusters,
    probabilities,
    readings,
    scores,
    strings,
    intervals,
    files,
    counts,
    check,
]
