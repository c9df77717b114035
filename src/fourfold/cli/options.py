"""Options that several commands share.

Values stay text: the library reads them, as it does for every door.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import click

from fourfold.render.formats import FORMATS
from fourfold.reports.options import INTERVALS, LAYOUTS

Decorator: TypeAlias = Callable[[Any], Any]


def value(name: str, metavar: str, help: str, **settings: Any) -> Decorator:
    return click.option(name, metavar=metavar, help=help, **settings)


def choice(name: str, choices: Any, help: str) -> Decorator:
    return click.option(name, type=click.Choice(list(choices), case_sensitive=False), help=help)


def flag(name: str, help: str) -> Decorator:
    return click.option(name, is_flag=True, help=help)


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


output = together(
    flag("--explain", "Show the working."),
    flag("--all", "Show every metric, test and row."),
    value("--digits", "N", "Decimal places. Default: 2 for percentages, 4 for ratios."),
    choice("--format", FORMATS, "Default: text, or what the --output name implies."),
    value("--output", "FILE", "Write the report to this file.", type=click.Path()),
    value("--plot", "FILE", "Save the charts as PNG, SVG or PDF.", type=click.Path()),
)
layout = choice("--layout", LAYOUTS, "Which way round to draw the matrix. Default: predicted-rows.")
names = value("--classes", "YES,NO", "Names for the two classes, positive first.")
require = value(
    "--require",
    "GATE",
    "Exit with 1 unless it holds, as in 'sensitivity.low>=0.8'. Repeatable.",
    multiple=True,
)
costs = together(
    value("--cost-fp", "X", "The cost of one false alarm."),
    value("--cost-fn", "Y", "The cost of one miss."),
)
intervals = together(
    value("--confidence", "LEVEL", "The level of the intervals. Default: 95%."),
    choice("--interval", INTERVALS, "The method for plain proportions. Default: wilson."),
)
sampled = together(
    value("--prevalence", "RATE", "Also give accuracy, precision and NPV at this prevalence."),
    flag("--comparator", "The actual labels are another test's results: speak of agreement."),
    costs,
    intervals,
    require,
    layout,
    output,
)
reading = together(
    value("--sheet", "NAME", "Which sheet of a workbook to read."),
    value("--encoding", "NAME", "The text's encoding, such as cp1252. Default: UTF-8."),
    choice("--decimal", ("point", "comma"), "The decimal mark, where a number such as 1,234 leaves it open."),
)
by = value("--by", "COLUMN", "Also report each group.")
files = click.argument("files", nargs=-1, type=click.Path(allow_dash=True))
