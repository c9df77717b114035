"""Figures from other software and from print. Each file in tests/reference names its sources."""

import json
import math
from decimal import Decimal
from pathlib import Path

import pytest
from engine.oracle import CELLS, counts
from reports import codes

import fourfold as ff

PAIRS = ("both_right", "only_a", "only_b", "both_wrong")


def cases(name):
    path = Path(__file__).parents[1] / "reference" / f"{name}.json"
    return json.loads(path.read_text(encoding="utf-8"))["cases"]


def near(expected, rel=1e-9):
    return pytest.approx(math.nan if expected is None else float(expected), rel=rel, abs=1e-14, nan_ok=True)


def compared(case):
    return ff.compare([1, 0, 1, 0], [1, 0, 0, 1], [1, 1, 1, 1], count=[case[name] for name in PAIRS])


@pytest.mark.parametrize("case", cases("binary"))
def test_two_classes(case):
    table = [case[cell] for cell in CELLS]
    report = counts(table)
    for name, value in case["metrics"].items():
        assert report.metrics[name].value == near(value), name
    for key, metrics in (
        ("intervals", report.metrics),
        ("exact_intervals", counts(table, interval="exact").metrics),
    ):
        for name, ends in case[key].items():
            assert [metrics[name].low, metrics[name].high] == [near(end, 1e-7) for end in ends], name
    for name, p in case["tests"].items():
        assert report.tests[name] == pytest.approx(p, rel=1e-3 if sum(table) > 10**8 else 1e-8, abs=1e-300)


@pytest.mark.parametrize("case", cases("multiclass"))
def test_many_classes(case):
    names = [f"class {place}" for place in range(len(case["matrix"]))]
    report = ff.matrix(case["matrix"], rows="actual", classes=names)
    for name, value in case["metrics"].items():
        assert report.metrics[name].value == near(value), name
    for name, expected in zip(names, case["per_class"], strict=True):
        if not expected["support"] + expected["predicted"]:
            assert name not in report.classes
            continue
        own = report.classes[name]
        assert (own.support, own.counts.tp + own.counts.fp) == (expected["support"], expected["predicted"])
        for metric in ("precision", "recall", "specificity", "f1"):
            assert own.metrics[metric].value == near(expected[metric])


@pytest.mark.parametrize("case", cases("paired"))
def test_pairs(case):
    report = compared(case)
    assert report.difference.value == near(case["difference"])
    assert [report.difference.low, report.difference.high] == list(map(near, case["interval"]))
    assert report.tests["mcnemar_p"] == pytest.approx(case["mcnemar_p"], rel=1e-8, abs=1e-300)


def published_figure(given, key):
    if "both_right" in given:
        report = compared(given)
        return [report.tests[key]] if key == "mcnemar_p" else report.difference.interval[:2]
    if "x" in given:
        return counts((given["x"], 0, given["n"] - given["x"], 0), interval=key).sensitivity.interval[:2]
    method, _, name = key.rpartition(".")
    report = counts(
        [given[cell] for cell in CELLS],
        interval="exact" if method == "exact" else "wilson",
        prevalence=given.get("at_prevalence"),
    )
    if name.endswith("_at"):
        return [report.at_prevalence[{"ppv_at": "precision", "npv_at": "npv"}[name]].value]
    if name in report.tests:
        return [report.tests[name]]
    return report.metrics[name].interval[:2] if method else [report.metrics[name].value]


@pytest.mark.parametrize("case", cases("published"))
def test_published(case):
    for key, printed in case["printed"].items():
        texts = [printed] if isinstance(printed, str) else printed
        for value, text in zip(published_figure(case["input"], key), texts, strict=True):
            half = 0 if text == "inf" else 10.0 ** Decimal(text).as_tuple().exponent / 2
            assert value == pytest.approx(float(text), abs=half), key


def shown(report, *names):
    return [report.metrics[name].shown(trim=True) for name in names]


def test_a_fair_result_has_no_warning():
    report = counts((45, 5, 10, 40))
    names = ("accuracy", "error_rate", "sensitivity", "specificity", "balanced_accuracy")
    assert shown(report, *names) == ["85%", "15%", "81.82%", "88.89%", "85.35%"]
    assert not report.findings


def test_a_model_that_always_says_yes():
    report = counts((900, 100, 0, 0))
    assert shown(report, "accuracy", "precision", "recall", "f1") == ["90%", "90%", "100%", "0.9474"]
    assert report.mcc.undefined == "nothing was predicted negative"
    assert "only ever answers yes" in report.findings[0].message


def test_wrong_predictions_are_counted():
    text = str(counts((40, 20, 10, 30)))
    assert "70%" in text and "30 wrong" in text


def test_a_screening_question():
    report = ff.solve(total=1000, positives=50, tp=40, fp=30)
    assert (report.counts.fn, report.counts.tn, report.accuracy.value) == (10, 920, 0.96)
    assert codes(report) == ["misleading_accuracy", "weak_predictive_value"]
    assert all(part in report.findings[0].message for part in ("answering no would score 95%", "10 of 50"))
    assert "FN = positives − TP = 50 − 40 = 10" in report.to_dict()["steps"]


@pytest.mark.parametrize(("prevalence", "accuracy"), [("10%", 0.81), ("90%", 0.89)])
def test_accuracy_moves_with_prevalence(prevalence, accuracy):
    report = ff.rates(sensitivity="90%", specificity="80%", prevalence=prevalence)
    assert (report.accuracy.value, report.balanced_accuracy.value) == (accuracy, 0.85)


def test_one_reading():
    report = ff.measure(9.6, 10)
    assert (report.error.value, report.direction) == (-0.4, "under")
    assert (report.percent_error.value, report.percent_accuracy.value) == (4, 96)


def test_the_example_that_yardstick_publishes():
    report = counts((227, 50, 31, 192))
    assert (report.accuracy.value, round(report.kappa.value, 3)) == (0.838, 0.675)
