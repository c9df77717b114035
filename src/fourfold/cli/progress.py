"""A progress bar on the terminal, which appears only once a file has been slow to read."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import click

from fourfold.data.sources import progress

_PATIENCE = 0.7
"""Seconds."""


@contextmanager
def progress_bar() -> Iterator[None]:
    started = time.monotonic()
    bar = click.progressbar(length=100, label="Reading", file=sys.stderr, show_eta=False)
    with ExitStack() as stack:

        def report(share: float) -> None:
            if time.monotonic() - started > _PATIENCE:
                if not bar.entered:
                    stack.enter_context(bar)
                bar.update(round(share * 100) - bar.pos)

        if sys.stderr.isatty():
            stack.callback(progress.reset, progress.set(report))
        yield
        if bar.entered:
            report(1)
