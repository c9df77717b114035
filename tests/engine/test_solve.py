"""`solve` against linear programming."""

import random
import re
import subprocess
import sys
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from engine.oracle import CELLS, RATIOS, SUMS, counts, exact_facts, tables_of
from reports import said
from scipy.optimize import linprog

import fourfold as ff
from fourfold.formula.arithmetic import EXACT


def optimum(facts, cell=None, sign=1):
    """The least of sign × a cell, or without one, of minus the smallest given denominator."""
    rows, sides, floors = [[0] * 5], [0], [[-1, -1, -1, -1, 1]]
    for name, value in facts.items():
        if name in SUMS:
            rows.append([*SUMS[name], 0])
        else:
            top, bottom = map(np.array, RATIOS[name])
            rows.append([*(top * value.denominator - bottom * value.numerator), 0])
            floors.append([*-bottom, 1])
        sides.append(value if name in SUMS else 0)
    aim = [sign * (cell == name) for name in CELLS] + [0 if cell else -1]
    found = linprog(aim, floors, [0] * len(floors), rows, sides, [(0, None)] * 4 + [(0, 1)])
    return found.fun if found.status == 0 else -np.inf if cell else 0


def feasible(facts):
    return optimum(facts) < -1e-7


@pytest.mark.parametrize("seed", range(100))
def test_solve_finds_just_what_follows(seed):
    draw = random.Random(seed)
    true, other = (exact_facts([draw.choice((0, 2, 5, 12)) for _ in range(3)] + [3]) for _ in range(2))
    facts = dict(draw.sample(sorted(true.items()), draw.randint(1, 6)))
    facts.update(draw.sample(sorted(other.items()), seed % 3))
    report = ff.solve(
        **{name: f"{v.numerator}/{v.denominator}" if name in RATIOS else v for name, v in facts.items()}
    )
    if report.reason and report.reason.code == "part_of_a_case":
        assert feasible(facts) and facts.keys() & set(CELLS)
        wholes = (exact_facts(table) for table in tables_of(facts.get("total", 20)))
        assert not any(facts.items() <= whole.items() for whole in wholes)
        return
    if not feasible(facts):
        assert report.status == "impossible" and not report.passed
        assert not feasible({name: facts[name] for name in report.conflict})
        assert all(feasible(dict(some)) for some in combinations(facts.items(), len(report.conflict) - 1))
        return
    for cell in CELLS:
        least, most = optimum(facts, cell), -optimum(facts, cell, -1)
        assert getattr(report.counts, cell) == (
            pytest.approx(least, abs=1e-7) if most - least < 1e-7 else None
        )
    if seed % 3 == 0:
        for name in RATIOS.keys() & true.keys():
            assert report.metrics[name].fraction in (None, true[name])


def test_a_partial_answer_gives_what_follows_and_what_is_needed():
    report = ff.solve(sensitivity=0.9, specificity=0.8)
    assert (report.balanced_accuracy.value, report.lr_positive.value) == (0.85, 4.5)
    assert report.accuracy.undefined == "the facts do not fix it"
    assert (report.status, report.to_dict()["needs"]["facts"]) == ("partial", 2)


def test_no_cell_is_negative():
    assert ff.solve(total=10, correct=10, tp=4).counts == (4, 0, 0, 6)


def test_cost_follows_without_the_whole_table():
    assert ff.solve(total=100, fp=4, fn=2, cost_fp=1, cost_fn=10).cost.value == 0.24


def test_rounded_rates_are_recognised_when_one_table_fits():
    report = ff.solve(total=100, positives=55, sensitivity="81.8%", specificity="88.9%")
    assert report.counts == (45, 5, 10, 40) and report.to_dict()["rounded"]


def test_rounded_rates_stay_exact_when_several_tables_fit():
    report = ff.solve(total=1000, positives=555, sensitivity="0.9", specificity="0.8")
    assert report.counts.tp == Fraction(999, 2) and report.accuracy.interval is None


def random_table(draw):
    most = draw.choice((5, 40, 700, 10**5))
    return [draw.choice((0, *draw.choices(range(1, most), k=7))) for _ in range(3)] + [
        draw.randrange(1, most)
    ]


def shown_rates(report, names):
    return {
        name: report.metrics[name].shown(trim=True) for name in names if not report.metrics[name].undefined
    }


def assert_rounding_is_honest(report, typed):
    """Each rate that follows is as typed, or else is named as rounded and is within half a digit."""
    assert report.status != "impossible", typed
    for name, text in typed.items():
        value = report.metrics[name].fraction
        scale = 100 if text.endswith("%") else 1
        digits = text.removesuffix("%")
        gap = None if value is None else abs(value * scale - Fraction(digits))
        assert (gap != 0) == (name in report.to_dict().get("rounded_rates", ())), typed
        assert gap is None or gap <= Fraction(1, 2 * 10 ** len(digits.partition(".")[2])), typed


def assert_steps_are_sums(report, given):
    """Each line, read back with the answer's values, holds, and each cell that follows is reached."""
    values = {name: report.known.get(name) for name in (*SUMS, *RATIOS)}
    reached = set(given)
    for working in report.steps:
        name = working.subject.name
        reached.add(name)
        if working.note and re.match("No count is negative|Trying whole", working.note):
            reached.update(cell for cell in CELLS if cell.upper() in working.note)
        assert re.search("[-+−×÷/]", " ".join(working.lines())), str(working)
        for relation, expr in working.steps:
            if relation == "=" and not report.rounded_rates and report.status == "solved":
                assert expr.value(values, EXACT) == values[name], str(working)
    assert {cell for cell in CELLS if values[cell] is not None} <= reached, given


@pytest.mark.parametrize("seed", range(60))
def test_a_tables_rounded_rates_are_accepted_with_or_without_counts(seed):
    draw = random.Random(seed)
    table = random_table(draw)
    typed = shown_rates(
        counts(table, digits=draw.choice((None, 1, 3))), draw.sample(list(RATIOS), draw.randint(2, 9))
    )
    names = [[], ["total"], draw.sample(list(SUMS), draw.randint(1, 3))][seed % 3]
    given = {name: exact_facts(table)[name] for name in names}
    report = ff.solve(**given, **(typed or {"total": sum(table)}))
    assert_rounding_is_honest(report, typed)
    assert_steps_are_sums(report, given)
    assert str(report)
    if given.keys() & set(CELLS):
        assert not any(cell % 1 for cell in report.counts if cell is not None)


@pytest.mark.parametrize("seed", range(60))
def test_its_own_answers_can_be_typed_back(seed):
    draw = random.Random(seed)
    asked = {name: f"{draw.randint(1, 99)}%" for name in ("sensitivity", "specificity", "prevalence")}
    total = draw.choice((None, 200, 12_345))
    first = ff.solve(total=total, **asked)
    typed = {**shown_rates(first, draw.sample(list(RATIOS), draw.randint(1, 10))), **asked}
    again = ff.solve(total=total, **typed)
    assert_rounding_is_honest(again, typed)
    assert again.accuracy.value == pytest.approx(first.accuracy.value, abs=0.005)


@pytest.mark.parametrize("seed", range(60))
def test_every_step_is_arithmetic_that_holds(seed):
    draw = random.Random(seed)
    facts = dict(draw.sample(sorted(exact_facts(random_table(draw)).items()), draw.randint(3, 5)))
    typed = {name: f"{v.numerator}/{v.denominator}" if name in RATIOS else v for name, v in facts.items()}
    assert_steps_are_sums(ff.solve(**typed), facts)


def test_it_says_which_rates_it_took_as_rounded():
    report = ff.solve(sensitivity="90%", specificity="80%", prevalence="10%", precision="33.33%")
    assert (report.accuracy.value, report.rounded_rates) == (0.81, ("precision",))
    assert "precision 33.33% is taken as rounded" in said(report)


def test_a_perfect_f1_can_be_typed_back_beside_percentages():
    assert ff.solve(total=10, prevalence="30%", f1="1").counts == (3, 0, 0, 7)


def test_a_count_and_a_rounded_rate_give_only_what_whole_cases_allow():
    assert ff.solve(tp=45, sensitivity="81.82%").counts == (45, None, 10, None)
    report = ff.solve(tp=45_000, sensitivity="81.82%")
    assert report.counts.fn is None and "FN from 9,996 to 10,002" in said(report)


@pytest.mark.parametrize(
    ("facts", "code", "words"),
    [
        ({"predicted_positives": 50, "tp": 70}, "negative_count", "FP would be −20"),
        ({"precision": "50%", "f1": "90%"}, "negative_count", "negative: FN"),
        ({"recall": "90%", "specificity": "80%", "accuracy": "95%"}, "negative_count", "between 80% and 90%"),
        ({"total": 100, "positives": 30, "negatives": 60}, "two_values", "negatives would be 70, not 60"),
        ({"sensitivity": "80%", "fnr": "30%"}, "two_values", "would be 20%, not 30%"),
        ({"total": 10, "tp": 2, "accuracy": "85%"}, "part_of_a_case", "correct would be 8.5"),
        ({"tp": 1, "sensitivity": "40%"}, "part_of_a_case", "positives would be 2.5"),
        ({"total": 10, "tp": 1, "specificity": "13/17"}, "part_of_a_case", "No table of whole cases"),
        ({"positives": 0, "sensitivity": "50%"}, "undefined_ratio", "sensitivity would be 0/0"),
        ({"sensitivity": 1, "precision": 0}, "undefined_ratio", "only where sensitivity is 0/0"),
        ({"correct": 0, "wrong": 0}, "no_cases", "no cases"),
    ],
)
def test_each_kind_of_conflict_has_its_own_reason(facts, code, words):
    report = ff.solve(**facts)
    assert report.to_dict()["reason"]["code"] == code
    assert words in said(report) and len(report.conflict) == len(facts)


def test_typed_questions_do_not_load_numpy():
    script = """
import sys, fourfold as ff
str(ff.solve(total=100, positives=55, sensitivity="81.8%", f1="0.857"))
str(ff.counts(tp=1, fp=2, fn=3, tn=4, interval="exact")), str(ff.measure(9.6, 10))
str(ff.rates(sensitivity=0.9, specificity=0.8, prevalence=0.1))
assert not {"numpy", "duckdb"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
