"""Whether accuracy is a fair summary of a table, with any number of classes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import sqrt

from fourfold.findings.classes import ClassCount, Voice, accuracy_of, baseline_of
from fourfold.findings.finding import Finding
from fourfold.words import capitalised, class_name, joined

HIGH = Fraction(2, 3)
"""An accuracy or a baseline that sounds good."""
POOR_BALANCED_ACCURACY = Fraction(3, 5)
RECALL_GAP = Fraction(1, 8)
BALANCED_GAP = Fraction(1, 20)
USEFUL_RECALL = Fraction(7, 10)
SMALL_GAIN = Fraction(1, 10)


@dataclass(frozen=True)
class Overview:
    """A table with some cases. `classes` are those that occur, and `balanced` is their mean recall.

    `answered` names the classes that are predicted, with None for "no answer".
    """

    classes: Sequence[ClassCount]
    answered: Sequence[str | None]
    balanced: Fraction
    voice: Voice

    @cached_property
    def accuracy(self) -> Fraction:
        return accuracy_of(self.classes)

    @cached_property
    def baseline(self) -> Fraction:
        return baseline_of(self.classes)

    @cached_property
    def commonest(self) -> ClassCount:
        return max(self.classes, key=lambda each: each.cases)

    @cached_property
    def weakest(self) -> ClassCount:
        """Of the classes with no more than the mean recall, the one that falls short on most evidence."""

        def shortfall(each: ClassCount) -> float:
            return (float(self.accuracy) - each.found / each.cases) * sqrt(sum(each.trials))

        if len(self.classes) <= 2:
            return min(self.classes, key=lambda each: each.recall)
        ceiling = float(self.balanced) + 1e-9
        return max((each for each in self.classes if each.found / each.cases <= ceiling), key=shortfall)

    @property
    def is_near_baseline(self) -> bool:
        return self.accuracy - self.baseline < SMALL_GAIN * (1 - self.baseline)

    @property
    def is_flattered(self) -> bool:
        if self.accuracy >= HIGH and self.balanced < POOR_BALANCED_ACCURACY:
            return True
        if len(self.classes) <= 2:
            return self.accuracy - self.weakest.recall >= RECALL_GAP
        return self.accuracy - self.balanced >= BALANCED_GAP

    @property
    def word(self) -> str:
        return "overall agreement" if self.voice.comparator else "accuracy"

    @property
    def score(self) -> str:
        return self.voice.percent(self.accuracy)

    @property
    def always(self) -> str:
        answer = class_name(self.commonest.name)
        return f"always answering {answer} would score {self.voice.percent(self.baseline)}"

    @property
    def instead(self) -> str:
        """The figures to read in place of accuracy."""
        voice = self.voice
        if len(self.classes) > 2:
            return (
                f"balanced {voice.measure} ({voice.percent(self.balanced)}) and each class's {voice.recall}"
            )
        return joined(
            f"{voice.recall_label(each.name)} ({voice.percent(each.recall)})" for each in self.classes
        )


def about_accuracy(overview: Overview, weakness: Finding | None) -> Iterator[Finding]:
    """The findings that any table can have, and its `weakness`: a weak class or predictive value."""
    if len(overview.answered) == 1:
        yield Finding("constant_prediction", _constant(overview))
    if len(overview.classes) == 1:
        yield Finding("one_class", _one_class(overview))
    if message := _misleading(overview, weakness):
        yield Finding("misleading_accuracy", message)
    if weakness:
        yield weakness
    if overview.is_near_baseline:
        standing = "barely above" if overview.accuracy > overview.baseline else "no better than"
        yield Finding(
            "near_baseline",
            f"{capitalised(overview.word)} of {overview.score} is {standing} the baseline: "
            f"{overview.always}. Look at {overview.instead}.",
        )


def _constant(overview: Overview) -> str:
    answer = overview.answered[0]
    if answer is None:
        return "No case has an answer, so each counts as wrong. Check the column of predictions."
    name = class_name(answer)
    message = (
        f"It only ever answers {name}, so its {overview.score} {overview.word} shows no skill: "
        f"that is just the share of cases that are {name}."
    )
    return message if len(overview.classes) == 1 else f"{message} Look at {overview.instead} instead."


def _one_class(overview: Overview) -> str:
    name = class_name(overview.commonest.name)
    truth = f"{name} by the comparator" if overview.voice.comparator else f"actually {name}"
    return (
        f"Every case is {truth}, so the {overview.score} {overview.word} says nothing about any other class. "
        "Test on cases of each class."
    )


def _misleading(overview: Overview, weakness: Finding | None) -> str | None:
    word = capitalised(overview.word)
    if overview.is_flattered:
        return _flatters(overview, weakness)
    if len(overview.classes) == 1:
        return f"{word} is the wrong summary when only one class occurs: {overview.always}."
    if len(overview.answered) == 1:
        return f"{word} is the wrong summary when the answer never varies: {overview.always}."
    if overview.accuracy <= overview.baseline and all(
        each.recall >= USEFUL_RECALL for each in overview.classes
    ):
        return _wrong_summary(overview, weakness)
    return None


def _flatters(overview: Overview, weakness: Finding | None) -> str:
    word = capitalised(overview.word)
    is_poor = overview.accuracy < HIGH and overview.accuracy <= overview.baseline
    opening = f"{word} is low, and hides worse" if is_poor else f"{word} flatters this result"
    baseline_matters = overview.baseline >= HIGH or overview.is_near_baseline
    baseline = f", and {overview.always}" if baseline_matters else ""
    if weakness and len(overview.classes) > 2:
        balanced = overview.voice.percent(overview.balanced)
        return (
            f"{opening}: balanced {overview.voice.measure} is only {balanced}{baseline}. {weakness.message}"
        )
    return (
        f"{opening}: {overview.voice.missed(overview.weakest)}{baseline}. Look at {overview.instead} instead."
    )


def _wrong_summary(overview: Overview, weakness: Finding | None) -> str:
    """What an answer is worth comes first, so that a high recall is not read as praise."""
    voice = overview.voice
    rarer = [each for each in overview.classes if each is not overview.commonest]
    doubtful = min(rarer, key=lambda each: each.precision)
    worth = weakness.message if weakness else f"{capitalised(voice.wrong_answers(doubtful))}."
    verb = "clear" if voice.is_negative(doubtful.name) else "find"
    if voice.comparator:
        verb = "confirm"
    return (
        f"{capitalised(overview.word)} is the wrong summary here. {worth} "
        f"It {verb}s {voice.percent(doubtful.recall)} of "
        f"{voice.case_noun(doubtful.name)}s; {overview.always} and {verb} none."
    )
