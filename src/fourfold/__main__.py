"""The `fourfold` program."""

import gc
import os
import sys


def main() -> None:
    # Nothing here gains from threaded linear algebra, and starting its threads slows NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes many objects and no garbage, and a short run need not tidy up before it ends.
    gc.set_threshold(100_000)
    from fourfold.cli import run

    try:
        run()
    finally:
        if "duckdb" not in sys.modules:  # It reports objects that are never freed.
            gc.freeze()


if __name__ == "__main__":
    main()
