"""Where the data can say nothing, no interval, test or figure pretends otherwise."""

import pytest

import fourfold as ff


def test_kappa_has_no_interval_when_one_class_occurs():
    two, many = ff.counts(tp=40, fp=0, fn=10, tn=0), ff.evaluate([*"aaaa"], [*"aabc"], classes="a,b,c")
    for report in (two, many):
        assert (report.kappa.value, report.kappa.low, report.kappa.withheld) == (
            0,
            None,
            "only one class occurs",
        )


def test_an_undefined_difference_has_no_p_value():
    report = ff.compare([0] * 6, [0, 0, 1, 1, 0, 0], [0, 1, 1, 1, 1, 0], positive=1, on="sensitivity")
    assert report.difference.undefined
    assert set(report.tests) == {"mcnemar_p", "specificity_mcnemar_p"}


def test_a_value_of_where_that_no_row_holds_is_asked_about_until_a_batch_has_it():
    def batch(site):
        rows = {"actual": [1, 0], "predicted": [1, 1], "site": [site] * 2}
        return ff.evaluate(data=rows, where=["site=north", "site=south"])

    with pytest.raises(ff.InputError, match=r"No row has .south. in .site., which holds .north."):
        batch("north").to_dict()
    assert (batch("north") + batch("south")).total == 4
