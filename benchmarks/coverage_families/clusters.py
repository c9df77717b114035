"""Related rows: clusters of uneven size, whose classes and whose errors both go together."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

import fourfold as ff
from coverage_families import Figures, Samples, Setting, population

CLUSTERS, ROWS = (20, 60), (4, 100)
LINKS = ((0, 0), (0.3, 0.3), (1, 0.1), (0.1, 0.8))
"""The correlation within a cluster of its cases' classes, and of their being right."""
TWO_CLASS = ("accuracy", "sensitivity", "precision", "balanced_accuracy", "f1", "mcc", "lr_positive")
MANY_CLASS = ("accuracy", "balanced_accuracy", "macro_f1", "macro_iou", "kappa", "quadratic_kappa")


def shares_in(random: np.random.Generator, mean: np.ndarray, link: float, clusters: int) -> np.ndarray:
    """Each cluster's own shares, which average `mean`."""
    if link == 0:
        return np.tile(mean, (clusters, 1))
    if link == 1:
        return random.multinomial(1, mean, clusters)
    return random.dirichlet(mean * (1 / link - 1), clusters)


def sizes_of(random: np.random.Generator, clusters: int, rows: int) -> np.ndarray:
    return 1 + random.poisson((rows - 1) * random.gamma(3, 1 / 3, clusters))


def labelled(
    random: np.random.Generator,
    runs: int,
    mix: np.ndarray,
    recall: float,
    figures: Callable[..., Figures],
) -> Iterator[Setting]:
    """A wrong answer is the next class."""
    classes = len(mix)
    actual = np.tile(np.arange(classes), 2)
    predicted = np.concatenate([np.arange(classes), np.roll(np.arange(classes), -1)])

    def samples(clusters: int, rows: int, class_link: float, error_link: float) -> Samples:
        for _ in range(runs):
            sizes = sizes_of(random, clusters, rows)
            cases = random.multinomial(sizes, shares_in(random, mix, class_link, clusters))
            chances = shares_in(random, np.array([recall, 1 - recall]), error_link, clusters)[:, :1]
            right = random.binomial(cases, chances)
            count = np.hstack([right, cases - right]).ravel()
            cluster = np.repeat(np.arange(clusters), len(actual))
            yield figures(np.tile(actual, clusters), np.tile(predicted, clusters), count, cluster), 1

    whole = figures(actual, predicted, population(np.outer([recall, 1 - recall], mix).ravel()), None)
    for clusters, rows, links in product(CLUSTERS, ROWS, LINKS):
        yield Setting(
            f"{clusters} clusters of {rows}, classes {mix}, recall {recall}, links {links}",
            {name: figure.value for name, figure in whole.items()},
            samples(clusters, rows, *links),
            is_small=clusters * (mix.min() if links[0] == 1 else 1) < 30,
        )


def of_two(actual, predicted, count, cluster) -> Figures:
    report = ff.evaluate(actual, predicted, count=count, cluster=cluster, classes=[0, 1])
    return {name: report.metrics[name] for name in TWO_CLASS}


def of_many(actual, predicted, count, cluster) -> Figures:
    report = ff.evaluate(actual, predicted, count=count, cluster=cluster, classes=range(4), ordered=True)
    return {f"{name} of 4 classes": report.metrics[name] for name in MANY_CLASS}


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    for prevalence, recall in product((0.5, 0.15), (0.75, 0.95)):
        yield from labelled(random, runs // 3, np.array([1 - prevalence, prevalence]), recall, of_two)
    for recall in (0.75, 0.95):
        yield from labelled(random, runs // 3, np.array([0.4, 0.3, 0.2, 0.1]), recall, of_many)
