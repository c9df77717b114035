"""Scores put in order, which is all that AUC, average precision and thresholds need."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np

from fourfold.data.amounts import as_counts, checked_weights, widened
from fourfold.data.blocks import BLOCK, in_parallel, side_by_side
from fourfold.data.coded import Array, Coded, compacted, encode, joined
from fourfold.data.sources import Batch
from fourfold.formula.arithmetic import arrays
from fourfold.metrics.two_class import PRECISION

_STEP = 4 * BLOCK


@dataclass(frozen=True)
class ScoredRows:
    """Every row's raw label and score. Unlike a tally, this grows with the rows."""

    actual: Coded
    scores: Array
    groups: Coded | None
    count: Array | None
    weight: Array | None
    is_sorted: bool = False

    @staticmethod
    def of(batches: Iterable[Batch]) -> ScoredRows:
        parts = list(map(ScoredRows._of_batch, batches))
        rows = parts[0]
        if (
            len(parts) > 1
            or len(rows.actual.labels) != 2
            or rows.groups
            or rows.count is not None
            or rows.weight is not None
        ):
            return ScoredRows.end_to_end(parts)
        # Sorting makes a copy too, so in the plain case it can take the place of one.
        scores, codes = _sorted_with_labels(
            rows.scores, rows.actual.codes.astype(np.uint8, copy=False).view(bool)
        )
        return ScoredRows(Coded(rows.actual.labels, codes.view(np.uint8)), scores, None, None, None, True)

    @staticmethod
    def _of_batch(batch: Batch) -> ScoredRows:
        count = as_counts(batch["count"]) if "count" in batch else None
        kept = slice(None) if count is None else count > 0

        def labels(role: str) -> Coded:
            coded = encode(batch[role])
            return compacted(Coded(coded.labels, coded.codes[kept]))

        return ScoredRows(
            labels("actual"),
            batch["score"][kept],
            labels("by") if "by" in batch else None,
            None if count is None else count[kept],
            checked_weights(batch["weight"].astype(float, copy=False))[kept] if "weight" in batch else None,
        )

    @staticmethod
    def end_to_end(parts: Sequence[ScoredRows]) -> ScoredRows:
        """Joining also copies, so a report does not change when the caller's arrays do."""

        def field(name: str, join: Any) -> Any:
            pieces = [getattr(part, name) for part in parts]
            return None if pieces[0] is None else join(pieces)

        count, weight = field("count", np.concatenate), field("weight", np.concatenate)
        return ScoredRows(
            field("actual", joined), field("scores", _end_to_end), field("groups", joined), count, weight
        )

    def __add__(self, other: ScoredRows) -> ScoredRows:
        return ScoredRows.end_to_end([self, other])

    @cached_property
    def has_gaps(self) -> bool:
        """Whether a score is missing. NaN sorts last."""
        return bool(len(self.scores) and np.isnan(self.scores[-1] if self.is_sorted else self.scores.max()))

    def amounts(self, rows: Array | slice, power: int = 1) -> Array | None:
        """What some rows count for, with their weights raised to a `power`."""
        if self.weight is None:
            return None if self.count is None else self.count[rows]
        weights: Array = self.weight[rows] ** power
        return weights if self.count is None else weights * self.count[rows]


@dataclass(frozen=True)
class Ranking:
    """The distinct scores, lowest first, with the positives and negatives at each: counts or weights."""

    scores: Array
    positives: Array
    negatives: Array

    @staticmethod
    def of(scores: Array, is_positive: Array, amounts: Array | None, is_sorted: bool) -> Ranking:
        if amounts is None:
            scores, positives = (
                (scores, is_positive) if is_sorted else _sorted_with_labels(scores, is_positive)
            )
            negatives = ~positives
        else:
            order = np.argsort(scores)
            scores, positives, negatives = (
                scores[order],
                (amounts * is_positive)[order],
                (amounts * ~is_positive)[order],
            )
        if all(
            in_parallel(
                lambda blocks: all((scores[1:][b] != scores[:-1][b]).all() for b in blocks),
                len(scores),
                8,
                _STEP,
            )
        ):
            return Ranking(scores, positives, negatives)
        starts = np.flatnonzero(np.concatenate([[True], scores[1:] != scores[:-1]]))
        if amounts is None:
            hits = np.add.reduceat(
                positives.view(np.uint8), starts, dtype=np.uint32 if len(scores) < 2**32 else np.int64
            )
            return Ranking(scores[starts], hits.astype(np.int64), np.diff(starts, append=len(scores)) - hits)
        return Ranking(scores[starts], *(np.add.reduceat(each, starts) for each in (positives, negatives)))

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

    @cached_property
    def cells(self) -> dict[str, Array]:
        """The table at each score taken as the threshold, and lastly at one above them all."""
        fn, tn = (
            np.concatenate([[0], np.cumsum(each, dtype=float)]) for each in (self.positives, self.negatives)
        )
        return {"tp": fn[-1] - fn, "fp": tn[-1] - tn, "fn": fn, "tn": tn}

    def precision_sum(self) -> float:
        places = np.flatnonzero(self.positives)
        precision = PRECISION.formula.value(
            {name: self.cells[name][places] for name in ("tp", "fp")}, arrays()
        )
        return float(np.nansum(precision * self.positives[places]))


def _end_to_end(scores: Sequence[Array]) -> Array:
    is_mixed = len({each.dtype for each in scores}) > 1
    return np.concatenate([widened(each) for each in scores] if is_mixed else scores)


def _sorted_with_labels(scores: Array, is_positive: Array) -> tuple[Array, Array]:
    """One plain sort for each sign: a float's bits order as it does, and the sign bit makes room
    for the label.
    """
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
