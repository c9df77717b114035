"""Starting and ending the process that reads one upload.

Loading the libraries takes longer than most jobs, so on Linux a worker is forked from a `template`
process that has them loaded. Elsewhere forking is unsafe or impossible, and it starts from nothing.
"""

import atexit
import os
import selectors
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Protocol

_CAN_FORK = sys.platform == "linux"


class Worker(Protocol):
    def has_ended(self, patience: float) -> bool:
        """Waits for up to `patience` seconds."""

    def end(self) -> None:
        """Kills it if need be, and returns once it has gone."""


def start_worker(folder: Path) -> Worker:
    return _Forked(folder) if _CAN_FORK else _Spawned(folder)


def warm_up() -> None:
    """Lets the libraries load while a visitor is still choosing a file."""
    if _CAN_FORK:
        _TEMPLATE.connection()


def _run(module: str, *arguments: Path, stdin: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.{module}", *arguments],
        stdin=stdin,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
    )


class _Spawned:
    def __init__(self, folder: Path) -> None:
        self._process = _run("worker", folder, stdin=subprocess.DEVNULL)

    def has_ended(self, patience: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        return self._process.returncode is not None

    def end(self) -> None:
        self._process.kill()
        self._process.wait()


class _Forked:
    """It lives as long as its `_line`: hanging up kills it, and the far end hangs up once it has gone."""

    def __init__(self, folder: Path) -> None:
        self._line, far_end = socket.socketpair()
        with far_end:
            socket.send_fds(_TEMPLATE.connection(), [bytes(folder)], [far_end.fileno()])

    def has_ended(self, patience: float) -> bool:
        with selectors.DefaultSelector() as selector:
            selector.register(self._line, selectors.EVENT_READ)
            return bool(selector.select(patience))

    def end(self) -> None:
        with self._line:
            self._line.shutdown(socket.SHUT_WR)
            self._line.recv(1)


class _Template:
    """The server's hold on the template process, which is started when first needed and if it is lost."""

    def __init__(self) -> None:
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._lock = threading.Lock()
        atexit.register(self._stop)

    def connection(self) -> socket.socket:
        with self._lock:
            if self._running is None or self._running[0].poll() is not None:
                self._stop()
                near_end, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
                with far_end:
                    self._running = _run("template", stdin=far_end.fileno()), near_end
            return self._running[1]

    def _stop(self) -> None:
        if self._running:
            process, connection = self._running
            connection.close()
            process.kill()
            process.wait()


_TEMPLATE = _Template()
