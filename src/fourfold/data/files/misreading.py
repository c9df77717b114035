"""One label that two files spell differently, because an old encoding was taken for another."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from fourfold.data.coded import Coded
from fourfold.errors import InputError
from fourfold.words import quoted

_USUAL = (
    "utf-8",
    "mac_roman",
    "cp932",
    "cp949",
    "cp950",
    "gbk",
    *(f"cp{page}" for page in range(1250, 1259)),
)


class Spellings(NamedTuple):
    """A file's labels that are not ASCII. `encoding` is None if the file is Unicode, so leaves no doubt."""

    name: str
    encoding: str | None
    labels: set[str]

    @classmethod
    def of(cls, name: str, encoding: str | None, columns: Iterable[Any]) -> "Spellings":
        labels = (label for each in columns if isinstance(each, Coded) for label in each.labels)
        return cls(name, encoding, {each for each in labels if isinstance(each, str) and not each.isascii()})


def refuse_misread(files: Sequence[Spellings]) -> None:
    """Refuse if the bytes of a label in one file could spell a label that only the others have."""
    holders = {label: file.name for file in files for label in file.labels}
    for name, encoding, labels in files:
        others = holders.keys() - labels
        if encoding is None or not others:
            continue
        for label in sorted(labels):
            if meant := min(others.intersection(_readings(label.encode(encoding, "replace"))), default=None):
                raise InputError(
                    f"{quoted(label)} in {name}, read as {encoding}, may be {quoted(meant)} "
                    f"in {holders[meant]}. Save every file as UTF-8, and leave out `--encoding`.",
                    "data",
                )


def _readings(stored: bytes) -> list[str]:
    readings = []
    for encoding in _USUAL:
        with suppress(UnicodeError):
            readings.append(stored.decode(encoding))
    return readings
