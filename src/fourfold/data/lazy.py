"""A lazy frame, which is aggregated by its own engine, wherever that runs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import narwhals as nw
import numpy as np

from fourfold.data.amounts import as_counts, as_numbers, refuse_weights
from fourfold.data.coded import MAX_CLUSTERS, TooManyLabels
from fourfold.data.containers import column
from fourfold.data.counting import regrouped
from fourfold.data.precision import LARGEST_EXACT, too_many_digits
from fourfold.data.ranking import Answer
from fourfold.data.reading_tally import ReadingTally
from fourfold.data.roles import CLUSTER, COUNT, PREDICTED, SCORE, WEIGHT, Content, Role, holding
from fourfold.data.sources import Arrays, Batch, Source
from fourfold.data.sums import CASES, case_terms
from fourfold.data.tally import Tally
from fourfold.errors import InputError, option
from fourfold.formula.arithmetic import OPERATORS
from fourfold.numbers.tolerance import Tolerance
from fourfold.numbers.typed import MAX_COUNT
from fourfold.options import Options

MAX_COMBINATIONS = 2_000_000
"""The most rows of counts that are brought back from a lazy frame."""
_WITH_CLUSTERS = 4 * MAX_CLUSTERS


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
        columns = collected(self.frame)
        yield from Arrays({role: columns[role.key] for role in self.roles}, self.options.decimal).batches()

    def tally_at(self, threshold: float, lower_is_positive: bool) -> Tally:
        if self.schema[SCORE.key] == nw.Float32:
            threshold = float(np.float32(threshold))
        self.refuse_rounding(SCORE)
        score = self.number(SCORE)
        is_positive = score <= threshold if lower_is_positive else score >= threshold
        yes_or_no = nw.when(is_positive).then(Answer.YES.value).otherwise(Answer.NO.value)
        answer = nw.when(is_missing(score)).then(Answer.NONE.value).otherwise(yes_or_no)
        answered = self.frame.with_columns(answer.cast(nw.Int32).alias(PREDICTED.key)).drop(SCORE.key)
        roles = [PREDICTED if role == SCORE else role for role in self.roles]
        return LazySource(answered, roles, self.options).tally()

    def tally(self) -> Tally:
        if self.local and not self.has_numeric_types():
            return super().tally()
        count = self.number(COUNT) if COUNT in self.roles else nw.lit(1.0)
        numbers = {role: self.number(role) for role in holding(Content.NUMBERS, self.roles)}
        terms = {name: count * term for name, term in case_terms(numbers, OPERATORS).items()}
        faults, ends = {}, {}
        if COUNT in self.roles:
            is_bad = is_missing(count) | (count < 0) | (count > MAX_COUNT) | (count.round() != count)
            faults["bad_counts"] = flag(is_bad)
        if WEIGHT in self.roles:
            # Engines pass over a null when they add, so those are counted.
            faults["gaps"] = flag(is_missing(numbers[WEIGHT]))
            ends = {"least": nw.col(WEIGHT.key).min(), "most": nw.col(WEIGHT.key).max()}
        keys = [role.key for role in self.label_roles]
        table = aggregated(self.frame, keys, {CASES: count, **terms, **faults}, ends, self.most_combinations)
        if np.sum(table.get("bad_counts", 0)):
            raise InputError(
                "`--count` holds a value that is missing, negative, fractional or over 10^15.", "count"
            )
        if ends and len(table[CASES]):
            refuse_weights(np.nan if table["gaps"].sum() else table["least"].min(), table["most"].max())
        sums = {CASES: as_counts(table[CASES]), **{name: table[name] for name in terms}}
        return regrouped({role: table[role.key] for role in self.label_roles}, sums)

    def readings(self, true: float | None, tolerance: Tolerance | None) -> ReadingTally:
        from fourfold.data.lazy_readings import is_better_collected, tally_frame

        if is_better_collected(self):
            return super().readings(true, tolerance)
        return tally_frame(self, true, tolerance)

    def refuse_rounding(self, role: Role) -> None:
        if self.schema[role.key] in (nw.Int64, nw.UInt64, nw.Int128, nw.UInt128):
            whole = nw.col(role.key)
            is_long = (whole > LARGEST_EXACT) | (self.number(role) <= -LARGEST_EXACT)
            if len(collected(self.frame.filter(is_long).select(role.key).head(1))[role.key]):
                raise too_many_digits(role.name)

    @property
    def most_combinations(self) -> int:
        return _WITH_CLUSTERS if CLUSTER in self.roles else MAX_COMBINATIONS

    def has_numeric_types(self) -> bool:
        return all(self.schema[role.key].is_numeric() for role in self.roles if role not in self.label_roles)

    def number(self, role: Role) -> nw.Expr:
        kind = self.schema[role.key]
        if not kind.is_numeric():
            raise InputError(
                f"{option(role.name)} has type {kind}. Cast it to a number in the frame.", role.name
            )
        return nw.col(role.key).cast(nw.Float64)


def aggregated(
    frame: "nw.LazyFrame[Any]",
    keys: Sequence[str],
    sums: Mapping[str, nw.Expr],
    others: Mapping[str, nw.Expr],
    most: int,
) -> dict[str, Any]:
    rows = frame.with_columns(**{f"each_{name}": term for name, term in sums.items()})
    table = rows.group_by(*keys).agg(**{name: nw.col(f"each_{name}").sum() for name in sums}, **others)
    columns = collected(table.head(most + 1))
    if len(columns[keys[0]]) > most:
        raise TooManyLabels
    return {name: values if name in keys else as_numbers(values, name) for name, values in columns.items()}


class Functions:
    """NumPy's functions, for a frame's expressions."""

    abs = staticmethod(lambda a: a.abs())
    maximum = staticmethod(lambda a, b: nw.when(a > b).then(a).otherwise(b))
    power = staticmethod(lambda base, exponent: base**exponent)
    floor = staticmethod(lambda a: a.floor().cast(nw.Float64))
    log10 = staticmethod(lambda a: a.log(10))
    rint = staticmethod(lambda a: a.round())
    where = staticmethod(lambda condition, a, b: nw.when(condition).then(a).otherwise(b))


def is_missing(number: nw.Expr) -> nw.Expr:
    return number.is_null() | number.is_nan().fill_null(value=True)


def flag(condition: nw.Expr) -> nw.Expr:
    return nw.when(condition).then(1.0).otherwise(0.0)


def collected(frame: "nw.LazyFrame[Any]") -> dict[str, Any]:
    if frame.implementation.is_duckdb():  # This way needs no pyarrow.
        return dict(frame.to_native().fetchnumpy())
    return {series.name: column(series, series.name) for series in frame.collect().iter_columns()}
