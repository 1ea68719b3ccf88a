"""Items, pools and printed tables, as an app gives, gets, rolls, explains and describes them."""

import json

import pytest

import rulewright
from rulewright import Quantity
from rulewright.api.character import to_edit
from tests.support import pack
from tests.support.pack import LIT_TORCH, WORN_CLOAK, line_of
from tests.support.schemas import fitting


@pytest.fixture(scope="module")
def rules():
    return rulewright.load(*pack.TEXTS)


@pytest.fixture
def game(rules):
    return pack.two_torches(rules)


def waits(game):
    return [(due.place, due.seconds // 60) for due in game.upcoming]


def test_items_are_given_and_come_back(rules):
    given = {"pack": [WORN_CLOAK, "20 x arrow", {"is": "cloak", "wear": 0}]}
    formulas = "pack", "load", "pack[1].wear", "worn", "first(pack)"
    listed = [WORN_CLOAK, *["arrow"] * 20, "cloak"]
    expected = listed, Quantity(9, "lb"), 2, {"is": "cloak", "wear": 1}, WORN_CLOAK
    assert rules.query(*formulas)(given) == expected
    assert tuple(rules.evaluate(formula, {"pack": listed}) for formula in formulas) == expected
    assert rulewright.to_text(listed[:4]) == "cloak (wear 2), arrow, arrow, arrow"
    assert rules.query("worn.wear")({"worn": WORN_CLOAK}) == (2,)


def test_a_row_of_ones_own_may_have_a_column_called_is():
    assert rulewright.to_text({"name": "mine", "is": 3}) == "mine"


def test_adding_and_taking_leave_the_other_clocks_alone(game):
    game.set({"pack +=": ["cloak", LIT_TORCH]})
    game.set({"pack -=": [WORN_CLOAK, "2 x arrow"]})
    assert game["Ada"]["pack"] == [LIT_TORCH, LIT_TORCH, "arrow", "cloak", LIT_TORCH]
    assert waits(game) == [(1, 20), (2, 60), (5, 60)]
    game.set({"pack": game["Ada"]["pack"]})
    assert waits(game) == [(1, 60), (2, 60), (5, 60)]


def test_a_form_gives_items_back_with_their_clocks(rules, game):
    first, second, *_ = to_edit(game["Ada"], "pack")
    game = rulewright.resumes(game.dumps(), rulewright.load(*pack.TEXTS))
    game.set({"pack": ["cloak", second, first]})
    assert waits(game) == [(3, 20), (2, 60)]


def test_a_newcomer_does_not_start_with_another_ones_clocks():
    text = pack.BASE.replace("state:\n  pack: list of gear", "inputs: {pack: list of gear}\nstate:")
    text = text.replace("pack -= item", "item.lit = no").replace(
        "pack -= (d4) * [arrow]", "hits = 0"
    )
    game = pack.two_torches(rulewright.loads(text))
    game.set({"pack": to_edit(game["Ada"], "base(pack)")[:1]})
    game.join("Bo")
    assert [(due.who, due.seconds) for due in game.upcoming] == [("Ada", 1200), ("Bo", 3600)]


def test_a_report_tells_two_torches_apart(game):
    report = fitting(game.to_json(), "play")
    assert [due["text"] for due in report["upcoming"]] == [
        "burn_out for torch (pack[1]) in 20 min",
        "burn_out for torch (pack[2]) in 1 h",
    ]
    assert report["party"]["Ada"]["summary"]["pack"][2:] == [WORN_CLOAK, "arrow", "arrow", "arrow"]
    change = {"name": "pack", "item": "torch", "place": 2, "column": "lit"}
    assert game.log[-1].details == change | {"before": False, "after": True}
    fitting(json.loads(game.dumps()), "save")


@pytest.mark.parametrize(
    ("formula", "faces", "asked", "log"),
    [
        (
            "faces(3d6dl1)",
            [2, 6, 1],
            ["d6 for the roll"] * 3,
            ["rolled 2, 6, 1 on 3d6dl1", "faces(3d6dl1) = 6, 2"],
        ),
        ("pool", [2, 6], ["d6 for pool"] * 2, ["rolled 2, 6 on 2d6: hit", "pool = hit"]),
        (
            "2d10e>=9",
            [9, 3, 4],
            ["d10 for the roll"] * 3,
            ["rolled 16 on 2d10e>=9 (9, 3, 4)", "2d10e>=9 = 16"],
        ),
        (
            "pick(pack)",
            [3],
            ["d6 for the roll, to pick from pack"],
            ["rolled 3 on d6, to pick from pack", "pick(pack) = cloak (wear 2)"],
        ),
        (
            "injury()",
            [4, 1],
            ["d6 for the tens of injury", "d6 for the ones of injury"],
            [
                "rolled 4 on d6 for the tens of injury",
                "rolled 1 on d6 for the ones of injury",
                "injury() = a break",
            ],
        ),
        (
            "woe()",
            [6, 6, 5, 2],
            ["d6 for woe"] * 4,
            [
                "rolled 6 on d6 for woe",
                "rolled 6 on d6 for woe, which does not count here",
                "rolled 5 on d6 for woe",
                "rolled 2 on d6 for woe",
                "woe() = a lame mule and wet boots",
            ],
        ),
    ],
)
def test_real_dice(game, formula, faces, asked, log):
    requests = []

    def ask(request):
        requests.append(request.text.removeprefix("Ada must roll "))
        return faces[len(requests) - 1]

    assert [entry.text for entry in game.roll(formula, dice=ask)] == log
    assert requests == asked


# Explanations.

PACK = "pack = torch (lit yes), torch (lit yes), cloak (wear 2), arrow, arrow, arrow"
HELD = PACK, "pack: list"


def explained(explanation):
    place = f"{explanation.file}:{explanation.line}" if explanation.file else None
    return [
        (explanation.heading(), place),
        *(line for part in explanation.parts for line in explained(part)),
    ]


@pytest.mark.parametrize(
    ("formula", "lines"),
    [
        ("pack[3].wear", [("pack[3].wear = 2", "wear: {type"), HELD]),
        ("pack[3]", [("pack[3] = cloak (wear 2)", None), HELD]),
        (
            "pack[3].weight",
            [("pack[3].weight = 4 lb", None), ("gear[cloak].weight = 4 lb", "cloak: {"), HELD],
        ),
        (
            "first(i for i in pack if not i.lit)",
            [
                ("first(i for i in pack if not i.lit) = cloak (wear 2)", None),
                HELD,
                ("pack[1].lit = yes", "lit: {type"),
                ("pack[2].lit = yes", "lit: {type"),
                ("pack[3].lit = no", "lit: {type"),
            ],
        ),
        (
            "burn_out.left(first(pack))",
            [
                ("burn_out.left(first(pack)) = 20 min", None),
                HELD,
                ("burn_out.left(pack[1]) = 20 min", "burn_out:"),
                ("burn_out.after = 60 min", "after: item"),
                ("gear[torch].burns_for = 60 min", "torch: {"),
                ("clock of burn_out for pack[1] = 40 min", "burn_out:"),
            ],
        ),
        (
            "[n * 3 for n in 1 to level]",
            [
                ("[n * 3 for n in 1 to level] = 3, 6", None),
                ("level = 2, by default", "level: {"),
                ("n * 3 = 3, where n is 1", None),
                ("n * 3 = 6, where n is 2", None),
            ],
        ),
        (
            "loot(50)",
            [("loot(50) = coins", None), ("loot[4-10, 50] = coins, for a total of 50", "coins")],
        ),
        (
            "haul",
            [
                ("haul = gems", "haul:"),
                ("loot[51-00] = gems, the nearest row to a total of 200", "gems"),
                ("level = 2, by default", "level: {"),
            ],
        ),
    ],
)
def test_each_line_of_an_explanation(game, formula, lines):
    explanation = game["Ada"].explain(formula)
    assert explained(explanation) == [(words, at and line_of(at)) for words, at in lines]
    assert fitting(explanation.to_json(), "explain")["value"] == rulewright.to_json(
        game["Ada"][formula]
    )


def test_an_items_state_is_its_holders(game):
    game.join("Bo", {"friend": "Ada", "pack": ["cloak"]})
    found = game["Bo"].explain("sum(i.wear for i in pack + friend.pack)")
    headings = [part.heading() for part in found.parts]
    assert {"pack[1].wear = 0", "Ada's pack[3].wear = 2"} <= {*headings}


# Descriptions.


def test_descriptions(rules):
    found = {one["name"]: one for one in fitting(rules.describe(), "describe")["definitions"]}
    free = dict.fromkeys(["min", "max", "min_column", "max_column"])
    states = [column["state"] for column in found["gear"]["columns"]]
    assert states == [None, None, free, free | {"min": 0, "max": 3}]
    assert found["disease"]["columns"][1]["state"] == free | {"min": 0, "max_column": "worst"}
    assert [found[name]["parameters"][0]["from"] for name in ("light", "push")] == ["pack", None]
    assert found["burn_out"]["for"] == {"name": "item", "in": "pack", "if": None}
    assert found["worsen"]["for"] == {"name": "ill", "in": "ills", "if": "ill.stage > 0"}
    dice = {name: (one["die"], one["by_digits"]) for name, one in found.items() if one.get("die")}
    assert dice == {"sky": ("d8", False), "stranger": ("d3", False), "injury": ("d66", True)}
    rain = found["sky"]["rows"][1]
    assert (rain["cells"], rain["bands"]) == ({"sky": "rain"}, [{"from": 6, "up_to": 7}])
    coins = found["loot"]["rows"][1]
    assert coins["all_bands"] == [[{"from": 4, "up_to": 10}, {"from": 50, "up_to": 50}]]
    assert coins["bands"] == [{"from": 50, "up_to": 50}]


# Coverage.

COVERED = """name: covered
state: {pack: list of gear}
tables:
  gear:
    columns: {wear: {type: integer, default: 0, state: yes}}
    rows: {cloak: {}, boots: {}, hat: {}}
  woe:
    roll: d4
    type: text
    rows: {1: mud, 2: rain, 3: 'worse {woe()}', 4: 'more {woe()}'}
triggers:
  fray: {for: item in pack if item.wear < 9, every: 1 h, do: item.wear += 1}
  rot: {for: item in pack if item.wear > 9, every: 1 h, do: pack -= item}
actions:
  brush: {do: [{for: item in pack if item.wear >= 0, do: item.wear = 0}]}
examples:
  a day:
    given: {pack: [{is: cloak, wear: 2}, boots]}
    steps: [{pass: 1 h}, {do: brush}, {roll: woe(), dice: [4, 3, 1], gives: more mud}]
"""


def test_coverage(cli, folder):
    (folder / "covered.yaml").write_text(COVERED)
    report = cli("test", "covered.yaml", "--coverage", "--json").json("test")
    assert {part["name"] for part in report["coverage"]["unreached"]} == {
        "gear: hat",
        "woe: 2",
        "woe: 3",  # it was rolled, and did not count
        "`item.wear < 9` is no",
        "`item.wear > 9` is yes",
        "rot",
        "`item.wear >= 0` is no",
    }
