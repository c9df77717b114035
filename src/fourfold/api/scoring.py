"""Metrics as scorers for scikit-learn's model selection."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from fourfold.api.rows import evaluate
from fourfold.data.coded import compacted, encode
from fourfold.data.containers import column
from fourfold.data.labels import ask_for_positive
from fourfold.data.spelling import spelt
from fourfold.metrics.decisions import SCORES
from fourfold.metrics.many_class import MANY_CLASS
from fourfold.metrics.record import Metric, find_name
from fourfold.metrics.two_class import COSTS, TWO_CLASS

_METRICS = {**MANY_CLASS, **TWO_CLASS, **COSTS, **SCORES}


@dataclass(frozen=True)
class Scorer:
    metric: Metric
    options: dict[str, Any]

    def __call__(self, estimator: Any, X: Any, y: Any, sample_weight: Any = None) -> float:
        known = list(getattr(estimator, "classes_", ()))
        # Declaring the classes keeps a small fold from raising questions that the whole data would not.
        learnt, seen = (
            dict.fromkeys(filter(None, map(spelt, each)))
            for each in (known, compacted(encode(column(y, "y"))).labels)
        )
        classes = list(learnt | seen) if learnt.keys() & seen.keys() else []
        options: dict[str, Any] = {"classes": classes, "weight": sample_weight, **self.options}
        if self.metric.name in SCORES:
            report: Any = evaluate(y, score=self._scores(estimator, X, known, options), **options)
        else:
            report = evaluate(y, estimator.predict(X), **options)
        if self.metric.name in MANY_CLASS and self.metric.name not in report.catalogue:
            report = report.by_class
        if self.metric.name not in report.catalogue:
            raise ask_for_positive(list(seen), f"{self.metric.title} needs")
        value: float = report.metrics[self.metric.name].value
        return -value if self.metric.better == "lower" else value

    @staticmethod
    def _scores(estimator: Any, X: Any, known: list[Any], options: dict[str, Any]) -> Any:
        """The estimator's score for whichever of its classes is positive."""
        sides: dict[str, Any] = {**options, "weight": None}
        positive = [bool(evaluate([label], score=[0.0], **sides).sizes[0]) for label in known]
        if hasattr(estimator, "predict_proba"):
            return np.asarray(estimator.predict_proba(X))[:, positive].sum(axis=1)
        scores = np.asarray(estimator.decision_function(X))
        return scores[:, positive].max(axis=1) if scores.ndim == 2 else scores if positive[1] else -scores


def scorer(metric: str, **options: Any) -> Scorer:
    """A metric for `scoring=`. Higher is always better, so one such as `error_rate` is negated.

    `options` are those of `evaluate`, such as `positive`. An undefined value is NaN.
    """
    return Scorer(
        _METRICS[find_name(metric, [name for name, each in _METRICS.items() if each.better], "metric")],
        options,
    )
