"""Passages that several stories share."""

from collections.abc import Iterable, Iterator, Sequence
from math import isnan

from fourfold.findings.finding import without_repeats
from fourfold.inference.significance import QUESTIONS
from fourfold.numbers.display import amount, p_value
from fourfold.numbers.exact import Amount
from fourfold.render.blocks import Block, Figures, Heading, Hint, Offer, Paragraph, Table, Workings
from fourfold.reports.base import Report
from fourfold.reports.estimate import Estimate
from fourfold.reports.rows import RowsReport
from fourfold.words import capitalised, class_name, counted

MOST_ROWS = 20
"""The longest list of classes or groups in a report without `all`."""


def chosen(report: Report) -> list[Estimate]:
    """The headline metrics, or all of them on request."""
    return [
        report.metrics[name]
        for name, metric in report.catalogue.items()
        if metric.headline or report.options.all
    ]


def warnings(report: Report) -> list[Paragraph]:
    return [Paragraph(finding.message, "warning") for finding in without_repeats(report.findings)]


def fair_summary(report: Report, commonest: str, shortcoming: str | None) -> Paragraph:
    """The verdict when nothing was found."""
    accuracy, baseline, balanced = report.accuracy, report.baseline_accuracy, report.balanced_accuracy
    fair = f"{capitalised(accuracy.metric.label)} is a fair summary here"
    always = f"always answering {class_name(commonest)} would score {baseline.shown(trim=True)}"
    if shortcoming:
        return Paragraph(f"{fair}, of a weak result: {shortcoming}, and {always}.")
    return Paragraph(f"{fair}: {always}, and {balanced.metric.label} is {balanced.shown(trim=True)}.", "good")


def figures(report: Report) -> Iterator[Block]:
    yield Figures(chosen(report), report.options.confidence)
    if report.options.all and report.tests:
        rows = [[QUESTIONS.get(name, name), p_value(p)] for name, p in report.tests.items()]
        yield Table(["Test", "Result"], rows, "ll")


def working(
    report: Report,
    estimates: Iterable[Estimate],
    first: Sequence[Block] = (),
    offers: Sequence[Offer] = (),
    has_all: bool = False,
) -> list[Block]:
    """The working if it was asked for, and one hint of what else there is, `offers` first."""
    if report.options.explain:
        steps = Workings([estimate.steps for estimate in estimates])
        return [Heading("Working"), *first, steps, *([Hint(offers)] if offers else [])]
    offers = [*offers, Offer("explain", "for the working")]
    if not (has_all or report.options.all or all(metric.headline for metric in report.catalogue.values())):
        offers.append(Offer("all", "for every metric"))
    return [Hint(offers)]


def correct_of(right: Amount, total: Amount) -> str:
    verb = "is" if 1 in (right, total) else "are"
    return f"{amount(right)} of {amount(total)} prediction{'' if total == 1 else 's'} {verb} correct"


def left_out(report: RowsReport) -> str:
    """A clause to follow the total."""
    rows = report.left_out.actual + report.left_out.predicted if report.left_out else 0
    return f" ({counted(rows, 'more row')} left out)" if rows else ""


def listed_groups(report: Report, metric: str) -> list[str]:
    """Every group's name or, from a long list, those where the metric is lowest."""
    if len(report.groups) <= MOST_ROWS or report.options.all:
        return list(report.groups)
    values = {name: group.metrics[metric].value for name, group in report.groups.items()}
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
