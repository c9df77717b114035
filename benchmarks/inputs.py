"""Seeded inputs for the benchmarks."""

import numpy as np
import polars as pl


def labels(rows, classes=2, positives=0.3, seed=0):
    """Shuffled actual labels, and predictions that copy four in five of them."""
    rng = np.random.default_rng(seed)

    def draw():
        return (
            (rng.random(rows) < positives).astype(np.int64)
            if classes == 2
            else rng.integers(classes, size=rows)
        )

    actual = draw()
    return actual, np.where(rng.random(rows) < 0.8, actual, draw())


def frame(rows, seed=0):
    """Six columns, as a file of predictions might have."""
    rng = np.random.default_rng(seed + 1)
    actual, predicted = labels(rows, seed=seed)
    words = pl.Series(["ham", "spam"])
    return pl.DataFrame(
        {
            "id": np.arange(rows),
            "site": pl.Series([f"site {n}" for n in range(20)]).gather(rng.integers(20, size=rows)),
            "actual": words.gather(actual),
            "predicted": words.gather(predicted),
            "score": (rng.normal(actual, 1)).round(6),
            "w": rng.random(rows).round(3),
        }
    )
