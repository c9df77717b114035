"""The wording of each question about labels: what was found, then the answers, which `choices` hold too."""

import re
from collections.abc import Mapping, Sequence

from fourfold.errors import BatchQuestion, Choice, InputError, option
from fourfold.words import listed, quoted

MOST_CHOICES = 20
_EASILY_TYPED = re.compile(r"[\w.,+-]{1,60}")


def refuse_mixed_spellings(keys: Mapping[str, str], column: str, may_differ: bool = True) -> None:
    """Asks if two spellings share a key."""
    first: dict[str, str] = {}
    for text, key in sorted(keys.items()):
        if (other := first.setdefault(key, text)) != text:
            raise ask_if_same(other, text, column, may_differ)


def ask_if_same(first: str, second: str, column: str, may_differ: bool) -> BatchQuestion:
    """Unless they `may_differ`, keeping every spelling apart would part the columns from each other too."""
    found = f"The {column} column holds both {quoted(first)} and {quoted(second)}."
    advice = "Add `--labels loose` if they are the same"
    choices = [Choice("They are the same", {"labels": "loose"})]
    if may_differ:
        advice += ", or `--labels exact` if they differ."
        choices.append(Choice("They differ", {"labels": "exact"}))
    else:
        advice += ". If they differ, first spell each class alike in all the columns."
    return BatchQuestion(f"{found} {advice}", "labels", choices)


def ask_about_gap(spellings: Sequence[str], others: Sequence[str], spelt_alike: bool) -> BatchQuestion:
    found = (
        f"{quoted(spellings[0])} stands among the labels {listed(others)}. Is it a class or a missing value?"
    )
    keeping, choices = _as_it_stands("It is a class", [*others, *spellings], spelt_alike)
    advice = f"Add {keeping} for a class, or `--labels loose` for missing."
    choices.append(Choice("It means missing", {"labels": "loose"}))
    return BatchQuestion(f"{found} {advice}", "labels", choices)


def ask_about_run(label: str, first: str, classes: Sequence[str], spelt_alike: bool) -> BatchQuestion:
    found = f"The label {quoted(label)} is {quoted(first)} with more after a tab or line break."
    keeping, choices = _as_it_stands("It is another label", classes, spelt_alike)
    advice = f"Cut it down to its class or, if it is another label, add {keeping}."
    return BatchQuestion(f"{found} {advice}", "labels", choices)


def ask_about_coding(
    actual: Sequence[str],
    predicted: Sequence[str],
    positive: Sequence[str],
    readings: Mapping[str, Sequence[str]],
) -> BatchQuestion:
    """`positive` are the actual labels known to be so. `readings` give the classes for each other answer."""
    found = (
        f"The columns seem to be coded differently: the actual labels are {listed(actual)}, "
        f"and the predictions are {listed(predicted)}."
    )
    advice = (
        "Name each column's positive label with `--positive` and `--predicted-positive`. "
        "To score every class, give the columns the same labels."
    )
    choices = _pairings(actual, predicted, positive)
    for meaning, classes in readings.items():
        advice += f" If {meaning.lower()}, declare the classes with {_classes_option(classes)}."
        choices += _declaring(meaning, classes)
    return BatchQuestion(f"{found} {advice}", "positive", choices)


def ask_about_further_predictions(actual: Sequence[str], further: Sequence[str]) -> BatchQuestion:
    classes = [*actual, *further]
    found = (
        f"The actual labels are {listed(actual)}, but the predictions also hold {listed(further)}. "
        "Is that a further class, or a failure to answer?"
    )
    advice = (
        f"Add {_classes_option(classes)} for a class, which counts as negative. "
        "For no answer, add `--missing wrong` to count those rows wrong, "
        "or `--missing drop` to leave them out."
    )
    choices = [
        *_declaring("A class, which counts as negative", classes),
        Choice("No answer: count those rows wrong", {"missing": "wrong"}),
        Choice("No answer: leave those rows out", {"missing": "drop"}),
    ]
    return BatchQuestion(f"{found} {advice}", "missing", choices)


def ask_to_declare(outside: Sequence[str], declared: Sequence[str]) -> InputError:
    found = f"The actual labels include {listed(outside)}, which the declared classes leave out."
    classes = [*declared, *outside]
    advice = f"Declare every one with {_classes_option(classes)}."
    return InputError(f"{found} {advice}", "classes", _declaring("Declare every one", classes))


def ask_about_padding(label: str, classes: Sequence[str]) -> BatchQuestion:
    found = f"The actual label {quoted(label)} often marks padding or a gap. Is it that, or a class?"
    advice = (
        f"Add `--ignore {label}` to leave it out, or declare every class with {_classes_option(classes)}."
    )
    choices = [Choice("It is padding", {"ignore": label}), *_declaring("It is a class", classes)]
    return BatchQuestion(f"{found} {advice}", "ignore", choices)


def ask_for_order(names: Sequence[str]) -> BatchQuestion:
    message = f"`--ordered`: nothing gives the order of {listed(names)}."
    return BatchQuestion(f"{message} List them from lowest to highest with `--classes`.", "classes")


def ask_for_place(outside: Sequence[str], declared: Sequence[str]) -> InputError:
    found = f"`--ordered`: the order {listed(declared)} has no place for {listed(outside)}."
    advice = (
        "List every label from lowest to highest with `--classes`, or empty the cells that hold no answer."
    )
    return InputError(f"{found} {advice}", "classes")


def ask_about_steps(names: Sequence[str], scale: Sequence[str]) -> BatchQuestion:
    seen = set(names)
    absent = [name for name in scale if name not in seen]
    found = (
        f"`--ordered`: the classes run from {names[0]} to {names[-1]}, but no case has {listed(absent)}. "
        "Does the scale have a step there?"
    )
    advice = f"Add {_classes_option(scale)} if it does, or {_classes_option(names)} if it does not."
    choices = [*_declaring("The scale has every step", scale), *_declaring("It has only these", names)]
    return BatchQuestion(f"{found} {advice}", "classes", choices)


def ask_for_another(label: str, labels: Sequence[str], field: str) -> BatchQuestion:
    message = f"{option(field)}: no label is {quoted(label)}. Choose from {listed(labels)}."
    return BatchQuestion(message, field, _positives(labels, field))


def ask_for_positive(classes: Sequence[str], need: str) -> BatchQuestion:
    message = f"{need} a positive class. Choose one of {listed(classes)} with `--positive`."
    return BatchQuestion(message, "positive", _positives(classes, "positive"))


def ask_for_a_negative(classes: Sequence[str]) -> BatchQuestion:
    return BatchQuestion(
        f"Every class is positive, so no prediction could be wrong. Leave one of {listed(classes)} "
        "out of `--positive`.",
        "positive",
    )


def ask_for_each_positive(predicted: Sequence[str]) -> BatchQuestion:
    return BatchQuestion(
        f"One model's predictions are {listed(predicted)}, and none of them is named as positive. "
        "Give `--predicted-positive` once for each model's positive label.",
        "predicted_positive",
    )


def point_to_scores(numbers: Sequence[str], otherwise: str) -> str:
    """A message with no choices, since its answer is to give a column another role."""
    return (
        f"The predictions hold {listed(numbers, 3)}, which look like scores, not labels. "
        f"Give them as `--score`; evaluate takes `--threshold` for a yes or no. {otherwise}"
    )


def _positives(labels: Sequence[str], field: str) -> list[Choice]:
    return [Choice(f"{quoted(label)} is positive", {field: label}) for label in labels[:MOST_CHOICES]]


def _pairings(actual: Sequence[str], predicted: Sequence[str], positive: Sequence[str]) -> list[Choice]:
    if len(positive) > 1:
        return _positives(predicted, "predicted_positive")
    candidates = positive or actual
    if len(candidates) * len(predicted) > MOST_CHOICES:
        return []
    return [
        Choice(
            f"Actual {quoted(truth)} and predicted {quoted(said)} are positive",
            {"positive": truth, "predicted_positive": said},
        )
        for truth in candidates
        for said in predicted
    ]


def _as_it_stands(meaning: str, classes: Sequence[str], spelt_alike: bool) -> tuple[str, list[Choice]]:
    """The option that keeps a label, and its choice. `--labels exact` would also part different spellings."""
    if spelt_alike:
        return "`--labels exact`", [Choice(meaning, {"labels": "exact"})]
    return _classes_option(classes), _declaring(meaning, classes)


def _declaring(meaning: str, classes: Sequence[str]) -> list[Choice]:
    """The choice that declares these classes, unless one holds the comma that would part them."""
    if any("," in name for name in classes):
        return []
    return [Choice(meaning, {"classes": ",".join(classes)})]


def _classes_option(classes: Sequence[str]) -> str:
    value = ",".join(classes)
    if _EASILY_TYPED.fullmatch(value) and value.count(",") < len(classes):
        return f"`--classes {value}`"
    return "`--classes`"
