"""Standard output and standard error that may be closed, full or no longer read."""

import io
import os
import sys
from typing import Any, TextIO


def steady_streams() -> None:
    """Only a failure to write the answer raises an error, and none is left over for when Python exits.

    A reader that goes away has seen enough, as `head` has. A message that is lost changes no exit status.
    """
    sys.stdout = _steadied(sys.stdout, forgiven=BrokenPipeError)
    sys.stderr = _steadied(sys.stderr, forgiven=OSError)


class _Outlet(io.RawIOBase):
    """Writes straight through to a stream. After one failure, all the rest is thrown away."""

    def __init__(self, stream: TextIO, forgiven: type[OSError]) -> None:
        self._stream = stream
        self._forgiven = forgiven

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()

    def write(self, content: Any) -> int:
        try:
            written = self._stream.buffer.write(content)
            self._stream.flush()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            if not isinstance(error, self._forgiven):
                raise OSError(error.errno, f"Cannot write to standard output: {error.strerror}") from None
            return len(content)
        return written


def _steadied(stream: TextIO | None, forgiven: type[OSError]) -> TextIO:
    stream = stream or _unwritable()
    buffer = io.BufferedWriter(_Outlet(stream, forgiven))
    return io.TextIOWrapper(buffer, stream.encoding, stream.errors, line_buffering=True)


def _unwritable() -> TextIO:
    """A stream on which every write fails, to stand for one that was closed before the program began."""
    return os.fdopen(os.open(os.devnull, os.O_RDONLY), "w", encoding="utf-8", errors="replace")
