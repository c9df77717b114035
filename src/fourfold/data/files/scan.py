"""Counting and streaming a file's rows through DuckDB."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import duckdb
import numpy as np

from fourfold.data.amounts import Marks, as_counts, as_numbers, refuse_total, refuse_weights
from fourfold.data.coded import Coded, most_labels, refuse_too_many
from fourfold.data.counting import regrouped
from fourfold.data.files.duck import connected, name, run
from fourfold.data.files.opening import File
from fourfold.data.precision import LARGEST_EXACT
from fourfold.data.roles import COUNT, WEIGHT, Content, Role, holding
from fourfold.data.sources import Batch, Source
from fourfold.data.sums import CASES, case_terms
from fourfold.data.tally import Tally
from fourfold.formula.tree import Arithmetic

_BATCH = 2**18
_FEW_ROWS = 20_000
_SQL: Arithmetic = {sign: f"({{}} {sign} {{}})".format for sign in "+-*/"}


class Scan(Source):
    """A file as a table function in SQL, with an expression for each role.

    `marks` has an entry for each numeric role that is stored as text. `keep` picks the rows that are data.
    """

    def __init__(
        self,
        file: File,
        table: str,
        columns: Mapping[Role, str],
        marks: Mapping[Role, Marks],
        keep: str = "true",
    ) -> None:
        self.file, self.table, self.columns, self.marks, self.keep = file, table, columns, marks, keep

    def tally(self, first: int | None = None) -> Tally:
        """The tally of the whole file, or of its `first` rows."""
        # A count is one more key. Weights are summed, unless some need the slower reader of numbers.
        labelled = holding(Content.LABELS, self.columns)
        keyed = [role for role in self.columns if role != WEIGHT]
        picked = [f"{self.columns[role]} AS {role.key}" for role in keyed]
        terms = case_terms({role: role.key for role in holding(Content.NUMBERS, self.columns)}, _SQL)
        sums = [f"count(*) AS {CASES}", *(f"fsum({term}) AS {total}" for total, term in terms.items())]
        if WEIGHT in self.columns:
            picked.append(f"{self._number(WEIGHT)}::DOUBLE AS {WEIGHT.key}")
            sums += [f"{function}({WEIGHT.key}) AS weight_{function}" for function in ("min", "max", "count")]
        rows = f"SELECT {', '.join(picked)} FROM {self.table} WHERE {self.keep}"
        if first:
            rows += f" LIMIT {first}"
        selected = ", ".join([*(role.key for role in keyed), *sums])
        with connected(self.file) as connection:
            run(connection, f"CREATE TEMP TABLE counted AS SELECT {selected} FROM ({rows}) GROUP BY ALL")
            table = _Table(connection, "counted", keyed).fetch()
        totals = {total: np.asarray(table[total]) for total in (CASES, *terms)}
        self.rows = int(totals[CASES].sum())
        if WEIGHT in self.columns:
            if not len(totals[CASES]) or not np.array_equal(table["weight_count"], totals[CASES]):
                return super().tally()
            refuse_weights(table["weight_min"].min(), table["weight_max"].max())
        if COUNT in self.columns:
            counts = as_counts(table[COUNT.key])
            refuse_total(counts * totals[CASES].astype(float))
            totals = {total: counts * values for total, values in totals.items()}
        return regrouped({role: table[role.key] for role in labelled}, totals)

    def batches(self) -> Iterator[Batch]:
        """The wanted columns are copied to a table that spills to disk, and handed over a slice at a time."""
        numeric = holding(Content.NUMBERS, self.columns)
        picked = [
            f"{self._number(role) if role in numeric else sql} AS {role.key}"
            for role, sql in self.columns.items()
        ]
        picked += [
            f"CASE WHEN {self._number(role)} IS NULL THEN {self.columns[role]} END AS {role.key}_text"
            for role in self.marks
        ]
        with connected(self.file) as connection:
            run(
                connection,
                f"CREATE TEMP TABLE picked AS SELECT {', '.join(picked)} FROM {self.table} WHERE {self.keep}",
            )
            table = _Table(connection, "picked", self.columns.keys() - numeric)
            self.rows = table.rows
            for start in range(0, table.rows or 1, _BATCH):
                rows = f"rowid >= {start} AND rowid < {start + _BATCH}"
                fetched = table.fetch(rows, [role.key for role in self.columns])
                batch = {role: fetched[role.key] for role in self.columns}
                for role in numeric:
                    batch[role] = as_numbers(batch[role], role.name)
                    if role in self.marks and np.isnan(batch[role]).any():
                        texts = f"{role.key}_text"
                        rest = table.fetch(f"{rows} AND {texts} IS NOT NULL", ["rowid", texts])
                        batch[role][rest["rowid"] - start] = as_numbers(
                            rest[texts], role.name, self.marks[role]
                        )
                yield batch

    def _number(self, role: Role) -> str:
        """DuckDB reads the plain numbers.

        Any other text gives null, and is left to the one reader of numbers.
        """
        text = self.columns[role]
        if role not in self.marks:
            return text
        # DuckDB would take 1_0 and +-5 as numbers.
        is_plain = f"NOT contains({text}, '_') AND NOT contains({text}, '+-')"
        if self.marks[role].decimal == ",":
            text = f"translate({text}, ',.', '.?')"
        number = f"TRY_CAST(CASE WHEN {is_plain} THEN {text} END AS DOUBLE)"
        # A whole number this large would lose digits.
        return f"CASE WHEN abs({number}) < {LARGEST_EXACT} THEN {number} END"


class _Table:
    """A temporary table. Its label columns come back as codes, since making a string for each row is slow."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, table: str, texts: Collection[Role]) -> None:
        self.connection, self.table, self.texts = connection, table, {role.key for role in texts}
        self.rows = connection.execute(f"SELECT count(*) FROM {table}").fetchall()[0][0]
        self.labels: dict[str, list[str | None]] = {}
        for role in holding(Content.LABELS, texts) if self.rows > _FEW_ROWS else ():
            distinct = f"SELECT DISTINCT {role.key}::VARCHAR FROM {table} WHERE {role.key} IS NOT NULL"
            run(
                connection,
                f"CREATE TEMP TYPE {role.key}_label AS ENUM ({distinct} LIMIT {most_labels(role) + 1})",
            )
            labels = connection.execute(f"SELECT enum_range(NULL::{role.key}_label)").fetchall()[0][0]
            refuse_too_many(role, len(labels))
            self.labels[role.key] = [*labels, None]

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
