"""Queues for slow work, so that it holds up only other work of its own kind."""

import asyncio
from collections.abc import Callable

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

# Threads share one interpreter lock, so a wider queue would only slow every other response.
# Uploads have processes of their own, and there the width bounds the memory in use.
_WIDTHS = {"search": 2, "long search": 1, "facts": 2, "charts": 1, "small uploads": 2, "large uploads": 1}


def open_queues() -> dict[str, asyncio.Semaphore]:
    return {name: asyncio.Semaphore(width) for name, width in _WIDTHS.items()}


async def in_queue(request: Request, queue: str | None, respond: Callable[[], Response]) -> Response:
    """With no queue, the work is done at once: handing it to a thread would cost more than it does."""
    if queue is None:
        return respond()
    async with request.app.state.queues[queue]:
        if await request.is_disconnected():  # A later keystroke has replaced this request.
            return Response(status_code=204)
        return await run_in_threadpool(respond)
