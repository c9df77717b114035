"""A folder or pattern of Parquet files, which is one table in several parts."""

import glob
from pathlib import Path

from fourfold.data.files.unpacking import is_housekeeping, signature
from fourfold.errors import InputError
from fourfold.words import quoted

PARQUET_SIGNATURE = b"PAR1"
_TABLE_LOGS = ("_delta_log", ".hoodie")


def files_at(path: Path) -> list[Path]:
    """The files in a folder or that fit a pattern, in order of name. Any other path is just itself."""
    if path.is_dir():
        files = _files_under(path)
        if not files:
            raise InputError("the folder is empty. Give a file, or a folder of Parquet files.", "data")
    elif path.exists():
        return [path]
    else:
        matches = sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
        files = []
        for match in matches:
            if match.is_dir():
                files += _files_under(match)
            elif not is_housekeeping(Path(match.name)):
                files.append(match)
        files = list(dict.fromkeys(files))
        if len(files) < 2:
            return files or [path]
    for file in files:
        if not file.is_file() or not signature(file).startswith(PARQUET_SIGNATURE):
            raise InputError(
                f"{quoted(file.name)} is not Parquet, and only Parquet files are read together. "
                "Name each file, or give a pattern that fits the Parquet files alone.",
                "data",
            )
    return files


def _files_under(folder: Path) -> list[Path]:
    if any((folder / log).is_dir() for log in _TABLE_LOGS):
        raise InputError(
            "the folder is a Delta or Hudi table, whose files also hold deleted rows. "
            "Load it as a data frame, or export it as plain Parquet.",
            "data",
        )
    paths = sorted(path for path in folder.rglob("*") if not path.is_dir())
    return [path for path in paths if not is_housekeeping(path.relative_to(folder))]
