"""From counted labels to one model's summaries."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from fourfold.data.classified import Classified
from fourfold.data.coded import Array
from fourfold.data.groups import Groups
from fourfold.data.labels import NEGATIVE, NO_LABEL, POSITIVE, Rules, Scheme, ask_for_positive
from fourfold.data.sums import CASES, WEIGHTS
from fourfold.data.tally import Tally
from fourfold.inference.cell_influence import TwoClassInfluence
from fourfold.inference.class_influence import ClassInfluence
from fourfold.inference.designs import Design, Independent
from fourfold.numbers.exact import Amount
from fourfold.options import Options
from fourfold.summaries.figure import FigureColumns
from fourfold.summaries.left_out import LeftOut
from fourfold.summaries.many_class import ManyClass
from fourfold.summaries.sampling import clustered, design_of
from fourfold.summaries.summary import Summariser
from fourfold.summaries.two_class import TwoClass
from fourfold.tables.cells import Cells
from fourfold.tables.classes import ClassTable


class Tabulator(Summariser):
    def __init__(self, tally: Tally, options: Options) -> None:
        self.options = options
        self.counts = Classified.of(tally, Rules.of(options))
        self._grids_by_group: dict[str, Array] = {}

    def whole(self) -> TwoClass | ManyClass:
        return tabulate(self.counts, self.options, is_whole=True)

    def part(self, entries: Array) -> TwoClass | ManyClass:
        return tabulate(self.counts.take(entries), self.options)

    def group(self, groups: Groups, place: int) -> TwoClass | ManyClass:
        if self.counts.members or not self.counts.scheme.two_class:
            return self.part(groups.entries[place])
        return _two_class(self._grids_of(groups), place, self.counts.scheme, self.options)

    def figures_by_group(self, groups: Groups) -> Mapping[str, FigureColumns] | None:
        counts, options = self.counts, self.options
        are_plain_tables = counts.scheme.two_class and not counts.members and WEIGHTS not in counts.sums
        if (
            not are_plain_tables
            or options.interval == "exact"
            or options.prevalence is not None
            or options.costs
        ):
            return None
        from fourfold.summaries.many_tables import figures_of_tables

        cells = _Grid(*self._grids_of(groups)[CASES].T).cells(options)
        return figures_of_tables(np.array(cells).T, options)

    def _grids_of(self, groups: Groups) -> dict[str, Array]:
        if not self._grids_by_group:
            self._grids_by_group = _grids(self.counts, 0, groups.codes, len(groups.names))
        return self._grids_by_group


def tabulate(
    counts: Classified, options: Options, model: int = 0, is_whole: bool = False
) -> TwoClass | ManyClass:
    if counts.scheme.two_class:
        return two_classes(counts, options, model)
    if options.costs or options.prevalence is not None:
        raise ask_for_positive(counts.scheme.classes, "Costs and a prevalence each need")
    # A label that one group lacks is no stranger, so no prediction counts as unknown there.
    declared = len(set(options.classes)) if is_whole else len(counts.scheme.classes)
    return many_classes(counts, options, model, declared)


def two_classes(counts: Classified, options: Options, model: int = 0) -> TwoClass:
    table = _two_class(_grids(counts, model, 0, 1), 0, counts.scheme, options)
    if not counts.members:
        return table
    actual, said = counts.actual, counts.predictions[model]
    is_right = said == actual
    is_wrong = ~is_right if options.missing == "wrong" else ~is_right & (said != NO_LABEL)
    yes, no = actual == POSITIVE, actual == NEGATIVE
    cells = [yes & is_right, no & is_wrong, yes & is_wrong, no & is_right]
    influence = TwoClassInfluence.of(table.counts, counts.members, cells)
    table = replace(table, design=clustered(table.design, influence))
    if not table.verification:
        return table
    cells = [
        known & (said == side) for known in (yes | no, actual == NO_LABEL) for side in (POSITIVE, NEGATIVE)
    ]
    influence = TwoClassInfluence.of(table.verification.cases, counts.members, cells)
    return replace(table, verification=clustered(table.verification, influence))


def many_classes(counts: Classified, options: Options, model: int = 0, declared: int = 0) -> ManyClass:
    names, actual, predicted = counts.scheme.classes, counts.actual, counts.predictions[model]
    sums, members, gaps = counts.sums, counts.members, (0, 0, 0)
    if len(actual) and min(actual.min(), predicted.min()) == NO_LABEL:
        known = actual != NO_LABEL
        silent = known & (predicted == NO_LABEL)
        weight = sums.get(WEIGHTS, counts.cases)[silent].sum().item()
        gaps = int(counts.cases[~known].sum()), int(counts.cases[silent].sum()), weight
        kept = known if options.missing == "wrong" else known & ~silent
        actual, predicted = actual[kept], np.where(silent, len(names), predicted)[kept]
        sums = {name: each[kept] for name, each in sums.items()}
        members = members and members.take(kept)
    design = design_of(sums, lambda amounts: ClassTable(names, actual, predicted, amounts))
    if members:
        design = clustered(design, ClassInfluence(members, design.table))
    return ManyClass(options, design, declared, left_out=_left_out(*gaps, counts.scheme, options))


class _Grid(NamedTuple):
    """One sum, by actual and predicted label, each of which is missing, positive or negative."""

    no_labels: Any
    unverified_yes: Any
    unverified_no: Any
    unanswered_positive: Any
    tp: Any
    fn: Any
    unanswered_negative: Any
    fp: Any
    tn: Any

    @property
    def unanswered(self) -> Any:
        return self.unanswered_positive + self.unanswered_negative

    def cells(self, options: Options) -> Cells:
        if options.missing == "wrong":
            return Cells(
                self.tp, self.fp + self.unanswered_negative, self.fn + self.unanswered_positive, self.tn
            )
        return Cells(self.tp, self.fp, self.fn, self.tn)

    def verification(self) -> Design[Cells] | None:
        unverified = self.unverified_yes, self.unverified_no
        if not any(unverified):
            return None
        return Independent(Cells(self.tp + self.fp, self.fn + self.tn, *unverified))


def _grids(counts: Classified, model: int, groups: Array | int, size: int) -> dict[str, Array]:
    """Each sum, with a row of nine values for each group."""
    keys = (counts.actual - NO_LABEL) * 3 + (counts.predictions[model] - NO_LABEL) + groups * 9
    grids = {name: np.zeros((size, 9), amounts.dtype) for name, amounts in counts.sums.items()}
    for name, amounts in counts.sums.items():
        np.add.at(grids[name].ravel(), keys, amounts)
    return grids


def _two_class(sums: Mapping[str, Array], group: int, scheme: Scheme, options: Options) -> TwoClass:
    grids = {name: _Grid._make(rows[group].tolist()) for name, rows in sums.items()}
    cases = grids[CASES]
    no_actual = cases.no_labels + cases.unverified_yes + cases.unverified_no
    weight = grids.get(WEIGHTS, cases).unanswered
    left_out = _left_out(no_actual, cases.unanswered, weight, scheme, options)
    design = design_of(grids, lambda grid: grid.cells(options))
    yes, no = scheme.classes
    return TwoClass(
        options, design, (yes, no), left_out=left_out, rest=scheme.rest, verification=cases.verification()
    )


def _left_out(
    no_actual: int, no_prediction: int, weight: Amount, scheme: Scheme, options: Options
) -> LeftOut:
    if options.missing == "wrong":
        return LeftOut(no_actual, 0, 0, no_prediction, scheme.strays, scheme.actual_strays)
    return LeftOut(no_actual, no_prediction, weight, 0, scheme.strays, scheme.actual_strays)
