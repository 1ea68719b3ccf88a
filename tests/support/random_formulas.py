"""Random rules with what the handbook simplifies: switches, helpers, bounds, units and columns."""

import json

ROWS = ("mouse", "owl", "newt", "yak")
SIGNS = ("<", "<=", ">", ">=", "==", "!=")


class Author:
    """Each rule may read those before it. The sorts are `n`, `test`, `air` and `gap`."""

    def __init__(self, chance):
        self.chance, self.pick = chance, chance.choice
        self.names = {
            "n": ["a", "b", "luck", "fear", "kind.size", "boosted"],
            "test": ["wet", "kind.hardy"],
            "air": ["air", "air", "lake", "kind.coldest"],
            "gap": ["coat"],
        }
        self.helpers = {sort: [] for sort in self.names}

    def figure(self, sort):
        number = self.chance.randint(-3, 6)
        degrees = self.pick([f"{number} °C", f"{number * 9 + 32} °F"])
        steps = self.pick([f"{number} Δ°C", f"{number * 9} Δ°F"])
        return {"n": str(number), "test": self.pick(["yes", "no"]), "air": degrees, "gap": steps}[
            sort
        ]

    def formula(self, sort, depth):
        if depth <= 0 or not self.chance.randrange(6):
            return self.pick(
                [*self.names[sort][-9:], *self.names[sort][:4], *[self.figure(sort)] * 4]
            )
        if self.helpers[sort] and not self.chance.randrange(4):
            name, given = self.pick(self.helpers[sort])
            return f"{name}({self.formula(given, depth - 1)})"
        return self.written(
            self.pick([*PATTERNS[sort], f"if @test then @{sort} else @{sort}"]), depth
        )

    def written(self, pattern, depth):
        """`@n` is any formula of that sort, `#n` a figure, `$n` a name and `?` a comparison."""
        words = pattern.replace("?", self.pick(SIGNS)).split(" ")
        return "(" + " ".join(self._filled(word, depth - 1) for word in words) + ")"

    def _filled(self, word, depth):
        if word.startswith("#"):
            return self.figure(word[1:])
        if word.startswith("$"):  # a figure would be refused here, as unclear
            return self.pick(self.names[word[1:]])
        return self.formula(word[1:], depth) if word.startswith("@") else word

    def rule(self, name):
        sort = self.pick(["n", "test", "test", "air", "gap"])
        body = {"type": TYPES[sort], "hidden": self.pick([True, False])}
        if self.chance.randrange(4):
            fixed = not self.chance.randrange(4)
            body["is"] = self.figure(sort) if fixed else self.formula(sort, self.pick([0, 1, 2, 3]))
            if sort == "test" and not self.chance.randrange(4):
                body["is"] = self.written(self.pick(BY_ROW), 1)
            if sort == "n" and not self.chance.randrange(4):
                body[self.pick(["min", "max"])] = self.chance.randint(-1, 3)
            self.names[sort].append(name)
            return body
        given = self.pick(["n", "gap"])
        bounds = self.pick([{}, {"max": 3}, {"min": 0}, {"min": -1, "max": 2}])
        self.names[given] += ["x"] * 6
        body |= {"given": {"x": {"type": TYPES[given]} | bounds}, "is": self.formula(sort, 2)}
        del self.names[given][-6:]
        self.helpers[sort].append((name, given))
        return body


TYPES = {"n": "number", "test": "flag", "air": "°C", "gap": "Δ°C"}
BY_ROW = (
    *("air + coat ? kind.coldest", "kind.coldest - lake - #gap ? 0", "kind.size * 2 ? a"),
    *("not kind.hardy and air ? kind.coldest + #gap", "kind.hardy or luck - kind.size ? 0"),
    *("@test and b ? kind.size", "not ( kind.size ? luck or @test )"),
)
PATTERNS = {
    "n": (
        *("@n + @n", "@n - @n", "#n - @n + #n", "- @n", "@n * #n", "#n * @n * #n", "@n / 2"),
        *("max( @n , #n )", "min( #n , @n )", "floor( @n )", "ceil( @n / 3 )", "@gap as Δ°C"),
        *(
            "@air as °F",
            "( if @test then #n else #n ) * #n",
            "base(boosted) + @n",
            "( if @test then @n else #n ) / 2",
        ),
    ),
    "test": (
        *("@n ? #n", "#n ? @n", "@n ? @n", "@n - @n ? 0", "#n - @n ? #n", "@n + #n ? #n"),
        *("@air ? @air", "@air - $air ? 0", "#air - $air ? #gap", "@air + #gap ? #air"),
        *("@gap ? #gap", "not @test", "not @test", "@test and @test", "@test or @test"),
        *("kind is owl", "fear ? #n", "#n < @n <= #n"),
    ),
    "air": ("@air + @gap", "@air - @gap", "max( @air , @air )", "@air + #gap - #gap"),
    "gap": ("@air - $air", "@gap + @gap", "@gap * #n", "- @gap", "min( @gap , #gap )"),
}


def ruleset(chance, count=30):
    author = Author(chance)
    rows = {
        row: {"size": chance.randint(0, 4), "coldest": chance.randint(-3, 6), "hardy": row == "yak"}
        for row in ROWS
    }
    rules = {"boosted": "2"} | {f"r{number}": author.rule(f"r{number}") for number in range(count)}
    return json.dumps(
        {
            "name": "random",
            "inputs": {
                **{"a": "integer", "b": "number", "wet": "flag", "kind": "kinds"},
                **{"air": "°C", "lake": "°F", "coat": "Δ°C"},
                "luck": {"type": "integer", "min": 0, "max": 4},
            },
            "tracks": {"fear": {"levels": {"1-3": {"add": {"luck": -1}}}}},
            "effects": {"soaked": {"when": "wet", "add": {"boosted": 3}}},
            "tables": {
                "kinds": {
                    "columns": {"size": "integer", "coldest": "°C", "hardy": "flag"},
                    "rows": rows,
                }
            },
            "rules": rules,
        },
        indent=1,
        ensure_ascii=False,
    )


def given(chance):
    """Few enough values that the two sides of a comparison are often equal."""
    number = lambda: chance.randint(-4, 7)  # noqa: E731
    return {
        "a": number(),
        "b": f"{number()}/2",
        "wet": chance.choice([True, False]),
        "kind": chance.choice(ROWS),
        "air": number(),
        "lake": number() * 9 + 32,
        "coat": chance.randint(-1, 3),
        "luck": chance.randint(0, 4),
        "fear": chance.randint(0, 3),
    }
