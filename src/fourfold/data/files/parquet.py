"""Parquet: one file, or the parts of a folder or pattern."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np

from fourfold.data.amounts import Marks, as_numbers
from fourfold.data.clusters import Numbered
from fourfold.data.counting import merged
from fourfold.data.files.candidates import Candidate, Line
from fourfold.data.files.duck import connected, literal, pattern, streamed
from fourfold.data.files.opening import File
from fourfold.data.files.parquet_columns import Column, columns_of, stored_fields
from fourfold.data.files.scan import Scan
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
                fields = stored_fields(connection, f"parquet_schema({pattern(path)})")
                alike.setdefault(fields, []).append(path)
            self.groups = [
                _Parts(same, columns_of(fields, connection.sql(f"FROM {_table(same[:1])}")))
                for fields, same in alike.items()
            ]
        names = [column.name for column in self.groups[0].columns]
        others = [column.name for group in self.groups[1:] for column in group.columns]
        others += [key for values in self.folder_values.values() for key in values]
        self.names = [*names, *(name for name in dict.fromkeys(others) if name not in names)]
        self.first_rows = self._first_rows(self.groups[0])

    def values(self, place: int) -> Iterator[Any]:
        return streamed(self.file, self.query(place))

    def query(self, place: int) -> str:
        parts = self._alike([place], self._column_or_gaps)
        return " UNION ALL ".join(
            f"SELECT {each.sql}::VARCHAR FROM {_table(paths)}" for paths, [each] in parts
        )

    def last_value(self, place: int) -> Numbered | None:
        if "file_row_number" in map(str.lower, self.names):  # It would hide DuckDB's own.
            return None
        group = self.groups[-1]
        column = self._column_or_gaps(group, group.paths[-1], self.names[place])
        patterns = ", ".join(map(pattern, self.folder_values))
        with connected(self.file) as connection:
            sizes = f"SELECT sum(num_rows), last(num_rows) FROM parquet_file_metadata([{patterns}])"
            [(rows, last_rows)] = connection.execute(sizes).fetchall()
            last = f"FROM {_table(group.paths[-1:])} WHERE file_row_number = {last_rows - 1}"
            found = connection.execute(f"SELECT {column.sql}::VARCHAR {last}").fetchone()
        return (rows, found[0]) if found else None

    def source(self, places: Mapping[Role, int]) -> Source:
        scans = [
            self._scan(_table(paths), dict(zip(places, columns, strict=True)))
            for paths, columns in self._alike(list(places.values()), self._column)
        ]
        return scans[0] if len(scans) == 1 else _Chain(scans)

    def _alike(self, places: Sequence[int], find: Callable[[_Parts, Path, str], Column]) -> Iterator[_Parts]:
        """The columns at some places, for each set of files in which they are read in the same way."""
        for group in self.groups:
            alike: dict[tuple[Column, ...], list[Path]] = {}
            for path in group.paths:
                chosen = tuple(find(group, path, self.names[place]) for place in places)
                alike.setdefault(chosen, []).append(path)
            yield from (_Parts(paths, chosen) for chosen, paths in alike.items())

    def _first_rows(self, group: _Parts) -> list[Line]:
        most = min(_FIRST_ROWS, _FIRST_CELLS // len(self.names) + 1)
        selected = ", ".join(f"{column.sql}::VARCHAR" for column in group.columns)
        with connected(self.file) as connection:
            rows = connection.execute(f"SELECT {selected} FROM {_table(group.paths)} LIMIT {most}").fetchall()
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

    def _column_or_gaps(self, group: _Parts, path: Path, name: str) -> Column:
        try:
            return self._column(group, path, name)
        except InputError:
            return Column(name, "NULL", "varchar")

    def _scan(self, table: str, columns: Mapping[Role, Column]) -> Source:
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


def _table(paths: Sequence[Path]) -> str:
    return f"read_parquet([{', '.join(map(pattern, paths))}], hive_partitioning = false)"


def _folder_values(path: Path, given: Path) -> dict[str, str]:
    """The names and values in the folders between what was given and one of its files."""
    folders = path.relative_to(os.path.commonpath([path, given])).parts[:-1]
    pairs = (folder.partition("=") for folder in folders if "=" in folder)
    return {unquote(key): unquote(value).replace("__HIVE_DEFAULT_PARTITION__", "") for key, _, value in pairs}
