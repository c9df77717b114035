"""A table of counts that is about to be read as one case a row."""

import re
from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

from fourfold.data.columns import Columns, numbers_the_rows
from fourfold.data.naming import names_a_count, names_an_id
from fourfold.data.roles import COUNT, ID, MEASURED, Role
from fourfold.errors import Choice, InputError
from fourfold.options import Options
from fourfold.spelling import spelt
from fourfold.words import quoted

_WHOLE = re.compile(r"\d+|[1-9]\d{0,2}([,.'\s]\d{3})+")


def ask_about_counts(
    columns: Columns, places: Mapping[Role, int], options: Options, may_be_batch: bool = False
) -> None:
    """Ask if no two rows are alike, beside an unused column of whole numbers that may be a count.

    In a small batch of a wide frame, rows differ by chance, so there they must fill a grid.
    """
    is_settled = options.count is not None or options.truth is not None
    if is_settled or places.keys() & {MEASURED, COUNT, ID}:
        return
    unused = [place for place in range(len(columns.names)) if place not in places.values()]
    for place in unused:
        name = spelt(columns.names[place])
        is_named = names_a_count(name)
        is_last = unused == [len(columns.names) - 1] and not names_an_id(name)
        if not (is_named or is_last) or not _are_counts(columns.first_values(place)):
            continue
        keys = [columns.first_values(at) for at in places.values()]
        if not is_named and not _labels_recur(keys):
            continue
        others = [columns.first_values(at) for at in unused if at != place]
        groupings = list(filter(_is_grouping, others))
        if _fill_a_grid([*keys, *groupings]):
            raise _question(name)
        if may_be_batch and others:
            continue
        if _are_distinct(keys) or any(_are_distinct([*keys, each]) for each in groupings):
            raise _question(name)


def _question(name: str) -> InputError:
    return InputError(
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


def _labels_recur(columns: Sequence[Sequence[Any]]) -> bool:
    """Whether they do so in each of several columns, as in the cells of a matrix."""
    return len(columns) > 1 and all(_variety(values) < len(values) for values in columns)


def _fill_a_grid(columns: Sequence[Sequence[Any]]) -> bool:
    """Whether the rows hold over half of all the combinations of labels, each once."""
    combinations = prod(map(_variety, columns))
    return _labels_recur(columns) and 2 * len(columns[0]) > combinations and _are_distinct(columns)


def _are_distinct(columns: Sequence[Sequence[Any]]) -> bool:
    rows = list(zip(*(map(spelt, values) for values in columns), strict=True))
    return len(set(rows)) == len(rows)


def _is_grouping(values: Sequence[Any]) -> bool:
    """Whether its values repeat, as a fold's or a site's do."""
    return 0 < 2 * _variety(values) <= len(values)


def _variety(values: Sequence[Any]) -> int:
    return len(set(map(spelt, values)))
