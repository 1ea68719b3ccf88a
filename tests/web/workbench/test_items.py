"""Each view, under rules whose items have state and clocks."""

from playwright.sync_api import expect

import rulewright
from tests.support import pack
from tests.support.browser.controls import choose, visit
from tests.support.browser.editor import unfold
from tests.support.browser.play_view import filling, region
from tests.support.pack import LIT_TORCH, WORN_CLOAK


def test_a_form_keeps_the_state_and_clocks_of_items(page, server):
    pack.write(server.folder)
    save = server.folder / "game.json"
    pack.two_torches(rulewright.load(server.folder / "more.yaml")).save(save)
    visit(page, "/play?game=game.json")
    lines = region(page, "Ada").get_by_role("list", name="Pack").get_by_role("listitem")
    first, second = "torch (lit) Burn out in 20 min", "torch (lit) Burn out in 1 h"
    expect(lines).to_have_text([first, second, "cloak (wear 2)", "3 × arrow"])

    with filling(page, "Edit Ada", "Apply") as form:
        form.get_by_text("State and tracks").click()
        form.get_by_role("button", name="Remove torch (lit)").last.click()
        choose(form, "Pack: add", "arrow")
        expect(form.get_by_role("button", name="Remove arrow")).to_have_count(2)
    expect(lines).to_have_text([first, "cloak (wear 2)", "4 × arrow"])
    game = rulewright.resume(save)
    assert game["Ada"]["pack"][:2] == [LIT_TORCH, WORN_CLOAK]
    assert [due.seconds for due in game.upcoming] == [20 * 60]

    visit(page, '/odds?rules=more.yaml&ask=worn.wear&given={"worn":{"is":"cloak","wear":"2"}}')
    expect(page.get_by_text("cloak (wear 2)")).to_be_visible()
    page.wait_for_load_state("networkidle")  # the server complains of a request that is cut short
    visit(page, "/rules?rules=more.yaml")
    unfold(page, "Stranger")
    expect(page.locator('[data-place="stranger.rows"]')).to_contain_text("bandits")
    unfold(page, "Sky")
    expect(page.locator('[data-place="sky.weights.rain"]')).to_have_text("2")
