"""The guards against other sites, as a browser meets them. Every request goes to the tests' own server."""

from browser.driving import ROWS, expect


def test_a_foreign_host_and_a_foreign_origin_are_refused(page, site):
    assert page.request.get(site, headers={"Host": "other.example"}).status == 400
    address, form = f"{site}/api/evaluate", {"pasted": ROWS}
    assert (
        page.request.post(address, multipart=form, headers={"Origin": "http://other.example"}).status == 403
    )
    assert page.request.post(address, multipart=form).json()["total"] == 4


def test_a_plain_form_names_its_origin_as_a_class_on_the_network_needs(without_script, site):
    page = without_script
    page.goto(f"{site}/evaluate")
    page.fill("#pasted", ROWS)
    with page.expect_request(lambda request: request.method == "POST") as posted:
        page.get_by_role("button", name="Show the report").click()
    assert posted.value.header_value("origin") == site
    expect(page.locator(".answer")).to_contain_text("75%", timeout=30_000)
