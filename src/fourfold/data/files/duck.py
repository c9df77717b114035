"""Counting and streaming a file through DuckDB."""

import os
import re
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

import duckdb
import numpy as np

from fourfold.data.amounts import Marks, as_numbers
from fourfold.data.coded import MAX_LABELS, TooManyLabels, encode
from fourfold.data.columns import LABEL_ROLES, NUMERIC_ROLES
from fourfold.data.counting import Tally, regrouped
from fourfold.data.files.opening import File
from fourfold.data.sources import Batch, Source, progress
from fourfold.errors import InputError
from fourfold.words import shortened

BATCH = 2**19
_MEMORY = "400MB"


class Unreadable(InputError):
    """DuckDB could not read the file as it is."""


class Scan(Source):
    """A file as a table function in SQL, with an expression for each role.

    `marks` has an entry for each numeric role that is stored as text. `keep` picks the rows that are data.
    """

    def __init__(
        self,
        file: File,
        table: str,
        columns: Mapping[str, str],
        marks: Mapping[str, Marks],
        keep: str = "true",
    ) -> None:
        self.file, self.table, self.columns, self.marks, self.keep = file, table, columns, marks, keep

    def tally(self, first: int | None = None) -> Tally:
        """The tally of the whole file, or of its `first` rows."""
        if self.columns.keys() - set(LABEL_ROLES):
            return super().tally()
        keys = [f"k{place}" for place in range(len(self.columns))]
        picked = ", ".join(
            f"{self.columns[role]} AS {key}"
            for role, key in zip((r for r in LABEL_ROLES if r in self.columns), keys, strict=True)
        )
        rows = f"SELECT {picked} FROM {self.table} WHERE {self.keep}" + (f" LIMIT {first}" if first else "")
        with connected(self.file) as connection:
            run(
                connection,
                f"CREATE TEMP TABLE counted AS SELECT *, count(*) AS cases FROM ({rows}) GROUP BY ALL",
            )
            if connection.execute("SELECT count(*) FROM counted").fetchall()[0][0] > MAX_LABELS:
                distinct = ", ".join(f"approx_count_distinct({key})" for key in keys)
                if max(connection.execute(f"SELECT {distinct} FROM counted").fetchall()[0]) > 3 * MAX_LABELS:
                    raise TooManyLabels
            table = connection.execute(
                f"SELECT {', '.join(f'{key}::VARCHAR AS {key}' for key in keys)}, cases FROM counted"
            ).fetchnumpy()
        return regrouped([encode(table[key]) for key in keys], np.asarray(table["cases"]))

    def batches(self) -> Iterator[Batch]:
        """The wanted columns are copied to a table that spills to disk, and handed over a slice at a time."""
        picked = ", ".join(self._projection(role, expression) for role, expression in self.columns.items())
        with connected(self.file) as connection:
            run(
                connection, f"CREATE TEMP TABLE picked AS SELECT {picked} FROM {self.table} WHERE {self.keep}"
            )
            for start in range(
                0, connection.execute("SELECT count(*) FROM picked").fetchall()[0][0] or 1, BATCH
            ):
                rows = f"FROM picked WHERE rowid >= {start} AND rowid < {start + BATCH}"
                batch: dict[str, Any] = connection.execute(
                    f"SELECT {', '.join(map(name, self.columns))} {rows}"
                ).fetchnumpy()
                for role in self.columns.keys() & NUMERIC_ROLES:
                    batch[role] = as_numbers(batch[role], role)
                    if role in self.marks and np.isnan(batch[role]).any():
                        rest = connection.execute(
                            f"SELECT rowid AS place, {role}_text AS text {rows} AND {role}_text IS NOT NULL"
                        ).fetchnumpy()
                        batch[role][rest["place"] - start] = as_numbers(rest["text"], role, self.marks[role])
                yield batch

    def _projection(self, role: str, expression: str) -> str:
        if role not in self.marks:
            return f"{expression}{'' if role in NUMERIC_ROLES else '::VARCHAR'} AS {name(role)}"
        # DuckDB reads the plain numbers. Any other text is kept, for the one reader of numbers to judge.
        plain = (
            f"translate({expression}, ',._', '.??')"
            if self.marks[role].decimal == ","
            else f"replace({expression}, '_', '?')"
        )
        return f"TRY_CAST({plain} AS DOUBLE) AS {name(role)}, CASE WHEN TRY_CAST({plain} AS DOUBLE) IS NULL THEN {expression} END AS {role}_text"


@contextmanager
def connected(file: File) -> Iterator[duckdb.DuckDBPyConnection]:
    settings: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "temp_directory": str(file.scratch / "spill"),
        "memory_limit": _MEMORY,
        "threads": min(4, os.cpu_count() or 1),
    }
    try:
        with duckdb.connect(config=settings) as connection:
            connection.execute("SET enable_progress_bar = true; SET enable_progress_bar_print = false")
            yield connection
    except duckdb.Error as error:
        reason = str(error).partition("\n")[0].replace(str(file.path), file.path.name).partition("Error: ")[2]
        raise Unreadable(
            f"the file cannot be read ({shortened(reason, 200)}). Mend it, or save it again.", "data"
        ) from None


def run(connection: duckdb.DuckDBPyConnection, sql: str) -> None:
    """Run a long statement on another thread, so that this one can report progress and hear Ctrl-C."""
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(connection.execute, sql)
        try:
            while not wait([running], 0.2).done:
                progress.get()(max(connection.query_progress(), 0) / 100)
        finally:
            if not running.done():
                connection.interrupt()
        running.result()


def name(text: str) -> str:
    """Text as an SQL name."""
    return '"' + text.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Text as an SQL string."""
    return "'" + text.replace("'", "''") + "'"


def location(file: File) -> str:
    """The file's path as an SQL string. DuckDB would take it as a pattern, and read folders as columns."""
    return literal(re.sub(r"[*?[]", r"[\g<0>]", str(file.path))) + ", hive_partitioning = false"


def compression(file: File) -> str:
    return f"compression = '{'gzip' if file.gzipped else 'uncompressed'}'"
