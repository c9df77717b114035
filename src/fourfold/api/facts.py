"""Reports from any mix of facts about a table."""

from collections.abc import Sequence
from typing import Any

from fourfold.deduce.facts import SYMBOLS, linear_form
from fourfold.deduce.given import read_for_check, read_for_solve
from fourfold.deduce.listing import list_tables
from fourfold.errors import InputError
from fourfold.numbers import typed
from fourfold.numbers.typed import Typed
from fourfold.reports.checked import Checked
from fourfold.reports.options import Display, Options, Sampled, class_names
from fourfold.reports.solution import Solution

MAX_LISTED = 100_000
SOLVE_OPTIONS = [name for name in Sampled.__annotations__ if name not in ("prevalence", "comparator")]


def solvable() -> list[str]:
    """The facts that `solve` takes: counts, and metrics that are a ratio of sums of cells."""
    return [name for name in SYMBOLS if linear_form(name)]


def solve(*, classes: str | Sequence[object] | None = None, **facts: Any) -> Solution:
    """What follows from these facts? Give any cells, totals and rates, such as `total=1000, tp=40`."""
    options = Options.read({name: facts.pop(name) for name in SOLVE_OPTIONS if name in facts})
    given = read_for_solve(facts)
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
    given = read_for_check(facts)
    tables, complete = list_tables(given, most)
    return Checked(options, given, tables, complete, class_names(classes))
