"""The command line: parse, call, render."""

import os
import sys
from importlib import import_module

import click

from fourfold import __version__
from fourfold.errors import InputError
from fourfold.reports.base import Lazy
from fourfold.words import printable

_HOMES = {
    "counts": "typed",
    "rates": "typed",
    "measure": "typed",
    "solve": "facts",
    "check": "facts",
    "evaluate": "rows",
    "matrix": "rows",
    "compare": "rows",
    "practice": "practice",
    "serve": "serve",
}


def _load(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"fourfold.cli.{_HOMES[name]}"), name)
    return command


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_HOMES)


@click.group(
    cls=_Commands,
    commands=Lazy({name: name for name in _HOMES}, _load, str),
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


def run() -> None:
    try:
        sys.exit(fourfold.main(prog_name="fourfold", standalone_mode=False))
    except InputError as error:
        _fail(error.spelt(as_flag))
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "fourfold"
        _fail(f"{error.format_message()} See '{command} --help'.")
    except click.Abort:
        click.echo("Stopped.", err=True)
        sys.exit(130)
    except MemoryError:
        _fail("This machine ran out of memory. Try fewer rows, groups or classes.")
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python flushes it again on exit.
        _fail(f"{error.strerror or error}. Nothing more was written.")


def _fail(message: str) -> None:
    click.echo(f"fourfold: {printable(message)}", err=True)
    sys.exit(2)
