"""Compressed files, and zips of one file. Python's readers verify their checksums; DuckDB's do not."""

import bz2
import gzip
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path, PurePath
from typing import IO, cast

from fourfold.errors import InputError
from fourfold.words import listed, quoted

ZIP_SIGNATURE = b"PK\x03\x04"
_BLOCK = 2**20
_COMPRESSIONS = {rb"\x1f\x8b": gzip.GzipFile, rb"BZh[1-9]1AY&SY": bz2.BZ2File, rb"\xfd7zXZ\0": lzma.LZMAFile}
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
ZIP_FAULTS = (zipfile.BadZipFile, EOFError, zlib.error, lzma.LZMAError, OSError, RuntimeError, ValueError)
"""What a damaged archive raises. A password, or an unknown way of packing, is a RuntimeError."""


def unpacked(path: Path) -> Iterator[bytes]:
    """What a packed file holds, a block at a time."""
    try:
        with _contents(path) as stream:
            while block := stream.read1(_BLOCK):
                yield block
    except ZIP_FAULTS as error:
        if isinstance(error, InputError):
            raise
        raise damaged(error) from None


def is_packed(path: Path) -> bool:
    start = signature(path)
    if start.startswith(ZIP_SIGNATURE):
        return not _is_workbook(path)
    return any(re.match(pattern, start) for pattern in _COMPRESSIONS)


def zipped_size(file: Path | IO[bytes]) -> int:
    """How many bytes the members of a zip, such as a workbook, come to. Any other file has none."""
    try:
        with zipfile.ZipFile(file) as archive:
            return sum(member.file_size for member in archive.infolist())
    except ZIP_FAULTS:
        return 0


def signature(path: Path) -> bytes:
    """The first bytes of a file, which tell its kind."""
    with path.open("rb") as stream:
        return stream.read(16)


def is_housekeeping(path: PurePath) -> bool:
    """Whether a name in a folder or zip is a tool's own, such as .DS_Store, __MACOSX or Spark's _SUCCESS."""
    return any(part.startswith((".", "_")) and "=" not in part for part in path.parts)


def damaged(error: Exception) -> InputError:
    return InputError(f"the file is damaged or cut short ({error}). Save or copy it again.", "data")


def _is_workbook(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return not _WORKBOOK_PARTS.isdisjoint(name.lower() for name in archive.namelist())
    except ZIP_FAULTS as error:
        raise damaged(error) from None


@contextmanager
def _contents(path: Path) -> Iterator[BufferedIOBase]:
    start = signature(path)
    for pattern, reader in _COMPRESSIONS.items():
        if re.match(pattern, start):
            with reader(path) as stream:
                yield stream
            return
    with zipfile.ZipFile(path) as archive, archive.open(_only_member(archive)) as member:
        yield cast(BufferedIOBase, member)


def _only_member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    members = [member for member in archive.infolist() if not member.is_dir()]
    if len(members) > 1:
        members = [member for member in members if not is_housekeeping(PurePath(member.filename))]
    if len(members) != 1:
        held = listed([member.filename for member in members]) if members else "no file"
        raise InputError(
            f"the file is not a table, but a zip that holds {held}. Unzip it, and give the file of results.",
            "data",
        )
    if members[0].flag_bits & 1:
        raise InputError(f"{quoted(members[0].filename)} has a password. Unzip it first.", "data")
    return members[0]
