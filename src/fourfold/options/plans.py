"""The options of a plan."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from fourfold.errors import InputError
from fourfold.numbers import typed
from fourfold.options import readers
from fourfold.options.facts import fact_options
from fourfold.options.record import Option, Topic

MOST_CASES = 10**9
USUAL_POWER = Fraction(4, 5)

_OF_TWO_MODELS = ("only_a", "only_b", "power")
_OF_A_STUDY = ("sensitivity", "specificity", "prevalence")
_FACTS = fact_options(["accuracy", *_OF_A_STUDY, "total"])


def _margin(given: Any, name: str) -> Fraction:
    if isinstance(given, str):
        given = given.strip().removeprefix("±")
    margin = readers.rate(given, name)
    if not margin:
        raise InputError("`--margin` is 0, which no number of cases can reach. Try 5%.", name)
    if margin >= Fraction(1, 2):
        raise InputError("`--margin` is 50% or more, which takes in every result. Try 5%.", name)
    return margin


def _power(given: Any, name: str) -> Fraction:
    power = readers.rate(given, name)
    if not Fraction(1, 2) <= power <= Fraction(9999, 10000):
        raise InputError("`--power` runs from 50% to 99.99%. The usual choice is 80% or 90%.", name)
    return power


def _prevalence(given: Any, name: str) -> Fraction:
    prevalence = readers.rate(given, name)
    if prevalence in (0, 1):
        raise InputError("`--prevalence` lies between 0 and 100%, since a study has both classes.", name)
    return prevalence


def _total(given: Any, name: str) -> int:
    total = typed.count(given, name)
    if not 1 <= total <= MOST_CASES:
        raise InputError("`--total` runs from 1 to 10^9 cases in a plan.", name)
    return total


def _expected(name: str, **more: Any) -> Option[Any]:
    return replace(_FACTS[name], help=f"The {name} that you expect.", read=readers.rate, **more)


def _rate(label: str, help: str, **more: Any) -> Option[Any]:
    return replace(Option(Topic.INPUT, label, "RATE", help, readers.rate, None, widget="rate"), **more)


PLAN_OPTIONS: dict[str, Option[Any]] = {
    "accuracy": _expected("accuracy", excludes=(*_OF_A_STUDY, *_OF_TWO_MODELS)),
    "sensitivity": _expected("sensitivity", excludes=_OF_TWO_MODELS),
    "specificity": _expected("specificity", excludes=_OF_TWO_MODELS),
    "prevalence": replace(
        _FACTS["prevalence"],
        help="The share of cases that will be positive. Leave it out if you pick each class yourself.",
        read=_prevalence,
        needs=("sensitivity", "specificity"),
    ),
    "margin": _rate(
        "Margin",
        "Half the width of the interval that you want, such as 2% for ±2 points.",
        read=_margin,
        excludes=("total", *_OF_TWO_MODELS),
    ),
    "only_a": _rate("Only A is right", "The share of cases that model A gets right and model B wrong."),
    "only_b": _rate("Only B is right", "The share of cases that model B gets right and model A wrong."),
    "power": _rate(
        "Power",
        "The chance that you want of showing the difference. Default: 80%.",
        read=_power,
        excludes=("total",),
        unset="80",
    ),
    "total": replace(
        _FACTS["total"], help="In place of --margin or --power: what so many cases will give.", read=_total
    ),
}
