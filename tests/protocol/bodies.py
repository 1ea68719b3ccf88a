"""A sound request for each route and command, with every key, and all their small misspellings."""

from copy import deepcopy

RULES = """
name: inn
inputs: {luck: {type: integer, default: 1}}
state: {hp: {type: integer, start: 5}}
rules: {bonus: 2}
actions: {rest: {given: {hours: integer}, do: hp += hours}}
"""
_RULES = {"rules": [{"text": RULES, "file": "inn.yaml"}]}
_ASKED = {**_RULES, "given": {"luck": 2}, "starts": "6:00"}
_ODDS = {
    **_ASKED,
    **{"game": None, "duration": "1 h", "who": None, "every": None, "trials": 5, "seed": 1},
    **{"do": "rest", "arguments": {"hours": 1}, "vary": {"bonus": [1, 2]}},
}
_COMMANDS = [
    {"verb": "start"},
    {"verb": "join", "name": "Ada", "given": {"luck": 3}, "dice": {"Ada": []}},
    {"verb": "leave", "who": ["Ada"], "dice": None},
    {"verb": "rename", "who": "Ada", "name": "Bo"},
    {"verb": "set", "values": {"luck": 3}, "who": None, "dice": None},
    {"verb": "pass", "duration": 60, "until": "hp < 0", "pause": True, "dice": None},
    {"verb": "do", "action": "rest", "arguments": {"hours": 1}, "who": "Ada", "if_able": True},
    {"verb": "roll", "formula": "d6", "who": "GM", "dice": [3]},
]
SOUND = [
    ("describe", {**_RULES, "name": "hp"}),
    ("check", _RULES),
    ("evaluate", {**_ASKED, "formulas": ["hp"]}),
    ("explain", {**_ASKED, "formula": "hp + bonus", "units": "us"}),
    ("roll", {**_ASKED, "formula": "d6", "units": "metric", "seed": 1}),
    ("odds", {**_ODDS, "formulas": ["hp + bonus"]}),
    ("tune", {**_ODDS, "formula": "hp + bonus", "target": 8}),
    ("sensitivity", {**_ODDS, "formula": "hp + bonus"}),
    (
        "play",
        {
            **_ASKED,
            "game": None,
            "seed": 1,
            "units": "us",
            "history": 3,
            "command": {"verb": "log"},
        },
    ),
    *(("play", {**_RULES, "seed": 1, "command": command}) for command in _COMMANDS),
]
ODD_VALUES = [
    None,
    True,
    0,
    -1,
    2,
    1.5,
    100_001,
    "",
    "2",
    "x" * 2001,
    [],
    [None],
    ["x"],
    ["x"] * 101,
    {},
    {"x": 1},
]


def altered(value):
    """Each way to leave out, add or replace one part."""
    yield from deepcopy(ODD_VALUES)
    if isinstance(value, dict):
        yield value | {"unheard_of": 1}
        for key, part in value.items():
            yield {other: value[other] for other in value if other != key}
            yield from (value | {key: other} for other in altered(part))
    elif isinstance(value, list) and value:
        yield from ([other, *value[1:]] for other in altered(value[0]))
