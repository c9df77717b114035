"""The sampling design of a series of readings."""

from dataclasses import dataclass
from functools import cached_property

from fourfold.inference.dependence import FEWEST_CLUSTERS
from fourfold.inference.designs import CLUSTERED, Design
from fourfold.inference.methods import function_of
from fourfold.inference.proportions import Interval, Withheld
from fourfold.inference.shape import Shape
from fourfold.metrics.record import Metric
from fourfold.tables.readings import Readings


@dataclass(frozen=True)
class SampledReadings(Design[Readings]):
    """Readings that are drawn one by one, or in clusters.

    Their methods estimate a variance, so clusters take away degrees of freedom as well as widening it.
    Each method therefore asks its `Shape` for the dependence, and is not just given a wider z.
    """

    is_sample = True

    @property
    def clusters(self) -> int | None:
        return None if self.cases.clusters is None else self.cases.units

    def has_method(self, metric: Metric) -> bool:
        return metric.interval is not None and self.cases.n > 1

    def interval(self, metric: Metric, z: float, exact: bool) -> Interval | Withheld | None:
        if metric.interval is None or not self.has_method(metric):
            return None
        if self._objection:
            return self._objection
        found = function_of(metric.interval)(metric, self._shape, z)
        if isinstance(found, Interval) and self._shape.is_clustered:
            return found._replace(method=found.method + CLUSTERED)
        return found

    @cached_property
    def _shape(self) -> Shape:
        return Shape(self.cases)

    @cached_property
    def _objection(self) -> Withheld | None:
        """Why no figure has an interval."""
        shape = self._shape
        if shape.is_clustered and shape.units < FEWEST_CLUSTERS:
            return Withheld(f"under {FEWEST_CLUSTERS} clusters")
        if self.cases.sums["ee"] <= 0:
            return Withheld("the errors do not vary")
        return None if shape.fits_floats else Withheld("the values are too large or small")
