"""What passes between the server and the process that reads an upload."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from fourfold.errors import InputError
from fourfold.web.uploads.limits import Limits


class Job(NamedTuple):
    """`format` asks for the report as a file, in place of a part of the page."""

    task: str
    paths: list[Path]
    given: dict[str, list[str]]
    format: str
    limits: Limits
    is_form: bool = True
    """A form comes back with its earlier choices. A program means all that it sends."""


@dataclass
class Outcome:
    """The report or the error, and what was found for the form to offer.

    `given` are the options that apply to these data. `columns` are those on offer for each role, and
    `guessed` the ones that their names suggest. `labels` are the actual column's.
    """

    given: dict[str, list[str]]
    report: str = ""
    error: InputError | None = None
    columns: dict[str, list[str]] = field(default_factory=dict)
    guessed: dict[str, str] = field(default_factory=dict)
    labels: list[str] = field(default_factory=list)
    positive: str = ""
