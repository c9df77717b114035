"""Models that give each case a score."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from fourfold.data.coded import Array
from fourfold.data.ranking import Ranking
from fourfold.data.scored_cases import ScoredCases
from fourfold.data.sums import CASES
from fourfold.inference.clustering import Members
from fourfold.inference.designs import Design
from fourfold.inference.standings import ScoreStanding, Standing
from fourfold.summaries.entrants import Entrants
from fourfold.summaries.sampling import design_of
from fourfold.summaries.scorecard import Scorecard
from fourfold.summaries.scores import Scores


@dataclass(frozen=True, eq=False)
class Scorers(Entrants):
    """Each of the `cards` is one model's, and all can score the same entries. No `entries` means all."""

    cards: Sequence[Scorecard]
    entries: Array | None = None

    def take(self, entries: Array) -> Self:
        return replace(self, entries=entries)

    def _summary(self, model: int) -> Scores:
        card = self.cards[model]
        scores = card.whole() if self.entries is None else card.part(self.entries)
        assert isinstance(scores, Scores), "a comparison takes no threshold"
        return scores

    @cached_property
    def _cases(self) -> list[ScoredCases]:
        return [self._summary(model).gather() for model in range(len(self.names))]

    @property
    def _members(self) -> Members | None:
        return self._cases[0].members

    def _differ(self, a: int, b: int) -> Array:
        return np.asarray(self._cases[a].scores != self._cases[b].scores)

    @cached_property
    def _standings(self) -> Design[Sequence[Standing]]:
        models = self._cases

        def standings(amounts: Array) -> Sequence[Standing]:
            return [self._standing(cases, amounts) for cases in models]

        return design_of(models[0].sums or {CASES: np.ones(len(models[0].scores), np.int64)}, standings)

    def _standing(self, cases: ScoredCases, amounts: Array) -> Standing:
        scores, places = np.unique(cases.scores, return_inverse=True)
        sides = np.zeros((2, len(scores)), amounts.dtype)
        np.add.at(sides, (cases.is_positive.astype(np.intp), places), amounts)
        ranking = Ranking(scores, positives=sides[1], negatives=sides[0])
        return ScoreStanding(self.metric, ranking, amounts, places, cases.is_positive)
