"""The story of one reading, or of a series."""

from collections.abc import Iterator
from typing import Any

from fourfold.numbers.display import amount, percent
from fourfold.render.blocks import Answer, Block, Heading, Paragraph, Table
from fourfold.render.stories import common
from fourfold.render.stories.receipt import what_was_read
from fourfold.reports.report import Report
from fourfold.summaries.measurement import Series

_LISTED_READINGS = 30


def story(series: Series, report: Report) -> list[Block]:
    blocks: list[Block] = [_answer(series), *common.warnings(report)]
    if series.total > 1:
        blocks.append(Paragraph(_bias_and_spread(series)))
    if tolerance := series.options.tolerance:
        allowed = (
            f"the tolerance of ±{percent(tolerance.size) if tolerance.relative else amount(tolerance.size)}"
        )
        all_within = series.within_tolerance == series.total
        if series.total == 1:
            sentence = f"It is {'within' if all_within else 'outside'} {allowed}."
        else:
            verb = "is" if series.within_tolerance == 1 else "are"
            sentence = f"{series.within_tolerance:,} of {series.total:,} readings {verb} within {allowed}."
        blocks.append(Paragraph(sentence, "good" if all_within else "warning"))
    blocks += [*common.figures(series), *_groups(report), *what_was_read(report)]
    return blocks + common.working(series, common.chosen(series), list(_each_reading(series)), has_all=True)


def _answer(series: Series) -> Answer:
    readings, off = series.readings, series.metrics["absolute_error"].shown()
    if series.total == 1:
        true = amount(series.values["true"])
        how = f"{off} {series.direction}" if series.direction != "exact" else "exactly"
        sentence = f"The reading is {how} the true value of {true}"
    else:
        sentence = f"The {series.total:,} readings are off by {off} on average"
    if readings.zero_true or readings.exceeding:
        return Answer(f"{sentence}.")
    error, accuracy = (
        series.metrics["percent_error"].shown(trim=True),
        series.metrics["percent_accuracy"].shown(trim=True),
    )
    return Answer(f"{sentence}: {error} error, {accuracy} accurate.")


def _bias_and_spread(series: Series) -> str:
    bias, spread = series.metrics["error"].value, series.metrics["sd"].value
    size = series.metrics["error"].shown().lstrip("−")
    lean = f"they read {size} {'over' if bias > 0 else 'under'} on average" if bias else "none"
    if abs(bias) > spread:
        verdict = "Bias is the larger fault: the readings agree with each other better than with the truth."
    elif spread:
        verdict = "Spread is the larger fault, so averaging several readings would help."
    else:
        verdict = "Every reading is exact."
    return (
        f"Bias (trueness): {lean}. Spread (precision): "
        f"the errors have an SD of {series.metrics['sd'].shown()}. "
        f"{verdict}"
    )


def _groups(report: Report) -> Iterator[Block]:
    if not report.groups:
        return
    names = list(report.groups)[: None if report.options.all else common.MOST_ROWS]
    columns = ("error", "sd", "absolute_error", "percent_error")
    rows = [
        [
            name,
            f"{group.total:,}",
            *(group.metrics[m].shown() for m in columns),
        ]
        for name, group in zip(names, map(report.groups.__getitem__, names), strict=True)
    ]
    yield Heading("By group")
    yield Table(["Group", "Readings", "Bias", "SD", "Absolute error", "Percent error"], rows, "lrrrrr")
    yield from common.left_off(len(rows), len(report.groups), "groups")


def _each_reading(series: Series) -> Iterator[Block]:
    """The table that the sums in the working come from."""
    if not 1 < series.total <= _LISTED_READINGS:
        return
    rows = []
    for measured, true in series.readings.sample:
        error: Any = measured - true
        share = abs(error / true) * 100 if true else float("nan")
        terms = (measured, true, error, abs(error), share, error**2, (error - series.values["error"]) ** 2)
        rows.append(list(map(amount, terms)))
    names = ("error", "absolute_error", "percent_error", "squared_error", "deviation")
    sums = [
        "" if name == "percent_error" and series.readings.zero_true else amount(series.values[f"sum_{name}"])
        for name in names
    ]
    header = ["Measured", "True", "Error", "Absolute", "Percent", "Error²", "(Error − mean)²"]
    yield Table(header, [*rows, ["Σ", "", *sums]], "rrrrrrr")
