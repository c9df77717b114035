"""The story of scores at a threshold. A tuned one leads with what held-out cases gave."""

from fourfold.metrics.record import Metric
from fourfold.numbers.display import amount
from fourfold.render.blocks import Answer, Block, Heading, Paragraph, Table
from fourfold.render.stories import common, two_class
from fourfold.reports.report import Report
from fourfold.summaries.at_threshold import AtThreshold
from fourfold.summaries.two_class import TwoClass
from fourfold.words import class_name, joined


def story(table: AtThreshold, report: Report) -> list[Block]:
    rule = Paragraph(_rule(table, report))
    if not (table.tuner and table.held_out):
        return two_class.story(table, report, before=[rule])
    aim, held_out = table.tuner.aim, table.held_out
    leading = [held_out.metrics[name] for name in dict.fromkeys([aim.name, "accuracy"])]
    figures = joined(f"{each.metric.label} is {each.shown(trim=True)}" for each in leading)
    before: list[Block] = [
        rule,
        _side_by_side(table, held_out, aim),
        Heading("On the cases that chose the threshold"),
        Paragraph(common.headline(table).text),
    ]
    return [Answer(f"On held-out cases, {figures}."), *two_class.story(table, report, before)[1:]]


def _rule(table: AtThreshold, report: Report) -> str:
    side = "less" if table.options.lower_is_positive else "more"
    rule = f"A {table.score_name} of {table.threshold!r} or {side} counts as {class_name(table.names[0])}."
    if not (table.tuner and table.is_whole):
        return rule
    among = ""
    if report.gates:
        among = " among those that pass the gates" if report.passed else ", but the gates fail"
    rule += f" That is the best threshold for {table.tuner.aim.label}{among}."
    if table.held_out:
        rule += " To hold cases out, each tenth was scored at the threshold chosen on the rest."
    return rule


def _side_by_side(table: AtThreshold, held_out: TwoClass, aim: Metric) -> Table:
    names = [aim.name, *(each.metric.name for each in common.chosen(held_out) if each.metric.better)]
    rows = [
        [table.catalogue[name].title, held_out.metrics[name].shown(), table.metrics[name].shown()]
        for name in dict.fromkeys(names)
    ]
    rows.append(["TP; FP; FN; TN", *("; ".join(map(amount, each.counts)) for each in (held_out, table))])
    return Table(["Metric", "Held out", "As tuned"], rows, "lrr")
