"""Actual labels that mark a place with no case: the padding of tokens, the void of a mask, or a dash."""

import re
from collections.abc import Sequence

from fourfold.data.labels import questions
from fourfold.data.labels.missing import Spellings, present
from fourfold.data.labels.rules import Rules
from fourfold.spelling import as_number, in_order

_PADDING, _VOID = "-100", "255"
_VOID_STANDS_BESIDE_UNDER = 200
_MANY_ANSWERS = 30
_PLACEHOLDER = re.compile("[-.–—_]+")


def refuse_padding(spellings: Spellings, sizes: Sequence[float], rules: Rules) -> None:
    """Asks about one, unless an option names it as a class."""
    suspects = {_PADDING, _VOID}.intersection(spellings[0])
    if not rules.labels and not rules.positive:  # Those say what a further label is.
        suspects.update(filter(_PLACEHOLDER.fullmatch, spellings[0]))
    for label in sorted(suspects - rules.named):
        actual, *predictions = map(set, present(spellings, rules))
        cases = sum(size for text, size in zip(spellings[0], sizes, strict=True) if text == label)
        is_one_answer = cases == 1 and len(actual) >= _MANY_ANSWERS
        if cases and not is_one_answer and _seems_padding(label, actual, predictions):
            classes = dict.fromkeys([*rules.classes, *sorted(actual, key=in_order)])
            raise questions.ask_about_padding(label, list(classes))


def _seems_padding(label: str, actual: set[str], predictions: Sequence[set[str]]) -> bool:
    """A dash is a class among other signs. A number that is predicted too must stand apart from the rest."""
    is_predicted = any(label in each for each in predictions)
    if _PLACEHOLDER.fullmatch(label):
        others = actual - {label}
        return not is_predicted and len(others) > 1 and all(re.search(r"\w", text) for text in others)
    if is_predicted and not _are_numbered(actual - {_PADDING, _VOID}):
        return False
    return label == _PADDING or _is_void(actual, predictions)


def _are_numbered(classes: set[str]) -> bool:
    """Whether they count up from 0 or 1, as the greys of a mask and the points of a scale need not."""
    return all(map(str.isdecimal, classes)) and "1" in classes and not classes.isdisjoint({"0", "2"})


def _is_void(actual: set[str], predictions: Sequence[set[str]]) -> bool:
    if actual == {"0", _VOID} and {"0", "1"} in predictions:  # Two codings of one black and white mask.
        return False
    numbers = map(as_number, actual - {_VOID})
    return all(number is not None and number < _VOID_STANDS_BESIDE_UNDER for number in numbers)
