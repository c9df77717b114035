"""What the calculator does with what is typed: reading it, keeping it and clearing it."""

import re

import pytest
from browser.driving import expect, follow, says

from fourfold.web.modes import MODES


def filled(page):
    fields = page.locator(".inputs :is(input:not([type]), textarea)").all()
    return [field.input_value() for field in fields if field.input_value()]


@pytest.mark.parametrize("name", [name for name in MODES if name != "counts"])
def test_clear_empties_every_field_and_back_undoes_it(page, site, axe, name):
    page.goto(f"{site}/{name}")
    example = filled(page)
    follow(page, "Clear")
    assert filled(page) == []
    expect(page.locator(".answer, [aria-invalid]")).to_have_count(0)
    axe()
    page.go_back()
    assert filled(page) == example != []


def test_clear_keeps_the_question_that_a_plan_asks(page, site):
    page.goto(f"{site}/plan?only_a=0.15&only_b=0.05")
    follow(page, "Clear")
    expect(page.locator("#only_a")).to_have_value("")


def test_a_figure_left_from_the_example_is_pointed_out(page, site):
    # 150 of 200 with 60 of 80 found is a true report. The example has 55 positives, and 75% of 55 is 41.25.
    claim = {"total": "200", "accuracy": "0.750", "sensitivity": "0.750"}
    page.goto(f"{site}/check")
    for name, text in claim.items():
        page.locator(f"#{name}").fill(text)
    says(page, "No table")
    expect(page.locator(".left-over")).to_contain_text("“Actual positives”")
    follow(page, "Clear")
    for name, text in claim.items():
        page.locator(f"#{name}").fill(text)
    says(page, "can all be true")


@pytest.mark.parametrize("name", MODES)
def test_each_tab_keeps_its_figures(page, site, name):
    page.goto(f"{site}/{name}")
    page.locator(".inputs :is(input:not([type]), textarea)").first.fill("37")
    typed = filled(page)
    follow(page, "Rates" if name == "counts" else "Counts")
    follow(page, MODES[name].tab)
    assert filled(page) == typed


def test_the_calculator_resumes_at_its_last_tab(page, site):
    page.goto(f"{site}/measure")
    page.locator("#measured").fill("37")
    typed = filled(page)
    follow(page, "Learn")
    follow(page, "Calculator")
    assert filled(page) == typed


def test_a_cleared_tab_stays_clear(page, site):
    page.goto(f"{site}/solve")
    for name in ("Clear", "Counts", "From what I know"):
        follow(page, name)
    assert filled(page) == []


def test_a_rate_field_suggests_only_what_it_reads_as_meant(page, site, axe):
    page.goto(f"{site}/rates")
    field = page.locator("#sensitivity")
    field.fill("high")
    expect(field).to_have_accessible_description(re.compile("Type one such as 90% or 9/10"))
    field.fill("0.9")
    expect(field).to_have_accessible_description(re.compile(r"Read as 0\.9%\. For 90%, type 90\."))
    axe()
    field.fill("90")
    expect(field).not_to_have_accessible_description(re.compile("Read as"))


@pytest.mark.parametrize(("path", "text"), [("rates", "90%"), ("rates", "9/10"), ("learn/prevalence", "90%")])
def test_a_rate_with_its_own_sign_gets_no_second(page, site, path, text):
    def sign():
        return page.locator(".box:has(#prevalence)").evaluate(
            "(box) => getComputedStyle(box, ':after').content"
        )

    page.goto(f"{site}/{path}")
    assert "%" in sign()
    page.locator("#prevalence").fill(text)
    expect(page.locator("[data-metric=accuracy] .value")).to_have_text("89.00%")
    assert sign() == "none"


@pytest.mark.parametrize(
    ("text", "choice", "answer"),
    [
        ("98,99", "2 numbers: 98 and 99", "The 2 readings are off by 1.5"),
        ("98,99", "1 number: 98.99", "The reading is 1.01 under"),
        ("101,102,100,103,101", "5 numbers: 101, 102, 100, 103 and 101", "The 5 readings are off by 1.4"),
    ],
)
def test_doubtful_commas_are_asked_about(page, site, axe, text, choice, answer):
    page.goto(f"{site}/measure")
    page.locator("#true").fill("100")
    page.locator("#measured").fill(text)
    expect(page.locator("#measured")).to_have_accessible_description(re.compile("Which is meant"))
    expect(page.locator("#results")).to_have_attribute("inert", "")
    axe()
    follow(page, choice)
    says(page, answer)


def test_readings_are_shown_as_they_were_read(page, site):
    page.goto(f"{site}/measure")
    page.locator("#measured").fill("9.5,10.5")
    expect(page.locator("#measured-notes")).to_contain_text("Read as 2 numbers: 9.5 and 10.5.")
    expect(page.locator("#measured")).to_be_focused()


def test_clearing_and_asking_need_no_script(without_script, site):
    page = without_script
    page.goto(f"{site}/measure")
    follow(page, "Clear")
    page.locator("#measured").fill("98,99")
    page.locator("#true").fill("100")
    page.get_by_role("button", name="Calculate").click()
    follow(page, "2 numbers: 98 and 99")
    says(page, "off by 1.5")


@pytest.mark.parametrize(
    ("query", "message", "fields"),
    [
        ("yes=a&no=a", "Positive class and Negative class need two different names.", ["yes", "no"]),
        ("cost_fp=1", "Cost of a false alarm has no effect without Cost of a miss.", ["cost_fp", "cost_fn"]),
        ("correct=3", "Correct", ["correct"]),
    ],
)
def test_a_message_names_fields_that_are_in_sight(page, site, query, message, fields):
    page.goto(f"{site}/counts?tp=45&fp=5&fn=10&tn=40&{query}")
    expect(page.locator(".problem:not(:empty)")).to_contain_text(message)
    for name in fields:
        expect(page.locator(f"#{name}")).to_be_visible()


def test_a_finding_points_to_a_tab_and_not_to_a_command(page, site):
    page.goto(f"{site}/counts?tp=3&fp=1&fn=1&tn=30")
    expect(page.locator("#results")).to_contain_text("the calculator's Plan tab says how many are enough")


def test_a_folded_fact_comes_into_sight_when_it_conflicts(page, site):
    page.goto(f"{site}/solve?total=100&error_rate=0.1")
    page.get_by_text("More options").click()
    expect(page.locator("#error_rate")).to_be_hidden()
    page.locator("#correct").fill("50")
    says(page, "cannot all be true")
    expect(page.locator("#error_rate")).to_be_visible()
