"""Brings the manual up to date: `python docs/refresh.py`. The tests fail when it would change anything.

It writes metrics.md from the catalogues, python-reference.md from the signatures and the tables of options
from their records. It reruns each `$ fourfold` example from the project's root. Name pages to do only those.
"""

import ast
import inspect
import os
import re
import shlex
import subprocess
import sys
import textwrap
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import fourfold as ff
from fourfold.api.commands import find_command
from fourfold.api.facts import solvable
from fourfold.cli import fourfold
from fourfold.cli.declaring import OUTPUT
from fourfold.formula.notation import TEXT
from fourfold.metrics.cells import CELLS, QUANTITIES, SUMS
from fourfold.metrics.decisions import COMPARISON, COST_DIFFERENCE, SCORES
from fourfold.metrics.graded import GRADED, GUESSING
from fourfold.metrics.many_class import MANY_CLASS
from fourfold.metrics.measurement import OF_TWO_METHODS, ONE_READING, SERIES
from fourfold.metrics.ordered import ORDERED
from fourfold.metrics.probabilities import CLASS_SCORES, PROBABILITIES
from fourfold.metrics.record import ALIASES
from fourfold.metrics.two_class import COSTS, TWO_CLASS
from fourfold.options import RECORDS
from fourfold.options.facts import fact_options
from fourfold.options.record import Topic
from fourfold.reports.members import Figure

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"(```console\n\$ fourfold (.*?)(?: \| head -(\d+))?\n)(?s:.*?)```")
OPTIONS = re.compile(r"(?<=from the options' records\. -->\n)(?s:.*?)(?=<!-- End)")

FUNCTIONS = [name for name in ff.__all__ if name.islower()]
CLASSES = list(dict.fromkeys(["Report", "Estimate", *(name for name in ff.__all__ if not name.islower())]))
COMMANDS = {name: find_command(name) for name in fourfold.list_commands(None) if name in FUNCTIONS}

CATALOGUES = [
    ("Two classes", TWO_CLASS, ""),
    ("Costs", COSTS, "These join the two-class metrics when each kind of error has a cost."),
    ("Any number of classes", MANY_CLASS, "Each Σ runs over the classes."),
    ("Ordered classes", ORDERED, "These join them with [`--ordered`](ordered-and-masks.md)."),
    ("Graded results", {**GRADED, GUESSING.name: GUESSING}, "The baseline needs `--chance`."),
    ("Scores", SCORES, ""),
    ("A score for each class", CLASS_SCORES, "`top_accuracy` needs `--top K`."),
    ("Probabilities", PROBABILITIES, "These need [`--probability`](probabilities.md)."),
    (
        "Two models",
        {**COMPARISON, COST_DIFFERENCE.name: COST_DIFFERENCE},
        "With scores or `--on`, `difference` is in [another metric](comparing.md).",
    ),
    ("One reading", ONE_READING, "The `percent_` metrics are in percent: 96, not 0.96."),
    ("Several readings", SERIES, "[Measurements](measurements.md) says when each applies."),
    (
        "Two methods",
        OF_TWO_METHODS,
        "These need `measure --comparator`. P is Σ(true − mean)(measured − mean), "
        "and D is Σ(measured − mean)² − Σ(true − mean)².",
    ),
]


def rerun(example):
    command = [sys.executable, "-m", "fourfold", *shlex.split(example[2])]
    environment = {**os.environ, "PYTHONUTF8": "1"}
    done = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8", input="", timeout=60
    )
    lines = (done.stdout + done.stderr).splitlines(keepends=True)
    return f"{example[1]}{''.join(lines[: int(example[3]) if example[3] else None])}```"


def table(header, rows):
    lines = [" | ".join(cell.replace("|", r"\|") for cell in row) for row in (header, *rows)]
    head, *body = (f"| {line} |\n" for line in lines)
    return "".join([head, "|---" * len(header) + "|\n", *body])


def page_of(*paragraphs):
    return "\n\n".join(each.strip() for each in paragraphs if each) + "\n"


def flag(name):
    return f"--{name.replace('_', '-')}"


def flags(names):
    spellings = [*names, *(alias for alias, meant in ALIASES.items() if meant in names)]
    return ", ".join(f"`{flag(name)}`" for name in spellings)


def metrics_section(title, catalogue, note):
    rows = []
    for name, metric in catalogue.items():
        interval = metric.interval.description.rstrip(",") if metric.interval else ""
        rows.append([f"`{name}`", TEXT.write(metric.formula), metric.meaning, metric.better or "", interval])
    return page_of(f"## {title}", note, table(["Name", "Formula", "Meaning", "Better", "Interval"], rows))


def metrics_page():
    aliases = " and ".join(f"`{alias}` for `{meant}`" for alias, meant in ALIASES.items())
    return page_of(
        "# Metrics",
        "<!-- Written by docs/refresh.py from the catalogues. -->",
        f"These names serve in JSON, Python, gates, `--best` and `--on`. You may also type {aliases}.\n"
        "[Intervals](intervals.md) explains their methods.",
        *(metrics_section(*each) for each in CATALOGUES),
        "## Facts for solve and check",
        f"Both take the cells, {flags([cell.name for cell in CELLS])}, and their sums:",
        table(["Option", "Sum"], [[flags([each.name]), TEXT.write(each.definition)] for each in SUMS]),
        f"Both take {flags([name for name in TWO_CLASS if name in solvable()])}.\n"
        f"`check` also takes {flags([name for name in TWO_CLASS if name not in solvable()])}.",
    )


def options_section(topic):
    """A row for each meaning of each option. Typed cells and rates stand in metrics.md."""
    facts = fact_options([*QUANTITIES, *TWO_CLASS])
    meanings = {name: defaultdict(list) for name in RECORDS}
    for command_name, command in COMMANDS.items():
        for name, record in {**command.options, **OUTPUT}.items():
            if record.topic is topic and record != facts.get(name):
                meanings.setdefault(name, defaultdict(list))[record.takes, record.help].append(command_name)
    rows = []
    for name, each in meanings.items():
        for (takes, help), commands in each.items():
            usage = f"{flag(name)} {takes}".strip()
            rows.append([f"`{usage}`", re.sub(r"--[\w-]+", r"`\g<0>`", help), some_commands(commands)])
    return page_of(f"### {topic.value}", table(["Option", "Meaning", "Commands"], rows))


def some_commands(names):
    others = [name for name in COMMANDS if name not in names]
    if len(others) > 2:
        return ", ".join(names)
    return f"All but {' and '.join(others)}" if others else "All"


def function_section(name):
    function = getattr(ff, name)
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    call = f"ff.{name}{inspect.Signature(bare)} -> {signature.return_annotation.__name__}"
    wrapped = textwrap.fill(call, 100, subsequent_indent="    ")
    return page_of(f"### {name}", summary_of(function), f"```text\n{wrapped}\n```")


def class_section(name):
    kind = getattr(ff, name)
    bases = [each for each in kind.__mro__[1:] if each.__name__ in CLASSES]
    members = {}
    for each in reversed(kind.__mro__):
        is_told_elsewhere = any(issubclass(base, each) for base in bases)
        if each.__module__.startswith("fourfold.") and not is_told_elsewhere:
            members |= members_of(each)
    rows = [[f"`{member}`", text] for member, text in members.items() if text]
    others = [f"`{member}`" for member, text in members.items() if not text]
    return page_of(
        f"### {name}",
        summary_of(kind) + (f" It is a `{bases[0].__name__}`." if bases else ""),
        table(["Member", "Meaning"], rows) if rows else "",
        f"It also has {', '.join(others)}." if others else "",
    )


def members_of(kind):
    """Each public member but the metrics, with any docstring. Only the source holds those of attributes."""
    body = ast.parse(inspect.getsource(kind)).body[0].body
    members = {}
    for node, following in pairwise([*body, None]):
        match node:
            case ast.FunctionDef(name=name, decorator_list=decorators):
                members[name if decorators else f"{name}()"] = ast.get_docstring(node) or ""
            case ast.Assign([target], ast.Call()) | ast.AnnAssign(target, value=ast.Call()):
                if not isinstance(getattr(kind, target.id), Figure):
                    members[target.id] = following.value.value if isinstance(following, ast.Expr) else ""
    return {name: " ".join(text.split()) for name, text in members.items() if not name.startswith("_")}


def summary_of(member):
    return " ".join(inspect.getdoc(member).partition("\n\n")[0].split())


def reference_page():
    in_python = [[f"`{name}`", record.help] for name, record in RECORDS.items() if record.python_only]
    return page_of(
        "# Python reference",
        "<!-- Written by docs/refresh.py from the signatures and docstrings. -->",
        "[Python](python.md) is the guide. `help(ff.evaluate)` gives a function's types and keywords.",
        "## Keywords",
        "Each is [the option](command-line.md#options) of the same name, so `cost_fp` is `--cost-fp`. "
        "One that names a\ncolumn may hold its values instead, and one that repeats takes a list.\n"
        "`**facts` are [cells, totals and rates](metrics.md#facts-for-solve-and-check).\n"
        "These are Python's own:",
        table(["Keyword", "Meaning"], in_python),
        "## Functions",
        *map(function_section, FUNCTIONS),
        "## Classes",
        "Besides these members, a report has an `Estimate` for each of its [metrics](metrics.md).",
        *map(class_section, CLASSES),
    )


WRITERS = {"metrics.md": metrics_page, "python-reference.md": reference_page}


def fresh(page):
    if page.name in WRITERS:
        return WRITERS[page.name]()
    text = EXAMPLE.sub(rerun, page.read_text("utf-8"))
    return OPTIONS.sub(lambda _: "\n" + page_of(*map(options_section, Topic)) + "\n", text)


if __name__ == "__main__":
    for page in [Path(name) for name in sys.argv[1:]] or PAGES:
        page.write_text(fresh(page), "utf-8", newline="\n")
