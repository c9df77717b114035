import json

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)>"
ROWS = "was,said\n" + "ill,ill\n" * 6 + "ill,well\n" * 2 + "well,ill\n" + "well,well\n" * 11
PATIENCE = {"timeout": 30_000}


def choose(page, rows=ROWS, field="#file"):
    page.set_input_files(field, {"name": "rows.csv", "mimeType": "text/csv", "buffer": rows.encode()})


def shows(page, words):
    expect(page.locator("#results")).to_contain_text(words, **PATIENCE)


def test_a_file_is_chosen_once_and_then_its_columns_and_class(page, site, axe):
    page.goto(f"{site}/evaluate")
    axe()
    choose(page)
    page.get_by_label("Actual", exact=True).select_option("was")
    expect(page.locator("#predicted")).to_have_attribute("aria-invalid", "true", **PATIENCE)
    axe()
    page.get_by_label("Predicted", exact=True).select_option("said")
    shows(page, "Accuracy is 85%")
    page.get_by_role("checkbox", name="ill").check()
    expect(page.locator("[data-metric=sensitivity] .value")).to_have_text("75.00%", **PATIENCE)
    expect(page.get_by_role("checkbox", name="ill")).to_be_focused()
    page.get_by_text("More options").click()
    axe()
    page.get_by_label("Cost of a false alarm").fill("1")
    expect(page.locator("#cost_fn")).to_have_attribute("aria-invalid", "true", **PATIENCE)
    expect(page.get_by_role("checkbox", name="ill")).to_be_checked()
    page.get_by_label("Cost of a miss").fill("4")
    expect(page.locator("[data-metric=cost] .value")).to_have_text("0.45", **PATIENCE)
    with page.expect_download() as saved:
        page.get_by_role("button", name="JSON").click()
    assert json.loads(saved.value.path().read_text())["counts"] == {"tp": 6, "fp": 1, "fn": 2, "tn": 11}


def test_a_pasted_matrix_asks_what_its_rows_are(page, site, axe):
    page.goto(f"{site}/matrix")
    page.fill("#pasted", "\tyes\tno\nyes\t6\t2\nno\t1\t11")
    shows(page, "One question first")
    axe()
    page.get_by_role("button", name="Each row is a predicted class").click()
    expect(page.locator("[data-symbol=fp] .count")).to_have_text("2", **PATIENCE)
    expect(page.locator("#rows")).to_have_value("predicted")


def test_two_dropped_files_are_compared(page, site, axe):
    page.goto(f"{site}/compare")
    page.evaluate(
        """texts => {
            const dataTransfer = new DataTransfer();
            texts.forEach((text, place) => dataTransfer.items.add(new File([text], `${place}.csv`)));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        ["case,actual,pred\n1,1,1\n2,0,0\n", "case,pred\n2,1\n1,1\n"],
    )
    page.get_by_label("Pair the rows by").select_option("case")
    shows(page, "A scores 100% and B 50%")
    axe()


def test_labels_with_markup_stay_text(page, site):
    page.goto(f"{site}/evaluate")
    page.fill("#pasted", f"actual,predicted,{MARKUP}\n{MARKUP},{MARKUP},a\n</textarea>,</textarea>,a")
    page.get_by_role("checkbox", name=MARKUP).check()
    expect(page.locator("table.matrix")).to_contain_text("<img src=x", **PATIENCE)
    expect(page.locator("#by")).to_contain_text(MARKUP)
    assert not page.locator("img[src=x]").count()


def test_an_oversized_file_is_not_even_sent(page, site):
    page.goto(f"{site}/evaluate")
    page.locator("form").evaluate("form => form.dataset.limit = 10")
    choose(page)
    shows(page, "at most 500 MB")


def test_it_works_with_javascript_off(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site}/evaluate")
        choose(page)
        page.click("#send")
        page.select_option("#actual", "was")
        page.select_option("#predicted", "said")
        page.click("#send")
        shows(page, "Accuracy is 85%")


@pytest.mark.parametrize(
    "link", ["evaluate?example=fruit&explain=1", "readings?example=thermometer&explain=1"]
)
def test_a_report_fits_a_phone(page, site, link):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site}/{link}")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
