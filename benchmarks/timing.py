"""Timing calls and whole processes, with their peak memory. Memory is read the Linux way."""

import gc
import json
import re
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

# A child inherits its parent's peak, so a small process stands between this large one and the command.
_LAUNCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
out = subprocess.run(sys.argv[1:], capture_output=True, check=True, text=True).stdout
seconds = time.perf_counter() - start
print(json.dumps([out, seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024]))
"""


class Run(NamedTuple):
    answer: object
    seconds: float
    megabytes: float


def process(*command, read=str):
    """A call that runs a whole process, and measures it from outside."""

    def call():
        launched = subprocess.check_output([sys.executable, "-c", _LAUNCHER, *map(str, command)])
        out, seconds, megabytes = json.loads(launched)
        return Run(read(out), seconds, megabytes)

    return call


def fourfold(*arguments, read=str):
    return process(Path(sys.executable).with_name("fourfold"), *arguments, read=read)


def interleaved(*calls, seconds=1.5):
    """Each call's answer, median time and extra peak memory, taking turns for about `seconds`."""
    firsts = [_with_memory(call) for call in calls]
    times = [[] for _ in calls]
    for _ in range(max(3, min(300, int(seconds / sum(first.seconds for first in firsts))))):
        for call, first, taken in zip(calls, firsts, times, strict=True):
            taken.append(first.seconds if first.seconds > 5 else _timed(call).seconds)
    return [first._replace(seconds=median(taken)) for first, taken in zip(firsts, times, strict=True)]


def _timed(call):
    start = time.perf_counter()
    answer = call()
    return answer if isinstance(answer, Run) else Run(answer, time.perf_counter() - start, 0)


def _with_memory(call):
    gc.collect()
    with suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")
    before = _peak()
    run = _timed(call)
    return run._replace(megabytes=run.megabytes or max(_peak() - before, 0))


def _peak():
    with suppress(OSError):
        return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    return 0


def milliseconds(run):
    value = run.seconds * 1000
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
