"""A log of lm-evaluation-harness, which has a line for each question under each way to extract an answer."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from fourfold.data.labels import MOST_CHOICES
from fourfold.errors import Choice, InputError
from fourfold.spelling import spelt
from fourfold.words import listed, quoted

_QUESTION, _FILTER = "doc_id", "filter"


def ask_about_filters(
    names: Sequence[Any], values_in: Callable[[int], Sequence[Any]], used: Collection[int]
) -> None:
    """Ask before several filters are pooled, since the result would be the accuracy under none of them."""
    texts = list(map(spelt, names))
    if _QUESTION not in texts or _FILTER not in texts or texts.index(_FILTER) in used:
        return
    filters = list(dict.fromkeys(filter(None, map(spelt, values_in(texts.index(_FILTER))))))
    if len(filters) < 2:
        return
    choices = [Choice(f"Only {quoted(each)}", {"where": f"{_FILTER}={each}"}) for each in filters]
    raise InputError(
        f"The questions are graded under several filters: {listed(filters)}. "
        f"Pick one with `--where {_FILTER}={filters[0]}`, or see each with `--by {_FILTER}`.",
        "where",
        [*choices[:MOST_CHOICES], Choice("Each as a group", {"by": _FILTER})],
    )
