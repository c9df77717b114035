"""Leaving out the rows that `where` and `ignore` name. It follows counting, so every engine agrees."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from fourfold.data.coded import Array, Coded
from fourfold.data.labels import refuse_mixed_spellings, word_of
from fourfold.data.roles import ACTUAL, WHERE, Role
from fourfold.options import Options
from fourfold.spelling import in_order, spelt
from fourfold.words import listed, quoted


class Excluded(NamedTuple):
    """The cases that `where` filtered out, and those of the rest that `ignore` did."""

    filtered: int
    ignored: int
    unmatched: Mapping[tuple[str, str], str]
    """A sentence on each column and value of `where` that no row holds."""

    def plus(self, other: Excluded) -> Excluded:
        unmatched = {pair: sentence for pair, sentence in self.unmatched.items() if pair in other.unmatched}
        return Excluded(self.filtered + other.filtered, self.ignored + other.ignored, unmatched)


def select(keys: Mapping[Role, Coded], cases: Array, options: Options) -> tuple[Array, Excluded]:
    """Which entries to keep, and an account of the others."""
    wanted = np.ones(len(cases), bool)
    unmatched = {}
    for role, name in zip(WHERE.among(keys), dict(options.where), strict=True):
        values = [value for column, value in options.where if column == name]
        holds, absent = _look_for(values, keys[role], quoted(name), options.labels)
        wanted &= holds
        for value in absent:
            found = sorted(set(map(spelt, keys[role].labels)), key=in_order)
            unmatched[name, value] = (
                f"No row has {quoted(value)} in {quoted(name)}, which holds {listed(found)}."
            )
    kept = wanted
    if options.ignore:
        is_ignored, _ = _look_for(options.ignore, keys[ACTUAL], ACTUAL.name, options.labels)
        kept = wanted & ~is_ignored
    return kept, Excluded(int(cases[~wanted].sum()), int(cases[wanted & ~kept].sum()), unmatched)


def _look_for(values: Sequence[str], column: Coded, name: str, mode: str | None) -> tuple[Array, list[str]]:
    """Which entries hold one of the values, and the values that none holds.

    If a value fits two spellings, they may not both be meant, unless both were given.
    """
    spell = str if mode == "exact" else word_of
    words, texts = set(map(spell, values)), list(map(spelt, column.labels))
    fitting = {text: word for text in texts if (word := spell(text)) in words}
    if mode is None and not fitting.keys() <= set(values):
        refuse_mixed_spellings(fitting, name)
    holds = np.array([text in fitting for text in texts], bool)[column.codes]
    return holds, [value for value in values if spell(value) not in fitting.values()]
