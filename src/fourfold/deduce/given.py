"""The facts that were typed, read and put in a fixed order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from fourfold.deduce.facts import SYMBOLS, Fact, in_order, linear_form
from fourfold.errors import InputError, option
from fourfold.metrics.cells import QUANTITIES
from fourfold.metrics.record import find_name
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.numbers import typed
from fourfold.numbers.display import Unit
from fourfold.numbers.typed import Typed

_TWO_DECIMALS = Fraction(1, 100)


def read_for_solve(given: Mapping[str, Typed | None]) -> tuple[Fact, ...]:
    """Counts, and metrics that are a ratio of sums of cells. A bare 0 or 1 is exact."""
    facts = _read(given)
    for fact in facts:
        if not linear_form(fact.name):
            raise InputError(
                f"solve cannot work back from {option(fact.name)}. The check command can.", fact.name
            )
    return _with_bare_step(facts, Fraction(0))


def read_for_check(given: Mapping[str, Typed | None]) -> tuple[Fact, ...]:
    """Any counts and metrics. A bare 0 or 1 has as many decimals as the longest figure, and at least two."""
    facts = _read(given)
    return _with_bare_step(facts, min([_TWO_DECIMALS, *(fact.step for fact in facts if fact.step)]))


def _read(given: Mapping[str, Typed | None]) -> list[Fact]:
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
            figure = typed.rate(value, field, int(least))
        # Reports print a perfect F1 as 1 beside percentages, so only a share's bare 1 is ambiguous.
        if figure.is_percent or TWO_CLASS[name].unit is Unit.SHARE:
            rates[field] = figure
        facts[name] = Fact(name, figure.value, figure.text, figure.step)
    typed.refuse_bare_one(rates)
    if not facts:
        raise InputError(
            "No facts were given. Start with some, such as `--total 100` and `--accuracy 85%`.", "total"
        )
    if "total" in facts and not facts["total"].value:
        raise InputError("`--total` is 0, so there is nothing to score. Count at least one case.", "total")
    return sorted(facts.values(), key=in_order)


def _with_bare_step(facts: Sequence[Fact], step: Fraction) -> tuple[Fact, ...]:
    """The facts, with this as the unit of the last digit of each bare 0, 1 or −1."""
    bare = [fact for fact in facts if fact.step == 1 and fact.value in (-1, 0, 1)]
    return tuple(replace(fact, step=step) if fact in bare else fact for fact in facts)
