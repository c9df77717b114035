"""When two labels are the same word, and which words mean yes or no."""

import re
import unicodedata
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

_SPREADSHEET_ERRORS = ("#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!")
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "?", "<na>", *_SPREADSHEET_ERRORS})
"""Matched in any letter case."""

_WHOLE = re.compile(r"(-?(?:0|[1-9][0-9]*))[.,]0{1,2}|(-?(?:0|[1-9][0-9]*))\.0+")
_NUMBER = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]{1,3})?")
_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")
_MARKUP = re.compile(r"^\*\*(\w[^*]*)\*\*$|\x1b\[[0-9;]*m|\0")
"""Markdown's bold, a terminal's colours, and the padding of a fixed-width export."""
_INVISIBLE = "\ufeff\u200b"


class Family(NamedTuple):
    """Words for the positive side and the negative side. The first of each is its usual spelling."""

    positive: tuple[str, ...]
    negative: tuple[str, ...]

    def usual(self, is_yes: bool) -> str:
        return self.positive[0] if is_yes else self.negative[0]


SIGNED = Family(("1",), ("-1",))
FAMILIES = (
    Family(("1",), ("0",)),
    Family(("true", "t"), ("false", "f")),
    Family(("yes", "y"), ("no", "n")),
    Family(("positive", "pos", "+", "+ve"), ("negative", "neg", "-", "-ve")),
    Family(("detected",), ("not detected", "not-detected", "not_detected")),
    Family(("present",), ("absent",)),
    Family(("reactive",), ("non-reactive", "nonreactive", "non reactive", "non_reactive")),
)
EQUAL_FAMILIES = frozenset(FAMILIES[:2])
"""1 and True are equal values, so a column may hold both."""
FAMILY_OF = {word: family for family in FAMILIES for word in (*family.positive, *family.negative)}


def spelt(label: object) -> str:
    """A label as text, in which 2, 2.0 and " 2" are all "2", and a null is empty."""
    if type(label) is int or (type(label) is str and label.isalnum() and label.isascii()):
        return str(label)
    if isinstance(label, Enum) and isinstance(label, str | int):
        label = label.value
    if isinstance(label, bytes):
        label = label.decode(errors="backslashreplace")
    elif not isinstance(label, str):
        if label is None or str(label) in ("nan", "NaN", "NaT", "<NA>", "--"):
            return ""
        if isinstance(label, float) and label.is_integer():
            return str(int(label))
    text = str(label).strip()
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.strip(_INVISIBLE).strip())
    if text.endswith("0") and not text.isalnum() and (whole := _WHOLE.fullmatch(text)):
        return str(int(whole[1] or whole[2])) if len(text) < 100 else text
    return text


def loosely(text: str) -> str:
    """A spelling without its letter case, markup, closing full stop or its way of writing a number."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    if text.isdigit() and text[0] != "0":
        return text
    text = " ".join(_MARKUP.sub(r"\1", text).casefold().split())
    number = as_number(text)
    if number is None:
        return text[:-1] if text.endswith(".") and text[-2:-1].isalpha() else text
    if number == 0:
        return "0"
    plain = f"{number:f}"
    return plain.rstrip("0").removesuffix(".") if "." in plain else plain


def as_number(text: str) -> Decimal | None:
    text = text.lower()
    if not _NUMBER.fullmatch(text) or _THOUSANDS.fullmatch(text):
        return None
    return Decimal(text.replace(",", "."))


def in_order(text: str) -> tuple[int, int | Decimal | str, str]:
    """A sort key: numbers by size, then words, with "fold 2" before "fold 10"."""
    if text.isascii() and text.isdigit() and len(text) < 100:
        return 0, int(text), text
    if (number := as_number(text)) is not None:
        return 0, number, text
    return 1, re.sub("[0-9]+", lambda digits: digits[0].zfill(20), text.casefold()), text
