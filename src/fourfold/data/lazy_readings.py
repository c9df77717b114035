"""Readings in a lazy frame, summed by its own engine."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from operator import mul
from typing import Any

import narwhals as nw
import numpy as np

from fourfold.data.amounts import as_numbers
from fourfold.data.coded import MAX_LABELS, Coded, encode_role
from fourfold.data.lazy import Functions, LazySource, aggregated, collected, flag, is_missing
from fourfold.data.pooling import SumArrays
from fourfold.data.precision import to_seven_digits
from fourfold.data.reading_clusters import ClusterSums
from fourfold.data.reading_tally import NO_SAMPLE, ReadingTally, added, entries_of
from fourfold.data.reading_terms import (
    LARGEST,
    Factors,
    decimal_error,
    is_within,
    of_a_cluster,
    of_an_entry,
    out_of_range,
)
from fourfold.data.roles import CLUSTER, MEASURED, TRUE, Content, Role, holding
from fourfold.numbers.tolerance import Tolerance
from fourfold.tables.moments import CENTRES
from fourfold.tables.readings import EXACT_READINGS, GAPS, row_terms

_CENTRED = dict(zip(CENTRES.values(), ("e", "t"), strict=True))
"""The column that each centre is the mean of."""


def is_better_collected(source: LazySource) -> bool:
    """Whether the rows are to hand, and are few enough to be worked exactly or need reading as text."""
    if not source.local:
        return False
    if not source.has_numeric_types() or nw.Float16 in source.schema.values():
        return True
    return len(collected(source.frame.head(EXACT_READINGS + 1))[MEASURED.key]) <= EXACT_READINGS


def tally_frame(source: LazySource, true: float | None, tolerance: Tolerance | None) -> ReadingTally:
    for role in holding(Content.NUMBERS, source.roles):
        source.refuse_rounding(role)
    roles = [role for role in source.label_roles if role != CLUSTER]
    rows = _with_centres(_paired(source, true), [role.key for role in roles])
    terms = row_terms(nw.col("e"), nw.col("t"), Functions)
    terms["within"] = is_within(tolerance, nw.col("e"), nw.col("t"), Functions) if tolerance else nw.lit(0)
    # Each step gets a column, since some engines would otherwise work it again wherever it is used.
    rows = rows.with_columns(
        **{f"term_{name}": term.cast(nw.Float64) * nw.col("n") for name, term in terms.items()},
        **{
            f"from_{centre}": (nw.col(name) - nw.col(centre)) * nw.col("n")
            for centre, name in _CENTRED.items()
        },
    )
    terms = {name: nw.col(f"term_{name}") for name in terms}
    offsets = [nw.col(f"from_{centre}") for centre in _CENTRED]

    factors = {**of_an_entry(terms, *offsets), **{name: (nw.col(name),) for name in GAPS}}
    ends = {"least_true": nw.col("shown").min(), "most_true": nw.col("shown").max()}
    keys, sums = _summed(rows, roles, factors, ends, MAX_LABELS)
    tally = ReadingTally(keys, sums, NO_SAMPLE, 0)
    tally = replace(tally, rows_read=int(tally.rows.sum()))
    if CLUSTER not in source.roles:
        return added([tally])
    keys, sums = _summed(rows, [*roles, CLUSTER], of_a_cluster(terms, *offsets), {}, source.most_combinations)
    return _with_clusters(tally, keys, sums)


def _with_clusters(tally: ReadingTally, keys: Mapping[Role, Coded], sums: SumArrays) -> ReadingTally:
    """The clusters get entries of their own with no sums. Adding then matches those to the tally's."""
    labels = {role: column for role, column in keys.items() if role != CLUSTER}
    labels, entries, size = entries_of(labels, len(sums["n"]))
    clusters = ClusterSums(entries, keys[CLUSTER], sums)
    holder = ReadingTally(labels, {name: np.zeros(size) for name in tally.sums}, NO_SAMPLE, 0, clusters)
    no_clusters = clusters.moved(np.full(size, -1))
    return added([replace(tally, clusters=no_clusters), holder])


def _paired(source: LazySource, true: float | None) -> "nw.LazyFrame[Any]":
    """The error as e and the true value as t, with n as 1 if a row has both, and else 0."""
    truths = source.number(TRUE) if true is None else nw.lit(true)
    rows = source.frame.with_columns(m=source.number(MEASURED), t=truths, every=nw.lit(0))
    no_true, no_reading = is_missing(nw.col("t")), is_missing(nw.col("m"))
    kept = ~(no_true | no_reading)
    # Spark's ANSI mode stops at the arithmetic of infinity, so such rows are only counted.
    is_vast = kept & ((nw.col("m").abs() > LARGEST) | (nw.col("t").abs() > LARGEST))
    rows = rows.with_columns(
        n=flag(kept & ~is_vast),
        vast=flag(is_vast),
        missing_true=flag(no_true),
        missing_measured=flag(no_reading & ~no_true),
    ).with_columns(
        # A row that is left out becomes an exact reading of 1, so that no term is null.
        **{name: nw.when(nw.col("n") == 1).then(nw.col(name)).otherwise(1.0) for name in "mt"}
    )
    for name, role in (("m", MEASURED), ("t", TRUE)):
        if source.schema.get(role.key) == nw.Float32:
            rows = rows.with_columns(_widened(nw.col(name)).alias(name))
    return rows.with_columns(
        e=decimal_error(nw.col("m"), nw.col("t"), Functions),
        shown=nw.when(nw.col("n") == 1).then(nw.col("t")),
    )


def _with_centres(rows: "nw.LazyFrame[Any]", keys: Sequence[str]) -> "nw.LazyFrame[Any]":
    """Each row with the means of its entry. Rows with an empty label join nothing, and share their own."""
    is_unjoined = flag(nw.any_horizontal(nw.col(*keys).is_null(), ignore_nulls=True)) if keys else 1
    weight = nw.col("n") * is_unjoined
    parts = rows.with_columns(weight=weight, **{name: nw.col(name) * weight for name in _CENTRED.values()})
    totals = collected(parts.select(nw.col("vast", "weight", *_CENTRED.values()).sum()))
    total = {name: float(np.nansum(as_numbers(values, "measured"))) for name, values in totals.items()}
    if total["vast"]:
        raise out_of_range()
    shared = {centre: total[name] / max(total["weight"], 1) for centre, name in _CENTRED.items()}
    if not keys:
        return rows.with_columns(**{centre: nw.lit(mean, nw.Float64) for centre, mean in shared.items()})
    means = {centre: nw.col(name).mean() for centre, name in _CENTRED.items()}
    centres = rows.filter(nw.col("n") == 1).group_by(*keys).agg(**means)
    rows = rows.join(centres, on=list(keys), how="left")
    return rows.with_columns(**{centre: nw.col(centre).fill_null(mean) for centre, mean in shared.items()})


def _summed(
    rows: "nw.LazyFrame[Any]",
    roles: Sequence[Role],
    factors: Factors,
    others: Mapping[str, nw.Expr],
    most: int,
) -> tuple[dict[Role, Coded], dict[str, Any]]:
    """The keys and the sums of each combination of labels."""
    terms = {name: reduce(mul, each) for name, each in factors.items()}
    centres = {centre: nw.col(centre).max() for centre in _CENTRED}
    keys = ["every", *(role.key for role in roles)]
    table = aggregated(rows, keys, {**terms, "n": nw.col("n")}, {**centres, **others}, most)
    labels = {role: encode_role(role, table[role.key]) for role in roles}
    return labels, {name: values for name, values in table.items() if name not in keys}


def _widened(number: nw.Expr) -> nw.Expr:
    """32-bit floats, held in 64 bits, as the decimals that they print as."""
    short = to_seven_digits(number, Functions)
    return nw.when(short.cast(nw.Float32) == number.cast(nw.Float32)).then(short).otherwise(number)
