"""The class of each column of scores, from its name or its place."""

import re
from collections.abc import Collection, Mapping, Sequence

from fourfold.data.labels import Rules, word_of
from fourfold.errors import BatchQuestion, InputError
from fourfold.spelling import as_number, in_order
from fourfold.words import counted, listed, quoted

_CLOSING = ")]}'\" "
_AS_DIGITS = {"true": "1", "false": "0"}
_LAST_NUMBER = re.compile(r"[0-9]+$")


def classes_of_columns(
    names: Sequence[str], size: int, labels: Sequence[str], ignored: Sequence[str], rules: Rules
) -> list[str]:
    """`labels` are the actual ones. With no `names`, the `size` columns go by their places.

    An `ignored` label may still be predicted, so a column may be named for it.
    """
    key = str if rules.is_exact() else word_of
    known = {key(label): label for label in (*labels, *rules.classes)}
    if names:
        classes = _by_name(names, list(known.values()), ignored, rules)
    else:
        classes = _by_place(size, list(known.values()), ignored, rules)
    with_columns = set(map(key, classes))
    if lacking := [label for label in labels if key(label) not in with_columns]:
        raise InputError(
            f"The actual labels include {listed(lacking)}, but the columns are for {listed(classes, 10)}. "
            "Give a column for every class, or leave such rows out with `--ignore LABEL`.",
            "ignore",
        )
    return classes


def may_start_at_one(size: int, labels: Collection[str], ignored: Sequence[str]) -> bool:
    """Whether the labels could be counted from 0 or from 1, as 1 and 2 could for three columns."""
    return set(labels) < set(_places(size)) and "0" not in (*labels, *ignored) and 2 * len(labels) > size


def _by_place(size: int, labels: Sequence[str], ignored: Sequence[str], rules: Rules) -> list[str]:
    if rules.classes:
        if len(rules.classes) != size:
            declared = counted(len(rules.classes), "class", "classes")
            message = f"`--classes` names {declared}, but there are {size:,} columns. Name one for each."
            raise InputError(message, "classes")
        return list(rules.classes)
    places = _places(size)
    # The answers show where the labels start, unless a positive class pools them.
    is_open = bool(rules.positive) and may_start_at_one(size, labels, ignored)
    if set(labels) <= set(places) and not is_open:
        return places
    if len(labels) == size:
        are_numbers = all(as_number(label) is not None for label in labels)
        return sorted(labels, key=in_order if are_numbers else str)  # As NumPy and scikit-learn sort them.
    found = f"There are {size:,} columns and {counted(len(labels), 'actual label')}: {listed(labels, 10)}."
    if len(labels) < size:
        raise BatchQuestion(f"{found} Name each column's class, in order, with `--classes`.", "classes")
    advice = "Give a column for every class, or leave out the rows of a label with `--ignore LABEL`."
    raise InputError(f"{found} {advice}", "ignore")


def _by_name(names: Sequence[str], labels: Sequence[str], ignored: Sequence[str], rules: Rules) -> list[str]:
    places = _places(len(names))
    if list(names) == places:
        if sorted(rules.classes) == sorted(places) and list(rules.classes) != places:
            raise InputError(
                "The columns are numbered from 0, and `--classes` lists those numbers in another order. "
                "Put the columns and the classes in one order.",
                "classes",
            )
        return _by_place(len(names), labels, ignored, rules)
    found = _endings(names, [*ignored, *labels])
    is_numbered = ["".join(_LAST_NUMBER.findall(name)) for name in names] == places
    if rules.classes and is_numbered and not any(found):
        return _by_place(len(names), labels, ignored, rules)
    if not all(found):
        raise _unmatched([name for name, label in zip(names, found, strict=True) if not label], names, labels)
    first: dict[str, str] = {}
    for name, label in zip(names, found, strict=True):
        if label in first:
            raise BatchQuestion(
                f"The columns {listed([first[label], name])} both end with the class {quoted(label)}. "
                "Give one column for each class, and declare any class that has no case with `--classes`. "
                "To set two models side by side, use compare.",
                "classes",
            )
        first[label] = name
    return found


def _places(size: int) -> list[str]:
    return list(map(str, range(size)))


def _endings(names: Sequence[str], labels: Sequence[str]) -> list[str]:
    """The longest label that each name ends with, as it is spelt or plainly. It is empty if there is none."""
    exact = {label: label for label in labels}
    plain = {_plain(label): label for label in labels}
    for word, digit in _AS_DIGITS.items():
        if word in plain:
            plain.setdefault(digit, plain[word])
    return [max(_ending(name, exact), _ending(_plain(name), plain), key=len) for name in names]


def _plain(text: str) -> str:
    """Letter case, and the mark between words, often change when a label goes into a column's name."""
    return re.sub(r"(?<=[^\W\d])[-_ .](?=[^\W\d])", " ", text.rstrip(_CLOSING)).casefold()


def _ending(name: str, labels: Mapping[str, str]) -> str:
    """The longest label that the name ends with, or nothing. A number is never cut: p_11 is not class 1."""
    for start in range(len(name)):
        cuts_a_number = start > 0 and name[start - 1 : start + 1].isdigit()
        if name[start:] in labels and not cuts_a_number:
            return labels[name[start:]]
    return ""


def _unmatched(unmatched: Sequence[str], names: Sequence[str], labels: Sequence[str]) -> BatchQuestion:
    subject = "The column {} matches" if len(unmatched) == 1 else "The columns {} match"
    advice = "Declare any class that has no case with `--classes`, or leave its column out."
    if len(unmatched) == len(names):
        advice = "End each column's name with its class. To set models side by side, use compare."
    message = f"{subject.format(listed(unmatched))} no class: the classes are {listed(labels, 10)}. {advice}"
    return BatchQuestion(message, "classes")
