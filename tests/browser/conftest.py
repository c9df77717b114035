"""A server on loopback, and the system's Chromium and Firefox."""

import os
import shutil
import socket
import threading

import pytest
import uvicorn

from fourfold.web.app import create_app

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")

# Firefox and Selenium report to no one and fetch nothing for themselves.
OFFLINE_SELENIUM = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "MOZ_CRASHREPORTER_DISABLE": "1"}
OFFLINE_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
}


def lacking(reason):
    if os.environ.get("FOURFOLD_REQUIRE_ALL") == "1":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def program(variable, *names):
    """The path that an environment variable gives, or else the first of the names on PATH."""
    candidates = [os.environ[variable]] if os.environ.get(variable) else names
    path = next(filter(None, map(shutil.which, candidates)), None)
    return path or lacking(f"These browser tests need {names[0]}: put it on PATH, or its path in {variable}.")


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
    path = program("FOURFOLD_CHROMIUM", *BROWSERS)
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("Browser tests need Playwright: pip install playwright.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def firefox():
    """Selenium's driver. Both paths are given, so it never looks for a browser or a driver to download."""
    path = program("FOURFOLD_FIREFOX", "firefox-esr", "firefox")
    driver_path = program("FOURFOLD_GECKODRIVER", "geckodriver")
    try:
        from selenium import webdriver
    except ImportError:
        lacking("The Firefox tests need Selenium: pip install selenium.")
    options = webdriver.FirefoxOptions()
    options.binary_location = path
    options.enable_bidi = True
    options.add_argument("-headless")
    for name, value in OFFLINE_FIREFOX.items():
        options.set_preference(name, value)
    with pytest.MonkeyPatch.context() as patch:
        for name, value in OFFLINE_SELENIUM.items():
            patch.setenv(name, value)
        with webdriver.Firefox(options, webdriver.FirefoxService(driver_path)) as driver:
            yield driver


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
