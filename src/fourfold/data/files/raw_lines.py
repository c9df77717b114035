"""A UTF-8 file's lines, sampled and searched without parsing them."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from fourfold.data.files.census import FEED, RETURN, line_ends
from fourfold.data.files.layout.dialects import Dialect

_BLOCK = 2**18
_LONGEST_SPAN = 10_000
_QUOTE = ord('"')


def last_lines(path: Path, most: int, has_quotes: bool) -> list[str]:
    """Up to so many. They start outside quotes, if those come in pairs, since the file ends outside them."""
    with path.open("rb") as stream:
        stream.seek(-min(_BLOCK, path.stat().st_size), os.SEEK_END)
        text = stream.read().decode(errors="replace")
    lines = list(io.StringIO(text, newline=""))[1:][-most:]
    while has_quotes and "".join(lines).count('"') % 2:
        del lines[0]
    return lines


def lines_with(path: Path, words: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The number and text of each line in which a word ends in one of these, in any letter case."""
    endings = {word.encode(): re.compile(rf"{word}(?![a-z])".encode()) for word in words}
    start = 1
    with path.open("rb") as stream:
        while block := _whole_rows(stream, has_quotes=False):
            lowered = block.lower()
            # A single letter is far quicker to rule out than a word.
            possible = (ending for word, ending in endings.items() if all(each in lowered for each in word))
            found = [ending for ending in possible if ending.search(lowered)]
            for number, line in enumerate(block.splitlines() if found else (), start):
                if any(ending.search(line.lower()) for ending in found):
                    yield number, line.decode()
            start += line_ends(block)


class Oddities(NamedTuple):
    """Among some lines: the numbers of the empty ones, and how many continue a quoted value.

    `spans` are the first and last line of each quoted value that joins lines of a row's full width.
    """

    empty: list[int]
    continuing: int
    spans: list[tuple[str, str]]


def oddities(path: Path, start: int, dialect: Dialect, width: int) -> Iterator[Oddities]:
    """Those of each block of lines from line `start`. It takes every quote to have a partner."""
    with path.open("rb") as stream:
        for _ in range(start - 1):
            stream.readline()
        while block := _whole_rows(stream, dialect.has_quotes):
            codes = np.frombuffer(block, np.uint8)
            edges = np.append(0, np.flatnonzero(codes == FEED) + 1)
            quotes = np.flatnonzero(codes == _QUOTE) if dialect.has_quotes else edges[:0]
            is_quoted = np.searchsorted(quotes, edges) % 2 == 1
            is_empty = np.isin(codes[edges[:-1]], (FEED, RETURN)) & ~is_quoted[:-1]
            fields = np.diff(np.searchsorted(np.flatnonzero(codes == ord(dialect.delimiter)), edges)) + 1
            turns = np.flatnonzero(np.diff(is_quoted))
            pairs = turns[: len(turns) // 2 * 2].reshape(-1, 2)
            full = pairs[(fields[pairs] == width).all(axis=1)].ravel()
            texts = [block[edges[line] : edges[line + 1]].decode() for line in full]
            spans = list(zip(texts[::2], texts[1::2], strict=True))
            yield Oddities((np.flatnonzero(is_empty) + start).tolist(), int(is_quoted[:-1].sum()), spans)
            start += len(edges) - 1


def _whole_rows(stream: IO[bytes], has_quotes: bool) -> bytes:
    """A block that ends with a line feed and, within reason, outside quotes."""
    lines = [stream.read(_BLOCK) + stream.readline()]
    quotes = lines[0].count(b'"') if has_quotes else 0
    while quotes % 2 and len(lines) < _LONGEST_SPAN and (line := stream.readline()):
        lines.append(line)
        quotes += line.count(b'"')
    block = b"".join(lines)
    return block if block.endswith(b"\n") or not block else block + b"\n"
