"""Asking, tuning and ranking in the Odds view, with no formula. `ford.py` has the rules."""

import re

from playwright.sync_api import expect

import rulewright
from tests.support.browser.controls import choose, connected, overflows, press, visit
from tests.support.browser.editor import ends_at
from tests.support.browser.ford import ford
from tests.support.browser.play_view import fill, filling, region


def titled(page, words):
    expect(region(page, "Answer").get_by_role("heading")).to_have_text(words)


def enter(page, label, typed):
    """Narrow a list by typing, and take what is left."""
    page.get_by_role("combobox", name=label, exact=True).focus()
    page.keyboard.press("Control+a")
    page.keyboard.type(typed)
    expect(page.get_by_role("option")).to_have_count(1)
    page.keyboard.press("Enter")


def reload(page):
    page.reload()
    connected(page)


def test_what_is_listed_is_what_applies_and_nothing_is_lost(page, server):
    ford(server.folder)
    visit(page, "/odds?game=game.json&for=2+h")
    titled(page, "Chance that a character is swept")
    # Ada fails on 4 faces of 10, or 6 in the flood, and Bo on one fewer. Each rolls twice.
    ends_at(page, "64%", "84%", "+20%", "51%", "75%", "+24%")
    situation = region(page, "Situation")
    situation.get_by_role("button", name="Remove").click()
    ends_at(page, "64%", "51%")
    expect(situation).to_contain_text("The game itself is played under flood")
    reload(page)
    ends_at(page, "64%", "51%")

    choose(page, "Whose", "Everybody")
    titled(page, "Chance that everybody is swept")
    ends_at(page, "32.64%")
    choose(page, "Whose", "How many")
    ends_at(page, "1.15")
    enter(page, "About", "drop")
    choose(page, "Whose", re.compile("^Bo"))
    choose(page, "Comparison", "Includes")
    expect(region(page, "Answer")).to_contain_text("Give a value")
    fill(page, Value="hat")
    ends_at(page, "43.75%")

    enter(page, "Set a value", "wat")
    expect(page.get_by_role("textbox", name="Water")).to_have_value("-2")
    fill(page, Water="15")
    choose(page, "Situation", "A blizzard on the pass")
    expect(situation).to_contain_text("Water: 15 °C. Not used")
    choose(page, "Situation", "Saved game: game")
    expect(page.get_by_role("textbox", name="Water")).to_have_value("15")
    titled(page, "Chance that Bo’s dropped includes hat")
    visit(page, "/")
    page.get_by_role("navigation").get_by_role("link", name="Odds").click()
    titled(page, "Chance that Bo’s dropped includes hat")
    expect(page.get_by_role("textbox", name="Water")).to_have_value("15")

    fill(page, Question="swept >")
    expect(page.get_by_role("alert")).to_be_visible()
    fill(page, Question="")
    expect(region(page, "Answer")).to_contain_text("Choose what to ask about")
    expect(page.get_by_role("alert")).to_have_count(0)
    reload(page)
    expect(region(page, "Answer")).to_contain_text("Choose what to ask about")
    expect(page.get_by_role("textbox", name="Question")).to_have_value("")
    fill(page, Question="is anyone carried downstream?")
    titled(page, "Chance that anybody is swept")
    ends_at(page, "0%", "0%", "0%")


def test_a_large_party_has_a_colour_each_and_state_is_set_only_for_the_start(page, server):
    ford(server.folder)
    names = ["Ada", "Bo", "Cy", "Dee", "Eve", "Finn", "Gus", "Hal"]
    with rulewright.editing(server.folder / "game.json") as game:
        for name in names[2:]:
            game.join(name)
    visit(page, "/odds?game=game.json&for=1+h")
    answer = region(page, "Answer")
    expect(answer.get_by_role("listitem")).to_have_text(
        [*names, "Without the house rule", "With it"]
    )
    lines = answer.locator("polyline:not(.rw-without)")
    assert len(set(lines.evaluate_all("all => all.map(at => getComputedStyle(at).stroke)"))) == 8

    enter(page, "Set a value", "swe")
    expect(region(page, "Situation")).to_contain_text("at the start. It may then change.")
    fill(page, For_how_long="all night")
    expect(answer.get_by_role("alert")).to_contain_text("“For how long” must be a length of time")


def test_a_figure_that_matters_is_tuned_and_kept_on_a_phone(page, server):
    ford(server.folder)
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, "/odds?situation=game.json&for=2+h")
    matters, tuning = region(page, "What matters most"), region(page, "Tune to a target")
    expect(matters).to_contain_text("Choose one character under Who")
    choose(page, "Who", "Ada")
    expect(matters).to_contain_text("the chance that Ada is swept")
    press(matters, "Find out")
    expect(matters).to_contain_text(
        "lowered most, to 40.00%, by “Slip, every: 1 h 6 min in place of 1 h”"
    )
    assert not overflows(page)
    press(matters, "Tune Current: 5 in place of 4")
    expect(tuning.get_by_role("textbox", name="To", exact=True)).to_have_value("8")
    fill(tuning, Target="1 in 5")
    page.wait_for_url("**target=1+in+5*")
    reload(page)
    press(tuning, "Find the value")
    expect(tuning).to_contain_text("Nearest to 20%: Current at 1 gives 19.00%.")
    assert not overflows(page)

    with filling(page, "Keep it as a house rule", "Keep it") as form:
        fill(form, Name_of_the_house_rule="flood")
        press(form, "Keep it")
        expect(form).to_contain_text("That name is taken.")
        fill(form, Name_of_the_house_rule="Low water")
    ends_at(page, "64%", "19%", "−45%")
    expect(tuning).not_to_contain_text("Nearest")
    press(page, "Undo that")
    ends_at(page, "64%")
    assert not (server.folder / "Low water.yaml").exists()
    press(page, "Undo that")
    ends_at(page, "64%", "19%", "−45%")
