"""The process that reads an upload. Its argument is a file, whose job it replaces with the outcome."""

import pickle
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from fourfold.data.columns import ColumnQuestion, find_columns
from fourfold.data.files import preview
from fourfold.data.roles import ACTUAL, MEASURED, PREDICTED, ROLES, TRUE, Role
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
_GUESSED = (ACTUAL.name, PREDICTED.name, MEASURED.name, TRUE.name)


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
    is_paired = "predicted_b" in task.columns and len(paths) > 1
    roles = {menu: ROLES.get(menu, PREDICTED.at(1)) for menu in task.columns if menu != "id" or is_paired}
    if is_paired:
        del roles["predicted_b"]
    _fill_menus(outcome, paths[0], roles, reading)
    if is_paired:
        _fill_menus(outcome, paths[1], {"predicted_b": PREDICTED}, reading)


def _fill_menus(outcome: Outcome, path: Path, roles: Mapping[str, Role], reading: Options) -> None:
    """Offer the file's columns in each role's menu, and guess as many as the names allow."""
    usual = [role for role in roles.values() if role.name in _GUESSED]
    chosen = {role: outcome.given.get(menu, [None])[-1] for menu, role in roles.items() if role in usual}
    table = preview(path, reading, chosen)
    for menu, role in roles.items():
        outcome.columns[menu] = list(filter(None, table.names))
        for together in (usual, role.among(usual)) if role in usual else ():
            with suppress(ColumnQuestion):
                places = find_columns(table.columns, dict.fromkeys(together), reading)
                outcome.guessed.setdefault(menu, table.names[places[role]])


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
