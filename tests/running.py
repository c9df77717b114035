"""The command, in a process of its own."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "fourfold"]
COUNTS = ["counts", "--tp", "45", "--fp", "5", "--fn", "10", "--tn", "40"]


def run(*arguments, env=None, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **settings}
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], env={**os.environ, "PYTHONUTF8": "1", **(env or {})}, **settings
    )
