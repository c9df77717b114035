"""The lesson and the practice page in a real browser. Sheet 1 opens with TP 7, FP 8, FN 3 and TN 32."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

CHAPTERS = ["matrix", "misleading", "trust", "metrics", "prevalence", "measurement", "mistakes"]
PAGES = [
    "/learn",
    *(f"/learn/{slug}?check1=A" for slug in CHAPTERS),
    "/practice?seed=1&check=1&1a=0.78&1b=2&2a=x",
    "/practice/worksheet?seed=1",
    "/practice/key?seed=1",
]


@pytest.fixture
def without_script(browser):
    context = browser.new_context(java_script_enabled=False)
    yield context.new_page()
    context.close()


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
    page.get_by_role("radio", name="Accuracy").check()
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


def test_a_teacher_prints_the_sheet_and_its_key_apart(page, site):
    page.goto(f"{site}/practice?seed=1")
    page.get_by_role("link", name="worksheet").click()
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
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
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
        assert page.evaluate("document.documentElement.scrollWidth") == 360, link
