"""The whole-number tables that fit some facts, found exactly by branch and bound.

Write P for the number of positives, x for TP and y for FP. Once the total and P are fixed, every
fact bounds (x, y) by lines or conics. The search halves the range of P, dropping a half when even
its most generous bounds leave no room, and lists the whole points for each P that survives.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import TypeAlias

from fourfold.deduce.facts import SYMBOLS, Fact
from fourfold.deduce.lattice import Conic, Line, columns, heights, narrowed, y_span
from fourfold.deduce.region import Region
from fourfold.formula.algebra import ALGEBRA, ONE, Polynomial, Quotient

WholeCells: TypeAlias = tuple[int, int, int, int]
_Terms: TypeAlias = Sequence[tuple[int, int, int]]
"""(place in a conic, power of P, coefficient) for each term of a sum that may not be negative."""

MAX_TOTAL = 10**7
_TOTAL, _P, _X, _Y = map(Polynomial.variable, range(4))
_CELLS = {"tp": _X, "fp": _Y, "fn": _P - _X, "tn": _TOTAL - _P - _Y}
_PLACES = {(0, 0): 0, (1, 0): 1, (0, 1): 2, (2, 0): 3, (1, 1): 4, (0, 2): 5}
_STRIDE = 2**14
_FEW_POINTS = 400
_FEW_SIZES = 8
_FEW_COLUMNS = 8


class Undecided(Exception):
    """The search cannot give a verdict: its work ran out, or the total has no bound."""


@dataclass
class Budget:
    """The work left, roughly in microseconds. Counting, unlike a clock, gives the same answer anywhere."""

    left: int = 3_000_000

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise Undecided


def fitting_tables(facts: Sequence[Fact], budget: Budget) -> Iterator[WholeCells]:
    """Every (tp, fp, fn, tn) that fits all the facts."""
    if all(fact.name != "total" for fact in facts):
        budget.spend(100 * len(facts))
    # The baseline takes the larger class, so with it each half of the range has its own formula.
    is_split = any(_quotient(fact.name, False) != _quotient(fact.name, True) for fact in facts)
    for total in possible_totals(facts):
        halves = [(0, total // 2, False), (total // 2 + 1, total, True)]
        for low, high, mostly_positive in halves if is_split else [(0, total, False)]:
            bounds = [_terms(bound, total) for fact in facts for bound in _bounds(fact, mostly_positive)]
            budget.spend(20 + 2 * sum(map(len, bounds)))
            if not _contradict(bounds):
                yield from _search(bounds, total, low, high, budget)


def fits(facts: Sequence[Fact], budget: Budget) -> bool | None:
    """Whether any table fits, or None if that cannot be told."""
    with suppress(Undecided):
        return next(fitting_tables(facts, budget), None) is not None
    return None


def possible_totals(facts: Sequence[Fact]) -> range:
    for fact in facts:
        if fact.name == "total" and fact.value is not None:
            return range(int(fact.value), int(fact.value) + 1)
    region = Region.of(facts)
    totals = region.totals() if region else range(0)
    if totals is None or totals.stop > MAX_TOTAL + 1:
        raise Undecided
    return totals


@cache
def _quotient(name: str, mostly_positive: bool) -> Quotient:
    """The metric in terms of the total, P, x and y. A maximum picks what is larger in a table of 3 cases."""
    point = (3, 2 if mostly_positive else 1, 0, 0)

    def size(quotient: Quotient) -> int:
        return sum(c * math.prod(map(pow, point, powers)) for powers, c in quotient.top.terms.items())

    def larger(*quotients: Quotient) -> Quotient:
        return max(quotients, key=size)

    cells = {name: Quotient(cell) for name, cell in _CELLS.items()}
    quotient: Quotient = SYMBOLS[name].value(cells, {**ALGEBRA, "max": larger})
    return quotient


@lru_cache(maxsize=256)
def _bounds(fact: Fact, mostly_positive: bool) -> list[Polynomial]:
    """Polynomials that are all 0 or more exactly when the fact holds."""
    quotient = _quotient(fact.name, mostly_positive)
    top, bottom = quotient.top, quotient.bottom
    if fact.value is None:
        return [top - ONE, bottom.times(-1)]
    low, high = fact.limits
    signs = []
    if quotient.sign:
        if low >= 0:
            signs = [quotient.sign]
        elif high <= 0:
            signs = [quotient.sign.times(-1)]
        low, high = sorted((low * low, high * high))
        if not signs:  # The limits take in 0, and so do the squares.
            low = Fraction(0)
    return [
        *signs,
        bottom - ONE,
        top.times(low.denominator) - bottom.times(low.numerator),
        bottom.times(high.numerator) - top.times(high.denominator),
    ]


def _terms(bound: Polynomial, total: int) -> _Terms:
    """The bound at this total, divided through so that its constant can be rounded down."""
    merged: dict[tuple[int, int], int] = {}
    for (of_total, of_p, of_x, of_y), coefficient in bound.terms.items():
        key = (_PLACES[of_x, of_y], of_p)
        merged[key] = merged.get(key, 0) + coefficient * total**of_total
    constant = merged.pop((0, 0), 0)
    divisor = math.gcd(*merged.values()) or 1
    return ((0, 0, constant // divisor), *sorted((*key, c // divisor) for key, c in merged.items() if c))


def _contradict(bounds: Sequence[_Terms]) -> bool:
    """Whether two bounds face each other with no whole number between, whatever P is."""
    tightest: dict[_Terms, int] = {(): 0}
    for (_, _, constant), *rest in bounds:
        tightest[tuple(rest)] = min(constant, tightest.get(tuple(rest), constant))
    return any(
        tightest.get(tuple((place, power, -c) for place, power, c in terms), math.inf) < -constant
        for terms, constant in tightest.items()
    )


def _search(
    bounds: Sequence[_Terms], total: int, low: int, high: int, budget: Budget
) -> Iterator[WholeCells]:
    for terms in bounds:
        if len(terms) == 2 and terms[1][:2] == (0, 1):  # It speaks of P alone.
            (_, _, constant), (_, _, sign) = terms
            if sign > 0:
                low = max(low, -constant)
            else:
                high = min(high, constant)
    bounds = [terms for terms in bounds if len(terms) > 1]
    size = sum(map(len, bounds))
    ranges = [(low, high)] if low <= high else []
    while ranges:
        low, high = ranges.pop()
        lines, conics = _loosest(bounds, total, low, high)
        budget.spend(15 + size * (2 if conics else 1) // (2 if low == high else 1))
        span = narrowed(lines, conics, 0, high, depth=0 if low == high else 3)
        if span and low == high:
            for tp, fp in _points(lines, conics, *span, total - low, budget):
                yield tp, fp, low - tp, total - low - fp
        elif span and high - low < _FEW_SIZES:
            ranges += [(each, each) for each in range(low, high + 1)]
        elif span:
            halves = [(low, (low + high) // 2), ((low + high) // 2 + 1, high)]
            # Tables are most plentiful where the classes are even, so look there first.
            ranges += halves if 2 * high <= total else halves[::-1]


def _loosest(bounds: Sequence[_Terms], total: int, low: int, high: int) -> tuple[list[Line], list[Conic]]:
    """Lines and conics that admit every point admitted at any P from `low` to `high`."""
    lines: list[Line] = [(0, 0, 1), (total - low, 0, -1)]
    conics: list[Conic] = []
    lows, highs = ([end**power for power in range(5)] for end in (low, high))
    for terms in bounds:
        conic = [0] * 6
        for place, power, coefficient in terms:
            conic[place] += coefficient * (highs[power] if coefficient > 0 else lows[power])
        if conic[3] or conic[4] or conic[5]:
            conics.append(conic)
        else:
            lines.append(conic[:3])
    return lines, conics


def _points(
    lines: Sequence[Line], conics: Sequence[Conic], low: int, high: int, tallest: int, budget: Budget
) -> Iterator[tuple[int, int]]:
    for x, bottom, top in _columns(lines, conics, low, high, tallest, budget):
        budget.spend(3 + 6 * (top - bottom).bit_length())
        for y in heights(conics, x, bottom, top):
            yield x, y


def _columns(
    lines: Sequence[Line], conics: Sequence[Conic], low: int, high: int, tallest: int, budget: Budget
) -> Iterator[tuple[int, int, int]]:
    budget.spend(20)
    if not conics or _has_few_points(lines, low, high):
        yield from columns(lines, low, high)
        return
    from fourfold.deduce.sieve import sieve

    for start in range(low, high + 1, _STRIDE):
        stop = min(start + _STRIDE - 1, high)
        budget.spend(130 + (stop - start) // 10)
        for x, bottom, top in sieve(lines, conics, start, stop, tallest):
            floor, ceiling = y_span(lines, x)
            budget.spend(5)
            yield x, max(bottom, floor), min(top, ceiling)


def _has_few_points(lines: Sequence[Line], low: int, high: int) -> bool:
    if high - low >= _FEW_COLUMNS:
        return False
    return sum(top - bottom for _, bottom, top in columns(lines, low, high)) < _FEW_POINTS
