"""How often each default 95% interval holds the true value, by seeded simulation.

Run `python benchmarks/coverage.py`, with `--quick` for fewer samples. It fails if a mean is under 94%.
A sample in which a figure is undefined has no interval, and is not counted for that figure.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

import numpy as np

import fourfold as ff

FLOOR = 0.94
SET_PREVALENCE = 0.1
CELLS = ("tp", "fp", "fn", "tn")
ACTUAL, PREDICTED = np.array([1, 0, 1, 0]), np.array([1, 1, 0, 0])

Figures = Mapping[str, ff.Estimate]


class Setting(NamedTuple):
    """The true values, and the figures of each sample with how many times it was drawn."""

    truth: Mapping[str, float]
    samples: Iterator[tuple[Figures, int]]


def values(figures: Figures) -> dict[str, float]:
    return {name: estimate.value for name, estimate in figures.items() if estimate.metric.interval}


def drawn(random: np.random.Generator, size: int, shares: Any, runs: int) -> Iterator[tuple[Any, int]]:
    """The distinct tables among `runs` draws. Small tables repeat, and need working out only once."""
    tables, times = np.unique(random.multinomial(size, np.ravel(shares), runs), axis=0, return_counts=True)
    return zip(tables, times.tolist(), strict=True)


def population(shares: Any) -> Any:
    return np.rint(np.ravel(shares) * 10**12).astype(np.int64)


def cell_shares(prevalence: float, sensitivity: float, specificity: float) -> Any:
    rates = np.array([sensitivity, 1 - specificity, 1 - sensitivity, specificity])
    return rates * np.where(ACTUAL, prevalence, 1 - prevalence)


def two_classes(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def figures(table: Any) -> Figures:
        report = ff.counts(**dict(zip(CELLS, table.tolist(), strict=True)), prevalence=SET_PREVALENCE)
        moved = {f"{name} at a set prevalence": each for name, each in report.at_prevalence.items()}
        return {**report.metrics, **moved}

    tests = [(0.6, 0.6), (0.8, 0.9), (0.95, 0.7), (0.5, 0.98), (0.95, 0.95)]
    for size, prevalence, rates in product((20, 50, 200, 1000), (0.5, 0.2, 0.05, 0.01), tests):
        shares = cell_shares(prevalence, *rates)
        samples = ((figures(table), times) for table, times in drawn(random, size, shares, runs))
        yield Setting(values(figures(population(shares))), samples)


def many_classes(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def figures(table: Any) -> Figures:
        k = math.isqrt(len(table))
        return ff.matrix(table.reshape(k, k), rows="actual", classes=[f"c{i}" for i in range(k)]).metrics

    for k, size, skew, recall in product((3, 5, 10), (50, 200, 1000), (1, 10), (0.5, 0.75, 0.95)):
        sizes = np.geomspace(skew, 1, k)
        shares = np.where(np.eye(k), recall, (1 - recall) / (k - 1)) * (sizes / sizes.sum())[:, None]
        samples = ((figures(table), times) for table, times in drawn(random, size, shares, runs // 2))
        yield Setting(values(figures(population(shares))), samples)


def weighted(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def sample(size: int, shares: Any, spread: float, by_cell: Any) -> tuple[Figures, int]:
        cells = random.choice(4, size, p=shares)
        weights = random.lognormal(0, spread, size) * by_cell[cells]
        return ff.evaluate(ACTUAL[cells], PREDICTED[cells], weight=weights).metrics, 1

    # Weights that are noise alone, that undo an oversampling of positives, and that are heavier on errors.
    for size, prevalence, spread, by_cell in product(
        (50, 200, 1000), (0.5, 0.2), (0.3, 1), np.array([[1, 1, 1, 1], [1, 5, 1, 5], [1, 2, 2, 1]])
    ):
        shares = cell_shares(prevalence, 0.8, 0.9)
        truth = ff.counts(**dict(zip(CELLS, population(shares * by_cell).tolist(), strict=True)))
        yield Setting(
            values(truth.metrics), (sample(size, shares, spread, by_cell) for _ in range(runs // 2))
        )


def paired(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def figures(table: Any) -> Figures:
        return {"difference": ff.compare(ACTUAL, [1, 0, 0, 1], [1, 1, 1, 1], count=table).difference}

    splits = [(0.02, 0.02), (0.05, 0.01), (0.1, 0.1), (0.2, 0.05), (0.1, 0)]
    for size, (only_a, only_b), neither in product((20, 50, 200, 1000), splits, (0.02, 0.25)):
        shares = [1 - only_a - only_b - neither, only_a, only_b, neither]
        samples = ((figures(table), times) for table, times in drawn(random, size, shares, runs))
        yield Setting({"difference": only_a - only_b}, samples)


def scores(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def sample(size: int, prevalence: float, auc: float, spread: float) -> tuple[Figures, int]:
        actual, noise = random.random(size) < prevalence, random.normal(size=size)
        shift = NormalDist().inv_cdf(auc) * math.hypot(1, spread)
        return ff.evaluate(actual, score=np.where(actual, shift + spread * noise, noise)).metrics, 1

    for size, prevalence, auc, spread in product(
        (20, 50, 200, 1000), (0.5, 0.2, 0.05), (0.6, 0.8, 0.95), (1, 2)
    ):
        yield Setting({"auc": auc}, (sample(size, prevalence, auc, spread) for _ in range(runs // 2)))


def coverage(setting: Setting) -> dict[str, float]:
    held, tried = defaultdict[str, int](int), defaultdict[str, int](int)
    for figures, times in setting.samples:
        for name, true in setting.truth.items():
            if interval := figures[name].interval:
                tried[name] += times
                held[name] += times * (interval.low <= true <= interval.high)
    return {name: held[name] / tried[name] for name in tried}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a tenth of the samples")
    runs = 100 if parser.parse_args().quick else 1000
    short = []
    print(f"{'Interval':<46}{'Settings':>9}{'Mean':>8}{'Worst':>8}")
    for seed, family in enumerate((two_classes, many_classes, weighted, paired, scores)):
        found = defaultdict(list)
        for setting in family(np.random.default_rng(seed), runs):
            for name, share in coverage(setting).items():
                found[f"{family.__name__.replace('_', ' ')}: {name}"].append(share)
        for name, shares in found.items():
            print(f"{name:<46}{len(shares):>9}{fmean(shares):>8.1%}{min(shares):>8.1%}", flush=True)
            if fmean(shares) < FLOOR:
                short.append(name)
    if short:
        raise SystemExit(f"Mean coverage is under {FLOOR:.0%} for {'; '.join(short)}.")


if __name__ == "__main__":
    main()
