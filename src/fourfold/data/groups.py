"""The groups that one or more columns put entries in."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from fourfold.data.coded import MAX_LABELS, Array, Coded, TooManyLabels, recoded
from fourfold.data.counting import crossed
from fourfold.data.labels import reconcile_groups
from fourfold.data.readings import rows_by_code
from fourfold.data.roles import BY
from fourfold.data.tally import Tally
from fourfold.options import Options


@dataclass(frozen=True, eq=False)
class Groups:
    """Entry i is in the group called `names[codes[i]]`."""

    names: Sequence[str]
    codes: Array

    @staticmethod
    def of(columns: Sequence[Coded], spellings: str | None) -> Groups:
        """Several columns are crossed, and their groups are named like "F, north"."""
        reconciled = []
        for column in columns:
            names, places = reconcile_groups(column.labels, spellings)
            reconciled.append(Coded(names, recoded(column, places)))
        if len(reconciled) == 1:
            return Groups(*reconciled[0])
        combinations, codes = crossed(reconciled)
        if len(combinations) > MAX_LABELS:
            raise TooManyLabels
        return Groups(list(map(_name, combinations)), codes)

    @staticmethod
    def in_tally(tally: Tally, options: Options) -> Groups | None:
        if BY not in tally.keys:
            return None
        return Groups.of([tally.keys[role] for role in BY.among(tally.keys)], options.labels)

    @cached_property
    def entries(self) -> list[Array]:
        """The places of each group's entries."""
        return rows_by_code(self.codes, len(self.names))


def _name(parts: Sequence[Any]) -> str:
    """A part that holds the separator is quoted, so that no two groups share a name."""
    return ", ".join(f'"{part}"' if ", " in part else part for part in parts)
