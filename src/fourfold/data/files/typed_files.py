"""Parquet and JSON, whose columns carry their own names and types."""

import json
import shutil
from contextlib import suppress

from fourfold.data.amounts import Marks
from fourfold.data.columns import Wanted, find_columns, squashed
from fourfold.data.files.duck import UNCOMPRESSED, Scan, connected, literal, location, name, pattern
from fourfold.data.files.opening import File
from fourfold.data.receipt import Receipt
from fourfold.data.roles import Content, Role
from fourfold.errors import InputError, option
from fourfold.options import Options
from fourfold.words import listed, quoted

_SAMPLED_RECORDS = 5000


class Parquet(Scan):
    def __init__(self, file: File, wanted: Wanted, options: Options) -> None:
        table = f"read_parquet({location(file)})"
        with connected(file) as connection:
            types = {
                row[0]: row[1] for row in connection.execute(f"DESCRIBE SELECT * FROM {table}").fetchall()
            }
            # DuckDB renames a column whose name differs from another's only in letter case.
            stored = {
                row[0]
                for row in connection.execute(f"SELECT name FROM parquet_schema({pattern(file)})").fetchall()
            }
            for given in stored.intersection(wanted.values()) - types.keys():
                if squashed(given) in map(squashed, types):
                    raise InputError(
                        f"two columns are called {quoted(given)}, but for letter case. Rename one.", "data"
                    )
            found = {role: list(types)[place] for role, place in find_columns(list(types), wanted).items()}
            columns = {role: name(column) for role, column in found.items()}
            marks = {}
            for role, column in found.items():
                if types[column].endswith(("]", ")")) and not types[column].startswith(("DECIMAL", "ENUM")):
                    raise _nested(role, column)
                if types[column] == "BLOB":
                    columns[role] = f"decode({columns[role]})"
                elif role.content is Content.NUMBERS and types[column] == "VARCHAR":
                    sample = connection.execute(
                        f"SELECT {columns[role]} FROM {table} LIMIT {_SAMPLED_RECORDS}"
                    ).fetchall()
                    marks[role] = Marks.of((row[0] for row in sample), options.decimal)
                elif role.content is Content.NUMBERS and types[column] != "FLOAT":
                    columns[role] += "::DOUBLE"
        self.receipts = [Receipt(found)]
        super().__init__(file, table, columns, marks)


class JsonRecords(Scan):
    """JSON Lines, or an array of records."""

    def __init__(self, file: File, wanted: Wanted, options: Options) -> None:
        # DuckDB takes UTF-8 alone, without a byte-order mark.
        with file.path.open("rb") as stream:
            if not file.is_utf8 or stream.read(1) == b"\xef":
                with file.text() as text, (file.scratch / "utf8").open("w", encoding="utf-8") as copy:
                    shutil.copyfileobj(text, copy)
                file = file._replace(path=file.scratch / "utf8", encoding="utf-8")
        layout = "array" if file.head.lstrip().startswith("[") else "unstructured"
        with suppress(ValueError, RecursionError):
            if layout != "array" and json.loads(file.head.lstrip().partition("\n")[0]):
                layout = "newline_delimited"
        source = f"{location(file)}, {UNCOMPRESSED}, format = '{layout}'"
        with connected(file) as connection:
            texts = connection.execute(
                f"SELECT json FROM read_json_objects({source}) LIMIT {_SAMPLED_RECORDS}"
            ).fetchall()
        try:
            records = [record for (text,) in texts if isinstance(record := json.loads(text), dict)]
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"a record is not valid JSON ({error}). Mend it, or save the file again.", "data"
            ) from None
        keys = list(dict.fromkeys(key for record in records for key in record))
        found = {role: keys[place] for role, place in find_columns(keys, wanted).items()}
        for role, key in found.items():
            if any(isinstance(record.get(key), list | dict) for record in records):
                raise _nested(role, key)
            alike = [each for each in keys if squashed(each) == squashed(key)]
            if any(key not in record and record.keys() & alike for record in records):
                raise InputError(
                    f"the records spell one key in several ways: {listed(alike)}. Keep to one.", "data"
                )
        types = ", ".join(f"{literal(key)}: 'VARCHAR'" for key in set(found.values()))
        marks = {
            role: Marks.of([str(record.get(key)) for record in records], options.decimal)
            for role, key in found.items()
            if role.content is Content.NUMBERS
        }
        table = f"read_json({source}, records = true, columns = {{{types}}})"
        self.receipts = [Receipt(found)]
        super().__init__(file, table, {role: name(key) for role, key in found.items()}, marks)


def _nested(role: Role, column: str) -> InputError:
    field = role.name
    return InputError(
        f"{option(field)}: {quoted(column)} holds lists or objects. Give each case a record of its own, "
        "with plain values.",
        field,
    )
