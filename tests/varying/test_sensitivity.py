"""`sensitivity` finds what a question depends on, and answers as house rules would."""

from contextlib import suppress
from fractions import Fraction

import pytest

import rulewright
from rulewright import Quantity, RulesText, to_text
from rulewright.api.varying import sensitivity
from tests.support.schemas import fitting

from .bridge import BRIDGE, FELL, SOMEBODY_FELL, chance, crossing, fall, hour, house


def results(found):
    return {(c.who, c.path, to_text(c.after)): c.result for c in found.changes}


def test_it_steps_each_thing_that_the_question_reads_and_ranks_them():
    found = hour().sensitivity(FELL)
    same = fall(12, 12)
    assert found.result == same
    assert {(path, after): result for (_, path, after), result in results(found).items()} == {
        ("nerve", "1"): fall(11, 11),
        ("nerve", "3"): fall(13, 13),
        ("carrying", "rope"): fall(14, 14),
        ("carrying", "long pole"): fall(13, 13),
        ("carrying", "anvil"): fall(9, 9),
        ("hurried", "yes"): fall(10, 10),
        ("air", "9 °C"): same,
        ("air", "11 °C"): same,
        ("gap", "27 min"): same,
        ("gap", "33 min"): fall(12),
        ("ease", "9"): fall(11, 11),
        ("ease", "11"): fall(13, 13),
        ("windy", "yes"): fall(Fraction(47, 4), Fraction(47, 4)),
        ("gustiness", "-1"): None,
        ("gustiness", "1"): None,
        ("margin", "4.5 Δ°C"): same,
        ("margin", "5.5 Δ°C"): same,
        ("bravery", "-1"): fall(11, 11),
        ("bravery", "1"): fall(13, 13),
        ("folks.rows.human.footing", "-1"): fall(11, 11),
        ("folks.rows.human.footing", "1"): fall(13, 13),
        ("folks.rows.human.coldest", "-1 °C"): same,
        ("folks.rows.human.coldest", "1 °C"): same,
        **{
            (path, str(value + step)): same
            for path, value in {
                "nerve.min": 0,
                "nerve.max": 4,
                "bravery.max": 2,
                "haste.add.bravery": -2,
                "bruises.levels.1-2.add.nerve": -1,
                "gusts.rows.1-3": 0,
                "gusts.rows.4": 1,
            }.items()
            for step in (-1, 1)
        },
    }
    effects = [abs(c.result - same) for c in found.changes[:-2]]
    assert effects == sorted(effects, reverse=True)
    assert (found.changes[0].before, found.changes[0].after) == (
        Quantity(30, "min"),
        Quantity(33, "min"),
    )
    data = fitting(found.to_json(), "sensitivity")
    assert (data["result"], data["changes"][0]["result"]) == (0.64, 0.4)
    assert [change["error"]["code"] for change in data["changes"][-2:]] == ["gap", "gap"]


def test_a_figure_that_a_house_rule_has_changed_steps_from_there():
    found = results(hour(house("gap: previous * 2, ease: 6")).sensitivity(FELL))
    assert (found[None, "gap", "66 min"], found[None, "ease", "7"]) == (0, fall(9))


def test_a_party_is_changed_one_by_one_where_its_values_differ():
    found = results(crossing().sensitivity(SOMEBODY_FELL))
    assert found["Bo", "nerve", "2"] == fall(16, 10, 12, 8)
    assert found["Ada", "nerve", "5"] is None
    assert found["Ada", "carrying", "rope, long pole"] == fall(17, 11, 11, 7)
    assert found[None, "hurried", "yes"] == fall(14, 8, 9, 5)
    assert found[None, "kit.rows.rope.grip", "3"] == fall(17, 10, 11, 7)
    assert (None, "air", "5.4 °C") in found
    alone = results(crossing().sensitivity(FELL, who="Bo"))
    assert {who for who, _, _ in alone} == {None, "Bo"}
    assert alone["Bo", "nerve", "0"] == fall(10, 6)


CAMP = RulesText("""
name: camp
inputs: {damp: {type: integer, default: 1, shared: yes}}
state:
  wood: {type: integer, start: 4, shared: yes}
  pack: {type: list of gear, start: [torch]}
  seen: integer
tables:
  gear:
    columns: {burns: min, lit: {type: flag, default: yes, state: yes}, weight: lb}
    rows: {torch: {burns: 58, weight: 1}, lamp: {burns: 200, weight: 2}}
  sky: {type: integer, weights: {0: 3, 1: 1}}
triggers:
  fire: {shared: yes, every: 1 h, do: wood -= damp + sky()}
  burn: {for: item in pack, after: item.burns, while: item.lit, do: pack -= item}
""")


def test_it_covers_shared_values_items_and_weights():
    wood = results(hour(rules=CAMP).sensitivity("wood"))
    assert wood[None, "damp", "2"] == Fraction(7, 4)
    assert wood[None, "wood.start", "5"] == Fraction(15, 4)
    assert wood[None, "sky.weights.0", "4"] == Fraction(14, 5)
    assert wood[None, "fire.every", "1 h 6 min"] == 4
    assert {path.partition(".")[0] for _, path, _ in wood} == {"damp", "wood", "sky", "fire"}
    assert results(hour(rules=CAMP).sensitivity("count(pack)")) == {
        (None, "pack", "torch, torch"): 0,
        (None, "pack", "torch, lamp"): 1,
        (None, "gear.rows.torch.burns", "52 min 12 s"): 0,
        (None, "gear.rows.torch.burns", "1 h 3 min 48 s"): 1,
        (None, "gear.rows.torch.lit", "no"): 1,
    }


def test_it_starts_from_a_game_and_takes_an_action():
    game = rulewright.load(BRIDGE).start(1)
    game.join("Ada", {"nerve": 3})
    found = results(game.ahead("30 min").sensitivity(FELL))
    assert (found[None, "nerve", "4"], found[None, "ease", "9"]) == (fall(14), fall(12))
    leap = results(game.ahead(0).sensitivity(FELL, do="leap(4)"))
    assert leap[None, "leap.given.run.default", "1"] == Fraction(1, 3)


def test_vary_names_what_to_try():
    vary = {"folk": ["goat"], "carrying+=": ["rope"], "gap": ["1 h"], "ease-=": [1]}
    found = hour().sensitivity(FELL, vary=vary)
    assert [(c.path, c.before, c.after, c.result) for c in found.changes] == [
        ("gap", Quantity(30, "min"), Quantity(1, "h"), fall(12)),
        ("folk", "human", "goat", fall(15, 15)),
        ("carrying", [], ["rope"], fall(14, 14)),
        ("ease", 10, "previous - 1", fall(11, 11)),
    ]


def test_too_many_changes_are_refused_before_any_is_tried(monkeypatch):
    monkeypatch.setattr(sensitivity, "MOST_CHANGES", 10)
    with pytest.raises(rulewright.LimitError, match="--vary"):
        hour().sensitivity(FELL, progress=lambda done: 1 / (not done))


def test_no_whole_number_that_it_leaves_out_has_an_effect():
    scenario, given = hour(), {"bruises": 1, "hurried": True, "carrying": ["rope"]}
    found = scenario.sensitivity(FELL, given=given)
    tried = {change.path for change in found.changes}
    paths = (path for one in scenario.rules.describe()["definitions"] for path in one["paths"])
    left_out = [
        path["path"]
        for path in paths
        if str(path["value"]).lstrip("-").isdigit()
        and path["path"].removesuffix(".is").removesuffix(".default") not in tried
    ]
    # A column's default is tried as each cell that has it.
    left_out.remove("folks.columns.footing.default")
    assert len(left_out) > 5
    for path in left_out:
        with suppress(rulewright.RulesError):
            mine = hour(house(f"{path}: previous + 1"))
            assert chance(mine.odds(FELL, given=given)) == found.result, path


def test_a_time_of_day_moves_by_half_an_hour_and_round_midnight(tmp_path):
    (tmp_path / "bells.yaml").write_text("""
name: bells
inputs: {curfew: {type: h, default: "22:00"}}
state: {rung: integer}
rules: {matins: "0:15", nap: 20 h}
triggers:
  early: {at: matins, do: rung += 1}
  late: {at: "19:00", do: if time_of_day < curfew and now < nap then rung += 1}
""")
    scenario = rulewright.load_scenario(tmp_path / "bells.yaml", duration="19 h", starts="0:00")
    changes = [c for c in scenario.sensitivity("rung").changes if not c.path.startswith("rung")]
    assert {(c.path, c.after.to("min").value, c.result) for c in changes} == {
        ("matins", 45, 2),
        ("matins", 23 * 60 + 45, 1),
        ("late.at", 18 * 60 + 30, 2),
        ("late.at", 19 * 60 + 30, 1),
        ("curfew", 21 * 60 + 30, 2),
        ("curfew", 22 * 60 + 30, 2),
        ("nap", 18 * 60, 1),
        ("nap", 22 * 60, 2),
    }
