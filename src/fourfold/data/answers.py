"""Open-ended answers: labels so varied that they are no classes."""

import re
from collections.abc import Sequence

from fourfold.data.classified import Classified
from fourfold.data.clusters import members_of
from fourfold.data.coded import MAX_LABELS, TooManyLabels, recoded, sizes_of
from fourfold.data.labels import NO_LABEL, Rules, Scheme, ask_about_gap, doubtful_gaps, refuse_padding
from fourfold.data.roles import ACTUAL, PREDICTED
from fourfold.data.tally import Tally
from fourfold.options import Options
from fourfold.spelling import as_number, in_order, loosely, spelt

_FEWEST = 30
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
_ABOUT_CLASSES = ("positive", "predicted_positive", "classes", "ordered", "comparator", "costs")


def classify_answers(tally: Tally, options: Options) -> Classified | None:
    """Each distinct answer as a class of its own, or None if the labels are not open-ended answers.

    Only whether a row's two answers match matters, so no spelling is asked about.
    """
    if len(tally.keys[ACTUAL].labels) < _FEWEST or _speaks_of_classes(options):
        return None
    columns = [tally.keys[role] for role in (ACTUAL, *PREDICTED.among(tally.keys))]
    sizes = sizes_of(columns[0], tally.cases)
    are_mostly_single = 2 * sizes.count(1) > len(sizes)
    if not are_mostly_single:
        return None
    texts, rules = tuple(tuple(map(spelt, each.labels)) for each in columns), Rules.of(options)
    refuse_padding(texts, sizes, rules)
    keys = [[_key(text, rules) for text in each] for each in texts]
    if not _could_match(keys):
        return None
    scheme = _scheme(texts, keys)
    if gaps := doubtful_gaps(texts, rules):
        raise ask_about_gap(sorted(gaps), scheme.classes, spelt_alike=True)
    actual, *predictions = map(recoded, columns, scheme.columns)
    return Classified(scheme, actual, predictions, tally.sums, members_of(tally))


def _speaks_of_classes(options: Options) -> bool:
    return options.prevalence is not None or any(getattr(options, name) for name in _ABOUT_CLASSES)


def _key(text: str, rules: Rules) -> str:
    """What two spellings of one answer share. It is empty if there is no answer."""
    if rules.is_gap(text):
        return ""
    if rules.labels == "exact":
        return text
    return loosely(text.replace(",", "") if _GROUPED.fullmatch(text) else text)


def _could_match(keys: Sequence[Sequence[str]]) -> bool:
    """Not if they are mostly fractions, as readings and scores are, or if no prediction is an answer."""
    actual, *predictions = ({key for key in each if key} for each in keys)
    said = set().union(*predictions)
    return not actual.isdisjoint(said) and 2 * sum(map(_is_fraction, said - actual)) < len(said)


def _is_fraction(key: str) -> bool:
    return "." in key and as_number(key) is not None


def _scheme(texts: Sequence[Sequence[str]], keys: Sequence[Sequence[str]]) -> Scheme:
    """An answer is named as the actual column spells it, if it does."""
    names: dict[str, str] = {}
    for column_texts, column_keys in zip(texts, keys, strict=True):
        for text, key in sorted(zip(column_texts, column_keys, strict=True)):
            if key:
                names.setdefault(key, text)
    if len(names) > MAX_LABELS:
        raise TooManyLabels
    order = sorted(names, key=lambda key: in_order(names[key]))
    places = {key: place for place, key in enumerate(order)}
    codes = tuple(tuple(places.get(key, NO_LABEL) for key in each) for each in keys)
    return Scheme(tuple(names[key] for key in order), codes, two_class=False)
