"""Each class's column of scores put in order, against the rest, for macro AUC."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fourfold.data.coded import Array
from fourfold.data.ranking import Ranking
from fourfold.formula.arithmetic import FLOATS
from fourfold.formula.tree import Values
from fourfold.metrics.decisions import AUC


@dataclass(frozen=True, eq=False)
class ClassRankings:
    """Entry i is of the class of `columns[own[i]]`, and counts for `amounts[i]`, or else for one case."""

    columns: Sequence[Array]
    own: Array
    amounts: Array | None

    @cached_property
    def sizes(self) -> Array:
        """How much each class counts for."""
        return np.bincount(self.own, self.amounts, len(self.columns))

    @cached_property
    def classes(self) -> list[int]:
        """The places of those that have a case."""
        return list(np.flatnonzero(self.sizes).tolist())

    @cached_property
    def aucs(self) -> list[float]:
        return [float(AUC.formula.value(self._ranking(place).values, FLOATS)) for place in self.classes]

    @property
    def values(self) -> Values:
        """The value of each symbol in the formula. It needs two classes or more."""
        return {"auc_sum": sum(self.aucs), "classes": len(self.classes)}

    def influences(self) -> Array:
        """How far one case of each entry moves macro AUC: DeLong's components, averaged over the classes."""
        return np.asarray(sum(self._influences()) / len(self.classes))

    def _influences(self) -> Iterator[Array]:
        for place, auc in zip(self.classes, self.aucs, strict=True):
            _, ranks = np.unique(self.columns[place], return_inverse=True)
            is_own = self.own == place
            amounts = 1 if self.amounts is None else self.amounts
            own, rest = (np.bincount(ranks, amounts * side) for side in (is_own, ~is_own))
            beaten = (np.cumsum(rest) - rest / 2) / rest.sum()
            beaten_by = 1 - (np.cumsum(own) - own / 2) / own.sum()
            influences = ((beaten_by - auc) / rest.sum())[ranks]
            influences[is_own] = (beaten[ranks[is_own]] - auc) / own.sum()
            yield influences

    def _ranking(self, place: int) -> Ranking:
        scores, is_own = self.columns[place], self.own == place
        if self.amounts is None:
            return Ranking.of(scores, is_own, None, is_sorted=False)
        order = np.argsort(scores)
        return Ranking.of(scores[order], is_own[order], self.amounts[order], is_sorted=True)
