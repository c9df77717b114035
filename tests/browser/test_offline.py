"""While the server cannot be reached, every page stays, says so, and then catches up."""

import pytest
from browser.driving import ROWS, expect

COUNTS = "/counts?tp=45&fp=5&fn=10&tn=40"


def notice(page):
    return page.get_by_text("The server is not answering")


@pytest.mark.parametrize(
    ("path", "field", "text", "part", "answer"),
    [
        (COUNTS, "[name=fn]", "110", "#results", "42.5%"),
        ("/measure?measured=9.6&true=10", "[name=measured]", "9.3", "#results", "93%"),
        ("/learn/matrix", "[name=fn]", "110", "#try-results", "42.50%"),
        ("/practice?seed=1", "#answer-1a", "78%", "#feedback-1a", "Right."),
        ("/evaluate", "#pasted", ROWS, "#results", "75%"),
    ],
)
def test_a_page_stays_says_so_and_recovers(page, site, axe, path, field, text, part, answer):
    page.goto(site + path, wait_until="networkidle")
    expect(notice(page)).to_be_hidden()
    page.context.set_offline(True)
    page.locator(field).fill(text)
    page.keyboard.press("Enter")
    expect(notice(page)).to_be_in_viewport()
    expect(page.locator(part)).to_have_attribute("data-stale", "")
    expect(page.locator(part)).to_have_css("opacity", "0.25")
    expect(page.locator(field)).to_be_focused()
    axe()
    page.context.set_offline(False)
    expect(page.locator(f"{part}:not([inert])")).to_contain_text(answer, timeout=20_000)
    expect(notice(page)).to_be_hidden()


@pytest.mark.parametrize("status", [None, 502, 200])
def test_a_server_that_comes_back_is_noticed_unprompted(page, site, status):
    """The browser stays online, and meets no server, a proxy's error or a page that asks for a login."""
    page.goto(site + COUNTS, wait_until="networkidle")
    page.route("**/*", lambda route: route.fulfill(status=status, body="Other") if status else route.abort())
    page.locator("[name=fn]").fill("110")
    expect(notice(page)).to_be_visible()
    expect(page.locator("[data-symbol=total] .count").first).to_be_hidden()
    assert "fn=110" in page.url
    page.unroute("**/*")
    expect(page.locator("#results")).to_contain_text("42.5%", timeout=20_000)
    expect(page.locator("[data-symbol=total] .count").first).to_be_visible()
    expect(notice(page)).to_be_hidden()


@pytest.mark.parametrize(
    ("path", "control"),
    [
        (COUNTS, "a[data-copy]"),
        ("/practice?seed=1", "button:text-is('Show')"),
        ("/practice?seed=1", "button:text-is('Answer key')"),
    ],
)
def test_a_button_does_not_lose_the_page(page, site, path, control):
    page.goto(site + path, wait_until="networkidle")
    page.context.set_offline(True)
    page.locator(control).click()
    expect(notice(page)).to_be_visible()
    page.context.set_offline(False)
    expect(notice(page)).to_be_hidden()
    assert page.url == site + path


def test_a_download_does_not_lose_the_chosen_file(page, site):
    page.goto(f"{site}/evaluate")
    page.locator("#file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": ROWS.encode()})
    save = page.get_by_role("button", name="Save the report")
    expect(save).to_be_visible(timeout=20_000)
    page.context.set_offline(True)
    save.click()
    expect(notice(page)).to_be_visible()
    page.context.set_offline(False)
    with page.expect_download() as download:
        save.click()
    assert "75%" in download.value.path().read_text("utf-8")


def test_back_waits_for_the_server(page, site):
    page.goto(site + COUNTS)
    page.locator("[name=fn]").fill("110")
    page.wait_for_url("**/*fn=110*")
    page.context.set_offline(True)
    page.go_back()
    expect(notice(page)).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("[name=fn]")).to_have_value("10")
