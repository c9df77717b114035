"""Working through long arrays in blocks that fit the cache, on several threads."""

import os
from collections.abc import Callable, Iterator
from typing import TypeVar

T = TypeVar("T")

BLOCK = 2**16
_WORTH_A_THREAD = 2**22
"""Bytes."""
_MOST_THREADS = 4


def in_parallel(
    work: Callable[[Iterator[slice]], T], rows: int, row_bytes: int, block: int = BLOCK
) -> list[T]:
    """What `work` makes of each thread's share of the blocks. NumPy lets go of the interpreter while it runs."""
    threads = min(rows * row_bytes // _WORTH_A_THREAD, _MOST_THREADS)
    if threads > 1:
        threads = min(
            threads, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        )
    if threads <= 1:
        return [work(slice(start, start + block) for start in range(0, rows, block))]
    from concurrent.futures import ThreadPoolExecutor

    def share(thread: int) -> T:
        first, last = rows * thread // threads, rows * (thread + 1) // threads
        return work(slice(start, min(start + block, last)) for start in range(first, last, block))

    with ThreadPoolExecutor(threads - 1) as pool:
        others = pool.map(share, range(1, threads))
        return [share(0), *others]
