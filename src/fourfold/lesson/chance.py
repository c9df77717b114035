"""Chance, from a seed. Printed sheets depend on every draw keeping its place in the sequence."""

import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

from fourfold.api.counts import counts
from fourfold.api.rates import rates
from fourfold.lesson.scenarios import INSTRUMENTS, SCENARIOS, Scenario
from fourfold.numbers.display import decimal_places
from fourfold.reports.views import TwoClassReport

T = TypeVar("T")

_RATES = (60, 70, 75, 80, 85, 90, 95)


class Draw:
    """Of all the methods of `Random`, Python promises the same sequence only for `random()`."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random
        self.scenarios = self.deck(SCENARIOS)
        self.instruments = self.deck(INSTRUMENTS)

    def one(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def deck(self, items: Sequence[T]) -> Iterator[T]:
        """Endless, and no item comes again until all have had a turn."""
        while True:
            yield from sorted(items, key=lambda _: self._random())

    def table(
        self, scenario: Scenario, totals: Sequence[int], prevalences: Sequence[int], asked: str
    ) -> TwoClassReport:
        """Whole cells, all different so that a slip shows, and answers that need no calculator."""
        while True:
            total = self.one(totals)
            prevalence, sensitivity, specificity = (
                Fraction(self.one(each), 100) for each in (prevalences, _RATES, _RATES)
            )
            cells = rates(
                sensitivity=sensitivity, specificity=specificity, prevalence=prevalence, total=total
            ).counts
            if len(set(cells)) < len(cells) or any(cell % 1 or cell < 2 for cell in cells):
                continue
            report = counts(**cells._asdict(), classes=scenario.classes)
            if all(_is_handy(report.metrics[name].fraction) for name in ("accuracy", asked)):
                return report


def _is_handy(value: Fraction | None) -> bool:
    return value is not None and (value.denominator <= 12 or decimal_places(value, 3) is not None)
