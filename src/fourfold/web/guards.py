"""Keeping other sites' pages from using the server through a visitor's browser."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

ANY_HOST = "*"

_ADVICE = "If this server is behind a proxy, start it with its public name in FOURFOLD_HOSTS."


def guarded(app: ASGIApp, hosts: Collection[str]) -> ASGIApp:
    """`hosts` are the server's names besides loopback's own."""
    names = {_host_name(host) for host in hosts} - {""}

    async def checked(scope: Scope, receive: Receive, send: Send) -> None:
        respond = app
        if scope["type"] == "http":
            if _names_foreign_host(scope, names):
                respond = PlainTextResponse(f"This server answers only to localhost. {_ADVICE}", 400)
            elif scope["method"] not in ("GET", "HEAD") and _is_from_foreign_page(scope, names):
                respond = PlainTextResponse(f"This server takes data only from its own pages. {_ADVICE}", 403)
        await respond(scope, receive, send)

    return checked


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _names_foreign_host(scope: Scope, names: Collection[str]) -> bool:
    """A site can point its own name at loopback, and could then read the replies.

    Its script could send a proxy's headers too, so those count for nothing here.
    """
    address, _ = scope.get("server") or ("", None)
    if ANY_HOST in names or not is_loopback(address):
        return False
    name = _host_name(Headers(scope=scope).get("host", "localhost"))
    return not is_loopback(name) and name not in names


def _is_from_foreign_page(scope: Scope, names: Collection[str]) -> bool:
    """Browsers send Sec-Fetch-Site over HTTPS and loopback, elsewhere only Origin. Programs send neither."""
    headers = Headers(scope=scope)
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    if "origin" not in headers:
        return False
    _, _, sender = headers["origin"].partition("://")
    if not sender:  # A sandboxed frame or a local file gives "null".
        return True
    own = [headers.get("host", ""), *headers.get("x-forwarded-host", "").split(",")]
    return _authority(sender) not in map(_authority, own) and _host_name(sender) not in names


def _authority(text: str) -> str:
    return text.strip().lower().removesuffix(":80").removesuffix(":443")


def _host_name(authority: str) -> str:
    try:
        return (urlsplit(f"//{authority.strip()}").hostname or "").removesuffix(".")
    except ValueError:
        return ""
