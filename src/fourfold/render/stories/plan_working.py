"""The working of a plan: that its total is enough and one fewer is not, and then the textbook's."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from fourfold.formula import sample_size
from fourfold.formula.arithmetic import FLOATS
from fourfold.formula.tree import Expr, Symbol, Values
from fourfold.formula.working import Step, Working, answer, fill_in, work_out
from fourfold.numbers.display import MAX_DIGITS, Unit, amount, percent, rounded, show
from fourfold.render.blocks import Block, Paragraph, Table, Workings
from fourfold.summaries.plans import CASE_NOUNS, Goal, MarginPlan, Planned, PowerPlan
from fourfold.words import capitalised, counted

_SHOWN_PLACES = 4


def of_margins(plan: MarginPlan) -> Iterator[Block]:
    for name, goal in plan.goals.items():
        cases = counted(goal.cases, CASE_NOUNS[name])
        yield Paragraph(
            f"{capitalised(name)} is p = {amount(goal.rate)}, from n = {cases}. "
            f"For {percent(plan.options.confidence, 7)} confidence, z ≈ {amount(plan.z)}."
        )
        yield Workings([*_one_rate(plan, goal)])


def _one_rate(plan: MarginPlan, goal: Goal) -> Iterator[Working]:
    values = plan.values_of(goal)
    if plan.target is None:
        yield _worked("margin", sample_size.WILSON_MARGIN, values, Unit.SHARE, plan.options.digits)
        yield _worked("textbook margin", sample_size.WALD_MARGIN, values, Unit.SHARE, plan.options.digits)
        return
    digits, note = plan.options.digits, None
    if goal.cases > 1:
        short = plan.margin_of(goal._replace(cases=goal.cases - 1))
        digits = _telling_digits(short, plan)
        note = f"With n = {goal.cases - 1:,} it is {show(short, Unit.SHARE, digits)}, which is too wide."
    yield replace(_worked("margin", sample_size.WILSON_MARGIN, values, Unit.SHARE, digits), note=note)
    if goal.share:
        yield _total("total", goal.cases, goal.share)
    yield _worked("textbook n", sample_size.WALD_CASES, values, Unit.AMOUNT, 2)
    if goal.share:
        yield _total("textbook total", plan.textbook_cases(goal), goal.share)


def _total(label: str, cases: float, share: Fraction) -> Working:
    formula = Symbol("n", "n") / Symbol("share", "share of cases")
    return _worked(label, formula, {"n": cases, "share": share}, Unit.AMOUNT, 2)


def of_power(plan: PowerPlan) -> Iterator[Block]:
    values = dict(plan.values)
    workings = []
    for symbol in (sample_size.DISAGREEMENT, sample_size.GAP):
        assert symbol.definition
        workings.append(work_out(symbol, symbol.definition, values, Unit.AMOUNT))
    values.update(disagreement=plan.test.disagreement, gap=plan.test.gap)
    yield Workings(workings, inline=True)
    yield Paragraph(
        "The number of disagreements is binomial, with chance d in each case. The power is the sum, over "
        "each such number, of its chance times the chance that the better model wins enough to pass the test."
    )
    if plan.target is None:
        return
    fewer = plan.test.at(plan.cases - 1)
    digits = _telling_digits(fewer, plan)
    rows = [
        [f"{plan.cases - 1:,}", show(fewer, Unit.SHARE, digits), "too few"],
        [f"{plan.cases:,}", show(plan.power, Unit.SHARE, digits), "enough"],
    ]
    yield Table(["Cases", "Power", "Verdict"], rows, "rrl")
    root = sample_size.CONNOR_ROOT
    assert root.definition
    squared = {root.name: root.value(values, FLOATS)}
    yield Workings(
        [
            _worked(root.label, root.definition, values, Unit.AMOUNT, _SHOWN_PLACES),
            _worked("textbook n", sample_size.CONNOR_CASES, squared, Unit.AMOUNT, 2),
        ]
    )


def _worked(label: str, formula: Expr, values: Values, unit: Unit, digits: int | None) -> Working:
    """The formula, its numbers and its value. Numbers with no end, such as z, are shortened for reading."""
    shortened = {
        name: rounded(Fraction(value), _SHOWN_PLACES) if isinstance(value, float) else value
        for name, value in values.items()
    }
    filled = fill_in(formula, shortened)
    is_exact = filled == fill_in(formula, values)
    last = answer(formula.value(values, FLOATS), unit, digits)
    steps = (Step("=", formula), Step("=" if is_exact else "≈", filled), last)
    return Working(Symbol(label, label), steps)


def _telling_digits(near_miss: float, plan: Planned) -> int:
    """Enough decimal places to tell the figure from the target."""
    places = 2 if plan.options.digits is None else plan.options.digits
    target = plan.target or 0
    while places < MAX_DIGITS and percent(near_miss, places) == percent(target, places):
        places += 1
    return places
