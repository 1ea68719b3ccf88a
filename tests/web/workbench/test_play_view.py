"""Play, under any rules, beside other writers, and without a mouse."""

import re

from playwright.sync_api import expect

import rulewright
from tests.support.browser.controls import choose, connected, overflows, press, visit
from tests.support.browser.play_view import fill, filling, open_game, region, throw, value

CAMP = """
name: camp
show: [wood, warmth]
inputs:
  air: {type: °C, default: 10}
  share: {type: number, default: 1/3}
  mood: [glum, merry]
  songs: {type: list of text, default: []}
state:
  wood: {type: kg, start: 5, min: 0}
rules:
  warmth: air + 5 Δ°C
effects:
  fed: {lasts: 2 h, text: A full belly.}
tracks:
  doom:
    levels:
      1-50: {name: Faint}
      51-100: {name: Near}
triggers:
  embers: {every: 1 h, do: wood -= d4 * 1 kg}
actions:
  eat: {do: fed = yes}
  burn:
    given: {amount: {type: kg, default: 1}}
    requires: {is: amount <= wood, text: there is not that much wood}
    do: wood -= amount
"""


def test_every_bundled_scenario_is_one_click_away_and_fits_a_phone(page, server):
    page.set_viewport_size({"width": 360, "height": 740})
    for one in rulewright.list_bundled():
        if one.kind != "scenario":
            continue
        visit(page, "/")
        assert not overflows(page)
        press(page, f"Play {one.title}")
        file = f"{one.name.split('/')[1]}.json"
        page.wait_for_url(f"**/play?game={file}")
        connected(page)
        game = rulewright.resume(server.folder / file)
        expect(page.locator(".rw-character h2")).to_have_text(game.party)
        assert not overflows(page)
        # A form that is opened and applied untouched gives nothing, so nothing gets rounded.
        before = (server.folder / file).read_bytes()
        with filling(page, f"Edit {game.party[0]}", "Apply") as form:
            form.get_by_text("State and tracks").click()
            assert form.locator(".rw-dialog").evaluate("e => e.scrollWidth <= e.clientWidth")
        assert (server.folder / file).read_bytes() == before


def test_forms_actions_and_rolls(page, server):
    save = open_game(page, server, CAMP, {"Ann": {}, "Bo": {"wood": 1}}, {"air": 0})
    ann, everybody = region(page, "Ann"), region(page, "Everybody")
    expect(ann).to_contain_text("Not set: Mood")

    press(page, "US")
    expect(everybody.get_by_label("Air")).to_have_value("32")
    fill(everybody, Air="50")
    expect(everybody).to_contain_text("Applies with your next command")
    press(everybody, "Apply")
    expect(value(page, "Bo", "Warmth: 59 °F")).to_be_visible()
    press(page, "As written")
    expect(value(page, "Bo", "Warmth: 15 °C")).to_be_visible()

    with filling(page, "Edit Ann", "Apply") as form:
        fill(form, Air="")
        press(form, "Apply")
        expect(form.get_by_role("alert")).to_contain_text("air")
        fill(form, Air="-3", Share="2/7")
        choose(form, "Mood", "merry")
        form.get_by_label("Songs: add").fill("Round, round")
        page.keyboard.press("Enter")
        expect(form.get_by_label("Songs: add")).to_have_value("")
        form.get_by_label("Songs: add").fill("Lament")
    saved = rulewright.resume(save)["Ann"]
    assert (saved["share * 7"], saved["songs"]) == (2, ["Round, round", "Lament"])
    expect(ann).not_to_contain_text("Not set")
    expect(everybody).to_contain_text("Differs.")

    with filling(page, "Burn…", "Burn", ann) as form:
        fill(form, Amount="6")
        expect(form.get_by_role("status")).to_have_text("Ann cannot: there is not that much wood")
        fill(form, Amount="1500 g")
    expect(value(page, "Ann", "Wood: 3.5 kg")).to_be_visible()

    press(everybody, "Act")
    page.get_by_role("menuitem", name="Eat").click()
    expect(region(page, "Bo")).to_contain_text("A full belly.")
    expect(ann).to_contain_text("Fed ends in 2 h")
    press(ann, "Doom: 0 of 100")
    press(page, "Set doom to 51")
    expect(value(page, "Ann", "Doom: 51 of 100")).to_be_visible()

    fill(page, How_long="3 kg")
    press(page, "Pass time")
    expect(page.get_by_role("alert")).to_contain_text("kg")
    press(page, "Dismiss the error")
    fill(page, How_long="1 day", Or_until="not fed")
    press(page, "Pass time")
    expect(page.get_by_role("timer")).to_have_text("2:00")

    press(page, "Real dice")
    press(page, "Look into Ann")
    why = page.get_by_role("dialog", name="Look into Ann")
    press(why, "Warmth: 2 °C")
    expect(why).to_contain_text("Air: -3 °C")
    press(why, "Close")
    press(page, "Roll…")
    why = page.get_by_role("dialog", name="Roll", exact=True)
    choose(why, "Who rolls", "Ann")
    fill(why, Other_dice="2d6 + 1")
    press(why, "Roll")
    throw(page, 1, ["Ann, roll d6"], 4)
    throw(page, 2, ["Ann, roll d6"], 5)
    expect(why).to_contain_text("2d6 + 1 = 10")


def test_tabs_and_a_terminal_lose_none_of_each_others_commands(page, context, server, cli):
    save = open_game(page, server, CAMP, {"Ann": {}})
    other = context.new_page()
    visit(other, "/play")
    for _ in range(3):
        press(page, "Pass 1 min")
        press(other, "Pass 10 min")
        assert cli("play", save, "pass", "2 min").status == 0
    for tab in (page, other):
        expect(tab.get_by_role("timer")).to_have_text("0:39")

    # While a die is awaited, the terminal is not kept waiting, and the face is not misapplied.
    press(page, "Real dice")
    press(page, "Pass 1 h")
    expect(page.get_by_role("dialog")).to_contain_text("Ann, roll d4")
    assert cli("play", save, "pass", "21 min", "--dice", "1").status == 0
    throw(page, 1, ["Ann"], 4)
    expect(page.get_by_role("alert")).to_contain_text("changed somewhere else")
    expect(page.get_by_role("timer")).to_have_text("1:00")
    expect(value(page, "Ann", "Wood: 4 kg")).to_be_visible()


def test_rules_that_are_edited_broken_and_changed_during_play(page, server):
    save = open_game(page, server, CAMP, {"Ann": {}})
    rules = server.folder / "rules.yaml"
    rules.write_text(CAMP.replace("air + 5", "air + 7"), "utf-8")
    notice = page.get_by_role("status").filter(has_text="the rules have changed warmth")
    expect(notice).to_be_visible()
    expect(value(page, "Ann", "Warmth: 17 °C")).to_be_visible()
    press(page, "Dismiss")
    press(page, "Pass 1 min")
    expect(page.get_by_role("timer")).to_have_text("0:01")
    expect(notice).to_have_count(0)

    before = save.read_bytes()
    rules.write_text(CAMP.replace("air + 5", "ayr + 5"), "utf-8")
    expect(page.get_by_role("alert")).to_contain_text(re.compile(r"ayr.*rules\.yaml, line 12"))
    page.reload()
    connected(page)
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_disabled()
    assert save.read_bytes() == before
    rules.write_text(CAMP, "utf-8")
    expect(value(page, "Ann", "Warmth: 15 °C")).to_be_visible()

    house = "name: snug\nextends: ./rules.yaml\nchange: {warmth: air + 20 Δ°C}\n"
    (server.folder / "snug.yaml").write_text(house, "utf-8")
    with filling(page, "Change rules", "Play under these") as form:
        choose(form, "House rules", "snug.yaml")
        form.get_by_role("heading").click()
    expect(value(page, "Ann", "Warmth: 30 °C")).to_be_visible()
    assert rulewright.resume(save).rules.name == "snug"


def tab_to(page, control):
    for _ in range(80):
        if control.evaluate("e => e === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def test_the_keyboard_is_enough_and_keeps_its_place(page, server):
    open_game(page, server, CAMP, {})
    tab_to(page, page.get_by_role("button", name="Add a character"))
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    nameless = re.compile(r"- (button|textbox|combobox|checkbox|link)\b(?! \")")
    assert not nameless.search(page.get_by_role("dialog").aria_snapshot())
    page.keyboard.type("Ann\n")
    expect(page.get_by_role("dialog")).to_have_count(0)
    eat = region(page, "Ann").get_by_role("button", name="Eat")
    tab_to(page, eat)
    page.keyboard.press("Enter")
    expect(region(page, "Ann")).to_contain_text("A full belly.")
    expect(eat).to_be_focused()
    assert not nameless.search(page.locator("body").aria_snapshot())


def test_a_long_log_is_shown_from_its_end(page, server):
    save = open_game(page, server, CAMP, {"Ann": {}})
    with rulewright.editing(save) as game:
        game.advance("200 h")
    log = region(page, "Log")
    expect(log.get_by_text("day 9, 8:00")).to_be_in_viewport()
    expect(log).not_to_contain_text("joins")
    press(log, "Show earlier entries")
    expect(log).to_contain_text("Ann joins")
    log.get_by_text("joins").scroll_into_view_if_needed()
    press(page, "Pass 1 h")
    expect(log.get_by_text("day 9, 9:00")).to_be_in_viewport()


HELD_UP = """
import time
from rulewright.cli.main import main
from rulewright.web.workbench.play.session import Session

def read(self, units, read=Session.read):
    while not self.file.path.with_name("go").exists():
        time.sleep(0.05)
    return read(self, units)

Session.read = read
main()
"""


def test_nothing_can_be_pressed_while_the_game_is_still_being_read(page, server):
    server.stop()
    server.start(HELD_UP)
    open_game(page, server, CAMP, {"Ann": {}})
    add = page.get_by_role("button", name="Add a character")
    try:
        expect(add).to_be_disabled()
        expect(page.get_by_role("button", name="Undo", exact=True)).to_be_disabled()
        expect(page.get_by_role("button", name="Pass time")).to_have_count(0)
    finally:
        (server.folder / "go").touch()
    expect(add).to_be_enabled()
    expect(region(page, "Ann")).to_be_visible()
