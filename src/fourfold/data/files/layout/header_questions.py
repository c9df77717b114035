"""Doubts about a header, which matter once columns are asked for."""

from collections.abc import Mapping, Sequence

from fourfold.data.columns import numbers_the_rows
from fourfold.data.files.candidates import Line
from fourfold.data.files.layout.cells import is_filled
from fourfold.data.files.layout.outline import Outline
from fourfold.data.naming import names_an_id
from fourfold.data.roles import BY, WHERE, Role
from fourfold.errors import Choice, InputError
from fourfold.spelling import spelt
from fourfold.words import joined, listed


def ask_if_headless(outline: Outline, places: Mapping[Role, int]) -> None:
    """Ask if the header looks like values, unless columns were chosen whose names do not."""
    header = outline.header
    if header is None or not outline.top.is_like_data(header):
        return
    scored = [
        at - outline.has_row_names for role, at in places.items() if role.name not in (BY.name, WHERE.name)
    ]
    if scored and not any(outline.top.is_value(header, place) for place in scored):
        return
    raise header_question(header, outline.noun)


def header_question(header: Line, noun: str) -> InputError:
    line = f"{noun} {header.number:,}"
    return InputError(
        f"{line} has {listed(filter(is_filled, header.cells), 4)}, which look like values, not names. "
        "If there is no header, give `--header none` and name the columns by number: 1, 2 and so on. "
        f"If that is the header, give `--header {header.number}`.",
        "header",
        [
            Choice("There is no header", {"header": "none"}),
            Choice(f"The header is {line}", {"header": str(header.number)}),
        ],
    )


def ask_about_row_names(outline: Outline, places: Mapping[Role, int]) -> None:
    """Ask which field has no name, under a header that is one short."""
    assert outline.header
    skip = outline.skips.spelt_with(range(1, outline.start))
    with_names, without = _numbered(places, 1), _numbered(places, 0)
    raise InputError(
        "the rows have one field more than the header. Do they start with row names? "
        f"Give `--header none` and `--skip {skip}`. If they do, add {_spelt(with_names)}. "
        f"If not, add {_spelt(without)}.",
        "header",
        [
            Choice("The rows start with row names", {"header": "none", "skip": skip, **with_names}),
            Choice("The last field has no name", {"header": "none", "skip": skip, **without}),
        ],
    )


def are_row_names_in_doubt(outline: Outline, rows: Sequence[Line], has_commas: bool) -> bool:
    """Whether the field with no name may be the last: empty, a stray value, or the decimals of a number."""
    if not outline.has_row_names or not rows:
        return False
    if not any(is_filled(row.cells[-1]) for row in rows):
        return True
    if names_an_id(outline.names[1]) and len({row.cells[1] for row in rows}) < len(rows):
        return True
    are_digits = all(spelt(cell).isdigit() for row in rows for cell in (row.cells[0], row.cells[-1]))
    return has_commas and are_digits and not numbers_the_rows([row.cells[0] for row in rows])


def _numbered(places: Mapping[Role, int], first: int) -> dict[str, str]:
    """The options that name the same columns by number."""
    return {role.name: str(place + first) for role, place in places.items() if len(role.among(places)) == 1}


def _spelt(options: Mapping[str, str]) -> str:
    return joined(f"`--{name} {value}`" for name, value in options.items())
