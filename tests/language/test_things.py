"""What examples cannot say of lists, pools, items and tables: errors in play, forms and seeds."""

from fractions import Fraction

import pytest

import rulewright
from tests.language.test_language import FOLDER, game


def error_of(job, *arguments):
    with pytest.raises(rulewright.RulewrightError) as caught:
        job(*arguments)
    return caught.value


@pytest.mark.parametrize(
    ("formula", "code"),
    [
        ("pool[5]", "no-item"),
        ("pool[level - 3]", "no-item"),
        ("pool[-level]", "no-item"),
        ("hand[1]", "no-item"),
        ("first(hand)", "empty-list"),
        ("first(f for f in pool if f > 6)", "empty-list"),
        ("pick(hand)", "empty-list"),
    ],
)
def test_an_item_that_is_not_there_is_an_error_in_play(formula, code):
    error = error_of(game("making-lists").roll, formula)
    assert (type(error), error.code) == (rulewright.PlayError, code)


@pytest.mark.parametrize(
    ("formula", "sides"), [("pick(pool)", 4), ("pick(deck)", 4), ("pick([1, 1])", 2)]
)
def test_the_die_of_pick_has_no_more_faces_than_items(formula, sides):
    played = game("making-lists")
    played.roll(formula, dice=[sides])
    assert f"d{sides}" in str(error_of(lambda: played.roll(formula, dice=[sides + 1])))


def test_python_takes_counted_items_and_gives_the_whole_list():
    played = game("making-lists", {"quiver": ["3 × arrow", "rope"]})
    assert played["Ida"]["quiver"] == ["arrow", "arrow", "arrow", "rope"]


def test_an_item_comes_back_with_the_columns_that_differ_from_its_row():
    pack = [{"is": "relic", "wear": 2}, {"is": "relic", "wear": 0, "lit": False}, "torch"]
    played = game("items", {"pack": pack})
    assert played["Ida"]["pack"] == ["relic", {"is": "relic", "wear": 0}, "torch"]
    assert game("items", {"pack": played["Ida"]["pack"]})["Ida"]["total_wear"] == 2


def test_an_items_clock_is_no_part_of_its_form():
    played = game("item-clocks", {"pack": ["torch"]})
    played.advance("10 min")
    assert played["Ida"]["pack"] == ["torch"]


@pytest.mark.parametrize(
    ("expected", "passes"),
    [
        ("[torch]", True),
        ("[{is: torch, wear: 1}]", True),
        ("[{is: torch, wear: 0}]", False),
        ("[{is: cloak, wear: 1}]", False),
        ("[cloak]", False),
        ("[2 × torch]", False),
    ],
)
def test_expect_fails_on_another_row_or_a_written_column(expected, passes):
    text = (
        "name: x\nstate: {pack: {type: list of gear, start: [{is: torch, wear: 1}]}}\n"
        "tables: {gear: {columns: {wear: {type: integer, default: 0, state: yes}},"
        " rows: {torch: {}, cloak: {}}}}\n"
        f"examples: {{a: {{expect: {{pack: {expected}}}}}}}"
    )
    (result,) = rulewright.run_examples(rulewright.RulesText(text)).results
    assert (result.name, result.passed) == ("a", passes)


@pytest.mark.parametrize(
    "steps",
    [
        ["let item = pack[1]", "pack -= item", "item.wear += 1"],
        ["let item = pack[1]", "chest += item", "pack -= item", "item.wear += 1"],
        ["let item = pack[1]", "pack = []", "item.wear += 1"],
        ["let item = held", "held = cloak", "item.wear += 1"],
        ["let item = if seen == 0 then gear.torch else pack[1]", "item.wear += 1"],
        ["scuff(torch)"],
    ],
)
def test_changing_an_item_that_nobody_holds_is_an_error_in_play_and_changes_nothing(steps):
    house = rulewright.RulesText(f"name: ours\nactions: {{slip: {{do: {steps}}}}}")
    played = rulewright.load(FOLDER / "items.yaml", house).start(1)
    played.join("Ida", {"pack": ["torch"]})
    before = played.to_json()
    error = error_of(played.do, "slip")
    assert (type(error), error.code) == (rulewright.PlayError, "not-held")
    assert played.to_json() == before


def test_a_given_item_is_held_to_its_bounds():
    for item in ({"is": "cloak", "wear": 4}, {"is": "skin", "room": "0.5 l"}):
        assert error_of(game, "items", {"pack": [item]}).code == "out-of-bounds"


def test_upcoming_lists_each_item_whose_clock_runs():
    pack = ["torch", {"is": "torch", "lit": False}, "candle"]
    played = game("item-clocks", {"pack": pack, "ills": ["flux"], "charms": ["sunstone", "chime"]})
    played.advance("5 min")
    due = [(one.name, one.seconds // 60) for one in played.upcoming]
    assert due == [("warn", 5), ("burn", 15), ("burn", 55), ("worsen", 115), ("recharge", 355)]


def test_skipping_gives_the_same_items_as_passing_each_minute():
    given = {"pack": ["torch", "candle"], "ills": ["flux"], "charms": ["chime"], "windy": True}
    skipped, stepped = game("item-clocks", given), game("item-clocks", given)
    skipped.advance("3 h")
    for _ in range(180):
        stepped.advance("1 min")
    assert skipped.to_json() == stepped.to_json()


@pytest.mark.parametrize(
    ("formula", "odds"),
    [
        ("sky()", {"clear": "5/8", "rain": "1/4", "snow": "1/8"}),
        ("injury()", {"a bruise": "1/3", "a cut": "1/2", "a break": "1/6"}),
        (
            "omen()",
            {"a crow": "1/3", "an owl": "1/3", "a crow, twice": "1/6", "an owl, twice": "1/6"},
        ),
    ],
)
def test_the_odds_of_a_table_are_those_of_its_die(formula, odds):
    found = game("printed-tables").odds(formula)
    assert found == {row: Fraction(chance) for row, chance in odds.items()}


def seeded(roll, rows, formula):
    table = f"tables: {{t: {{roll: '{roll}', type: integer, rows: {rows}}}}}"
    loaded = rulewright.loads(f"name: x\n{table}")
    played = loaded.start(3)
    played.join("Ada")
    totals = [played.roll(formula)[-1].details["value"] for _ in range(30)]
    return totals, [warning.code for warning in loaded.warnings]


@pytest.mark.parametrize(
    ("roll", "rows", "same_as", "warnings"),
    [
        ("d66", "{11-36: 0, 41-66: 1}", "10 * d6 + d6 > 36", []),
        ("d66", "{1-36: 0, 37-66: 1}", "d(66) > 36", ["digit-dice"]),
        ("d66", "{up to 36: 0, up to 66: 1}", "d(66) > 36", ["digit-dice"]),
        ("d66", "{37-66: 1, otherwise: 0}", "d(66) > 36", ["digit-dice"]),
        ("d66 + 10", "{11-36: 0, 37-76: 1}", "d(66) > 26", ["digit-dice"]),
        ("d666", "{1-366: 0, 367-666: 1}", "d(666) > 366", ["digit-dice"]),
        ("d100", "{01-50: 0, 51-00: 1}", "d100 > 50", []),
        ("d1000", "{000-500: 0, 501-1000: 1}", "d1000 > 500", []),
        ("d1000 - 1", "{000-499: 0, 500-999: 1}", "d1000 > 500", []),
    ],
)
def test_a_table_that_has_a_row_for_every_face_keeps_its_one_die(roll, rows, same_as, warnings):
    expected, _ = seeded(roll, rows, f"if {same_as} then 1 else 0")
    assert seeded(roll, rows, "t()") == (expected, warnings)


@pytest.mark.parametrize("band", ["1,000", "1-1,000", "1,5 ft"])
def test_a_comma_within_a_number_makes_no_list_of_bands(band):
    key = "ft" if "ft" in band else "integer"
    table = f"tables: {{t: {{key: {key}, type: flag, rows: {{'{band}': yes, otherwise: no}}}}}}"
    assert error_of(rulewright.loads, f"name: x\n{table}").code == "comma-in-number"


@pytest.mark.parametrize(
    "text",
    [
        "state: {m: {type: number, start: 1, rate: 'round(m ^ 0.5, 0.01) / 1 h'}}",
        "checks: {c: {roll: d10e>=9, outcomes: {a: roll > 25, b: otherwise}}}",
        "checks: {c: {roll: count(faces(3d6!)), outcomes: {a: roll == 19, b: otherwise}}}",
        "checks: {c: {roll: faces(3d6), outcomes: {a: 'roll[1] == 1', b: otherwise}}}",
        "tables: {t: {roll: max(faces(3d6)), type: text, rows: {1: a, 2-6: b}}}",
        "tables: {t: {roll: d6e>=5, type: text, rows: {1-4: a, 6-10: b, 11+: c}}}",
        "tables: {t: {roll: d6, type: text, rows: {1-6: a, 7+: b}}}\nrules: {r: t(d6 + 1)}",
        "rules: {r: 'pick([1, 2]) + pick([1, 2])', s: 'count([f > 1 for f in [1, 2]])'}",
    ],
)
def test_what_is_sound_draws_no_warning_that_is_meant_for_something_else(text):
    codes = {warning.code for warning in rulewright.loads(f"name: x\n{text}").warnings}
    assert codes <= {"slow-meter"} if "rate" in text else not codes


def picking(roll, rows):
    table = f"{{roll: '{roll}', type: text, rows: {{{rows}}}}}"
    return rulewright.loads(f"name: x\nrules: {{ends: '[1, 9]'}}\ntables: {{t: {table}}}")


@pytest.mark.parametrize("roll", ["pick([1, 9])", "pick(ends)", "pick([0, 8, 8]) + 1"])
def test_a_table_needs_rows_only_for_what_pick_can_give(roll):
    rules = picking(roll, "1: low, 9: high")
    assert not rules.warnings
    played = rules.start(1)
    played.join("Ida")
    found = [played.roll("t()", dice=[face])[-1].details["value"] for face in (1, 2)]
    assert found == ["low", "high"]


def test_a_table_needs_a_row_for_each_number_that_pick_can_give():
    assert "can roll 5," in error_of(picking, "pick([1, 5, 9])", "1: low, 9: high").message


def test_the_log_says_which_item_changed_as_upcoming_does():
    played = rulewright.loads(
        "name: x\nstate: {pack: {type: list of gear, start: [2 x torch]},"
        " hand: {type: gear, start: torch}}\n"
        "tables: {gear: {columns: {lit: {type: flag, default: no, state: yes}},"
        " rows: {torch: {}}}}\n"
        "triggers: {out: {for: item in pack, after: 1 h, while: item.lit, do: pack -= item}}\n"
        "actions: {light: {do: ['pack[2].lit = yes', hand.lit = yes]}}"
    ).start(1)
    played.join("Ida")
    texts = [entry.text for entry in played.do("light") if entry.kind == "item"]
    assert texts == ["light: torch (pack[2]): lit no → yes", "light: torch (hand): lit no → yes"]
    assert [due.text for due in played.upcoming] == ["out for torch (pack[2]) in 1 h"]
