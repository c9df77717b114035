"""A Parquet file's columns under the names that it stores, with a dotted path to each field of a struct."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import duckdb

from fourfold.data.files.duck import name


class Field(NamedTuple):
    """One node of the stored schema."""

    name: str
    type: str
    is_float16: bool
    children: tuple["Field", ...]


class Column(NamedTuple):
    """`kind` is DuckDB's name for its type. `has_several` is SQL that finds a list of several values.

    `whole_list` is SQL for the list, if the column is just one list of plain values.
    """

    name: str
    sql: str
    kind: str
    has_several: str = ""
    whole_list: str = ""

    @property
    def suits_numpy(self) -> bool:
        """Whether it is a number that reaches NumPy unchanged."""
        return self.kind.removeprefix("u") in _NUMPY_KINDS


_NUMPY_KINDS = ("boolean", "tinyint", "smallint", "integer", "bigint", "float", "double")


def stored_fields(connection: duckdb.DuckDBPyConnection, schema: str) -> tuple[Field, ...]:
    selected = "name, duckdb_type, logical_type IS NOT DISTINCT FROM 'Float16Type()', num_children"
    nodes = iter(connection.execute(f"SELECT {selected} FROM {schema}").fetchall())

    def next_field() -> Field:
        stored_name, kind, is_float16, children = next(nodes)
        return Field(stored_name, kind, is_float16, tuple([next_field() for _ in range(children or 0)]))

    return next_field().children


def columns_of(fields: Sequence[Field], table: duckdb.DuckDBPyRelation) -> list[Column]:
    """DuckDB renames a column whose name repeats another's in any letter case, so they go by place."""
    plain, nested = [], []
    for field, given, kind in zip(fields, table.columns, table.types, strict=True):
        for column in _leaves(Column(field.name, name(given), ""), field, kind):
            if column.name == field.name:
                plain.append(column)
            else:
                nested.append(column)
    taken = {column.name for column in plain}
    return [*plain, *(column for column in nested if column.name not in taken)]


def _leaves(column: Column, field: Field, kind: Any) -> Iterator[Column]:
    if kind.id == "list":
        several = " OR ".join(filter(None, [column.has_several, f"len({column.sql}) > 1"]))
        [(_, inner)] = kind.children
        is_flat = not column.has_several and inner.id not in ("list", "struct", "map")
        first = column._replace(
            sql=f"{column.sql}[1]", has_several=several, whole_list=column.sql if is_flat else ""
        )
        yield from _leaves(first, field, inner)
    elif kind.id == "struct":
        while len(field.children) == 1 and field.children[0].children and field.type.endswith("]"):
            field = field.children[0]  # A list is stored as groups of one field.
        for place, (child, (_, inner)) in enumerate(zip(field.children, kind.children, strict=False), 1):
            sql = f"struct_extract_at({column.sql}, {place})"
            yield from _leaves(column._replace(name=f"{column.name}.{child.name}", sql=sql), child, inner)
    elif kind.id == "map":
        yield column._replace(kind=kind.id, has_several="true")
    else:
        while field.children:
            field = field.children[0]
        yield column._replace(kind="float16" if field.is_float16 else kind.id)
