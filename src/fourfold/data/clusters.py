"""Rows that are related: which column says so unasked, and which cluster each entry is in."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from fourfold.data.coded import Array, Coded, recoded
from fourfold.data.roles import CLUSTER
from fourfold.data.sums import SQUARES, WEIGHTS
from fourfold.data.tally import Tally
from fourfold.data.units import names_a_unit
from fourfold.inference.clustering import Members
from fourfold.spelling import MISSING, spelt

LEADING_ROWS = 10_000
"""How many rows are looked at to see whether a column repeats."""
_FEWEST_VALUES = 20
"""Fewer are more likely subtasks than a sample."""
_ALONE = -1


def default_column(
    names: Sequence[Any], leading_values: Callable[[int], Sequence[Any]], used: Collection[int]
) -> int | None:
    """The place of an unused column that is named for a unit and repeats. Of several, the coarsest."""
    sizes = {}
    for place, name in enumerate(names):
        if place not in used and names_a_unit(spelt(name)):
            values = [text for text in map(spelt, leading_values(place)) if text.lower() not in MISSING]
            if _FEWEST_VALUES <= len(set(values)) < len(values):
                sizes[place] = len(set(values))
    return min(sizes, key=sizes.__getitem__, default=None)


def without_idle_clusters(tally: Tally) -> Tally:
    """Clusters of one case each change nothing, so a report that did not ask for them is not told of them."""
    if CLUSTER not in tally.keys or np.bincount(tally.keys[CLUSTER].codes, tally.cases).max() > 1:
        return tally
    return replace(tally, keys={role: column for role, column in tally.keys.items() if role != CLUSTER})


def members_of(tally: Tally) -> Members | None:
    """A case with no cluster is in one of its own."""
    if CLUSTER not in tally.keys:
        return None
    codes, clusters = _reconciled(tally.keys[CLUSTER])
    alone = np.flatnonzero(codes == _ALONE)
    if len(alone):
        codes[alone] = clusters + np.arange(len(alone))
    times = np.concatenate([np.ones(clusters), tally.cases[alone]])
    return Members(codes, tally.sums.get(WEIGHTS, tally.cases), tally.sums.get(SQUARES, tally.cases), times)


def _reconciled(column: Coded) -> tuple[Array, int]:
    """Each entry's cluster, in which 7 and "7" are one, and how many clusters there are."""
    if set(map(type, column.labels)) <= {int, np.int64}:
        return column.codes.astype(np.intp), len(column.labels)
    places: dict[str, int] = {}
    texts = map(spelt, column.labels)
    codes = [_ALONE if text.lower() in MISSING else places.setdefault(text, len(places)) for text in texts]
    return recoded(column, codes).copy(), len(places)
