"""Rules with every kind of state, and random commands to play under them."""

import random
from fractions import Fraction

import rulewright
from tests.support.paths import MOOR

HOUSE = """
name: long-night
extends: moor
pause_when: chill >= 2
inputs:
  pace: {type: [Slow March, 2, double], default: 2}
  packed: {type: integer, default: 0, max: grit * 3}
  luck: {type: number, default: 50%}
state:
  nerve: {type: integer, start: grit * 2, min: 0, max: 2 + grit * 2}
  share: {type: number, start: 1}
  motto: text
  cloak: garments
effects:
  cheered: {lasts: 100 min, add: {grit: 1}}
actions:
  split: {do: [share = share / d7, cheered = yes, nerve += d4]}
"""
NAMES = ["Ada", "bran ap Llŷr", "7"]
SETTINGS = [
    {"temperature": "0 °F"},
    {"temperature": "20 °C", "marching": True},
    {"temperature -=": "3 °F"},
    {"wind +=": "7 km/h", "marching": False},
    {"grit": 0},
    {"grit": 5, "packed": 9},
    {"chill": 3},
    {"chill": 0, "hp": 9},
    {"wearing +=": [{"like": "fur coat", "weight": "1 kg"}], "folk": "hill folk"},
    {"wearing": [], "cloak": {"name": "Rag", "warmth": "1 °F", "weight": "1 oz"}},
    {"pace": "slow march", "luck": "1/3", "motto": 'Say "no"\n'},
    {"pace": 2, "share": Fraction(-(3**70), 7), "cheered": False},
]


def night():
    moor = rulewright.RulesText((MOOR / "moor.yaml").read_text("utf-8"), "moor.yaml")
    return rulewright.load(moor, rulewright.RulesText(HOUSE, "long-night.yaml"))


def commands(seed, count):
    """Each is a method's name, its arguments and its keywords. The rules may well refuse it."""
    chance = random.Random(seed)
    yield "join", [NAMES[0]], {}
    for _ in range(count):
        name, who = chance.choice(NAMES), chance.choice([None, None, *NAMES])
        seconds = chance.randrange(9000)
        yield chance.choice(
            [
                *[("join", [name, {"grit": chance.randrange(7)}], {})] * 2,
                *[("set", [chance.choice(SETTINGS), who], {})] * 6,
                *[("advance", [seconds], {"pause": chance.random() < 0.5})] * 4,
                ("advance", [seconds, "walked >= 9 mi"], {}),
                ("leave", [name], {}),
                ("do", [chance.choice(["sip", "split", "split"])], {"who": who}),
                ("roll", ["endure(12)", who], {}),
                ("roll", ["2d6", name], {"dice": [6, 1]}),
                *[("undo", [], {})] * 2,
            ]
        )


def attempt(game, command):
    """The entries, or the code of the refusal."""
    method, arguments, keywords = command
    try:
        return getattr(game, method)(*arguments, **keywords)
    except rulewright.RulewrightError as error:
        return error.code


def played(rules, seed, count):
    game = rules.start(seed)
    for command in commands(seed, count):
        attempt(game, command)
    return game
