"""Rows that are related widen intervals and tests, and change no estimate."""

import json
import math
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
from reports import assert_same, said

import fourfold as ff


def study(seed=0, patients=60, each=8, classes=2):
    """Some patients are much harder than others."""
    random = np.random.default_rng(seed)
    patient = np.repeat(np.arange(patients), each)
    actual = random.integers(0, classes, len(patient))
    is_right = random.random(len(patient)) < random.beta(2, 1, patients)[patient]
    predicted = np.where(is_right, actual, (actual + 1) % classes)
    return {"patient_id": patient, "actual": actual, "predicted": predicted, "right": is_right}


def width(figure):
    return figure.high - figure.low


@pytest.mark.parametrize("seed", range(4))
def test_accuracy_agrees_with_clustered_least_squares(seed):
    data = study(seed, patients=300)
    fit = sm.OLS(data["right"] * 1.0, np.ones(len(data["right"]))).fit(
        cov_type="cluster", cov_kwds={"groups": data["patient_id"]}, use_t=True
    )
    accuracy = ff.evaluate(data=data).accuracy
    assert [accuracy.low, accuracy.high] == pytest.approx(fit.conf_int()[0], abs=0.002)


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("weight", [None, "w"])
def test_every_interval_widens_and_no_estimate_moves(classes, weight):
    data = {**study(classes=classes), "w": np.arange(480) % 3 + 1}
    related, plain = (ff.evaluate(data=data, weight=weight, cluster=each) for each in (None, "none"))
    pairs = [(related, plain), (related.by_class, plain.by_class)]
    pairs += zip(related.by_class.classes.values(), plain.by_class.classes.values(), strict=True)
    for ours, theirs in pairs:
        for name, figure in theirs.metrics.items():
            assert ours.metrics[name].exact == figure.exact
            assert (ours.metrics[name].interval is None) == (figure.interval is None)
            assert figure.interval is None or width(ours.metrics[name]) > width(figure), name
        assert all(ours.tests[name] >= p for name, p in theirs.tests.items())
    assert width(related.accuracy) > 1.3 * width(plain.accuracy)


@pytest.mark.parametrize("interval", ["wilson", "exact"])
def test_copies_of_a_row_count_as_about_one(interval):
    actual, predicted = np.random.default_rng(0).random((2, 400)) < 0.5
    predicted = np.where(np.arange(400) % 4, actual, predicted)
    once = ff.evaluate(actual, predicted, interval=interval, prevalence=0.1)
    copies = ff.evaluate(
        actual, predicted, count=[10**6] * 400, cluster=range(400), interval=interval, prevalence=0.1
    )
    for ours, theirs in ((copies.metrics, once.metrics), (copies.at_prevalence, once.at_prevalence)):
        for name, figure in theirs.items():
            if figure.interval:
                assert width(ours[name]) == pytest.approx(width(figure), rel=0.15), name
    assert math.log(copies.tests["skill_p"]) > math.log(once.tests["skill_p"])
    assert 0 < copies.tests["skill_p"] < 1e-9


def test_clusters_of_one_row_give_the_plain_report():
    data = study(each=1, classes=3)
    assert_same(ff.evaluate(data=data, cluster="patient_id"), ff.evaluate(data=data), ignoring=["clusters"])


def test_a_row_with_no_cluster_is_alone_and_is_not_lost():
    data = study()
    gaps = [None if row % 5 == 0 else each for row, each in enumerate(data["patient_id"].tolist())]
    own = [f"row {row}" if each is None else each for row, each in enumerate(gaps)]
    assert_same(*(ff.evaluate(data["actual"], data["predicted"], cluster=each) for each in (gaps, own)))


def test_too_few_clusters_give_no_interval_no_test_and_no_pass():
    report = ff.evaluate(data=study(patients=4), cluster="patient_id", require="accuracy.low>0")
    assert (report.accuracy.withheld, dict(report.tests), report.passed) == ("under 5 clusters", {}, False)


def test_no_errors_do_not_hide_dependence():
    report = ff.evaluate(correct=[1] * 20, count=[100] * 20, cluster=range(20))
    assert 0.8 < report.accuracy.low < ff.counts(correct=20, total=20).accuracy.low


@pytest.mark.parametrize(
    ("name", "patients", "each", "found"),
    [
        ("PatientID", 20, 2, "PatientID"),
        ("id", 20, 2, "id"),
        ("task", 19, 2, None),
        ("patient_id", 60, 1, None),
        ("patient_age", 60, 2, None),
    ],
)
def test_the_default_column_is_named_for_a_unit_and_repeats(name, patients, each, found):
    data = study(patients=patients, each=each)
    report = ff.evaluate(data={name: data.pop("patient_id"), **data})
    assert (report.clusters and report.clusters.column) == found


def test_the_coarsest_unit_is_taken_and_the_headline_names_it():
    data = study()
    report = ff.evaluate(data={"image": np.arange(480) // 2, **data})
    assert "480 rows from 60 patients" in said(report)
    assert report.to_dict()["clusters"] == {"column": "patient_id", "count": 60}


@pytest.mark.parametrize("name", ["image_index", "Question No", "prompt"])
def test_a_column_that_starts_again_for_each_patient_yields_to_the_patient(name):
    report = ff.evaluate(data={name: np.arange(1500) % 25, **study(each=25)})
    assert report.to_dict()["clusters"] == {"column": "patient_id", "count": 60}


def test_a_filter_that_leaves_one_row_each_leaves_no_clusters():
    data = {**study(each=2), "model": ["a", "b"] * 60}
    assert ff.evaluate(data=data, where="model=a").clusters is None


def saved(frame, path):
    match path.suffix:
        case ".csv":
            frame.to_csv(path, index=False)
        case ".jsonl":
            frame.to_json(path, orient="records", lines=True)
        case ".json":
            path.write_text(json.dumps({"samples": frame.to_dict("records")}))
        case ".parquet":
            frame.to_parquet(path)
        case _:
            frame.to_excel(path, index=False)
    return path


@pytest.fixture(scope="module")
def trials():
    """The second trial of the first task is far down the file."""
    data = pd.DataFrame(study(patients=1500, each=2)).drop(columns="right")
    return pd.concat([data[::2], data[1::2]], ignore_index=True)


@pytest.mark.parametrize("ending", [".csv", ".jsonl", ".json", ".parquet", ".xlsx"])
def test_every_kind_of_file_shows_its_clusters(trials, tmp_path, ending):
    report = ff.evaluate(data=saved(trials, tmp_path / f"rows{ending}"))
    assert report.clusters.count == 1500
    assert_same(report, ff.evaluate(data=trials), ignoring=["read"])


def test_runs_in_their_own_files_and_lazy_frames_show_them_too(trials, tmp_path):
    runs = [saved(part, tmp_path / f"{run}.csv") for run, part in enumerate((trials[:1500], trials[1500:]))]
    for data in (runs, pl.from_pandas(trials).lazy(), trials.to_dict("records")):
        assert_same(ff.evaluate(data=data), ff.evaluate(data=trials), ignoring=["read"])


def test_batches_and_groups_share_their_clusters():
    data = pd.DataFrame({**study(), "eye": ["left", "right"] * 240})
    whole = ff.evaluate(data=data, cluster="patient_id")
    batches = [ff.evaluate(data=data[start::3], cluster="patient_id") for start in range(3)]
    assert_same(pickle.loads(pickle.dumps(sum(batches))), whole)
    groups = ff.evaluate(data=data, by="eye").groups
    assert_same(groups["left"], ff.evaluate(data=data[::2]), ignoring=["column"])
    assert_same(sum(groups.values()), whole, ignoring=["column"])


@pytest.mark.parametrize("spell", [lambda ids: ids, lambda ids: ids * 10**9, lambda ids: ids.astype(str)])
def test_there_may_be_more_clusters_than_classes_could_be(spell):
    ids = np.arange(500_000) // 2
    assert ff.evaluate(ids % 2, ids % 3 > 0, cluster=spell(ids)).clusters.count == 250_000


COPIES = 6
ON_COPIES = {
    "auc": lambda data: ff.evaluate("y", score="p", data=data).auc,
    "brier": lambda data: ff.evaluate("y", probability="p", data=data).brier,
    "log loss": lambda data: ff.evaluate("y", probability="p", data=data).log_loss,
    "threshold": lambda data: ff.evaluate("y", score="p", threshold=0.4, data=data).sensitivity,
    "best": lambda data: ff.evaluate("y", score="p", best="youden_j", data=data).auc,
    "macro auc": lambda data: ff.evaluate("kind", probability=list("ABC"), data=data).macro_auc,
    "top": lambda data: ff.evaluate("kind", probability=list("ABC"), top=2, data=data).top_accuracy,
    "graded": lambda data: ff.evaluate(correct="a", data=data).accuracy,
    "accuracies": lambda data: ff.compare("y", "a", "b", data=data).difference,
    "f1s": lambda data: ff.compare("y", "a", "b", on="f1", data=data).difference,
    "aucs": lambda data: ff.compare("y", score=["p", "q"], data=data).difference,
    "ranking": lambda data: ff.compare("y", predicted=list("abc"), data=data).difference,
}


@pytest.fixture(scope="module")
def patients():
    random = np.random.default_rng(5)
    y, kind = random.random(600) < 0.5, random.integers(0, 3, 600)
    p, q, r = 1 / (1 + np.exp(1 - 2 * y - random.normal(size=(3, 600)) * [[1.5], [2], [3]]))
    odds = np.exp(random.normal(size=(600, 3)) + np.eye(3)[kind])
    rows = pd.DataFrame(odds / odds.sum(axis=1, keepdims=True), columns=list("ABC"))
    answers = {"a": p > 0.5, "b": q > 0.5, "c": r > 0.5}
    return rows.assign(patient_id=range(600), y=y, kind=rows.columns[kind], p=p, q=q, **answers)


@pytest.mark.parametrize("name", ON_COPIES)
def test_copies_add_nothing_to_any_kind_of_figure(patients, name):
    once, copied = (ON_COPIES[name](data) for data in (patients, pd.concat([patients] * COPIES)))
    assert copied == pytest.approx(once)
    assert width(copied) == pytest.approx(width(once), rel=0.12)


@pytest.mark.parametrize("models", [{"a": "a", "b": "b"}, {"score": ["p", "q"]}])
def test_copies_add_nothing_to_a_test_of_two_models(patients, models):
    once, copied = (
        ff.compare("y", data=data, **models).tests for data in (patients, pd.concat([patients] * COPIES))
    )
    assert once.keys() == copied.keys() != set()
    for name, p in once.items():
        assert math.log(copied[name]) == pytest.approx(math.log(p), rel=0.2)


def test_held_out_folds_keep_a_cluster_whole(patients):
    noise = patients[:60].assign(p=np.random.default_rng(1).random(60))
    report = ff.evaluate("y", score="p", best="accuracy", data=pd.concat([noise] * 50))
    # Copies in other folds would make the held-out figure the tuned one.
    assert report.held_out.accuracy < report.accuracy - 0.02


@pytest.mark.parametrize(("name", "clusters"), [("participant", 12), ("Patient ID", 12), ("task", None)])
def test_a_dozen_people_are_clusters_where_a_dozen_tasks_are_not(name, clusters):
    rows = {name: [row % 12 for row in range(240)], "correct": [row % 12 < 9 for row in range(240)]}
    report = ff.evaluate(correct="correct", data=rows)
    assert (report.clusters and report.clusters.count) == clusters
