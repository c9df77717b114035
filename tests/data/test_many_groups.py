"""Many groups are worked as arrays. Each must get the figures that its rows give alone."""

import json

import numpy as np
import pytest

import fourfold as ff


def rows(seed, groups, size):
    """Groups of every prevalence and skill, so that some have empty cells and undefined figures."""
    random = np.random.default_rng(seed)
    by = random.integers(groups, size=groups * size)
    actual = random.random(len(by)) < random.choice([0, 0.1, 0.5, 1], groups)[by]
    is_right = random.random(len(by)) < random.choice([0, 0.5, 0.9, 1], groups)[by]
    return actual * 1.0, np.where(random.random(len(by)) < 0.05, np.nan, actual == is_right), by


@pytest.mark.parametrize("size", [3, 40, 20_000])
@pytest.mark.parametrize("options", [{}, {"missing": "wrong", "confidence": 0.999}, {"comparator": True}])
def test_each_group_has_the_json_that_it_has_alone(size, options):
    actual, predicted, by = rows(size, 60, size)
    report = ff.evaluate(actual, predicted, by=by, **options)
    together = json.loads(report.render("json"))["groups"]
    assert together == {name: group.to_dict() for name, group in report.groups.items()}


@pytest.mark.parametrize("backend", ["pandas", "polars", "pyarrow"])
def test_the_frame_holds_each_figure_of_each_group(backend):
    import narwhals as nw

    actual, predicted, by = rows(1, 40, 10)
    report = ff.evaluate(actual, predicted, by=by)
    frame = nw.from_native(report.to_frame(backend)).to_polars()
    assert frame.columns == ["group", "metric", "value", "low", "high", "fraction", "note"]
    expected = [
        (
            name,
            metric,
            None if each.undefined else each.value,
            each.low,
            each.high,
            None if each.fraction is None else str(each.fraction),
            f"no interval: {each.withheld}" if each.withheld else each.undefined,
        )
        for name, part in [(None, report), *report.groups.items()]
        for metric, each in part.metrics.items()
    ]
    assert frame.rows() == expected


def test_the_mcc_and_intervals_of_groups_agree_with_other_libraries():
    from sklearn.metrics import matthews_corrcoef
    from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

    random = np.random.default_rng(2)
    by, actual = random.integers(25, size=5000), random.integers(2, size=5000)
    predicted = np.where(random.random(5000) < 0.8, actual, 1 - actual)
    for name, group in ff.evaluate(actual, predicted, by=by).to_dict()["groups"].items():
        truth, said = actual[by == int(name)], predicted[by == int(name)]
        figures, positives, negatives = group["metrics"], said[truth == 1], said[truth == 0]
        assert figures["mcc"]["value"] == pytest.approx(matthews_corrcoef(truth, said))
        wilson = proportion_confint(positives.sum(), len(positives), method="wilson")
        assert (figures["sensitivity"]["low"], figures["sensitivity"]["high"]) == pytest.approx(wilson)
        counts = positives.sum(), len(positives), negatives.sum(), len(negatives)
        koopman = confint_proportions_2indep(*counts, method="score", compare="ratio", correction=False)
        assert (figures["lr_positive"]["low"], figures["lr_positive"]["high"]) == pytest.approx(koopman)


def test_a_ranking_takes_more_clusters_than_a_column_may_have_classes():
    random = np.random.default_rng(3)
    actual, *models = random.integers(2, size=(4, 500_000))
    report = ff.compare(
        actual, predicted=dict(zip("xyz", models, strict=True)), cluster=np.arange(500_000) // 2
    )
    assert report.clusters.count == 250_000
