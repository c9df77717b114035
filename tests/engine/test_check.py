"""`check` against trying every table."""

import math
import random
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from engine.oracle import CELLS, SUMS, counts, tables_of

import fourfold as ff
from fourfold.formula.arithmetic import arrays
from fourfold.metrics.two_class import TWO_CLASS


def columns(tables):
    cells = dict(zip(CELLS, tables.T.astype(float), strict=True))
    metrics = {name: metric.formula.value(cells, arrays()) for name, metric in TWO_CLASS.items()}
    return {**metrics, **{name: tables @ row for name, row in SUMS.items()}}


@cache
def everything(total):
    tables = np.array(tables_of(total))
    return tables, columns(tables)


def fitting(values, facts):
    fits = np.ones(len(values["tp"]), bool)
    for name, text in facts.items():
        half = 0 if name in SUMS else max(10.0 ** -len(text.partition(".")[2]) / 2, 1e-12) + 2e-14
        fits &= np.isclose(values[name], float(text), rtol=0, atol=half)
    return fits


def printed(table, names, digits):
    values = {name: counts(table).metrics[name].value for name in names}
    return {name: f"{value:.{digits}f}" for name, value in values.items() if not math.isnan(value)}


def assert_exact(total, facts):
    tables, values = everything(total)
    report = ff.check(total=total, limit=100_000, **facts)
    assert report.complete
    assert list(map(list, report.tables)) == tables[fitting(values, facts)].tolist(), facts
    if not report.tables:
        conflict = {name: facts[name] for name in report.conflict if name != "total"}
        assert not fitting(values, conflict).any()
        for some in combinations(facts.items(), max(len(report.conflict) - 2, 0)):
            assert fitting(values, dict(some)).any(), (facts, report.conflict)


@pytest.mark.parametrize("name", TWO_CLASS)
def test_each_metric_alone_at_its_edges(name):
    least, most = TWO_CLASS[name].range
    for text in ("0.00", "0.5", "0.13", "1.00", "-0.25", "-1.0", "2.3", "inf"):
        if least <= float(text) <= most:
            assert_exact(16, {name: text})


@pytest.mark.parametrize("seed", range(200))
def test_any_figures_give_just_the_tables_that_fit(seed):
    draw = random.Random(seed)
    total = draw.choice((1, 2, 7, 20, 33, 60))
    tables, values = everything(total)
    place, digits = draw.randrange(len(tables)), draw.randint(1, 3)
    facts = printed(tables[place].tolist(), draw.sample(list(TWO_CLASS), draw.randint(2, 6)), digits)
    facts.update(printed(draw.choice(tables).tolist(), draw.sample(list(TWO_CLASS), seed % 2), digits))
    facts.update({name: int(values[name][place]) for name in draw.sample(list(SUMS)[5:], seed % 3)})
    assert_exact(total, facts)


@pytest.mark.parametrize("seed", range(30))
def test_a_real_tables_rounded_figures_are_possible(seed):
    draw = random.Random(seed)
    table = [int(10 ** draw.uniform(0, 5.5 if seed % 2 else 2.7)) for _ in range(4)]
    facts = printed(table, draw.sample(list(TWO_CLASS), draw.randint(1, 8)), draw.randint(2, 8))
    report = ff.check(total=sum(table), positives=table[0] + table[2] if seed % 2 else None, **facts)
    assert report.tables and (tuple(table) in report.tables or not report.complete)
    assert fitting(columns(np.array(report.tables)), facts).all()


@pytest.mark.parametrize("name", ["mcc", "dor"])
@pytest.mark.parametrize("table", [(312_345, 70_001, 87_655, 529_999), (1234, 600_000, 8766, 390_000)])
def test_twelve_digits_of_a_curved_metric_at_a_large_total(name, table):
    facts = printed(table, [name], 12)
    report = ff.check(total=10**6, positives=table[0] + table[2], **facts)
    assert table in report.tables and report.complete
    assert fitting(columns(np.array(report.tables)), facts).all()


@pytest.mark.parametrize(
    "facts", [{"mcc": "0.41237"}, {"mcc": "-0.2000"}, {"mcc": "0.000"}, {"dor": "2.5000"}]
)
def test_the_sieve_loses_no_table(facts):
    tp, fp = (each.ravel() for each in np.mgrid[:301, :501])
    tables = np.column_stack([tp, fp, 300 - tp, 500 - fp])
    report = ff.check(total=800, positives=300, limit=100_000, **facts)
    assert list(map(list, report.tables)) == tables[fitting(columns(tables), facts)].tolist()


def test_both_ends_of_a_figure_are_included():
    assert [ff.check(total=8, accuracy=text).passed for text in ("0.12", "0.13", "0.14")] == [
        True,
        True,
        False,
    ]


def test_digits_that_were_cut_off_are_noticed():
    assert "cut off" in str(ff.check(total=3, accuracy="0.66"))
    assert not ff.check(total=3, accuracy="0.65").fits_if_cut_off


def test_a_printed_0_may_be_undefined():
    report = ff.check(total=100, positives=10, accuracy="0.90", recall="0.00", precision="0.00", mcc="0.00")
    assert (report.status, report.undefined_zeros) == ("impossible", ("precision", "mcc"))
    assert not ff.check(total=100, positives=10, accuracy="0.95", precision="0.00").undefined_zeros


def test_the_limit_says_whether_the_list_is_complete():
    assert [ff.check(total=1, tp=0, limit=limit).complete for limit in (2, 3)] == [False, True]


@pytest.mark.parametrize(
    ("facts", "hint"),
    [
        ({"accuracy": "0.9"}, "needed"),
        ({"total": 10**7 + 1}, "too large"),
        ({"total": 9, "dor": "1,234"}, "ambiguous"),
    ],
)
def test_refusals(facts, hint):
    with pytest.raises(ff.InputError, match=hint):
        ff.check(**facts)


def test_bystanders_are_not_blamed_when_the_proof_is_long():
    others = {"youden_j": "0.373000", "mcc": "0.382105", "lr_negative": "0.354671", "lr_positive": "1.883886"}
    report = ff.check(total=2000, dor="5.311643", specificity="0.578000", **others)
    assert len(report.conflict) == 3


@pytest.mark.parametrize(
    ("facts", "fits"),
    [
        ({"tp": 199, "fp": 1, "precision": "1"}, True),
        ({"tp": 198, "fp": 2, "precision": "1"}, False),
        ({"tp": 199, "fp": 1, "precision": 1, "sensitivity": "0.995"}, False),
        ({"tp": 199, "fp": 1, "fdr": "0", "sensitivity": "1.0"}, True),
        ({"tp": 190, "fp": 10, "fdr": "0", "sensitivity": "1.0"}, False),
        ({"tp": 40, "tn": 40, "mcc": "-1"}, False),
    ],
)
def test_a_bare_0_or_1_has_the_decimals_of_the_other_figures(facts, fits):
    assert ff.check(total=400, positives=200, **facts).passed == fits


def test_every_format_keeps_the_findings_of_the_one_table():
    report = ff.check(total=1000, tp=900, fp=100, fn=0)
    assert report.to_dict()["findings"] == counts((900, 100, 0, 0)).to_dict()["findings"]
    assert "constant_prediction" in report.render("csv")
