"""Everything that follows from some facts that can all hold."""

from __future__ import annotations

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from fourfold.deduce.facts import SYMBOLS, Fact, exactly
from fourfold.deduce.region import Region
from fourfold.deduce.rounding import reconcile
from fourfold.deduce.steps import derive
from fourfold.formula.working import Working
from fourfold.metrics.cells import CELLS, QUANTITIES, TOTAL
from fourfold.numbers.exact import Value, simplest
from fourfold.numbers.typed import MAX_COUNT
from fourfold.tables.cells import Cells


class Needs(NamedTuple):
    """How many more facts would fix the table, and the counts that would each be one of them."""

    facts: int
    counts: tuple[str, ...]


@dataclass(frozen=True)
class Deduction:
    """`facts` are as typed, `constraints` as taken. `in_whole_cases` if that rests on whole cases."""

    facts: Sequence[Fact]
    constraints: Sequence[Fact]
    in_whole_cases: bool

    @staticmethod
    def of(facts: Sequence[Fact]) -> Deduction | None:
        """None if the facts conflict, even as rounded."""
        reconciled = reconcile(facts)
        return Deduction(facts, *reconciled) if reconciled else None

    @cached_property
    def region(self) -> Region:
        return Region.of(self.constraints)

    @cached_property
    def counts(self) -> dict[str, Fraction]:
        """Each cell and sum of cells that follows."""
        return self.region.counts()

    @cached_property
    def rounded(self) -> dict[str, Value | None]:
        """Each rate that was taken as rounded, with the value that it stands for if that follows."""
        rates = [fact for fact in self.facts if fact not in self.constraints and fact.step]
        values = {fact: self.region.value_of(SYMBOLS[fact.name]) for fact in rates}
        return {fact.name: value for fact, value in values.items() if value != fact.value}

    @property
    def is_approximate(self) -> bool:
        """Whether a rounded rate was given one of several values that the exact facts leave room for."""
        if self.in_whole_cases:
            return False
        exact = Region.of(fact for fact in self.facts if fact.name not in self.rounded)
        return any(exact.value_of(SYMBOLS[name]) is None for name in self.rounded)

    @property
    def is_sample(self) -> bool:
        """Whether the cells are cases that were counted, as intervals and tests need."""
        was_counted = self.in_whole_cases or any(
            fact.name in QUANTITIES and fact.name != "total" for fact in self.facts
        )
        cells = [self.counts.get(cell.name) for cell in CELLS]
        return was_counted and all(cell is not None and cell % 1 == 0 and cell <= MAX_COUNT for cell in cells)

    def scaled_to(self, total: int) -> Cells | None:
        """The table with this many cases, if each cell's share follows."""
        cells = []
        for cell in CELLS:
            share = self.region.value_of(cell / TOTAL)
            if not isinstance(share, int | Fraction):
                return None
            cells.append(simplest(Fraction(share) * total))
        return Cells(*cells)

    def steps(self, goals: Collection[str] = Cells._fields) -> list[Working]:
        """How each of these counts follows, if it does."""
        typed = {fact.name: fact.value for fact in self.facts if fact.value is not None}
        exact = {name: value for name, value in typed.items() if name not in self.rounded}
        rounded = {name: typed[name] for name in self.rounded}
        if not self.in_whole_cases:
            rounded = {name: value for name, value in self.rounded.items() if isinstance(value, Fraction)}
        return derive(exact, rounded, self.counts, goals)

    def open_cells(self) -> dict[str, tuple[int, int]]:
        """Whole numbers that bound each cell which does not follow, where it has bounds."""
        spans = {cell.name: self.region.span(cell.name) for cell in CELLS if cell.name not in self.counts}
        return {name: (math.ceil(span[0]), math.floor(span[1])) for name, span in spans.items() if span}

    @cached_property
    def needs(self) -> Needs:
        example = self.region.example()._asdict()
        added: list[Fact] = []
        for cell in CELLS:
            if cell.name not in Region.of([*self.constraints, *added]).counts():
                added.append(exactly(cell.name, Fraction(example[cell.name])))
        return Needs(len(added), tuple(name for name in QUANTITIES if name not in self.counts))
