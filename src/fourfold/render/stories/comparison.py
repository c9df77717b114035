"""The story of two models on the same cases."""

from collections.abc import Iterator

from fourfold.numbers.display import Unit, amount, p_value, percent, show
from fourfold.render.blocks import Answer, Block, Heading, Paragraph, Table
from fourfold.render.stories import common
from fourfold.render.stories.rows import asides
from fourfold.reports.comparison import Comparison, test_of
from fourfold.words import shortened

_VERDICTS = {
    "a": "A higher",
    "b": "B higher",
    "borderline": "borderline",
    "not_shown": "not shown",
    "untested": "",
}


def story(report: Comparison) -> list[Block]:
    pairs = report.pairs
    named = [
        f"{letter} is {shortened(name)}"
        for letter, name in zip("AB", report.names, strict=True)
        if name != letter
    ]
    counts = (
        f"Of {amount(sum(pairs))} cases{common.left_out(report.a)}, "
        f"both got {amount(pairs.both_right)} right and "
        f"{amount(pairs.both_wrong)} wrong. Only A got {amount(pairs.only_a)} right, "
        f"and only B {amount(pairs.only_b)}."
    )
    return [
        *_verdict(report),
        Paragraph(f"{' and '.join(named)}. {counts}" if named else counts),
        _side_by_side(report),
        _differences(report),
        *_groups(report),
        *asides(report, report.a),
        *common.warnings(report),
        *common.working(report, report.metrics.values()),
    ]


def _verdict(report: Comparison) -> Iterator[Block]:
    verdict, difference = report.verdict(), report.difference
    scores = f"A scores {report.a.accuracy.shown(trim=True)} and B {report.b.accuracy.shown(trim=True)}"
    if verdict == "untested":
        yield Answer(f"By weight, {scores}.")
        yield Paragraph(
            "Weighted rows have no paired test, so this cannot say whether the gap is more than chance."
        )
        return
    evidence = (
        f"A − B is {difference.shown()}, "
        f"with an interval of {difference.shown_interval()} ({p_value(report.tests['mcnemar_p'])})."
    )
    if verdict in "ab":
        yield Answer(f"{verdict.upper()} is more accurate: {scores}.")
        yield Paragraph(evidence, "good")
    elif verdict == "borderline":
        yield Answer(f"The difference is borderline: {scores}.")
        yield Paragraph(
            f"{evidence} The interval and the test disagree, so neither model is named the winner. "
            "More cases would settle it."
        )
    else:
        yield Answer(f"A and B are not shown to differ in accuracy: {scores}.")
        yield Paragraph(
            f"{evidence} That does not make them equal: any difference in that interval fits these cases."
        )
    rates = {
        name: report.verdict(f"{name}_difference")
        for name in ("sensitivity", "specificity")
        if f"{name}_difference" in report.catalogue
    }
    if set(rates.values()) == {"a", "b"}:
        yield Paragraph(
            f"They make opposite mistakes: {rates['sensitivity'].upper()} misses fewer, "
            f"and {rates['specificity'].upper()} "
            "raises fewer false alarms. Choose by which error costs more.",
            "warning",
        )


def _side_by_side(report: Comparison) -> Table:
    rows = [
        [a.metric.title, a.shown(), a.shown_interval(), b.shown(), b.shown_interval()]
        for a, b in zip(common.chosen(report.a), common.chosen(report.b), strict=True)
    ]
    interval = f"{percent(report.options.confidence, 7)} interval"
    return Table(["Metric", "A", interval, "B", interval], rows, "lrlrl")


def _differences(report: Comparison) -> Table:
    rows = [
        [
            each.metric.label.removeprefix("difference in ").capitalize(),
            each.shown(),
            each.shown_interval(),
            p_value(report.tests[test_of(name)]) if test_of(name) in report.tests else "",
            _VERDICTS[report.verdict(name)],
        ]
        for name, each in report.metrics.items()
    ]
    return Table(["Difference", "A − B", "Interval", "McNemar", "Verdict"], rows, "lrlll")


def _groups(report: Comparison) -> Iterator[Block]:
    rows = []
    for name in common.listed_groups(report, "difference"):
        group = report.groups[name]
        assert isinstance(group, Comparison)
        figures = [
            show(each.accuracy.exact, Unit.SHARE, report.options.digits) for each in (group.a, group.b)
        ]
        rows.append(
            [
                shortened(name, 14),
                amount(group.total or 0),
                *figures,
                group.difference.shown_interval(),
                _VERDICTS[group.verdict()],
            ]
        )
    if rows:
        yield Heading("Accuracy by group")
        yield Table(["Group", "Cases", "A", "B", "Interval of A − B", "Verdict"], rows, "lrrrll")
        yield from common.left_off(len(rows), len(report.groups), "groups")
