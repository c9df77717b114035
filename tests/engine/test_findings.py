import pytest
from engine.oracle import codes, counts

import fourfold as ff


@pytest.mark.parametrize(
    ("code", "with_it", "without_it"),
    [
        ("worse_than_chance", (0, 40, 1, 0), (0, 39, 1, 0)),  # p is 1/41, then exactly 1/40
        ("skill_not_shown", (1, 0, 0, 39), (1, 0, 0, 40)),
        ("skill_not_shown", (39, 0, 0, 1), (40, 0, 0, 1)),
        ("constant_prediction", (0, 0, 50, 50), (1, 0, 49, 50)),
        ("one_class", (40, 0, 10, 0), (40, 0, 10, 1)),
        ("misleading_accuracy", (83, 34, 17, 166), (83, 33, 17, 167)),  # gain under 1/2, then at it
        ("misleading_accuracy", (80, 40, 20, 160), (80, 40, 20, 159)),  # baseline at 2/3, then under it
        ("misleading_accuracy", (200, 0, 200, 600), (201, 0, 199, 600)),  # gap at 0.05, then under it
        ("near_baseline", (54, 45, 46, 55), (55, 45, 45, 55)),
        ("few_cases", (8, 1, 1, 50), (9, 1, 1, 50)),
    ],
)
def test_each_rule_at_its_boundary(code, with_it, without_it):
    assert code in codes(counts(with_it))
    assert code not in codes(counts(without_it))


@pytest.mark.parametrize(
    ("table", "way"),
    [
        ((40, 30, 10, 920), "flatters"),
        ((70, 270, 30, 630), "understates"),  # balanced accuracy at 0.7
        ((69, 270, 31, 630), "flatters"),
        ((90, 90, 10, 810), "understates"),  # accuracy at the baseline
        ((90, 89, 10, 811), "flatters"),
    ],
)
def test_it_says_which_way_accuracy_misleads(table, way):
    assert way in dict(counts(table).findings)["misleading_accuracy"]


def test_findings_come_in_rank_order():
    expected = ["constant_prediction", "misleading_accuracy", "near_baseline", "skill_not_shown", "few_cases"]
    assert codes(counts((0, 0, 5, 95))) == expected


def test_rates_have_no_sample_size():
    report = ff.rates(sensitivity=0.9, specificity=0.8, prevalence=0.1, total=10)
    assert (codes(report), report.tests) == (["misleading_accuracy", "near_baseline"], {})


def test_costs_that_a_constant_answer_would_match():
    assert "costlier_than_baseline" in codes(counts((40, 40, 10, 60), cost_fp=1, cost_fn=1))
    assert "costlier_than_baseline" not in codes(counts((40, 39, 10, 61), cost_fp=1, cost_fn=1))


def test_readings_near_zero():
    assert codes(ff.measure(1, 0)) == ["zero_true_value"]
    assert codes(ff.measure(2, 1)) == []
    assert codes(ff.measure(2.001, 1)) == ["error_exceeds_true_value"]
