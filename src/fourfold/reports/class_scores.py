"""Rows of probabilities, or of a score for each class, as the evidence for a report."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from fourfold.data.class_scores.gathering import together
from fourfold.data.class_scores.judging import BIN, IN_TOP, OWN, STATE
from fourfold.data.class_scores.matching import GIVEN, refuse_unlike
from fourfold.data.receipt import Receipt
from fourfold.data.roles import CLUSTER, PREDICTED, Role
from fourfold.data.sums import CASES, sizes_in
from fourfold.data.tally import Tally
from fourfold.lazy import fields_of
from fourfold.options import Options
from fourfold.reports.evidence import Evidence
from fourfold.reports.rows import Rows
from fourfold.summaries.forecasting import Forecaster


@dataclass(frozen=True, eq=False)
class ForecastRows(Rows):
    """Unlike other rows, they add up whether or not their scores have been folded into sums."""

    @staticmethod
    def read(tally: Tally, options: Options, receipts: Sequence[Receipt]) -> ForecastRows:
        return ForecastRows(**fields_of(Rows.of(tally, Forecaster, options, receipts)))

    def __add__(self, other: Evidence) -> Self:
        if not isinstance(other, ForecastRows) or _layout(self.tally) != _layout(other.tally):
            return super().__add__(other)
        tallies = [each.tally for each in (self, other) if len(each.tally)] or [self.tally]
        refuse_unlike([given for each in tallies for given in each.keys[GIVEN].labels])
        return self._joined(other, tally=together(tallies, self.options))


def _layout(tally: Tally) -> set[Role | str]:
    """What was read, whether or not it has been folded since."""
    layout: set[Role | str] = {CASES, CLUSTER, *tally.keys, *sizes_in(tally.sums)}
    return layout - {OWN, PREDICTED, STATE, IN_TOP, BIN}
