"""How a difference between two models is written."""

from dataclasses import replace

from fourfold.numbers.display import p_value
from fourfold.options import Options
from fourfold.render.blocks import interval_heading
from fourfold.summaries.estimate import Estimate


def gap(difference: Estimate) -> str:
    """A share is in percentage points, since "5%" could be read as a twentieth of B's figure."""
    return difference.shown().replace("%", " points")


def gap_interval(difference: Estimate) -> str:
    return difference.shown_interval().replace("%", "")


def gap_with_evidence(difference: Estimate, confidence: float, p: float) -> str:
    return f"{gap(difference)} ({interval_heading(confidence)} {gap_interval(difference)}, {p_value(p)})"


def figure_of(model: str, figure: Estimate, options: Options) -> Estimate:
    """The figure under a name that says whose it is, for the working."""
    metric = replace(figure.metric, label=f"{figure.metric.label} of {model}")
    return Estimate(metric, figure.formula, figure.values, None, options, figure.undefined)


def why_untested(difference: Estimate) -> str:
    """The sentence for a difference that has no interval."""
    if difference.undefined:
        return f"The difference is undefined, since {difference.undefined}."
    if difference.withheld:
        return f"The difference has no interval, since {difference.withheld}."
    return "Weighted rows have no paired test, so this cannot say whether a gap is more than chance."
