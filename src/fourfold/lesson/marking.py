"""Marking a typed answer. Any text at all gets feedback."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import trunc
from typing import Literal, NamedTuple

from fourfold.errors import InputError
from fourfold.lesson.questions import Calculation, Essay, MultipleChoice, QuestionPart
from fourfold.lesson.slips import slips
from fourfold.numbers import typed
from fourfold.numbers.display import Unit, rounded
from fourfold.numbers.exact import Value
from fourfold.numbers.typed import Figure
from fourfold.words import joined

_WHOLE_PERCENT = Fraction(1, 100)


class Feedback(NamedTuple):
    """The outcome is "again" when the answer could not be judged as typed."""

    outcome: Literal["right", "wrong", "again"]
    message: str
    slip: str | None = None

    @property
    def headline(self) -> str:
        return {"right": "Right.", "wrong": "Not quite.", "again": "Try again."}[self.outcome]


def mark_answer(part: QuestionPart, text: str) -> Feedback:
    match part:
        case MultipleChoice():
            return _mark_choice(part, text)
        case Calculation():
            return _mark_number(part, text)
        case Essay():
            return Feedback("again", "Compare your words with the model answer.")


def _mark_choice(part: MultipleChoice, text: str) -> Feedback:
    words = typed.plain_digits(text).strip("(). ").casefold()
    by_letter = [each for letter, each in part.lettered.items() if words == letter.casefold()]
    by_words = [each for each in part.alternatives if words == each.text.casefold().partition(":")[0]]
    picked = by_letter or by_words
    if len(picked) != 1:
        return Feedback("again", f"Choose {joined(part.lettered, 'or')}.")
    return Feedback("right" if picked[0].right else "wrong", picked[0].reply)


def _mark_number(part: Calculation, text: str) -> Feedback:
    try:
        meanings = _meanings(part, text)
    except InputError:
        return Feedback("again", f"Type {_expected_form(part)}.")
    unit, exact = part.estimate.metric.unit, part.estimate.fraction
    assert exact is not None, "A question must have a rational answer."
    if unit is Unit.AMOUNT and meanings[0].is_percent:
        return Feedback("wrong", f"This answer is not a percentage. Give {_expected_form(part)}.", "percent")
    if any(given.value == exact for given in meanings):
        return Feedback("right", "")
    if any(_fits(given, exact, unit) for given in meanings):
        return Feedback("right", f"The answer is {part.answer}.")
    if any(_rounds_to(given, exact) for given in meanings):
        return Feedback("again", "That is rounded too far to tell. Give another digit or two.", "coarse")
    if slip := _slip_made(part, meanings, exact):
        return slip
    if part.is_count:
        return Feedback("wrong", "Fill in the matrix, and check that each row and column adds up.")
    return Feedback("wrong", "Write the formula down first, then put the numbers in.")


def _slip_made(part: Calculation, meanings: Sequence[Figure], exact: Fraction) -> Feedback | None:
    """The best account of a number that is not right: an exact match explains more than a rounded one."""
    unit, known = part.estimate.metric.unit, list(slips(part.estimate))
    likely = [slip for slip in known if slip.is_likely]
    for slip, given in product(likely, meanings):
        if slip.value == given.value:
            return Feedback("wrong", slip.message, slip.code)
    for given in meanings:
        if _is_out_by_a_hundred(given, exact, unit):
            return Feedback("wrong", _percent_advice(given), "percent")
    for slip, given in product(likely, meanings):
        if _fits(given, slip.value, unit):
            return Feedback("wrong", slip.message, slip.code)
    if any(_is_cut_from(given, exact) for given in meanings):
        message = "You cut the digits off. Round instead: if the next digit is 5 or more, go up."
        return Feedback("wrong", message, "cut_off")
    for slip, given in product(known, meanings):
        if _fits(given, slip.value, unit):
            return Feedback("wrong", slip.message, slip.code)
    return None


def _expected_form(part: Calculation) -> str:
    if part.is_count:
        return "a whole number"
    if part.estimate.metric.unit is Unit.AMOUNT:
        return f"a number of {part.unit}" if part.unit else "a number"
    return "a decimal, a percentage or a fraction"


def _meanings(part: Calculation, text: str) -> list[Figure]:
    """What an answer may mean, on the metric's own scale. A line of working counts by its last step.

    Where a percentage is asked for, 98 and 0.98 both mean 98%.
    """
    text = re.split("[=≈]", text)[-1].strip().removesuffix(".").casefold()
    text = text.removesuffix(part.unit.casefold()).replace("out of", "/").replace("÷", "/")
    text = re.sub("per ?cent$", "%", text)
    if part.is_count:
        return [Figure(Fraction(typed.count(text, "answer")), Fraction(0), text)]
    found = typed.figure(text, "answer")
    if part.estimate.metric.unit is not Unit.PERCENT:
        return [found]
    in_percent = _scaled(found, 100)
    return [in_percent] if found.is_percent else [found, in_percent]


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


def _is_cut_from(given: Figure, exact: Fraction) -> bool:
    return bool(given.step and given.value) and trunc(exact / given.step) * given.step == given.value


def _is_out_by_a_hundred(given: Figure, exact: Fraction, unit: Unit) -> bool:
    if unit is Unit.AMOUNT:
        return False
    return any(_fits(_scaled(given, factor), exact, unit) for factor in (100, _WHOLE_PERCENT))


def _percent_advice(given: Figure) -> str:
    mixed = "The digits are right, but a decimal and a percentage are mixed."
    if given.is_percent:
        return f"{mixed} 0.5 is 50%, not 0.5%."
    return f"{mixed} Multiply a decimal by 100, once, and give it a % sign."
