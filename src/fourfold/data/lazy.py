"""A lazy frame, which is aggregated by its own engine, wherever that runs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import narwhals as nw
import numpy as np

from fourfold.data.amounts import as_counts, as_numbers, refuse_weights
from fourfold.data.coded import MAX_LABELS, TooManyLabels, encode
from fourfold.data.containers import column
from fourfold.data.counting import crossed, regrouped
from fourfold.data.precision import LARGEST_EXACT, to_seven_digits, too_many_digits
from fourfold.data.ranking import Answer
from fourfold.data.readings import LARGEST, float_terms, from_sums, out_of_range
from fourfold.data.roles import COUNT, MEASURED, PREDICTED, SCORE, TRUE, WEIGHT, Content, Role, holding
from fourfold.data.sources import Arrays, Batch, Source
from fourfold.data.sums import CASES, case_terms
from fourfold.data.tally import Tally
from fourfold.errors import InputError, option
from fourfold.formula.arithmetic import OPERATORS
from fourfold.numbers.tolerance import Tolerance
from fourfold.numbers.typed import MAX_COUNT
from fourfold.options import Options
from fourfold.tables.readings import EXACT_READINGS, ReadingsByLabels, added

MAX_COMBINATIONS = 2_000_000
"""The most rows of counts that are brought back from a lazy frame."""


class LazySource(Source):
    """A lazy frame whose columns are named by their roles' keys."""

    def __init__(self, frame: "nw.LazyFrame[Any]", roles: Sequence[Role], options: Options) -> None:
        self.frame, self.roles, self.options = frame, roles, options
        self.schema = frame.collect_schema()
        self.local = frame.implementation.is_polars() or frame.implementation.is_duckdb()
        self.label_roles = holding(Content.LABELS, roles)

    def batches(self) -> Iterator[Batch]:
        if not self.local:
            raise InputError(
                "This needs every row on one machine, and the frame is distributed. With scores, give "
                "`--threshold`. To pair by id, join the frames there first. Or collect the columns yourself.",
                "data",
            )
        columns = _collected(self.frame)
        yield from Arrays({role: columns[role.key] for role in self.roles}, self.options.decimal).batches()

    def tally_at(self, threshold: float, lower_is_positive: bool) -> Tally:
        if self.schema[SCORE.key] == nw.Float32:
            threshold = float(np.float32(threshold))
        self._refuse_rounding(SCORE)
        score = self._number(SCORE)
        is_positive = score <= threshold if lower_is_positive else score >= threshold
        yes_or_no = nw.when(is_positive).then(Answer.YES.value).otherwise(Answer.NO.value)
        answer = nw.when(_is_missing(score)).then(Answer.NONE.value).otherwise(yes_or_no)
        answered = self.frame.with_columns(answer.cast(nw.Int32).alias(PREDICTED.key)).drop(SCORE.key)
        roles = [PREDICTED if role == SCORE else role for role in self.roles]
        return LazySource(answered, roles, self.options).tally()

    def tally(self) -> Tally:
        if self.local and not self._has_numeric_types():
            return super().tally()
        count = self._number(COUNT) if COUNT in self.roles else nw.lit(1.0)
        numbers = {role: self._number(role) for role in holding(Content.NUMBERS, self.roles)}
        terms = {name: count * term for name, term in case_terms(numbers, OPERATORS).items()}
        faults, ends = {}, {}
        if COUNT in self.roles:
            is_bad = _is_missing(count) | (count < 0) | (count > MAX_COUNT) | (count.round() != count)
            faults["bad_counts"] = _flag(is_bad)
        if WEIGHT in self.roles:
            # Engines pass over a null when they add, so those are counted.
            faults["gaps"] = _flag(_is_missing(numbers[WEIGHT]))
            ends = {"least": nw.col(WEIGHT.key).min(), "most": nw.col(WEIGHT.key).max()}
        keys = [role.key for role in self.label_roles]
        table = _aggregated(self.frame, keys, {CASES: count, **terms, **faults}, ends, MAX_COMBINATIONS)
        if np.sum(table.get("bad_counts", 0)):
            raise InputError(
                "`--count` holds a value that is missing, negative, fractional or over 10^15.", "count"
            )
        if ends and len(table[CASES]):
            refuse_weights(np.nan if table["gaps"].sum() else table["least"].min(), table["most"].max())
        sums = {CASES: as_counts(table[CASES]), **{name: table[name] for name in terms}}
        return regrouped({role: encode(table[role.key]) for role in self.label_roles}, sums)

    def readings(self, true: float | None, tolerance: Tolerance | None) -> ReadingsByLabels:
        if self.local and (
            not self._has_numeric_types()
            or nw.Float16 in self.schema.values()
            or len(_collected(self.frame.head(EXACT_READINGS + 1))[MEASURED.key]) <= EXACT_READINGS
        ):
            return super().readings(true, tolerance)
        for role in holding(Content.NUMBERS, self.roles):
            self._refuse_rounding(role)
        rows = self._paired_readings(true)
        terms = float_terms(nw.col("m"), nw.col("t"), tolerance, _Functions)
        rows = rows.with_columns(
            **{name: term.cast(nw.Float64) * nw.col("n") for name, term in terms.items()}
        )
        # The spread is summed about the mean, found first, so that a large bias cannot swamp it.
        totals = _collected(rows.select(nw.col("sum_error", "n", "vast").sum()))
        total, n, vast = (
            float(as_numbers(totals[name], "measured")[0]) for name in ("sum_error", "n", "vast")
        )
        if vast > 0:
            raise out_of_range()
        centre = total / n if n and np.isfinite(total) else 0.0
        sums = {name: nw.col(name) for name in (*terms, "n", "missing_true", "missing_measured")}
        sums["deviation"] = (nw.col("sum_error") - centre) ** 2 * nw.col("n")
        ends = {"least_true": nw.col("shown").min(), "most_true": nw.col("shown").max()}
        keys = [role.key for role in sorted(self.label_roles)]
        table = _aggregated(rows, ["every", *keys], sums, ends, MAX_LABELS)
        groups = crossed([table.pop(key) for key in ("every", *keys)])
        parts = []
        for row, code in enumerate(groups.codes):
            readings = from_sums({name: values[row].item() for name, values in table.items()}, centre)
            parts.append({groups.labels[code][1:]: readings})
        return added(parts)

    def _paired_readings(self, true: float | None) -> "nw.LazyFrame[Any]":
        """The reading as m and the true value as t, with n as 1 if a row has both, and else 0."""
        rows = self.frame.with_columns(
            m=self._number(MEASURED), t=self._number(TRUE) if true is None else nw.lit(true), every=nw.lit(0)
        )
        no_true, no_reading = _is_missing(nw.col("t")), _is_missing(nw.col("m"))
        kept = ~(no_true | no_reading)
        # Spark's ANSI mode stops at the arithmetic of infinity, so such rows are only counted.
        is_vast = kept & ((nw.col("m").abs() > LARGEST) | (nw.col("t").abs() > LARGEST))
        rows = rows.with_columns(
            n=_flag(kept & ~is_vast),
            vast=_flag(is_vast),
            missing_true=_flag(no_true),
            missing_measured=_flag(no_reading & ~no_true),
        ).with_columns(
            # A row that is left out becomes an exact reading of 1, which adds nothing to any sum of errors.
            **{name: nw.when(nw.col("n") == 1).then(nw.col(name)).otherwise(1.0) for name in "mt"}
        )
        for name, role in (("m", MEASURED), ("t", TRUE)):
            if self.schema.get(role.key) == nw.Float32:
                rows = rows.with_columns(_widened(nw.col(name)).alias(name))
        return rows.with_columns(shown=nw.when(nw.col("n") == 1).then(nw.col("t")))

    def _refuse_rounding(self, role: Role) -> None:
        if self.schema[role.key] in (nw.Int64, nw.UInt64, nw.Int128, nw.UInt128):
            whole = nw.col(role.key)
            is_long = (whole > LARGEST_EXACT) | (self._number(role) <= -LARGEST_EXACT)
            if len(_collected(self.frame.filter(is_long).select(role.key).head(1))[role.key]):
                raise too_many_digits(role.name)

    def _has_numeric_types(self) -> bool:
        return all(self.schema[role.key].is_numeric() for role in self.roles if role not in self.label_roles)

    def _number(self, role: Role) -> nw.Expr:
        kind = self.schema[role.key]
        if not kind.is_numeric():
            raise InputError(
                f"{option(role.name)} has type {kind}. Cast it to a number in the frame.", role.name
            )
        return nw.col(role.key).cast(nw.Float64)


def _aggregated(
    frame: "nw.LazyFrame[Any]",
    keys: Sequence[str],
    sums: Mapping[str, nw.Expr],
    others: Mapping[str, nw.Expr],
    most: int,
) -> dict[str, Any]:
    rows = frame.with_columns(**{f"each_{name}": term for name, term in sums.items()})
    table = rows.group_by(*keys).agg(**{name: nw.col(f"each_{name}").sum() for name in sums}, **others)
    columns = _collected(table.head(most + 1))
    if len(columns[keys[0]]) > most:
        raise TooManyLabels
    return {name: values if name in keys else as_numbers(values, name) for name, values in columns.items()}


class _Functions:
    """NumPy's functions, for a frame's expressions."""

    abs = staticmethod(lambda a: a.abs())
    maximum = staticmethod(lambda a, b: nw.when(a > b).then(a).otherwise(b))
    power = staticmethod(lambda base, exponent: base**exponent)
    floor = staticmethod(lambda a: a.floor().cast(nw.Float64))
    log10 = staticmethod(lambda a: a.log(10))
    rint = staticmethod(lambda a: a.round())
    where = staticmethod(lambda condition, a, b: nw.when(condition).then(a).otherwise(b))


def _widened(number: nw.Expr) -> nw.Expr:
    """32-bit floats, held in 64 bits, as the decimals that they print as."""
    short = to_seven_digits(number, _Functions)
    return nw.when(short.cast(nw.Float32) == number.cast(nw.Float32)).then(short).otherwise(number)


def _is_missing(number: nw.Expr) -> nw.Expr:
    return number.is_null() | number.is_nan().fill_null(value=True)


def _flag(condition: nw.Expr) -> nw.Expr:
    return nw.when(condition).then(1.0).otherwise(0.0)


def _collected(frame: "nw.LazyFrame[Any]") -> dict[str, Any]:
    if frame.implementation.is_duckdb():  # This way needs no pyarrow.
        return dict(frame.to_native().fetchnumpy())
    return {series.name: column(series, series.name) for series in frame.collect().iter_columns()}
