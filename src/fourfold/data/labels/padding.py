"""Actual labels that mark a place with no case: the padding of tokens, and the void of a mask."""

from collections.abc import Sequence

from fourfold.data.labels import questions
from fourfold.data.labels.missing import Spellings, present
from fourfold.data.labels.rules import Rules
from fourfold.spelling import as_number, in_order

_PADDING, _VOID = "-100", "255"
_VOID_STANDS_BESIDE_UNDER = 200
_MANY_ANSWERS = 30


def refuse_padding(spellings: Spellings, sizes: Sequence[float], rules: Rules) -> None:
    """Asks about one that is never predicted, unless an option names it as a class."""
    for label in (_PADDING, _VOID):
        if label not in spellings[0] or label in rules.named or any(label in each for each in spellings[1:]):
            continue
        actual, *predictions = map(set, present(spellings, rules))
        cases = sum(size for text, size in zip(spellings[0], sizes, strict=True) if text == label)
        is_one_answer = cases == 1 and len(actual) >= _MANY_ANSWERS
        if cases and not is_one_answer and (label == _PADDING or _is_void(actual, predictions)):
            classes = dict.fromkeys([*rules.classes, *sorted(actual, key=in_order)])
            raise questions.ask_about_padding(label, list(classes))


def _is_void(actual: set[str], predictions: Sequence[set[str]]) -> bool:
    if actual == {"0", _VOID} and {"0", "1"} in predictions:  # Two codings of one black and white mask.
        return False
    numbers = map(as_number, actual - {_VOID})
    return all(number is not None and number < _VOID_STANDS_BESIDE_UNDER for number in numbers)
