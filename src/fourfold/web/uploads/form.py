"""The fields of the pages that take data, and the wording of their questions."""

import re
from collections.abc import Mapping

from fourfold.errors import InputError
from fourfold.metrics.two_class import COSTS, TWO_CLASS
from fourfold.web.fields import FIELDS, Field, beside_field
from fourfold.web.uploads.job import Outcome
from fourfold.words import shortened

_OPTIONAL_COLUMNS = ("score", "by", "count", "weight")
_ASK = ("", "Ask me")


def _menu(label: str, *choices: tuple[str, str]) -> Field:
    return Field(label, "menu", choices=choices)


_FIELDS = {
    **FIELDS,
    "actual": Field("Actual"),
    "predicted": Field("Predicted"),
    "predicted_b": Field("Predicted by B"),
    "score": Field("Scores"),
    "id": Field("Pair the rows by"),
    "by": Field("Group by"),
    "count": Field("Cases in each row"),
    "weight": Field("Weight of each row"),
    "true_value": Field("Or one true value"),
    "threshold": Field("Threshold", default="all"),
    "best": _menu(
        "Or the best for",
        ("", "None"),
        *((name, metric.title) for name, metric in {**TWO_CLASS, **COSTS}.items() if metric.better),
    ),
    "rows": _menu(
        "Each row is",
        ("", "As the table says"),
        ("actual", "An actual class"),
        ("predicted", "A predicted class"),
    ),
    "positive": Field("Positive class", "list", "Optional. One label to a line."),
    "predicted_positive": Field(
        "Positive predictions", "list", "If they are coded differently. One to a line."
    ),
    "classes": Field("Declare the classes", default="a,b,c"),
    "labels": _menu("Similar spellings", _ASK, ("exact", "Keep apart"), ("loose", "Merge")),
    "missing": _menu(
        "Missing predictions", ("", "Say how many"), ("drop", "Leave out"), ("wrong", "Count as wrong")
    ),
    "decimal": _menu("Decimal mark", _ASK, ("point", "Point"), ("comma", "Comma")),
    "sheet": Field("Sheet"),
    "encoding": Field("Encoding", default="UTF-8"),
    "prevalence": FIELDS["prevalence"]._replace(label="Another prevalence"),
}


def fields_for(outcome: Outcome) -> dict[str, Field]:
    """Every field, with a menu of the columns that were found for each role."""
    fields = dict(_FIELDS)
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
