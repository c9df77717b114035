"""The summaries of probabilities, and of a score for each class. Each adds figures to a table of answers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

from fourfold.data.class_scores.matching import Matching
from fourfold.data.class_scores.ranking import ClassRankings
from fourfold.findings.calibration import miscalibrated
from fourfold.findings.finding import Finding
from fourfold.inference.designs import Design
from fourfold.metrics.decisions import SCORES
from fourfold.metrics.probabilities import MACRO_AUC, PROBABILITIES, TOP_ACCURACY
from fourfold.metrics.record import Catalogue, Metric, catalogue
from fourfold.summaries.at_threshold import AtThreshold
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.left_out import Labelled
from fourfold.summaries.many_class import ManyClass
from fourfold.tables.forecasts import Forecasts

WITHOUT_ROWS = "AUC is left out, since it needs every row on one machine, and at most 10^8 scores."


@dataclass(frozen=True, eq=False)
class Forecast(Labelled):
    """What both kinds add to their table. The `matching` says what the columns stood for."""

    forecasts: Design[Forecasts] = field(kw_only=True)
    matching: Matching = field(kw_only=True)

    @property
    def are_probabilities(self) -> bool:
        return self.matching.given.are_probabilities

    @property
    def column_classes(self) -> tuple[str, ...]:
        """The class of each column that rows were judged on."""
        return self.matching.scheme.classes[::-1] if self.matching.scheme.two_class else self.matching.classes

    @property
    def has_rows(self) -> bool:
        """Whether the scores themselves are at hand, as AUC needs."""
        raise NotImplementedError

    @property
    def catalogue(self) -> Catalogue:
        return {**super().catalogue, **self._added, **(PROBABILITIES if self.are_probabilities else {})}

    @property
    def _added(self) -> Catalogue:
        return {}

    def estimate(self, metric: Metric) -> Estimate:
        if metric.name not in (*PROBABILITIES, TOP_ACCURACY.name):
            return super().estimate(metric)
        table = self.forecasts.table
        reason = None if table.total else "there are no cases"
        return Estimate(metric, metric.formula, table.values, self.forecasts, self.options, reason)

    def findings(self) -> Iterator[Finding]:
        yield from super().findings()
        if self.are_probabilities:
            yield from miscalibrated(self.forecasts, self.column_classes, self.options.digits)

    def advice_on(self, metric: str) -> str:
        if metric in (*SCORES, MACRO_AUC.name) and not self.has_rows:
            return WITHOUT_ROWS
        if metric in PROBABILITIES:
            return "It needs probabilities: give them as `--probability`."
        return "It needs `--top K`." if metric == TOP_ACCURACY.name else super().advice_on(metric)


@dataclass(frozen=True, eq=False)
class Probabilities(Forecast, AtThreshold):
    """A positive class against the rest, from its probability or from a column for each class."""

    kind: ClassVar[str] = "probabilities"

    @property
    def has_rows(self) -> bool:
        return self.scores is not None

    @property
    def score_name(self) -> str:
        return "probability" if self.are_probabilities else "lead in score"


@dataclass(frozen=True, eq=False)
class ClassScores(Forecast, ManyClass):
    """A column for each class, whose highest is the prediction. `rank` is called only for macro AUC."""

    kind: ClassVar[str] = "class_scores"
    rank: Callable[[], Design[ClassRankings]] | None = field(kw_only=True)

    @property
    def has_rows(self) -> bool:
        return self.rank is not None

    @cached_property
    def _added(self) -> Catalogue:
        metrics = [MACRO_AUC] if self.has_rows else []
        if self.options.top is not None:
            metrics.insert(0, replace(TOP_ACCURACY, label=f"top-{self.options.top} accuracy"))
        return catalogue(*metrics)

    def estimate(self, metric: Metric) -> Estimate:
        if not (self.rank and metric is MACRO_AUC):
            return super().estimate(metric)
        design = self.rank()
        if len(design.table.classes) < 2:
            return Estimate(metric, metric.formula, {}, None, self.options, "fewer than two classes occur")
        return Estimate(metric, metric.formula, design.table.values, design, self.options)
