"""The two-class metrics written out again from their definitions, and tables to try them on."""

import itertools
import math
from fractions import Fraction

import fourfold as ff

CELLS = ("tp", "fp", "fn", "tn")
SUMS = {
    "tp": (1, 0, 0, 0),
    "fp": (0, 1, 0, 0),
    "fn": (0, 0, 1, 0),
    "tn": (0, 0, 0, 1),
    "total": (1, 1, 1, 1),
    "positives": (1, 0, 1, 0),
    "negatives": (0, 1, 0, 1),
    "predicted_positives": (1, 1, 0, 0),
    "predicted_negatives": (0, 0, 1, 1),
    "correct": (1, 0, 0, 1),
    "wrong": (0, 1, 1, 0),
}
RATIOS = {
    "accuracy": (SUMS["correct"], SUMS["total"]),
    "error_rate": (SUMS["wrong"], SUMS["total"]),
    "sensitivity": (SUMS["tp"], SUMS["positives"]),
    "specificity": (SUMS["tn"], SUMS["negatives"]),
    "precision": (SUMS["tp"], SUMS["predicted_positives"]),
    "npv": (SUMS["tn"], SUMS["predicted_negatives"]),
    "fpr": (SUMS["fp"], SUMS["negatives"]),
    "fnr": (SUMS["fn"], SUMS["positives"]),
    "prevalence": (SUMS["positives"], SUMS["total"]),
    "f1": ((2, 0, 0, 0), (2, 1, 1, 0)),
}


def counts(table, **options):
    return ff.counts(**dict(zip(CELLS, table, strict=True)), **options)


def tables_from(sizes):
    return [table for table in itertools.product(sizes, repeat=4) if any(table)]


def tables_of(total):
    return [
        (tp, fp, fn, total - tp - fp - fn)
        for tp in range(total + 1)
        for fp in range(total - tp + 1)
        for fn in range(total - tp - fp + 1)
    ]


def dot(row, table):
    return sum(a * b for a, b in zip(row, table, strict=True))


def exact_facts(table):
    """Each sum of cells, and each ratio of sums that is defined."""
    ratios = {name: (dot(top, table), dot(bottom, table)) for name, (top, bottom) in RATIOS.items()}
    return {
        **{name: dot(row, table) for name, row in SUMS.items()},
        **{name: Fraction(top, bottom) for name, (top, bottom) in ratios.items() if bottom},
    }


def same(a, b):
    return (math.isnan(a) and math.isnan(b)) or math.isclose(a, b, rel_tol=1e-12, abs_tol=1e-15)
