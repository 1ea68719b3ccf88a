"""`vary` with paths, ranges, relative values and grids, and odds of one action."""

from datetime import timedelta
from fractions import Fraction

import pytest

import rulewright
from rulewright import GivenError, Quantity, RulesText, RulewrightError
from rulewright.api.comparison import compare
from rulewright.api.varying import house as house_rules
from tests.support.schemas import fitting

from .bridge import BRIDGE, FELL, SOMEBODY_FELL, chance, chances, crossing, fall, hour, house


def by_hand(change, *formulas, **flags):
    """The odds, or the code and the message that refuse them."""
    try:
        return hour(house(change)).odds(*formulas, **flags).party
    except RulewrightError as error:
        return error.code, error.message


@pytest.mark.parametrize(
    ("path", "values"),
    [
        ("gap", ["20 min", "1 h", "25 min", "22.5 min", "0 min", "5", "previous / 2", "15 min"]),
        ("ease", ["9", "9.5", "yes", "11", "d6", "nerve * 2", "8", "ease", "1 / 0", "12"]),
        ("Ease.is", ["9", "previous + 1", "7"]),
        ("windy", ["yes", "no", "1"]),
        ("gustiness", ["0", "1", "0"]),  # its table has no row for a 5
        ("margin", ["11 °C", "18 °F", "11", "0", "20 °F"]),
        ("bravery", ["1", "5", "0.5"]),
        ("folks.rows.human.footing", ["1", "previous - 1", "a lot"]),
        ("folks.rows.human.coldest", ["50 °F", "6", "0 °C"]),
        ("folks.rows.human", ["{footing: 2}"]),
        ("bruises.levels.2.add.nerve", ["0", "-2"]),
        ("nerve.default", ["4", "5"]),
        ("plank.every", ["10 min", "previous * 2"]),
    ],
)
def test_each_value_means_what_the_same_house_rule_does(path, values):
    question = {"given": {"bruises": 2}, "every": "30 min"}
    typed = [{"footing": 2} if value.startswith("{") else value for value in values]
    odds = hour().odds("falls", "gap", "footing", vary={path: typed}, **question)
    found = [(p.error.code, p.error.message) if p.error else p.party for _, p in odds.points]
    expected = [by_hand(f"{path}: {v}", "falls", "gap", "footing", **question) for v in values]
    assert found == expected
    fitting(odds.to_json(), "odds")


def test_the_bundled_rules_answer_as_under_house_rules():
    given, minutes = {"temperature": "-10 °C"}, (20, 44, 45)
    scenario = rulewright.load_scenario("foe/exposure", duration="6 h")
    odds = scenario.odds("dead", given=given, vary={"cold_interval": [f"{n} min" for n in minutes]})
    for (value, point), n in zip(odds.points, minutes, strict=True):
        mine = house(f"cold_interval: {n} min")
        written = rulewright.load_scenario("foe/exposure", mine, duration="6 h")
        assert (value, point) == (Quantity(n, "min"), written.odds("dead", given=given))


def test_a_fixed_figure_is_checked_in_full_once_and_the_loaded_rules_stay(monkeypatch):
    checks, in_full = [], house_rules.HouseRules._in_full
    monkeypatch.setattr(
        house_rules.HouseRules, "_in_full", lambda *args: checks.append(1) or in_full(*args)
    )
    scenario = hour()
    odds = scenario.odds(FELL, vary={"ease": "6 to 9"})
    assert chances(odds) == [fall(n + 2, n + 2) for n in range(6, 10)]
    assert len(checks) == 1
    assert chance(scenario.odds(FELL)) == fall(12, 12)


def test_it_has_the_last_word_over_house_rules_and_builds_on_them():
    odds = hour(house("ease: 6")).odds(FELL, vary={"ease": [3, "previous + 1"]})
    assert chances(odds) == [fall(5, 5), fall(9, 9)]


@pytest.mark.parametrize(
    ("name", "typed", "values"),
    [
        ("gap", "20 min to 35 min by 5 min", ["20 min", "25 min", "30 min", "35 min"]),
        ("gap", "1 h to 2 h by 25 min", ["60 min", "85 min", "110 min"]),
        ("gap", "3 h to 1 h", ["3 h", "2 h", "1 h"]),
        ("air", "-1C to 1C", ["-1 °C", "0 °C", "1 °C"]),
        ("air", "32 F TO 50 F BY 5 C", ["0 °C", "5 °C", "10 °C"]),
        ("air+=", "0 F to 9 F by 9 F", ["0 Δ°C", "5 Δ°C"]),
        ("margin", "1 °C to 2 °C", ["1 Δ°C", "2 Δ°C"]),
        ("ease", "0.1 to 0.3 by 0.1", ["0.1", "0.2", "0.3"]),
        ("ease", "0 to 1 by 1/3", ["0", "1/3", "2/3", "1"]),
        ("nerve", ["4", "2 to 0 by -2", 1], ["4", "2", "0", "1"]),
        ("nerve", range(2), ["0", "1"]),
        ("gap", [timedelta(hours=1), Quantity(0.5, "h")], ["3600 s", "30 min"]),
        ("gap", [{"value": 0.3, "unit": "h", "exact": "1/3"}], ["20 min"]),
        ("ease", [0.1, Fraction(1, 3)], ["0.1", "1/3"]),
    ],
)
def test_ranges_and_the_values_of_an_app(name, typed, values):
    odds = hour().odds("1", vary={name: typed})
    assert [rulewright.to_text(value) for value, _ in odds.points] == values
    assert not any(point.error for _, point in odds.points)


@pytest.mark.parametrize(
    ("vary", "code"),
    [
        ({"gap": "20 to 60 min"}, "missing-unit"),
        ({"gap": "20 min to 60 min by 5"}, "missing-unit"),
        ({"gap": "20 min to 60 ft"}, "wrong-unit"),
        ({"gap": "20 min to soon"}, "bad-value"),
        ({"gap": "20 min to 60 min by 0 min"}, "bad-value"),
        ({"gap": "20 min to 60 min by -5 min"}, "bad-value"),
        ({"ease": "0.1 to 0.5"}, "bad-value"),
        ({"gap": "1 h to 0.5 h"}, "bad-value"),
        ({"ease": "1 to 10 to 20"}, "bad-value"),
        ({"ease": "1 to 1000000000000"}, "bad-value"),
        ({"ease": range(10**12)}, "bad-value"),
        ({"ease": "1 to 200", "gap": "1 min to 200 min"}, "bad-value"),
        ({"ease": []}, "bad-value"),
        ({"ease": [float("nan")]}, "bad-value"),
        ({"ease": [1], "gap": ["1 h"], "nerve": [1]}, "bad-value"),
        ({"eas": [1]}, "unknown-name"),
        ({"now": [1]}, "wrong-kind"),
        ({"folks.rows.elf.footing": [1]}, "unknown-path"),
        ({"ease": [1], "ease.is": [2]}, "repeated-key"),
        ({"nerve": [1], "NRV+=": [2]}, "repeated-key"),
        ({"hurried+=": [1]}, "wrong-type"),
        ({"gap": ["0 s", "0 min"]}, "bad-interval"),
        ({"nerve": [1, 9]}, "out-of-bounds"),
    ],
)
def test_what_cannot_be_varied_is_refused(vary, code):
    with pytest.raises(RulewrightError) as refused:
        hour().odds(FELL, vary=vary)
    assert refused.value.code == code


def test_a_typed_value_cannot_add_a_line_to_the_house_rule():
    values = ["9\n  windy: yes", "9}\nremove: plank", "9 # yes", "*a", "' \"", "9"]
    odds = hour().odds(FELL, vary={"ease": values})
    assert chances(odds) == [None] * 5 + [fall(11, 11)]
    assert chance(odds) == fall(11, 11)


def test_a_relative_value_moves_whatever_each_has_all_through():
    odds = crossing().odds(FELL, vary={"carrying+=": ["long pole", ["rope", "anvil"]]})
    assert [value for value, _ in odds.points] == [["long pole"], ["rope", "anvil"]]
    assert chances(odds, "Ada") == [fall(17, 11), fall(15, 9)]
    assert chances(odds, "Bo") == [fall(12, 8), fall(10, 6)]
    warmer = crossing().odds(FELL, vary={"air+=": ["-2 °C", "9 °F"]})
    assert chances(warmer, "Bo") == [fall(7, 7), fall(11, 11)]
    assert chances(crossing().odds(FELL, vary={"nerve-=": [1, 2]}), "Ada") == [fall(15, 9), None]


def test_a_relative_value_builds_on_what_is_given_or_written():
    given = {"carrying": ["rope", "anvil"]}
    assert chances(hour().odds(FELL, given=given, vary={"carrying-=": ["anvil"]})) == [fall(14, 14)]
    assert chances(hour().odds(FELL, vary={"ease-=": [1, -1, "1 + 1"]})) == [
        fall(n, n) for n in (11, 13, 10)
    ]
    assert chances(hour().odds(FELL, vary={"gap+=": ["30 min"]})) == [fall(12)]
    assert chances(hour().odds(FELL, vary={"margin+=": ["6 °C"]})) == [fall(8, 8)]
    assert chances(hour().odds(FELL, vary={"carrying.default+=": ["long pole"]})) == [fall(13, 13)]
    assert hour().odds("coins", vary={"coins+=": [2]}).party["character"]["coins"] == {5: 1}


def test_a_shared_input_needs_no_value_but_the_varied_one():
    rules = "name: a\ninputs: {sky: {type: integer, shared: yes}}\n"
    rules += "state: {n: {type: integer, start: sky * 2, shared: yes}}"
    odds = hour(rules=RulesText(rules)).odds("n", vary={"sky": [1, 2]})
    assert [point.party["character"]["n"] for _, point in odds.points] == [{2: 1}, {4: 1}]
    moved = hour(rules=RulesText(rules)).odds("n", given={"sky": 3}, vary={"sky+=": [1]})
    assert moved.party["character"]["n"] == {8: 1}


def test_a_newcomer_is_moved_once():
    steps = "[set: {nerve: 1}, set: {nerve +=: 1}, join: {Cy: {}}]"
    story = crossing(text=f"rules: bridge.yaml\nparty: {{Ada: {{}}}}\nsteps: {steps}")
    party = story.odds("nerve", vary={"nerve+=": [1]}).party
    assert party == {"Ada": {"nerve": {3: 1}}, "Cy": {"nerve": {3: 1}}}


def test_a_grid_gives_each_point_of_the_first_its_own_vary():
    odds = hour().odds(FELL, vary={"gap": ["30 min", "0 s", "1 h"], "nerve": [0, 5, 4]})
    assert [chances(row) for _, row in odds.points] == [
        [fall(10, 10), None, fall(14, 14)],
        [None] * 3,
        [fall(10), None, fall(14)],
    ]
    data = fitting(odds.to_json(), "odds")["vary"]
    inner = data["points"][2]["vary"]
    assert (data["name"], inner["name"]) == ("gap", "nerve")
    assert [point["value"] for point in inner["points"]] == [0, 5, 4]
    assert inner["points"][1]["error"]["code"] == "out-of-bounds"


def test_the_whole_is_exact_only_if_every_point_is():
    rules = RulesText("name: a\nrules: {sides: 2}\nstate: {n: integer}\n"
                      "triggers: {t: {every: 1 h, do: n += d(sides)}}")  # fmt: skip
    scenario = rulewright.load_scenario(
        rules, duration="2 h", limits=rulewright.Limits(odds_states=200)
    )
    odds = scenario.odds("n", vary={"sides": [2, 1000]})
    assert [point.method for _, point in odds.points] == ["exact", "sampled"]
    assert odds.to_json()["method"] == "sampled"


def test_a_game_goes_on_under_each_value():
    game = rulewright.load(BRIDGE).start(1)
    game.join("Ada", {"nerve": 4})
    game.join("Bo")
    game.advance("20 min")
    ahead = game.ahead("15 min")
    game.set({"nerve": 0})
    odds = ahead.odds(FELL, vary={"gap": ["30 min", "1 h"], "nerve-=": [0, 2]})
    assert [chances(row, "Ada") for _, row in odds.points] == [[fall(14), fall(12)], [0, 0]]
    assert chances(odds.points[0][1], "Bo") == [fall(12), fall(10)]


def test_a_comparison_varies_in_the_base_only_what_it_has():
    elves = RulesText("name: e\nadd: {folks.rows.elf: {coldest: 0 °C, height: 5 ft}}\n"
                      "change: {folk.default: elf}")  # fmt: skip
    vary = {"folks.rows.elf.footing": [1, 2], "ease": [4]}
    sides = compare(hour(), hour(elves), FELL, given={}, vary=vary, progress=lambda _: None)
    assert [chances(row) for _, row in sides["base"].points] == [[fall(6, 6)]] * 2
    assert [chances(row) for _, row in sides["house"].points] == [[fall(7, 7)], [fall(8, 8)]]


@pytest.mark.parametrize("method", ["odds", "tune", "sensitivity"])
def test_progress_rises_and_what_it_raises_is_no_fault_of_one_point(method):
    flags = {"vary": {"ease": "1 to 4"}} | ({"target": 0} if method == "tune" else {})
    shares = []
    getattr(hour(), method)(FELL, progress=shares.append, **flags)
    assert shares == sorted(shares) and shares[0] == 0 and 0.75 <= shares[-1] <= 1
    stops = [rulewright.LimitError("limit-request", "Too long.")]

    def stop_once(done):
        if done > 0.4 and stops:
            raise stops.pop()

    with pytest.raises(rulewright.LimitError):
        getattr(hour(), method)(FELL, progress=stop_once, **flags)


@pytest.mark.parametrize(
    ("do", "arguments"),
    [("leap", {"metres": 4, "run": 1}), ("leap(4, run = 1)", None), ("leap(4)", {"run": 1})],
)
def test_an_action_is_taken_before_time_passes(do, arguments):
    at_once = rulewright.load_scenario(BRIDGE).odds(FELL, do=do, arguments=arguments)
    assert chance(at_once) == Fraction(2, 6)
    curve = hour().odds(FELL, do=do, arguments=arguments, every="1 h").series
    assert curve[0]["character"][FELL][True] == Fraction(2, 6)
    assert curve[3600]["character"][FELL][False] == Fraction(4, 6) * (1 - fall(12, 12))


def test_only_those_who_are_asked_about_take_the_action():
    total = "sum(one.coins for one in party)"
    assert crossing().odds(total, do="leap(1)").party["Bo"][total] == {4: 1}
    assert crossing().odds(total, do="leap(1)", who="bo").party["Bo"][total] == {5: 1}
    game = rulewright.load(BRIDGE).start(1)
    game.join("Ada", {"coins": 0})
    game.join("Bo")
    assert chance(game.ahead(0).odds(SOMEBODY_FELL, do="leap(4)"), "Ada") == Fraction(1, 2)


def test_an_action_that_nobody_may_take_is_refused():
    with pytest.raises(rulewright.RefusedError):
        hour().odds(FELL, do="leap(4)", given={"coins": 0})
    odds = rulewright.load_scenario(BRIDGE).odds(FELL, do="leap(4)", vary={"coins": [0, 1]})
    assert chances(odds) == [None, Fraction(1, 2)]


@pytest.mark.parametrize(
    ("do", "arguments", "code"),
    [
        ("leap", None, "bad-arguments"),
        ("leap(1, 2, 3)", None, "bad-arguments"),
        ("leap(0)", None, "out-of-bounds"),
        ("leap(d6)", None, "bad-value"),
        ("leap(1)", {"Metres": 2}, "repeated-key"),
        ("lep", None, "unknown-name"),
        (None, {"metres": 2}, "bad-arguments"),
    ],
)
def test_a_wrong_action_is_refused(do, arguments, code):
    with pytest.raises(GivenError) as refused:
        hour().odds(FELL, do=do, arguments=arguments, vary={"ease": [1, 2]})
    assert refused.value.code == code
