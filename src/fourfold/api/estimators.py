"""What a fitted scikit-learn estimator says about some cases."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.errors import InputError

Estimator: TypeAlias = Any
Features: TypeAlias = Any

_WRAPPED = ("best_estimator_", "final_estimator_", "estimator_")


def classes_of(estimator: Estimator) -> list[object]:
    return list(getattr(estimator, "classes_", ()))


def scores_of(estimator: Estimator, X: Features, is_positive: Sequence[bool]) -> NDArray[np.float64]:
    """A score for each case that rises with the classes marked in `is_positive`.

    As in `roc_auc` and `roc_auc_ovr`, two classes go by the decision function and more by probabilities.
    """
    has_many_classes = len(is_positive) > 2
    prefers_probabilities = has_many_classes or not hasattr(estimator, "decision_function")
    if prefers_probabilities and hasattr(estimator, "predict_proba"):
        probabilities = np.asarray(estimator.predict_proba(X), float)
        return np.asarray(probabilities[:, is_positive].sum(axis=1))
    if not hasattr(estimator, "decision_function"):
        raise InputError(f"{type(estimator).__name__} gives no scores. Choose a metric of predicted labels.")
    if has_many_classes:
        estimator = _one_against_rest(estimator)
    decisions = np.asarray(estimator.decision_function(X), float)
    if decisions.size == len(decisions):
        # A lone column speaks for the last class.
        first_is_positive = any(is_positive[:1])
        return -decisions.ravel() if first_is_positive else decisions.ravel()
    if decisions.shape[1] != len(is_positive):
        raise InputError(f"{type(estimator).__name__} does not give one score for each class.")
    return np.asarray(decisions[:, is_positive].max(axis=1))


def class_scores_of(
    estimator: Estimator, X: Features, needs_probabilities: bool
) -> tuple[str, NDArray[np.float64]]:
    """A column for each class that it has learnt, after their keyword: "probability" or "score"."""
    if hasattr(estimator, "predict_proba"):
        return "probability", np.asarray(estimator.predict_proba(X), float)
    if needs_probabilities or not hasattr(estimator, "decision_function"):
        raise InputError(f"{type(estimator).__name__} gives no probabilities. Choose another metric.")
    decisions = np.asarray(_one_against_rest(estimator).decision_function(X), float)
    if decisions.ndim == 1:
        decisions = np.column_stack([-decisions, decisions])
    return "score", decisions


def _one_against_rest(estimator: Estimator) -> Estimator:
    """The estimator or, if its decisions have a column for each pair of classes, a copy with one for each."""
    if getattr(_decider(estimator), "decision_function_shape", None) != "ovo":
        return estimator
    copy = deepcopy(estimator)
    _decider(copy).decision_function_shape = "ovr"
    return copy


def _decider(estimator: Estimator) -> Estimator:
    """The model that makes the decisions, inside any pipelines, searches and other wrappers."""
    if type(estimator).__name__ == "FrozenEstimator":  # Not every version of scikit-learn has it.
        return _decider(estimator.estimator)
    if hasattr(estimator, "steps"):
        return _decider(estimator[-1])
    for name in _WRAPPED:
        if hasattr(estimator, name):
            return _decider(getattr(estimator, name))
    return estimator
