"""The options of graded results."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from fourfold.errors import InputError
from fourfold.options import Options, readers

_ABOUT_CLASSES = (
    "positive",
    "predicted_positive",
    "classes",
    "ordered",
    "ignore",
    "prevalence",
    "comparator",
    "cost_fp",
    "cost_fn",
)


def _chance(given: Any, name: str) -> Fraction:
    chance = readers.rate(given, name)
    if chance in (0, 1):
        raise InputError("`--chance` lies between 0 and 100%. With four choices, it is 25%.", name)
    return chance


CORRECT_COLUMN = replace(Options.correct, excludes=(*Options.correct.excludes, *_ABOUT_CLASSES))
CHANCE = replace(Options.chance, read=_chance)
CORRECT_COUNT = replace(
    CORRECT_COLUMN,
    label="Correct",
    takes="N",
    help="In place of the four counts: how many of the total are correct.",
    widget="count",
    needs=("total",),
    excludes=("tp", "fp", "fn", "tn", *_ABOUT_CLASSES),
    if_repeated="Keep one.",
)
TOTAL_COUNT = replace(
    Options.total,
    help="With --correct: how many cases there are.",
    read=readers.unchanged,
    needs=("correct",),
)
