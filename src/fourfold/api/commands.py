"""What makes a function a command: its signature names its options, and their records do the rest."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from importlib import import_module
from typing import Any, NamedTuple, ParamSpec, TypeVar

from fourfold.options import RECORDS, Options
from fourfold.options.record import Option

P = ParamSpec("P")
R = TypeVar("R")

_FROM_SCIKIT_LEARN = {"pos_label": "positive", "sample_weight": "weight", "y_score": "score"}


class Command(NamedTuple):
    """`records` has one for each keyword of `call`, and `required` names those with no default."""

    call: Callable[..., Any]
    records: Mapping[str, Option[Any]]
    required: tuple[str, ...]

    @property
    def options(self) -> dict[str, Option[Any]]:
        """Those that the command line and the page offer."""
        return {name: record for name, record in self.records.items() if not record.python_only}


_COMMANDS: dict[str, Command] = {}


def command(**own: Option[Any]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Registers a call and documents its keywords. `own` records take the place of the usual ones."""

    def register(call: Callable[P, R]) -> Callable[P, R]:
        parameters = inspect.signature(call).parameters.values()
        named = [each for each in parameters if each.kind is not each.VAR_KEYWORD]
        in_signature = {each.name: own.get(each.name) or RECORDS[each.name] for each in named}
        facts = {name: record for name, record in own.items() if name not in in_signature}
        records = facts | in_signature
        takes_any = len(named) < len(parameters)

        @wraps(call)
        def checked(*arguments: P.args, **keywords: P.kwargs) -> R:
            for name in keywords:
                if name not in records and not takes_any:
                    raise TypeError(_unexpected(call.__name__, name))
            return call(*arguments, **keywords)

        lines = [f"{name}\n    {_in_python(record)}" for name, record in records.items()]
        checked.__doc__ = "\n".join([inspect.getdoc(call) or "", "", "Parameters", "----------", *lines])
        required = tuple(
            each.name for each in named if each.default is each.empty and each.kind is each.KEYWORD_ONLY
        )
        _COMMANDS[call.__name__] = Command(checked, records, required)
        return checked

    return register


def find_command(name: str) -> Command:
    getattr(import_module("fourfold"), name)  # Loading a call registers it.
    return _COMMANDS[name]


def read_options(name: str, arguments: Mapping[str, Any]) -> Options:
    """The options of a call to the command, from its `locals()`."""
    return Options.read(arguments, _COMMANDS[name].records)


def _in_python(record: Option[Any]) -> str:
    sentences = [record.help.replace(" --", " ")]
    if record.choices:
        sentences.append(f"One of {', '.join(map(repr, record.choices))}.")
    if record.repeats:
        sentences.append("One, or a list.")
    return " ".join(sentences)


def _unexpected(call: str, keyword: str) -> str:
    hint = f". Did you mean {_FROM_SCIKIT_LEARN[keyword]!r}?" if keyword in _FROM_SCIKIT_LEARN else ""
    return f"{call}() got an unexpected keyword argument {keyword!r}{hint}"
