"""However a party's game is cut up, stopped or worked out, it is the same game.

For a longer search: `python -m tests.playing.test_random_parties 0 500`.
"""

import random
import sys
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

import rulewright
from rulewright.compiling.layout import BOUNDED, EFFECTS_SEEN, SETTLED, Layout, Stale
from rulewright.model.commands import Pass
from tests.support.random_parties import begun, forked, play, search, story

SEEDS = range(23)


def told(seed):
    return story(seed, steps=9, longest=20, soon=(2, 5, 9) if seed % 3 == 0 else ())


@cache
def loaded(seed):
    return told(seed).load()


def outcome(game, *commands):
    """The entries up to any pause, or the error that play ends in."""
    entries = []
    try:
        for command in commands:
            entries += [entry.to_json() for entry in play(game, command)]
            if any(entry["kind"] == "pause" for entry in entries):
                break
    except rulewright.RulewrightError as error:
        return error.code, error.message
    return entries, game._party


@pytest.mark.parametrize("seed", SEEDS)
def test_one_long_pass_equals_several_short_ones_and_going_second_by_second(seed):
    (game, commands), chance = begun(loaded(seed)), random.Random(seed)
    for command in commands:
        before, whole = forked(game), outcome(game, command)
        if isinstance(command, Pass):
            seconds = command.length((before._party.starts or 0) + before.elapsed)
            first = chance.randint(0, seconds)
            for parts in ([1] * seconds, [first, seconds - first]):
                pieces = (replace(command, seconds=part, to_time=False) for part in parts)
                assert outcome(forked(before), *pieces) == whole, command.span


@pytest.mark.parametrize("seed", SEEDS)
def test_resuming_between_commands_makes_no_difference_even_to_undo(seed):
    def resumed(game):
        return rulewright.resumes(game.dumps(), game.rules)

    def standing(game):
        return game.time, [(name, game[name].values) for name in game], game.shared.values

    (steady, commands), (stopping, _) = begun(loaded(seed)), begun(loaded(seed))
    taken = []
    for command in commands:
        stopping, (entries, _) = resumed(stopping), outcome(steady, command)
        assert outcome(stopping, command)[0] == entries, command.span
        taken += [(command, entries)] if isinstance(entries, list) else []
    stopping = resumed(stopping)
    assert standing(stopping) == standing(steady)
    for command, entries in reversed(taken):
        assert stopping.undo() == steady.undo()
        assert standing(stopping) == standing(steady)
        assert outcome(forked(stopping), command)[0] == entries


@pytest.mark.parametrize("seed", SEEDS)
def test_working_everything_out_afresh_after_each_change_makes_no_difference(seed):
    def everything(layout, _slot):
        places = (EFFECTS_SEEN, BOUNDED, SETTLED, *layout.kept.values())
        return Stale((), places) if layout.joint else Stale(places)

    game, commands = begun(loaded(seed))
    expected = [outcome(game, command)[0] for command in commands]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Layout, "stale", everything)
        game, commands = begun(told(seed).load())
        assert [outcome(game, command)[0] for command in commands] == expected


def test_the_stories_set_off_each_kind_of_thing():
    seen = set()
    for seed in SEEDS:
        game, commands = begun(loaded(seed))
        for command in commands:
            outcome(game, command)
        triggers = told(seed).rules["triggers"]
        for entry in game.log:
            whose = "GM" if entry.who == "GM" else "own"
            seen.add((whose, entry.kind))
            seen |= {(whose, key) for key in triggers.get(entry.cause, ())}
            if "for" in triggers.get(entry.cause, ()):
                seen |= {("for", key) for key in triggers[entry.cause]}
            if triggers.get(entry.cause, {}).get("shared") and whose == "own":
                seen.add("a shared trigger reaches a character")
    kinds = ["action", "change", "effect", "level", "pause", "roll", "skip", "at", "every"]
    kinds += ["item", "for"]
    assert seen >= {("for", timing) for timing in ("every", "after", "at", "when")}
    assert seen >= {*product(["GM", "own"], kinds), ("own", "leave")}
    assert "a shared trigger reaches a character" in seen


if __name__ == "__main__":
    search(globals(), *map(int, sys.argv[1:]))
