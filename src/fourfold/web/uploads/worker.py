"""The process that reads an upload. Its argument is a file, whose job it replaces with the outcome."""

import pickle
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from fourfold.data.columns import ColumnQuestion, find_columns
from fourfold.data.counting import Tally
from fourfold.data.files import column_names
from fourfold.data.sources import Reading
from fourfold.data.spelling import spelt
from fourfold.errors import InputError
from fourfold.render.html import report_html
from fourfold.reports.base import Report
from fourfold.reports.comparison import Comparison
from fourfold.reports.evaluation import Batched
from fourfold.reports.scores import RankingReport
from fourfold.reports.two_class import TwoClassReport
from fourfold.web.query import Query
from fourfold.web.uploads.job import Job, Outcome
from fourfold.web.uploads.limits import confine, refuse_swollen
from fourfold.web.uploads.tasks import LABEL_LISTS, TASKS, Task

_MOST_LABELS = 12


def work(job: Job) -> Outcome:
    task, outcome = TASKS[job.task], Outcome(dict(job.given))
    try:
        for path in job.paths:
            refuse_swollen(path, job.limits)
        if task.columns:
            _find_columns(task, job.paths, outcome)
        _forget_what_no_longer_applies(outcome)
        report = task.mode.call(job.paths, **_options(task, outcome.given))
        outcome.labels = _labels(report)
        outcome.report = report.render(job.format) if job.format else str(report_html(report))
        core = report.a if isinstance(report, Comparison) else getattr(report, "core", report)
        if isinstance(core, TwoClassReport | RankingReport):
            outcome.positive = core.names[0]
    except InputError as error:
        choices = () if isinstance(error, ColumnQuestion) else error.choices  # Its menus are the choices.
        outcome.error = InputError(error.message, error.field, choices)
        # The form keeps its shape while an option is being mended.
        outcome.labels = outcome.labels or outcome.given.get("offered", [])
    return outcome


def _find_columns(task: Task, paths: list[Path], outcome: Outcome) -> None:
    reading = Reading(*(outcome.given.get(name, [None])[-1] for name in ("sheet", "encoding")))
    first = column_names(paths[0], reading)
    is_paired = "id" in task.columns and len(paths) > 1
    outcome.columns = {role: first for role in task.columns if role != "id" or is_paired}
    if is_paired:
        outcome.columns["predicted_b"] = column_names(paths[1], reading)
    for role, names in outcome.columns.items():
        roles = [role]
        if role.startswith("predicted") and "predicted_b" in task.columns:
            roles = ["predicted"] if is_paired else ["predicted", "predicted_b"]
        with suppress(ColumnQuestion):
            places = find_columns(names, dict.fromkeys(roles))
            outcome.guessed[role] = names[places.get(role, places[roles[0]])]


def _forget_what_no_longer_applies(outcome: Outcome) -> None:
    """The form comes back with its earlier choices, which a new choice may have overtaken."""
    given = outcome.given
    stale = ["id"] if "id" not in outcome.columns else []
    stale += ["predicted"] if "score" in given else ["threshold", "best"]
    stale += ["threshold"] if "best" in given else []
    if given.pop("labels_of", None) not in (None, given.get("actual", ["-"])):
        stale += ["positive", "offered"]
    for name in stale:
        given.pop(name, None)


def _options(task: Task, given: dict[str, list[str]]) -> dict[str, Any]:
    options = Query(task.mode, given, lenient=True).options()
    for name in given.keys() & {*task.columns, *task.own}:
        lines = [line for text in given[name] for line in text.splitlines() if line.strip()]
        options[name] = lines if name in LABEL_LISTS else given[name][-1]
    return options


def _labels(report: Report) -> list[str]:
    """As they stand in the rows, so that they are known even when the report has a question to ask."""
    if not isinstance(report, Batched):
        return []
    column = report.rows.columns[0] if isinstance(report.rows, Tally) else report.rows.actual
    labels = sorted(set(filter(None, map(spelt, column.labels))))
    return labels if len(labels) <= _MOST_LABELS else []


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C is meant for the server, and needs no traceback.
    _letter = Path(sys.argv[1])
    _job = pickle.loads(_letter.read_bytes())
    confine(_job.limits)
    try:
        _letter.write_bytes(pickle.dumps(work(_job)))
    except MemoryError:
        sys.exit(1)
