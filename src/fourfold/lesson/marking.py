"""Marking a typed answer. Any text at all gets a verdict."""

import re
from fractions import Fraction
from math import trunc
from typing import Literal, NamedTuple

from fourfold.errors import InputError
from fourfold.lesson.questions import Calculation, Choice, Essay, Part
from fourfold.lesson.slips import slips
from fourfold.numbers import typed
from fourfold.numbers.display import Unit, rounded
from fourfold.numbers.exact import Value
from fourfold.numbers.typed import Figure
from fourfold.words import joined

_WHOLE_PERCENT = Fraction(1, 100)


class Verdict(NamedTuple):
    """ "again" is neither right nor wrong: the answer could not be judged as typed."""

    outcome: Literal["right", "wrong", "again"]
    message: str
    slip: str | None = None

    @property
    def headline(self) -> str:
        return {"right": "Right.", "wrong": "Not quite.", "again": "Try again."}[self.outcome]


def mark(part: Part, text: str) -> Verdict:
    match part:
        case Choice():
            return _mark_choice(part, text)
        case Calculation():
            return _mark_number(part, text)
        case Essay():
            return Verdict("again", "Compare your words with the model answer.")


def _mark_choice(part: Choice, text: str) -> Verdict:
    words = typed.plain_digits(text).strip("(). ").casefold()
    picked = [option for letter, option in part.lettered.items() if words == letter.casefold()] or [
        option for option in part.options if words == option.text.casefold().partition(":")[0]
    ]
    if len(picked) != 1:
        return Verdict("again", f"Choose {joined(part.lettered, 'or')}.")
    return Verdict("right" if picked[0].right else "wrong", picked[0].reply)


def _mark_number(part: Calculation, text: str) -> Verdict:
    try:
        given = _read(part, text)
    except InputError:
        return Verdict("again", f"Type {_expected_form(part)}.")
    metric, exact = part.estimate.metric, part.estimate.fraction
    assert exact is not None, "A question must have a rational answer."
    if _fits(given, exact, metric.unit):
        return Verdict("right", f"The answer is {part.answer}." if given.value != exact else "")
    if _rounds_to(given, exact):
        return Verdict("again", "That is rounded too far to tell. Give another digit or two.", "coarse")
    is_proportion = metric.unit is not Unit.AMOUNT
    if is_proportion and any(_fits(_scaled(given, by), exact, metric.unit) for by in (100, _WHOLE_PERCENT)):
        return Verdict("wrong", _percent_advice(given, metric.unit), "percent")
    # An exact match with another formula explains more than a near miss with this one.
    known = list(slips(part.estimate))
    slip = next((each for each in known if each.value == given.value), None)
    if not slip and given.step and given.value and trunc(exact / given.step) * given.step == given.value:
        message = "You cut the digits off. Round instead: if the next digit is 5 or more, go up."
        return Verdict("wrong", message, "cut_off")
    if slip := slip or next((each for each in known if _fits(given, each.value, metric.unit)), None):
        return Verdict("wrong", slip.message, slip.code)
    if part.is_count:
        return Verdict("wrong", "Fill in the matrix, and check that each row and column adds up.")
    return Verdict("wrong", "Write the formula down first, then put the numbers in.")


def _expected_form(part: Calculation) -> str:
    if part.is_count:
        return "a whole number"
    return {
        Unit.AMOUNT: "a number",
        Unit.PERCENT: "a percentage",
    }.get(part.estimate.metric.unit, "a decimal, a percentage or a fraction")


def _read(part: Calculation, text: str) -> Figure:
    """The answer on the metric's own scale. A line of working counts by its last step."""
    text = re.split("[=≈]", text)[-1].strip().removesuffix(".").casefold()
    text = text.removesuffix(part.unit.casefold()).replace("out of", "/").replace("÷", "/")
    text = re.sub("per ?cent$", "%", text)
    if part.is_count:
        return Figure(Fraction(typed.count(text, "answer")), Fraction(0), text)
    found = typed.figure(text, "answer")
    return _scaled(found, 100) if found.is_percent and part.estimate.metric.unit is Unit.PERCENT else found


def _scaled(given: Figure, factor: int | Fraction) -> Figure:
    return given._replace(value=given.value * factor, step=given.step * factor)


def _rounds_to(given: Figure, exact: Fraction) -> bool:
    return bool(given.step) and rounded(exact / given.step, 0) * given.step == given.value


def _fits(given: Figure, exact: Value, unit: Unit) -> bool:
    """Exact, or rounded to two significant figures or a whole percent, but never to none or all."""
    if not isinstance(exact, int | Fraction):
        return False
    if given.value == exact:
        return True
    whole = {Unit.AMOUNT: 0, Unit.PERCENT: 100}.get(unit, 1)
    is_fine = abs(given.value) >= 10 * given.step or given.step <= whole * _WHOLE_PERCENT
    return is_fine and given.value not in (0, whole) and _rounds_to(given, Fraction(exact))


def _percent_advice(given: Figure, unit: Unit) -> str:
    if unit is Unit.PERCENT:
        return "The digits are right, but not the size. Multiply the fraction by 100, once, for a percentage."
    if given.is_percent:
        return "The digits are right, but a decimal and a percentage are mixed. 0.5 is 50%, not 0.5%."
    return "The digits are right, but a decimal and a percentage are mixed. A percentage needs its % sign."
