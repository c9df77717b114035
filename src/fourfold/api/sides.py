"""Rows whose columns are in several files or frames: the truth in one, or each model's answers in its own."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from fourfold.api.locations import as_paths, columns_in, kept, open_table
from fourfold.api.side_layouts import shared_out
from fourfold.data import pairing
from fourfold.data.columns import ColumnQuestion, Columns, Wanted, find_columns, named
from fourfold.data.files import Files
from fourfold.data.files.misreading import Spellings, refuse_misread
from fourfold.data.roles import ACTUAL, BY, CLUSTER, COUNT, ID, TRUE, WEIGHT, WHERE, Role
from fourfold.data.sources import Arrays, Source
from fourfold.errors import InputError
from fourfold.options import Options
from fourfold.options.readers import is_none
from fourfold.spelling import spelt
from fourfold.words import quoted

_OF_A_CASE = (BY.name, CLUSTER.name, WHERE.name, COUNT.name, WEIGHT.name)
"""These come from the first data or, if it lacks them, from the truth."""
_MOST_SHARED = 5


def open_sides(wanted: Wanted, options: Options, later_models: Mapping[Role, Any]) -> Source:
    """The rows of `data` beside those of `truth` and of each of the `later_models`."""
    truth_roles = wanted.keys() & {ACTUAL, TRUE}
    if not truth_roles:
        raise InputError(
            "Give one true value with `--true`, or a file of them with `--truth`, not both.", "truth"
        )
    own = {role: name for role, name in wanted.items() if role not in later_models}
    with ExitStack() as stack:
        truth = None
        if options.truth is not None:
            truth = _Part(
                stack, options.truth, "the truth", {role: own.pop(role) for role in truth_roles}, options
            )
        first = _Part(stack, options.data, "the first data" if later_models else "the data", own, options)
        others = {
            role: _Part(stack, data, "the other data", {role.at(0): wanted[role]}, options)
            for role, data in later_models.items()
        }
        parts = [first, *others.values(), *filter(None, [truth])]
        for part, laid_out in zip(
            parts, shared_out([(each.scored, each.options) for each in parts]), strict=True
        ):
            part.options = laid_out
        if truth:
            _pass_on(first, truth)
        else:
            for part in others.values():
                part.want_if_there(ACTUAL, wanted[ACTUAL])
        is_by_id = options.id is not None and not is_none(options.id)
        ids = [options.id] if is_by_id else []
        if options.id is None:
            ids = _shared_ids(parts)

        def beside(whole: pairing.Side, side: pairing.Side, allows_gaps: bool) -> pairing.Side:
            if is_by_id:
                return pairing.by_id(whole, side, options, allows_gaps=allows_gaps)
            return pairing.by_order(whole, side, options)

        sides = {part: part.loaded(ids) for part in parts}
        refuse_misread(
            [Spellings.of(part.name, part.encoding, sides[part].columns.values()) for part in parts]
        )
        whole = sides[first]
        for role, part in others.items():
            side = sides[part]
            renamed = {role if each == role.at(0) else each: values for each, values in side.columns.items()}
            whole = beside(whole, side._replace(columns=renamed), allows_gaps=False)
        if truth:
            whole = beside(whole, sides[truth], allows_gaps=True)
    source = Arrays({role: whole.columns[role] for role in (*wanted, CLUSTER) if role in whole.columns})
    source.receipts = whole.receipts if is_by_id else [each.without(ID) for each in whole.receipts]
    return source


class _Part:
    """One side before it is read: its columns on offer, and those `wanted` of it."""

    def __init__(
        self, stack: ExitStack, data: Any, frame_name: str, wanted: Wanted, options: Options
    ) -> None:
        paths = as_paths(data) or ()
        self.name = quoted(Path(paths[0]).name) if len(paths) == 1 and paths[0] != "-" else frame_name
        self.wanted = dict(wanted)
        self.options = options.but(data=stack.enter_context(kept(data)))
        self.encoding: str | None = None
        """Once it is loaded, an old encoding that it was read in."""

    @cached_property
    def columns(self) -> Columns:
        return columns_in(self.wanted, self.options)

    @cached_property
    def names(self) -> list[str]:
        return [spelt(name) for name in self.columns.names]

    @property
    def scored(self) -> Wanted:
        return {role: name for role, name in self.wanted.items() if role.name not in _OF_A_CASE}

    def want_if_there(self, role: Role, name: Any) -> None:
        try:
            find_columns(self.columns, {**self.wanted, role: name}, self.options)
        except ColumnQuestion as question:
            if question.field == role.name and not question.is_torn:
                return
        self.wanted[role] = name

    def could_be_ids(self, name: str) -> bool:
        """Whether it has one such column, which is not scored, and whose first values never repeat."""
        places = named(self.names, name)
        if len(places) != 1:
            return False
        with suppress(ColumnQuestion):
            if places[0] in find_columns(self.columns, self.wanted, self.options).values():
                return False
        values = [spelt(value) for value in self.columns.first_values(places[0])]
        return len(set(values)) == len(values) > 1

    def loaded(self, ids: Sequence[Any]) -> pairing.Side:
        wanted = {**{ID.at(place): name for place, name in enumerate(ids)}, **self.wanted}
        source = open_table(wanted, self.options)
        side = pairing.loaded(source, self.name)
        if isinstance(source, Files):
            self.encoding = next(filter(None, source.encodings), None)
        return side


def _pass_on(first: _Part, truth: _Part) -> None:
    for role, name in list(first.wanted.items()):
        if (
            role.name in _OF_A_CASE
            and not named(first.names, spelt(name))
            and named(truth.names, spelt(name))
        ):
            truth.wanted[role] = first.wanted.pop(role)


def _shared_ids(parts: Sequence[_Part]) -> list[str]:
    """The columns that may show whether the rows are in one order."""
    return [name for name in parts[0].names if all(part.could_be_ids(name) for part in parts)][:_MOST_SHARED]
