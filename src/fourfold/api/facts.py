"""Reports from any mix of facts about a table."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from fourfold.errors import InputError, option
from fourfold.metrics.cells import QUANTITIES
from fourfold.metrics.record import find_name
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.numbers import typed
from fourfold.numbers.typed import Typed
from fourfold.reports.checked import Checked
from fourfold.reports.options import Display, Options, Sampled, class_names
from fourfold.reports.solution import Solution
from fourfold.tables.facts import SYMBOLS, Fact, linear_form
from fourfold.tables.search import MAX_TOTAL, Budget, Table, Undecided, fitting_tables, possible_totals

MAX_LISTED = 100_000
_LISTING = 400_000
SOLVE_OPTIONS = [name for name in Sampled.__annotations__ if name not in ("prevalence", "comparator")]


def solvable() -> list[str]:
    """The facts that `solve` takes: counts, and metrics that are a ratio of sums of cells."""
    return [name for name in SYMBOLS if linear_form(name)]


def solve(*, classes: str | Sequence[object] | None = None, **facts: Any) -> Solution:
    """What follows from these facts? Give any cells, totals and rates, such as `total=1000, tp=40`."""
    options = Options.read({name: facts.pop(name) for name in SOLVE_OPTIONS if name in facts})
    given = _read(facts)
    for fact in given:
        if not linear_form(fact.name):
            raise InputError(
                f"solve cannot work back from {option(fact.name)}. The check command can.", fact.name
            )
    return Solution(options, given, class_names(classes)).validated()


def check(
    *, limit: Typed | None = None, classes: str | Sequence[object] | None = None, **facts: Any
) -> Checked:
    """Can these printed figures be true? Give them as text, as in `accuracy="0.80"`, to keep zeros.

    Up to `limit` of the tables that fit are listed, 100 by default.
    """
    options = Options.read({name: facts.pop(name) for name in Display.__annotations__ if name in facts})
    most = 100 if limit is None else typed.count(limit, "limit")
    if not 1 <= most <= MAX_LISTED:
        raise InputError(f"`--limit` runs from 1 to {MAX_LISTED:,}.", "limit")
    given = _read(facts)
    rounded = [fact.as_rounded() for fact in given]
    try:
        too_large = possible_totals(rounded).stop > MAX_TOTAL + 1
    except Undecided:
        raise InputError(
            "`--total` is needed: how many cases are the figures about? It is at most 10^7.", "total"
        ) from None
    if too_large:
        raise InputError("`--total` is too large. The search takes totals up to 10^7.", "total")
    tables: list[Table] = []
    budget = Budget()
    try:
        for table in fitting_tables(rounded, budget):
            if len(tables) == most:
                raise Undecided
            tables.append(table)
            if len(tables) == 2:
                # The verdict is in and the table is not unique, so a fuller list is not worth a long wait.
                budget.left = min(budget.left, _LISTING + 1000 * most)
    except Undecided:
        if not tables:
            raise InputError(
                "There are too many tables to search, so there is no verdict. "
                "Give the class sizes with `--positives`.",
                "positives",
            ) from None
        return Checked(options, given, tuple(sorted(tables)), False, class_names(classes))
    return Checked(options, given, tuple(sorted(tables)), True, class_names(classes))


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
