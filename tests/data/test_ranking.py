"""Three models or more."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score
from statsmodels.stats.contingency_tables import mcnemar

import fourfold as ff


def grades(accuracies, size=300, seed=0):
    draws = np.random.default_rng(seed).random((len(accuracies), size))
    return {f"m{place}": draws[place] < accuracy for place, accuracy in enumerate(accuracies)}


def verdicts(report):
    return [(each.name, each.verdict) for each in report.ranking]


@pytest.mark.parametrize("seed", range(5))
def test_each_p_is_the_smallest_of_statsmodels_times_the_other_models(seed):
    models = grades([0.6, 0.7, 0.72, 0.65, 0.5], seed=seed)
    ranking = ff.compare(correct=models).ranking
    assert [each.estimate.value for each in ranking] == sorted(
        (each.mean() for each in models.values()), reverse=True
    )
    for each in ranking:
        own = models[each.name]
        ps = [
            mcnemar(confusion_matrix(own, other)).pvalue
            for other in models.values()
            if other.sum() > own.sum()
        ]
        assert each.p == (pytest.approx(min(1, 4 * min(ps))) if ps else None)
        assert (each.verdict == "worse") == (bool(ps) and each.p < 0.05)


def test_the_leader_is_best_only_if_all_others_are_worse():
    models = grades([0.5, 0.9, 0.7])
    assert verdicts(ff.compare(correct=models)) == [("m1", "best"), ("m2", "worse"), ("m0", "worse")]
    assert verdicts(ff.compare(correct=models, on="error_rate")) == verdicts(ff.compare(correct=models))
    tied = ff.compare(correct={**models, "twin": models["m1"].copy()})
    assert verdicts(tied)[:2] == [("m1", "not_shown_worse"), ("twin", "not_shown_worse")]


def test_a_gate_is_about_the_first_model_against_the_best_of_the_others():
    for accuracies, passed in (([0.9, 0.7, 0.5], True), ([0.7, 0.5, 0.9], False)):
        assert ff.compare(correct=grades(accuracies), require="difference.low>0").passed == passed


def test_a_hundred_models_in_batches_and_no_more():
    models = grades(np.linspace(0.3, 0.9, 100), size=40)
    halves = [{name: each[half] for name, each in models.items()} for half in (slice(20), slice(20, 40))]
    report = ff.compare(correct=halves[0]) + ff.compare(correct=halves[1])
    assert {name: each.accuracy.value for name, each in report.models.items()} == {
        name: each.mean() for name, each in models.items()
    }
    with pytest.raises(ff.InputError, match="limit is 100"):
        ff.compare(correct={**models, "more": models["m0"]})
    with pytest.raises(ff.InputError, match="one order"):
        report + ff.compare(correct=dict(reversed(models.items())))


def test_scores_are_ranked_by_auc():
    random = np.random.default_rng(1)
    actual = random.random(200) < 0.5
    scores = {f"gap {gap}": gap * actual + random.normal(size=200) for gap in (1, 3, 0)}
    report = ff.compare(actual, score=scores)
    assert verdicts(report) == [("gap 3", "best"), ("gap 1", "worse"), ("gap 0", "worse")]
    assert report.ranking[1].estimate.value == pytest.approx(roc_auc_score(actual, scores["gap 1"]))


@pytest.fixture
def files(write):
    """Each model's own file, with its rows in an order of its own."""
    paths = []
    for name, right in grades([0.5, 0.9, 0.7]).items():
        actual = np.arange(300) % 3
        said = np.where(right, actual, (actual + 1) % 3)
        frame = pd.DataFrame({"id": range(300), "gold": actual, "pred": said, "ok": right})
        paths.append(write(frame.sample(frac=1, random_state=len(paths)).to_csv(index=False), f"{name}.csv"))
    return paths


@pytest.mark.parametrize("column", [{}, {"predicted": "pred"}, {"correct": "ok"}])
def test_a_file_for_each_model(files, column):
    report = ff.compare(data=files, id="id", **column)
    in_columns = ff.compare(correct=grades([0.5, 0.9, 0.7]))
    assert [(each.name, each.p) for each in report.ranking] == [
        (f"{each.name}.csv", each.p) for each in in_columns.ranking
    ]


def test_an_id_in_one_file_only(files, write):
    files[2] = write(files[2].read_text() + "777,1,1,True\n", "m2.csv")
    with pytest.raises(ff.InputError, match=r'only in "m2\.csv": "777"'):
        ff.compare(data=files, id="id", correct="ok")
    assert ff.compare(data=files, id="id", correct="ok", missing="wrong").total == 301


def test_no_model_meets_itself_or_the_truth(files):
    for options, says in (
        ({"data": files[0], "predicted": ["pred", "PRED"]}, "itself"),
        ({"data": files[0], "correct": ["ok", "ok"]}, "itself"),
        ({"data": [*files, files[0]], "id": "id"}, "itself"),
        ({"data": files[0], "actual": "gold", "predicted": ["pred", "gold"]}, "same column"),
        (
            {"data": files, "truth": files[0], "actual": "pred", "predicted": "pred", "id": "id"},
            "is the truth",
        ),
    ):
        with pytest.raises(ff.InputError, match=says):
            ff.compare(**options)


def test_every_format_has_the_ranking():
    report = ff.compare(correct=grades([0.5, 0.9, 0.7]), by=np.arange(300) % 2, explain=True)
    for format in ("text", "json", "markdown", "csv", "latex", "html"):
        assert all(word in report.render(format) for word in ("m0", "m1", "m2", "best", "worse"))
    assert [each.get_text() for each in report.plot().axes[0].get_yticklabels()] == ["m1", "m2", "m0"]
    assert report.to_frame().query("metric == 'ranking' and group.isna()")["part"].tolist() == [
        "m1",
        "m2",
        "m0",
    ]
