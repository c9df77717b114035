"""A tally whose raw labels have been replaced by classes and groups."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fourfold.data.coded import Array, Coded, recoded, sizes_of
from fourfold.data.counting import Tally
from fourfold.data.labels import NO_LABEL, Rules, Scheme, reconcile, reconcile_groups
from fourfold.data.readings import rows_by_code
from fourfold.errors import BatchQuestion

_NOTES = 10


@dataclass(frozen=True)
class Classified:
    """Entry i is `cases[i]` cases of class `actual[i]`, for which model m said `predictions[m][i]`."""

    scheme: Scheme
    actual: Array
    predictions: Sequence[Array]
    groups: Coded | None
    cases: Array
    weights: Array | None

    @staticmethod
    def of(tally: Tally, rules: Rules, grouped: bool) -> Classified:
        columns = tally.columns[:-1] if grouped else tally.columns
        scheme = reconcile([each.labels for each in columns], rules, sizes_of(columns[0], tally.cases))
        if (
            not scheme.two_class
            and rules.missing != "wrong"
            and len(scheme.classes) < _NOTES + 2
            and NO_LABEL in scheme.columns[1]
        ):
            scheme = _without_notes(columns, tally.cases, scheme, rules)
        actual, *predictions = map(recoded, columns, scheme.columns)
        groups = as_groups(tally.columns[-1], rules) if grouped else None
        return Classified(scheme, actual, predictions, groups, tally.cases, tally.weights)

    def group(self, place: int) -> Classified:
        rows = self._group_rows[place]
        scheme, labels = self.scheme, np.array([each[rows] for each in (self.actual, *self.predictions)])
        if len(scheme.classes) > max(
            labels.size, 2
        ):  # Many groups of many classes must not each hold them all.
            used = np.union1d(labels[labels != NO_LABEL], [0])
            scheme = scheme._replace(classes=tuple(scheme.classes[each] for each in used))
            labels = np.where(labels == NO_LABEL, NO_LABEL, np.searchsorted(used, labels))
        weights = None if self.weights is None else self.weights[:, rows]
        return Classified(scheme, labels[0], list(labels[1:]), None, self.cases[rows], weights)

    @cached_property
    def _group_rows(self) -> list[Array]:
        assert self.groups
        return rows_by_code(self.groups.codes, len(self.groups.labels))


def _without_notes(columns: Sequence[Coded], cases: Array, scheme: Scheme, rules: Rules) -> Scheme:
    """A note under a table of yes and no is a row with no label, and must not pass for a third class."""
    actual, predicted = columns[:2]
    rows = sizes_of(actual, cases)
    silent = set(actual.codes[recoded(predicted, scheme.columns[1]) == NO_LABEL].tolist())
    labels = [
        None if place in silent and rows[place] == 1 and _is_sentence(str(label)) else label
        for place, label in enumerate(actual.labels)
    ]
    with suppress(BatchQuestion):
        trimmed = reconcile([labels, *(each.labels for each in columns[1:])], rules, rows)
        return trimmed if trimmed.two_class else scheme
    return scheme


def _is_sentence(text: str) -> bool:
    return len(text.split()) > 2 or ": " in text


def as_groups(column: Coded, rules: Rules) -> Coded:
    names, places = reconcile_groups(column.labels, rules.labels)
    return Coded(names, recoded(column, places))
