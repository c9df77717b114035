"""Running the command line as a process: how it ends, and with what status."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

import click

from fourfold.cli import as_flag, fourfold
from fourfold.cli.streams import steady_streams
from fourfold.errors import InputError
from fourfold.words import printable

# Status 1 is an answer: a gate failed, or the facts are impossible. No failure may use it.
_REFUSED = 2
_FAULT = 3
_SIGNALLED = 128
"""A signal's number is added to this, as shells do."""


def run() -> NoReturn:
    steady_streams()
    try:
        with _tidying_up_if_stopped():
            # On Windows, click would expand variables and patterns in every argument, labels included.
            status = fourfold.main(prog_name="fourfold", standalone_mode=False, windows_expand_args=False)
            sys.stdout.flush()
    except InputError as error:
        _fail(error.spelt(as_flag))
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "fourfold"
        _fail(f"{error.format_message()} See '{command} --help'.")
    except (click.Abort, KeyboardInterrupt):
        click.echo("Stopped.", err=True)
        sys.exit(_SIGNALLED + signal.SIGINT)
    except MemoryError:
        _fail("This machine ran out of memory. Try fewer rows, groups or classes.")
    except OSError as error:
        _fail(f"{error.strerror or error}. Nothing more was written.")
    except SystemExit:
        raise
    except BaseException as error:  # A panic in a compiled library is no Exception.
        if sys.flags.dev_mode:
            sys.excepthook(type(error), error, error.__traceback__)
        _fail(
            f"Unexpected {type(error).__name__} ({error}). To see where, run again with PYTHONDEVMODE=1.",
            _FAULT,
        )
    sys.exit(status)


@contextmanager
def _tidying_up_if_stopped() -> Iterator[None]:
    """A request to stop unwinds the program, which deletes its temporary files on the way."""
    received: list[int] = []

    def terminate(number: int, frame: FrameType | None) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A second request must not cut the tidying short.
        received.append(number)
        sys.exit()

    def hang_up(number: int, frame: FrameType | None) -> None:
        received.append(number)
        signal.raise_signal(signal.SIGTERM)  # The server has its own way to stop at that one.

    signal.signal(signal.SIGTERM, terminate)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # As under nohup.
        signal.signal(signal.SIGHUP, hang_up)
    try:
        yield
    finally:
        if received:  # Even if a library has turned the exit into an error of its own.
            sys.exit(_SIGNALLED + received[0])


def _fail(message: str, status: int = _REFUSED) -> NoReturn:
    click.echo(f"fourfold: {printable(message)}", err=True)
    sys.exit(status)
