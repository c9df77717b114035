"""`ff.scorer` against scikit-learn's own scorers, wherever scikit-learn takes one."""

import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
import sklearn
from sklearn import metrics
from sklearn.base import clone
from sklearn.datasets import load_breast_cancer, load_iris, make_classification
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import UndefinedMetricWarning, UnsetMetadataPassedError
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression, RidgeClassifierCV
from sklearn.model_selection import GridSearchCV, TunedThresholdClassifierCV, cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

import fourfold as ff

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.UndefinedMetricWarning")

X, Y = make_classification(240, flip_y=0.2, weights=[0.7], random_state=0)
WORDS = np.where(Y, "fraud", "ok")
WEIGHTS = np.random.default_rng(0).uniform(0.1, 5, len(Y))


def negated_cost(actual, predicted):
    return -np.mean((predicted > actual) + 10 * (predicted < actual))


@pytest.mark.parametrize(
    ("labels", "ours", "theirs"),
    [
        (Y, ff.scorer("balanced_accuracy"), "balanced_accuracy"),
        (Y, ff.scorer("mcc"), "matthews_corrcoef"),
        (Y, ff.scorer("cost", cost_fp=1, cost_fn=10), metrics.make_scorer(negated_cost)),
        (WORDS, ff.scorer("f1", positive="fraud"), metrics.make_scorer(metrics.f1_score, pos_label="fraud")),
        (WORDS, ff.scorer("f1", positive="ok"), metrics.make_scorer(metrics.f1_score, pos_label="ok")),
    ],
)
def test_a_tuned_threshold_is_scikit_learns(labels, ours, theirs):
    found, expected = (
        TunedThresholdClassifierCV(LogisticRegression(), scoring=each, thresholds=20, cv=2).fit(X, labels)
        for each in (ours, theirs)
    )
    assert found.best_threshold_ == pytest.approx(expected.best_threshold_)
    assert found.best_score_ == pytest.approx(expected.best_score_)


def test_auc_cannot_tune_a_threshold():
    with pytest.raises(ff.InputError, match="same at every threshold"):
        TunedThresholdClassifierCV(LogisticRegression(), scoring=ff.scorer("auc")).fit(X, Y)


def test_a_weighted_search_with_several_scorers():
    scoring = {
        "our_f1": ff.scorer("f1"),
        "f1": "f1",
        "auc": "roc_auc",
        "our_auc": ff.scorer("auc"),
        "our_other_auc": ff.scorer("auc", positive=0),
    }
    search = GridSearchCV(LogisticRegression(), {"C": [0.01, 1]}, scoring=scoring, refit="our_f1", cv=2)
    results = search.fit(X, Y, sample_weight=WEIGHTS).cv_results_
    for ours, theirs in [("our_f1", "f1"), ("our_auc", "auc"), ("our_other_auc", "auc")]:
        assert results[f"mean_test_{ours}"] == pytest.approx(results[f"mean_test_{theirs}"])


@pytest.mark.parametrize(("name", "theirs"), [("mcc", "matthews_corrcoef"), ("auc", "roc_auc")])
def test_boosting_stops_where_it_does_with_scikit_learns(name, theirs):
    model = HistGradientBoostingClassifier(early_stopping=True, n_iter_no_change=3, random_state=0)
    found, expected = (
        clone(model).set_params(scoring=each).fit(X, Y, sample_weight=WEIGHTS).validation_score_
        for each in (ff.scorer(name), theirs)
    )
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(("name", "theirs"), [("mcc", "matthews_corrcoef"), ("auc", "roc_auc")])
def test_a_model_with_its_own_search(name, theirs):
    found, expected = (
        RidgeClassifierCV([1e6, 1, 100], scoring=each, cv=2).fit(X, Y) for each in (ff.scorer(name), theirs)
    )
    assert (found.alpha_, found.best_score_) == pytest.approx((expected.alpha_, expected.best_score_))


def test_routed_weights_arrive_even_after_pickling():
    with sklearn.config_context(enable_metadata_routing=True):
        model = LogisticRegression().set_fit_request(sample_weight=False)
        ours = ff.scorer("recall").set_score_request(sample_weight=True)
        theirs = metrics.get_scorer("recall").set_score_request(sample_weight=True)
        found, expected = (
            cross_validate(model, X, Y, scoring=each, params={"sample_weight": WEIGHTS})["test_score"]
            for each in (pickle.loads(pickle.dumps(ours)), theirs)
        )
        assert found == pytest.approx(expected)
        with pytest.raises(UnsetMetadataPassedError):
            cross_validate(model, X, Y, scoring=ff.scorer("recall"), params={"sample_weight": WEIGHTS})


@pytest.mark.parametrize(
    "wrap",
    [
        lambda model: model,
        lambda model: make_pipeline(StandardScaler(), model),
        lambda model: GridSearchCV(make_pipeline(model), {"svc__C": [1]}, cv=2),
    ],
)
@pytest.mark.parametrize("positive", [0, 1, 2])
def test_one_against_one_scores_as_one_against_the_rest(wrap, positive):
    flowers, kinds = load_iris(return_X_y=True)
    pairs, rest = (wrap(SVC(decision_function_shape=shape)).fit(flowers, kinds) for shape in ("ovo", "ovr"))
    before = pairs.decision_function(flowers)
    expected = metrics.roc_auc_score(kinds == positive, rest.decision_function(flowers)[:, positive])
    for model in (pairs, FrozenEstimator(pairs)):
        assert ff.scorer("auc", positive=positive)(model, flowers, kinds) == pytest.approx(expected)
    assert np.array_equal(pairs.decision_function(flowers), before)


@pytest.mark.parametrize(("name", "theirs"), [("auc", "roc_auc"), ("average_precision", "average_precision")])
@pytest.mark.parametrize("model", [LogisticRegression(), GaussianNB(), LinearSVC()])
def test_scores_are_those_that_scikit_learn_takes(name, theirs, model):
    tumours, benign = load_breast_cancer(return_X_y=True)
    tumours = StandardScaler().fit_transform(tumours[:, :2])
    model = clone(model).fit(tumours, benign)
    far_out = tumours * 1000  # Probabilities round to 0 and 1, while decisions stay apart.
    expected = metrics.get_scorer(theirs)(model, far_out, benign)
    assert ff.scorer(name)(model, far_out, benign) == pytest.approx(expected)


def test_a_fold_may_lack_classes():
    flowers, kinds = load_iris(return_X_y=True)
    model = GaussianNB().fit(flowers, kinds)
    fold = flowers[50:], kinds[50:]
    expected = metrics.roc_auc_score(fold[1] == 2, model.predict_proba(fold[0])[:, 2])
    assert ff.scorer("auc", positive=2)(model, *fold) == pytest.approx(expected)
    assert ff.scorer("macro_f1")(model, *fold) == pytest.approx(metrics.get_scorer("f1_macro")(model, *fold))
    always_ok = DummyClassifier().fit(X, WORDS)
    assert ff.scorer("accuracy")(always_ok, X[:2], ["fraud", "fraud"]) == 0
    assert ff.scorer("specificity", positive="fraud")(always_ok, X[:2], ["ok", "ok"]) == 1


@pytest.mark.parametrize("name", ["recall", "auc"])
def test_words_need_a_positive_class(name):
    with pytest.raises(ff.InputError, match="needs a positive class"):
        ff.scorer(name)(GaussianNB().fit(X, WORDS), X, WORDS)


def test_an_undefined_value_never_wins():
    always_no = DummyClassifier().fit(X, Y)
    with pytest.warns(UndefinedMetricWarning, match="counts as 0"):
        assert ff.scorer("precision")(always_no, X, Y) == 0
    assert ff.scorer("fnr")(always_no, X[:2], [0, 0]) == -1
    assert math.isnan(ff.scorer("precision", undefined=math.nan)(always_no, X, Y))
    assert math.isnan(ff.scorer("auc")(always_no, X[:2], [0, 0]))


def test_scikit_learn_loads_only_when_a_scorer_is_made():
    code = "import sys, fourfold; fourfold.scorer; print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("name", "options", "theirs"),
    [
        ("log_loss", {}, "neg_log_loss"),
        ("brier", {}, "neg_brier_score"),
        ("macro_auc", {}, "roc_auc_ovr"),
        ("top_accuracy", {"top": 2}, "top_k_accuracy"),
    ],
)
@pytest.mark.parametrize("classes", [2, 4])
def test_metrics_of_probabilities(name, options, theirs, classes):
    features, y = make_classification(200, n_informative=5, n_classes=classes + bool(options), random_state=0)
    labels = y if classes == 2 else np.array(list("dcbae"))[y]
    scoring = {"ours": ff.scorer(name, **options), "theirs": theirs}
    found = cross_validate(LogisticRegression(), features, labels, scoring=scoring, cv=3, error_score="raise")
    assert found["test_ours"] == pytest.approx(found["test_theirs"])


def test_a_model_without_probabilities_has_a_top_but_no_log_loss():
    features, y = load_iris(return_X_y=True)
    model = LinearSVC().fit(features, y)
    expected = metrics.top_k_accuracy_score(y, model.decision_function(features), k=2)
    assert ff.scorer("top_accuracy", top=2)(model, features, y) == pytest.approx(expected)
    with pytest.raises(ff.InputError, match="no probabilities"):
        ff.scorer("log_loss")(model, features, y)


def test_a_class_that_was_not_learnt_has_no_probability():
    features, y = load_iris(return_X_y=True)
    model = GaussianNB().fit(features[y > 0], y[y > 0])
    probabilities = np.column_stack([np.zeros(len(y)), model.predict_proba(features)])
    assert ff.scorer("brier")(model, features, y) == pytest.approx(
        -metrics.brier_score_loss(y, probabilities)
    )
