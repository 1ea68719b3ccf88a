"""A small game with every kind of entry, value and definition, and a reply of each route."""

from functools import cache

from rulewright.protocol.handler import Handler

RULES = """
name: ford
title: The ford
ruling: The water is cold.
units: {league: 3 mi}
show: [chill, load]
pause_when: chill >= 2
inputs:
  load: {type: lb, default: 10 lb, min: 0}
  guide: {type: character, shared: yes}
  mood: {type: [calm, cross], default: calm}
state:
  pack: list of gear
  dry: {type: min, start: 90, min: 0, rate: -1 min / 1 min}
rules:
  speed: {is: 30 ft, text: On foot., ruling: Wading counts as walking.}
  depth: 3
  grid: "[[1, 2], [3]]"
tables:
  gear:
    columns: {wear: {type: integer, default: 0, state: yes, min: 0, max: 3}}
    rows: {cloak: {}, rope: {}}
  current:
    roll: d6
    columns: {pull: integer}
    rows: {1-3: {pull: 0}, 4-6: {pull: 1}}
effects:
  numb: {when: chill >= 1, add: {speed: -5 ft}, text: Slow.}
tracks:
  chill: {levels: {1: {name: cold}, 2: {name: frozen}}}
checks:
  wade:
    given: {bonus: integer}
    roll: d20 + bonus
    target: 30 + depth
    outcomes: {over: roll >= target, swept: otherwise}
triggers:
  soak:
    every: 30 min
    check: wade(1)
    then: {swept: [chill += 1, 'say "Brr."']}
  fray: {for: item in pack, every: 1 h, do: item.wear += 1}
actions:
  mend: {given: {item: {type: gear, from: pack}}, requires: item.wear > 0, do: item.wear -= 1}
  dance: {requires: chill == 0, do: dry = 90 min}
"""
FORD = [{"text": RULES, "file": "ford.yaml"}]
STORY = """
rules: [ford]
party: {Ada: {chill: 1}}
steps:
  - text: They come to the ford.
  - {do: dance, refused: yes}
"""
_PACK = ["cloak", {"is": "rope", "wear": 1}, {"name": "hat", "like": "cloak"}]
_COMMANDS = [
    {"verb": "join", "name": "Ada", "given": {"pack": _PACK}},
    {"verb": "join", "name": "Ob"},
    {"verb": "rename", "who": "Ob", "name": "Bo"},
    {"verb": "set", "values": {"guide": "Bo", "load": "7/3 lb"}},
    {"verb": "pass", "duration": "2 h", "pause": True},
    {"verb": "do", "action": "mend", "arguments": {"item": "rope"}, "who": "Ada"},
    {"verb": "do", "action": "dance", "if_able": True},
    {"verb": "roll", "formula": "d6 * 1 ft"},
    {"verb": "set", "values": {"pack": ["100 x rope"]}, "who": "Bo"},
    {"verb": "set", "values": {"pack +=": ["cloak"]}, "who": "Bo"},
    {"verb": "leave", "who": "Bo"},
    {"verb": "undo"},
    {"verb": "log"},
]
_ASKED = {"duration": "1 h", "every": "30 min"}
_REQUESTS = [
    ("list", {}),
    ("describe", {}),
    ("describe", {"rules": ["foe/exposure"]}),
    ("check", {"rules": [{"text": "name: a\nrules: {b: c}\nstate: {b: integer}"}]}),
    (
        "evaluate",
        {"formulas": ["load", "guide", "grid", "pack", "1 / 3"], "given": {"pack": _PACK}},
    ),
    ("explain", {"formula": "speed", "given": {"chill": 1}, "units": "metric"}),
    ("explain", {"formula": "guide is nobody"}),
    ("roll", {"formula": "wade(2)", "seed": 1}),
    (
        "odds",
        _ASKED | {"formulas": ["chill", "speed"], "vary": {"load": ["1 lb"], "depth": [1, "1 ft"]}},
    ),
    ("odds", _ASKED | {"formulas": ["chill"], "trials": 5}),
    ("tune", _ASKED | {"formula": "chill", "target": 1, "vary": {"depth": [-20, 0, "1 ft"]}}),
    ("sensitivity", _ASKED | {"formula": "speed", "trials": 5, "vary": {"load": ["1 lb"]}}),
]


@cache
def replies():
    """Each with its route."""
    handler, found, game = Handler(), [], {"seed": 1, "starts": "6:00"}
    for route, body in _REQUESTS:
        found.append((route, handler.handle(route, {"rules": FORD} | body)))
    for command in _COMMANDS:
        reply = handler.handle("play", {"rules": FORD, "command": command} | game)
        found.append(("play", reply))
        game = {"game": reply.body.get("game")}
    assert not (refused := [reply for _, reply in found if reply.status != 200]), refused[0]
    return [(route, reply.body) for route, reply in found]
