"""Small random rulesets for the property tests: meters, clocks, feedback, lists and actions."""

import json
import random

from hypothesis import strategies as st

from tests.support import random_phrases as phrases
from tests.support import random_things

PLAIN, UNTIED, ONE_SKY, TIED = "plain", "untied", "one sky", "tied"
"""No word of the party or the clock; the clock and `for`; shared things that characters only read;
and characters who read and change each other and the shared things."""

TABLES = {
    "zone": {"key": "ft", "type": "integer", "rows": {"below 4": 0, "from 4": 1, "above 11": 2}},
    "gear": {
        "columns": {"size": "integer", "reach": "ft"},
        "rows": {
            "rope": {"size": 2, "reach": 9},
            "lamp": {"size": 1, "reach": 0},
            "pole": {"size": 3, "reach": 5},
        },
    },
}
_HOURS = {"below 0:00:04": 1, "from 0:00:04": 8, "from 0:00:15": 2, "from 23:59:57": 5}
_CRUSH = {"below 2": "crowd", "from 2": "sum(x.level for x in party)"}
_TEST = {
    "given": {"bonus": "integer"},
    "roll": "d4",
    "target": "4 - bonus",
    "outcomes": {
        "great": {"when": "roll == 4", "like": "pass"},
        "pass": "roll >= target",
        "miss": "otherwise",
    },
}
FOLDED_VALUES = f"""
name: folded
rules:
  n: 2
  level: 1
  a: 6 ft
  b: 7 ft
  far: 13 ft
  bag: [3, 0, 2]
  kit: [gear.rope, gear.lamp]
  pack: [gear.pole]
tables: {json.dumps(TABLES)}"""
"""A ruleset in which nothing happens, with each name that a fold may read."""

INTEGER_FOLDS, FLAG_FOLDS = ["sum", "count", "min", "max"], ["any", "all"]


class Author:
    """Writes the parts of a ruleset from some phrases, and from the lists that it may fold."""

    def __init__(self, chance, words=phrases.PLAIN, lists=phrases.LISTS, *, shared=False):
        self.chance, self.pick = chance, chance.choice
        self.words, self.lists, self.shared = words, lists, shared

    def fold(self, functions, dice=False):
        lists = self.lists or phrases.LISTS
        function, source = self.pick(functions), self.pick([*lists])
        integer, condition, selector = (self.pick(lists[source][n]) for n in (0, 1, 1))
        if dice:
            integer, condition = f"{integer} + d2", f"{condition} or d2 == 1"
            selector = self.pick([selector, "d2 == 1"])
        item = {"count": "x", "any": condition, "all": condition}.get(function, integer)
        selection = f" if {selector}" if self.pick([0, 1]) or (dice and item == "x") else ""
        fold = f"{function}({item} for x in {source}{selection})"
        if function in ("min", "max"):
            # These fail where no item is left, which would end most games early.
            test = "yes" if "d2" in selector or not selection else selector
            return f"(if any({test} for x in {source}) then {fold} else 0)"
        return fold

    def comparison(self, amounts=None):
        amount, sign = self.pick(amounts or self.words.amounts), self.pick(["<", "<=", ">", ">="])
        return f"{amount} {sign} {self.chance.randint(-4, self.pick([8, 30]))} ft"

    def _test(self):
        kind = self.chance.randrange(9 if self.lists else 8)
        if kind < 8:
            return self.comparison() if kind < 3 else self.pick(self.words.flags)
        least = self.chance.randrange(4)
        return self.pick([self.fold(FLAG_FOLDS), f"{self.fold(INTEGER_FOLDS)} >= {least}"])

    def condition(self):
        joined = f"{self._test()} {self.pick(['and', 'or', 'or'])} {self._test()}"
        return self.pick([self._test(), self._test(), joined])

    def _folding_step(self):
        dice, (number, track) = (
            self.pick([0, 1]),
            ("sky", "storm") if self.shared else ("n", "level"),
        )
        fold = self.fold(INTEGER_FOLDS, dice)
        return self.pick(
            [
                f"{number} = {fold}",
                f"if {self.fold(FLAG_FOLDS, dice)} then {track} += 1 else {number} -= 1",
                [f"let total = {fold}", f"{number} = 0", f"{number} += total"],
            ]
        )

    def steps(self, calls=(), most=3):
        lines = []
        for _ in range(self.chance.randint(1, most)):
            kind = self.chance.randrange(10)
            if kind < 2 and calls:
                step = self.pick(phrases.CALLS[self.pick(calls)])
            else:
                step = (
                    self._folding_step() if kind > 7 and self.lists else self.pick(self.words.steps)
                )
            lines += _lines(step)
        return lines

    def trigger(self, calls):
        timing = self.pick(
            ["every", "every", "after", "when", *["at"] * 2 * bool(self.words.times)]
        )
        condition, steps = self.condition(), {"do": self.steps(calls)}
        if timing == "at":
            return {"at": self.pick(self.words.times), "while": condition} | steps
        steps["on_break"] = self.pick(["restart", "pause"])
        if timing == "when":
            return {"when": condition} | steps
        return {timing: self.pick(self.words.intervals), "while": condition} | steps

    def triggers(self, names, calls, soon, rolls):
        """With the intervals of `soon`, one is made to roll, or most short games are certain."""
        found = {name: self.trigger(calls) for name in names}
        if soon:
            timings = [{"every": f"{seconds} s"} for seconds in soon]
            timings += [{"at": phrases.SOON}] * 2 * bool(self.words.times)
            steps = [self.pick(rolls), *self.pick([[], self.steps(calls, 1)])]
            found[self.pick(names)] = self.pick(timings) | {"do": steps}
        return found

    def meter(self, high):
        bounds = self.pick([{}, {"min": 0}, {"min": -9, "max": high}])
        return {
            "type": "ft",
            "rate": self.pick(self.words.rates),
            "while": self.condition(),
        } | bounds

    def action(self, given, tests, first, calls=()):
        requires = self.pick([self.pick(tests), self.condition()])
        return {
            "given": given,
            "requires": requires,
            "do": [self.pick(first), *self.steps(calls, 1)],
        }


def _lines(step):
    return step if isinstance(step, list) else [step]


def authors(chance, kind, things=False):
    """Of a character's own definitions, and of the shared ones.

    Some rulesets lack the clock, and some have just one thing that ties the characters, since the
    engine then takes other ways. With `things` they also use lists, pools and items with state.
    """
    more = []
    if things:
        sorts = [random_things.LISTS, *[random_things.POOLS, random_things.ITEMS] * 2]
        more = chance.choices(sorts, k=2) * 3
    if kind == PLAIN:
        some = (group.some(chance, 8) for group in more)
        return Author(chance, phrases.PLAIN.plus(*some)), None
    groups = [phrases.SIMPLE, phrases.PLAIN, phrases.BY_ONESELF, *more]
    shared_groups = [phrases.WORLD, phrases.Phrases(flags=("yes",), steps=phrases.WORLD_STEPS)]
    groups += [phrases.WORLD, phrases.READING_THE_WORLD] * (kind != UNTIED)
    has_clock, lists, shared_lists = chance.randrange(3), {}, {}
    way = chance.choice(["own", "own", "shared", "many", "many"]) if kind == TIED else None
    if things and kind != UNTIED:
        groups += [random_things.SHARED_ITEMS, *[random_things.HANDING_OVER] * 3 * (way == "many")]
        shared_groups += [random_things.SHARED_ITEMS._replace(steps=random_things.SHARED_STEPS)]
    if has_clock:
        groups, shared_groups = [*groups, *[phrases.CLOCK] * 2], [*shared_groups, phrases.CLOCK]
    if way == "many":
        groups += [phrases.THROUGH_OTHERS, phrases.AMONG_OTHERS] * 2
        shared_groups += [phrases.THROUGH_OTHERS, phrases.Phrases(steps=phrases.CALLS["x.nudge"])]
        lists, shared_lists = phrases.PARTY_LISTS, phrases.SHARED_LISTS
    own, shared = (
        phrases.Phrases().plus(*(group.some(chance) for group in some))
        for some in (groups, shared_groups)
    )
    if not has_clock:
        own, shared = own._replace(times=()), shared._replace(times=())
    if way == "own":
        ties = phrases.THROUGH_OTHERS.plus(phrases.AMONG_OTHERS)
        own = own.with_one_of(random_things.HANDING_OVER if things else ties, chance)
    elif way == "shared":
        shared = shared.with_one_of(phrases.THROUGH_OTHERS, chance)
    return Author(chance, own, lists), Author(chance, shared, shared_lists, shared=True)


def definitions(chance, kind=PLAIN, soon=(), things=False):
    own, shared = authors(chance, kind, things)
    rolls = phrases.ROLLS_UNDER_A_SKY if kind in (ONE_SKY, TIED) else phrases.ROLLS
    if things:
        rolls += random_things.POOL_ROLLS + random_things.ITEM_ROLLS
    rules = _own_definitions(own, soon, rolls)
    if kind != PLAIN:
        rules["tables"] = TABLES | {"dusk": {"key": "h", "type": "ft", "rows": _HOURS}}
        rules["rules"]["twice"] = {"given": {"more": "integer"}, "is": "n * 2 + more"}
        rules["rules"]["blow"] = "d2 + level"
        # These do nothing, but the log shows each second in which their conditions turn.
        rules["effects"]["marked"] = {"when": own.comparison()}
        rules["triggers"]["remark"] = {"when": own.condition(), "do": 'say "Now."'}
    if kind in (ONE_SKY, TIED):
        for section, found in _shared_definitions(shared, kind, soon).items():
            rules[section] |= {name: body | {"shared": True} for name, body in found.items()}
        rules["rules"]["glow"] = "2 ft + sky * 1 ft"
        rules["state"]["n"]["start"] = chance.choice([0, "season"])
        rules["stop_when"] = chance.choice([rules["stop_when"]] * 3 + ["sky > n + 1"])
    if kind == TIED or (kind != PLAIN and not chance.randrange(3)):
        rules["inputs"]["mentor"] = rules["state"]["friend"] = "character"
    if kind == TIED:
        rules["rules"]["crowd"] = "count(x for x in party if x.lit or x.n > 2)"
        rules["rules"]["lead"] = "n - sum(x.n + x.level for x in others)"
        rules["triggers"]["envy"] = {"when": "lead mod 2 == 1", "do": 'say "{lead}"'}
        rules["tables"]["crush"] = {"key": "integer", "type": "integer", "rows": _CRUSH}
        tests = ["patient is not me", "patient.n >= n", "yes"]
        first = ["patient.n += d2", "patient.level -= 1", "patient.nudge(n)", "friend = patient"]
        tend = own.action({"patient": "character"}, tests, first, ["stoke", "nudge"])
        tend["requires"] = ["patient is not nobody", tend["requires"]]
        rules["actions"]["tend"] = tend
    if things:
        random_things.add_own(rules, own, hands_over=kind == TIED)
        if kind in (ONE_SKY, TIED):
            random_things.add_shared(rules, shared)
    return rules


def _own_definitions(author, soon, rolls):
    pick, high = author.pick, "(10 + n) * 1 ft"
    inner = ["nudge", *["x.nudge", "stoke", "tend", "x.tend", "rally"] * ("party" in author.lists)]
    tests, first = ["amount != 2", "amount <= n + 1"], phrases.PARAMETER_STEPS
    given = {
        "amount": {"type": "integer", "default": 1},
        "item": {"type": "gear", "default": "rope"},
    }
    with_item = [*first, "kit -= item", "if item not in kit then kit += item"]
    names = ["chief", "second", "third", "fourth"][: pick([1, 2, 2, 3, 4])]
    return {
        "name": "random",
        "stop_when": pick(["no", "no", "level == 3", "a >= 25 ft", "n == 5"]),
        "inputs": {"pack": {"type": "list of gear", "default": ["pole", "rope"]}},
        "state": {
            "lit": "flag",
            "bag": {"type": "list of integer", "start": pick([[1, 2], [], [3, 0, 3]])},
            "kit": {"type": "list of gear", "start": ["rope"]},
            "n": {"type": "integer", "min": 0, "max": 5},
            "a": author.meter(high),
            "b": author.meter(high),
            "cap": {"type": "ft", "start": 8, "max": pick(author.words.limits)},
        },
        "tables": TABLES,
        "rules": {
            "tally": author.fold(INTEGER_FOLDS),
            "laden": author.fold(FLAG_FOLDS),
            "pace": "1 ft/s",
            "far": "a",
            "pause": "6 s",
        },
        "effects": {
            "slowed": {
                "when": author.comparison(["a", *author.words.limits]),
                "multiply": {"pace": "1/2", "pause": 2},
            },
            "rushed": {"lasts": "9 s", "add": {"pace": "2 ft/s", "far": "4 ft"}},
        },
        "tracks": {
            "level": {
                "levels": {
                    1: {"add": {"far": "-2 ft"}},
                    2: {"do": "n += d2"},
                    3: {"when": "lit", "do": "b = 0"},
                }
            }
        },
        "checks": {"test": _TEST},
        "actions": {
            "nudge": author.action({"amount": "integer"}, tests, first) | {"hidden": True},
            "act": author.action(given, tests, with_item, inner),
        },
        "triggers": author.triggers(names, [*inner, "act"], soon, rolls),
    }


def _shared_definitions(author, kind, soon):
    pick, limits = author.pick, author.words.limits
    through = ["x.nudge", "x.tend"] * ("party" in author.lists)
    logs = {"logs": {"type": "integer", "default": 1}}
    names = ["weather", "tide"][: pick([1, 1, 2])]
    found = {
        "inputs": {"season": {"type": "integer", "default": 1}},
        "state": {
            "sky": {"type": "integer", "min": 0, "max": 3},
            "wood": author.meter("(6 + sky) * 1 ft"),
            "stock": {"type": "ft", "start": 8, "max": pick(limits)},
        },
        "effects": {
            "gale": {
                "when": author.comparison(limits),
                "add": {"far": "sky * 1 ft", "glow": "1 ft"},
            },
            "flare": {"lasts": "4 s", "multiply": {"pace": 2, "glow": 3}},
        },
        "tracks": {
            "storm": {"levels": {1: {"add": {"pause": "-2 s"}}, 2: {"do": author.steps(most=1)}}}
        },
        "actions": {
            "stoke": author.action(logs, ["sky < 3"], ["wood += logs * 2 ft", "sky += logs"])
        },
        "triggers": author.triggers(names, ["stoke", *through], soon, phrases.WORLD_ROLLS),
    }
    if kind == TIED:
        found["state"] |= {"leader": {"type": "character"}, "watch": {"type": "list of character"}}
        found["actions"]["rally"] = {
            "do": [pick(phrases.CALLS["x.nudge"]), *author.steps(through, 1)]
        }
    if through:
        step = pick([*phrases.THROUGH_OTHERS.steps, *phrases.CALLS["x.nudge"]])
        found["triggers"]["muster"] = {"every": "5 s", "do": [step]}
    return found


def text_of(data):
    return json.dumps(data, indent=1)


def _seeded(write):
    return st.integers(0, 2**32).map(lambda seed: write(random.Random(seed)))


def rulesets():
    def write(chance):
        soon = chance.choice([(), (3, 5, 8), (3, 5, 8)])
        return text_of(definitions(chance, soon=soon, things=not chance.randrange(3)))

    return _seeded(write)


def folds(functions, dice=False):
    return _seeded(lambda chance: Author(chance).fold(functions, dice))


def integer_folds():
    return folds(INTEGER_FOLDS)


def flag_folds():
    return folds(FLAG_FOLDS)


def comparisons():
    return _seeded(lambda chance: Author(chance).comparison())


def arguments():
    """For the action `act`, when it is taken from outside."""
    optional = {"amount": st.integers(0, 3), "item": st.sampled_from(["rope", "lamp", "pole"])}
    return st.fixed_dictionaries({}, optional=optional)
