"""Reconciling the labels of the actual and the predicted columns.

It never guesses where a wrong guess would change a figure: it asks, with the options that settle it.
"""

from fourfold.data.labels.groups import reconcile_groups
from fourfold.data.labels.markup import word_of
from fourfold.data.labels.missing import doubtful_gaps
from fourfold.data.labels.order import places_on_scale
from fourfold.data.labels.padding import refuse_padding
from fourfold.data.labels.questions import (
    MOST_CHOICES,
    ask_about_gap,
    ask_for_positive,
    refuse_mixed_spellings,
)
from fourfold.data.labels.rules import Rules
from fourfold.data.labels.scheme import NEGATIVE, NO_LABEL, POSITIVE, Scheme, reconcile

__all__ = [
    "MOST_CHOICES",
    "NEGATIVE",
    "NO_LABEL",
    "POSITIVE",
    "Rules",
    "Scheme",
    "ask_about_gap",
    "ask_for_positive",
    "doubtful_gaps",
    "places_on_scale",
    "reconcile",
    "reconcile_groups",
    "refuse_mixed_spellings",
    "refuse_padding",
    "word_of",
]
