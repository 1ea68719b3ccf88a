"""Each view, under rules that share things and have a time of day."""

from playwright.sync_api import expect

import rulewright
from tests.support import hearth
from tests.support.browser.controls import choose, press, visit
from tests.support.browser.editor import ends_at, unfold
from tests.support.browser.play_view import fill, filling, open_game, region, throw, value


def test_every_view_opens_and_the_game_is_played(page, server):
    save = open_game(page, server, hearth.RULES, {"Ada": {}, "Bo": {"grit": 5}})
    world = region(page, "The world")
    expect(world.locator(".rw-value b")).to_have_text(["clear", "5 l", "nobody"])
    expect(region(page, "Ada").get_by_role("button", name="Melt snow")).to_have_count(0)
    with filling(page, "Edit the world", "Apply") as form:
        choose(form, "Leader", "Bo")
    with filling(page, "Edit Ada", "Apply") as form:
        expect(form.get_by_label("Leader")).to_have_count(0)
        choose(form, "Friend", "Bo")
    with filling(page, "Tend…", "Tend", region(page, "Ada")) as form:
        choose(form, "Patient", "Bo")
    press(page, "Undo")

    press(page, "Real dice")
    press(page, "Next, in 6 h")
    throw(page, 1, ["GM, roll d6"], 2)
    expect(page.get_by_role("timer")).to_have_text("Day 1, 6:00")
    expect(world.locator(".rw-value b")).to_have_text(["snow", "5 l", "Bo"])
    expect(world).to_contain_text("Snowfall")
    expect(value(page, "Bo", "Chill: 0")).to_be_visible()
    assert rulewright.resume(save)["Ada"]["friend"] == "Bo"
    press(page, "Players roll")
    press(world, "Melt snow")
    expect(region(page, "Outcome")).to_contain_text("The world Barrel 5 l → ")
    press(page, "Undo")
    expect(value(page, "The world", "Barrel: 5 l")).to_be_visible()

    visit(page, "/odds?game=game.json&for=1+h")
    expect(page.get_by_text("Plain words will do")).to_be_visible()  # and the first question
    fill(page, Question=hearth.ANYBODY_CHILLED)
    # In the snow Ada holds on 2 in 6, and Bo on 4 in 6.
    ends_at(page, "77.78%")
    (server.folder / "house.yaml").write_text("name: house\nextends: ./rules.yaml\n")
    visit(page, "/rules?rules=house.yaml")
    press(page, "Everything")
    unfold(page, "Dawn")
    expect(page.locator('[data-place="dawn.at"]')).to_have_text("6:00")
    visit(page, "/handbook?rules=rules.yaml")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("The trail is gone.")
