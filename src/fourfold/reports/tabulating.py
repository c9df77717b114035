"""From classified counts to one model's report, overall and by group."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fourfold.data.classified import Classified
from fourfold.data.coded import Coded
from fourfold.data.labels import NO_LABEL, Rules, ask_for_positive
from fourfold.reports.many_class import ManyClassReport
from fourfold.reports.options import Options
from fourfold.reports.rows import LeftOut
from fourfold.reports.two_class import TwoClassReport
from fourfold.tables.cells import Cells, Weighted
from fourfold.tables.classes import ClassTable


@dataclass(frozen=True)
class Tabulator:
    counts: Classified
    rules: Rules
    options: Options
    model: int = 0

    @property
    def groups(self) -> Coded | None:
        return self.counts.groups

    def overall(self) -> TwoClassReport | ManyClassReport:
        if self.counts.scheme.two_class:
            return self._two_class(self._grids(0, 1)[0])
        if self.options.costs or self.options.comparator or self.options.prevalence is not None:
            raise ask_for_positive(
                self.counts.scheme.classes, "Costs, a prevalence and a comparator each need"
            )
        return self.by_class()

    def by_class(self) -> ManyClassReport:
        return self._many_class(self.counts, len(set(self.rules.classes)))

    def group(self, place: int) -> TwoClassReport | ManyClassReport:
        if self.counts.scheme.two_class:
            return self._two_class(self._group_grids[place])
        # A label that one group lacks is no stranger, so no prediction counts as unknown there.
        return self._many_class(self.counts.group(place), len(self.counts.scheme.classes))

    @cached_property
    def _group_grids(self) -> Any:
        assert self.counts.groups
        return self._grids(self.counts.groups.codes, len(self.counts.groups.labels))

    def _grids(self, groups: Any, size: int) -> Any:
        """For each group, nine sums of cases, then of any weights: actual by predicted, as missing,
        yes or no.
        """
        counts = self.counts
        keys = counts.actual * 3 + counts.predictions[self.model] + (groups * 9 + 4)
        layers = []
        for amounts in (counts.cases, *(() if counts.weights is None else counts.weights)):
            sums = np.zeros(size * 9, amounts.dtype)
            np.add.at(sums, keys, amounts)
            layers.append(sums.reshape(size, 9).tolist())
        return list(zip(*layers, strict=True))

    def _two_class(self, layers: Sequence[Sequence[Any]]) -> TwoClassReport:
        wrong = self.rules.missing == "wrong"
        cases, *weights = [
            Cells(tp, fp + no_on_negative * wrong, fn + no_on_positive * wrong, tn)
            for _, _, _, no_on_positive, tp, fn, no_on_negative, fp, tn in layers
        ]
        grid, weighed = layers[0], layers[1] if weights else layers[0]
        left_out = self._left_out(grid[0] + grid[1] + grid[2], grid[3] + grid[6], weighed[3] + weighed[6])
        yes, no = self.counts.scheme.classes
        return TwoClassReport(
            self.options, cases, (yes, no), Weighted(*weights) if weights else None, left_out=left_out
        )

    def _many_class(self, counts: Classified, declared: int) -> ManyClassReport:
        names, actual, predicted = counts.scheme.classes, counts.actual, counts.predictions[self.model]
        layers = [counts.cases, *(() if counts.weights is None else counts.weights)]
        left_out = self._left_out(0, 0, 0)
        if len(actual) and min(actual.min(), predicted.min()) == NO_LABEL:
            known = actual != NO_LABEL
            silent = known & (predicted == NO_LABEL)
            weight = layers[len(layers) // 2][silent].sum().item()
            left_out = self._left_out(
                int(counts.cases[~known].sum()), int(counts.cases[silent].sum()), weight
            )
            kept = known if self.rules.missing == "wrong" else known & ~silent
            actual, predicted = actual[kept], np.where(silent, len(names), predicted)[kept]
            layers = [each[kept] for each in layers]
        cases, *weights = (ClassTable(names, actual, predicted, each) for each in layers)
        return ManyClassReport(
            self.options, cases, (weights[0], weights[1]) if weights else None, declared, left_out=left_out
        )

    def _left_out(self, no_actual: int, no_prediction: int, weight: Any) -> LeftOut:
        policy, strays = self.rules.missing, self.counts.scheme.strays
        if policy == "wrong":
            return LeftOut(no_actual, 0, 0, policy, no_prediction, strays)
        return LeftOut(no_actual, no_prediction, weight, policy, 0, strays)
