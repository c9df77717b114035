"""The process that workers are forked from. It loads the libraries, and never opens an upload itself.

Its standard input is a socket. Each message on it is a job's folder, with a line to the waiting request.
"""

import gc
import os
import select
import signal
import socket
import traceback
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

import fourfold as ff
from fourfold.render.html import report_html
from fourfold.web.uploads.worker import serve

_LONGEST_PATH = 4096
# DuckDB is left to the workers that need it, since its threads would not survive a fork.
_READERS = ("files.delimited", "files.workbook", "matrices")


def _rehearse() -> None:
    """Making a report of each kind loads its modules, templates and fonts."""
    for reader in _READERS:
        import_module(f"fourfold.data.{reader}")
    rows = {"actual": [1, 1, 0, 0], "a": [1, 0, 0, 0], "b": [1, 1, 1, 0], "site": ["x", "y", "x", "y"]}
    for report in (
        ff.evaluate(data=rows, probability="a", by="site"),
        ff.compare(data=rows, predicted=["a", "b"]),
        ff.matrix([[3, 1, 0], [1, 4, 1], [0, 2, 5]], rows="actual"),
    ):
        report.render()
    report_html(ff.measure(data=rows, measured="a", true="b"))


def _fork(work: Callable[[], None]) -> int:
    """Returns the child's id. The child does the work and nothing more."""
    if child := os.fork():
        return child
    try:
        work()
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


def _supervise(folder: Path, line: int) -> None:
    """Runs one worker, until it has finished or the request hangs up."""
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # No worker may hear of another's job.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    has_gone, held_by_worker = os.pipe()

    def work() -> None:
        os.close(line)
        serve(folder)

    worker = _fork(work)
    os.close(held_by_worker)
    select.select([line, has_gone], [], [])
    os.kill(worker, signal.SIGKILL)
    os.waitpid(worker, 0)
    os.close(line)


def _take_jobs(server: socket.socket) -> None:
    while True:
        folder, lines, _, _ = socket.recv_fds(server, _LONGEST_PATH, 1)
        if not folder:
            return
        _fork(partial(_supervise, Path(os.fsdecode(folder)), lines[0]))
        os.close(lines[0])


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, whose going ends this too.
    _rehearse()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Nothing waits for a supervisor.
    gc.freeze()  # A worker's first collection would otherwise copy every page of memory.
    _take_jobs(socket.socket(fileno=0))
