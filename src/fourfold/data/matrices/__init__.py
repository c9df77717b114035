"""A ready-made confusion matrix, from a file, a frame, an array or nested lists."""

from fourfold.data.matrices.reading import Matrix, read_matrix

__all__ = ["Matrix", "read_matrix"]
