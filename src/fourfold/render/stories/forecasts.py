"""What probabilities, or a score for each class, add to the story of their table of answers."""

from collections.abc import Iterator, Sequence

import numpy as np

from fourfold.metrics.probabilities import BINS
from fourfold.numbers.display import amount, percent
from fourfold.render.blocks import Block, Figures, Heading, Paragraph, Table
from fourfold.reports.report import Report
from fourfold.summaries.probabilities import WITHOUT_ROWS, Forecast
from fourfold.words import capitalised, class_name, counted, joined, listed

_BY_GROUP = ("top_accuracy", "auc", "macro_auc", "brier", "log_loss", "calibration_error")


def added_to(blocks: Sequence[Block], summary: Forecast, report: Report) -> list[Block]:
    """The comments follow the first figures, and the groups' figures follow their table."""
    story: list[Block] = []
    comments = list(_comments(summary))
    for block in blocks:
        story.append(block)
        if isinstance(block, Figures):
            story += comments
            comments = []
        elif report.groups and isinstance(block, Table) and block.header[:2] == ["Group", "Cases"]:
            story += _groups([row[0] for row in block.rows], report)
    return story


def _comments(summary: Forecast) -> Iterator[Block]:
    if summary.are_probabilities and summary.forecasts.table.total:
        yield Paragraph(" ".join(_against_shares(summary)))
    if not summary.matching.is_plain:
        yield Paragraph(
            f"The columns were taken as {listed(summary.matching.classes, 10)}, in order.", "aside"
        )
    if not summary.has_rows:
        yield Paragraph(WITHOUT_ROWS, "aside")
    if summary.are_probabilities and (summary.options.all or summary.options.explain):
        yield from _bins(summary)


def _against_shares(summary: Forecast) -> Iterator[str]:
    verdicts: dict[str, list[str]] = {}
    for name in ("brier", "log_loss"):
        own, baseline = summary.metrics[name], summary.metrics[f"baseline_{name}"]
        verdict = "better" if round(own - baseline, 12) < 0 else "no better"
        verdicts.setdefault(verdict, []).append(own.metric.label)
    first, *others = ((verdict, joined(labels)) for verdict, labels in verdicts.items())
    but = "".join(f", but {verdict} by {labels}" for verdict, labels in others)
    yield f"By {first[1]}, the probabilities are {first[0]} than always giving the class shares{but}."
    if summary.forecasts.table.ruled_out:
        cases = counted(summary.forecasts.cases.ruled_out, "case")
        yield f"Log loss is infinite, since the actual class has a probability of 0 in {cases}."


def _bins(summary: Forecast) -> Iterator[Block]:
    bins, digits, names = summary.forecasts.table.bins, summary.options.digits, summary.column_classes
    rows = [
        [
            f"{percent(place / BINS, 1)} to {percent((place + 1) / BINS, 1)}",
            amount(bins.cases[place].item()),
            percent(bins.claimed[place].item() / bins.cases[place].item(), digits),
            percent(bins.came_true[place].item() / bins.cases[place].item(), digits),
        ]
        for place in np.flatnonzero(bins.cases).tolist()
    ]
    claim, outcome = "highest probability", "Right"
    if len(names) == 2:
        claim, outcome = f"probability of {class_name(names[1])}", f"Actually {class_name(names[1])}"
    yield Heading("Calibration")
    size = "Weight" if summary.forecasts.squares else "Cases"
    yield Table([capitalised(claim), size, "Mean", outcome], rows, "lrrr")


def _groups(names: Sequence[str], report: Report) -> Iterator[Block]:
    metrics = [report.metrics[name].metric for name in _BY_GROUP if name in report.metrics]
    rows = [[name, *(report.groups[name].metrics[each.name].shown() for each in metrics)] for name in names]
    if metrics:
        yield Table(["Group", *(each.title for each in metrics)], rows, "l" + "r" * len(metrics))
