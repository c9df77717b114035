"""Small helpers for sentences, and for keeping users' text inert within them."""

import re
from collections.abc import Iterable

_STEERING = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
"""Control characters, line separators, direction overrides and lone surrogates."""
ASCII_SIGNS = str.maketrans("−–─×÷≈", "---x/~") | str.maketrans(
    {"√": "sqrt", "∞": "inf", "±": "+/-", "²": "^2", "Σ": "sum", "…": "..."}
)


def printable(text: str) -> str:
    """Text with every character that could steer a terminal or break a line written as its escape."""
    if text.isprintable():
        return text
    return re.sub(_STEERING, lambda found: ascii(found[0])[1:-1], text)


def shortened(text: str, width: int = 40) -> str:
    """Printable text of at most `width` characters. The middle goes, since long names differ at the ends."""
    text = printable(text)
    if len(text) <= width:
        return text
    tail = (width - 1) // 3
    return f"{text[: width - 1 - tail]}…{text[-tail:]}"


def quoted(value: object) -> str:
    return f'"{shortened(str(value), 60)}"'


def class_name(name: str) -> str:
    """A class as it reads in a sentence: a word is bare; a letter, number or phrase is quoted."""
    return shortened(name) if name.isalpha() and len(name) > 1 else f'"{shortened(name)}"'


def joined(items: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = list(items) or ["none"]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def listed(values: Iterable[object], most: int = 6, conjunction: str = "and") -> str:
    """The first few of some users' values, quoted, and how many more there are."""
    every = list(values)
    shown = [quoted(value) for value in every[:most]]
    return joined([*shown, f"{len(every) - most:,} more"] if len(every) > most else shown, conjunction)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def is_or_are(*numbers: object) -> str:
    """The verb after a number, or after so many of so many."""
    return "is" if 1 in numbers else "are"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    return text[:1].lower() + text[1:]
