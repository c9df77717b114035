"""Where `data` is: in files or in a frame. The reader of each is loaded only when it is needed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fourfold.data.columns import Columns, Wanted
from fourfold.data.sources import Source
from fourfold.options import Options


def open_table(wanted: Wanted, options: Options) -> Source:
    if paths := as_paths(options.data):
        from fourfold.data.files import Files

        return Files(paths, wanted, options)
    from fourfold.data.frames import open_frame

    return open_frame(options.data, wanted, options)


def columns_in(wanted: Wanted, options: Options) -> Columns:
    """Those on offer in the frame or the first file."""
    if paths := as_paths(options.data):
        from fourfold.data.files import preview

        return preview(paths[0], options, wanted).columns
    from fourfold.data.frames import frame_columns

    return frame_columns(options.data)


def as_paths(data: Any) -> list[Any] | None:
    paths = list(data) if isinstance(data, list | tuple) else [data]
    return paths if paths and all(isinstance(each, str | os.PathLike) for each in paths) else None


@contextmanager
def kept(data: Any) -> Iterator[Any]:
    """The data in a form that can be read twice."""
    if paths := as_paths(data):
        from fourfold.data.files.opening import rereadable

        with rereadable(paths) as copies:
            yield copies
    else:
        yield data
