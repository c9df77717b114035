"""The stories of rows: two classes, many classes or scores, and their groups."""

from collections.abc import Iterator

import numpy as np

from fourfold.findings.two_class import shortcoming
from fourfold.metrics.many_class import PER_CLASS
from fourfold.numbers.display import amount
from fourfold.render.blocks import Answer, Block, Heading, Offer, Paragraph, Table, interval_heading
from fourfold.render.stories import common, two_class
from fourfold.reports.base import Report
from fourfold.reports.evaluation import Evaluation
from fourfold.reports.many_class import ManyClassReport
from fourfold.reports.rows import RowsReport
from fourfold.reports.scores import RankingReport, ThresholdReport
from fourfold.reports.two_class import TwoClassReport
from fourfold.words import capitalised, class_name, counted, listed

NO_ANSWER = "(no answer)"
_LARGEST_MATRIX = 6
_CONFUSIONS = 5
_THRESHOLDS = (Offer("threshold", "for accuracy", "T"), Offer("best", "to find a threshold", "METRIC"))
_POSITIVE = Offer("positive", "to score one class against the rest", "LABEL")


def story(report: Report) -> list[Block]:
    if not report.total:
        return [Answer("No row of this group could be scored."), *common.warnings(report)]
    core = report.core if isinstance(report, Evaluation) else report
    after = [*_groups(report, core), *asides(report, core)]
    if isinstance(core, TwoClassReport):
        return two_class.story(core, report, list(_threshold(report, core)), after)
    if isinstance(core, RankingReport):
        return _ranking(report, core, after)
    assert isinstance(core, ManyClassReport)
    return _many_class(report, core, after)


def asides(report: Report, core: Report) -> Iterator[Block]:
    if isinstance(core, RowsReport) and core.left_out and core.left_out.scored_wrong:
        strays = f", those of {listed(core.left_out.strays)} included" if core.left_out.strays else ""
        rows = counted(core.left_out.scored_wrong, "missing prediction counts", "missing predictions count")
        yield Paragraph(f"{rows} as wrong{strays}.", "aside")
    if source := getattr(report, "source", None):
        yield Paragraph(source, "aside")


def _threshold(report: Report, core: TwoClassReport) -> Iterator[Block]:
    if not isinstance(core, ThresholdReport):
        return
    rule = f"A score of {core.threshold!r} or more counts as {class_name(core.names[0])}."
    if core.tuned_for:
        among = (
            ""
            if not report.gates
            else " among those that pass the gates"
            if report.passed
            else ", since none passes the gates"
        )
        rule += f" That is the best threshold for {core.catalogue[core.tuned_for].label}{among}."
    yield Paragraph(rule)


def _ranking(report: Report, core: RankingReport, after: list[Block]) -> list[Block]:
    yes, no = map(class_name, core.names)
    answer = f"AUC is {core.auc.shown()} over {counted(core.total, 'case')}{common.left_out(core)}."
    meaning = (
        f"That is the chance that one of the {core.sizes[0]:,} actual {yes} cases outscores one of the "
        f"{core.sizes[1]:,} actual {no} cases. "
        "Scores have no accuracy until a threshold turns them into answers."
    )
    return [
        Answer(answer),
        *common.warnings(report),
        Paragraph(meaning),
        *common.figures(report),
        *after,
        *common.working(report, common.chosen(report), offers=_THRESHOLDS),
    ]


def _many_class(report: Report, core: ManyClassReport, after: list[Block]) -> list[Block]:
    share = f"by weight, over {core.total:,} rows" if core.weighted else common.correct_of(*core.right_of)
    answer = (
        "Accuracy is "
        f"{core.accuracy.shown(trim=True)}{' ' if core.weighted else ': '}{share}{common.left_out(core)}."
    )
    lead, *others = common.warnings(report) or [
        common.fair_summary(core, core.commonest, shortcoming(core.class_counts, core.voice))
    ]
    size = int(core.cases.scopes["classes"].sum())
    blocks = [
        Answer(answer),
        lead,
        *(_matrix(core) if size <= (_LARGEST_MATRIX if not core.options.all else common.MOST_ROWS) else ()),
        *common.figures(report),
    ]
    blocks += [*_classes(core, size), *(_confusions(core) if size > 2 else ()), *after, *others]
    offers = [_POSITIVE] if size <= _LARGEST_MATRIX else []
    return blocks + common.working(report, common.chosen(report), offers=offers)


def _matrix(core: ManyClassReport) -> Iterator[Block]:
    table = core.table
    cells = {(a, p): n for a, p, n in zip(*(each.tolist() for each in table.pairs()), strict=True)}
    actual, predicted = (
        np.flatnonzero(core.cases.scopes[scope]).tolist() for scope in ("classes", "columns")
    )
    names = [*table.names, NO_ANSWER]
    _, support, said = table.margins.tolist()
    grid = [[*(cells.get((a, p), 0) for a in actual), said[p]] for p in predicted]
    grid.append([*(support[a] for a in actual), table.total])
    side, top, corner = predicted, actual, "Predicted \\ Actual"
    if core.options.layout == "actual-rows":
        side, top, corner, grid = (
            top,
            side,
            "Actual \\ Predicted",
            [list(row) for row in zip(*grid, strict=True)],
        )
    header = [corner, *(names[place] for place in top), "Total"]
    labels = [*(names[place] for place in side), "Total"]
    yield Table(
        header,
        [[label, *map(amount, row)] for label, row in zip(labels, grid, strict=True)],
        "l" + "r" * (len(top) + 1),
    )


def _classes(core: ManyClassReport, size: int) -> Iterator[Block]:
    places = np.flatnonzero(core.cases.scopes["classes"])
    is_long = size > common.MOST_ROWS and not core.options.all
    if is_long:
        right, support, _ = core.table.margins[:, places]
        places = places[np.argsort(right - support, kind="stable")[: common.MOST_ROWS // 2]]
    rows = []
    for each in map(core.against_rest, places.tolist()):
        recall, _, precision, f1 = (each.metrics[name] for name in PER_CLASS)
        rows.append(
            [
                each.names[0],
                f"{each.support:,}",
                recall.shown(),
                recall.shown_interval(),
                precision.shown(),
                f1.shown(),
            ]
        )
    yield Heading("The classes with the most misses" if is_long else "By class")
    header = ["Class", "Cases", "Recall", interval_heading(core.options.confidence), "Precision", "F1"]
    yield Table(header, rows, "lrrlrr").without_empty_columns()
    yield from common.left_off(len(rows), size, "classes")


def _confusions(core: ManyClassReport) -> Iterator[Block]:
    actual, predicted, amounts = core.table.pairs()
    wrong = np.flatnonzero(actual != predicted)
    names = [*core.table.names, NO_ANSWER]
    rows = [
        [
            names[actual[place]],
            names[predicted[place]],
            amount(amounts[place].item()),
        ]
        for place in wrong[np.argsort(-amounts[wrong], kind="stable")[:_CONFUSIONS]]
    ]
    if rows:
        yield Heading("Commonest confusions")
        yield Table(["Actual", "Predicted", "Weight" if core.weighted else "Cases"], rows, "llr")


def _group_columns(report: Report, core: Report) -> dict[str, str]:
    """The metrics of the group table, with their headings. The first has an interval."""
    if isinstance(core, RankingReport):
        return {"auc": "AUC", "average_precision": "Average precision"}
    if not isinstance(core, TwoClassReport):
        return {"accuracy": "Accuracy", "baseline_accuracy": "Baseline", "balanced_accuracy": "Balanced"}
    if report.options.comparator:
        return {"accuracy": "Agreement", "sensitivity": "Positive", "specificity": "Negative"}
    return {"accuracy": "Accuracy", "sensitivity": "Sensitivity", "specificity": "Specificity"}


def _groups(report: Report, core: Report) -> Iterator[Block]:
    if not report.groups:
        return
    columns = _group_columns(report, core)
    lead, *others = columns
    interval = interval_heading(report.options.confidence)
    header = ["Group", "Cases", columns[lead], interval, *(columns[name] for name in others)]
    names = common.listed_groups(report, lead)
    rows = [
        [
            name,
            amount(group.total or 0),
            group.metrics[lead].shown(),
            group.metrics[lead].shown_interval(),
            *(group.metrics[each].shown() for each in others),
        ]
        for name, group in zip(names, map(report.groups.__getitem__, names), strict=True)
    ]
    yield Heading(
        "By group"
        if len(rows) == len(report.groups)
        else capitalised(f"the groups with the lowest {report.catalogue[lead].label}")
    )
    yield Table(header, rows, "lrrl" + "r" * len(others)).without_empty_columns()
    yield from common.left_off(len(rows), len(report.groups), "groups")
