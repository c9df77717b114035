"""Reading an upload in a process of its own, where a hostile file can harm nothing else."""

import asyncio
import pickle
import shutil
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from starlette.requests import ClientDisconnect, Request

from fourfold.web.uploads.job import JOB_FILE, OUTCOME_FILE, Job, Outcome
from fourfold.web.uploads.limits import ELSEWHERE, Refused
from fourfold.web.uploads.processes import start_worker

_GLANCE = 0.03


@asynccontextmanager
async def private_folder() -> AsyncIterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="fourfold-"))
    try:
        yield folder
    finally:
        await _come_what_may(lambda: shutil.rmtree(folder))


async def work_in_isolation(job: Job, folder: Path, request: Request) -> Outcome:
    if await request.is_disconnected():
        raise ClientDisconnect
    (folder / JOB_FILE).write_bytes(pickle.dumps(job))
    deadline = time.monotonic() + job.limits.seconds
    worker = start_worker(folder)
    try:
        while not await asyncio.to_thread(worker.has_ended, _GLANCE):
            if await request.is_disconnected():
                raise ClientDisconnect
            if time.monotonic() > deadline:
                raise Refused(f"The page gives up after {job.limits.seconds:g} seconds. {ELSEWHERE}")
            if _size(folder) > job.limits.disk:
                raise Refused(f"These data unpack to more than the page has room for. {ELSEWHERE}")
    finally:
        await _come_what_may(worker.end)
    if not (folder / OUTCOME_FILE).exists():
        raise Refused(
            "These data need more memory than the page allows, or are damaged. In a workbook, one stray cell "
            "far from the table can do this: delete it, or save the sheet as CSV."
        )
    outcome: Outcome = pickle.loads((folder / OUTCOME_FILE).read_bytes())
    return outcome


async def _come_what_may(clear_up: Callable[[], None]) -> None:
    """Clearing up takes a while, and must finish even if the request is cancelled."""
    await asyncio.shield(asyncio.get_running_loop().run_in_executor(None, clear_up))


def _size(folder: Path) -> int:
    with suppress(OSError):  # The worker's files come and go.
        return sum(path.stat().st_size for path in folder.rglob("*"))
    return 0
