"""The commands that reason from facts. Their options come from the catalogue."""

from collections.abc import Iterable
from typing import Any

import click

import fourfold as ff
from fourfold.api.facts import solvable
from fourfold.cli import options as shared
from fourfold.cli.output import answer
from fourfold.deduce.facts import SYMBOLS
from fourfold.formula.notation import TEXT
from fourfold.metrics.cells import QUANTITIES
from fourfold.metrics.record import ALIASES
from fourfold.render.text import ASCII_SIGNS

_CELLS = {
    "tp": "True positives.",
    "fp": "False positives.",
    "fn": "False negatives.",
    "tn": "True negatives.",
}


def _facts(names: Iterable[str]) -> shared.Decorator:
    def option(name: str) -> shared.Decorator:
        spellings = [name, *(alias for alias, meant in ALIASES.items() if meant == name)]
        definition = SYMBOLS[name].definition
        return click.option(
            *(f"--{spelling.replace('_', '-')}" for spelling in spellings),
            name,
            metavar="N" if name in QUANTITIES else "X",
            help=TEXT.write(definition).translate(ASCII_SIGNS) if definition else _CELLS[name],
        )

    return shared.together(*map(option, names))


@click.command(short_help="Work out what follows from the facts you have.")
@_facts(solvable())
@shared.together(shared.names, shared.costs, shared.intervals, shared.require, shared.layout, shared.output)
def solve(**options: Any) -> int:
    """What follows from these facts? Give any mix of cells, totals and rates.

    \b
    Example:
      fourfold solve --total 1000 --positives 50 --tp 40 --fp 30
    """
    return answer(ff.solve, options)


@click.command(short_help="Check whether printed figures can all be true.")
@_facts(SYMBOLS)
@shared.value("--limit", "N", "How many fitting tables to find. Default: 100.")
@shared.together(shared.names, shared.layout, shared.output)
def check(**options: Any) -> int:
    """Can these printed, rounded figures be true? Type each as printed, trailing zeros included.

    \b
    Example:
      fourfold check --total 100 --accuracy 0.85 --sensitivity 0.82
    """
    return answer(ff.check, options)
