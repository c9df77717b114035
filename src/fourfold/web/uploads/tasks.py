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

KINDS = {
    "predicted": "Labels",
    "score": "Scores",
    "probability": "Probabilities",
    "correct": "Right or wrong",
}
"""The options that can hold a model's answers, each with what the page calls that kind of answer."""
NUMERIC_KINDS = ("score", "probability")


class Task(NamedTuple):
    """A mode whose `call` takes the files first. `simulations` make the rows of its examples.

    `own` are the form's fields that stand in for an option of the command.
    """

    mode: Mode
    call: Callable[..., Report]
    simulations: Mapping[str, examples.Simulation]
    own: Sequence[str] = ()
    has_models: bool = False
    """Whether it sets several models side by side, each with a column and perhaps a file of its own."""

    @property
    def columns(self) -> list[str]:
        """The options that name a column."""
        return [name for name, record in self.mode.options.items() if record.takes == "COLUMN"]

    @property
    def kinds(self) -> list[str]:
        return [name for name in KINDS if name in self.mode.options]

    @property
    def options(self) -> tuple[str, ...]:
        return (*self.mode.options, *self.own)

    @property
    def takes_truth(self) -> bool:
        return "truth" in self.mode.command.options


def _evaluate(paths: list[Path], **options: Any) -> Report:
    return ff.evaluate(data=paths, **options)


def _compare(paths: list[Path], predicted_b: str | None = None, **options: Any) -> Report:
    if predicted_b is None:
        return ff.compare(data=paths, **options)
    a = options.pop("predicted", None)
    if isinstance(a, list):
        raise InputError(
            "Give `--predicted` for each model, or `--predicted-b` for B, not both.", "predicted"
        )
    return ff.compare(a=a, b=predicted_b, data=paths, **options)


def _matrix(paths: list[Path], **options: Any) -> Report:
    if len(paths) > 1:
        raise InputError("A matrix is one table. Choose one file.", "data")
    return ff.matrix(paths[0], **options)


def _measure(paths: list[Path], true_value: str | None = None, **options: Any) -> Report:
    if true_value is not None:
        if "true" in options:
            raise InputError("Give `--true` or `--true-value`, not both.", "true_value")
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
            "Is A really better than B?",
            {"A new filter against the old": f"{_MAIL}&predicted=predicted&predicted_b=old_filter"},
            takes_files=True,
        ),
        _compare,
        {"mail": examples.mail},
        ("predicted_b",),
        has_models=True,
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
