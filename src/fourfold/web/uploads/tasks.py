"""The pages that take data: the call behind each, the options that it takes, and its examples."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import fourfold as ff
from fourfold.errors import InputError
from fourfold.numbers import typed
from fourfold.reports.base import Report
from fourfold.web.modes import Mode
from fourfold.web.uploads import examples

LABEL_LISTS = ("positive", "predicted_positive")
_READING = ("decimal", "sheet", "encoding")
_LABELS = ("missing", "labels", "classes", *_READING, *LABEL_LISTS)
_EXTRAS = ("by", "count", "weight")
_SHOWN = ("digits", "explain", "all")
_COMPARED = ("cost_fp", "cost_fn", "confidence", "interval", *_SHOWN)
_EVALUATED = ("prevalence", *_COMPARED, "comparator", "layout")


class Task(NamedTuple):
    """A mode whose call takes the files first. `tables` has the rows of each of its examples.

    The mode's options are read as the calculator reads them. `columns` name columns, and they and `own`
    are passed as they stand. Nothing else in a request reaches the call.
    """

    mode: Mode
    columns: Sequence[str]
    own: Sequence[str]
    tables: Mapping[str, examples.Rows]

    @property
    def options(self) -> tuple[str, ...]:
        return (*self.columns, *self.mode.options, *self.own)


def _evaluate(paths: list[Path], **options: Any) -> Report:
    return ff.evaluate(data=paths, **options)


def _compare(
    paths: list[Path], predicted: str | None = None, predicted_b: str | None = None, **options: Any
) -> Report:
    if len(paths) > 1 and "id" not in options:
        raise InputError("Choose the column that pairs the rows of the two files.", "id")
    return ff.compare(a=predicted, b=predicted_b, data=paths, **options)


def _matrix(paths: list[Path], **options: Any) -> Report:
    if len(paths) > 1:
        raise InputError("A matrix is one table. Choose one file.", "data")
    return ff.matrix(paths[0], **options)


def _measure(paths: list[Path], true_value: str | None = None, **options: Any) -> Report:
    if true_value is not None:
        options["true"] = typed.measurement(true_value, "true_value")
    return ff.measure(data=paths, **options)


_MAIL = "example=mail&positive=spam"
_TASKS = (
    Task(
        Mode(
            "evaluate",
            "Predictions",
            "How good are these predictions?",
            _evaluate,
            (),
            _EVALUATED,
            {
                "A spam filter": f"{_MAIL}&by=inbox",
                "Its scores": f"{_MAIL}&score=score&threshold=0.5",
                "Five classes": "example=fruit",
            },
        ),
        ("actual", "predicted", "score", *_EXTRAS),
        ("threshold", "best", *_LABELS),
        {"mail": examples.mail, "fruit": examples.fruit},
    ),
    Task(
        Mode(
            "compare",
            "Two models",
            "Is A really more accurate than B?",
            _compare,
            (),
            _COMPARED,
            {"A new filter against the old": f"{_MAIL}&predicted=predicted&predicted_b=old_filter"},
        ),
        ("id", "actual", "predicted", "predicted_b", *_EXTRAS),
        _LABELS,
        {"mail": examples.mail},
    ),
    Task(
        Mode(
            "matrix",
            "Matrix",
            "How good is the model behind this table?",
            _matrix,
            (),
            _EVALUATED,
            {"A weather forecast": "example=weather&rows=actual"},
        ),
        (),
        ("rows", *_LABELS),
        {"weather": examples.weather},
    ),
    Task(
        Mode(
            "readings",
            "Readings",
            "How far off are these readings?",
            _measure,
            (),
            ("tolerance", *_SHOWN),
            {"A thermometer": "example=thermometer&tolerance=0.3"},
        ),
        ("measured", "true", "by"),
        ("true_value", *_READING),
        {"thermometer": examples.thermometer},
    ),
)
TASKS = {task.mode.name: task for task in _TASKS}
