"""The story of any number of classes."""

from collections.abc import Iterator

import numpy as np

from fourfold.metrics.many_class import PER_CLASS
from fourfold.numbers.display import amount
from fourfold.render.blocks import Answer, Block, Heading, Offer, Table, interval_heading
from fourfold.render.stories import common, groups
from fourfold.reports.report import Report
from fourfold.summaries.many_class import ManyClass

NO_ANSWER = "(no answer)"
_LARGEST_MATRIX = 6
_CONFUSIONS = 5
_POSITIVE = Offer("positive", "to score one class against the rest", "LABEL")
_BY_GROUP = {"accuracy": "Accuracy", "baseline_accuracy": "Baseline", "balanced_accuracy": "Balanced"}


def story(classes: ManyClass, report: Report) -> list[Block]:
    lead, *others = common.warnings(report) or [common.fair_summary(classes)]
    size = int(classes.cases.scopes["classes"].sum())
    blocks: list[Block] = [_answer(classes), lead]
    if size <= (common.MOST_ROWS if classes.options.all else _LARGEST_MATRIX):
        blocks += _matrix(classes)
    blocks += [*common.figures(classes), *_classes(classes, size)]
    if size > 2:
        blocks += _confusions(classes)
    shown = common.chosen(classes)
    blocks += [*groups.table(report, _BY_GROUP), *others, *common.asides(classes, report, shown)]
    return blocks + common.working(classes, shown, offers=[_POSITIVE] if size <= _LARGEST_MATRIX else [])


def _answer(classes: ManyClass) -> Answer:
    basis = f": {common.correct_of(*classes.right_of)}"
    if classes.design.squares:
        basis = f" by weight, over {classes.total:,} rows"
    return Answer(
        f"Accuracy is {classes.metrics['accuracy'].shown(trim=True)}{basis}{common.left_out(classes)}."
    )


def _matrix(classes: ManyClass) -> Iterator[Block]:
    table = classes.table
    cells = {(a, p): n for a, p, n in zip(*(each.tolist() for each in table.pairs()), strict=True)}
    actual, predicted = (
        np.flatnonzero(classes.cases.scopes[scope]).tolist() for scope in ("classes", "columns")
    )
    names = [*table.names, NO_ANSWER]
    _, support, said = table.margins.tolist()
    grid = [[*(cells.get((a, p), 0) for a in actual), said[p]] for p in predicted]
    grid.append([*(support[a] for a in actual), table.total])
    side, top, corner = predicted, actual, "Predicted \\ Actual"
    if classes.options.layout == "actual-rows":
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


def _classes(classes: ManyClass, size: int) -> Iterator[Block]:
    places = np.flatnonzero(classes.cases.scopes["classes"])
    is_long = size > common.MOST_ROWS and not classes.options.all
    if is_long:
        right, support, _ = classes.table.margins[:, places]
        places = places[np.argsort(right - support, kind="stable")[: common.MOST_ROWS // 2]]
    rows = []
    for each in map(classes.against_rest, places.tolist()):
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
    header = ["Class", "Cases", "Recall", interval_heading(classes.options.confidence), "Precision", "F1"]
    yield Table(header, rows, "lrrlrr").without_empty_columns()
    yield from common.left_off(len(rows), size, "classes")


def _confusions(classes: ManyClass) -> Iterator[Block]:
    actual, predicted, amounts = classes.table.pairs()
    wrong = np.flatnonzero(actual != predicted)
    names = [*classes.table.names, NO_ANSWER]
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
        yield Table(["Actual", "Predicted", "Weight" if classes.design.squares else "Cases"], rows, "llr")
