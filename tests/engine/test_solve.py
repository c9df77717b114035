"""`solve` against linear programming."""

import random
import subprocess
import sys
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from engine.oracle import CELLS, RATIOS, SUMS, exact_facts
from scipy.optimize import linprog

import fourfold as ff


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


def test_typed_questions_do_not_load_numpy():
    script = """
import sys, fourfold as ff
str(ff.solve(total=100, positives=55, sensitivity="81.8%", f1="0.857"))
str(ff.counts(tp=1, fp=2, fn=3, tn=4, interval="exact")), str(ff.measure(9.6, 10))
str(ff.rates(sensitivity=0.9, specificity=0.8, prevalence=0.1))
assert not {"numpy", "duckdb"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
