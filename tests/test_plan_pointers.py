"""Reports that lack cases point to a plan, and the command that they give runs."""

import re

import pytest
from click.testing import CliRunner
from reports import said

import fourfold as ff
from fourfold.cli import fourfold

ACTUAL = [1, 0] * 50


def wrong_on(cases):
    return [1 - label if place in cases else label for place, label in enumerate(ACTUAL)]


def compared(only_a, only_b, **options):
    report = ff.compare(ACTUAL, wrong_on(range(50, 50 + only_b)), wrong_on(range(only_a)), **options)
    return said(report)


@pytest.mark.parametrize(
    "report",
    [
        ff.counts(tp=3, fp=1, fn=1, tn=30),
        ff.evaluate(list("aabbcc"), list("aabbca")),
        ff.evaluate([1, 1, 0, 0], score=[4, 2, 3, 1]),
    ],
)
def test_few_cases_point_to_it(report):
    assert "fourfold plan" in dict(report.findings)["few_cases"]


@pytest.mark.parametrize("confidence", ["95%", "99%"])
def test_an_unproven_difference_gives_the_command(confidence):
    flags = re.search(r"fourfold plan((?: --\S+ \S+)+)", compared(9, 3, confidence=confidence))[1]
    expected = ff.plan(only_a=0.09, only_b=0.03, confidence=confidence).total
    assert f"You need {expected} cases" in CliRunner().invoke(fourfold, ["plan", *flags.split()]).stdout


def test_a_tie_gives_no_command_that_would_be_refused():
    assert "fourfold plan says" in compared(4, 4)


@pytest.mark.parametrize(("only_a", "options"), [(30, {}), (9, {"on": "f1"}), (9, {"weight": [1, 2] * 50})])
def test_nothing_points_to_a_plan_that_would_not_help(only_a, options):
    assert "fourfold plan" not in compared(only_a, 3, **options)
