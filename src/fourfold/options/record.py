"""What is known about an option. Every door, the checks on its value and the manual read this one record."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Generic, Literal, Self, TypeVar, overload

from fourfold.errors import InputError, option
from fourfold.words import joined, quoted

T = TypeVar("T")


class Topic(Enum):
    """What an option is about. The value heads its table in the manual."""

    INPUT = "What is scored"
    FILE = "Reading a file"
    LABELS = "Labels"
    FIGURES = "Figures"
    DISPLAY = "Display"


@dataclass(frozen=True)
class Option(Generic[T]):
    """`label` is its name on the page, and `takes` stands for its value in help. A switch takes nothing.

    `read` checks a value, given with the option's name, and returns it in the form that the engine uses.
    """

    topic: Topic
    label: str
    takes: str
    help: str
    read: Callable[[Any, str], T]
    default: T
    choices: Mapping[str, str] = field(default_factory=dict)
    """The only values allowed, each with its words on the page."""
    repeats: bool = False
    needs: tuple[str, ...] = ()
    """It could have no effect without one of these options."""
    excludes: tuple[str, ...] = ()
    if_repeated: str = "Keep one."
    """The advice for someone who gives it twice, unless it `repeats`."""
    widget: Literal["count", "rate", "text", "list"] = "text"
    unset: str = ""
    """What the page shows while it has no value."""
    python_only: bool = False

    def value_of(self, given: object, name: str) -> T:
        return self.read(one_of(given, self.choices, name) if self.choices else given, name)

    def given_twice(self, name: str) -> InputError:
        return InputError(f"{option(name)} is given twice, but takes one value. {self.if_repeated}", name)

    @overload
    def __get__(self, options: None, owner: type) -> Self: ...
    @overload
    def __get__(self, options: object, owner: type) -> T: ...
    def __get__(self, options: object, owner: type) -> Self | T:
        """On the class, the record. On an instance that was given no value for it, the default."""
        return self if options is None else self.default


def one_of(given: object, choices: Mapping[str, object], name: str) -> str:
    text = str(given).strip().lower().replace("_", "-")
    if text not in choices:
        message = f"{option(name)}: {quoted(given)} is not on offer. Choose {joined(choices, 'or')}."
        raise InputError(message, name)
    return text
