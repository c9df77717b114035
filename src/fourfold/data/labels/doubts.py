"""The signs that labels have more than one reading. Each raises its question."""

import re

from fourfold.data.labels import questions
from fourfold.data.labels.markup import word_of
from fourfold.data.labels.matching import Matched
from fourfold.data.labels.rules import Rules
from fourfold.data.labels.vocabulary import Vocabulary
from fourfold.errors import BatchQuestion, InputError
from fourfold.spelling import as_number, in_order

_MANY_NUMBERS = 5
_BETWEEN_CELLS = re.compile(r"[\t\n\r]")


def refuse_doubtful(matched: Matched, gaps: set[str], rules: Rules) -> None:
    """Asks the first question that the labels raise. No answer to one hides the need for a later one.

    `gaps` are the words for a missing label that may be a class.
    """
    for predicted in matched.predictions:
        _refuse_fractions(predicted, matched, rules)
        _refuse_whole_scores(predicted, matched, rules)
    _refuse_unseen_positives(matched, rules)
    to_check = [each for each in matched.predictions if _should_share_coding(each, matched, rules)]
    for predicted in to_check:
        if _share_nothing(matched.actual, predicted):
            raise _coding_question(predicted, matched, rules)
    if gaps:
        raise _gap_question(gaps, matched)
    if rules.labels is None:
        _refuse_mixed_spellings(matched.actual, "actual", matched)
        for predicted in matched.predictions:
            _refuse_mixed_spellings(predicted, "predicted", matched)
    if rules.labels != "exact" and not rules.classes:
        _refuse_run_together(matched)
    _refuse_undeclared(matched, rules)
    for predicted in to_check:
        if _seems_recoded(matched.actual, predicted, rules):
            raise _coding_question(predicted, matched, rules)


def _refuse_fractions(predicted: Vocabulary, matched: Matched, rules: Rules) -> None:
    """Fractional predictions are scores, unless half of them or more are known to be classes."""
    fractions = [text for text in predicted.keys if _is_fraction(text)]
    if not fractions:
        return
    classes = matched.actual.classes | matched.declared.classes
    known = classes | predicted.named(rules.named)
    unknown = [text for text in fractions if predicted.keys[text] not in known]
    if 2 * len(unknown) <= len(fractions):
        return
    message = questions.point_to_scores(unknown, "If they are readings, use measure.")
    if any("." in key for key in classes):  # The classes are fractions too, and a small batch may lack some.
        raise BatchQuestion(message, "predicted")
    raise InputError(message, "predicted")


def _is_fraction(text: str) -> bool:
    number = None if text.isalnum() else as_number(text.removesuffix("%"))
    return number is not None and number != number.to_integral_value()


def _refuse_whole_scores(predicted: Vocabulary, matched: Matched, rules: Rules) -> None:
    """Many numbers against two actual classes are scores, such as ratings from 1 to 5."""
    if len(matched.actual.classes) != 2 or not _should_share_coding(predicted, matched, rules):
        return
    numbers = {key for key in predicted.classes if as_number(key.removesuffix("%")) is not None}
    if len(numbers) >= _MANY_NUMBERS:
        unknown = predicted.spellings_of(numbers - matched.actual.classes)
        message = questions.point_to_scores(unknown, "If they are classes, declare them with `--classes`.")
        raise BatchQuestion(message, "predicted")


def _should_share_coding(predicted: Vocabulary, matched: Matched, rules: Rules) -> bool:
    """Whether nothing yet says how these predictions relate to the actual labels."""
    if not matched.actual.keys or not predicted.keys or matched.is_yes_or_no:
        return False
    if rules.classes or rules.predicted_positive or predicted.exact:
        return False
    yes, said_yes = matched.actual.named(rules.positive), predicted.named(rules.positive)
    each_has_its_own = yes and said_yes and yes.isdisjoint(said_yes)
    return not each_has_its_own


def _share_nothing(actual: Vocabulary, predicted: Vocabulary) -> bool:
    """NA may mean missing, so it is no sign of one coding unless a column holds nothing else."""
    if {"na"} in (actual.classes, predicted.classes):
        return False
    return actual.classes & predicted.classes <= {"na"}


def _seems_recoded(actual: Vocabulary, predicted: Vocabulary, rules: Rules) -> bool:
    """Whether columns that share a class look differently coded all the same."""
    if predicted.classes <= actual.classes:
        return False
    if len(actual.classes) == len(predicted.classes) == 2:
        return True
    negative = actual.classes - actual.named(rules.positive)
    if len(actual.classes) == 2 and len(negative) == 1 and negative.isdisjoint(predicted.classes):
        return True
    return _is_shifted(actual.classes, predicted.classes)


def _is_shifted(actual: set[str], predicted: set[str]) -> bool:
    """Whether the predictions are the actual numbers, counted from one more or one less."""
    if not all(key.removeprefix("-").isdecimal() and len(key) < 20 for key in actual | predicted):
        return False
    truth, said = set(map(int, actual)), set(map(int, predicted))
    for step in (-1, 1):
        moved = {number + step for number in said}
        # With many classes, a model may never predict some of them.
        fits_part = len(moved) >= _MANY_NUMBERS and moved < truth
        if moved == truth or fits_part:
            return True
    return False


def _coding_question(predicted: Vocabulary, matched: Matched, rules: Rules) -> BatchQuestion:
    actual = matched.actual
    positive = matched.names_of(actual.named(rules.positive))
    readings = {}
    # Labels with nothing in common cannot be right as they stand: every prediction would be wrong.
    if not _share_nothing(actual, predicted):
        readings["The labels are right as they stand"] = matched.names_of(matched.names)
        if positive:
            readings["Any other prediction means no answer"] = matched.names_of(actual.classes)
    return questions.ask_about_coding(actual.spellings, predicted.spellings, positive, readings)


def _gap_question(spellings: set[str], matched: Matched) -> BatchQuestion:
    keys = set(map(word_of, spellings))
    others = matched.names_of(matched.actual.classes - keys) or matched.names_of(matched.names.keys() - keys)
    return questions.ask_about_gap(matched.names_of(keys), others, matched.is_spelt_alike)


def _refuse_run_together(matched: Matched) -> None:
    """A class with more after a tab or line break is seldom another class, unless both sides use it."""
    predicted = {key for each in matched.predictions for key in each.classes}
    for key in sorted(matched.actual.classes ^ predicted):
        first, *rest = _BETWEEN_CELLS.split(matched.names[key])
        if rest and word_of(first) != key and word_of(first) in matched.names:
            classes = matched.names_of(matched.actual.classes)
            raise questions.ask_about_run(matched.names[key], first, classes, matched.is_spelt_alike)


def _refuse_mixed_spellings(column: Vocabulary, role: str, matched: Matched) -> None:
    """Y and yes need no question. Yes and 1 do, and so do Cat and cat."""
    if len(column.classes) == len(column.keys):
        return
    may_differ = all(_share_spellings(matched.actual, each) for each in matched.predictions)
    keys = column.keys
    if column.translated:
        if mixed := column.mixed_spellings:
            raise questions.ask_if_same(mixed[0], mixed[1], role, may_differ)
        keys = {text: key for text, key in keys.items() if text not in column.sides}
    questions.refuse_mixed_spellings(keys, role, may_differ)


def _share_spellings(actual: Vocabulary, predicted: Vocabulary) -> bool:
    """Whether each class that is in both columns has a spelling that is in both."""
    spelt_alike = {key for text, key in actual.keys.items() if text in predicted.keys}
    return actual.classes & predicted.classes <= spelt_alike


def _refuse_undeclared(matched: Matched, rules: Rules) -> None:
    if rules.classes and rules.ordered and (unplaced := matched.names.keys() - matched.declared.classes):
        raise questions.ask_for_place(matched.names_of(unplaced), rules.classes)
    outside = matched.actual.classes - matched.declared.classes
    if rules.classes and outside:
        raise questions.ask_to_declare(matched.names_of(outside), rules.classes)


def _refuse_unseen_positives(matched: Matched, rules: Rules) -> None:
    """A positive label must occur, or be declared."""
    for_actual = [matched.actual, matched.declared]
    for_predicted = [*matched.predictions, matched.declared]
    searched = for_actual if rules.predicted_positive else matched.every
    for label in rules.positive:
        if not _occurs(label, searched):
            offered = _spellings(for_actual) or _spellings(searched)
            raise questions.ask_for_another(label, offered, "positive")
    for label in rules.predicted_positive:
        if not _occurs(label, for_predicted):
            raise questions.ask_for_another(label, _spellings(for_predicted), "predicted_positive")


def _occurs(label: str, columns: list[Vocabulary]) -> bool:
    """A word for yes need not occur in columns that only ever say no."""
    is_yes_or_no = Vocabulary.of([label], exact=False).is_pure
    if is_yes_or_no and all(each.is_pure for each in columns):
        return True
    return any(each.named([label]) for each in columns)


def _spellings(columns: list[Vocabulary]) -> list[str]:
    return sorted({text for each in columns for text in each.keys}, key=in_order)
