"""Deciding the classes, and which one each raw label belongs to."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from fourfold.data.coded import MAX_LABELS, TooManyLabels
from fourfold.data.labels import questions
from fourfold.data.labels.rules import Rules
from fourfold.data.labels.vocabulary import Vocabulary, are_pure, vocabularies
from fourfold.data.spelling import FAMILY_OF, SIGNED, in_order, loosely, spelt

NO_LABEL = -1
POSITIVE, NEGATIVE = 0, 1
_SHORT_LIST = 64


class Scheme(NamedTuple):
    """The classes, and for each column the class of each raw label, or `NO_LABEL`.

    If `two_class`, the classes are the positive and the negative. `strays` are predictions that were
    neither, and so count as missing; `actual_strays` are such actual labels. `rest` are the labels pooled
    as the negative class, when there are several.
    """

    classes: tuple[str, ...]
    columns: tuple[tuple[int, ...], ...]
    two_class: bool
    strays: tuple[str, ...] = ()
    actual_strays: tuple[str, ...] = ()
    rest: tuple[str, ...] = ()


def reconcile(columns: Sequence[Sequence[Any]], rules: Rules, sizes: Sequence[float]) -> Scheme:
    """The scheme for the distinct labels of the actual column, then of each column of predictions.

    `sizes` are the cases that hold each actual label.
    """
    texts = tuple(tuple(map(spelt, labels)) for labels in columns)
    return (_remembered if sum(map(len, texts)) < _SHORT_LIST else _reconcile)(texts, rules)


def _reconcile(texts: tuple[tuple[str, ...], ...], rules: Rules) -> Scheme:
    exact, kept = rules.is_exact(), rules.named | questions.classes_called_na(texts, rules)
    *columns, declared = every = vocabularies([*texts, rules.classes], kept, exact, bool(rules.positive))
    actual, *predictions = columns
    for predicted in predictions:
        questions.refuse_scores(predicted, actual.classes | declared.classes, rules)
    for each in columns:
        if rules.labels is None and not exact and len(each.classes) < len(each.keys):
            others = {text: key for text, key in each.keys.items() if not (each.sided and key in _SIDE_KEYS)}
            questions.refuse_mixed_spellings(
                each.keys if each.mixed else others, "actual" if each is actual else "predicted"
            )
    questions.refuse_undeclared(actual, declared)
    # A class goes by its declared spelling, or else by the actual column's.
    names = {
        key: text
        for each in (*predictions, actual, declared)
        for text, key in sorted(each.keys.items(), reverse=True)
    }
    if len(names) > MAX_LABELS:
        raise TooManyLabels
    if rules.positive or rules.predicted_positive or are_pure(every):
        yes, no = _actual_sides(every, rules)
        sides = [_places(yes, no), *(_predicted_sides(each, every, yes, no, rules) for each in predictions)]
        strays = {
            text
            for each, side in zip(columns, sides, strict=True)
            for text, key in each.keys.items()
            if key not in side
        }
        codes = tuple(map(_codes, texts, columns, sides))
        return Scheme(_side_names(every, yes, no, names, rules), codes, True, tuple(sorted(strays)))
    for predicted in predictions if not (declared.keys or exact) else ():
        questions.refuse_different_coding(actual, predicted)
    order = dict.fromkeys([*declared.keys.values(), *sorted(names, key=lambda key: in_order(names[key]))])
    places = {key: place for place, key in enumerate(order)}
    codes = tuple(_codes(raw, each, places) for raw, each in zip(texts, columns, strict=True))
    return Scheme(tuple(names[key] for key in order), codes, two_class=False)


_remembered = lru_cache(maxsize=256)(_reconcile)
_SIDE_KEYS = {*FAMILY_OF, *SIGNED.negative}
_USUAL_POSITIVE = ("1",)
"""Any family's word for yes names that side of every family."""


def _actual_sides(every: Sequence[Vocabulary], rules: Rules) -> tuple[set[str], set[str]]:
    """The positive classes and the negative ones, among those that occur as actual or were declared."""
    actual, *predictions, declared = every
    if not rules.positive and not are_pure([actual]):
        raise questions.ask_for_positive(actual.spellings, "The actual column also needs")
    questions.refuse_unseen(
        rules.positive, [actual, declared] if rules.predicted_positive else every, "positive"
    )
    questions.refuse_unseen(rules.predicted_positive, [*predictions, declared], "predicted_positive")
    asked = rules.positive or _USUAL_POSITIVE
    yes = actual.named(asked) | declared.named(asked)
    return yes, (actual.classes | declared.classes) - yes


def _predicted_sides(
    predicted: Vocabulary, every: Sequence[Vocabulary], yes: set[str], no: set[str], rules: Rules
) -> dict[str, int]:
    """The side of each predicted class. One that is left out is neither."""
    said_yes = predicted.named(rules.predicted_positive or rules.positive or _USUAL_POSITIVE)
    said_no = predicted.classes - said_yes
    each_has_its_own = yes and said_yes and not yes & said_yes
    if not (
        are_pure(every) or rules.classes or predicted.exact or rules.predicted_positive or each_has_its_own
    ):
        questions.refuse_different_coding(every[0], predicted, rules.positive)
    # Beside the actual column's own negative label, any further prediction is a failure to answer.
    if len(yes) == len(no) == 1 and (no <= said_no or (rules.classes and said_yes <= yes)):
        said_no = no
    return _places(said_yes, said_no)


def _side_names(
    every: Sequence[Vocabulary], yes: set[str], no: set[str], names: Mapping[str, str], rules: Rules
) -> tuple[str, str]:
    """What to call the two sides, even if one never occurs."""
    asked = (rules.positive or _USUAL_POSITIVE)[0]
    usual = [asked, "other"]
    if are_pure(every) and (family := next((each.family for each in every if each.family), None)):
        is_swapped = loosely(asked) in FAMILY_OF.get(loosely(asked), SIGNED).negative
        usual = [names.get(side[0], side[0]) for side in (family[::-1] if is_swapped else family)]
    return " or ".join(sorted(names[key] for key in yes)) or usual[0], names[min(no)] if len(
        no
    ) == 1 else usual[1]


def _places(yes: set[str], no: set[str]) -> dict[str, int]:
    return dict.fromkeys(no, NEGATIVE) | dict.fromkeys(yes, POSITIVE)


def _codes(texts: Sequence[str], column: Vocabulary, places: Mapping[str, int]) -> tuple[int, ...]:
    return tuple(places.get(column.keys.get(text, ""), NO_LABEL) for text in texts)
