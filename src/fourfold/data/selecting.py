"""Leaving out the rows that `where` and `ignore` name. It follows counting, so every engine agrees."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from fourfold.data.coded import Array, Coded
from fourfold.data.roles import ACTUAL, WHERE, Role
from fourfold.options import Options
from fourfold.spelling import in_order, loosely, spelt
from fourfold.words import listed, quoted


class Excluded(NamedTuple):
    """The cases that `where` filtered out, and those of the rest that `ignore` did."""

    filtered: int = 0
    ignored: int = 0
    unmatched: str = ""
    """A sentence on a value of `where` that no row holds."""

    def plus(self, other: Excluded) -> Excluded:
        unmatched = self.unmatched and other.unmatched
        return Excluded(self.filtered + other.filtered, self.ignored + other.ignored, unmatched)


def select(keys: Mapping[Role, Coded], cases: Array, options: Options) -> tuple[Array, Excluded]:
    """Which entries to keep, and an account of the others."""
    is_exact = options.labels == "exact"
    wanted = np.ones(len(cases), bool)
    unmatched = ""
    for role, name in zip(WHERE.among(keys), dict(options.where), strict=True):
        values = [value for column, value in options.where if column == name]
        wanted &= _holds(keys[role], values, is_exact)
        for value in values:
            if not _holds(keys[role], [value], is_exact).any():
                found = sorted(set(map(spelt, keys[role].labels)), key=in_order)
                unmatched = f"No row has {quoted(value)} in {quoted(name)}, which holds {listed(found)}."
    kept = wanted & ~_holds(keys[ACTUAL], options.ignore, is_exact) if options.ignore else wanted
    return kept, Excluded(int(cases[~wanted].sum()), int(cases[wanted & ~kept].sum()), unmatched)


def _holds(column: Coded, values: Collection[str], is_exact: bool) -> Array:
    spell = str if is_exact else loosely
    wanted = set(map(spell, values))
    matches: Array = np.array([spell(spelt(label)) in wanted for label in column.labels], bool)[column.codes]
    return matches
