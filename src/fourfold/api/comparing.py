"""The report on two models that were scored on the same cases."""

from collections.abc import Sequence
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
from fourfold.api.inputs import as_paths, kept, open_source, optional_columns
from fourfold.data.labels import Rules
from fourfold.data.pairing import paired
from fourfold.data.roles import ACTUAL, ID, PREDICTED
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
    if predicted is not None:
        a, b = _both(predicted, is_paired=id is not None)
    if id is None:
        if len(as_paths(data) or ()) == 2 and b is None:
            raise InputError("Two files are paired by a column that both have. Name it with `--id`.", "id")
        source = open_source({ACTUAL: actual, _A: a, _B: b, **optional_columns(options)}, options)
    else:
        source = _paired_by_id(a, a if b is None else b, options)
    counted = source.tally()
    names = _column_names(source) if id is None else _file_names(data)
    return report_on(Comparison, Rows.of(counted, partial(Pairer, names=names), options, source.receipts))


def _both(predicted: Any, is_paired: bool) -> tuple[Any, Any]:
    given = [predicted] if isinstance(predicted, str | int) else list(predicted)
    if len(given) != 2 and not (is_paired and len(given) == 1):
        raise InputError("Give `--predicted` twice: A's column, then B's.", "predicted")
    return given[0], given[-1]


def _paired_by_id(a: Any, b: Any, options: Options) -> Source:
    if not isinstance(options.data, list | tuple) or len(options.data) != 2:
        raise InputError("`--id` pairs the rows of two files or frames. Give exactly two.", "id")
    with kept(options.data) as (first, second):
        wanted = {ID: options.id, ACTUAL: options.actual, PREDICTED: a, **optional_columns(options)}
        return paired(
            open_source(wanted, options.but(data=first)),
            lambda more: open_source({ID: options.id, PREDICTED: b, **more}, options.but(data=second)),
            options.actual,
            Rules.of(options),
        )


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
