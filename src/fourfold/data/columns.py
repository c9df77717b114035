"""Which column plays which part."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from fourfold.data import naming
from fourfold.data.naming import ACTUAL_WORDS, MEASURED_WORDS, PREDICTED_WORDS, TRUE_WORDS, Words
from fourfold.data.roles import ACTUAL, BY, CLUSTER, COUNT, ID, MEASURED, PREDICTED, TRUE, WHERE, Role
from fourfold.errors import Choice, InputError, option
from fourfold.options import Options
from fourfold.spelling import spelt
from fourfold.words import joined, listed, quoted

Wanted: TypeAlias = Mapping[Role, Any]
"""Each role that needs a column, with the column's name, or None to tell it from the names."""

_SHARING = (BY.name, WHERE.name, ID.name, CLUSTER.name)
"""These roles sort the rows, and may use a column that is also scored."""
_TRUTHS = (ACTUAL, TRUE)


class Columns(NamedTuple):
    """A table's `names`, and the `first_values` of the column at a place, if they are to hand."""

    names: Sequence[str]
    first_values: Callable[[int], Sequence[Any]] = lambda place: ()


class ColumnQuestion(InputError):
    """A role has no column, or several. `is_torn` means that each role has at least one that might do."""

    is_torn = False


def find_columns(columns: Columns, wanted: Wanted, options: Options) -> dict[Role, int]:
    """The place of each role's column."""
    names = [spelt(name) for name in columns.names]
    fits = {role: named(names, spelt(name)) for role, name in wanted.items() if name is not None}
    open_roles = [role for role in wanted if role not in fits]
    for role in sorted(open_roles, key=lambda role: role in _TRUTHS):
        if role not in fits:
            fits.update(_guessed(columns._replace(names=names), role, open_roles, fits, options))
    for role, name in wanted.items():
        if len(fits[role]) != 1:
            raise _question(names, role, name, fits)
    places = {role: fits[role][0] for role in wanted}
    _refuse_double_use(names, places)
    return places


def refuse_swapped(names: Mapping[Role, Any]) -> None:
    """Ask if columns that were passed by position have each other's names."""
    for truth, answer, words in ((ACTUAL, PREDICTED, PREDICTED_WORDS), (TRUE, MEASURED, MEASURED_WORDS)):
        given = [names.get(truth), names.get(answer)]
        if not all(isinstance(name, str) for name in given):
            continue
        texts = list(map(str, given))
        truths = naming.strongly_named(texts, ACTUAL_WORDS) or naming.weakly_named(texts, ACTUAL_WORDS)
        if naming.strongly_named(texts, words) == [0] and truths == [1]:
            raise InputError(
                f"{option(truth.name)} is a Series named {quoted(texts[0])}, "
                f"and {option(answer.name)} one named {quoted(texts[1])}. "
                "Pass them the other way round or, if this is meant, pass .to_numpy() of each.",
                truth.name,
            )


def squashed(name: Any) -> str:
    return "".join(spelt(name).casefold().split())


def named(names: Sequence[str], name: str) -> list[int]:
    """The places of a name: as it stands, or else in any case and spacing or after a comment's mark."""
    same = [place for place, each in enumerate(names) if each == name]
    alike = [place for place, each in enumerate(names) if squashed(name) in _forms(each)]
    return same or alike


def numbers_the_rows(values: Sequence[Any]) -> bool:
    """Whether they run 0, 1, 2 or 1, 2, 3 and so on."""
    texts = [spelt(value) for value in values]
    return len(texts) > 2 and any(
        texts == list(map(str, range(first, first + len(texts)))) for first in (0, 1)
    )


def _forms(name: str) -> tuple[str, str]:
    return squashed(name), squashed(name.removeprefix("# "))


def _guessed(
    columns: Columns, role: Role, open_roles: Sequence[Role], fits: Mapping[Role, list[int]], options: Options
) -> dict[Role, list[int]]:
    """The columns that might be the role's, and those of any others of its name."""
    settled = {each: places[0] for each, places in fits.items() if len(places) == 1}
    taken = {place for each, place in settled.items() if each.name not in _SHARING}
    alike = role.among(open_roles)
    if len(alike) > 1:
        found = [place for place in naming.mentioning(columns.names, PREDICTED_WORDS) if place not in taken]
        if len(found) == len(alike):
            return {each: [place] for each, place in zip(alike, found, strict=True)}
        return {each: found if len(found) > 1 else [] for each in alike}
    found = _by_name(columns, role, taken, settled)
    found = [place for place in found if place not in settled.values()] or found
    if not found and (options.truth is not None or len(columns.names) == 1):
        found = _only_column(columns, role, set(settled.values()))
    return {role: found}


def _by_name(columns: Columns, role: Role, taken: set[int], settled: Mapping[Role, int]) -> list[int]:
    """Each vocabulary's strong names are tried before any weak ones."""
    vocabularies = _vocabularies(columns.names, role, settled)
    for words in vocabularies:
        if found := [place for place in naming.strongly_named(columns.names, words) if place not in taken]:
            return found
    for words in vocabularies:
        found = [place for place in naming.weakly_named(columns.names, words) if place not in taken]
        if found := [place for place in found if not _is_row_number(columns, place)]:
            return found
    return []


def _vocabularies(names: Sequence[str], role: Role, settled: Mapping[Role, int]) -> list[Words]:
    """Readings may be a model's predictions. Their truth then has an actual column's name."""
    if role == TRUE and settled.get(MEASURED) in naming.mentioning(names, PREDICTED_WORDS):
        return [TRUE_WORDS, ACTUAL_WORDS]
    by_role = {
        ACTUAL.name: [ACTUAL_WORDS],
        PREDICTED.name: [PREDICTED_WORDS],
        MEASURED.name: [MEASURED_WORDS, PREDICTED_WORDS],
        TRUE.name: [TRUE_WORDS],
    }
    return by_role.get(role.name, [])


def _is_row_number(columns: Columns, place: int) -> bool:
    return numbers_the_rows(columns.first_values(place))


def _only_column(columns: Columns, role: Role, taken: set[int]) -> list[int]:
    """The one column besides any ids, unless it is named for the other side."""
    free = [place for place in range(len(columns.names)) if place not in taken]
    if len(free) > 1:
        free = [
            at for at in free if not naming.names_an_id(columns.names[at]) and not _is_row_number(columns, at)
        ]
    opposite = PREDICTED_WORDS if role in _TRUTHS else TRUE_WORDS
    return free if len(free) == 1 and free[0] not in naming.mentioning(columns.names, opposite) else []


def _refuse_double_use(names: Sequence[str], places: Mapping[Role, int]) -> None:
    users: dict[int, Role] = {}
    for role in (role for role in places if role.name not in _SHARING):
        other = users.setdefault(places[role], role)
        if other.name != role.name:
            both = f"{option(other.name)} and {option(role.name)}"
            message = f"{both} are the same column, {quoted(names[places[role]])}. Name two."
            if {other, role} & {*_TRUTHS} and COUNT not in (other, role):
                message += " If the truth is in a file of its own, give that with `--truth`."
            raise ColumnQuestion(message, role.name)


def _question(
    names: Sequence[str], role: Role, name: Any, fits: Mapping[Role, Sequence[int]]
) -> ColumnQuestion:
    fitting = [names[place] for place in fits[role]]
    is_one_of_several = len(role.among(fits)) > 1
    if name is not None and fitting:
        trouble = (
            f"{option(role.name)}: {len(fitting)} columns are called {quoted(name)}. Rename all but one."
        )
    elif name is not None:
        trouble = f"{option(role.name)}: there is no column {quoted(name)}."
    elif is_one_of_several:
        trouble = f"Cannot tell which columns are the models'. Give {option(role.name)} once for each."
    elif role == PREDICTED and len(fitting) == 2 and ID not in fits:
        trouble = (
            f"{listed(fitting)} both look like predictions. Name one with `--predicted`, or use compare."
        )
    elif fitting:
        trouble = f"{listed(fitting)} could each be the column for {option(role.name)}. Name one."
    else:
        unknown = dict.fromkeys(option(each.name) for each in sorted(fits) if not fits[each])
        trouble = f"Cannot tell which column to use for {joined(unknown, 'or')}. Name it."
        if role in (ACTUAL, PREDICTED) and PREDICTED in fits and not fits[PREDICTED]:
            trouble += (
                " Rows that are already graded take `--correct`, and scores `--score` or `--probability`."
            )
    shown = list(filter(None, names))
    taken = {
        names[places[0]] for each, places in fits.items() if len(places) == 1 and each.name not in _SHARING
    }
    usable = [each for each in shown if names.count(each) == 1 and each not in taken]
    choices = (
        [] if is_one_of_several or role == WHERE else [Choice(each, {role.name: each}) for each in usable]
    )
    question = ColumnQuestion(f"{trouble} The columns are {listed(shown, 20)}.", role.name, choices)
    question.is_torn = all(fits.values())
    return question
