"""What must hold for every metric, so that a new one is covered by being in the catalogue."""

import math
import random
from fractions import Fraction
from statistics import NormalDist

import pytest
from engine.oracle import counts, same, tables_from

import fourfold as ff
from fourfold.formula.arithmetic import EXACT
from fourfold.metrics.two_class import TWO_CLASS
from fourfold.numbers.exact import as_float

SMALL = tables_from((0, 1, 3, 20))
EXTREME = tables_from((0, 1, 10**7, 10**15))
COSTS = {"cost_fp": 2, "cost_fn": "7.5"}
MIRRORS = {"sensitivity": "specificity", "precision": "npv", "fpr": "fnr"}
SYMMETRIC = (
    "accuracy",
    "error_rate",
    "baseline_accuracy",
    "balanced_accuracy",
    "mcc",
    "kappa",
    "youden_j",
    "dor",
)


def test_values_are_in_range_or_say_why_they_are_undefined():
    for table in SMALL + EXTREME:
        for name, estimate in counts(table, **COSTS).metrics.items():
            least, most = estimate.metric.range
            if math.isnan(estimate.value):
                assert estimate.undefined not in (None, "it comes to 0/0"), (table, name)
            else:
                assert least <= estimate.value <= most and not estimate.undefined, (table, name)


def test_swapping_the_classes_swaps_the_mirrored_metrics_and_their_intervals():
    for table in SMALL:
        report, swapped = counts(table), counts(table[::-1])
        for name, mirror in {**MIRRORS, **{name: name for name in SYMMETRIC}}.items():
            one, other = report.metrics[name], swapped.metrics[mirror]
            assert same(one.value, other.value), (table, name)
            assert (one.low, one.high) == pytest.approx((other.low, other.high)), (table, name)
        assert report.tests == pytest.approx(swapped.tests)


def test_a_perfect_table_is_best_in_each_metrics_own_direction():
    for name, metric in TWO_CLASS.items():
        if metric.better:
            best, worst = metric.range[:: -1 if metric.better == "higher" else 1]
            assert counts((7, 0, 0, 7)).metrics[name].value == best
            assert counts((0, 7, 7, 0)).metrics[name].value == worst


def test_scaling_the_cells_changes_no_value():
    for table in SMALL:
        report, scaled = counts(table, **COSTS), counts([cell * 10**12 for cell in table], **COSTS)
        assert all(same(each.value, scaled.metrics[name].value) for name, each in report.metrics.items())


def test_each_other_formula_equals_the_main_one_where_it_is_defined():
    for table in SMALL:
        report = counts(table, **COSTS)
        for name, estimate in report.metrics.items():
            for formula in estimate.metric.also:
                value = as_float(formula.value(report.accuracy.values, EXACT))
                assert same(value, estimate.value) or (math.isnan(value) and not all(table)), (table, name)


def test_rates_give_the_metrics_of_the_table_they_came_from():
    for tp, fp, fn, tn in tables_from((1, 3, 20)):
        report = ff.rates(
            sensitivity=Fraction(tp, tp + fn),
            specificity=Fraction(tn, tn + fp),
            prevalence=Fraction(tp + fn, tp + fp + fn + tn),
            **COSTS,
        )
        for name, estimate in counts((tp, fp, fn, tn), **COSTS).metrics.items():
            assert (report.metrics[name].exact, report.metrics[name].interval) == (estimate.exact, None)


@pytest.mark.parametrize(("prevalence", "accuracy"), [(0, 0.8), (1, 0.9)])
def test_given_rates_hold_at_a_prevalence_of_0_or_1(prevalence, accuracy):
    report = ff.rates(sensitivity=0.9, specificity=0.8, prevalence=prevalence)
    names = ("accuracy", "sensitivity", "specificity", "balanced_accuracy", "lr_positive", "dor")
    assert [report.metrics[name].value for name in names] == [accuracy, 0.9, 0.8, 0.85, 4.5, 36]


@pytest.mark.parametrize("interval", ["wilson", "exact"])
def test_intervals_hold_their_estimate_and_widen_with_confidence(interval):
    levels = (0.5, 0.95, 0.999999)
    z_scores = [NormalDist().inv_cdf((1 + level) / 2) for level in levels]
    draw = random.Random(1)
    scattered = [[int(10 ** draw.uniform(-1, 15)) for _ in range(4)] for _ in range(15)]
    for table in [*EXTREME, *scattered]:
        reports = [counts(table, confidence=level, interval=interval, prevalence="3%") for level in levels]
        for alike in zip(
            *([*each.metrics.values(), *each.at_prevalence.values()] for each in reports), strict=True
        ):
            if alike[0].undefined or alike[0].withheld or not alike[0].metric.interval:
                continue
            # The limits as the method gives them, before a report clips them and makes room for the value.
            found = (
                each._design.interval(each.metric, z, interval == "exact")
                for each, z in zip(alike, z_scores, strict=True)
            )
            lows, highs, _ = zip(*found, strict=True)
            ends = [*lows[::-1], alike[0].value, *highs]
            if alike[0].metric.name == "kappa" and alike[0].value <= 0:
                # Below 0, kappa is not monotone in each cell, so its limits need not nest.
                ends = [max(lows), alike[0].value, min(highs)]
            assert ends == pytest.approx(sorted(ends), rel=1e-13, abs=1e-15), (table, alike)
            least, most = alike[0].metric.range
            assert all(least <= each.low <= each.value <= each.high <= most for each in alike)


def test_ratio_intervals_reach_their_limit_as_one_class_grows():
    for table in [(5, 3, 2, 10**15), (10**15, 10**15, 3, 4), (10**15, 4, 10**15, 0), (4, 10**15, 0, 10**15)]:
        huge, large = counts(table), counts([min(cell, 10**8) for cell in table])
        for name in ("lr_positive", "lr_negative", "dor"):
            one, other = huge.metrics[name], large.metrics[name]
            if 0 < one.value < math.inf:
                widths = [each.high / each.low for each in (one, other)]
                assert widths[0] == pytest.approx(widths[1], rel=2e-3), (table, name)
