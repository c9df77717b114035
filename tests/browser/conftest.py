"""A server on loopback, and the system's Chromium."""

import os
import shutil
import socket
import threading

import pytest
import uvicorn

from fourfold.web.app import create_app

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def lacking(reason):
    if os.environ.get("FOURFOLD_REQUIRE_ALL") == "1":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def site():
    """The base URL, with no slash at the end."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(create_app(), log_level="warning"))
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


# Playwright keeps an event loop running in this thread, which other modules' tests must not inherit.
@pytest.fixture(scope="module")
def browser():
    names = [os.environ["FOURFOLD_CHROMIUM"]] if os.environ.get("FOURFOLD_CHROMIUM") else BROWSERS
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        lacking("Browser tests need Chromium: put it on PATH, or its path in FOURFOLD_CHROMIUM.")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("Browser tests need Playwright: pip install playwright.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A fresh tab. A script error or a breach of the content security policy fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    tab, faults = context.new_page(), []
    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield tab
    context.close()
    assert not faults


@pytest.fixture
def axe(page):
    """Asserts that axe-core finds no violation in a tab, by default the `page`."""
    try:
        from axe_playwright_python.sync_playwright import Axe
    except ImportError:
        lacking("Accessibility tests need axe-core: pip install axe-playwright-python.")

    def check(tab=page):
        results = Axe().run(tab)
        assert not results.violations_count, results.generate_report()

    return check
