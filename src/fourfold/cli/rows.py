"""The commands that read rows of labels, or a matrix."""

from typing import Any

import click

import fourfold as ff
from fourfold.cli import options as shared
from fourfold.cli.options import choice, value
from fourfold.cli.output import answer

_files = click.argument("files", nargs=-1, required=True, type=click.Path(allow_dash=True))
_actual = value("--actual", "COLUMN", "The true labels. Default: told from the columns' names.")
_labels = shared.together(
    value("--positive", "LABEL", "The positive class. Repeatable.", multiple=True),
    value(
        "--predicted-positive",
        "LABEL",
        "The predictions' positive label, if coded differently. Repeatable.",
        multiple=True,
    ),
    value("--classes", "A,B,C", "Declare the labels."),
    choice("--labels", ("exact", "loose"), "Keep spellings such as Cat and cat apart, or merge them."),
    choice("--missing", ("drop", "wrong"), "Leave out rows with no prediction, or count them wrong."),
)
_rows = shared.together(
    shared.by,
    value("--count", "COLUMN", "Each row stands for this many cases."),
    value("--weight", "COLUMN", "Each row has this weight."),
)


@click.command(short_help="Score the predictions in a file.")
@_files
@_actual
@value("--predicted", "COLUMN", "The predicted labels. Default: told from the columns' names.")
@value("--score", "COLUMN", "Scores, in place of predicted labels. Higher means positive.")
@value("--threshold", "T", "A score of T or more is positive.")
@value("--best", "METRIC", "Choose the threshold that is best for this metric and passes the gates.")
@shared.together(_labels, _rows, shared.reading, shared.sampled)
def evaluate(files: tuple[str, ...], **options: Any) -> int:
    """How good are these predictions? FILES are CSV, TSV, Parquet, JSON or Excel; - is standard input.

    \b
    Examples:
      fourfold evaluate predictions.csv --actual truth --predicted guess
      fourfold evaluate scores.csv --actual truth --score risk --best f1
    """
    return answer(ff.evaluate, {**options, "data": files}, files)


@click.command(short_help="Score a ready-made confusion matrix.")
@click.argument("file", type=click.Path(allow_dash=True))
@choice("--rows", ("actual", "predicted"), "What the rows are, unless the file names its axes.")
@shared.together(_labels, shared.reading, shared.sampled)
def matrix(file: str, **options: Any) -> int:
    """How good is the model behind this table of counts?

    \b
    Example:
      fourfold matrix confusion.csv --rows actual
    """
    return answer(ff.matrix, {**options, "table": file}, [file])


@click.command(short_help="Find whether one model really beats another.")
@_files
@_actual
@value("--predicted", "COLUMN", "A's predictions; repeat it for B's.", multiple=True)
@value("--id", "COLUMN", "With two files: the column that pairs their rows.")
@shared.together(
    _labels, _rows, shared.reading, shared.costs, shared.intervals, shared.require, shared.output
)
def compare(files: tuple[str, ...], **options: Any) -> int:
    """Is A really more accurate than B on the same cases?

    \b
    Examples:
      fourfold compare models.csv --actual truth --predicted new --predicted old
      fourfold compare new.csv old.csv --id case
    """
    return answer(ff.compare, {**options, "data": files}, files)
