"""The story of any number of classes."""

from collections.abc import Iterator

import numpy as np

from fourfold.numbers.display import amount
from fourfold.render.blocks import Block, Heading, Offer, Paragraph, Table, interval_heading
from fourfold.render.stories import common, groups
from fourfold.reports.report import Report
from fourfold.summaries.class_wording import class_wording
from fourfold.summaries.many_class import ManyClass
from fourfold.summaries.wording import wording_for
from fourfold.words import quoted

NO_ANSWER = "(no answer)"
_LARGEST_MATRIX = 6
_CONFUSIONS = 5
_POSITIVE = Offer("positive", "to score one class against the rest", "LABEL")


def story(classes: ManyClass, report: Report) -> list[Block]:
    lead, *others = common.warnings(report) or [common.fair_summary(classes)]
    size = int(classes.cases.scopes["classes"].sum())
    blocks: list[Block] = [common.headline(classes), lead]
    if size <= (common.MOST_ROWS if classes.options.all else _LARGEST_MATRIX):
        blocks += _matrix(classes)
    if classes.options.ordered:
        blocks.append(_order(classes))
    if classes.options.comparator:
        blocks.append(Paragraph(common.NO_STANDARD))
    blocks += [*common.figures(classes), *_classes(classes, size)]
    if size > 2:
        blocks += _confusions(classes)
    shown = common.chosen(classes)
    blocks += groups.table(report, class_wording(classes.options).by_group)
    blocks += [*others, *common.asides(classes, report, shown)]
    offers = [_POSITIVE] if size <= _LARGEST_MATRIX and not classes.options.ordered else []
    return blocks + common.working(classes, shown, offers=offers)


def _order(classes: ManyClass) -> Paragraph:
    names = list(map(quoted, classes.table.names))
    if len(names) > common.MOST_ROWS:
        names = [*names[:3], "…", *names[-2:]]
    return Paragraph(f"The classes are in this order, one step apart: {', '.join(names)}.")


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
    sides = wording_for(classes.options)
    side, top, corner = predicted, actual, f"{sides.predicted} \\ {sides.actual}"
    if classes.options.layout == "actual-rows":
        side, top, corner = actual, predicted, f"{sides.actual} \\ {sides.predicted}"
        grid = [list(row) for row in zip(*grid, strict=True)]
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
    wording = class_wording(classes.options)
    rows = []
    for each in map(classes.against_rest, places.tolist()):
        recall, *others = (each.metrics[name] for name in wording.by_class)
        figures = [recall.shown(), recall.shown_interval(), *(other.shown() for other in others)]
        rows.append([each.names[0], f"{each.support:,}", *figures])
    yield Heading(wording.worst_classes if is_long else "By class")
    first, *headings = wording.by_class.values()
    header = ["Class", "Cases", first, interval_heading(classes.options.confidence), *headings]
    yield Table(header, rows, "lrrl" + "r" * len(headings)).without_empty_columns()
    yield from common.left_off(len(rows), size, "classes")


def _confusions(classes: ManyClass) -> Iterator[Block]:
    actual, predicted, amounts = classes.table.pairs()
    wrong = np.flatnonzero(actual != predicted)
    names = [*classes.table.names, NO_ANSWER]
    rows = [
        [names[actual[place]], names[predicted[place]], amount(amounts[place].item())]
        for place in wrong[np.argsort(-amounts[wrong], kind="stable")[:_CONFUSIONS]]
    ]
    if rows:
        sides = wording_for(classes.options)
        yield Heading(class_wording(classes.options).confusions)
        header = [sides.actual, sides.predicted, "Weight" if classes.design.squares else "Cases"]
        yield Table(header, rows, "llr")
