"""The metrics of classes that have an order. A prediction's distance is the steps from it to the truth."""

from typing import NamedTuple

from fourfold.formula.tree import Symbol
from fourfold.metrics.many_class import TOTAL
from fourfold.metrics.record import PROPORTION, Method, Metric, catalogue
from fourfold.numbers.display import Unit

_BY_DELTA = Method("delta method with pseudo-counts", "weighted_kappa.with_pseudo_counts")


class Weighting(NamedTuple):
    """Each case costs its distance to this `power`.

    `observed` is the cost of all cases, and `chance` that of every actual label with every prediction.
    """

    power: int
    observed: Symbol
    chance: Symbol


def _weighting(power: int, cost: str) -> Weighting:
    observed, chance = f"Σ {cost}", f"Σ(actual × predicted × {cost})"
    return Weighting(power, Symbol(observed, observed), Symbol(chance, chance))


WEIGHTINGS = {"linear_kappa": _weighting(1, "distance"), "quadratic_kappa": _weighting(2, "distance²")}
NEAR = Symbol("near", "at most one step off")


def _kappa(name: str, meaning: str) -> Metric:
    _, observed, chance = WEIGHTINGS[name]
    return Metric(
        name,
        name.replace("_", " "),
        (chance - TOTAL * observed) / chance,
        meaning,
        unit=Unit.RATIO,
        range=(-1, 1),
        interval=_BY_DELTA,
        headline=True,
    )


ORDERED = catalogue(
    _kappa("linear_kappa", "Kappa in which being two steps off is twice as bad as being one step off."),
    _kappa("quadratic_kappa", "Kappa in which being two steps off is four times as bad as one step off."),
    Metric(
        "within_one",
        "within one step",
        NEAR / TOTAL,
        "The share of cases put in their own class or the one next to it.",
        interval=PROPORTION,
        headline=True,
    ),
)
