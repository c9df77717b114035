"""The story of three models or more."""

from collections.abc import Iterator

from fourfold.metrics.decisions import AMONG, AUC
from fourfold.numbers.display import amount, p_value
from fourfold.render.blocks import Answer, Block, Heading, Paragraph, Table, interval_heading
from fourfold.render.stories import common
from fourfold.render.stories.differences import figure_of, gap_with_evidence, why_untested
from fourfold.reports.report import Report
from fourfold.summaries.leaderboard import Leaderboard
from fourfold.words import capitalised, is_or_are, listed, quoted, shortened

_MOST_WARNINGS = 4


def story(board: Leaderboard, report: Report) -> list[Block]:
    figures = [each.estimate for each in board.ranking]
    difference = board.metrics["difference"]
    worked = [figure_of(shortened(each.name), each.estimate, board.options) for each in board.ranking]
    return [
        *_verdict(board),
        _table(board),
        *_first_model(board),
        *_groups(board, report),
        *_warnings(report),
        *_test(board),
        *common.asides(board.entrants.summaries[0], report, [*figures, difference]),
        *common.working(board, [*worked, difference], first=list(_adjustments(board))),
    ]


def _verdict(board: Leaderboard) -> Iterator[Block]:
    leader, *rest = board.ranking
    metric, models = board.entrants.metric, len(board.ranking)
    score = f"{metric.label} of {leader.estimate.shown(trim=True)}"
    cases = f"{amount(board.total or 0)} cases{common.left_out(board.entrants.summaries[0])}"
    if leader.verdict == "best":
        yield Answer(f"{quoted(leader.name)} is the best of {models} models, with {score}.")
        yield Paragraph(f"On these {cases}, every other model is worse, beyond chance.", "good")
        return
    if leader.estimate.undefined:
        yield Answer(f"No model can be ranked on {metric.label}, since {leader.estimate.undefined}.")
        return
    yield Answer(
        f"No model is shown to be the best of {models}: {quoted(leader.name)} is first, with {score}."
    )
    if not board.is_tested:
        yield Paragraph(why_untested(board.metrics["difference"]))
        return
    level = [each.name for each in rest if each.verdict != "worse"]
    yield Paragraph(
        f"On these {cases}, {listed(level, 4)} {is_or_are(len(level))} not shown to be worse. "
        "That does not make them equal: more cases may part them."
    )


def _table(board: Leaderboard) -> Table:
    values = [each.estimate.value for each in board.ranking]
    rows = [
        [
            str(values.index(value) + 1),
            each.name,
            each.estimate.shown(),
            each.estimate.shown_interval(),
            "" if each.p is None else p_value(each.p),
            each.verdict.replace("_", " ") if board.is_tested else "",
        ]
        for each, value in zip(board.ranking, values, strict=True)
    ]
    title, interval = capitalised(board.entrants.metric.label), interval_heading(board.options.confidence)
    return Table(
        ["Rank", "Model", title, interval, "Test", "Verdict"], rows, "rlrlll"
    ).without_empty_columns()


def _first_model(board: Leaderboard) -> Iterator[Block]:
    """What `difference` is, for whoever gates on it or asks for more."""
    options, difference = board.options, board.metrics["difference"]
    if not (options.require or options.all or options.explain):
        return
    first, rival = quoted(board.names[0]), quoted(board.names[board.rival])
    sides = f"A is the first model, {first}, and B the best of the others, {rival}."
    if difference.interval and board.tests:
        sides += (
            f" A − B is {gap_with_evidence(difference, options.confidence, board.tests['difference_p'])}."
        )
    yield Paragraph(sides)


def _groups(board: Leaderboard, report: Report) -> Iterator[Block]:
    names = list(report.groups)
    rows = []
    for name in names if board.options.all else names[: common.MOST_ROWS]:
        group = report.groups[name].summary
        assert isinstance(group, Leaderboard)
        leader = group.ranking[0]
        first = "" if leader.estimate.undefined else leader.name
        worse = sum(each.verdict == "worse" for each in group.ranking)
        behind = f"{worse} of {group.others}" if group.is_tested else ""
        rows.append([name, amount(group.total or 0), first, leader.estimate.shown(), behind])
    if rows:
        yield Heading("By group")
        header = ["Group", "Cases", "First", capitalised(board.entrants.metric.label), "Shown worse"]
        yield Table(header, rows, "lrlrl").without_empty_columns()
        yield from common.left_off(len(rows), len(names), "groups")


def _warnings(report: Report) -> Iterator[Block]:
    shown = report.findings if report.options.all else report.findings[:_MOST_WARNINGS]
    yield from common.as_warnings(shown)
    yield from common.left_off(len(shown), len(report.findings), "findings")


def _test(board: Leaderboard) -> Iterator[Block]:
    if not board.is_tested:
        return
    if board.on in AMONG:
        test = "McNemar's exact test"
    elif board.on == AUC.name:
        test = "DeLong's test"
    else:
        test = "a jackknife test"
    yield Paragraph(
        f"Each model meets every better one in {test}, on the same cases. Its smallest p-value is "
        f"multiplied by {board.others}, the number of other models.",
        "aside",
    )


def _adjustments(board: Leaderboard) -> Iterator[Block]:
    rows = []
    for each in board.ranking:
        if each.against is not None and each.plain_p is not None and each.p is not None:
            rows.append([each.name, each.against, p_value(each.plain_p), p_value(each.p)])
    if rows:
        yield Table(["Model", "Most clearly behind", "Alone", f"× {board.others}, at most 1"], rows, "llll")
