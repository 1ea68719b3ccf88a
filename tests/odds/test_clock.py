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
