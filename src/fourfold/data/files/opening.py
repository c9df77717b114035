"""Opening a file, and naming it in whatever goes wrong."""

import csv
import gzip
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import IO, Any, NamedTuple

from fourfold.errors import InputError
from fourfold.words import quoted

_HEAD = 2**19
# A stray line or two may come first, which is then reported as a fault in JSON, not read as a header.
_JSON = re.compile(r"""(?:\s*(?:#|//|```)[^\n]*\n)*\s*(?:\[\s*[{\]]|\{\s*["'}])""")


class Kind(Enum):
    TEXT = auto()
    JSON = auto()
    PARQUET = auto()
    WORKBOOK = auto()


_SIGNATURES = {b"PAR1": Kind.PARQUET, b"PK\x03\x04": Kind.WORKBOOK, b"\xd0\xcf\x11\xe0": Kind.WORKBOOK}


class File(NamedTuple):
    """A regular file. `head` is the start of its text, and `scratch` a folder that is removed with it."""

    path: Path
    kind: Kind
    gzipped: bool
    encoding: str | None
    scratch: Path
    head: str = ""

    def text(self) -> IO[str]:
        encoding = "utf-8-sig" if self.is_utf8 else self.encoding
        return (gzip.open if self.gzipped else open)(self.path, "rt", encoding=encoding, newline="")

    def tail(self) -> str:
        """The end of the text, roughly. For a long compressed file it is not worth finding."""
        if self.gzipped or len(self.head) < _HEAD:
            return self.head[-2000:]
        with self.path.open("rb") as stream:
            stream.seek(-2000, os.SEEK_END)
            return stream.read().decode(errors="replace")

    @property
    def is_utf8(self) -> bool:
        return self.encoding is None or self.encoding.lower().replace("-", "").replace("_", "") in (
            "utf8",
            "utf8sig",
        )


@contextmanager
def opened(path: Any, encoding: str | None) -> Iterator[File]:
    """The file at `path`, or standard input for "-". Any failure while it is open becomes an InputError."""
    name = "standard input" if path == "-" else quoted(Path(os.fspath(path)).name or path)
    try:
        with tempfile.TemporaryDirectory(prefix="fourfold-") as scratch:
            yield _inspect(path, encoding, Path(scratch))
    except InputError as error:
        error.message = f"In {name}: {error.message}"
        raise
    except UnicodeError:
        raise InputError(
            f"In {name}: the text is not {encoding or 'UTF-8'}. Name its encoding, "
            "such as `--encoding cp1252` or "
            "`--encoding utf-16`, or save it as UTF-8.",
            "encoding",
        ) from None
    except (EOFError, zlib.error, gzip.BadGzipFile, csv.Error) as error:
        raise InputError(
            f"Cannot read {name}: it is damaged or cut short ({error}). Save it again.", "data"
        ) from None
    except OSError as error:
        raise _unreadable(path, error) from None


@contextmanager
def rereadable(paths: Sequence[Any]) -> Iterator[list[Any]]:
    """The paths, with a copy in place of any pipe, so that each can be opened more than once."""
    with ExitStack() as stack:
        yield [
            path if path != "-" and Path(path).is_file() else stack.enter_context(_copied(path))
            for path in paths
        ]


@contextmanager
def _copied(path: Any) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="fourfold-") as scratch:
        try:
            copy = _regular(
                path, Path(scratch, "standard input" if path == "-" else Path(path).name or "input")
            )
        except OSError as error:
            raise _unreadable(path, error) from None
        yield copy


def _regular(given: Any, copy: Path) -> Path:
    """The file, or a copy if it is a pipe, which can be read only once."""
    if given != "-" and Path(given).is_file():
        return Path(given)
    with copy.open("wb") as target:
        if given != "-":
            with Path(given).open("rb") as pipe:
                shutil.copyfileobj(pipe, target)
        elif sys.stdin:
            shutil.copyfileobj(sys.stdin.buffer, target)
    return copy


def _unreadable(path: Any, error: OSError) -> InputError:
    return InputError(
        f"Cannot read {quoted(path)}: {error.strerror or error}. Check the name and place.", "data"
    )


def _inspect(given: Any, encoding: str | None, scratch: Path) -> File:
    try:
        "".encode(encoding or "utf-8").decode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise InputError(
            f"`--encoding`: {quoted(encoding)} is not an encoding. Try cp1252 or utf-16.", "encoding"
        ) from None
    path = _regular(given, scratch / "input")
    with path.open("rb") as stream:
        start = stream.read(4)
    file = File(
        path.absolute(), _SIGNATURES.get(start, Kind.TEXT), start[:2] == b"\x1f\x8b", encoding, scratch
    )
    if file.kind is not Kind.TEXT:
        return file
    with file.text() as text:
        head = text.read(_HEAD)
    if head[:1000].count("\0") > len(head[:1000]) // 10:  # As UTF-16 has, read as UTF-8.
        raise UnicodeError
    if not head.strip():
        raise InputError("the file is empty. It needs a header and some rows.", "data")
    is_json = _JSON.match(head) is not None
    return file._replace(kind=Kind.JSON if is_json else Kind.TEXT, head=head)
