"""Plans, against SciPy and statsmodels, published figures and simulated studies."""

import math
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest
from reports import said
from scipy import stats
from statsmodels.stats.proportion import proportion_confint, samplesize_confint_proportion

import fourfold as ff

STUDY = {"sensitivity": "90%", "specificity": "85%", "prevalence": "20%"}


def half_width(hits, cases, confidence=0.95):
    low, high = proportion_confint(hits, cases, 1 - confidence, "wilson")
    return (high - low) / 2


def exact_power(cases, only_a, only_b, confidence=0.95):
    """The power at each number of cases."""
    cases, disagreement = np.atleast_1d(cases), min(only_a + only_b, 1)
    least = max(int(stats.binom.ppf(1e-12, cases.min(), disagreement)), 0)
    counts = np.arange(least, stats.binom.isf(1e-12, cases.max(), disagreement) + 1)
    most_without_winning = stats.binom.isf((1 - confidence) / 2, counts, 0.5)
    given_count = stats.binom.sf(most_without_winning, counts, max(only_a, only_b) / disagreement)
    return stats.binom.pmf(counts, cases[:, None], disagreement) @ given_count


def test_the_textbook_figures_stand_beside_its_own():
    accuracy, study = ff.plan(accuracy=0.9, margin="±2%"), ff.plan(**STUDY, margin="5%")
    models = ff.plan(only_a="15%", only_b="5%")
    assert (accuracy.total, accuracy.textbook) == (868, math.ceil(samplesize_confint_proportion(0.9, 0.02)))
    assert (study.total, study.positives, study.negatives, study.textbook) == (705, 141, 196, 692)
    assert (models.total, models.textbook, models.margin) == (168, 155, None)


def test_a_margin_takes_the_fewest_cases():
    random = np.random.default_rng(1)
    for rate in [0, 1, 0.5, *random.random(60).round(3)]:
        margin, confidence = 10 ** random.uniform(-4, -0.7), random.choice([0.8, 0.9, 0.95, 0.99])
        plan = ff.plan(accuracy=rate, margin=margin, confidence=confidence)
        reached, short = (half_width(rate * n, n, confidence) for n in (plan.total, plan.total - 1))
        assert reached <= margin < short
        assert plan.margin == pytest.approx(reached)
        assert (plan.accuracy.high - plan.accuracy.low) / 2 == pytest.approx(reached)
        assert ff.plan(accuracy=rate, total=plan.total, confidence=confidence).margin == plan.margin


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ({"sensitivity": 0.9, "specificity": 0.85, "margin": 0.05}, (337, 141, 196)),
        ({"sensitivity": 0.9, "prevalence": 0.9, "margin": 0.05}, (157, 141, None)),
        ({"specificity": 0.85, "prevalence": 0.9, "margin": 0.05}, (1960, None, 196)),
        ({**STUDY, "total": 704}, (704, 140, 563)),
    ],
)
def test_a_study_counts_each_class(given, answer):
    plan = ff.plan(**given)
    assert (plan.total, plan.positives, plan.negatives) == answer


@pytest.mark.parametrize("confidence", [0.6, 0.95, 0.999])
@pytest.mark.parametrize("disagreement", [0.1, 0.5, 0.7, 0.97, 1])
def test_no_fewer_cases_have_the_power_and_none_past_the_assured_total_lack_it(disagreement, confidence):
    random = np.random.default_rng(2)
    for share in [1, *random.uniform(0.62, 0.9, 4).round(2)]:
        only_b, only_a = round(disagreement * share, 4), round(disagreement * (1 - share), 4)
        power = round(random.uniform(0.5, 0.95), 3)
        plan = ff.plan(only_a=only_a, only_b=only_b, power=power, confidence=confidence)
        cases = np.arange(1, plan.total + 200)
        powers = exact_power(cases, only_a, only_b, confidence)
        assert plan.total == cases[powers >= power].min()
        assert plan.assured_total == cases[powers < power].max() + 1
        assert plan.power == pytest.approx(powers[plan.total - 1])


def test_a_dip_in_the_power_is_told():
    plan = ff.plan(only_a="70%", only_b="30%")
    assert exact_power(plan.total + 1, 0.7, 0.3) < 0.8
    assert f"Every total from {plan.assured_total} on" in said(plan)


@pytest.mark.parametrize(("only_a", "only_b"), [(0.05, 0.048), (0.05, 0.0493), (2e-7, 1e-7)])
def test_large_plans_are_exact(only_a, only_b):
    total = ff.plan(only_a=only_a, only_b=only_b).total
    short, reached = exact_power([total - 1, total], only_a, only_b)
    assert short < 0.8 <= reached


@pytest.mark.parametrize(("only_a", "only_b", "error"), [(0.05, 0.0499, 1e-5), (0.506, 0.494, 0.003)])
def test_past_that_the_approximation_is_close_and_is_named(only_a, only_b, error):
    plan = ff.plan(only_a=only_a, only_b=only_b)
    assert exact_power(plan.total, only_a, only_b) == pytest.approx(0.8, abs=error)
    assert "normal distribution" in said(plan)


def test_simulated_studies_reach_their_margin_as_often_as_the_plan_says():
    random, plan = np.random.default_rng(3), ff.plan(accuracy=0.9, margin=0.02)
    margins = half_width(random.binomial(plan.total, 0.9, 200_000), plan.total)
    assert margins.mean() == pytest.approx(0.02, rel=0.005)
    said = re.search(r"meet\sthe\smargin\sis\s(\d+)%", plan.render())[1]
    assert np.mean(margins <= 0.02) == pytest.approx(int(said) / 100, abs=0.01)


def test_simulated_studies_yield_their_cases():
    random, plan = np.random.default_rng(4), ff.plan(**STUDY, margin="5%")
    for total, chance in ((plan.total, 0.51), (plan.assured_total, 0.95)):
        positives = random.binomial(total, 0.2, 50_000)
        has_both = (positives >= plan.positives) & (total - positives >= plan.negatives)
        assert has_both.mean() == pytest.approx(chance, abs=0.01)
    assert (
        stats.binom.sf(140, plan.assured_total - 1, 0.2)
        < 0.95
        <= stats.binom.sf(140, plan.assured_total, 0.2)
    )


def test_simulated_comparisons_reach_their_power():
    random, total = np.random.default_rng(5), ff.plan(only_a=0.15, only_b=0.05).total
    wins = 0
    for _ in range(600):
        kinds = random.choice(4, total, p=[0.7, 0.15, 0.05, 0.1])
        a, b = np.isin(kinds, [0, 1]), np.isin(kinds, [0, 2])
        actual = random.random(total) < 0.5
        wins += ff.compare(actual, actual == a, actual == b).verdict() == "a"
    assert wins / 600 == pytest.approx(0.8, abs=0.04)


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({}, "Say what you expect"),
        ({"margin": "2%"}, "Say what you expect"),
        ({"accuracy": 0.9}, "Give the `margin`"),
        ({"accuracy": 0.9, "margin": 0}, "no number of cases"),
        ({"accuracy": 0.9, "margin": 0.5}, "50% or more"),
        ({"accuracy": 0.9, "margin": 2}, "type 2%"),
        ({"accuracy": 1, "margin": "2%"}, "ambiguous"),
        ({"accuracy": 0.9, "margin": 1e-300}, r"10\^9"),
        ({"accuracy": 0.9, "total": 10**9 + 1}, r"10\^9"),
        ({"accuracy": 0.9, "margin": 0.02, "total": 5}, "not both"),
        ({"accuracy": 0.9, "margin": 0.02, "power": 0.8}, "not both"),
        ({"accuracy": 0.9, "margin": 0.02, "sensitivity": 0.8}, "not both"),
        ({"sensitivity": 0.9, "prevalence": 1e-8, "margin": 0.05}, r"10\^9"),
        ({"sensitivity": 0.9, "prevalence": 0, "margin": 0.05}, "between 0 and 100%"),
        ({"sensitivity": 0.9, "total": 100}, "Give `prevalence`"),
        ({**STUDY, "total": 4}, "less than one case"),
        ({"only_a": 0.1}, "only_b` is missing"),
        ({"only_a": 0.05, "only_b": 0.05}, "are equal"),
        ({"only_a": 0, "only_b": 0, "total": 10}, "are equal"),
        ({"only_a": 0.9, "only_b": 0.85}, "more than 100%"),
        ({"only_a": 0.05, "only_b": 0.050001}, r"10\^9"),
        ({"only_a": 1e-300, "only_b": 0}, r"10\^9"),
        ({"only_a": 0.1, "only_b": 0, "power": "100%"}, "99.99%"),
    ],
)
def test_what_cannot_be_planned_is_refused(given, says):
    with pytest.raises(ff.InputError, match=says):
        ff.plan(**given)


@pytest.mark.parametrize(
    "given",
    [
        {"accuracy": 1, "margin": 0.49},
        {"accuracy": 1e-300, "margin": 0.01},
        {"accuracy": 0.5, "total": 1},
        {**STUDY, "margin": "5%"},
        {**STUDY, "total": 10**9},
        {"only_a": 1, "only_b": 0},
        {"only_a": 0, "only_b": 1, "total": 10**9},
        {"only_a": 0.1, "only_b": 1e-300, "total": 1},
    ],
)
def test_every_format_gives_the_total(given):
    plan = ff.plan(**given, explain=True)
    for format in ("text", "markdown", "latex", "html", "csv", "json"):
        assert str(plan.total) in plan.render(format).replace(",000", "000"), format
    assert pickle.loads(pickle.dumps(plan)) == plan


def test_the_working_shows_that_one_case_fewer_is_too_few():
    assert "With n = 867 it is 2.0003%" in ff.plan(accuracy=0.9, margin=0.02).render(explain=True)
    assert "167   79.77%   too few" in ff.plan(only_a=0.15, only_b=0.05).render(explain=True)


def test_a_plan_imports_neither_numpy_nor_duckdb():
    code = """
import sys
from fourfold.cli import fourfold
for line in ("--sensitivity 0.9 --prevalence 0.2 --margin 0.05", "--only-a 0.15 --only-b 0.05"):
    fourfold(["plan", *line.split(), "--explain"], standalone_mode=False)
sys.exit(", ".join({"numpy", "duckdb"} & set(sys.modules)) or 0)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_frame_holds_the_answer():
    values = ff.plan(**STUDY, margin=0.05).to_frame().set_index("metric")["value"]
    assert list(values[["total", "plan_positives", "plan_negatives", "sensitivity"]]) == [705, 141, 196, 0.9]
    assert "plan_power" not in values


def test_a_lopsided_interval_is_pointed_out():
    # Wilson's interval for 99% of 43 cases runs from 90.06%.
    assert "8.94 points below the accuracy" in said(ff.plan(accuracy=0.99, margin=0.05))
    assert "lopsided" not in str(ff.plan(accuracy=0.9, margin=0.02))


def test_no_result_is_nearer_a_half_than_a_half():
    assert "No other result has a wider interval." in str(ff.plan(accuracy=0.5, total=100))


def test_accuracies_given_as_shares_of_disagreement_are_explained():
    with pytest.raises(ff.InputError, match="not accuracies"):
        ff.plan(only_a=0.9, only_b=0.85)
