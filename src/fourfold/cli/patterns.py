"""Patterns in the names of files, on a system whose shell leaves them to the program."""

import glob
import os
from collections.abc import Callable
from functools import partial
from typing import Any

import click

Callback = Callable[[click.Context, click.Parameter, Any], Any]


def expand_patterns_in(command: click.Command) -> None:
    """Only the command's files and folders are expanded, so a label keeps its `$`, `%` and `*`."""
    for parameter in command.params:
        if isinstance(parameter.type, click.Path):
            parameter.callback = partial(_expanded, parameter.callback)


def _expanded(then: Callback | None, context: click.Context, parameter: click.Parameter, given: Any) -> Any:
    if isinstance(given, str):
        given = os.path.expanduser(given)  # noqa: PTH111
    elif given:
        given = tuple(path for name in given for path in _matches(os.path.expanduser(name)))  # noqa: PTH111
    return then(context, parameter, given) if then else given


def _matches(name: str) -> list[str]:
    if os.path.lexists(name):
        return [name]
    return sorted(glob.glob(name, recursive=True)) or [name]  # noqa: PTH207
