"""The metrics of a regression model, as a scorer gives them."""

import numpy as np
from numpy.typing import ArrayLike

from fourfold.data.amounts import checked_weights
from fourfold.data.readings import weighted_readings
from fourfold.data.roles import MEASURED, TRUE, WEIGHT
from fourfold.data.sources import Arrays, Batch
from fourfold.errors import InputError
from fourfold.metrics.measurement import COMPARED_SERIES, OF_TWO_METHODS
from fourfold.options import Options
from fourfold.summaries.measurement import Series

_NAMES = ("rmse", "absolute_error", "percent_error", "percent_accuracy", "r_squared", "ccc")
REGRESSION = {name: COMPARED_SERIES[name] for name in _NAMES}


def regression_value(name: str, true: ArrayLike, predicted: ArrayLike, weight: ArrayLike | None) -> float:
    """A missing prediction is refused, since leaving it out would flatter the model."""
    weight = np.ones(np.shape(true)[:1]) if weight is None else weight
    columns: Batch = Arrays({MEASURED: predicted, TRUE: true, WEIGHT: weight}).batch
    weights = checked_weights(columns[WEIGHT].astype(float))
    if not weights.any():
        raise InputError("No case has any weight, so there is nothing to score.", "weight")
    readings = weighted_readings(columns[MEASURED], columns[TRUE], weights)
    return Series(Options(comparator=name in OF_TWO_METHODS), readings).metrics[name].value
