"""Reconciling the labels of the actual and the predicted columns.

It never guesses where a wrong guess would change a figure: it asks, with the options that settle it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from fourfold.data.coded import MAX_LABELS, TooManyLabels
from fourfold.data.spelling import FAMILY_OF, MISSING, SIGNED, Family, as_number, in_order, loosely, spelt
from fourfold.errors import BatchQuestion, Choice, InputError, option
from fourfold.words import listed, quoted

NO_LABEL = -1
POSITIVE, NEGATIVE = 0, 1
NO_GROUP = "(missing)"
_SHORT_LIST = 64


class Rules(NamedTuple):
    """What the user said about the labels."""

    positive: tuple[str, ...] = ()
    predicted_positive: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    labels: str | None = None
    missing: str | None = None


class Scheme(NamedTuple):
    """The classes, and for each column the class of each raw label, or `NO_LABEL`.

    If `two_class`, the classes are the positive and the negative. `strays` are predictions that were
    neither, and so count as missing.
    """

    classes: tuple[str, ...]
    columns: tuple[tuple[int, ...], ...]
    two_class: bool
    strays: tuple[str, ...] = ()


def reconcile(columns: Sequence[Sequence[Any]], rules: Rules) -> Scheme:
    """The scheme for the distinct labels of the actual column, then of each column of predictions."""
    texts = tuple(tuple(map(spelt, labels)) for labels in columns)
    return (_remembered if sum(map(len, texts)) < _SHORT_LIST else _reconcile)(texts, rules)


def reconcile_groups(labels: Sequence[Any], mode: str | None) -> tuple[list[str], list[int]]:
    """The groups' names in order, and the group of each raw label. Rows without one form a group too."""
    texts = [spelt(label) or NO_GROUP for label in labels]
    keys = {text: text if mode == "exact" else loosely(text) for text in texts}
    if mode is None:
        _refuse_mixed_spellings(keys, "group")
    names = {key: text for text, key in sorted(keys.items(), reverse=True)}
    if len(names) > MAX_LABELS:
        raise TooManyLabels
    order = {key: place for place, key in enumerate(sorted(names, key=lambda key: in_order(names[key])))}
    return [names[key] for key in order], [order[keys[text]] for text in texts]


@dataclass
class _Column:
    """`keys` maps each spelling that is not missing to the class that it stands for."""

    keys: dict[str, str]
    family: Family | None = None
    """The one family that all its yes-or-no words belong to."""
    pure: bool = False
    """Whether it holds nothing else."""
    translated: bool = False
    """Whether its yes-or-no words have been put in the actual column's terms."""

    @property
    def classes(self) -> set[str]:
        return set(self.keys.values())

    def listed(self) -> str:
        return listed(sorted(self.keys, key=in_order))

    def named(self, label: str, exact: bool) -> set[str]:
        """The classes here that an option's label names. A family's word names its whole side."""
        word = loosely(label)
        family = self.family if word == "-1" else FAMILY_OF.get(word)
        has_sides = self.pure or self.translated or (family == self.family and not exact)
        if self.family and family and has_sides and word in (*family.positive, *family.negative):
            side = self.family.positive if word in family.positive else self.family.negative
            return {key for text, key in self.keys.items() if loosely(text) in side}
        return {key for text, key in self.keys.items() if (text == label if exact else loosely(text) == word)}


def _reconcile(texts: tuple[tuple[str, ...], ...], rules: Rules) -> Scheme:
    exact = rules.labels == "exact" or len({*map(loosely, rules.classes)}) < len({*rules.classes})
    columns = _columns([*texts, rules.classes], rules, exact)
    actual, *predictions, declared = columns
    for predicted in predictions:
        _refuse_scores(actual, predicted, declared, rules)
    if rules.labels is None and not exact:
        for each, name in zip(columns[:-1], ("actual", *["predicted"] * len(predictions)), strict=True):
            if len(each.classes) == len(each.keys):
                continue
            words = (
                {*each.family.positive, *each.family.negative}
                if each.family and _is_sided(each, columns)
                else ()
            )
            _refuse_mixed_spellings(
                {text: loosely(text) for text in each.keys if loosely(text) not in words}, name
            )
    if declared.keys and (
        outside := [text for text, key in actual.keys.items() if key not in declared.classes]
    ):
        raise InputError(
            f"The actual labels include {listed(outside)}, which `--classes` leaves out. Add it there.",
            "classes",
        )
    names = {
        key: text
        for each in (*predictions, actual, declared)
        for text, key in sorted(each.keys.items(), reverse=True)
    }
    if len(names) > MAX_LABELS:
        raise TooManyLabels
    if rules.predicted_positive and not rules.positive and not actual.pure:
        raise InputError(
            f"`--positive` is needed too, to say which of {actual.listed()} is positive.", "positive"
        )
    if rules.positive or rules.predicted_positive or all(each.pure for each in columns if each.keys):
        return _two_classes(texts, columns, names, rules, exact)
    for predicted in predictions:
        if not (declared.keys or exact):
            _refuse_different_coding(actual, predicted)
    order = list(
        dict.fromkeys([*declared.keys.values(), *sorted(names, key=lambda key: in_order(names[key]))])
    )
    place = {key: index for index, key in enumerate(order)}
    codes = (
        tuple(place[c.keys[t]] if t in c.keys else NO_LABEL for t in raw)
        for c, raw in zip(columns, texts, strict=False)
    )
    return Scheme(tuple(names[key] for key in order), tuple(codes), two_class=False)


_remembered = lru_cache(maxsize=256)(_reconcile)


def _columns(texts: Sequence[Sequence[str]], rules: Rules, exact: bool) -> list[_Column]:
    kept = {*rules.classes, *rules.positive, *rules.predicted_positive} - {""} | _classes_called_na(
        texts[:-1], rules
    )
    words = [
        {text: loosely(text) for text in each if text in kept or text.lower() not in MISSING}
        for each in texts
    ]
    signed = {word for each in words for word in each.values()} in ({"1", "-1"}, {"-1"})
    columns = []
    for each in words:
        families = {SIGNED} if signed else {FAMILY_OF[word] for word in each.values() if word in FAMILY_OF}
        family = families.pop() if len(families) == 1 and each else None
        sides = (
            [word in family.positive for word in each.values() if signed or word in FAMILY_OF]
            if family
            else []
        )
        if exact and len(sides) > len(set(sides)):  # Two spellings of one side are to stay apart.
            family = None
        keys = {text: text for text in each} if exact else each
        columns.append(_Column(keys, family, pure=family is not None and len(sides) == len(each)))
    actual, all_pure = (
        columns[0] if columns[0].keys else columns[-1],
        all(each.pure for each in columns if each.keys),
    )
    common = next((each.family for each in (actual, *columns) if each.family), None)
    translate = all_pure or (actual.pure and bool(rules.positive))
    for column in columns:
        if column.family and (translate or (_is_sided(column, columns) and not exact)):
            target = common if translate and common else column.family
            usual = {word: new[0] for own, new in zip(column.family, target, strict=True) for word in own}
            column.translated = translate
            column.keys = {text: usual.get(loosely(text), key) for text, key in column.keys.items()}
    return columns


def _is_sided(column: _Column, columns: Sequence[_Column]) -> bool:
    """Whether a column's yes-or-no words are just that, since some column holds nothing but their family."""
    return any(each.pure and each.family == column.family for each in columns)


def _classes_called_na(texts: Sequence[Sequence[str]], rules: Rules) -> set[str]:
    """Among ordinary words, NA may be North America or sodium."""
    found = [{text for text in each if text.lower() == "na"} for each in texts]
    if rules.labels == "loose" or rules.classes or not any(found):
        return set()
    if not (found[0] and any(found[1:])) and not any("Na" in each for each in found):
        return set()
    others = {loosely(text) for each in texts for text in each if text.lower() not in MISSING}
    if all(word in FAMILY_OF or as_number(word) is not None for word in others):
        return set()
    spellings = set().union(*found)
    if rules.labels == "exact" or spellings & {*rules.positive, *rules.predicted_positive}:
        return spellings
    raise BatchQuestion(
        f"{quoted(min(spellings))} stands among the labels {listed(sorted(others))}. "
        "Is it a class or a missing value? "
        "Add `--labels exact` for a class, or `--labels loose` for missing.",
        "labels",
        [Choice("It is a class", {"labels": "exact"}), Choice("It means missing", {"labels": "loose"})],
    )


def _two_classes(
    texts: Sequence[Sequence[str]],
    columns: Sequence[_Column],
    names: dict[str, str],
    rules: Rules,
    exact: bool,
) -> Scheme:
    actual, *predictions, declared = columns
    all_pure = all(each.pure for each in columns if each.keys)
    asked = rules.positive or ("1",)
    for field, labels, among in (
        ("positive", rules.positive, [actual, declared] if rules.predicted_positive else columns),
        ("predicted_positive", rules.predicted_positive, [*predictions, declared]),
    ):
        for label in labels:
            is_a_side = loosely(label) in FAMILY_OF and all(each.pure for each in among if each.keys)
            if not is_a_side and not any(each.named(label, exact) for each in among):
                found = sorted({text for each in among for text in each.keys}, key=in_order)
                message = f"{option(field)}: no label is {quoted(label)}. Choose from {listed(found)}."
                raise BatchQuestion(message, field, _choices(found, field))

    def positives(column: _Column, labels: Iterable[str]) -> set[str]:
        return set().union(*(column.named(label, exact) for label in labels))

    truth = actual.classes | declared.classes
    yes = positives(actual, asked) | positives(declared, asked)
    no = truth - yes
    sides = [{key: POSITIVE if key in yes else NEGATIVE for key in truth}]
    strays: set[str] = set()
    for predicted in predictions:
        said_yes = positives(predicted, rules.predicted_positive or asked)
        settled = (
            all_pure
            or declared.keys
            or exact
            or rules.predicted_positive
            or (yes and said_yes and not yes & said_yes)
        )
        if not settled:
            _refuse_different_coding(actual, predicted, rules.positive)
        said_no = predicted.classes - said_yes
        if len(truth) == 2 and len(no) == 1 and (no <= said_no or (declared.keys and said_yes <= yes)):
            strays |= {text for text, key in predicted.keys.items() if key in said_no - no}
            said_no = no
        sides.append({**dict.fromkeys(said_no, NEGATIVE), **dict.fromkeys(said_yes, POSITIVE)})
    codes = (
        tuple(side.get(column.keys.get(text, ""), NO_LABEL) for text in raw)
        for side, column, raw in zip(sides, columns, texts, strict=False)
    )
    family = next((each.family for each in columns if each.family), None) if all_pure else None
    usual = [names.get(side[0], side[0]) for side in family or ()]
    usual = (
        usual[::-1]
        if usual and loosely(asked[0]) in (*FAMILY_OF.get(loosely(asked[0]), SIGNED).negative,)
        else usual
    )
    yes_name = " or ".join(sorted(names[key] for key in yes)) or (usual[0] if usual else asked[0])
    no_name = names[min(no)] if len(no) == 1 else usual[1] if usual else "other"
    return Scheme((yes_name, no_name), tuple(codes), True, tuple(sorted(strays)))


def _refuse_mixed_spellings(keys: dict[str, str], column: str) -> None:
    first: dict[str, str] = {}
    for text, key in sorted(keys.items()):
        if (other := first.setdefault(key, text)) != text:
            raise BatchQuestion(
                f"The {column} column holds both {quoted(other)} and {quoted(text)}. "
                "Add `--labels loose` if they "
                "are the same, or `--labels exact` if they differ.",
                "labels",
                [
                    Choice("They are the same", {"labels": "loose"}),
                    Choice("They differ", {"labels": "exact"}),
                ],
            )


def _refuse_different_coding(actual: _Column, predicted: _Column, positive: Collection[str] = ()) -> None:
    truth, said = actual.classes, predicted.classes
    if not truth or not said or truth == said:
        return
    if truth & said and not len(truth) == len(said) == 2 and not _is_shifted(truth, said):
        return
    pairs = [(a, p) for a in positive or sorted(actual.keys) for p in sorted(predicted.keys)]
    choices = [
        Choice(
            f"Actual {quoted(a)} and predicted {quoted(p)} are positive",
            {"positive": a, "predicted_positive": p},
        )
        for a, p in (pairs if len(pairs) <= 9 else ())
    ]
    raise BatchQuestion(
        f"The columns seem to be coded differently: the actual labels are {actual.listed()}, "
        "and the predictions are "
        f"{predicted.listed()}. Name each column's positive label with "
        "`--positive` and `--predicted-positive`. "
        "If they are right as they stand, declare them with `--classes` or add `--labels exact`.",
        "positive",
        [*choices, Choice("The labels are right as they stand", {"labels": "exact"})],
    )


def _is_shifted(truth: set[str], said: set[str]) -> bool:
    if not all(key.removeprefix("-").isdecimal() and len(key) < 20 for key in truth | said):
        return False
    actual, predicted = ({int(key) for key in each} for each in (truth, said))
    # With many classes, a model may never predict some of them.
    return any(
        moved == actual or (len(moved) >= 5 and moved < actual and not predicted <= actual)
        for moved in ({number + step for number in predicted} for step in (-1, 1))
    )


def _refuse_scores(actual: _Column, predicted: _Column, declared: _Column, rules: Rules) -> None:
    fractional = [
        text
        for text in predicted.keys
        if not text.isdigit() and (n := as_number(text.removesuffix("%"))) and n != n.to_integral_value()
    ]
    known = actual.classes | declared.classes
    named = {*map(loosely, (*rules.positive, *rules.predicted_positive))}
    unknown = [
        text for text in fractional if predicted.keys[text] not in known and loosely(text) not in named
    ]
    if 2 * len(unknown) > len(fractional):
        raise InputError(
            f"The predictions hold {listed(unknown, 3)}, which look like scores, not labels. "
            "Give them as `--score`, "
            "with `--threshold` for a yes or no. If they are readings, use measure.",
            "predicted",
        )


def _choices(labels: Sequence[str], field: str) -> list[Choice]:
    return [Choice(f"{quoted(label)} is positive", {field: label}) for label in labels[:20]]


def ask_for_positive(classes: Sequence[str], need: str) -> BatchQuestion:
    message = f"{need} a positive class. Choose one of {listed(classes)} with `--positive`."
    return BatchQuestion(message, "positive", _choices(classes, "positive"))
