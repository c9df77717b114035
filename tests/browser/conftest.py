"""A server on loopback, and the system's Chromium and Firefox."""

import socket
import threading

import needs
import pytest
import uvicorn

from fourfold.web.app import create_app

# The headless shell has the same engine, and loads a page in under half the time.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
DESKTOP = {"width": 1280, "height": 900}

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
    path = needs.program(*BROWSERS, variable="FOURFOLD_CHROMIUM")
    with needs.module("playwright.sync_api").sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def firefox():
    """Selenium's driver. Both paths are given, so it never looks for a browser or a driver to download."""
    path = needs.program("firefox-esr", "firefox", variable="FOURFOLD_FIREFOX")
    driver_path = needs.program("geckodriver", variable="FOURFOLD_GECKODRIVER")
    webdriver = needs.module("selenium.webdriver")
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


@pytest.fixture(scope="module")
def shared_tab(browser):
    """One tab serves a file's tests, since opening one takes longer than loading a page."""
    return browser.new_page(viewport=DESKTOP)


def reset(tab, site):
    """Undoes whatever a test may have set or stored."""
    tab.unroute_all()
    tab.context.set_offline(False)
    tab.context.clear_permissions()
    tab.goto(f"{site}/static/mark.svg")  # Storage can be cleared only from its own site.
    tab.evaluate("sessionStorage.clear()")
    tab.goto("about:blank")
    tab.set_viewport_size(DESKTOP)
    tab.emulate_media(media="null", color_scheme="light")
    tab.mouse.move(0, 0)


@pytest.fixture
def page(shared_tab, site):
    """A blank tab. A script error or a breach of the content security policy fails the test."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(str(error)),
        "console": lambda line: "Content Security Policy" in line.text and faults.append(line.text),
    }
    for event, listener in listeners.items():
        shared_tab.on(event, listener)
    yield shared_tab
    for event, listener in listeners.items():
        shared_tab.remove_listener(event, listener)
    reset(shared_tab, site)
    assert not faults


@pytest.fixture
def without_script(browser):
    with browser.new_context(java_script_enabled=False) as context:
        yield context.new_page()


@pytest.fixture
def axe(page):
    """Asserts that axe-core finds no violation in the `page`."""
    checker = needs.module("axe_playwright_python.sync_playwright").Axe()

    def check():
        results = checker.run(page)
        assert not results.violations_count, results.generate_report()

    return check
