"""The units that several rows may come from, as columns are named for them."""

import re

_PEOPLE = ("patient", "participant", "respondent", "person", "user", "speaker")
_OTHERS = (
    *("subject", "case", "task", "question", "problem", "prompt", "query", "example", "instance"),
    *("doc", "document", "image", "slide", "video", "recording"),
)
"""A subject may be a person or a topic."""
_NAME = re.compile(f"id|(?:id)?({'|'.join(_PEOPLE + _OTHERS)})(?:id|uid|(no|nr|num|number|idx|index))?")
_PLURALS = {"person": "people", "query": "queries"}


def names_a_unit(column: str) -> bool:
    return _match(column) is not None


def names_people(column: str) -> bool:
    found = _match(column)
    return found is not None and found[1] in _PEOPLE


def may_recur_in_units(column: str) -> bool:
    """Whether all units may share its values, as each patient has an image 1, and each question a prompt."""
    found = _match(column)
    if found is None or found[1] in (*_PEOPLE, "subject", "case"):
        return False
    return found[1] == "prompt" or found[2] is not None


def nouns_for(column: str | None) -> tuple[str, str]:
    """What to call one of a column's clusters, and several."""
    found = _match(column or "")
    unit = found[1] if found and found[1] not in (None, "case") else "cluster"
    return unit, _PLURALS.get(unit, f"{unit}s")


def _match(column: str) -> re.Match[str] | None:
    return _NAME.fullmatch(re.sub(r"[\W_]", "", column.casefold()))
