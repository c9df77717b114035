"""The decimal mark of each column of numbers."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from fourfold.data.amounts import Marks
from fourfold.data.roles import Role
from fourfold.numbers import typed

_LARGE_WHOLE = re.compile(r"[+-]?[0-9]{3,}|[+-]?[1-9][0-9]{0,2}(\.[0-9]{3}){2,}")
_ENOUGH = 1000


@dataclass
class Signs:
    """What a column's values show of its marks."""

    marks: Marks
    has_open_point: bool = False
    """Whether it has a value such as 1.004."""
    has_large_whole: bool = False
    """Whether it has a value such as 950 or 1.200.000."""

    @classmethod
    def of(cls, values: Iterable[Any]) -> "Signs":
        """The values are read until enough have settled it."""
        signs = cls(Marks())
        telling: list[str] = []
        for value in values:
            text = value.strip() if isinstance(value, str) else ""
            if typed.either_way(text):
                signs.has_open_point |= "." in text
            elif _LARGE_WHOLE.fullmatch(text):
                signs.has_large_whole = True
            elif ("." in text or "," in text) and any(map(str.isdigit, text)):
                telling.append(text)
                if len(telling) == _ENOUGH:
                    break
        signs.marks = Marks.of(telling, None)
        return signs


def marks_of(signs: Mapping[Role, Signs], has_semicolons: bool) -> dict[Role, Marks]:
    """A column that shows no mark follows the others. A point that may mark thousands is left open."""
    shown = {each.marks for each in signs.values() if each.marks.decimal}
    shared = max(shown) if len({marks.decimal for marks in shown}) == 1 else Marks()
    found = {}
    for role, each in signs.items():
        found[role] = each.marks if each.marks.decimal else shared
        if not found[role].decimal and each.has_open_point and (has_semicolons or each.has_large_whole):
            found[role] = Marks(",", sure=False)
    return found
