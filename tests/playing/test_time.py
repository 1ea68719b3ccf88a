"""However time is cut up, the same things happen at the same seconds."""

from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright
from tests.support import random_rulesets


def played(rules, durations, arguments, until=None):
    """The log and every value, or the error that play ends in. B acts before and after."""
    game = rules.start(seed=1)
    try:
        game.join("A")
        game.join("B", {"lit": True, "n": 2})
        act(game, arguments)
        for seconds in durations:
            if any(entry.kind == "pause" for entry in game.advance(seconds, until)):
                break
        act(game, arguments)
    except rulewright.RulewrightError as error:
        return error.code, error.message
    return game.to_json()


def act(game, arguments):
    with suppress(rulewright.RefusedError):
        game.do("act", arguments, who="B")


def load(text):
    return rulewright.loads(text, limits=rulewright.Limits(settle_events=200))


@settings(max_examples=60)
@given(
    random_rulesets.rulesets(), random_rulesets.arguments(), st.integers(0, 60), st.integers(0, 60)
)
def test_passing_a_plus_b_equals_passing_a_and_then_b(text, arguments, a, b):
    rules = load(text)
    assert played(rules, [a + b], arguments) == played(rules, [a, b], arguments)


@settings(max_examples=90)
@given(
    random_rulesets.rulesets(),
    random_rulesets.arguments(),
    st.none() | random_rulesets.comparisons(),
)
def test_skipping_seconds_equals_going_second_by_second(text, arguments, until):
    rules = load(text)
    assert played(rules, [70], arguments, until) == played(rules, [1] * 70, arguments, until)


@settings(max_examples=15)
@given(st.integers(0, 20_000), st.integers(0, 20_000), st.sampled_from([-20, 3, 20, 44]))
def test_the_weather_does_not_care_how_time_is_cut(exposure, a, b, temperature):
    games = [exposure.start(seed=a) for _ in range(2)]
    for game, durations in zip(games, ([a + b], [a, b]), strict=True):
        game.join("Clover", {"temperature": temperature})
        for seconds in durations:
            game.advance(seconds)
    assert games[0].to_json() == games[1].to_json()


def test_a_quiet_year_is_a_handful_of_steps():
    rules = rulewright.loads(
        """
        name: long
        state:
          walked: {type: mi, rate: 3 mph}
          arrived: {type: h}
          hours: {type: h, rate: 1}
        triggers:
          arrive: {when: walked >= 20000 mi, do: arrived = hours}
        """,
        limits=rulewright.Limits(work=500),
    )
    game = rules.start()
    game.join("A")
    game.advance("365 days")
    assert game["A"]["walked"].value == 3 * 24 * 365
    assert game["A"]["arrived"].value == Fraction(20000, 3)


@pytest.mark.parametrize(("sign", "second"), [(">=", 10), (">", 11)])
def test_a_comparison_turns_at_its_own_second(sign, second):
    rules = rulewright.loads(
        f"""
        name: edge
        state: {{depth: {{type: ft, rate: 1/2 ft/s}}}}
        triggers: {{deep: {{when: depth {sign} 5 ft, do: say "deep"}}}}
        """
    )
    game = rules.start()
    game.join("A")
    assert [entry.at for entry in game.advance("1 h")] == [second]


def seconds_of_words(trigger, *more):
    triggers = [f"t{n}: {{{body}}}" for n, body in enumerate([f'{trigger}, do: say "Now."', *more])]
    game = load(f"name: x\nstate: {{n: integer}}\ntriggers: {{{', '.join(triggers)}}}").start()
    game.join("A")
    return [entry.at for entry in game.advance("1 min") if entry.kind == "say"]


def test_the_time_of_an_at_is_read_again_as_the_clock_alters_it():
    assert seconds_of_words("at: if now < 10 s then 50 s else 20 s") == [20]


def test_a_condition_on_the_clock_is_worked_out_again_when_its_other_side_changes():
    assert seconds_of_words("when: now >= 50 s - n * 1 s", "after: 5 s, do: n = 30") == [20]


def test_a_rounded_clock_turns_at_its_own_second():
    assert seconds_of_words("when: 'floor(now, 7 s) == 21 s'") == [21]
