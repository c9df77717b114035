"""The charts of `check`, which are those of `solve`."""

from fourfold.render.charts.solution import charts

__all__ = ["charts"]
