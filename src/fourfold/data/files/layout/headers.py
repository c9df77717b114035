"""Finding the header among a table's top lines, by their look alone."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from fourfold.data.columns import squashed
from fourfold.data.files.candidates import Line
from fourfold.data.files.layout.cells import filled_places, is_comment, is_filled, is_number, is_rule, is_text
from fourfold.data.naming import names_a_role, names_two_roles
from fourfold.data.units import names_a_unit
from fourfold.spelling import spelt

TITLE_LINES = 100
_JUDGED_LINES = 200
_JUDGED_CELLS = 20_000


def has_content(line: Line) -> bool:
    return any(map(is_filled, line.cells)) and not is_rule(line.cells)


class Top:
    """The first lines that have content, and what each column holds in them.

    A name differs from a value in that it does not recur, or is text above numbers.
    """

    def __init__(self, lines: Sequence[Line]) -> None:
        widest = max((len(line.cells) for line in lines[:_JUDGED_LINES]), default=1)
        self.lines = lines[: max(min(_JUDGED_LINES, _JUDGED_CELLS // widest), 20)]
        self._texts = {line.number: tuple(map(squashed, line.cells)) for line in self.lines}
        self._counts = {number: Counter(texts) for number, texts in self._texts.items()}
        shapes = Counter(
            tuple(filled_places(line.cells)) for line in self.lines if not is_comment(line.cells)
        )
        self.used = max(shapes, key=lambda shape: _weight(len(shape), shapes[shape]), default=())
        """The columns that the usual row fills."""
        usual = (line.cells for line in self.lines if tuple(filled_places(line.cells)) == self.used)
        self.width = len(next(usual, ()))

    def header(self) -> Line | None:
        """Of the lines above the data: the one that names roles, the first that is full, or the fullest."""
        above = self.above_data()
        named = [line for line in above if self._may_be_header(line, is_last=line is above[-1])]
        with_roles = [line for line in named if self._names_roles(line)]
        if with_roles:
            return min(with_roles, key=lambda line: (is_comment(line.cells), self._misfit(line)))
        full = [line for line in named if self.is_full(line)]
        if full:
            return full[0] if len(above) == len(self.lines) else _first_of_last_run(full, above)
        return max(reversed(named), key=lambda line: len(filled_places(line.cells)), default=None)

    def above_data(self) -> list[Line]:
        return list(takewhile(lambda line: not self._is_data(line), self.lines[:TITLE_LINES]))

    def rivals(self, header: Line | None) -> list[Line]:
        """The other lines that could be a header."""
        lines = [line for line in self.lines[:TITLE_LINES] if line is not header]
        return [
            line for line in lines if not any(self.is_value(line, at) for at in filled_places(line.cells))
        ]

    def is_full(self, line: Line) -> bool:
        """Whether it fills the columns in use. The first may be an index, which has no name."""
        return set(filled_places(line.cells)).issuperset(self.used[1:] or self.used)

    def is_value(self, line: Line, place: int) -> bool:
        """Whether the cell recurs, other than in a copy of its line, or is a number like those below."""
        if is_number(line.cells[place]):
            return self._is_above_numbers(line, place)
        own = self._texts[line.number]
        text = own[place]
        if self._counts[line.number][text] > 1:
            return True
        # In a single column, a copy of the line is a repeated header only if it names a role.
        copies_count = len(own) == 1 and not names_a_role(spelt(line.cells[place]))
        others = (self._texts[each.number] for each in self._below(line) if text in self._counts[each.number])
        return any(copies_count or not _is_copy(texts, own) for texts in others)

    def has_a_name(self, line: Line) -> bool:
        """Whether some cell can only be a column's name."""
        for place in filled_places(line.cells):
            cell = line.cells[place]
            if is_text(cell) and self._is_above_numbers(line, place):
                return True
            is_usual_name = names_a_role(spelt(cell)) or names_a_unit(spelt(cell))
            if is_usual_name and not self.is_value(line, place):
                return True
        return False

    def is_like_data(self, line: Line) -> bool:
        values = (self.is_value(line, place) for place in filled_places(line.cells))
        return any(values) and not self.has_a_name(line)

    def _is_data(self, line: Line) -> bool:
        return self.is_full(line) and not is_comment(line.cells) and self.is_like_data(line)

    def _may_be_header(self, line: Line, is_last: bool) -> bool:
        """A comment may be the header only straight above the data, as NumPy writes it."""
        if (is_comment(line.cells) and not is_last) or self.is_like_data(line):
            return False
        if len(filled_places(line.cells)) > 1 or self.is_full(line):
            return True
        below = [each.cells for each in self._below(line)]
        is_one_short = len(line.cells) == 1 and all(len(cells) == 2 for cells in below)
        return is_last and is_one_short and len({cells[0] for cells in below}) == len(below)

    def _misfit(self, line: Line) -> int:
        """How far its cells are from the usual row's in number."""
        spare = len(filled_places(line.cells)) - len(self.used)
        return -spare if spare < 0 else max(len(line.cells) - self.width, 0)

    def _names_roles(self, line: Line) -> bool:
        names = [spelt(cell) for cell in line.cells]
        return names_two_roles(names) if len(self.used) > 1 else any(map(names_a_role, names))

    def _below(self, line: Line) -> list[Line]:
        return [each for each in self.lines if each.number > line.number]

    def _is_above_numbers(self, line: Line, place: int) -> bool:
        column = [each.cells[place] for each in self._below(line) if place < len(each.cells)]
        return sum(map(is_number, column)) > sum(map(is_text, column))


def _weight(cells: int, lines: int) -> int:
    """Wide lines outweigh many narrow titles, but one long title does not outweigh a table."""
    return lines * cells**2 if lines > 1 else cells


def _is_copy(texts: Sequence[Any], own: Sequence[Any]) -> bool:
    return list(filter(None, texts)) == list(filter(None, own))


def _first_of_last_run(full: Sequence[Line], above: Sequence[Line]) -> Line:
    """Full lines that a blank line parts from a later one are titles."""
    numbers = {line.number for line in above}
    start = full[-1].number
    while start - 1 in numbers:
        start -= 1
    return next(line for line in full if line.number >= start)
