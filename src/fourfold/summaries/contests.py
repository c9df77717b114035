"""From a tally of several models to their summaries: a pair's, or a ranking."""

from __future__ import annotations

from dataclasses import replace
from functools import reduce

import numpy as np

from fourfold.data.answers import classify_answers
from fourfold.data.classified import Classified
from fourfold.data.coded import Array, recoded
from fourfold.data.grades import classify_grades
from fourfold.data.labels import NO_LABEL, Rules
from fourfold.data.roles import ACTUAL, CORRECT, SCORE
from fourfold.data.tally import Tally
from fourfold.errors import Choice, InputError
from fourfold.options import Options
from fourfold.summaries.answering import Answerers, Classifiers, Examinees
from fourfold.summaries.entrants import Entrants
from fourfold.summaries.leaderboard import Leaderboard
from fourfold.summaries.paired import Paired
from fourfold.summaries.scorecard import Scorecard
from fourfold.summaries.scorers import Scorers
from fourfold.summaries.summary import Summariser
from fourfold.words import counted, listed


class Referee(Summariser):
    """Every model is scored on the same rows, so a row that one did not answer is dropped for all."""

    def __init__(self, tally: Tally, options: Options, names: tuple[str, ...]) -> None:
        enter = _scorers if tally.scores else _classifiers
        self.entrants: Entrants = enter(tally, options, names)
        self.summary_of = Paired if len(names) == 2 else Leaderboard

    def whole(self) -> Paired | Leaderboard:
        return self.summary_of(self.entrants.options, self.entrants)

    def part(self, entries: Array) -> Paired | Leaderboard:
        return self.summary_of(self.entrants.options, self.entrants.take(entries))


def _classifiers(tally: Tally, options: Options, names: tuple[str, ...]) -> Classifiers:
    kind: type[Classifiers]
    if CORRECT in tally.keys:
        kind, counts = Examinees, classify_grades(tally)
    elif answers := classify_answers(tally, options):
        kind, counts = Answerers, answers
    else:
        kind, counts = Classifiers, Classified.of(tally, Rules.of(options))
    gaps = [each == NO_LABEL for each in counts.predictions]
    if not options.missing:
        lacked = "a grade" if kind is Examinees else "a prediction"
        labelled = counts.cases * (counts.actual != NO_LABEL)
        _refuse_gaps(labelled, gaps, names, lacked, counts.scheme.strays)
    if options.missing != "wrong":
        silent = reduce(np.logical_or, gaps)
        counts = replace(
            counts, predictions=[np.where(silent, NO_LABEL, each) for each in counts.predictions]
        )
    return kind(options, names, counts)


def _scorers(tally: Tally, options: Options, names: tuple[str, ...]) -> Scorers:
    columns = [tally.scores[role] for role in SCORE.among(tally.scores)]
    gaps = [np.isnan(each) for each in columns]
    silent = reduce(np.logical_or, gaps)
    if options.missing != "wrong" and silent.any():
        columns = [np.where(silent, np.nan, each) for each in columns]
    cards = [Scorecard(replace(tally, scores={SCORE: each}), options) for each in columns]
    if not options.missing:
        actual = tally.keys[ACTUAL]
        sides = recoded(actual, [cards[0].sides[label] for label in actual.labels])
        _refuse_gaps(tally.cases * (sides != NO_LABEL), gaps, names, "a score")
    return Scorers(options, names, cards)


def _refuse_gaps(
    cases: Array, gaps: list[Array], names: tuple[str, ...], lacked: str, strays: tuple[str, ...] = ()
) -> None:
    """`cases` are those of each entry that could be scored, and each model has a mask of its `gaps`."""
    rows = int(cases[reduce(np.logical_or, gaps)].sum())
    if not rows:
        return
    models = listed((name for name, gap in zip(names, gaps, strict=True) if cases[gap].any()), 3, "or")
    aside = f" ({listed(strays)} is neither class)" if strays else ""
    raise InputError(
        f"{counted(rows, 'row lacks', 'rows lack')} {lacked} from {models}{aside}, "
        "and every model must be scored on the same rows. "
        "Add `--missing drop` to leave those rows out for all, or `--missing wrong` to count them wrong.",
        "missing",
        [
            Choice("Leave those rows out", {"missing": "drop"}),
            Choice("Count them wrong", {"missing": "wrong"}),
        ],
    )
