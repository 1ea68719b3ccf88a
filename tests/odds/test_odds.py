"""Exact odds, held against figures worked out elsewhere, icepool, brute force and sampling."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import Die, d

import rulewright
from rulewright import Quantity, RulesText
from tests.support import random_rulesets
from tests.support.paths import MOOR


def alone(rules, values=None):
    game = rules.start(seed=1)
    game.join("A", values)
    return game


@pytest.mark.parametrize(
    ("temperature", "track", "answer"),
    [
        ("-5 °C", "cold", Fraction(139328415953, 195312500000)),
        ("45 °C", "heat", Fraction(2292758059581692797, 2560000000000000000)),
    ],
)
def test_an_average_pony_after_eight_hours(exposure, temperature, track, answer):
    odds = alone(exposure, {"temperature": temperature}).odds(track, within="8 h")
    assert (odds[10], sum(odds.values()), odds.trials) == (answer, 1, None)


def test_death_in_six_hours_needs_few_states():
    rules = rulewright.load("foe/exposure", limits=rulewright.Limits(odds_states=1000))
    odds = alone(rules, {"temperature": "-10 °C"}).odds("dead", within="6 h")
    assert (round(float(odds[True]) * 100, 4), odds.trials) == (35.2161, None)


def exploding(sides):
    return d(sides).explode(depth=20)


def as_fractions(die):
    return {int(value): Fraction(weight, die.denominator()) for value, weight in die.items()}


DICE = {
    "3d6 + 2": lambda: 3 @ d(6) + 2,
    "d%": lambda: d(100),
    "4dF": lambda: 4 @ Die([-1, 0, 1]),
    "0d6": lambda: Die([0]),
    "10d10kh3": lambda: d(10).highest(10, 3),
    "5d8kl2": lambda: d(8).lowest(5, 2),
    "4d6dl1": lambda: d(6).highest(4, 3),
    "5d6dh1dl1": lambda: d(6).middle(5, 3),
    "2d6kh5": lambda: 2 @ d(6),
    "30d6cs>=5": lambda: 30 @ (d(6) >= 5),
    "2d6ro<3": lambda: 2 @ d(6).reroll([1, 2], depth=1),
    "2d6rr<3": lambda: 2 @ Die([3, 4, 5, 6]),
    "4d6ro==1kh3": lambda: d(6).reroll([1], depth=1).highest(4, 3),
    "3d6min3max5": lambda: 3 @ d(6).map(lambda face: min(5, max(3, face))),
    "6d6kh3cs>=5": lambda: d(6).pool(6).highest(3).keep_outcomes([5, 6]).size(),
    "2d6!": lambda: 2 @ exploding(6),
    "3d4!!kh2": lambda: exploding(4).highest(3, 2),
    "3d6!cs>=5": lambda: 3 @ successes_of_an_exploding_d6(20),
    "max(d8!, d6!)": lambda: icepool.highest(exploding(8), exploding(6)),
    "(d4)d6": lambda: d(4) @ d(6),
    "d(d4)": lambda: Die([d(1), d(2), d(3), d(4)]),
    "d6 - d6 + d4 * d4 + d8": lambda: d(6) - d(6) + d(4) * d(4) + d(8),
    " + ".join(["d6"] * 14): lambda: 14 @ d(6),
    "sum(d4 for n in [1, 2, 3, 4] if d2 == 1)": lambda: 4 @ Die([0, d(4)]),
    "if d20 >= 11 then 2d6 else 0": lambda: Die([0, 2 @ d(6)]),
}


def successes_of_an_exploding_d6(depth):
    more = successes_of_an_exploding_d6(depth - 1) if depth else 0
    return Die([0, 0, 0, 0, 1, 1 + more])


@pytest.mark.parametrize("formula", DICE)
def test_dice_agree_with_icepool(formula):
    assert alone(rulewright.loads("name: x")).odds(formula) == as_fractions(DICE[formula]())


def test_a_trait_die_and_a_wild_die_each_hour_for_a_day():
    rules = rulewright.loads(
        """
        name: savage
        state: {fatigue: {type: integer, max: 3}}
        checks:
          vigor:
            roll: {trait: d8!, wild: d6!}
            outcomes: {success: "max(trait, wild) - fatigue >= 4", failure: otherwise}
        triggers:
          hourly: {every: 1 h, check: vigor, then: {failure: fatigue += 1}}
        """
    )
    best = icepool.highest(exploding(8), exploding(6))
    after = {n: best.map(lambda roll, n=n: min(3, n + (roll - n < 4))).simplify() for n in range(4)}
    assert alone(rules).odds("fatigue", within="24 h") == as_fractions(
        Die([0]).map(after, repeat=24)
    )


class TooManyGamesError(Exception):
    pass


def brute_force(play, most=600):
    """Plays the whole game afresh for every sequence of faces, merging and dropping nothing."""
    found, pending = Counter(), [((), Fraction(1))]
    for _ in range(most):
        if not pending:
            return dict(found)
        faces, chance = pending.pop()
        try:
            found[play(list(faces))] += chance
        except rulewright.DiceNeededError as error:
            more = range(error.request.lowest, error.request.highest + 1)
            pending += (((*faces, face), chance / len(more)) for face in more)
    raise TooManyGamesError


SUFFIXES = ["kh1", "kh2", "kl1", "dl1", "dh1", "ro<2", "ro>=3", "min2", "max2"]


@settings(max_examples=40)
@given(
    st.sampled_from(["2d3", "3d2", "3d3", "2dF"]), st.lists(st.sampled_from(SUFFIXES), max_size=3)
)
def test_any_order_of_suffixes_agrees_with_play(dice, suffixes):
    formula = dice + "".join(suffixes)
    game = alone(rulewright.loads("name: x"))
    expected = brute_force(lambda faces: game.roll(formula, dice=faces)[-1].details["value"], 10**5)
    assert game.odds(formula) == expected


def test_small_random_rulesets_agree_with_brute_force():
    uncertain = []

    @settings(max_examples=80)
    @given(
        random_rulesets.rulesets(),
        st.sampled_from(
            [
                *("n", "level", "lit", "a", "b + cap", "slowed", "chief.count", "rushed"),
                *("sum(bag) * 10 + count(bag)", "lamp in kit", "tally", "laden"),
            ]
        ),
        st.integers(3, 16),
        st.sampled_from([None, None, "n >= 2", "a > 3 ft"]),
        st.none() | random_rulesets.arguments(),
    )
    def agree(text, formula, seconds, until, arguments):
        formulas = [formula, "n * 10 + level"]
        rules = rulewright.loads(text, limits=rulewright.Limits(settle_events=30))

        def play(faces):
            game, feed = rules.start(), iter(faces)

            def ask(request):
                if (face := next(feed, None)) is None:
                    error = rulewright.DiceNeededError("dice-needed", "")
                    error.request = request
                    raise error
                return face

            game.join("A", {"lit": True, "n": 1}, dice=ask)
            game.advance(seconds, until, dice=ask)
            if arguments is not None:
                with suppress(rulewright.RefusedError):
                    game.do("act", arguments, dice=ask)
            return tuple(game["A"][formula] for formula in formulas)

        try:
            games = brute_force(play, 100)
        except (TooManyGamesError, rulewright.LimitError, rulewright.PlayError):
            return
        step = f"{{pass: {seconds} s{f', until: {until}' if until else ''}}}"
        if arguments is not None:
            step += f", {{do: act, with: {arguments}}}"
        story = RulesText(f"rules: r\nparty: {{A: {{lit: yes, n: 1}}}}\nsteps: [{step}]")
        odds = rulewright.load_scenario(story, RulesText(text, "r")).odds(*formulas)
        for number, formula in enumerate(formulas):
            expected = Counter()
            for values, chance in games.items():
                expected[values[number]] += chance
            assert odds.party["A"][formula] == dict(expected)
        uncertain.append(len(games) > 1)

    agree()
    assert sum(uncertain) >= 10


@pytest.mark.parametrize("function", ["sum", "count", "any", "all", "min", "max"])
def test_dice_inside_each_fold_agree_with_brute_force(function):
    game = alone(rulewright.loads(random_rulesets.FOLDED_VALUES))

    @settings(max_examples=12)
    @given(random_rulesets.folds([function], dice=True))
    def agree(fold):
        try:
            expected = brute_force(lambda faces: game.roll(fold, dice=faces)[-1].details["value"])
        except rulewright.PlayError as error:
            with pytest.raises(rulewright.PlayError, match=error.code):
                game.odds(fold)
        else:
            assert game.odds(fold) == expected

    agree()


STEPS = """
name: steps
state: {a: integer, b: integer, c: integer, seen: list of integer}
rules: {blow: d3}
checks:
  test: {given: {n: integer}, roll: d4, target: n, outcomes: {hit: roll > target, miss: otherwise}}
actions:
  inner: {given: {n: integer}, requires: n != 2, do: [b += n, c += d2]}
  outer:
    do:
      - let x = blow
      - let unread = d2
      - a += x * d2
      - inner(d2)
      - {check: test(x), then: {hit: [seen += roll, c += d2 + x], miss: a -= target}}
      - if d2 == 1 then b += x
"""


@pytest.mark.parametrize("formula", ["a", "b", "c", "count(seen) * 100 + a * 10 + b + c"])
def test_steps_that_roll_in_turn_agree_with_brute_force(formula):
    rules = rulewright.loads(STEPS)

    def play(faces):
        game = alone(rules)
        game.do("outer", dice=faces)
        return game["A"][formula]

    story = rulewright.load_scenario(
        RulesText("rules: steps\nsteps: {do: outer}"), RulesText(STEPS)
    )
    assert story.odds(formula).party["character"][formula] == brute_force(play, 5000)


def test_a_long_list_of_rolls_merges_as_it_goes():
    trigger = {"after": "1 s", "do": ["n += d6"] * 24}
    text = f"name: long\nstate: {{n: integer}}\ntriggers: {{t: {trigger}}}"
    assert alone(rulewright.loads(text)).odds("n", within=1) == as_fractions(24 @ d(6))


@pytest.mark.parametrize("name", ["foe/blizzard", "foe/desert", "srd/frozen-pass"])
def test_sampling_and_play_agree_with_the_exact_answer(name):
    scenario = rulewright.load_scenario(name)
    formula, games = scenario.rules.describe()["show"][name == "foe/desert"], 300
    exact, sampled = scenario.odds(formula), scenario.odds(formula, trials=games)
    assert (exact.method, sampled.method) == ("exact", "sampled")
    played = [scenario.run(seed) for seed in range(games)]
    for who, odds in exact.party.items():
        mean = odds[formula].mean
        spread = sum(p * (value - mean) ** 2 for value, p in odds[formula].items())
        margin = 4 * (spread / games) ** 0.5
        assert abs(sampled.party[who][formula].mean - mean) <= margin
        assert abs(Fraction(sum(game[who][formula] for game in played), games) - mean) <= margin


SCENARIOS = {bundled.name for bundled in rulewright.list_bundled() if bundled.kind == "scenario"}


def test_days_of_a_tied_party_are_given_up_in_their_first_hours():
    class SamplingError(Exception):
        pass

    shares = [0.0]

    def watch(share):
        if share < shares[-1]:
            raise SamplingError
        shares.append(share)

    with pytest.raises(SamplingError):
        rulewright.load_scenario("foe/expedition").odds("dead", progress=watch)
    assert shares[-1] < 1 / 20


@pytest.mark.parametrize("name", sorted(SCENARIOS - {"foe/expedition"}))
def test_every_other_bundled_scenario_is_answered_exactly(name):
    scenario = rulewright.load_scenario(name)
    odds = scenario.odds(*scenario.rules.describe()["show"])
    assert odds.method == "exact"
    assert {sum(one.values()) for row in odds.party.values() for one in row.values()} == {1}


def test_past_the_limit_it_samples_and_says_so():
    rules = rulewright.load(MOOR / "moor.yaml", limits=rulewright.Limits(odds_states=3))
    odds = alone(rules, {"temperature": 0}).odds("chill == 0", within="1 h")
    low, high = odds.interval(True)
    assert odds.trials == 10_000
    assert low < 12 / 20 < high < low + 0.02


def test_the_interval_is_wilsons(moor):
    odds = alone(moor).odds("grit", trials=10)
    assert odds.interval(2) == pytest.approx((10 / (10 + 1.959964**2), 1))


def story(steps, party="{A: {temperature: 0 °C}}"):
    text = f"rules: moor\nparty: {party}\nsteps: [{steps}]"
    return rulewright.load_scenario(
        RulesText(text), RulesText((MOOR / "moor.yaml").read_text("utf-8"))
    )


# At 0 °C a first roll needs 9 or more, and a 1 costs two levels.
FIRST_HOUR = {0: Fraction(12, 20), 1: Fraction(7, 20), 2: Fraction(1, 20)}


def test_an_action_is_skipped_where_it_is_refused_and_expectations_are_ignored():
    odds = story("{pass: 1 h}, {do: sip, refused: yes}, {expect: {chill: 9}}").odds(
        "chill", "brandy"
    )
    assert odds.party["A"]["chill"] == {0: Fraction(19, 20), 1: Fraction(1, 20)}
    assert odds.party["A"]["brandy"][Quantity(2, "fl oz")] == Fraction(8, 20)


def test_a_step_with_a_condition_takes_only_some_branches():
    odds = story("{pass: 1 h}, {set: {temperature: 20 °C}, when: chill == 2}, {pass: 30 min}")
    assert odds.odds("chill").party["A"]["chill"] == {0: Fraction(13, 20), 1: Fraction(7, 20)}


def test_given_dice_are_kept_until_a_step_rolls_freely():
    odds = story("{pass: 1 h, dice: [20]}, {pass: 10 min}, {pass: 50 min, dice: 20}, {pass: 1 h}")
    found = odds.odds("chill", every="1 h").series
    assert [dict(party["A"]["chill"]) for party in found.values()] == [{0: 1}] * 3 + [FIRST_HOUR]
    with pytest.raises(rulewright.DiceError, match="rolled freely"):
        story("{pass: 1 h}, {pass: 1 h, dice: [20]}").odds("grit")
    with pytest.raises(rulewright.DiceError, match="2 faces"):
        story("{pass: 1 h, dice: [20, 20]}").odds("grit")


def test_until_stops_at_the_first_character_for_whom_it_holds():
    steps = "{pass: 2 h, until: chill > 0}"
    assert story(steps).odds("cold_roll.count").party["A"]["cold_roll.count"][1] == Fraction(8, 20)
    both = story(steps, "{A: {temperature: 0 °C}, B: {temperature: 0 °C}}").odds("cold_roll.count")
    assert both.party["A"]["cold_roll.count"][1] == 1 - Fraction(12, 20) ** 2


def test_a_newcomer_is_followed_from_joining():
    steps = "{set: {temperature: 0 °C}}, {pass: 1 h}, {join: {B: {}}}, {leave: A}, {pass: 1 h}"
    odds = story(steps).odds("chill", every="1 h")
    assert odds.series == {3600: {"B": {"chill": {0: 1}}}, 7200: {"B": {"chill": FIRST_HOUR}}}


def test_an_error_in_any_branch_that_is_followed_fails():
    text = (
        "name: x\nstate: {n: number, m: flag}\ntriggers: {t: {every: 1 h, do: n = 1 / (d100 - 7)}}"
    )
    game = alone(rulewright.loads(text))
    assert game.odds("m", within="1 h") == {False: 1}
    with pytest.raises(rulewright.PlayError, match="A, at 1:00: This divides by zero"):
        game.odds("n", within="1 h")


def test_odds_start_from_the_game_as_it_stands_and_change_nothing(moor):
    game = alone(moor, {"temperature": 0})
    game.advance("59 min")
    before = game.to_json()
    assert game.odds("chill", who="A", within="1 min") == FIRST_HOUR
    assert (game.odds("chill", within="59 s"), game.to_json()) == ({0: 1}, before)


@pytest.mark.parametrize("until", [None, "level == 5"])
def test_a_long_stretch_of_like_steps_agrees_with_a_table_of_weights(until):
    game = rulewright.loads(
        """
name: ladder
state: {level: {type: integer, min: 0, max: 7}}
triggers:
  strain:
    every: 7 s
    while: level < 7
    do: if d(level + 3) > 2 then level -= 1 else level += d2
"""
    ).start()
    game.join("A")
    chances = {0: Fraction(1)}
    for _ in range(600 // 7):
        before, chances = chances, Counter()
        for level, p in before.items():
            if level == 7 or (until and level == 5):
                chances[level] += p
                continue
            chances[max(0, level - 1)] += p * Fraction(level + 1, level + 3)
            for step in (1, 2):
                chances[min(7, level + step)] += p / (level + 3)
    assert game.odds("level", within="10 min", until=until) == chances
