"""A ready-made confusion matrix, from a file, a frame, an array or nested lists."""

from fourfold.data.matrices.reading import read_matrix

__all__ = ["read_matrix"]
