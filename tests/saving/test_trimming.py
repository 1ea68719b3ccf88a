"""An app bounds the history that a game keeps."""

import random

import pytest

import rulewright
from rulewright import GivenError, RefusedError

RULES = """
name: store
state:
  coins: {type: integer, start: 0}
  marks: {type: list of integer, start: []}
triggers:
  wage: {every: 1 min, do: coins += d6}
"""


def standing(game):
    return game.to_json(log=[])


def lines(entries):
    return [entry.to_json() for entry in entries]


def begun(rules):
    game = rules.start(seed=3)
    game.join("Ada", {"marks": [*range(40)]})
    return game


@pytest.mark.parametrize("seed", range(6))
def test_the_last_commands_are_just_as_in_a_game_that_keeps_all(seed):
    """Across packed history, lists that are saved as their changes, and edits of the rules."""
    chance, rules = random.Random(seed), rulewright.loads(RULES)
    edited = rulewright.loads(RULES.replace("state:", "state:\n  luck: {type: integer, start: 1}"))
    whole, trimmed, logs = begun(rules), begun(rules), []
    keep = chance.choice([1, 5, 40, 70])
    for number in range(120):
        for game in (whole, trimmed):
            entries = game.set({"marks +=": [number]}) if number % 3 else game.advance(60)
        logs.append(lines(entries))
        if number == 90:
            rules = edited
            whole = rulewright.resumes(whole.dumps(), rules)
        if number == 90 or chance.random() < 0.3:
            trimmed = rulewright.resumes(trimmed.dumps(), rules)
        trimmed.trim_history(keep)
    trimmed = rulewright.resumes(trimmed.dumps(), rules)
    assert lines(trimmed.log) == [line for log in logs[-keep:] for line in log]
    for _ in range(keep):
        assert lines(trimmed.undo()) == lines(whole.undo())
        assert standing(trimmed)["party"] == standing(whole)["party"]
    with pytest.raises(RefusedError, match="nothing to undo"):
        trimmed.undo()
    assert lines(trimmed.advance(600)) == lines(whole.advance(600))


def test_a_ticking_clock_no_longer_makes_the_save_grow():
    game, sizes = begun(rulewright.loads(RULES)), []
    for tick in range(1, 601):
        game.advance(10)
        game.trim_history(12)
        if tick % 60 == 0:
            sizes.append(len(game.dumps()))
    assert max(sizes) < 1.05 * min(sizes)


def test_with_no_history_a_game_still_stands_as_it_did():
    game = begun(rulewright.loads(RULES))
    game.advance("1 h")
    game.dumps()
    before = standing(game)
    game.trim_history(0)
    resumed = rulewright.resumes(game.dumps(), game.rules)
    assert (standing(resumed), resumed.log, resumed.can_undo) == (before, [], False)


@pytest.mark.parametrize("commands", [-1, 1.5, "3", None, True])
def test_a_bound_that_is_no_count_is_refused(commands):
    with pytest.raises(GivenError, match="whole number"):
        begun(rulewright.loads(RULES)).trim_history(commands)
