"""Simulated tables to try the page with, as a spreadsheet would paste them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from random import Random
from statistics import NormalDist
from typing import TypeAlias

Simulation: TypeAlias = Callable[[Random], Iterable[Sequence[object]]]


@cache
def as_pasted(simulate: Simulation) -> str:
    return "".join("\t".join(map(str, row)) + "\n" for row in simulate(Random(4)))


def mail(chance: Random) -> Iterator[Sequence[object]]:
    yield "inbox", "actual", "predicted", "old_filter", "score"
    for inbox, share in [("work", 0.08)] * 250 + [("home", 0.4)] * 150:
        is_spam = chance.random() < share
        new, old = (NormalDist().cdf(gap * is_spam - 1.3 + _noise(chance)) for gap in (2.2, 1.2))
        labels = ("spam" if answer else "wanted" for answer in (is_spam, new >= 0.5, old >= 0.5))
        yield inbox, *labels, f"{new:.4f}"


def fruit(chance: Random) -> Iterator[Sequence[object]]:
    yield "actual", "predicted"
    mistaken_for = {"apple": "pear", "pear": "apple", "lemon": "lime", "lime": "lemon", "quince": "pear"}
    for (name, other), cases in zip(mistaken_for.items(), (120, 80, 50, 35, 15), strict=True):
        for _ in range(cases):
            yield name, other if chance.random() < 8 / cases else name


def weather(chance: Random) -> Iterator[Sequence[object]]:
    skies = ("sun", "cloud", "rain")
    yield "", *skies
    for row, sky in enumerate(skies):
        yield sky, *(int((60 + 30 * chance.random()) / 5 ** abs(row - column)) for column in range(3))


def thermometer(chance: Random) -> Iterator[Sequence[object]]:
    yield "reference", "measured"
    for _ in range(60):
        true = 35.5 + 5 * chance.random()
        yield f"{true:.2f}", f"{true - 0.2 + 0.15 * _noise(chance):.2f}"


def _noise(chance: Random) -> float:
    return NormalDist().inv_cdf(chance.random())
