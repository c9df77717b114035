import random
import re
from fractions import Fraction

import numpy as np
import pytest
from engine.oracle import counts
from reports import codes, said

import fourfold as ff


@pytest.mark.parametrize(
    ("code", "with_it", "without_it"),
    [
        ("worse_than_chance", (0, 40, 1, 0), (0, 39, 1, 0)),  # p is 1/41, then exactly 1/40
        ("skill_not_shown", (1, 0, 0, 39), (1, 0, 0, 40)),
        ("skill_not_shown", (39, 0, 0, 1), (40, 0, 0, 1)),
        ("constant_prediction", (0, 0, 50, 50), (1, 0, 49, 50)),
        ("one_class", (40, 0, 10, 0), (40, 0, 10, 1)),
        ("misleading_accuracy", (50, 25, 50, 75), (51, 25, 49, 75)),  # a recall 12.5 points below accuracy
        ("misleading_accuracy", (70, 270, 30, 630), (69, 270, 31, 630)),  # every recall at 70%
        ("misleading_accuracy", (90, 90, 10, 810), (90, 89, 10, 811)),  # accuracy at the baseline
        ("weak_predictive_value", (90, 46, 10, 854), (90, 45, 10, 855)),  # precision at 2/3
        ("weak_predictive_value", (854, 10, 46, 90), (855, 10, 45, 90)),  # NPV at 2/3
        ("weak_predictive_value", (80, 45, 20, 155), (80, 45, 20, 154)),  # the baseline at 2/3
        ("near_baseline", (54, 45, 46, 55), (55, 45, 45, 55)),
        ("few_cases", (8, 1, 1, 50), (9, 1, 1, 50)),
    ],
)
def test_each_rule_at_its_boundary(code, with_it, without_it):
    assert code in codes(counts(with_it))
    assert code not in codes(counts(without_it))


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ((382, 530, 496, 171392), "flatters this result: 496 of 878 actual yes cases were missed"),
        ((190, 28, 180, 377), "flatters this result: 180 of 370 actual yes cases were missed."),
        ((187, 29, 6, 14), "29 of 43 actual no cases raised a false alarm"),
        ((158, 95, 8, 960), "95 of 253 positive answers are wrong (precision 62.45%)"),
        ((213, 2, 47, 76), "47 of 123 negative answers are wrong (NPV 61.79%)"),
        ((195, 232, 5, 39), "Accuracy is low, and hides worse"),
        ((0, 1, 1, 98), "the only actual yes case was missed"),
        ((1, 1, 1, 97), "1 of 2 actual yes cases was missed"),
        ((45, 5, 10, 40), "Accuracy is a fair summary here: "),
        (
            (190, 120, 180, 285),
            "a fair summary here, of a weak result: 180 of 370 actual yes cases were missed",
        ),
    ],
)
def test_the_verdict_in_words(table, words):
    assert words in said(counts(table))


def test_what_an_answer_is_worth_is_told_once_and_before_what_is_found():
    text = said(ff.rates(sensitivity=0.99, specificity=0.99, prevalence=0.001))
    assert text.count("(precision 9.02%)") == 1
    assert text.index("wrong summary") < text.index("(precision 9.02%)") < text.index("finds 99%")


def test_predictive_value_is_judged_at_the_prevalence_given():
    assert codes(counts((90, 10, 10, 90), prevalence=0.4)) == []
    text = said(counts((90, 10, 10, 90), prevalence=0.01))
    assert "At a prevalence of 1%, 91.67% of positive answers would be wrong (precision 8.33%)" in text


@pytest.mark.parametrize("table", [(47, 101, 9, 738), (3, 6, 45, 198), (5, 45, 40, 10), (3, 0, 1, 0)])
def test_a_comparator_is_never_taken_for_the_truth(table):
    messages = " ".join(finding.message for finding in counts(table, comparator=True).findings)
    assert "agreement" in messages
    assert not re.search("ccuracy|actual|missed|false alarm|precision|are wrong", messages)


def random_tables(seed, number):
    draw = random.Random(seed)
    for _ in range(number):
        positives, negatives = (round(10 ** draw.uniform(0, 3.5)) for _ in range(2))
        tp, tn = (round(size * draw.betavariate(2, 0.7)) for size in (positives, negatives))
        yield tp, negatives - tn, positives - tp, tn


def test_a_worse_model_gets_no_kinder_verdict():
    draw = random.Random(1)
    for tp, fp, fn, tn in random_tables(1, 600):
        before = dict(counts((tp, fp, fn, tn)).findings)
        misses, alarms = draw.randint(0, tp), draw.randint(0, tn)
        worse = counts((tp - misses, fp + alarms, fn + misses, tn - alarms))
        lasting = {"near_baseline", "skill_not_shown", "worse_than_chance", "weak_predictive_value"}
        if "constant_prediction" not in codes(worse):
            assert lasting & set(before) <= set(codes(worse))
        if 10 * tp < 7 * (tp + fn) or 10 * tn < 7 * (fp + tn):
            assert "a fair summary here: " not in said(worse)
        # Accuracy overstates the weaker class all the more when that class loses cases.
        if re.search("flatters|hides worse", before.get("misleading_accuracy", "")):
            is_positive_weaker = tp * (fp + tn) < tn * (tp + fn)
            table = (
                (tp - misses, fp, fn + misses, tn)
                if is_positive_weaker
                else (tp, fp + alarms, fn, tn - alarms)
            )
            assert re.search("flatters|hides worse", dict(counts(table).findings)["misleading_accuracy"])


def test_every_number_in_a_message_is_true():
    for tp, fp, fn, tn in random_tables(2, 1000):
        total, yes, no = tp + fp + fn + tn, tp + fn, fp + tn
        portions = {
            "actual yes cases": (fn, yes),
            "actual no cases": (fp, no),
            "positive answers": (fp, tp + fp),
            "negative answers": (fn, fn + tn),
        }
        shares = {
            r"sensitivity \(#|finds #": (tp, yes),
            r"specificity \(#|clears #": (tn, no),
            "precision #": (tp, tp + fp),
            "NPV #": (tn, tn + fn),
            "prevalence of #": (yes, total),
            "answering yes would score #": (yes, total),
            "answering no would score #": (no, total),
            "Accuracy of #|its # accuracy": (tp + tn, total),
            "balanced accuracy is #": (tp * no + tn * yes, 2 * yes * no),
        }
        text = " ".join(finding.message for finding in counts((tp, fp, fn, tn)).findings)
        text = re.sub(r"(?<=\d),(?=\d)|guessing scores 50%|one-sided p [^)]*", "", text)
        checked = []
        for noun, (part, whole) in portions.items():
            checked += [(told, (part, whole)) for told in re.findall(rf"(\d+) of (\d+) {noun}", text)]
            checked += [((told, told), (part, whole)) for told in re.findall(rf"\ball (\d+) {noun}", text)]
        assert all(tuple(map(int, told)) == true for told, true in checked), text
        percents = 0
        for pattern, (part, whole) in shares.items():
            for found in re.finditer(pattern.replace("#", r"([\d.]+)%"), text):
                assert abs(Fraction(found[found.lastindex]) - Fraction(100 * part, whole)) <= Fraction(
                    1, 200
                ), text
                percents += 1
        assert percents == text.count("%"), text


def rows(cells, **options):
    """`cells` maps an actual label, a prediction and perhaps a group to a number of cases."""
    actual, predicted, *group = zip(*(key for key, n in cells.items() for _ in range(n)), strict=True)
    return ff.evaluate(list(actual), list(predicted), **({"by": list(group[0])} if group else {}), **options)


def ten_classes(right, wrong):
    return {**{(k, k): 100 for k in range(10)}, (8, 8): right, (8, 0): wrong}


def test_a_weak_class_is_named_once():
    report = rows(ten_classes(0, 100))
    assert codes(report) == ["weak_class"]
    assert said(report).count('all 100 actual "8" cases were missed') == 1
    lopsided = rows(ten_classes(0, 20))
    assert codes(lopsided) == ["misleading_accuracy", "weak_class"]
    assert said(lopsided).count('all 20 actual "8" cases were missed') == 1


def test_a_weak_class_needs_half_the_accuracy_and_evidence():
    assert "weak_class" in codes(rows(ten_classes(47, 53)))
    assert "weak_class" not in codes(rows(ten_classes(48, 52)))
    assert "weak_class" not in codes(ff.evaluate(list(range(200)), [k + (k < 60) for k in range(200)]))


def test_weights_do_not_hide_a_weak_class_or_lend_it_evidence():
    assert '100% of actual "8" cases by weight' in said(rows(ten_classes(0, 100), weight=[0.001] * 1000))
    noisy = {(k, (k + miss) % 3): n for k in range(3) for miss, n in enumerate((6, 4))} | {(3, 0): 2}
    assert "weak_class" not in codes(rows(noisy, weight=[1000.0] * 32))


def test_two_classes_are_judged_alike_with_no_positive():
    for tp, fp, fn, tn in random_tables(3, 60):
        cells = {("dog", "dog"): tp, ("cat", "dog"): fp, ("dog", "cat"): fn, ("cat", "cat"): tn}
        assert codes(rows(cells)) == codes(counts((tp, fp, fn, tn)))


def sites(**tables):
    keys = ((1, 1), (0, 1), (1, 0), (0, 0))
    return rows(
        {(*key, site): n for site, table in tables.items() for key, n in zip(keys, table, strict=True)}
    )


def test_groups_with_one_accuracy_and_different_errors():
    report = sites(A=(720, 450, 280, 550), B=(520, 230, 480, 770))
    assert codes(report) == ["unequal_errors"]
    assert 'Sensitivity is 52% in "B" (520 of 1,000) but 72% in "A" (720 of 1,000)' in said(report)
    assert re.search(r"Sensitivity Specificity .* A 2,000 63.50% .* 72.00% 55.00% B", said(report))


def test_unequal_errors_need_ten_points_and_evidence():
    assert "unequal_errors" in codes(sites(A=(900, 9, 100, 91), B=(800, 9, 200, 91)))
    assert "unequal_errors" not in codes(sites(A=(900, 9, 100, 91), B=(801, 9, 199, 91)))
    assert "unequal_errors" not in codes(sites(A=(9, 2, 1, 8), B=(7, 1, 3, 9)))


def test_tiny_groups_at_the_extremes_do_not_hide_a_real_gap():
    tiny = {f"t{k}": (k % 2, 0, 1 - k % 2, 1) for k in range(300)}
    message = dict(sites(A=(900, 9, 100, 91), B=(700, 9, 300, 91), **tiny).findings)["unequal_errors"]
    assert '70% in "B" (700 of 1,000) but 90% in "A"' in message


@pytest.mark.parametrize(("groups", "classes", "size"), [(2, 2, 400), (20, 2, 1000), (5, 8, 1500)])
def test_equal_groups_are_seldom_called_unequal(groups, classes, size):
    draw = np.random.default_rng(4)
    alarms = 0
    for _ in range(200):
        actual = draw.integers(classes, size=size)
        predicted = np.where(draw.random(size) < 0.7, actual, (actual + 1) % classes)
        alarms += "unequal_errors" in codes(
            ff.evaluate(actual, predicted, by=draw.integers(groups, size=size))
        )
    assert alarms <= 12


def test_findings_come_in_rank_order():
    expected = ["constant_prediction", "misleading_accuracy", "near_baseline", "skill_not_shown", "few_cases"]
    assert codes(counts((0, 0, 5, 95))) == expected


def test_rates_have_no_sample_size():
    report = ff.rates(sensitivity=0.9, specificity=0.8, prevalence=0.1, total=10)
    assert (codes(report), report.tests) == (
        ["misleading_accuracy", "weak_predictive_value", "near_baseline"],
        {},
    )


def test_costs_that_a_constant_answer_would_match():
    assert "costlier_than_baseline" in codes(counts((40, 40, 10, 60), cost_fp=1, cost_fn=1))
    assert "costlier_than_baseline" not in codes(counts((40, 39, 10, 61), cost_fp=1, cost_fn=1))


def test_readings_near_zero():
    assert codes(ff.measure(1, 0)) == ["zero_true_value"]
    assert codes(ff.measure(2, 1)) == []
    assert codes(ff.measure(2.001, 1)) == ["error_exceeds_true_value"]
