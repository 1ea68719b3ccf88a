"""What random rulesets are made of. Each kind of ruleset adds phrases to those of the one before.

Every game is played within a minute or so of midnight.
"""

from typing import NamedTuple


class Phrases(NamedTuple):
    amounts: tuple = ()
    """Lengths."""
    flags: tuple = ()
    rates: tuple = ()
    intervals: tuple = ()
    times: tuple = ()
    """For `at`."""
    limits: tuple = ()
    """Lengths that may bound state, or switch an effect on, without making a circle."""
    steps: tuple = ()
    """A list stands for several steps that go together."""

    def plus(self, *others):
        return Phrases(*(sum(parts, ()) for parts in zip(self, *others, strict=True)))

    def some(self, chance, count=2):
        """A few of each sort. Among many, one event would hide a fault in the timing of another."""
        return Phrases(*(tuple(chance.choices(sort, k=count)) if sort else () for sort in self))

    def with_one_of(self, other, chance):
        """With one phrase more, which is about every other one of its sort."""
        sort = chance.choice(
            [sort for sort in self._fields if getattr(other, sort)] + ["steps"] * 2
        )
        have = getattr(self, sort)
        return self._replace(**{sort: have + (chance.choice(getattr(other, sort)),) * len(have)})


def each(source, *steps):
    return {"for": source, "do": [*steps]}


# For each list that a fold can go through: integers, and conditions, made of its item `x`.
_INTEGER_ITEMS = ["x", "x + n", "2 - x", "count(y for y in bag if y < x)"], ["x > 1", "x != n"]
_ROW_ITEMS = ["x.size", "x.size * level"], ["x is rope", "x in kit", "x.reach < a"]
LISTS = {
    **dict.fromkeys(["bag", "bag + [level]", "[n, 2]"], _INTEGER_ITEMS),
    **dict.fromkeys(["kit", "pack", "gear"], _ROW_ITEMS),
    "[a, far]": (["zone(x)"], ["x > 3 ft", "x <= b"]),
}
_PEOPLE = ["x.n", "x.level + 1", "zone(x.a)", "x.twice(1)"], ["x.lit", "x.n > 1", "x.far >= 4 ft"]
_AND_ME = ["x.n - n", "x.twice(n)", "count(y for y in party if y.n < x.n)"], ["x is me", "x.a < a"]
SHARED_LISTS = {"party": _PEOPLE, "watch": _PEOPLE}
PARTY_LISTS = {"party": _AND_ME, "others": _PEOPLE, "[me]": _PEOPLE, "others + watch": _AND_ME}

PLAIN = Phrases(
    amounts=(
        *("a", "b", "a + b", "a - 2 * b", "abs(a - b)", "max(a, 3 ft)", "far", "a / 3", "cap") * 3,
        *("floor(a, 4 ft)", "a mod 7 ft", "a * b / 9 ft"),
        *("sum(x.reach + a for x in kit)", "sum(x for x in [a, b] if x > 2 ft)"),
        *("max(a - x.reach for x in gear)", "min([a, b, cap])"),
    ),
    flags=(
        *("yes", "lit", "not lit", "n < 3", "n mod 2 == 0", "level >= 1", "slowed") * 2,
        *("zone(a) == 1", "zone(b) != 2", "chief.count < 2") * 2,
        *("n in bag", "lamp not in kit", "count(bag) < 3", "tally > 1", "laden"),
    ),
    rates=(
        *("1 ft/s", "-1 ft/s", "2/3 ft/s", "-5/7 ft/s", "3 ft/s", "pace", "pace * (n - 1)") * 3,
        *("a / 100 s", "floor(b, 5 ft) / 50 s"),
    ),
    intervals=("1 s", "3 s", "7 s", "10 s", "(n + 1) * 5/2 s", "pause"),
    limits=("50 ft", "10 ft - a", "b"),
    steps=(
        *("n += 1", "n -= 1", "n = 0", "lit = not lit", "a = 0", "b += 5 ft", "a -= 3 ft") * 3,
        *("level += 1", "level = 0", "rushed = yes", "reset chief", "n += d2", "cap = 20 ft") * 3,
        *(
            "if d6 > 4 then level += 2 else n -= 1",
            {"check": "test(n)", "then": {"pass": "n += 1", "miss": "level += 1"}},
            {"check": "test(level)", "then": {"pass": "n = roll"}},
        )
        * 3,
        *("if count(bag) < 4 then bag += n", "if count(bag) < 3 then bag += [d2, level]"),
        *("bag = [n]", "bag -= n", "bag -= d2", "bag -= [1, 2]", "n = sum(bag)"),
        "if n in bag then level += 1 else n += 1",
        *("if lamp not in kit then kit += lamp", "kit -= rope", "kit = pack"),
        ["let old = n", "n = level", "level = old"],
        ["let rolled = d2", "n += rolled", "a += rolled * 2 ft"],
        ["let kept = bag", "bag = [level]", "n = count(kept)"],
        ["let gap = a - b", "b += gap / 2"],
        [
            {"if": "lit", "then": ["let n = n + d2", "level += n"], "else": "bag -= n"},
            "b -= n * 1 ft",
        ],
    ),
)

SIMPLE = Phrases(
    amounts=("a", "far", "cap"),
    flags=("yes", "yes", "lit", "n < 2", "n mod 2 == 0", "level == 0"),
    rates=("1 ft/s", "2/3 ft/s", "-1 ft/s"),
    intervals=("3 s", "7 s"),
    limits=("50 ft", "b"),
    steps=("n += 1", "n = 0", "lit = not lit", "level += 1", "n = (n + 1) mod 3"),
)
ROLLS = ("n += d2 - 1", "n = d2", "level = d2 - 1")
ROLLS_UNDER_A_SKY = ("n += d(sky + 1) - 1", "if d2 <= sky then level += 1", "n = sky + d2 - 1")
WORLD_ROLLS = ("sky = d2 - 1", "sky += d2 - 1", "if d3 == 1 then sky = 2 - sky")

CLOCK = Phrases(
    amounts=(
        *(
            "now * 1 ft/s",
            "(now mod 9 s) * 2 ft/s",
            "floor(now, 4 s) * 1 ft/s",
            "dusk(time_of_day)",
        ),
        *("today * 6 ft", "round(now * 2/3 ft/s, 5 ft)", "trunc(9 ft - now * 1 ft/s, 4 ft)"),
    ),
    flags=(
        *("today == 2", "time_of_day < 0:00:06", "time_of_day > 23:59:57", "now == 5 s"),
        *("now mod 4 s < 2 s", "ceil(now, 3 s) != 6 s", "dusk(time_of_day) > 2 ft"),
    ),
    rates=("dusk(time_of_day) / 2 s", "(today * 2 - 3) * 1 ft/s", "floor(now, 6 s) * 1 ft/s / 6 s"),
    intervals=("today * 2 s", "2 s + now mod 5 s", "9 s - floor(now mod 8 s, 3 s)"),
    times=(
        *("0:00", "0:00:02", "[23:59:58, 0:00:01, 0:00:04, 0:00:20]", "24 h + 5/2 s"),
        *("ceil(time_of_day + 1 s, 4 s)", "today * 3 s", "time_of_day + 1 s"),
    ),
    limits=("now * 1 ft/s", "dusk(time_of_day)"),
)

# What a character does with the clock, and with `for`, all by themselves.
BY_ONESELF = Phrases(
    amounts=("ceil(b, 3 ft)", "round(a - b, 4 ft)", "trunc(a, 2 ft)", "b mod -5 ft"),
    times=("n * 1 s", "[level * 2 s, 0:00:03]", "floor(a, 5 ft) / (1 ft/s)", "pause"),
    steps=(
        *("n = today", "a = (now mod 6 s) * 1 ft/s", "b = dusk(time_of_day)"),
        *(each("x in bag", "n += x", "bag -= x"), each("x in kit if x.size > n", "level += d2")),
        each("x in [d2, n] if d2 == 1", "a += x * 1 ft"),
        each("x in [1, 2]", each("y in bag if y > x", "let z = y - x", "n += z")),
    )
    * 2,
)

WORLD = Phrases(
    amounts=("wood", "wood mod 5 ft", "floor(wood, 3 ft)", "sky * 4 ft", "glow", "stock") * 2,
    flags=("sky > 0", "sky != 1", "gale", "flare", "storm >= 1", "season == 1", "zone(wood) == 1")
    * 2
    + ("weather.count < 2", "yes", "yes", "yes"),
    rates=("1 ft/s", "-2/3 ft/s", "(sky - 1) * 1 ft/s", "season * 1 ft/s", "glow / 4 s"),
    intervals=("2 s", "3 s", "(sky + 1) * 2 s"),
    times=("sky * 2 s", "[season * 1 s, 0:00:03]"),
    limits=("wood", "sky * 3 ft", "season * 5 ft"),
)
WORLD_STEPS = (
    *("sky = d2", "sky = d3 - 1", "sky += 1", "sky -= d2", "wood += 4 ft", "wood = 0"),
    *("flare = yes", "storm += 1", "storm = d2 - 1", "reset weather", "stock += d2 * 3 ft"),
    *("if d2 == 1 then sky = 0 else storm += 1", each("x in [1, 2]", "sky += d2 - x")),
)
READING_THE_WORLD = Phrases(
    amounts=("a - wood", "max(b, wood)"),
    steps=("n = sky", "n += d(sky + 1)", "a = wood", "if d2 <= sky then level += 1", "n += storm")
    * 4,
)

# These need no `me`, so shared things may use them too.
THROUGH_OTHERS = Phrases(
    amounts=("sum(x.a for x in party)", "sum(x.far for x in party if x.lit)", "crowd * 3 ft") * 3,
    flags=(
        *("leader is nobody", "leader is not nobody and leader.lit", "count(party) > 1"),
        *(
            "leader is not nobody and leader.a > 3 ft",
            "count(watch) == 1",
            "crowd > 1",
            "crush(sky) > 1",
            "any(x.chief.count > 1 or x.slowed for x in party)",
            """any(x.name == "Bo" and x.lit for x in party)""",
        ),
    )
    * 2,
    rates=("crowd * 1 ft/s", "sum(x.pace for x in party)"),
    intervals=("(crowd + 1) * 2 s",),
    times=("crowd * 2 s",),
    limits=("sum(x.b for x in party)", "count(party) * 4 ft", "crowd * 4 ft"),
    steps=(
        *(each("x in party", "x.n += 1"), each("x in party if x.lit", "x.level += d2")),
        *(each("x in watch", "x.lit = not x.lit", "watch -= x"), each("x in party", "x.a -= 2 ft")),
        *("sky = sum(x.blow for x in party) mod 3", each("x in party", "x.n = x.blow")),
        each("x in party if d2 == 1", "leader = x", "x.rushed = yes"),
        each("x in party if x not in watch", "watch += x", "x.friend = leader"),
        *("if leader is not nobody then leader.cap = 30 ft", "leader = nobody", "watch = party"),
    )
    * 2,
)
AMONG_OTHERS = Phrases(
    amounts=("a - sum(x.a for x in others)", "(if friend is nobody then b else friend.far)") * 2,
    flags=(
        "friend is not nobody and friend.n > n",
        "leader is me",
        "me in watch",
        "lead > 0",
        "lead != 1",
    )
    * 2,
    rates=("count(others) * 1 ft/s",),
    limits=("sum(x.a for x in others)",),
    steps=(
        *WORLD_STEPS,
        *("leader = me", "friend = leader", "watch = others", "me.n += 1"),
        *(
            "if friend is not nobody then friend.n += d2",
            "if friend is not nobody then n = friend.n",
        ),
        "if mentor is not nobody then n = mentor.blow",
        each("x in others", {"check": "test(x.n)", "then": {"miss": "x.level += 1"}}),
        each("x in others", "x.n = n", "friend = x"),
        each("x in others if x.n >= n", "x.level += 1", "n += 1"),
        each("x in party", each("y in others if y is not x", "y.b += x.a")),
    )
    * 2,
)

SOON = "[23:59:58, 0:00, 0:00:02, 0:00:05, 0:00:11]"
PARAMETER_STEPS = ("n += amount", "a += amount * 1 ft", "bag -= amount", "level = amount")
# An action may run only those before it.
CALLS = {
    "stoke": ("stoke()", "stoke(d2)"),
    "nudge": ("nudge(1)", "nudge(d2)", "nudge(amount = n)"),
    "x.nudge": (each("x in party", "x.nudge(1)"), each("x in party if x.lit", "x.nudge(d2)")),
    "tend": ("tend(me)", "tend(friend)", each("x in others", "x.tend(me)")),
    "x.tend": (each("x in party", "x.tend(leader)"), each("x in watch", "x.tend(x)")),
    "rally": ("rally()",),
    "act": ("act()", "act(level, lamp)", "if lit then act(amount = d2) else nudge(2)"),
}
