"""Runs fourfold from a clone, first setting up `.venv` if that is needed.

python run.py counts --tp 45 --fp 5 --fn 10 --tn 40    any fourfold command
python run.py test                                     the tests; further arguments go to pytest
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# A file's tests stay in one process, so that they share one browser or cluster. Files go out in the order
# of their folders, so the slow ones start first. "-n 0" turns this off.
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=8", "--dist=loadfile", "--no-loadscope-reorder")


def fail(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)  # Status 1 would mean a failed gate.


def install(extras: str) -> None:
    """Installs the project with its pinned dependencies, unless this very set is there already."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(recipe + extras.encode()).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Setting up .venv, which takes a minute the first time.", file=sys.stderr)
    if not PYTHON.exists():
        # As "python -m venv" does. Some Pythons on macOS cannot run from a copy.
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        fail("Installing failed. The messages above say why.")
    subprocess.call([PYTHON, "-m", "compileall", "-q", ROOT / "src"])
    stamp.touch()


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the one file that an older Python may run.
        fail("fourfold needs Python 3.11 or later.")
    if sys.argv[1:2] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *IN_PARALLEL, *sys.argv[2:]], cwd=ROOT)
    install("")
    command = [str(PYTHON), "-m", "fourfold", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)  # So that a signal sent to this process reaches fourfold.
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, subprocess.CalledProcessError) as error:
        fail(f"Setting up .venv failed: {error}")
