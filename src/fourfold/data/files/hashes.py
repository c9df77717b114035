"""Counting the different values of long columns, by their hashes, in a table that spills to disk."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import duckdb

from fourfold.data.clusters import Variety
from fourfold.data.files.duck import connected, literal, run, unreadable_if_it_fails
from fourfold.data.files.opening import File
from fourfold.spelling import MISSING

_SEPARATOR = "\0"


class Hashes:
    def __init__(self, connection: duckdb.DuckDBPyConnection, file: File) -> None:
        self.connection, self.file = connection, file
        connection.execute("CREATE TEMP TABLE hashes (hash UBIGINT)")

    def add_column(self, query: str, header: str) -> None:
        """The values that a query gives, less gaps and repeats of the header. 7.0 is 7."""
        texts = f"SELECT #1 AS text FROM ({query})"
        gaps = ", ".join(map(literal, sorted({*MISSING, header.lower()})))
        value = "CASE WHEN suffix(text, '.0') THEN left(text, -2) ELSE text END"
        # No gap starts with a digit, which is far quicker to see.
        starts_with_digit = "ascii(text) BETWEEN ascii('0') AND ascii('9')"
        is_filled = f"CASE WHEN {starts_with_digit} THEN true ELSE lower(trim(text)) NOT IN ({gaps}) END"
        hashed = f"SELECT hash({value}) FROM ({texts}) WHERE {is_filled}"
        with unreadable_if_it_fails(self.file):
            run(self.connection, f"INSERT INTO hashes {hashed}")

    def variety_with(self, texts: Collection[str], rows: int) -> Variety:
        """That of the columns, along with some different texts that fill so many rows."""
        [(own_rows,)] = self.connection.execute("SELECT count(*) FROM hashes").fetchall()
        if texts:
            # A list is far slower to hand over than one text.
            self.connection.execute(
                "INSERT INTO hashes SELECT hash(unnest(string_split(?, ?)))",
                [_SEPARATOR.join(texts).encode(errors="replace").decode(), _SEPARATOR],
            )
        run(self.connection, "SELECT count(*) FROM (SELECT hash FROM hashes GROUP BY hash)")
        [(values,)] = self.connection.fetchall()
        return Variety(values, own_rows + rows)


@contextmanager
def hashes_in(file: File) -> Iterator[Hashes]:
    with connected(file) as connection:
        yield Hashes(connection, file)
