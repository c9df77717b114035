"""From scored rows to their summaries: over all thresholds, at a given one, or at the best."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from fourfold.data.classified import Classified
from fourfold.data.clusters import members_of
from fourfold.data.coded import Array, Coded, recoded, sizes_of
from fourfold.data.counting import count_rows, regrouped
from fourfold.data.groups import Groups
from fourfold.data.labels import NEGATIVE, NO_LABEL, POSITIVE, Rules, Scheme, ask_for_positive, reconcile
from fourfold.data.ranking import Answer
from fourfold.data.roles import ACTUAL, CLUSTER, PREDICTED, SCORE
from fourfold.data.scored_cases import ScoredCases, has_gaps
from fourfold.data.tally import Tally
from fourfold.options import Options
from fourfold.summaries.at_threshold import AtThreshold
from fourfold.summaries.scores import Scores
from fourfold.summaries.summary import Summariser
from fourfold.summaries.tabulating import two_classes
from fourfold.summaries.tuning import Tuner

_SIDE_OF = {Answer.NO: NEGATIVE, Answer.YES: POSITIVE, Answer.NONE: NO_LABEL}


class Scorecard(Summariser):
    """For a tally that keeps its scores."""

    def __init__(self, tally: Tally, options: Options) -> None:
        self.tally, self.options = tally, options
        self.threshold, self.tuner = options.threshold, None
        self.counted = self._answered(tally)
        self.scheme = _two_class_scheme(self.counted, options)
        self.sides = dict(zip(self.counted.keys[ACTUAL].labels, self.scheme.columns[0], strict=True))
        if options.best is not None:
            groups = Groups.in_tally(tally, options) if options.require else None
            self.tuner = Tuner.of(options.best, options, self._cases(tally, groups.codes if groups else None))
            self.threshold = self.tuner.threshold()
            self.counted = self._answered(tally)

    def whole(self) -> Scores | AtThreshold:
        return self._summary(self.counted, lambda: self._cases(self.tally), is_whole=True)

    def part(self, entries: Array) -> Scores | AtThreshold:
        tally = self.tally.take(entries)
        return self._summary(self._answered(tally), lambda: self._cases(tally), is_whole=False)

    def _summary(
        self, counted: Tally, gather: Callable[[], ScoredCases], is_whole: bool
    ) -> Scores | AtThreshold:
        table = two_classes(_classified(counted, self.scheme, self._sides_in(counted)), self.options)
        sizes = int(table.design.cases.positives), int(table.design.cases.negatives)
        scores = Scores(self.options, gather, sizes, table.names, table.rest, left_out=table.left_out)
        if self.threshold is None:
            return scores
        return AtThreshold.of(
            table, threshold=self.threshold, scores=scores, tuner=self.tuner, is_whole=is_whole
        )

    def _sides_in(self, tally: Tally) -> list[int]:
        return [self.sides[label] for label in tally.keys[ACTUAL].labels]

    def _cases(self, tally: Tally, groups: Array | None = None) -> ScoredCases:
        return ScoredCases.of(tally, self._sides_in(tally), self.options, groups)

    def _answered(self, tally: Tally) -> Tally:
        """The cases by actual label and answer. With no threshold, it still gives classes and gaps."""
        scores, answers = tally.scores[SCORE], [Answer.NO, Answer.YES]
        if self.threshold is None:
            said = np.zeros(len(scores), np.uint8)
        else:
            is_positive = np.less_equal if self.options.lower_is_positive else np.greater_equal
            # A Python float takes the scores' own precision, so a 32-bit 0.7 meets a threshold of 0.7.
            with np.errstate(over="ignore"):
                said = is_positive(scores, self.threshold).view(np.uint8)
        if has_gaps(tally):
            said[np.isnan(scores)], answers = Answer.NONE, list(Answer)
        columns = {ACTUAL: tally.keys[ACTUAL], PREDICTED: Coded(answers, said)}
        if CLUSTER in tally.keys:
            columns[CLUSTER] = tally.keys[CLUSTER]
        return regrouped(columns, tally.sums) if tally.sums else count_rows(columns)


class ThresholdCounter(Summariser):
    """For a tally whose scores were turned into answers where they lay."""

    def __init__(self, tally: Tally, options: Options) -> None:
        scheme = _two_class_scheme(tally, options)
        self.options, self.counts = options, _classified(tally, scheme, list(scheme.columns[0]))

    def whole(self) -> AtThreshold:
        return AtThreshold.of(two_classes(self.counts, self.options), threshold=self.options.threshold)

    def part(self, entries: Array) -> AtThreshold:
        table = two_classes(self.counts.take(entries), self.options)
        return AtThreshold.of(table, threshold=self.options.threshold)


def _two_class_scheme(counted: Tally, options: Options) -> Scheme:
    actual = counted.keys[ACTUAL]
    scheme = reconcile([actual.labels], Rules.of(options), sizes_of(actual, counted.cases))
    if not scheme.two_class:
        raise ask_for_positive(scheme.classes, "Scores need")
    return scheme


def _classified(counted: Tally, scheme: Scheme, sides: list[int]) -> Classified:
    said = counted.keys[PREDICTED]
    predicted = recoded(said, [_SIDE_OF[answer] for answer in said.labels])
    return Classified(
        scheme, recoded(counted.keys[ACTUAL], sides), [predicted], counted.sums, members_of(counted)
    )
