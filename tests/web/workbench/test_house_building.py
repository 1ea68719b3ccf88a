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
    visit(page, "/play?game=Tom+%26+Ann.json")
    wet = region(page, "Ann").get_by_role("switch")
    expect(wet).to_have_accessible_name("Wet")
    wet.click()
    expect(wet).to_be_checked()
    game = rulewright.resume(save)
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


def test_steps_lower_an_input_and_put_it_back(page, ours):
    with new(page, "trigger") as form:
        fill(form, Name="Weary")
        choose(form, "When it happens", "Again and again")
        fill(form, How_often="4 hours")
        choose(form, "Step 1", "Roll a check")
        press(form, "Choose Endure")  # the only one, which needs no search
        type_in(form, "Step 1, Endure: dc", "Difficulty")
        step = "Step 1, Endure, on failure, step 1"
        choose(form, step, "Change a value")
        find(form, f"{step}: find what", "grit", "Grit")
        choose(form, f"{step}, Grit: how", "Lower it by")
        type_in(form, f"{step}, Grit: lower it by", "1")
    difference = region(page, "Difference from the base")
    expect(difference).to_contain_text("grit change falls by 1")
    with new(page, "action") as form:
        fill(form, Name="Nap")
        choose(form, "Step 1", "Change a value")
        find(form, "Step 1: find what", "grit", "Grit")
        choose(form, "Step 1, Grit: how", "Undo what steps did")

    # Against a difficulty of 10, grit 4 needs a 6, and grit 3 needs a 7.
    game = rulewright.load(ours).start()
    game.join("Ann", {"grit": 4})
    for face, grit in ((6, 4), (5, 3), (6, 2)):
        game.advance("4 h", dice=[face])
        assert game["Ann"]["grit"] == grit
    game.do("nap", who="Ann")
    assert game["Ann"]["grit"] == 4


def test_a_table_with_columns_is_rolled_and_sets_the_weather(page, ours):
    ours.write_text(
        ours.read_text() + "tables:\n  sky:\n    roll: d2\n    columns: {Looks: text, air: °C}\n"
        "    rows: {1: {Looks: clear, air: 20}, 2: {Looks: snow, air: 6}}\n"
    )
    visit(page, "/rules?rules=ours.yaml")
    with new(page, "action") as form:
        fill(form, Name="New day")
        choose(form, "Step 1", "Roll on a table")
        press(form, "Choose Sky")
        find(form, "Step 1, Sky: air sets", "temperature", "Temperature")
        form.get_by_role("checkbox", name="One for the whole party").click()

    game = rulewright.load(ours).start()
    game.join("Ann")
    game.join("Bo")
    assert game["Ann"]["temperature"] == Quantity(10, "°C")
    entries = game.do("new_day", dice=[2])
    assert any("Looks: snow, Air: 6 °C" in entry.text for entry in entries)
    assert [game[name]["temperature"] for name in game] == [Quantity(6, "°C")] * 2


def test_a_rule_is_shown_in_words_that_follow_a_change(page, ours):
    page.get_by_label("Find").fill("laden")
    words = page.get_by_role("group", name="Laden in words")
    expect(words).to_contain_text("is above 15 lb")
    ours.write_text(ours.read_text() + "change: {laden.when: load > 20 lb}\n")
    expect(words).to_contain_text("is above 20 lb")


def test_on_a_phone_what_was_done_shrinks_to_its_undo(page, ours):
    page.set_viewport_size({"width": 390, "height": 800})
    with new(page, "input") as form:
        fill(form, Name="Fed")
    expect(told(page)).to_contain_text("Added the input Fed")
    page.get_by_text("Added the input Fed").wait_for(state="hidden")
    assert told(page).bounding_box()["width"] < 390 / 3
    press(page, "Undo that")
    expect(told(page)).to_contain_text("Took back")
    assert "Fed" not in ours.read_text()


def test_a_form_takes_the_keyboard_to_its_first_field_but_never_out_of_another(page, ours):
    press(page, "New…")
    press(page, "New table")
    form = page.get_by_role("dialog", name="New table")
    expect(form.get_by_role("textbox", name="Name", exact=True)).to_be_focused()
    other = form.get_by_role("combobox", name="What it lists")
    other.focus()
    # As if the form's own request had come late. Timers fire in order, so it is over by the end.
    form.locator("form").evaluate(
        "form => (focusIn(parseHtmlId(form.id)), new Promise(done => setTimeout(done, 300)))"
    )
    expect(other).to_be_focused()
