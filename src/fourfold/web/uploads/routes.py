"""The routes that take data."""

from functools import partial
from urllib.parse import quote

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from fourfold.errors import InputError
from fourfold.render.formats import FORMATS
from fourfold.web.pages import api_error, page
from fourfold.web.uploads.answers import grouped, sent_by_program, still_standing
from fourfold.web.uploads.examples import as_pasted
from fourfold.web.uploads.form import Form
from fourfold.web.uploads.isolation import private_folder, work_in_isolation
from fourfold.web.uploads.job import Job, Outcome, Texts
from fourfold.web.uploads.limits import Refused
from fourfold.web.uploads.processes import warm_up
from fourfold.web.uploads.receiving import SMALL, Upload, receive
from fourfold.web.uploads.tasks import TASKS, Task

_NO_ROOM = "The server has no room for these data just now. Try again later."


async def _answer_program(task: Task, request: Request) -> Response:
    async with private_folder() as folder:
        upload = Upload(folder / "data")
        try:
            await receive(request, upload, request.app.state.limits)
            for name, text in request.query_params.multi_items():
                upload.fields.setdefault(name, []).append(text)
            job = _job(task, request, upload, sent_by_program(task, upload), "json")
            outcome = await _work(job._replace(is_form=False), request, upload)
        except InputError as refusal:
            outcome = Outcome({}, error=refusal)
        except OSError:
            outcome = Outcome({}, error=Refused(_NO_ROOM, 507))
        except ClientDisconnect:
            return Response(status_code=204)
    if outcome.error:
        return api_error(outcome.error, _status(outcome))
    return Response(outcome.report, media_type=JSONResponse.media_type)


async def _answer_form(task: Task, request: Request) -> Response:
    async with private_folder() as folder:
        upload, fingerprint = Upload(folder / "data"), ""
        outcome = Outcome({})
        try:
            await _take_data(task, request, upload)
            if upload.data or request.method == "POST":
                fingerprint = await run_in_threadpool(upload.fingerprint)
                outcome.given = still_standing(task, upload, fingerprint)
                job = _job(task, request, upload, outcome.given, upload.last("format"))
                job = job._replace(has_charts=not _defers_charts(request, upload))
                outcome = await _work(job, request, upload)
        except Refused as refusal:
            outcome.error = refusal
        except OSError:
            outcome.error = Refused(_NO_ROOM, 507)
        except ClientDisconnect:
            return Response(status_code=204)
        if outcome.report and upload.last("format"):
            return _download(outcome.report, upload)
        return await run_in_threadpool(_page, task, request, upload, outcome, fingerprint)


async def _take_data(task: Task, request: Request, upload: Upload) -> None:
    warm_up()
    if request.method == "POST":
        await receive(request, upload, request.app.state.limits)
    elif simulation := task.simulations.get(request.query_params.get("example", "")):
        upload.new_paste().write_text(as_pasted(simulation), "utf-8")
        upload.fields = grouped(request.query_params.multi_items())


def _job(task: Task, request: Request, upload: Upload, given: Texts, format: str) -> Job:
    if format and format not in FORMATS:
        raise Refused(f"The format is one of {', '.join(FORMATS)}.", 400)
    if not upload.data:
        raise Refused("Choose a file, or paste a table.", 400)
    if task.has_models and upload.slots["file_b"] and not upload.slots["file"]:
        raise Refused("B has its file. Choose A's too.", 400)
    if upload.truth and not task.takes_truth:
        raise Refused("A matrix holds its own truth. Send it alone.", 400)
    return Job(task.mode.name, upload.data, given, format, request.app.state.limits, upload.truth)


async def _work(job: Job, request: Request, upload: Upload) -> Outcome:
    async with request.app.state.queues["small uploads" if upload.is_small else "large uploads"]:
        return await work_in_isolation(job, upload.folder.parent, request)


def _defers_charts(request: Request, upload: Upload) -> bool:
    """Charts take longer than figures, so a script asks again for them, if the data are cheap to send."""
    return request.headers.get("x-charts") == "later" and upload.is_small and not upload.last("format")


def _status(outcome: Outcome) -> int:
    if isinstance(outcome.error, Refused):
        return outcome.error.status
    return 400 if outcome.error else 200


def _download(report: str, upload: Upload) -> Response:
    name = f"report{FORMATS[upload.last('format')]}"
    disposition = f'attachment; filename="{name}"'
    if upload.files:
        disposition += f"; filename*=UTF-8''{quote(f'{upload.files[0].stem}-{name}')}"
    return Response(report, 200, {"Content-Disposition": disposition}, "application/octet-stream")


def _page(task: Task, request: Request, upload: Upload, outcome: Outcome, fingerprint: str) -> Response:
    # A script sends the same data again by itself. A browser without one has lost them with the old page.
    has_lost_data = "x-keeps-data" not in request.headers
    carries = has_lost_data and _status(outcome) in (200, 400)
    pasted = upload.pasted if carries and not upload.files else None
    form = Form(task, outcome, len(upload.data), upload.truth is not None)
    response = page(
        request,
        f"uploads/{task.mode.name}.html",
        _status(outcome),
        MODES={name: each.mode for name, each in TASKS.items()},
        mode=task.mode,
        task=task,
        asked=request.url.query,
        outcome=outcome,
        form=form,
        FIELDS=form.fields,
        typed=form.texts,
        error=form.fault,
        beside_field=form.worded,
        report=None,
        results=Markup(outcome.report),
        charts_follow=_defers_charts(request, upload),
        has_data=bool(upload.data),
        fingerprint=fingerprint,
        names=[path.name for paths in upload.slots.values() for path in paths],
        kept=upload.carried() if carries and upload.is_small else [],
        pasted=pasted.read_text("utf-8", "replace") if pasted and pasted.stat().st_size <= SMALL else "",
        is_lost=bool(upload.data) and has_lost_data and not (carries and upload.is_small),
    )
    response.headers["Cache-Control"] = "no-store" if request.method == "POST" else "no-cache"
    return response


routes = []
for _name, _task in TASKS.items():
    routes += [
        Route(f"/{_name}", partial(_answer_form, _task), methods=["GET", "POST"]),
        Route(f"/api/{_name}", partial(_answer_program, _task), methods=["POST"]),
    ]
