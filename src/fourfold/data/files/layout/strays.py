"""Rows at a table's top and foot that are unlike the rest: units, a second header, a total or a note."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from fourfold.data.counting import count_rows
from fourfold.data.files.candidates import Line
from fourfold.data.files.layout.cells import is_number, is_text
from fourfold.data.naming import names_two_roles
from fourfold.data.roles import ACTUAL, COUNT, PREDICTED, Content, Role
from fourfold.data.tally import Tally
from fourfold.spelling import FAMILY_OF, MISSING, loosely, spelt

_GAP = 0
_EDGE = 3
_FEWEST_OTHERS = 8
_DOTS = ("...", "..", "…")
_NEAR_EDGE = 20
_STEP = re.compile(r"-?[0-9]{1,4}")


def ellipses(sample: Sequence[Line]) -> list[int]:
    """The lines of dots that stand for the middle of a long table when it is printed."""
    dotted = (row for row in sample if row.cells[-1] in _DOTS)
    return [row.number for row in dotted if all(cell in ("", *_DOTS) for cell in row.cells)]


class Strays:
    """Judges the first and last rows of a `sample`. Some can be judged only once all the labels are counted.

    A row is lone if each of its labels is in no other row, is not `declared`, and does not go with the rest.
    """

    def __init__(self, sample: Sequence[Line], places: Mapping[Role, int], declared: Iterable[str]) -> None:
        self.sample = sample
        self.labels = {role: at for role, at in places.items() if role.name in (ACTUAL.name, PREDICTED.name)}
        self.numbers = [at for role, at in places.items() if role.content is Content.NUMBERS or role == COUNT]
        self.declared = _loose(declared)
        self.suspects: list[Line] = []
        """The rows at the edges that are lone in the sample."""
        if self.labels and sample:
            self.in_sample = count_rows(
                {role: [row.cells[at] for row in sample] for role, at in self.labels.items()}
            )
            single = self._spread(self.in_sample).single
            self.suspects = self._edges(lambda row: self._is_lone(row, single))

    def evident(self) -> list[Line]:
        """Those that have text where numbers are needed, or lone labels that look like a header."""
        wordy = self._edges(self._lacks_numbers)
        if len(wordy) == len(self.sample):
            wordy = []
        unlabelled = self._edges(self._has_no_label) if self.labels else []
        return [*wordy, *filter(self._is_like_a_header, [*self.suspects, *unlabelled])]

    def lone(self, tally: Tally) -> list[Line]:
        """Those that are lone in the `tally` of all the rows, if no others are, and the others are enough."""
        spread = self._spread(tally)
        found = [row for row in self.suspects if self._is_lone(row, spread.single)]
        return found if len(found) == spread.lone_rows and spread.other_rows >= _FEWEST_OTHERS else []

    def _spread(self, tally: Tally) -> _Spread:
        codes = {"": _GAP}
        columns = []
        for coded in (tally.keys[role] for role in self.labels):
            recoded = [codes.setdefault(_key(label), len(codes)) for label in coded.labels]
            columns.append(np.array(recoded)[coded.codes])
        entries = np.sort(columns, axis=0)
        entries[1:][entries[1:] == entries[:-1]] = _GAP  # A label counts once in a row.
        rows_with = np.sum([np.bincount(column, tally.cases, len(codes)) for column in entries], axis=0)
        rows_with[_GAP] = 0
        repeated = {label for label, code in codes.items() if rows_with[code] > 1}
        for label in (self.declared | _going_with(repeated)) & codes.keys():
            rows_with[codes[label]] += 1
        single = {label for label, code in codes.items() if rows_with[code] == 1}
        commonest = rows_with[entries].max(axis=0)
        return _Spread(single, int(np.count_nonzero(commonest == 1)), int(tally.cases[commonest > 1].sum()))

    def _is_lone(self, row: Line, single: set[str]) -> bool:
        labels = _loose(row.cells[at] for at in self.labels.values())
        return bool(labels) and labels <= single

    def _edges(self, is_odd: Callable[[Line], bool]) -> list[Line]:
        """The odd rows among the first and last few, and any that run on from them."""
        found = {}
        for rows in (self.sample, self.sample[::-1]):
            odd = [row for row in rows[:_EDGE] if is_odd(row)]
            if odd and odd[-1] is rows[:_EDGE][-1]:
                odd += takewhile(is_odd, rows[_EDGE:_NEAR_EDGE])
            found.update({row.number: row for row in odd})
        return list(found.values())

    def _has_no_label(self, row: Line) -> bool:
        return not _loose(row.cells[at] for at in self.labels.values())

    def _lacks_numbers(self, row: Line) -> bool:
        cells = [row.cells[at] for at in self.numbers]
        is_wordy = any(map(is_text, cells)) and not any(map(is_number, cells))
        return is_wordy and (row in self.suspects or self._has_no_label(row))

    def _is_like_a_header(self, row: Line) -> bool:
        """Whether its labels name roles, or it has brackets or text where no row near the top has."""
        if names_two_roles([spelt(row.cells[at]) for at in self.labels.values()]):
            return True
        others = [each.cells for each in self.sample[:_NEAR_EDGE] if each not in (row, *self.suspects)]
        if len(others) < 2:
            return False
        for place in filter(lambda place: is_text(row.cells[place]), range(len(row.cells))):
            column = [cells[place] for cells in others]
            if all(map(is_number, column)):
                return True
            if _is_bracketed(row.cells[place]) and not any(map(_is_bracketed, column)):
                return True
        return False


class _Spread(NamedTuple):
    """The labels that are in a `single` row, and how many rows are lone and are not."""

    single: set[str]
    lone_rows: int
    other_rows: int


def _is_bracketed(cell: object) -> bool:
    return str(cell).startswith(("(", "["))


def _going_with(labels: set[str]) -> set[str]:
    """The labels to be expected beside these: no beside yes, and the next step on a scale."""
    families = {FAMILY_OF[label] for label in labels & FAMILY_OF.keys()}
    expected = {word for family in families for word in (*family.positive, *family.negative)}
    steps = [int(label) for label in labels if _STEP.fullmatch(label)]
    if len(steps) > 2:
        expected.update(map(str, range(min(steps) - 1, max(steps) + 2)))
    return expected


def _key(label: object) -> str:
    """It is empty for a gap."""
    key = loosely(spelt(label))
    return "" if key in MISSING else key


def _loose(labels: Iterable[object]) -> frozenset[str]:
    return frozenset(map(_key, labels)) - {""}
