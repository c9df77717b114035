"""From rows of probabilities, or of a score for each class, to their summaries."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from fourfold.data.class_scores.folding import columns_in, folded, own_places, positive_scores
from fourfold.data.class_scores.matching import Matching
from fourfold.data.class_scores.outcomes import Outcomes
from fourfold.data.class_scores.ranking import ClassRankings
from fourfold.data.classified import Classified
from fourfold.data.clusters import members_of
from fourfold.data.coded import Array, Coded
from fourfold.data.labels import NO_LABEL
from fourfold.data.ranking import Answer
from fourfold.data.roles import PREDICTED, SCORE
from fourfold.data.sums import CASES, sizes_in
from fourfold.data.tally import Tally
from fourfold.inference.designs import Design
from fourfold.inference.score_influence import ClassRankInfluence, ForecastInfluence
from fourfold.lazy import fields_of
from fourfold.metrics.probabilities import PROBABILITIES
from fourfold.options import Options
from fourfold.summaries.probabilities import ClassScores, Probabilities
from fourfold.summaries.sampling import clustered, design_of
from fourfold.summaries.scorecard import Scorecard, ThresholdCounter
from fourfold.summaries.summary import Summariser, Summary
from fourfold.summaries.tabulating import tabulate
from fourfold.tables.forecasts import Forecasts


class Forecaster(Summariser):
    """For a tally that has its rows of scores, or has had them folded into sums."""

    def __init__(self, tally: Tally, options: Options) -> None:
        self.tally, self.options = tally, options
        self.matching = Matching.of(tally, options)
        self.outcomes = self._outcomes(tally)
        self.outcomes.refuse_faults(tally)
        self.sides = self._at_threshold() if self.matching.scheme.two_class else None

    def whole(self) -> Probabilities | ClassScores:
        if self.sides:
            return Probabilities(**self._fields(self.sides.whole(), self.outcomes))
        return self._class_scores(self.tally, self.outcomes)

    def part(self, entries: Array) -> Probabilities | ClassScores:
        tally = self.tally.take(entries)
        if self.sides:
            return Probabilities(**self._fields(self.sides.part(entries), self._outcomes(tally)))
        return self._class_scores(tally, self._outcomes(tally))

    def _outcomes(self, tally: Tally) -> Outcomes:
        return Outcomes(folded(tally, self.matching, self.options), self.matching, self.options)

    def _fields(self, table: Summary, outcomes: Outcomes) -> dict[str, Any]:
        """Those of the table of answers, and those that every `Forecast` adds."""
        entries, sums, members = outcomes.scored()
        forecasts = design_of(sums, partial(Forecasts, entries))
        if members:
            forecasts = clustered(forecasts, ForecastInfluence(members, forecasts.table))
        return {
            **fields_of(table),
            "options": self.options,
            "forecasts": forecasts,
            "matching": self.matching,
        }

    def _at_threshold(self) -> Summariser:
        """The summariser of the positive side's score. No threshold has a say in a gate on probabilities."""
        gates = [
            gate
            for gate in self.options.require
            if not any(term.name in PROBABILITIES for term in gate.terms)
        ]
        options = self.options.but(classes=self.matching.rules.classes, require=tuple(gates))
        if options.best is None:
            options = options.but(threshold=self.matching.threshold(options))
        if self.tally.scores:
            scores = {SCORE: positive_scores(self.tally, self.matching)}
            return Scorecard(replace(self.tally, scores=scores), options)
        answers = Coded([Answer.NONE, Answer.NO, Answer.YES], self.outcomes.said - NO_LABEL)
        return ThresholdCounter(
            Tally({**self.tally.keys, PREDICTED: answers}, sizes_in(self.tally.sums)), options
        )

    def _class_scores(self, tally: Tally, outcomes: Outcomes) -> ClassScores:
        scheme = self.matching.scheme
        class_at = np.array([*scheme.columns[1], NO_LABEL])  # `NO_LABEL` is the place of the last.
        sums, members = sizes_in(outcomes.tally.sums), members_of(outcomes.tally)
        counts = Classified(scheme, class_at[outcomes.own], [class_at[outcomes.said]], sums, members)
        rank = partial(_ranked, tally, self.matching, self.options) if tally.scores else None
        return ClassScores(**self._fields(tabulate(counts, self.options), outcomes), rank=rank)


def _ranked(tally: Tally, matching: Matching, options: Options) -> Design[ClassRankings]:
    """A row with no answer that counts as wrong ranks last for its own class, and first for the others."""
    columns, own = columns_in(tally), own_places(tally, matching)
    kept, is_silent = own != NO_LABEL, np.zeros(len(own), bool)
    for each in columns:
        is_silent |= np.isnan(each)
    if options.missing != "wrong":
        kept &= ~is_silent
    elif is_silent.any():
        columns = [
            np.where(is_silent, np.where(own == place, -np.inf, np.inf), each)
            for place, each in enumerate(columns)
        ]
    rows = slice(None) if kept.all() else kept
    sums: dict[str, Array | None] = {CASES: None, **{name: each[rows] for name, each in tally.sums.items()}}
    design = design_of(sums, partial(ClassRankings, [each[rows] for each in columns], own[rows]))
    members = members_of(tally)
    return clustered(design, ClassRankInfluence(members.take(kept), design.table)) if members else design
