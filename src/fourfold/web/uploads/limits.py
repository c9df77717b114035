"""What one upload may cost the server."""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fourfold.errors import InputError
from fourfold.words import quoted

MB = 10**6
ELSEWHERE = "The fourfold command has no such limit."


class Limits(NamedTuple):
    """Sizes are in bytes. A file may unpack to `always_unpacked`, or else to `ratio` times its size."""

    upload: int = 500 * MB
    unpacked: int = 2000 * MB
    always_unpacked: int = 100 * MB
    ratio: int = 200
    memory: int = 4000 * MB
    disk: int = 4000 * MB
    seconds: float = 120
    silence: float = 60
    """How many seconds an upload may pause for."""

    @property
    def too_large(self) -> str:
        return f"The page takes at most {self.upload / MB:,g} MB. {ELSEWHERE}"


class Refused(InputError):
    """A request that is past a limit, with the HTTP status that says so."""

    def __init__(self, message: str, status: int = 413) -> None:
        super().__init__(message, "data")
        self.status = status


def confine(limits: Limits) -> None:
    """Holds this process to the limits, as far as the system can, and lets the server go first."""
    if sys.platform == "win32":
        return
    import resource

    os.nice(10)
    installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    caps = {
        resource.RLIMIT_DATA: min(limits.memory, installed // 2),
        resource.RLIMIT_CORE: 0,  # A core dump would leave the upload on disk.
        resource.RLIMIT_CPU: int(10 * limits.seconds) + 10,  # In case no server is left to end it.
    }
    for kind, cap in caps.items():
        with suppress(ValueError, OSError):  # The cap is already lower, or the system has none.
            resource.setrlimit(kind, (cap, cap))


def refuse_swollen(path: Path, limits: Limits) -> None:
    most = min(limits.unpacked, max(limits.always_unpacked, limits.ratio * path.stat().st_size))
    if _unpacked_size(path, most) > most:
        raise InputError(
            f"{quoted(path.name)} unpacks to more than {most / MB:,.0f} MB, which is too much for the page. "
            "Send it uncompressed, as CSV, or use the fourfold command.",
            "data",
        )


def _unpacked_size(path: Path, most: int) -> int:
    """Counting stops past `most`. A damaged file is left for its reader to describe."""
    from fourfold.data.files.unpacking import ZIP_SIGNATURE, is_packed, unpacked, zipped_size

    size = 0
    with suppress(InputError), tempfile.TemporaryFile(dir=path.parent) as copy:
        if not is_packed(path):
            return zipped_size(path)
        for block in unpacked(path):
            if not size:
                is_zip = block.startswith(ZIP_SIGNATURE)
            size += len(block)
            if size > most:
                return size
            if is_zip:  # A workbook inside unpacks once more.
                copy.write(block)
        size += zipped_size(copy)
    return size
