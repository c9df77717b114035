"""From scores to a report: over all thresholds, at a given one, or at the best."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from fourfold.data.classified import Classified, as_groups
from fourfold.data.coded import Array, Coded, recoded, sizes_of
from fourfold.data.counting import Tally, tally
from fourfold.data.labels import NEGATIVE, NO_LABEL, POSITIVE, Rules, Scheme, ask_for_positive, reconcile
from fourfold.data.ranking import Ranking, ScoredRows
from fourfold.data.readings import rows_by_code
from fourfold.reports.best import Scope, Tuner
from fourfold.reports.options import Options
from fourfold.reports.scores import RankingReport, ThresholdReport
from fourfold.reports.tabulating import Tabulator

_SIDE_OF_ANSWER = {0: NEGATIVE, 1: POSITIVE, -1: NO_LABEL}


@dataclass(frozen=True)
class CountedAtThreshold:
    """Reports on a tally whose scores have become predictions of 1 or 0, or −1 for none."""

    tabulator: Tabulator
    threshold: float | None

    @staticmethod
    def of(counted: Tally, rules: Rules, options: Options, threshold: float | None) -> CountedAtThreshold:
        actual, said, *by = counted.columns
        scheme = _two_classes(actual, counted.cases, rules)
        predicted = recoded(said, [_SIDE_OF_ANSWER[label] for label in said.labels])
        groups = as_groups(by[0], rules) if by else None
        counts = Classified(
            scheme, recoded(actual, scheme.columns[0]), [predicted], groups, counted.cases, counted.weights
        )
        return CountedAtThreshold(Tabulator(counts, rules, options), threshold)

    @property
    def groups(self) -> Coded | None:
        return self.tabulator.groups

    def overall(self) -> ThresholdReport:
        return self._marked(self.tabulator.overall())

    def group(self, place: int) -> ThresholdReport:
        return self._marked(self.tabulator.group(place))

    def _marked(self, table: Any) -> ThresholdReport:
        kept: dict[str, Any] = {each.name: getattr(table, each.name) for each in fields(table)}
        return ThresholdReport(**{**kept, "threshold": self.threshold})


@dataclass(frozen=True)
class Scorecard:
    """Reports on scored rows. At most one of `threshold` and `best` is given."""

    rows: ScoredRows
    rules: Rules
    options: Options
    threshold: float | None = None
    best: str | None = None

    @cached_property
    def groups(self) -> Coded | None:
        return self.rows.groups and as_groups(self.rows.groups, self.rules)

    def overall(self) -> RankingReport | ThresholdReport:
        report = self._report(self._counted.overall(), None)
        if isinstance(report, ThresholdReport) and self._tuner:
            return replace(report, tuned_for=self._tuner.aim.name)
        return report

    def group(self, place: int) -> RankingReport | ThresholdReport:
        return self._report(self._counted.group(place), place)

    def _report(self, table: ThresholdReport, group: int | None) -> RankingReport | ThresholdReport:
        sizes = int(table.cases.positives), int(table.cases.negatives)
        rank = partial(self._ranking_of, group)
        scores = RankingReport(
            self.options, rank, sizes, table.names, bool(table.weighted), left_out=table.left_out
        )
        return scores if self._counted.threshold is None else replace(table, scores=scores)

    @cached_property
    def _tuner(self) -> Tuner | None:
        return Tuner.of(self.best, self.options) if self.best else None

    @cached_property
    def _counted(self) -> CountedAtThreshold:
        """The table at the threshold. Without one, it still gives the class sizes and rows left out."""
        rows, threshold = self.rows, self.threshold
        if self._tuner:
            groups = range(len(self._group_rows)) if self._tuner.gates else ()
            threshold = self._tuner.threshold(self._scope(None), [self._scope(each) for each in groups])
        if threshold is None:
            said = np.zeros(len(rows.scores), np.uint8)
        else:
            # A Python float takes the scores' own precision, so a 32-bit 0.7 meets a threshold of 0.7.
            with np.errstate(over="ignore"):
                said = (rows.scores >= threshold).view(np.uint8)
        answers = [0, 1]
        if rows.has_gaps:
            said[np.isnan(rows.scores)], answers = 2, [0, 1, -1]
        counted = tally(
            [rows.actual, Coded(answers, said), *filter(None, [rows.groups])], rows.count, rows.weight
        )
        return CountedAtThreshold.of(counted, self.rules, self.options, threshold)

    @cached_property
    def _group_rows(self) -> list[Array]:
        return rows_by_code(self.groups.codes, len(self.groups.labels)) if self.groups else []

    @cached_property
    def _sides(self) -> Sequence[int]:
        return _two_classes(self.rows.actual, self.rows.count, self.rules).columns[0]

    @cached_property
    def _ranking(self) -> Ranking:
        return self._rank(None)

    def _ranking_of(self, group: int | None) -> Ranking:
        return self._ranking if group is None else self._rank(group)

    def _scope(self, group: int | None) -> Scope:
        return Scope(
            self._ranking_of(group), None if self.rows.weight is None else self._rank(group, power=2)
        )

    def _rank(self, group: int | None, power: int = 1) -> Ranking:
        rows = slice(None) if group is None else self._group_rows[group]
        scores, codes, amounts = (
            self.rows.scores[rows],
            self.rows.actual.codes[rows],
            self.rows.amounts(rows, power),
        )
        sides = np.array(self._sides, np.int8)
        is_positive = (
            codes == self._sides.index(POSITIVE)
            if self._sides.count(POSITIVE) == 1
            else sides[codes] == POSITIVE
        )
        if not self.rows.has_gaps and NO_LABEL not in self._sides:
            return Ranking.of(scores, is_positive, amounts, self.rows.is_sorted)
        if self.rules.missing == "wrong":
            scores = np.where(
                np.isnan(scores), np.where(is_positive, -np.inf, np.inf).astype(scores.dtype), scores
            )
        kept = (sides[codes] != NO_LABEL) & ~np.isnan(scores)
        return Ranking.of(scores[kept], is_positive[kept], None if amounts is None else amounts[kept], False)


def _two_classes(actual: Coded, cases: Array | None, rules: Rules) -> Scheme:
    scheme = reconcile([actual.labels], rules, sizes_of(actual, cases))
    if not scheme.two_class:
        raise ask_for_positive(scheme.classes, "Scores need")
    return scheme
