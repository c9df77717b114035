"""The `fourfold` program."""

import os


def main() -> None:
    # Nothing here gains from threaded linear algebra, and starting its threads slows NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Charts need no backend, and Matplotlib refuses to load if this names one that it does not know.
    os.environ.pop("MPLBACKEND", None)
    from fourfold.cli.running import run

    run()


if __name__ == "__main__":
    main()
