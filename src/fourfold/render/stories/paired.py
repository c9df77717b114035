"""The story of two models on the same cases."""

from collections.abc import Iterator

from fourfold.metrics.decisions import AMONG, AUC, BY_SIDE
from fourfold.numbers.display import Unit, amount, p_value
from fourfold.render.blocks import Answer, Block, Heading, Paragraph, Table, interval_heading
from fourfold.render.stories import common
from fourfold.render.stories.differences import figure_of, gap, gap_interval, gap_with_evidence, why_untested
from fourfold.render.stories.more_cases import to_settle
from fourfold.reports.report import Report
from fourfold.summaries.paired import Paired, test_of
from fourfold.words import capitalised, quoted

_NO_WINNER = {"borderline": "borderline", "not_shown": "not shown", "untested": ""}


def story(paired: Paired, report: Report) -> list[Block]:
    own = _shown(paired)
    differences = list(paired.distinct_differences.values())
    worked = differences
    if paired.on not in AMONG:
        worked = [
            figure_of(letter, model.metrics[paired.on], paired.options)
            for letter, model in (("A", paired.a), ("B", paired.b))
        ] + differences
    return [
        *_verdict(paired),
        *to_settle(paired),
        *_opposite_mistakes(paired),
        _cases(paired),
        _side_by_side(paired, own),
        _differences(paired),
        *_groups(paired, report),
        # Repeats are already gone from each model's own, and one model's must not hide the other's.
        *common.as_warnings(report.findings),
        *common.asides(paired.a, report, [*(paired.a.metrics[name] for name in own), *differences]),
        *common.working(paired, worked),
    ]


def _shown(paired: Paired) -> list[str]:
    """The metrics that each model shows, which take in the one that they are compared on."""
    return list(dict.fromkeys([*(each.metric.name for each in common.chosen(paired.a)), paired.on]))


def _verdict(paired: Paired) -> Iterator[Block]:
    verdict, difference, metric = paired.verdict(), paired.metrics["difference"], paired.entrants.metric
    a, b = (model.metrics[paired.on].shown(trim=True) for model in (paired.a, paired.b))
    scores = f"A scores {a} and B {b}"
    if verdict == "untested":
        basis = "" if difference.undefined or difference.withheld else " by weight"
        yield Answer(f"In {metric.label}{basis}, {scores}.")
        yield Paragraph(why_untested(difference))
        return
    evidence = (
        f"A − B is {gap_with_evidence(difference, paired.options.confidence, paired.tests['difference_p'])}."
    )
    if verdict in ("a", "b"):
        claim = "is more accurate" if paired.on == "accuracy" else f"has the {metric.better} {metric.label}"
        yield Answer(f"{verdict.upper()} {claim}: {scores}.")
        yield Paragraph(evidence, "good")
    elif verdict == "borderline":
        yield Answer(f"The {difference.metric.label} is borderline: {scores}.")
        yield Paragraph(
            f"{evidence} The interval and the test disagree, so neither model is named the winner. "
            "More cases would settle it."
        )
    else:
        yield Answer(f"A and B are not shown to differ in {metric.label}: {scores}.")
        yield Paragraph(
            f"{evidence} That does not make them equal: any difference in that interval fits these cases."
        )


def _opposite_mistakes(paired: Paired) -> Iterator[Block]:
    winners = [paired.verdict(each.name) for each in BY_SIDE.values() if each.name in paired.catalogue]
    if set(winners) == {"a", "b"}:
        finds, clears = map(str.upper, winners)
        yield Paragraph(
            f"They make opposite mistakes: {finds} misses fewer, and {clears} raises fewer false alarms. "
            "Choose by which error costs more.",
            "warning",
        )


def _cases(paired: Paired) -> Paragraph:
    names = zip("AB", paired.names, strict=True)
    named = " and ".join(f"{letter} is {quoted(name)}" for letter, name in names if name != letter)
    pairs, left_out = paired.pairs, common.left_out(paired.a)
    counts = f"Both scored the same {amount(paired.total or 0)} cases{left_out}."
    if pairs:
        whole = f"Of {amount(paired.total or 0)} cases{left_out}"
        if sum(pairs) != paired.total:
            whole += f", with a weight of {amount(sum(pairs))} in all"
        counts = (
            f"{whole}, both got {amount(pairs.both_right)} right and "
            f"{amount(pairs.both_wrong)} wrong. Only A got {amount(pairs.only_a)} right, "
            f"and only B {amount(pairs.only_b)}."
        )
    return Paragraph(f"{named}. {counts}" if named else counts)


def _side_by_side(paired: Paired, names: list[str]) -> Table:
    rows = []
    for name in names:
        a, b = paired.a.metrics[name], paired.b.metrics[name]
        rows.append([a.metric.title, a.shown(), a.shown_interval(), b.shown(), b.shown_interval()])
    interval = interval_heading(paired.options.confidence)
    return Table(["Metric", "A", interval, "B", interval], rows, "lrlrl").without_empty_columns()


def _said(paired: Paired, name: str = "difference") -> str:
    """A verdict, as a table has it."""
    verdict = paired.verdict(name)
    return _NO_WINNER.get(verdict, f"{verdict.upper()} {paired.catalogue[name].better}")


def _test_heading(paired: Paired) -> str:
    if paired.on in AMONG:
        return "McNemar"
    return "DeLong" if paired.on == AUC.name else "Test"


def _differences(paired: Paired) -> Table:
    rows = []
    for title, each in paired.distinct_differences.items():
        p = paired.tests.get(test_of(each.metric.name))
        shown_p = "" if p is None or each.undefined else p_value(p)
        rows.append([title, gap(each), gap_interval(each), shown_p, _said(paired, each.metric.name)])
    header = [
        "Difference",
        "A − B",
        interval_heading(paired.options.confidence),
        _test_heading(paired),
        "Verdict",
    ]
    return Table(header, rows, "lrlll").without_empty_columns()


def _groups(paired: Paired, report: Report) -> Iterator[Block]:
    metric, rows = paired.entrants.metric, []
    for name in common.listed_groups(report, "difference"):
        group = report.groups[name].summary
        assert isinstance(group, Paired)
        interval = gap_interval(group.metrics["difference"])
        if interval and metric.unit is Unit.SHARE:
            interval += " points"
        a, b = (model.metrics[metric.name].shown() for model in (group.a, group.b))
        rows.append([name, amount(group.total or 0), a, b, interval, _said(group)])
    if rows:
        yield Heading(f"{capitalised(metric.label)} by group")
        header = ["Group", "Cases", "A", "B", "Interval of A − B", "Verdict"]
        yield Table(header, rows, "lrrrll").without_empty_columns()
        yield from common.left_off(len(rows), len(report.groups), "groups")
