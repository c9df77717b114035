"""A lazy frame, which is aggregated by its own engine, on its cluster if it has one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import narwhals as nw
import numpy as np

from fourfold.data.amounts import as_counts, as_numbers, refuse_weights
from fourfold.data.coded import MAX_LABELS, TooManyLabels, encode
from fourfold.data.columns import LABEL_ROLES
from fourfold.data.containers import column
from fourfold.data.counting import Tally, regrouped
from fourfold.data.readings import float_terms, from_sums
from fourfold.data.sources import Arrays, Batch, Reading, Source
from fourfold.errors import InputError, option
from fourfold.numbers.typed import MAX_COUNT
from fourfold.tables.readings import EXACT_READINGS, Readings, Tolerance

MAX_COMBINATIONS = 2_000_000
"""The most rows of counts that are brought back from a lazy frame."""


class LazySource(Source):
    """A lazy frame whose columns are named for their roles."""

    def __init__(self, frame: "nw.LazyFrame[Any]", reading: Reading) -> None:
        self.frame, self.reading = frame, reading
        self.schema = frame.collect_schema()
        self.local = frame.implementation.is_polars() or frame.implementation.is_duckdb()

    def batches(self) -> Iterator[Batch]:
        if not self.local:
            raise InputError(
                "This needs every row on one machine, and the frame lives on a cluster. With scores, give "
                "`--threshold`. To pair by id, join the frames there first. Or collect the columns yourself.",
                "data",
            )
        yield from Arrays(_collected(self.frame), self.reading.decimal).batches()

    def tally_at(self, threshold: float) -> Tally:
        if self.schema["score"] == nw.Float32:
            threshold = float(np.float32(threshold))
        score = self._number("score")
        said = (
            nw.when(_is_missing(score)).then(-1).otherwise(nw.when(score >= threshold).then(1).otherwise(0))
        )
        return LazySource(
            self.frame.with_columns(predicted=said.cast(nw.Int32)).drop("score"), self.reading
        ).tally()

    def tally(self) -> Tally:
        if self.local and not all(
            self.schema[role].is_numeric() for role in self.schema.keys() & {"count", "weight"}
        ):
            return super().tally()
        keys = [role for role in LABEL_ROLES if role in self.schema]
        count = self._number("count") if "count" in self.schema else nw.lit(1.0)
        sums = {"cases": count}
        if "count" in self.schema:
            sums["bad_counts"] = _flag(
                _is_missing(count) | (count < 0) | (count > MAX_COUNT) | (count.round() != count)
            )
        if "weight" in self.schema:
            weight = self._number("weight")
            # Engines pass over a null when they add, so those are counted.
            sums.update(
                weights=count * weight, squares=count * weight * weight, gaps=_flag(_is_missing(weight))
            )
        ends = (
            {"least": nw.col("weight").min(), "most": nw.col("weight").max()}
            if "weight" in self.schema
            else {}
        )
        table = self._aggregated(keys, sums, ends, MAX_COMBINATIONS)
        if np.sum(table.get("bad_counts", 0)):
            raise InputError(
                "`--count` holds a value that is missing, negative, fractional or over 10^15.", "count"
            )
        weights = None
        if ends and len(table["cases"]):
            refuse_weights(np.nan if table["gaps"].sum() else table["least"].min(), table["most"].max())
            weights = np.stack([table["weights"], table["squares"]])
        return regrouped([encode(table[role]) for role in keys], as_counts(table["cases"]), weights)

    def readings(self, true: float | None, tolerance: Tolerance | None) -> dict[Any, Readings]:
        if self.local and (
            not all(self.schema[role].is_numeric() for role in self.schema.keys() - {"by"})
            or nw.Float32 in self.schema.values()
            or len(_collected(self.frame.head(EXACT_READINGS + 1))["measured"]) <= EXACT_READINGS
        ):
            return super().readings(true, tolerance)
        rows = self._paired_readings(true)
        terms = float_terms(nw.col("m"), nw.col("t"), tolerance, _Functions)
        rows = rows.with_columns(
            **{name: term.cast(nw.Float64) * nw.col("n") for name, term in terms.items()}
        )
        # The spread is summed about the mean, found first, so that a large bias cannot swamp it.
        means = _collected(rows.select(total=nw.col("sum_error").sum(), n=nw.col("n").sum()))
        total, n = (float(as_numbers(means[name], "measured")[0]) for name in ("total", "n"))
        centre = total / n if n and np.isfinite(total) else 0.0
        sums = {name: nw.col(name) for name in (*terms, "n", "missing_true", "missing_measured")}
        sums["deviation"] = (nw.col("sum_error") - centre) ** 2 * nw.col("n")
        ends = {"least_true": nw.col("shown").min(), "most_true": nw.col("shown").max()}
        table = LazySource(rows, self.reading)._aggregated(["by"], sums, ends, MAX_LABELS)
        groups = encode(table.pop("by"))
        return {
            groups.labels[code]: from_sums(
                {name: values[row].item() for name, values in table.items()}, centre
            )
            for row, code in enumerate(groups.codes)
        }

    def _paired_readings(self, true: float | None) -> "nw.LazyFrame[Any]":
        """The reading as m and the true value as t, with n as 1 if a row has both, and else 0."""
        by = nw.col("by") if "by" in self.schema else nw.lit(0)
        rows = self.frame.with_columns(
            m=self._number("measured"), t=self._number("true") if true is None else nw.lit(true), by=by
        )
        no_true, no_reading = _is_missing(nw.col("t")), _is_missing(nw.col("m"))
        kept = ~(no_true | no_reading)
        return rows.with_columns(
            n=_flag(kept),
            missing_true=_flag(no_true),
            missing_measured=_flag(no_reading & ~no_true),
            shown=nw.when(kept).then(nw.col("t")),
        ).with_columns(
            # A row that is left out becomes an exact reading of 1, which adds nothing to any sum of errors.
            **{name: nw.when(nw.col("n") == 1).then(nw.col(name)).otherwise(1.0) for name in "mt"}
        )

    def _aggregated(
        self, keys: Sequence[str], sums: Mapping[str, nw.Expr], others: Mapping[str, nw.Expr], most: int
    ) -> dict[str, Any]:
        rows = self.frame.with_columns(**{f"each_{name}": term for name, term in sums.items()})
        table = rows.group_by(*keys).agg(**{name: nw.col(f"each_{name}").sum() for name in sums}, **others)
        columns = _collected(table.head(most + 1))
        if len(columns[keys[0]]) > most:
            raise TooManyLabels
        return {
            name: values if name in keys else as_numbers(values, name) for name, values in columns.items()
        }

    def _number(self, role: str) -> nw.Expr:
        if not self.schema[role].is_numeric():
            raise InputError(
                f"{option(role)} has type {self.schema[role]}. Cast it to a number in the frame.", role
            )
        return nw.col(role).cast(nw.Float64)


class _Functions:
    """NumPy's functions, for a frame's expressions."""

    abs = staticmethod(lambda a: a.abs())
    maximum = staticmethod(lambda a, b: nw.when(a > b).then(a).otherwise(b))
    power = staticmethod(lambda base, exponent: base**exponent)
    floor = staticmethod(lambda a: a.floor().cast(nw.Float64))
    log10 = staticmethod(lambda a: a.log(10))
    rint = staticmethod(lambda a: a.round())
    where = staticmethod(lambda condition, a, b: nw.when(condition).then(a).otherwise(b))


def _is_missing(number: nw.Expr) -> nw.Expr:
    return number.is_null() | number.is_nan().fill_null(value=True)


def _flag(condition: nw.Expr) -> nw.Expr:
    return nw.when(condition).then(1.0).otherwise(0.0)


def _collected(frame: "nw.LazyFrame[Any]") -> dict[str, Any]:
    if frame.implementation.is_duckdb():  # This way needs no pyarrow.
        return dict(frame.to_native().fetchnumpy())
    return {series.name: column(series, series.name) for series in frame.collect().iter_columns()}
