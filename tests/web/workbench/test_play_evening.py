"""An evening on the moor, from the first screen on. Every number is worked out from moor.yaml."""

import shutil

from playwright.sync_api import expect

import rulewright
from tests.support.browser.controls import MOOR, choose, connected, press, visit
from tests.support.browser.play_view import fill, filling, region, throw, value

CAREFUL = "name: careful\nextends: ./moor.yaml\npause_when: chill >= 3\n"


def gather(page):
    visit(page, "/")
    choose(page, "Rules", "A night on the moor")
    choose(page, "House rules", "careful.yaml")
    page.keyboard.press("Escape")
    fill(page, Name_of_the_game="evening")
    press(page, "Begin")
    page.wait_for_url("**/play?game=evening.json")
    connected(page)

    with filling(page, "Set…", "Apply") as form:
        fill(form, Temperature="23 °F")
    expect(region(page, "Everybody").get_by_label("Temperature")).to_have_value("-5")

    with filling(page, "Add the first character", "Add to the party") as form:
        expect(form.get_by_label("Temperature")).to_have_value("-5")
        fill(form, Name="Wren", Grit="7")
        for garment in ("fur coat", "wool cloak"):
            choose(form, "Wearing: add", garment)
            expect(form.get_by_role("button", name=f"Remove {garment}")).to_be_visible()
        press(form, "Remove fur coat")
        press(form, "Add to the party")
        expect(form.get_by_role("alert")).to_contain_text("Grit")
        fill(form, Grit="3")
    with filling(page, "Add a character", "Add to the party") as form:
        fill(form, Name="Bram")
        choose(form, "Folk", "hill folk")

    # Hill folk bear exactly -5 °C, until the wind takes off 3 more.
    expect(region(page, "Bram")).not_to_contain_text("Cold roll")
    with filling(page, "Edit Bram", "Apply") as form:
        fill(form, Wind="10")
    expect(region(page, "Bram").get_by_role("list", name="Falls due")).to_have_text(
        "Cold roll in 1 h"
    )


def test_an_evening_with_real_dice_and_a_restart(page, server):
    shutil.copy(MOOR, server.folder)
    (server.folder / "careful.yaml").write_text(CAREFUL)
    save, clock = server.folder / "evening.json", page.get_by_role("timer")
    gather(page)
    expect(value(page, "Wren", "Hp: 9")).to_be_visible()

    press(page, "Real dice")
    fill(page, How_long="5 h")
    before = save.read_bytes()
    press(page, "Pass time")
    dice = page.get_by_role("dialog")
    # In her cloak Wren feels 0 °C, so the difficulty is 11, less her grit.
    throw(page, 1, ["Wren, roll d20", "needing 8"], 21)
    expect(dice.get_by_role("alert")).to_have_text("A d20 shows 1 to 20.")
    throw(page, 1, ["Wren"], 17)
    expect(dice).to_contain_text("rolled 17 on d20")
    press(dice, "Take back a die")
    throw(page, 1, ["Wren"], 7)
    expect(dice).to_contain_text("reaches chill 1, Shivering")
    expect(dice).not_to_contain_text("Bram Cold roll")
    throw(page, 2, ["Bram, roll d20", "needing 8"], 8)
    throw(page, 3, ["Wren, roll d20", "needing 9"], 1)
    throw(page, 4, ["Wren, roll d6"], 3)
    assert save.read_bytes() == before
    throw(page, 5, ["Bram"], 20)

    expect(clock).to_have_text("2:00")
    paused = region(page, "Time").get_by_role("status")
    expect(paused).to_contain_text("Wren Time stops: chill is at least 3.")
    expect(value(page, "Wren", "Chill: 3 of 4")).to_be_visible()
    expect(region(page, "Wren").locator(".rw-reached")).to_have_count(3)
    effects = region(page, "Wren").get_by_role("list", name="In effect").get_by_role("listitem")
    expect(effects).to_contain_text(["Shivering", "Stumbling", "Frostbitten"])
    expect(region(page, "Log")).to_contain_text("bitten gains nose")

    value(page, "Wren", "Speed: 1.5 mph").click()
    why = page.get_by_role("dialog", name="Look into Wren")
    why.get_by_text("from Stumbling").click()
    expect(why).to_contain_text("Chill: 3")
    page.keyboard.press("Escape")
    press(page, "Metric")
    expect(value(page, "Bram", "Speed: about 4.83 km/h")).to_be_visible()

    refused = region(page, "Bram").get_by_role("button", name="Sip")
    expect(refused).to_be_disabled()
    expect(region(page, "Bram").locator(".rw-reason")).to_contain_text("chill is above 0")
    press(region(page, "Wren"), "Sip")
    expect(value(page, "Wren", "Chill: 2 of 4")).to_be_visible()
    press(page, "Take Bram out of the party")
    expect(region(page, "Bram")).to_have_count(0)

    # The open page finds the new server by itself.
    with page.expect_event("load"):
        server.restart()
    connected(page)
    expect(clock).to_have_text("2:00")
    expect(value(page, "Wren", "Chill: 2 of 4")).to_be_visible()
    expect(region(page, "Log")).to_contain_text("rolled 7 on d20")
    press(page, "Undo")
    expect(value(page, "Bram", "Hp: 8")).to_be_visible()
    press(page, "Undo")
    expect(value(page, "Wren", "Chill: 3 of 4")).to_be_visible()

    # It still asks for real dice, and a command that is left changes nothing, and keeps its face.
    before = save.read_bytes()
    press(page, "Next, in 1 h")
    throw(page, 1, ["Wren"], 2)
    expect(dice).to_contain_text("Die 2")
    press(dice, "Close")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert save.read_bytes() == before
    press(page, "Drop them")
    press(page, "Pass 1 h")
    throw(page, 1, ["Wren"], 9)
    expect(dice).to_contain_text("Die 2")
    press(dice, "Roll the rest for me")
    expect(clock).to_have_text("3:00")
    expect(paused).to_have_count(0)

    wren = rulewright.resume(save)["Wren"]
    assert (wren["chill"], wren["bitten"], wren["wearing"]) == (3, ["nose"], ["wool cloak"])
    visit(page, "/")
    expect(region(page, "Saved games")).to_contain_text("Wren, Bram · 3 h in")
