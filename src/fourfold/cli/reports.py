"""The commands that give a report. Each is built only when it is asked for."""

import os
import re
from collections.abc import Callable, Sequence
from typing import Any

import click

from fourfold.cli.declaring import as_command
from fourfold.cli.output import answer
from fourfold.errors import InputError
from fourfold.reports.report import Report

_NUMBERS = r"[-\d.,; ]+"
_SEVERAL = r"\.\d+[,; ]+-?\d+\.|[,;] "


def counts() -> click.Command:
    examples = ["--tp 45 --fp 5 --fn 10 --tn 40 --explain", "--correct 325 --total 500"]
    return as_command("counts", "Score a test or model from its four counts.", examples, _on_figures)


def rates() -> click.Command:
    examples = ["--sensitivity 90% --specificity 80% --prevalence 10%"]
    return as_command("rates", "See what a test will do at some prevalence.", examples, _on_figures)


def measure() -> click.Command:
    examples = ["--measured 9.6 --true 10 --tolerance 5%", "readings.csv --measured meter --true reference"]
    files = _files(required=False)
    return as_command("measure", "Find how far off some readings are.", examples, _on_readings, files)


def solve() -> click.Command:
    examples = ["--total 1000 --positives 50 --tp 40 --fp 30"]
    return as_command("solve", "Work out what follows from the facts you have.", examples, _on_figures)


def check() -> click.Command:
    examples = ["--total 100 --accuracy 0.85 --sensitivity 0.82"]
    return as_command("check", "Check whether printed figures can all be true.", examples, _on_figures)


def evaluate() -> click.Command:
    examples = [
        "predictions.csv --actual truth --predicted guess",
        "scores.csv --actual truth --score risk --best f1",
    ]
    return as_command("evaluate", "Score the predictions in a file.", examples, _on_rows, _files())


def matrix() -> click.Command:
    examples = ["confusion.csv --rows actual"]
    file = click.Argument(["file"], type=click.Path(allow_dash=True))
    return as_command("matrix", "Score a ready-made confusion matrix.", examples, _on_matrix, file)


def compare() -> click.Command:
    examples = [
        "models.csv --actual truth --predicted new --predicted old",
        "new.csv old.csv --id case",
        "results.csv --correct small --correct medium --correct large",
    ]
    return as_command("compare", "Find whether one model really beats another.", examples, _on_rows, _files())


def plan() -> click.Command:
    examples = [
        "--accuracy 90% --margin 2%",
        "--sensitivity 90% --specificity 85% --prevalence 20% --margin 5%",
        "--only-a 15% --only-b 5%",
    ]
    return as_command("plan", "Find how many cases you need.", examples, _on_figures)


def _files(required: bool = True) -> click.Argument:
    return click.Argument(["files"], nargs=-1, required=required, type=click.Path(allow_dash=True))


def _on_figures(call: Callable[..., Report], **options: Any) -> int:
    return answer(call, options)


def _on_rows(call: Callable[..., Report], files: tuple[str, ...], **options: Any) -> int:
    inputs = [*files, options["truth"]] if options["truth"] else files
    return answer(call, {**options, "data": files or None}, inputs)


def _on_matrix(call: Callable[..., Report], file: str, **options: Any) -> int:
    return answer(call, {**options, "table": file}, [file])


def _on_readings(call: Callable[..., Report], files: tuple[str, ...], **options: Any) -> int:
    measured = options["measured"]
    _refuse_lists(files, [measured] if isinstance(measured, str) else measured or ())
    return _on_rows(call, files, **options)


def _refuse_lists(files: Sequence[str], measured: Sequence[str]) -> None:
    """Readings after one --measured would be taken for files, or for one malformed number."""
    spaced = files and all(re.fullmatch(_NUMBERS, name) and not os.path.lexists(name) for name in files)
    joined = not files and any(
        re.fullmatch(_NUMBERS, text) and re.search(_SEVERAL, text) for text in measured
    )
    if spaced or joined:
        raise InputError(
            "Each reading needs its own `--measured`, as in `--measured 9.6` `--measured 9.9`.", "measured"
        )
