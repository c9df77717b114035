"""What one row of scores comes to: a few labels to count it by, and a few numbers to sum."""

from enum import IntEnum

from fourfold.data.class_scores.across import Across, Column
from fourfold.data.class_scores.matching import Matching
from fourfold.data.labels import NEGATIVE, POSITIVE
from fourfold.data.roles import PREDICTED, Content, Role
from fourfold.data.sums import CLAIM, LOSS, SQUARED_ERROR
from fourfold.metrics.probabilities import BINS
from fourfold.options import Options
from fourfold.tables.forecasts import brier_scale

OWN = Role("own", Content.LABELS, "the place of the actual class's column")
STATE = Role("state", Content.LABELS, "whether the scores can be used")
IN_TOP = Role("in_top", Content.LABELS, "whether the actual class is among the highest")
BIN = Role("bin", Content.LABELS, "the bin of the claim")

_SLACK = 1e-6
"""How far floating-point error may carry a probability past a limit."""
_ROUNDING, _MOST_ROUNDING = 0.005, 0.05
"""How far from 1 a row may sum: for each column, as two decimals allow, and at most."""


class State(IntEnum):
    """Where several hold for a row, the highest is its state."""

    USABLE = 0
    RULED_OUT = 1
    """Its actual class has a probability of 0."""
    NOT_ONE = 2
    OUT_OF_RANGE = 3
    INCOMPLETE = 4
    UNANSWERED = 5


def judged(rows: Across, own: Column, matching: Matching, options: Options) -> dict[Role, Column]:
    """`own` and the prediction are places among the columns that the rows are judged on."""
    state = _state(rows, matching)
    if matching.scheme.two_class:
        score = positive_score(rows, matching)
        said = rows.flag(rows.reaches(score, matching.threshold(options), options.lower_is_positive))
        rows = rows.of(_sides(rows, matching, options))
    else:
        highest, last = rows.largest(_itself), matching.size - 1
        # Places are counted from the last, so that the largest finds the first of equal scores.
        said = last - rows.largest(lambda place, values: rows.flag(values == highest) * (last - place))
    found = {OWN: own, PREDICTED: said, STATE: state}
    own_score = rows.at(own)
    if options.top is not None:
        # Of equal scores, the prediction comes first and then, as in scikit-learn, the later column.
        ahead = rows.total(
            lambda place, values: rows.flag(
                (values > own_score) | ((values == own_score) & ((own < place) | (said == place)))
            )
        )
        found[IN_TOP] = rows.flag((said == own) | (ahead < options.top))
    if not matching.given.are_probabilities:
        return found
    claim = _at_most_one(rows, rows.only([1]).total(_itself) if matching.size == 2 else highest)
    is_ruled_out = (state == State.USABLE.value) & (own_score <= 0)
    errors = rows.total(lambda place, values: (rows.wide(values) - rows.flag(own == place)) ** 2)
    return {
        **found,
        STATE: rows.where(is_ruled_out, State.RULED_OUT.value, state),
        BIN: rows.ceiling(rows.where(claim > 1 / BINS, claim, 1 / BINS) * BINS - _SLACK) - 1,
        CLAIM: claim,
        SQUARED_ERROR: errors * brier_scale(matching.size),
        # A probability of 0 is told by the state, and adds no loss here.
        LOSS: 0 - rows.log(rows.where(own_score > 0, _at_most_one(rows, own_score), 1.0)),
    }


def positive_score(rows: Across, matching: Matching) -> Column:
    """What a threshold applies to: the positive side's probability, or its best score's lead."""
    if not matching.classes:
        return rows.total(_itself)
    yes, no = (rows.only(matching.columns_of(side)) for side in (POSITIVE, NEGATIVE))
    if matching.given.are_probabilities:
        return yes.total(_itself)
    return yes.largest(_itself) - no.largest(_itself)


def _sides(rows: Across, matching: Matching, options: Options) -> list[Column]:
    """The negative side's column, and the positive side's."""
    if matching.classes:
        return [rows.only(matching.columns_of(side)).total(_itself) for side in (NEGATIVE, POSITIVE)]
    given = rows.wide(rows.total(_itself))
    return [given, 1 - given] if options.lower_is_positive else [1 - given, given]


def _state(rows: Across, matching: Matching) -> Column:
    size, gaps = matching.given.size, rows.gaps()
    faults = {}
    if matching.given.are_probabilities:
        if size > 1:
            allowed = min(size * _ROUNDING, _MOST_ROUNDING) + _SLACK
            total = rows.total(_itself)
            faults[State.NOT_ONE] = (total < 1 - allowed) | (total > 1 + allowed)
        outside = rows.total(lambda _, values: rows.flag((values < -_SLACK) | (values > 1 + _SLACK)))
        faults[State.OUT_OF_RANGE] = outside > 0
    state: Column = State.USABLE.value
    for fault, holds in {**faults, State.INCOMPLETE: gaps > 0, State.UNANSWERED: gaps == size}.items():
        state = rows.where(holds, fault.value, state)
    return state


def _at_most_one(rows: Across, values: Column) -> Column:
    return rows.where(values > 1, 1.0, rows.wide(values))


def _itself(place: object, values: Column) -> Column:
    return values
