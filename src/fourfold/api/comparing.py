"""The report on two models that were scored on the same cases."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from fourfold.api.arguments import (
    Classes,
    Column,
    Conditions,
    Data,
    DecimalMark,
    Gates,
    IntervalMethod,
    Label,
    Lines,
    Missing,
    Number,
    Quotes,
    Spellings,
)
from fourfold.api.commands import command, read_options
from fourfold.api.inputs import open_source, optional_columns
from fourfold.api.locations import as_paths
from fourfold.data.roles import ACTUAL, PREDICTED
from fourfold.data.sources import Source
from fourfold.errors import InputError
from fourfold.options import Options
from fourfold.reports.report import report_on
from fourfold.reports.rows import Rows
from fourfold.reports.views import Comparison
from fourfold.summaries.paired import Pairer

_A, _B = PREDICTED, PREDICTED.at(1)


@command(predicted=replace(Options.predicted, help="A's predictions; repeat it for B's.", repeats=True))
def compare(
    actual: Column = None,
    a: Column = None,
    b: Column = None,
    *,
    data: Data = None,
    predicted: Column = None,
    id: str | int | None = None,
    by: Column = None,
    count: Column = None,
    weight: Column = None,
    truth: Data = None,
    where: Conditions = None,
    positive: Label = None,
    predicted_positive: Label = None,
    classes: Classes = None,
    ignore: Label = None,
    labels: Spellings = None,
    missing: Missing = None,
    sheet: str | int | None = None,
    header: int | str | None = None,
    skip: Lines = None,
    delimiter: str | None = None,
    quotes: Quotes = None,
    records: str | None = None,
    encoding: str | None = None,
    decimal: DecimalMark = None,
    cost_fp: Number = None,
    cost_fn: Number = None,
    confidence: Number = None,
    interval: IntervalMethod = None,
    require: Gates = None,
    explain: bool = False,
    all: bool = False,
    digits: Number = None,
) -> Comparison:
    """Is model A really more accurate than model B on the same cases?"""
    options = read_options("compare", locals())
    names_two_columns = b is not None or (predicted is not None and len(_columns_named(predicted)) == 2)
    has_file_each = _has_file_each(options, names_two_columns)
    if predicted is not None:
        a, b = _both(predicted, has_file_each)
    if has_file_each:
        first, second = options.data
        wanted = {ACTUAL: actual, _A: a, _B: a if b is None else b, **optional_columns(options)}
        source = open_source(wanted, options.but(data=first), {_B: second})
    else:
        source = open_source({ACTUAL: actual, _A: a, _B: b, **optional_columns(options)}, options)
    counted = source.tally()
    names = _file_names(data) if has_file_each else _column_names(source)
    return report_on(Comparison, Rows.of(counted, partial(Pairer, names=names), options, source.receipts))


def _has_file_each(options: Options, names_two_columns: bool) -> bool:
    """Whether `data` is a file or frame for each model, and not the parts of one table."""
    data = options.data
    are_two = isinstance(data, list | tuple) and len(data) == 2 and not isinstance(data[0], Mapping)
    if options.id is not None and options.truth is None:
        if not isinstance(data, list | tuple) or len(data) != 2:
            raise InputError(
                "`--id` pairs the rows of two files or frames. Give two, or give `--truth`.", "id"
            )
        return True
    if options.truth is not None:
        return are_two
    if as_paths(data) and are_two and not names_two_columns:
        raise InputError(
            "Two files are paired by a column that both have. Name it with `--id`, "
            "or give `--id none` if their rows are in one order.",
            "id",
        )
    return False


def _columns_named(predicted: Any) -> list[Any]:
    return [predicted] if isinstance(predicted, str | int) else list(predicted)


def _both(predicted: Any, has_file_each: bool) -> tuple[Any, Any]:
    given = _columns_named(predicted)
    if len(given) != 2 and not (has_file_each and len(given) == 1):
        raise InputError("Give `--predicted` twice: A's column, then B's.", "predicted")
    return given[0], given[-1]


def _column_names(source: Source) -> tuple[str, str]:
    if not source.receipts:
        return "A", "B"
    columns = source.receipts[0].columns
    return columns[_A], columns[_B]


def _file_names(data: Sequence[Any]) -> tuple[str, str]:
    if not as_paths(data):
        return "A", "B"
    first, second = map(Path, data)
    return (first.name, second.name) if first.name != second.name else (str(first), str(second))
