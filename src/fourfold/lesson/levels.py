"""The kinds of practice question at each level."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from fourfold.api.facts import solve
from fourfold.api.rates import rates
from fourfold.api.readings import measure
from fourfold.lesson.chance import Draw
from fourfold.lesson.questions import ExamQuestion, calculate, cells_only, deduction, how_many, whole_matrix
from fourfold.lesson.scenarios import Scenario
from fourfold.lesson.suitability import suitability
from fourfold.numbers.display import amount, percent
from fourfold.reports.views import TwoClassReport

LEVELS = {1: "cells given", 2: "totals given", 3: "rates and measurements"}

_EVEN, _UNEVEN, _RARE = (45, 50, 55), (20, 25, 30, 40, 60), (5, 10)
_SMALL, _LARGE = (20, 40, 50, 100, 200), (200, 400, 500, 1000)


def _from_matrix(draw: Draw) -> ExamQuestion:
    scenario = next(draw.scenarios)
    asked = draw.one(("error_rate", "sensitivity", "precision", "specificity"))
    report = draw.table(scenario, _SMALL, _UNEVEN, asked)
    return ExamQuestion(
        f"{_opening(scenario, report)} The matrix shows how it did.",
        [calculate(report, "accuracy"), calculate(report, asked)],
        given=[cells_only(report)],
    )


def _from_story(draw: Draw) -> ExamQuestion:
    scenario = next(draw.scenarios)
    is_rare = not scenario.grave and draw.one((True, False))
    report = draw.table(scenario, _SMALL, _RARE if is_rare else _EVEN, "accuracy")
    tp, fp, fn, tn = map(amount, report.counts)
    (yes, no), (says_yes, says_no) = scenario.are, scenario.says
    return ExamQuestion(
        f"{_opening(scenario, report)} {scenario.judge} {says_yes} {tp} {scenario.cases} that {yes} and {fp} "
        f"that {no}. It {says_no} {fn} that {yes} and {tn} that {no}. {_stakes(scenario)}",
        [how_many(report, "wrong"), calculate(report, "accuracy"), suitability(scenario, report)],
        groundwork=[whole_matrix(report)],
    )


def _from_actual_totals(draw: Draw) -> ExamQuestion:
    scenario = next(draw.scenarios)
    report = draw.table(scenario, _LARGE, _EVEN if scenario.grave else _RARE, "accuracy")
    cells = report.counts
    facts = solve(
        total=cells.total, positives=cells.positives, tp=cells.tp, fp=cells.fp, classes=report.names
    )
    return ExamQuestion(
        f"{_opening(scenario, report)} In fact {amount(cells.positives)} of them {scenario.are[0]}. "
        f"{scenario.judge} {scenario.says[0]} {amount(cells.tp)} of those, and also "
        f"{amount(cells.fp)} {scenario.cases} that {scenario.are[1]}. {_stakes(scenario)}",
        [
            how_many(report, "fn"),
            how_many(report, "tn"),
            calculate(report, "accuracy"),
            suitability(scenario, report),
        ],
        groundwork=deduction(facts),
    )


def _from_both_totals(draw: Draw) -> ExamQuestion:
    scenario, asked = next(draw.scenarios), draw.one(("sensitivity", "precision", "specificity"))
    report = draw.table(scenario, _LARGE, _UNEVEN, asked)
    cells, flagged = report.counts, report.counts.tp + report.counts.fp
    facts = solve(
        total=cells.total,
        positives=cells.positives,
        predicted_positives=flagged,
        tp=cells.tp,
        classes=report.names,
    )
    return ExamQuestion(
        f"{_opening(scenario, report)} In fact {amount(cells.positives)} of them {scenario.are[0]}. "
        f"{scenario.judge} {scenario.says[0]} {amount(flagged)} {scenario.cases} in all, and is "
        f"right about {amount(cells.tp)} of those.",
        [how_many(report, "fp"), calculate(report, "accuracy"), calculate(report, asked)],
        groundwork=deduction(facts),
    )


def _from_rates(draw: Draw) -> ExamQuestion:
    scenario = next(draw.scenarios)
    table = draw.table(scenario, (1000,), (10, 20, 25, 30, 40), "precision")
    given: dict[str, Any] = {
        name: table.metrics[name].exact for name in ("sensitivity", "specificity", "prevalence")
    }
    sensitivity, specificity, prevalence = map(percent, given.values())
    report = rates(sensitivity=sensitivity, specificity=specificity, prevalence=prevalence)
    return ExamQuestion(
        f"{_opening(scenario, table)} Of these, {prevalence} {scenario.are[0]}. {scenario.judge} has a "
        f"sensitivity of {sensitivity} and a specificity of {specificity}.",
        [calculate(report, "accuracy"), how_many(table, "fp"), calculate(table, "precision")],
        groundwork=deduction(solve(total=table.total, classes=table.names, **given)),
    )


def _from_reading(draw: Draw) -> ExamQuestion:
    instrument = next(draw.instruments)
    true = draw.one(instrument.true_values)
    measured = true + true * Fraction(draw.one((2, 3, 4, 5, 6, 8, 12)) * draw.one((1, -1)), 100)
    report, unit = measure(measured, true), instrument.unit
    return ExamQuestion(
        instrument.story.format(measured=f"{amount(measured)} {unit}", true=f"{true} {unit}"),
        [
            calculate(report, "absolute_error", unit),
            calculate(report, "percent_error"),
            calculate(report, "percent_accuracy"),
        ],
    )


def _opening(scenario: Scenario, report: TwoClassReport) -> str:
    return scenario.opening.format(amount(report.counts.total))


def _stakes(scenario: Scenario) -> str:
    return scenario.grave or "A miss and a false alarm are about equally annoying."


QUESTION_MAKERS: dict[int, Sequence[Callable[[Draw], ExamQuestion]]] = {
    1: (_from_matrix, _from_story),
    2: (_from_actual_totals, _from_both_totals),
    3: (_from_rates, _from_reading),
}
