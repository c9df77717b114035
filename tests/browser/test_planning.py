import pytest
from browser.driving import expect, follow, page_width, printed_sheets, says

QUESTIONS = {"An accuracy": "868 cases", "A diagnostic study": "705 cases", "Two models": "168 cases"}


def test_the_answer_follows_what_is_typed(page, site):
    page.goto(site)
    follow(page, "Plan")
    page.get_by_label("Accuracy that you expect").fill("50")
    page.get_by_label("Margin that you want").fill("5")
    says(page, "381 cases")
    page.get_by_label("Show the working").check()
    expect(page.locator("#results")).to_contain_text("With n = 380")


def test_a_question_keeps_its_fields_while_they_are_empty(page, site):
    page.goto(f"{site}/plan")
    follow(page, "Two models")
    page.get_by_label("Only A is right").fill("5")
    expect(page.locator("#only_b-notes")).to_contain_text("are equal")
    page.get_by_label("Only A is right").fill("")
    page.get_by_label("Only B is right").fill("")
    expect(page.locator("#results")).to_contain_text("The answer will appear here")
    page.get_by_label("Only A is right").fill("5")
    page.get_by_label("Only B is right").fill("15")
    says(page, "168 cases to show that B is better")


def test_a_number_of_cases_can_take_the_place_of_the_margin(page, site):
    page.goto(f"{site}/plan?accuracy=0.5&margin=0.05")
    follow(page, "I already have a number of cases")
    says(page, "With 381 cases")
    page.get_by_label("Cases that you have").fill("")
    expect(page.locator("#results")).to_contain_text("The answer will appear here")
    page.get_by_label("Cases that you have").fill("100")
    says(page, "±9.62 points")
    follow(page, "Find how many cases I need")
    says(page, "You need 381 cases")


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (1280, "light")])
def test_each_question_is_accessible_and_fits_the_screen(page, site, axe, question, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{site}/plan")
    follow(page, question)
    says(page, QUESTIONS[question])
    assert printed_sheets(page) == 1
    page.get_by_text("More options").click()
    page.get_by_label("Show the working").check()
    expect(page.get_by_role("heading", name="Working")).to_be_visible()
    assert page_width(page) == width
    page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    axe()
