"""JSON. DuckDB streams lines or an array of records; any other document is loaded whole and searched."""

import json
import re
import shutil
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from fourfold.data.amounts import Marks
from fourfold.data.clusters import Numbered
from fourfold.data.columns import Wanted, find_columns
from fourfold.data.files.candidates import Candidate, Line, QuickOrElse, ask_for_part
from fourfold.data.files.duck import UNCOMPRESSED, literal, location, name, streamed
from fourfold.data.files.json_documents import RecordList, followed, record_lists_at, record_lists_in
from fourfold.data.files.opening import File
from fourfold.data.files.raw_lines import last_lines
from fourfold.data.files.scan import Scan
from fourfold.data.records import Keys, Records, columns_of, dotted, refuse_respelt, unwrapped, value_at
from fourfold.data.roles import Content, Role, holding
from fourfold.data.sources import Source
from fourfold.errors import InputError
from fourfold.options import Options
from fourfold.words import counted, quoted

WHOLE = "."
"""The path to the document itself."""
_FIRST_RECORDS = 1000
_SPACE = re.compile(r"\s*")


def candidates(file: File, options: Options) -> list[Candidate]:
    wanted = options.records
    if wanted in (None, WHOLE) and (stream_format := _stream_format(file.head)):
        return [_Stream(_as_utf8(file), stream_format, options, is_surveyed=False)]
    document = _loaded(file)
    lists = list(record_lists_in(document))
    has_rows = any(each.is_list and each.records for each in lists)
    if isinstance(document, dict) and (wanted == WHOLE or not has_rows):  # It may be a single record.
        lists.append(RecordList((), [document]))
    tables = [table for each in lists if (table := _Loaded(each, options)).names]
    if wanted is None and tables:
        return list(tables)
    named = [table for table in tables if table.part == wanted]
    if wanted and not named:
        inside = (_Loaded(each, options) for each in record_lists_at(followed(document, wanted), (wanted,)))
        named = [table for table in inside if table.names]
    if not named:
        raise _no_records(wanted, [str(table.part) for table in tables])
    return list(named)


class _Table(Candidate):
    """`shapes` are records that between them show every key. They start with the first records."""

    part_option = "records"

    def __init__(self, shapes: Sequence[Any], columns: Sequence[Keys], options: Options) -> None:
        self.shapes, self.keys, self.options = shapes, columns, options
        self.names = [dotted(keys) for keys in self.keys]
        # A table whose columns are a great many ids needs no more than a glance.
        first = islice(shapes, _FIRST_RECORDS if len(self.keys) < _FIRST_RECORDS else 1)
        self.first_rows = [
            Line(number, [_cell(record, keys) for keys in self.keys])
            for number, record in enumerate(first, 1)
        ]

    def paths(self, places: Mapping[Role, int]) -> dict[Role, Keys]:
        if not all(isinstance(unwrapped(shape), dict) for shape in self.shapes):
            raise InputError("among the records is a value that is not an object. Remove it.", "data")
        paths = {role: self.keys[place] for role, place in places.items()}
        for keys in paths.values():
            refuse_respelt(keys, self.keys, self.shapes)
        return paths


class _Loaded(_Table):
    def __init__(self, found: RecordList, options: Options) -> None:
        super().__init__(found.records, columns_of(found.records, with_lists=found.is_list), options)
        self.found, self.part = found, dotted(found.keys) or WHOLE

    def values(self, place: int) -> Iterator[Any]:
        return (_cell(record, self.keys[place]) for record in self.found.records)

    def source(self, places: Mapping[Role, int]) -> Source:
        paths, records = self.paths(places), self.found.records
        if self.found.lengths:
            lengths = {keys[0]: self.found.lengths[keys[0]] for keys in paths.values()}
            if len(set(lengths.values())) > 1:
                sizes = ", ".join(
                    f"{quoted(key)} has {counted(size, 'value')}" for key, size in lengths.items()
                )
                raise InputError(f"the lists differ in length: {sizes}. Give each case one in each.", "data")
            records = records[: max(lengths.values())]
        return Records(lambda: records, paths, self.options.decimal)


class _Stream(_Table):
    """Its keys are those of the first records or, if it `is_surveyed`, of them all, which is slow."""

    def __init__(self, file: File, stream_format: str, options: Options, *, is_surveyed: bool) -> None:
        # DuckDB takes an array that stops after a comma as whole.
        if stream_format == "array" and not file.tail().rstrip().endswith("]"):
            raise InputError(
                "the list of records has no closing ], so it is cut short. Save it again.", "data"
            )
        self.file, self.stream_format = file, stream_format
        self.arguments = f"{location(file)}, {UNCOMPRESSED}, format = '{stream_format}'"
        shapes = list(self._parsed("json", f"LIMIT {_FIRST_RECORDS}"))
        self.has_every_key = is_surveyed or len(shapes) < _FIRST_RECORDS
        if is_surveyed:
            shapes += self._parsed("DISTINCT json_structure(json)", "ORDER BY ALL")
        super().__init__(shapes, columns_of(shapes), options)

    def values(self, place: int) -> Iterator[Any]:
        if query := self.query(place):
            return streamed(self.file, query)
        return (_cell(record, self.keys[place]) for record in self._parsed("json"))

    def query(self, place: int) -> str | None:
        table = self._flat_table({self.keys[place][0]})
        return f"FROM {table}" if table else None

    def last_value(self, place: int) -> Numbered | None:
        if self.stream_format == "newline_delimited":
            with suppress(ValueError):
                [record] = _values("".join(last_lines(self.file.path, 1, has_quotes=False)), "a record")
                return self.file.lines, _cell(record, self.keys[place])
        return None

    def mended(self, wanted: Wanted) -> Candidate | None:
        return None if self.has_every_key else self._surveyed()

    def source(self, places: Mapping[Role, int]) -> Source:
        if self.has_every_key:
            return self._rows(places, "true")

        def surveyed_rows() -> Source:
            whole = self._surveyed()
            found = find_columns(
                whole.columns, {role: self.names[at] for role, at in places.items()}, self.options
            )
            return whole.source(found)

        # A gap may be a key in another spelling, and a bracket may start a list.
        keys = (name(self.keys[place][0]) for place in places.values())
        is_plain = " AND ".join(f"ascii({key}) NOT IN (ascii('['), ascii('{{'))" for key in keys)
        quick = self._rows(
            places, f"CASE WHEN {is_plain} THEN true ELSE error('a record needs a closer look') END"
        )
        return QuickOrElse(quick, surveyed_rows) if isinstance(quick, Scan) else surveyed_rows()

    def _surveyed(self) -> "_Stream":
        return _Stream(self.file, self.stream_format, self.options, is_surveyed=True)

    def _rows(self, places: Mapping[Role, int], keep: str) -> Source:
        paths = self.paths(places)
        table = self._flat_table({path[0] for path in paths.values()})
        if table is None:
            return Records(lambda: self._parsed("json"), paths, self.options.decimal)
        marks = {
            role: Marks.of([str(row.cells[places[role]]) for row in self.first_rows], self.options.decimal)
            for role in holding(Content.NUMBERS, places)
        }
        return Scan(self.file, table, {role: name(path[0]) for role, path in paths.items()}, marks, keep)

    def _flat_table(self, keys: Collection[str]) -> str | None:
        """SQL for the records' values at these keys, if each is a plain one."""
        is_nested = any(
            not isinstance(shape, dict) or isinstance(shape.get(key), dict | list)
            for shape in self.shapes
            for key in keys
        )
        # To DuckDB, names that differ only in letter case are one, and an empty name is none.
        if is_nested or len({key.lower() for key in keys if key}) < len(keys):
            return None
        types = ", ".join(f"{literal(key)}: 'VARCHAR'" for key in keys)
        return f"read_json({self.arguments}, records = true, columns = {{{types}}})"

    def _parsed(self, selected: str, ending: str = "") -> Iterator[Any]:
        for text in streamed(
            self.file, f"SELECT {selected} FROM read_json_objects({self.arguments}) {ending}"
        ):
            yield from _values(text, "a record")


def _cell(record: Any, keys: Keys) -> Any:
    value = value_at(record, keys)
    return None if isinstance(value, dict | list) else value


def _stream_format(head: str) -> str | None:
    """DuckDB's name for the layout, if the text is seen to start with two or more records."""
    text = head.lstrip()
    is_array = text.startswith("[")
    text = text.removeprefix("[").lstrip()
    try:
        record, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        return None
    if not isinstance(record, dict) or not re.match(r"\s*,\s*\{" if is_array else r"\s*\{", text[end:]):
        return None
    if is_array:
        return "array"
    is_one_line = "\n" not in text[:end] and re.match(r"[ \t\r]*\n", text[end:])
    return "newline_delimited" if is_one_line else "unstructured"


def _as_utf8(file: File) -> File:
    """DuckDB takes UTF-8 alone, without a byte-order mark."""
    with file.path.open("rb") as stream:
        if file.is_utf8 and stream.read(1) != b"\xef":
            return file
    with file.text() as text, (file.scratch / "utf8").open("w", encoding="utf-8", newline="") as copy:
        shutil.copyfileobj(text, copy)
    return file._replace(path=file.scratch / "utf8", encoding="utf-8")


def _loaded(file: File) -> Any:
    with file.text() as stream:
        values = list(_values(stream.read(), "the text"))
    return values[0] if len(values) == 1 else values


def _values(text: str, subject: str) -> Iterator[Any]:
    end = 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        try:
            value, end = _DECODER.raw_decode(text, space.end())
        except InputError:
            raise
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{subject} is not valid JSON, or is cut short ({error}). Mend it, or save the file again.",
                "data",
            ) from None
        yield value


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object that repeats a key, which may be a row's id, would otherwise keep just the last."""
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"one object has the key {quoted(key)} more than once. Rename all but one.", "data")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_unique)


def _no_records(wanted: str | None, parts: list[str]) -> InputError:
    if wanted is None or not parts:
        return InputError("there are no records. Give a list of objects, or an object of lists.", "data")
    return ask_for_part(f"there are no records at {quoted(wanted)}", parts, "records", "The records at")
