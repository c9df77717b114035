"""Quoted values that span lines, which may be rows that a stray quotation mark has swallowed."""

from fourfold.data.files.layout.cells import is_number, is_text
from fourfold.data.files.layout.outline import Outline

_ENOUGH_ROWS = 8


class RowLook:
    """What ordinary rows look like: their width, their columns of numbers and their repeated values."""

    def __init__(self, outline: Outline, delimiter: str) -> None:
        self.width, self.delimiter = len(outline.names), delimiter
        rows = [line.cells for line in outline.top.lines if line.number >= outline.start]
        rows = [cells for cells in rows if len(cells) == self.width]
        self.numeric: set[int] = set()
        self.repeating: set[int] = set()
        self.values: set[str] = set()
        for place, column in enumerate(zip(*rows, strict=True) if len(rows) >= _ENOUGH_ROWS else ()):
            if any(map(is_number, column)) and not any(map(is_text, column)):
                self.numeric.add(place)
            elif 2 * len(set(column)) <= len(column):
                self.repeating.add(place)
                self.values.update(map(str.strip, column))

    def fits(self, line: str) -> bool:
        """Whether a line could be a row. One value may be new."""
        cells = line.split(self.delimiter)
        if len(cells) != self.width:
            return False
        bare = [cell.strip().strip('"') for cell in cells]
        misfits = sum(is_text(bare[place]) for place in self.numeric)
        misfits += sum(bare[place] not in self.values for place in self.repeating)
        return misfits <= 1
