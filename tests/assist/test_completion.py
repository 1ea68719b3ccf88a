"""Each case has a text, what must come first in any order, and what must not be offered."""

import pytest

import rulewright
from rulewright.assist import Completions, Option, complete_formula
from tests.assist.editor import HOUSE, PLAY

PACK = """name: mine
inputs: {sky: {type: [clear, light rain], default: clear}}
state: {pack: {type: list of gear}}
tables:
  gear:
    columns: {weight: lb, lit: {type: flag, state: yes, default: no}}
    rows: {torch: {weight: 1}}
"""
ACT = HOUSE + "actions:\n  rest:\n"
RULE = HOUSE + "rules:\n  x: "

KEYS = [
    ("name: mine\nte‸", "text", "name"),
    ("name: mine\nrules: {a: 1}\nru‸\n", "ruling", "rules"),
    (HOUSE + "inputs:\n  x:\n    type: flag\n    de‸\n", "default", ""),
    (HOUSE + "inputs:\n  x:\n    type: flag\n    ‸\n", "", "type, rate"),
    (HOUSE + "inputs:\n  x: {type: flag, def‸}\n", "default", ""),
    (HOUSE + "inputs:\n  x: {type: flag, def‸\n", "default", ""),
    (HOUSE + "triggers:\n  t:\n    ev‸\n    do: hp -= 1\n", "every", ""),
    (HOUSE + "effects:\n  e:\n    add: {spe‸}\n", "speed", ""),
    (HOUSE + "effects:\n  e:\n    add:\n      ‸\n", "", "hp, sip, thaw"),
    (ACT + "    check: endure(3)\n    then:\n      ‸\n", "fumble, success, failure", "hp"),
    (PACK + "    # a comment ‸\n", "", "rows, text"),
    (PACK.replace("weight: 1}", "weight: 1, l‸}"), "lit, like", ""),
]
PATHS = [
    (HOUSE + "change:\n  cold_‸\n", "cold_roll", ""),
    (HOUSE + "change:\n  cold_roll.ev‸\n", "every", ""),
    (HOUSE + "change:\n  cold_roll.‸: 2 h\n", "every, while, on_break, check, then", "default"),
    (HOUSE + "change:\n  peoples.rows.‸\n", "lowlander, hill folk", "wool cloak"),
    (HOUSE + "change:\n  peoples.rows.hill f‸\n", "hill folk", "lowlander"),
    (HOUSE + "change:\n  peoples.rows.hill folk.‸\n", "coldest, hardy", "warmth"),
    (HOUSE + "change:\n  peoples:\n    rows:\n      ‸\n", "lowlander, hill folk", ""),
    (HOUSE + "change: {endure.outcomes.‸}\n", "fumble, success, failure", ""),
    (HOUSE + "change:\n  chill.levels.‸\n", "1, 2, 3, 4", ""),
    (HOUSE + "change:\n  units.‸\n", "watch", "ft"),
    (HOUSE + "add:\n  ‸\n", "peoples, garments, wind_chill, extremities, chill, endure", ""),
    (HOUSE + "add:\n  garments.rows.hat: {w‸}\n", "warmth, weight", ""),
    (HOUSE + "add:\n  garments.rows.‸\n", "", "wool cloak"),
    (HOUSE + "add:\n  garments.rows.hat: {warmth: 1, ‸}\n", "weight", "warmth"),
    (HOUSE + "remove: [mile‸]\n", "milestone", ""),
    (HOUSE + "remove:\n  - garments.rows.‸\n", "wool cloak, fur coat", ""),
    (HOUSE + "remove:\n  - thaw.‸\n", "after, while, do", "every"),
]
VALUES = [
    ("name: mine\nextends: foe/ex‸\n", "foe/exposure", "foe/expedition"),
    ("name: mine\nextends: ./‸\n", "./moor.yaml, ./wet-moor.yaml", "./crossing.yaml"),
    (HOUSE + "inputs:\n  x: list of gar‸\n", "garments", ""),
    (HOUSE + "inputs:\n  x: {type: peoples, default: ‸}\n", "lowlander, hill folk", "hp"),
    (HOUSE + "change:\n  cold_roll.on_break: pa‸\n", "pause", ""),
    (HOUSE + "change:\n  folk.default: ‸\n", "lowlander, hill folk", ""),
    (HOUSE + "triggers:\n  t:\n    before: ‸\n", "cold_roll, freezing, thaw, milestone", "t, hp"),
    (ACT + "    check: ‸\n", "endure", "hp"),
    (ACT + "    text: The wi‸\n", "", "wind"),
]
FORMULAS = [
    (RULE + "fel‸\n", "felt", ""),
    (RULE + "(1 + max(2, dif‸\n", "difficulty", ""),
    (RULE + "'1 + dif‸\n", "difficulty", ""),
    (RULE + ">\n    1 +\n    dif‸\n", "difficulty", ""),
    (RULE + "1 +\n    dif‸\n", "difficulty", ""),
    (RULE + "‸\n", "", "x, sip, endure, previous, then"),
    (RULE + "felt < ‸\n", "temperature, felt", ""),
    (RULE + "folk.‸\n", "coldest, hardy", "warmth, hp"),
    (RULE + "peoples.‸\n", "lowlander, hill_folk", "coldest"),
    (RULE + "folk is ‸\n", "lowlander, hill_folk", "fur_coat"),
    (RULE + "sum(one.‸ for one in wearing)\n", "warmth, weight", "coldest"),
    (RULE + "sum(‸ for one in wearing)\n", "one", ""),
    (RULE + "count(one for one in party if one.dea‸\n", "dead", ""),
    (RULE + "walked > 3 k‸\n", "km", "kg"),
    (RULE + "load > 3 k‸\n", "kg", "km"),
    (RULE + "felt - 3 ‸\n", "°C, °F, Δ°C, Δ°F", "km"),
    (HOUSE + "change:\n  load: 2 k‸\n", "kg", "km"),
    (RULE + "walked as k‸\n", "km", "kg"),
    (RULE + "if dead th‸\n", "then", "thaw"),
    (RULE + "cold_roll.‸\n", "count", "every"),
    (RULE + "count(one for one in ‸\n", "wearing, bitten, peoples, garments, party, others", ""),
    (HOUSE + "change:\n  temperature.default: 3 ‸\n", "°C", ""),
    (HOUSE + "change:\n  peoples.rows.lowlander.hardy: ‸\n", "yes, no, previous", ""),
    (HOUSE + "change:\n  thaw.while: previous and felt < ‸\n", "temperature, felt", ""),
    (RULE + "flo‸\n", "floor", ""),
    (RULE + '1 + "dif‸"\n', "", "difficulty"),
    (HOUSE + "rules:\n  x:\n    given: {far: mi}\n    is: fa‸\n", "far", ""),
    (HOUSE + "change:\n  difficulty: pre‸\n", "previous", ""),
    (HOUSE + "change:\n  cold_roll.every: 2 wa‸\n", "watch", "walked"),
    (HOUSE + "change:\n  thaw.while: ‸\n", "previous, marching, is_cold, dead, laden, yes, no", ""),
    (HOUSE + "change:\n  endure.outcomes.fumble: ‸\n", "", "sip"),
    (HOUSE + "change:\n  endure.outcomes.fumble: roll < tar‸\n", "target", ""),
    (HOUSE + "change:\n  endure.target: d‸\n", "dc", ""),
    (PACK + "rules:\n  x: sky is ‸\n", "clear, light_rain", ""),
]
STEPS = [
    (ACT + "    do: ‸\n", "hp, brandy, walked, bitten, chill, sip, rest", "felt, wind"),
    (ACT + "    do: hp -= gr‸\n", "grit", ""),
    (ACT + "    do:\n      - let lost = 1d4\n      - hp -= lo‸\n", "lost", ""),
    (ACT + "    do:\n      - hp -= lo‸\n      - let lost = 1d4\n", "load", "lost"),
    (ACT + "    do: up = ‸\nstate: {up: flag}\n", "yes, no", ""),
    (ACT + "    do:\n      - hp ‸\n", "+=, -=, =", "if"),
    (ACT + "    do: reset ‸\n", "cold_roll, freezing, thaw, milestone", "hp"),
    (ACT + '    do: say "It is {fel‸"\n', "felt", ""),
    (ACT + '    do: say "It is fel‸"\n', "", "felt"),
    (ACT + "    do:\n      - for: one in wearing\n        do: hp -= one.‸\n", "warmth, weight", ""),
    (PACK + "actions:\n  a:\n    given: {it: gear}\n    do: it.‸\n", "lit", "weight"),
]
NOTES = [
    (HOUSE + "rules: {cap: 3}\ntext: Up to {‸\n", "cap", "floor"),
    (HOUSE + "text: Each {cold_roll.e‸}.\n", "every", ""),
    (HOUSE + "text: Each {units.‸}.\n", "watch", ""),
    (HOUSE + "change:\n  laden.text: Slower by {-add.‸}\n", "speed", "hp"),
    (HOUSE + "change:\n  thaw.text: After {af‸\n", "after", ""),
]
SCENARIOS = [
    ("rules: ./moor.yaml\nste‸\n", "steps", ""),
    ("rules: ./moor.yaml\nparty:\n  Ada: {gr‸}\n", "grit", ""),
    ("title: Noon\nrules: foe/ex‸\n", "foe/exposure", ""),
    ("title: Noon\nrules: ‸\n", "./moor.yaml, ./wet-moor.yaml", ""),
    (PLAY + "  - ‸\n", "set, pass, do, roll", "until, gives"),
    (PLAY + "  - pass: 1 h\n    ‸\n", "until, dice, text", "set, who, gives"),
    (PLAY + "  - pass: 1 h\n    dice: {‸}\n", "Ada, Bran", ""),
    (PLAY + "  - roll: ‸\n", "endure", ""),
    (PLAY + "  - pa‸\n", "pass", ""),
    (PLAY + "  - pass: 2 wa‸\n", "watch", ""),
    (PLAY + "  - do: ‸\n", "sip", "endure"),
    (PLAY + "  - do: sip\n    who: ‸\n", "Ada, Bran", ""),
    (PLAY + "  - set: {‸}\n", "", "felt, sip"),
    (PLAY + "  - set: {folk: ‸}\n", "lowlander, hill folk", "hp"),
    (PLAY + "  - set: {wearing: [fur coat, wo‸]}\n", "wool cloak", ""),
    (PLAY + "  - expect: {fel‸}\n", "felt", ""),
    (PLAY + "  - expect: {dead: ‸}\n", "yes, no", "hp"),
    (PLAY + "  - roll: endure(3)\n    gives: ‸\n", "fumble, success, failure", ""),
    (HOUSE + "examples:\n  one:\n    given:\n      wearing: [‸\n", "wool cloak, fur coat", ""),
    (HOUSE + "examples:\n  one:\n    given: {marching: ‸}\n", "yes, no", ""),
]


def names(text):
    return set(text.split(", ")) - {""}


@pytest.mark.parametrize(
    ("text", "first", "never"),
    KEYS + PATHS + VALUES + FORMULAS + STEPS + NOTES + SCENARIOS,
    ids=lambda text: text.partition("‸")[0][-30:] if "‸" in text else "",
)
def test_what_fits_the_place_comes_first(reader, text, first, never):
    reader.workspace.close("mine.yaml")
    offered = reader.offered(text)
    assert set(offered[: len(names(first))]) == names(first), offered[:12]
    assert not names(never) & set(offered)
    assert reader.offered(text.replace("\n", "\r\n")) == offered


def test_an_option_stands_in_place_of_the_word_and_a_key_gets_its_colon(reader):
    file, offset = reader.type(HOUSE + "change:\n  cold_roll.ev‸")
    found = reader.workspace.complete(file, offset)
    best = found.matching()[0]
    assert (found.start, best.label + best.suffix, best.detail) == (offset - 2, "every: ", "1 h")


def test_an_options_text_has_its_figures_unless_the_rules_have_an_error(editor):
    text = HOUSE + "rules:\n  cap: {is: 3, text: 'Up to {cap}.'}\n  x: cap‸"
    for more, about in (("\n", "Up to 3."), ("\n  y: no_such\n", "Up to {cap}.")):
        editor.workspace.close("mine.yaml")
        assert editor.workspace.complete(*editor.type(text + more)).matching()[0].about == about


def test_names_are_offered_below_a_line_that_yaml_cannot_read(editor):
    text = HOUSE + "rules:\n  own: 3\n  bad: [1,\n  worse: a: b\n  x: 1 + ow‸\n"
    assert editor.offered(text)[0] == "own"


def test_a_name_is_offered_as_soon_as_it_is_defined_on_another_line(editor):
    assert editor.offered(HOUSE + "rules:\n  x: 1 + nove‸\n") == []
    assert editor.offered(HOUSE + "rules:\n  novel: 2\n  x: 1 + nove‸\n") == ["novel"]


def test_the_names_of_a_base_are_offered_as_soon_as_it_is_named(editor):
    assert editor.offered("name: mine\nextends: ./mo‸")[0] == "./moor.yaml"
    assert editor.offered(HOUSE + "show: [diffi‸") == ["difficulty"]


def test_a_name_that_is_unsaved_in_the_base_is_offered(editor):
    assert editor.offered(RULE + "nove‸\n") == []
    editor.type("name: moor\nrules: {novel: 2}\n", "moor.yaml")
    assert editor.offered(RULE + "nove‸\n") == ["novel"]


@pytest.mark.parametrize(
    ("text", "expected", "first"),
    [
        ("fel", None, "felt"),
        ("folk.", None, "coldest, hardy"),
        ("not dead and folk is ", None, "lowlander, hill_folk"),
        ("end", None, "endure"),
        ("", "peoples", "lowlander, hill_folk"),
        ("2 wa", "h", "watch"),
    ],
)
def test_a_formula_by_itself(moor, text, expected, first):
    offered = [one.label for one in complete_formula(moor, text, expected=expected).matching()]
    assert set(offered[: len(names(first))]) == names(first)


def test_a_formula_is_completed_at_its_cursor_and_the_rules_stay_as_they_were(moor):
    before = moor.describe()
    found = complete_formula(moor, "sum(one.wa for one in wearing)", 10)
    assert (found.start, [one.label for one in found.matching()]) == (8, ["warmth"])
    assert moor.describe() == before
    with pytest.raises(rulewright.RulesError, match="not a type"):
        complete_formula(moor, "", expected="colour")


def test_the_name_as_typed_comes_first_and_then_names_with_that_word():
    labels = ["scolded", "is_colder", "felt_in_cold", "heat", "cold_roll", "cold"]
    found = Completions(0, "Cold", [Option(label, "rule") for label in labels]).matching()
    nearest_first = ["cold", "felt_in_cold", "cold_roll", "is_colder", "scolded"]
    assert [one.label for one in found] == nearest_first
