"""The steps by which a person would get from the facts to the cells."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import combinations
from operator import add, sub
from typing import NamedTuple

from fourfold.deduce.facts import SYMBOLS, linear_form
from fourfold.formula.tree import Expr, Number, Symbol, as_quotient
from fourfold.formula.working import Step, Working, answer, work_out
from fourfold.metrics.cells import CELLS, QUANTITIES, SUMS
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.numbers.display import Unit
from fourfold.numbers.exact import Value
from fourfold.words import joined


class _Rule(NamedTuple):
    subject: Symbol
    formula: Expr
    needs: tuple[str, ...]
    divisor: str | None = None


def derive(given: Mapping[str, Value], follows: Mapping[str, Value], facts: Sequence[str]) -> list[Working]:
    """Steps from the `given` values to each cell that `follows` holds. `facts` names all that was typed."""
    known = dict(given)
    steps: dict[str, tuple[Working, Sequence[str]]] = {}
    while found := next(_next_steps(known, facts, follows), None):
        name = found[0]
        known[name], steps[name] = follows[name], found[1:]
    wanted = {cell.name for cell in CELLS}
    for name, (_, needs) in reversed(steps.items()):
        if name in wanted:
            wanted.update(needs)
    return [working for name, (working, _) in steps.items() if name in wanted]


def _next_steps(
    known: Mapping[str, Value], facts: Sequence[str], follows: Mapping[str, Value]
) -> Iterator[tuple[str, Working, Sequence[str]]]:
    """What could be worked out next, plainest first, with the names that it rests on."""
    for subject, formula, needs, divisor in _rules():
        is_new = subject.name in follows and subject.name not in known
        if is_new and all(name in known for name in needs) and (divisor is None or known[divisor]):
            yield subject.name, work_out(subject, formula, known, Unit.AMOUNT), needs
    open_cells = [cell for cell in CELLS if cell.name in follows and cell.name not in known]
    for cell in open_cells:
        for whole in SUMS:
            if cell.name in whole.leaves and known.get(whole.name) == 0:
                note = f"There are no {whole.label}, and no cell is negative."
                yield cell.name, Working(cell, (Step("=", Number(0)),), note), [whole.name]
    for cell in open_cells:
        labels = joined(SYMBOLS[name].label for name in facts)
        note = f"No other value fits {labels} together, with no cell negative."
        yield cell.name, Working(cell, (answer(follows[cell.name], Unit.AMOUNT),), note), []


@cache
def _rules() -> list[_Rule]:
    """Each identity between the counts, and each proportion, solved for each of its terms."""
    rules = []
    for whole in SUMS:
        for size in (2, 3, 4):
            for parts in combinations(QUANTITIES.values(), size):
                if sorted(cell for part in parts for cell in part.leaves) == sorted(whole.leaves):
                    rules.append(_Rule(whole, reduce(add, parts), tuple(part.name for part in parts)))
                    for part in parts:
                        terms = [whole, *(other for other in parts if other is not part)]
                        rules.append(_Rule(part, reduce(sub, terms), tuple(term.name for term in terms)))
    by_form = {form[0]: symbol for name, symbol in QUANTITIES.items() if (form := linear_form(name))}
    for name, metric in TWO_CLASS.items():
        form = linear_form(name)
        if form and as_quotient(metric.formula) and form[0] in by_form and form[1] in by_form:
            part, whole = by_form[form[0]], by_form[form[1]]
            rules.append(_Rule(part, metric.symbol * whole, (name, whole.name)))
            rules.append(_Rule(whole, part / metric.symbol, (name, part.name), name))
    return sorted(rules, key=lambda rule: (len(rule.needs), rule.subject not in CELLS))
