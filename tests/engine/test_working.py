"""Each printed line of working, read back as arithmetic, comes to the value."""

import itertools
import math
import random
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from engine.oracle import counts, exact_facts, tables_from

import fourfold as ff
from fourfold.formula.notation import MATHML, TEXT

AS_PYTHON = str.maketrans({"−": "-", "×": "*", "÷": "/", "%": "/100"})


def read_back(text, in_percent):
    text = (text.removesuffix("%") if in_percent else text).translate(AS_PYTHON)
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", text)
    text = re.sub(r"[0-9][0-9.]*(e[-+]?[0-9]+)?", r"F('\g<0>')", text)
    text = text.replace("√F", "sqrt_of").replace("√", "sqrt")
    return eval(text, {"F": Fraction, "sqrt": math.sqrt, "sqrt_of": lambda text: math.sqrt(Fraction(text))})


def assert_sound(working, value, in_percent=False):
    for step in working.steps:
        markup = ElementTree.fromstring(f"<math>{MATHML.write(step.expr)}</math>")
        assert markup.find(".//mfrac//mfrac") is None, str(working)
    lines = [(step.relation, TEXT.write(step.expr)) for step in working.steps]
    numeric = [line for line in lines if not re.search(r"[A-Za-z]{2}|F1|∞", re.sub("max|min", "", line[1]))]
    if not math.isfinite(value):
        assert lines[-1][1] == ("undefined" if math.isnan(value) else "∞"), str(working)
        return
    assert numeric, str(working)
    exact = True
    for relation, text in numeric:
        exact = exact and relation == "="
        last_digit = 10.0 ** -len(text.rstrip("%").partition(".")[2]) if " " not in text else 0
        leeway = {"rel": 1e-12, "abs": 0} if exact else {"rel": 1e-6, "abs": max(last_digit / 2, 1e-9)}
        assert float(read_back(text, in_percent)) == pytest.approx(value, **leeway), str(working)


def assert_all_sound(report):
    for estimate in [*report.metrics.values(), *getattr(report, "at_prevalence", {}).values()]:
        assert_sound(estimate.steps, estimate.value, estimate.metric.unit.name == "PERCENT")


def test_the_working_reads_as_in_an_exam():
    assert [line.strip() for line in counts((45, 5, 10, 40)).accuracy.steps.lines()] == [
        "accuracy = (TP + TN) / (TP + FP + FN + TN)",
        "= (45 + 40) / (45 + 5 + 10 + 40)",
        "= 85/100",
        "= 17/20",
        "= 0.85",
        "= 85%",
    ]


def test_counts():
    for table in [*tables_from((0, 2, 7)), (10**15, 3, 10**15 - 1, 10**14), (1, 10**15, 7, 10**15)]:
        assert_all_sound(counts(table, prevalence="1/7", cost_fp="1/3", cost_fn=2.5))


def test_rates():
    for rates in itertools.product(("0", "1/3", "0.9", "100%"), repeat=3):
        assert_all_sound(ff.rates(sensitivity=rates[0], specificity=rates[1], prevalence=rates[2]))
    assert_all_sound(ff.rates(sensitivity="0.123456789012345", specificity="22/23", prevalence="1e-20"))


@pytest.mark.parametrize(
    ("measured", "true"),
    [
        (9.6, 10),
        (-3, -7),
        (2, -3),
        (1, 0),
        ("1/3", 7),
        ([9.6, 10.3, 9.9], 10),
        ([1, -2, 4], [3, -7, 9]),
        ([2, 2], -3),
    ],
)
def test_measurements(measured, true):
    assert_all_sound(ff.measure(measured, true))


def test_solve():
    draw = random.Random(2)
    for _ in range(60):
        facts = exact_facts([draw.choice((0, 1, 6, 14, 35)) for _ in range(3)] + [9])
        report = ff.solve(
            **dict(draw.sample(sorted(facts.items()), draw.randint(2, 5))), cost_fp=1, cost_fn=3
        )
        assert_all_sound(report)
