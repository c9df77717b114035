"""Models that answer each case, with a label or with a grade."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from fourfold.data.classified import Classified
from fourfold.data.coded import Array
from fourfold.data.labels import NEGATIVE, NO_LABEL, POSITIVE
from fourfold.inference import significance
from fourfold.inference.cell_influence import PairInfluence
from fourfold.inference.clustering import Members
from fourfold.inference.designs import Design
from fourfold.inference.standings import CellStanding, ClassStanding, Standing
from fourfold.metrics.decisions import AMONG
from fourfold.summaries.answers import Answers
from fourfold.summaries.entrants import Entrants, Gap
from fourfold.summaries.grading import graded
from fourfold.summaries.left_out import Labelled
from fourfold.summaries.sampling import cell_design, design_of
from fourfold.summaries.tabulating import tabulate
from fourfold.tables.cells import Cells
from fourfold.tables.classes import ClassTable
from fourfold.tables.pairs import Pairs

_SIDES = {"positive": POSITIVE, "negative": NEGATIVE}


@dataclass(frozen=True, eq=False)
class Classifiers(Entrants):
    """Unless missing predictions count as wrong, an entry that one model lacks is lacked by all."""

    counts: Classified
    is_whole: bool = True

    def take(self, entries: Array) -> Self:
        return replace(self, counts=self.counts.take(entries), is_whole=False)

    def gap(self, a: int, b: int) -> Gap:
        if self.metric.name in AMONG:
            return self.gap_in_share(self.metric.name, a, b)
        return super().gap(a, b)

    def gap_in_share(self, share: str, a: int, b: int) -> Gap:
        """The gap on a metric that is a share of the same cases for every model, such as accuracy."""
        scored = self._scored
        if AMONG[share] in _SIDES:
            scored = scored & (self.counts.actual == _SIDES[AMONG[share]])
        first, second = self._right[a], self._right[b]
        cells = [
            scored & cell for cell in (first & second, first & ~second, ~first & second, ~first & ~second)
        ]
        design = cell_design(self.counts, Pairs, cells, PairInfluence)
        reason = None if sum(design.table) else "there are no such cases"
        return Gap(design, significance.of_pairs, design.table.values, reason)

    def _summary(self, model: int) -> Labelled:
        return tabulate(self.counts, self.options, model, self.is_whole)

    @cached_property
    def _members(self) -> Members | None:
        return self.counts.members and self.counts.members.take(self._scored)

    def _differ(self, a: int, b: int) -> Array:
        differ: Array = self.counts.predictions[a] != self.counts.predictions[b]
        return differ[self._scored]

    @cached_property
    def _scored(self) -> Array:
        scored: Array = self.counts.actual != NO_LABEL
        if self.options.missing != "wrong":
            scored &= self.counts.predictions[0] != NO_LABEL
        return scored

    @cached_property
    def _right(self) -> list[Array]:
        return [each == self.counts.actual for each in self.counts.predictions]

    @cached_property
    def _standings(self) -> Design[Sequence[Standing]]:
        models = range(len(self.names))
        standing = self._cell_standing if self.counts.scheme.two_class else self._class_standing

        def standings(amounts: Array) -> Sequence[Standing]:
            scored = amounts[self._scored]
            return [standing(model, scored) for model in models]

        return design_of(self.counts.sums, standings)

    def _cell_standing(self, model: int, amounts: Array) -> Standing:
        is_negative = self.counts.actual[self._scored] == NEGATIVE
        said_negative = is_negative == self._right[model][self._scored]
        places = is_negative + 2 * said_negative  # TP, FP, FN and TN, in that order.
        cells = Cells(*(amounts.sum(where=places == place).item() for place in range(4)))
        return CellStanding(self.metric, cells, amounts, places, self.options.costs)

    def _class_standing(self, model: int, amounts: Array) -> Standing:
        classes, predicted = self.counts.scheme.classes, self.counts.predictions[model][self._scored]
        predicted = np.where(predicted == NO_LABEL, len(classes), predicted)
        table = ClassTable(classes, self.counts.actual[self._scored], predicted, amounts)
        return ClassStanding(self.metric, table, amounts)


class Answerers(Classifiers):
    """Their labels are open-ended answers."""

    def _summary(self, model: int) -> Labelled:
        return Answers.of(self.counts, self.options, model)


class Examinees(Classifiers):
    """Their answers are already graded."""

    def _summary(self, model: int) -> Labelled:
        return graded(self.counts, self.options, model)
