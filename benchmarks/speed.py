"""Times fourfold, and prints Markdown tables. It needs the `peers` and `test` extras.

python benchmarks/speed.py               everything
python benchmarks/speed.py peers scores  the suites of peers.py whose names hold a word
python benchmarks/speed.py growth Excel  the workloads of growth.py whose names hold a word
"""

import compileall
import math
import sys
import tempfile
from pathlib import Path

from timing import interleaved, milliseconds, row


def is_wanted(name, words):
    return not words or any(word.lower() in name.lower() for word in words)


def against_peers(folder, words):
    from peers import SUITES

    row("Workload", "Peer", "Peer ms", "fourfold ms", "Ratio", "Target", "Peer MB", "fourfold MB")
    row("---", "---", *["--:"] * 6)
    for suite in SUITES:
        for work in suite(folder) if is_wanted(suite.__name__, words) else ():
            ours, theirs = interleaved(work.ours, work.theirs)
            if not all(
                math.isclose(a, b, abs_tol=1e-6) for a, b in zip(ours.answer, theirs.answer, strict=False)
            ):
                sys.exit(f"{work.name}: fourfold says {ours.answer}, but {work.peer} says {theirs.answer}")
            ratio = theirs.seconds / ours.seconds
            target = "" if work.target is None else f"{work.target:,}×" + " (missed)" * (ratio < work.target)
            shown = f"{ratio:,.0f}×" if ratio >= 20 else f"{ratio:.2g}×" if ratio < 1 else f"{ratio:.1f}×"
            times, memory = (
                map(milliseconds, (theirs, ours)),
                (f"{run.megabytes:,.0f}" for run in (theirs, ours)),
            )
            row(work.name, work.peer, *times, shown, target, *memory)


def as_input_grows(folder, words):
    from growth import WORKLOADS

    row("Workload", "Size", "ms at a tenth", "ms", "MB at a tenth", "MB")
    row("---", *["--:"] * 5)
    for name, size, prepare in WORKLOADS:
        if is_wanted(name, words):
            runs = [interleaved(prepare(each, folder), seconds=0.3)[0] for each in (size // 10, size)]
            row(name, f"{size:,}", *map(milliseconds, runs), *(f"{run.megabytes:,.0f}" for run in runs))


if __name__ == "__main__":
    # pip compiles an installed package, as it has the peers, but not an editable one.
    compileall.compile_dir(Path(__file__).parents[1] / "src", quiet=1)
    for name, table in (("peers", against_peers), ("growth", as_input_grows)):
        if sys.argv[1:2] in ([], [name]):
            with tempfile.TemporaryDirectory() as folder:
                table(Path(folder), sys.argv[2:])
            print()
