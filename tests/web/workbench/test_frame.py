"""What every view shares."""

import re

from playwright.sync_api import expect

import rulewright
from tests.support.browser.controls import MOOR, connected, overflows, press, visit
from tests.support.browser.play_view import fill, filling, open_game

NAMELESS = re.compile(
    r"- (?:button|checkbox|combobox|link|searchbox|textbox)(?: \[.*\])?(?::.*)?$", re.M
)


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


def test_every_view_fits_a_phone_and_names_each_control(page, server):
    page.set_viewport_size({"width": 360, "height": 700})
    open_game(page, server, MOOR.read_text("utf-8"), {"Wren": {}})
    drawn = {
        "/": "Go on with a game",
        "/play": "Wren",
        "/rules": "Make a house rule",
        "/rules?rules=rules.yaml": "8 of 8 pass",
        "/odds?game=game.json": "These odds are exact",
    }
    for address, words in drawn.items():
        visit(page, address)
        expect(page.locator(".rw-view")).to_contain_text(words)
        assert NAMELESS.findall(page.locator("body").aria_snapshot()) == [], address
        assert not overflows(page), address


def test_a_bare_figure_is_in_the_unit_that_its_field_shows(page, server):
    save = open_game(page, server, MOOR.read_text("utf-8"), {"Wren": {}})
    press(page, "Metric")
    with filling(page, "Edit Wren", "Apply") as form:
        fill(form, Wind="16.09344")
    assert rulewright.resume(save)["Wren"]["wind"] == rulewright.Quantity(10, "mph")


def test_the_api_still_answers_its_own_mistakes_in_json(page):
    for address, status in (("/api/v1/nothing", 404), ("/api/v1/check", 405)):
        answer = page.request.get(address)
        assert answer.status == status
        assert answer.json()["diagnostics"][0]["code"] == "bad-request"
