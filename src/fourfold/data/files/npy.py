"""NumPy's saved arrays. Nothing is ever unpickled."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from tokenize import TokenError

import numpy as np

from fourfold.data.coded import Array
from fourfold.data.files.candidates import Candidate, Line
from fourfold.data.files.opening import File
from fourfold.data.roles import Role
from fourfold.data.sources import Arrays, Source
from fourfold.errors import InputError
from fourfold.options import Options

_FIRST_CELLS = 10_000


def candidates(file: File, options: Options) -> list[Candidate]:
    return [_Saved(saved_array(file), options)]


def saved_array(file: File) -> Array:
    """The array is mapped, which checks the file's length before any memory is taken."""
    with suppress(ValueError, EOFError, SyntaxError, TokenError, OverflowError, TypeError):
        array: Array = np.load(file.path, mmap_mode="r", allow_pickle=False)
        if _has_sound_text(array):
            return array
    raise InputError(
        "the array is damaged, or holds Python objects, which are never loaded. "
        "Save it again as numbers or text, as .astype(str) gives.",
        "data",
    )


def _has_sound_text(array: Array) -> bool:
    """NumPy takes any four bytes for a character."""
    if array.dtype.names:
        return all(_has_sound_text(array[field]) for field in array.dtype.names)
    if array.dtype.kind != "U" or not array.nbytes:
        return True
    codes = array[..., np.newaxis].view(f"{array.dtype.byteorder}u4")
    return bool(codes.max() <= sys.maxunicode)


class _Saved(Candidate):
    """The fields of a structured array are its columns. Those of any other are numbered from 0."""

    def __init__(self, array: Array, options: Options) -> None:
        self.options = options
        if array.ndim not in (1, 2) or not array.nbytes:
            raise InputError(
                f"the array has shape {array.shape}, but a table has rows of one or more columns. "
                "Save it with a row for each case, as .ravel() or .reshape() gives.",
                "data",
            )
        if array.dtype.names:
            columns = {field: array[field] for field in array.dtype.names}
        else:
            columns = {str(place): values for place, values in enumerate(array.reshape(len(array), -1).T)}
        self.names, self.arrays = list(columns), list(columns.values())
        first = (values[: _FIRST_CELLS // len(columns) + 1].tolist() for values in self.arrays)
        self.first_rows = [Line(number, cells) for number, cells in enumerate(zip(*first, strict=True), 1)]

    def values(self, place: int) -> Array:
        return self.arrays[place]

    def source(self, places: Mapping[Role, int]) -> Source:
        # The copies outlive the file.
        return Arrays(
            {role: np.array(self.arrays[place]) for role, place in places.items()}, self.options.decimal
        )
