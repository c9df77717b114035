"""Reports on rows of labels or scores, and on ready-made matrices."""

import os
from pathlib import Path
from typing import Any, Unpack

from fourfold.api.inputs import (
    FileOptions,
    LabelOptions,
    as_paths,
    describe,
    kept,
    open_source,
    take_reading,
    take_rules,
)
from fourfold.errors import InputError
from fourfold.numbers import typed
from fourfold.numbers.exact import as_float
from fourfold.numbers.typed import Typed
from fourfold.reports.comparison import Comparison
from fourfold.reports.evaluation import Evaluation
from fourfold.reports.options import Options, Sampled, one_of


class RowOptions(Sampled, LabelOptions, FileOptions, total=False):
    """Every option of a report on rows. They are named as on the command line."""


def evaluate(
    actual: Any = None,
    predicted: Any = None,
    *,
    data: Any = None,
    score: Any = None,
    threshold: Typed | None = None,
    best: str | None = None,
    by: Any = None,
    weight: Any = None,
    count: Any = None,
    **options: Unpack[RowOptions],
) -> Evaluation:
    """How good are these predictions, and is their accuracy telling the truth?

    `actual`, `predicted`, `score`, `by`, `weight` and `count` are sequences, or name columns of `data`:
    a frame, a path or several paths. A `score` of `threshold` or more is positive; `best` names a metric
    to choose the threshold by.
    """
    rules, reading = take_rules(options), take_reading(options)
    settings = Options.read(options)
    if score is None and (threshold is not None or best is not None):
        raise InputError("`--threshold` and `--best` apply to scores. Give those with `--score`.", "score")
    if score is not None and (predicted is not None or rules.predicted_positive):
        raise InputError("Give `--score` or `--predicted` and its labels, not both.", "score")
    if threshold is not None and best is not None:
        raise InputError("`--best` chooses the threshold, so leave out `--threshold`.", "threshold")
    cut = None if threshold is None else _threshold(threshold)
    if score is not None and cut is None and not best and (settings.costs or settings.prevalence is not None):
        raise InputError(
            "Costs and a prevalence need a yes or no for each case. Add `--threshold` or `--best`.",
            "threshold",
        )
    answer = {"predicted": predicted} if score is None else {"score": score}
    source = open_source(
        data, {"actual": actual, **answer}, {"by": by, "weight": weight, "count": count}, reading
    )
    rows: Any
    if score is None:
        rows = source.tally()
    elif cut is not None and not source.local:
        rows = source.tally_at(cut)
    else:
        from fourfold.data.ranking import ScoredRows

        rows = ScoredRows.of(source.batches())
    _refuse_no_rows(rows.actual.codes if hasattr(rows, "actual") else rows.cases)
    return Evaluation(settings, rows, rules, by is not None, describe(source), cut, best).validated()


def matrix(table: Any, *, rows: str | None = None, **options: Unpack[RowOptions]) -> Evaluation:
    """The report on a ready-made confusion matrix: nested lists, an array, a frame or a path.

    `rows` is "actual" or "predicted", unless the table names its axes. `classes` names unlabelled rows in
    order.
    """
    from fourfold.data.grids import grid_of, read_grid, tally_grid

    rules, reading = take_rules(options), take_reading(options)
    settings = Options.read(options)
    grid = (
        read_grid(table, reading.sheet, reading.encoding)
        if isinstance(table, str | os.PathLike)
        else grid_of(table)
    )
    counted = tally_grid(grid, rows and one_of(rows, ("actual", "predicted"), "rows"), rules.classes)
    _refuse_no_rows(counted.cases)
    report = Evaluation(settings, counted, rules)
    report.total  # noqa: B018 - a matrix is no batch, so its questions are asked at once.
    return report.validated()


def compare(
    actual: Any = None,
    a: Any = None,
    b: Any = None,
    *,
    data: Any = None,
    predicted: Any = None,
    id: str | None = None,
    by: Any = None,
    weight: Any = None,
    count: Any = None,
    **options: Unpack[RowOptions],
) -> Comparison:
    """Is model A really more accurate than model B on the same cases?

    `a` and `b` are their predictions, or columns of `data`; `predicted` may hold both. With `id`, `data`
    is two files or frames, whose rows are paired by that column.
    """
    rules, reading = take_rules(options), take_reading(options)
    settings = Options.read(options)
    if predicted is not None:
        both = [predicted] if isinstance(predicted, str) else list(predicted)
        if len(both) != 2 and not (id and len(both) == 1):
            raise InputError("Give `--predicted` twice: A's column, then B's.", "predicted")
        a, b = both[0], both[-1]
    extras = {"by": by, "weight": weight, "count": count}
    paths = as_paths(data) or []
    if id is None:
        if len(paths) == 2 and b is None:
            raise InputError("Two files are paired by a column that both have. Name it with `--id`.", "id")
        source = open_source(data, {"actual": actual, "predicted": a, "predicted_b": b}, extras, reading)
        counted = source.tally()
        names = source.found.get("predicted", "A"), source.found.get("predicted_b", "B")
    else:
        from fourfold.data.pairing import paired

        if not isinstance(data, list | tuple) or len(data) != 2:
            raise InputError("`--id` pairs the rows of two files or frames. Give exactly two.", "id")
        with kept(data) as (one, other):
            source = paired(
                open_source(one, {"id": id, "actual": actual, "predicted": a}, extras, reading),
                lambda roles: open_source(other, {"id": id, "predicted": b or a, **roles}, {}, reading),
                actual,
                rules,
            )
        counted = source.tally()
        short = [Path(path).name for path in paths]
        first_name, second_name = short if len(set(short)) == 2 else map(str, paths or "AB")
        names = first_name, second_name
    _refuse_no_rows(counted.cases)
    source.found = {role: name for role, name in source.found.items() if not role.startswith("predicted")}
    return Comparison(settings, counted, rules, by is not None, describe(source), names).validated()


def _threshold(given: Typed) -> float:
    text = str(given).strip().lower().replace("−", "-")
    if text.lstrip("+-") in ("inf", "infinity"):
        return float(text[0].strip("i") + "inf")
    return as_float(
        typed.figure(text, "threshold").value if text.endswith("%") else typed.measurement(given, "threshold")
    )


def _refuse_no_rows(cases: Any) -> None:
    if not len(cases):
        raise InputError("There are no cases to score. Give at least one row.", "data")
