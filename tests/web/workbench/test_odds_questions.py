"""Questions that are built by choosing, or found from typed words. No browser is needed."""

import pytest

import rulewright
from rulewright.web.workbench.odds.question import OF_THE_PARTY, Choice, comparisons
from rulewright.web.workbench.odds.search import search
from rulewright.web.workbench.odds.topics import Topics

INN = """
name: inn
show: [gone, tired]
inputs:
  size: {type: [small, very large], default: small}
  pack: {type: list of gear, default: []}
  mate: character
  pace: {type: /h, default: 2}
state:
  gone: flag
  scars: list of text
  air: {type: °C, shared: yes, start: 5}
  lamp_lit: {type: flag, shared: yes}
tables:
  gear: {columns: {weight: lb}, rows: {long rope: {weight: 10}, torch: {weight: 1}}}
rules:
  limit: 3
  blow: d6
  twice: {given: {n: integer}, is: n * 2}
  has_rope: long_rope in pack
  needs_rest: tired > 1
tracks:
  tired: {levels: {1: {name: Yawning}, 2-3: {name: Spent}}}
"""
BO = 'Bo "the Bold"'


@pytest.fixture(scope="module")
def inn(tmp_path_factory):
    path = tmp_path_factory.mktemp("inn") / "inn.yaml"
    path.write_text(INN)
    game = rulewright.load(path).start(seed=1)
    game.join("Ada", {"tired": 2, "pack": ["long rope"], "scars": ["ear", "nose"]})
    game.join(BO, {"gone": True, "size": "very large", "mate": "Ada"})
    game.join("Cy", {"tired": 3})
    return game, Topics(game.rules.describe())


def test_only_what_has_one_changing_value_is_offered_and_the_summary_comes_first(inn):
    _, topics = inn
    assert [*topics][:2] == ["gone", "tired"]
    assert not {"limit", "blow", "twice", "gear"} & topics.keys()
    assert topics["tired"].levels == {1: "Yawning", 2: "Spent", 3: "Spent"}


@pytest.mark.parametrize(
    ("chosen", "words", "value"),
    [
        (("gone", "yes", "", "anybody"), "anybody is gone", True),
        (("gone", "yes", "", "everybody"), "everybody is gone", False),
        (("gone", "yes", "", "nobody"), "nobody is gone", False),
        (("gone", "no", "", "how many"), "the number who are not gone", 2),
        (("gone", "yes", "", "named", BO), f"{BO} is gone", True),
        (("gone", "yes", "", "named", "Cy"), "Cy is gone", False),
        (("has_rope", "no"), "a character does not have rope", False),
        (("needs_rest", "yes", "", "how many"), "the number for whom “needs rest” holds", 2),
        (("tired", "as it is", "", "named", "Cy"), "Cy’s tired", 3),
        (("tired", "above", "2", "how many"), "the number whose tired is above level 2 (Spent)", 1),
        (("air", "below", "42 °F", "how many"), "air is below 42 °F", True),
        (("air", "below", "41 °F"), "air is below 41 °F", False),
        (("lamp_lit", "no"), "“lamp lit” does not hold", True),
        (("pace", "exactly", "2 /h"), "pace is exactly 2 /h", True),
        (("size", "is", "very large", "anybody"), "anybody’s size is very large", True),
        (("pack", "includes", "long rope"), "pack includes long rope", True),
        (("scars", "includes", "nose"), "scars includes nose", True),
        (("scars", "count", "3"), "scars numbers at least 3", False),
        (("scars", "empty", "", "how many"), "the number whose scars is empty", 2),
        (("mate", "somebody", "", "how many"), "the number whose mate is somebody", 1),
    ],
)
def test_a_choice_means_what_its_words_say(inn, chosen, words, value):
    game, topics = inn
    choice = Choice(topics[chosen[0]], *chosen[1:])
    assert choice.words() == words
    assert game["Ada"][choice.formula(["Ada", BO, "Cy"])] == value
    assert game[choice.who or "Ada"][choice.own_formula] == value


@pytest.mark.parametrize("name", ["foe/camp", "srd/supplies", "tao/sleep"])
def test_every_comparison_of_every_topic_is_a_formula_that_the_rules_take(name):
    rules = rulewright.load(name)
    formulas = []
    for number, topic in enumerate(Topics(rules.describe()).values()):
        amount = f"1 {topic.field.get('unit', '')}"
        for test, comparison in comparisons(topic).items():
            value = topic.known[0] if topic.known and comparison.operand != "count" else amount
            whose = ("each", *OF_THE_PARTY)[number % 5]
            formulas.append(Choice(topic, test, value, whose).formula())
    assert len(formulas) > 50
    assert rulewright.api.rules.formula_warnings(rules, *formulas) == []


@pytest.fixture(scope="module")
def camp():
    return Topics(rulewright.load("foe/camp").describe())


@pytest.mark.parametrize(
    ("typed", "formula"),
    [
        ("death", "dead"),
        ("dies", "dead"),
        ("chance of death", "dead"),
        ("dead?", "dead"),
        ("death from cold", "dead"),
        ("cold level 5", "cold >= 5"),
        ("cold under 3", "cold < 3"),
        ("frostbite", "cold >= 9"),
        ("hypothermia", "cold >= 10"),
        ("lost nose", '"nose" in lost'),
        ("passes out", "passed_out"),
        ("not dead?", "not dead"),
        ("does anyone die?", "any(one.dead for one in party)"),
        ("how many are starving", "count(one for one in party if one.hunger >= 2)"),
        ("firewood below 5 lb", "firewood < 5 lb"),
        ("Zuri's death", 'any(one.dead for one in party if one.name is "Zuri")'),
    ],
)
def test_typed_words_lead_to_the_question(camp, typed, formula):
    assert search(camp, ["Zuri"], typed)[0].formula() == formula


def test_a_level_that_is_named_is_not_lost_among_other_levels_and_amounts(camp):
    assert {found.formula() for found in search(camp, [], "cold level 3")} <= {
        "cold >= 3",
        "heat >= 3",
    }


@pytest.mark.parametrize("typed", ["cold >= x", "xyzzy", "the chance of", ""])
def test_nothing_is_made_of_a_formula_or_of_strange_words(camp, typed):
    assert search(camp, [], typed) == []


@pytest.mark.parametrize(
    ("typed", "formula"),
    [
        ("everybody survives", "all(not one.dead for one in party)"),
        ("do we all get through", "all(not one.dead for one in party)"),
        ("does anyone not survive", "any(one.dead for one in party)"),
    ],
)
def test_to_survive_is_not_to_be_stopped(typed, formula):
    topics = Topics(rulewright.load("foe/exposure").describe())
    assert search(topics, ["Ada"], typed)[0].formula() == formula
