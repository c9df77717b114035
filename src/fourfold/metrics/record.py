"""What the catalogue knows about a metric."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from fourfold.errors import InputError, option
from fourfold.formula.tree import Apply, Expr, Symbol, as_quotient
from fourfold.numbers.display import Unit
from fourfold.words import capitalised, quoted

ALIASES = {"recall": "sensitivity", "ppv": "precision"}
_BROUGHT_BY = {
    **dict.fromkeys(("linear_kappa", "quadratic_kappa", "within_one"), "`--ordered`"),
    **dict.fromkeys(("brier", "log_loss", "calibration_error"), "`--probability`, in evaluate"),
    "top_accuracy": "`--top K`, in evaluate",
}
"""The options without which a report lacks a metric."""


class Method(NamedTuple):
    """How a metric gets its interval. `description` names it in a report and in the manual.

    `function` is a path in `inference`, to a function of the metric, a table of independent cases, and z.
    It is loaded when first needed, since typed reports do without NumPy.
    """

    description: str
    function: str


PROPORTION = Method("Wilson, or Clopper–Pearson on request", "methods.proportion")


@dataclass(frozen=True)
class Metric:
    """One metric. `label` stands for it in formulas and sentences; `title` heads its row in a table.

    `also` holds equal formulas for when the cells are unknown. `headline` metrics are in the short report.
    """

    name: str
    label: str
    formula: Expr
    meaning: str
    unit: Unit = Unit.SHARE
    range: tuple[float, float] = (0, 1)
    better: Literal["higher", "lower"] | None = "higher"
    interval: Method | None = None
    also: tuple[Expr, ...] = ()
    headline: bool = False
    long_name: str | None = None

    @property
    def title(self) -> str:
        return self.long_name or capitalised(self.label)

    @cached_property
    def symbol(self) -> Symbol:
        """The metric as a term in other formulas."""
        return Symbol(self.name, self.label, self.formula)

    @cached_property
    def parts(self) -> tuple[frozenset[str], frozenset[str]]:
        """The cells above the line, and those below it. A metric built on others takes theirs."""
        return _parts(self.formula)


Catalogue: TypeAlias = Mapping[str, Metric]


def catalogue(*metrics: Metric) -> Catalogue:
    return {metric.name: metric for metric in metrics}


def canonical(name: str) -> str:
    """A metric's name as the catalogue spells it, from any letter case, hyphens or an alias."""
    name = name.strip().lower().replace("-", "_").replace(" ", "_")
    return ALIASES.get(name, name)


def find_name(name: str, among: Iterable[str], field: str) -> str:
    """The name among those offered that the user means."""
    names = list(among)
    if canonical(name) in names:
        return canonical(name)
    from difflib import get_close_matches

    near = get_close_matches(canonical(name), names, 1)
    hint = f"Did you mean {near[0]}? " if near else ""
    if field in ("require", "on") and canonical(name) in _BROUGHT_BY:
        hint = f"It needs {_BROUGHT_BY[canonical(name)]}. "
    raise InputError(
        f"{option(field)}: there is no {quoted(name)} here. {hint}Choose from {', '.join(names)}.", field
    )


def _parts(expr: Expr) -> tuple[frozenset[str], frozenset[str]]:
    if isinstance(expr, Symbol) and expr.definition:
        return _parts(expr.definition)
    if not isinstance(expr, Apply):
        return frozenset(), frozenset()
    inner = [_parts(operand) for operand in expr.operands]
    tops, bottoms = (frozenset[str]().union(*side) for side in zip(*inner, strict=True))
    if not bottoms and (quotient := as_quotient(expr)):
        return quotient[0].leaves, quotient[1].leaves
    return tops, bottoms
