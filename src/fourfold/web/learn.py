"""The lesson's pages."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fourfold.errors import InputError
from fourfold.lesson import examples
from fourfold.lesson.chapters import CHAPTERS
from fourfold.lesson.chapters.chapter import Experiment
from fourfold.lesson.marking import mark_answer
from fourfold.lesson.questions import said
from fourfold.numbers.display import amount, percent
from fourfold.render.blocks import Table
from fourfold.web.fields import FIELDS
from fourfold.web.modes import MODES
from fourfold.web.pages import page
from fourfold.web.query import Query

_FOR_PROSE = {
    "ex": examples,
    "n": amount,
    "percent": percent,
    "said": said,
    "Table": Table,
}


async def _contents(request: Request) -> Response:
    return page(request, "lesson/contents.html", chapters=list(CHAPTERS.values()))


async def _chapter(request: Request) -> Response:
    chapter, query = CHAPTERS.get(request.path_params["slug"]), request.query_params
    if chapter is None:
        raise HTTPException(404)
    tried = _tried(chapter.experiment, query)
    return page(
        request,
        "lesson/chapter.html",
        400 if tried["error"] else 200,
        chapter=chapter,
        chapters=list(CHAPTERS.values()),
        answers={name: text for name, text in query.items() if name.startswith("check")},
        mark_answer=mark_answer,
        FIELDS=FIELDS,
        **tried,
        **_FOR_PROSE,
    )


def _tried(experiment: Experiment, query: Mapping[str, str]) -> dict[str, Any]:
    """An emptied field is left out of a live form's request, so `try` tells it from one never touched."""
    typed = {
        name: query.get(name, "" if "try" in query else start) for name, start in experiment.start.items()
    }
    options = experiment.options(typed)
    readings = None
    if "measured" in typed:
        readings = Query.read(MODES["measure"], urlencode({**typed, "commas": "ask"}), lenient=True)
    report, error = None, None
    try:
        report = readings.report() if readings else experiment.call(**options)
    except InputError as refusal:
        error = refusal
    return {
        # The matrix keeps its headings while a field is being mended.
        "typed": {**typed, **dict(zip(("yes", "no"), options.get("classes", "").split(","), strict=False))},
        "report": report,
        "error": error,
        "readings": readings,
        "calculator": f"/{experiment.call.__name__}?{urlencode(options)}",
    }


routes = [Route("/learn", _contents), Route("/learn/{slug}", _chapter)]
