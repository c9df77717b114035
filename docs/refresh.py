"""Brings the manual up to date: `python docs/refresh.py`. The tests fail when it would change anything.

It writes metrics.md from the catalogue, and reruns each `$ fourfold` example from the project's root.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from fourfold.api.facts import solvable
from fourfold.formula.notation import TEXT
from fourfold.metrics.cells import CELLS, SUMS
from fourfold.metrics.decisions import COMPARISON, COST_DIFFERENCE, SCORES
from fourfold.metrics.many_class import MANY_CLASS
from fourfold.metrics.measurement import ONE_READING, SERIES
from fourfold.metrics.record import ALIASES
from fourfold.metrics.two_class import COSTS, TWO_CLASS

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"(```console\n\$ fourfold (.*?)(?: \| head -(\d+))?\n)(?s:.*?)```")


def rerun(example):
    command = [sys.executable, "-m", "fourfold", *shlex.split(example[2])]
    environment = {**os.environ, "PYTHONUTF8": "1"}
    done = subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8", input="", timeout=60
    )
    lines = (done.stdout + done.stderr).splitlines(keepends=True)
    return f"{example[1]}{''.join(lines[: int(example[3]) if example[3] else None])}```"


def table(title, catalogue, note=""):
    lines = [f"## {title}\n", *([f"{note}\n"] if note else [])]
    lines += ["| Name | Formula | Meaning | Better | Interval |", "|---|---|---|---|---|"]
    for name, metric in catalogue.items():
        formula = TEXT.write(metric.formula).replace("|", r"\|")
        interval = metric.interval.description if metric.interval else ""
        lines.append(f"| `{name}` | {formula} | {metric.meaning} | {metric.better or ''} | {interval} |")
    return "\n".join(lines) + "\n"


def options(names):
    spellings = [*names, *(alias for alias, meant in ALIASES.items() if meant in names)]
    return ", ".join(f"`--{name.replace('_', '-')}`" for name in spellings)


def metrics_page():
    aliases = " and ".join(f"`{alias}` for `{meant}`" for alias, meant in ALIASES.items())
    sums = [f"| {options([each.name])} | {TEXT.write(each.definition)} |" for each in SUMS]
    return "\n".join(
        [
            "# Metrics\n",
            "<!-- Written by docs/refresh.py from the catalogue. -->\n",
            f"These names serve in JSON, Python, gates and `--best`. You may also type {aliases}.",
            "[Intervals](intervals.md) explains their methods.\n",
            table("Two classes", TWO_CLASS),
            table("Costs", COSTS, "These join the two-class metrics when each kind of error has a cost."),
            table("Any number of classes", MANY_CLASS, "Each Σ runs over the classes."),
            table("Scores", SCORES),
            table("Two models", {**COMPARISON, COST_DIFFERENCE.name: COST_DIFFERENCE}),
            table("One reading", ONE_READING, "The `percent_` metrics are in percent: 96, not 0.96."),
            table("Several readings", SERIES),
            "## Facts for solve and check\n",
            f"Both take the cells, {options([cell.name for cell in CELLS])}, and their sums:\n",
            "| Option | Sum |\n|---|---|",
            *sums,
            f"\nBoth take {options([name for name in TWO_CLASS if name in solvable()])}.",
            f"`check` also takes {options([name for name in TWO_CLASS if name not in solvable()])}.\n",
        ]
    )


def fresh(page):
    return metrics_page() if page.name == "metrics.md" else EXAMPLE.sub(rerun, page.read_text("utf-8"))


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(fresh(page), "utf-8", newline="\n")
