"""What `ordered` takes from the data: the order of the classes, or of words that serve as scores."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from fourfold.api.inputs import open_source, optional_columns
from fourfold.data.categories import categories_in
from fourfold.data.labels import places_on_scale
from fourfold.data.receipt import Receipt
from fourfold.data.roles import ACTUAL, PREDICTED, SCORE, Content
from fourfold.data.sources import Source
from fourfold.data.tally import Tally
from fourfold.errors import InputError
from fourfold.options import Options
from fourfold.reports.rows import Rows
from fourfold.spelling import MISSING, as_number, in_order, loosely, spelt
from fourfold.words import listed, quoted

_RATING = SCORE._replace(content=Content.LABELS)


def with_order_of_columns(options: Options, source: Source) -> Options:
    if not options.ordered:
        return options
    return _with_order(options, categories_in(source, ACTUAL) or categories_in(source, PREDICTED))


def with_order_of_rows(options: Options, matrix: Tally, receipt: Receipt) -> Options:
    """Numbers keep their own order, since a table may have sorted them as text."""
    if not options.ordered:
        return options
    are_predicted = options.rows == "predicted" or receipt.columns.get(PREDICTED) == "rows"
    rows = matrix.keys[PREDICTED if are_predicted else ACTUAL].labels
    is_word = [as_number(name) is None for name in _on_scale(rows, options)]
    return _with_order(options, rows if any(is_word) else ())


def rated_evidence(column: Any, options: Options) -> Rows:
    """Rows whose scores are ordered words. A word scores its place, from 1, and `classes` list the words."""
    from fourfold.summaries.scorecard import Scorecard

    source = open_source({ACTUAL: options.actual, _RATING: column, **optional_columns(options)}, options)
    scale = options.classes or _on_scale(categories_in(source, _RATING), options)
    tally = source.tally()
    keys = dict(tally.keys)
    ratings = keys.pop(_RATING)
    places = places_on_scale(ratings.labels, scale)
    receipts = list(source.receipts)
    if _are_rising_numbers(scale):
        places, scale = places_on_scale(ratings.labels, ()), ()
    if scale:
        steps = ", ".join(f"{place} for {name}" for place, name in enumerate(scale, 1))
        first = receipts[0] if receipts else Receipt({})
        receipts[:1] = [first._replace(notes=(*first.notes, f"The scores are {steps}."))]
    if options.threshold is not None:
        options = options.but(threshold=_threshold_on(scale, options.threshold))
    scored = Tally(keys, tally.sums, {SCORE: np.array(places, float)[ratings.codes]})
    return Rows.of(scored, Scorecard, options.but(ordered=False, classes=()), receipts)


def _are_rising_numbers(scale: Sequence[str]) -> bool:
    """Such a scale's steps stand for themselves, or a threshold could mean either a step or its place."""
    return None not in map(as_number, scale) and list(scale) == sorted(scale, key=in_order)


def _threshold_on(scale: Sequence[str], given: Any) -> float | None:
    """The place of the word that was given, or else the number that was."""
    words, word = list(map(loosely, scale)), loosely(spelt(given))
    if word in words:
        return float(words.index(word) + 1)
    try:
        return Options.threshold.value_of(given, "threshold")
    except InputError:
        if not scale:
            raise
    message = f"`--threshold`: {quoted(given)} is not on the scale. Choose from {listed(scale, 20)}."
    raise InputError(message, "threshold")


def _with_order(options: Options, labels: Sequence[Any]) -> Options:
    if options.positive or options.predicted_positive:
        raise InputError(
            "`--ordered` has no effect once `--positive` has pooled the classes into two. Give one of them.",
            "ordered",
        )
    if options.classes or not labels:
        return options
    return options.but(classes=_on_scale(labels, options))


def _on_scale(labels: Iterable[Any], options: Options) -> tuple[str, ...]:
    """A label that is ignored or means missing is no step."""
    skipped = {*map(loosely, options.ignore), *([""] if options.labels == "exact" else MISSING)}
    return tuple(name for name in map(spelt, labels) if loosely(name) not in skipped)
