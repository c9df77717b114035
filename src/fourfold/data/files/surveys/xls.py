"""The sheets of a small .xls workbook. A large one cannot be vast, as the format has just 2^24 cells."""

import struct
from pathlib import Path

from fourfold.data.files.surveys import Survey

_SMALL = 2**20
_START = b"\x09\x08\x10\x00\x00\x06\x05\x00"
_NEW_SHEET = 0x809
_VALUES = (0x006, 0x0BD, 0x0FD, 0x203, 0x204, 0x205, 0x27E)
"""The records of [MS-XLS] that hold values: Formula, MulRk, LabelSst, Number, Label, BoolErr and RK."""
_RUN_OF_NUMBERS = 0x0BD


def surveys(path: Path) -> list[Survey]:
    """The records are followed for as long as they lie end to end, as they do in a small file."""
    if path.stat().st_size > _SMALL:
        return []
    content = path.read_bytes()
    found: list[Survey] = []
    place = content.find(_START)
    while 0 <= place <= len(content) - 8:
        kind, size, row, column = struct.unpack_from("<4H", content, place)
        if kind == _NEW_SHEET:
            found.append(Survey())
        elif kind in _VALUES:
            cells = size // 6 - 1 if kind == _RUN_OF_NUMBERS else 1
            found[-1].add(row + 1, column + cells, cells)
        place += 4 + size
    return found
