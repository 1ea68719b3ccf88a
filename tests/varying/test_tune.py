"""`tune`, and what it and `sensitivity` say of sampled results."""

from fractions import Fraction

import pytest

import rulewright
from rulewright import GivenError, Quantity, RulesText
from tests.support.schemas import fitting

from .bridge import BRIDGE, FELL, SOMEBODY_FELL, crossing, fall, hour, house


def values(points):
    return [point.value for point in points]


@pytest.mark.parametrize("target", ["50%", 0.5, "1/2", "1 in 2", Fraction(1, 2)])
def test_it_finds_the_nearest_and_its_neighbours(target):
    tuning = hour().tune(FELL, target=target, vary={"ease": [13, 8, "10 to 12"]})
    assert [point.result for point in tuning.points] == [fall(n, n) for n in (15, 10, 12, 13, 14)]
    assert (tuning.best.value, tuning.best.result, tuning.near) == (12, fall(14, 14), True)
    assert values(tuning.neighbours) == [11, 13]
    data = fitting(tuning.to_json(), "tune")
    assert (data["best"]["value"], data["best"]["result"], data["method"]) == (12, 0.51, "exact")
    assert data["change"] == {"ease": "12"}


def test_results_need_not_move_one_way():
    rules = RulesText("name: a\nrules: {n: 0, peak: d20 <= (n * 7) mod 20}")
    tuning = hour(rules=rules).tune("peak", target="5%", vary={"n": "1 to 19"})
    assert (tuning.best.value, tuning.best.result) == (3, Fraction(1, 20))


def test_it_says_when_nothing_is_near():
    tuning = hour().tune(FELL, target="15%", vary={"gap": ["2 h", "1 h", "0 s"]})
    assert [point.result for point in tuning.points] == [0, fall(12), None]
    assert (tuning.best.value, tuning.near) == (Quantity(2, "h"), False)
    assert values(tuning.neighbours) == [Quantity(1, "h")]
    assert fitting(tuning.to_json(), "tune")["points"][2]["error"]["code"] == "bad-interval"


def test_a_number_is_tuned_by_its_mean_in_one_unit():
    tuning = hour().tune("falls", target=1, vary={"nerve": [0, 4, 9]}, every="30 min")
    assert [point.result for point in tuning.points] == [1, Fraction(12, 20), None]
    assert tuning.best.series == {0: 0, 1800: Fraction(1, 2), 3600: 1}
    tuning = hour().tune("gap", target="0.9 h", vary={"gap": ["20 min", "1 h"]})
    assert (tuning.unit, tuning.target, tuning.best.result) == ("min", 54, 60)


def test_a_grid_is_searched_whole():
    vary = {"gap": ["20 min", "30 min", "1 h"], "carrying+=": ["anvil", "long pole", "rope"]}
    tuning = hour().tune(FELL, target=fall(13, 13), vary=vary)
    assert tuning.best.value == [Quantity(30, "min"), ["long pole"]]
    expected = [fall(13, 13, 13), fall(13), fall(9, 9), fall(14, 14)]
    assert [point.result for point in tuning.neighbours] == expected
    assert tuning.change == {"gap": "30 min", "carrying.default": ["previous", "long pole"]}


@pytest.mark.parametrize(
    ("path", "values", "target", "place"),
    [
        ("air-=", ["5C", "27 °F"], "-5 °C", "air.default"),
        ("folks.rows.human.coldest-=", "1C to 5C by 2C", "-5 °C", "folks.rows.human.coldest"),
    ],
)
def test_a_temperature_is_lowered_by_a_difference(path, values, target, place):
    formula = "air" if place == "air.default" else "folk.coldest"
    tuning = hour().tune(formula, target=target, vary={path: values})
    assert tuning.best.result == -5
    rules = rulewright.load(BRIDGE, house(f"{place}: {tuning.change[place]}"))
    assert rules.evaluate(formula) == Quantity(-5, "°C")


def test_a_rate_can_be_stepped_moved_and_ranged():
    text = """
    name: leak
    state: {water: {type: number, rate: 2 / 1 h}}
    rules: {drips: 2 / 1 h, lost: water + drips * 1 h}
    """
    leak = hour(rules=RulesText(text, "leak.yaml"))
    steps = {(c.path, c.result) for c in leak.sensitivity("lost").changes}
    for path in ("drips", "water.rate"):
        assert {(path, Fraction("3.8")), (path, Fraction("4.2"))} <= steps
        for sign, results in {"": [3, 4], "+=": [5, 6], "-=": [3, 2]}.items():
            tuning = leak.tune("lost", target=4, vary={path + sign: "1/h to 2/h"})
            assert [point.result for point in tuning.points] == results


def test_no_house_rule_holds_an_input_that_is_given():
    assert hour().tune(FELL, target=0, vary={"NRV": [1, 3]}).change == {"nerve.default": "3"}
    assert crossing().tune(FELL, who="Bo", target=0, vary={"nerve": [1, 3]}).change is None


def test_a_party_needs_a_name_or_a_formula_about_all():
    flags = {"target": 0, "vary": {"ease": [10]}}
    with pytest.raises(GivenError, match="--who") as refused:
        crossing().tune(FELL, **flags)
    assert refused.value.code == "several-answers"
    assert crossing().tune(FELL, who="bo", **flags).best.result == fall(11, 7)
    assert crossing().tune(SOMEBODY_FELL, **flags).best.result == fall(11, 7, 16, 10)
    assert crossing().tune("mood", **flags).best.result == 5


@pytest.mark.parametrize(
    ("formula", "target", "code"),
    [
        (FELL, 10, "bad-value"),
        (FELL, "often", "bad-value"),
        (FELL, "1 in 0", "bad-value"),
        ("falls", "10%", "bad-value"),
        ("gap", "10", "missing-unit"),
        ("folk", 1, "wrong-type"),
    ],
)
def test_a_target_must_fit_the_formula(formula, target, code):
    with pytest.raises(GivenError) as refused:
        hour().tune(formula, target=target, vary={"ease": [1]})
    assert refused.value.code == code


DICE = RulesText("""
name: dice
rules: {low: 1, width: 30, chatter: 1 h}
state: {face: integer, noise: integer}
triggers:
  gossip: {every: chatter, do: noise = d6}
  throw: {every: 1 h, do: face = d100 + 0 * noise}
""")
HIT = "face >= low and face < low + width"


def test_every_point_meets_the_same_dice_however_often_others_are_rolled():
    vary = {"chatter": ["1 h", "7 min", "2 h"]}
    tuning = hour(rules=DICE).tune("face", target=50, vary=vary, trials=200, seed=3)
    assert len({point.result for point in tuning.points}) == 1
    assert [point.within_noise for point in tuning.points] == [False, True, True]
    other = hour(rules=DICE).tune("face", target=50, vary=vary, trials=200, seed=4)
    assert other.best.result != tuning.best.result
    assert fitting(tuning.to_json(), "tune")["method"] == "sampled"


@pytest.mark.parametrize("formula", [HIT, f"if {HIT} then 7.5 else 0"])
def test_noise_is_seldom_called_a_difference_and_a_difference_seldom_noise(formula):
    """Moving the window changes no chance. Widening it adds 6 points, which independent samples of
    150 games would find about one time in five."""
    scenario, seeds = hour(rules=DICE), range(60)
    false_alarms = found = covered = 0
    for seed in seeds:
        vary = {"low": [16], "width": [36]}
        answer = scenario.sensitivity(formula, vary=vary, trials=150, seed=seed)
        noise = {change.path: change.within_noise for change in answer.changes}
        false_alarms += not noise["low"]
        found += not noise["width"]
        truth = Fraction(3, 10) * (1 if formula == HIT else Fraction(15, 2))
        covered += answer.interval[0] <= truth <= answer.interval[1]
    # Each bound is passed by chance less than one time in a hundred.
    assert false_alarms <= 7
    assert found >= 46
    assert covered >= 52


def test_where_the_first_point_is_sampled_all_are_and_many_get_fewer_games(monkeypatch):
    rules = RulesText("name: a\nrules: {sides: 1000}\nstate: {n: integer}\n"
                      "triggers: {t: {every: 1 h, do: n += d(sides)}}")  # fmt: skip
    limits = rulewright.Limits(odds_states=200, work=2000)
    scenario = rulewright.load_scenario(rules, duration="2 h", limits=limits)
    (usual,) = {p.trials for p in scenario.tune("n", target=3, vary={"sides": [1000, 2]}).points}
    assert usual
    exact, sampled = scenario.tune("n", target=3, vary={"sides": [2, 1000]}).points
    assert (exact.result, exact.trials, sampled.trials) == (3, None, usual)
    assert not sampled.within_noise
    monkeypatch.setattr("rulewright.api.varying.results._FULL_SAMPLES", 1)
    many = scenario.tune("n", target=3, vary={"sides": [1000, 2]})
    assert {point.trials for point in many.points} == {usual // 2}
