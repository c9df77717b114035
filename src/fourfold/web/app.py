"""The application: its routes, and the headers on every response."""

import os
from collections.abc import Sequence

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fourfold.render.html import stylesheet
from fourfold.web import calculator, learn, practice
from fourfold.web.guards import guarded
from fourfold.web.pages import page
from fourfold.web.queues import open_queues
from fourfold.web.uploads import routes as uploads
from fourfold.web.uploads.limits import Limits

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
# Matplotlib styles its drawings inline.
_PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def create_app(limits: Limits | None = None, hosts: Sequence[str] = ()) -> Starlette:
    """On loopback it answers only to loopback's names, to `hosts` and to those in FOURFOLD_HOSTS."""
    hosts = [*hosts, *os.environ.get("FOURFOLD_HOSTS", "").split(",")]
    app = Starlette(
        routes=[
            *calculator.routes,
            *uploads.routes,
            *learn.routes,
            *practice.routes,
            Route("/static/report.css", _report_styles),
            Mount("/static", StaticFiles(packages=[("fourfold.web", "static")])),
        ],
        middleware=[Middleware(_with_policy), Middleware(guarded, hosts)],
        exception_handlers={404: _not_found},
    )
    app.state.queues = open_queues()
    app.state.limits = limits or Limits()
    return app


async def _report_styles(request: Request) -> Response:
    return Response(stylesheet(), media_type="text/css", headers={"Cache-Control": "max-age=3600"})


async def _not_found(request: Request, error: Exception) -> Response:
    return page(request, "missing.html", 404)


def _with_policy(app: ASGIApp) -> ASGIApp:
    async def with_headers(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_picture = headers.get("content-type", "").startswith("image/svg")
                headers["Content-Security-Policy"] = _PICTURE_POLICY if is_picture else _POLICY
                headers["X-Content-Type-Options"] = "nosniff"
                # Under no-referrer, a browser would post the page's own forms with "Origin: null".
                headers["Referrer-Policy"] = "same-origin"
            await send(message)

        await app(scope, receive, send_with_headers)

    return with_headers
