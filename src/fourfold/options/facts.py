"""The options of commands that take typed counts and rates. Their records come from the catalogue."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from fourfold.formula.notation import TEXT
from fourfold.metrics.cells import QUANTITIES
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.numbers.display import Unit
from fourfold.options import ABOUT_CLASSES, Options, readers
from fourfold.options.record import Option, Topic
from fourfold.words import capitalised

CLASS_NAMES = replace(
    Options.classes, takes="YES,NO", help="Names for the two classes, positive first.", read=readers.two_names
)
CORRECT_COUNT = replace(
    Options.correct,
    label="Correct",
    takes="N",
    help="In place of the four counts: how many of the total are correct.",
    widget="count",
    needs=("total",),
    excludes=("tp", "fp", "fn", "tn", *ABOUT_CLASSES),
    if_repeated="Keep one.",
)
TOTAL_COUNT = replace(
    Options.total,
    help="With --correct: how many cases there are.",
    read=readers.unchanged,
    needs=("correct",),
)

_CELLS = {
    "tp": "True positives: said yes, and it was.",
    "fp": "False positives: said yes, but it was not.",
    "fn": "False negatives: said no, but it was.",
    "tn": "True negatives: said no, and it was not.",
}
_LABELS = {"total": "Total cases", "positives": "Actual positives", "negatives": "Actual negatives"}


def fact_options(names: Iterable[str]) -> dict[str, Option[Any]]:
    """Their values stay as typed, since how a figure is written says how it was rounded."""
    return {name: _count(name) if name in QUANTITIES else _figure(name) for name in names}


def _count(name: str) -> Option[Any]:
    symbol = QUANTITIES[name]
    label = _LABELS.get(name, capitalised(symbol.label))
    help = f"{label}: {TEXT.write(symbol.definition)}." if symbol.definition else _CELLS[name]
    return Option(Topic.INPUT, label, "N", help, readers.unchanged, None, widget="count")


def _figure(name: str) -> Option[Any]:
    metric = TWO_CLASS[name]
    record = Option(Topic.INPUT, metric.title, "X", metric.meaning, readers.unchanged, None)
    return replace(record, takes="RATE", widget="rate") if metric.unit is Unit.SHARE else record
