"""Scores put in order, which is all that AUC, average precision and thresholds need."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np

from fourfold.data.blocks import BLOCK, in_parallel, side_by_side
from fourfold.data.coded import Array
from fourfold.formula.arithmetic import arrays
from fourfold.formula.tree import Values
from fourfold.lazy import Lazy
from fourfold.metrics.two_class import PRECISION
from fourfold.tables.cells import Cells

_STEP = 4 * BLOCK
_SYMBOLS = ("positives", "negatives", "ordered", "tied", "precision_sum")


class Answer(IntEnum):
    """What a threshold makes of a score. A missing score gets none."""

    NO = 0
    YES = 1
    NONE = 2


@dataclass(frozen=True)
class Ranking:
    """The distinct scores, lowest first, with the positives and negatives at each: counts or weights."""

    scores: Array
    positives: Array
    negatives: Array

    @staticmethod
    def of(scores: Array, is_positive: Array, amounts: Array | None, is_sorted: bool) -> Ranking:
        """With `amounts`, the scores must be sorted."""
        if amounts is None and not is_sorted:
            scores, is_positive = sorted_with_labels(scores, is_positive)
        if _are_distinct(scores):
            if amounts is None:
                return Ranking(scores, is_positive, ~is_positive)
            return Ranking(scores, amounts * is_positive, amounts * ~is_positive)
        if amounts is None:
            runs = _run_starts(scores, is_positive)
            scores, is_positive, amounts = scores[runs], is_positive[runs], np.diff(runs, append=len(scores))
        starts = _run_starts(scores)
        return Ranking(
            scores[starts], *(np.add.reduceat(amounts * side, starts) for side in (is_positive, ~is_positive))
        )

    @cached_property
    def sizes(self) -> tuple[Any, Any]:
        first, second = (
            int(np.count_nonzero(each)) if each.dtype == bool else each.sum().item()
            for each in (self.positives, self.negatives)
        )
        return first, second

    @cached_property
    def pairs(self) -> tuple[Any, Any]:
        """How many positive-negative pairs have the positive higher, and how many are tied."""
        positives, negatives = self.sizes
        if self.positives.dtype == bool:
            return _sum_of_places(self.positives) - positives * (positives - 1) // 2, 0
        kind = (
            object if isinstance(positives, int) and positives * negatives >= 2**63 else self.positives.dtype
        )
        at, against = self.positives.astype(kind, copy=False), self.negatives.astype(kind, copy=False)
        tied, not_above = (np.array(np.sum(at * each)).item() for each in (against, np.cumsum(against)))
        return not_above - tied, tied

    def cells_at(self, places: Any) -> dict[str, Array]:
        """The tables when the scores at some places are the threshold. One place more is above them all."""
        fn, tn = self.below
        return {"tp": fn[-1] - fn[places], "fp": tn[-1] - tn[places], "fn": fn[places], "tn": tn[places]}

    def curve(self, of_cells: Callable[[Values], Array]) -> Array:
        """A function of the cells, at every place."""
        values = np.empty(self.below.shape[1])

        @np.errstate(all="ignore")
        def fill(blocks: Iterator[slice]) -> None:
            for block in blocks:
                values[block] = of_cells(self.cells_at(block))

        in_parallel(fill, len(values), 16)
        return values

    @cached_property
    def below(self) -> Array:
        """A row of positives and one of negatives, with those below each place."""
        below = np.zeros((2, len(self.scores) + 1))
        below[0, 1:], below[1, 1:] = self.positives, self.negatives
        side_by_side(lambda row: row.cumsum(out=row), list(below), threaded=below.size > 16 * BLOCK)
        return below

    @cached_property
    def values(self) -> Values:
        """The value of each symbol in the formulas."""
        return Lazy({name: name for name in _SYMBOLS}, self._value_of)

    def _value_of(self, name: str) -> Any:
        if name == "precision_sum":
            return self._precision_sum()
        if name in ("ordered", "tied"):
            return self.pairs[name == "tied"]
        return self.sizes[name == "negatives"]

    def table_at(self, place: int) -> Cells:
        """The table when the threshold is the score at `place`."""
        cells = Cells(*(cell.item() for cell in self.cells_at(place).values()))
        return cells if self.positives.dtype.kind == "f" else Cells(*cells.whole())

    def _precision_sum(self) -> float:
        places = np.flatnonzero(self.positives)
        precision = self.curve(lambda cells: PRECISION.formula.value(cells, arrays()))[places]
        return float(np.nansum(precision * self.positives[places]))


def sorted_with_labels(scores: Array, is_positive: Array) -> tuple[Array, Array]:
    """One plain sort for each sign. A float's bits order as it does, and the label takes a spare bit."""
    bits = np.dtype(f"u{scores.itemsize}")
    keys, labels = np.empty(len(scores), bits), np.empty(len(scores), bool)
    # Negative scores go first, so each block needs to know how many lie before it.
    before = [
        0,
        *accumulate(
            int(np.count_nonzero(scores[at : at + _STEP] < 0)) for at in range(0, len(scores), _STEP)
        ),
    ]
    split = before[-1]

    def pack(blocks: Iterator[slice]) -> None:
        for block in blocks:
            packed = np.left_shift(scores[block].view(bits), 1, out=None if split else keys[block])
            packed |= is_positive[block]
            if split:
                below, passed = scores[block] < 0, before[block.start // _STEP]
                for mask, start in ((below, passed), (~below, split + block.start - passed)):
                    places = mask.nonzero()[0]
                    packed.take(places, out=keys[start : start + len(places)], mode="clip")

    def unpack(blocks: Iterator[slice]) -> None:
        for block in blocks:
            np.bitwise_and(keys[block], 1, out=labels[block].view(np.uint8), casting="unsafe")
            keys[block] >>= 1

    in_parallel(pack, len(keys), 8, _STEP)
    # Negative scores run from the largest size down.
    np.invert(keys[:split], out=keys[:split])
    for part in (keys[:split], keys[split:]):
        _sort(part)
    np.invert(keys[:split], out=keys[:split])
    in_parallel(unpack, len(keys), 8, _STEP)
    ordered = keys.view(scores.dtype)
    ordered[:split] *= -1
    return ordered, labels


def _are_distinct(ordered: Array) -> bool:
    def differ(blocks: Iterator[slice]) -> bool:
        return all((ordered[1:][block] != ordered[:-1][block]).all() for block in blocks)

    return all(in_parallel(differ, len(ordered), 8, _STEP))


def _run_starts(*columns: Array) -> Array:
    """The first row, and each row in which a column changes."""
    is_start = np.zeros(len(columns[0]), bool)
    is_start[0] = True

    def mark(blocks: Iterator[slice]) -> None:
        for block in blocks:
            for column in columns:
                is_start[1:][block] |= column[1:][block] != column[:-1][block]

    in_parallel(mark, len(is_start), 8, _STEP)
    return np.flatnonzero(is_start)


def _sort(keys: Array) -> None:
    """In place, in two halves at once when the array is long."""
    if len(keys) < 2**20:
        keys.sort()
    else:
        keys.partition(len(keys) // 2)
        side_by_side(np.ndarray.sort, [keys[: len(keys) // 2], keys[len(keys) // 2 :]])


def _sum_of_places(mask: Array) -> int:
    def work(blocks: Iterator[slice]) -> int:
        return sum(
            int((places := mask[block].nonzero()[0]).sum()) + block.start * len(places) for block in blocks
        )

    return sum(in_parallel(work, len(mask), 2, _STEP))
