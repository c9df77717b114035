"""Values that are worked out when they are first read."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, Generic, TypeVar

from fourfold.words import listed

V = TypeVar("V")


class Lazy(Mapping[str, V], Generic[V]):
    """A mapping that makes each value from its source. `spell` turns another form of a key into the key.

    Unless it `keeps` them, it makes a value each time.
    """

    def __init__(
        self,
        sources: Mapping[str, Any],
        make: Callable[[Any], V],
        spell: Callable[[Any], Any] = str,
        keeps: bool = True,
    ) -> None:
        self._sources, self._make, self._spell, self._keeps = sources, make, spell, keeps
        self._made: dict[str, V] = {}

    def __getitem__(self, key: Any) -> V:
        if key in self._made:
            return self._made[key]
        if key not in self._sources and (key := self._spell(key)) in self._made:
            return self._made[key]
        value = self._make(self._sources[key])
        if self._keeps:
            self._made[key] = value
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._sources)

    def __contains__(self, key: Any) -> bool:
        return key in self._sources or self._spell(key) in self._sources

    def __len__(self) -> int:
        return len(self._sources)

    def __repr__(self) -> str:
        return f"<mapping of {listed(self, 20)}>"


@dataclass(frozen=True, eq=False, repr=False)
class Caching:
    """A record with cached properties. Only its fields are pickled, and the rest is worked out again."""

    def __getstate__(self) -> dict[str, Any]:
        return fields_of(self)


def fields_of(record: Caching) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}
