"""The steps by which a person would get from the facts to the counts."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from fourfold.deduce.facts import SYMBOLS
from fourfold.deduce.rules import Inference, names_in, rate_formulas, rules
from fourfold.deduce.substitution import Attempt, Substitution
from fourfold.formula.arithmetic import EXACT
from fourfold.formula.tree import Number
from fourfold.formula.working import Step, Working, work_out
from fourfold.metrics.cells import CELLS, QUANTITIES, SUMS
from fourfold.numbers.display import Unit, amount
from fourfold.words import joined

_MOST_UNKNOWNS = 2


def derive(
    exact: Mapping[str, Fraction],
    rounded: Mapping[str, Fraction],
    follows: Mapping[str, Fraction],
    goals: Collection[str],
) -> list[Working]:
    """Steps to each of the `goals` among the counts that `follows` holds. `rounded` rates are used last."""
    known = dict(exact)
    inferences = []
    while any(name in follows and name not in known for name in goals):
        inference = next(_inferences(known, rounded, follows), None)
        if inference is None:
            break
        inferences.append(
            inference._replace(settles=[name for name in inference.settles if name not in known])
        )
        known.update({name: follows[name] for name in inference.settles})
    needed = set(goals)
    workings: list[Working] = []
    for inference in reversed(inferences):
        if needed.intersection(inference.settles):
            needed.update(inference.needs)
            workings[:0] = inference.workings
    return workings


def _inferences(
    known: Mapping[str, Fraction], rounded: Mapping[str, Fraction], follows: Mapping[str, Fraction]
) -> Iterator[Inference]:
    """What could be worked out next, plainest first."""
    for attempt in _attempts(known, follows):
        if all(follows.get(name) == attempt.value for name in attempt.inference.settles):
            yield attempt.inference
    if not rounded:
        return
    for inference, value in _attempts({**known, **rounded}, follows):
        truths = {follows.get(name) for name in inference.settles}
        if truths == {value}:
            yield inference
        elif truths == {round(value)}:
            *earlier, last = inference.workings
            nearest = replace(last, steps=(*last.steps, Step("≈", Number(round(value)))))
            yield inference._replace(workings=[*earlier, nearest])
    yield from _trials(known, rounded, follows)


def _attempts(known: Mapping[str, Fraction], follows: Mapping[str, Fraction]) -> Iterator[Attempt]:
    for rule in rules():
        name = rule.subject.name
        if name in follows and name not in known and rule.applies(known):
            working = work_out(rule.subject, rule.formula, known, Unit.AMOUNT)
            yield Attempt(Inference([working], [name], rule.needs), rule.formula.value(known, EXACT))
    yield from _empty_sums(known)
    unknowns = [symbol for name, symbol in QUANTITIES.items() if name not in known]
    for size in range(1, _MOST_UNKNOWNS + 1):
        attempts = [
            each for some in combinations(unknowns, size) for each in Substitution(known, some).attempts()
        ]
        yield from sorted(attempts, key=_length)


def _length(attempt: Attempt) -> int:
    return sum(len(str(working)) for working in attempt.inference.workings)


def _empty_sums(known: Mapping[str, Fraction]) -> Iterator[Attempt]:
    for whole in SUMS:
        cells = [cell for cell in CELLS if cell.name in whole.leaves]
        if whole.definition and known.get(whole.name) == 0 and any(cell.name not in known for cell in cells):
            note = f"No count is negative, so {joined(cell.label for cell in cells)} are 0."
            working = Working(whole, (Step("=", whole.definition), Step("=", Number(0))), note)
            yield Attempt(Inference([working], [cell.name for cell in cells], [whole.name]), Fraction(0))


def _trials(
    known: Mapping[str, Fraction], rounded: Mapping[str, Fraction], follows: Mapping[str, Fraction]
) -> Iterator[Inference]:
    """Counts that only trying whole numbers can find, each shown to give the rate that was typed."""
    for name, formula in rate_formulas().items():
        counts = names_in(formula)
        found = [count for count in counts if count not in known]
        if (name in rounded or name in known) and found and all(count in follows for count in counts):
            values = joined(f"{SYMBOLS[count].label} {amount(follows[count])}" for count in found)
            working = work_out(SYMBOLS[name], formula, follows, Unit.SHARE)
            note = f"Trying whole numbers, only {values} can fit all the facts."
            yield Inference([replace(working, note=note)], found, counts)
