"""Calling the library, and sending its report where the user asked."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import Any

import click

from fourfold.cli import as_flag
from fourfold.errors import InputError, option
from fourfold.render.formats import FORMATS, render
from fourfold.reports.report import Report
from fourfold.words import printable, quoted

_STYLES: dict[str, dict[str, Any]] = {
    "strong": {"bold": True},
    "good": {"fg": "green"},
    "warning": {"fg": "yellow"},
    "aside": {"dim": True},
}


def answer(call: Callable[..., Report], options: dict[str, Any], inputs: Sequence[str] = ()) -> int:
    """Run a command and give its exit status."""
    format, output, plot = options.pop("format"), options.pop("output"), options.pop("plot")
    output = None if output == "-" else output
    for field, path in (("output", output), ("plot", plot)):
        if path and any(_same_file(path, each) for each in inputs):
            raise InputError(
                f"{option(field)}: {quoted(path)} is an input, and would be lost. Choose another name.", field
            )
    if output and plot and os.path.realpath(output) == os.path.realpath(plot):
        raise InputError("`--output` and `--plot` name the same file. Give each its own.", "plot")
    with ExitStack() as stack:
        if inputs:
            from fourfold.cli.progress import progress_bar

            stack.enter_context(progress_bar())
        report = call(**{name: value for name, value in options.items() if value is not None})
    if plot:
        report.plot(plot)
    if output or format not in (None, "text"):
        # The report is going elsewhere, so a CI log would show a failure with no reason.
        for verdict in report.gates:
            if not verdict.passed:
                click.echo(printable(f"fourfold: gate {verdict.gate} failed: {verdict.detail}"), err=True)
    if output:
        from fourfold.render.saving import save

        implied = (name for name, ending in FORMATS.items() if output.lower().endswith(ending))
        format = format or next(implied, "text")
        save(output, (_text(report) if format == "text" else render(report, format)).encode(), "output")
    else:
        _print(report, format or "text")
    return 0 if report.passed else 1


def _print(report: Report, format: str) -> None:
    if format == "text":
        click.echo(_text(report, paint=_paint, encoding=sys.stdout.encoding or "ascii"), nl=False)
    else:
        click.echo(render(report, format).encode(), nl=False)


def _text(report: Report, **terminal: Any) -> str:
    from fourfold.render import stories, text

    return text.write(stories.document(report), spell=as_flag, **terminal)


def _paint(line: str, role: str) -> str:
    wanted = role in _STYLES and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return click.style(line, **_STYLES[role]) if wanted else line


def _same_file(path: str, given: str) -> bool:
    from pathlib import Path

    with suppress(OSError):
        return os.path.samestat(Path(path).stat(), os.fstat(0) if given == "-" else Path(given).stat())
    return False
