"""The order of ordered classes: that which was declared, or else that of their numbers."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from math import nan
from typing import Any

from fourfold.data.labels import questions
from fourfold.data.labels.matching import Matched
from fourfold.data.labels.rules import Rules
from fourfold.errors import InputError
from fourfold.spelling import MISSING, as_number, in_order, loosely, spelt


def refuse_unordered(matched: Matched, rules: Rules) -> None:
    """Classes that were not declared must be numbers that leave no doubt about the steps."""
    if rules.classes:
        _refuse_repeats(len(matched.declared.classes), rules.classes)
        return
    if matched.is_yes_or_no:  # They are one step apart whichever comes first.
        return
    names = matched.names_of(matched.names)
    numbers = [number for name in names if (number := as_number(name)) is not None]
    if len(set(numbers)) < len(names):
        raise questions.ask_for_order(names)
    if scale := _scale_with_gaps(numbers):
        written = dict(zip(numbers, names, strict=True))
        raise questions.ask_about_steps(
            names, [written.get(each) or f"{each.normalize():f}" for each in scale]
        )


def places_on_scale(labels: Sequence[Any], scale: Sequence[str]) -> list[float]:
    """Each label's place, from 1, or NaN if it is missing. With no scale, numbers stand for themselves."""
    texts = list(map(spelt, labels))
    places = {loosely(name): float(place) for place, name in enumerate(scale, 1)}
    _refuse_repeats(len(places), scale)
    if not scale:
        places = {loosely(text): float(number) for text in texts if (number := as_number(text)) is not None}
    known = places.keys() | MISSING
    outside = sorted({text for text in texts if loosely(text) not in known}, key=in_order)
    if outside and scale:
        raise questions.ask_for_place(outside, scale)
    if outside:
        raise questions.ask_for_order(outside)
    return [places.get(loosely(text), nan) for text in texts]


def _refuse_repeats(distinct: int, scale: Sequence[str]) -> None:
    if distinct < len(scale):
        raise InputError("`--classes` names a class twice. Give each one place in the order.", "classes")


def _scale_with_gaps(numbers: Sequence[Decimal]) -> list[Decimal]:
    """The even scale of which the rising numbers fill more than half but not all, if there is one."""
    gaps = [high - low for low, high in pairwise(numbers)]
    if not gaps:
        return []
    step = min(gaps)
    size = (numbers[-1] - numbers[0]) / step + 1
    if not len(numbers) < size < 2 * len(numbers) or any(gap % step for gap in gaps):
        return []
    return [numbers[0] + place * step for place in range(int(size))]
