"""What every view shares."""

from playwright.sync_api import expect

from browser.driving import connected, press, visit


def test_units_and_darkness_outlast_a_reload(page):
    visit(page, "/")
    expect(page.locator("body")).to_contain_class("body--light")
    press(page, "US")
    press(page, "Switch between light and dark")
    page.wait_for_function("document.cookie.includes('theme=dark')")
    page.reload()
    connected(page)
    expect(page.locator("body")).to_contain_class("body--dark")
    expect(page.get_by_role("button", name="US", exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )


def test_the_api_still_answers_its_own_mistakes_in_json(page):
    for address, status in (("/api/v1/nothing", 404), ("/api/v1/check", 405)):
        answer = page.request.get(address)
        assert answer.status == status
        assert answer.json()["diagnostics"][0]["code"] == "bad-request"
