"""Running SQL on a file, and writing names, text and paths in it."""

import errno
import re
from collections.abc import Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from fourfold.data.blocks import in_background
from fourfold.data.files.candidates import Unreadable
from fourfold.data.files.database import THREADS
from fourfold.data.files.opening import File
from fourfold.data.sources import progress
from fourfold.words import shortened

UNCOMPRESSED = "compression = 'uncompressed'"
"""A file is unpacked when it is opened, but DuckDB would go by its name."""
_FETCHED_ROWS = 1000


@contextmanager
def connected(file: File) -> Iterator[duckdb.DuckDBPyConnection]:
    with unreadable_if_it_fails(file), file.database.connection() as connection:
        connection.execute("SET enable_progress_bar_print = false; RESET memory_limit")
        yield connection


def streamed(file: File, query: str) -> Iterator[Any]:
    """The values of a query's one column."""
    with connected(file) as connection:
        connection.execute(query)
        while rows := connection.fetchmany(_FETCHED_ROWS):
            yield from (value for (value,) in rows)


@contextmanager
def unreadable_if_it_fails(file: File) -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        # It only ever writes to the temporary folder.
        if isinstance(error, duckdb.IOException) and "Could not write" in str(error):
            raise OSError(errno.ENOSPC, str(error).rpartition(": ")[2]) from None
        reason = str(error).partition("\n")[0].replace(str(file.path), file.path.name).partition("Error: ")[2]
        raise Unreadable(
            f"the file cannot be read ({shortened(reason, 200)}). Mend it, or save it again.", "data"
        ) from None


def run(connection: duckdb.DuckDBPyConnection, sql: str, tight: bool = True) -> None:
    """Run a long statement on another thread, so that this one can report progress and hear Ctrl-C.

    A `tight` limit on memory makes long tables spill early. It is lifted if very wide rows need more at once.
    """
    limit = f"SET memory_limit = '{48 * THREADS}MB'" if tight else "RESET memory_limit"
    statements = f"SET enable_progress_bar = true; {limit}; {sql}"
    with in_background(lambda: connection.execute(statements)) as running:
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
            run(connection, sql, tight=False)


def name(text: str) -> str:
    """Text as an SQL name."""
    return '"' + text.replace('"', '""') + '"'


def literal(text: str) -> str:
    """Text as an SQL string."""
    return "'" + text.replace("'", "''") + "'"


def pattern(path: Path) -> str:
    """A path as an SQL string, escaped since DuckDB takes it as a pattern."""
    return literal(re.sub(r"[*?[]", r"[\g<0>]", str(path)))


def location(file: File) -> str:
    """The first arguments of a reader. Folders named like `a=1` are not to become columns."""
    return f"{pattern(file.path)}, hive_partitioning = false"
