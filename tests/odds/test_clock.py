"""Odds of what happens at a time of day."""

from fractions import Fraction

import rulewright


def test_a_trigger_fires_at_each_of_its_times():
    game = rulewright.loads(
        "name: bells\nstate: {n: integer}\n"
        "triggers: {bell: {at: [0:00, 12:00], do: if d2 == 1 then n += 1}}"
    ).start()
    game.join("Ada")
    assert game.odds("n", within="1 day") == {n: Fraction(k, 4) for n, k in enumerate((1, 2, 1))}


def test_a_curve_up_to_a_time_of_day_has_only_the_points_until_then():
    game = rulewright.loads("name: x").start(starts="5:59:58")
    game.join("Ada")
    assert [*game.ahead("until 6:00").odds("today", every="1 s").series] == [0, 1, 2]
