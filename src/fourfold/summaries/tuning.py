"""Choosing the threshold that is best for a metric, among those that pass the gates."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from fourfold.data.coded import Array
from fourfold.data.readings import rows_by_code
from fourfold.data.scored_cases import ScoredCases
from fourfold.errors import BatchQuestion, InputError
from fourfold.formula.arithmetic import arrays
from fourfold.inference.dependence import Influence
from fourfold.inference.designs import Design
from fourfold.inference.methods import proportion
from fourfold.inference.proportions import z_score
from fourfold.inference.score_influence import RankInfluence
from fourfold.metrics.decisions import SCORES
from fourfold.metrics.record import PROPORTION, Catalogue, Metric, find_name
from fourfold.numbers.exact import rank
from fourfold.options import Options
from fourfold.options.gates import Gate, Term
from fourfold.summaries.gates import holds
from fourfold.summaries.scores import ranked_design
from fourfold.summaries.two_class import TwoClass
from fourfold.tables.cells import Cells

_NOISE = 1e-12


class _Scope:
    """All the cases, or one group."""

    def __init__(self, cases: ScoredCases) -> None:
        self.design = ranked_design(cases)
        self.table = self.design.table
        self.last_influence: Influence | None = None

    def at(self, place: int, afresh: bool = False) -> Design[Cells]:
        """Clusters' influence changes slowly and is slow to find, so the last one serves unless `afresh`."""

        def narrow(influence: RankInfluence) -> Influence:
            if afresh or self.last_influence is None:
                self.last_influence = influence.table_at(place)
            return self.last_influence

        return self.design.map(lambda ranking: ranking.table_at(place), narrow)


@dataclass(frozen=True)
class Tuner:
    aim: Metric
    options: Options
    catalogue: Catalogue
    cases: ScoredCases

    @staticmethod
    def of(name: str, options: Options, cases: ScoredCases) -> Tuner:
        if name.strip().lower() == "cost" and not options.costs:
            raise InputError("`--best cost` needs `--cost-fp` and `--cost-fn`.", "cost_fp")
        catalogue = TwoClass(options, Design(Cells(0, 0, 0, 0))).catalogue
        tunable = [each for each, metric in catalogue.items() if metric.better]
        return Tuner(catalogue[find_name(name, tunable, "best")], options, catalogue, cases)

    def threshold(self) -> float:
        """The best that passes overall and in every group; failing any, the best of all."""
        cut = self._cut(self.cases)
        if cut is None:
            message = (
                f"`--best`: {self.aim.label} is undefined at every threshold. Test on cases of each class."
            )
            raise BatchQuestion(message, "best")
        threshold = float(str(cut))  # As the decimal that it prints as, in its own precision.
        return 0 - threshold if self.options.lower_is_positive else threshold

    def held_out(self) -> Cells | None:
        """The sum of the folds' tables, each at the threshold chosen on the others, if all have one."""
        tables = []
        for others, fold in self.cases.folds():
            cut = self._cut(others)
            if cut is None:
                return None
            ranking = ranked_design(fold).table
            tables.append(ranking.table_at(int(np.searchsorted(ranking.scores, cut))))
        return Cells(*map(sum, zip(*tables, strict=True)))

    @property
    def _gates(self) -> list[Gate]:
        """Those that a threshold has a say in."""
        return [gate for gate in self.options.require if not any(term.name in SCORES for term in gate.terms)]

    def _cut(self, cases: ScoredCases) -> Any:
        """The lowest score that is to count as positive."""
        overall, groups = _Scope(cases), self._groups(cases)
        cuts = overall.table.scores
        if not len(cuts) or cuts[-1] < np.inf:  # One above every score answers no to all.
            cuts = np.append(cuts, cuts.dtype.type(np.inf))
        merit = self._values(self.aim, overall)[: len(cuts)] * (1 if self.aim.better == "higher" else -1)
        defined = np.flatnonzero(~np.isnan(merit))
        if not len(defined):
            return None
        hopeful = defined[self._may_pass(overall)[defined]]
        for group in groups:
            hopeful = hopeful[self._may_pass(group)[np.searchsorted(group.table.scores, cuts[hopeful])]]
        scopes = [overall, *groups]
        for place in self._best_first(overall, hopeful, merit):
            failing = next(
                (at for at, scope in enumerate(scopes) if not self._passes(scope, cuts[place])), None
            )
            if failing is None:
                return cuts[place]
            scopes.insert(0, scopes.pop(failing))  # It is the likeliest to fail the next one too.
        return cuts[next(self._best_first(overall, defined, merit))]

    def _groups(self, cases: ScoredCases) -> Sequence[_Scope]:
        if cases.groups is None or not self._gates:
            return []
        every = rows_by_code(cases.groups, int(cases.groups.max(initial=0)) + 1)
        return [_Scope(cases.take(entries)) for entries in every if len(entries)]

    def _best_first(self, scope: _Scope, places: Array, merit: Array) -> Iterator[int]:
        """Floats order them, and exact values part near-ties. Then more correct wins, then higher."""

        def exact_order(place: int) -> tuple[Any, ...]:
            table = TwoClass(self.options, scope.at(place))
            value = rank(table.estimate(self.aim).exact)
            return -value if self.aim.better == "higher" else value, -table.counts.correct, -place

        size = 1
        while len(places):  # The best few usually settle it, which saves sorting the rest.
            values, rest = merit[places], max(len(places) - size, 0)
            is_near = values >= _less_noise(values.max() if size == 1 else np.partition(values, rest)[rest])
            best, places, size = places[is_near], places[~is_near], size * 256
            cells = scope.table.cells_at(best)
            best = best[np.lexsort((-best, -(cells["tp"] + cells["tn"]), -merit[best]))]
            starts = np.flatnonzero(merit[best][1:] < _less_noise(merit[best][:-1])) + 1
            for start, stop in pairwise([0, *starts.tolist(), len(best)]):
                tied = best[start:stop]
                yield from tied if merit[tied[0]] == merit[tied[-1]] else sorted(tied, key=exact_order)

    def _values(self, metric: Metric, scope: _Scope) -> Array:
        costs = {name: float(cost) for name, cost in self.options.costs.items()}
        return scope.table.curve(lambda cells: metric.formula.value({**cells, **costs}, arrays()))

    def _at_best(self, term: Term, scope: _Scope) -> Array:
        """The most that could be hoped of a term at each threshold. Clusters only widen Wilson's limits."""
        metric, z = self.catalogue[term.name], z_score(self.options.confidence)
        is_wilson = (
            metric.interval == PROPORTION and self.options.interval != "exact" and not scope.design.squares
        )
        if not term.end or not is_wilson:
            return self._values(metric, scope)
        return scope.table.curve(lambda cells: getattr(proportion(metric, Cells(**cells), z), str(term.end)))

    def _may_pass(self, scope: _Scope) -> Array:
        """Rules out thresholds in bulk. It errs towards keeping, as an interval holds its estimate."""
        hopeful = np.ones(len(scope.table.scores) + 1, bool)
        for gate in self._gates:
            sides = gate.sides(self.catalogue)
            larger, smaller = sides[::-1] if gate.comparison[0] == "<" else sides
            if getattr(larger, "end", None) != "high" and getattr(smaller, "end", None) != "low":
                big, small = (
                    self._at_best(side, scope) if isinstance(side, Term) else float(side)
                    for side in (larger, smaller)
                )
                hopeful &= big >= _less_noise(small)
        return hopeful

    def _passes(self, scope: _Scope, cut: Any) -> bool:
        place = int(np.searchsorted(scope.table.scores, cut))
        for afresh in (False, True) if scope.last_influence else (True,):
            table = TwoClass(self.options, scope.at(place, afresh))
            if not all(holds(gate, table) for gate in self._gates):
                return False
        return True


def _less_noise(value: Any) -> Any:
    with np.errstate(invalid="ignore"):
        return np.where(np.isinf(value), value, value - _NOISE * (1 + np.abs(value)))
