"""Patterns in the names of files, on a system whose shell leaves them to the program."""

import glob
import os
from collections.abc import Sequence

import click


def expand_patterns_in(command: click.Command) -> None:
    """Only the command's files and folders are expanded, so a label keeps its `$`, `%` and `*`."""
    for parameter in command.params:
        if isinstance(parameter.type, click.Path):
            parameter.callback = _expanded


def _expanded(
    context: click.Context, parameter: click.Parameter, given: str | Sequence[str] | None
) -> str | tuple[str, ...] | None:
    if given is None:
        return None
    if isinstance(given, str):
        return os.path.expanduser(given)  # noqa: PTH111
    return tuple(path for name in given for path in _matches(os.path.expanduser(name)))  # noqa: PTH111


def _matches(name: str) -> list[str]:
    if os.path.lexists(name):
        return [name]
    return sorted(glob.glob(name, recursive=True)) or [name]  # noqa: PTH207
