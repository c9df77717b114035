"""Related rows with probabilities from two models. A cluster's cases share part of their noise."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

import fourfold as ff
from coverage_families import Figures, Samples, Setting
from coverage_families.clusters import CLUSTERS, LINKS, shares_in, sizes_of

ROWS = (4, 40)
POPULATION = 10**6
WEAKER = 0.7
"""The second model's skill, as a share of the first's."""


class Models(NamedTuple):
    prevalence: float
    skill: float

    def figures(self, actual: np.ndarray, noise: np.ndarray, cluster: np.ndarray | None) -> Figures:
        skills = self.skill * np.array([[1], [WEAKER]])
        a, b = expit(skills * (noise + skills * (actual - 0.5)) + logit(self.prevalence))
        given = {"cluster": cluster, "classes": [False, True]}
        alone = ff.evaluate(actual, probability=a, **given).metrics
        return {
            **{name: alone[name] for name in ("auc", "brier", "log_loss")},
            "difference in accuracy": ff.compare(actual, a > 0.5, b > 0.5, **given).difference,
            "difference in AUC": ff.compare(actual, score=[a, b], **given).difference,
        }


def noise_of(random: np.random.Generator, size: int) -> np.ndarray:
    """A row for each model. The two have a correlation of a half."""
    return (random.normal(size=size) + random.normal(size=(2, size))) / np.sqrt(2)


def settings(random: np.random.Generator, runs: int) -> Iterator[Setting]:
    def samples(models: Models, clusters: int, rows: int, class_link: float, link: float) -> Samples:
        mix = np.array([1 - models.prevalence, models.prevalence])
        for _ in range(runs // 3):
            cluster = np.repeat(np.arange(clusters), sizes_of(random, clusters, rows))
            actual = random.random(len(cluster)) < shares_in(random, mix, class_link, clusters)[cluster, 1]
            shared, own = noise_of(random, clusters)[:, cluster], noise_of(random, len(cluster))
            if 0 < actual.mean() < 1:
                yield models.figures(actual, np.sqrt(link) * shared + np.sqrt(1 - link) * own, cluster), 1

    for models in (Models(0.5, 1), Models(0.2, 2.5)):
        actual = random.random(POPULATION) < models.prevalence
        whole = models.figures(actual, noise_of(random, POPULATION), None)
        for clusters, rows, links in product(CLUSTERS, ROWS, LINKS):
            yield Setting(
                f"{clusters} clusters of {rows}, {models}, links {links}",
                {name: figure.value for name, figure in whole.items()},
                samples(models, clusters, rows, *links),
                is_small=clusters * (models.prevalence if links[0] == 1 else 1) < 30,
            )
