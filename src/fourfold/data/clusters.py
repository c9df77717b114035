"""Rows that are related: which column says so unasked, and which cluster each entry is in."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from fourfold.data.coded import Array, Coded, recoded
from fourfold.data.roles import CLUSTER, ID, Role
from fourfold.data.sums import SQUARES, WEIGHTS
from fourfold.data.tally import Tally
from fourfold.data.units import may_recur_in_units, names_a_unit, names_people
from fourfold.inference.clustering import Members
from fourfold.inference.dependence import FEWEST_CLUSTERS
from fourfold.spelling import MISSING, spelt

LEADING_ROWS = 10_000
"""How many rows of a frame are looked at first."""
_FEWEST_VALUES = 20
"""Fewer are more likely subtasks than a sample, unless they are people."""
_ALONE = -1
_SERIAL = re.compile(r"([^0-9]*)([0-9]{1,18})([^0-9]*)")

Numbered: TypeAlias = tuple[int, Any]
"""A row's number, and its value in some column."""


class Variety(NamedTuple):
    """A column has so many different `values`, in so many `rows` that are not gaps."""

    values: int
    rows: int

    @classmethod
    def of(cls, values: Iterable[Any]) -> "Variety":
        texts = list(filled(values))
        return cls(len(set(texts)), len(texts))

    def makes_clusters(self, name: str) -> bool:
        fewest = FEWEST_CLUSTERS if names_people(name) else _FEWEST_VALUES
        return fewest <= self.values < self.rows


def filled(values: Iterable[Any]) -> Iterator[str]:
    return (text for text in map(spelt, values) if text.lower() not in MISSING)


def default_column(
    names: Sequence[Any],
    leading_values: Callable[[int], Sequence[Any]],
    places: Mapping[Role, int],
    whole_variety: Callable[[int], Variety],
) -> int | None:
    """The place of an unused column that is named for a unit and repeats.

    Of several it is the coarsest, but one that may only count within the others comes last.
    A column's `whole_variety` is asked for only if the leading values do not settle it.
    """
    used = [place for role, place in places.items() if role.name != ID.name]
    units = [place for place, name in enumerate(names) if place not in used and names_a_unit(spelt(name))]
    ranks = {}
    for place in units:
        name, variety = spelt(names[place]), Variety.of(leading_values(place))
        if len(units) > 1 or not variety.makes_clusters(name):
            variety = whole_variety(place)
        if variety.makes_clusters(name):
            ranks[place] = (may_recur_in_units(name), variety.values)
    return min(ranks, key=ranks.__getitem__, default=None)


def only_numbers_rows(first: Sequence[Numbered], last: Callable[[], Numbered | None]) -> bool:
    """Whether a column goes up by one a row, as 1, 2, 3 or c7, c8, c9 do, in its first rows and its last."""
    origins = {_origin(*each) for each in first}
    if len(first) < _FEWEST_VALUES or len(origins) > 1 or None in origins:
        return False
    end = last()
    return end is not None and _origin(*end) in origins


def _origin(number: int, value: Any) -> tuple[str, int, str] | None:
    """What a serial number would have been in row 0."""
    found = _SERIAL.fullmatch(spelt(value))
    return (found[1], int(found[2]) - number, found[3]) if found else None


def are_idle(clusters: Coded, cases: Array) -> bool:
    """Clusters of one case each change nothing, so a report that did not ask for them is not told of them."""
    codes, _ = _reconciled(clusters)
    is_related = codes != _ALONE
    return bool(np.bincount(codes[is_related], cases[is_related]).max(initial=0) <= 1)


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
