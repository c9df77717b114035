"""Metrics as scorers for scikit-learn's model selection."""

import math
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from fourfold.api.estimators import Estimator, Features, class_scores_of, classes_of, scores_of
from fourfold.api.evaluating import evaluate
from fourfold.api.regressions import REGRESSION, regression_value
from fourfold.data.labels import ask_for_positive
from fourfold.errors import InputError
from fourfold.metrics.decisions import AUC, SCORES
from fourfold.metrics.many_class import MANY_CLASS
from fourfold.metrics.ordered import ORDERED
from fourfold.metrics.probabilities import CLASS_SCORES, MACRO_AUC, PROBABILITIES, TOP_ACCURACY
from fourfold.metrics.record import Metric, find_name
from fourfold.metrics.two_class import COSTS, TWO_CLASS
from fourfold.options import Options
from fourfold.spelling import as_number, in_order, spelt

_BY_CLASS = {**PROBABILITIES, **CLASS_SCORES}
"""The metrics that take a column for each class."""
_METRICS = {**MANY_CLASS, **ORDERED, **TWO_CLASS, **COSTS, **SCORES, **_BY_CLASS, **REGRESSION}
_LABEL_OPTIONS = ("positive", "classes", "labels")


@dataclass(frozen=True)
class _Criterion:
    """A metric with its options. Each kind of metric has a method that takes what that kind needs."""

    metric: Metric
    undefined: float | None
    options: Mapping[str, Any]

    def of_estimator(
        self, estimator: Estimator, X: Features, y: ArrayLike, weight: ArrayLike | None
    ) -> float:
        if self.metric.name in REGRESSION:
            return self.of_labels(y, estimator.predict(X), sample_weight=weight)
        learnt = classes_of(estimator)
        if self.metric.name in SCORES:
            is_positive = [self._is_positive(label, learnt) for label in learnt]
            return self._value(y, learnt, weight, score=scores_of(estimator, X, is_positive))
        if self.metric.name in _BY_CLASS:
            return self._value(y, learnt, weight, **self._columns(estimator, X, y))
        return self._value(y, learnt, weight, predicted=estimator.predict(X))

    def of_labels(
        self,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        *,
        sample_weight: ArrayLike | None = None,
        pos_label: object = None,
    ) -> float:
        """The function that scikit-learn calls for each threshold that it tries. It reads the signature."""
        if self.metric.name in SCORES or self.metric.name in _BY_CLASS:
            raise InputError(f"{self.metric.title} is the same at every threshold. Choose another metric.")
        if self.metric.name in REGRESSION:
            value = regression_value(self.metric.name, y_true, y_pred, sample_weight)
            return self._stand_in() if math.isnan(value) else value
        return self._value(y_true, _distinct(y_pred), sample_weight, predicted=y_pred)

    def _value(
        self, actual: ArrayLike, learnt: list[object], weight: ArrayLike | None, **answers: Any
    ) -> float:
        known, seen = _spellings(learnt), _spellings(_distinct(actual))
        # Declaring the classes keeps a small fold from raising questions that the whole data would not.
        classes = list(known | seen) if known.keys() & seen.keys() else []
        if self.options.get("ordered") and "predicted" in answers:
            classes = _rising(classes)
        options = {"classes": classes, "weight": weight, **self.options, **answers}
        report: Any = evaluate(actual, **options)
        name = self.metric.name
        if name in MANY_CLASS and name not in report.metrics:
            report = report.by_class
        if name == MACRO_AUC.name and name not in report.metrics:
            name = AUC.name  # Two classes have the same one.
        if name not in report.metrics:
            raise self._lacking(classes or list(seen))
        value = float(report.metrics[name].value)
        return self._stand_in() if math.isnan(value) else value

    def _columns(self, estimator: Estimator, X: Features, y: ArrayLike) -> dict[str, Any]:
        """The keyword for a column for each class. One that the estimator has not learnt is ruled out."""
        keyword, scores = class_scores_of(estimator, X, needs_probabilities=self.metric.name in PROBABILITIES)
        learnt = dict(zip(_spellings(classes_of(estimator)), scores.T, strict=True))
        lowest = np.full(len(scores), 0.0 if keyword == "probability" else -np.inf)
        columns = {label: learnt.get(label, lowest) for label in [*learnt, *_spellings(_distinct(y))]}
        declared = Options.classes.value_of(self.options.get("classes") or list(columns), "classes")
        return {
            keyword: np.column_stack([columns.get(label, lowest) for label in declared]),
            "classes": declared,
        }

    def _is_positive(self, label: object, learnt: list[object]) -> bool:
        classes = list(_spellings(learnt))
        given = {name: value for name, value in self.options.items() if name in _LABEL_OPTIONS}
        options: dict[str, Any] = {"classes": classes, **given}
        metrics = evaluate([label], [label], **options).metrics
        if "sensitivity" not in metrics:
            raise self._lacking(classes)
        return metrics["sensitivity"].value == 1

    def _lacking(self, classes: list[str]) -> InputError:
        return ask_for_positive(classes, f"{self.metric.title} needs")

    def _stand_in(self) -> float:
        """What an undefined value counts as. Tuning takes NaN for the best score, or stops early at it."""
        from sklearn.exceptions import UndefinedMetricWarning

        if self.undefined is not None:
            return self.undefined
        value = 1.0 if self.metric.better == "lower" else 0.0
        if self.metric.name in SCORES or self.metric is MACRO_AUC or self.metric.name in REGRESSION:
            value = math.nan  # That comes of the fold's actual values, and is no fault of any model.
        message = f"{self.metric.title} is undefined here, and counts as {value:g}. Set that with undefined=."
        warnings.warn(message, UndefinedMetricWarning, stacklevel=2)
        return value


class Scorer:
    """A scorer from `make_scorer`, except that a call also sees which classes the estimator has learnt."""

    def __init__(self, criterion: _Criterion) -> None:
        from sklearn.metrics import make_scorer

        positive = criterion.options.get("positive")
        self._criterion = criterion
        self._made = make_scorer(
            criterion.of_labels,
            greater_is_better=criterion.metric.better == "higher",
            pos_label=positive if np.isscalar(positive) else None,
        )

    def __call__(
        self, estimator: Estimator, X: Features, y_true: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> float:
        value = self._criterion.of_estimator(estimator, X, y_true, sample_weight)
        return -value if self._criterion.metric.better == "lower" else value

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """Under metadata routing, whether to take the weights, or the name that they are passed by."""
        self._made.set_score_request(sample_weight=sample_weight)
        return self

    def __getattr__(self, name: str) -> Any:
        if name == "_made" or name.startswith("__"):  # Copying and pickling are this object's own.
            raise AttributeError(name)
        return getattr(self._made, name)

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self._criterion.options.items())
        return f"scorer({self._criterion.metric.name!r}{options})"


def scorer(metric: str, *, undefined: float | None = None, **options: Any) -> Scorer:
    """A metric for scikit-learn's `scoring=`. Higher is better, so one such as `error_rate` is negated.

    It takes `sample_weight` as scikit-learn's scorers do. Under metadata routing, ask for the weights with
    `.set_score_request(sample_weight=True)`.

    Args:
        metric: The name of a metric that is better when higher or lower, such as "mcc", "macro_f1" or "auc".
            For regression: "rmse", "absolute_error", "percent_error", "percent_accuracy", "r_squared", "ccc".
        undefined: What the metric counts as where it is 0/0. By default there is a warning, and it is 0, or 1
            if lower is better, or NaN for a metric of scores or of regression.
        positive: The label, or the labels, of the positive class.
        predicted_positive: The same for the predictions, if they are coded differently.
        classes: Every class. By default, those that the estimator has learnt and those in the fold.
            A metric of ordered classes needs words to be listed here, from lowest to highest.
        labels: "exact" keeps spellings apart, and "loose" joins those such as "Cat" and "cat".
        missing: "drop" leaves out a case with no prediction, and "wrong" counts it as an error.
        prevalence: The share of positive cases to work the metric out at, in place of the fold's own.
        cost_fp: The cost of a false positive, for the metric "cost".
        cost_fn: The cost of a false negative, for the metric "cost".
        top: How many of the highest scores count, for the metric "top_accuracy".
        **options: These and any other keywords go to `evaluate`.
    """
    directed = [name for name, each in _METRICS.items() if each.better]
    name = find_name(metric, directed, "metric")
    if name == TOP_ACCURACY.name and options.get("top") is None:
        raise InputError("Top accuracy needs to know how many classes count. Give `--top K`.", "top")
    if name in REGRESSION and options:
        raise InputError(f"{name} takes no options, and was given {', '.join(options)}.", "metric")
    if name in ORDERED:
        options = {"ordered": True, **options}
    return Scorer(_Criterion(_METRICS[name], undefined, options))


def _distinct(labels: ArrayLike) -> list[object]:
    return list(dict.fromkeys(np.ravel(labels).tolist()))


def _rising(classes: list[str]) -> list[str]:
    """Numbers have an order of their own. An estimator's order of words is only the alphabet's."""
    return [] if None in map(as_number, classes) else sorted(classes, key=in_order)


def _spellings(labels: Iterable[object]) -> dict[str, None]:
    return dict.fromkeys(filter(None, map(spelt, labels)))
