"""Telling a text's dialect from its first lines."""

import io
import re
from collections import Counter
from itertools import islice, takewhile
from typing import NamedTuple

from fourfold.data.files.candidates import Line
from fourfold.data.files.layout.cells import is_comment
from fourfold.data.files.layout.dialects import ONE_COLUMN, SPACE, Dialect
from fourfold.data.files.layout.headers import Top, has_content
from fourfold.data.naming import names_two_roles
from fourfold.spelling import spelt

DELIMITERS = ("\t", ";", "|", ",")
"""If two fit as well as each other, the earlier is the less likely to stand within a value."""
_LINES = 200
_NEARLY_ALL = 0.9
_MARKDOWN_RULE = re.compile(r"[\s|:]*-[\s:-]*\|[\s|:-]*")
_DECIMAL_COMMA = re.compile(r"[+-]?\d[\d.]*(,\d+)?|NA")


class _Fit(NamedTuple):
    """How well a delimiter fits, best evidence first. `share` is of the lines with the usual width."""

    names_roles: bool
    has_header: bool
    share: float


def find_dialect(head: str, delimiter: str | None, has_quotes: bool) -> Dialect:
    if delimiter:
        return Dialect(delimiter, has_quotes)
    text = list(islice(io.StringIO(head, newline=""), _LINES))
    fits = {each: fit for each in DELIMITERS if each in head and (fit := _fit(text, each, has_quotes))}
    # Spaces part words as well as values, so they win only by a better header.
    has_best_header = any(each.names_roles for each in fits.values())
    if SPACE in head and not has_best_header and (fit := _fit(text, SPACE, has_quotes)):
        fits[SPACE] = fit._replace(share=0)
    if _is_one_column(text, fits):
        return Dialect(ONE_COLUMN, has_quotes)
    best = max(fits, key=fits.__getitem__)
    is_markdown = best == "|" and any(map(_MARKDOWN_RULE.fullmatch, text))
    return Dialect(best, has_quotes and not is_markdown)


def _fit(text: list[str], delimiter: str, has_quotes: bool) -> _Fit | None:
    """None unless it parts most lines of the table, with or without heeding quotes."""
    lines = list(filter(has_content, Dialect(delimiter, has_quotes).lines(text)))
    fit = _fit_of(lines, delimiter)
    if fit is None and has_quotes:
        return _fit(text, delimiter, has_quotes=False)
    return fit


def _fit_of(lines: list[Line], delimiter: str) -> _Fit | None:
    widths = [len(line.cells) for line in lines]
    parted = Counter(width for width in widths if width > 1)
    if not parted:
        return None
    [(usual, times)] = parted.most_common(1)
    header = Top(lines).header()
    names = [spelt(cell) for cell in header.cells] if header else []
    has_header = len(names) >= usual - 1
    fit = _Fit(has_header and names_two_roles(names), has_header, times / len(lines))
    table = [len(line.cells) for line in lines[widths.index(usual) :] if not is_comment(line.cells)]
    if delimiter != SPACE:
        is_parted = 2 * sum(width > 1 for width in table) > len(table) and parted.total() > (len(lines) > 1)
        return fit if is_parted or fit.names_roles else None
    if header and fit.names_roles:
        table = [len(line.cells) for line in lines if line.number > header.number]
        return fit if 2 * sum(width > 1 for width in table) > len(table) else None
    return fit if times > 1 and table.count(usual) >= _NEARLY_ALL * len(table) else None


def _is_one_column(text: list[str], fits: dict[str, _Fit]) -> bool:
    """Whether nothing parts the lines but the commas in numbers, or the spaces in labels, under one name."""
    lines = [line.strip() for line in text if line.strip()]
    if fits.keys() == {","}:
        top = list(takewhile(lambda line: not _DECIMAL_COMMA.fullmatch(line), lines))
        values = lines[len(top) :]
        return bool(top and values) and "," not in top[-1] and all(map(_DECIMAL_COMMA.fullmatch, values))
    if fits.keys() == {SPACE}:
        return SPACE not in lines[0] and not fits[SPACE].has_header
    return not fits
