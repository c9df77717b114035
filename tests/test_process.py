"""The program among closed streams, signals and limits. Status 1 means a failed gate, and nothing else."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from running import COMMAND, COUNTS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices, signals and limits")

ROWS = "actual,predicted\n" + "1,1\n1,0\n0,0\n0,0\n" * 100_000
CAPTURED = {"capture_output": True, "encoding": "utf-8"}
# A thread's stack would be larger than all the memory allowed.
NO_THREADS = "ulimit -s 64000000 && ulimit -v 32000000 &&"


def in_shell(command, before="", after="", **settings):
    return subprocess.run(["sh", "-c", f'{before} exec "$@" {after}', "sh", *command], **CAPTURED, **settings)


def after_running(code):
    """The command, with some code run first."""
    return [sys.executable, "-c", f"{code}\nfrom fourfold.__main__ import main\nmain()"]


@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
@pytest.mark.parametrize("arguments", [COUNTS, [*COUNTS, "--format", "json"], ["--help"]])
def test_an_answer_that_cannot_be_written_is_an_error(redirection, arguments):
    done = in_shell([*COMMAND, *arguments], after=redirection)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "standard output" in done.stderr


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full", "<&- >&- 2>&-"])
@pytest.mark.parametrize(("gate", "status"), [("accuracy>=0.5", 0), ("accuracy>=0.9", 1), ("nonsense", 2)])
def test_a_lost_message_changes_no_status(redirection, gate, status, tmp_path):
    path = tmp_path / "report.json"
    done = in_shell([*COMMAND, *COUNTS, "--require", gate, "--output", path], after=redirection)
    assert (done.returncode, done.stdout) == (status, "")
    assert status == 2 or json.loads(path.read_text())["format"] == 1


@pytest.mark.parametrize(
    ("arguments", "status"), [(["--help"], 0), (COUNTS, 0), ([*COUNTS, "--require", "accuracy>=0.9"], 1)]
)
def test_a_reader_may_leave_early(arguments, status):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")


def test_an_unexpected_error_has_a_status_of_its_own():
    broken = after_running("import sys; sys.modules['fourfold.cli.output'] = None")
    done = in_shell([*broken, *COUNTS])
    assert (done.returncode, len(done.stderr.splitlines())) == (3, 1)
    assert "Traceback" in in_shell([*broken, *COUNTS], before="PYTHONDEVMODE=1").stderr


def test_a_file_is_read_without_threads(tmp_path):
    threaded = [sys.executable, "-c", "import threading; threading.Thread().start()"]
    assert "can't start new thread" in in_shell(threaded, before=NO_THREADS).stderr
    (path := tmp_path / "rows.csv").write_text(ROWS + ROWS.partition("\n")[2] * 9)
    done = in_shell([*COMMAND, "evaluate", path], before=NO_THREADS)
    assert (done.returncode, done.stderr) == (0, "")
    assert "75%" in done.stdout


def test_long_arrays_are_counted_without_threads():
    code = (
        "import numpy, fourfold; y = numpy.arange(4e6) % 4; print(fourfold.evaluate(y, y % 2).accuracy.value)"
    )
    done = in_shell([sys.executable, "-c", code], before=f"{NO_THREADS} OPENBLAS_NUM_THREADS=1")
    assert (done.stdout, done.stderr) == ("0.5\n", "")


def reading_a_pipe(folder, number, handler):
    process = subprocess.Popen(
        [*COMMAND, "evaluate", "-"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(folder)},
        preexec_fn=lambda: signal.signal(number, handler),
    )
    process.stdin.write(ROWS.encode())  # More than a pipe holds, so it is being copied.
    assert list(Path(folder).iterdir())
    return process


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_a_request_to_stop_leaves_no_copy_of_the_input(name, status, tmp_path):
    with reading_a_pipe(tmp_path, signal.Signals[name], signal.SIG_DFL) as process:
        process.send_signal(signal.Signals[name])
        _, errors = process.communicate()
    assert (process.returncode, errors, list(tmp_path.iterdir())) == (status, b"", [])


def test_a_hang_up_is_ignored_under_nohup(tmp_path):
    with reading_a_pipe(tmp_path, signal.SIGHUP, signal.SIG_IGN) as process:
        process.send_signal(signal.SIGHUP)
        process.communicate()
    assert process.returncode == 0


def test_on_windows_patterns_expand_in_files_and_not_in_labels(tmp_path):
    for name in ("one.csv", "two.csv"):
        (tmp_path / name).write_text("actual,predicted\n$$,$$\n*,*\n$$,*\n")
    as_on_windows = after_running(
        "import os, types, click.core, fourfold.cli\n"
        "click.core.os = fourfold.cli.os = types.SimpleNamespace(**{**vars(os), 'name': 'nt'})"
    )
    for label, sensitivity in (("$$", 0.5), ("*", 1)):
        gates = ["--require", f"sensitivity>={sensitivity}", "--require", f"sensitivity<={sensitivity}"]
        done = in_shell([*as_on_windows, "evaluate", "*.csv", "--positive", label, *gates], cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, "")
        assert "4 of 6" in done.stdout
