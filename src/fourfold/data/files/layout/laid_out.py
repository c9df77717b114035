"""The table in a text or on a sheet, as a candidate."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from fourfold.data.columns import ColumnQuestion, Columns, Wanted, find_columns, named
from fourfold.data.files.candidates import Candidate
from fourfold.data.files.layout.body import Body
from fourfold.data.files.layout.header_questions import (
    are_row_names_in_doubt,
    ask_about_row_names,
    ask_if_headless,
    header_question,
)
from fourfold.data.files.layout.medium import Medium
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

    def leading_values(self, place: int, rows: int) -> list[Any]:
        lines = self.outline.rows(self.medium.lines(self.outline), [])
        return [self.outline.fitted(line).cells[place] for line in islice(lines, rows)]

    def source(self, places: Mapping[Role, int]) -> Source:
        if self.options.header is None:
            ask_if_headless(self.outline, places)
        if are_row_names_in_doubt(self.outline, self.first_rows, self.medium.delimiter == ","):
            ask_about_row_names(self.outline, places)
        return Body(self.medium, self.outline, places, self.options)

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
