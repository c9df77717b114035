"""The routes that take data."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from fourfold.errors import InputError
from fourfold.render.formats import FORMATS
from fourfold.web.pages import api_error, page
from fourfold.web.query import refuse_repeats
from fourfold.web.uploads.apart import private_folder, work_apart
from fourfold.web.uploads.examples import table
from fourfold.web.uploads.form import fields_for, worded
from fourfold.web.uploads.job import Job, Outcome
from fourfold.web.uploads.limits import Refused
from fourfold.web.uploads.receiving import SMALL, Upload, receive
from fourfold.web.uploads.tasks import TASKS, Task
from fourfold.words import quoted

_FORM_STATE = ("unit", "offered", "labels_of")


async def _respond(task: Task, is_api: bool, request: Request) -> Response:
    async with private_folder() as folder:
        upload, status = Upload(folder / "data"), 400
        try:
            if request.method == "POST":
                await receive(request, upload, request.app.state.limits)
            else:
                _take_example(task, request, upload)
            if is_api:
                for name, text in request.query_params.multi_items():
                    upload.fields.setdefault(name, []).append(text)
                _refuse_misfits(task, upload)
            format = "json" if is_api else upload.fields.get("format", [""])[-1]
            outcome = await _outcome(task, upload, format, folder, request, is_api)
        except Refused as refusal:
            outcome, status = Outcome(_given(task, upload), error=refusal), refusal.status
        except InputError as misfit:
            outcome = Outcome({}, error=misfit)
        except OSError:
            error = InputError("The server has no room for these data just now. Try again later.", "data")
            outcome, status = Outcome(_given(task, upload), error=error), 507
        except ClientDisconnect:
            return Response(status_code=204)
        if is_api and outcome.error:
            return api_error(outcome.error, status)
        if is_api:
            return Response(outcome.report, media_type=JSONResponse.media_type)
        if outcome.report and format:
            saved = {"Content-Disposition": f'attachment; filename="report{FORMATS[format]}"'}
            return Response(outcome.report, media_type="application/octet-stream", headers=saved)
        return await run_in_threadpool(
            _page, task, request, upload, outcome, status if outcome.error else 200
        )


async def _outcome(
    task: Task, upload: Upload, format: str, folder: Path, request: Request, is_api: bool
) -> Outcome:
    given = _given(task, upload)
    if format and format not in FORMATS:
        raise Refused(f"The format is one of {', '.join(FORMATS)}.", 400)
    if not upload.data:
        if request.method == "POST":
            raise Refused("Choose a file, or paste a table.", 400)
        return Outcome({})
    if not upload.files:  # A browser sends pasted text as UTF-8.
        given.pop("encoding", None)
    job = Job(task.mode.name, upload.data, given, format, request.app.state.limits, not is_api)
    async with request.app.state.queues["small uploads" if upload.is_small else "large uploads"]:
        return await work_apart(job, folder, request)


def _refuse_misfits(task: Task, upload: Upload) -> None:
    """A program is told of any option that would be passed over."""
    for name, texts in upload.fields.items():
        if any(texts) and name not in (*task.options, *_FORM_STATE):
            raise InputError(f"{quoted(name)} is not an option here. Choose from {', '.join(task.options)}.")
    refuse_repeats(task.mode, upload.fields)


def _take_example(task: Task, request: Request, upload: Upload) -> None:
    if rows := task.tables.get(request.query_params.get("example", "")):
        upload.new_paste().write_text(table(rows), "utf-8")
        upload.fields = _grouped(request.query_params.multi_items())


def _given(task: Task, upload: Upload) -> dict[str, list[str]]:
    """The options that are filled in. The answer to a question, in `choice`, overrules the form."""
    fields = {**upload.fields, **_grouped(parse_qsl(upload.fields.get("choice", [""])[-1]))}
    filled = {
        name: [text.strip() for text in fields.get(name, ()) if text.strip()]
        for name in (*task.options, *_FORM_STATE)
    }
    return {name: texts for name, texts in filled.items() if texts}


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name, text in pairs:
        groups.setdefault(name, []).append(text)
    return groups


def _page(task: Task, request: Request, upload: Upload, outcome: Outcome, status: int) -> Response:
    fields, answers = fields_for(task, outcome), outcome.error.choices if outcome.error else ()
    # A script sends the same data again by itself. A browser without one has lost them with the old page.
    carries = "x-keeps-data" not in request.headers and status in (200, 400)
    pasted = upload.pasted if carries and not upload.files else None
    response = page(
        request,
        f"uploads/{task.mode.name}.html",
        status,
        MODES={name: each.mode for name, each in TASKS.items()},
        FIELDS=fields,
        mode=task.mode,
        task=task,
        asked=request.url.query,
        outcome=outcome,
        # A question is put with its answers, and not beside a field.
        error=None if answers else outcome.error,
        report=None,
        results=Markup(outcome.report),
        typed={
            name: "" if texts == [outcome.guessed.get(name)] else "\n".join(texts)
            for name, texts in outcome.given.items()
        },
        beside_field=partial(worded, fields=fields),
        answers=[(each.meaning, urlencode(each.options, doseq=True)) for each in answers],
        has_data=bool(upload.data),
        names=[path.name for path in upload.files],
        kept=upload.carried() if carries and upload.is_small else [],
        pasted=pasted.read_text("utf-8", "replace") if pasted and pasted.stat().st_size <= SMALL else "",
        is_lost=bool(upload.data)
        and "x-keeps-data" not in request.headers
        and not (carries and upload.is_small),
    )
    response.headers["Cache-Control"] = "no-store" if request.method == "POST" else "no-cache"
    return response


routes = []
for _name, _task in TASKS.items():
    routes += [
        Route(f"/{_name}", partial(_respond, _task, False), methods=["GET", "POST"]),
        Route(f"/api/{_name}", partial(_respond, _task, True), methods=["POST"]),
    ]
