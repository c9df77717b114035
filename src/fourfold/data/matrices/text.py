"""The ways to cut text into cells."""

import io
import re
from bisect import bisect
from collections.abc import Iterator
from itertools import groupby

from fourfold.data.files.layout.dialects import Dialect
from fourfold.data.matrices.cells import CutLine, is_number
from fourfold.data.matrices.names import role_in

_DELIMITERS = "\t;|&,"
_LIST = r"\[[\d\s,.eE+-]*\d[\d\s,.eE+-]*\]"
_LISTS = re.compile(rf"{_LIST}(?:[\s,]*{_LIST})+")
_NO_NUMBERS = "text"
"""Stands for what another cutting reads."""
_BARS = str.maketrans("│┃║┆", "||||")
# A rule with plus signs has long dashes too. Without those, "+" and "-" are classes.
_RULE = re.compile(r"(?:(?=.*[-=]{2})|(?!.*\+))[\s|+:=_─-╿-]+|\s*(?:```\w*|\\\w*(?:rule|line)\S*)\s*")
_MARKUP = re.compile(r"\*\*| \\$|\\\\.*|\\hline|^ *#+>?(?= )", re.MULTILINE)
_POSITION = re.compile(r"\[\d+,\]|\[,\d+\]")
_WORD = re.compile(r'"[^"]*"|[^\s|\[\]]+(?:(?<=\d) *%(?!\S)| \([\d.,]+ ?%\))?')


def cuttings(text: str, delimiter: str | None) -> Iterator[list[CutLine]]:
    """The text as cells in each way that it could be meant, the most explicit first."""
    text = _POSITION.sub(" ", _MARKUP.sub("", text)).translate(_BARS)
    text = "\n".join("" if _RULE.fullmatch(line) else line for line in text.split("\n"))
    if delimiter is None:
        yield _bracketed(text)
        text = _LISTS.sub(lambda array: re.sub(".+", _NO_NUMBERS, array[0]), text)
        yield from (_delimited(text, each) for each in _DELIMITERS if each in text)
    if delimiter in (None, " "):
        yield _spaced(text)
    elif delimiter:
        yield _delimited(text, delimiter)


def words_of(text: str) -> list[str]:
    return [word.strip('"') for word in _WORD.findall(text)]


def _bracketed(text: str) -> list[CutLine]:
    """The arrays that are printed as lists. A list may run over several lines, or share one."""
    starts = [0, *(found.end() for found in re.finditer("\n", text))]
    lines: list[CutLine] = []
    covered: set[int] = set()
    for array in _LISTS.finditer(text):
        first, last = (bisect(starts, place) for place in array.span())
        covered.update(range(first, last + 1))
        lines.append(CutLine(first, [_NO_NUMBERS]))  # This parts it from the array before.
        for row in re.finditer(_LIST, array[0]):
            number = bisect(starts, array.start() + row.start())
            lines.append(CutLine(number, row[0][1:-1].replace(",", " ").split()))
    if not lines:
        return []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and number not in covered:
            lines.append(CutLine(number, [_NO_NUMBERS]))
    return sorted(lines, key=lambda line: line.number)


def _delimited(text: str, delimiter: str) -> list[CutLine]:
    lines = Dialect(delimiter).lines(io.StringIO(text))
    return [CutLine(number, [cell.replace("\n", " ").strip() for cell in cells]) for number, cells in lines]


def _spaced(text: str) -> list[CutLine]:
    texts = text.split("\n")
    rows = [_spaced_cells(each) for each in texts]
    for place in [place for place in range(len(rows)) if _label_has_number(rows, place)]:
        stem, number, *rest = rows[place]
        rows[place] = [f"{stem} {number}", *rest]
    return [CutLine(place + 1, cells, texts[place]) for place, cells in enumerate(rows)]


def _spaced_cells(text: str) -> list[str]:
    """The line's longest run of numbers, with the words before it as one cell, and those after as another."""
    words = words_of(text)
    start = stop = reached = 0
    for are_numbers, run in groupby(words, is_number):
        length = len(list(run))
        if are_numbers and length > stop - start:
            start, stop = reached, reached + length
        reached += length
    cells = [" ".join(words[:start]), *words[start:stop], " ".join(words[stop:])]
    return [cell for cell in cells if cell]


def _label_has_number(rows: list[list[str]], place: int) -> bool:
    """Whether a row's first number belongs to its label, as in "class 0" above "class 1"."""
    row = rows[place]
    if len(row) < 4 or is_number(row[0]):
        return False
    size = sum(map(is_number, row))
    beside = rows[max(place - 1, 0) : place] + rows[place + 1 : place + 2]
    alike = [each for each in beside if sum(map(is_number, each)) == size > 2]
    if any(each[0] == row[0] for each in alike):
        return True
    is_heading = role_in(row[0]) is not None and " " not in row[0]
    return is_heading and any(is_number(each[0]) for each in alike)
