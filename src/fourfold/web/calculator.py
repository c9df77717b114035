"""Each mode's page, and the same answer as JSON, Markdown or a chart."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from fourfold.deduce.facts import SYMBOLS
from fourfold.errors import InputError, named_in
from fourfold.metrics.cells import QUANTITIES
from fourfold.metrics.record import canonical
from fourfold.numbers import typed
from fourfold.render import markdown
from fourfold.render.blocks import Block, Figures, Matrix, Paragraph, Workings, with_brief_working
from fourfold.render.charts import View, charts_of, svg
from fourfold.render.stories import document
from fourfold.reports.report import Report
from fourfold.reports.views import Solution
from fourfold.web.fields import FIELDS
from fourfold.web.modes import MODES, Mode
from fourfold.web.pages import api_error, page
from fourfold.web.query import Query
from fourfold.web.queues import in_queue

_QUICK_TOTAL = 2000


def _page(request: Request, mode: Mode) -> Response:
    asked = request.url.query or mode.first_example
    query = Query.read(mode, asked, lenient=True)
    report, error, blocks, charts = None, None, [], []
    try:
        report = query.report()
        blocks, charts = _blocks(mode, report), charts_of(report)
    except InputError as refusal:
        report, error = None, _for_form(refusal, query)
    return page(
        request,
        f"calculator/{mode.name}.html",
        400 if error else 200,
        MODES=MODES,
        FIELDS=FIELDS,
        FACTS=SYMBOLS,
        mode=mode,
        asked=asked,
        is_example=asked in mode.examples.values(),
        query=query,
        typed=query.texts(error.field if error else None),
        report=report,
        error=error,
        blocks=blocks,
        charts=charts,
        methods=_methods(blocks),
    )


def _for_form(error: InputError, query: Query) -> InputError | None:
    """A form that is empty, or that could be completed in several ways, has no mistake in it yet."""
    named = set(named_in(error))
    if query.is_blank or (len(named) > 1 and named.isdisjoint(query.given)):
        return None
    if error.field == "classes":  # The form takes their names in two fields.
        return InputError("`--yes` and `--no` need two different names.", "no")
    return error


def _blocks(mode: Mode, report: Report) -> list[Block]:
    """The document, less a matrix that the form already shows."""
    is_imagined = isinstance(report, Solution) and report.status == "partial" and report.table
    in_form = mode.name in ("counts", "solve") and not is_imagined
    return [block for block in document(report) if not (in_form and isinstance(block, Matrix))]


def _methods(blocks: Sequence[Block]) -> list[Block]:
    """The sentence that names the methods of the intervals, which the page folds away."""
    openings = tuple(f"{block.interval_heading}s: " for block in blocks if isinstance(block, Figures))
    return [block for block in blocks if isinstance(block, Paragraph) and block.text.startswith(openings)]


def _json(request: Request, mode: Mode) -> Response:
    return JSONResponse(Query.read(mode, request.url.query).report().to_dict())


def _markdown(request: Request, mode: Mode) -> Response:
    """With the working, which the page holds under each metric."""
    query = Query.read(mode, request.url.query)
    blocks = document(query.report())
    is_explained = any(isinstance(block, Workings) and not block.inline for block in blocks)
    return PlainTextResponse(markdown.write(blocks if is_explained else with_brief_working(blocks)))


def _chart(request: Request, mode: Mode) -> Response:
    picture = _drawn(mode.name, request.path_params["chart"], request.url.query)
    return Response(picture, media_type="image/svg+xml", headers={"Cache-Control": "private, max-age=600"})


@lru_cache(128)  # A whole class opens the same examples.
def _drawn(mode: str, name: str, asked: str) -> bytes:
    query = Query.read(MODES[mode], asked)
    for chart in charts_of(query.report()):
        if chart.name == name:
            return svg(chart, View(query.last("metric"), query.last("axis") == "log"))
    raise HTTPException(404)


def _queue(request: Request, queue: str | None) -> str | None:
    """Only a search among large tables can take long, so those queue apart from the rest."""
    if queue == "search":
        for name, text in request.query_params.multi_items():
            with suppress(InputError):
                if canonical(name) in QUANTITIES and typed.count(text, name) > _QUICK_TOTAL:
                    return "long search"
    return queue


def _route(path: str, respond: Callable[[Request, Mode], Response], mode: Mode, queue: str | None) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            return await in_queue(request, _queue(request, queue), partial(respond, request, mode))
        except InputError as error:
            return api_error(error)

    return Route(path, endpoint)


def _routes_of(mode: Mode) -> list[Route]:
    chart_queue = "search" if mode.queue == "search" else "charts"
    return [
        _route(f"/{mode.name}", _page, mode, mode.queue),
        _route(f"/api/{mode.name}", _json, mode, mode.queue),
        _route(f"/markdown/{mode.name}", _markdown, mode, mode.queue),
        _route(f"/chart/{mode.name}/{{chart}}.svg", _chart, mode, chart_queue),
    ]


routes = [_route("/", _page, MODES["counts"], None)]
routes += [route for mode in MODES.values() for route in _routes_of(mode)]
