"""Random play, edits, saves and undos, against a simple model of docs/saves.md.

The model remembers what play last made of each value. What a character shows is that value,
fitted to the rules of the day. For a longer search:

    python -m tests.saving.test_random_campaigns 0 2000
"""

import json
import random
import sys
from copy import deepcopy
from fractions import Fraction
from typing import Any, NamedTuple

import pytest

import rulewright
from rulewright import Quantity

NAMES = {
    "count": ["hp", "life", "vigour"],
    "amount": ["heat", "warmth"],
    "track": ["dread", "fear"],
    "list": ["herd", "flock"],
    "input": ["might", "brawn"],
    "items": ["pack", "sack"],
}
# What a definition may have as its upper bound, its unit or its table's rows. For items it
# is the rows and the most `wear`, which at 0 is no state.
SHAPES = {
    "count": [3, 5, 9],
    "amount": ["°F", "°C", "Δ°C", "Δ°F", "l", "ml"],
    "track": [1, 2, 4],
    "list": [["mule"], ["mule", "emu"], ["mule", "emu", "yak"], ["yak", "emu"]],
    "input": [3, 5, 9],
    "items": [(rows, most) for rows in (["axe"], ["axe", "hat"]) for most in (0, 1, 3)],
}
# Each unit's kind, its size, and its figure for the zero of that kind.
UNITS = {
    "°C": ("reading", 1, 0),
    "°F": ("reading", Fraction(5, 9), 32),
    "Δ°C": ("difference", 1, 0),
    "Δ°F": ("difference", Fraction(5, 9), 0),
    "l": ("volume", 1000, 0),
    "ml": ("volume", 1, 0),
}
START = 2


class Definition(NamedTuple):
    name: str
    shape: Any
    aliases: tuple[str, ...] = ()
    present: bool = True
    shared: bool = False


class Value(NamedTuple):
    value: Any
    is_start: bool = False
    """It came from an edit, and not from play."""


def ruleset(definitions):
    rules = {"name": "camp", "inputs": {}, "state": {"screams": "integer"}, "tracks": {}}
    tables = rules["tables"] = {}
    for kind, (name, shape, aliases, present, shared) in definitions.items():
        if not present:
            continue
        scream = [{"for": "one in party", "do": "one.screams += 1"}] if shared else "screams += 1"
        section, body = {
            "count": ("state", {"type": "integer", "start": START, "max": shape}),
            "amount": ("state", {"type": shape, "start": START}),
            "track": ("tracks", {"levels": {f"1-{shape}": {"do": scream}}}),
            "list": ("state", {"type": "list of beasts"}),
            "items": ("state", {"type": "list of gear"}),
            "input": ("inputs", {"type": "integer", "default": START, "max": shape}),
        }[kind]
        rules[section][name] = body | {"shared": shared} | ({"aliases": aliases} if aliases else {})
        if kind == "count":
            rules["actions"] = {"wobble": {"do": [f"{name} -= 1", f"{name} += 1"]}}
        if kind == "list":
            rows = {row: {"legs": 4} for row in shape}
            tables["beasts"] = {"columns": {"legs": "integer"}, "rows": rows}
        if kind == "items":
            wear = {"type": "integer"} | ({"state": True, "max": shape[1]} if shape[1] else {})
            rows = {row: {"wear": 0} for row in shape[0]}
            tables["gear"] = {"columns": {"wear": wear}, "rows": rows}
    return rulewright.loads(json.dumps({k: v for k, v in rules.items() if v}, ensure_ascii=False))


def start(kind, shape):
    return {"amount": (START, shape), "track": 0, "list": [], "items": []}.get(kind, START)


def fitted(kind, shape, value):
    if kind == "list":
        return [row for row in value if row in shape]
    if kind == "items":
        return [(row, min(wear, shape[1])) for row, wear in value if row in shape[0]]
    if kind != "amount":
        return min(value, shape)
    (old_kind, old_size, old_zero), (new_kind, size, zero) = UNITS[value[1]], UNITS[shape]
    figure = Fraction(value[0] - old_zero) * old_size / size + zero
    return (figure if old_kind == new_kind else START), shape


def as_python(kind, value):
    if kind == "items":
        return [{"is": row, "wear": wear} if wear else row for row, wear in value]
    return Quantity(*value) if kind == "amount" else value


class Model:
    def __init__(self, definitions):
        self.editions = [definitions]
        self.party = {}
        self.world = {}
        self.newcomer = {}
        self.commands = []

    @property
    def present(self):
        return {kind: found for kind, found in self.editions[-1].items() if found.present}

    def shown(self, who, kind):
        name, shape, *_ = self.present[kind]
        return fitted(kind, shape, self.holder(who, kind).get(name, Value(START)).value)

    def holder(self, who, kind):
        return self.world if self.present[kind].shared else self.party[who]

    def record(self, entries):
        """Before the model carries out a command."""
        before = deepcopy((self.party, self.world, self.newcomer))
        self.commands.append((before, len(self.editions), [entry.to_json() for entry in entries]))

    def join(self, who):
        values = self.party[who] = {"screams": Value(0)}
        for kind, (name, shape, *_, shared) in self.present.items():
            if shared:
                continue
            given = self.newcomer.get(name)
            if given and fitted(kind, shape, given.value) == given.value:
                values[name] = Value(given.value)
                values["screams"] = Value(
                    values["screams"].value + (kind == "track" and given.value)
                )
            elif kind != "input":
                values[name] = Value(start(kind, shape))

    def set(self, who, kind, value):
        if kind == "track":
            climbed = max(0, value - self.shown(who, kind))
            for values in self.party.values() if self.present[kind].shared else [self.party[who]]:
                values["screams"] = Value(values["screams"].value + climbed)
        self.holder(who, kind)[self.present[kind].name] = Value(value)

    def edit(self, definitions):
        self.editions.append(definitions)
        self.follow_edits(len(self.editions) - 1)

    def undo(self):
        (self.party, self.world, self.newcomer), editions, entries = self.commands.pop()
        self.follow_edits(editions)
        return entries

    def follow_edits(self, first):
        for kind in self.present:
            self.follow_sharing(kind, self.editions[first:])
        for old, new in zip(self.editions[first - 1 :], self.editions[first:], strict=False):
            for values in [*self.party.values(), self.world, self.newcomer]:
                for kind in NAMES:
                    carry_over(values, old[kind], new[kind])
        for kind, (name, shape, *_, shared) in self.present.items():
            for values in [self.world] if shared else self.party.values():
                if kind != "input":
                    values.setdefault(name, Value(start(kind, shape), is_start=True))

    def follow_sharing(self, kind, editions):
        """Moves the value under each name that the edits lead to the present one."""
        present, names = self.present[kind], {self.present[kind].name}
        for found in (edition[kind] for edition in reversed(editions)):
            names |= {*found.aliases} if found.present and found.name in names else set()
        for name in names:
            if present.shared:
                had = [values.pop(name, None) for values in [*self.party.values(), self.newcomer]]
                if had[0]:
                    self.world[name] = had[0]
            elif name in self.world:
                for_newcomers = kind == "input" or not (self.party or self.world[name].is_start)
                for values in [*self.party.values(), *[self.newcomer] * for_newcomers]:
                    values[name] = self.world[name]
                del self.world[name]


def carry_over(values, old, new):
    held = [name for name in (new.name, *new.aliases) if name in values]
    if new.present and held:
        in_use = old.name if old.present else None
        chosen = min(held, key=lambda name: (values[name].is_start, name != in_use))
        value = values.pop(chosen)
        for name in held:
            if name in values and values[name].is_start:
                del values[name]
        values[new.name] = value


class Campaign:
    """Does each thing to a game and to the model."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        # Few kinds at a time, so that edits and play often meet in one value.
        self.kinds = chance.sample([*NAMES], chance.choice([1, 1, 2, 5]))
        self.may_share = seed % 2
        first = {kind: Definition(NAMES[kind][0], chance.choice(SHAPES[kind])) for kind in NAMES}
        self.model, self.game = Model(first), ruleset(first).start(seed)

    def join_or_leave(self):
        who = self.chance.choice(["Ada", "Bran"])
        if who in self.model.party:
            self.model.record(self.game.leave(who))
            del self.model.party[who]
        else:
            self.model.record(self.game.join(who))
            self.model.join(who)

    def set(self):
        chance, model, kind = self.chance, self.model, self.chance.choice(self.kinds)
        if kind not in model.present or not model.party:
            return self.join_or_leave()
        name, shape, *_ = model.present[kind]
        who = chance.choice([*model.party])
        if kind == "list":
            value = model.shown(who, kind)[chance.choice([0, 0, 1]) :]
            value += chance.choices(shape, k=chance.choice([1, 2, 40]))
        elif kind == "items":
            value = model.shown(who, kind)[chance.choice([0, 0, 1]) :]
            for row in chance.choices(shape[0], k=chance.choice([1, 2, 40])):
                value.append((row, chance.randint(0, shape[1])))
        elif kind == "amount":
            value = chance.randint(0, 50), shape
        else:
            value = chance.choice([shape, chance.randint(0, shape)])
        shared = model.present[kind].shared
        everybody = shared or chance.random() < 0.4
        model.record(self.game.set({name: as_python(kind, value)}, None if everybody else who))
        for each in model.party if everybody else [who]:
            model.set(each, kind, value)
        if everybody and kind == "input" and not shared:
            model.newcomer[name] = Value(value)

    def wobble(self):
        """Away and back within one command."""
        if "count" in self.model.present:
            self.model.record(self.game.do("wobble"))
            for who in self.model.party:
                self.model.set(who, "count", self.model.shown(who, "count"))

    def wait(self):
        self.model.record(self.game.advance(self.chance.choice([1, 60])))

    def wait_long(self):
        """Enough commands to have the history packed."""
        for _ in range(self.chance.choice([0, 0, 0, 32])):
            self.wait()

    def undo(self):
        for _ in range(min(self.chance.choice([1, 1, 3, 35]), len(self.model.commands))):
            assert [entry.to_json() for entry in self.game.undo()] == self.model.undo()

    def save(self):
        self.game.dumps()

    def resume(self, rules=None):
        text = json.dumps(json.loads(self.game.dumps()), sort_keys=self.chance.random() < 0.5)
        self.game = rulewright.resumes(text, rules or self.game.rules)

    def edit(self):
        chance, kind = self.chance, self.chance.choice(self.kinds)
        old = self.model.editions[-1][kind]
        others = [name for name in NAMES[kind] if name != old.name]
        new = chance.choice(
            [
                old._replace(name=chance.choice(others), aliases=()),
                old._replace(name=chance.choice(others), aliases=(old.name,)),
                old._replace(aliases=tuple(chance.sample(others, chance.randint(1, len(others))))),
                old._replace(aliases=()),
                old._replace(present=not old.present),
                *[old._replace(shape=chance.choice(SHAPES[kind]), present=True)] * 3,
            ]
        )
        if self.may_share and chance.random() < 0.4:
            new = chance.choice([old, new])._replace(shared=not old.shared)
        definitions = self.model.editions[-1] | {kind: new}
        self.resume(ruleset(definitions))
        self.model.edit(definitions)

    def check(self):
        game, model = self.game, self.model
        assert (game.party, game.can_undo) == ([*model.party], bool(model.commands))
        for who, values in model.party.items():
            expected = {
                found.name: as_python(kind, model.shown(who, kind))
                for kind, found in model.present.items()
            }
            assert game[who].values == expected | {"screams": values["screams"].value}

    def run(self, steps):
        moves = [self.join_or_leave, self.wobble, self.wait, self.wait_long, self.save, self.resume]
        moves += [self.undo] * 2 + [self.set] * 4 + [self.edit] * 5
        for move in [self.join_or_leave, *self.chance.choices(moves, k=steps)]:
            move()
            self.check()
        log = [entry for *_, entries in self.model.commands for entry in entries]
        assert [entry.to_json() for entry in self.game.log] == log


@pytest.mark.parametrize("seed", range(20))
def test_a_campaign_goes_as_the_manual_says(seed):
    Campaign(seed).run(50)


if __name__ == "__main__":
    for seed in range(*map(int, sys.argv[1:])):
        print(f"seed {seed}", end="\r")
        Campaign(seed).run(80)
