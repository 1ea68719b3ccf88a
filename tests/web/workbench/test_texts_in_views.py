"""The views show a text with the figures in force, in the units that the reader has chosen."""

from playwright.sync_api import expect

from tests.support.browser.controls import press, visit
from tests.support.browser.play_view import open_game, region, value

DOZE = """
name: doze
extends: tao/sleep
change: {sleep_needed: 7 h, sleepers.text: "A whisper carries {earshot}."}
rules: {earshot: 10 ft}
"""


def test_a_sleepers_card_says_what_a_broken_night_costs(page, server):
    open_game(page, server, DOZE, {"Ash": {"asleep": True}})
    for words in ("had 7 h of", "no hit points", "no spells come back", "the GM's to decide"):
        expect(region(page, "Ash")).to_contain_text(words)
    for words in ("Can heal: no", "Can regain spells: no", "AP left: 5 AP"):
        expect(value(page, "Ash", words)).to_be_visible()


def test_the_house_rules_view_follows_the_readers_units(page, server):
    (server.folder / "doze.yaml").write_text(DOZE, "utf-8")
    visit(page, "/rules?rules=doze.yaml")
    expect(page.locator("main")).to_contain_text("A whisper carries 10 ft.")
    press(page, "Metric")
    expect(page.locator("main")).to_contain_text("A whisper carries 3.048 m.")
