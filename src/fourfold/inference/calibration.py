"""How large a calibration error can be by chance alone."""

import numpy as np

from fourfold.inference.losses import gamma_quantile
from fourfold.tables.forecasts import Forecasts


def most_by_chance(table: Forecasts, squares: Forecasts | None, z: float) -> float:
    """What calibrated probabilities exceed only as often as a normal variable exceeds z.

    Each bin's outcomes then vary about its claims by Σp(1 − p). `squares` is the table in squared weights.
    """
    spreads = table.means.claim_variance.clip(0)
    variances = (squares or table).by_bin(spreads)
    # A gap is half-normal in a full bin. Where a surprise is unlikely, its mean is twice the variance.
    gaps = np.minimum(np.sqrt(2 * variances / np.pi), 2 * table.by_bin(spreads))
    return float(gamma_quantile(gaps.sum(), (variances - gaps**2).sum(), z) / table.total)
