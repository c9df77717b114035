"""The summary of any number of classes, none of them singled out as positive."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import methodcaller
from typing import Any, ClassVar

import numpy as np

from fourfold.findings.classes import ClassCount, Voice
from fourfold.findings.finding import Finding
from fourfold.findings.groups import about_groups
from fourfold.findings.many_class import about_many_classes, class_counts, few_cases, unknown_prediction
from fourfold.inference import significance
from fourfold.inference.designs import Design
from fourfold.lazy import Lazy
from fourfold.metrics.ordered import ORDERED
from fourfold.metrics.record import Catalogue, Metric
from fourfold.metrics.two_class import COSTS, TWO_CLASS
from fourfold.numbers.exact import Amount, is_undefined
from fourfold.spelling import spelt
from fourfold.summaries.class_wording import class_catalogue, per_class
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.left_out import Labelled
from fourfold.summaries.two_class import TwoClass, amounts_of
from fourfold.tables.classes import ClassTable


@dataclass(frozen=True, eq=False)
class ManyClass(Labelled):
    """The first `declared` classes were named, so a prediction of one of them is no stranger."""

    kind: ClassVar[str] = "many_class"
    design: Design[ClassTable]
    declared: int = 0

    @property
    def table(self) -> ClassTable:
        """The table that the figures come from: sums of weights, if there are weights."""
        return self.design.table

    @property
    def cases(self) -> ClassTable:
        return self.design.cases

    @property
    def total(self) -> int:
        return int(self.cases.total)

    @property
    def right_of(self) -> tuple[Amount, Amount]:
        return self.table.margins[0].sum().item(), self.table.total

    @property
    def commonest(self) -> str:
        return self.table.names[int(self.table.margins[1].argmax())]

    @property
    def catalogue(self) -> Catalogue:
        return class_catalogue(self.options)

    def estimate(self, metric: Metric) -> Estimate:
        values = {name: self.table.values[name] for name in metric.formula.leaves}
        estimate = Estimate(metric, metric.formula, values, self.design, self.options)
        # Sums of weights can leave a trace of rounding where counts would give 0/0.
        if is_undefined(estimate.exact) or (metric.name == "mcc" and self.table.sameness):
            reason = self.table.sameness or "there are no cases"
            return Estimate(metric, metric.formula, values, self.design, self.options, reason)
        return estimate

    @property
    def by_class(self) -> ManyClass:
        return self

    @cached_property
    def classes(self) -> Mapping[str, TwoClass]:
        """Each class that occurs, against all the rest."""
        places = np.flatnonzero(self.cases.scopes["classes"]).tolist()
        return Lazy({self.cases.names[place]: place for place in places}, self.against_rest, spelt)

    def against_rest(self, place: int) -> TwoClass:
        narrow = methodcaller("against_rest", place)
        design = self.design.map(narrow, narrow)
        return TwoClass(self.options, design, (self.cases.names[place], "other"))

    @property
    def cells(self) -> list[dict[str, Any]]:
        """The non-zero cells. A prediction of None is "no answer"."""
        names = [*self.table.names, None]
        return [
            {"actual": names[actual], "predicted": names[predicted], "count": count}
            for actual, predicted, count in zip(*(each.tolist() for each in self.table.pairs()), strict=True)
        ]

    @cached_property
    def tests(self) -> Mapping[str, float]:
        return self.design.tests(significance.of_classes) if self.total else {}

    @property
    def voice(self) -> Voice:
        return Voice(amounts_of(self.design), comparator=self.options.comparator, digits=self.options.digits)

    @property
    def class_counts(self) -> list[ClassCount]:
        return class_counts(self.table, self._squares)

    def findings(self) -> Iterator[Finding]:
        yield from self.missing_labels()
        if not self.table.total:
            return
        balanced = self.metrics["balanced_accuracy"]
        yield from about_many_classes(
            self.table,
            self._squares,
            balanced.fraction or balanced.value,
            self.voice,
            self._against_chance(),
        )
        yield from few_cases(self.cases)
        yield from unknown_prediction(self.cases, self.declared, self.voice)

    def findings_across(self, groups: Mapping[str, ManyClass]) -> Iterator[Finding]:
        return about_groups({name: group.class_counts for name, group in groups.items()}, self.voice)

    def details(self) -> dict[str, Any]:
        figures: dict[Design[Any], dict[str, Any]] = {}
        classes = {}
        for place in np.flatnonzero(self.cases.scopes["classes"]).tolist():
            one = self.against_rest(place)
            # Among thousands of small classes, the same counts come up again and again.
            if one.design not in figures:
                figures[one.design] = {
                    name: one.estimate(metric).to_dict() for name, metric in per_class(self.options).items()
                }
            metrics = {name: dict(figure) for name, figure in figures[one.design].items()}
            classes[one.names[0]] = {"support": one.support, "metrics": metrics}
        order = list(self.table.names) if self.options.ordered else None
        return {**super().details(), "order": order, "classes": classes, "cells": self.cells}

    def advice_on(self, metric: str) -> str:
        if metric in ORDERED:
            return "It needs classes that have an order: add `--ordered`."
        if metric in TWO_CLASS or metric in COSTS or metric == "counts":
            return "It needs a positive class: give `--positive LABEL`, or read one class in classes[...]."
        return ""

    @property
    def _squares(self) -> ClassTable | None:
        return self.design.squares_like(self.catalogue["accuracy"])

    def _against_chance(self) -> Mapping[str, float]:
        """With just two classes, the tests are the same whichever is positive."""
        if "skill_p" not in self.tests:
            return {}
        return next(iter(self.classes.values())).design.tests(significance.of_chance)
