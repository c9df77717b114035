"""Results that are already graded, and open-ended answers."""

import pickle
import random

import pytest
from reports import codes
from scipy.stats import binomtest
from sklearn.metrics import accuracy_score
from statsmodels.stats.proportion import proportion_confint

import fourfold as ff


def test_rows_and_typed_counts_agree_with_statsmodels_and_scipy():
    draw = random.Random(1)
    for _ in range(30):
        total = draw.randint(1, 400)
        right, chance = draw.randint(0, total), draw.choice([0.1, 0.25, 0.5])
        typed = ff.counts(correct=right, total=total, chance=chance)
        rows = ff.evaluate(correct=[1, 0], count=[right, total - right], chance=chance)
        for report in (typed, rows):
            assert report.accuracy.value == right / total
            assert report.accuracy.interval[:2] == pytest.approx(
                proportion_confint(right, total, method="wilson"), abs=1e-12
            )
            assert report.tests["skill_p"] == pytest.approx(binomtest(right, total, chance, "greater").pvalue)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (1.0, 0.0),
        (True, False),
        ("C", "I"),
        ("Correct", "incorrect"),
        ("right", "wrong"),
        ("PASS", "fail"),
        (1, -1),
    ],
)
def test_known_pairs(right, wrong):
    assert ff.evaluate(correct=[right, right, right, wrong]).accuracy.value == 0.75
    assert ff.evaluate(correct=[wrong]).accuracy.value == 0


@pytest.mark.parametrize(
    ("grades", "says"),
    [
        ([1, 0.5, 0], '"0.5" .* partial credit'),
        (["C", "P", "I"], '"P" .* partial credit'),
        ([1, 0, -1], '"-1" is neither'),
        (["pass", "error"], '"error" is neither'),
        ([None, None], "No row has a grade"),
    ],
)
def test_other_grades_are_refused_by_name(grades, says):
    with pytest.raises(ff.InputError, match=says):
        str(ff.evaluate(correct=grades))


def test_a_missing_grade_is_told_and_holds_up_a_gate():
    grades, gate = [1, 1, 1, 0, None], "accuracy>=0.5"
    report = ff.evaluate(correct=grades, require=gate)
    assert (report.total, report.accuracy.value, report.passed) == (4, 0.75, False)
    assert "counted wrong, accuracy is 60%" in report.findings[-1].message
    assert ff.evaluate(correct=grades, require=gate, missing="drop").passed
    assert ff.evaluate(correct=grades, missing="wrong").accuracy.value == 0.6


def test_groups_weights_and_batches():
    grades, by, weights = [1, 0, 1, 1, 0, 0], list("xxxyyy"), [1, 2, 3, 4, 5, 6]
    report = ff.evaluate(correct=grades, by=by, weight=weights)
    assert report.accuracy.value == pytest.approx(accuracy_score([1] * 6, grades, sample_weight=weights))
    assert [group.accuracy.value for group in report.groups.values()] == pytest.approx([4 / 6, 4 / 15])
    halves = [ff.evaluate(correct=grades[s], by=by[s], weight=weights[s]) for s in (slice(2), slice(2, 6))]
    assert sum(halves) == report == pickle.loads(pickle.dumps(report))
    assert ff.counts(correct=3, total=5) + ff.counts(correct=1, total=5) == ff.counts(correct=4, total=10)


@pytest.mark.parametrize(
    ("right", "found"), [(27, ["skill_not_shown"]), (40, []), (10, ["worse_than_chance", "skill_not_shown"])]
)
def test_skill_is_judged_against_chance(right, found):
    assert codes(ff.counts(correct=right, total=100, chance="25%")) == found


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"correct": 6, "total": 5}, "more than"),
        ({"correct": 0, "total": 0}, "nothing to score"),
        ({"correct": 3}, "total"),
        ({"correct": 3, "total": 5, "tp": 1}, "not both"),
        ({"correct": 3, "total": 5, "prevalence": 0.1}, "not both"),
        ({"correct": 3, "total": 5, "chance": 1}, "between"),
        ({"tp": 1, "fp": 1, "fn": 1}, "tn.* is missing"),
    ],
)
def test_counts_that_make_no_sense(options, says):
    with pytest.raises(ff.InputError, match=says):
        ff.counts(**options)


@pytest.mark.parametrize("chance", [None, 0.25])
def test_every_format_and_the_working(chance):
    report = ff.evaluate(correct=[1, 0, 1, 1], by=list("xxyy"), chance=chance, explain=True)
    for format in ("text", "json", "markdown", "csv", "latex", "html"):
        assert "3/4" in report.render(format)
    assert "correct / total" in report.accuracy.working
    assert len(report.plot().subfigs) == 2


def sums(size=40):
    """Answers that are all different, of which every fourth is missed."""
    actual = [str(1000 + 7 * case) for case in range(size)]
    return actual, [each if case % 4 else "-1" for case, each in enumerate(actual)]


def test_open_ended_answers_are_told_as_right_or_wrong_and_keep_their_metrics():
    report = ff.evaluate(*sums(), by=["x", "y"] * 20)
    assert (report.accuracy.value, codes(report)) == (0.75, [])
    assert "30 of 40 are correct" in str(report) and "always answering" not in str(report)
    assert report.to_dict()["metrics"]["balanced_accuracy"]["value"] == 0.75
    assert "few_cases" in codes(ff.evaluate(*sums(29)))
    assert "few_cases" in codes(ff.evaluate(*sums(), count=[2] * 40))


@pytest.mark.parametrize(
    ("answer", "said", "is_right"),
    [
        ("65,960", "65960", True),
        ("1234567.5", "1,234,567.50", True),
        ("Paris", "paris", True),
        ("12", "12.5", False),
        ("1,2", "12", False),
    ],
)
def test_spellings_of_one_answer(answer, said, is_right):
    actual, predicted = sums()
    report = ff.evaluate([*actual, answer], [*predicted, said])
    assert report.accuracy.fraction * 41 == 30 + is_right
    assert ff.compare([*actual, answer], [*predicted, said], [*actual, answer]).pairs.only_b == 11 - is_right


def test_readings_are_not_taken_for_answers():
    with pytest.raises(ff.InputError, match="measure"):
        str(ff.evaluate(range(40), [0, *(case + 0.3 for case in range(1, 40))]))


def test_solve_gives_the_interval_of_so_many_right():
    typed = ff.counts(correct=325, total=500).accuracy.interval
    assert ff.solve(correct=325, total=500).accuracy.interval == typed
    assert ff.solve(correct=325, wrong=175).accuracy.interval == typed
