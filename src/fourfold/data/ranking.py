"""Scores put in order, which is all that AUC, average precision and thresholds need."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fourfold.data.amounts import as_counts
from fourfold.data.blocks import in_parallel
from fourfold.data.coded import Array, Coded, compacted, encode, joined
from fourfold.data.counting import refuse_weights
from fourfold.data.sources import Batch
from fourfold.formula.arithmetic import arrays
from fourfold.metrics.two_class import PRECISION


@dataclass(frozen=True)
class ScoredRows:
    """Every row's raw label and score. Unlike a tally, this grows with the rows."""

    actual: Coded
    scores: Array
    groups: Coded | None
    count: Array | None
    weight: Array | None

    @staticmethod
    def of(batches: Iterable[Batch]) -> ScoredRows:
        return ScoredRows.end_to_end(
            [
                ScoredRows(
                    compacted(encode(batch["actual"])),
                    batch["score"],
                    compacted(encode(batch["by"])) if "by" in batch else None,
                    as_counts(batch["count"]) if "count" in batch else None,
                    batch["weight"].astype(float) if "weight" in batch else None,
                )
                for batch in batches
            ]
        )

    @staticmethod
    def end_to_end(parts: Sequence[ScoredRows]) -> ScoredRows:
        """Joining also copies, so a report does not change when the caller's arrays do."""

        def field(name: str, join: Any) -> Any:
            pieces = [getattr(part, name) for part in parts]
            return None if pieces[0] is None else join(pieces)

        weight = field("weight", np.concatenate)
        if weight is not None and len(weight):
            refuse_weights(weight.min(), weight.max())
        count = field("count", np.concatenate)
        return ScoredRows(
            field("actual", joined), field("scores", np.concatenate), field("groups", joined), count, weight
        )

    def __add__(self, other: ScoredRows) -> ScoredRows:
        return ScoredRows.end_to_end([self, other])

    @property
    def amounts(self) -> Array | None:
        """What each row counts for."""
        if self.count is None or self.weight is None:
            return self.weight if self.count is None else self.count
        return self.count * self.weight


@dataclass(frozen=True)
class Ranking:
    """The distinct scores, lowest first, with the positives and negatives at each: counts or weights."""

    scores: Array
    positives: Array
    negatives: Array

    @staticmethod
    def of(scores: Array, is_positive: Array, amounts: Array | None = None) -> Ranking:
        if amounts is None:
            scores, positives = _sorted_with_labels(scores, is_positive)
            negatives = ~positives
        else:
            order = np.argsort(scores)
            order = order[amounts[order] > 0]
            scores, positives, negatives = (
                scores[order],
                (amounts * is_positive)[order],
                (amounts * ~is_positive)[order],
            )
        is_new = scores[1:] != scores[:-1]
        if is_new.all():
            return Ranking(scores, positives, negatives)
        starts = np.flatnonzero(np.concatenate([[True], is_new]))
        kind = np.result_type(positives, np.int64)
        return Ranking(
            scores[starts], *(np.add.reduceat(each, starts, dtype=kind) for each in (positives, negatives))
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


def _sorted_with_labels(scores: Array, is_positive: Array) -> tuple[Array, Array]:
    """One plain sort for each sign: a float's bits order as it does, and the sign bit makes room for the label."""
    bits = np.dtype(f"u{scores.itemsize}")
    below = scores < 0
    split = int(np.count_nonzero(below))
    if split:
        scores, is_positive = (np.concatenate([each[below], each[~below]]) for each in (scores, is_positive))
    keys = np.empty(len(scores), bits)
    labels = np.empty(len(scores), bool)

    def pack(blocks: Iterator[slice]) -> None:
        for block in blocks:
            np.left_shift(scores[block].view(bits), 1, out=keys[block])
            keys[block] |= is_positive[block]

    def unpack(blocks: Iterator[slice]) -> None:
        for block in blocks:
            np.bitwise_and(keys[block], 1, out=labels[block].view(np.uint8), casting="unsafe")
            keys[block] >>= 1

    in_parallel(pack, len(keys), 8)
    # Negative scores run from the largest size down.
    np.invert(keys[:split], out=keys[:split])
    for part in (keys[:split], keys[split:]):
        _sort(part)
    np.invert(keys[:split], out=keys[:split])
    in_parallel(unpack, len(keys), 8)
    ordered = keys.view(scores.dtype)
    ordered[:split] *= -1
    return ordered, labels


def _sort(keys: Array) -> None:
    """In place, in two halves at once when the array is long."""
    if len(keys) < 2**20:
        keys.sort()
        return
    from concurrent.futures import ThreadPoolExecutor

    middle = len(keys) // 2
    keys.partition(middle)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(keys[:middle].sort)
        keys[middle:].sort()


def _sum_of_places(mask: Array) -> int:
    def work(blocks: Iterator[slice]) -> int:
        return sum(
            int((places := mask[block].nonzero()[0]).sum()) + block.start * len(places) for block in blocks
        )

    return sum(in_parallel(work, len(mask), 2))
