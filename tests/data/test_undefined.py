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


def test_rounded_weights_leave_no_true_negatives_behind():
    report = ff.evaluate([*"abc"], [*"aaa"], weight=[0.1, 0.1, 0.2])
    assert report.classes["a"].npv.undefined == "nothing was predicted negative"


@pytest.mark.parametrize(("said", "weight"), [("aaa", [0.2, 0.1, 0.3]), ("abb", [1e9, 1e-9, 1e-9])])
def test_a_weighted_mcc_is_undefined_when_one_answer_has_all_the_weight(said, weight):
    assert ff.evaluate([*"cba"], [*said], weight=weight).mcc.undefined == "only one class is predicted"
    assert ff.compare([*"cba"], [*said], [*"cbb"], weight=weight, on="mcc").difference.undefined


def test_rows_that_are_all_alike_count_as_their_clusters_whatever_their_rounding():
    clusters = [0] * 8 + [1] * 8 + [2, 3, 4, 4]
    no, yes = (
        ff.evaluate([actual] * 20, probability=[chance] * 20, cluster=clusters).brier
        for actual, chance in [(0, 0.3), (1, 0.7)]
    )
    assert no.high == pytest.approx(yes.high)
    assert no.high > 0.8


def test_one_case_in_one_cluster_has_a_report():
    assert ff.evaluate(["a"], ["a"], cluster=[0], classes=[*"abc"]).to_dict()["total"] == 1
