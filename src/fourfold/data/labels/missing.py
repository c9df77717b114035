"""Which spellings stand for no label."""

from collections.abc import Sequence

from fourfold.data.labels.matching import match
from fourfold.data.labels.rules import Rules
from fourfold.data.labels.vocabulary import Vocabulary
from fourfold.spelling import MISSING, as_number

Spellings = tuple[tuple[str, ...], ...]
"""Those of the actual column, then of each column of predictions."""

_STRAYS_ARE_UNDER_ONE_IN = 10
_MAY_BE_CLASSES = {"na", "n/a", "null", "?"}
"""The other words for a gap are written only by programs."""


def present(columns: Spellings, rules: Rules) -> list[list[str]]:
    """Each column without its missing values. One that is in doubt stays, so that it can be asked about."""
    doubtful = doubtful_gaps(columns, rules)
    return [[text for text in each if text in doubtful or not rules.is_gap(text)] for each in columns]


def doubtful_gaps(columns: Spellings, rules: Rules) -> set[str]:
    """The words for a gap that may be a class, since they stand among ordinary words."""
    if rules.labels or rules.classes:
        return set()
    spellings = _like_classes(columns) - rules.named
    if not spellings:
        return set()
    for each in columns:
        if labels := [text for text in each if text.lower() not in MISSING]:
            return spellings if _has_ordinary_words(labels) else set()
    return set()


def _like_classes(columns: Spellings) -> set[str]:
    """An actual NA may be North America, and any Na sodium. The other words must be predicted as well."""
    actual, *predictions = ({text for text in each if text.lower() in _MAY_BE_CLASSES} for each in columns)
    predicted = set().union(*predictions)
    words = {text.lower() for text in actual} & {"na", *map(str.lower, predicted)}
    if "Na" in predicted:
        words.add("na")
    return {text for text in actual | predicted if text.lower() in words}


def _has_ordinary_words(labels: Sequence[str]) -> bool:
    column = Vocabulary.of(labels, exact=False)
    if column.has_both_sides and column.is_mostly_pure:
        return False
    return any(as_number(key) is None for key in column.others)


def possible_strays(columns: Spellings, rules: Rules) -> frozenset[str]:
    """The actual labels that stand beside a known pair of words, of which `--positive` names one.

    Whether they are missing or a class depends on whether they `are_few`.
    """
    matched = match(present(columns, rules), rules)
    others = matched.actual.others - matched.actual.named(rules.positive)
    if not others.isdisjoint(matched.declared.classes):
        return frozenset()
    # The actual column may lack one of the pair, if predictions show both beside the same other labels.
    for column in matched.columns:
        if others <= column.others and column.is_one_side(column.named(rules.positive)):
            return frozenset(matched.actual.spellings_of(others))
    return frozenset()


def are_few(strays: frozenset[str], actual: Sequence[str], sizes: Sequence[float], rules: Rules) -> bool:
    """Whether they hold under a tenth of the cases that have an actual label."""
    labels = set(present((tuple(actual),), rules)[0])
    labelled = sum(size for text, size in zip(actual, sizes, strict=True) if text in labels)
    astray = sum(size for text, size in zip(actual, sizes, strict=True) if text in strays)
    return astray * _STRAYS_ARE_UNDER_ONE_IN < labelled
