"""Parting a line of typed readings, where a comma may part them or stand inside a number."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fourfold.errors import InputError
from fourfold.numbers import typed
from fourfold.words import counted, joined

_BETWEEN = re.compile(r",?[\s;]+|,$")
_COMMA_BETWEEN = re.compile(r",[\s;]")
_LEADING_ZERO = re.compile(r"0\d")
_MOST_SHOWN = 12


class Parting(NamedTuple):
    """One way to take the text. No value has a comma, unless it is not a number."""

    values: Sequence[str]
    splits_at_commas: bool = False

    @property
    def text(self) -> str:
        """What to type so that it can be taken no other way."""
        return " ".join(self.values)

    @property
    def described(self) -> str:
        shown, more = self.values[:_MOST_SHOWN], len(self.values) - _MOST_SHOWN
        values = joined([*shown, f"{more:,} more"] if more > 0 else shown)
        return f"{counted(len(self.values), 'number')}: {values}"


def partings(text: str, field: str) -> list[Parting]:
    """Every way that makes numbers of the text, with commas inside them first. Failing any, its words."""
    words = [word for word in _BETWEEN.split(text) if word] or text.split()
    if not any("," in word for word in words):
        return [Parting(words)]

    found = []
    spellings = [_without_commas(word, field) for word in words]
    if all(spellings):
        decimals, thousands = [each[0] for each in spellings], [each[-1] for each in spellings]
        found = [Parting(decimals)] if decimals == thousands else [Parting(decimals), Parting(thousands)]

    # In "9,5 10,5" something else parts the readings, so the commas are decimal.
    is_parted = len(words) > 1 and not _COMMA_BETWEEN.search(text)
    if is_parted and len(found) == 1 and all(word.count(",") <= 1 for word in words):
        return found

    pieces = [piece for word in words for piece in word.split(",")]
    if all(_is_number(piece, field) and not _LEADING_ZERO.match(piece) for piece in pieces):
        found.append(Parting(pieces, splits_at_commas=True))
    return found or [Parting(words)]


def _without_commas(word: str, field: str) -> list[str]:
    """The word with its comma as a decimal mark, and as a mark of thousands, where each makes a number."""
    if "," not in word:
        return [word]
    spellings = []
    if _is_number(word, field, ","):
        spellings.append(word.replace(".", "").replace(",", "."))
    if _is_number(word, field, ".") and (not spellings or typed.either_way(typed.plain_digits(word))):
        spellings.append(word.replace(",", ""))
    return spellings


def _is_number(word: str, field: str, mark: typed.Mark = ".") -> bool:
    try:
        digits = typed.plain_digits(word)
        return len(digits) <= typed.MAX_LENGTH and typed.read_decimal(digits, field, mark) is not None
    except InputError:
        return False
