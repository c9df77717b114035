"""Which models a comparison is about, and where each one's answers are."""

import os
from collections.abc import Mapping, Sequence
from numbers import Number
from pathlib import Path
from typing import Any, NamedTuple

from fourfold.api.inputs import open_source, optional_columns
from fourfold.api.locations import as_paths, open_table
from fourfold.api.score_columns import columns_in_table, columns_named, has_pattern
from fourfold.data import pairing
from fourfold.data.containers import library
from fourfold.data.items import Items
from fourfold.data.naming import words_of
from fourfold.data.roles import ACTUAL, CORRECT, ID, PREDICTED, SCORE, Role
from fourfold.data.sources import Arrays, Source
from fourfold.data.units import names_a_unit
from fourfold.errors import InputError, option
from fourfold.options import Options
from fourfold.options.readers import is_none
from fourfold.spelling import spelt
from fourfold.words import counted, quoted

MOST_MODELS = 100
_SAME_NAME = "Two models have the same name. Give each its own."


class Lineup(NamedTuple):
    """Each model has one of the `columns`: its values, its name, or None if that is to be found.

    `files` has a file or frame for each model, or is empty if they share one table.
    """

    role: Role
    columns: Sequence[Any]
    files: Sequence[Any]
    given_names: Sequence[str]

    @staticmethod
    def of(options: Options) -> "Lineup":
        role, given = _given(options)
        given = _by_model(given, role, options)
        names = list(map(spelt, given)) if isinstance(given, Mapping) else []
        columns = _columns(given, options)
        files = list(options.data) if _has_file_each(options, len(columns)) else []
        if len(columns) < 2 and files and not names:
            columns = (columns or [None]) * len(files)
        lineup = Lineup(role, columns or [None, None], files, names)
        lineup._refuse_unfit()
        return lineup

    def source(self, options: Options) -> Source:
        models = {self.role.at(place): column for place, column in enumerate(self.columns)}
        if self.role == CORRECT and self.files:
            return self._graded_files(options)
        truth = {} if self.role == CORRECT else {ACTUAL: options.actual}
        wanted = {**truth, **models, **optional_columns(options)}
        if not self.files:
            return Items.of(wanted, options) or open_source(wanted, options)
        later = {self.role.at(place): data for place, data in enumerate(self.files) if place}
        return open_source(wanted, options.but(data=self.files[0]), later)

    def names(self, source: Source) -> tuple[str, ...]:
        """A model is called by its key, its file, its column or its place. `source` has been read."""
        if self.given_names:
            return tuple(self.given_names)
        if not self.files and source.receipts:
            columns = source.receipts[0].columns
            return tuple(columns[role] for role in self.role.among(columns))
        return self._file_names()

    def refuse_shared_columns(self, source: Source, options: Options) -> None:
        """A model is never compared with itself or with the truth. `source` has been read."""
        for receipt in source.receipts:
            names = [receipt.columns[role] for role in self.role.among(receipt.columns)]
            if repeated := [name for name in names if names.count(name) > 1]:
                raise InputError(
                    f"{option(self.role.name)} names {quoted(repeated[0])} twice, "
                    "so a model would be compared with itself. Name each model's column once.",
                    self.role.name,
                )
        truth_paths = list(map(os.path.realpath, as_paths(options.truth) or ()))
        for path, receipt in zip(as_paths(self.files) or (), source.receipts, strict=False):
            is_truth = os.path.realpath(path) in truth_paths
            if is_truth and receipt.columns[self.role] == source.receipts[-1].columns[ACTUAL]:
                raise InputError(f"{quoted(path)} is the truth, and not a model. Leave it out.", "truth")

    def _file_names(self) -> tuple[str, ...]:
        size = len(self.columns)
        if not as_paths(self.files):
            return ("A", "B") if size == 2 else tuple(f"model {place + 1}" for place in range(size))
        short = [Path(each).name for each in self.files]
        whole = [str(each) for each in self.files]
        with_columns = [f"{file}: {column}" for file, column in zip(whole, self.columns, strict=True)]
        return tuple(next(names for names in (short, whole, with_columns) if len(set(names)) == size))

    def _graded_files(self, options: Options) -> Source:
        """Grades have no truth to share, so each file gives only its own."""
        ids = {} if is_none(options.id) else {ID: options.id}
        sides = []
        for place, name in enumerate(self._file_names()):
            wanted = {
                **ids,
                CORRECT.at(place): self.columns[place],
                **({} if place else optional_columns(options)),
            }
            sides.append(
                pairing.loaded(open_table(wanted, options.but(data=self.files[place])), quoted(name))
            )
        whole, *others = sides
        for side in others:
            if ids:
                whole = pairing.by_id(whole, side, options, allows_gaps=True)
            else:
                whole = pairing.by_order(whole, side, options)
        source = Arrays(whole.columns)
        source.receipts = whole.receipts
        return source

    def _refuse_unfit(self) -> None:
        field, size = self.role.name, len(self.columns)
        if self.files and size != len(self.files):
            raise InputError(
                f"There are {len(self.files)} files and {counted(size, 'column')}. "
                f"Give {option(field)} once for all the files, or once for each.",
                field,
            )
        if size < 2 or (self.role != PREDICTED and any(each is None for each in self.columns)):
            raise InputError(f"Give {option(field)} twice or more: A's column, then B's.", field)
        if size > MOST_MODELS:
            raise InputError(f"That is {size:,} models, and the limit is {MOST_MODELS}. Give fewer.", field)
        if len(set(self.given_names)) < len(self.given_names):
            raise InputError(_SAME_NAME, field)
        self._refuse_same_file()

    def _refuse_same_file(self) -> None:
        seen = set()
        for path, column in zip(as_paths(self.files) or (), self.columns, strict=False):
            where = os.path.realpath(path), spelt(column)
            if where in seen:
                message = f"{quoted(path)} is given twice, so a model would be compared with itself."
                raise InputError(f"{message} Give each model's file once.", "data")
            seen.add(where)


def _given(options: Options) -> tuple[Role, Any]:
    """What the models give, and the argument that holds it."""
    by_position = [options.a, options.b]
    for role in (PREDICTED, SCORE, CORRECT):
        given = getattr(options, role.name)
        if given is None:
            continue
        if any(each is not None for each in by_position):
            raise InputError(f"Give a and b, or {option(role.name)}, not both.", role.name)
        return role, given
    if options.b is not None:
        return PREDICTED, by_position
    if options.a is not None and not _has_file_each(options, 1):
        return PREDICTED, by_position
    return PREDICTED, [] if options.a is None else [options.a]


def _by_model(given: Any, role: Role, options: Options) -> Any:
    """A frame has a column for each model, and a pattern stands for the columns that fit it."""
    if library(given) and (table := columns_in_table(given)):
        if len(set(table.names)) < len(table.names):
            raise InputError(_SAME_NAME, role.name)
        return dict(zip(table.names, table.columns, strict=True))
    if options.data is None and getattr(given, "ndim", 0) == 2 and len(given) > MOST_MODELS:
        raise InputError(
            f"{option(role.name)} has shape {tuple(given.shape)}, but takes a row for each model. "
            "If each model has a column, pass .T of it.",
            role.name,
        )
    if options.data is not None and has_pattern(given):
        truth = {} if role == CORRECT else {ACTUAL: options.actual}
        found = columns_named(given, role, {**truth, **optional_columns(options)}, options).columns
        spelt_out = _columns(given, options)
        return [name for name in found if name in spelt_out or not _is_for_ids(name)]
    return given


def _is_for_ids(name: str) -> bool:
    return names_a_unit(name) or words_of(name)[-1:] == ("id",)


def _columns(given: Any, options: Options) -> list[Any]:
    if isinstance(given, Mapping):
        return list(given.values())
    if isinstance(given, str | int):
        return [given]
    columns = list(given)
    is_one_column = options.data is None and any(isinstance(each, str | Number) for each in columns[:1])
    return [given] if is_one_column else columns


def _has_file_each(options: Options, columns: int) -> bool:
    """Whether `data` is a file or frame for each model, and not the parts of one table."""
    data = options.data
    are_several = isinstance(data, list | tuple) and len(data) > 1
    if options.id is not None and options.truth is None:
        if not are_several:
            raise InputError(
                "`--id` pairs the rows of two files or frames, or more. Give them, or give `--truth`.", "id"
            )
        return True
    if options.truth is not None:
        return are_several and not isinstance(data[0], Mapping) and (columns < 2 or columns == len(data))
    if are_several and as_paths(data) and columns < 2:
        raise InputError(
            "Each model's file is paired with the others by a column that all have. Name it with `--id`, "
            "or give `--id none` if their rows are in one order.",
            "id",
        )
    return False
