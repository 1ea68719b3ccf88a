"""New rules that are made with forms alone. Each ends with figures that were worked by hand."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import rulewright
from rulewright import Quantity
from tests.support.browser.controls import MOOR, choose, overflows, press, visit
from tests.support.browser.editor import told, unfold
from tests.support.browser.play_view import fill, filling, region


@contextmanager
def new(page, noun):
    press(page, "New…")
    press(page, f"New {noun}")
    form = page.get_by_role("dialog", name=f"New {noun}")
    yield form
    assert not overflows(page)
    press(form, "Add it")
    expect(page.get_by_role("dialog")).to_have_count(0)


def find(form, field, words, name):
    """The thing that is meant has to be the first that is offered."""
    form.get_by_role("searchbox", name=field, exact=True).fill(words)
    first = form.get_by_role("button", name="Choose ").first
    expect(first).to_have_accessible_name(f"Choose {name}")
    first.click()


def type_in(form, field, words):
    form.get_by_role("textbox", name=field, exact=True).fill(words)


def aim(form, row, words, name, how, amount):
    find(form, row, words, name)
    choose(form, f"{row}, {name}: how", how)
    type_in(form, f"{row}, {name}: {how.lower()}", amount)


@pytest.fixture
def ours(page, server):
    shutil.copy(MOOR, server.folder)
    (server.folder / "ours.yaml").write_text("name: ours\nextends: ./moor.yaml\n")
    visit(page, "/rules?rules=ours.yaml")
    return server.folder / "ours.yaml"


def test_being_wet_and_a_warming_potion_reach_the_game_with_no_yaml(page, server):
    save = server.folder / "Tom & Ann.json"
    game = rulewright.load("foe/exposure").start(seed=1)
    game.join("Ann", {"temperature": "2 °C", "wearing": ["robe"]})
    game.save(save)
    link = "/rules?rules=foe/exposure&game=Tom+%26+Ann.json"
    visit(page, link)
    expect(region(page, "The game")).to_contain_text("Your first change makes a house rule")
    with new(page, "effect") as form:
        fill(form, Name="Wet")
        choose(form, "When it holds", "While it is switched on")
        aim(form, "Change 1", "10 degrees colder", "Felt in cold", "Lower it by", "10")
        expect(form.get_by_role("group", name="Change 1")).to_contain_text("Now 7 °C for Ann")
    expect(region(page, "The game")).to_contain_text("is played under this house rule")

    # The game's old link leads to the same file, here on a phone.
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, link)
    with new(page, "effect") as form:
        fill(form, Name="Warming potion")
        choose(form, "When it holds", "For a time")
        fill(form, How_long="0 min")
        type_in(form, "An action that starts it (optional)", "Drink a potion")
        aim(form, "Change 1", "warms", "Worn warmth", "Raise it by", "15")
        press(form, "Add it")
        expect(form.get_by_role("alert")).to_contain_text("would last for no time")
        fill(form, How_long="1 h")
    expect(told(page)).to_contain_text("Warming potion, and the action Drink a potion")
    assert [file.name for file in server.folder.glob("*.yaml")] == ["Tom & Ann house rules.yaml"]

    # A robe adds 5 degrees. A pony rolls from 5 °C down, at −2 for each degree below zero.
    def ann():
        return [game["Ann"][name] for name in ("felt_in_cold", "is_cold", "cold_modifier")]

    game = rulewright.resume(save)
    assert ann() == [Quantity(7, "°C"), False, 0]
    game.set({"wet": True}, "Ann")
    assert ann() == [Quantity(-3, "°C"), True, -6]
    game.do("drink_a_potion", who="Ann")
    game.advance("59 min")
    assert ann() == [Quantity(12, "°C"), False, 0]
    game.advance("1 min")
    assert ann() == [Quantity(-3, "°C"), True, -6]


def test_a_game_that_is_not_under_the_house_rule_is_offered_it(page, server, ours):
    game = rulewright.load(server.folder / "moor.yaml").start(seed=1)
    game.join("Ann")
    game.save(server.folder / "game.json")
    ours.write_text("name: ours\nextends: ./moor.yaml\nchange: {speed: 4 mph}\n")
    visit(page, "/rules?rules=ours.yaml&game=game.json")
    press(page, "Use it in that game")
    expect(region(page, "The game")).to_contain_text("is played under this house rule")
    assert rulewright.resume(server.folder / "game.json")["Ann"]["speed"] == Quantity(4, "mph")


def test_an_input_a_trigger_and_an_action(page, ours):
    with new(page, "input") as form:
        fill(form, Name="By a fire")
    with new(page, "trigger") as form:
        fill(form, Name="Rest by the fire")
        choose(form, "When it happens", "Again and again")
        fill(form, How_often="-5 min")
        find(form, "Only while 1", "fire", "By a fire")
        choose(form, "Step 1", "Change a value")
        find(form, "Step 1: find what", "hp", "Hp")
        choose(form, "Step 1, Hp: how", "Raise it by")
        type_in(form, "Step 1, Hp: raise it by", "2")
        press(form, "Add it")
        expect(form.get_by_role("alert")).to_be_visible()
        assert "triggers" not in ours.read_text()
        fill(form, How_often="20 min")

        # All that was typed and chosen is there again after a reload.
        page.wait_for_function("Object.values(localStorage).includes('\"20 min\"')")
        page.reload()
        press(page, "New…")
        press(page, "New trigger")
        expect(form).to_contain_text("has been put back")
    with new(page, "action") as form:
        fill(form, Name="Swig")
        find(form, "Allowed only if 1", "brandy", "Brandy")
        type_in(form, "Allowed only if 1, Brandy: own value", "3")
        choose(form, "Step 1", "Change a value")
        find(form, "Step 1: find what", "brandy", "Brandy")
        choose(form, "Step 1, Brandy: how", "Lower it by")
        type_in(form, "Step 1, Brandy: lower it by", "3")
        choose(form, "Step 2", "Write in the log")
        type_in(form, "Step 2: words", 'It burns: "{ouch}"')

    game = rulewright.load(ours).start(seed=1)
    game.join("Ann", {"by_a_fire": True})
    game.join("Bo")
    game.advance("1 h")
    assert [game[name]["hp"] for name in game] == [8 + 3 * 2, 8]
    game.do("swig", who="Ann")
    assert game["Ann"]["brandy"] == Quantity(4 - 3, "fl oz")
    assert any("It burns: '{ouch}'" in entry.text for entry in game.log)
    with pytest.raises(rulewright.RefusedError):
        game.do("swig", who="Ann")


def test_a_level_another_penalty_a_column_and_a_table(page, ours):
    unfold(page, "Chill")
    row = "Chill, level 1: change"
    with filling(page, "Penalties and bonuses of Chill, level 1", "Apply") as form:
        type_in(form, f"{row} 1, Grit: lower it by", "speed -1")
        press(form, "Apply")
        expect(form.get_by_role("alert")).to_contain_text("To change something else")
        type_in(form, f"{row} 1, Grit: lower it by", "2")
        aim(form, f"{row} 2", "difficulty", "Difficulty", "Raise it by", "3")
    with filling(page, "Add a level to Chill", "Add it") as form:
        fill(form, Name="Frozen stiff")
        aim(form, "Change 1", "difficulty", "Difficulty", "Raise it by", "5")
    with new(page, "column") as form:
        choose(form, "Table", "Garments")
        fill(form, Name="Price")
        choose(form, "What it holds", "A whole number")
        type_in(form, "Usual value, as integer", "7")
    with new(page, "table") as form:
        fill(form, Name="Omens")
        choose(form, "What it lists", "Results to roll")
        fill(form, Results="a crow\nfog: thick\n\na crow, again\n")

    rules = rulewright.load(ours)
    at_level = rules.query("grit", "difficulty")
    assert [[*at_level({"chill": n})] for n in (0, 1, 5)] == [[2, 10], [0, 13], [0, 18]]
    assert (
        rules.evaluate("sum(item.price for item in wearing)", {"wearing": ["fur coat"] * 2}) == 14
    )
    omens = rules.describe("omens")["definitions"][0]["written"]["rows"]
    assert omens == ["a crow", "fog: thick", "a crow, again"]


def test_steps_that_roll_and_branch(page, ours):
    def raise_by(step, name, amount):
        choose(form, step, "Change a value")
        find(form, f"{step}: find what", name, name)
        choose(form, f"{step}, {name}: how", "Raise it by")
        type_in(form, f"{step}, {name}: raise it by", amount)

    with new(page, "action") as form:
        fill(form, Name="Ford the river")
        choose(form, "Step 1", "Roll a check")
        find(form, "Step 1: find the check", "endure", "Endure")
        type_in(form, "Step 1, Endure: dc", "12")
        raise_by("Step 1, Endure, on failure, step 1", "Chill", "1d2")
        choose(form, "Step 2", "It depends")
        find(form, "Step 2, condition 1", "chill", "Chill")
        type_in(form, "Step 2, condition 1, Chill: own value", "2")
        choose(form, "Step 2, if so, step 1", "Roll on a table")
        find(form, "Step 2, if so, step 1: find the table", "extrem", "Extremities")

    # With grit 2, a difficulty of 12 needs a 10. On the table, 3 is the nose.
    game = rulewright.load(ours).start()
    for name, dice, chill in (("Ann", [10], 0), ("Bo", [9, 1], 1), ("Cy", [9, 2, 3], 2)):
        game.join(name)
        entries = game.do("ford_the_river", who=name, dice=dice)
        assert game[name]["chill"] == chill
        assert any(entry.kind == "say" and "nose" in entry.text for entry in entries) == (
            chill == 2
        )
