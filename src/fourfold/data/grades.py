"""Reading columns that say whether each answer was right."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from fourfold.data.classified import Classified
from fourfold.data.clusters import members_of
from fourfold.data.coded import recoded
from fourfold.data.labels import NO_LABEL, Scheme
from fourfold.data.roles import CORRECT
from fourfold.data.tally import Tally
from fourfold.errors import InputError
from fourfold.spelling import FAMILIES, MISSING, Family, as_number, in_order, loosely, spelt
from fourfold.words import listed

RIGHT, WRONG = 0, 1

_PAIRS = (
    *FAMILIES,
    Family(("correct", "c"), ("incorrect", "i")),
    Family(("right",), ("wrong",)),
    Family(("pass", "passed"), ("fail", "failed")),
)
_GRADE_OF = {
    **{word: RIGHT for pair in _PAIRS for word in pair.positive},
    **{word: WRONG for pair in _PAIRS for word in pair.negative},
    **dict.fromkeys(MISSING, NO_LABEL),
}
_PARTLY = ("p", "partial")


def classify_grades(tally: Tally) -> Classified:
    """Every case is of the class `RIGHT`, and each model's grade stands for its prediction."""
    columns = [tally.keys[role] for role in CORRECT.among(tally.keys)]
    grades = [_grades(each.labels) for each in columns]
    scheme = Scheme(("right", "wrong"), ((RIGHT,), *grades), two_class=True)
    predictions = [recoded(column, places, np.int8) for column, places in zip(columns, grades, strict=True)]
    return Classified(scheme, np.full(len(tally), RIGHT, np.int8), predictions, tally.sums, members_of(tally))


def _grades(labels: Sequence[Any]) -> tuple[int, ...]:
    texts = list(map(spelt, labels))
    words = list(map(loosely, texts))
    known = _meanings(set(words) - MISSING)
    unknown = {text for text, word in zip(texts, words, strict=True) if word not in known}
    if unknown:
        raise _refusal(sorted(unknown, key=in_order))
    return tuple(known[word] for word in words)


def _meanings(words: set[str]) -> dict[str, int]:
    """-1 is wrong only beside 1, and a dash only beside a plus. Elsewhere they may mark an ungraded row."""
    known = dict(_GRADE_OF)
    if words <= {"1", "-1"}:
        known["-1"] = WRONG
    if not words <= {"+", "-"}:
        del known["-"]
    return known


def _refusal(unknown: Sequence[str]) -> InputError:
    verb = "is" if len(unknown) == 1 else "are"
    advice = "Use 1 and 0, true and false, C and I, or pass and fail. Leave an ungraded row empty."
    if any(map(_is_partial_credit, unknown)):
        advice = "Accuracy gives no partial credit. Choose a pass mark, and grade each row 1 or 0."
    return InputError(f"`--correct`: {listed(unknown)} {verb} neither right nor wrong. {advice}", "correct")


def _is_partial_credit(text: str) -> bool:
    number = as_number(text)
    return text.lower() in _PARTLY if number is None else 0 < number < 1
