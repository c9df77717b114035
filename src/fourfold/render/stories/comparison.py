"""The story of two models on the same cases."""

from collections.abc import Iterator

from fourfold.numbers.display import amount, p_value
from fourfold.render.blocks import Answer, Block, Heading, Paragraph, Table, interval_heading
from fourfold.render.stories import common
from fourfold.render.stories.rows import asides
from fourfold.reports.comparison import Comparison, test_of
from fourfold.reports.estimate import Estimate
from fourfold.words import quoted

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
        f"{letter} is {quoted(name)}"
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
        # Repeats are already gone from each model's own, and one model's must not hide the other's.
        *(Paragraph(finding.message, "warning") for finding in report.findings),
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
        f"A − B is {_gap(difference)} ({interval_heading(report.options.confidence)} "
        f"{_gap_interval(difference)}, {p_value(report.tests['mcnemar_p'])})."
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
    interval = interval_heading(report.options.confidence)
    return Table(["Metric", "A", interval, "B", interval], rows, "lrlrl").without_empty_columns()


def _gap(difference: Estimate) -> str:
    """In percentage points, since "5%" could be read as a twentieth of B's figure."""
    return difference.shown().replace("%", " points")


def _gap_interval(difference: Estimate) -> str:
    return difference.shown_interval().replace("%", "")


def _differences(report: Comparison) -> Table:
    rows = [
        [
            each.metric.label.removeprefix("difference in ").capitalize(),
            _gap(each),
            _gap_interval(each),
            p_value(report.tests[test_of(name)]) if test_of(name) in report.tests else "",
            _VERDICTS[report.verdict(name)],
        ]
        for name, each in report.metrics.items()
    ]
    header = ["Difference", "A − B", interval_heading(report.options.confidence), "McNemar", "Verdict"]
    return Table(header, rows, "lrlll").without_empty_columns()


def _groups(report: Comparison) -> Iterator[Block]:
    rows = []
    for name in common.listed_groups(report, "difference"):
        group = report.groups[name]
        assert isinstance(group, Comparison)
        interval = _gap_interval(group.difference)
        rows.append(
            [
                name,
                amount(group.total or 0),
                group.a.accuracy.shown(),
                group.b.accuracy.shown(),
                interval and f"{interval} points",
                _VERDICTS[group.verdict()],
            ]
        )
    if rows:
        yield Heading("Accuracy by group")
        header = ["Group", "Cases", "A", "B", "Interval of A − B", "Verdict"]
        yield Table(header, rows, "lrrrll").without_empty_columns()
        yield from common.left_off(len(rows), len(report.groups), "groups")
