"""One press is one command, and nothing that is typed is lost."""

from playwright.sync_api import expect

import rulewright
from tests.support.browser.controls import MOOR, connected, press, visit
from tests.support.browser.play_view import fill, open_game, region

RULES = MOOR.read_text("utf-8")


def ten_minutes(page):
    return page.get_by_role("button", name="Pass 10 min", exact=True)


def join_form(page):
    press(page, "Add a character")
    return page.get_by_role("dialog")


def name_in(form):
    return form.get_by_role("textbox", name="Name", exact=True)


def test_a_double_click_is_one_command(page, server):
    save = open_game(page, server, RULES, {"Wren": {}})
    ten_minutes(page).dblclick()
    press(page, "Pass 1 min")
    expect(page.get_by_role("timer")).to_contain_text("0:11")
    assert rulewright.resume(save).elapsed == 11 * 60


def test_a_form_outlasts_esc_a_reload_and_a_link_until_it_is_used_or_cancelled(page, server):
    open_game(page, server, RULES, {"Wren": {}})
    fill(join_form(page), Name="Ann")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    form = join_form(page)
    expect(name_in(form)).to_have_value("Ann")
    expect(form).to_contain_text("has been put back")

    fill(form, Name="Ann Lee")
    page.reload()
    visit(page, "/")
    page.go_back()
    connected(page)
    expect(name_in(join_form(page))).to_have_value("Ann Lee")
    press(form, "Add to the party")
    expect(region(page, "Ann Lee")).to_be_visible()
    expect(form).to_have_count(0)

    expect(name_in(join_form(page))).to_have_value("")
    fill(form, Name="Bo")
    press(form, "Cancel")
    expect(form).to_have_count(0)
    page.reload()
    expect(name_in(join_form(page))).to_have_value("")


def test_while_the_server_is_away_a_press_does_nothing_and_typing_is_kept(page, server):
    save = open_game(page, server, RULES, {"Wren": {}})
    form = join_form(page)
    fill(form, Name="A")
    server.stop()
    banner = page.get_by_text("Waiting for Rulewright to answer")
    expect(banner).to_be_visible()
    name_in(form).press("End")
    page.keyboard.type("nn\n")
    server.start()
    expect(banner).to_be_hidden()
    expect(name_in(join_form(page))).to_have_value("Ann")
    assert rulewright.resume(save).party == ["Wren"]
