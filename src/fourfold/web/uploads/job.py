"""What passes between the server and the process that reads an upload."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from fourfold.errors import InputError
from fourfold.web.uploads.limits import Limits

JOB_FILE, OUTCOME_FILE = "job", "outcome"

Texts: TypeAlias = dict[str, list[str]]
"""The texts of each field that is filled in."""


class Job(NamedTuple):
    """`format` asks for the report as a file, in place of a part of the page."""

    task: str
    paths: list[Path]
    given: Texts
    format: str
    limits: Limits
    truth: Path | None = None
    is_form: bool = True
    """A form comes back with its earlier choices. A program means all that it sends."""
    has_charts: bool = True

    @property
    def files(self) -> list[Path]:
        return [*self.paths, self.truth] if self.truth else self.paths


class Menu(NamedTuple):
    """The columns on offer for one place in an option. While none is `chosen`, the one `found` is used."""

    names: list[str]
    chosen: str = ""
    found: str = ""


class ShownLine(NamedTuple):
    """A line of a file. A line that was skipped says `why`, and may have its whole text as one cell."""

    number: int | None
    cells: list[str]
    is_header: bool = False
    why: str = ""


class Excerpt(NamedTuple):
    """The start of a file. `uses` says what each column shown is used for, and `others` counts the rest."""

    file: str
    noun: str
    uses: list[str]
    lines: list[ShownLine]
    others: int = 0


@dataclass
class Outcome:
    """The report or the error, and what was found for the form to offer.

    `given` are the options that apply to these data. `labels` are the actual column's classes.
    `places` has a menu for each of `sheet`, `records` and `header` that the first file has a use for.
    """

    given: Texts
    report: str = ""
    error: InputError | None = None
    menus: dict[str, list[Menu]] = field(default_factory=dict)
    places: dict[str, Menu] = field(default_factory=dict)
    excerpts: list[Excerpt] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    positive: str = ""
    metrics: dict[str, str] = field(default_factory=dict)
    """The titles of those that models can be compared on, the usual one first."""
