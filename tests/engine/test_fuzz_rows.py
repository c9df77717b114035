"""Any few rows, however odd, give a sound report or an InputError."""

import json
import random
from math import isnan, nan
from typing import NamedTuple

import pytest
from reports import assert_same, ends

import fourfold as ff
from fourfold.render.formats import FORMATS

pytestmark = pytest.mark.filterwarnings("error")

SCORES = [[0, 1], [0.1, 0.4, 0.5, 0.9], [-1e300, -1e-300, 0, 5e-324, 1e300], [n / 7 for n in range(-20, 20)]]
PROBABILITIES = [[0, 1], [0, 1e-300, 0.5, 1 - 1e-16, 1], [n / 30 for n in range(1, 30)]]
SHARES = [[1, 0, 0], [0, 0.5, 0.5], [0.2, 0.7, 0.1], [0.1, 0.3, 0.6], [0.6, 0.3, 0.1], [1 / 3] * 3]
WEIGHTS = [[0, 1], [0, 0.5, 2, 7], [1e-9, 1, 1e9], [0.1, 0.2, 0.3]]
COUNTS = [[0, 1], [0, 1, 2, 40], [1, 10**9]]
READINGS = [
    [-1, 0, 1],
    [n / 10 for n in range(90, 110)],
    [1e9 + n / 4 for n in range(9)],
    [n * 1e-100 for n in (-2, 1, 3, 4)],
    [n * 1e100 for n in (-2, 1, 3, 4)],
    [0, 1e-300, 1, 1e300],
]


class Case(NamedTuple):
    call: object
    columns: dict
    options: dict

    def report(self, rows=None):
        """The report on all the rows, or on those at the given places."""
        data = self.columns
        if rows is not None:
            data = {name: [column[row] for row in rows] for name, column in data.items()}
        return self.call(data=data, **self.options)


class Drawing:
    """A case in the making. Each column is named for the option that takes it."""

    def __init__(self, seed):
        self.draw = random.Random(seed)
        self.size = self.draw.choice([1, 2, 3, 5, 8, 13, 30, 60])
        self.columns, self.options = {}, {}

    def values(self, pool, gap=None):
        """Some of the pool's values, at times only one. Gaps are none, a few or all."""
        pool = self.draw.choice([pool, pool, pool, self.draw.choices(pool, k=self.draw.randint(1, 2))])
        gaps = self.draw.choices([0, 0.2, 1], [40, 9, 1])[0]
        return [gap if self.draw.random() < gaps else self.draw.choice(pool) for _ in range(self.size)]

    def numbers(self, pools):
        return self.values(self.draw.choice(pools), nan)

    def give(self, name, values):
        self.columns[name], self.options[name] = values, name

    def give_several(self, name, columns):
        named = {f"{name}_{place}": column for place, column in enumerate(columns)}
        self.columns |= named
        self.options[name] = list(named)

    def sometimes(self, name, *values):
        if self.draw.random() < 0.3:
            self.options[name] = self.draw.choice(values)

    def sometimes_give(self, name, pool):
        if self.draw.random() < 0.3:
            self.give(name, self.draw.choices(pool, k=self.size))

    def give_cases(self):
        """What rows of classes may have besides."""
        self.sometimes_give(
            *self.draw.choice([("weight", self.draw.choice(WEIGHTS)), ("count", self.draw.choice(COUNTS))])
        )
        self.sometimes("missing", "drop", "wrong")
        self.sometimes("interval", "exact")

    def give_classes(self, *names):
        """Two classes with a positive one, or several without."""
        classes = self.draw.choice([[1, 0], [1, 0], ["cat", "dog", "fox"], [1, 2, 3, 4, 5]])
        self.give("actual", self.values(classes))
        if len(classes) > 2:
            self.options["classes"] = classes
            self.sometimes("ordered", True)
        return classes


def labels(case):
    case.give("predicted", case.values(case.give_classes()))
    case.give_cases()
    return ff.evaluate


def scores(case):
    case.give("actual", case.values([1, 0]))
    role, pools = case.draw.choice([("score", SCORES), ("probability", PROBABILITIES)])
    case.give(role, case.numbers(pools))
    case.options |= case.draw.choice(
        [{}, {"threshold": 0.5}, {"best": case.draw.choice(["f1", "mcc", "youden_j", "accuracy"])}]
    )
    if role == "score":
        case.sometimes("lower_is_positive", True)
    case.give_cases()
    return ff.evaluate


def class_scores(case):
    case.give("actual", case.values([0, 1, 2]))
    rows = case.values(SHARES, [nan] * 3)
    case.give_several(case.draw.choice(["score", "probability"]), map(list, zip(*rows, strict=True)))
    case.options["classes"] = [0, 1, 2]
    case.sometimes("top", 2)
    case.give_cases()
    return ff.evaluate


def grades(case):
    case.give("correct", case.values([1, 0]))
    case.sometimes("chance", 0.25)
    case.give_cases()
    return ff.evaluate


def models(case):
    role = case.draw.choice(["predicted", "predicted", "score", "correct"])
    pool = [1, 0]
    if role == "predicted":
        pool = case.give_classes()
        case.sometimes("on", "mcc", "balanced_accuracy", "kappa", "f1" if len(pool) == 2 else "macro_f1")
    elif role == "score":
        case.give("actual", case.values(pool))
        pool = case.draw.choice(SCORES)
    case.give_several(role, [case.values(pool) for _ in range(case.draw.choice([2, 2, 3, 4]))])
    case.give_cases()
    return ff.compare


def readings(case):
    pool = case.draw.choice(READINGS)
    case.give("measured", case.values(pool, nan))
    case.give("true", case.numbers([pool, pool, pool, case.draw.choice(READINGS)]))
    case.sometimes("tolerance", 0, 0.5, "5%")
    case.sometimes("comparator", True)
    return ff.measure


KINDS = [labels, scores, class_scores, grades, models, readings]


def drawn(kind, seed):
    case = Drawing(seed)
    call = kind(case)
    case.sometimes_give("by", case.draw.choice(["a", "ab", "aaaaabbc"]))
    case.sometimes_give("cluster", range(case.draw.choice([1, 3, 7, 50])))
    case.sometimes("confidence", 0.5, 0.999)
    return Case(call, case.columns, case.options)


def answered(make):
    """The report, or None if there is a question or a refusal."""
    try:
        report = make()
        report.to_dict()
    except ff.InputError as error:
        assert error.field
        return None
    return report


def parts(report):
    yield report
    for name in ("groups", "classes", "models"):
        for part in (getattr(report, name, None) or {}).values():
            yield from parts(part)


def assert_sound(report):
    for part in parts(report):
        assert all(0 <= p <= 1 for p in part.tests.values())
        for name, figure in part.metrics.items():
            least, most = figure.metric.range
            assert isnan(figure) == bool(figure.undefined), name
            assert isnan(figure) or least <= figure <= most, name
            assert not figure.interval or least <= figure.low <= figure <= figure.high <= most, name


def assert_written(report):
    assert json.loads(report.render("json"), parse_constant=pytest.fail) == report.to_dict()
    assert all(report.render(form, explain=True, all=True) for form in FORMATS if form != "html")
    assert set(report.to_frame("pyarrow")["metric"].to_pylist()) >= set(report.metrics)


def assert_same_figures(report, expected):
    for name in report.metrics.keys() & expected.metrics.keys():
        got, wanted = report.metrics[name], expected.metrics[name]
        assert got.method == wanted.method, name
        assert got.value == pytest.approx(wanted.value, rel=1e-9, nan_ok=True), name
        assert not wanted.interval or ends(got) == pytest.approx(ends(wanted), rel=1e-9), name


def assert_groups_stand_alone(case, report):
    """A group shares the whole's threshold, and may have figures that only the whole's rows call for."""
    options = {name: value for name, value in case.options.items() if name not in ("by", "best")}
    if "best" in case.options:
        options["threshold"] = report.threshold
    for name, group in report.groups.items():
        rows = [row for row, each in enumerate(case.columns["by"]) if each == name]
        if alone := answered(lambda rows=rows: case._replace(options=options).report(rows)):
            assert group.total == alone.total
            assert_same_figures(group, alone)


def assert_batches_add_up(case, report):
    size = len(next(iter(case.columns.values())))
    assert_same(case.report(range(size // 3)) + case.report(range(size // 3, size)), report)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("kind", KINDS)
def test_a_sound_report_or_an_input_error(kind, seed):
    case = drawn(kind, seed)
    if report := answered(case.report):
        assert_sound(report)
        assert_written(report)
        assert_groups_stand_alone(case, report)
        assert_batches_add_up(case, report)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", KINDS)
def test_its_page_and_charts_can_be_drawn(kind, seed):
    """Charts are slow, so they get fewer cases."""
    if report := answered(drawn(kind, seed).report):
        assert "</html>" in report.render("html", explain=True, all=True)
