"""The command line: parse, call, render."""

import os
from importlib import import_module
from typing import Any

import click

from fourfold import __version__

_HOMES = {
    **dict.fromkeys(
        ("counts", "rates", "measure", "solve", "check", "evaluate", "matrix", "compare", "plan"), "reports"
    ),
    "practice": "practice",
    "serve": "serve",
}
"""The module whose function of the same name builds each command."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_HOMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _HOMES:
            return None
        command: click.Command = getattr(import_module(f"fourfold.cli.{_HOMES[cmd_name]}"), cmd_name)()
        if os.name == "nt":
            from fourfold.cli.patterns import expand_patterns_in

            expand_patterns_in(command)
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        try:
            return super().resolve_command(ctx, args)
        except click.UsageError:
            from difflib import get_close_matches

            for near in get_close_matches(args[0], _HOMES, 1):
                raise click.UsageError(f"No such command {args[0]!r}. Did you mean {near!r}?", ctx) from None
            raise


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="fourfold %(version)s")
@click.pass_context
def fourfold(context: click.Context) -> None:
    """How accurate is a test, a model or a measurement? fourfold shows the working, and says so when
    accuracy is fooling you.

    \b
    Start with one of these:
      fourfold counts --tp 45 --fp 5 --fn 10 --tn 40
      fourfold evaluate predictions.csv
      fourfold serve
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def as_flag(option: str, value: str | None) -> str:
    return f"--{option} {value}" if value else f"--{option}"
