"""A table of counts that is about to be read as one case a row."""

from collections.abc import Mapping, Sequence
from typing import Any

from fourfold.data.columns import Columns, numbers_the_rows
from fourfold.data.naming import names_a_count
from fourfold.data.roles import COUNT, ID, MEASURED, Role
from fourfold.data.spelling import spelt
from fourfold.errors import Choice, InputError
from fourfold.options import Options
from fourfold.words import quoted


def ask_about_counts(columns: Columns, places: Mapping[Role, int], options: Options) -> None:
    """Ask if no two rows are alike, beside an unused column of whole numbers that is named like a count."""
    if (
        MEASURED in places
        or places.keys() & {COUNT, ID}
        or options.count is not None
        or options.truth is not None
    ):
        return
    unused = [place for place in range(len(columns.names)) if place not in places.values()]
    for place in unused:
        name = spelt(columns.names[place])
        if not names_a_count(name) or not _are_counts(columns.first_values(place)):
            continue
        keys = [columns.first_values(at) for at in places.values()]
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
    texts = [spelt(value).replace(",", "") for value in values]
    return (
        len(texts) > 1
        and set(texts) != {"1"}
        and all(map(str.isdigit, texts))
        and not numbers_the_rows(texts)
    )


def _are_distinct(columns: Sequence[Sequence[Any]]) -> bool:
    rows = list(zip(*(map(spelt, values) for values in columns), strict=True))
    return len(set(rows)) == len(rows)


def _is_grouping(values: Sequence[Any]) -> bool:
    """Whether its values repeat, as a fold's or a site's do."""
    return 2 * len(set(map(spelt, values))) <= len(values)
