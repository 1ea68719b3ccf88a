"""Play does what it shows, keeps what is typed, and shows what it did, on a phone too."""

import pytest
from playwright.sync_api import expect

import rulewright
from tests.support.browser.controls import choose, connected, overflows, press, visit
from tests.support.browser.play_view import fill, filling, open_game, region, throw, value

LEDGE = """
name: ledge
show: [warmth, fallen]
stop_when: fallen
pause_when: frost >= 2
inputs:
  air: {type: °C, default: 10}
  kin: {type: [pony, zebra], default: pony}
  wearing: {type: 'list of [hat, robe, boots]', default: []}
state:
  fallen: flag
rules:
  warmth: air
tracks:
  frost:
    levels: {1-2: {name: Numb}, 3: {name: Frozen, do: fallen = yes}}
triggers:
  frost_bites: {every: 1 h, while: air < 0 °C, do: if d6 <= 6 then frost += 1}
actions:
  rub_hands: {requires: frost > 0, do: frost -= 1}
"""


def test_what_is_left_of_a_stretch_counts_from_where_it_began(page, server):
    open_game(page, server, LEDGE, {"Ann": {}}, {"air": -5})
    expect(page.get_by_role("button", name="Pass 8 h", exact=True)).to_be_visible()
    # The second press comes while the first is still being played.
    page.evaluate("""() => ["1 h", "8 h"].forEach(
        (length) => document.querySelector(`[aria-label="Pass ${length}"]`).click())""")
    expect(page.get_by_role("timer")).to_contain_text("2:00")
    expect(page.get_by_role("button", name="Go on for the other 7 h")).to_be_visible()


def test_a_bare_number_is_put_back_only_in_the_unit_that_it_was_typed_in(page, server):
    def air_in(units, warmth):
        press(page, units)
        expect(value(page, "Ann", f"Warmth: {warmth}")).to_be_visible()
        press(page, "Edit Ann")
        return page.get_by_role("dialog").get_by_label("Air")

    def leave():
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)

    open_game(page, server, LEDGE, {"Ann": {}})
    air_in("US", "50 °F").fill("41")
    page.wait_for_function("""Object.values(localStorage).includes('"41"')""")
    leave()
    expect(air_in("Metric", "10 °C")).to_have_value("10")
    leave()
    expect(air_in("US", "50 °F")).to_have_value("41")


def test_everybody_keeps_their_own_list_and_what_is_typed_applies(page, server):
    party = {"Ann": {"wearing": ["hat"]}, "Bo": {"wearing": ["boots", "hat"], "kin": "zebra"}}
    save = open_game(page, server, LEDGE, party, {"air": 5})
    outcome, everybody = region(page, "Outcome"), region(page, "Everybody")
    expect(value(page, "Bo", "Kin: zebra")).to_be_visible()
    press(page, "Set…")
    choose(page.get_by_role("dialog"), "Wearing: add", "robe")
    expect(page.get_by_role("button", name="Remove robe")).to_be_visible()
    page.wait_for_function("JSON.stringify(localStorage).includes('robe')")
    page.reload()
    connected(page)
    with filling(page, "Set…", "Apply") as form:
        choose(form, "Wearing: take away", "hat")
        expect(form.get_by_role("button", name="Remove hat")).to_be_visible()
    expect(value(page, "Ann", "Wearing: robe")).to_be_visible()
    expect(value(page, "Bo", "Wearing: boots, robe")).to_be_visible()
    expect(outcome).to_contain_text("Ann, Bo Wearing: robe added; hat removed.")

    fill(everybody, Air="-5")
    fill(page, How_long="nonsense", Or_until="more of it")
    page.wait_for_function("JSON.stringify(localStorage).includes('more of it')")
    page.reload()
    connected(page)
    expect(everybody).to_contain_text("Applies with your next command")
    press(page, "Pass 8 h")
    expect(value(page, "Ann", "Frost: 2 of 3")).to_be_visible()
    expect(region(page, "Time")).to_contain_text("Ann Time stops: frost is at least 2.")
    expect(page.get_by_role("button", name="Go on for the other 6 h")).to_be_visible()

    press(page, "Undo")
    expect(outcome).to_contain_text("Took back: Pass 8 h.")
    expect(everybody.get_by_label("Air")).to_have_value("5")
    press(page, "Redo")
    expect(value(page, "Ann", "Warmth: -5 °C")).to_be_visible()

    (server.folder / "snug.yaml").write_text(
        "name: snug\nextends: ./rules.yaml\nchange: {warmth: air + 20 Δ°C}\n", "utf-8"
    )
    with filling(page, "Change rules", "Play under these") as form:
        choose(form, "House rules", "snug.yaml")
        form.get_by_role("heading").click()
    expect(value(page, "Ann", "Warmth: 15 °C")).to_be_visible()
    link = page.locator(".rw-title").get_by_role("link", name="House rules")
    expect(link).to_have_attribute("href", "/rules?rules=rules.yaml&rules=snug.yaml&game=game.json")
    press(page, "Undo")
    expect(outcome).to_contain_text("Took back: Change the rules to snug.")
    game = rulewright.resume(save)
    assert (game.rules.name, game.elapsed) == ("ledge", 7200)

    with filling(page, "Edit Bo", "Apply") as form:
        fill(form, Name="Tom & Ann’s #3")
    expect(value(page, "Tom & Ann’s #3", "Frost: 2 of 3")).to_be_visible()
    press(page, "Take Ann out of the party")
    expect(region(page, "Ann")).to_have_count(0)
    press(outcome, "Undo that")
    expect(page.locator(".rw-character h2")).to_have_text(["Ann", "Tom & Ann’s #3"])


def test_faces_outlast_esc_and_a_reload_and_chances_change_nothing(page, server):
    save = open_game(page, server, LEDGE, {"Ann": {}, "Bo": {"frost": 2}}, {"air": -5})
    before = save.read_bytes()
    fill(page, How_long="1:00")
    press(page, "Chances…")
    chances = page.get_by_role("dialog", name="Chances")
    fallen = chances.get_by_role("group", name="Fallen").locator(".rw-chance")
    expect(fallen).to_have_text(["Ann 0%", "Bo 100%"])
    fill(chances, For_the_next="3 h")
    expect(fallen).to_have_text(["Ann 100%", "Bo 100%"])
    press(chances, "Close")

    press(page, "Real dice")
    press(page, "Pass 1 h")
    dice = page.get_by_role("dialog", name="Roll the dice")
    dice.get_by_label("Face rolled").fill("7")
    press(dice, "Enter")
    expect(dice.get_by_role("alert")).to_have_text("A d6 shows 1 to 6.")
    expect(dice.get_by_label("Face rolled")).to_have_value("")
    throw(page, 1, ["Ann, roll d6", "Frost bites"], 4)
    expect(dice).to_contain_text("Die 2")
    page.keyboard.press("Escape")
    expect(region(page, "Outcome")).to_contain_text("“Pass 1 h” waits for dice. 1 face is kept.")
    page.reload()
    connected(page)
    assert save.read_bytes() == before
    press(page, "Go on rolling")
    throw(page, 2, ["Bo, roll d6"], 2)
    expect(page.get_by_role("timer")).to_have_text("1:00")
    expect(region(page, "Outcome")).not_to_contain_text("waits for dice")
    rolls = [entry for entry in rulewright.resume(save).log if entry.kind == "roll"]
    assert [entry.details["dice"][0]["faces"] for entry in rolls] == [[4], [2]]


@pytest.fixture
def phone(chromium, server):
    size = {"width": 390, "height": 780}
    with chromium.new_context(
        base_url=server.url, viewport=size, has_touch=True, is_mobile=True
    ) as context:
        context.set_default_timeout(45_000)
        yield context.new_page()


SMALL_TARGETS = """() => [...document.querySelectorAll(".rw-play :is(button, a)")]
    .filter((one) => one.offsetParent && Math.min(one.offsetWidth, one.offsetHeight) < 44)
    .map((one) => one.ariaLabel ?? one.textContent)"""


def test_six_characters_on_a_phone(phone, server):
    party = {name: {} for name in ("Ann", "Bo", "Cy", "Di", "Ed")} | {"Flo": {"frost": 2}}
    save = open_game(phone, server, LEDGE, party, {"air": -5})
    outcome = region(phone, "Outcome")
    phone.get_by_role("button", name="Pass 1 h").tap()
    expect(outcome.get_by_role("alert")).to_contain_text("Flo: Fallen")
    expect(outcome.get_by_text("Ann, Bo, Cy, Di, Ed")).to_be_in_viewport(ratio=1)
    assert phone.evaluate(SMALL_TARGETS) == [] and not overflows(phone)

    # The next command does not take the news away, and whoever can acts.
    phone.get_by_role("button", name="Act", exact=True).tap()
    phone.get_by_role("menuitem", name="Rub hands").click(delay=450)
    expect(outcome).to_contain_text("Frost 1 → 0")
    expect(outcome).to_contain_text("Flo Rub hands is skipped")
    expect(outcome.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(region(phone, "Flo").locator(".rw-stop")).to_contain_text("Fallen")

    phone.get_by_role("button", name="Go to Flo: Fallen").click(delay=450)
    expect(region(phone, "Flo").get_by_role("heading", name="Flo")).to_be_in_viewport()

    before = save.read_bytes()
    value(phone, "Ed", "Frost: 0 of 3").tap()
    rung = phone.get_by_role("button", name="Set frost to 2")
    expect(rung).to_be_visible()
    assert (
        save.read_bytes() == before
        and phone.evaluate("e => e.offsetHeight", rung.element_handle()) >= 44
    )
    rung.click(delay=450)
    expect(outcome.get_by_text("Frost 0 → 2")).to_be_in_viewport()


def test_items_are_counted_chosen_and_edited(page, server):
    game = rulewright.load("srd/supplies").start()
    game.join("Ada", {"pack": [{"is": "torch", "lit": True}, "2 x torch", "20 x arrow"]})
    game.join("Bo")
    game.advance("20 min")
    game.save(save := server.folder / "game.json")
    visit(page, "/play?game=game.json")
    ada = region(page, "Ada")
    lines = ada.get_by_role("list", name="Pack").get_by_role("listitem")
    expect(lines).to_have_text(["torch (lit) Burn out in 40 min", "2 × torch", "20 × arrow"])

    with filling(page, "Hand over…", "Hand over", ada) as form:
        choose(form, "Item", "2 × torch")
        choose(form, "Friend", "Bo")
    expect(lines).to_have_text(["torch (lit) Burn out in 40 min", "torch", "20 × arrow"])
    with filling(page, "Edit pack", "Apply", ada) as form:
        form.get_by_label("How many: arrow").fill("12")
        form.get_by_text("torch (lit)").click()
        form.get_by_role("checkbox", name="Lit").first.click()
    expect(lines).to_have_text(["torch 40 min left", "torch", "12 × arrow"])
    assert rulewright.resume(save)["Bo"]["pack"] == ["torch"]


def test_the_world_a_time_of_day_the_gms_dice_and_a_check(page, server):
    game = rulewright.load("foe/camp").start(seed=1, starts="22:00")
    game.set({"climate": "mountain", "season": "summer", "food": 20})
    game.join("Ann", {"END": 6, "shelter": "cave"})
    game.save(save := server.folder / "game.json")
    visit(page, "/play?game=game.json")
    value(page, "The world", "Food: 20").click()
    press(page, "Change food…")
    form = page.get_by_role("dialog", name="Food of the world")
    fill(form, Food="12")
    press(form, "Apply")
    expect(value(page, "The world", "Food: 12")).to_be_visible()

    fill(page, Or_until="22:20")
    press(page, "Pass time")
    expect(page.get_by_role("timer")).to_have_text("Day 1, 22:20")
    expect(page.get_by_label("Or until")).to_have_value("")

    press(page, "Players roll")
    press(page, "Roll…")
    rolls = page.get_by_role("dialog", name="Roll", exact=True)
    press(rolls, "d6")
    expect(rolls.get_by_role("status")).to_contain_text("GM")
    choose(rolls, "Who rolls", "Ann")
    press(rolls, "Attribute check…")
    fill(rolls, Score="endurance")
    press(rolls, "Roll attribute check")
    throw(page, 1, ["Ann, roll d100", "needing 60"], 61)
    expect(rolls.get_by_role("status")).to_contain_text("failure")
    assert rulewright.resume(save).shared["food"] == 12


HELD_UP = """
import pathlib, sys, time
from rulewright.cli.main import main
from rulewright.web.workbench.play.dice import RealDice

def play(self, game, play=RealDice.play):
    while not (self.is_stopped or pathlib.Path(sys.argv[2], "go").exists()):
        time.sleep(0.05)
    return play(self, game)

RealDice.play = play
main()
"""


def test_a_long_command_can_be_stopped(page, server):
    server.stop()
    server.start(HELD_UP)
    save = open_game(page, server, LEDGE, {"Ann": {}}, {"air": -5})
    before = save.read_bytes()
    try:
        press(page, "Pass 8 h")
        press(page, "Stop")
        expect(region(page, "Outcome")).to_contain_text("Pass 8 h: stopped. Nothing changed.")
        assert save.read_bytes() == before
    finally:
        (server.folder / "go").touch()
    press(page, "Pass 1 h")
    expect(page.get_by_role("timer")).to_have_text("1:00")


def test_half_done_work_and_a_death_outlast_a_reload(page, server):
    def reload_with(typed):
        page.wait_for_function("text => JSON.stringify(localStorage).includes(text)", arg=typed)
        page.reload()
        connected(page)

    open_game(page, server, LEDGE, {"Ann": {"frost": 2}}, {"air": -5})
    dialog, outcome = page.get_by_role("dialog"), region(page, "Outcome")
    for opener, label, typed in (
        ("Chances…", "For the next", "95 min"),
        ("Look into Ann", "Look up", "warmth - 7"),
    ):
        press(page, opener)
        dialog.get_by_label(label).fill(typed)
        reload_with(typed)
        press(page, opener)
        expect(dialog.get_by_label(label)).to_have_value(typed)
        press(dialog, "Close")
        expect(dialog).to_have_count(0)

    fill(page, Or_until="someone has fallen")
    with filling(page, "Choose what to wait for", "Use this") as form:
        expect(form.get_by_role("combobox", name="About")).to_have_value("Fallen")
    expect(page.get_by_label("Or until")).to_have_value("anybody is fallen")
    press(page, "Real dice")
    press(page, "Pass time")
    dialog.get_by_label("Face rolled").fill("4")
    reload_with('\\"4\\"')
    press(page, "Pass time")
    expect(dialog.get_by_label("Face rolled")).to_have_value("4")
    press(dialog, "Enter")
    expect(outcome).to_contain_text("1 h passed.")

    page.reload()
    expect(outcome.get_by_role("alert")).to_contain_text("Ann: Fallen")
    press(page, "Noted")
    expect(outcome.get_by_role("alert")).to_have_count(0)
    reload_with("Noted stops")
    expect(region(page, "Ann")).to_contain_text("Nothing more happens")
    expect(outcome.get_by_role("alert")).to_have_count(0)
    press(page, "Undo")
    expect(outcome).to_contain_text("Took back: Pass up to a week, until anybody is fallen.")
    press(page, "Redo")
    expect(outcome.get_by_role("alert")).to_contain_text("Ann: Fallen")
