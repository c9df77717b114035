"""Nested records as rows. A dotted path names a column, and a list of one value is that value."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeAlias

from fourfold.data.columns import squashed
from fourfold.data.roles import Role
from fourfold.data.score_lists import may_hold_lists
from fourfold.data.sources import Arrays, Batch, Source
from fourfold.errors import InputError, option
from fourfold.words import listed, quoted

Keys: TypeAlias = tuple[Any, ...]
"""The keys that lead from a record to one of its values."""

DEEPEST = 10
_BATCH = 2**16
_NESTED = (list, Mapping)


class Records(Source):
    """`records` gives them afresh for each reading. `paths` leads to each role's values."""

    def __init__(
        self, records: Callable[[], Iterable[Any]], paths: Mapping[Role, Keys], decimal: str | None
    ) -> None:
        self.records, self.paths, self.decimal = records, paths, decimal

    def batches(self) -> Iterator[Batch]:
        rows = ([value_at(record, keys) for keys in self.paths.values()] for record in self.records())
        chunk = list(islice(rows, _BATCH))
        self.rows = len(chunk)
        yield self._batch(chunk)  # Even if it is empty, since it gives the roles.
        while chunk := list(islice(rows, _BATCH)):
            self.rows += len(chunk)
            yield self._batch(chunk)

    def _batch(self, rows: Sequence[Sequence[Any]]) -> Batch:
        columns = {role: [row[place] for row in rows] for place, role in enumerate(self.paths)}
        for role, values in columns.items():
            refused = Mapping if may_hold_lists(role) else _NESTED
            if any(issubclass(kind, refused) for kind in set(map(type, values))):
                raise several_values(role, dotted(self.paths[role]))
        return Arrays(columns, self.decimal).batch


def dotted(keys: Keys) -> str:
    return ".".join(map(str, keys))


def unwrapped(value: Any) -> Any:
    """A list of one value is that value, and an empty list is a gap."""
    while isinstance(value, list) and len(value) < 2:
        value = value[0] if value else None
    return value


def value_at(record: Any, keys: Keys) -> Any:
    """None if the record has no such value. A list that stands in the way is returned whole."""
    value = unwrapped(record)
    for key in keys:
        if not isinstance(value, Mapping):
            return value if isinstance(value, list) else None
        value = unwrapped(value.get(key))
    return value


def columns_of(records: Iterable[Any], *, with_lists: bool = True) -> list[Keys]:
    """The paths to values in any of the records, shallowest first.

    A key with a dot in it wins over a path that is spelt the same.
    """
    has_value: dict[Keys, bool] = {}
    for record in records:
        _add_paths(has_value, record, (), with_lists)
    parents = {keys[:depth] for keys in has_value for depth in range(len(keys))}
    columns: dict[str, Keys] = {}
    for keys in sorted(has_value, key=len):
        if keys and (has_value[keys] or keys not in parents):
            columns.setdefault(dotted(keys), keys)
    return list(columns.values())


def _add_paths(has_value: dict[Keys, bool], value: Any, keys: Keys, with_lists: bool) -> None:
    value = unwrapped(value)
    if not isinstance(value, Mapping):
        if with_lists or not isinstance(value, list):
            has_value[keys] = value is not None or has_value.get(keys, False)
    elif len(keys) < DEEPEST:
        for key, inner in value.items():
            _add_paths(has_value, inner, (*keys, key), with_lists)


def refuse_respelt(keys: Keys, columns: Sequence[Keys], records: Iterable[Any]) -> None:
    """A record with "Actual" in place of "actual" would be left out as having no label."""
    alike = [other for other in columns if squashed(dotted(other)) == squashed(dotted(keys))]
    if len(alike) < 2:
        return
    for record in records:
        if not _has(record, keys) and any(_has(record, other) for other in alike):
            spellings = listed(map(dotted, alike))
            raise InputError(f"the records spell one key in several ways: {spellings}. Keep to one.", "data")


def _has(record: Any, keys: Keys) -> bool:
    parent = value_at(record, keys[:-1])
    return isinstance(parent, Mapping) and keys[-1] in parent


def several_values(role: Role, name: str) -> InputError:
    return InputError(
        f"{option(role.name)}: {quoted(name)} holds lists or objects in some rows. "
        "Give each case a row of its own, with one plain value there.",
        role.name,
    )
