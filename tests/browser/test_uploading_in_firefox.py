"""Firefox restores forms and pages in its own way."""


def test_back_keeps_the_file_and_the_choices(firefox, site, tmp_path):
    from selenium.common.exceptions import StaleElementReferenceException
    from selenium.webdriver.support.wait import WebDriverWait

    def press(selector):
        wait.until(lambda driver: driver.find_element("css selector", selector)).click()

    def shows(words):
        wait.until(lambda driver: words in driver.find_element("id", "results").text)

    wait = WebDriverWait(firefox, 30, 0.05, [StaleElementReferenceException])
    rows = tmp_path / "rows.csv"
    rows.write_text("actual,said\n" + "ill,ill\n" * 6 + "ill,well\n" * 2 + "well,ill\n" + "well,well\n" * 11)
    firefox.get(f"{site}/evaluate")
    firefox.find_element("id", "file").send_keys(str(rows))
    press("[name=choice]")
    shows("17 of 20")
    firefox.find_element("link text", "Matrix").click()
    firefox.back()
    shows("17 of 20")
    press("#positive-1")
    shows("6/8")
