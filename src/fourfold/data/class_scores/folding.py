"""Folding rows of scores that are in memory into sums, which do not grow with the rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from fourfold.data.class_scores.across import Term
from fourfold.data.class_scores.judging import judged, positive_score
from fourfold.data.class_scores.matching import Matching
from fourfold.data.coded import Array, Coded, recoded
from fourfold.data.counting import merged, regrouped
from fourfold.data.roles import ACTUAL, SCORE, Content, Role, holding
from fourfold.data.sums import CASES, WEIGHTS, case_terms
from fourfold.data.tally import Tally
from fourfold.formula.arithmetic import OPERATORS
from fourfold.options import Options

_SCORES_AT_ONCE, _FEWEST_ROWS = 2**18, 2**9


class _Block:
    """`Across` for NumPy. The `columns` are the rows of one array, so a term takes them all at once."""

    def __init__(self, columns: Sequence[Array] | Array) -> None:
        self.columns = np.array(columns)
        self.places = np.arange(len(columns), dtype=np.min_scalar_type(-len(columns) - 1))[:, None]
        self.is_missing = np.isnan(self.columns)
        self.columns[self.is_missing] = 0

    def gaps(self) -> Array:
        return np.asarray(self.is_missing.sum(axis=0, dtype=self.places.dtype))

    def total(self, term: Term) -> Array:
        return np.asarray(term(self.places, self.columns).sum(axis=0))

    def largest(self, term: Term) -> Array:
        return np.asarray(term(self.places, self.columns).max(axis=0))

    def at(self, places: Array) -> Array:
        return self.columns[places, np.arange(len(places))]

    def only(self, places: Sequence[int]) -> _Block:
        return _Block(self.columns[list(places)])

    def of(self, columns: Sequence[Array]) -> _Block:
        return _Block(columns)

    def reaches(self, values: Array, threshold: float, from_above: bool) -> Array:
        return np.asarray(values <= threshold if from_above else values >= threshold)

    def where(self, condition: Array, then: Any, otherwise: Any) -> Array:
        return np.asarray(np.where(condition, then, otherwise))

    def flag(self, condition: Array) -> Array:
        return np.asarray(condition.view(np.int8))

    def wide(self, values: Array) -> Array:
        return values.astype(float, copy=False)

    def log(self, values: Array) -> Array:
        return np.asarray(np.log(values))

    def ceiling(self, values: Array) -> Array:
        return np.asarray(np.ceil(values), np.int8)


def folded(tally: Tally, matching: Matching, options: Options) -> Tally:
    """The tally without its scores, counted by what they come to."""
    if not tally.scores:
        return tally
    return merged(_summed(tally, rows, found) for rows, found in judged_blocks(tally, matching, options))


def judged_blocks(
    tally: Tally, matching: Matching, options: Options
) -> Iterator[tuple[slice, dict[Role, Array]]]:
    own = own_places(tally, matching)
    for rows, block in _blocks(tally):
        with np.errstate(all="ignore"):  # Rows that are no probabilities are refused by their state.
            found = judged(block, own[rows], matching, options)
        yield rows, found


def own_places(tally: Tally, matching: Matching) -> Array:
    """For each entry, the place of its actual class's column."""
    actual = tally.keys[ACTUAL]
    return recoded(actual, matching.places_of(actual), np.min_scalar_type(-matching.size - 1))


def positive_scores(tally: Tally, matching: Matching) -> Array:
    """The one score of each row that a threshold applies to, or NaN."""
    with np.errstate(all="ignore"):
        parts = [np.where(each.gaps(), np.nan, positive_score(each, matching)) for _, each in _blocks(tally)]
    return np.concatenate(parts)


def columns_in(tally: Tally) -> list[Array]:
    return [tally.scores[role] for role in SCORE.among(tally.scores)]


def _blocks(tally: Tally) -> Iterator[tuple[slice, _Block]]:
    columns = columns_in(tally)
    step = max(_SCORES_AT_ONCE // len(columns), _FEWEST_ROWS)
    for start in range(0, max(len(tally), 1), step):
        rows = slice(start, start + step)
        yield rows, _Block([each[rows] for each in columns])


def _summed(tally: Tally, rows: slice, found: dict[Role, Array]) -> Tally:
    keys: dict[Role, Any] = {role: Coded(each.labels, each.codes[rows]) for role, each in tally.keys.items()}
    keys.update({role: found[role] for role in holding(Content.LABELS, found)})
    sums = {CASES: tally.cases[rows], **{name: each[rows] for name, each in tally.sums.items()}}
    amounts = sums.get(WEIGHTS, sums[CASES])
    with np.errstate(all="ignore"):
        terms = {name: amounts * term for name, term in case_terms(found, OPERATORS).items()}
        return regrouped(keys, {**sums, **terms})
