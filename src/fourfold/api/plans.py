"""Plans: how many cases are enough, or what so many will give."""

import math
from collections.abc import Mapping
from fractions import Fraction

from fourfold.api.arguments import Number
from fourfold.api.commands import command, read_options
from fourfold.errors import InputError, option
from fourfold.inference import planning
from fourfold.inference.power import McNemarPower
from fourfold.inference.proportions import z_score
from fourfold.numbers import typed
from fourfold.options import Options
from fourfold.options.plans import MOST_CASES, PLAN_OPTIONS, USUAL_POWER
from fourfold.reports.evidence import Given
from fourfold.reports.plan import Plan
from fourfold.reports.report import report_on
from fourfold.summaries.plans import Goal, MarginPlan, Planned, PowerPlan

_RATES = ("accuracy", "sensitivity", "specificity")
_WIDER = "Allow a wider `--margin`."
_FURTHER_APART = "`--only-a` and `--only-b` are too close to tell apart."


@command(**PLAN_OPTIONS)
def plan(
    *,
    accuracy: Number = None,
    sensitivity: Number = None,
    specificity: Number = None,
    prevalence: Number = None,
    margin: Number = None,
    only_a: Number = None,
    only_b: Number = None,
    power: Number = None,
    total: Number = None,
    confidence: Number = None,
    explain: bool = False,
    digits: Number = None,
) -> Plan:
    """How many cases do I need to pin down an accuracy, to study a test, or to tell two models apart?"""
    given = {name: value for name, value in locals().items() if value is not None}
    options = read_options("plan", given)
    shares = [name for name in given if name in PLAN_OPTIONS and name != "total"]
    typed.refuse_bare_one({name: typed.rate(str(given[name]).lstrip(" ±"), name) for name in shares})
    read = vars(options)
    rates = {name: read[name] for name in _RATES if name in read}
    summary: Planned
    if rates and "margin" in read:
        summary = _cases_for_margin(options, rates, read["margin"])
    elif rates:
        summary = _margin_of_cases(options, rates)
    else:
        summary = _two_models(options, _test(read, options.confidence), read.get("power", USUAL_POWER))
    return report_on(Plan, Given(options, summary))


def _shares(prevalence: Fraction | None) -> Mapping[str, Fraction]:
    """The share of all cases that each rate is estimated from, where chance decides that."""
    return {} if prevalence is None else {"sensitivity": prevalence, "specificity": 1 - prevalence}


def _cases_for_margin(options: Options, rates: Mapping[str, Fraction], margin: Fraction) -> MarginPlan:
    z, shares = z_score(options.confidence), _shares(options.prevalence)
    if any(planning.margin_of(rate, MOST_CASES, z) > margin for rate in rates.values()):
        raise _too_many(_WIDER, "margin")
    goals = {
        name: Goal(rate, planning.cases_for_margin(rate, margin, z), shares.get(name))
        for name, rate in rates.items()
    }
    if shares:
        total = max(math.ceil(goal.cases / shares[name]) for name, goal in goals.items())
    else:
        total = sum(goal.cases for goal in goals.values())
    if total > MOST_CASES:
        raise _too_many(_WIDER, "margin")
    return MarginPlan(options, total, margin, goals)


def _margin_of_cases(options: Options, rates: Mapping[str, Fraction]) -> MarginPlan:
    total, shares = options.total, _shares(options.prevalence)
    if total is None:
        raise InputError(
            "Give the `--margin` that you want, such as 5%, or the `--total` you have.", "margin"
        )
    if not shares and "accuracy" not in rates:
        raise InputError("Give `--prevalence`, which says how many of the total are positive.", "prevalence")
    goals = {}
    for name, rate in rates.items():
        cases = math.floor(total * shares.get(name, 1))
        if not cases:
            message = f"At this `--prevalence`, `--total` yields less than one case for {name}."
            raise InputError(message, "total")
        goals[name] = Goal(rate, cases, shares.get(name))
    return MarginPlan(options, total, None, goals)


def _test(read: Mapping[str, Fraction], confidence: float) -> McNemarPower:
    lacking = [name for name in ("only_a", "only_b") if name not in read]
    if len(lacking) == 2:
        raise InputError(
            "Say what you expect: `--accuracy` for one figure, `--sensitivity` and `--specificity` "
            "for a diagnostic study, or `--only-a` and `--only-b` for two models."
        )
    if lacking:
        raise InputError(f"{option(lacking[0])} is missing. Give it a share, even if that is 0%.", lacking[0])
    test = McNemarPower(read["only_a"], read["only_b"], confidence)
    if test.disagreement > 1:
        raise InputError(
            "`--only-a` and `--only-b` add up to more than 100% of the cases. They are not accuracies: "
            "each is the share that one model gets right and the other wrong.",
            "only_b",
        )
    if not test.gap:
        raise InputError(
            "`--only-a` and `--only-b` are equal, so the models are equally accurate and no number of cases "
            "can tell them apart. Give the smallest difference that would matter.",
            "only_b",
        )
    return test


def _two_models(options: Options, test: McNemarPower, power: Fraction) -> PowerPlan:
    if options.total is not None:
        return PowerPlan(options, options.total, None, test)
    if test.at(MOST_CASES) < power:
        raise _too_many(_FURTHER_APART, "only_b")
    total, assured_total = test.cases_for(power)
    return PowerPlan(options, total, power, test, assured_total)


def _too_many(advice: str, field: str) -> InputError:
    return InputError(f"That would take more than 10^9 cases. {advice}", field)
