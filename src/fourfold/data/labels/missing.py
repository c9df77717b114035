"""Which spellings stand for no label."""

from collections.abc import Sequence

from fourfold.data.labels.matching import match
from fourfold.data.labels.rules import Rules
from fourfold.data.labels.vocabulary import Vocabulary
from fourfold.spelling import MISSING, as_number

Spellings = tuple[tuple[str, ...], ...]
"""Those of the actual column, then of each column of predictions."""

_STRAYS_ARE_UNDER_ONE_IN = 10


def present(columns: Spellings, rules: Rules) -> list[list[str]]:
    """Each column without its missing values. An NA that is in doubt stays, so that it can be asked about."""
    if rules.labels == "exact":
        return [[text for text in each if text] for each in columns]
    kept = rules.named | doubtful_na(columns, rules)
    return [[text for text in each if text in kept or text.lower() not in MISSING] for each in columns]


def doubtful_na(columns: Spellings, rules: Rules) -> set[str]:
    """The spellings of NA that may be a class: among ordinary words, it may be North America or sodium."""
    if rules.labels or rules.classes:
        return set()
    spellings = {text for each in columns for text in each if text.lower() == "na"} - rules.named
    if "Na" not in spellings and spellings.isdisjoint(columns[0]):
        return set()
    for each in columns:
        if labels := [text for text in each if text.lower() not in MISSING]:
            return spellings if _has_ordinary_words(labels) else set()
    return set()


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
