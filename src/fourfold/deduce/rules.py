"""The one-line rules that give a count from other counts and rates."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations
from operator import add, sub
from typing import NamedTuple

from fourfold.deduce.facts import SYMBOLS, linear_form
from fourfold.formula.arithmetic import EXACT
from fourfold.formula.tree import Apply, Expr, Symbol, Values
from fourfold.formula.working import Working
from fourfold.metrics.cells import CELLS, QUANTITIES, SUMS, TP, WRONG
from fourfold.metrics.two_class import TWO_CLASS


class Rule(NamedTuple):
    """`subject` equals `formula`, unless `divisor` is 0."""

    subject: Symbol
    formula: Expr
    needs: tuple[str, ...]
    divisor: Expr | None

    def applies(self, known: Values) -> bool:
        if not all(name in known for name in self.needs):
            return False
        return self.divisor is None or bool(self.divisor.value(known, EXACT))


class Inference(NamedTuple):
    """Some lines of working, the counts that they settle, and the names that they rest on."""

    workings: Sequence[Working]
    settles: Sequence[str]
    needs: Sequence[str]


@cache
def rules() -> list[Rule]:
    """Each identity between the counts, and each rate, solved for each of its terms. Plainest first."""
    every = [*_sum_rules(), *_rate_rules()]
    return sorted(every, key=lambda rule: (len(rule.needs), rule.subject not in CELLS))


@cache
def rate_formulas() -> dict[str, Expr]:
    """Each rate that `solve` takes, in terms of two counts."""
    formulas: dict[str, Expr] = {name: part / whole for name, part, whole in _proportions()}
    return {**formulas, "f1": 2 * TP / (2 * TP + WRONG)}


def names_in(expr: Expr) -> tuple[str, ...]:
    """The symbols that are written in a formula, without looking into their definitions."""
    if isinstance(expr, Apply):
        return tuple(dict.fromkeys(name for operand in expr.operands for name in names_in(operand)))
    return (expr.name,) if isinstance(expr, Symbol) else ()


def _rule(subject: Symbol, formula: Expr, divisor: Expr | None = None) -> Rule:
    return Rule(subject, formula, names_in(formula), divisor)


def _sum_rules() -> Iterator[Rule]:
    groups = [parts for size in (2, 3, 4) for parts in combinations(QUANTITIES.values(), size)]
    for whole in SUMS:
        for parts in groups:
            if sorted(cell for part in parts for cell in part.leaves) == sorted(whole.leaves):
                yield _rule(whole, reduce(add, parts))
                for part in parts:
                    others = [other for other in parts if other is not part]
                    yield _rule(part, reduce(sub, [whole, *others]))


def _rate_rules() -> Iterator[Rule]:
    for name, part, whole in _proportions():
        rate = SYMBOLS[name]
        yield _rule(part, rate * whole)
        yield _rule(whole, part / rate, rate)
    f1 = SYMBOLS["f1"]
    yield _rule(WRONG, 2 * TP * (1 - f1) / f1, f1)
    yield _rule(TP, f1 * WRONG / (2 * (1 - f1)), 1 - f1)


def _proportions() -> Iterator[tuple[str, Symbol, Symbol]]:
    """Each rate that is one count over another, with those two."""
    counts = {form[0]: symbol for name, symbol in QUANTITIES.items() if (form := linear_form(name))}
    for name in TWO_CLASS:
        form = linear_form(name)
        if form and form[0] in counts and form[1] in counts:
            yield name, counts[form[0]], counts[form[1]]
