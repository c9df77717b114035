import re

import pytest
from browser.driving import expect, page_width, printed_sheets, says

import fourfold as ff

PAGES = ("counts", "rates", "measure", "solve", "check")
FAIR = ff.counts(tp=45, fp=5, fn=10, tn=40)
WORKING = "precision = TP / (TP + FP) = 45 / (45 + 5) = 90%"


def cell(page, name):
    return page.locator(f"#matrix-{name}")


def pick(page, metric):
    page.locator(f"[data-metric={metric}] summary").click()


def lit(page):
    """The cells that are filled, and those that are ringed, once the fade has ended."""
    return page.evaluate("""async () => {
        await Promise.allSettled(document.getAnimations().map((each) => each.finished));
        const cells = [...document.querySelectorAll(".cell")];
        const having = (property, colour) => cells
            .filter((each) => getComputedStyle(each)[property] === `rgb(${colour})`)
            .map((each) => each.dataset.symbol);
        return [having("backgroundColor", "223, 235, 252"), having("borderTopColor", "28, 91, 184")];
    }""")


def test_results_follow_each_keystroke_and_the_caret_stays(page, site):
    page.goto(site)
    cell(page, "tn").focus()
    page.keyboard.press("Home")
    page.keyboard.type("1")
    says(page, "185 of 200")
    page.keyboard.type("0")
    says(page, "1,085 of 1,100")
    expect(cell(page, "tn")).to_be_focused()
    expect(page.locator(".sum[data-symbol=total]")).to_have_text("1,100")
    expect(page.locator("img[src*='cases.svg']")).to_have_attribute("src", re.compile("tn=1040"))


def test_a_picked_metric_lights_its_cells_and_is_part_of_the_link(page, site):
    page.goto(site)
    assert lit(page) == [[], []]
    pick(page, "precision")
    assert lit(page) == [["tp"], ["tp", "fp"]]
    pick(page, "sensitivity")
    assert lit(page) == [["tp"], ["tp", "fn"]]
    expect(page.locator("img[src*='cases.svg']")).to_have_attribute("src", re.compile("metric=sensitivity"))
    cell(page, "tp").fill("90")
    expect(page.locator(".metric[open] .steps")).to_contain_text("90+10")
    expect(page).to_have_url(re.compile("tp=90"))
    page.reload()
    assert lit(page) == [["tp"], ["tp", "fn"]]


def test_back_undoes_one_field_at_a_time(page, site):
    page.goto(site)
    for name, count in (("tp", "145"), ("tn", "240")):
        cell(page, name).fill(count)
        expect(page).to_have_url(re.compile(f"{name}={count}"))
    page.go_back()
    says(page, "185 of 200")
    expect(cell(page, "tn")).to_have_value("40")
    page.go_back()
    says(page, "85 of 100")


def test_bad_input_is_explained_beside_its_field_until_it_is_mended(page, site, axe):
    page.goto(site)
    cell(page, "fp").fill("-5")
    expect(cell(page, "fp")).to_have_accessible_description(re.compile("is negative"))
    expect(cell(page, "fp")).to_be_focused()
    expect(page.locator("#results")).to_have_attribute("inert", "")
    axe()
    cell(page, "fp").fill("105")
    says(page, "85 of 200")
    expect(page.locator("[aria-invalid], [inert]")).to_have_count(0)


def test_classes_can_be_named_and_the_matrix_turned(page, site):
    page.goto(site)
    page.get_by_text("More options").click()
    page.get_by_label("Positive class").press_sequentially("passes")
    page.get_by_label("Swap rows and columns").check()
    expect(page.locator(".matrix tbody th").first).to_have_text("Actual passes")
    assert [each.input_value() for each in page.locator(".cell input").all()] == ["45", "10", "5", "40"]
    expect(page.get_by_label("Swap rows and columns")).to_be_focused()


def test_a_slider_and_its_field_move_together(page, site):
    page.goto(f"{site}/rates")
    slider = page.get_by_label("Prevalence slider")
    slider.fill("90")
    says(page, "Accuracy is 89%")
    expect(page.locator("#prevalence")).to_have_value("90")
    page.locator("#prevalence").fill("0.9")
    says(page, "Accuracy is 80.09%")
    expect(slider).to_have_value("1")


def test_typed_derived_and_conflicting_facts_are_told_apart_in_words(page, site):
    page.goto(f"{site}/solve")
    expect(cell(page, "tp")).to_have_accessible_description("typed")
    expect(cell(page, "tn")).to_have_accessible_description("follows")
    expect(cell(page, "tn")).to_have_attribute("placeholder", "920")
    cell(page, "tp").fill("60")
    for name in ("tp", "positives"):
        expect(cell(page, name)).to_have_accessible_description("conflict")


def test_results_copy_as_markdown(page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(site)
    page.get_by_text("Everyone passes").click()
    page.get_by_text("Copy as Markdown").click()
    expect(page.locator(".copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("**Accuracy is 90%: 900 of 1,000")
    assert "\nprecision = TP / (TP + FP) = 900 / (900 + 100) = 90%\n" in copied
    assert "95% intervals: Wilson score" in copied


@pytest.mark.parametrize("saved", [False, True], ids=["the page", "a saved report"])
def test_selected_working_pastes_as_one_line(page, site, saved):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    if saved:
        page.route(
            f"{site}/", lambda route: route.fulfill(body=FAIR.render("html"), content_type="text/html")
        )
    page.goto(site)
    pick(page, "precision")
    page.locator(".metric[open] .steps").click()
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()").strip() == WORKING


def test_working_within_a_wider_selection_pastes_as_one_line(page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site}/counts?tp=45&fp=5&fn=10&tn=40&metric=precision")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+c")
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert WORKING in lines
    assert "+" not in lines


def test_the_methods_are_folded_away_except_in_print(page, site):
    page.goto(site)
    methods = page.get_by_text("95% intervals: Wilson score")
    expect(methods).to_be_hidden()
    expect(page.get_by_role("link", name="Clear")).to_have_count(0)
    page.emulate_media(media="print")
    assert methods.evaluate("(text) => text.checkVisibility()")
    page.emulate_media(media="screen")
    page.get_by_text("About the intervals").click()
    cell(page, "tn").fill("140")
    says(page, "185 of 200")
    expect(methods).to_be_visible()


def test_the_keyboard_alone_is_enough(page, site):
    page.goto(site)
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.name") == "tp":
            break
    page.keyboard.type("145")
    says(page, "185 of 200")
    for key in [*["Tab"] * 5, "Enter"]:
        page.keyboard.press(key)
    expect(page).to_have_url(re.compile("metric=accuracy"))
    expect(page.locator(".metric[open] summary")).to_be_focused()


def test_it_works_without_javascript(without_script, site):
    page = without_script
    page.goto(f"{site}/rates")
    expect(page.get_by_label("Prevalence slider")).to_be_hidden()
    page.locator("#prevalence").fill("0.9")
    page.get_by_role("button", name="Calculate").click()
    says(page, "Accuracy is 80.09%")
    pick(page, "precision")
    expect(page.locator(".metric[open] .steps")).to_be_visible()
    expect(page.locator(".cell[data-symbol=fp]")).to_have_css("border-top-color", "rgb(28, 91, 184)")


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (1280, "light")])
def test_each_page_is_accessible_and_fits_the_screen(page, site, axe, name, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{site}/{name}")
    page.get_by_text("More options").click()
    page.locator(".metric summary").last.click()
    expect(page).to_have_url(re.compile("metric="))
    assert page_width(page) == width
    page.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    axe()


@pytest.mark.parametrize("link", [*PAGES, "counts?tp=40&fp=30&fn=10&tn=920&prevalence=0.01&metric=mcc"])
def test_each_page_prints_on_one_sheet(page, site, link):
    page.goto(f"{site}/{link}")
    assert printed_sheets(page) == 1


def test_a_saved_report_is_accessible_and_prints_on_one_sheet(page, axe):
    page.set_content(ff.counts(tp=40, fp=30, fn=10, tn=920).render("html"))
    axe()
    assert printed_sheets(page) == 1


def test_a_notebook_report_lights_up_and_leaves_its_neighbours_alone(page):
    def styles():
        return page.evaluate(
            "[...document.querySelectorAll('#own, #own *')].map((each) => ({...getComputedStyle(each)}))"
        )

    own = '<div id="own"><h2>A</h2><p class="answer warning">B</p><figure class="metric">C</figure></div>'
    page.set_content(own)
    before = styles()
    page.set_content(own + ff.counts(tp=45, fp=5, fn=10, tn=40)._repr_html_())
    assert styles() == before
    pick(page, "npv")
    assert lit(page) == [["tn"], ["fn", "tn"]]
