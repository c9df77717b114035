"""The table of a report's groups."""

from collections.abc import Iterator, Mapping

from fourfold.numbers.display import amount
from fourfold.render.blocks import Block, Heading, Table, interval_heading
from fourfold.render.stories import common
from fourfold.reports.report import Report


def table(report: Report, headings: Mapping[str, str]) -> Iterator[Block]:
    """`headings` has one for each metric shown. The first has its interval, and ranks a long list."""
    if not report.groups:
        return
    lead, *others = headings
    rows = []
    for name in common.listed_groups(report, lead):
        group = report.groups[name]
        first = group.metrics[lead]
        figures = [group.metrics[each].shown() for each in others]
        rows.append([name, amount(group.total or 0), first.shown(), first.shown_interval(), *figures])
    is_all = len(rows) == len(report.groups)
    yield Heading("By group" if is_all else f"The groups with the lowest {report.metrics[lead].metric.label}")
    header = ["Group", "Cases", headings[lead], interval_heading(report.options.confidence)]
    header += [headings[name] for name in others]
    yield Table(header, rows, "lrrl" + "r" * len(others)).without_empty_columns()
    yield from common.left_off(len(rows), len(report.groups), "groups")
