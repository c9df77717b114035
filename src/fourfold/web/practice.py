"""The practice page, and its worksheet and key for printing."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from fourfold.errors import InputError
from fourfold.lesson import printing, worksheet
from fourfold.lesson.generator import USUAL_LENGTH, sheet
from fourfold.lesson.levels import LEVELS
from fourfold.lesson.marking import Feedback, mark_answer
from fourfold.lesson.questions import ExamQuestion
from fourfold.web.pages import page

_PAPERS = {"worksheet": worksheet.worksheet, "key": worksheet.key}


class MarkedQuestion(NamedTuple):
    """A question as answered so far. Its parts go by the names of their fields, such as "2a"."""

    question: ExamQuestion
    answers: Mapping[str, str]
    feedback: Mapping[str, Feedback]
    scored: int


def _practice(request: Request) -> Response:
    query, paper = request.query_params, request.path_params.get("paper")
    if paper is not None and paper not in _PAPERS:
        raise HTTPException(404)
    chosen = {name: query[name] for name in ("seed", "level", "questions") if query.get(name, "").strip()}
    shared: dict[str, Any] = {"chosen": chosen, "LEVELS": LEVELS, "USUAL_LENGTH": USUAL_LENGTH}
    try:
        found = sheet(**chosen)
    except InputError as error:
        return page(request, "lesson/practice.html", 400, sheet=None, error=error, **shared)
    if "seed" not in chosen:  # So that the address names these questions, and reloading keeps them.
        return RedirectResponse(f"{request.url.path}?{urlencode({'seed': found.seed, **chosen})}", 303)
    if paper:
        document = _PAPERS[paper](found)
        body = printing.paper_html(document)
        return page(request, "lesson/printable.html", title=document.title, body=body, **shared)
    return page(
        request,
        "lesson/practice.html",
        sheet=found,
        error=None,
        attempts=[_marked(number, question, query) for number, question in enumerate(found.questions, 1)],
        HOW_TO_ANSWER=worksheet.HOW_TO_ANSWER,
        **shared,
    )


def _marked(number: int, question: ExamQuestion, query: Mapping[str, str]) -> MarkedQuestion:
    """Nothing is marked before `check`, nor if it is `unchecked`: the 7 of 70% is not a wrong answer."""
    parts = {f"{number}{letter}": part for letter, part in question.lettered.items()}
    answers = {name: query.get(name, "") for name in parts}
    due = [name for name in parts if "check" in query and answers[name].strip()]
    if not due and query.get("check") == str(number):
        due = list(parts)
    unchecked = query.get("unchecked", "").split()
    feedback = {name: mark_answer(parts[name], answers[name]) for name in due if name not in unchecked}
    scored = sum(parts[name].marks for name in feedback if feedback[name].outcome == "right")
    return MarkedQuestion(question, answers, feedback, scored)


async def _paper_styles(request: Request) -> Response:
    return Response(printing.stylesheet(), media_type="text/css")


routes = [
    Route("/practice", _practice),
    Route("/practice/paper.css", _paper_styles),
    Route("/practice/{paper}", _practice),
]
