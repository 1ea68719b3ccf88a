"""Small rules whose odds can be worked out by hand, and house rules written out as a GM would."""

from fractions import Fraction

import rulewright
from rulewright import RulesText

RULES = """
name: bridge
inputs:
  nerve: {type: integer, default: 2, min: 0, max: 4, aliases: [NRV]}
  carrying: {type: list of kit, default: []}
  folk: {type: folks, default: human}
  hurried: {type: flag, default: no}
  air: {type: °C, default: 10}
  charm: {type: integer, default: 1}
state:
  falls: integer
  coins: {type: integer, start: 3, min: 0}
  mood: integer
tables:
  folks:
    columns: {footing: {type: integer, default: 0}, coldest: °C, height: ft}
    rows:
      human: {coldest: 0, height: 6}
      goat: {footing: 3, coldest: -10, height: 3}
  kit:
    columns: {grip: integer}
    rows: {rope: {grip: 2}, long pole: {grip: 1}, anvil: {grip: -3}}
  gusts:
    roll: d4 + gustiness
    type: integer
    rows: {1-3: 0, 4: 1}
rules:
  gap: 30 min
  ease: 10
  gustiness: 0
  windy: no
  margin: {type: Δ°C, is: 5}
  bravery: {type: integer, is: 0, max: 2}
  footing: folk.footing + sum(item.grip for item in carrying) + nerve + bravery
  numb: air < folk.coldest + margin
  cheer: 4
effects:
  haste: {when: hurried, add: {bravery: -2}}
tracks:
  bruises:
    levels:
      1-2: {name: Sore, add: {nerve: -1}}
triggers:
  plank:
    every: gap
    do:
      - let gust = if windy then gusts() else 0
      - if d20 > ease + footing - gust - (if numb then 4 else 0) then falls += 1
  song: {every: 1 h, do: mood += cheer + charm}
actions:
  leap:
    given: {metres: {type: integer, min: 1}, run: {type: integer, default: 0}}
    requires: coins > 0
    do: [coins -= 1, if d6 + run < metres then falls += 1]
"""

CROSSING = """
rules: bridge.yaml
party: {Ada: {nerve: 4, carrying: [rope]}, Bo: {nerve: 1}}
steps:
  - set: {air: 6 °C}
  - pass: 30 min
  - {set: {carrying: []}, who: Ada}
  - set: {air: 0 °C}
  - pass: 30 min
"""

BRIDGE = RulesText(RULES, "bridge.yaml")
FELL, SOMEBODY_FELL = "falls > 0", "any(one.falls > 0 for one in party)"


def fall(*safe_faces):
    """The chance of a fall, when each roll of a d20 is safe on so many faces."""
    safe = Fraction(1)
    for faces in safe_faces:
        safe *= Fraction(faces, 20)
    return 1 - safe


def house(change):
    return RulesText(f"name: mine\nchange: {{{change}}}", "mine.yaml")


def hour(*house_rules, rules=BRIDGE):
    return rulewright.load_scenario(rules, *house_rules, duration="1 h")


def crossing(*house_rules, text=CROSSING):
    return rulewright.load_scenario(RulesText(text, "crossing.yaml"), BRIDGE, *house_rules)


def chance(odds, who="character"):
    (found,) = odds.party[who].values()
    return found.get(True, 0)


def chances(odds, who="character"):
    return [None if point.error else chance(point, who) for _, point in odds.points]
