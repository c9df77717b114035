"""How often each default 95% interval holds the true value, by seeded simulation.

Each module of `coverage_families` is a family of settings. The run fails if an interval covers under 94%
on average, or under 90% in any setting (85% in a small one), by more than simulation error.
A sample in which a figure is undefined, or its interval is withheld, is not counted for that figure.
"""

import argparse
import importlib
import math
import pkgutil
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean

import coverage_families
import numpy as np
from coverage_families import Setting
from scipy.stats import binom, norm

MEAN_FLOOR, FLOOR, SMALL_FLOOR = 0.94, 0.90, 0.85

FALSE_ALARM = 0.001
"""The chance that simulation error alone fails an interval which is exactly at a floor."""

SELDOM = 0.2
"""A setting that gives an interval less often than this is judged by how many of all its samples get
a wrong one, and is left out of the mean and the worst."""

WILSON = {"wilson", "wilson-transformed", "mover"}
"""Wilson's interval and those built on it are known to dip, and answer for their mean alone."""


@dataclass
class Coverage:
    """One figure in one setting, as counts of samples."""

    setting: Setting
    drawn: int = 0
    withheld: int = 0
    given: int = 0
    held: int = 0
    may_dip: bool = True

    @property
    def share(self) -> float:
        return self.held / self.given

    @property
    def is_seldom(self) -> bool:
        return self.given < SELDOM * self.drawn

    @property
    def is_short(self) -> bool:
        floor = SMALL_FLOOR if self.setting.is_small else FLOOR
        missed, trials = self.given - self.held, self.drawn if self.is_seldom else self.given
        return not self.may_dip and binom.cdf(trials - missed, trials, floor) < FALSE_ALARM


def measure(setting: Setting) -> dict[str, Coverage]:
    found = {name: Coverage(setting) for name in setting.truth}
    for figures, times in setting.samples:
        for name, coverage in found.items():
            estimate = figures[name]
            coverage.drawn += times
            if estimate.withheld:
                coverage.withheld += times
            elif estimate.interval:
                coverage.given += times
                coverage.held += times * (estimate.low <= setting.truth[name] <= estimate.high)
                coverage.may_dip &= estimate.method in WILSON
    return found


def well_measured(coverages: list[Coverage]) -> list[Coverage]:
    return [each for each in coverages if not each.is_seldom]


def failures(coverages: list[Coverage]) -> Iterator[str]:
    for each in coverages:
        if each.is_short:
            yield f"covers {each.held} of {each.given} with {each.setting.label}"
    measured = well_measured(coverages)
    if not measured:
        yield "is hardly ever given"
        return
    mean = fmean(each.share for each in measured)
    error = math.sqrt(sum(MEAN_FLOOR * (1 - MEAN_FLOOR) / each.given for each in measured)) / len(measured)
    if mean < MEAN_FLOOR - norm.isf(FALSE_ALARM) * error:
        yield f"covers {mean:.1%} on average"


def row(name: str, coverages: list[Coverage]) -> str:
    measured = well_measured(coverages)
    withheld = fmean(each.withheld / each.drawn for each in coverages)
    shares = [fmean(each.share for each in measured) if measured else None]
    for is_small in (False, True):
        shares.append(
            min((each.share for each in measured if each.setting.is_small == is_small), default=None)
        )
    cells = ["" if share is None else f"{share:.1%}" for share in (*shares, withheld)]
    return line(name, str(len(coverages)), *cells)


def line(name: str, *cells: str) -> str:
    return f"{name:<44}" + "".join(f"{cell:>13}" for cell in cells)


def run_family(family: str, runs: int) -> dict[str, list[Coverage]]:
    module = importlib.import_module(f"coverage_families.{family}")
    # Seeded by name, so that a new family leaves the others' samples alone.
    random = np.random.default_rng(zlib.crc32(family.encode()))
    found = defaultdict(list)
    for setting in module.settings(random, runs):
        for name, coverage in measure(setting).items():
            found[f"{family}: {name}"].append(coverage)
    return found


def main() -> None:
    families = [module.name for module in pkgutil.iter_modules(coverage_families.__path__)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a tenth of the samples")
    parser.add_argument("--family", action="append", choices=families, help="run this family, not all")
    options = parser.parse_args()
    failed = []
    print(line("Interval", "Settings", "Mean", "Worst", "Worst small", "Withheld"))
    for family in options.family or families:
        for name, coverages in run_family(family, 100 if options.quick else 1000).items():
            print(row(name, coverages), flush=True)
            failed += [f"{name} {failure}" for failure in failures(coverages)]
    if failed:
        raise SystemExit("\n".join(failed))


if __name__ == "__main__":
    main()
