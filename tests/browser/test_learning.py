"""The lesson and the practice page in a real browser. Sheet 1 opens with TP 7, FP 8, FN 3 and TN 32."""

import re

import pytest
from browser.driving import expect, page_width

CENTIMETRE = 96 / 2.54
CHAPTERS = ["matrix", "misleading", "trust", "metrics", "prevalence", "measurement", "mistakes"]
PAGES = [
    "/learn",
    *(f"/learn/{slug}?check1=A" for slug in CHAPTERS),
    "/practice?seed=1&check=1&1a=0.78&1b=2&2a=x",
    "/practice/worksheet?seed=1",
    "/practice/key?seed=1",
]


def value_of(page, metric):
    return page.locator(f"#try [data-metric={metric}] .value")


def test_the_matrix_follows_typing_and_keeps_focus(page, site):
    page.goto(f"{site}/learn/matrix")
    page.locator("[name=fn]").fill("")
    expect(page.locator("#matrix-problem")).to_contain_text("is missing")
    expect(page.locator("#matrix")).to_contain_text("Actual spam")
    page.keyboard.type("110")
    expect(value_of(page, "accuracy")).to_have_text("42.50%")
    expect(page.locator("[name=fn]")).to_be_focused()


def test_the_slider_moves_accuracy_but_not_sensitivity(page, site):
    page.goto(f"{site}/learn/prevalence")
    page.get_by_role("slider").fill("90")
    expect(value_of(page, "accuracy")).to_have_text("89.00%")
    expect(value_of(page, "sensitivity")).to_have_text("90.00%")


def test_quick_checks_answer_at_once_and_leave_each_other_alone(page, site):
    page.goto(f"{site}/learn/matrix")
    page.get_by_role("radio", name="False negative").check()
    expect(page.locator("#feedback-check1")).to_contain_text("Not quite.")
    page.get_by_role("radio", name="TP and TN").check()
    expect(page.locator("#feedback-check2")).to_contain_text("Right.")
    expect(page.locator("#feedback-check1")).to_contain_text("Not quite.")


def test_an_answer_stays_hidden_until_asked_for(page, site):
    page.goto(f"{site}/learn/misleading")
    expect(page.get_by_text("trust the formula")).to_be_hidden()
    page.get_by_text("Show the answer").click()
    expect(page.get_by_text("trust the formula")).to_be_visible()


def test_practice_by_keyboard_alone(page, site):
    page.goto(f"{site}/practice?seed=1")
    for _ in range(15):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.name") == "1a":
            break
    page.keyboard.type("7/50")
    page.keyboard.press("Enter")
    expect(page.locator("#feedback-1a")).to_contain_text("TP alone on top")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("0.78")
    expect(page.locator("#feedback-1a")).to_be_empty()
    page.keyboard.press("Tab")
    page.keyboard.type("80%")
    page.keyboard.press("Enter")
    expect(page.locator("#score-1")).to_have_text("4 of 4 marks")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("(a) Accuracy: 78%")).to_be_visible()


def test_the_lesson_works_without_a_script(without_script, site):
    page = without_script
    page.goto(f"{site}/learn/trust")
    page.get_by_label("Cost of a miss").fill("10")
    page.get_by_role("button", name="Calculate").click()
    expect(value_of(page, "cost")).to_have_text("1")
    page.get_by_role("radio", name="cat and dog").check()
    page.get_by_role("button", name="Check").click()
    expect(page.locator("#feedback-check1")).to_contain_text("Right.")
    expect(page.locator("#feedback-check1")).to_be_in_viewport()


def test_practice_without_a_script_keeps_earlier_answers(without_script, site):
    page = without_script
    page.goto(f"{site}/practice?seed=1")
    for name, answer in (("1a", "78%"), ("2a", "55")):
        page.locator(f"#answer-{name}").fill(answer)
        page.keyboard.press("Enter")
        expect(page.locator(f"#feedback-{name}")).to_contain_text("Right.")
    expect(page.locator("#score-1")).to_have_text("2 of 4 marks")
    expect(page.locator("#total")).to_have_text("Total: 3 of 29 marks")


def answer(page, name, text):
    page.locator(f"#answer-{name}").fill(text)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("trip", ["reload", "lesson", "show"])
def test_answers_and_marks_survive(page, site, trip):
    page.goto(f"{site}/practice?seed=1")
    answer(page, "1a", "78%")
    answer(page, "1b", "12%")
    page.locator("[name='2c'][value=A]").check()
    answer(page, "2a", "55")
    page.locator("#answer-3a").fill("7")
    expect(page.locator("#feedback-2a")).to_contain_text("Right.")
    total = page.locator("#total").inner_text()
    if trip == "lesson":
        page.get_by_role("link", name="Read the lesson").click()
        page.wait_for_url("**/learn")
        page.go_back()
    elif trip == "show":
        page.get_by_role("button", name="Show", exact=True).click()
        page.wait_for_url("**/practice?level=*")
    else:
        page.reload()
    expect(page.locator("#feedback-1a")).to_contain_text("Right.")
    expect(page.locator("#feedback-1b")).to_contain_text("Not quite.")
    expect(page.locator("[name='2c'][value=A]")).to_be_checked()
    expect(page.locator("#answer-3a")).to_have_value("7")
    expect(page.locator("#feedback-3a")).to_be_empty()
    expect(page.locator("#total")).to_have_text(total)


def test_answers_belong_to_one_sheet_and_can_be_cleared(page, site):
    page.goto(f"{site}/practice?seed=1")
    answer(page, "1a", "78%")
    for other in ("seed=2", "seed=1&level=2", "seed=1&questions=3"):
        page.goto(f"{site}/practice?{other}")
        expect(page.locator("#answer-1a")).to_have_value("")
    page.goto(f"{site}/practice?seed=1&check=1&1a=22%25")
    expect(page.locator("#feedback-1a")).to_contain_text("error rate")
    page.goto(f"{site}/practice?seed=1")
    expect(page.locator("#total")).to_have_text("Total: 2 of 29 marks")
    page.get_by_role("button", name="Clear my answers").click()
    expect(page.locator("#total")).to_have_text("Total: 0 of 29 marks")
    page.reload()
    expect(page.locator("#answer-1a")).to_have_value("")


def test_editing_one_part_leaves_the_others_and_the_total_follows(page, site):
    page.goto(f"{site}/practice?seed=1")
    for name, text in (("1a", "78%"), ("1b", "80%"), ("2a", "55")):
        answer(page, name, text)
    expect(page.locator("#total")).to_have_text("Total: 5 of 29 marks")
    page.locator("#answer-1b").fill("8")
    expect(page.locator("#feedback-1b")).to_be_empty()
    expect(page.locator("#feedback-1a")).to_contain_text("Right.")
    expect(page.locator("#feedback-2a")).to_contain_text("Right.")
    expect(page.locator("#total")).to_have_text("Total: 3 of 29 marks")


def test_quick_checks_survive_a_reload(page, site):
    page.goto(f"{site}/learn/matrix")
    page.get_by_role("radio", name="False negative").check()
    page.get_by_role("radio", name="TP and TN").check()
    page.reload()
    expect(page.locator("#feedback-check1")).to_contain_text("Not quite.")
    expect(page.locator("#feedback-check2")).to_contain_text("Right.")


@pytest.mark.parametrize("tab", ["page", "without_script"])
def test_printing_follows_what_was_just_typed(request, site, tab):
    page = request.getfixturevalue(tab)
    page.goto(f"{site}/practice?seed=1")
    page.get_by_label("Level").select_option("2")
    page.get_by_label("Questions", exact=True).fill("3")
    page.get_by_label("Sheet (seed)").fill("47")
    for button in ("Worksheet", "Answer key"):
        page.get_by_role("button", name=button).click()
        expect(page.locator(".paper")).to_contain_text("Sheet 47: level 2, totals given. 3 questions")
        page.go_back()
    page.get_by_role("button", name="New questions").click()
    page.wait_for_url(re.compile(r"/practice\?seed=\d+&level=2&questions=3"))


def test_printing_needs_a_seed_so_that_sheet_and_key_match(page, site):
    page.goto(f"{site}/practice?seed=1")
    page.get_by_label("Sheet (seed)").fill("")
    page.get_by_role("button", name="Answer key").click()
    expect(page.locator("#seed:invalid")).to_be_focused()


def test_a_printed_worksheet_has_room_for_working(page, site):
    page.goto(f"{site}/practice/worksheet?seed=1")
    page.emulate_media(media="print")
    for section in page.locator(".paper section").all():
        whole, last = section.bounding_box(), section.locator("p").last.bounding_box()
        assert whole["y"] + whole["height"] - last["y"] - last["height"] >= 5 * CENTIMETRE


@pytest.mark.parametrize(
    ("slug", "picked", "reply"),
    [
        ("mistakes", "Precision", "Not quite. The swap puts FN in place of FP"),
        ("mistakes", "Accuracy", "Right. The swap changes neither"),
        ("metrics", "Precision", "Not quite. Precision looks only at what was flagged"),
    ],
)
def test_a_reply_answers_the_question_asked(page, site, slug, picked, reply):
    page.goto(f"{site}/learn/{slug}")
    page.locator("#check1").get_by_role("radio", name=picked).check()
    expect(page.locator("#feedback-check1")).to_contain_text(reply)


def test_the_screening_answer_derives_its_cells(page, site):
    page.goto(f"{site}/learn/prevalence")
    page.get_by_text("Show the answer").click()
    steps = "".join(page.locator(".model-answer").text_content().split())
    assert re.search(r"0\.9×10=9.*990−792=198", steps)


def test_terms_are_taught_before_they_are_used(page, site):
    page.goto(f"{site}/learn/matrix")
    expect(page.locator("article")).not_to_contain_text(re.compile("precision|sensitivity", re.I))
    page.goto(f"{site}/learn/measurement")
    expect(page.locator("dfn", has_text="standard deviation")).to_be_visible()


def test_any_class_reads_well_in_a_heading(page, site):
    page.goto(f"{site}/practice/key?seed=1&level=2&questions=10")
    for heading in ("Actual: a can", "Predicted: no owl"):
        expect(page.locator("th", has_text=heading).first).to_be_visible()


def test_each_reading_has_a_cell_of_its_own(page, site):
    page.goto(f"{site}/learn/measurement")
    expect(page.locator("tr", has_text="Reading 1").locator("td.r")).to_have_text(["104", "94"])


def test_a_teacher_prints_the_sheet_and_its_key_apart(page, site):
    page.goto(f"{site}/practice?seed=1")
    page.get_by_role("button", name="Worksheet").click()
    expect(page.locator(".paper")).to_contain_text("242.5 m")
    expect(page.locator(".paper")).not_to_contain_text("78%")
    page.get_by_role("link", name="Answer key").click()
    expect(page.locator(".paper")).to_contain_text("Accuracy: 78%")
    page.emulate_media(media="print")
    expect(page.get_by_role("link")).to_have_count(0)


@pytest.mark.parametrize(
    ("path", "scheme"), [*((path, "light") for path in PAGES), (PAGES[3], "dark"), (PAGES[8], "dark")]
)
def test_pages_fit_a_phone_and_pass_axe(page, site, axe, path, scheme):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme=scheme)
    page.goto(site + path)
    page.evaluate("document.querySelectorAll('details:not(.metric)').forEach(each => each.open = true)")
    assert page_width(page) <= 360
    axe()


def test_no_working_is_wider_than_a_phone(page, site):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site}/learn")
    chapters = page.eval_on_selector_all("a[href^='/learn/']", "links => links.map(link => link.href)")
    large = "counts?tp=451234567&fp=51234567&fn=101234567&tn=401234567&all=1&explain=1"
    assert len(chapters) >= 7
    for link in (
        *chapters,
        f"{site}/practice?seed=3",
        f"{site}/{large}",
        f"{site}/solve?total=99999999&tp=1",
    ):
        page.goto(link)
        page.eval_on_selector_all(
            "details", "all => all.forEach(each => { each.name = ''; each.open = true })"
        )
        assert page_width(page) == 360, link
