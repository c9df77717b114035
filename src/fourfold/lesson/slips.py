"""The usual slips, each with the answer it leads to. All are catalogue formulas, misapplied."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fourfold.formula.arithmetic import EXACT
from fourfold.formula.notation import TEXT
from fourfold.formula.tree import Values, as_quotient
from fourfold.metrics.cells import CELLS, FN, FP, QUANTITIES, TP
from fourfold.metrics.measurement import ABSOLUTE_ERROR, MEASURED, ONE_READING, TRUE
from fourfold.metrics.record import Catalogue, Metric
from fourfold.metrics.two_class import (
    ACCURACY,
    BALANCED_ACCURACY,
    ERROR_RATE,
    NPV,
    PRECISION,
    SENSITIVITY,
    SPECIFICITY,
    TWO_CLASS,
)
from fourfold.numbers.display import Unit
from fourfold.numbers.exact import Value
from fourfold.summaries.estimate import Estimate
from fourfold.words import joined, uncapitalised

_OFTEN_CONFUSED = (SENSITIVITY, SPECIFICITY, PRECISION, NPV, ACCURACY, ERROR_RATE, *ONE_READING.values())
_SWAP_TURNS_INTO = {
    SENSITIVITY.name: PRECISION,
    PRECISION.name: SENSITIVITY,
    SPECIFICITY.name: NPV,
    NPV.name: SPECIFICITY,
}


class Slip(NamedTuple):
    """One that is not likely is named only when nothing else explains an answer."""

    code: str
    value: Value
    message: str
    is_likely: bool = True


def slips(estimate: Estimate) -> Iterator[Slip]:
    """Likeliest first, since two slips can lead to the same number."""
    metric, values = estimate.metric, estimate.values
    return _with_readings(metric, values) if TRUE.name in values else _with_cells(metric, values)


def _with_cells(metric: Metric, given: Values) -> Iterator[Slip]:
    # Rates that were given would stand in for the cells, and hide a swap.
    values = {name: value for name, value in given.items() if name not in TWO_CLASS}
    yield _fp_for_fn(metric, values)
    if metric.name in QUANTITIES:
        for symbol in QUANTITIES.values():
            what = symbol.label if symbol in CELLS else TEXT.write(symbol.definition or symbol)
            yield Slip(
                "other_count", symbol.value(values, EXACT), f"That is {what}. Read the question again."
            )
        return
    if metric.name == ACCURACY.name and (sides := as_quotient(metric.formula)):
        yield Slip(
            "tp_alone",
            (TP / sides[1]).value(values, EXACT),
            f"You have TP alone on top. A correct no counts too, so the top is {TEXT.write(sides[0])}.",
        )
        yield Slip(
            "error_rate",
            ERROR_RATE.formula.value(values, EXACT),
            "That is the error rate, the share that is wrong. Accuracy is the share that is right.",
        )
        if "prevalence" in given:
            yield Slip(
                "unweighted",
                BALANCED_ACCURACY.formula.value(values, EXACT),
                "That is the plain mean of the two rates. Weight each by the share of cases it applies to.",
            )
    yield from _other_metrics(metric, TWO_CLASS, values)


def _fp_for_fn(metric: Metric, values: Values) -> Slip:
    """The swap turns some metrics into others, and the answer alone cannot say which slip was made."""
    value = metric.formula.value(_swapped(values, FP.name, FN.name), EXACT)
    lead = "FP and FN"
    if twin := _SWAP_TURNS_INTO.get(metric.name):
        lead = f"That is the {twin.label}, which is what you get when FP and FN"
    return Slip("swapped", value, f"{lead} are swapped. FP counts false alarms, and FN counts misses.")


def _with_readings(metric: Metric, values: Values) -> Iterator[Slip]:
    yield from _other_metrics(metric, ONE_READING, values)
    if metric.unit is Unit.PERCENT:
        yield Slip(
            "wrong_base",
            metric.formula.value(_swapped(values, MEASURED.name, TRUE.name), EXACT),
            "You divided by the reading. Divide by the true value.",
        )
        yield Slip(
            "other_metric",
            ABSOLUTE_ERROR.formula.value(values, EXACT),
            "That is the absolute error. Now compare it with the true value.",
        )
        yield Slip(
            "ratio",
            (MEASURED / TRUE * 100).value(values, EXACT),
            "That is the reading as a percentage of the true value. Start from the gap between them.",
        )


def _other_metrics(metric: Metric, catalogue: Catalogue, values: Values) -> Iterator[Slip]:
    """Only those on the same scale: a match with any other would be chance."""
    others = [each for each in catalogue.values() if each.unit is metric.unit and each.name != metric.name]
    often = {each.name for each in _OFTEN_CONFUSED}
    # Metrics with one value are named together, since the answer cannot say which was worked out.
    labels: defaultdict[tuple[Value, bool], list[str]] = defaultdict(list)
    for other in others:
        labels[other.formula.value(values, EXACT), other.name in often].append(f"the {other.label}")
    reminder = f"{metric.title}: {uncapitalised(metric.meaning)}"
    for (value, is_likely), named in labels.items():
        message = f"That is {joined(named, 'or')}, not the {metric.label}. {reminder}"
        yield Slip("other_metric", value, message, is_likely)


def _swapped(values: Values, one: str, other: str) -> Values:
    return {**values, one: values[other], other: values[one]}
