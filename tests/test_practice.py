"""Practice questions, their marking, and the command. Expected values are worked by hand."""

import random
import re
import sys
from fractions import Fraction

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from pupil import from_cells
from running import run

import fourfold as ff
from fourfold.cli import practice as command
from fourfold.lesson.generator import sheet
from fourfold.lesson.marking import mark_answer
from fourfold.lesson.questions import Alternative, Calculation, MultipleChoice, calculate, how_many

STUDENTS = ff.counts(tp=40, fp=20, fn=10, tn=30)
ACCURACY, PRECISION = calculate(STUDENTS, "accuracy"), calculate(STUDENTS, "precision")
READING = ff.measure("9.6", 10)
PERCENT_ERROR = calculate(READING, "percent_error")
NEARLY_ALL = calculate(ff.counts(tp=500, fp=3, fn=1, tn=496), "accuracy")
FROM_RATES = ff.rates(sensitivity="90%", specificity="80%", prevalence="10%")
CHOICE = MultipleChoice("Is it?", [Alternative("Yes: it is", "Good.", True), Alternative("No", "It is.")])


def practise(*arguments, stdin=b"", cwd=None):
    done = run("practice", *arguments, input=stdin, encoding=None, cwd=cwd)
    assert b"Traceback" not in done.stderr
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.parametrize(
    ("part", "answers"),
    [
        (ACCURACY, ["0.7", "70%", "7/10", "70/100", ".7", "0,70", " 70 % ", "70 per cent", "70 out of 100"]),
        (ACCURACY, ["accuracy = 70/100 = 70%.", "７０％"]),
        (PRECISION, ["2/3", "0.67", "67%", "66.7%", "66.67%", "0.6666667", "≈ 0.667"]),
        (PERCENT_ERROR, ["4", "4%", "4.0 %", "0.04", "0.4/10"]),
        (calculate(ff.measure(245, 250), "percent_accuracy"), ["98", "98%", "0.98", "245/250"]),
        (calculate(READING, "absolute_error", "mL"), ["0.4", "0.4 mL", "0,40ml", "2/5"]),
        (how_many(STUDENTS, "wrong"), ["30", "30.0"]),
        (NEARLY_ALL, ["99.6%"]),
        (calculate(ff.counts(tp=1, fp=20, fn=2, tn=9), "precision"), ["5%", "0.05", "4.8%"]),
        (CHOICE, ["A", "a", "(a)", "yes"]),
    ],
)
def test_any_correct_form_or_rounding_is_right(part, answers):
    assert [answer for answer in answers if mark_answer(part, answer).outcome != "right"] == []


@pytest.mark.parametrize(
    ("part", "answer", "slip", "words"),
    [
        (PRECISION, "80%", "swapped", "sensitivity, which is what you get when FP and FN"),
        (how_many(STUDENTS, "fn"), "20", "swapped", "FP and FN"),
        (how_many(STUDENTS, "fn"), "50", "other_count", "TP + FN"),
        (ACCURACY, "40/100", "tp_alone", "TP + TN"),
        (ACCURACY, "0.3", "error_rate", "error rate"),
        (ACCURACY, "66.7%", "other_metric", "precision"),
        (ACCURACY, "60%", "other_metric", "specificity"),
        (calculate(STUDENTS, "error_rate"), "70%", "other_metric", "That is the accuracy"),
        (ACCURACY, "70", "percent", "% sign"),
        (ACCURACY, "0.7%", "percent", "mixed"),
        (PERCENT_ERROR, "0.04%", "percent", "mixed"),
        (PERCENT_ERROR, "400", "percent", "once"),
        (calculate(READING, "absolute_error", "g"), "40%", "percent", "not a percentage"),
        (calculate(ff.measure(255, 250), "percent_accuracy"), "255/250", "ratio", "gap"),
        (PRECISION, "66.6%", "cut_off", "Round"),
        (PRECISION, "0.66", "cut_off", "Round"),
        (calculate(FROM_RATES, "accuracy"), "85%", "unweighted", "Weight"),
        (PERCENT_ERROR, "4.17%", "wrong_base", "true value"),
        (PERCENT_ERROR, "96%", "other_metric", "percent accuracy"),
        (ACCURACY, "12%", None, "formula"),
        (PRECISION, "67/100", None, "formula"),
        (CHOICE, "b", None, "It is."),
    ],
)
def test_a_wrong_answer_has_its_slip_named(part, answer, slip, words):
    feedback = mark_answer(part, answer)
    assert (feedback.outcome, feedback.slip) == ("wrong", slip)
    assert words in feedback.message


@pytest.mark.parametrize(("part", "answer"), [(ACCURACY, "1"), (PRECISION, "0.7"), (NEARLY_ALL, "100%")])
def test_a_meaningless_rounding_earns_nothing(part, answer):
    assert mark_answer(part, answer)[::2] == ("again", "coarse")


@pytest.mark.parametrize("answer", ["", "seventy", "1/0", "nan", "inf", "1e999", "9" * 5000, "%", "=", "\0"])
def test_unreadable_answers_are_asked_again(answer):
    for part in (ACCURACY, PERCENT_ERROR, how_many(STUDENTS, "fn"), CHOICE):
        assert mark_answer(part, answer).outcome == "again"


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text() | st.text("0123456789.,/%eE-+= '_²½٣", max_size=12))
def test_any_text_gets_feedback(answer):
    for part in (PRECISION, PERCENT_ERROR, how_many(STUDENTS, "fn"), CHOICE):
        assert mark_answer(part, answer).outcome in ("right", "wrong", "again")


def by_hand(name, v):
    if "true" in v:
        off = abs(v["measured"] - v["true"])
        percent = 100 * Fraction(off) / v["true"]
        return {"absolute_error": off, "percent_error": percent, "percent_accuracy": 100 - percent}[name]
    tp, fp, fn, tn = (Fraction(v[cell]) for cell in ("tp", "fp", "fn", "tn"))
    n = tp + fp + fn + tn
    assert all(cell.denominator == 1 and cell > 1 for cell in (tp, fp, fn, tn))
    assert n <= 1000
    assert fp != fn
    return from_cells(tp, fp, fn, tn)[name.replace("_", " ")]


@pytest.mark.parametrize("seed", range(20))
def test_every_question_works_by_hand_and_takes_its_own_key(seed):
    for question in sheet(seed, questions=12).questions:
        for part in question.parts:
            if isinstance(part, Calculation):
                expected = by_hand(part.estimate.metric.name, part.estimate.values)
                assert expected.denominator <= 12 or (expected * 1000).denominator == 1
                assert (
                    mark_answer(part, str(expected)).outcome
                    == mark_answer(part, part.answer).outcome
                    == "right"
                )
                assert mark_answer(part, str(expected + 1)).outcome != "right"
                continue
            cells = question.parts[0].estimate.values
            share = Fraction(cells["tp"] + cells["fn"], sum(cells.values()))
            expected = "B" if share <= 0.11 else "A" if "equally" in question.story else "C"
            assert share <= 0.11 or 0.44 <= share <= 0.56
            assert [letter for letter in "ABC" if mark_answer(part, letter).outcome == "right"] == [expected]


def test_a_story_states_enough_to_find_its_table():
    for seed in range(20):
        for question in sheet(seed, level=2).questions:
            v = question.parts[0].estimate.values
            stated = [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", question.story)]
            assert stated[:2] == [sum(v.values()), v["tp"] + v["fn"]]
            assert stated[2:] in ([v["tp"], v["fp"]], [v["tp"] + v["fp"], v["tp"]])


def test_a_seed_keeps_its_sheet(monkeypatch):
    # Printed keys depend on this. Of Random's methods, only random() is the same in every Python.
    for method in ("getrandbits", "choice", "shuffle", "sample", "randrange", "randint", "uniform"):
        monkeypatch.setattr(random.Random, method, None)
    questions = sheet(1).questions
    assert questions[0].given[0].known == {"tp": 7, "fp": 8, "fn": 3, "tn": 32}
    assert questions[5].story == "A watch records 242.5 m for a lap of a track that is 250 m long."
    assert len({sheet(seed).questions[1].story for seed in range(20)}) > 15


def test_piped_answers_are_marked_one_line_to_a_part():
    status, out, _ = practise("--seed", "1", stdin=b"39/50\n\xff\xfe\n55\n27.5%\n\nq\n")
    assert status == 0
    assert re.findall(r"^(Right|No mark|Not quite|Skipped)\.", out, re.M) == [
        "Right", "No mark", "Right", "Not quite", "Skipped",
    ]  # fmt: skip
    assert "That is the error rate" in out
    assert "= 32/40" in out
    assert "You scored 3 of 8 marks." in out
    assert "Question 4" not in out


def test_empty_input_lists_the_questions_and_gives_nothing_away():
    status, out, _ = practise("--level", "3", "--questions", "2")
    assert status == 0
    assert re.findall(r"Question (\d)", out) == ["1", "2"]
    assert "Working" not in out
    assert re.search(r"--seed \d+ --level 3 --questions 2", out)


def test_a_terminal_asks_again_and_ctrl_c_keeps_the_score(monkeypatch):
    lines = iter([b"lots\n", b"78%\n"])

    class Terminal:
        encoding = "utf-8"
        buffer = property(lambda self: self)

        def isatty(self):
            return True

        def readline(self):
            if line := next(lines, None):
                return line
            raise KeyboardInterrupt

    monkeypatch.setattr(command, "sys", type("Sys", (), {"stdin": Terminal(), "stdout": sys.stdout}))
    out = CliRunner().invoke(command.practice(), ["--seed", "1"]).output
    assert out.index("Try again.") < out.index("Right.") < out.index("You scored 2 of 2 marks.")


@pytest.mark.parametrize(
    ("ending", "sign"),
    [
        (".html", "<!doctype html>"),
        ("", "<!doctype html>"),
        (".md", "### Question 1"),
        (".tex", r"\begin{document}"),
        (".TXT", "\nQuestion 1"),
    ],
)
def test_the_worksheet_and_its_key_are_separate_files(tmp_path, ending, sign):
    assert practise("--seed", "1", "--worksheet", f"sheet{ending}", cwd=tmp_path)[:2] == (0, "")
    questions, key = ((tmp_path / f"{name}{ending}").read_text("utf-8") for name in ("sheet", "sheet-key"))
    assert sign.lower() in questions.lower()
    assert "242.5 m" in questions
    assert "72.5" in key
    assert questions.count("Working:") == 6
    assert re.search(r'(<div class="line"></div>|\n&nbsp;\n|\n\\mbox\{\}\n|\n){8}', questions)
    assert "72.5" not in questions


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--level", "4"], "--level runs from 1 to 3"),
        (["--questions", "0"], "--questions runs from 1"),
        (["--seed", "x"], "--seed"),
        (["--worksheet", "sheet.pdf"], ".html"),
        (["--worksheet", "."], "--worksheet"),
        (["--worksheet", "nowhere/sheet.md"], "cannot write"),
    ],
)
def test_bad_options_say_how_to_mend_them(tmp_path, arguments, words):
    status, _, error = practise(*arguments, cwd=tmp_path)
    assert status == 2
    assert words in error
    assert list(tmp_path.iterdir()) == []
