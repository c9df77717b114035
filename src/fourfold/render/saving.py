"""Writing a file whole or not at all."""

import os
from pathlib import Path

from fourfold.errors import InputError, option
from fourfold.words import quoted


def save(path: str | os.PathLike[str], content: bytes, field: str) -> None:
    """Write beside the target and then take its place, so that a failure leaves the old file as it was."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # A pipe or a device cannot be replaced.
            Path(path).write_bytes(content)
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                file.write(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"{option(field)}: cannot write {quoted(path)}: {error.strerror}. Choose another place.", field
        ) from None
