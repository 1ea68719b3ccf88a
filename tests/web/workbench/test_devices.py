"""The workbench as it is met at a table: on other devices, and with other hands and eyes."""

import os
import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

import rulewright
from tests.support.browser.controls import choose, overflows, press, visit
from tests.support.browser.editor import editor, type_at_end
from tests.support.browser.firefox import CONTROL, END, ENTER
from tests.support.browser.play_view import open_game, region, value
from tests.support.browser.server import ON_THE_NETWORK

# An hour of frost always gives a level, so no expectation depends on dice.
LEDGE = """\
name: ledge
title: The ledge
show: [fallen]
stop_when: fallen
inputs:
  air: {type: °C, default: -5}
state:
  fallen: flag
tracks:
  frost:
    levels: {1-2: {name: Numb}, 3: {name: Frozen, do: fallen = yes}}
triggers:
  frost_bites: {every: 1 h, while: air < 0 °C, do: frost += 1}
"""
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
VIEWS = {
    "/": "Go on with a game",
    "/play?game=game.json": "Ann",
    "/rules?rules=rules.yaml": "frost_bites",
    "/odds?game=game.json": "exact",
    "/handbook?rules=rules.yaml": "Download HTML",
}
SMALL_TARGETS, FAINT_TEXT = (
    files("tests.support.browser").joinpath(name).read_text("utf-8")
    for name in ("small_targets.js", "faint_text.js")
)


def tap(within, name):
    within.get_by_role("button", name=name, exact=True).tap()


def test_by_touch_on_a_phone_each_outcome_is_in_view_and_a_double_tap_is_one(device, server):
    page = device(**PHONE).new_page()
    save = open_game(page, server, LEDGE, {name: {} for name in ("Ann", *"BCDEF")})
    hour = page.get_by_role("button", name="Pass 1 h", exact=True)
    box = hour.bounding_box()
    # The taps carry their own times, so a slow machine cannot draw them apart.
    touch, now = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")
    for kind, later in (("Start", 0), ("End", 0.05), ("Start", 0.15), ("End", 0.2)):
        points = [{"x": box["x"] + 10, "y": box["y"] + 10}] if kind == "Start" else []
        event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": now + later}
        touch.send("Input.dispatchTouchEvent", event)
    outcome = region(page, "Outcome")
    expect(outcome).to_contain_text("Numb")
    expect(outcome).to_be_in_viewport()
    tap(page, "Pass 10 min")
    expect(page.get_by_role("timer")).to_contain_text("1:10")
    assert rulewright.resume(save).elapsed == 70 * 60

    for address, words in VIEWS.items():
        visit(page, address)
        expect(page.locator(".rw-view")).to_contain_text(words)
        assert page.evaluate(SMALL_TARGETS) == [], address
        assert not overflows(page), address


def test_a_second_device_on_the_network_plays_the_same_game(page, device, server):
    server.flags = ["--host", "0.0.0.0"]
    server.restart()
    open_game(page, server, LEDGE, {"Ann": {}})
    tablet = device(base_url=server.url.replace("127.0.0.1", ON_THE_NETWORK), **PHONE).new_page()
    visit(tablet, "/")
    assert not tablet.evaluate("isSecureContext")
    region(tablet, "Saved games").get_by_role("link").tap()
    tap(tablet, "Pass 1 h")
    expect(value(page, "Ann", "Frost: 1 of 3")).to_be_visible()
    press(page, "Undo")
    expect(value(tablet, "Ann", "Frost: 0 of 3")).to_be_visible()

    # It sleeps, with text that is not saved, while the game goes on.
    visit(tablet, "/rules?rules=rules.yaml")
    type_at_end(tablet, "# a thought")
    tablet.wait_for_function("JSON.stringify(localStorage).includes('a thought')")
    with tablet.expect_navigation():
        tablet.evaluate("socket.io.engine.close()")
    expect(editor(tablet)).to_contain_text("# a thought")
    assert (server.folder / "rules.yaml").read_text("utf-8") == LEDGE


@pytest.mark.skipif(os.name != "posix", reason="needs a folder's permissions")
def test_in_a_folder_that_cannot_be_written_nothing_is_lost_and_the_page_says_why(page, server):
    server.heeds_permissions = True
    server.restart()
    save = open_game(page, server, LEDGE, {"Ann": {}})
    before, why = save.read_bytes(), page.get_by_role("alert").filter(has_text="was not written")
    server.folder.chmod(0o555)
    try:
        press(page, "Pass 1 h")
        expect(why).to_contain_text("folder writable")
        expect(value(page, "Ann", "Frost: 0 of 3")).to_be_visible()

        visit(page, "/")
        expect(page.get_by_role("alert")).to_contain_text("This folder cannot be written to.")
        choose(page, "Rules", "The ledge")
        press(page, "Begin")
        expect(why).to_have_count(1)
        press(page, "Delete game")
        expect(why).to_have_count(2)

        visit(page, "/odds?game=game.json")
        expect(page.locator(".rw-view")).to_contain_text("exact")

        visit(page, "/rules?rules=rules.yaml")
        type_at_end(page, "# a thought")
        press(page, "Save")
        expect(why).to_contain_text("folder writable")
        page.reload()
        expect(editor(page)).to_contain_text("# a thought")
    finally:
        server.folder.chmod(0o755)
    assert save.read_bytes() == before
    press(page, "Save")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    assert (server.folder / "rules.yaml").read_text("utf-8") == LEDGE + "# a thought"


def test_every_view_can_be_read_when_the_system_goes_dark_and_light_again(page, server):
    open_game(page, server, LEDGE, {"Ann": {"frost": 1}, "Bo": {"frost": 3}})
    for address, words in VIEWS.items():
        visit(page, address)
        expect(page.locator(".rw-view")).to_contain_text(words)
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            expect(page.locator("body")).to_contain_class(f"body--{scheme}")
            try:
                page.wait_for_function(f"({FAINT_TEXT})().length === 0", polling=500)
            finally:
                assert page.evaluate(FAINT_TEXT) == [], (address, scheme)


def test_a_game_prints_dark_on_white_with_its_party_and_without_its_buttons(device, server):
    page = device(color_scheme="dark").new_page()
    open_game(page, server, LEDGE, {"Ann": {"frost": 1}})
    expect(region(page, "Ann")).to_contain_text("Numb")
    page.emulate_media(media="print")
    expect(value(page, "Ann", "Frost: 1 of 3")).to_be_visible()
    expect(page.get_by_role("button", name="Pass 1 h")).to_be_hidden()
    expect(page.get_by_role("navigation")).to_be_hidden()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert page.evaluate(FAINT_TEXT) == []


def tab_to(page, target):
    """By the Tab key alone. Whatever has the focus must show it."""
    expect(target).to_be_visible()
    for _ in range(120):
        if target.evaluate("one => one === document.activeElement"):
            break
        page.keyboard.press("Tab")
    expect(target).to_be_focused()
    if target.evaluate("one => one.matches('a, button')"):
        expect(target).to_have_css("outline-style", "solid")


def key_on(page, role, name):
    tab_to(page, page.get_by_role(role, name=name, exact=True).first)
    page.keyboard.press("Enter")


def test_the_keyboard_alone_begins_plays_and_changes_a_game(page, server):
    (server.folder / "rules.yaml").write_text(LEDGE, "utf-8")
    visit(page, "/")
    key_on(page, "combobox", "Rules")
    expect(page.get_by_role("option").first).to_contain_text("The ledge")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("listbox")).to_have_count(0)
    tab_to(page, page.get_by_label("Name of the game"))
    page.keyboard.type("game\n")

    key_on(page, "button", "Add a character")
    expect(page.get_by_role("textbox", name="Name", exact=True)).to_be_focused()
    page.keyboard.type("Ann\n")
    expect(page.get_by_role("dialog")).to_have_count(0)
    key_on(page, "button", "Pass 1 h")
    key_on(page, "button", "Frost: 1 of 3")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    expect(value(page, "Ann", "Frost: 1 of 3")).to_be_focused()
    key_on(page, "button", "Undo")
    expect(value(page, "Ann", "Frost: 0 of 3")).to_be_visible()

    tab_to(page, page.locator(".rw-title").get_by_role("link", name="House rules"))
    page.keyboard.press("Enter")
    tab_to(page, editor(page))
    page.keyboard.press("Control+End")
    page.keyboard.type("# a thought")
    page.keyboard.press("Control+s")
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    # The editor does not keep the keyboard for ever.
    page.keyboard.press("Escape")
    key_on(page, "link", "Odds")
    expect(page).to_have_url(re.compile("/odds"))
    assert (server.folder / "rules.yaml").read_text("utf-8") == LEDGE + "# a thought"


def test_the_main_path_in_firefox(server, firefox_tab):
    (server.folder / "rules.yaml").write_text(LEDGE, "utf-8")
    tab = firefox_tab
    tab.visit(server.url)
    tab.click(".q-select", "Rules")
    tab.click("[role=option]", "The ledge")
    tab.until("!document.querySelector('[role=option]')")
    tab.click("[aria-label='Name of the game']")
    tab.type("game" + ENTER)
    tab.click("button", "Add a character")
    tab.click("input[aria-label=Name]")
    tab.type("Ann" + ENTER)
    tab.until("!document.querySelector('[role=dialog]')")
    tab.click("[aria-label='Pass 1 h']")
    tab.sees("Numb", "[aria-label=Outcome]")

    tab.click(".rw-title a", "House rules")
    tab.click(".cm-content")
    tab.type(END, holding=CONTROL)
    tab.type("# a thought")
    tab.until("JSON.stringify(localStorage).includes('a thought')")
    tab.reload()
    tab.sees("# a thought", ".cm-content")
    tab.click("button", "Save")
    tab.sees("Saved")

    tab.visit(f"{server.url}/odds?game=game.json")
    tab.sees("exact")
    tab.until("document.querySelector('svg polyline')")
    tab.visit(f"{server.url}/handbook?rules=rules.yaml")
    tab.until("frames[0].document.body.textContent.includes('Frozen')")
    assert rulewright.resume(server.folder / "game.json")["Ann"]["frost"] == 1
    assert (server.folder / "rules.yaml").read_text("utf-8") == LEDGE + "# a thought"
