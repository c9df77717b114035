"""The process that reads an upload. Its argument is a folder with a job, where it leaves the outcome."""

import os
import pickle
import signal
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from fourfold.errors import InputError
from fourfold.render.html import blocks_html, report_html
from fourfold.render.stories import document
from fourfold.reports.report import Report
from fourfold.web.query import Query
from fourfold.web.uploads.filling import fill
from fourfold.web.uploads.job import JOB_FILE, OUTCOME_FILE, Job, Outcome, Texts
from fourfold.web.uploads.limits import confine, refuse_swollen
from fourfold.web.uploads.tasks import TASKS


def serve(folder: Path) -> None:
    """The outcome appears whole or not at all."""
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder)))
    tempfile.tempdir = str(folder)
    letter = folder / JOB_FILE
    job = pickle.loads(letter.read_bytes())
    confine(job.limits)
    with suppress(MemoryError):
        letter.write_bytes(pickle.dumps(work(job)))
        letter.rename(folder / OUTCOME_FILE)


def work(job: Job) -> Outcome:
    outcome = Outcome(dict(job.given))
    try:
        for path in job.files:
            refuse_swollen(path, job.limits)
        report = fill(job, outcome, partial(_report, job)) if job.is_form else _report(job, job.given)
        outcome.report = _written(report, job)
    except InputError as error:
        outcome.error = InputError(error.message, error.field, error.choices)
        # The form keeps its shape while an option is being mended.
        outcome.labels = outcome.labels or outcome.given.get("offered", [])
    return outcome


def _report(job: Job, given: Texts) -> Report:
    task = TASKS[job.task]
    options = Query(task.mode, given, lenient=True).options()
    for name in given.keys() & {*task.columns, *task.own}:  # A column's name may have several lines.
        options[name] = given[name] if len(given[name]) > 1 else given[name][0]
    if job.truth:
        options["truth"] = job.truth
    return task.call(job.paths, **options)


def _written(report: Report, job: Job) -> str:
    if job.format:
        return report.render(job.format)
    return str(report_html(report) if job.has_charts else blocks_html(document(report)))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C is meant for the server, and needs no traceback.
    serve(Path(sys.argv[1]))
