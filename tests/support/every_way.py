"""The odds of a game by real play, under every way that its dice can fall."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from math import prod

import rulewright
from tests.support.random_parties import as_in_odds, forked, play

MOST_PLAYS = 300


def every_way(game, command):
    """The game after each sequence of faces, with the chance of that sequence."""
    dice = []
    while True:
        asked = iter(range(10**6))

        def ask(request, asked=asked):
            if (number := next(asked)) == len(dice):
                dice.append([request.lowest, request])
            return dice[number][0]

        play(after := forked(game), as_in_odds(command), ask)
        yield after, prod(Fraction(1, die.highest - die.lowest + 1) for _, die in dice)
        while dice and dice[-1][0] == dice[-1][1].highest:
            dice.pop()
        if not dice:
            return
        dice[-1][0] += 1


def all_games(game, commands):
    """After each command, every game that differs at all, with its chance.

    It ends early where there are too many, or where one of them ends in an error.
    """
    games, plays = [(game, Fraction(1))], 0
    with suppress(rulewright.RulewrightError):
        for command in commands:
            found = {}
            for before, chance in games:
                for after, share in every_way(before, command):
                    if (plays := plays + 1) > MOST_PLAYS:
                        return
                    party = after._party
                    key = party.now, party.world, *party.members.values()
                    found.setdefault(key, [after, 0])[1] += chance * share
            games = [*found.values()]
            yield games


def answers(games, questions):
    found = defaultdict(lambda: defaultdict(Counter))
    for game, chance in games:
        for who in game:
            for question in questions:
                found[who][question][_hashable(game[who][question])] += chance
    return {who: {key: dict(odds) for key, odds in row.items()} for who, row in found.items()}


def _hashable(value):
    return tuple(map(_hashable, value)) if isinstance(value, list) else value


def as_dicts(party):
    return {who: {key: dict(odds) for key, odds in row.items()} for who, row in party.items()}
