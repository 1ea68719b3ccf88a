"""When a meter is said to reach its bound."""

import pytest

import rulewright
from rulewright import Due

TORCH = """
name: torch
inputs: {lit: {type: flag, default: yes}}
state:
  oil: {type: l, start: 1, min: 0, rate: -1/3 l/h, while: lit}
"""


def game_of(*house):
    game = rulewright.loads(TORCH, *(f"name: h\nextends: torch\n{text}" for text in house)).start()
    game.join("Ada")
    return game


def test_a_meter_says_when_it_reaches_its_bound():
    game = game_of()
    assert game.upcoming == [Due("Ada", "oil", "meter", 3 * 3600, bound="min")]
    assert game.to_json()["upcoming"][0]["text"] == "oil reaches its minimum in 3 h"
    game.advance(3 * 3600 - 1)
    assert game["Ada"]["oil > 0 l"] and game.upcoming[0].seconds == 1
    game.advance(1)
    assert game["Ada"]["oil == 0 l"] and game.upcoming == []


@pytest.mark.parametrize(
    ("house", "expected"),
    [
        ("change: {lit.default: no}", []),
        ("change: {oil.rate: 7 l/h}", []),
        ("change: {oil.rate: 7 l/h, oil.max: 2 l}", [("oil", 515, "max")]),  # 514 2/7 s
        ("change: {oil.while: oil > 0.5 l}", []),
        # Half of it goes in 30 minutes, and the rest in 2 hours.
        ("change: {oil.rate: if oil > 0.5 l then -1 l/h else -1/4 l/h}", [("oil", 9000, "min")]),
        (
            'triggers: {out: {when: oil == 0 l, do: say "Dark"}}',
            [("out", 10800, None), ("oil", 10800, "min")],
        ),
        (
            'triggers: {watch: {every: 1 h, do: say "Quiet"}}',
            [("watch", 3600, None), ("oil", 10800, "min")],
        ),
        (
            'triggers: {watch: {every: 4 h, do: say "Quiet"}}',
            [("oil", 10800, "min"), ("watch", 14400, None)],
        ),
    ],
)
def test_it_follows_the_rate_and_stands_among_the_triggers(house, expected):
    assert [(due.name, due.seconds, due.bound) for due in game_of(house).upcoming] == expected


def test_a_shared_meter_is_listed_once():
    game = game_of("change: {oil.shared: yes, lit.shared: yes}")
    game.join("Bo")
    assert game.upcoming == [Due("GM", "oil", "meter", 3 * 3600, bound="min")]
