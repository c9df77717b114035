"""A table of counts that is about to be read as one case a row."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from fourfold.data.columns import Columns, numbers_the_rows
from fourfold.data.naming import names_a_count, names_an_id
from fourfold.data.roles import COUNT, ID, MEASURED, Role
from fourfold.errors import Choice, InputError
from fourfold.options import Options
from fourfold.spelling import spelt
from fourfold.words import quoted

_WHOLE = re.compile(r"\d+|[1-9]\d{0,2}([,.'\s]\d{3})+")


def ask_about_counts(columns: Columns, places: Mapping[Role, int], options: Options) -> None:
    """Ask if no two rows are alike, beside an unused column of whole numbers that may be a count."""
    if (
        MEASURED in places
        or places.keys() & {COUNT, ID}
        or options.count is not None
        or options.truth is not None
    ):
        return
    unused = [place for place in range(len(columns.names)) if place not in places.values()]
    keys = [columns.first_values(at) for at in places.values()]
    for place in unused:
        name = spelt(columns.names[place])
        is_last = unused == [len(columns.names) - 1] and not names_an_id(name)
        may_count = names_a_count(name) or (is_last and _is_grid(keys))
        if not may_count or not _are_counts(columns.first_values(place)):
            continue
        groups = (columns.first_values(at) for at in unused if at != place)
        if _are_distinct(keys) or any(_are_distinct([*keys, each]) for each in groups if _is_grouping(each)):
            raise InputError(
                f"No two rows have the same labels, and {quoted(name)} looks like a count of cases. "
                f"If it is, give `--count {name}`. If each row is one case, give `--count none`.",
                "count",
                [
                    Choice(f"{quoted(name)} counts the cases in each row", {"count": name}),
                    Choice("Each row is one case", {"count": "none"}),
                ],
            )


def _are_counts(values: Sequence[Any]) -> bool:
    texts = [text for text in map(spelt, values) if text]
    if len(texts) < 2 or set(texts) <= {"0", "1"} or numbers_the_rows(texts):
        return False
    return all(map(_WHOLE.fullmatch, texts))


def _is_grid(columns: Sequence[Sequence[Any]]) -> bool:
    """Whether labels recur in each of several columns, as in the cells of a matrix."""
    return len(columns) > 1 and all(len(set(map(spelt, values))) < len(values) for values in columns)


def _are_distinct(columns: Sequence[Sequence[Any]]) -> bool:
    rows = list(zip(*(map(spelt, values) for values in columns), strict=True))
    return len(set(rows)) == len(rows)


def _is_grouping(values: Sequence[Any]) -> bool:
    """Whether its values repeat, as a fold's or a site's do."""
    return 2 * len(set(map(spelt, values))) <= len(values)
