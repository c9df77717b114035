"""Rows in files: find the table, then choose its columns, then read them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from fourfold.data.clusters import Variety, default_column
from fourfold.data.coded import length
from fourfold.data.columns import ColumnQuestion, Columns, Wanted, find_columns, named
from fourfold.data.counting import merged
from fourfold.data.files.candidates import Candidate, Line, columns_from
from fourfold.data.files.misreading import Spellings, refuse_misread
from fourfold.data.files.opening import File, Kind, is_pipe, opened
from fourfold.data.files.varieties import is_numbering, variety_of
from fourfold.data.harness_filters import ask_about_filters
from fourfold.data.receipt import Receipt, Skipped
from fourfold.data.roles import CLUSTER, COUNT, ID, Role
from fourfold.data.sources import Batch, Source
from fourfold.data.tally import Tally
from fourfold.data.unused_counts import ask_about_counts
from fourfold.errors import Choice, InputError, option
from fourfold.options import Options
from fourfold.words import listed, quoted

_READERS = {
    Kind.TEXT: "delimited",
    Kind.WORKBOOK: "workbook",
    Kind.JSON: "json_files",
    Kind.PARQUET: "parquet",
    Kind.ARROW: "arrow",
    Kind.NPY: "npy",
}
"""The module that finds each kind's `candidates`. Most need DuckDB, which a short text does not."""
_MOST_CHOICES = 20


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
        candidates = _candidates(file, options)
        fitting, questions = _sorted_out(candidates, wanted, options)
        table = next(iter(fitting)) if fitting else _nearest(questions)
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


class Files(Source):
    """Several files as one. Each has its own kind, header and order of columns."""

    def __init__(self, paths: Sequence[Any], wanted: Wanted, options: Options) -> None:
        self.paths, self.wanted, self.options = paths, wanted, options
        self.encodings: list[str | None] = []
        """That of each file as it is read, or None if it leaves no doubt."""
        self._varieties: dict[str, Variety] = {}

    def batches(self) -> Iterator[Batch]:
        self.receipts, self.encodings = [], []
        for path in self.paths:
            with self._source(path) as (source, receipt):
                rows = 0
                for batch in source.batches():
                    rows += length(next(iter(batch.values())))
                    yield batch
                self._keep(receipt._replace(rows=rows), source)

    def tally(self) -> Tally:
        self.receipts, self.encodings = [], []
        return merged(self._tallies())

    def _tallies(self) -> Iterator[Tally]:
        spellings = []
        for path in self.paths:
            with self._source(path) as (source, receipt):
                tally = source.tally()
                rows = source.rows if COUNT in self.wanted else int(tally.cases.sum())
                self._keep(receipt._replace(rows=rows), source)
            spellings.append(Spellings.of(quoted(receipt.file), self.encodings[-1], tally.keys.values()))
            yield tally
        refuse_misread(spellings)

    @contextmanager
    def _source(self, path: Any) -> Iterator[tuple[Source, Receipt]]:
        with opened(path, self.options.encoding) as file:
            table, places = _chosen(_candidates(file, self.options), self.wanted, self.options)
            self.encodings.append(None if file.is_unicode else file.encoding)
            ask_about_filters(table.names, lambda at: list(table.values(at)), places.values())
            if self.options.cluster is None:
                places = {**places, **self._default_cluster(file, table, places, path)}
            source = table.source(places)
            ask_about_counts(table.columns, places, self.options)
            columns = {role: table.names[place] for role, place in places.items()}
            sheet = table.part if file.kind is Kind.WORKBOOK else None
            name = "standard input" if path == "-" else Path(path).name
            yield source, Receipt(columns, name, sheet, table.header_line)

    def _default_cluster(
        self, file: File, table: Candidate, places: Mapping[Role, int], path: Any
    ) -> dict[Role, int]:
        """Each run may be in a file of its own, so a column is judged along with its namesakes."""

        def whole_variety(place: int) -> Variety:
            name = table.names[place]
            if len(self.paths) == 1 and is_numbering(table, place):
                return Variety.of(table.columns.first_values(place))
            if name not in self._varieties:
                self._varieties[name] = variety_of(chain([(table, place)], self._namesakes(name, path)), file)
            return self._varieties[name]

        used = [place for role, place in places.items() if role.name != ID.name]
        unit = default_column(table.names, table.columns.first_values, used, whole_variety)
        return {} if unit is None else {CLUSTER: unit}

    def _namesakes(self, name: str, path: Any) -> Iterator[tuple[Candidate, int]]:
        """The column of this name in each other file, while that is open. A pipe can be read only once."""
        for other in self.paths:
            if other != path and not is_pipe(other):
                with suppress(InputError), opened(other, self.options.encoding) as file:
                    table, _ = _chosen(_candidates(file, self.options), self.wanted, self.options)
                    yield from ((table, place) for place in named(table.names, name)[:1])

    def _keep(self, receipt: Receipt, source: Source) -> None:
        self.receipts = [*self.receipts, receipt._replace(skipped=tuple(source.skipped))]


def _candidates(file: File, options: Options) -> list[Candidate]:
    return list(import_module(f"{__name__}.{_READERS[file.kind]}").candidates(file, options))


def _chosen(
    candidates: Sequence[Candidate], wanted: Wanted, options: Options
) -> tuple[Candidate, Mapping[Role, int]]:
    """The one table that has the columns, and their places."""
    fitting, questions = _sorted_out(candidates, wanted, options)
    if not fitting:
        nearest = _nearest(questions)
        mended = [each for table in questions if (each := table.mended(wanted))]
        fitting, _ = _sorted_out(mended, wanted, options)
        if not fitting:
            raise questions[nearest]
    if len(fitting) > 1:
        raise _ask_for_part(list(fitting))
    [(table, places)] = fitting.items()
    return table, places


def _sorted_out(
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


def _nearest(questions: Mapping[Candidate, ColumnQuestion]) -> Candidate:
    return max(
        questions, key=lambda table: (questions[table].is_torn, len(table.names) * len(table.first_rows))
    )


def _ask_for_part(tables: Sequence[Candidate]) -> InputError:
    field = tables[0].part_option
    parts = list(dict.fromkeys(str(table.part) for table in tables))
    kind = "sheets" if field == "sheet" else "lists of records"
    return InputError(
        f"Several {kind} have these columns. "
        f"Choose from {listed(parts, _MOST_CHOICES)} with {option(field)}.",
        field,
        [Choice(quoted(part), {field: part}) for part in parts[:_MOST_CHOICES]],
    )
