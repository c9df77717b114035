"""Practice questions from a seed."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from fourfold.api.facts import solve
from fourfold.api.readings import measure
from fourfold.api.typed import counts, rates
from fourfold.errors import InputError, option
from fourfold.lesson.questions import (
    Choice,
    Option,
    Question,
    calculate,
    cells_only,
    deduction,
    how_many,
)
from fourfold.lesson.settings import INSTRUMENTS, SETTINGS, Setting
from fourfold.numbers import typed
from fourfold.numbers.display import amount, decimal_places, percent
from fourfold.numbers.typed import Typed
from fourfold.render.stories.two_class import matrix
from fourfold.reports.two_class import TwoClassReport

T = TypeVar("T")

LEVELS = {1: "cells given", 2: "totals given", 3: "rates and measurements"}
USUAL_LENGTH = 6
MAX_LENGTH = 40

_EVEN, _UNEVEN, _RARE = (45, 50, 55), (20, 25, 30, 40, 60), (5, 10)
_SMALL, _LARGE = (20, 40, 50, 100, 200), (200, 400, 500, 1000)
_RATES = (60, 70, 75, 80, 85, 90, 95)


@dataclass(frozen=True)
class Sheet:
    """With no `level`, the questions climb through all three."""

    seed: int
    level: int | None
    questions: Sequence[Question]

    @property
    def marks(self) -> int:
        return sum(question.marks for question in self.questions)

    @property
    def description(self) -> str:
        level = f"level {self.level}, {LEVELS[self.level]}" if self.level else "all levels"
        return f"Sheet {self.seed}: {level}"


def sheet(seed: Typed | None = None, level: Typed | None = None, questions: Typed | None = None) -> Sheet:
    """The same three arguments always give the same sheet. With no seed, a short one is drawn."""
    number = random.SystemRandom().randrange(1, 10_000) if seed is None else typed.count(seed, "seed")
    only = None if level is None else _from_one_to(len(LEVELS), level, "level")
    length = USUAL_LENGTH if questions is None else _from_one_to(MAX_LENGTH, questions, "questions")
    draw = _Draw(number)
    levels = [only or 1 + len(LEVELS) * place // length for place in range(length)]
    forms = {each: draw.deck(_FORMS[each]) for each in LEVELS}
    return Sheet(number, only, [next(forms[each])(draw) for each in levels])


def _from_one_to(most: int, given: Typed, field: str) -> int:
    if not 1 <= (number := typed.count(given, field)) <= most:
        raise InputError(f"{option(field)} runs from 1 to {most}.", field)
    return number


class _Draw:
    """Of all the methods of `Random`, Python promises the same sequence only for `random()`."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random
        self.settings = self.deck(SETTINGS)
        self.instruments = self.deck(INSTRUMENTS)

    def one(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def deck(self, items: Sequence[T]) -> Iterator[T]:
        """Endless, and no item comes again until all have had a turn."""
        while True:
            yield from sorted(items, key=lambda _: self._random())

    def table(
        self, setting: Setting, totals: Sequence[int], prevalences: Sequence[int], asked: str
    ) -> TwoClassReport:
        """Whole cells, all different so that a slip shows, and answers that need no calculator."""
        while True:
            total = self.one(totals)
            prevalence, sensitivity, specificity = (
                Fraction(self.one(each), 100) for each in (prevalences, _RATES, _RATES)
            )
            cells = rates(
                sensitivity=sensitivity, specificity=specificity, prevalence=prevalence, total=total
            ).counts
            if len(set(cells)) < len(cells) or any(cell % 1 or cell < 2 for cell in cells):
                continue
            report = counts(**cells._asdict(), classes=setting.classes)
            if all(_is_handy(report.metrics[name].fraction) for name in ("accuracy", asked)):
                return report


def _is_handy(value: Fraction | None) -> bool:
    return value is not None and (value.denominator <= 12 or decimal_places(value, 3) is not None)


def _from_matrix(draw: _Draw) -> Question:
    setting, asked = next(draw.settings), draw.one(("error_rate", "sensitivity", "precision", "specificity"))
    report = draw.table(setting, _SMALL, _UNEVEN, asked)
    return Question(
        f"{_opening(setting, report)} The matrix shows how it did.",
        [calculate(report, "accuracy"), calculate(report, asked)],
        given=[cells_only(report)],
    )


def _from_story(draw: _Draw) -> Question:
    setting = next(draw.settings)
    is_rare = not setting.grave and draw.one((True, False))
    report = draw.table(setting, _SMALL, _RARE if is_rare else _EVEN, "accuracy")
    tp, fp, fn, tn = map(amount, report.counts)
    (yes, no), (says_yes, says_no) = setting.are, setting.says
    return Question(
        f"{_opening(setting, report)} {setting.judge} {says_yes} {tp} {setting.cases} that {yes} and {fp} "
        f"that {no}. It {says_no} {fn} that {yes} and {tn} that {no}. {_stakes(setting)}",
        [how_many(report, "wrong"), calculate(report, "accuracy"), _suits(setting, report)],
        groundwork=[matrix(report)],
    )


def _from_actual_totals(draw: _Draw) -> Question:
    setting = next(draw.settings)
    report = draw.table(setting, _LARGE, _EVEN if setting.grave else _RARE, "accuracy")
    cells = report.counts
    facts = solve(
        total=cells.total, positives=cells.positives, tp=cells.tp, fp=cells.fp, classes=report.names
    )
    return Question(
        f"{_opening(setting, report)} In fact {amount(cells.positives)} of them {setting.are[0]}. "
        f"{setting.judge} {setting.says[0]} {amount(cells.tp)} of those, and also "
        f"{amount(cells.fp)} {setting.cases} that {setting.are[1]}. {_stakes(setting)}",
        [
            how_many(report, "fn"),
            how_many(report, "tn"),
            calculate(report, "accuracy"),
            _suits(setting, report),
        ],
        groundwork=deduction(facts),
    )


def _from_both_totals(draw: _Draw) -> Question:
    setting, asked = next(draw.settings), draw.one(("sensitivity", "precision", "specificity"))
    report = draw.table(setting, _LARGE, _UNEVEN, asked)
    cells, flagged = report.counts, matrix(report).known["predicted_positives"]
    facts = solve(
        total=cells.total,
        positives=cells.positives,
        predicted_positives=flagged,
        tp=cells.tp,
        classes=report.names,
    )
    return Question(
        f"{_opening(setting, report)} In fact {amount(cells.positives)} of them {setting.are[0]}. "
        f"{setting.judge} {setting.says[0]} {amount(flagged)} {setting.cases} in all, and is "
        f"right about {amount(cells.tp)} of those.",
        [how_many(report, "fp"), calculate(report, "accuracy"), calculate(report, asked)],
        groundwork=deduction(facts),
    )


def _from_rates(draw: _Draw) -> Question:
    setting = next(draw.settings)
    table = draw.table(setting, (1000,), (10, 20, 25, 30, 40), "precision")
    given = {name: table.metrics[name].exact for name in ("sensitivity", "specificity", "prevalence")}
    sensitivity, specificity, prevalence = map(percent, given.values())
    report = rates(sensitivity=sensitivity, specificity=specificity, prevalence=prevalence)
    return Question(
        f"{_opening(setting, table)} Of these, {prevalence} {setting.are[0]}. {setting.judge} has a "
        f"sensitivity of {sensitivity} and a specificity of {specificity}.",
        [calculate(report, "accuracy"), how_many(table, "fp"), calculate(table, "precision")],
        groundwork=deduction(solve(total=table.total, classes=table.names, **given)),
    )


def _from_reading(draw: _Draw) -> Question:
    instrument = next(draw.instruments)
    true = draw.one(instrument.true_values)
    measured = true + true * Fraction(draw.one((2, 3, 4, 5, 6, 8, 12)) * draw.one((1, -1)), 100)
    report, unit = measure(measured, true), instrument.unit
    return Question(
        instrument.story.format(measured=f"{amount(measured)} {unit}", true=f"{true} {unit}"),
        [
            calculate(report, "absolute_error", unit),
            calculate(report, "percent_error"),
            calculate(report, "percent_accuracy"),
        ],
    )


def _opening(setting: Setting, report: TwoClassReport) -> str:
    return setting.opening.format(amount(report.counts.total))


def _stakes(setting: Setting) -> str:
    return setting.grave or "A miss and a false alarm are about equally annoying."


def _suits(setting: Setting, report: TwoClassReport) -> Choice:
    """Tables are drawn so that at most one objection to accuracy applies."""
    is_lopsided = any(finding.code == "misleading_accuracy" for finding in report.findings)
    sizes = f"The classes hold {amount(report.counts.positives)} and {amount(report.counts.negatives)} cases"
    if is_lopsided:
        reason = (
            f"{sizes}, so always answering “{report.commonest}” would score "
            f"{report.baseline_accuracy.shown(trim=True)} with no skill at all."
        )
    elif setting.grave:
        reason = (
            f"{sizes}, which is even enough. But a miss is far worse, and accuracy counts both errors alike."
        )
    else:
        reason = f"{sizes}, which is even enough, and neither error is much worse than the other."
    return Choice(
        "Is accuracy alone a fair way to judge it?",
        [
            Option(
                "Yes: the classes are similar in size, and the errors in cost",
                reason,
                not (is_lopsided or setting.grave),
            ),
            Option("No: one class is far larger than the other", reason, is_lopsided),
            Option("No: one kind of error costs far more than the other", reason, bool(setting.grave)),
        ],
    )


_FORMS: dict[int, Sequence[Callable[[_Draw], Question]]] = {
    1: (_from_matrix, _from_story),
    2: (_from_actual_totals, _from_both_totals),
    3: (_from_rates, _from_reading),
}
