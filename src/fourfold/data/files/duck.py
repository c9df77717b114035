"""Counting and streaming a file through DuckDB."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any

import duckdb
import numpy as np

from fourfold.data.amounts import Marks, as_counts, as_numbers, refuse_total, refuse_weights
from fourfold.data.coded import MAX_SPELLINGS, Coded, TooManyLabels
from fourfold.data.columns import LABEL_ROLES, NUMERIC_ROLES
from fourfold.data.counting import Tally, regrouped
from fourfold.data.files.opening import File
from fourfold.data.sources import Batch, Source, progress
from fourfold.errors import InputError
from fourfold.words import shortened

BATCH = 2**18
UNCOMPRESSED = "compression = 'uncompressed'"
"""A file is unpacked when it is opened, but DuckDB would go by its name."""
_FEW_ROWS = 20_000
_THREADS = min(4, os.cpu_count() or 1)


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
        # A count is one more key. Weights are summed, unless some need the slower reader of numbers.
        keys = [name(role) for role in (*LABEL_ROLES, "count") if role in self.columns]
        sums = "count(*) AS cases"
        if "weight" in self.columns:
            sums += (
                ", fsum(w) AS weights, fsum(w * w) AS squares, min(w) AS least, max(w) AS most, "
                "count(w) AS plain"
            )
        picked = [f"{sql} AS {name(role)}" for role, sql in self.columns.items() if role != "weight"]
        picked += [f"{self._number('weight')}::DOUBLE AS w"] if "weight" in self.columns else []
        rows = f"SELECT {', '.join(picked)} FROM {self.table} WHERE {self.keep}" + (
            f" LIMIT {first}" if first else ""
        )
        with connected(self.file) as connection:
            run(
                connection,
                f"CREATE TEMP TABLE counted AS SELECT {', '.join(keys)}, {sums} FROM ({rows}) GROUP BY ALL",
            )
            table = _Table(connection, "counted", self.columns.keys() - {"weight"}).fetch()
        cases, weights = np.asarray(table["cases"]), None
        if "weight" in self.columns:
            if not len(cases) or not np.array_equal(table["plain"], cases):
                return super().tally()
            refuse_weights(table["least"].min(), table["most"].max())
            weights = np.stack([table["weights"], table["squares"]])
        if "count" in self.columns:
            counts = as_counts(table["count"])
            refuse_total(counts * cases.astype(float))
            cases, weights = counts * cases, None if weights is None else counts * weights
        return regrouped([table[role] for role in LABEL_ROLES if role in table], cases, weights)

    def batches(self) -> Iterator[Batch]:
        """The wanted columns are copied to a table that spills to disk, and handed over a slice at a time."""
        picked = [
            f"{self._number(role) if role in NUMERIC_ROLES else sql} AS {name(role)}"
            for role, sql in self.columns.items()
        ]
        picked += [
            f"CASE WHEN {self._number(role)} IS NULL THEN {self.columns[role]} END AS {role}_text"
            for role in self.marks
        ]
        with connected(self.file) as connection:
            run(
                connection,
                f"CREATE TEMP TABLE picked AS SELECT {', '.join(picked)} FROM {self.table} WHERE {self.keep}",
            )
            table = _Table(connection, "picked", self.columns.keys() - NUMERIC_ROLES)
            for start in range(0, table.rows or 1, BATCH):
                rows = f"rowid >= {start} AND rowid < {start + BATCH}"
                batch = table.fetch(rows, self.columns)
                for role in self.columns.keys() & NUMERIC_ROLES:
                    batch[role] = as_numbers(batch[role], role)
                    if role in self.marks and np.isnan(batch[role]).any():
                        rest = table.fetch(f"{rows} AND {role}_text IS NOT NULL", ["rowid", f"{role}_text"])
                        batch[role][rest["rowid"] - start] = as_numbers(
                            rest[f"{role}_text"], role, self.marks[role]
                        )
                yield batch

    def _number(self, role: str) -> str:
        """DuckDB reads the plain numbers.

        Any other text gives null, and is left to the one reader of numbers.
        """
        text = self.columns[role]
        if role not in self.marks:
            return text
        if self.marks[role].decimal == ",":
            return f"TRY_CAST(translate({text}, ',._', '.??') AS DOUBLE)"
        return f"TRY_CAST(CASE WHEN NOT contains({text}, '_') THEN {text} END AS DOUBLE)"


class _Table:
    """A temporary table. Its label columns come back as codes, since making a string for each row is slow."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, table: str, texts: Collection[str]) -> None:
        self.connection, self.table, self.texts = connection, table, texts
        self.rows = connection.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0]
        self.labels: dict[str, list[str | None]] = {}
        for role in texts if self.rows > _FEW_ROWS else ():
            if role in LABEL_ROLES:
                distinct = (
                    f"SELECT DISTINCT {name(role)}::VARCHAR FROM {table} WHERE {name(role)} IS NOT NULL"
                )
                run(
                    connection,
                    f"CREATE TEMP TYPE {role}_label AS ENUM ({distinct} LIMIT {MAX_SPELLINGS + 1})",
                )
                labels = connection.execute(f"SELECT enum_range(NULL::{role}_label)").fetchall()[0][0]
                if len(labels) > MAX_SPELLINGS:
                    raise TooManyLabels
                self.labels[role] = [*labels, None]

    def fetch(self, where: str = "true", columns: Iterable[str] | None = None) -> dict[str, Any]:
        every = columns or [row[0] for row in self.connection.execute(f"DESCRIBE {self.table}").fetchall()]
        picked = ", ".join(f"{self._sql(column)} AS {name(column)}" for column in every)
        found: dict[str, Any] = self.connection.execute(
            f"SELECT {picked} FROM {self.table} WHERE {where}"
        ).fetchnumpy()
        return {
            key: Coded(self.labels[key], values) if key in self.labels else values
            for key, values in found.items()
        }

    def _sql(self, column: str) -> str:
        text = f"{name(column)}::VARCHAR" if column in self.texts else name(column)
        if column not in self.labels:
            return text
        return f"coalesce(enum_code({text}::{column}_label)::INTEGER, {len(self.labels[column]) - 1})"


@contextmanager
def connected(file: File) -> Iterator[duckdb.DuckDBPyConnection]:
    settings: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "temp_directory": str(file.scratch / "spill"),
        "memory_limit": f"{48 * _THREADS}MB",
        "threads": _THREADS,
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


def run(connection: duckdb.DuckDBPyConnection, sql: str, tight: bool = True) -> None:
    """Run a long statement on another thread, so that this one can report progress and hear Ctrl-C."""
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(connection.execute, sql)
        try:
            while not wait([running], 0.2).done:
                progress.get()(max(connection.query_progress(), 0) / 100)
        finally:
            if not running.done():
                connection.interrupt()
        try:
            running.result()
        except duckdb.OutOfMemoryException:
            if not tight:
                raise
            # The low limit makes long tables spill early, but very wide rows need more at once.
            connection.execute("RESET memory_limit")
            run(connection, sql, tight=False)


def name(text: str) -> str:
    """Text as an SQL name."""
    return '"' + text.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Text as an SQL string."""
    return "'" + text.replace("'", "''") + "'"


def pattern(file: File) -> str:
    """The file's path as an SQL string, escaped since DuckDB takes it as a pattern."""
    return literal(re.sub(r"[*?[]", r"[\g<0>]", str(file.path)))


def location(file: File) -> str:
    """The first arguments of a reader. Folders named like `a=1` are not to become columns."""
    return f"{pattern(file)}, hive_partitioning = false"
