"""Parquet: one file, or the parts of a folder or pattern."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np

from fourfold.data.amounts import Marks, as_numbers
from fourfold.data.counting import merged
from fourfold.data.files.candidates import Candidate, Line
from fourfold.data.files.duck import Scan, connected, literal, pattern
from fourfold.data.files.opening import File
from fourfold.data.files.parquet_columns import Column, columns_of, stored_fields
from fourfold.data.records import several_values
from fourfold.data.roles import Content, Role, holding
from fourfold.data.score_lists import may_hold_lists, refuse_uneven
from fourfold.data.sources import Batch, Source
from fourfold.data.tally import Tally
from fourfold.errors import InputError
from fourfold.options import Options
from fourfold.words import quoted

_FIRST_ROWS = 1000
_FIRST_CELLS = 50_000


def candidates(file: File, options: Options) -> list[Candidate]:
    return [_Table(file, options)]


class _Parts(NamedTuple):
    """Files with the same columns of the same types. DuckDB would force any others into the first's types."""

    paths: Sequence[Path]
    columns: Sequence[Column]


class _Table(Candidate):
    """A folder named like split=test gives its files a column, as Spark and pandas mean it to."""

    def __init__(self, file: File, options: Options) -> None:
        self.file, self.options = file, options
        paths = file.parts or [file.path]
        self.folder_values = {path: _folder_values(path, file.path) for path in paths}
        alike: dict[Any, list[Path]] = {}
        with connected(file) as connection:
            for path in paths:
                alike.setdefault(stored_fields(connection, self._table([path], "parquet_schema")), []).append(
                    path
                )
            self.groups = [
                _Parts(same, columns_of(fields, connection.sql(f"FROM {self._table(same[:1])}")))
                for fields, same in alike.items()
            ]
        names = [column.name for column in self.groups[0].columns]
        others = [column.name for group in self.groups[1:] for column in group.columns]
        others += [key for values in self.folder_values.values() for key in values]
        self.names = [*names, *(name for name in dict.fromkeys(others) if name not in names)]
        self.first_rows = self._first_rows(self.groups[0])

    def leading_values(self, place: int, rows: int) -> list[Any]:
        group = self.groups[0]
        if place >= len(group.columns):
            return []
        return [value for (value,) in self._head(group, [group.columns[place]], rows)]

    def source(self, places: Mapping[Role, int]) -> Source:
        scans = []
        for group in self.groups:
            alike: dict[tuple[Column, ...], list[Path]] = {}
            for path in group.paths:
                chosen = tuple(self._column(group, path, self.names[place]) for place in places.values())
                alike.setdefault(chosen, []).append(path)
            scans += [
                self._scan(paths, dict(zip(places, chosen, strict=True))) for chosen, paths in alike.items()
            ]
        return scans[0] if len(scans) == 1 else _Chain(scans)

    def _table(self, paths: Sequence[Path], function: str = "read_parquet") -> str:
        patterns = ", ".join(pattern(self.file._replace(path=path)) for path in paths)
        settings = ", hive_partitioning = false" if function == "read_parquet" else ""
        return f"{function}([{patterns}]{settings})"

    def _head(self, group: _Parts, columns: Sequence[Column], rows: int) -> list[tuple[Any, ...]]:
        """The first rows of these columns, as text."""
        selected = ", ".join(f"{column.sql}::VARCHAR" for column in columns)
        query = f"SELECT {selected} FROM {self._table(group.paths)} LIMIT {rows}"
        with connected(self.file) as connection:
            connection.execute("RESET memory_limit")
            return connection.execute(query).fetchall()

    def _first_rows(self, group: _Parts) -> list[Line]:
        most = min(_FIRST_ROWS, _FIRST_CELLS // len(self.names) + 1)
        rows = self._head(group, group.columns, most)
        padding = [None] * (len(self.names) - len(group.columns))
        return [Line(number, [*row, *padding]) for number, row in enumerate(rows, 1)]

    def _column(self, group: _Parts, path: Path, name: str) -> Column:
        stored = [column for column in group.columns if column.name == name]
        if len(stored) == 1:
            return stored[0]
        if not stored and name in self.folder_values[path]:
            return Column(name, f"{literal(self.folder_values[path][name])}::VARCHAR", "varchar")
        fault = "several columns called" if stored else "no column"
        raise InputError(f"{quoted(path.name)} has {fault} {quoted(name)}. Give each file just one.", "data")

    def _scan(self, paths: Sequence[Path], columns: Mapping[Role, Column]) -> Source:
        table = self._table(paths)
        for role in filter(may_hold_lists, columns):
            if len(role.among(columns)) == 1 and (items := self._items(table, role, columns[role])):
                return _Stacked(self._scan_of(table, {**columns, **items}), list(items))
        return self._scan_of(table, columns)

    def _items(self, table: str, role: Role, column: Column) -> dict[Role, Column]:
        """A column for each place in a column's lists, if they have several."""
        if not column.whole_list:
            return {}
        with connected(self.file) as connection:
            found = connection.execute(f"SELECT DISTINCT len({column.whole_list}) FROM {table}").fetchall()
        lengths = {length for (length,) in found if length}
        refuse_uneven(lengths, role)
        width = max(lengths, default=1)
        if width == 1:
            return {}
        return {
            role.at(place): Column(column.name, f"{column.whole_list}[{place + 1}]", column.kind)
            for place in range(width)
        }

    def _scan_of(self, table: str, columns: Mapping[Role, Column]) -> Source:
        expressions, marks, halves = {}, {}, []
        with connected(self.file) as connection:
            for role, column in columns.items():
                several = f"SELECT 1 FROM {table} WHERE {column.has_several} LIMIT 1"
                if column.has_several and connection.execute(several).fetchall():
                    raise several_values(role, column.name)
                expressions[role] = f"decode({column.sql})" if column.kind == "blob" else column.sql
            for role in holding(Content.NUMBERS, columns):
                if columns[role].kind == "float16":
                    halves.append(role)
                elif not columns[role].suits_numpy:
                    expressions[role] += "::VARCHAR"
                    sample = connection.execute(
                        f"SELECT {expressions[role]} FROM {table} LIMIT {_FIRST_ROWS}"
                    )
                    marks[role] = Marks.of([text for (text,) in sample.fetchall()], self.options.decimal)
        scan = Scan(self.file, table, expressions, marks)
        return _Float16(scan, halves) if halves else scan


class _Chain(Source):
    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources

    def batches(self) -> Iterator[Batch]:
        for source in self.sources:
            yield from source.batches()

    def tally(self) -> Tally:
        tally = merged(source.tally() for source in self.sources)
        self.rows = sum(source.rows or 0 for source in self.sources)
        return tally


class _Stacked(Source):
    """The columns of the `items` as one, under the first's role."""

    def __init__(self, source: Source, items: Sequence[Role]) -> None:
        self.source, self.items = source, items

    def batches(self) -> Iterator[Batch]:
        for batch in self.source.batches():
            others = {role: values for role, values in batch.items() if role not in self.items}
            yield {**others, self.items[0]: np.column_stack([batch[role] for role in self.items])}


class _Float16(Source):
    """DuckDB widens 16-bit floats to 32 bits, after which 0.7 would be 0.7002."""

    def __init__(self, source: Source, roles: Sequence[Role]) -> None:
        self.source, self.roles = source, roles

    def batches(self) -> Iterator[Batch]:
        self.rows = 0
        for batch in self.source.batches():
            self.rows += len(batch[self.roles[0]])
            yield {
                **batch,
                **{role: as_numbers(batch[role].astype(np.float16), role.name) for role in self.roles},
            }


def _folder_values(path: Path, given: Path) -> dict[str, str]:
    """The names and values in the folders between what was given and one of its files."""
    folders = path.relative_to(os.path.commonpath([path, given])).parts[:-1]
    pairs = (folder.partition("=") for folder in folders if "=" in folder)
    return {unquote(key): unquote(value).replace("__HIVE_DEFAULT_PARTITION__", "") for key, _, value in pairs}
