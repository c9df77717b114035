"""From what a caller passed to a source of rows, and the rules for its labels."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from numbers import Integral
from typing import Any, TypedDict

from fourfold.data.columns import squashed
from fourfold.data.labels import Rules
from fourfold.data.sources import Arrays, Reading, Source
from fourfold.data.spelling import spelt
from fourfold.errors import InputError, option
from fourfold.reports.options import one_of
from fourfold.words import joined, quoted


class FileOptions(TypedDict, total=False):
    sheet: str | None
    encoding: str | None
    decimal: str | None


class LabelOptions(TypedDict, total=False):
    positive: Any
    predicted_positive: Any
    classes: Any
    labels: str | None
    missing: str | None


_CHOICES = {"labels": ("exact", "loose"), "missing": ("drop", "wrong"), "decimal": ("point", "comma")}
_SAYING = {"predicted_b": "B", "by": "groups"}


def take_rules(options: Any) -> Rules:
    """The label options, which are removed from `options`."""
    if not options:
        return Rules()
    labels = [
        _labels(options.pop(name, None), name) for name in ("positive", "predicted_positive", "classes")
    ]
    return Rules(labels[0], labels[1], labels[2], _choice(options, "labels"), _choice(options, "missing"))


def take_reading(options: Any) -> Reading:
    """The file options, which are removed from `options`."""
    if not options:
        return Reading()
    return Reading(
        None if (sheet := options.pop("sheet", None)) is None else str(sheet),
        options.pop("encoding", None),
        _choice(options, "decimal"),
    )


def as_paths(data: Any) -> list[Any] | None:
    paths = list(data) if isinstance(data, list | tuple) else [data]
    return paths if paths and all(isinstance(each, str | os.PathLike) for each in paths) else None


@contextmanager
def kept(data: Any) -> Iterator[Any]:
    """The data in a form that can be read twice."""
    if paths := as_paths(data):
        from fourfold.data.files.opening import rereadable

        with rereadable(paths) as copies:
            yield copies
    else:
        yield data


def open_source(
    data: Any, needed: Mapping[str, Any], optional: Mapping[str, Any], reading: Reading
) -> Source:
    """The rows.

    Each role is a sequence or, with `data`, a column's name. A `needed` name may be left to be found.
    """
    roles = {**needed, **{role: value for role, value in optional.items() if value is not None}}
    for role, value in roles.items():
        field = role.removesuffix("_b")
        if data is None and value is None:
            raise InputError(
                f"{option(field)} is missing. Give its values, or a file or frame as data=.", field
            )
        if data is not None and not isinstance(value, str | Integral | None):
            raise InputError(f"With data=, {option(field)} is the name of one column.", field)
    if data is None:
        return Arrays(roles, reading.decimal)
    if paths := as_paths(data):
        from fourfold.data.files import Files

        return Files(paths, roles, reading)
    from fourfold.data.frames import open_frame

    return open_frame(data, roles, reading)


def describe(source: Source) -> str | None:
    if not source.found:
        return None
    columns = (
        quoted(name) if squashed(name) == role else f"{quoted(name)} as {_SAYING.get(role, role)}"
        for role, name in source.found.items()
    )
    return f"Columns: {joined(columns)}."


def _choice(options: Any, name: str) -> str | None:
    value = options.pop(name, None)
    return None if value is None else one_of(value, _CHOICES[name], name)


def _labels(given: Any, field: str) -> tuple[str, ...]:
    if given is None:
        return ()
    if hasattr(given, "tolist"):
        given = given.tolist()
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        given = given.split(",") if field == "classes" and isinstance(given, str) else [given]
    labels = tuple(map(spelt, given))
    if not all(labels):
        raise InputError(
            f"{option(field)} has an empty label. Type the label as it stands in the data.", field
        )
    return labels
