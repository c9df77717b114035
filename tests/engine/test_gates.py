import pytest
from engine.oracle import counts

import fourfold as ff


@pytest.mark.parametrize(
    ("gate", "passed"),
    [
        ("accuracy>=0.85", True),
        ("accuracy>0.85", False),
        ("85% == accuracy", True),
        ("accuracy>=0.85000000000000000001", False),
        ("Recall ≥ 9/11", True),
        ("sensitivity.low>=0.8", False),
        ("accuracy.low>baseline_accuracy", True),
        ("error-rate.high<0.24", True),
        # MCC is 1750 / √6187500 = 0.70352647068144845284…
        ("mcc>0.70352647068144845284", True),
        ("mcc>0.70352647068144845285", False),
        ("mcc>-0.9", True),
    ],
)
def test_gates_compare_exactly(gate, passed):
    assert counts((45, 5, 10, 40), require=gate).passed is passed


def test_every_gate_must_hold():
    report = counts((45, 5, 10, 40), require=["accuracy>0.8", "npv>0.8"])
    assert ([gate.passed for gate in report.gates], report.passed) == ([True, False], False)


def test_undefined_fails_either_way_and_infinity_is_large():
    assert not any(gate.passed for gate in counts((9, 1, 0, 0), require=["mcc>=-1", "mcc<=1"]).gates)
    assert counts((9, 0, 1, 5), require="dor>1e300").passed


def test_a_figure_without_an_interval_fails_a_gate_on_one():
    assert not ff.rates(sensitivity=0.9, specificity=0.8, prevalence=0.1, require="accuracy.low>0").passed


def test_a_near_miss_shows_the_digits_that_miss():
    [gate] = counts((84_996, 0, 15_004, 0), require="accuracy>=85%").gates
    assert (gate.passed, gate.detail) == (False, "accuracy is 84.996%")


def test_percent_metrics_take_either_spelling():
    assert ff.measure(9.6, 10, require=["percent_error<=4", "percent_error<=4%", "percent_error>3%"]).passed


@pytest.mark.parametrize(
    ("gate", "hint"),
    [
        ("accuracy", "not a gate"),
        ("1<2", "not a gate"),
        (0.9, "not a gate"),
        ("acuracy>0.9", "Did you mean accuracy"),
        ("accuracy>90", "90%"),
        ("baseline_accuracy.low>0", "no interval"),
        ("accuracy>len('a')", "there is no"),
        ("cost<1,500", "ambiguous"),
        ("cost<5%", "not a percentage"),
    ],
)
def test_bad_gates_are_refused(gate, hint):
    with pytest.raises(ff.InputError, match=hint):
        counts((45, 5, 10, 40), require=gate, cost_fp=1, cost_fn=1)
