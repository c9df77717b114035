"""The one DuckDB database that serves a file while it is open."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

THREADS = min(4, os.cpu_count() or 1)


class Database:
    """It starts when first used, since that is slow, and a short text has no need of it."""

    def __init__(self, spill_folder: Path) -> None:
        self.spill_folder = spill_folder
        self._root: DuckDBPyConnection | None = None

    def connection(self) -> DuckDBPyConnection:
        """A new one, whose temporary tables go when it is closed."""
        if self._root is None:
            import duckdb

            self._root = duckdb.connect(
                config={
                    "autoinstall_known_extensions": False,
                    "autoload_known_extensions": False,
                    "temp_directory": str(self.spill_folder),
                    "threads": THREADS,
                }
            )
        return self._root.cursor()

    def close(self) -> None:
        if self._root is not None:
            self._root.close()
