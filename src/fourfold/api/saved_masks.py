"""Masks or tokens that were saved by NumPy, with the truth in one file and the predictions in another."""

from pathlib import Path
from typing import Any

import numpy as np

from fourfold.api.locations import as_paths
from fourfold.data.coded import Array
from fourfold.data.columns import Wanted
from fourfold.data.items import Items
from fourfold.data.receipt import Receipt
from fourfold.data.roles import ACTUAL, PREDICTED
from fourfold.options import Options
from fourfold.words import quoted


def saved_items(wanted: Wanted, options: Options) -> Items | None:
    """None unless both files hold arrays of one shape with several axes, and no column of them is named.

    Two axes may be a table's rows and columns, unless padding to `ignore` shows that they hold tokens.
    """
    if options.truth is None:
        return None
    paths = {PREDICTED: _npy_path(options.data), ACTUAL: _npy_path(options.truth)}
    files = {role: path for role, path in paths.items() if path}
    if len(files) < 2 or options.id is not None or any(name is not None for name in wanted.values()):
        return None
    arrays = {role: _cells(path) for role, path in files.items()}
    may_be_table = arrays[ACTUAL].ndim == 2 and not options.ignore
    if may_be_table or arrays[ACTUAL].shape != arrays[PREDICTED].shape:
        return None
    items = Items.of(arrays, options.but(data=None))
    if items:
        note = f"Scored {quoted(files[PREDICTED].name)} against {quoted(files[ACTUAL].name)}, cell by cell."
        items.receipts = [
            Receipt({}, files[PREDICTED].name, rows=len(items.sizes), notes=(note,)),
            Receipt({}, files[ACTUAL].name, rows=len(items.sizes)),
        ]
    return items


def _npy_path(data: Any) -> Path | None:
    paths = [Path(each) for each in as_paths(data) or ()]
    return paths[0] if len(paths) == 1 and paths[0].suffix == ".npy" and paths[0].is_file() else None


def _cells(path: Path) -> Array:
    from fourfold.data.files.npy import saved_array
    from fourfold.data.files.opening import opened

    with opened(path, None) as file:
        return np.asarray(saved_array(file))
