"""Whether probabilities are as sure as they should be."""

from collections.abc import Iterator, Sequence

from fourfold.findings.finding import ONE_SIDED_LEVEL, Finding
from fourfold.inference.calibration import most_by_chance
from fourfold.inference.designs import Design
from fourfold.inference.proportions import z_score
from fourfold.metrics.probabilities import PROBABILITIES
from fourfold.numbers.display import percent
from fourfold.tables.forecasts import Forecasts
from fourfold.words import class_name, counted

_TOLERATED = 0.05


def miscalibrated(design: Design[Forecasts], names: Sequence[str], digits: int | None) -> Iterator[Finding]:
    """It quotes the bin that adds most to the error. `names` are those of the columns, in order."""
    table = design.table
    if not table.total:
        return
    error = table.values["gaps"] / table.total
    squares = design.squares_like(PROBABILITIES["calibration_error"])
    by_chance = most_by_chance(table, squares, z_score(1 - 2 * ONE_SIDED_LEVEL))
    # An error can be exactly at the limit, and must not pass it by rounding.
    if round(error, 12) <= max(_TOLERATED, by_chance):
        return
    worst = int(table.bins.gaps.argmax())
    size, claimed, came_true = (float(each[worst]) for each in table.bins)
    said, right, of_class = claimed / size, came_true / size, ""
    if len(names) == 2:
        of_class = f" for {class_name(names[said >= 0.5])}"
        if said < 0.5:
            said, right = 1 - said, 1 - right
    verdict = "surer than they should be" if said > right else "less sure than they could be"
    cases = counted(int(design.cases.bins.cases[worst]), "case")
    yield Finding(
        "miscalibrated",
        f"The probabilities are {verdict}: in {cases} the model says {percent(said, digits or 1)}{of_class} "
        f"and is right {percent(right, digits or 1)} of the time. "
        f"Calibration error is {percent(error, digits)}. "
        "Recalibrate on other cases before reading them as chances.",
    )
