"""The House rules view, over moor.yaml."""

import shutil

import pytest
from playwright.sync_api import expect

import rulewright
from tests.support.browser.controls import MOOR, choose, connected, overflows, press, visit
from tests.support.browser.editor import editor, take_back, told, type_at_end, unfold
from tests.support.browser.play_view import fill, filling, region

OURS = (
    "# Agreed in March\r\nname: ours\r\nextends: ./moor.yaml\r\n\r\n"
    "change:\r\n  speed: previous * 2   # we ride\r\n\r\n"
    "examples:\r\n  riding: {expect: {speed: 6 mph}}"
)


@pytest.fixture
def ours(page, server):
    shutil.copy(MOOR, server.folder)
    (server.folder / "ours.yaml").write_bytes(OURS.encode())
    visit(page, "/rules?rules=ours.yaml")
    expect(region(page, "Examples").get_by_role("status")).to_have_text("1 of 1 pass.")
    return server.folder / "ours.yaml"


def test_forms_write_the_file_and_leave_the_rest_as_it_was(page, ours):
    press(page, "US")
    # By keyboard alone, which comes back to the same cell.
    page.get_by_role("button", name="Peoples, lowlander, Coldest: 41 °F").focus()
    page.keyboard.press("Enter")
    coldest = page.get_by_role("dialog").get_by_label("Coldest")
    expect(coldest).to_be_focused()
    coldest.fill("5 kg")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("kg")
    assert ours.read_bytes() == OURS.encode()
    coldest.fill("32")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Coldest: 32 °F, changed")).to_be_focused()

    with filling(page, "Add a row to Peoples", "Add the row") as form:
        fill(form, Name="fen folk", Coldest="2 °C")
        choose(form, "Hardy", "yes")
    press(page, "Thresholds")
    with filling(page, "Speed: 3 mph * 2, changed", "Apply") as form:
        expect(form.get_by_role("textbox")).to_have_value("previous * 2")
        fill(form, Speed="previous * 3")
    assert ours.read_bytes().decode() == OURS.replace(
        "* 2   # we ride\r\n",
        "* 3   # we ride\r\n  peoples.rows.lowlander.coldest: 32 °F\r\n\r\n"
        "add:\r\n  peoples.rows.fen folk: {coldest: 2 °C, hardy: yes}\r\n",
    )
    expect(editor(page)).to_contain_text("fen folk")
    examples, difference = region(page, "Examples"), region(page, "Difference from the base")
    expect(examples.get_by_role("status")).to_have_text("0 of 1 pass.")
    expect(examples).to_contain_text("Speed should be 6 mph, and is 9 mph.")
    expect(examples).to_contain_text("of the base's examples now end differently")
    expect(difference.locator("del")).to_have_text(["3 mph", "5 °C"])
    expect(difference.locator("ins").nth(1)).to_have_text("32 °F")

    take_back(page, "changed Peoples, lowlander, coldest")
    expect(difference.get_by_role("listitem")).to_have_count(2)
    press(page, "Tables")
    with filling(page, "Peoples, fen folk", "Remove this row"):
        pass
    assert ours.read_bytes().decode() == OURS.replace("* 2", "* 3")

    unfold(page, "Extremities")
    with filling(page, "Add a row to Extremities", "Add the row") as form:
        fill(form, Roll_of_d6="6", Value="chin: the tip")
        press(form, "Add the row")
        expect(form.get_by_role("alert")).to_contain_text("Two rows cover 6.")
        form.get_by_label("4-6: toe").fill("4-5")
    rows = rulewright.load(ours).describe("extremities")["definitions"][0]["rows"]
    assert {row["name"]: row["cells"]["extremities"] for row in rows} == {
        "1-2": "ear",
        "3": "nose",
        "4-5": "toe",
        "6": "chin: the tip",
    }
    with_chin = ours.read_bytes()
    press(page, "Put all of Extremities back")
    expect(editor(page)).not_to_contain_text("chin")
    expect(told(page)).to_contain_text("Put all of Extremities back as it was.")
    press(page, "Undo that")
    expect(editor(page)).to_contain_text("chin")
    assert ours.read_bytes() == with_chin
    # Its three lines of the difference stand or fall together.
    take_back(page, "added Extremities, 6")
    expect(editor(page)).not_to_contain_text("chin")
    expect(told(page)).to_contain_text("and with it")
    assert ours.read_bytes().decode() == OURS.replace("* 2", "* 3")

    unfold(page, "Wind chill")
    with filling(page, "Add a row to Wind chill", "Add the row") as form:
        form.get_by_label("Key (mph)").fill("from 40")
        fill(form, Value="-12 °C")
        form.get_by_label("from 25:").fill("from 20")
    chills = rulewright.load(ours).query(*(f"wind_chill({n} mph)" for n in (19, 20, 40)))
    assert [one.value for one in chills(None)] == [-3, -8, -12]

    press(page, "Everything")
    unfold(page, "Thaw")
    with filling(page, "Thaw, steps: chill = 0 reset cold_roll", "Apply") as form:
        fill(form, Steps='chill -= 1\nsay "Warmer: {chill}"\n')
    steps = rulewright.load(ours).describe("thaw")["definitions"][0]["written"]["do"]
    assert steps == ["chill -= 1", 'say "Warmer: {chill}"']
    assert (ours.parent / "moor.yaml").read_bytes() == MOOR.read_bytes()


def test_errors_are_marked_as_they_are_typed_and_nobodys_text_is_lost(page, ours):
    state = region(page, "Text").get_by_role("status")
    type_at_end(page, "\n# 🥶\nremove: mileston")
    expect(page.locator(".rw-underlined")).to_have_text("mileston")
    expect(page.locator(".rw-remark")).to_contain_text("Did you mean milestone?")
    expect(state).to_have_text("Not saved")
    page.keyboard.type("e")
    expect(region(page, "Difference from the base")).to_contain_text("RemovedMilestone")
    expect(page.locator(".rw-underlined, .rw-remark")).to_have_count(0)
    assert ours.read_bytes() == OURS.encode()
    page.keyboard.press("Control+s")
    expect(state).to_have_text("Saved")
    assert ours.read_bytes().decode() == OURS + "\r\n# 🥶\r\nremove: milestone"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(editor(page)).not_to_be_focused()

    # With nothing unsaved, it follows another editor.
    ours.write_bytes(f"{OURS}\r\ntitle: Theirs".encode())
    expect(page.get_by_role("heading", level=1)).to_have_text("Theirs")

    type_at_end(page, " and mine")
    expect(page.get_by_role("heading", level=1)).to_have_text("Theirs and mine")
    theirs = f"{OURS}\r\ntitle: Theirs again".encode()
    ours.write_bytes(theirs)
    press(page, "Save")
    expect(page.locator(".rw-toast")).to_contain_text("has changed on disk")
    press(page, "Peoples, lowlander, Hardy: no")
    form = page.get_by_role("dialog")
    form.get_by_role("checkbox").click()
    press(form, "Apply")
    expect(form.get_by_role("alert")).to_contain_text("has changed on disk")
    press(form, "Cancel")
    assert ours.read_bytes() == theirs
    press(page, "Replace it with this one")
    expect(state).to_have_text("Saved")
    assert ours.read_bytes().endswith(b"Theirs and mine")

    type_at_end(page, "!")
    expect(state).to_have_text("Not saved")
    ours.write_bytes(theirs)
    press(page, "Load that version")
    expect(editor(page)).to_contain_text("Theirs again")
    press(page, "Undo that")
    expect(editor(page)).to_contain_text("Theirs and mine!")


def test_unsaved_text_outlasts_a_reload_a_link_and_a_restart(page, server, ours):
    def is_kept():
        expect(editor(page)).to_contain_text("remove: milestone")
        expect(state).to_have_text("Not saved")
        expect(region(page, "Difference from the base")).to_contain_text("RemovedMilestone")
        assert ours.read_bytes() == OURS.encode()

    asked, state = [], region(page, "Text").get_by_role("status")
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    type_at_end(page, "\nremove: milestone")
    is_kept()
    page.reload()
    is_kept()
    page.get_by_role("navigation").get_by_role("link", name="Home").click()
    page.wait_for_url(f"{server.url}/")
    connected(page)
    page.go_back()
    is_kept()

    server.stop()
    type_at_end(page, "  # typed with no server")
    expect(state).to_have_text("Not saved")
    with page.expect_event("load"):
        server.start()
    is_kept()
    press(page, "Save")
    expect(state).to_have_text("Saved")
    assert ours.read_bytes().decode() == OURS + "\r\nremove: milestone  # typed with no server"

    # A draft that was typed over an older file does not replace the newer one unasked.
    type_at_end(page, "!")
    expect(state).to_have_text("Not saved")
    visit(page, "/")
    ours.write_text("name: ours\nextends: ./moor.yaml\n")
    visit(page, "/rules?rules=ours.yaml")
    expect(editor(page)).to_contain_text("no server!")
    expect(region(page, "Text").get_by_role("alert")).to_contain_text("somewhere else")
    assert asked == []


def test_every_change_is_undone_and_redone_by_name(page, ours):
    with filling(page, "Peoples, lowlander, Coldest: 5 °C", "Apply") as form:
        fill(form, Coldest="8")
    changed = ours.read_bytes()
    type_at_end(page, "\n# a thought")
    expect(region(page, "Text").get_by_role("status")).to_have_text("Not saved")
    press(page, "Undo")
    expect(told(page)).to_contain_text("Took back: Edited the text.")
    assert ours.read_bytes() == changed

    page.reload()
    connected(page)
    press(page, "Undo")
    expect(told(page)).to_contain_text("Took back: Changed Peoples, lowlander, coldest to 8 °C.")
    expect(page.get_by_role("button", name="Peoples, lowlander, Coldest: 5 °C")).to_be_visible()
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_disabled()
    assert ours.read_bytes() == OURS.encode()
    press(page, "Redo")
    expect(told(page)).to_contain_text("Did again: Changed Peoples, lowlander, coldest to 8 °C.")
    press(page, "Redo")
    expect(editor(page)).to_contain_text("# a thought")
    assert ours.read_bytes() == changed + b"\r\n# a thought"


def test_the_editor_follows_the_system_going_dark(page, ours):
    def has_ink(test):
        ink = "getComputedStyle(document.querySelector('.cm-content')).color"
        page.wait_for_function(f"{ink}.match(/\\d+/g).slice(0, 3).every(part => part {test})")

    has_ink("< 100")
    page.emulate_media(color_scheme="dark")
    has_ink("> 150")
    page.emulate_media(color_scheme="light")
    has_ink("< 100")


def test_a_bundled_game_is_browsed_and_its_ruling_goes_into_a_new_file(page, server):
    page.set_viewport_size({"width": 375, "height": 700})
    visit(page, "/rules")
    page.get_by_role("link", name="Equestria, heat and cold").click()
    page.wait_for_url("**/rules?rules=foe%2Fexposure")
    connected(page)
    expect(page.get_by_role("table", name="Races")).to_be_visible()
    assert not overflows(page)
    press(page, "Rulings")
    page.get_by_label("Find").fill("exactly a threshold")
    expect(region(page, "The rules").get_by_role("heading").first).to_have_text("Past limit")
    assert list(server.folder.iterdir()) == []
    in_force = region(page, "The rules").get_by_role("listitem").filter(has_text="In force")
    expect(in_force).to_contain_text("a character rolls")
    page.get_by_role("button", name="Use this reading").click()
    expect(told(page)).to_contain_text("Took another reading of Past limit")
    page.wait_for_url("**/rules?rules=our-exposure.yaml")
    assert (server.folder / "our-exposure.yaml").read_text() == (
        "name: our-exposure\nextends: foe/exposure\n\nchange:\n  past_limit: gap > 0\n"
    )
    expect(in_force).not_to_contain_text("a character rolls")
    page.get_by_role("button", name="Go back to this").click()
    expect(in_force).to_contain_text("a character rolls")
    assert "past_limit" not in (server.folder / "our-exposure.yaml").read_text()

    # The time between cold checks is a threshold of its own, which is offered with the trigger.
    press(page, "Tables")
    page.get_by_label("Find").fill("cold checks")
    unfold(page, "Cold roll")
    with filling(page, "Cold interval: 30 min", "Apply", page.locator("details[open]")) as form:
        fill(form, Cold_interval="15")
    expect(page.locator("details[open]").get_by_text("15 min", exact=True)).to_be_visible()
    assert "cold_interval: 15 min" in (server.folder / "our-exposure.yaml").read_text()


def test_marks_that_arrive_late_undo_no_typing(page, ours):
    held, is_slow = [], False

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda one: held.append((socket, one)) if is_slow else socket.send(one))

    page.route_web_socket("**/_nicegui_ws/**", relay)
    visit(page, "/rules?rules=ours.yaml")
    expect(region(page, "Examples").get_by_role("status")).to_be_visible()
    is_slow = True
    type_at_end(page, "\nremove: mile")
    while not any("no definition called" in message for _, message in held):
        page.wait_for_timeout(50)
    page.keyboard.insert_text("stone")
    is_slow = False
    for socket, message in held:
        socket.send(message)
    expect(region(page, "Difference from the base")).to_contain_text("RemovedMilestone")
    page.keyboard.insert_text("  # gone")
    press(page, "Save")
    expect(region(page, "Text").get_by_role("status")).to_have_text("Saved")
    expect(editor(page)).to_contain_text("remove: milestone  # gone")
    assert ours.read_bytes().decode() == OURS + "\r\nremove: milestone  # gone"


def test_a_long_table_is_drawn_a_part_at_a_time(page, server):
    rows = "".join(f"      item {number}: {{cost: 1}}\n" for number in range(400))
    text = f"name: shop\ntables:\n  wares:\n    columns: {{cost: integer}}\n    rows:\n{rows}"
    (server.folder / "shop.yaml").write_text(text)
    visit(page, "/rules?rules=shop.yaml")
    drawn = page.locator("table tbody tr")
    expect(drawn).to_have_count(301)
    page.get_by_text("Show more (99 left)").click()
    expect(drawn).to_have_count(400)
    expect(page.get_by_text("Show more")).to_be_hidden()


def test_names_keep_the_capitals_that_the_rules_give_them(page, server):
    rules = "name: ours\ntext: AP is spent to act.\nrules:\n  ap_limit: 7\n"
    (server.folder / "ours.yaml").write_text(rules, "utf-8")
    visit(page, "/rules?rules=ours.yaml")
    press(page, "Thresholds")
    press(page, "AP limit: 7")
    form = page.get_by_role("dialog", name="AP limit", exact=True)
    form.get_by_role("textbox", name="AP limit", exact=True).fill("8")
    press(form, "Apply")
    expect(page.get_by_text("Changed AP limit to 8.", exact=True)).to_be_visible()
