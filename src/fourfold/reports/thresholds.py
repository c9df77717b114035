"""From scored rows to a report: over all thresholds, at a given one, or at the best."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np

from fourfold.data.classified import Classified, as_groups
from fourfold.data.coded import Array, Coded, recoded
from fourfold.data.counting import Tally, tally
from fourfold.data.labels import NEGATIVE, NO_LABEL, POSITIVE, Rules, Scheme, ask_for_positive, reconcile
from fourfold.data.ranking import Ranking, ScoredRows
from fourfold.data.readings import rows_by_code
from fourfold.errors import InputError
from fourfold.formula.arithmetic import arrays
from fourfold.metrics.decisions import SCORES
from fourfold.metrics.record import Catalogue, Metric, find_name
from fourfold.numbers.exact import rank
from fourfold.reports.gates import Gate, Term
from fourfold.reports.options import Options
from fourfold.reports.scores import RankingReport, ThresholdReport
from fourfold.reports.tabulating import Tabulator
from fourfold.reports.two_class import TwoClassReport
from fourfold.tables.cells import Cells

_NOISE = 1e-12
_SIDES = (POSITIVE, NEGATIVE, NO_LABEL)


def score_scheme(labels: Sequence[Any], rules: Rules) -> Scheme:
    scheme = reconcile([labels], rules)
    if not scheme.two_class:
        raise ask_for_positive(scheme.classes, "Scores need")
    return scheme


def at_threshold(report: Any, **extras: Any) -> ThresholdReport:
    return ThresholdReport(**{each.name: getattr(report, each.name) for each in fields(report)}, **extras)


@dataclass(frozen=True)
class CountedAtThreshold:
    """Reports on scores that a cluster has already turned into predictions of 1 or 0, or −1 for none."""

    tabulator: Tabulator
    threshold: float | None

    @staticmethod
    def of(
        counted: Tally, rules: Rules, options: Options, grouped: bool, threshold: float | None
    ) -> CountedAtThreshold:
        actual, said = counted.columns[:2]
        scheme = score_scheme(actual.labels, rules)
        predicted = recoded(said, [{1: POSITIVE, 0: NEGATIVE}.get(label, NO_LABEL) for label in said.labels])
        groups = as_groups(counted.columns[2], rules) if grouped else None
        counts = Classified(
            scheme, recoded(actual, scheme.columns[0]), [predicted], groups, counted.cases, counted.weights
        )
        return CountedAtThreshold(Tabulator(counts, rules, options), threshold)

    def overall(self) -> ThresholdReport:
        return at_threshold(self.tabulator.overall(), threshold=self.threshold)

    def group(self, place: int) -> ThresholdReport:
        return at_threshold(self.tabulator.group(place), threshold=self.threshold)


@dataclass(frozen=True)
class Scorecard:
    """Reports on scored rows. At most one of `threshold` and `best` is given."""

    rows: ScoredRows
    rules: Rules
    options: Options
    threshold: float | None = None
    best: str | None = None

    @cached_property
    def scheme(self) -> Scheme:
        return score_scheme(self.rows.actual.labels, self.rules)

    @cached_property
    def groups(self) -> Coded | None:
        return self.rows.groups and as_groups(self.rows.groups, self.rules)

    def overall(self) -> RankingReport | ThresholdReport:
        return self._report(self._chosen.overall(), self._overall_ranking, self.best)

    def group(self, place: int) -> RankingReport | ThresholdReport:
        table = self._chosen.group(place)
        return self._report(table, partial(self._rank, self._group_rows[place]), None)

    def _report(self, table: Any, rank: Any, tuned_for: str | None) -> RankingReport | ThresholdReport:
        sizes = int(table.cases.positives), int(table.cases.negatives)
        scores = RankingReport(
            self.options, rank, sizes, table.names, bool(table.weighted), left_out=table.left_out
        )
        if self._cut is None:
            return scores
        return at_threshold(table, threshold=self._cut, scores=scores, tuned_for=tuned_for and self._aim.name)

    @cached_property
    def _actual(self) -> Array:
        """The side of each row, as a place in `_SIDES`."""
        return _looked_up(self.rows.actual.codes, [_SIDES.index(side) for side in self.scheme.columns[0]])

    @cached_property
    def _unscored(self) -> Array | None:
        scores = self.rows.scores
        is_whole = not len(scores) or not np.isnan(scores[-1] if self.rows.is_sorted else scores.max())
        return None if is_whole else np.isnan(scores)

    @cached_property
    def _cut(self) -> float | None:
        return self._best_threshold() if self.best else self.threshold

    @cached_property
    def _chosen(self) -> Tabulator:
        return self._tabulated(self._cut)

    def _tabulated(self, threshold: float | None) -> Tabulator:
        rows = self.rows
        # A Python float takes the scores' own precision, so a 32-bit 0.7 meets a threshold of 0.7.
        with np.errstate(over="ignore"):
            said = (
                np.zeros(len(rows.scores), np.uint8)
                if threshold is None
                else (rows.scores < threshold).view(np.uint8)
            )
        sides = [
            _SIDES[: 3 if NO_LABEL in self.scheme.columns[0] else 2],
            _SIDES[: 2 if self._unscored is None else 3],
        ]
        if self._unscored is not None:
            said[self._unscored] = 2
        counted = tally(
            [Coded(sides[0], self._actual), Coded(sides[1], said), *filter(None, [self.groups])],
            rows.count,
            rows.weight,
        )
        actual, predicted = (np.array(each.labels, np.intp)[each.codes] for each in counted.columns[:2])
        groups = None
        if self.groups:
            places = {name: place for place, name in enumerate(self.groups.labels)}
            kept = counted.columns[2]
            groups = Coded(
                self.groups.labels, np.array([places[name] for name in kept.labels], np.intp)[kept.codes]
            )
        counts = Classified(self.scheme, actual, [predicted], groups, counted.cases, counted.weights)
        return Tabulator(counts, self.rules, self.options)

    @cached_property
    def _group_rows(self) -> list[Array]:
        return rows_by_code(self.groups.codes, len(self.groups.labels)) if self.groups else []

    def _overall_ranking(self) -> Ranking:
        return self._ranking

    @cached_property
    def _ranking(self) -> Ranking:
        return self._rank(slice(None))

    @cached_property
    def _amounts(self) -> Array | None:
        return self.rows.amounts

    def _rank(self, rows: Array | slice) -> Ranking:
        scores, actual = self.rows.scores[rows], self._actual[rows]
        amounts = None if self._amounts is None else self._amounts[rows]
        is_positive = actual == 0
        if self._unscored is not None and self.rules.missing == "wrong":
            worst = np.where(is_positive, -np.inf, np.inf).astype(scores.dtype)
            scores = np.where(self._unscored[rows], worst, scores)
        if self._unscored is not None or NO_LABEL in self.scheme.columns[0]:
            kept = (actual < 2) & ~np.isnan(scores)
            scores, is_positive, amounts = (
                scores[kept],
                is_positive[kept],
                None if amounts is None else amounts[kept],
            )
        return Ranking.of(scores, is_positive, amounts, self.rows.is_sorted and self._unscored is None)

    @cached_property
    def _catalogue(self) -> Catalogue:
        return TwoClassReport(self.options, Cells(0, 0, 0, 0)).catalogue

    @cached_property
    def _aim(self) -> Metric:
        tunable = [name for name, metric in self._catalogue.items() if metric.better]
        if self.best and self.best.strip().lower() == "cost" and not self.options.costs:
            raise InputError("`--best cost` needs `--cost-fp` and `--cost-fn`.", "cost_fp")
        return self._catalogue[find_name(self.best or "", tunable, "best")]

    def _best_threshold(self) -> float:
        """The best threshold among those that pass the gates; failing any, the best of all."""
        ranking = self._ranking
        cuts = (
            ranking.scores
            if ranking.scores[-1:] == np.inf
            else np.append(ranking.scores, ranking.scores.dtype.type(np.inf))
        )
        merit = self._values(self._aim, ranking.cells)[: len(cuts)] * (
            1 if self._aim.better == "higher" else -1
        )
        defined = np.flatnonzero(~np.isnan(merit))
        if not len(defined):
            raise InputError(
                f"`--best`: {self._aim.label} is undefined at every threshold. Test on cases of each class.",
                "best",
            )
        gates = [gate for gate in self.options.require if not any(term.name in SCORES for term in gate.terms)]
        hopeful = defined[self._may_pass(gates, ranking, defined)]
        rankings = [self._rank(rows) for rows in self._group_rows] if gates else []
        for each in rankings:
            hopeful = hopeful[self._may_pass(gates, each, np.searchsorted(each.scores, cuts[hopeful]))]
        for place in self._best_first(hopeful, merit):
            if self._passes(gates, cuts[place], [ranking, *rankings]):
                break
        else:
            place = next(self._best_first(defined, merit))
        return float(str(cuts[place]))

    def _best_first(self, places: Array, merit: Array) -> Iterator[int]:
        """Floats order the candidates, and exact values part near-ties.

        Then more correct wins, then higher.
        """
        cells, size = self._ranking.cells, 1
        while len(places):  # The best few usually settle it, which saves sorting the rest.
            values, rest = merit[places], max(len(places) - size, 0)
            is_near = values >= _less_noise(np.partition(values, rest)[rest])
            best, places, size = places[is_near], places[~is_near], size * 256
            best = best[np.lexsort((-best, -(cells["tp"][best] + cells["tn"][best]), -merit[best]))]
            starts = np.flatnonzero(merit[best][1:] < _less_noise(merit[best][:-1])) + 1
            for start, stop in pairwise([0, *starts.tolist(), len(best)]):
                tied = best[start:stop]
                yield from tied if merit[tied[0]] == merit[tied[-1]] else sorted(tied, key=self._exact_order)

    def _exact_order(self, place: int) -> tuple[Any, ...]:
        table = self._table(self._ranking, place)
        value = rank(table.estimate(self._aim).exact)
        return -value if self._aim.better == "higher" else value, -table.counts.correct, -place

    def _values(self, metric: Metric, cells: dict[str, Array]) -> Array:
        costs = {name: float(cost) for name, cost in self.options.costs.items()}
        values: Array = metric.formula.value({**cells, **costs}, arrays())
        return values

    def _may_pass(self, gates: Sequence[Gate], ranking: Ranking, places: Array) -> Array:
        """Rules out thresholds in bulk, using that an interval holds its estimate.

        It errs towards keeping.
        """
        cells = ranking.cells
        hopeful = np.ones(len(ranking.scores) + 1, bool)
        for gate in gates:
            sides = gate.sides(self._catalogue)
            larger, smaller = sides[::-1] if gate.comparison[0] == "<" else sides
            if getattr(larger, "end", None) != "high" and getattr(smaller, "end", None) != "low":
                big, small = (
                    self._values(self._catalogue[s.name], cells) if isinstance(s, Term) else float(s)
                    for s in (larger, smaller)
                )
                hopeful &= big >= _less_noise(small)
        return np.asarray(hopeful[places])

    def _passes(self, gates: Sequence[Gate], cut: Any, rankings: Sequence[Ranking]) -> bool:
        if self.rows.weight is not None and any(term.end for gate in gates for term in gate.terms):
            rankings, tabulator = [], self._tabulated(float(str(cut)))
            tables: Iterator[Any] = iter(
                [tabulator.overall(), *map(tabulator.group, range(len(self._group_rows)))]
            )
        else:
            tables = (self._table(each, int(np.searchsorted(each.scores, cut))) for each in rankings)
        return all(gate.judge(table.catalogue, table.metrics).passed for table in tables for gate in gates)

    def _table(self, ranking: Ranking, place: int) -> TwoClassReport:
        kind = int if self.rows.weight is None else float
        return TwoClassReport(
            replace(self.options, require=()),
            Cells(*(kind(ranking.cells[name][place]) for name in Cells._fields)),
        )


def _less_noise(value: Any) -> Any:
    with np.errstate(invalid="ignore"):
        return np.where(np.isinf(value), value, value - _NOISE * (1 + np.abs(value)))


def _looked_up(codes: Array, places: Sequence[int]) -> Array:
    if len(places) == 2 and set(places) == {0, 1}:
        return np.equal(codes, places.index(1)).view(np.uint8)
    return np.array(places, np.uint8)[codes]
