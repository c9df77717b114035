"""The parts that a column can play."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Content(StrEnum):
    """What a column holds, which decides how every engine reads it."""

    LABELS = "labels"
    """Rows are counted by them."""
    NUMBERS = "numbers"
    """Floats, with NaN for a gap."""
    COUNTS = "counts"
    IDS = "ids"


class Role(NamedTuple):
    """`name` is its option's, and `caption` is what a report calls it.

    A role that takes several columns numbers them by `place`: model B's predictions are `PREDICTED.at(1)`.
    """

    name: str
    content: Content
    caption: str
    place: int = 0

    def at(self, place: int) -> Role:
        return self._replace(place=place)

    @property
    def key(self) -> str:
        """A name for its column that is safe in SQL and in any frame."""
        return f"{self.name}_{self.place}"

    def among(self, roles: Iterable[Role]) -> list[Role]:
        """Its columns, in order."""
        return sorted(role for role in roles if role.name == self.name)


ACTUAL = Role("actual", Content.LABELS, "actual")
PREDICTED = Role("predicted", Content.LABELS, "predicted")
BY = Role("by", Content.LABELS, "groups")
WHERE = Role("where", Content.LABELS, "a filter")
SCORE = Role("score", Content.NUMBERS, "score")
PROBABILITY = Role("probability", Content.NUMBERS, "probability")
CORRECT = Role("correct", Content.LABELS, "right or wrong")
WEIGHT = Role("weight", Content.NUMBERS, "weight")
CLUSTER = Role("cluster", Content.LABELS, "clusters")
MEASURED = Role("measured", Content.NUMBERS, "measured")
TRUE = Role("true", Content.NUMBERS, "true")
COUNT = Role("count", Content.COUNTS, "count")
ID = Role("id", Content.IDS, "id")

_ALL = ACTUAL, PREDICTED, BY, WHERE, SCORE, PROBABILITY, CORRECT, WEIGHT, CLUSTER, MEASURED, TRUE, COUNT, ID
ROLES = {role.name: role for role in _ALL}


def holding(content: Content, roles: Iterable[Role]) -> list[Role]:
    return [role for role in roles if role.content is content]
