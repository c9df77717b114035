"""One figure of a report."""

from __future__ import annotations

from fractions import Fraction
from math import isfinite, isnan, nan
from typing import Any, Literal, Self

from fourfold.formula.arithmetic import EXACT
from fourfold.formula.tree import Expr, Number, Values
from fourfold.formula.working import Step, Working, work_out
from fourfold.inference.designs import Design
from fourfold.inference.proportions import Interval, Withheld, z_score
from fourfold.metrics.cells import why_undefined
from fourfold.metrics.record import Metric
from fourfold.numbers.display import show
from fourfold.numbers.exact import Root, Value, as_float
from fourfold.options import Options
from fourfold.summaries.figure import figure_json

_LONGEST_FRACTION = 10**100


class Estimate(float):
    """A metric's value, as a float that also has its interval and its working.

    An undefined figure is NaN, with the reason in `undefined`.
    """

    __slots__ = ("_design", "_interval", "_options", "_reason", "exact", "formula", "metric", "values")

    metric: Metric
    formula: Expr
    values: Values
    exact: Value
    _design: Design[Any] | None
    _options: Options
    _reason: str | None
    _interval: Interval | Withheld | Literal[False] | None
    """False until it is first asked for."""

    def __new__(
        cls,
        metric: Metric,
        formula: Expr,
        values: Values,
        design: Design[Any] | None,
        options: Options,
        reason: str | None = None,
    ) -> Self:
        """`reason` is set when the figure is undefined for a reason that the formula does not show."""
        exact = nan if reason else formula.value(values, EXACT)
        least, most = metric.range
        if type(exact) is float and (exact < least or exact > most):  # Only rounding takes it there.
            exact = float(least if exact < least else most)
        self = super().__new__(cls, as_float(exact))
        self.metric, self.formula, self.values, self.exact = metric, formula, values, exact
        self._design, self._options, self._reason = design, options, reason
        self._interval = None if design is None or isnan(self) else False
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Estimate, (self.metric, self.formula, self.values, self._design, self._options, self._reason)

    @property
    def value(self) -> float:
        """The value as a plain float."""
        return float(self)

    def without_interval(self) -> Estimate:
        return Estimate(self.metric, self.formula, self.values, None, self._options, self._reason)

    @property
    def digits(self) -> int | None:
        return self._options.digits

    @property
    def fraction(self) -> Fraction | None:
        """The exact value, if it is rational and short enough to be of use."""
        exact = self.exact
        if isinstance(exact, float | Root) or exact.denominator >= _LONGEST_FRACTION:
            return None
        return Fraction(exact) if isinstance(exact, int) else exact

    @property
    def undefined(self) -> str | None:
        """Why there is no value, if there is none."""
        if not isnan(self):
            return None
        return self._reason or why_undefined(self.formula, self.values)

    @property
    def _found(self) -> Interval | Withheld | None:
        if self._interval is False:
            self._interval = self._find_interval()
        return self._interval

    def _find_interval(self) -> Interval | Withheld | None:
        assert self._design
        options = self._options
        found = self._design.interval(self.metric, z_score(options.confidence), options.interval == "exact")
        if not isinstance(found, Interval):
            return found
        low, high = found.around(float(self), self.metric.range)
        return Interval(float(low), float(high), found.method)

    @property
    def withheld(self) -> str | None:
        """Why there is no interval, when one could not be trusted on these cases."""
        return self._found.reason if isinstance(self._found, Withheld) else None

    @property
    def interval(self) -> Interval | None:
        return self._found if isinstance(self._found, Interval) else None

    @property
    def low(self) -> float | None:
        """The low end of the interval, if there is one."""
        return self.interval.low if self.interval else None

    @property
    def high(self) -> float | None:
        """The high end of the interval, if there is one."""
        return self.interval.high if self.interval else None

    @property
    def method(self) -> str | None:
        """The name of the interval's method."""
        return self.interval.method if self.interval else None

    @property
    def steps(self) -> Working:
        """The working, ready to be set as text, LaTeX or MathML."""
        if self._reason:
            steps: tuple[Step, ...] = (Step("=", self.formula), Step("=", Number(nan)))
        else:
            steps = work_out(
                self.metric.symbol, self.formula, self.values, self.metric.unit, self.digits
            ).steps
        return Working(
            self.metric.symbol, steps, f"Undefined, since {self.undefined}." if self.undefined else None
        )

    @property
    def working(self) -> str:
        """The formula, with the numbers put in and worked out."""
        return str(self.steps)

    def shown(self, *, trim: bool = False) -> str:
        return show(self.exact, self.metric.unit, self.digits, trim=trim)

    def shown_interval(self) -> str:
        """Such as "76.72% to 90.69%", or nothing."""
        ends = (self.interval.low, self.interval.high) if self.interval else ()
        return " to ".join(show(end, self.metric.unit, self.digits) for end in ends)

    def to_dict(self) -> dict[str, Any]:
        fraction, found = self.fraction, self._found
        low, high, method = found if isinstance(found, Interval) else (None, None, None)
        numbers = json_number(float(self)), json_number(low), json_number(high)
        withheld = found.reason if isinstance(found, Withheld) else None
        text = None if fraction is None else str(fraction)
        return figure_json(*numbers, method, text, self.undefined, withheld)

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def __str__(self) -> str:
        aside = self.undefined or self.shown_interval()
        if self.withheld:
            aside = f"no interval: {self.withheld}"
        return f"{self.shown()} ({aside})" if aside else self.shown()

    def __repr__(self) -> str:
        return f"<{self.metric.name} {self}>"


def json_number(value: Value | None) -> int | float | str | None:
    """A number as strict JSON holds it: undefined is null, and infinity is text."""
    if value is None or isinstance(value, int):
        return value
    near = value if type(value) is float else as_float(value)
    if isfinite(near):
        return near
    return None if isnan(near) else str(near)
