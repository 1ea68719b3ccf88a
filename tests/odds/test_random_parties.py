"""A party's exact odds, against every way that the dice can fall in real play.

For a longer search: `python -m tests.odds.test_random_parties 0 500`.
"""

import sys
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import rulewright
from rulewright.api.odds import Outlook
from rulewright.model.commands import Script, Start
from tests.support.every_way import all_games, answers, as_dicts
from tests.support.random_parties import NAMES, as_in_odds, begun, play, search, story
from tests.support.random_things import DIGESTS

SEEDS = range(24)


def with_dice(game, command, names):
    """Plays the command, and gives it with the faces that those of these names rolled."""
    faces = {}

    def ask(request):
        rolled = faces.setdefault(request.who, [])
        rolled.append((max(request.lowest, request.highest - len(rolled) % 3), None))
        return rolled[-1][0]

    play(game, as_in_odds(command), ask)
    return replace(command, dice={who: faces[who] for who in faces if who in names} or None)


def told(seed):
    return story(seed, steps=6, longest=4, soon=(2, 3, 4), may_tie=seed % 3 == 0)


@cache
def case(seed):
    """As much of a story as can be played in every way, and what its questions come to."""
    whole = told(seed)
    scenario = whole.load()
    stages = [*all_games(*begun(scenario))]
    del scenario._script.commands[len(stages) :]
    return scenario, whole.questions, stages and answers(stages[-1], whole.questions)


@pytest.mark.parametrize("seed", SEEDS)
def test_exact_odds_agree_with_every_sequence_of_dice(seed):
    scenario, questions, expected = case(seed)
    if expected:
        odds = scenario.odds(*questions)
        assert (odds.method, as_dicts(odds.party)) == ("exact", expected)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_curve_ends_at_the_same_odds(seed):
    scenario, questions, expected = case(seed)
    if expected:
        # After an `until`, a time of day may be as much as a day away.
        has_until = any(getattr(command, "until", None) for command in scenario._script.commands)
        who, every = [*expected][-1], "5 h" if has_until else "2 s"
        odds = scenario.odds(*questions, who=who, every=every)
        assert as_dicts(odds.party) == {who: expected[who]}


@pytest.mark.parametrize("seed", SEEDS)
def test_samples_fall_where_real_play_can(seed):
    scenario, questions, expected = case(seed)
    sampled = scenario.odds(*questions, trials=20).party if expected else {}
    for who, row in sampled.items():
        for question, odds in row.items():
            assert odds.keys() <= expected[who][question].keys(), (who, question)


@pytest.mark.parametrize("seed", SEEDS)
def test_odds_go_on_from_given_dice_and_from_a_game_in_play(seed):
    scenario, questions, _ = case(seed)
    game, commands = begun(scenario, seed)
    known = [with_dice(game, command, ["GM", *NAMES]) for command in commands[: 1 + seed % 5]]
    rest = commands[len(known) :]
    if stages := [*all_games(game, rest)]:
        expected, rest = answers(stages[-1], questions), rest[: len(stages)]
        script = scenario._script._replace(commands=known + rest)
        assert as_dicts(Outlook(game._compiled, script).odds(*questions).party) == expected
        ahead = Outlook(game._compiled, Script(Start({}), rest), game._party)
        assert as_dicts(ahead.odds(*questions).party) == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_dice_that_are_given_to_only_some_are_kept_or_refused(seed):
    scenario, questions, _ = case(seed)
    (game, commands), chosen = (
        begun(scenario),
        [["GM"], ["GM", "Ada"], ["GM", "Bo", "Cy"]][seed % 3],
    )
    given = [with_dice(game, command, chosen) for command in commands[: 2 + seed % 5]]
    commands = given + commands[len(given) :]
    if stages := [*all_games(begun(scenario)[0], commands)]:
        script = scenario._script._replace(commands=commands[: len(stages)])
        try:
            odds = Outlook(game._compiled, script).odds(*questions)
        except rulewright.DiceError as error:
            assert error.code == "dice-in-odds"
        else:
            assert as_dicts(odds.party) == answers(stages[-1], questions)


def test_the_stories_of_each_kind_are_often_left_to_chance():
    uncertain = Counter()
    for seed in SEEDS:
        _, questions, expected = case(seed)
        if len(expected) > 1:
            uncertain[told(seed).kind] += any(
                len(row[question]) > 1 for row in expected.values() for question in questions[2:]
            )
    assert len(uncertain) == 3 and min(uncertain.values()) >= 2, uncertain


def test_pools_and_items_are_often_left_to_chance():
    for digest in DIGESTS:
        rows = (case(seed)[2].values() for seed in SEEDS if case(seed)[2])
        assert sum(any(len(row.get(digest, ())) > 1 for row in some) for some in rows) >= 4


if __name__ == "__main__":
    search(globals(), *map(int, sys.argv[1:]))
