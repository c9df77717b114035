"""The command that serves the page."""

import errno
import socket
import threading
import webbrowser
from contextlib import suppress

import click

from fourfold.cli.declaring import click_options, own_option
from fourfold.errors import InputError
from fourfold.numbers import typed
from fourfold.words import quoted

_LOOPBACK = "127.0.0.1"
_PORT_FAULTS = {errno.EADDRINUSE: "is in use", errno.EACCES: "needs more rights than you have"}

_HELP = """Serve the page until you press Ctrl+C. It works offline and stores nothing.

\b
Examples:
  fourfold serve
  fourfold serve --host 0.0.0.0 --no-browser    (for a class on your network)
"""
_OPTIONS = {
    "host": own_option("ADDRESS", "Where to listen. Default: this computer only."),
    "port": own_option("N", "Default: 8000. With 0, any free port."),
    "no_browser": own_option("", "Do not open a browser."),
}


def serve() -> click.Command:
    summary = "Open the calculator, the lesson and practice in a browser."
    return click.Command("serve", None, _serve, [*click_options(_OPTIONS)], _HELP, short_help=summary)


def _serve(host: str | None, port: str | None, no_browser: bool) -> int:
    import uvicorn

    from fourfold.web.app import create_app
    from fourfold.web.guards import ANY_HOST, is_loopback

    with _listening(host or _LOOPBACK, _port(port)) as listener:
        bound, number = listener.getsockname()[:2]
        reachable = {"0.0.0.0": _LOOPBACK, "::": "::1"}.get(bound, bound)
        in_url = f"[{reachable}]" if ":" in reachable else reachable
        address = f"http://{in_url}:{number}/"
        click.echo(f"The page is at {address} (press Ctrl+C to stop).", err=True)
        if reachable != bound:
            click.echo(
                f"Others on your network can use this computer's address, with port {number}.", err=True
            )
        if not no_browser:
            _open_browser(address)
        app = create_app(hosts=[host or _LOOPBACK] if is_loopback(bound) else [ANY_HOST])
        # An access log would hold what people typed.
        config = uvicorn.Config(app, log_level="warning", access_log=False, server_header=False)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
    return 0


def _open_browser(address: str) -> None:
    """In a thread, since opening a browser can block until it closes."""
    try:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    except RuntimeError:
        click.echo("A browser could not be started. Open that address in one.", err=True)


def _port(given: str | None) -> int:
    port = 8000 if given is None else typed.count(given, "port")
    if port > 65535:
        raise InputError("`--port` runs from 0 to 65535.", "port")
    return port


def _listening(host: str, port: int) -> socket.socket:
    """Bound here, since uvicorn answers a failure by exiting with a log line of its own."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        if reason := _PORT_FAULTS.get(getattr(error, "errno", 0)):
            raise InputError(
                f"Port {port} {reason}. Choose another, or any free one with `--port 0`.", "port"
            ) from None
        raise InputError(
            f"`--host`: {quoted(host)} is not an address of this computer. Leave it out, or give 0.0.0.0 to "
            "let others in.",
            "host",
        ) from None
    # Connections inherit this. Without it, each reply's body waits for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
