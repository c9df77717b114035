"""Masks and tokens. They are scored cell by cell, and the cells of one item are a cluster."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from fourfold.data.coded import Array, Coded, TooManyLabels, compacted, encode, length
from fourfold.data.containers import column
from fourfold.data.kept_rows import kept_rows
from fourfold.data.roles import ACTUAL, CLUSTER, PREDICTED, Content, Role
from fourfold.data.shapes import Unrolled, refuse_other_shapes, unrolled
from fourfold.data.sources import Arrays, Batch, tally_batch
from fourfold.data.tally import Tally, end_to_end
from fourfold.errors import InputError, option
from fourfold.options import Options
from fourfold.options.readers import is_none
from fourfold.spelling import loosely, spelt

_COUNTED_ALONE = 2**16
"""From this many cells, an item is counted faster by itself than by a label on each cell."""
_COUNTED_TOGETHER = 2**18
_BITS = {"0", "1", "false", "true"}


class Items(Arrays):
    """Any other column has a value for each cell or for each item."""

    def __init__(self, labels: Mapping[Role, Unrolled], others: Mapping[Role, Any], options: Options):
        actual = labels[ACTUAL]
        for role in PREDICTED.among(labels):
            refuse_other_shapes(actual, labels[role], (ACTUAL.name, PREDICTED.name))
        self.labels = labels
        self.sizes = np.array(actual.sizes, np.intp)
        self.are_masks = actual.are_images
        self.are_clusters = CLUSTER not in others and not is_none(options.cluster)
        is_grid = actual.shape is not None and len(actual.shape) == 1
        # Neither one-hot nor multi-label rows have padding, or a third class.
        self.may_be_flags = is_grid and not options.ignore and len(options.classes) <= 2
        columns = {role: self._for_cells(values, role, actual) for role, values in others.items()}
        cells = {role: each.cells for role, each in labels.items()}
        super().__init__({**cells, **columns}, options.decimal)

    @staticmethod
    def of(columns: Mapping[Role, Any], options: Options) -> Items | None:
        """None unless all the labels come as items. A lone column, of shape (n, 1), is plain rows."""
        if options.data is not None or PREDICTED not in columns:
            return None
        labels = {}
        for role in _scored(columns):
            items = unrolled(columns[role], role.name)
            if not items or items.shape == (1,):
                return None
            labels[role] = items
        others = {role: values for role, values in columns.items() if role not in labels}
        return Items(labels, others, options)

    def tally(self) -> Tally:
        tally = self._by_item() if self.are_clusters else _counted(self.batch)
        labels = (label for role in _scored(tally.keys) for label in tally.keys[role].labels)
        if len(tally) and all(loosely(spelt(label)) in _BITS for label in labels):
            self._refuse_flags()
        return tally

    def _refuse_flags(self) -> None:
        """Zeros and ones may be flags for classes. Scored cell by cell, their many zeros would flatter."""
        axes = set.intersection(*(each.one_hot_axes for each in self.labels.values()))
        if self.are_masks and axes:
            raise InputError(
                f"The arrays are one-hot along axis {max(axes)}. Pass .argmax(axis={max(axes)}) of each or, "
                "to score every cell as it stands, x.reshape(len(x), -1, 1).",
                "actual",
            )
        if self.may_be_flags:
            raise InputError(
                f"Both arrays have shape ({len(self.sizes)}, {self.sizes[0]}) and hold only 0s and 1s, "
                "which can be read in several ways. If the rows are one-hot, pass .argmax(axis=1) of each. "
                "If they are multi-label or tokens, pass [..., None] of each to score every cell, or "
                "[:, j] to score label j. If they are one mask, pass [None] of each.",
                "actual",
            )

    def _for_cells(self, values: Any, role: Role, actual: Unrolled) -> Any:
        own = None if isinstance(values, Coded) else unrolled(values, role.name)
        if own and own.shape != (1,):
            refuse_other_shapes(actual, own, (ACTUAL.name, role.name))
            return own.cells
        values = values if isinstance(values, Coded) else column(values, role.name)
        if length(values) != len(self.sizes):
            raise InputError(
                f"{option(role.name)} has {length(values):,} values for {len(self.sizes):,} items. "
                "Give one for each item, or give it the shape of the labels.",
                role.name,
            )
        if role.content is not Content.LABELS:
            return np.repeat(np.asanyarray(values), self.sizes)
        coded = encode(values)
        return Coded(coded.labels, np.repeat(coded.codes, self.sizes))

    def _by_item(self) -> Tally:
        # Numbering from a random start keeps the items of one batch apart from those of every other.
        start = secrets.randbits(62)
        names = range(start, start + len(self.sizes))
        ends = np.concatenate([[0], np.cumsum(self.sizes)])
        parts = []
        for first, last in _runs(self.sizes):
            batch = _between(self.batch, slice(ends[first], ends[last]))
            parts.append(_tally_of_run(batch, names[first:last], self.sizes[first:last]))
        return end_to_end(parts)


def _counted(batch: Batch) -> Tally:
    try:
        return tally_batch(batch)
    except TooManyLabels:  # The labels of many models have too many combinations to count by.
        return kept_rows([batch])


def _scored(roles: Iterable[Role]) -> list[Role]:
    return [ACTUAL, *PREDICTED.among(roles)]


def _runs(sizes: Array) -> Iterator[tuple[int, int]]:
    """The items that are counted in one go: the first, and the one after the last."""
    weights = np.where(sizes >= _COUNTED_ALONE, _COUNTED_TOGETHER, sizes)
    starts = np.flatnonzero(np.diff((np.cumsum(weights) - weights) // _COUNTED_TOGETHER)) + 1
    return pairwise([0, *starts.tolist(), len(sizes)])


def _between(batch: Batch, cells: slice) -> Batch:
    return {
        role: Coded(values.labels, values.codes[cells]) if isinstance(values, Coded) else values[cells]
        for role, values in batch.items()
    }


def _tally_of_run(batch: Batch, names: range, sizes: Array) -> Tally:
    if len(names) == 1:
        tally = _counted(batch)
        return Tally({**tally.keys, CLUSTER: Coded(names, np.zeros(len(tally), np.uint8))}, tally.sums)
    # Padding of -100 would otherwise leave a hundred empty labels in each item's table.
    labels = {role: compacted(encode(batch[role])) for role in _scored(batch)}
    return _counted({**batch, **labels, CLUSTER: Coded(names, np.repeat(np.arange(len(names)), sizes))})
