"""Every table of non-negative cells, whole or not, that fits some linear facts."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from operator import mul

from fourfold.deduce.facts import Fact, Vector, linear_form
from fourfold.formula.arithmetic import EXACT
from fourfold.formula.tree import Expr, Symbol, Values
from fourfold.metrics.cells import CELLS, QUANTITIES
from fourfold.numbers.exact import Value, is_undefined, simplest
from fourfold.tables.cells import Cells

_CASES: Vector = (1, 1, 1, 1, 0)
_SCALE: Vector = (0, 0, 0, 0, 1)


@dataclass(frozen=True)
class Region:
    """The tables are the positive mixtures of `rays`: four cells, and a scale to divide them by.

    Each of the `positive` sums must be above 0, since a ratio that was given is defined.
    """

    rays: tuple[Vector, ...]
    positive: tuple[Vector, ...]

    @staticmethod
    def of(facts: Iterable[Fact], negative: Collection[Symbol] = ()) -> Region:
        """The region of those facts that are linear, by the double description method.

        Cells that are named `negative` run below 0 and not above it, to show what exact facts would need.
        """
        signs = [-1 if cell in negative else 1 for cell in CELLS] + [1]
        # Each ray carries a bit for every constraint that it meets with equality.
        axes = [tuple(sign * (place == axis) for place in range(5)) for axis, sign in enumerate(signs)]
        rays = {ray: 0b11111 ^ (1 << axis) for axis, ray in enumerate(axes)}
        positive, bit = [_CASES, _SCALE], 1 << 5
        for fact in facts:
            if form := linear_form(fact.name):
                positive.append(form[1])
                for sign, limit in zip((1, -1), fact.limits, strict=True):
                    row = [
                        sign * (a * limit.denominator - b * limit.numerator)
                        for a, b in zip(*form, strict=True)
                    ]
                    rays, bit = _cut(rays, row, bit), bit << 1
        return Region(tuple(rays), tuple(positive))

    def __bool__(self) -> bool:
        return all(any(_dot(row, ray) for ray in self.rays) for row in self.positive)

    def can_define(self, name: str) -> bool:
        """Whether the denominator of a count or a rate is ever other than 0 here."""
        return any(bottom for _, bottom in self._on_rays(name))

    def span(self, name: str) -> tuple[Fraction, Fraction] | None:
        """The bounds of a count or a rate, or None if it has no end."""
        quotients = self._on_rays(name)
        if any(top and not bottom for top, bottom in quotients):
            return None
        values = [Fraction(top, bottom) for top, bottom in quotients if bottom]
        return min(values), max(values)

    def counts(self) -> dict[str, Fraction]:
        """Each cell and sum of cells that is the same for every table here."""
        spans = {name: self.span(name) for name in QUANTITIES}
        return {name: span[0] for name, span in spans.items() if span and span[0] == span[1]}

    def totals(self) -> range | None:
        """The whole totals that a table here can have, or None if they have no end."""
        span = self.span("total")
        return range(max(math.ceil(span[0]), 1), math.floor(span[1]) + 1) if span else None

    def value_of(self, formula: Expr, constants: Values | None = None) -> Value | None:
        """The formula's value, if it is the same for every table here."""
        values = (formula.value({**table._asdict(), **(constants or {})}, EXACT) for table in self._probes)
        first = next(values)
        same = all(value == first or (is_undefined(value) and is_undefined(first)) for value in values)
        return first if same else None

    def example(self) -> Cells:
        """One of the tables, in small numbers where the facts leave the scale free."""
        return self._mixture([1] * len(self.rays))

    def _on_rays(self, name: str) -> list[tuple[int, int]]:
        """The numerator and denominator of a count or a rate on each ray."""
        form = linear_form(name)
        assert form is not None
        return [(_dot(form[0], ray), _dot(form[1], ray)) for ray in self.rays]

    @cached_property
    def _probes(self) -> list[Cells]:
        """Unremarkable tables from the inside, and from each face on which some cells are 0.

        A quotient of small polynomials that agrees at points with 60-bit coordinates is constant.
        """
        return [
            face._mixture([pow(seed, place + 40, 2**61 - 1) for place in range(len(face.rays))])
            for face in self._faces()
            for seed in (3, 7)
        ]

    def _faces(self) -> Iterator[Region]:
        zeros = (empty for size in range(4) for empty in combinations(range(4), size))
        faces = (tuple(ray for ray in self.rays if not any(ray[cell] for cell in empty)) for empty in zeros)
        return filter(None, (Region(rays, self.positive) for rays in dict.fromkeys(faces)))

    def _mixture(self, weights: Sequence[int]) -> Cells:
        *cells, scale = (_dot(weights, column) for column in zip(*self.rays, strict=True))
        return Cells(*(simplest(Fraction(cell, scale)) for cell in cells))


def _cut(rays: dict[Vector, int], row: Sequence[int], bit: int) -> dict[Vector, int]:
    """The extreme rays that remain once `row` may not be negative."""
    heights = {ray: _dot(row, ray) for ray in rays}
    kept = {ray: tight | (0 if heights[ray] else bit) for ray, tight in rays.items() if heights[ray] >= 0}
    for above in (ray for ray in rays if heights[ray] > 0):
        for below in (ray for ray in rays if heights[ray] < 0):
            shared = rays[above] & rays[below]
            if sum(tight & shared == shared for tight in rays.values()) == 2:  # They share an edge.
                mix = [heights[above] * b - heights[below] * a for a, b in zip(above, below, strict=True)]
                divisor = math.gcd(*mix)
                kept[tuple(each // divisor for each in mix)] = shared | bit
    return kept


def _dot(a: Sequence[int], b: Sequence[int]) -> int:
    return int(sum(map(mul, a, b)))
