"""Deciding the classes, and which one each raw label belongs to.

The steps are: set aside what is `missing`, `match` the columns' vocabularies, ask about any `doubts`,
and, if there is a positive class, divide the classes into two `sides`.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from fourfold.data.coded import MAX_LABELS, TooManyLabels
from fourfold.data.labels.doubts import refuse_doubtful
from fourfold.data.labels.matching import Matched, match
from fourfold.data.labels.missing import Spellings, are_few, doubtful_gaps, possible_strays, present
from fourfold.data.labels.order import refuse_unordered
from fourfold.data.labels.padding import refuse_padding
from fourfold.data.labels.rules import Rules
from fourfold.data.labels.sides import divide, pooled, side_names
from fourfold.data.labels.vocabulary import Vocabulary
from fourfold.spelling import in_order, spelt

NO_LABEL = -1
POSITIVE, NEGATIVE = 0, 1
_SHORT_LIST = 64


class Scheme(NamedTuple):
    """The classes, and for each column the class of each raw label, or `NO_LABEL`.

    If `two_class`, the classes are the positive and the negative. `strays` are predictions that were
    neither, and so count as missing; `actual_strays` are such actual labels. `rest` are the labels pooled
    as the negative class, when there are several. If `is_ordered`, a class's place is its step on a scale.
    """

    classes: tuple[str, ...]
    columns: tuple[tuple[int, ...], ...]
    two_class: bool
    strays: tuple[str, ...] = ()
    actual_strays: tuple[str, ...] = ()
    rest: tuple[str, ...] = ()
    is_ordered: bool = False


def reconcile(columns: Sequence[Sequence[Any]], rules: Rules, sizes: Sequence[float]) -> Scheme:
    """The scheme for the distinct labels of the actual column, then of each column of predictions.

    `sizes` are the cases that hold each actual label.
    """
    spellings = tuple(tuple(map(spelt, labels)) for labels in columns)
    refuse_padding(spellings, sizes, rules)
    # Short lists recur from batch to batch, though their sizes do not, so no size is part of what is cached.
    is_short = sum(map(len, spellings)) < _SHORT_LIST
    find_strays = _cached_strays if is_short else possible_strays
    find_scheme = _cached_scheme if is_short else _scheme
    strays = find_strays(spellings, rules) if rules.positive else frozenset()
    if strays and not are_few(strays, spellings[0], sizes, rules):
        strays = frozenset()
    return find_scheme(spellings, rules, strays)


def _scheme(spellings: Spellings, rules: Rules, actual_strays: frozenset[str]) -> Scheme:
    columns = present(spellings, rules)
    matched = match(_without(actual_strays, columns, rules), rules)
    refuse_doubtful(matched, doubtful_gaps(spellings, rules) - actual_strays, rules)
    if len(matched.names) > MAX_LABELS:
        raise TooManyLabels
    if rules.positive or rules.predicted_positive or (matched.is_yes_or_no and not rules.ordered):
        return _two_class_scheme(spellings, columns, matched, rules)
    if rules.ordered:
        refuse_unordered(matched, rules)
    return _many_class_scheme(spellings, matched)._replace(is_ordered=rules.ordered)


_cached_strays = lru_cache(maxsize=256)(possible_strays)
_cached_scheme = lru_cache(maxsize=256)(_scheme)


def _without(strays: frozenset[str], columns: list[list[str]], rules: Rules) -> list[list[str]]:
    """A stray actual label is missing in every column, however it is spelt there."""
    if not strays:
        return columns
    exact = rules.is_exact()
    stray_keys = Vocabulary.of(strays, exact).classes
    kept = []
    for each in columns:
        column = Vocabulary.of(each, exact)
        astray = (column.others & stray_keys) - column.named(rules.predicted_positive)
        kept.append([text for text in each if column.keys[text] not in astray])
    return kept


def _two_class_scheme(
    spellings: Spellings, columns: list[list[str]], matched: Matched, rules: Rules
) -> Scheme:
    sides = divide(matched, rules)
    codes, strays = [], []
    for texts, labels, column, side in zip(spellings, columns, matched.columns, sides, strict=True):
        places = dict.fromkeys(side.no, NEGATIVE) | dict.fromkeys(side.yes, POSITIVE)
        codes.append(_codes(texts, column, places))
        strays.append({text for text in labels if column.keys.get(text) not in places})
    return Scheme(
        side_names(matched, sides[0], rules),
        tuple(codes),
        two_class=True,
        strays=tuple(sorted(set().union(*strays[1:]))),
        actual_strays=tuple(sorted(strays[0])),
        rest=tuple(pooled(matched, sides)),
    )


def _many_class_scheme(spellings: Spellings, matched: Matched) -> Scheme:
    """The declared classes come first, in their own order."""
    names = matched.names
    by_name = sorted(names, key=lambda key: in_order(names[key]))
    order = dict.fromkeys([*matched.declared.keys.values(), *by_name])
    places = {key: place for place, key in enumerate(order)}
    codes = [_codes(texts, column, places) for texts, column in zip(spellings, matched.columns, strict=True)]
    return Scheme(tuple(names[key] for key in order), tuple(codes), two_class=False)


def _codes(texts: Sequence[str], column: Vocabulary, places: Mapping[str, int]) -> tuple[int, ...]:
    return tuple(places.get(column.keys.get(text, ""), NO_LABEL) for text in texts)
