"""The summary of scores over all thresholds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from fourfold.data.ranking import Ranking
from fourfold.data.scored_cases import ScoredCases
from fourfold.findings.enough import SEE_PLAN
from fourfold.findings.finding import FEW, Finding
from fourfold.inference.designs import Design, Independent
from fourfold.inference.score_influence import RankInfluence
from fourfold.metrics.decisions import AUC, SCORES
from fourfold.metrics.record import Catalogue, Metric
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.left_out import Labelled
from fourfold.summaries.sampling import clustered, design_of
from fourfold.words import class_name, counted


@dataclass(frozen=True, eq=False)
class Scores(Labelled):
    """`sizes` are the positive and negative cases. `gather` is called only when a figure needs the scores."""

    kind: ClassVar[str] = "scores"
    gather: Callable[[], ScoredCases]
    sizes: tuple[int, int]
    names: tuple[str, str]
    rest: tuple[str, ...] = ()

    @cached_property
    def design(self) -> Design[Ranking]:
        return ranked_design(self.gather())

    @property
    def ranking(self) -> Ranking:
        return self.design.table

    @property
    def total(self) -> int:
        return sum(self.sizes)

    @property
    def catalogue(self) -> Catalogue:
        return SCORES

    def estimate(self, metric: Metric) -> Estimate:
        values = self.ranking.values
        reason = None
        if not values["positives"]:
            reason = "no case is actually positive"
        elif metric is AUC and not values["negatives"]:
            reason = "no case is actually negative"
        return Estimate(metric, metric.formula, values, self.design, self.options, reason)

    def findings(self) -> Iterator[Finding]:
        yield from self.missing_labels()
        if not self.total:
            return
        yield from self.about_chance()
        smaller = min(self.sizes)
        rarer, commoner = map(class_name, self.names if smaller == self.sizes[0] else self.names[::-1])
        if not smaller:
            message = f"Every case is actually {commoner}, so the scores cannot be judged."
            yield Finding("one_class", f"{message} Test on cases of each class.")
        elif smaller < FEW:
            cases = counted(smaller, f"actual {rarer} case")
            message = f"The data hold only {cases}, so the figures are rough. {SEE_PLAN}"
            yield Finding("few_cases", message)

    def about_chance(self) -> Iterator[Finding]:
        """Whether the scores run the wrong way, or show no skill. No threshold has a say in that."""
        auc = self.metrics[AUC.name]
        if (auc.value if auc.high is None else auc.high) < 0.5:
            way, mend = ("higher", "leave out") if self.options.lower_is_positive else ("lower", "add")
            yield Finding(
                "worse_than_chance",
                f"Positive cases tend to score {way}: AUC is {auc.shown()}, where guessing scores 0.5. "
                f"If a {way} score means {class_name(self.names[0])}, {mend} --lower-is-positive. "
                "Otherwise check whether the scores are those of the other class.",
            )
        if auc.low is not None and auc.low <= 0.5:
            yield Finding(
                "skill_not_shown",
                f"Skill is not shown: the interval of AUC ({auc.shown_interval()}) reaches 0.5, "
                "which is guessing.",
            )

    def advice_on(self, metric: str) -> str:
        needs_answers = metric in TWO_CLASS or metric == "counts"
        return "It needs a yes or no for each case: give `--threshold T`." if needs_answers else ""


def ranked_design(cases: ScoredCases) -> Design[Ranking]:
    if not cases.sums and not cases.members:
        return Independent(cases.ranking(None))
    cases = cases.in_order()
    design = design_of(cases.sums, cases.ranking) if cases.sums else Independent(cases.ranking(None))
    if not cases.members:
        return design
    places = np.searchsorted(design.table.scores, cases.scores)
    return clustered(design, RankInfluence(cases.members, design.table, places, cases.is_positive))
