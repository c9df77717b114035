"""The units that several rows may come from, as columns are named for them."""

import re

_UNITS = "patient|subject|participant|person|user|speaker|case|task|question|doc|image|slide|video"
_NAME = re.compile(f"id|(?:id)?({_UNITS})(?:id)?")


def names_a_unit(column: str) -> bool:
    return _match(column) is not None


def nouns_for(column: str | None) -> tuple[str, str]:
    """What to call one of a column's clusters, and several."""
    found = _match(column or "")
    unit = found[1] if found and found[1] not in (None, "case") else "cluster"
    return unit, "people" if unit == "person" else f"{unit}s"


def _match(column: str) -> re.Match[str] | None:
    return _NAME.fullmatch(re.sub(r"[\W_]", "", column.casefold()))
