"""The signs that labels have more than one reading, and the question that each one raises."""

from collections.abc import Collection, Mapping, Sequence

from fourfold.data.labels.rules import Rules
from fourfold.data.labels.vocabulary import Vocabulary, are_pure
from fourfold.data.spelling import FAMILY_OF, MISSING, as_number, in_order, loosely
from fourfold.errors import BatchQuestion, Choice, InputError, option
from fourfold.words import listed, quoted


def classes_called_na(columns: Sequence[Sequence[str]], rules: Rules) -> set[str]:
    """Among ordinary words, NA may be North America or sodium."""
    found = [{text for text in each if text.lower() == "na"} for each in columns]
    spellings = set().union(*found)
    if rules.labels == "loose" or rules.classes or not ((found[0] and any(found[1:])) or "Na" in spellings):
        return set()
    others = {loosely(text) for each in columns for text in each if text.lower() not in MISSING}
    if all(word in FAMILY_OF or as_number(word) is not None for word in others):
        return set()
    if rules.labels == "exact" or spellings & rules.named:
        return spellings
    raise BatchQuestion(
        f"{quoted(min(spellings))} stands among the labels {listed(sorted(others))}. "
        "Is it a class or a missing value? "
        "Add `--labels exact` for a class, or `--labels loose` for missing.",
        "labels",
        [Choice("It is a class", {"labels": "exact"}), Choice("It means missing", {"labels": "loose"})],
    )


def refuse_mixed_spellings(keys: Mapping[str, str], column: str) -> None:
    first: dict[str, str] = {}
    for text, key in sorted(keys.items()):
        if (other := first.setdefault(key, text)) != text:
            raise BatchQuestion(
                f"The {column} column holds both {quoted(other)} and {quoted(text)}. "
                "Add `--labels loose` if they are the same, or `--labels exact` if they differ.",
                "labels",
                [
                    Choice("They are the same", {"labels": "loose"}),
                    Choice("They differ", {"labels": "exact"}),
                ],
            )


def refuse_different_coding(
    actual: Vocabulary, predicted: Vocabulary, positive: Collection[str] = ()
) -> None:
    truth, said = actual.classes, predicted.classes
    if not truth or not said or truth == said:
        return
    if truth & said and not len(truth) == len(said) == 2 and not _is_shifted(truth, said):
        return
    candidates = positive or actual.spellings
    choices = [
        Choice(
            f"Actual {quoted(a)} and predicted {quoted(p)} are positive",
            {"positive": a, "predicted_positive": p},
        )
        for a in (candidates if len(candidates) * len(said) <= 9 else ())
        for p in predicted.spellings
    ]
    raise BatchQuestion(
        f"The columns seem to be coded differently: the actual labels are {listed(actual.spellings)}, "
        f"and the predictions are {listed(predicted.spellings)}. "
        "Name each column's positive label with `--positive` and `--predicted-positive`. "
        "If they are right as they stand, declare them with `--classes` or add `--labels exact`.",
        "positive",
        [*choices, Choice("The labels are right as they stand", {"labels": "exact"})],
    )


def refuse_scores(predicted: Vocabulary, known: Collection[str], rules: Rules) -> None:
    """Fractional predictions are scores, unless half of them or more are classes that are `known`."""
    numbers = {text: as_number(text.removesuffix("%")) for text in predicted.keys if not text.isalnum()}
    fractional = [text for text, number in numbers.items() if number and number != number.to_integral_value()]
    named = set(map(loosely, rules.named))
    unknown = [
        text for text in fractional if predicted.keys[text] not in known and loosely(text) not in named
    ]
    if 2 * len(unknown) > len(fractional):
        # Where the classes are fractions too, a small batch may just lack some.
        raise (BatchQuestion if any("." in key for key in known) else InputError)(
            f"The predictions hold {listed(unknown, 3)}, which look like scores, not labels. Give them as "
            "`--score`, with `--threshold` for a yes or no. If they are readings, use measure.",
            "predicted",
        )


def refuse_undeclared(actual: Vocabulary, declared: Vocabulary) -> None:
    classes = declared.classes
    if classes and (outside := [text for text, key in actual.keys.items() if key not in classes]):
        message = f"The actual labels include {listed(outside)}, which `--classes` leaves out. Add it there."
        raise InputError(message, "classes")


def refuse_unseen(labels: Sequence[str], among: Sequence[Vocabulary], field: str) -> None:
    """A positive label must occur, unless it is the other side of a family that does."""
    for label in labels:
        if not (loosely(label) in FAMILY_OF and are_pure(among)) and not any(
            each.named([label]) for each in among
        ):
            found = sorted({text for each in among for text in each.keys}, key=in_order)
            message = f"{option(field)}: no label is {quoted(label)}. Choose from {listed(found)}."
            raise BatchQuestion(message, field, _choices(found, field))


def ask_for_positive(classes: Sequence[str], need: str) -> BatchQuestion:
    message = f"{need} a positive class. Choose one of {listed(classes)} with `--positive`."
    return BatchQuestion(message, "positive", _choices(classes, "positive"))


def _choices(labels: Sequence[str], field: str) -> list[Choice]:
    return [Choice(f"{quoted(label)} is positive", {field: label}) for label in labels[:20]]


def _is_shifted(truth: set[str], said: set[str]) -> bool:
    if not all(key.removeprefix("-").isdecimal() and len(key) < 20 for key in truth | said):
        return False
    actual, predicted = ({int(key) for key in each} for each in (truth, said))
    # With many classes, a model may never predict some of them.
    return any(
        moved == actual or (len(moved) >= 5 and moved < actual and not predicted <= actual)
        for moved in ({number + step for number in predicted} for step in (-1, 1))
    )
