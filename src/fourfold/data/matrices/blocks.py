"""Finding the blocks of numbers among lines of cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from fourfold.data.matrices.cells import CutLine, is_number, is_share
from fourfold.data.matrices.headers import REACH, Layout, by_labels
from fourfold.data.matrices.names import key_of, matched, shared
from fourfold.data.matrices.shapes import by_shape
from fourfold.data.matrices.wrapping import unwrapped


@dataclass
class Block:
    """Rows of numbers with their labels. Totals and figures are still among them."""

    lines: Sequence[CutLine]
    """All the filled lines of the file."""
    layout: Layout

    @property
    def rows(self) -> Sequence[CutLine]:
        return self.layout.rows

    @cached_property
    def above(self) -> list[CutLine]:
        """The lines over the header, or over the counts if there is none."""
        return [line for line in self.lines if line.number < self.span.start]

    @cached_property
    def below(self) -> list[CutLine]:
        return [line for line in self.lines if line.number >= self.span.stop]

    @cached_property
    def span(self) -> range:
        return range((self.layout.header or self.rows[0]).number, self.rows[-1].number + 1)

    @cached_property
    def places(self) -> list[int]:
        """The columns from the first of counts up to a gap or a note, or else to the last class."""
        layout = self.layout
        width = max(len(layout.names), *(len(row.cells) for row in self.rows))
        side, top = matched(self.side, layout.names[layout.start :])
        classes = shared(side, top)
        last = max((place for place, name in enumerate(top) if key_of(name) in classes), default=-1)
        places: list[int] = []
        for place in range(layout.start, width):
            # A spreadsheet shows a number that went wrong as "#REF!" or the like.
            has_numbers = any(is_number(row.at(place)) or row.at(place).startswith("#") for row in self.rows)
            is_named = place < len(layout.names) and bool(layout.names[place])
            if not has_numbers and place > layout.start + last and places:
                break
            if has_numbers or is_named:
                places.append(place)
        return places

    @cached_property
    def side(self) -> list[str]:
        """The rows' labels as written, if they have any. A blank takes the heading to its left."""
        place = self.layout.side
        if place is None:
            return []
        return [
            row.at(place) or " ".join(row.cells[: min(place, self.layout.start)]).strip() for row in self.rows
        ]

    @cached_property
    def top(self) -> list[str]:
        """The columns' labels as written, if they have any. A blank takes the heading above it."""
        header = CutLine(0, self.layout.names)
        if not header.cells:
            return []
        over = [line for line in self.above[:-3:-1] if not line.spaced]
        return [next(filter(None, (line.at(place) for line in (header, *over))), "") for place in self.places]

    @cached_property
    def labels(self) -> tuple[list[str], list[str]]:
        """The side and the top, as the classes that they name."""
        return matched(self.side, self.top)

    @cached_property
    def classes(self) -> set[str]:
        return shared(*self.labels)

    @cached_property
    def cells(self) -> list[list[str]]:
        width = max(self.places, default=0) + 1
        padded = (row.cells + [""] * (width - len(row.cells)) for row in self.rows)
        return [[cells[place] for place in self.places] for cells in padded]

    @property
    def holds_counts(self) -> bool:
        """Whether at least two rows start with counts, not with shares."""
        return sum(not any(map(is_share, row[:2])) for row in self.cells) > 1

    @property
    def is_matrix_like(self) -> bool:
        return len(self.classes) > 1 or len(self.rows) == len(self.places) > 1


def blocks_in(lines: Sequence[CutLine]) -> Iterator[Block]:
    filled = [line for line in lines if any(line.cells)]
    taken = 0
    for start, stop in _stretches(filled):
        above, rows = filled[max(taken, start - REACH) : start], filled[start:stop]
        if start >= taken and (layout := by_labels(above, rows) or by_shape(above, rows)):
            layout, joined = unwrapped(layout, filled[stop:])
            taken = stop + joined
            yield Block(filled[:stop] + filled[taken:] if joined else filled, layout)


def _stretches(lines: Sequence[CutLine]) -> Iterator[tuple[int, int]]:
    """Where each run of lines with numbers starts and stops."""
    start = None
    for place, line in enumerate(lines):
        if not any(map(is_number, line.cells)):
            if start is not None:
                yield start, place
            start = None
        elif start is None:
            start = place
        elif line.number > lines[place - 1].number + 1 and _starts_afresh(
            lines[start:place], lines[place : place + 2]
        ):
            yield start, place
            start = place
    if start is not None:
        yield start, len(lines)


def _starts_afresh(before: Sequence[CutLine], after: Sequence[CutLine]) -> bool:
    """Whether a blank line parts two tables, or only spaces out the rows of one."""
    if len(before) < 2:
        return False
    if after[0].spaced and len(before[-2].cells) == len(before[-1].cells) != len(after[0].cells):
        return True
    leads, numbers = {line.lead() for line in before}, [after[0].at(place) for place in after[0].numbered()]
    if (
        after[0].spaced
        and not is_number(after[0].lead())
        and len(leads.intersection(numbers)) == len(numbers) > 2
    ):
        return True  # A header, whose classes are numbers.
    if len(after) < 2 or min(len(line.numbered()) for line in after) < 2:
        return False
    if not is_number(after[1].lead()):
        return after[1].lead() in leads
    rows = [line for line in before if len(line.numbered()) > 1]
    return len(rows) >= len(before[-1].numbered())
