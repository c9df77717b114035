"""The facts that were typed, read and put in a fixed order."""

from collections.abc import Mapping
from fractions import Fraction

from fourfold.deduce.facts import SYMBOLS, Fact, linear_form
from fourfold.errors import InputError, option
from fourfold.metrics.cells import QUANTITIES
from fourfold.metrics.record import find_name
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.numbers import typed
from fourfold.numbers.typed import Typed


def read_for_solve(given: Mapping[str, Typed | None]) -> tuple[Fact, ...]:
    facts = _read(given)
    for fact in facts:
        if not linear_form(fact.name):
            raise InputError(
                f"solve cannot work back from {option(fact.name)}. The check command can.", fact.name
            )
    return facts


def read_for_check(given: Mapping[str, Typed | None]) -> tuple[Fact, ...]:
    return _read(given)


def _read(given: Mapping[str, Typed | None]) -> tuple[Fact, ...]:
    facts: dict[str, Fact] = {}
    rates: dict[str, typed.Figure] = {}
    for field, value in given.items():
        if value is None:
            continue
        name = find_name(field, SYMBOLS, field)
        if name in facts:
            raise InputError(f"{option(field)} gives {name} a second time. Keep one of the two.", field)
        if name in QUANTITIES:
            count = typed.count(value, field)
            facts[name] = Fact(name, Fraction(count), f"{count:,}")
            continue
        least, most = TWO_CLASS[name].range
        if most > 1 and str(value).strip().lower() in ("inf", "infinity", "∞"):
            facts[name] = Fact(name, None, "∞")
            continue
        if most > 1:
            figure = typed.ratio(value, field, "4.5 or inf")
            if figure.value < 0:
                raise InputError(f"{option(field)} is negative. It is 0 or more.", field)
        else:
            figure = rates[field] = typed.rate(value, field, int(least))
        facts[name] = Fact(name, figure.value, figure.text, figure.step)
    typed.refuse_bare_one(rates)
    if not facts:
        raise InputError(
            "No facts were given. Start with some, such as `--total 100` and `--accuracy 85%`.", "total"
        )
    if "total" in facts and not facts["total"].value:
        raise InputError("`--total` is 0, so there is nothing to score. Count at least one case.", "total")
    return tuple(
        facts[name] for name in sorted(facts, key=lambda name: (name != "total", list(SYMBOLS).index(name)))
    )
