"""The fields of the pages that take data, and the wording of their questions."""

import re
from collections.abc import Mapping

from fourfold.errors import InputError
from fourfold.metrics.two_class import COSTS, TWO_CLASS
from fourfold.web.fields import FIELDS, Field, beside_field, field_of
from fourfold.web.uploads.job import Outcome
from fourfold.web.uploads.tasks import Task
from fourfold.words import shortened

_OPTIONAL_COLUMNS = ("score", "by", "count", "weight")


def _menu(label: str, *choices: tuple[str, str]) -> Field:
    return Field(label, "menu", choices=choices)


_TUNABLE = [(name, metric.title) for name, metric in {**TWO_CLASS, **COSTS}.items() if metric.better]
_OWN = {
    "predicted_b": Field("Predicted by B"),
    "true_value": Field("Or one true value"),
    "best": _menu("Or the best for", ("", "None"), *_TUNABLE),
}


def fields_for(task: Task, outcome: Outcome) -> dict[str, Field]:
    """Every field, with a menu of the columns that were found for each role."""
    fields = {**FIELDS, **{name: field_of(record) for name, record in task.mode.options.items()}, **_OWN}
    for role, names in outcome.columns.items():
        blank = "None" if role in _OPTIONAL_COLUMNS else "Choose…"
        guessed = outcome.guessed.get(role)
        # The guess is the blank choice, so that the engine makes it just as it does for the command.
        others = [name for name in dict.fromkeys([*names, *outcome.given.get(role, ())]) if name != guessed]
        choices = [("", guessed or blank), *zip(others, others, strict=True)]
        fields[role] = _menu(fields[role].label, *((value, shortened(text)) for value, text in choices))
    return fields


def worded(error: InputError, fields: Mapping[str, Field]) -> str:
    """The message. Where buttons give the answers, the sentences about options to type are left out."""
    first, *rest = re.split(r"(?<=[.?]) (?=[A-Z])", error.message)
    kept = [sentence for sentence in rest if not (error.choices and "`--" in sentence)]
    quoted = {name: field._replace(label=f"“{field.label}”") for name, field in fields.items()}
    return beside_field(InputError(" ".join([first, *kept])), quoted)
