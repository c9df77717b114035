"""Reading an upload in a process of its own, where a hostile file can harm nothing else."""

import asyncio
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from starlette.requests import ClientDisconnect, Request

from fourfold.web.uploads.job import Job, Outcome
from fourfold.web.uploads.limits import ELSEWHERE, Refused

_GLANCE = 0.03


@asynccontextmanager
async def private_folder() -> AsyncIterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="fourfold-"))
    try:
        yield folder
    finally:
        # Deleting a large file takes a while, and must finish even if the request is cancelled.
        await asyncio.shield(asyncio.get_running_loop().run_in_executor(None, shutil.rmtree, folder))


async def work_apart(job: Job, folder: Path, request: Request) -> Outcome:
    """The process is polled, since not every event loop on Windows can wait for one."""
    if await request.is_disconnected():
        raise ClientDisconnect
    letter = folder / "letter"
    letter.write_bytes(pickle.dumps(job))
    settings = {**dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder)), "OPENBLAS_NUM_THREADS": "1"}
    deadline = time.monotonic() + job.limits.seconds
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "fourfold.web.uploads.worker", letter],
        stdin=subprocess.DEVNULL,
        env={**os.environ, **settings},
    ) as worker:
        try:
            while worker.poll() is None:
                if await request.is_disconnected():
                    raise ClientDisconnect
                if time.monotonic() > deadline:
                    raise Refused(f"The page gives up after {job.limits.seconds:g} seconds. {ELSEWHERE}")
                if _size(folder) > job.limits.disk:
                    raise Refused(f"These data unpack to more than the page has room for. {ELSEWHERE}")
                await asyncio.sleep(_GLANCE)
        finally:
            worker.kill()
    if worker.returncode:
        raise Refused(
            "These data need more memory than the page allows, or are damaged. In a workbook, one stray cell "
            "far from the table can do this: delete it, or save the sheet as CSV."
        )
    outcome: Outcome = pickle.loads(letter.read_bytes())
    return outcome


def _size(folder: Path) -> int:
    with suppress(OSError):  # The worker's files come and go.
        return sum(path.stat().st_size for path in folder.rglob("*"))
    return 0
