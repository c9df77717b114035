"""The story of a plan: the answer, the textbook's beside it, and what it does not promise."""

import math
from collections.abc import Iterator
from fractions import Fraction

from fourfold.inference import planning
from fourfold.numbers.display import Unit, percent, show
from fourfold.numbers.exact import Value
from fourfold.render.blocks import Answer, Block, Heading, Hint, Paragraph, Table, interval_heading
from fourfold.render.stories import common, plan_working
from fourfold.render.stories.differences import gap
from fourfold.reports.report import Report
from fourfold.summaries.plans import ASSURANCE, CASE_NOUNS, Goal, MarginPlan, Planned, PowerPlan
from fourfold.words import counted, joined

_LOPSIDED = 1.5
"""A side of an interval that is this many times the margin needs a word."""

_INDEPENDENT = "Cases are taken to be independent: several from one patient or task count for less."


def story(plan: MarginPlan | PowerPlan, report: Report) -> list[Block]:
    if isinstance(plan, MarginPlan):
        blocks, working = [*_margin_story(plan)], plan_working.of_margins(plan)
    else:
        blocks, working = [*_power_story(plan)], plan_working.of_power(plan)
    if plan.options.explain:
        return [*blocks, Heading("Working"), *working]
    return [*blocks, Hint([common.EXPLAIN])]


def _points(share: Value, plan: Planned) -> str:
    """In percentage points, since "2%" could be read as a fiftieth of the figure."""
    digits = plan.options.digits
    if share == plan.target and digits is None:
        digits = 9
    size = percent(share, digits).removesuffix("%")
    return f"{size} point{'' if size == '1' else 's'}"


def _margin_story(plan: MarginPlan) -> Iterator[Block]:
    yield Answer(_margin_answer(plan))
    if "accuracy" not in plan.goals:
        yield Paragraph(_classes(plan))
    yield _margin_table(plan)
    yield from _lopsided(plan)
    yield Paragraph(_what_the_margin_rests_on(plan))
    formula = "Wald's formula" if plan.prevalence is None else "Buderer's formula"
    if plan.target is None:
        textbook = f"±{_points(plan.textbook, plan)}"
    else:
        textbook = counted(int(plan.textbook), "case")
    if any(goal.rate in (0, 1) for goal in plan.goals.values()):
        textbook += ", as it wrongly finds no doubt in a result of 0% or 100%"
    yield Paragraph(
        f"The textbook ({formula}) gives {textbook}. This plan is for Wilson's interval, which reports use. "
        f"The margin is half its width, and the interval leans towards 50%. {_INDEPENDENT}",
        "aside",
    )


def _margin_answer(plan: MarginPlan) -> str:
    cases = counted(plan.cases, "case")
    if plan.target is not None:
        return f"You need {cases} to know {joined(plan.goals)} to within ±{_points(plan.target, plan)}."
    margins = (
        f"{name} to within ±{_points(plan.margin_of(goal), plan)}" for name, goal in plan.goals.items()
    )
    return f"With {cases}, expect to know {joined(margins)}."


def _classes(plan: MarginPlan) -> str:
    classes = joined(counted(goal.cases, CASE_NOUNS[name]) for name, goal in plan.goals.items())
    if plan.prevalence is None:
        return f"That is {classes}, picked by their actual class. If you cannot pick, give the prevalence."
    at_prevalence = f"At a prevalence of {percent(plan.prevalence, 9)}"
    if plan.assured_total is None:
        return f"{at_prevalence}, that is {classes} on average. If fewer turn up, the interval is wider."
    return (
        f"The study needs {classes}. {at_prevalence}, that total yields enough only on average. "
        f"Recruit until you have them, or plan for {counted(plan.assured_total, 'case')}, "
        f"which will hold enough {percent(ASSURANCE)} of the time."
    )


def _margin_table(plan: MarginPlan) -> Table:
    rows = []
    for name, goal in plan.goals.items():
        expected = plan.metrics[name]
        rows.append([expected.metric.title, expected.shown(), f"{goal.cases:,}", expected.shown_interval()])
    return Table(["Metric", "Expected", "Cases", interval_heading(plan.options.confidence)], rows, "lrrl")


def _lopsided(plan: MarginPlan) -> Iterator[Block]:
    """Near 0% or 100%, a margin of half the width says too little of the interval's long side."""
    for name, goal in plan.goals.items():
        expected = plan.metrics[name]
        below, above = expected.value - (expected.low or 0), (expected.high or 0) - expected.value
        reach = max(below, above)
        if reach > _LOPSIDED * plan.margin_of(goal):
            side = "below" if below > above else "above"
            where = f"{_points(reach, plan)} {side} the {name} that you expect"
            yield Paragraph(f"The interval is lopsided: it reaches {where}.", "warning")


def _what_the_margin_rests_on(plan: MarginPlan) -> str:
    caveat = "A result nearer 50% than you expect has a wider interval"
    if plan.target is None:
        if all(goal.rate == Fraction(1, 2) for goal in plan.goals.values()):
            return "No other result has a wider interval."
        widest = max(plan.margin_of(Goal(Fraction(1, 2), goal.cases)) for goal in plan.goals.values())
        return f"{caveat}: at most ±{_points(widest, plan)}."
    safe = planning.cases_for_margin(Fraction(1, 2), plan.target, plan.z)
    if all(goal.cases == safe for goal in plan.goals.values()):
        return "With that many, the interval is within the margin whatever the result."
    chances = []
    for name, goal in plan.goals.items():
        chance = _chance(planning.chance_of_margin(goal.rate, goal.cases, plan.target, plan.z), 0)
        chances.append(f"{chance} for {name}" if len(plan.goals) > 1 else chance)
    enough = joined(counted(safe, CASE_NOUNS[name]) for name in plan.goals)
    return (
        f"{caveat}. Even if you expect rightly, "
        f"the chance that so many cases meet the margin is {joined(chances)}. "
        f"To meet it whatever the result takes {enough}."
    )


def _power_story(plan: PowerPlan) -> Iterator[Block]:
    test, cases = plan.test, counted(plan.cases, "case")
    power = _chance(plan.power, plan.options.digits)
    better = "A" if test.only_a > test.only_b else "B"
    if plan.target is None:
        yield Answer(f"With {cases}, the chance of showing that {better} is better is {power}.")
        textbook = f"a power of {_chance(plan.textbook, plan.options.digits)}"
    else:
        yield Answer(
            f"You need {cases} to show that {better} is better, with {percent(plan.target, 9)} power."
        )
        textbook = counted(int(plan.textbook), "case")
    yield Paragraph(
        "Power is the chance that the comparison finds for the better model. Run both on the same cases. "
        "Only the cases on which they disagree tell them apart: "
        f"expect about {math.floor(plan.cases * test.disagreement + Fraction(1, 2)):,}."
    )
    rows = [
        ["Difference in accuracy, A − B", gap(plan.metrics["difference"])],
        ["Cases on which they disagree", show(test.disagreement, Unit.SHARE, plan.options.digits)],
        [f"Power with {cases}", power],
    ]
    yield Table(["Figure", "Expected"], rows, "lr")
    if plan.assured_total and plan.assured_total > plan.cases:
        yield Paragraph(
            "An exact test's power does not rise steadily, and some larger totals fall just short. "
            f"Every total from {plan.assured_total:,} on is enough."
        )
    yield Paragraph(
        "The plan is only as good as the shares: half the difference can take four times the cases."
    )
    level = percent(1 - Fraction(str(plan.options.confidence)), 7)
    method = f"This plan is for the exact McNemar test, two-sided at {level}, which compare uses."
    if not test.is_summed(plan.cases):
        method += " With so many disagreements, its power is taken from the normal distribution."
    yield Paragraph(f"The textbook (Connor's formula) gives {textbook}. {method} {_INDEPENDENT}", "aside")


def _chance(chance: float, digits: int | None) -> str:
    """The last digits of a sum near 0 or 1 are rounding error."""
    if chance > 0.9999:
        return "over 99.99%"
    if chance < 0.0001:
        return "under 0.01%"
    return show(chance, Unit.SHARE, digits)
