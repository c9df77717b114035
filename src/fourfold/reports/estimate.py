"""One figure of a report."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import isinf, isnan, nan
from typing import Any, SupportsFloat

from fourfold.formula.arithmetic import EXACT
from fourfold.formula.tree import Expr, Number, Values
from fourfold.formula.working import Step, Working, work_out
from fourfold.inference.proportions import Interval, Withheld
from fourfold.metrics.cells import why_undefined
from fourfold.metrics.record import Metric
from fourfold.numbers.display import show
from fourfold.numbers.exact import Value, as_float, is_undefined

_LONGEST_FRACTION = 10**100


@dataclass(frozen=True, eq=False, repr=False)
class Estimate:
    """A metric's value, with its interval and working. Undefined is NaN, with the reason in `undefined`."""

    metric: Metric
    formula: Expr
    values: Values
    find_interval: Callable[[Metric], Interval | Withheld | None] | None = None
    digits: int | None = None
    reason: str | None = None
    """Set when the figure is undefined for a reason that the formula does not show."""
    exact: Value = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "exact", nan if self.reason else self.formula.value(self.values, EXACT))

    @property
    def value(self) -> float:
        return as_float(self.exact)

    @property
    def fraction(self) -> Fraction | None:
        """The exact value, if it is rational and short enough to be of use."""
        if isinstance(self.exact, int | Fraction) and self.exact.denominator < _LONGEST_FRACTION:
            return Fraction(self.exact)
        return None

    @property
    def undefined(self) -> str | None:
        return self.reason or (why_undefined(self.formula, self.values) if is_undefined(self.exact) else None)

    @cached_property
    def _found(self) -> Interval | Withheld | None:
        if self.find_interval is None or is_undefined(self.exact):
            return None
        return self.find_interval(self.metric)

    @property
    def withheld(self) -> str | None:
        """Why there is no interval, when one could not be trusted on these cases."""
        return self._found.reason if isinstance(self._found, Withheld) else None

    @cached_property
    def interval(self) -> Interval | None:
        found = self._found
        if not isinstance(found, Interval):
            return None
        (least, most), value = self.metric.range, self.value
        return Interval(
            float(max(min(found.low, value), least)), float(min(max(found.high, value), most)), found.method
        )

    @property
    def low(self) -> float | None:
        return self.interval.low if self.interval else None

    @property
    def high(self) -> float | None:
        return self.interval.high if self.interval else None

    @property
    def method(self) -> str | None:
        return self.interval.method if self.interval else None

    @cached_property
    def steps(self) -> Working:
        """The working, ready to be set as text, LaTeX or MathML."""
        if self.reason:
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
        return str(self.steps)

    def shown(self, *, trim: bool = False) -> str:
        return show(self.exact, self.metric.unit, self.digits, trim=trim)

    def shown_interval(self) -> str:
        """Such as "76.72% to 90.69%", or nothing."""
        ends = (self.interval.low, self.interval.high) if self.interval else ()
        return " to ".join(show(end, self.metric.unit, self.digits) for end in ends)

    def to_dict(self) -> dict[str, Any]:
        fraction = self.fraction
        low, high, method = self.interval or (None, None, None)
        figure = {
            "value": json_number(self.value),
            "low": json_number(low),
            "high": json_number(high),
            "method": method,
            "fraction": None if fraction is None else str(fraction),
            "undefined": self.undefined,
        }
        if self.withheld:
            figure["withheld"] = self.withheld
        return figure

    def __float__(self) -> float:
        return self.value

    # Like NaN, an undefined figure fails every comparison.
    def __eq__(self, other: object) -> bool:
        return self.value == float(other) if isinstance(other, SupportsFloat) else NotImplemented

    def __hash__(self) -> int:
        return 0 if isnan(self.value) else hash(self.value)

    def __lt__(self, other: SupportsFloat) -> bool:
        return self.value < float(other)

    def __le__(self, other: SupportsFloat) -> bool:
        return self.value <= float(other)

    def __gt__(self, other: SupportsFloat) -> bool:
        return self.value > float(other)

    def __ge__(self, other: SupportsFloat) -> bool:
        return self.value >= float(other)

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
    near = as_float(value)
    return None if isnan(near) else str(near) if isinf(near) else near
