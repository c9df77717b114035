"""The pages that take data: the call behind each, the options that it takes, and its examples."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import fourfold as ff
from fourfold.errors import InputError
from fourfold.numbers import typed
from fourfold.reports.report import Report
from fourfold.web.modes import Mode
from fourfold.web.uploads import examples


class Task(NamedTuple):
    """A mode whose `call` takes the files first. `tables` has the rows of each of its examples.

    `own` are the form's fields that stand in for an option of the command.
    """

    mode: Mode
    call: Callable[..., Report]
    tables: Mapping[str, examples.Rows]
    own: Sequence[str] = ()

    @property
    def columns(self) -> list[str]:
        """The fields that name a column."""
        columns = [name for name, record in self.mode.options.items() if record.takes == "COLUMN"]
        return [*columns, *(name for name in self.own if name == "predicted_b")]

    @property
    def options(self) -> tuple[str, ...]:
        return (*self.mode.options, *self.own)


def _evaluate(paths: list[Path], **options: Any) -> Report:
    return ff.evaluate(data=paths, **options)


def _compare(
    paths: list[Path], predicted: Any = None, predicted_b: str | None = None, **options: Any
) -> Report:
    if len(paths) > 1 and "id" not in options:
        raise InputError("Choose the column that pairs the rows of the two files.", "id")
    if isinstance(predicted, list):
        return ff.compare(predicted=predicted, data=paths, **options)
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
            {
                "A spam filter": f"{_MAIL}&by=inbox",
                "Its scores": f"{_MAIL}&score=score&threshold=0.5",
                "Five classes": "example=fruit",
            },
            takes_files=True,
        ),
        _evaluate,
        {"mail": examples.mail, "fruit": examples.fruit},
    ),
    Task(
        Mode(
            "compare",
            "Two models",
            "Is A really more accurate than B?",
            {"A new filter against the old": f"{_MAIL}&predicted=predicted&predicted_b=old_filter"},
            takes_files=True,
        ),
        _compare,
        {"mail": examples.mail},
        ("predicted_b",),
    ),
    Task(
        Mode(
            "matrix",
            "Matrix",
            "How good is the model behind this table?",
            {"A weather forecast": "example=weather&rows=actual"},
            takes_files=True,
        ),
        _matrix,
        {"weather": examples.weather},
    ),
    Task(
        Mode(
            "readings",
            "Readings",
            "How far off are these readings?",
            {"A thermometer": "example=thermometer&tolerance=0.3"},
            command_name="measure",
            takes_files=True,
        ),
        _measure,
        {"thermometer": examples.thermometer},
        ("true_value",),
    ),
)
TASKS = {task.mode.name: task for task in _TASKS}
