"""The reports that the public calls return. Each only names and types what its summaries have."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from fourfold.formula.working import Working
from fourfold.lazy import Lazy
from fourfold.numbers.exact import Value
from fourfold.reports.members import (
    Detail,
    ManyClassFigures,
    PairedFigures,
    ReadingFigures,
    ScoreFigures,
    TwoClassFigures,
    detail_of,
)
from fourfold.reports.report import part_of
from fourfold.spelling import spelt
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.left_out import LeftOut
from fourfold.tables.cells import Cells
from fourfold.tables.pairs import Pairs

if TYPE_CHECKING:
    from fourfold.deduce.reasons import Reason
    from fourfold.summaries.leaderboard import Ranked


class TwoClassReport(TwoClassFigures):
    """The report on a table of two classes."""

    counts = Detail[Cells]()
    """TP, FP, FN and TN."""
    names = Detail[tuple[str, str]]()
    """The positive class and the negative."""
    commonest = Detail[str]()
    """The class that most cases actually have."""
    support = Detail[int]()
    """How many cases are actually positive."""
    at_prevalence = Detail[Mapping[str, Estimate]]()
    """Accuracy, precision and NPV at the `prevalence` that was given."""


class Evaluation(TwoClassReport, ManyClassFigures, ScoreFigures):
    """The report on labels, scores or a matrix. Which of its attributes it has follows from the data."""

    cells = Detail[list[dict[str, Any]]]()
    """With no positive class, each non-zero cell of the table."""
    threshold = Detail[float]()
    """The threshold that was given or chosen."""
    left_out = Detail[LeftOut]()
    """The cases that lack an `actual` label or a `predicted` one."""
    accuracy_with_missing_wrong = Detail[Value | None]()

    @cached_property
    def classes(self) -> Mapping[str, TwoClassReport]:
        """With no positive class, each class against the rest."""
        return Lazy(detail_of(self, "classes"), lambda summary: part_of(TwoClassReport, summary), spelt)

    @cached_property
    def by_class(self) -> Evaluation:
        """The report with no class singled out, which has the macro and weighted averages."""
        return part_of(Evaluation, detail_of(self, "by_class"))

    @cached_property
    def held_out(self) -> TwoClassReport | None:
        """After `best`, the cross-validated report. It is None if the cases are too few."""
        return _table(detail_of(self, "held_out"))


class Comparison(PairedFigures):
    """The report on two models, or the ranking of more."""

    pairs = Detail[Pairs]()
    """How many cases both, one or neither got right."""
    names = Detail[tuple[str, ...]]()
    on = Detail[str]()
    """The metric that `difference`, the verdict and the ranking are about."""
    ranking = Detail[Sequence["Ranked"]]()
    """With three models or more: each one's `name`, `estimate`, `p` and `verdict`, best first."""

    @cached_property
    def models(self) -> Mapping[str, Evaluation]:
        """Each model's own report, by its name."""
        return Lazy(detail_of(self, "models"), lambda summary: part_of(Evaluation, summary))

    @cached_property
    def a(self) -> Evaluation:
        """Model A's own report."""
        return part_of(Evaluation, detail_of(self, "a"))

    @cached_property
    def b(self) -> Evaluation:
        """Model B's own report."""
        return part_of(Evaluation, detail_of(self, "b"))

    def verdict(self, name: str = "difference") -> str:
        """One of "a", "b", "borderline", "not_shown" and "untested"."""
        return str(detail_of(self, "verdict")(name))


class Measurement(ReadingFigures):
    """The report on one reading or a series."""

    direction = Detail[Literal["over", "under", "exact", "mixed"]]()
    within_tolerance = Detail[int | None]()
    """How many readings are within the `tolerance`, if one was given."""


class _Deduced(TwoClassFigures):
    names = Detail[tuple[str, str]]()
    status = Detail[str]()
    """One of "solved", "partial", "possible" and "impossible"."""
    conflict = Detail[tuple[str, ...]]()
    """The fewest facts that cannot hold together."""

    @cached_property
    def table(self) -> TwoClassReport | None:
        """The report on the table, if the facts fix it."""
        return _table(detail_of(self, "table"))


class Solution(_Deduced):
    """What follows from some facts."""

    counts = Detail[Cells]()
    """The cells, with None for those that do not follow."""
    known = Detail[Mapping[str, Value]]()
    """Each cell, sum of cells and metric that follows."""
    steps = Detail[Sequence[Working]]()
    reason: Detail[Reason | None] = Detail()
    """Why the facts conflict, if they do."""
    rounded_rates = Detail[tuple[str, ...]]()
    """The rates that were taken as rounded."""


class Checked(_Deduced):
    """Whether printed figures can all be true."""

    tables = Detail[tuple[tuple[int, int, int, int], ...]]()
    """Whole (tp, fp, fn, tn) that fit."""
    complete = Detail[bool]()
    """Whether those are all that fit."""
    fits_if_cut_off = Detail[bool]()
    undefined_zeros = Detail[tuple[str, ...]]()


def _table(summary: Any) -> TwoClassReport | None:
    return None if summary is None else part_of(TwoClassReport, summary)
