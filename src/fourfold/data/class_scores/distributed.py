"""Folding rows of scores where they lie, on Dask or Spark. One pass finds the labels, and one sums."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import add
from typing import Any

import narwhals as nw
import numpy as np

from fourfold.data.class_scores.across import Term
from fourfold.data.class_scores.gathering import marked
from fourfold.data.class_scores.judging import judged
from fourfold.data.class_scores.matching import Given, Matching
from fourfold.data.coded import Coded
from fourfold.data.labels import NO_LABEL
from fourfold.data.lazy import LazySource, is_missing
from fourfold.data.lazy import flag as as_flag
from fourfold.data.roles import ACTUAL, Content, Role
from fourfold.data.sources import Source
from fourfold.data.tally import Tally
from fourfold.errors import InputError
from fourfold.options import Options


class _Frame:
    """A frame that gains a column for each step, so that no later expression has to repeat the step."""

    def __init__(self, frame: nw.LazyFrame[Any]) -> None:
        self.frame, self.steps = frame, 0

    def kept(self, expressions: Sequence[nw.Expr]) -> list[nw.Expr]:
        names = [f"step_{self.steps + place}" for place in range(len(expressions))]
        self.steps += len(names)
        self.frame = self.frame.with_columns(**dict(zip(names, expressions, strict=True)))
        return [nw.col(name) for name in names]

    def total(self, terms: Sequence[nw.Expr]) -> nw.Expr:
        """Dask's own functions across columns line their rows up by index, which may repeat."""
        while len(terms) > 1:
            terms = _paired(add, terms)
        return self.kept(terms)[0]

    def largest(self, terms: Sequence[nw.Expr]) -> nw.Expr:
        while len(terms) > 1:
            terms = self.kept(_paired(lambda a, b: nw.when(a > b).then(a).otherwise(b), terms))
        return terms[0]


@dataclass(frozen=True)
class _Columns:
    """`Across` for a lazy frame. Its columns are 64-bit floats, but they may have been `narrow`."""

    frame: _Frame
    columns: Sequence[nw.Expr]
    missing: nw.Expr
    narrow: bool

    def gaps(self) -> nw.Expr:
        return self.missing

    def total(self, term: Term) -> nw.Expr:
        return self.frame.total(self._terms(term))

    def largest(self, term: Term) -> nw.Expr:
        return self.frame.largest(self._terms(term))

    def at(self, places: nw.Expr) -> nw.Expr:
        return self.total(lambda place, values: self.where(places == place, values, 0.0))

    def only(self, places: Sequence[int]) -> _Columns:
        return self.of([self.columns[place] for place in places])

    def of(self, columns: Sequence[nw.Expr]) -> _Columns:
        return replace(self, columns=columns)

    def reaches(self, values: nw.Expr, threshold: float, from_above: bool) -> nw.Expr:
        if self.narrow:
            threshold = float(np.float32(threshold))
        return values <= threshold if from_above else values >= threshold

    def where(self, condition: nw.Expr, then: Any, otherwise: Any) -> nw.Expr:
        return nw.when(condition).then(then).otherwise(otherwise)

    def flag(self, condition: nw.Expr) -> nw.Expr:
        return condition.cast(nw.Int32)

    def wide(self, values: nw.Expr) -> nw.Expr:
        return values

    def log(self, values: nw.Expr) -> nw.Expr:
        return values.log()

    def ceiling(self, values: nw.Expr) -> nw.Expr:
        return values.ceil().cast(nw.Int32)

    def _terms(self, term: Term) -> list[nw.Expr]:
        return [term(place, values) for place, values in enumerate(self.columns)]


def folded_there(source: Source, roles: Sequence[Role], given: Given, options: Options) -> Tally:
    """`roles` are the source's columns of scores."""
    assert isinstance(source, LazySource)
    others = [role for role in source.roles if role not in roles]
    labels = marked(LazySource(source.frame, others, options).tally(), given)
    if not len(labels):
        return labels
    matching = Matching.of(labels, options)
    if set(matching.places.values()) <= {NO_LABEL}:
        raise InputError("No row has an actual label, so there is nothing to score.", "actual")
    frame = _Frame(source.frame)
    scores = [source.number(role) for role in roles]
    gaps = frame.total([as_flag(is_missing(each)) for each in scores])
    filled = frame.kept([nw.when(is_missing(each)).then(0.0).otherwise(each) for each in scores])
    own = frame.total(_steps_to_own(labels.keys[ACTUAL], matching)) + NO_LABEL
    is_narrow = all(source.schema[role.key] == nw.Float32 for role in roles)
    found = judged(_Columns(frame, filled, gaps, is_narrow), own, matching, options)
    columns = {
        role.key: each.cast(nw.Int32) if role.content is Content.LABELS else each
        for role, each in found.items()
    }
    rows = frame.frame.select(*(role.key for role in others), **columns)
    return marked(LazySource(rows, [*others, *found], options).tally(), given)


def _steps_to_own(actual: Coded, matching: Matching) -> list[nw.Expr]:
    """For each label, how far its rows' place is from `NO_LABEL`. It is 0 in the other rows."""
    return [
        as_flag((nw.col(ACTUAL.key) == np.asarray(label).item()).fill_null(value=False)) * (place - NO_LABEL)
        for label, place in zip(actual.labels, matching.places_of(actual), strict=True)
        if place != NO_LABEL
    ]


def _paired(combine: Callable[[nw.Expr, nw.Expr], nw.Expr], terms: Sequence[nw.Expr]) -> list[nw.Expr]:
    """Half as many terms. Combining them one by one would nest too deeply for an engine."""
    half = len(terms) // 2
    return [*map(combine, terms[:half], terms[half:]), *terms[2 * half :]]
