"""A game goes on under rules that were edited since it was saved."""

import json
from fractions import Fraction

import pytest

import rulewright
from rulewright import Quantity

RULES = """
name: camp
inputs:
  might: {type: integer, default: 3}
  weather: {type: °C, default: 10}
  mount: {type: beasts, default: mule}
state:
  hp: {type: integer, start: might * 4, max: might * 4}
  water: {type: l, start: 2}
  herd: list of beasts
  meals: integer
  screams: integer
tables:
  beasts:
    columns: {legs: integer}
    rows: {mule: {legs: 4}, emu: {legs: 2}}
tracks:
  dread:
    levels: {1-4: {do: screams += 1}}
triggers:
  supper: {every: 1 h, do: meals += 1}
"""
NO_WATER = ("  water: {type: l, start: 2}\n", "")
NO_EMU = (", emu: {legs: 2}", "")
FRAIL = ("max: might * 4", "max: might * 2")


def edited(game, *edits):
    """The game, resumed under RULES with these replacements."""
    text = RULES
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return rulewright.resumes(game.dumps(), rulewright.loads(text))


@pytest.fixture
def game():
    game = rulewright.loads(RULES).start(seed=1)
    game.join("Ada", {"water": "1.5 l", "mount": "emu", "herd": ["emu", "mule"], "dread": 3})
    game.advance("40 min")
    return game


def test_comments_and_order_are_no_edit(game):
    moved = ("state:\n", "state:  # what we keep\n  meals: integer\n")
    again = edited(game, ("  meals: integer\n", ""), moved)
    assert (again.notices, again["Ada"].values) == ([], game["Ada"].values)


def test_what_changed_is_reported_once(game):
    edits = NO_WATER, ("state:\n", "state:\n  luck: {type: integer, start: might + 1}\n"), FRAIL
    again = edited(game, *edits)
    assert again.notices == [
        "Since this game was saved, the rules have changed `hp`.",
        "Since this game was saved, the rules have gained `luck`.",
        "Since this game was saved, the rules have lost `water`.",
        "Ada: the rules no longer have `water`. The save keeps its value, 3/2 l.",
        "Ada: `luck` is new, and is 4.",
        "Ada: `hp` was 12, which does not fit the rules. "
        "It is 6, and the save keeps the old value.",
    ]
    assert edited(again, *edits).notices == []


def test_an_amount_is_converted_to_its_new_unit(game):
    game.set({"weather": "-40 °C", "water": "1 l"})
    again = edited(game, ("type: l", "type: ml"), ("°C", "°F"))
    assert (again["Ada"]["water"], again["Ada"]["weather"]) == (
        Quantity(1000, "ml"),
        Quantity(-40, "°F"),
    )
    assert "Ada: `water` was 1 l, and in its new unit is 1000 ml." in again.notices
    again.join("Bran")
    assert again["Bran"]["weather"] == Quantity(-40, "°F")


@pytest.mark.parametrize(
    ("edit", "name", "instead"),
    [
        (("type: l", "type: kg"), "water", Quantity(2, "kg")),
        (("type: l", "type: number"), "water", 2),
        (("meals: integer", "meals: {type: number, min: 1/2}"), "meals", Fraction(1, 2)),
        (NO_EMU, "mount", "mule"),
        (NO_EMU, "herd", ["mule"]),
        (FRAIL, "hp", 6),
        (("1-4", "1-2"), "dread", 2),
    ],
)
def test_what_does_not_fit_is_kept_and_comes_back(game, edit, name, instead):
    without = edited(game, edit)
    assert without["Ada"][name] == instead
    without.advance("1 min")
    back = edited(edited(without, edit))
    assert any(f"`{name}` fits the rules again" in notice for notice in back.notices)
    assert back.advance("1 min") == []  # no level is climbed a second time
    assert back["Ada"].values == game["Ada"].values


def test_a_plain_number_is_not_given_a_unit(game):
    game.set({"screams": 5})
    again = edited(game, ("screams: integer", "screams: ft"), ("screams += 1", "screams += 1 ft"))
    assert again["Ada"]["screams"] == Quantity(0, "ft")
    assert "`screams` was 5, which does not fit" in again.notices[-1]


def test_a_removed_value_outlasts_play_and_comes_back(game):
    without = edited(game, NO_WATER)
    without.advance("2 h")
    without.leave("Ada")
    without = edited(without, NO_WATER)
    without.undo()
    back = edited(without, ("type: l", "type: ml"))
    assert (back["Ada"]["water"], back["Ada"]["meals"]) == (Quantity(1500, "ml"), 2)


def test_a_kept_value_does_not_overrule_later_play(game):
    frail = edited(game, FRAIL)
    frail.set({"hp -=": 1})
    back = edited(frail)
    assert back["Ada"]["hp"] == 5
    assert back.notices == ["Since this game was saved, the rules have changed `hp`."]


def test_only_an_edit_gives_a_kept_value_back(game):
    frail = edited(game, FRAIL)
    frail.set({"might": 10})
    assert edited(frail, FRAIL)["Ada"]["hp"] == 6


def test_an_alias_carries_a_value_to_its_new_name_even_through_undo(game):
    game.set({"water": "1 l"})
    again = edited(game, ("water: {", "drink: {aliases: [water], "))
    assert again["Ada"]["drink as l"] == 1
    again.undo()
    assert again["Ada"]["drink as l"] == Fraction(3, 2)


def test_only_an_input_that_was_never_given_follows_its_default(game):
    game.join("Bran", {"might": 3})
    again = edited(game, ("default: 3", "default: 5"))
    assert (again["Ada"]["might"], again["Bran"]["might"], again["Ada"]["hp"]) == (5, 3, 12)


def test_what_newcomers_start_from_is_kept_too(game):
    game.leave("Ada")
    game.set({"mount": "emu"})
    without = edited(game, NO_EMU)
    assert "Newcomers no longer start with `mount` at emu" in without.notices[-1]
    back = edited(without)
    back.join("Bran")
    assert back["Bran"]["mount"] == "emu"


@pytest.mark.parametrize(
    ("edit", "minutes"),
    [
        (("every: 1 h", "every: 2 h"), 120 - 40),
        (("every: 1 h", "every: 30 min"), 0),
        (("supper", "dinner"), 60),
    ],
)
def test_a_clock_keeps_its_time_under_its_name(game, edit, minutes):
    again = edited(game, edit)
    assert [due.seconds for due in again.upcoming] == [minutes * 60]
    assert [entry.at for entry in again.advance(minutes * 60)] == [(40 + minutes) * 60]


def test_the_log_keeps_its_words(game):
    game.set({"water": "1 l"})
    assert edited(game, NO_WATER).log[-1].text == "water 1.5 l → 1 l"


def test_an_undo_to_a_value_that_no_longer_fits_says_so(game):
    game.set({"hp": 1})
    frail = edited(edited(game, FRAIL), FRAIL)
    frail.undo()
    assert frail["Ada"]["hp"] == 6
    assert "`hp` was 12, which does not fit" in frail.notices[0]


def test_a_new_input_without_a_default_can_be_set(game):
    new = ("inputs:\n", "inputs:\n  hungry: flag\n"), ("every: 1 h", "every: 1 h, while: hungry")
    again = edited(game, *new)
    assert again.to_json()["upcoming"] == []
    with pytest.raises(rulewright.MissingInputError):
        again.advance("1 h")
    again.set({"hungry": True})
    assert [entry.clock for entry in again.advance("1 h")] == ["1:00"]


def test_a_new_input_that_resuming_needs_asks_for_a_default(game):
    with pytest.raises(
        rulewright.MissingInputError, match=r"(?s)Ada: .*`age`.*Give it a `default`"
    ):
        edited(game, ("inputs:\n", "inputs:\n  age: integer\n"), ("max: might * 4", "max: age"))


DRINK = ("water: {", "drink: {")
DRINK_ALIASED = ("water: {", "drink: {aliases: [water], ")
WOBBLE = ("triggers:", "actions:\n  wobble: {do: [hp -= 1, hp += 1]}\ntriggers:")


def test_an_undo_follows_a_rename_whose_alias_has_been_dropped(game):
    game.set({"water": "1 l"})
    game.leave("Ada")
    again = edited(edited(game, DRINK_ALIASED), DRINK)
    again.undo()
    assert again["Ada"]["drink as l"] == 1
    again = edited(again, DRINK)
    again.undo()
    assert (again["Ada"]["drink as l"], again.notices) == (Fraction(3, 2), [])


def test_an_undo_follows_a_rename_that_the_save_did_not_record(game):
    game.set({"water": "1 l"})
    save = json.loads(edited(game, DRINK_ALIASED).dumps())
    del save["state"]["fresh"], save["history"]["recent"][-1]  # as release 0.1.0 wrote it
    again = rulewright.resumes(json.dumps(save))
    again = edited(again, DRINK)
    again.undo()
    assert again["Ada"]["drink as l"] == Fraction(3, 2)


@pytest.mark.parametrize(
    "commands",
    [
        [("set", {"hp": 1}), ("set", {"hp": 6})],
        [("do", "wobble")],
        [("set", {"hp": 6})],
    ],
    ids=["two commands", "one command", "set to what it is"],
)
@pytest.mark.parametrize("saving", [False, True])
def test_play_that_ends_on_the_same_figure_still_counts_until_it_is_undone(game, commands, saving):
    frail = edited(game, FRAIL, WOBBLE)
    for verb, argument in commands:
        getattr(frail, verb)(argument)
        frail = edited(frail, FRAIL, WOBBLE) if saving else frail
    back = edited(frail)
    assert back["Ada"]["hp"] == 6
    for _ in commands:
        back.undo(), frail.undo()
    assert (back["Ada"]["hp"], frail["Ada"]["hp"], edited(frail)["Ada"]["hp"]) == (12, 6, 12)


@pytest.mark.parametrize(("rate", "litres"), [("-1 l", 1), ("1 l", Fraction(3, 2))])
def test_a_meter_counts_as_changed_only_if_it_has_moved(game, rate, litres):
    meter = f"start: 2, max: 1, rate: (if meals == 0 then {rate} else 1 l) / 1 h}}"
    small = edited(game, ("start: 2}", meter))
    small.advance("2 h")
    assert small["Ada"]["water as l"] == 1
    assert edited(small)["Ada"]["water as l"] == litres


def test_an_undo_gives_back_no_kept_value_from_after_its_command(game):
    game.set({"hp": 6})
    game.set({"hp": 12})
    frail = edited(game, FRAIL)
    frail.undo()
    assert edited(frail)["Ada"]["hp"] == 6


def test_an_alias_that_comes_late_carries_the_value_unless_play_has_changed_it(game):
    game.join("Bran", {"water": "1 l"})
    renamed = edited(game, DRINK)
    renamed.advance(1)
    renamed.set({"drink": "3 l"}, "Bran")
    again = edited(edited(renamed, DRINK), DRINK_ALIASED)
    assert [again[name]["drink as l"] for name in again] == [Fraction(3, 2), 3]
    assert again.notices[1:] == [
        "Bran: `drink` has a value of its own, so it does not take over `water`. "
        "The save keeps its value, 1 l."
    ]
    again.undo()
    assert again["Bran"]["drink as l"] == 1


def test_a_track_that_is_carried_over_late_is_not_climbed_again(game):
    again = edited(edited(game, ("dread:", "fear:")), ("dread:", "fear:\n    aliases: [dread]"))
    assert (again["Ada"]["fear"], again.advance(1)) == (3, [])


@pytest.mark.parametrize(
    ("first", "value", "second", "meanwhile"),
    [
        ("{type: °F, start: 0}", Quantity(50, "°F"), "{type: Δ°C, start: 1}", Quantity(1, "Δ°C")),
        ("{type: Δ°F, start: 0}", Quantity(9, "Δ°F"), "{type: °C, start: 1}", Quantity(1, "°C")),
        ("{type: integer, start: 7}", 0, "kg", Quantity(0, "kg")),
        ("integer", 5, "list of integer", [5]),
        ("text", "5", "integer", 5),
        ("text", "yes", "flag", True),
    ],
)
def test_a_value_outlasts_a_type_that_could_not_give_it_back(first, value, second, meanwhile):
    first, second = (rulewright.loads(f"name: x\nstate: {{v: {kind}}}") for kind in (first, second))
    game = first.start()
    game.join("Ada", {"v": value})
    game = rulewright.resumes(game.dumps(), second)
    assert game["Ada"]["v"] == meanwhile
    assert rulewright.resumes(game.dumps(), first)["Ada"]["v"] == value
