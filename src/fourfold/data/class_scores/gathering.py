"""Gathering rows of scores in bounded memory. They are kept for AUC until they are too many, then folded."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from fourfold.data.class_scores.folding import folded
from fourfold.data.class_scores.matching import GIVEN, Given, Matching
from fourfold.data.coded import Coded
from fourfold.data.counting import merged
from fourfold.data.kept_rows import row_entries
from fourfold.data.roles import PROBABILITY, SCORE, Role
from fourfold.data.sources import Batch
from fourfold.data.sums import CASES
from fourfold.data.tally import Tally, end_to_end
from fourfold.errors import BatchQuestion
from fourfold.options import Options

MOST_SCORES = 10**8


def gathered(batches: Iterable[Batch], given: Given, options: Options) -> Tally:
    held: list[Tally] = []
    scores = 0
    for batch in batches:
        held.append(marked(row_entries(_as_scores(batch)), given))
        scores += len(held[-1]) * given.size
        if scores > MOST_SCORES and options.best is None:
            held = [together(held, options)]
    return together(held, options)


def together(tallies: Sequence[Tally], options: Options) -> Tally:
    """Their sum, which shares no scores with them. A best threshold needs every row, however many."""
    scores = sum(len(each) * len(each.scores) for each in tallies)
    have_rows = all(each.scores for each in tallies)
    if have_rows and (scores <= MOST_SCORES or options.best is not None):
        return end_to_end(tallies)
    roles = set.intersection(*(set(each.keys) for each in tallies))
    labels = [Tally({role: each.keys[role] for role in roles}, {CASES: each.cases}) for each in tallies]
    try:
        matching = Matching.of(end_to_end(labels), options)
    except BatchQuestion:
        if not have_rows:
            raise
        return end_to_end(tallies)
    return merged(folded(each, matching, options) for each in tallies)


def marked(tally: Tally, given: Given) -> Tally:
    return replace(tally, keys={**tally.keys, GIVEN: Coded([given], np.zeros(len(tally), np.uint8))})


def _as_scores(batch: Batch) -> dict[Role, object]:
    return {SCORE.at(role.place) if role.name == PROBABILITY.name else role: batch[role] for role in batch}
