"""From an option's value, as typed or as passed in Python, to the form that the engine uses."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal

from fourfold.errors import InputError, option
from fourfold.numbers import typed
from fourfold.numbers.display import MAX_DIGITS
from fourfold.numbers.exact import as_float
from fourfold.numbers.tolerance import Tolerance
from fourfold.options.gates import Gate
from fourfold.spelling import spelt
from fourfold.words import quoted

_LINES = "([0-9]{1,15})(?:[-–]([0-9]{1,15}))?"
_DELIMITER_NAMES = {"space": " ", "tab": "\t", "\\t": "\t"}


def unchanged(given: Any, name: str) -> Any:
    return given


def text(given: object, name: str) -> str:
    return str(given)


def switch(given: object, name: str) -> bool:
    return bool(given)


def rate(given: Any, name: str) -> Fraction:
    return typed.rate(given, name).value


def digits(given: Any, name: str) -> int:
    places = typed.count(given, name)
    if places > MAX_DIGITS:
        raise InputError(f"{option(name)} is at most {MAX_DIGITS}.", name)
    return places


def confidence(given: Any, name: str) -> float:
    level = rate(given, name)
    if not Fraction(1, 2) <= level <= 1 - Fraction(1, 10**9):
        raise InputError(f"{option(name)} runs from 50% to just under 100%. The usual level is 95%.", name)
    return float(level)


def chance(given: Any, name: str) -> Fraction:
    share = rate(given, name)
    if share in (0, 1):
        raise InputError(f"{option(name)} lies between 0 and 100%. With four choices, it is 25%.", name)
    return share


def cost(given: Any, name: str) -> Fraction:
    price = typed.measurement(given, name)
    if price < 0:
        raise InputError(f"{option(name)} is negative. A cost is 0 or more.", name)
    return price


def threshold(given: Any, name: str) -> float:
    written = str(given).strip().lower().replace("−", "-")
    if re.fullmatch("[+-]?inf(inity)?", written):
        return float(written)
    if written.endswith("%"):
        return as_float(typed.figure(written, name).value)
    return as_float(typed.measurement(given, name))


def tolerance(given: Any, name: str) -> Tolerance:
    if isinstance(given, str):
        given = given.strip().removeprefix("±")
    is_relative = isinstance(given, str) and given.endswith("%")
    size = typed.figure(given, name).value if is_relative else typed.measurement(given, name)
    if size < 0:
        message = f"{option(name)} is negative. Give how far off a reading may be, such as 0.5 or 5%."
        raise InputError(message, name)
    return Tolerance(size, is_relative)


def gates(given: object, name: str) -> tuple[Gate, ...]:
    return tuple(map(Gate.read, _each(given)))


def labels(given: object, name: str) -> tuple[str, ...]:
    found = tuple(map(spelt, _each(given)))
    if not all(found):
        raise InputError(f"{option(name)} has an empty label. Type the label as it stands in the data.", name)
    return found


def listed_labels(given: object, name: str) -> tuple[str, ...]:
    return labels(given.split(",") if isinstance(given, str) else given, name)


def two_names(given: object, name: str) -> tuple[str, ...]:
    names = tuple(
        str(each).strip() for each in (given.split(",") if isinstance(given, str) else _each(given))
    )
    if len(names) != 2 or not all(names) or names[0] == names[1]:
        message = f"{option(name)} takes two different names, the positive first, such as pass,fail."
        raise InputError(message, name)
    return names


def conditions(given: object, name: str) -> tuple[tuple[str, str], ...]:
    """Each column with a value that it must hold."""
    if isinstance(given, Mapping):
        return tuple((str(column), spelt(each)) for column, values in given.items() for each in _each(values))
    found = []
    for condition in _each(given):
        column, equals, value = str(condition).partition("=")
        if not equals or not column.strip():
            message = f"{option(name)}: {quoted(condition)} is not a column and a value, such as split=test."
            raise InputError(message, name)
        found.append((column.strip(), spelt(value)))
    return tuple(found)


def header_line(given: Any, name: str) -> int | Literal["none"]:
    if is_none(given):
        return "none"
    line = typed.count(given, name)
    if not line:
        raise InputError(f"{option(name)} counts lines from 1. With no header, give `--header none`.", name)
    return line


def line_runs(given: object, name: str) -> tuple[range, ...]:
    """Lines such as 2,14-16, or no lines for "none". After some lines, "none" is an empty run: no others."""
    if is_none(given):
        return ()
    runs = []
    for piece in ",".join(map(str, _each(given))).replace(" ", "").split(","):
        if is_none(piece):
            runs.append(range(0))
            continue
        found = re.fullmatch(_LINES, piece)
        run = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not run or not run.start:
            message = f"{option(name)}: {quoted(piece)} is not a line or a run of lines, such as 2 or 14-16."
            raise InputError(message, name)
        runs.append(run)
    return tuple(runs)


def delimiter(given: object, name: str) -> str:
    character = _DELIMITER_NAMES.get(str(given).lower(), str(given))
    if len(character) != 1 or character in '"\r\n\0':
        message = f"{option(name)}: {quoted(given)} cannot part values. Give one character, tab or space."
        raise InputError(message, name)
    return character


def is_none(given: object) -> bool:
    """Whether it is the word by which an option declines what would be done unasked."""
    return isinstance(given, str) and given.strip().lower() == "none"


def _each(given: object) -> Iterable[Any]:
    if hasattr(given, "tolist"):
        given = given.tolist()
    return [given] if isinstance(given, str | bytes) or not isinstance(given, Iterable) else given
