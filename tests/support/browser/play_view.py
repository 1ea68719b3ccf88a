"""What a GM does in the Play view."""

from contextlib import contextmanager

from playwright.sync_api import expect

import rulewright
from tests.support.browser.controls import press, visit


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def value(page, who, words):
    """A value on a card, such as `Speed: 3 mph`."""
    return region(page, who).get_by_role("button", name=words, exact=True)


def fill(within, **values):
    for label, typed in values.items():
        within.get_by_role("textbox", name=label.replace("_", " "), exact=True).fill(typed)


@contextmanager
def filling(page, opener, submit, within=None):
    """Open a dialog, and at the end submit it and see it close."""
    press(within or page, opener)
    dialog = page.get_by_role("dialog")
    yield dialog
    press(dialog, submit)
    expect(dialog).to_have_count(0)


def throw(page, number, asked, face):
    dialog = page.get_by_role("dialog", name="Roll the dice")
    prompt = dialog.get_by_role("status")
    expect(prompt).to_contain_text(f"Die {number}")
    for words in asked:
        expect(prompt).to_contain_text(words)
    expect(dialog.get_by_label("Face rolled")).to_be_focused()
    page.keyboard.type(str(face))
    page.keyboard.press("Enter")


def open_game(page, server, rules, party, shared=None):
    """Save `game.json` under a ruleset of this text, and open it."""
    (server.folder / "rules.yaml").write_text(rules, "utf-8")
    game = rulewright.load(server.folder / "rules.yaml").start(seed=1)
    if shared:
        game.set(shared)
    for name, given in party.items():
        game.join(name, given)
    game.save(server.folder / "game.json")
    visit(page, "/play?game=game.json")
    return server.folder / "game.json"
