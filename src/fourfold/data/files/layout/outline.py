"""Where a table starts, what its columns are called, and which lines under it are plainly not data."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from fourfold.data.columns import squashed
from fourfold.data.files.candidates import Line
from fourfold.data.files.layout.cells import (
    RULE_MARKS,
    filled_places,
    is_comment,
    is_filled,
    is_rule,
    is_text,
)
from fourfold.data.files.layout.headers import Top, has_content
from fourfold.data.files.layout.skips import Skips
from fourfold.data.naming import names_a_role, names_an_id
from fourfold.data.receipt import BLANK, Skipped
from fourfold.errors import InputError
from fourfold.options import Options
from fourfold.spelling import spelt

_ASKED = "as asked"


class Outline:
    """What a table's first lines show. The data start at line `start`, under the lines `above`.

    `header` is None if the columns go by number. If no line looks like one, the first full line stands in,
    to be asked about. With `has_row_names`, the rows' first field has no name in the header.
    """

    def __init__(self, head: Sequence[Line], options: Options, noun: str) -> None:
        self.skips, self.noun = Skips.of(options.skip), noun
        self.top = Top([line for line in head if has_content(line) and not self.skips.covers(line.number)])
        self.header = self._header(head, options.header)
        self.start = self.header.number + 1 if self.header else self._first_row()
        above = [line for line in head if line.number < self.start and line is not self.header]
        self.above = [Skipped(line.number, self._why_above(line)) for line in above]
        rows = [line.cells for line in self.top.lines if line.number >= self.start]
        self.has_row_names = self.header is not None and _has_row_names(self.header.cells, rows)
        self.names = self._names(rows)
        self._repeats = {_texts(line.cells): "a title again" for line in above if self._is_title(line)}
        if self.header and not all(
            self.top.is_value(self.header, at) for at in filled_places(self.header.cells)
        ):
            self._repeats[_texts(self.header.cells)] = "the header again"
        self.repeated_texts = {"", *(text for texts in self._repeats for text in texts)}
        self._values = {cell for cells in rows for cell in cells if is_filled(cell)}
        """A line of dashes is a row if they are values too, or belong on one scale with the plus signs."""
        if self._values.intersection(("++", "+++")):
            self._values.update(("--", "---"))
        self._key = min(self.top.used or (0,), key=lambda place: len(_distinct(rows, place)))

    def rows(self, lines: Iterable[Line], skipped: list[Skipped]) -> Iterator[Line]:
        """The lines that may be data. The others from `start` on are added to `skipped`."""
        width, key, start = len(self.names), min(self._key, len(self.names) - 1), self.start
        may_be_clutter = lru_cache(2**10)(self.may_be_clutter)
        has_skips = bool(self.skips.runs)
        for line in lines:
            number, cells = line
            if number < start:
                continue
            if has_skips and self.skips.covers(number):
                skipped.append(Skipped(number, _ASKED))
            elif (len(cells) != width or may_be_clutter(cells[key])) and (why := self._why_clutter(line)):
                skipped.append(Skipped(number, why))
            else:
                yield line

    def may_be_clutter(self, cell: Any) -> bool:
        """Whether a line of the full width that has this cell could be other than data."""
        return isinstance(cell, str) and squashed(cell).strip(RULE_MARKS) in self.repeated_texts

    def fitted(self, line: Line) -> Line:
        """The line with one cell for each name."""
        gap = len(self.names) - len(line.cells)
        return line._replace(cells=[*line.cells, *[""] * gap][: len(self.names)]) if gap else line

    def _header(self, head: Sequence[Line], given: int | str | None) -> Line | None:
        if not self.top.lines:
            raise InputError("there is no table. It needs a header and some rows.", "data")
        if given == "none":
            return None
        if given is not None:
            for line in self.top.lines:
                if line.number == given:
                    return line
            message = f"{self.noun} {given:,} is blank, skipped or too far down to be the header."
            raise InputError(message, "header")
        header = self.top.header()
        if header or len(self.top.used) == 1:
            return header
        return next(filter(self.top.is_full, self.top.lines), self.top.lines[0])

    def _first_row(self) -> int:
        rows = (line for line in self.top.lines if not self._is_title(line))
        return next(rows, self.top.lines[0]).number

    def _is_title(self, line: Line) -> bool:
        """Whether it is a comment, or one text in a table of several columns."""
        places = filled_places(line.cells)
        if is_comment(line.cells):
            return True
        if len(places) != 1 or len(self.top.used) == 1 or line not in self.top.lines:
            return False
        return is_text(line.cells[places[0]]) and not self.top.is_value(line, places[0])

    def _names(self, rows: Sequence[Sequence[Any]]) -> tuple[str, ...]:
        if self.header is None:
            width = max(filled_places(cells)[-1] + 1 for cells in rows)
            return tuple(str(place + 1) for place in range(min(width, _usual_width(rows))))
        return ("",) * self.has_row_names + tuple(map(spelt, self.header.cells))

    def _why_above(self, line: Line) -> str:
        if self.skips.covers(line.number):
            return _ASKED
        if not any(map(is_filled, line.cells)):
            return BLANK
        return "markup" if is_rule(line.cells) else "above the table"

    def _why_clutter(self, line: Line) -> str | None:
        texts = _texts(line.cells)
        if not texts:
            is_gap = len(self.names) == len(line.cells) == 1
            return None if is_gap else BLANK
        if is_rule(line.cells) and not self._values.issuperset(line.cells):
            return "markup"
        if is_comment(line.cells) and len(texts) < len(self.top.used) and len(line.cells) != len(self.names):
            return "a comment"
        header = _texts(self.names)
        if header in self._repeats and texts not in self._repeats and sorted(texts) == sorted(header):
            raise InputError(
                f"{self.noun} {line.number:,} is the header with its columns in another order. "
                "Save each part as a file of its own, and give them all.",
                "data",
            )
        return self._repeats.get(texts)


def _texts(cells: Iterable[Any]) -> tuple[str, ...]:
    return tuple(filter(None, map(squashed, cells)))


def _distinct(rows: Iterable[Sequence[Any]], place: int) -> set[Any]:
    return {cells[place] for cells in rows if place < len(cells)}


def _usual_width(rows: Sequence[Sequence[Any]]) -> int:
    return sorted(map(len, rows))[len(rows) // 2] if rows else 0


def _has_row_names(names: Sequence[Any], rows: Sequence[Sequence[Any]]) -> bool:
    """Whether the header is one short, and the first field could name the rows, since it never repeats.

    An empty last field is a trailing separator if the first name is an id's, or the last is a role's.
    """
    wider = [cells for cells in rows if len(cells) == len(names) + 1]
    if len(wider) <= len(rows) / 2 or len(_distinct(wider, 0)) < len(wider):
        return False
    if any(len(cells) == len(names) > 1 and _texts(cells) != _texts(names) for cells in rows):
        return False
    if any(is_filled(cells[-1]) for cells in wider):
        return True
    return not names_an_id(spelt(names[0])) and not names_a_role(spelt(names[-1]))
