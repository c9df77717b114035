"""The operations across a row's columns that judging it needs. Each engine has its own."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, Self, TypeAlias

Column: TypeAlias = Any
"""A value for each row: an array, or a frame's expression."""
Term: TypeAlias = Callable[[Any, Column], Column]
"""Something worked out from a column's place and its values."""


class Across(Protocol):
    """Some rows' columns of scores. A missing score reads as 0."""

    def gaps(self) -> Column:
        """How many of the row's scores are missing."""

    def total(self, term: Term) -> Column: ...

    def largest(self, term: Term) -> Column: ...

    def at(self, places: Column) -> Column:
        """Each row's value in the column at its own place."""

    def only(self, places: Sequence[int]) -> Self: ...

    def of(self, columns: Sequence[Column]) -> Self:
        """The same rows with other columns."""

    def reaches(self, values: Column, threshold: float, from_above: bool) -> Column:
        """The comparison is in the scores' own precision, so a 32-bit 0.7 meets a threshold of 0.7."""

    def where(self, condition: Column, then: Column, otherwise: Column) -> Column: ...

    def flag(self, condition: Column) -> Column:
        """1 or 0."""

    def wide(self, values: Column) -> Column:
        """As 64-bit floats."""

    def log(self, values: Column) -> Column: ...

    def ceiling(self, values: Column) -> Column:
        """As whole numbers."""
