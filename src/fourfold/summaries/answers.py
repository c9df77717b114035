"""The summary of open-ended answers, which are told of as right or wrong."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from fourfold.data.answers import classify_answers
from fourfold.data.classified import Classified
from fourfold.data.coded import Array
from fourfold.data.tally import Tally
from fourfold.findings.finding import Finding
from fourfold.lazy import fields_of
from fourfold.metrics.graded import GRADED
from fourfold.metrics.record import Catalogue
from fourfold.options import Options
from fourfold.summaries.many_class import ManyClass
from fourfold.summaries.summary import Summariser
from fourfold.summaries.tabulating import Tabulator, many_classes


@dataclass(frozen=True, eq=False)
class Answers(ManyClass):
    """It keeps the metrics of classes for whoever asks, but leads with none and finds no fault by them."""

    kind: ClassVar[str] = "graded"

    @staticmethod
    def of(counts: Classified, options: Options, model: int = 0) -> Answers:
        return Answers(**fields_of(many_classes(counts, options, model)))

    @property
    def catalogue(self) -> Catalogue:
        return {name: replace(each, headline=name in GRADED) for name, each in super().catalogue.items()}

    def findings(self) -> Iterator[Finding]:
        return self.missing_labels()

    def findings_across(self, groups: Mapping[str, ManyClass]) -> Iterator[Finding]:
        return iter(())


class _Marker(Summariser):
    def __init__(self, counts: Classified, options: Options) -> None:
        self.counts, self.options = counts, options

    def whole(self) -> Answers:
        return Answers.of(self.counts, self.options)

    def part(self, entries: Array) -> Answers:
        return Answers.of(self.counts.take(entries), self.options)


def summarise_labels(tally: Tally, options: Options) -> Summariser:
    """The summariser for actual and predicted labels, whether they are answers or classes."""
    answers = classify_answers(tally, options)
    return Tabulator(tally, options) if answers is None else _Marker(answers, options)
