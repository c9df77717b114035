"""With a positive class: which classes are positive, which negative, and which neither."""

from typing import NamedTuple

from fourfold.data.labels import questions
from fourfold.data.labels.markup import word_of
from fourfold.data.labels.matching import Matched
from fourfold.data.labels.rules import Rules
from fourfold.data.labels.vocabulary import Vocabulary
from fourfold.spelling import FAMILY_OF, SIGNED

_USUAL_POSITIVE = ("1",)
"""Any family's word for yes names that side of every family."""


class Sides(NamedTuple):
    """A column's positive classes and its negative ones. A class in neither counts as missing."""

    yes: set[str]
    no: set[str]

    @property
    def classes(self) -> set[str]:
        return self.yes | self.no


def divide(matched: Matched, rules: Rules) -> list[Sides]:
    """The sides of the actual column, then of each column of predictions."""
    if not rules.positive and not matched.actual.is_pure:
        raise questions.ask_for_positive(matched.actual.spellings, "The actual column also needs")
    positive = rules.positive or _USUAL_POSITIVE
    yes = matched.actual.named(positive) | matched.declared.named(positive)
    actual = Sides(yes, (matched.actual.classes | matched.declared.classes) - yes)

    sides = [actual]
    further: set[str] = set()
    for predicted in matched.predictions:
        said_yes = _positive_predictions(predicted, matched, actual, rules)
        said = Sides(said_yes, predicted.classes - said_yes)
        unanswered = _plainly_unanswered(predicted, said, actual, rules)
        if not unanswered:
            unanswered = _beyond_two_classes(said, actual)
            further |= unanswered
        sides.append(Sides(said.yes, said.no - unanswered))
    if further and not (rules.missing or rules.classes):
        classes = matched.names_of(actual.classes)
        raise questions.ask_about_further_predictions(classes, matched.names_of(further))
    if len(actual.yes) > 1 and not any(side.no for side in sides):
        raise questions.ask_for_a_negative(matched.names_of(actual.yes))
    return sides


def _positive_predictions(predicted: Vocabulary, matched: Matched, actual: Sides, rules: Rules) -> set[str]:
    if not rules.predicted_positive:
        return predicted.named(rules.positive or _USUAL_POSITIVE)
    if named := predicted.named(rules.predicted_positive):
        return named
    # The option names none of these. They may be coded as the actual column, or as a model that it does name.
    if len(actual.classes) > 1 and predicted.classes >= actual.classes:
        return actual.yes
    named_models = [each for each in matched.predictions if each.named(rules.predicted_positive)]
    if not named_models or any(predicted.classes & each.classes for each in named_models):
        return set()
    if not predicted.classes or predicted.classes & actual.classes:
        return predicted.classes & actual.yes
    raise questions.ask_for_each_positive(predicted.spellings)


def _plainly_unanswered(predicted: Vocabulary, said: Sides, actual: Sides, rules: Rules) -> set[str]:
    """The predictions that cannot be a class: they are not declared, or stand beside a known pair."""
    has_own_coding = not said.yes <= actual.yes or (rules.predicted_positive and not said.yes)
    if rules.classes and not has_own_coding:
        return said.no - actual.classes
    others = said.no & predicted.others
    if predicted.is_one_side(said.yes) and others.isdisjoint(actual.classes):
        return others
    return set()


def _beyond_two_classes(said: Sides, actual: Sides) -> set[str]:
    """The predictions other than the two actual classes. Each may be a class, or a failure to answer."""
    if len(actual.yes) == len(actual.no) == 1 and actual.no <= said.no:
        return said.no - actual.classes
    return set()


def pooled(matched: Matched, sides: list[Sides]) -> list[str]:
    """The labels that together make the negative class, if there are several."""
    actual, *predictions = sides
    rest = set(actual.no)
    for said in predictions:
        if len(said.no) > 1 or said.yes == actual.yes:
            rest |= said.no
    return matched.names_of(rest) if len(rest) > 1 else []


def side_names(matched: Matched, actual: Sides, rules: Rules) -> tuple[str, str]:
    """What to call the two sides, even if one never occurs."""
    yes_name, no_name = _usual_names(matched, (rules.positive or _USUAL_POSITIVE)[0])
    if actual.yes:
        yes_name = " or ".join(sorted(matched.names_of(actual.yes)))
    if len(actual.no) == 1:
        [no_name] = matched.names_of(actual.no)
    return yes_name, no_name


def _usual_names(matched: Matched, positive: str) -> tuple[str, str]:
    if not (matched.is_yes_or_no and matched.family):
        return positive, "other"
    word = word_of(positive)
    means_yes = word not in FAMILY_OF.get(word, SIGNED).negative
    yes, no = matched.family.usual(means_yes), matched.family.usual(not means_yes)
    return matched.names.get(yes, yes), matched.names.get(no, no)
