"""Working through long arrays in blocks that fit the cache, on several threads."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")

BLOCK = 2**16
_WORTH_A_THREAD = 2**22
"""Bytes."""
_MOST_THREADS = 4


def in_parallel(
    work: Callable[[Iterator[slice]], T], rows: int, row_bytes: int, block: int = BLOCK
) -> list[T]:
    """What `work` makes of each thread's share of the blocks.

    NumPy lets go of the interpreter while it runs.
    """
    threads = min(rows * row_bytes // _WORTH_A_THREAD, _MOST_THREADS)
    if threads > 1:
        threads = min(
            threads, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        )
    if threads <= 1:
        return [work(blocks_of(rows, block))]
    starts = range(0, rows, block)
    shares = [
        starts[len(starts) * each // threads : len(starts) * (each + 1) // threads] for each in range(threads)
    ]
    return side_by_side(
        lambda share: work(slice(start, start + block) for start in share), list(filter(None, shares))
    )


def blocks_of(rows: int, block: int) -> Iterator[slice]:
    return (slice(start, start + block) for start in range(0, rows, block))


def side_by_side(work: Callable[[Any], T], jobs: Sequence[Any], threaded: bool = True) -> list[T]:
    """Each job on a thread of its own, the first on this one."""
    if not threaded or len(jobs) < 2:
        return list(map(work, jobs))
    with ExitStack() as stack:
        others = [stack.enter_context(in_background(partial(work, job))) for job in jobs[1:]]
        return [work(jobs[0]), *(other.result() for other in others)]


@contextmanager
def in_background(work: Callable[[], T]) -> Iterator[Future[T]]:
    """The work on another thread, which is waited for on leaving. If there is none, it is done at once."""
    outcome: Future[T] = Future()

    def settle() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    thread = Thread(target=settle)
    try:
        thread.start()
    except RuntimeError:
        settle()
    try:
        yield outcome
    finally:
        if thread.is_alive():
            thread.join()
