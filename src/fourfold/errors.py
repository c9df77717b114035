"""The one error that users see."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

_OPTION = r"`--([a-z0-9-]+)(?: ([^`]+))?`"


class Choice(NamedTuple):
    """One answer to a question: what it means, and the options that give it."""

    meaning: str
    options: Mapping[str, str]


class InputError(ValueError):
    """Input that cannot be used. The message says what was found and how to mend it.

    A message writes an option as `--name value` in backticks, and each door spells that its own way.
    `field` is the keyword at fault. `choices` are the answers, when the input has several readings.
    """

    def __init__(self, message: str, field: str | None = None, choices: Sequence[Choice] = ()) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.choices = tuple(choices)

    def spelt(self, spell: Callable[[str, str | None], str]) -> str:
        """The message, with each option written by `spell(name, value)`."""
        return re.sub(_OPTION, lambda found: spell(found[1], found[2]), self.message)

    def __str__(self) -> str:
        return self.spelt(_as_keyword)

    def __reduce__(self) -> tuple[object, ...]:
        """Unpickling goes round `__init__`, whose arguments differ from one subclass to the next."""
        return _blank, (type(self), *self.args), vars(self)


class BatchQuestion(InputError):
    """A question that one small batch can raise by chance, and that more rows may settle."""


def option(field: str) -> str:
    """A keyword as messages write it."""
    return f"`--{field.replace('_', '-')}`"


def named_in(error: InputError) -> list[str]:
    """The keyword at fault, and every other that the message speaks of."""
    spoken_of = [name.replace("-", "_") for name, _ in re.findall(_OPTION, error.message)]
    return [error.field, *spoken_of] if error.field else spoken_of


def _blank(kind: type[InputError], *args: object) -> InputError:
    return kind.__new__(kind, *args)


def _as_keyword(name: str, value: str | None) -> str:
    keyword = name.replace("-", "_")
    if value is None:
        return f"`{keyword}`"
    return f"{keyword}=..." if value.isupper() else f'{keyword}="{value}"'
