"""What one pass over a text's bytes shows, before it is decoded."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

FEED, RETURN = b"\n\r"
SAMPLE_BYTES = 2**17
_BLOCK = 2**18
_STEP = SAMPLE_BYTES // 2


class Census(NamedTuple):
    """How many `lines` it has as UTF-8, and a `sample` from where it stops being plain ASCII, if it does."""

    lines: int
    sample: bytes


def census_of(path: Path) -> Census:
    lines, last, start = 0, b"\n", None
    with path.open("rb") as stream:
        while block := stream.read(_BLOCK):
            lines += line_ends(block) - (last == b"\r" and block.startswith(b"\n"))
            last = block[-1:]
            if start is None and not _is_plain(block):
                within = next(at for at in range(0, _BLOCK, _STEP) if not _is_plain(block[at : at + _STEP]))
                start = stream.tell() - len(block) + within
        if start is not None:
            stream.seek(start)
        return Census(lines + (last not in b"\r\n"), stream.read(SAMPLE_BYTES + _STEP))


def line_ends(block: bytes) -> int:
    """A line ends at a line feed, a carriage return, or the two together."""
    codes = np.frombuffer(block, np.uint8)
    feeds = codes == FEED
    ends = np.count_nonzero(feeds)
    if b"\r" in block:
        returns = codes == RETURN
        ends += np.count_nonzero(returns) - np.count_nonzero(returns[:-1] & feeds[1:])
    return int(ends)


def _is_plain(block: bytes) -> bool:
    return block.isascii() and b"\0" not in block
