"""The odds of a whole party, against figures that are worked out by hand or by icepool."""

import json
from fractions import Fraction
from math import comb

import pytest
from icepool import Die, d

import rulewright
from rulewright import Limits, Quantity, RulesText

HILLS = """
name: hills
inputs: {hardiness: {type: integer, default: 3}}
state: {chill: {type: integer, max: 9}}
triggers:
  bite: {every: 1 h, do: if d6 > hardiness then chill += 1}
"""
SKY = """
name: sky
inputs: {hardiness: {type: integer, default: 3}}
state:
  snow: {type: flag, shared: yes}
  barrel: {type: l, shared: yes, start: 2, min: 0}
  chill: integer
  drunk: flag
triggers:
  weather: {shared: yes, every: 1 h, do: snow = d6 <= (if snow then 4 else 2)}
  bite: {every: 1 h, do: if snow and d6 > hardiness then chill += 1}
actions:
  drink: {requires: [barrel >= 1 l, chill > 0], do: [barrel -= 1 l, drunk = yes]}
  pray: {shared: yes, requires: snow, do: snow = d2 == 1}
  plunge: {do: chill += d2}
  tend: {given: {patient: character}, requires: patient.chill > 0, do: patient.chill -= d2 - 1}
"""
FROZEN = "count(one for one in party if one.chill > 0)"
HOUR = {"pass": "1 h"}


def story(rules, party, *steps, limits=None):
    members = party if isinstance(party, dict) else {name: {} for name in party}
    text = json.dumps({"rules": "rules", "party": members, "steps": steps})
    return rulewright.load_scenario(RulesText(text), RulesText(rules, "rules"), limits=limits)


def exactly(scenario, formula, who="A"):
    odds = scenario.odds(formula)
    assert odds.method == "exact"
    return dict(odds.party[who][formula])


def binomial(count, chance):
    return {k: comb(count, k) * chance**k * (1 - chance) ** (count - k) for k in range(count + 1)}


def as_fractions(die):
    return {value: Fraction(weight, die.denominator()) for value, weight in die.items()}


def test_untied_characters_are_combined_without_their_joint_states():
    # Twelve characters have 7 ** 12 joint states.
    crowd = story(HILLS, "ABCDEFGHIJKL", {"pass": "6 h"}, limits=Limits(odds_states=2000))
    assert exactly(crowd, FROZEN) == binomial(12, 1 - Fraction(1, 64))
    assert exactly(crowd, "sum(one.chill for one in party)") == binomial(72, Fraction(1, 2))
    coldest = (6 @ Die([0, 1])).highest(12, 1)
    assert exactly(crowd, "max(one.chill for one in party)") == as_fractions(coldest)


def test_a_question_may_compare_me_with_the_others():
    pair = story(HILLS, {"A": {}, "B": {"hardiness": 5}}, HOUR)
    colder = "all(chill > one.chill for one in others)"
    assert exactly(pair, colder)[True] == Fraction(1, 2) * Fraction(5, 6)
    assert exactly(pair, colder, "B")[True] == Fraction(1, 6) * Fraction(1, 2)


def test_dice_in_a_question_are_rolled_for_each_character():
    odds = exactly(story(HILLS, "AB", HOUR), "sum(one.chill * d2 for one in party)")
    assert odds == as_fractions(2 @ Die([0, 0, 1, 2]))


def test_those_under_one_sky_freeze_together():
    scenario = story(SKY, "ABC", HOUR)
    assert exactly(scenario, "chill")[1] == Fraction(1, 6)
    # One chance in three of snow, and then one in two each: not 1/6 cubed.
    assert exactly(scenario, FROZEN)[3] == Fraction(1, 3) * Fraction(1, 8)


def test_a_sky_that_remembers_agrees_with_icepool_on_the_joint_states():
    def hour(snow, a, b):
        return d(6).map(lambda roll: bitten(roll <= (4 if snow else 2), a, b))

    def bitten(snow, a, b):
        return Die([(snow, a + (snow and x > 3), b + (snow and y > 4)) for x in d(6) for y in d(6)])

    end = Die([(False, 0, 0)]).map(hour, repeat=4, star=True)
    scenario = story(SKY, {"A": {}, "B": {"hardiness": 4}}, {"pass": "4 h"})
    least = end.map(lambda snow, a, b: min(a, b) + 10 * snow, star=True)
    formula = "min(one.chill for one in party) + (if snow then 10 else 0)"
    assert exactly(scenario, formula) == as_fractions(least)


def test_so_many_skies_that_the_party_is_followed_together_give_the_same_odds():
    # Nobody has frozen so far, with and without snow.
    clear, snow = Fraction(1), Fraction(0)
    for _ in range(12):
        clear, snow = clear * 2 / 3 + snow / 3, (clear / 3 + snow * 2 / 3) / 4
    assert exactly(story(SKY, "AB", {"pass": "12 h"}), FROZEN)[0] == clear + snow


def test_a_curve_and_a_varied_input_are_for_the_whole_party():
    rules = SKY.replace("default: 3}", "default: 3, shared: yes}")
    odds = story(rules, "AB", {"pass": "2 h"}).odds(FROZEN, every="1 h", vary={"hardiness": [0, 3]})
    both = [[at["B"][FROZEN].get(2, 0) for at in point.series.values()] for _, point in odds.points]
    # By the second hour it has snowed twice in 2 games of 9, and once in 3 more.
    assert both == [
        [0, Fraction(1, 3), Fraction(5, 9)],
        [0, Fraction(1, 12), Fraction(2, 9) * Fraction(9, 16) + Fraction(3, 9) * Fraction(1, 4)],
    ]


def test_until_stops_everybody_when_it_turns_true_for_anybody():
    scenario = story(HILLS, "AB", {"pass": "3 h", "until": "chill > 0"})
    hours = {1: Fraction(3, 4), 2: Fraction(3, 16), 3: Fraction(1, 16)}
    assert exactly(scenario, "now") == {Quantity(n, "h"): chance for n, chance in hours.items()}
    assert exactly(scenario, "chill")[1] == Fraction(1, 2) * (1 + Fraction(1, 4) + Fraction(1, 16))


def test_until_waits_for_those_for_whom_it_does_not_hold_yet():
    scenario = story(HILLS, {"A": {"chill": 1}, "B": {}}, {"pass": "2 h", "until": "chill > 0"})
    assert exactly(scenario, "now")[Quantity(1, "h")] == Fraction(1, 2)


def test_a_time_of_day_after_an_until_is_reached_in_every_branch():
    steps = {"pass": "3 h", "until": "any(one.chill > 0 for one in party)"}, {"pass": "until 2:00"}
    # Whoever stopped at 2:00 or later waits for the next day.
    assert exactly(story(HILLS, "AB", *steps), "today") == {1: Fraction(3, 4), 2: Fraction(1, 4)}


def test_every_action_skips_those_who_are_refused_at_their_turn():
    scenario = story(SKY, "ABC", HOUR, {"do": "drink"})
    # The barrel is empty for C only if both the others have drunk.
    assert exactly(scenario, "drunk", "C")[True] == Fraction(1, 6) * Fraction(3, 4)
    assert exactly(scenario, "barrel")[Quantity(0, "l")] == Fraction(1, 3) * Fraction(1, 2)


def test_who_sets_the_order_of_turns():
    scenario = story(SKY, "ABC", HOUR, {"do": "drink", "who": ["C", "B", "A"]})
    assert exactly(scenario, "drunk", "C")[True] == Fraction(1, 6)


def test_a_newcomer_starts_from_a_shared_value_that_was_set_on_the_way():
    rules = HILLS.replace("max: 9", "start: season").replace(
        "inputs: {", "inputs: {season: {type: integer, default: 0, shared: yes}, "
    )
    scenario = story(rules, "A", {"set": {"season": 4}}, {"join": {"B": {}}}, HOUR)
    assert exactly(scenario, "chill", "B") == {4: Fraction(1, 2), 5: Fraction(1, 2)}


def test_one_character_tends_another():
    scenario = story(SKY, "AB", HOUR, {"do": "tend", "who": "B", "with": {"patient": "A"}})
    assert [exactly(scenario, "chill", who)[1] for who in "AB"] == [Fraction(1, 12), Fraction(1, 6)]


def test_a_value_may_name_a_character_who_is_followed_apart():
    rules = HILLS.replace("state: {", "state: {friend: character, ")
    steps = HOUR | {"dice": {"A": [6], "B": [1]}}, {"leave": "B"}, HOUR
    scenario = story(rules, {"A": {"friend": "B"}, "B": {}}, *steps)
    assert exactly(scenario, "if friend is nobody then chill else 0")[2] == Fraction(1, 2)


def test_the_gms_given_dice_fix_the_sky_and_leave_the_rest_free():
    assert exactly(story(SKY, "ABC", HOUR | {"dice": {"GM": [1]}}), FROZEN) == binomial(
        3, Fraction(1, 2)
    )


def test_given_dice_are_kept_while_only_untied_characters_have_rolled_freely():
    scenario = story(HILLS, "AB", HOUR | {"dice": {"A": [6]}}, HOUR | {"dice": {"A": [6]}})
    total = exactly(scenario, "sum(one.chill for one in party)")
    assert total == {2: Fraction(1, 4), 3: Fraction(1, 2), 4: Fraction(1, 4)}


TIES = """
actions:
  tend: {given: {patient: character}, do: patient.chill -= 1}
  huddle: {do: chill -= count(others)}
  rest: {do: huddle()}
"""


def test_an_action_ties_characters_only_where_the_scenario_comes_to_it():
    known = HOUR | {"dice": {"A": [6]}}
    scenario = story(HILLS + TIES, "AB", known, known)
    total = exactly(scenario, "sum(one.chill for one in party)")
    assert total == {2: Fraction(1, 4), 3: Fraction(1, 2), 4: Fraction(1, 4)}
    both = HOUR | {"dice": {"A": [6], "B": [6]}}
    assert exactly(story(HILLS + TIES, "AB", both, {"do": "rest"}, both), "chill") == {1: 1}
    with pytest.raises(rulewright.DiceError, match="B has rolled freely"):
        story(HILLS + TIES, "AB", known, {"do": "rest"}, known).odds("chill")


def test_given_dice_are_refused_once_the_sky_has_been_rolled_freely():
    with pytest.raises(rulewright.DiceError, match="GM has rolled freely"):
        story(SKY, "AB", HOUR, {"do": "plunge", "dice": {"A": [1]}}).odds(FROZEN)


def test_a_shared_action_that_rolls_nothing_before_one_characters_given_dice():
    rules = SKY.split("  drink:")[0] + SKY[SKY.index("  pray:") : SKY.index("  tend:")]
    scenario = story(rules, "AB", {"do": "pray"}, {"do": "plunge", "dice": {"A": [2]}}, HOUR)
    assert exactly(scenario, "sum(one.chill for one in party) == 3")[True] == Fraction(3, 8)


@pytest.mark.parametrize(
    "limits", [None, Limits(odds_states=4, work=2000)], ids=["asked for", "too many"]
)
def test_samples_are_marked_and_agree_with_the_exact_odds(limits):
    steps = {"pass": "2 h", "until": "chill > 0"}, {"do": "drink"}, HOUR
    formulas = [FROZEN, "drunk", "barrel", "now"]
    exact = story(SKY, "ABC", *steps).odds(*formulas)
    scenario = story(SKY, "ABC", *steps, limits=limits)
    sampled = scenario.odds(*formulas, trials=None if limits else 1000)
    assert (exact.method, sampled.method) == ("exact", "sampled")
    assert sampled.party["A"][FROZEN] == sampled.party["C"][FROZEN]
    for formula in formulas:
        odds = sampled.party["C"][formula]
        assert odds.trials == sampled.trials >= 100
        for value, chance in exact.party["C"][formula].items():
            margin = 4 * (chance * (1 - chance) / sampled.trials) ** 0.5
            assert abs(odds.get(value, 0) - chance) <= margin, (formula, value)
