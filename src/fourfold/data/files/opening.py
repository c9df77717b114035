"""Opening a file: its kind and its encoding, and its name in whatever goes wrong."""

import codecs
import errno
import os
import re
import stat
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import IO, Any, NamedTuple

from fourfold.data.files.census import SAMPLE_BYTES, census_of
from fourfold.data.files.database import Database
from fourfold.data.files.folders import PARQUET_SIGNATURE, files_at
from fourfold.data.files.unpacking import ZIP_SIGNATURE, damaged, is_packed, signature, unpacked
from fourfold.errors import InputError
from fourfold.words import quoted

_HEAD = 2**19
_BLOCK = 2**16
# A stray line or two may come first, which is then reported as a fault in JSON, not read as a header.
_JSON = re.compile(r"""(?:\s*(?:#|//|```)[^\n]*\n)*\s*(?:\[[\s\[]*[{\]]|\{\s*["'}])""")
_JSON_VALUES = re.compile(r"""\s*\[[\s\[]*(?:"[^"\n]*"|-?[0-9][0-9.eE+-]*|true|false|null|NaN)[\s\]]*,""")


class Kind(Enum):
    TEXT = auto()
    JSON = auto()
    PARQUET = auto()
    ARROW = auto()
    NPY = auto()
    WORKBOOK = auto()


_SIGNATURES = {
    PARQUET_SIGNATURE: Kind.PARQUET,
    b"ARROW1\0\0": Kind.ARROW,
    b"\xff\xff\xff\xff": Kind.ARROW,
    b"\x93NUMPY": Kind.NPY,
    ZIP_SIGNATURE: Kind.WORKBOOK,
    b"\xd0\xcf\x11\xe0": Kind.WORKBOOK,
}


class File(NamedTuple):
    """A regular file, unpacked. `head` is the start of its text, and `scratch` a folder that goes with it.

    `lines` is how many it has, if it is UTF-8.
    `parts` are the files of a Parquet folder or pattern, and `path` is then that folder or pattern.
    """

    path: Path
    kind: Kind
    scratch: Path
    database: Database
    encoding: str = "utf-8"
    head: str = ""
    lines: int = 0
    parts: Sequence[Path] = ()

    def text(self) -> IO[str]:
        return self.path.open(encoding="utf-8-sig" if self.is_utf8 else self.encoding, newline="")

    def tail(self) -> str:
        """The end of the text, roughly."""
        if len(self.head) < _HEAD:
            return self.head[-2000:]
        with self.path.open("rb") as stream:
            stream.seek(-2000, os.SEEK_END)
            return stream.read().decode(self.encoding, errors="replace")

    @property
    def is_unicode(self) -> bool:
        return codecs.lookup(self.encoding).name.startswith(("ascii", "utf"))

    @property
    def is_utf8(self) -> bool:
        return codecs.lookup(self.encoding).name in ("ascii", "utf-8", "utf-8-sig")


@contextmanager
def opened(path: Any, encoding: str | None) -> Iterator[File]:
    """The file at `path`, or standard input for "-". Any failure while it is open becomes an InputError."""
    _refuse_unknown(encoding)
    name = name_of(path) if path == "-" else quoted(name_of(path) or path)
    with _scratch_for(path) as scratch, closing(Database(scratch / "spill")) as database:
        try:
            yield _inspect(path, encoding, scratch, database)
        except InputError as error:
            error.message = f"In {name}: {error.message}"
            raise
        except UnicodeDecodeError as error:
            raise InputError(
                f"In {name}: some of the text is not {encoding or error.encoding}. Name its encoding, "
                "such as `--encoding cp1252`, or save it as UTF-8.",
                "encoding",
            ) from None
        except UnicodeError as error:
            raise InputError(f"In {name}: {damaged(error).message}", "data") from None


def name_of(path: Any) -> str:
    return "standard input" if path == "-" else Path(path).name


@contextmanager
def rereadable(paths: Sequence[Any]) -> Iterator[list[Any]]:
    """The paths, with a copy in place of any pipe, so that each can be opened more than once."""
    with ExitStack() as stack:
        copies = list(paths)
        for place, path in enumerate(paths):
            if is_pipe(path):
                folder = stack.enter_context(_scratch_for(path))
                copies[place] = _saved(_piped(path), folder / name_of(path))
        yield copies


@contextmanager
def _scratch_for(path: Any) -> Iterator[Path]:
    """A temporary folder for reading `path`. A fault of the system is put down to whichever caused it."""
    scratch = None
    try:
        with tempfile.TemporaryDirectory(prefix="fourfold-") as scratch:
            yield Path(scratch)
    except OSError as error:
        reason = error.strerror or error
        if scratch is None or error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise InputError(
                f"Cannot write to the temporary folder: {reason}. Make room there, or set TMPDIR to another."
            ) from None
        raise InputError(f"Cannot read {quoted(path)}: {reason}. Check the name and place.", "data") from None


def _refuse_unknown(encoding: str | None) -> None:
    try:
        "".encode(encoding or "utf-8").decode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise InputError(
            f"`--encoding`: {quoted(encoding)} is not an encoding. Try cp1252 or utf-16.", "encoding"
        ) from None


def is_pipe(path: Any) -> bool:
    if path == "-":
        return True
    try:
        mode = Path(path).stat().st_mode
    except OSError:
        return False
    return not stat.S_ISREG(mode) and not stat.S_ISDIR(mode)


def _piped(path: Any) -> Iterator[bytes]:
    if path != "-":
        with Path(path).open("rb") as pipe:
            yield from _blocks(pipe)
    elif sys.stdin:
        yield from _blocks(sys.stdin.buffer)


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    while block := stream.read(_BLOCK):
        yield block


def _saved(blocks: Iterable[bytes], path: Path) -> Path:
    with path.open("wb") as copy:
        copy.writelines(blocks)
    return path


def _inspect(given: Any, encoding: str | None, scratch: Path, database: Database) -> File:
    path = _saved(_piped(given), scratch / "piped") if is_pipe(given) else Path(given)
    parts = files_at(path)
    if parts != [path] and signature(parts[0]).startswith(PARQUET_SIGNATURE):
        parts = [part.absolute() for part in parts]
        return File(path.absolute(), Kind.PARQUET, scratch, database, parts=parts)
    path = parts[0].absolute()
    if is_packed(path):
        path = _saved(unpacked(path), scratch / "unpacked")
        if is_packed(path):
            raise InputError("the file holds another packed file. Unpack it, and give that one.", "data")
    start = signature(path)
    for mark, kind in _SIGNATURES.items():
        if start.startswith(mark):
            return File(path, kind, scratch, database)
    census = census_of(path)
    file = File(path, Kind.TEXT, scratch, database, _encoding(census.sample, encoding), lines=census.lines)
    with file.text() as text:
        head = text.read(_HEAD)
    if not head.strip():
        raise InputError("the file is empty. It needs a header and some rows.", "data")
    is_json = _JSON.match(head) or _JSON_VALUES.match(head)
    return file._replace(kind=Kind.JSON if is_json else Kind.TEXT, head=head)


def _encoding(sample: bytes, given: str | None) -> str:
    if not sample:
        return given or "ascii"
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    detected = chardet.detect(sample, encoding_era=era, max_bytes=SAMPLE_BYTES, prefer_superset=False)
    encoding = given or detected["encoding"]
    if encoding is None or (detected["encoding"] is None and b"\0" in sample):
        raise InputError(
            "the file is not a table. Give text such as CSV or JSON, a workbook, Parquet, Arrow or .npy.",
            "data",
        )
    return encoding
