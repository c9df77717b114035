"""Reading a posted form, with its files going straight into the request's folder.

Starlette's own reader sets no limit on a file, keeps it where another process cannot open it, and holds
pasted text in memory.
"""

import asyncio
import hashlib
import re
from base64 import b64decode, b64encode
from contextlib import suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import BinaryIO

from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request

from fourfold.web.uploads.limits import MB, Limits, Refused

SMALL = 3 * MB
"""Data up to this size can travel back inside the page, for a browser that runs no script."""

_DATA_SLOTS = ("file", "file_b")
_SLOTS = (*_DATA_SLOTS, "truth")
_PASTE = "the pasted table"
_MOST_PARTS = 500
_LONGEST_FIELD = 20_000
_DEVICES = re.compile(r"(con|prn|aux|nul|com\w|lpt\w) *(\.|$)", re.IGNORECASE)
_NOT_A_FORM = "The form did not arrive whole, as multipart/form-data. Send it again."


class Upload:
    """What a request brought: its fields, and its data as files in `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.fields: dict[str, list[str]] = {}
        self.pasted: Path | None = None
        self.slots: dict[str, list[Path]] = {slot: [] for slot in _SLOTS}
        folder.mkdir()

    @property
    def files(self) -> list[Path]:
        return [path for slot in _DATA_SLOTS for path in self.slots[slot]]

    @property
    def truth(self) -> Path | None:
        return next(iter(self.slots["truth"]), None)

    @property
    def data(self) -> list[Path]:
        """Files come before a paste."""
        return self.files or ([self.pasted] if self.pasted else [])

    @property
    def is_small(self) -> bool:
        return sum(path.stat().st_size for path in [*self.data, *self.slots["truth"]]) <= SMALL

    def last(self, name: str) -> str:
        return self.fields.get(name, [""])[-1]

    def fingerprint(self) -> str:
        """What tells these data from others. A browser rewrites the ends of a paste's lines."""
        digest = hashlib.sha256()
        for path in [*self.data, *self.slots["truth"]]:
            with path.open("rb") as stream:
                while block := stream.read(MB):
                    digest.update(block.replace(b"\r", b""))
        return digest.hexdigest()

    def new_file(self, slot: str, name: str) -> Path:
        """A place in the folder. The name is kept for reports to show, but only its harmless characters."""
        name = re.sub(r"[^\w .()-]+", "_", re.split(r"[/\\]", name)[-1])[-50:].strip(" .-") or "upload"
        path = self.folder / (f"_{name}" if _DEVICES.match(name) else name)
        for number in count(2):
            if not path.exists() and path.name != _PASTE:
                break
            path = path.with_name(f"({number}) {name}")
        self.slots[slot].append(path)
        return path

    def new_paste(self) -> Path:
        if self.pasted:
            raise Refused("The form has two pasted tables. Send one.", 400)
        self.pasted = self.folder / _PASTE
        return self.pasted

    def carried(self) -> list[str]:
        """The files as text, for hidden fields called `kept`."""
        return [
            f"{slot}:{path.name}:{b64encode(path.read_bytes()).decode()}"
            for slot, paths in self.slots.items()
            for path in paths
        ]

    def settle(self) -> None:
        """Forgets a blank paste, and restores the carried files that nothing has replaced."""
        if self.pasted and self.pasted.stat().st_size < SMALL and not self.pasted.read_bytes().strip():
            self.pasted = None
        replaced = _DATA_SLOTS if self.pasted else ()
        vacant = [slot for slot, paths in self.slots.items() if not paths and slot not in replaced]
        for text in self.fields.pop("kept", ()):
            with suppress(ValueError):
                slot, name, encoded = text.split(":")
                if slot in vacant and (content := b64decode(encoded)):
                    self.new_file(slot, name).write_bytes(content)


async def receive(request: Request, upload: Upload, limits: Limits) -> None:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limits.upload:
        raise Refused(limits.too_large)
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind != b"multipart/form-data" or not options.get(b"boundary"):
        raise Refused(_NOT_A_FORM, 400)
    parts, chunks, size = _Parts(upload), request.stream(), 0
    try:
        parser = parts.parser(options[b"boundary"])
        while chunk := await asyncio.wait_for(anext(chunks), limits.silence):
            if (size := size + len(chunk)) > limits.upload:
                raise Refused(limits.too_large)
            await run_in_threadpool(parser.write, chunk)
    except FormParserError:
        raise Refused(_NOT_A_FORM, 400) from None
    except TimeoutError:
        raise Refused("The upload stopped part of the way through. Send it again.", 408) from None
    finally:
        parts.sink.close()
    if not parts.is_whole:
        raise Refused(_NOT_A_FORM, 400)
    await run_in_threadpool(upload.settle)


class _Parts:
    """Sends each part of the form to a file or a field, as the parser finds it."""

    def __init__(self, upload: Upload) -> None:
        self.upload, self.is_whole = upload, False
        self.sink: BinaryIO = BytesIO()
        self._name, self._header, self._disposition = "", b"", b""
        self._count = self._held = 0

    def parser(self, boundary: bytes) -> MultipartParser:
        return MultipartParser(
            boundary,
            {
                "on_header_field": self._on_header,
                "on_header_value": self._on_header,
                "on_header_end": self._on_header_end,
                "on_headers_finished": self._on_start,
                "on_part_data": self._on_data,
                "on_part_end": self._on_part_end,
                "on_end": lambda: setattr(self, "is_whole", True),
            },
        )

    def _on_header(self, data: bytes, start: int, end: int) -> None:
        self._hold(end - start, len(self._header) <= _LONGEST_FIELD)
        self._header += data[start:end]

    def _on_header_end(self) -> None:
        name = b"content-disposition"
        if self._header.lower().startswith(name):
            self._disposition = self._header[len(name) :]
        self._header = b""

    def _on_start(self) -> None:
        self._count += 1
        self._hold(0, self._count <= _MOST_PARTS)
        options, self._disposition = parse_options_header(self._disposition)[1], b""
        self._name, filename = (
            options.get(key, b"").decode(errors="replace") for key in (b"name", b"filename")
        )
        if self._name in _SLOTS and filename:
            self.sink = self.upload.new_file(self._name, filename).open("wb")
        elif self._name == "pasted":
            self.sink = self.upload.new_paste().open("wb")
        else:
            self.sink = BytesIO()

    def _on_data(self, data: bytes, start: int, end: int) -> None:
        self.sink.write(data[start:end])
        if isinstance(self.sink, BytesIO):
            self._hold(end - start, self._name == "kept" or self.sink.tell() <= _LONGEST_FIELD)

    def _on_part_end(self) -> None:
        if isinstance(self.sink, BytesIO):
            self.upload.fields.setdefault(self._name, []).append(
                self.sink.getvalue().decode(errors="replace")
            )
        self.sink.close()

    def _hold(self, size: int, is_allowed: bool) -> None:
        """Counts what stays in memory."""
        self._held += size
        if not is_allowed or self._held > 2 * SMALL:
            raise Refused("The form has too many fields, or one that is too long. Send data as a file.")
