"""Turning a template or an error into a response."""

from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse

from fourfold import __version__
from fourfold.errors import InputError, named_in
from fourfold.render.html import blocks_html, working_html
from fourfold.render.html.templating import environment
from fourfold.web.fields import beside_field, matrix_of
from fourfold.web.query import rate_note

templates = environment("fourfold.web")
templates.globals.update(
    blocks_html=blocks_html,
    working_html=working_html,
    beside_field=beside_field,
    matrix_of=matrix_of,
    named_in=named_in,
    rate_note=rate_note,
    version=__version__,
)


def page(request: Request, template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render(request=request, **context), status)


def api_error(error: InputError, status: int = 400) -> JSONResponse:
    message = error.spelt(lambda name, value: f"{name}={value}" if value else name)
    return JSONResponse({"error": message}, status)
