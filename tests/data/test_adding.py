"""A sum of reports is the report on all their cases."""

import pickle

import numpy as np
import pytest
from reports import assert_same

import fourfold as ff

ROWS = 90


def sample(seed):
    random = np.random.default_rng(seed)
    actual = random.integers(0, 2, ROWS).astype(float)
    score = random.normal(size=ROWS).round(1) + actual
    guess, other = (score > 0.5).astype(float), random.integers(0, 2, ROWS).astype(float)
    for column in (actual, score, guess):
        column[random.random(ROWS) < 0.05] = np.nan
    animals = np.array(["cat", "dog", "fox"])[random.integers(0, 3, (2, ROWS))]
    return {
        "y": actual,
        "s": score,
        "p": guess,
        "q": other,
        "w": random.random(ROWS) + 0.1,
        "animal": animals[0],
        "seen": animals[1],
        "g": np.array(["a", "b", "c"])[np.arange(ROWS) % 3],
    }


KINDS = {
    "two classes": lambda data, **more: ff.evaluate("y", "p", data=data, **more),
    "weights": lambda data, **more: ff.evaluate("y", "p", weight="w", data=data, **more),
    "many classes": lambda data, **more: ff.evaluate("animal", "seen", data=data, **more),
    "scores": lambda data, **more: ff.evaluate("y", score="s", data=data, **more),
    "a threshold": lambda data, **more: ff.evaluate("y", score="s", threshold=0.5, data=data, **more),
    "two models": lambda data, **more: ff.compare("y", "p", "q", missing="wrong", data=data, **more),
    "readings": lambda data, **more: ff.measure("s", "w", data=data, **more),
}
each_kind = pytest.mark.parametrize("make", KINDS.values(), ids=list(KINDS))


def only(data, rows):
    return {name: column[rows] for name, column in data.items()}


@each_kind
@pytest.mark.parametrize("seed", range(3))
def test_groups_add_up_to_the_report_on_their_rows(make, seed):
    data = sample(seed)
    groups = make(data, by="g").groups
    assert_same(groups["a"] + groups["c"], make(only(data, data["g"] != "b")))
    assert_same(sum(groups.values()), make(data))


@each_kind
def test_groups_of_different_batches_add_up(make):
    first, second = sample(0), sample(1)
    both = {name: np.concatenate([first[name], second[name]]) for name in first}
    total = make(first, by="g").groups["a"] + make(second, by="g").groups["a"]
    assert_same(total, make(only(both, both["g"] == "a")))


@each_kind
@pytest.mark.parametrize("more", [{}, {"by": "g"}])
def test_batches_add_up_and_an_empty_one_adds_nothing(make, more):
    data = sample(0)
    batches = [make(only(data, rows), **more) for rows in (slice(0), slice(40), slice(0), slice(40, None))]
    assert_same(sum(pickle.loads(pickle.dumps(batches))), make(data, **more))
    with pytest.raises(ff.InputError, match=r"no cases|nothing to"):
        batches[0].to_dict()


def test_the_auc_of_two_groups_is_not_the_first_ones():
    groups = ff.evaluate([0, 1, 1, 0], score=[0.1, 0.9, 0.1, 0.9], by=list("aabb")).groups
    assert [groups["a"].auc, groups["b"].auc, (groups["a"] + groups["b"]).auc] == [1, 0, 0.5]


def test_typed_counts_and_readings_add_up():
    total = sum([ff.counts(tp=1, fp=2, fn=3, tn=4), ff.counts(tp=10, fp=20, fn=30, tn=40)])
    assert total.counts == (11, 22, 33, 44)
    assert sum([ff.measure(9, 10), ff.measure([], []), ff.measure(12, 10)]).error == 0.5


def test_what_cannot_be_added_is_refused():
    rates = ff.rates(sensitivity=0.9, specificity=0.8, prevalence=0.1)
    with pytest.raises(TypeError):
        rates + rates
    with pytest.raises(TypeError):
        ff.evaluate([1, 0], [1, 0]) + ff.measure(9, 10)
    with pytest.raises(ff.InputError, match="confidence"):
        ff.evaluate([1, 0], [1, 0]) + ff.evaluate([1, 0], [1, 0], confidence=0.9)
    with pytest.raises(ff.InputError, match="columns"):
        ff.evaluate([1, 0], [1, 0]) + ff.evaluate([1, 0], score=[1, 0])


@each_kind
def test_a_group_survives_pickling_and_another_rendering(make):
    group = make(sample(0), by="g").groups["b"]
    assert pickle.loads(pickle.dumps(group)) == group
    assert group.render(digits=1) == make(sample(0), by="g", digits=1).groups["b"].render()
