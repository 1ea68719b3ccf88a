"""The Odds view. Every figure is worked out here from the rules."""

import shutil

from playwright.sync_api import expect

import rulewright
from tests.support.browser.controls import MOOR, choose, connected, overflows, press, visit
from tests.support.browser.editor import ends_at, type_at_end
from tests.support.browser.play_view import fill, filling, region

# The sum wanders ever wider, and the list keeps every game apart.
WANDERING = """
name: wandering
show: [total]
state: {total: integer, path: list of integer}
triggers:
  step: {every: 1 min, do: [total += d6, path += d20]}
"""


def heights(page):
    """Where the two curves end. Less is higher."""
    lines = page.get_by_role("img", name="over time").locator("polyline").all()
    return [float(line.get_attribute("points").rpartition(",")[2]) for line in lines]


def test_a_house_rule_made_only_with_forms_shifts_the_curve(page, context, server):
    shutil.copy(MOOR, server.folder)
    visit(page, "/rules")
    choose(page, "Rules", "A night on the moor")
    fill(page, Name_of_the_house_rule="soft folk")
    press(page, "Make it")
    page.wait_for_url("**/rules?rules=soft+folk.yaml")
    connected(page)

    odds = context.new_page()
    visit(odds, page.get_by_role("link", name="Odds").last.get_attribute("href"))
    expect(odds.get_by_role("heading", name="Average of chill")).to_be_visible()
    choose(odds, "Set a value", "Temperature")
    fill(odds, Temperature="0", For_how_long="2 h", Question="chill > 0")
    # 5 °C under what a lowlander bears is a difficulty of 11. With grit 2, 12 faces of 20 pass,
    # and both rolls do in 36% of games.
    ends_at(odds, "64%", "64%", "0%")
    without, under = heights(odds)
    assert without == under

    # 15 °C under is a difficulty of 13, which 10 faces pass.
    with filling(page, "Peoples, lowlander, Coldest: 5 °C", "Apply") as form:
        fill(form, Coldest="15")
    ends_at(odds, "64%", "75%", "+11%")
    without, under = heights(odds)
    assert under < without
    odds.get_by_text("Every figure").click()
    first_roll = odds.get_by_role("row").filter(has=odds.get_by_text("1 h", exact=True))
    expect(first_roll.get_by_role("cell")).to_have_text(["40%", "50%"])

    # Four rolls in place of two.
    press(page, "Everything")
    page.get_by_label("Find").fill("cold_roll every pause")
    with filling(page, "Cold roll, how often: 1 h", "Apply") as form:
        fill(form, How_often="30 min")
    ends_at(odds, "64%", "93.75%", "+29.75%")
    odds.reload()
    connected(odds)
    ends_at(odds, "64%", "93.75%", "+29.75%")
    expect(region(odds, "Answer")).to_contain_text("These odds are exact.")

    # Text that is not saved yet counts too. With grit 7, 15 faces pass: 1 - (3/4)^4.
    type_at_end(odds, "  grit: {default: 7, max: 7")
    expect(region(odds, "Answer").get_by_role("alert")).to_be_visible()
    expect(odds.get_by_role("img", name="over time")).to_have_count(0)
    odds.keyboard.insert_text("}\ninputs: {lucky: {type: flag, default: no}}\n")
    ends_at(odds, "64%", "68.36%", "+4.36%")
    odds.reload()
    connected(odds)
    ends_at(odds, "64%", "68.36%", "+4.36%")
    choose(odds, "Set a value", "Lucky")
    odds.get_by_role("checkbox", name="Lucky").click()
    fill(odds, Question="lucky")
    ends_at(odds, "100%")
    expect(region(odds, "Answer")).to_contain_text("Without the house rule: Nothing is called")
    fill(odds, Question="2d6l")
    expect(region(odds, "Answer")).to_contain_text("is read as a unit")


def test_a_saved_game_is_followed_and_compared_without_its_own_house_rule(page, server):
    shutil.copy(MOOR, server.folder)
    (server.folder / "fast.yaml").write_text(
        "name: fast\nextends: ./moor.yaml\nchange: {speed: 6 mph}\n"
    )
    game = rulewright.load(server.folder / "fast.yaml").start(seed=1)
    game.join("Wren", {"marching": True})
    game.join("Bram")
    game.save(server.folder / "trek.json")
    page.set_viewport_size({"width": 375, "height": 700})
    visit(page, "/odds")
    expect(page.get_by_role("heading", name="Average of chill")).to_be_visible()
    choose(page, "Situation", "Saved game: trek")
    fill(page, For_how_long="10 h", Question="walked")
    ends_at(page, "30 mi", "60 mi", "+30 mi", "0 mi", "0 mi", "0 mi")
    assert not overflows(page)
    choose(page, "Who", "Wren")
    press(page, "Metric")
    ends_at(page, "48.28 km", "96.56 km", "+48.28 km")
    with rulewright.editing(server.folder / "trek.json") as game:
        game.set({"marching": False})
    ends_at(page, "0 km", "0 km", "0 km")

    fill(page, Question="extremities()")
    ends_at(page, "50%", "50%", "0%")
    choose(page, "Show", "The chance of nose")
    ends_at(page, "16.67%", "16.67%", "0%")


def test_a_slow_question_stalls_nothing_and_gives_way_to_the_next(page, context, server):
    (server.folder / "wandering.yaml").write_text(WANDERING)
    visit(page, "/odds?situation=wandering.yaml&for=1 day&ask=sum(path) %2B total")
    answer = region(page, "Answer")
    # The exact odds are given up by themselves, for an estimate that is slow too.
    expect(answer).to_contain_text("Playing 200 games")
    other = context.new_page()
    visit(other, "/odds?situation=wandering.yaml&for=2 min")
    ends_at(other, "7")
    expect(answer).to_contain_text("Playing 200 games")

    press(answer, "Stop")
    expect(answer).to_contain_text("Stopped.")
    fill(page, For_how_long="2 h")
    expect(answer).to_contain_text("Estimated from 200 games.")
    press(answer, "Try for exact odds")
    press(answer, "Stop")
    expect(answer).to_contain_text("Estimated from 200 games.")
    press(answer, "Play 2,000 games")
    expect(answer).to_contain_text("Estimated from 2,000 games.")
    fill(page, For_how_long="1 day")
    expect(answer).to_contain_text("Working out the odds")
    fill(page, For_how_long="1 min")
    ends_at(page, "14")

    # The server must also stop by itself while it is at work.
    fill(page, For_how_long="1 day")
    expect(answer).to_contain_text("Working out the odds")
    server.restart()


def test_dice_with_very_many_totals_are_answered(page, server):
    visit(page, "/odds?situation=foe/exposure&ask=100d100")
    ends_at(page, "5,050")
