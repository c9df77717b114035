"""The table in a text or on a sheet, as a candidate."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from fourfold.data.clusters import Numbered
from fourfold.data.columns import ColumnQuestion, Columns, Wanted, find_columns, named
from fourfold.data.files.candidates import Candidate
from fourfold.data.files.layout.body import Body
from fourfold.data.files.layout.header_questions import (
    are_row_names_in_doubt,
    ask_about_row_names,
    ask_if_headless,
    header_question,
)
from fourfold.data.files.layout.medium import Ends, Medium
from fourfold.data.files.layout.outline import Outline
from fourfold.data.roles import Role
from fourfold.data.sources import Source
from fourfold.errors import Choice, InputError
from fourfold.options import Options
from fourfold.spelling import spelt


class LaidOut(Candidate):
    def __init__(self, medium: Medium, options: Options, part: str | None = None) -> None:
        self.medium, self.options, self.part = medium, options, part
        self.outline = outline = Outline(medium.head, options, medium.noun)
        self.names = outline.names
        self.header_line = outline.header.number if outline.header else None
        self.skipped = skipped = list(outline.above)
        self.first_rows = list(map(outline.fitted, outline.rows(medium.head, skipped)))

    @cached_property
    def ends(self) -> Ends:
        return self.medium.ends(self.outline)

    def values(self, place: int) -> Iterator[Any]:
        lines = self.outline.rows(self.medium.lines(self.outline), [])
        return (self.outline.fitted(line).cells[place] for line in lines)

    def query(self, place: int) -> str | None:
        if self.ends.is_whole or not self.first_rows:
            return None
        start = self.first_rows[0].number
        return None if self.outline.skips.reach_past(start) else self.medium.query(self.outline, start, place)

    def last_value(self, place: int) -> Numbered | None:
        last = next(self.outline.rows(reversed(self.ends.lines), []), None)
        return (last.number, self.outline.fitted(last).cells[place]) if last else None

    def source(self, places: Mapping[Role, int]) -> Source:
        if self.options.header is None:
            ask_if_headless(self.outline, places)
        if are_row_names_in_doubt(self.outline, self.first_rows, self.medium.delimiter == ","):
            ask_about_row_names(self.outline, places)
        return Body(self.medium, self.outline, self.ends, places, self.options)

    def mended(self, wanted: Wanted) -> Candidate | None:
        """A title can be as wide as the table, so another line at the top may have the names."""
        if self.options.header is not None:
            return None
        top = self.outline.top
        if self.outline.header is None:  # One column, which starts with what looks like a value.
            if any(named([spelt(top.lines[0].cells[0])], spelt(name)) for name in wanted.values()):
                raise header_question(top.lines[0], self.medium.noun)
            return None
        for line in top.rivals(self.outline.header):
            with suppress(ColumnQuestion):
                find_columns(Columns(line.cells), wanted, self.options.but(truth=None))
                if line in top.above_data():
                    return LaidOut(self.medium, self.options.but(header=line.number), self.part)
                place = f"{self.medium.noun} {line.number:,}"
                raise InputError(
                    f"the columns are named in {place}, under what looks like another table. "
                    f"To read from there, give `--header {line.number}`.",
                    "header",
                    [Choice(f"The header is {place}", {"header": str(line.number)})],
                )
        ask_if_headless(self.outline, {})
        return None
