"""The command line, run as a user runs it."""

import csv
import io
import json
import os
import re
import signal
import subprocess

import pytest
from running import COMMAND, COUNTS, run

import fourfold as ff
from fourfold.cli import fourfold

ROWS = "actual,predicted\n1,1\n1,0\n0,0\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals, signals or devices")


def test_the_report_fits_one_screen_and_leads_with_the_answer():
    lines = run(*COUNTS).stdout.splitlines()
    assert lines[0] == "Accuracy is 85%: 85 of 100 predictions are correct."
    assert len(lines) <= 30
    assert max(map(len, lines)) <= 80


def test_json_is_the_librarys_report():
    assert (
        json.loads(run(*COUNTS, "--format", "json").stdout) == ff.counts(tp=45, fp=5, fn=10, tn=40).to_dict()
    )


def test_a_bare_command_shows_how_to_start():
    done = run()
    assert (done.returncode, "fourfold counts --tp" in done.stdout) == (0, True)


@pytest.mark.parametrize("name", fourfold.list_commands(None))
def test_each_commands_help_has_an_example(name):
    assert f"  fourfold {name}" in fourfold.get_command(None, name).help


def test_shell_completion():
    words = {"_FOURFOLD_COMPLETE": "bash_complete", "COMP_WORDS": "fourfold counts --for", "COMP_CWORD": "2"}
    assert run(env=words).stdout.strip() == "plain,--format"


@pytest.mark.parametrize(
    "arguments",
    [
        " ".join(COUNTS),
        "rates --sensitivity 90% --specificity 80% --prevalence 10%",
        "measure --measured 9.6 --measured 9.9 --true 10",
        "solve --total 100 --positives 55 --sensitivity 81.82% --specificity 88.89%",
    ],
)
def test_typed_commands_load_neither_numpy_nor_duckdb(arguments):
    done = run(*arguments.split(), env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert (done.returncode, "click" in done.stderr) == (0, True)
    assert not re.search(r"numpy|duckdb", done.stderr)


def test_a_terminal_without_unicode_gets_ascii():
    done = run(*COUNTS, "--explain", "--classes", "été,b", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stdout.isascii(), "?" in done.stdout) == (0, True, False)


@posix
@pytest.mark.parametrize(("env", "coloured"), [({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_for_terminals_that_want_it(env, coloured):
    ours, theirs = os.openpty()
    run(*COUNTS, stdout=theirs, env={"TERM": "xterm", **env})
    assert (b"\x1b[" in os.read(ours, 999)) == coloured
    assert "\x1b" not in run(*COUNTS).stdout


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (COUNTS[:-2], "--tn"),
        ([*COUNTS, "--tp", "many"], "--tp"),
        ([*COUNTS, "--format", "pdf"], "--format"),
        ([*COUNTS, "--cost-fp", "1"], "--cost-fn"),
        ([*COUNTS, "--output", "nowhere/report.txt"], "--output"),
        (["count"], "--help"),
        (["evaluate", "nowhere.csv"], "nowhere.csv"),
        (["evaluate", "nowhere.csv"], "Cannot read"),
        (["measure", "--measured", "1"], "--true"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(arguments, says):
    done = run(*arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert says in done.stderr


def test_a_failed_gate_still_prints_the_report():
    done = run("evaluate", "-", "--require", "accuracy>0.9", "--format", "markdown", input=ROWS)
    assert (done.returncode, "FAIL" in done.stdout, "66.67%" in done.stdout) == (1, True, True)


def test_output_takes_its_format_from_its_name_and_spares_the_input(tmp_path):
    (path := tmp_path / "rows.csv").write_text(ROWS)
    assert run("evaluate", path, "--output", tmp_path / "report.json").stdout == ""
    assert json.loads((tmp_path / "report.json").read_text())["total"] == 3
    assert run("evaluate", "rows.csv", "--output", path, cwd=tmp_path).returncode == 2
    with path.open() as stream:
        assert run("evaluate", "-", "--output", path, stdin=stream).returncode == 2
    assert path.read_text() == ROWS


@posix
def test_a_full_disk_leaves_the_old_file_whole(tmp_path):
    import resource

    (path := tmp_path / "report.txt").write_text("old")
    done = run(
        *COUNTS, "--output", path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))
    )
    assert (done.returncode, path.read_text(), list(tmp_path.iterdir())) == (2, "old", [path])


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*COUNTS, stdout=writer)
    assert (done.returncode, done.stderr) == (0, "")


@posix
def test_ctrl_c_stops_cleanly(tmp_path):
    pipes = {
        "stdin": subprocess.PIPE,
        "stderr": subprocess.PIPE,
        "env": {**os.environ, "TMPDIR": str(tmp_path)},
    }
    hear = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.default_int_handler)}
    with subprocess.Popen([*COMMAND, "evaluate", "-"], **pipes, **hear) as process:
        process.stdin.write(ROWS.encode() * 100_000)  # More than a pipe holds, so it is being read.
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert (process.returncode, errors.strip(), list(tmp_path.iterdir())) == (130, b"Stopped.", [])


HOSTILE = ["=1+1", "<b>x</b>", "\x1b[31mred", r"\input{x}$%", "[a](b)|*c*", 'it\'s "q"', "@x\n-y"]


@pytest.fixture(scope="module", params=[{}, {"positive": HOSTILE[2]}, {"positive": HOSTILE[1]}])
def hostile(request):
    table = {HOSTILE[1]: HOSTILE * 2, HOSTILE[2]: HOSTILE[1:] * 2 + HOSTILE[:2], HOSTILE[3]: HOSTILE * 2}
    return ff.evaluate(HOSTILE[1], HOSTILE[2], data=table, by=HOSTILE[3], all=True, **request.param)


@pytest.mark.parametrize(
    ("format", "live"),
    [
        ("text", r"\x1b"),
        ("json", r"\x1b"),
        ("markdown", r"\x1b|(?<!\\)<b>|(?<!\\)\[a\]|(?<!\\)\|\*"),
        ("latex", r"\x1b|\\input|\}\$%"),
        ("html", r"\x1b|<b>x"),
    ],
)
def test_labels_stay_text(hostile, format, live):
    assert not re.search(live, hostile.render(format))


def test_labels_stay_text_in_a_spreadsheet(hostile):
    rows = list(csv.DictReader(io.StringIO(hostile.render("csv"))))
    assert "'=1+1" in {row["group"] for row in rows}
    assert not any(
        row[name][:1] in ("=", "@", "+", "-", "\x1b") for row in rows for name in ("group", "note")
    )
