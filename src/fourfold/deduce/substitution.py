"""School algebra for when no one rule applies: write other counts in terms of an unknown one, and solve."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from operator import add, sub
from typing import NamedTuple, TypeAlias

from fourfold.deduce.rules import Inference, Rule, rules
from fourfold.formula.arithmetic import EXACT
from fourfold.formula.notation import TEXT
from fourfold.formula.tree import Apply, Expr, Number, Symbol, apply
from fourfold.formula.working import Step, Working, fill_in, work_out
from fourfold.metrics.cells import QUANTITIES
from fourfold.numbers.display import Unit
from fourfold.words import joined

_Linear: TypeAlias = tuple[Fraction, ...]
"""A constant, then the coefficient of each unknown."""


class Attempt(NamedTuple):
    """An inference, and the value that it gives to the counts that it settles."""

    inference: Inference
    value: Fraction


class Substitution:
    """Counts in terms of some `unknowns`, each with the rules that led to it."""

    def __init__(self, known: Mapping[str, Fraction], unknowns: Sequence[Symbol]) -> None:
        self._known, self._unknowns = known, unknowns
        zeros = [Fraction(0)] * len(unknowns)
        self._linear = {name: (value, *zeros) for name, value in known.items() if name in QUANTITIES}
        for unknown in unknowns:
            self._linear[unknown.name] = (Fraction(0), *(Fraction(each is unknown) for each in unknowns))
        self._paths: dict[str, list[Rule]] = {name: [] for name in self._linear}

    def attempts(self) -> Iterator[Attempt]:
        """Each way in which applying the rules settles a count."""
        waiting = rules()
        while ready := [rule for rule in waiting if rule.applies({**self._linear, **self._known})]:
            waiting = [rule for rule in waiting if all(rule is not each for each in ready)]
            for rule in ready:
                yield from self._apply(rule)

    def _apply(self, rule: Rule) -> Iterator[Attempt]:
        name, linear = rule.subject.name, self._evaluate(rule)
        path = [*self._path_to(rule.needs), rule]
        if name in self._linear:
            yield from self._equate(path, linear)
            return
        self._linear[name], self._paths[name] = linear, path
        constant, *slopes = linear
        if not any(slopes):
            yield Attempt(self._inference(path, [name]), constant)
        elif constant == 0 and max(slopes) <= 0:
            empty = [
                rule.subject,
                *(each for each, slope in zip(self._unknowns, slopes, strict=True) if slope),
            ]
            note = f"No count is negative, so {joined(each.label for each in empty)} are 0."
            yield Attempt(self._inference(path, [each.name for each in empty], note), constant)

    def _equate(self, path: Sequence[Rule], linear: _Linear) -> Iterator[Attempt]:
        """Solves for an unknown, if two expressions for one count differ in that unknown alone."""
        name = path[-1].subject.name
        other = self._linear[name]
        places = [place for place in range(1, len(linear)) if linear[place] != other[place]]
        if len(places) != 1:
            return
        place = places[0]
        unknown = self._unknowns[place - 1]
        left, right = sorted((linear, other), key=lambda side: side[place], reverse=True)
        formula = _difference(right[0], left[0]) / _difference(left[place], right[place])
        equation = f"{TEXT.write(self._written(linear))} = {TEXT.write(self._written(other))}"
        solved = Working(
            unknown, work_out(unknown, formula, {}, Unit.AMOUNT).steps, f"This solves {equation}."
        )
        earlier = [rule for rule in self._paths[name] if rule not in path]
        workings, settles, needs = self._inference([*earlier, *path], [unknown.name])
        yield Attempt(Inference([*workings, solved], settles, [*needs, name]), formula.value({}, EXACT))

    def _evaluate(self, rule: Rule) -> _Linear:
        """A rule is linear in the counts, so it acts on the constant and on each coefficient separately."""
        counts = [name for name in rule.needs if name in QUANTITIES]
        parts = []
        for place in range(len(self._unknowns) + 1):
            values = {name: self._linear[name][place] for name in counts}
            parts.append(Fraction(rule.formula.value({**self._known, **values}, EXACT)))
        return tuple(parts)

    def _path_to(self, names: Sequence[str]) -> list[Rule]:
        steps = {rule.subject.name: rule for name in names for rule in self._paths.get(name, ())}
        return list(steps.values())

    def _inference(self, path: Sequence[Rule], settles: Sequence[str], note: str | None = None) -> Inference:
        ordered = sorted(path[:-1], key=lambda rule: list(self._linear).index(rule.subject.name))
        workings = [*map(self._working, ordered), self._working(path[-1], note)]
        return Inference(
            workings, settles, [name for rule in path for name in rule.needs if name in self._known]
        )

    def _working(self, rule: Rule, note: str | None = None) -> Working:
        chain = (rule.formula, self._substituted(rule.formula), self._written(self._evaluate(rule)))
        distinct = {TEXT.write(expr): expr for expr in chain}
        return Working(rule.subject, tuple(Step("=", expr) for expr in distinct.values()), note)

    def _substituted(self, expr: Expr) -> Expr:
        if isinstance(expr, Apply):
            return apply(expr.operation, *map(self._substituted, expr.operands))
        if isinstance(expr, Symbol) and expr.name not in self._known:
            return self._written(self._linear[expr.name])
        return fill_in(expr, self._known)

    def _written(self, linear: _Linear) -> Expr:
        """Such as 80 − 0.8 × positives, with the terms that are added first."""
        constant, *slopes = linear
        terms = [(constant, _number(abs(constant)))]
        for slope, unknown in zip(slopes, self._unknowns, strict=True):
            terms.append((slope, unknown if abs(slope) == 1 else _number(abs(slope)) * unknown))
        added = [term for sign, term in terms if sign > 0] or [Number(0)]
        taken = [term for sign, term in terms if sign < 0]
        return reduce(sub, taken, reduce(add, added))


def _number(value: Fraction) -> Expr:
    """A number as a working writes it: a short decimal, or else a fraction."""
    return fill_in(Symbol("number", ""), {"number": value})


def _difference(first: Fraction, second: Fraction) -> Expr:
    if second == 0:
        return _number(first)
    if first < 0 and second < 0:
        return _number(-second) - _number(-first)
    if second < 0:
        return _number(first) + _number(-second)
    return _number(first) - _number(second)
