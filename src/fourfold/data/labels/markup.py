"""The word that a class's label stands for. An open-ended answer keeps this markup, since it may be code."""

import html
import re

from fourfold.spelling import loosely

_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_CLOSING_TAG = re.compile(r"</\w+>")
_TAG = re.compile(r"<[^<>]*>")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
"""A soft hyphen, spaces of no width, and marks of the direction of writing."""
_ENCLOSED = re.compile(r"""(["'`*])(\w[^"`*]*)\1""")


def word_of(label: str) -> str:
    """Its loose spelling, without HTML, invisible marks, or quotes around it. A bare tag stays itself."""
    if label.isalnum():
        return loosely(label)
    text = _LINE_BREAK.sub(" ", label)
    if _CLOSING_TAG.search(text):  # With none, angle brackets are part of the label, as in List<int>.
        text = _TAG.sub("", text)
    text = _INVISIBLE.sub("", html.unescape(text)).strip()
    if enclosed := _ENCLOSED.fullmatch(text):
        text = enclosed[2]
    return loosely(text or label)
