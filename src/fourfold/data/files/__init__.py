"""Rows in files: find the table, then choose its columns, then read them."""

from fourfold.data.files.previews import Preview, preview
from fourfold.data.files.reading import Files

__all__ = ["Files", "Preview", "preview"]
