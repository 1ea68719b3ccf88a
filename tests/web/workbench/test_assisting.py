"""Help while typing: in the editor, and in the formula fields of each view."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browser.controls import MOOR, choose, connected, overflows, press, visit
from tests.support.browser.editor import editor, told, type_at_end, unfold
from tests.support.browser.firefox import CONTROL, END
from tests.support.browser.play_view import open_game, region

MARKUP = "<img src=x onerror=alert(1)>"
OURS = (
    "# 🥶🥶 Agreed in March\r\nname: ours\r\nextends: ./moor.yaml\r\n"
    "actions:\r\n  share:\r\n    given: {gulps: integer}\r\n    do: [hp += 1, chill -= 1]\r\n"
    f"rules:\r\n  felt_in_cold: {{is: felt, text: Inside the clothes. {MARKUP}}}\r\n"
)
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
# Keeps the server's replies back, until they are let go.
HOLD_REPLIES = """() => {
  const reply = assisting.reply;
  window.held = [];
  assisting.reply = (...given) => held.push(given);
  window.letGo = () => held.forEach((given) => (assisting.reply = reply)(...given));
}"""


@pytest.fixture
def ours(server):
    shutil.copy(MOOR, server.folder)
    (server.folder / "ours.yaml").write_bytes(OURS.encode())
    return server.folder / "ours.yaml"


def suggestions(page):
    return page.get_by_role("listbox", name="Suggestions")


def option(page, name):
    label = page.locator("div > code").and_(page.get_by_text(name, exact=True))
    return suggestions(page).get_by_role("option").filter(has=label)


def last_line(page):
    return editor(page).locator(".cm-line").last


def test_the_editor_suggests_explains_and_fixes(page, ours):
    visit(page, "/rules?rules=ours.yaml")
    keys = page.keyboard
    type_at_end(page, "  broken: gritt + 1 # 🥶\n  bitter: ")
    keys.type("cold")
    expect(option(page, "felt_in_cold")).to_contain_text(f"Inside the clothes. {MARKUP}")
    expect(option(page, "felt_in_cold")).to_contain_text("°C")
    expect(option(page, "grit")).to_have_count(0)
    option(page, "felt_in_cold").click()
    expect(last_line(page)).to_have_text("  bitter: felt_in_cold")
    expect(suggestions(page)).to_have_count(0)
    keys.press("Control+z")
    expect(last_line(page)).not_to_contain_text("felt_in_cold")
    keys.press("Control+y")
    keys.type(" < folk.")
    expect(option(page, "hardy")).to_be_visible()
    keys.press("ArrowDown")
    chosen = suggestions(page).get_by_role("option", selected=True)
    expect(chosen).to_contain_text("coldest")
    expect(editor(page)).to_have_attribute("aria-activedescendant", chosen.get_attribute("id"))
    keys.press("Enter")
    expect(last_line(page)).to_have_text("  bitter: felt_in_cold < folk.coldest")

    # A reply that comes after the cursor has gone elsewhere is dropped.
    page.evaluate(HOLD_REPLIES)
    keys.press("Control+Space")
    page.wait_for_function("held.some(([, found]) => found?.typed === 'coldest')")
    keys.press("Home")
    page.evaluate("letGo()")
    assert suggestions(page).count() == 0

    keys.press("ArrowUp")
    expect(region(page, "Text").get_by_role("alert")).to_have_text([re.compile("Write grit$")])
    keys.press("Control+.")
    keys.press("Enter")
    expect(editor(page)).to_contain_text("broken: grit + 1 # 🥶")
    expect(editor(page)).to_be_focused()
    expect(page.locator(".rw-fixes button")).to_have_count(0)

    page.reload()
    connected(page)
    expect(editor(page)).to_contain_text("broken: grit + 1 # 🥶")
    place = page.evaluate(
        """() => {
          const id = document.querySelector("div[data-assisted]").dataset.assisted;
          const view = getElement(+id).editor;
          return view.coordsAtPos(view.state.doc.toString().lastIndexOf("felt_in_cold") + 2);
        }"""
    )
    page.mouse.move(place["left"], place["top"] + 5, steps=3)
    expect(page.get_by_role("tooltip")).to_contain_text(f"Inside the clothes. {MARKUP}")
    expect(page.get_by_role("tooltip")).to_contain_text("By default: 10 °C")
    page.mouse.move(0, 0)
    expect(page.get_by_role("tooltip")).to_have_count(0)
    press(page, "Save")
    expect(region(page, "Text").get_by_role("status")).to_have_text("Saved")
    added = "  broken: grit + 1 # 🥶\r\n  bitter: felt_in_cold < folk.coldest"
    assert ours.read_bytes().decode() == OURS + added


def test_a_phone_gets_the_same_help_by_tapping_beside_the_odds(device, ours):
    page = device(**PHONE, color_scheme="dark").new_page()
    visit(page, "/odds?rules=ours.yaml")
    question = page.get_by_role("textbox", name="Question")
    expect(page.get_by_role("combobox", name="About", exact=True)).to_be_visible()
    question.fill("count(one for one in party if one.")
    question.press_sequentially("cold")
    option(page, "is_cold").tap()
    expect(question).to_have_value("count(one for one in party if one.is_cold")

    type_at_end(page, "  bitter: gritt")
    page.get_by_role("button", name="Write grit, on line 10").tap()
    expect(last_line(page)).to_have_text("  bitter: grit")
    told(page).get_by_role("button", name="Undo that").tap()
    expect(last_line(page)).to_contain_text("bitter: gritt")
    type_at_end(page, " + spe")
    page.get_by_role("button", name="Suggest what to type").tap()
    expect(option(page, "speed")).to_be_in_viewport(ratio=1)
    assert not overflows(page)
    option(page, "speed").tap()
    page.get_by_role("button", name="Explain the name").tap()
    expect(page.get_by_role("tooltip")).to_contain_text("rule speed: mph")


def test_the_fields_of_a_house_rule_know_what_is_in_reach(page, ours):
    visit(page, "/rules?rules=ours.yaml")
    keys, form = page.keyboard, page.get_by_role("dialog")
    press(page, "Everything")
    unfold(page, "Share")
    page.get_by_role("button", name="hp += 1").click()
    steps = form.get_by_role("textbox")
    steps.fill('say "🥶 it\'s cold"\nhp += ')
    keys.type("gul")
    expect(option(page, "gulps")).to_contain_text("integer")
    keys.press("Escape")
    expect(suggestions(page)).to_have_count(0)
    keys.press("Control+Space")
    expect(option(page, "gulps")).to_have_attribute("aria-selected", "true")
    keys.press("Enter")
    expect(steps).to_have_value('say "🥶 it\'s cold"\nhp += gulps')
    keys.press("Control+z")
    expect(steps).to_have_value('say "🥶 it\'s cold"\nhp += gul')
    keys.press("Control+Shift+z")
    keys.press("Escape")
    expect(form).to_have_count(0)
    page.get_by_role("button", name="hp += 1").click()
    expect(steps).to_have_value('say "🥶 it\'s cold"\nhp += gulps')
    press(form, "Cancel")
    expect(form).to_have_count(0)

    press(page, "New…")
    press(page, "New action")
    form.get_by_role("textbox", name="Name", exact=True).fill("Rest")
    choose(form, "Step 1", "Type a step")
    step = form.get_by_role("textbox", name="Step 1, typed")
    step.press_sequentially("reset cold")
    expect(suggestions(page).get_by_role("option")).to_have_count(1)
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(step).to_have_value("reset cold_roll")
    keys.press("Enter")
    expect(form).to_have_count(0)
    assert "reset cold_roll" in ours.read_text("utf-8")


def test_in_play_enter_submits_unless_a_suggestion_is_chosen(page, server):
    rules = MOOR.read_text("utf-8").replace("\nrules:\n", "\nrules:\n  gritty: grit > 3\n")
    open_game(page, server, rules, {"Ada": {"grit": 5}})
    keys, until = page.keyboard, page.get_by_role("textbox", name="Or until")
    until.press_sequentially("cold")
    option(page, "is_cold").click()
    expect(until).to_have_value("is_cold")
    press(page, "Chances…")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox", name="Or up to").fill("")
    keys.type("lad")
    expect(option(page, "laden")).to_contain_text("Weighed down.")
    press(dialog, "Close")
    expect(dialog).to_have_count(0)

    press(page, "Roll…")
    choose(dialog, "Who rolls", "Ada")
    dice = dialog.get_by_role("textbox", name="Other dice")
    dice.press_sequentially("100 * grit")
    expect(option(page, "gritty")).to_be_visible()
    keys.press("Enter")
    expect(dialog.get_by_role("status")).to_contain_text("500")
    expect(dice).to_have_value("100 * grit")
    expect(suggestions(page)).to_have_count(0)


def test_suggestions_are_taken_and_taken_back_in_firefox(server, ours, firefox_tab):
    tab, field = firefox_tab, "document.querySelector('input[aria-label=Question]')"
    tab.visit(f"{server.url}/odds?rules=ours.yaml")
    tab.sees("exact")
    tab.click("input[aria-label=Question]")
    tab.type("a", holding=CONTROL)
    tab.type("not cold")
    tab.click("[role=option]", "is_cold")
    tab.until(f"{field}.value === 'not is_cold'")
    tab.type("z", holding=CONTROL)
    tab.until(f"{field}.value === 'not cold'")
    tab.click(".cm-content")
    tab.type(END, holding=CONTROL)
    tab.type("  bitter: cold")
    tab.click("[role=option]", "felt_in_cold")
    tab.sees("bitter: felt_in_cold", ".cm-content")
