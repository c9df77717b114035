"""A library call as a command: click's options, made from the call's records.

Values stay text. The library reads them, as it does for every door.
"""

from collections.abc import Callable, Mapping
from typing import Any

import click

from fourfold.api.commands import find_command
from fourfold.metrics.record import ALIASES
from fourfold.options import readers
from fourfold.options.record import Option, Topic
from fourfold.render.formats import FORMATS
from fourfold.words import ASCII_SIGNS

_FILE_KINDS = "A file may be text, a workbook, Parquet, Arrow, JSON or .npy; - is standard input."


def own_option(takes: str, help: str, **more: Any) -> Option[Any]:
    """An option that only the command line has."""
    return Option(Topic.DISPLAY, "", takes, help, readers.unchanged, None, **more)


OUTPUT = {
    "format": own_option(
        "|".join(FORMATS), "Default: text, or what the --output name implies.", choices=FORMATS
    ),
    "output": own_option("FILE", "Write the report to this file."),
    "plot": own_option("FILE", "Save the charts as PNG, SVG or PDF."),
}


def as_command(
    name: str, summary: str, examples: list[str], run: Callable[..., int], files: click.Argument | None = None
) -> click.Command:
    """The command for the library's call of this name. `run` gets the call, any files, and the options."""
    command = find_command(name)
    question = (command.call.__doc__ or "").partition("\n\n")[0]
    paragraphs = [question, "\b\nExamples:" + "".join(f"\n  fourfold {name} {each}" for each in examples)]
    if files:
        paragraphs.insert(1, _FILE_KINDS)
    options = click_options({**command.options, **OUTPUT}, command.required)
    return click.Command(
        name,
        callback=lambda **given: run(command.call, **given),
        params=[files, *options] if files else [*options],
        help="\n\n".join(paragraphs),
        short_help=summary,
    )


def click_options(records: Mapping[str, Option[Any]], required: tuple[str, ...] = ()) -> list[click.Option]:
    return [_click_option(name, record, name in required) for name, record in records.items()]


def _click_option(name: str, record: Option[Any], is_required: bool) -> click.Option:
    spellings = [name, *(alias for alias, meant in ALIASES.items() if meant == name)]
    flags = [f"--{spelling.replace('_', '-')}" for spelling in spellings]
    help = record.help.translate(ASCII_SIGNS)
    if not record.takes:
        return click.Option([*flags, name], is_flag=True, help=help)

    def values(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> Any:
        if len(given) > 1 and not record.repeats:
            raise record.given_twice(name)
        return given[0] if len(given) == 1 else given or None

    kind: Any = click.Path() if record.takes == "FILE" else str
    if record.choices:
        kind = click.Choice(list(record.choices), case_sensitive=False)
    if record.repeats and "repeat" not in help.lower():
        help += " Repeatable."
    return click.Option(
        [*flags, name],
        type=kind,
        multiple=True,
        required=is_required,
        callback=values,
        metavar=record.takes,
        help=help,
    )
