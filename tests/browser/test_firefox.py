"""The main flows in Firefox, through Selenium."""

import re
import time
import zlib
from base64 import b64decode

import pytest

CONTROL, ENTER = "\ue009", "\ue007"
PATIENCE = 30
FAIR = "counts?tp=45&fp=5&fn=10&tn=40"


class Tab:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, path, width=1280):
        viewport = {"width": width, "height": 900}
        self.driver.browsing_context.set_viewport(self.driver.current_window_handle, viewport)
        self.driver.get(f"{self.site}/{path}")

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def press(self, selector):
        self.wait_for(f"document.querySelector({selector!r}) && 'there'", "there")
        self.find(selector).click()

    def follow(self, text):
        self.driver.find_element("link text", text).click()

    def type(self, selector, text):
        self.find(selector).send_keys(CONTROL, "a")
        self.find(selector).send_keys(text)

    def value(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def wait_for(self, expression, words):
        deadline = time.monotonic() + PATIENCE
        while words not in (found := self.value(expression) or ""):
            assert time.monotonic() < deadline, f"{words!r} is not in {found!r}"
            time.sleep(0.05)

    def shows(self, selector, words):
        self.wait_for(f"document.querySelector({selector!r})?.textContent", words)


def sheets(pdf):
    """Firefox packs the objects of a PDF into compressed streams."""
    packed = re.findall(rb"/ObjStm.*?stream\r?\n(.*?)endstream", pdf, re.S)
    objects = b"".join([pdf, *map(zlib.decompress, packed)])
    return len(re.findall(rb"/Type\s*/Page\b", objects))


@pytest.fixture
def tab(firefox, site):
    yield Tab(firefox, site)
    firefox.execute_script("sessionStorage.clear()")


def test_results_follow_typing_and_back_undoes_a_field(tab):
    tab.open("")
    for name, count in (("tp", "145"), ("tn", "240")):
        tab.type(f"#matrix-{name}", count)
        tab.wait_for("location.search", f"{name}={count}")
    tab.shows(".answer", "385 of 400")
    assert tab.value("document.activeElement.name") == "tn"
    tab.driver.back()
    tab.shows(".answer", "185 of 200")
    assert tab.find("#matrix-tn").get_property("value") == "40"


def test_tabs_keep_their_figures_and_clear_empties_them(tab):
    tab.open("solve")
    tab.type("#matrix-tp", "45")
    tab.shows(".answer", "965 of 1,000")
    tab.follow("Counts")
    tab.follow("From what I know")
    tab.shows(".answer", "965 of 1,000")
    tab.follow("Clear")
    assert tab.find("#matrix-tp").get_property("value") == ""


def test_a_formula_is_stacked_and_lights_its_cells(tab):
    tab.open(FAIR)
    tab.find("[data-metric=precision] summary").click()
    top, bottom = (tab.find(f".metric[open] mrow.{side} mi").rect for side in ("top", "bottom"))
    assert 0 < top["y"] + top["height"] <= bottom["y"] + 1
    tab.wait_for(
        "getComputedStyle(document.querySelector('.cell[data-symbol=fp]')).borderColor", "28, 91, 184"
    )


@pytest.mark.parametrize("path", [f"{FAIR}&metric=mcc", "learn/prevalence"])
def test_a_long_formula_wraps_on_a_phone_but_not_at_every_sign(tab, path):
    tab.open(path, width=320)
    assert 40 < tab.find(".metric[open] .step, .lesson > .working .step").rect["height"] < 130


def test_selected_working_pastes_as_one_line(tab):
    tab.open(f"{FAIR}&metric=precision")
    tab.find(".metric[open] .steps").click()
    tab.driver.switch_to.active_element.send_keys(CONTROL, "c")
    tab.follow("Measurement")
    tab.type("#measured", f"{CONTROL}v")
    pasted = tab.find("#measured").get_property("value")
    assert pasted.strip() == "precision = TP / (TP + FP) = 45 / (45 + 5) = 90%"


@pytest.mark.parametrize("path", [f"{FAIR}&metric=mcc", "solve", "learn/matrix", "learn/prevalence"])
def test_it_fits_a_phone(tab, path):
    tab.open(path, width=320)
    parts = "[...document.querySelectorAll('html, .editable, .metric[open] .steps')]"
    assert max(tab.value(f"{parts}.map((each) => each.scrollWidth - each.clientWidth)")) <= 1


@pytest.mark.parametrize("path", ["counts", "rates", "measure", "solve", "check"])
def test_each_page_prints_on_one_sheet(tab, path):
    from selenium.webdriver.common.print_page_options import PrintOptions

    a4 = PrintOptions()
    a4.page_width, a4.page_height = 21.0, 29.7
    tab.open(path)
    assert sheets(b64decode(tab.driver.print_page(a4))) == 1


def test_a_file_is_scored(tab, tmp_path):
    rows = tmp_path / "rows.csv"
    rows.write_text("actual,predicted\n" + "yes,yes\n" * 6 + "yes,no\n" * 2 + "no,yes\n" + "no,no\n" * 11)
    tab.open("evaluate")
    tab.find("#file").send_keys(str(rows))
    tab.shows("#results", "17 of 20")


def test_the_lesson_follows_typing_and_marks_a_check(tab):
    tab.open("learn/matrix")
    tab.type("[name=fn]", "110")
    tab.shows("#try [data-metric=accuracy] .value", "42.50%")
    tab.driver.find_element("xpath", "//label[contains(., 'TP and TN')]").click()
    tab.shows("#feedback-check2", "Right.")


def test_practice_is_marked_and_survives_a_visit_to_the_lesson(tab):
    tab.open("practice?seed=1")
    tab.type("[name='1a']", "0.78")
    tab.type("[name='1b']", f"80%{ENTER}")
    tab.shows("#score-1", "4 of 4 marks")
    tab.follow("Learn")
    tab.driver.back()
    tab.shows("#score-1", "4 of 4 marks")
    assert tab.find("[name='1a']").get_property("value") == "0.78"


def test_back_keeps_the_file_and_the_choices(tab, tmp_path):
    """Firefox restores forms and pages in its own way."""
    rows = tmp_path / "rows.csv"
    rows.write_text("actual,said\n" + "ill,ill\n" * 6 + "ill,well\n" * 2 + "well,ill\n" + "well,well\n" * 11)
    tab.open("evaluate")
    tab.find("#file").send_keys(str(rows))
    tab.press("[name=choice]")
    tab.shows("#results", "17 of 20")
    tab.follow("Matrix")
    tab.driver.back()
    tab.shows("#results", "17 of 20")
    tab.press("#positive-1")
    tab.shows("#results", "6/8")
