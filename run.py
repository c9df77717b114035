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

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Installs the project with its pinned dependencies, unless this very set is there already."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(recipe + extras.encode()).hexdigest()[:12]}"
    if stamp.exists():
        return
    print("Setting up .venv, which takes a minute the first time.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Installing failed. The messages above say why.")
    subprocess.call([PYTHON, "-m", "compileall", "-q", ROOT / "src"])
    stamp.touch()


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the one file that an older Python may run.
        sys.exit("fourfold needs Python 3.11 or later.")
    if sys.argv[1:2] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *sys.argv[2:]], cwd=ROOT)
    install("")
    return subprocess.call([PYTHON, "-m", "fourfold", *sys.argv[1:]])


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
