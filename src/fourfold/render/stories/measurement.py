"""The story of one reading, or of a series."""

from collections.abc import Iterator
from typing import Any

from fourfold.numbers.display import amount, percent
from fourfold.render.blocks import Answer, Block, Heading, Paragraph, Table
from fourfold.render.stories import common
from fourfold.reports.measurement import MeasurementReport

_LISTED_READINGS = 30


def story(report: MeasurementReport) -> list[Block]:
    blocks: list[Block] = [_answer(report), *common.warnings(report)]
    if report.total > 1:
        blocks.append(Paragraph(_bias_and_spread(report)))
    if tolerance := report.tolerance:
        allowed = (
            f"the tolerance of ±{percent(tolerance.size) if tolerance.relative else amount(tolerance.size)}"
        )
        all_within = report.within_tolerance == report.total
        if report.total == 1:
            sentence = f"It is {'within' if all_within else 'outside'} {allowed}."
        else:
            verb = "is" if report.within_tolerance == 1 else "are"
            sentence = f"{report.within_tolerance:,} of {report.total:,} readings {verb} within {allowed}."
        blocks.append(Paragraph(sentence, "good" if all_within else "warning"))
    blocks += [*common.figures(report), *_groups(report)]
    if report.source:
        blocks.append(Paragraph(report.source, "aside"))
    return blocks + common.working(report, common.chosen(report), list(_each_reading(report)))


def _answer(report: MeasurementReport) -> Answer:
    readings, off = report.readings, report.absolute_error.shown()
    if report.total == 1:
        true = amount(report.values["true"])
        how = f"{off} {report.direction}" if report.direction != "exact" else "exactly"
        sentence = f"The reading is {how} the true value of {true}"
    else:
        sentence = f"The {report.total:,} readings are off by {off} on average"
    if readings.zero_true or readings.exceeding:
        return Answer(f"{sentence}.")
    error, accuracy = report.percent_error.shown(trim=True), report.percent_accuracy.shown(trim=True)
    return Answer(f"{sentence}: {error} error, {accuracy} accurate.")


def _bias_and_spread(report: MeasurementReport) -> str:
    bias, spread = report.error.value, report.sd.value
    size = report.error.shown().lstrip("−")
    lean = f"they read {size} {'over' if bias > 0 else 'under'} on average" if bias else "none"
    if abs(bias) > spread:
        verdict = "Bias is the larger fault: the readings agree with each other better than with the truth."
    elif spread:
        verdict = "Spread is the larger fault, so averaging several readings would help."
    else:
        verdict = "Every reading is exact."
    return (
        f"Bias (trueness): {lean}. Spread (precision): the errors have an SD of {report.sd.shown()}. "
        f"{verdict}"
    )


def _groups(report: MeasurementReport) -> Iterator[Block]:
    if not report.groups:
        return
    names = list(report.groups)[: None if report.options.all else common.MOST_ROWS]
    columns = ("error", "sd", "absolute_error", "percent_error")
    rows = [
        [
            name,
            f"{group.total:,}",
            *(group.metrics[m].shown() if m in group.catalogue else "" for m in columns),
        ]
        for name, group in zip(names, map(report.groups.__getitem__, names), strict=True)
    ]
    yield Heading("By group")
    yield Table(["Group", "Readings", "Bias", "SD", "Absolute error", "Percent error"], rows, "lrrrrr")
    yield from common.left_off(len(rows), len(report.groups), "groups")


def _each_reading(report: MeasurementReport) -> Iterator[Block]:
    """The table that the sums in the working come from."""
    if not 1 < report.total <= _LISTED_READINGS:
        return
    rows = []
    for measured, true in report.readings.sample:
        error: Any = measured - true
        share = abs(error / true) * 100 if true else float("nan")
        terms = (measured, true, error, abs(error), share, error**2, (error - report.values["error"]) ** 2)
        rows.append(list(map(amount, terms)))
    names = ("error", "absolute_error", "percent_error", "squared_error", "deviation")
    sums = [
        "" if name == "percent_error" and report.readings.zero_true else amount(report.values[f"sum_{name}"])
        for name in names
    ]
    header = ["Measured", "True", "Error", "Absolute", "Percent", "Error²", "(Error − mean)²"]
    yield Table(header, [*rows, ["Σ", "", *sums]], "rrrrrrr")
