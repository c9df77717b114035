"""The order of ordered classes: that which was declared, or else that of their numbers."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from fourfold.data.labels import questions
from fourfold.data.labels.matching import Matched
from fourfold.data.labels.rules import Rules
from fourfold.data.spelling import as_number
from fourfold.errors import InputError


def refuse_unordered(matched: Matched, rules: Rules) -> None:
    """Every class must have a place on the scale."""
    if rules.classes:
        if outside := matched.names.keys() - matched.declared.classes:
            raise questions.ask_for_place(matched.names_of(outside), rules.classes)
        if len(matched.declared.classes) < len(rules.classes):
            raise InputError("`--classes` names a class twice. Give each one place in the order.", "classes")
        return
    names = matched.names_of(matched.names)
    numbers = [number for name in names if (number := as_number(name)) is not None]
    # Yes and no are one step apart whichever comes first.
    if matched.is_yes_or_no:
        return
    if len(set(numbers)) < len(names):
        raise questions.ask_for_order(names)
    if scale := _scale_with_gaps(numbers):
        written = dict(zip(numbers, names, strict=True))
        raise questions.ask_about_gaps(
            names, [written.get(each) or f"{each.normalize():f}" for each in scale]
        )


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
