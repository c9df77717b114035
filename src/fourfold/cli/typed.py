"""The commands for counts, rates and readings."""

import os
import re
from collections.abc import Sequence
from typing import Any

import click

import fourfold as ff
from fourfold.cli import options as shared
from fourfold.cli.options import value
from fourfold.cli.output import answer
from fourfold.errors import InputError

_NUMBERS = re.compile(r"[-\d.,; ]+")
_SEVERAL = re.compile(r"\.\d+[,; ]+-?\d+\.|[,;] ")


@click.command(short_help="Score a test or model from its four counts.")
@value("--tp", "N", "True positives: said yes, and it was.", required=True)
@value("--fp", "N", "False positives: said yes, but it was not.", required=True)
@value("--fn", "N", "False negatives: said no, but it was.", required=True)
@value("--tn", "N", "True negatives: said no, and it was not.", required=True)
@shared.names
@shared.sampled
def counts(**options: Any) -> int:
    """How good is this test or model, and is its accuracy telling the truth?

    \b
    Example:
      fourfold counts --tp 45 --fp 5 --fn 10 --tn 40 --explain
    """
    return answer(ff.counts, options)


@click.command(short_help="See what a test will do at some prevalence.")
@click.option(
    "--sensitivity",
    "--recall",
    metavar="RATE",
    required=True,
    help="The share of positives found: 0.9, 90% or 9/10.",
)
@value("--specificity", "RATE", "The share of negatives cleared.", required=True)
@value("--prevalence", "RATE", "The share of cases that are positive.", required=True)
@value("--total", "N", "How many cases to show. Default: 1,000.")
@shared.together(shared.names, shared.costs, shared.require, shared.layout, shared.output)
def rates(**options: Any) -> int:
    """What will a test do in this population?

    \b
    Example:
      fourfold rates --sensitivity 90% --specificity 80% --prevalence 10%
    """
    return answer(ff.rates, options)


@click.command(short_help="Find how far off some readings are.")
@shared.files
@value("--measured", "X", "A reading; repeat it for replicates. With a file, the column.", multiple=True)
@value("--true", "X", "The true value. With a file, its column or a number.", multiple=True)
@value("--tolerance", "X", "How far off a reading may be: 0.5, or 5% of the true value.")
@shared.together(shared.by, shared.reading, shared.require, shared.output)
def measure(files: tuple[str, ...], **options: Any) -> int:
    """How far off is this reading, or this series of readings?

    \b
    Examples:
      fourfold measure --measured 9.6 --true 10 --tolerance 5%
      fourfold measure readings.csv --measured meter --true reference
    """
    _refuse_lists(files, options["measured"])
    for name in ("measured", "true"):
        options[name] = options[name][0] if len(options[name]) == 1 else options[name]
    return answer(ff.measure, {**options, "data": files}, files)


def _refuse_lists(files: Sequence[str], measured: Sequence[str]) -> None:
    """Readings after one --measured would be taken for files, or for one malformed number."""
    spaced = files and all(_NUMBERS.fullmatch(name) and not os.path.lexists(name) for name in files)
    joined = not files and any(_NUMBERS.fullmatch(text) and _SEVERAL.search(text) for text in measured)
    if spaced or joined:
        raise InputError(
            "Each reading needs its own `--measured`, as in `--measured 9.6` `--measured 9.9`.", "measured"
        )
