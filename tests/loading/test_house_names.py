"""Names that two rulesets share, and names with dots in a house rule's path."""

import pytest

import rulewright

CAMP = "name: camp\ninputs: {by_fire: {type: flag, default: yes}}\nrules: {warm: by_fire}"
INN = "name: inn\ninputs: {By Fire: {type: flag, default: yes}}\nrules: {cosy: by_fire}"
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
