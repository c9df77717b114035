"""Choosing the threshold that is best for a metric, among those that pass the gates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from fourfold.data.coded import Array
from fourfold.data.ranking import Ranking
from fourfold.errors import BatchQuestion, InputError
from fourfold.formula.arithmetic import arrays
from fourfold.metrics.decisions import SCORES
from fourfold.metrics.record import Catalogue, Metric, find_name
from fourfold.numbers.exact import rank
from fourfold.reports.gates import Gate, Term
from fourfold.reports.options import Options
from fourfold.reports.two_class import TwoClassReport
from fourfold.tables.cells import Cells, Weighted

_NOISE = 1e-12


class Scope(NamedTuple):
    """All the rows, or one group. With weights, `squares` ranks the same rows by their squared weights."""

    ranking: Ranking
    squares: Ranking | None

    def table(self, place: int, options: Options) -> TwoClassReport:
        """The report when the threshold is the score at `place`."""
        cells = [Cells(*(each.cells[name][place].item() for name in Cells._fields)) for each in self if each]
        if self.squares:
            return TwoClassReport(options, cells[0], weighted=Weighted(*cells))
        return TwoClassReport(options, Cells(*cells[0].whole()))


@dataclass(frozen=True)
class Tuner:
    aim: Metric
    options: Options
    catalogue: Catalogue

    @staticmethod
    def of(name: str, options: Options) -> "Tuner":
        if name.strip().lower() == "cost" and not options.costs:
            raise InputError("`--best cost` needs `--cost-fp` and `--cost-fn`.", "cost_fp")
        catalogue = TwoClassReport(options, Cells(0, 0, 0, 0)).catalogue
        tunable = [each for each, metric in catalogue.items() if metric.better]
        return Tuner(catalogue[find_name(name, tunable, "best")], options, catalogue)

    @property
    def gates(self) -> list[Gate]:
        """Those that a threshold has a say in."""
        return [gate for gate in self.options.require if not any(term.name in SCORES for term in gate.terms)]

    def threshold(self, overall: Scope, groups: Sequence[Scope]) -> float:
        """The best that passes overall and in every group; failing any, the best of all."""
        cuts = overall.ranking.scores
        if not len(cuts) or cuts[-1] < np.inf:  # One above every score answers no to all.
            cuts = np.append(cuts, cuts.dtype.type(np.inf))
        merit = self._values(self.aim, overall)[: len(cuts)] * (1 if self.aim.better == "higher" else -1)
        defined = np.flatnonzero(~np.isnan(merit))
        if not len(defined):
            message = (
                f"`--best`: {self.aim.label} is undefined at every threshold. Test on cases of each class."
            )
            raise BatchQuestion(message, "best")
        hopeful = defined[self._may_pass(overall)[defined]]
        for group in groups:
            hopeful = hopeful[self._may_pass(group)[np.searchsorted(group.ranking.scores, cuts[hopeful])]]
        scopes = [overall, *groups]
        for place in self._best_first(overall, hopeful, merit):
            failing = next((scope for scope in scopes if not self._passes(scope, cuts[place])), None)
            if failing is None:
                return float(str(cuts[place]))
            scopes.sort(
                key=lambda scope: scope is not failing
            )  # It is the likeliest to fail the next one too.
        return float(str(cuts[next(self._best_first(overall, defined, merit))]))

    def _best_first(self, scope: Scope, places: Array, merit: Array) -> Iterator[int]:
        """Floats order them, and exact values part near-ties. Then more correct wins, then higher."""

        def exact_order(place: int) -> tuple[Any, ...]:
            table = scope.table(place, self.options)
            value = rank(table.estimate(self.aim).exact)
            return -value if self.aim.better == "higher" else value, -table.counts.correct, -place

        cells, size = scope.ranking.cells, 1
        while len(places):  # The best few usually settle it, which saves sorting the rest.
            values, rest = merit[places], max(len(places) - size, 0)
            is_near = values >= _less_noise(np.partition(values, rest)[rest])
            best, places, size = places[is_near], places[~is_near], size * 256
            best = best[np.lexsort((-best, -(cells["tp"][best] + cells["tn"][best]), -merit[best]))]
            starts = np.flatnonzero(merit[best][1:] < _less_noise(merit[best][:-1])) + 1
            for start, stop in pairwise([0, *starts.tolist(), len(best)]):
                tied = best[start:stop]
                yield from tied if merit[tied[0]] == merit[tied[-1]] else sorted(tied, key=exact_order)

    def _values(self, metric: Metric, scope: Scope) -> Array:
        costs = {name: float(cost) for name, cost in self.options.costs.items()}
        return np.asarray(metric.formula.value({**scope.ranking.cells, **costs}, arrays()))

    def _may_pass(self, scope: Scope) -> Array:
        """Rules out thresholds in bulk, since an interval holds its estimate. It errs towards keeping."""
        hopeful = np.ones(len(scope.ranking.scores) + 1, bool)
        for gate in self.gates:
            sides = gate.sides(self.catalogue)
            larger, smaller = sides[::-1] if gate.comparison[0] == "<" else sides
            if getattr(larger, "end", None) != "high" and getattr(smaller, "end", None) != "low":
                big, small = (
                    self._values(self.catalogue[side.name], scope) if isinstance(side, Term) else float(side)
                    for side in (larger, smaller)
                )
                hopeful &= big >= _less_noise(small)
        return hopeful

    def _passes(self, scope: Scope, cut: Any) -> bool:
        table = scope.table(int(np.searchsorted(scope.ranking.scores, cut)), self.options)
        return all(gate.judge(table.catalogue, table.metrics).passed for gate in self.gates)


def _less_noise(value: Any) -> Any:
    with np.errstate(invalid="ignore"):
        return np.where(np.isinf(value), value, value - _NOISE * (1 + np.abs(value)))
