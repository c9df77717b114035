"""The page reads a file as the library does."""

import pandas as pd
import pytest

from fourfold.web.uploads.job import Job
from fourfold.web.uploads.limits import Limits
from fourfold.web.uploads.worker import work

TEN = "yes,yes\n" * 7 + "no,yes\n" * 3


def outcome_of(text, tmp_path, task="evaluate", **given):
    path = tmp_path / "rows.csv"
    path.write_text(text)
    return work(Job(task, [path], {name: [value] for name, value in given.items()}, "", Limits()))


def test_a_saved_frame_shows_its_columns(tmp_path):
    outcome = outcome_of(pd.DataFrame({"guess": ["a", "b"], "answer": ["b", "b"]}).to_csv(), tmp_path)
    assert outcome.menus["actual"][0].names == ["guess", "answer"]


def test_one_column_is_guessed_though_another_is_not(tmp_path):
    menus = outcome_of("Title\ntruth,scan\n" + TEN, tmp_path).menus
    assert (menus["actual"][0].found, menus["predicted"][0].found) == ("truth", "")


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("actual,predicted\nResult,Result\n" + TEN, {}),
        ("actual,predicted,n\nyes,yes,7\nno,yes,3\n", {}),
        (TEN, {"actual": "1", "predicted": "2"}),
    ],
)
def test_a_questions_first_answer_leads_to_the_report(text, given, tmp_path):
    [choice, _] = outcome_of(text, tmp_path, **given).error.choices
    assert "70%" in outcome_of(text, tmp_path, **given, **choice.options).report


def test_each_row_may_be_one_case(tmp_path):
    outcome = outcome_of("actual,predicted,n\nyes,yes,7\nno,yes,3\n", tmp_path, count="none")
    assert "50%" in outcome.report
