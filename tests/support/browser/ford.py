"""A saved game whose odds are easy to work out by hand."""

from fractions import Fraction

import rulewright

RULES = """
name: ford
title: The ford
show: [swept, dropped]
inputs:
  water: {type: °C, shared: yes, default: 20}
  footing: {type: integer, default: 0}
state:
  swept: {type: flag, text: Carried downstream.}
  dropped: list of text
tables:
  things: {roll: d2, type: text, rows: {1: boot, 2: hat}}
rules:
  current: 4
triggers:
  slip: {every: 1 h, while: water < 10 °C, do: if d10 + footing <= current then swept = yes}
  fumble: {every: 1 h, do: if d2 == 1 then dropped += things()}
"""


def swept(faces):
    """The chance in two hours, where so many faces of the d10 fail."""
    return 1 - Fraction(10 - faces, 10) ** 2


def ford(folder):
    """`game.json` is played under `flood.yaml`, in cold water."""
    (folder / "ford.yaml").write_text(RULES, "utf-8")
    for name, current in {"flood": 6, "drought": 2}.items():
        text = f"name: {name}\nextends: ./ford.yaml\nchange: {{current: {current}}}\n"
        (folder / f"{name}.yaml").write_text(text)
    game = rulewright.load(folder / "ford.yaml", folder / "flood.yaml").start(seed=1)
    game.set({"water": "-2 °C"})
    game.join("Ada")
    game.join("Bo", {"footing": 1})
    game.save(folder / "game.json")
