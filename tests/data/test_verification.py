"""Related rows are checked together, which is no sign that the prediction decided who was checked."""

import numpy as np
import pytest

import fourfold as ff


def warns(checked_yes, checked_no, **options):
    """Twenty patients of 30 like rows are predicted each way, and so many of each have an actual label."""
    predicted = [1] * 20 + [0] * 20
    actual = (
        [1.0] * checked_yes
        + [np.nan] * (20 - checked_yes)
        + [0.0] * checked_no
        + [np.nan] * (20 - checked_no)
    )
    data = {"patient": range(40), "actual": actual, "predicted": predicted}
    report = ff.evaluate(data={name: np.repeat(each, 30) for name, each in data.items()}, **options)
    return "uneven_verification" in [each.code for each in report.findings]


def test_a_gap_that_chance_gives_among_patients_is_no_finding():
    # Fisher's one-sided p for 12 of 20 against 9 of 20 is 0.26.
    assert not warns(12, 9)
    assert warns(12, 9, cluster="none")


@pytest.mark.parametrize("checked", [(19, 5), (5, 19)])
def test_a_real_gap_among_patients_is_found(checked):
    assert warns(*checked)
