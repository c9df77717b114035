"""A file's table as it was found, before any row is counted."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from fourfold.data.columns import Columns, Wanted
from fourfold.data.files.candidates import Line, columns_from
from fourfold.data.files.choosing import candidates_in, nearest, sorted_out
from fourfold.data.files.opening import Kind, opened
from fourfold.data.receipt import Skipped
from fourfold.errors import InputError
from fourfold.options import Options


class Preview(NamedTuple):
    """A file's table as it was found. It is one `part` of the sheets or lists of records on offer."""

    names: Sequence[str]
    first_rows: Sequence[Line]
    header_line: int | None
    skipped: Sequence[Skipped]
    part: str | None
    parts: Sequence[str]
    part_option: str

    @property
    def columns(self) -> Columns:
        return columns_from(self.names, self.first_rows)


def preview(path: Any, options: Options, wanted: Wanted) -> Preview:
    """Of several tables, it shows the first that has the columns `wanted`, or else the nearest."""
    with opened(path, options.encoding) as file:
        candidates = candidates_in(file, options)
        fitting, questions = sorted_out(candidates, wanted, options)
        table = next(iter(fitting)) if fitting else nearest(questions)
        parts = [each.part for each in candidates if each.part is not None]
        if file.kind is Kind.WORKBOOK and options.sheet is not None:
            from fourfold.data.files.sheets import sheets

            with suppress(InputError):
                parts = [name for name, _ in sheets(file, None)]
        return Preview(
            table.names,
            table.first_rows,
            table.header_line,
            table.skipped,
            table.part,
            parts,
            table.part_option,
        )
