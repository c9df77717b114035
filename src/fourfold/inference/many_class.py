"""Which interval a metric of any number of classes gets, apart from the plain proportions."""

from fourfold.inference.class_means import mean_f1, mean_recall
from fourfold.inference.proportions import Interval, Withheld, z_score
from fourfold.inference.pseudo_counts import delta_with_pseudo_counts
from fourfold.metrics.record import Method, Metric
from fourfold.tables.classes import ClassTable


def class_interval(metric: Metric, table: ClassTable, z: float) -> Interval | Withheld | None:
    """The interval of a metric that is defined for these counts."""
    match metric.interval:
        case Method.MEAN_RECALL:
            return mean_recall(table, z)
        case Method.MEAN_F1:
            return mean_f1(table, z)
        case Method.DELTA:
            return delta_with_pseudo_counts(metric, table, z)
    return None


def delta(metric: Metric, table: ClassTable, confidence: float) -> Interval | Withheld | None:
    return class_interval(metric, table, z_score(confidence))
