"""What a reader should know about a series of readings."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from fourfold.findings.finding import Finding
from fourfold.metrics.measurement import FEW_READINGS
from fourfold.numbers.borne import Uncertain, brief, with_interval
from fourfold.numbers.display import Unit, show
from fourfold.options import Options
from fourfold.tables.readings import Readings
from fourfold.words import counted, joined

Figures: TypeAlias = Mapping[str, Any]
"""The series' estimates, by name."""

_LEAST_R_SQUARED = 0.1


def of_the_errors(readings: Readings, figures: Figures, options: Options) -> Iterator[Finding]:
    if readings.n < 2:
        return
    bias = figures["error"]
    if bias.interval and bias.low <= 0 <= bias.high:
        yield Finding("bias_not_shown", no_bias_shown(bias, options.confidence))
    if readings.n < FEW_READINGS:
        message = (
            f"There are only {readings.n} readings, so the spread is rough. "
            f"Limits of agreement need at least {FEW_READINGS}."
        )
        yield Finding("few_readings", message)
    if readings.are_replicates:
        return
    if readings.do_errors_vary:
        yield from _proportional_bias(figures, options)
    if options.comparator:
        yield from _agreement_not_shown(figures, options.confidence)
    else:
        yield from _near_baseline(figures)


def no_bias_shown(bias: Uncertain, confidence: float) -> str:
    return f"No overall bias is shown: the mean error is {with_interval(bias, confidence)}."


def of_the_rows(readings: Readings, figures: Figures, options: Options) -> Iterator[Finding]:
    """Rows that were left out, and those in which a percentage means little."""
    no_true, no_reading = readings.gaps.values()
    if no_true or no_reading:
        lacks = {"reading": no_reading, "true value": no_true}
        reasons = joined(f"{rows:,} with no {what}" for what, rows in lacks.items() if rows)
        message = f"{counted(no_true + no_reading, 'row was', 'rows were')} left out: {reasons}."
        yield Finding("missing_labels", message)
    zeros, exceeding = readings.count("zero_true"), readings.count("exceeding")
    if not zeros and not exceeding:
        return
    off = figures["absolute_error"]
    instead = f"Look at the {off.metric.label} ({brief(off)}) instead."
    reference = _reference(options)
    if zeros:
        message = f"{reference.capitalize()} is 0, so percent error and percent accuracy are undefined."
        if others := readings.n - zeros:
            rest = show(readings.sums["percent"] / others, Unit.PERCENT, options.digits, trim=True)
            message = (
                f"{reference.capitalize()} is 0 in {counted(zeros, 'row')}, so percent error is undefined. "
                f"Over the other {counted(others, 'row')} it averages {rest}."
            )
        yield Finding("zero_true_value", f"{message} {instead}")
    if exceeding:
        where = f" in {exceeding:,} of {readings.n:,} readings" if readings.n > 1 else ""
        message = f"The error is larger than {reference}{where}"
        if readings.has_truths_near_zero:
            message += f", as happens near 0, so percentages mean little here. {instead}"
        else:
            message += ". Percent error is then over 100%, so percent accuracy means little here."
        yield Finding("error_exceeds_true_value", message)


def _reference(options: Options) -> str:
    return "the other method's reading" if options.comparator else "the true value"


def _proportional_bias(figures: Figures, options: Options) -> Iterator[Finding]:
    slope = figures["slope"]
    if not slope.interval or slope.low <= 1 <= slope.high:
        return
    message = (
        f"The error changes with the size of what is measured: when {_reference(options)} rises by 1, "
        f"the reading {'rises' if slope > 0 else 'changes'} by {with_interval(slope, options.confidence)}. "
        "So no one figure for the bias holds across the range."
    )
    # Least squares leaves a model's predictions with a slope equal to its R².
    if not options.comparator and 0 < slope < 0.95 and slope.low <= figures["r_squared"] <= slope.high:
        message += " A fitted model's predictions are expected to shrink towards the mean in this way."
    yield Finding("proportional_bias", message)


def _agreement_not_shown(figures: Figures, confidence: float) -> Iterator[Finding]:
    """Two unrelated methods can have the same mean, and so show no bias."""
    concordance = figures["ccc"]
    if concordance.interval and concordance.low <= 0:
        message = (
            "The two methods are not shown to agree any better than readings paired at random: "
            f"their concordance is {with_interval(concordance, confidence)}."
        )
        yield Finding("agreement_not_shown", message)


def _near_baseline(figures: Figures) -> Iterator[Finding]:
    r_squared = figures["r_squared"]
    if not r_squared < _LEAST_R_SQUARED:
        return
    verdict = "barely beats" if r_squared > 0 else "does no better than"
    own, baseline = (brief(figures[name]) for name in ("rmse", "baseline_rmse"))
    message = (
        f"This {verdict} always answering the mean: the RMSE is {own} against {baseline}, "
        f"and R² is {r_squared.shown(trim=True)}."
    )
    yield Finding("near_baseline", message)
