"""The first screen."""

from playwright.sync_api import expect

from tests.support.browser.controls import choose, connected, overflows, press, visit
from tests.support.browser.play_view import fill, filling, region


def test_a_game_is_begun_renamed_deleted_and_brought_back(page, server):
    page.set_viewport_size({"width": 390, "height": 750})
    visit(page, "/")
    expect(page.get_by_role("button", name="Begin", exact=True)).to_be_in_viewport()
    choose(page, "Rules", "foe/exposure")
    choose(page, "House rules", "Harsh winter")
    page.keyboard.press("Escape")
    fill(page, Name_of_the_game="Session #3", Begins_at="8 pm")
    page.reload()
    connected(page)
    expect(page.get_by_label("Name of the game")).to_have_value("Session #3")
    expect(region(page, "New game")).to_contain_text("Harsh winter")
    page.get_by_role("button", name="Begin", exact=True).dblclick()
    expect(page.get_by_role("heading", name="Session #3")).to_be_visible()
    page.wait_for_url("**/play?*")
    expect(page.get_by_role("timer")).to_have_text("Day 1, 20:00")

    visit(page, "/")
    games = region(page, "Saved games")
    expect(games).to_contain_text("heat and cold + Harsh winter")
    expect(page.get_by_label("Name of the game")).to_have_value("")
    with filling(page, "Rename Session #3", "Rename") as form:
        fill(form, New_name="Tom & Ann")
    expect(games.get_by_role("heading", level=3)).to_have_text("Tom & Ann")
    assert not overflows(page)

    press(page, "Delete Tom & Ann")
    expect(games).to_have_count(0)
    press(page, "Undo that")
    expect(page.get_by_role("status")).to_contain_text("Took back: Deleted “Tom & Ann”.")
    press(page, "Delete Tom & Ann")
    expect(games).to_have_count(0)
    page.reload()
    page.get_by_text("Deleted (1)").click()
    press(page, "Bring back Tom & Ann")
    expect(games).to_contain_text("Tom & Ann")
    assert [path.name for path in server.folder.glob("[!.]*")] == ["Tom & Ann.json"]


def test_a_house_rule_of_another_game_goes_when_the_game_is_changed(page):
    visit(page, "/?rules=foe/exposure&rules=foe/harsh-winter")
    form = region(page, "New game")
    expect(form).to_contain_text("Harsh winter")
    choose(page, "Rules", "srd/hazards")
    expect(form).not_to_contain_text("Harsh winter")
    page.get_by_role("combobox", name="House rules").locator("xpath=ancestor::label").click()
    expect(page.get_by_role("option")).to_have_text(["Supplies for fifth edition (srd/supplies)"])
