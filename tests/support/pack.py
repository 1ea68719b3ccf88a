"""House rules over the language's `pack.yaml`, for whatever shows or describes items."""

import rulewright
from tests.support.paths import LANGUAGE

BASE = (LANGUAGE / "pack.yaml").read_text("utf-8")
MORE = """name: more
extends: pack
show: [pack, deck, moods, calls, pips]
inputs:
  worn: {type: gear, default: {is: cloak, wear: 1}}
  level: {type: integer, default: 2}
  friend: character
state:
  ills: list of disease
  deck: {type: list of card, start: [3 × ace, king]}
  moods: {type: 'list of [calm, wild]', start: [4 x calm]}
  calls: {type: list of text, start: [ho, ho, ho]}
  pips: {type: list of integer, start: [6, 6, 6]}
tables:
  card: {columns: {worth: integer}, rows: {ace: {worth: 11}, king: {worth: 10}}}
  disease:
    columns:
      worst: integer
      stage: {type: integer, default: 1, state: yes, min: 0, max: worst}
    rows: {ague: {worst: 3}, pox: {worst: 5}}
  stranger: {type: text, rows: [wolves, bandits, a pedlar]}
  loot:
    roll: d100
    type: text
    rows: {1-3: nothing, '4-10, 50': coins, 11-49: rags, 51-00: gems}
rules:
  haul: loot(level * 100)
checks:
  pool:
    roll: faces((level)d6)
    outcomes: {hit: any(f == 6 for f in roll), miss: otherwise}
triggers:
  worsen: {for: ill in ills if ill.stage > 0, every: 1 day, do: ill.stage += 1}
"""
TEXTS = rulewright.RulesText(BASE, "pack.yaml"), rulewright.RulesText(MORE, "more.yaml")
WORN_CLOAK = {"is": "cloak", "wear": 2}
LIT_TORCH = {"is": "torch", "lit": True}


def write(folder):
    (folder / "pack.yaml").write_text(BASE, "utf-8")
    (folder / "more.yaml").write_text(
        MORE.replace("extends: pack", "extends: ./pack.yaml"), "utf-8"
    )


def line_of(words):
    """Where these words are written, as `explain` gives a place."""
    for name, text in (("pack.yaml", BASE), ("more.yaml", MORE)):
        if words in text:
            return f"{name}:{text[: text.index(words)].count(chr(10)) + 1}"
    raise AssertionError(words)


def two_torches(rules):
    """Ada's first torch has burnt for 40 minutes, and her second has just been lit."""
    game = rules.start(seed=1)
    game.join("Ada", {"pack": [LIT_TORCH, "torch", WORN_CLOAK, "3 x arrow"]})
    game.advance("40 min")
    game.do("light", {"item": "torch"})
    return game
