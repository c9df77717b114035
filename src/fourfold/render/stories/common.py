"""Passages that several stories share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import isnan
from typing import TYPE_CHECKING

from fourfold.findings.finding import Finding, without_repeats
from fourfold.findings.two_class import shortcoming
from fourfold.inference.designs import CLUSTERED
from fourfold.inference.significance import QUESTIONS
from fourfold.numbers.display import amount, p_value
from fourfold.render.blocks import (
    Answer,
    Block,
    Figures,
    Heading,
    Hint,
    Offer,
    Paragraph,
    Table,
    Workings,
    interval_heading,
)
from fourfold.render.stories.receipt import what_was_read
from fourfold.reports.report import Report, passing_groups
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.left_out import Labelled
from fourfold.summaries.summary import Summary
from fourfold.summaries.two_class import TwoClass
from fourfold.words import capitalised, class_name, counted, is_or_are, joined, listed

if TYPE_CHECKING:
    from fourfold.summaries.many_class import ManyClass

_FAIR = ("accuracy", "baseline_accuracy", "balanced_accuracy")
_PROPORTIONS = {
    "wilson": "Wilson score",
    "clopper-pearson": "Clopper–Pearson",
    "wilson-weighted": "Wilson score on an effective sample size",
}

EXPLAIN = Offer("explain", "for the working")
NO_STANDARD = (
    "The comparator is not a reference standard, so these figures show agreement, not which test is right."
)
MOST_ROWS = 20
"""The longest list of classes or groups in a report without `all`."""


def chosen(summary: Summary) -> list[Estimate]:
    """The headline metrics, or all of them on request."""
    shown = [name for name, metric in summary.catalogue.items() if metric.headline or summary.options.all]
    return [summary.metrics[name] for name in shown]


def warnings(report: Report) -> list[Paragraph]:
    return as_warnings(without_repeats(report.findings))


def as_warnings(findings: Iterable[Finding]) -> list[Paragraph]:
    return [Paragraph(finding.message, "warning") for finding in findings]


def fair_summary(table: TwoClass | ManyClass) -> Paragraph:
    """The verdict when nothing was found."""
    accuracy, baseline, balanced = (table.metrics[name] for name in _FAIR)
    fair = f"{capitalised(accuracy.metric.label)} is a fair summary here"
    always = f"always answering {class_name(table.commonest)} would score {baseline.shown(trim=True)}"
    if weakness := shortcoming(table.class_counts, table.voice):
        return Paragraph(f"{fair}, of a weak result: {weakness}, and {always}.")
    return Paragraph(f"{fair}: {always}, and {balanced.metric.label} is {balanced.shown(trim=True)}.", "good")


def figures(summary: Summary) -> Iterator[Block]:
    yield Figures(chosen(summary), summary.options.confidence)
    if summary.options.all and summary.tests:
        rows = [[QUESTIONS.get(name, name), p_value(p)] for name, p in summary.tests.items()]
        yield Table(["Test", "Result"], rows, "ll")


def working(
    summary: Summary,
    estimates: Iterable[Estimate],
    first: Sequence[Block] = (),
    offers: Sequence[Offer] = (),
    has_all: bool = False,
) -> list[Block]:
    """The working if it was asked for, and one hint of what else there is, `offers` first."""
    if summary.options.explain:
        blocks = [Heading("Working"), *first, Workings([estimate.steps for estimate in estimates])]
        return [*blocks, Hint(offers)] if offers else blocks
    offers = [*offers, EXPLAIN]
    has_more = not all(metric.headline for metric in summary.catalogue.values())
    if has_more and not (has_all or summary.options.all):
        offers.append(Offer("all", "for every metric"))
    return [Hint(offers)]


def headline(table: TwoClass | ManyClass) -> Answer:
    """The accuracy, and what it was worked out from."""
    accuracy, (right, total) = table.metrics["accuracy"], table.right_of
    share = f"{amount(right)} of {amount(total)}"
    if table.design.squares:
        basis = f" by weight, over {amount(table.total)} rows"
    elif table.options.comparator:
        basis = f": the two tests agree on {share} cases"
    elif not table.design.is_sample:
        basis = f": expect {share} predictions to be correct"
    else:
        noun = "prediction" if total == 1 else "predictions"
        basis = f": {share} {noun} {is_or_are(right, total)} correct"
    return Answer(f"{accuracy.metric.title} is {accuracy.shown(trim=True)}{basis}{left_out(table)}.")


def left_out(summary: Labelled) -> str:
    """A clause to follow the total."""
    rows = summary.left_out.total if summary.left_out else 0
    return f" ({counted(rows, 'more row')} left out)" if rows else ""


def pooled(names: tuple[str, str], rest: Sequence[str]) -> Iterator[Block]:
    if rest:
        yield Paragraph(f"Here {class_name(names[0])} stands against the rest: {listed(rest, 10)}.")


def asides(summary: Labelled, report: Report, shown: Iterable[Estimate]) -> Iterator[Block]:
    """The small print: the methods of the intervals `shown`, and what was read."""
    yield from methods(shown, summary.options.confidence)
    gaps = summary.left_out
    if gaps and gaps.scored_wrong:
        strays = f", those of {listed(gaps.strays)} included" if gaps.strays else ""
        rows = counted(gaps.scored_wrong, "missing prediction counts", "missing predictions count")
        yield Paragraph(f"{rows} as wrong{strays}.", "aside")
    yield from what_was_read(report)


def methods(estimates: Iterable[Estimate], confidence: float) -> Iterator[Block]:
    """One sentence that an author could put in a paper."""
    uses: dict[str, dict[str, None]] = {}
    widened = ""
    for each in estimates:
        method = (each.method or "").removesuffix(CLUSTERED)
        if method in _PROPORTIONS:
            uses.setdefault(_PROPORTIONS[method], {})["proportions"] = None
        elif method and each.metric.interval:
            uses.setdefault(each.metric.interval.description, {})[each.metric.label] = None
        if method != (each.method or ""):
            widened = ", widened for clusters by a jackknife design effect"
    if uses:
        clauses = "; ".join(f"{method} for {joined(labels)}" for method, labels in uses.items())
        yield Paragraph(f"{interval_heading(confidence)}s{widened}: {clauses}.", "aside")


def listed_groups(report: Report, metric: str) -> list[str]:
    """Every group's name or, from a long list, those where the metric is lowest."""
    if len(report.groups) <= MOST_ROWS or report.options.all:
        return list(report.groups)
    values = {name: group.metrics[metric].value for name, group in passing_groups(report).items()}
    return sorted(values, key=lambda name: (isnan(values[name]), values[name]))[:MOST_ROWS]


def left_off(shown: int, every: int, nouns: str) -> Iterator[Block]:
    if shown < every:
        yield Paragraph(f"{shown:,} of {every:,} {nouns} are shown. The JSON report has them all.", "aside")


def gates(report: Report) -> Iterator[Block]:
    if report.gates:
        yield Heading("Gates")
        rows = [
            ["pass" if verdict.passed else "FAIL", verdict.gate, verdict.detail] for verdict in report.gates
        ]
        yield Table(["Result", "Gate", "Figure"], rows, "lll")
