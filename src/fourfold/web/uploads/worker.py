"""The process that reads an upload. Its argument is a file, whose job it replaces with the outcome."""

import pickle
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from fourfold.data.columns import ColumnQuestion, find_columns
from fourfold.data.files import column_names
from fourfold.data.roles import PREDICTED, ROLES
from fourfold.errors import InputError
from fourfold.options import RECORDS, Options
from fourfold.options.record import Topic
from fourfold.render.html import report_html
from fourfold.reports.report import Report, actual_labels
from fourfold.web.query import Query
from fourfold.web.uploads.job import Job, Outcome
from fourfold.web.uploads.limits import confine, refuse_swollen
from fourfold.web.uploads.tasks import TASKS, Task

_MOST_LABELS = 12


def work(job: Job) -> Outcome:
    task, outcome = TASKS[job.task], Outcome(dict(job.given))
    try:
        for path in job.paths:
            refuse_swollen(path, job.limits)
        if task.columns:
            _find_columns(task, job.paths, outcome)
        if job.is_form:
            _forget_what_no_longer_applies(outcome)
        report = task.call(job.paths, **_options(task, outcome.given))
        labels = actual_labels(report)
        outcome.labels = labels if len(labels) <= _MOST_LABELS else []
        outcome.report = report.render(job.format) if job.format else str(report_html(report))
        outcome.positive = _positive(report)
    except InputError as error:
        choices = () if isinstance(error, ColumnQuestion) else error.choices  # Its menus are the choices.
        outcome.error = InputError(error.message, error.field, choices)
        # The form keeps its shape while an option is being mended.
        outcome.labels = outcome.labels or outcome.given.get("offered", [])
    return outcome


def _find_columns(task: Task, paths: list[Path], outcome: Outcome) -> None:
    about_files = [name for name in task.mode.options if RECORDS[name].topic is Topic.FILE]
    given = {name: outcome.given[name][-1] for name in about_files if name in outcome.given}
    reading = Options.read({**given, "data": paths}, RECORDS)
    first = column_names(paths[0], reading)
    is_paired = "predicted_b" in task.columns and len(paths) > 1
    outcome.columns = {role: first for role in task.columns if role != "id" or is_paired}
    if is_paired:
        outcome.columns["predicted_b"] = column_names(paths[1], reading)
    for role, names in outcome.columns.items():
        roles = [ROLES.get(role, PREDICTED.at(1))]
        if role.startswith("predicted") and "predicted_b" in task.columns:
            roles = [PREDICTED] if is_paired else [PREDICTED, PREDICTED.at(1)]
        with suppress(ColumnQuestion):
            places = find_columns(names, dict.fromkeys(roles))
            outcome.guessed[role] = names[places[roles[-1] if role == "predicted_b" else roles[0]]]


def _forget_what_no_longer_applies(outcome: Outcome) -> None:
    """The form comes back with its earlier choices, which a new choice may have overtaken."""
    given = outcome.given
    stale = ["id"] if "id" not in outcome.columns else []
    stale += ["predicted"] if "score" in given else ["threshold", "best", "lower_is_positive"]
    stale += ["threshold"] if "best" in given else []
    if given.pop("labels_of", None) not in (None, given.get("actual", ["-"])):
        stale += ["positive", "offered"]
    for name in stale:
        given.pop(name, None)


def _options(task: Task, given: dict[str, list[str]]) -> dict[str, Any]:
    own = {name: given[name][-1] for name in task.own if name in given}
    return {**Query(task.mode, given, lenient=True).options(), **own}


def _positive(report: Report) -> str:
    names = getattr(getattr(report, "a", report), "names", None)
    return names[0] if names else ""


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C is meant for the server, and needs no traceback.
    _letter = Path(sys.argv[1])
    _job = pickle.loads(_letter.read_bytes())
    confine(_job.limits)
    try:
        _letter.write_bytes(pickle.dumps(work(_job)))
    except MemoryError:
        sys.exit(1)
