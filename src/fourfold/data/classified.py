"""A tally whose raw labels have been replaced by classes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from fourfold.data.clusters import members_of
from fourfold.data.coded import Array, Coded, recoded, sizes_of
from fourfold.data.labels import NO_LABEL, Rules, Scheme, reconcile
from fourfold.data.roles import ACTUAL, PREDICTED
from fourfold.data.sums import CASES
from fourfold.data.tally import Tally
from fourfold.errors import BatchQuestion
from fourfold.inference.clustering import Members

_NOTES = 10


@dataclass(frozen=True)
class Classified:
    """The cases of entry i are of class `actual[i]`, and model m said `predictions[m][i]` of them."""

    scheme: Scheme
    actual: Array
    predictions: Sequence[Array]
    sums: Mapping[str, Array]
    members: Members | None

    @staticmethod
    def of(tally: Tally, rules: Rules) -> Classified:
        columns = [tally.keys[role] for role in (ACTUAL, *PREDICTED.among(tally.keys))]
        scheme = reconcile([each.labels for each in columns], rules, sizes_of(columns[0], tally.cases))
        if (
            not scheme.two_class
            and rules.missing != "wrong"
            and len(scheme.classes) < _NOTES + 2
            and NO_LABEL in scheme.columns[1]
        ):
            scheme = _without_notes(columns, tally.cases, scheme, rules)
        actual, *predictions = map(recoded, columns, scheme.columns)
        return Classified(scheme, actual, predictions, tally.sums, members_of(tally))

    @property
    def cases(self) -> Array:
        return self.sums[CASES]

    def take(self, entries: Array) -> Classified:
        scheme, labels = self.scheme, np.array([each[entries] for each in (self.actual, *self.predictions)])
        # Many groups of many classes must not each hold them all, unless their places are steps on a scale.
        if len(scheme.classes) > max(labels.size, 2) and not scheme.is_ordered:
            used = np.union1d(labels[labels != NO_LABEL], [0])
            scheme = scheme._replace(classes=tuple(scheme.classes[each] for each in used))
            labels = np.where(labels == NO_LABEL, NO_LABEL, np.searchsorted(used, labels))
        sums = {name: each[entries] for name, each in self.sums.items()}
        return Classified(
            scheme, labels[0], list(labels[1:]), sums, self.members and self.members.take(entries)
        )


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
