"""The options that reports share, read from what the user typed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypedDict

from fourfold.errors import InputError, option
from fourfold.numbers import typed
from fourfold.numbers.display import MAX_DIGITS
from fourfold.numbers.typed import Typed
from fourfold.reports.gates import Gate
from fourfold.words import joined, quoted

LAYOUTS = ("predicted-rows", "actual-rows")
INTERVALS = ("wilson", "exact")
_FROM_SCIKIT_LEARN = {"pos_label": "positive", "sample_weight": "weight", "y_score": "score"}


class Display(TypedDict, total=False):
    """How a report is shown."""

    explain: bool
    all: bool
    layout: str | None
    digits: Typed | None


class Gated(Display, total=False):
    require: str | Sequence[str] | None


class Priced(Gated, total=False):
    cost_fp: Typed | None
    cost_fn: Typed | None


class Sampled(Priced, total=False):
    """Every option of a report on counted cases."""

    confidence: Typed | None
    interval: str | None
    prevalence: Typed | None
    comparator: bool


@dataclass(frozen=True)
class Options:
    explain: bool = False
    all: bool = False
    layout: str = LAYOUTS[0]
    digits: int | None = None
    require: tuple[Gate, ...] = ()
    cost_fp: Fraction | None = None
    cost_fn: Fraction | None = None
    confidence: float = 0.95
    interval: str = INTERVALS[0]
    prevalence: Fraction | None = None
    comparator: bool = False

    @staticmethod
    def read(given: Any, allowed: Any = Sampled) -> Options:
        """The `given` keywords, which must be among those of the dictionary type `allowed`."""
        fields = read_fields(given, allowed)
        if "prevalence" in fields and "confidence" in fields:
            typed.refuse_bare_one(
                {name: typed.rate(given[name], name) for name in ("prevalence", "confidence")}
            )
        if ("cost_fp" in fields) != ("cost_fn" in fields):
            lacking = "cost_fn" if "cost_fp" in fields else "cost_fp"
            raise InputError(f"{option(lacking)} is missing. Give both kinds of error a cost.", lacking)
        return Options(**fields) if fields else _DEFAULTS

    @property
    def costs(self) -> dict[str, Fraction]:
        if self.cost_fp is None or self.cost_fn is None:
            return {}
        return {"cost_fp": self.cost_fp, "cost_fn": self.cost_fn}


_DEFAULTS = Options()


def read_fields(given: Any, allowed: Any) -> dict[str, Any]:
    for name in given:
        if name not in allowed.__annotations__:
            hint = f". Did you mean {_FROM_SCIKIT_LEARN[name]!r}?" if name in _FROM_SCIKIT_LEARN else ""
            raise TypeError(f"unexpected keyword argument {name!r}{hint}")
    return {name: _read(name, value) for name, value in given.items() if value is not None}


def one_of(value: object, choices: Sequence[str], field: str) -> str:
    text = str(value).strip().lower().replace("_", "-")
    if text not in choices:
        raise InputError(
            f"{option(field)}: {quoted(value)} is not on offer. Choose {joined(choices, 'or')}.", field
        )
    return text


def class_names(classes: str | Iterable[object] | None) -> tuple[str, str]:
    """The names of two classes of typed counts, positive first."""
    if classes is None:
        return "yes", "no"
    names = [str(name).strip() for name in (classes.split(",") if isinstance(classes, str) else classes)]
    if len(names) != 2 or not all(names) or names[0] == names[1]:
        raise InputError(
            "`--classes` takes two different names, the positive first, such as pass,fail.", "classes"
        )
    return names[0], names[1]


def _read(name: str, value: Any) -> object:
    match name:
        case "layout":
            return one_of(value, LAYOUTS, name)
        case "interval":
            return one_of(value, INTERVALS, name)
        case "require":
            return tuple(
                map(
                    Gate.read, [value] if isinstance(value, str) or not isinstance(value, Iterable) else value
                )
            )
        case "prevalence":
            return typed.rate(value, name).value
        case "digits":
            if (digits := typed.count(value, name)) > MAX_DIGITS:
                raise InputError(f"`--digits` is at most {MAX_DIGITS}.", name)
            return digits
        case "confidence":
            if not Fraction(1, 2) <= (level := typed.rate(value, name).value) <= 1 - Fraction(1, 10**9):
                raise InputError(
                    "`--confidence` runs from 50% to just under 100%. The usual level is 95%.", name
                )
            return float(level)
        case "cost_fp" | "cost_fn":
            if (cost := typed.measurement(value, name)) < 0:
                raise InputError(f"{option(name)} is negative. A cost is 0 or more.", name)
            return cost
    return bool(value)
