"""Random stories of one to three characters, under random rulesets of each kind of tie."""

import random
import sys
from copy import copy
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import rulewright
from rulewright import RulesText
from rulewright.model.commands import Do
from rulewright.playing.command_run import CommandRun
from rulewright.saving.history import History
from tests.support import random_rulesets, random_things
from tests.support.random_phrases import PARTY_LISTS
from tests.support.random_rulesets import FLAG_FOLDS, INTEGER_FOLDS, ONE_SKY, TIED, UNTIED, Author

NAMES = ["Ada", "Bo", "Cy"]
LIMITS = rulewright.Limits(settle_events=40)


def _time_of_day(seconds):
    return f"{seconds // 3600 % 24}:{seconds // 60 % 60:02}:{seconds % 60:02}"


class Teller:
    """Writes a scenario, in which no `pass` is longer than `longest` seconds."""

    def __init__(self, chance, kind, longest, has_friends, may_tie, things):
        self.chance, self.pick, self.kind, self.longest = chance, chance.choice, kind, longest
        self.own, self.shared = random_rulesets.authors(chance, kind, things)
        self.things = things
        self.party, self.has_friends = [], has_friends
        self.may_tie = may_tie
        """Whether an `until` or a `when` may tie characters whom the rules leave apart."""
        self.latest = self.pick([0, 1, -1, -3, -6])
        """The time of day, if no `until` has stopped the clock."""

    def scenario(self, steps):
        story = {"starts": _time_of_day(self.latest)} if self.latest else {}
        story["party"] = self._join(self.pick([1, 2, 2, 2, 2, 2, 3, 3]))
        if self.pick([0, 1]):
            story["given"] = self.pick([{"pack": ["lamp"]}, {"n": 2}, *self._shared_values()])
        moves = [self._pass] * 4 + [self._do] * 3 + [self._set] * 2 + [self._come_or_go]
        told = self._opening() if self.things else []
        while len(told) < steps - 1 or not self.party:
            told.append(self.pick(moves if self.party else [self._pass, self._come_or_go])())
        return story | {"steps": [*told, self._pass()]}

    def _opening(self):
        """So that even a short story has a pool and some items that depend on dice."""
        deeds = [{"do": "gamble", "who": self.party[0]}, {"do": "rummage", "who": self.party[-1]}]
        return [*self.chance.sample(deeds, 2), {"set": self.pick(random_things.CHANGES)}]

    def _own_values(self):
        more = [{"friend": name, "mentor": self.pick(self.party)} for name in self.party]
        more *= self.has_friends
        more += random_things.VALUES * self.things
        return [{"lit": True}, {"lit": True, "n": 2}, {"n": 1, "a": "3 ft"}, {"level": 1}, *more]

    def _shared_values(self):
        found = [{"sky": 1}, {"season": 2, "wood": "4 ft"}, {"storm": 2}] * (self.kind != UNTIED)
        if self.kind == TIED:
            found += [{"leader": self.pick(self.party)}, {"watch": self.party[::-1]}]
        return found

    def _join(self, count):
        names = self.chance.sample([name for name in NAMES if name not in self.party], count)
        self.party += names
        return {name: self.pick([{}, *self._own_values()]) for name in names}

    def _come_or_go(self):
        if self.party and not self.chance.randrange(5):
            everybody, self.party = self.party, []
            return {"leave": everybody}
        if len(self.party) > self.pick([1, 2, 2]):
            return {"leave": self.party.pop(self.chance.randrange(len(self.party)))}
        return {"join": self._join(self.pick([1, 3 - len(self.party)]))}

    def _chosen(self):
        some = self.chance.sample(self.party, self.chance.randint(1, len(self.party)))
        when = self.pick(["n < 2", "lit", *["any(x.n > n for x in others)"] * self.may_tie])
        return self.pick([{}, {}, {"who": some}, {"when": when}])

    def _set(self):
        own = [*self._own_values(), {"b +=": "2 ft"}, {"rushed": True}, {"pack +=": ["pole"]}]
        own += random_things.CHANGES * 3 * self.things
        if self.kind == UNTIED or self.pick([0, 1]):
            return {"set": self.pick(own)} | self._chosen()
        shared = self.pick([*self._shared_values(), {"season +=": 1}, {"flare": True}])
        return {"set": shared | self.pick([{}, self.pick(own)])}

    def _do(self):
        found = [{"do": "act", "with": {"amount": self.chance.randrange(4)}} | self._chosen()] * 2
        found += [deed | self._chosen() for deed in random_things.DEEDS * self.things]
        if self.kind != UNTIED:
            found += [{"do": "stoke"}]
        if self.kind == TIED:
            tend = {"do": "tend", "with": {"patient": self.pick(self.party)}} | self._chosen()
            found += [tend, tend, {"do": "rally"}]
        return self.pick(found) | {"if_able": self.pick([True, True, False])}

    def _pass(self):
        seconds = self.chance.randint(1, self.longest)
        self.latest += seconds
        step = {"pass": self.pick([f"{seconds} s"] * 2 + [f"until {_time_of_day(self.latest)}"])}
        conditions = ["sky > 0", "wood mod 3 ft > 1 ft", self.shared.condition()] * (
            self.kind != UNTIED
        )
        if self.may_tie:
            conditions += ["n > 0", "n != 1", "n + level > 1", "a mod 4 ft > 2 ft"] * 2
            conditions += ["any(x.level > 0 for x in party)", self.own.comparison()]
        return step | ({"until": self.pick(conditions)} if conditions and self.pick([0, 1]) else {})

    def questions(self):
        """Some about a character, and some about the party."""
        own = ["n", "level", "lit", "a", "b + cap", "far", "chief.count", "rushed", "tally", "now"]
        about_party = [
            *("sum(x.n for x in party)", "count(x for x in party if x.level > 0)"),
            *("all(x.n < 2 for x in party)", "max(x.a for x in party) - min(x.b for x in party)"),
            *("count(x for x in others if x.n >= n)", "n * 10 + sum(x.level for x in others)"),
            *(
                'sum(x.n for x in party if x.name != "Bo")',
                "sum(x.n for x in party if x is not me)",
            ),
            "sum(count(y for y in party if y.n < x.n) for x in party)",
        ]
        if self.has_friends:
            own += ["friend", "mentor"]
            about_party += ["if mentor is nobody then 0 else mentor.n"]
        if self.kind != UNTIED:
            own += ["sky", "wood + stock", "n * 10 + sky", "glow"]
            about_party += ["sky * 10 + max(x.n for x in party)", "any(x.n > sky for x in party)"]
        if self.kind == TIED:
            own += ["leader", "count(watch)", "crowd"]
            about_party += ["crush(sky)"]
            about_party += [Author(self.chance, lists=PARTY_LISTS).fold(INTEGER_FOLDS + FLAG_FOLDS)]
        mine = "n * 10 + level + now / 1 min" if self.may_tie else "n * 10 + level"
        everybody = "n * 100 + sum(x.n * 10 + x.level for x in party)"
        found = [mine, self.pick(own), everybody, *self.chance.sample(about_party, 2)]
        if self.things:
            found[1:4] = *random_things.DIGESTS, self.pick(random_things.QUESTIONS)
            found[-1] = self.pick(random_things.PARTY_QUESTIONS)
        return found


class Story(NamedTuple):
    kind: str
    rules: dict
    steps: dict
    questions: list

    def load(self):
        rules = RulesText(random_rulesets.text_of(self.rules), "random")
        steps = RulesText(random_rulesets.text_of({"rules": "random"} | self.steps), "story")
        return rulewright.load_scenario(steps, rules, limits=LIMITS)


@cache
def story(seed, *, steps, longest, soon, may_tie=True):
    chance, kind = random.Random(seed), (UNTIED, ONE_SKY, TIED, TIED)[seed % 4]
    things = seed // 4 % 2 == 1
    rules = random_rulesets.definitions(chance, kind, soon, things)
    teller = Teller(chance, kind, longest, "friend" in rules["state"], may_tie, things)
    return Story(kind, rules, teller.scenario(steps), teller.questions())


def begun(scenario, seed=1):
    """The game before the scenario's first command, and the commands."""
    return scenario.rules._start(seed, scenario._script.start), scenario._script.commands


def play(game, command, ask=None):
    """Gives the command's entries."""
    return game._play(CommandRun(game._compiled.initializer, game._party, ask), command)


def as_in_odds(command):
    return replace(command, if_able=True) if isinstance(command, Do) else command


def forked(game):
    """A game that goes on from the same moment, and leaves this one alone."""
    fork = copy(game)
    fork._history = History(game.rules.limits)
    return fork


def search(module, first, last):
    """Runs each of a module's seeded tests on more seeds, and names those that fail."""
    tests = [test for name, test in module.items() if name.startswith("test_")]
    for seed in range(first, last):
        for test in (test for test in tests if test.__code__.co_argcount):
            try:
                test(seed)
            except Exception as error:
                print(f"Seed {seed}: {test.__name__}: {error!r:.200}", flush=True)
        print(f"seed {seed}", end="\r", file=sys.stderr)
