"""What calamine does not tell of a sheet, or tells only once it has taken memory for every empty cell."""

from dataclasses import dataclass, field
from typing import TypeAlias

Merge: TypeAlias = tuple[tuple[int, int], tuple[int, int]]
"""The row and column of a merged range's first and last cells, counted from 0."""

_FREE_CELLS = 10**6
_CELLS_PER_VALUE = 50
_CELLS_PER_ROW = 10


@dataclass
class Survey:
    """The last row and column that hold a value, and the formulas that hold none, all counted from 1."""

    rows: int = 0
    columns: int = 0
    filled: int = 0
    uncalculated: list[tuple[int, int]] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)

    def add(self, row: int, column: int, cells: int = 1) -> None:
        self.rows, self.columns = max(self.rows, row), max(self.columns, column)
        self.filled += cells

    @property
    def is_vast(self) -> bool:
        """calamine holds a sheet as one dense block, however few of its cells are filled."""
        return self.rows * (self.columns + _CELLS_PER_ROW) > _FREE_CELLS + _CELLS_PER_VALUE * self.filled
