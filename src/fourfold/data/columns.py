"""Which column plays which part."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from fourfold.data.roles import ACTUAL, BY, MEASURED, PREDICTED, SCORE, TRUE, WHERE, Role
from fourfold.data.spelling import spelt
from fourfold.errors import Choice, InputError, option
from fourfold.words import listed, quoted

Wanted: TypeAlias = Mapping[Role, Any]
"""Each role that needs a column, with the column's name, or None to tell it from the names."""


_ACTUAL = {"true", "truth", "actual", "label", "gold", "target", "obs", "observed"}
_MARKS = {
    "actual": _ACTUAL | {"labels", "actuals", "targets"},
    "true": _ACTUAL - {"label", "obs", "observed"} | {"reference", "ref"},
    "measured": {"measured", "measurement", "reading"},
}
_SCORES = {"prob", "proba", "probs", "probability", "probabilities", "score", "scores"}


class ColumnQuestion(InputError):
    """A role has no column, or several.

    `columns` are those on offer; `torn` means each role has a candidate.
    """

    columns: Sequence[str] = ()
    torn = False


def find_columns(header: Sequence[Any], wanted: Wanted) -> dict[Role, int]:
    """The place of each role's column."""
    names = [spelt(name) for name in header]
    fits = {role: _named(names, spelt(name)) for role, name in wanted.items() if name is not None}
    shared = {place for role in (*BY.among(fits), *WHERE.among(fits)) for place in fits[role]}
    taken = {place for role in fits if role.name not in (BY.name, WHERE.name) for place in fits[role]}
    for role in wanted.keys() - fits.keys():
        fitting = [
            place for place, name in enumerate(names) if place not in taken and _suggests(name, role.name)
        ]
        fits[role] = [place for place in fitting if place not in shared] or fitting
    pair = fits.get(PREDICTED, ())
    if wanted.get(PREDICTED.at(1), "") is None and len(pair) == 2:
        fits[PREDICTED], fits[PREDICTED.at(1)] = list(pair[:1]), list(pair[1:])
    for role, name in wanted.items():
        if len(fits[role]) != 1:
            raise _question(
                [each for each in names if each], role, name, [names[p] for p in fits[role]], fits
            )
    places = {role: fits[role][0] for role in wanted}
    for truth, answer in ((ACTUAL, PREDICTED), (ACTUAL, SCORE), (TRUE, MEASURED)):
        if truth in places and places[truth] == places.get(answer):
            raise ColumnQuestion(
                f"{option(truth.name)} and {option(answer.name)} are the same column. Name two.", answer.name
            )
    return places


def squashed(name: Any) -> str:
    return "".join(spelt(name).casefold().split())


def _named(names: Sequence[str], name: str) -> list[int]:
    same = [place for place, each in enumerate(names) if each == name]
    return same or [place for place, each in enumerate(names) if squashed(each) == squashed(name)]


def _suggests(name: str, role: str) -> bool:
    words = set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()))
    if words & _SCORES:
        return False
    is_prediction = any(word.startswith("pred") for word in words)
    if role == PREDICTED.name:
        return is_prediction
    return not is_prediction and bool(words & _MARKS.get(role, set()))


def _question(
    names: Sequence[str], role: Role, name: Any, fitting: Sequence[str], fits: Mapping[Role, Sequence[int]]
) -> ColumnQuestion:
    field = role.name
    if name is None:
        open_roles = dict.fromkeys(option(each.name) for each in fits if len(fits[each]) != 1)
        trouble = f"Cannot tell which column to use for {' or '.join(open_roles)}. Name it."
        if role == PREDICTED and len(fitting) == 2:
            trouble = (
                f"{listed(fitting)} both look like predictions. Name one with `--predicted`, or use compare."
            )
    elif fitting:
        trouble = f"{option(field)}: {len(fitting)} columns are called {quoted(name)}. Rename all but one."
    else:
        trouble = f"{option(field)}: there is no column {quoted(name)}."
    choices = [Choice(each, {field: each}) for each in names]
    question = ColumnQuestion(f"{trouble} The columns are {listed(names, 20)}.", field, choices)
    question.columns, question.torn = names, all(fits.values())
    return question
