"""How clusters bear on scores, on probabilities, and on the gap between two models."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from fourfold.inference import leaving_out
from fourfold.inference.cell_influence import TwoClassInfluence
from fourfold.inference.clustering import Array, EntryInfluence, beyond_rounding, design_effect
from fourfold.inference.dependence import Dependence, widest
from fourfold.inference.differences import Rivals
from fourfold.metrics.probabilities import BRIER, TOP_ACCURACY
from fourfold.metrics.record import Metric
from fourfold.tables.forecasts import Forecasts


@dataclass(frozen=True, eq=False)
class RankInfluence(EntryInfluence):
    """Entry i has the ranking's distinct score at `places[i]`."""

    ranking: Any
    places: Array
    is_positive: Array

    def dependence(self, metric: Metric) -> Dependence:
        """DeLong's components, summed by cluster (Obuchowski 1997)."""
        sides = (each.astype(float) for each in (self.ranking.positives, self.ranking.negatives))
        of_positive, of_negative = leaving_out.of_auc(*sides)
        fewer = np.where(self.is_positive, of_positive[self.places], of_negative[self.places])
        effects, classes = np.nan_to_num(fewer), [self.is_positive, ~self.is_positive]
        # AUC weighs the classes alike, so it is as uncertain as either's part in it.
        return widest(
            self.members.dependence(effects, classes), *(self._within(effects, each) for each in classes)
        )

    def _within(self, effects: Array, entries: Array) -> Dependence:
        members, own = self.members.take(entries), effects[entries]
        is_low = own < members.weights @ own / members.weights.sum()
        return members.dependence(own, [is_low, ~is_low])

    def table_at(self, place: int) -> TwoClassInfluence:
        yes, said_yes = self.is_positive, self.places >= place
        cells = [yes & said_yes, ~yes & said_yes, yes & ~said_yes, ~yes & ~said_yes]
        return TwoClassInfluence.of(self.ranking.table_at(place), self.members, cells)


@dataclass(frozen=True, eq=False)
class ClassRankInfluence(EntryInfluence):
    rankings: Any

    def dependence(self, metric: Metric) -> Dependence:
        effects = self.rankings.influences()
        return self.members.dependence(effects, [effects > 0, effects < 0])


@dataclass(frozen=True, eq=False)
class ForecastInfluence(EntryInfluence):
    forecasts: Forecasts

    def dependence(self, metric: Metric) -> Dependence:
        entries = self.forecasts.entries
        if metric.name == TOP_ACCURACY.name:
            return self.members.dependence(entries.in_top, [entries.in_top, ~entries.in_top])
        means = self.forecasts.means
        if metric.name == BRIER.name:
            return self._of_mean(means.squared_error, means.squared_error_squared)
        if metric.name == "log_loss":
            return self._of_mean(means.loss, means.loss_squared)
        surprises = entries.came_true - means.claim
        return self.members.dependence(surprises, [surprises > 0, surprises < 0])

    def _of_mean(self, means: Array, mean_squares: Array) -> Dependence:
        """The cases of one entry differ, so their own spread joins that between the entries."""
        members = self.members
        effects = beyond_rounding(means, members.weights @ means / members.weights.sum())
        spreads = np.maximum(beyond_rounding(mean_squares, means**2), 0) + effects**2
        # The clusters that tell are those with a loss above the mean, which make most of it.
        return design_effect(
            members.by_cluster(members.weights),
            members.by_cluster(members.weights * effects),
            members.times,
            float(members.squares.sum()),
            float(members.squares @ spreads),
            members.holding(effects > 0),
        )


@dataclass(frozen=True, eq=False)
class RivalInfluence(EntryInfluence):
    """`differ` is a mask of the entries on which the two models disagree."""

    rivals: Rivals
    differ: Array

    def dependence(self, metric: Metric) -> Dependence:
        return self.in_tests()

    def in_tests(self) -> Dependence:
        effects = np.nan_to_num(self.rivals.effects, posinf=0, neginf=0)
        return self.members.dependence(effects, [self.differ])
