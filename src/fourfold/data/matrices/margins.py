"""The rows and columns of a block that are set aside as no class, and those that are in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import numpy as np

from fourfold.data.coded import Array
from fourfold.data.matrices.blocks import Block
from fourfold.data.matrices.names import key_of
from fourfold.errors import Choice, InputError
from fourfold.words import joined, quoted

ROWS, COLUMNS = 0, 1
_MOST_DOUBTS = 4


class Strip(NamedTuple):
    """A row or a column."""

    axis: int
    place: int


class Doubt(NamedTuple):
    """Strips that are either all classes or all `what`. If `assumed`, only `--total` makes them classes."""

    strips: Sequence[Strip]
    what: str
    trouble: str
    assumed: bool = False


@dataclass
class Margins:
    """The strips that have been set aside so far, each with what it is."""

    block: Block
    values: Array
    aside: dict[Strip, str] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)

    def kept(self, axis: int) -> list[int]:
        return [place for place in range(self.values.shape[axis]) if (axis, place) not in self.aside]

    def label(self, strip: Strip) -> str:
        labels = self.block.labels[strip.axis]
        return labels[strip.place] if labels else ""

    def name(self, strip: Strip) -> str:
        label = self.label(strip)
        if strip.axis == ROWS:
            return f"line {self.block.rows[strip.place].number}" + (f" ({quoted(label)})" if label else "")
        return f"column {quoted(label) if label else strip.place + 1}"

    def is_shared(self, strip: Strip) -> bool:
        return key_of(self.label(strip)) in self.block.classes

    def core(self, axis: int) -> list[int]:
        """The places that are surely classes: those on both axes, or else the first two."""
        kept = self.kept(axis)
        if len(self.block.classes) < 2:
            return kept[:2]
        return [place for place in kept if self.is_shared(Strip(axis, place))]

    def facing(self, axis: int) -> Array:
        """The values, turned so that the axis runs down."""
        return self.values if axis == ROWS else self.values.T

    def cells(self, strip: Strip, across: Sequence[int]) -> list[str]:
        if strip.axis == ROWS:
            return [self.block.cells[strip.place][place] for place in across]
        return [self.block.cells[place][strip.place] for place in across]

    def doubt(self, doubt: Doubt) -> None:
        self.doubts.append(doubt)
        self.aside.update(dict.fromkeys(doubt.strips, doubt.what))

    def counts(self) -> Array:
        return self.values[np.ix_(self.kept(ROWS), self.kept(COLUMNS))]


def settle(margins: Margins, total: int | None) -> None:
    """Decide each doubt by the number of cases that the table is said to hold, or else ask for that."""
    doubts, aside = margins.doubts, dict(margins.aside)
    readings: dict[int, tuple[str, dict[Strip, str]]] = {}
    repeats = len(doubts) if len(doubts) <= _MOST_DOUBTS else 1
    for verdicts in product((False, True), repeat=repeats):
        classes = [
            strip for place, each in enumerate(doubts) if verdicts[place % repeats] for strip in each.strips
        ]
        margins.aside = {strip: what for strip, what in aside.items() if strip not in classes}
        left_out = [margins.name(strip) for each in doubts for strip in each.strips if strip not in classes]
        meaning = f"Leave out {joined(left_out)}" if left_out else "They are all counts"
        readings.setdefault(int(np.nansum(margins.counts())), (meaning, margins.aside))
    if total is None and (len(readings) == 1 or all(each.assumed for each in doubts)):
        total = next(iter(readings))
    if total in readings:
        margins.aside = readings[total][1]
        return
    choices = [
        Choice(f"{meaning}: {cases:,} cases", {"total": str(cases)})
        for cases, (meaning, _) in readings.items()
    ]
    if total is not None:
        held = joined((f"{cases:,}" for cases in readings), "or")
        raise InputError(f"`--total` is {total:,}, but the table holds {held} cases.", "total", choices)
    answers = (
        f"`--total {cases}` ({meaning[0].lower()}{meaning[1:]})" for cases, (meaning, _) in readings.items()
    )
    troubles = ". ".join(each.trouble for each in doubts[:_MOST_DOUBTS])
    raise InputError(f"{troubles}. Say how many cases there are: {joined(answers, 'or')}.", "total", choices)
