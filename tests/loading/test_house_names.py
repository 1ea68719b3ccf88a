"""Names that two rulesets share, and names with dots in a house rule's path."""

import re

import pytest

import rulewright

CAMP = "name: camp\ninputs: {by_fire: {type: flag, default: yes}}\nrules: {warm: by_fire}"
INN = "name: inn\ninputs: {By Fire: {type: flag, default: no}}\nrules: {cosy: by_fire}"
BOTH = "name: both\nextends: [camp, inn]\n"


def refusal(load, *rules):
    with pytest.raises(rulewright.RulesError) as caught:
        load(*rules)
    (found,) = caught.value.diagnostics
    return found


def test_a_name_that_two_bases_share_is_settled_as_the_hint_says():
    found = refusal(rulewright.loads, BOTH, CAMP, INN)
    assert found.message == "`camp` and `inn` both define `By Fire`."
    assert "extends both, put each such name under `remove` and define it once" in found.hint
    rules = rulewright.loads(BOTH + "remove: by_fire\nrules: {by_fire: no}", CAMP, INN)
    assert (rules.evaluate("warm"), rules.evaluate("cosy")) == (False, False)


def test_inputs_that_differ_become_one_as_the_hint_says():
    found = refusal(rulewright.loads, BOTH, CAMP, INN)
    assert "With the same `default` in both, it is one input." in found.hint
    rules = rulewright.loads(BOTH, CAMP, INN.replace("default: no", "default: yes"))
    assert rules.query("warm", "cosy")({"by_fire": False}) == (False, False)


def pair(first, second):
    return [
        f"name: {name}\ninputs: {{x: {x}}}\nrules: {{at_{name}: x}}"
        for name, x in (("camp", first), ("inn", second))
    ]


@pytest.mark.parametrize(
    ("first", "second", "given"),
    [
        ("flag", "{type: flag}", True),
        ("{type: flag, default: no}", "{Default: false, type: flag, shared: no}", True),
        ("{type: integer, text: Ours.}", "{type: integer, text: Theirs., ruling: So.}", 3),
        ("{type: °C, default: -5}", "{type: °C, default: -5 °C}", "3 °C"),
        ("{type: [a, b], aliases: y}", "{type: [a, b], aliases: [Y]}", "b"),
    ],
)
def test_the_same_input_in_two_unrelated_files_is_one(first, second, given):
    rules = rulewright.loads(BOTH, *pair(first, second))
    assert not rules.warnings
    assert [one["name"] for one in rules.describe()["definitions"]] == ["x", "at_camp", "at_inn"]
    assert {str(value) for value in rules.query("at_camp", "at_inn")({"x": given})} == {str(given)}


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("flag", "{type: flag, default: no}", "same `default`"),
        ("{type: text, default: Ada}", "{type: text, default: ada}", "same `default`"),
        ("{type: text, default: yes}", "{type: text, default: true}", "same `default`"),
        ("{type: lb, default: 1}", "{type: lb, default: 1 kg}", "same `default`"),
        ("{type: integer, max: 3}", "{type: integer, shared: yes}", "same `shared` and `max`"),
        ("{type: flag, aliases: y}", "flag", "same `aliases`"),
        ("[a, b]", "[b, a]", "same `type`"),
        ("flag", "integer", "rename in one"),
    ],
)
def test_inputs_that_differ_in_more_than_notes_clash(first, second, words):
    assert words in refusal(rulewright.loads, BOTH, *pair(first, second)).hint


@pytest.mark.parametrize("definition", ["state: {x: flag}", "rules: {x: 1}", "units: {x: 2 ft}"])
def test_nothing_but_an_input_is_shared_that_way(definition):
    bases = (f"name: {name}\n{definition}" for name in ("camp", "inn"))
    assert refusal(rulewright.loads, BOTH, *bases).code == "defined-twice"


def test_the_first_notes_of_a_shared_input_stand_and_none_is_lost():
    bases = pair("{type: flag, text: Ours.}", "{type: flag, text: Theirs., ruling: So.}")
    x = rulewright.loads(BOTH, *bases).describe()["definitions"][0]
    assert (x["text"], x["ruling"]) == ("Ours.", "So.")


@pytest.mark.parametrize("base", ["camp", "inn"])
def test_a_file_cannot_repeat_the_input_of_one_that_it_extends(base):
    again = f"name: again\nextends: {base}\ninputs: {{x: flag}}"
    found = refusal(
        rulewright.loads, "name: all\nextends: [camp, inn, again]", again, *pair("flag", "flag")
    )
    assert found.hint.startswith("To alter it, put it under `change`.")


@pytest.mark.parametrize("order", ["camp, ours, inn", "inn, ours", "ours, inn"])
def test_a_house_rule_for_one_of_them_alters_the_one_input_in_any_order(order):
    ours = "name: ours\nextends: camp\nchange: {x.default: previous + 1}"
    bases = pair(*["{type: integer, default: 1}"] * 2)
    rules = rulewright.loads(f"name: all\nextends: [{order}]", ours, *bases)
    assert rules.query("at_camp", "at_inn")({}) == (2, 2)


@pytest.mark.parametrize("word", ["reach", "today"])
@pytest.mark.parametrize(
    ("default", "settled"), [(5, ""), (6, "remove: x\ninputs: {x: {type: ft, default: 5}}")]
)
def test_each_file_keeps_its_bare_numbers_and_its_word_for_the_input(word, default, settled):
    bases = (
        f"name: {name}\nextends: root\ninputs: {{x: {{type: ft, default: {start}}}}}\n"
        f"effects: {{at_{name}: {{when: yes, add: {{x: 1}}}}}}\nrules: {{far_{name}: x as ft}}"
        for name, start in (("camp", 5), ("inn", default))
    )
    texts = (re.sub(r"\bx\b", word, text) for text in (BOTH + settled, "name: root", *bases))
    assert rulewright.loads(*texts).query("far_camp", "far_inn")({}) == (7, 7)


def test_so_is_a_unit():
    bases = [
        f"name: {name}\nunits: {{pace: {size} ft}}" for name, size in (("camp", 2), ("inn", 3))
    ]
    assert refusal(rulewright.loads, BOTH, *bases).code == "defined-twice"
    rules = rulewright.loads(BOTH + "remove: units.pace\nunits: {pace: 5 ft}", *bases)
    assert rules.evaluate("2 pace as ft") == 10


def test_a_ruleset_that_extends_only_one_settles_nothing():
    half = "name: half\nextends: inn\nremove: by_fire\nrules: {by_fire: no}"
    assert refusal(rulewright.loads, CAMP, INN, half).code == "defined-twice"


def test_different_games_draw_one_error():
    found = refusal(rulewright.load, "foe/exposure", "srd/hazards")
    assert found.message.startswith("`foe/exposure` and `srd/hazards` are different games")
    assert "`temperature`" in found.message


def test_a_file_with_no_base_may_be_meant_as_a_house_rule():
    found = refusal(rulewright.loads, CAMP, "name: ours\nrules: {warm: no}")
    assert found.hint.startswith("A house rule alters a definition under `change`.")
    assert rulewright.loads(CAMP, "name: ours\nchange: {warm: no}").evaluate("warm") is False


GEAR = """\
name: gear
tables:
  gear:
    columns: {bulk: integer}
    rows: {Armor Mk.2: {bulk: 2}, Rifle: {bulk: 3}, Rifle.308: {bulk: 4}, St. Elmo: {bulk: 5}}
"""
BULKS = {"Armor Mk.2": 2, "Rifle": 3, "Rifle.308": 4, "St. Elmo": 5}


@pytest.mark.parametrize(
    ("house", "altered"),
    [
        ("change: {gear.rows.Armor Mk.2.bulk: 9}", {"Armor Mk.2": 9}),
        ("change: {gear.rows.armor mk.2: {bulk: 9}}", {"Armor Mk.2": 9}),
        ("change: {gear.rows: {Armor Mk.2.bulk: 9}}", {"Armor Mk.2": 9}),
        ("change: {gear.rows.Rifle.bulk: 9}", {"Rifle": 9}),
        ("change: {gear.rows.Rifle.308.bulk: 9}", {"Rifle.308": 9}),
        ("change: {gear.rows.St. Elmo.bulk: 9}", {"St. Elmo": 9}),
        ("add: {gear.rows.Armor Mk.3: {bulk: 9}}", {"Armor Mk.3": 9}),
        ("add: {gear.rows: {Armor Mk.3: {bulk: 9}}}", {"Armor Mk.3": 9}),
        ("add: {gear.rows.Armor Mk.III: {bulk: 9}}", {"Armor Mk.III": 9}),
        ("add: {gear.rows.Rifle.22: {bulk: 9}}", {"Rifle.22": 9}),
        ("add: {gear.rows.Rifle.AP: {bulk: 9}}", {"Rifle.AP": 9}),
        ("remove: gear.rows.Armor Mk.2", {"Armor Mk.2": None}),
        ("remove: gear.rows.Rifle", {"Rifle": None}),
        ("remove: gear.rows.Rifle.308", {"Rifle.308": None}),
    ],
)
def test_a_rows_name_may_hold_a_dot(house, altered):
    rules = rulewright.loads(GEAR, f"name: ours\nextends: gear\n{house}")
    (table,) = rules.describe()["definitions"]
    bulks = {name: int(row["bulk"]) for name, row in table["written"]["rows"].items()}
    assert bulks == {name: bulk for name, bulk in (BULKS | altered).items() if bulk}


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("Armour Mk.2.bulk", "no row called `Armour Mk.2`. Did you mean `Armor Mk.2`?"),
        ("Rifle.22.bulk", "no row called `Rifle.22`"),
    ],
)
def test_a_row_that_is_missing_is_named_whole(path, words):
    house = f"name: ours\nextends: gear\nchange: {{gear.rows.{path}: 9}}"
    found = refusal(rulewright.loads, GEAR, house)
    assert words in f"{found.message} {found.hint}"
