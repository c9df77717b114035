"""What the tests in Chromium do to a page, and read from it."""

import re

import needs

expect = needs.module("playwright.sync_api").expect

ROWS = "actual,predicted\nyes,yes\nyes,no\nno,no\nno,no\n"


def says(page, words):
    expect(page.locator(".answer")).to_contain_text(words)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()


def printed_sheets(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))


def page_width(page):
    return page.evaluate("document.documentElement.scrollWidth")
