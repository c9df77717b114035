"""The interval of the area under the ROC curve."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.inference.proportions import Interval, wilson, z_score
from fourfold.inference.roots import expit


def delong(auc: float, positives: NDArray[Any], negatives: NDArray[Any], confidence: float) -> Interval:
    """DeLong's interval on the logit scale, from the cases at each distinct score, lowest first."""
    z, variance = z_score(confidence), 0.0
    sizes = [float(each.sum()) for each in (positives, negatives)]
    if min(sizes) > 1 and 0 < auc < 1:
        for own, size, other, others, mean in (
            (positives, sizes[0], negatives, sizes[1], auc),
            (negatives, sizes[1], positives, sizes[0], 1 - auc),
        ):
            placements = (np.cumsum(other, dtype=float) - other / 2) / others
            variance += float(np.sum(own * (placements - mean) ** 2)) / (size - 1) / size
    if not variance:
        # DeLong would claim certainty. AUC varies no more than a proportion of the smaller class does.
        return Interval(*wilson(auc * min(sizes), min(sizes), z), "wilson-smaller-class")
    centre, reach = math.log(auc / (1 - auc)), z * math.sqrt(variance) / (auc * (1 - auc))
    return Interval(expit(centre - reach), expit(centre + reach), "delong-logit")
