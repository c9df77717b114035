"""The types of the public calls' arguments."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from fourfold.numbers.typed import Typed

Number: TypeAlias = Typed | None
Column: TypeAlias = Any
"""A value for each row or, with `data`, the name of a column."""
Data: TypeAlias = Any
Label: TypeAlias = object
"""One label, or a list of them."""
Classes: TypeAlias = str | Iterable[object] | None
Conditions: TypeAlias = str | Sequence[str] | Mapping[str, object] | None
Gates: TypeAlias = str | Sequence[str] | None
Lines: TypeAlias = str | int | Iterable[int] | None
Layout: TypeAlias = Literal["predicted-rows", "actual-rows"] | None
IntervalMethod: TypeAlias = Literal["wilson", "exact"] | None
Spellings: TypeAlias = Literal["exact", "loose"] | None
Missing: TypeAlias = Literal["drop", "wrong"] | None
Quotes: TypeAlias = Literal["csv", "literal"] | None
DecimalMark: TypeAlias = Literal["point", "comma"] | None
