"""Choosing the one table of a file that has the columns wanted."""

from collections.abc import Mapping, Sequence
from importlib import import_module

from fourfold.data.columns import ColumnQuestion, Wanted, find_columns
from fourfold.data.files.candidates import Candidate, ask_for_part
from fourfold.data.files.opening import File, Kind
from fourfold.data.roles import Role
from fourfold.options import Options

_READERS = {
    Kind.TEXT: "delimited",
    Kind.WORKBOOK: "workbook",
    Kind.JSON: "json_files",
    Kind.PARQUET: "parquet",
    Kind.ARROW: "arrow",
    Kind.NPY: "npy",
}
"""The module that finds each kind's `candidates`. Most need DuckDB, which a short text does not."""


def candidates_in(file: File, options: Options) -> list[Candidate]:
    return list(import_module(f"{__package__}.{_READERS[file.kind]}").candidates(file, options))


def chosen(
    candidates: Sequence[Candidate], wanted: Wanted, options: Options
) -> tuple[Candidate, Mapping[Role, int]]:
    """The one table that has the columns, and their places."""
    fitting, questions = sorted_out(candidates, wanted, options)
    if not fitting:
        mended = [each for table in questions if (each := table.mended(wanted))]
        fitting, _ = sorted_out(mended, wanted, options)
        if not fitting:
            raise questions[nearest(questions)]
    if len(fitting) > 1:
        field = candidates[0].part_option
        kind = "sheets" if field == "sheet" else "lists of records"
        raise ask_for_part(f"Several {kind} have these columns", [str(each.part) for each in fitting], field)
    [(table, places)] = fitting.items()
    return table, places


def sorted_out(
    candidates: Sequence[Candidate], wanted: Wanted, options: Options
) -> tuple[dict[Candidate, Mapping[Role, int]], dict[Candidate, ColumnQuestion]]:
    fitting: dict[Candidate, Mapping[Role, int]] = {}
    questions = {}
    for table in candidates:
        try:
            fitting[table] = find_columns(table.columns, wanted, options)
        except ColumnQuestion as question:
            questions[table] = question
    return fitting, questions


def nearest(questions: Mapping[Candidate, ColumnQuestion]) -> Candidate:
    return max(
        questions, key=lambda table: (questions[table].is_torn, len(table.names) * len(table.first_rows))
    )
