"""The story of two models on the same cases."""

from collections.abc import Iterator

from fourfold.numbers.display import amount, p_value
from fourfold.render.blocks import Answer, Block, Heading, Paragraph, Table, interval_heading
from fourfold.render.stories import common
from fourfold.reports.report import Report
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.paired import Paired, test_of
from fourfold.words import quoted

_VERDICTS = {
    "a": "A higher",
    "b": "B higher",
    "borderline": "borderline",
    "not_shown": "not shown",
    "untested": "",
}


def story(paired: Paired, report: Report) -> list[Block]:
    pairs = paired.pairs
    named = [
        f"{letter} is {quoted(name)}"
        for letter, name in zip("AB", paired.names, strict=True)
        if name != letter
    ]
    counts = (
        f"Of {amount(sum(pairs))} cases{common.left_out(paired.a)}, "
        f"both got {amount(pairs.both_right)} right and "
        f"{amount(pairs.both_wrong)} wrong. Only A got {amount(pairs.only_a)} right, "
        f"and only B {amount(pairs.only_b)}."
    )
    return [
        *_verdict(paired),
        Paragraph(f"{' and '.join(named)}. {counts}" if named else counts),
        _side_by_side(paired),
        _differences(paired),
        *_groups(report),
        # Repeats are already gone from each model's own, and one model's must not hide the other's.
        *(Paragraph(finding.message, "warning") for finding in report.findings),
        *common.asides(paired.a, report, [*common.chosen(paired.a), *paired.metrics.values()]),
        *common.working(paired, paired.metrics.values()),
    ]


def _verdict(paired: Paired) -> Iterator[Block]:
    verdict, difference = paired.verdict(), paired.metrics["difference"]
    a, b = (model.metrics["accuracy"].shown(trim=True) for model in (paired.a, paired.b))
    scores = f"A scores {a} and B {b}"
    if verdict == "untested":
        yield Answer(f"By weight, {scores}.")
        yield Paragraph(
            "Weighted rows have no paired test, so this cannot say whether the gap is more than chance."
        )
        return
    evidence = (
        f"A − B is {_gap(difference)} ({interval_heading(paired.options.confidence)} "
        f"{_gap_interval(difference)}, {p_value(paired.tests['mcnemar_p'])})."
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
        name: paired.verdict(f"{name}_difference")
        for name in ("sensitivity", "specificity")
        if f"{name}_difference" in paired.catalogue
    }
    if set(rates.values()) == {"a", "b"}:
        yield Paragraph(
            f"They make opposite mistakes: {rates['sensitivity'].upper()} misses fewer, "
            f"and {rates['specificity'].upper()} "
            "raises fewer false alarms. Choose by which error costs more.",
            "warning",
        )


def _side_by_side(paired: Paired) -> Table:
    rows = [
        [a.metric.title, a.shown(), a.shown_interval(), b.shown(), b.shown_interval()]
        for a, b in zip(common.chosen(paired.a), common.chosen(paired.b), strict=True)
    ]
    interval = interval_heading(paired.options.confidence)
    return Table(["Metric", "A", interval, "B", interval], rows, "lrlrl").without_empty_columns()


def _gap(difference: Estimate) -> str:
    """In percentage points, since "5%" could be read as a twentieth of B's figure."""
    return difference.shown().replace("%", " points")


def _gap_interval(difference: Estimate) -> str:
    return difference.shown_interval().replace("%", "")


def _differences(paired: Paired) -> Table:
    rows = [
        [
            each.metric.label.removeprefix("difference in ").capitalize(),
            _gap(each),
            _gap_interval(each),
            p_value(paired.tests[test_of(name)]) if test_of(name) in paired.tests else "",
            _VERDICTS[paired.verdict(name)],
        ]
        for name, each in paired.metrics.items()
    ]
    header = ["Difference", "A − B", interval_heading(paired.options.confidence), "McNemar", "Verdict"]
    return Table(header, rows, "lrlll").without_empty_columns()


def _groups(report: Report) -> Iterator[Block]:
    rows = []
    for name in common.listed_groups(report, "difference"):
        group = report.groups[name].summary
        assert isinstance(group, Paired)
        interval = _gap_interval(group.metrics["difference"])
        rows.append(
            [
                name,
                amount(group.total or 0),
                group.a.metrics["accuracy"].shown(),
                group.b.metrics["accuracy"].shown(),
                interval and f"{interval} points",
                _VERDICTS[group.verdict()],
            ]
        )
    if rows:
        yield Heading("Accuracy by group")
        header = ["Group", "Cases", "A", "B", "Interval of A − B", "Verdict"]
        yield Table(header, rows, "lrrrll").without_empty_columns()
        yield from common.left_off(len(rows), len(report.groups), "groups")
