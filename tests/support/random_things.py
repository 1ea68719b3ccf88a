"""What random rulesets gain from lists, dice pools, items with state and rolled tables.

Dice are few and small, so that every way for them to fall can be played.
"""

from tests.support.random_phrases import Phrases, each

TABLES = {
    "tools": {
        "columns": {
            "span": "s",
            "aglow": {"type": "flag", "default": False, "state": True},
            "wear": {"type": "integer", "default": 0, "state": True, "min": 0, "max": "most"},
            "most": {"type": "integer", "state": True, "min": 0, "max": 3},
            "notch": {"type": "integer", "default": 0, "state": True},
        },
        "rows": {
            "torch": {"span": 3, "most": 2},
            "cloak": {"span": 2, "most": 3},
            "ember": {"span": 4, "most": 1, "aglow": True},
        },
    },
    "omen": {"type": "integer", "rows": [0, "level", 2]},
    "luck": {"type": "integer", "weights": {"0": 1, "4": 0, "2": 2}},
    "woe": {"type": "integer", "roll": "d4", "rows": {"1, 3": 0, "2": "n", "4": "woe() + 1"}},
}
_DARE = {
    "given": {"dice": "list of integer"},
    "roll": "dice + faces(d3)",
    "outcomes": {"pass": "any(f >= 3 for f in roll)", "miss": "otherwise"},
}
BELTS = (
    ["torch", "ember", "cloak"],
    ["2 x ember", {"is": "torch", "aglow": True}, "torch"],
    [{"is": "cloak", "wear": 1}, {"is": "torch", "aglow": True}, "cloak"],
)


def _if_any(source, *steps):
    return {"if": f"count({source}) > 0", "then": [*steps]}


def _if_room(holder, *steps):
    return {"if": f"count({holder}) < 5", "then": [*steps]}


LISTS = Phrases(
    amounts=("round(abs(a / 1 ft) ^ 0.5) * 3 ft", "[a, b, far][n mod 3 + 1]"),
    flags=(
        *("first(x for x in [a, b, 99 ft] if x > 2 ft) < 6 ft", "floor((n + 1) ^ (2/3), 1/2) > 1"),
        *("count([k for k in 1 to 4 if k * 2 ft < a]) == 1", "sum(n * [2]) > 3"),
    ),
    steps=(
        *("n = pick([0, 2, 2])", "bag = [k * n for k in level to 2]", "bag = (d2) * [level]"),
        *("n = sum(d2 for k in 1 to d2)", "n = [3, level, 0][d3]", "n = omen()", "n = luck()"),
        *("level = luck(d2 + n)", "n = omen(n - 1)", "n += woe(d2)", "n = woe()"),
        _if_any("bag", "let card = pick(bag)", "bag -= card", "n = card"),
        each("k in n to 2", "level += k - d2"),
    ),
)
POOL_ROLLS = (
    *("pool = faces(2d3)", "pool = faces(d4)", "pool = faces(2d3kh1)", "pool = faces(d3ro<2)"),
    *("best = faces(d4)[1]", "n = count(f for f in faces(2d3) if f >= 3)"),
)
POOL_READS = (
    *("pool -= 2", "pool -= best", "if pool == faces(d3) then n += 1", "n = sum(pool)"),
    *("if faces(d3)[1] > best then n = 3", "if faces(d3)[1] in pool then n += 1"),
)
POOLS = Phrases(
    amounts=("best * 2 ft", "count(f for f in pool if f > 1) * 3 ft"),
    flags=("3 in pool", "best > 2", "best in pool", "any(f > n for f in pool)", "hits(pool) > 0"),
    steps=(
        *POOL_ROLLS,
        *POOL_READS,
        *("pool = faces(2d2dl1min2) + faces(d3max2)", "pool = faces((n mod 2)d3)"),
        *("pool = faces(d2e>=2kh2)", "n = d3e==2cs>2", "n = hits(faces(d4))"),
        *("pool = [f for f in pool if f == 1] + faces(d3)", "level = count(pool)", "n = best"),
        _if_any("pool", "best = max(pool)"),
        _if_any("pool", "best = pick(pool)", "n = omen(best)"),
        each("f in pool if f != 2", "n += 1"),
        {"check": "dare(pool)", "then": {"pass": "n += 1", "miss": "pool = [roll[1]]"}},
    ),
)
ITEM_ROLLS = (
    each("x in belt if x is cloak", "x.most = d2 - 1"),
    "belt = [pick(belt + [cloak, cloak])]",
    each("x in belt if x is not ember", "x.wear += d2 - 1"),
    _if_any("belt", "let it = pick(belt)", "it.aglow = not it.aglow"),
    _if_any("belt", "belt -= pick(belt)"),
    _if_any("worn", "let it = worn[1]", "it.notch = faces(d3)[1]"),
)
_SWAP = _if_any("belt", "let it = first(belt)", "belt -= it", "belt += hand", "hand = it")
ITEMS = Phrases(
    amounts=("worn_out * 3 ft", "count(belt) * 2 ft"),
    flags=("any(x.aglow for x in belt)", "torch in belt", "hand.wear > 0", "worn_out mod 2 == 0"),
    rates=("worn_out * 1 ft/s",),
    intervals=("hand.span",),
    steps=(
        *ITEM_ROLLS,
        *("use(torch)", "use(cloak)", "use(pick([torch, ember]))", "trade(cloak, cloak)"),
        *("hand.wear += 1", "hand.most -= 1", "belt -= torch", "belt = worn", "n = worn_out"),
        *("belt = [x for x in belt if x.wear == 0]", _if_room("belt", "belt += (d2) * [ember]")),
        each("x in worn", "x.aglow = not x.aglow", "x.wear += n"),
        each("x in belt", "use(x)", "n += x.wear"),
        _SWAP,
        _if_any("belt", "let it = belt[count(belt)]", "belt = [it] + belt", "belt -= it"),
    ),
)
SHARED_ITEMS = Phrases(
    amounts=("sum(x.wear for x in stash) * 2 ft",),
    flags=("any(x.aglow for x in stash)", "count(stash) > 2"),
)
SHARED_STEPS = (
    each("x in stash if d2 == 1", "x.aglow = not x.aglow"),
    each("x in stash", "x.wear += sky"),
    _if_room("stash", "stash += ember"),
)
HANDING_OVER = Phrases(
    flags=("any(y.aglow for y in first(party).belt)",),
    steps=(
        *SHARED_STEPS,
        _if_any("belt", _if_room("stash", "let it = pick(belt)", "stash += it", "belt -= it")),
        _if_any("stash", "let it = stash[1]", "it.wear += 1", "stash -= it", "belt += it"),
        each("x in others", each("y in x.belt if y.aglow", "y.wear += 1")),
        each("x in others", _if_any("belt", "let it = belt[1]", "belt -= it", "x.belt += it")),
    ),
)

DIGESTS = (
    "hits(pool) * 100 + count(pool) * 10 + (if best > 2 then 1 else 0)",
    "worn_out * 10 + count(belt)",
)
QUESTIONS = (
    *("count(x for x in belt + worn if x.aglow)", "count(belt)"),
    *("sum(x.notch + x.wear for x in worn + [hand])", "best", "sum(x.wear for x in [hand])"),
    "sum(k * belt[k].wear for k in 1 to count(belt))",
)
PARTY_QUESTIONS = (
    *("sum(x.worn_out for x in party)", "max(x.best for x in party) > 2"),
    *("count(x for x in others if x.pool == pool)", "count(x for x in others if x.best > best)"),
)
VALUES = (
    *({"belt": belt} for belt in BELTS),
    {"worn": [{"is": "torch", "aglow": True}, "cloak"], "pool": [3, 1]},
)
CHANGES = (
    *({"belt +=": ["ember"]}, {"belt -=": ["torch"]}, {"pool -=": [2]}, {"worn +=": ["torch"]}),
    *({"belt -=": [{"is": "cloak", "wear": 1}]}, {"worn -=": [{"is": "ember", "notch": 2}]}),
)
DEEDS = (
    *({"do": "use", "with": {"it": it}} for it in ("torch", "cloak", {"is": "cloak", "wear": 1})),
    {"do": "trade", "with": {"one": "cloak", "other": "cloak"}},
)


def _trigger(author, name, holder, number):
    """With `for`. `number` is the integer that it may change."""
    pick, left = author.pick, f"{name}.left(it)"
    intervals = ["it.span", "it.span", "2 s", "(it.wear + 1) * 2 s", *author.words.intervals[:2]]
    tests = ["it.aglow", "it.wear < 2", "it is not cloak", "yes", f"{name}.count < 2"]
    tests += [f"{number} mod 2 == 0", f"it.wear <= {number}"]
    condition = pick([*tests, *tests, author.condition()])
    timing = pick(["every", "every", "after", "after", "when", "at"])
    when = {
        "when": condition,
        "at": pick(["[0:00:02, 0:00:05]", "it.span", "[it.wear * 2 s + 1 s, 0:00]"]),
    }.get(timing) or pick(intervals)
    steps = [
        *("it.wear += 1", "it.wear += d2", "it.aglow = not it.aglow", "it.most -= 1"),
        *(f"{number} += 1", f"{number} = {name}.count", f"{number} = it.wear + d2 - 1"),
        *[f"if d2 == 1 then reset {name}", f'say "{{{left}}}"'] * (timing in ("every", "after")),
    ]
    last = [
        f"{holder} -= it",
        f"if d2 == 1 then {holder} -= it",
        [f"{holder} += it", f"{holder} -= it"],
    ]
    ending = pick([[], [], *last * (holder != "worn")])
    return {
        "for": f"it in {holder}{pick(['', '', ' if it.most > 0'])}",
        timing: when,
        **({} if timing == "when" else {"while": condition}),
        **({} if timing == "at" else {"on_break": pick(["restart", "pause"])}),
        "do": [pick(steps), *([ending] if isinstance(ending, str) else ending)],
    }


def _watcher(author, name, trigger):
    """Its log shows each second in which a condition on an item's clock turns."""
    holder, sign = trigger["for"].split()[2], author.pick(["==", "<", ">"])
    condition = f"any({name}.left(x) {sign} 2 s for x in {holder})"
    return {"when": condition, "do": author.pick(['say "Soon."', "level += 1"])}


def add_own(rules, author, hands_over):
    pick = author.pick
    rules["tables"] = rules["tables"] | TABLES
    rules["inputs"]["worn"] = {"type": "list of tools", "default": ["ember", "cloak"]}
    rules["state"] |= {
        "belt": {"type": "list of tools", "start": pick(BELTS)},
        "hand": {"type": "tools", "start": "cloak"},
        "pool": {"type": "list of integer", "start": [2]},
        "best": {"type": "integer"} | pick([{}, {"max": 3}]),
    }
    rules["rules"] |= {
        "worn_out": "sum(x.wear for x in belt)",
        "hits": {"given": {"dice": "list of integer"}, "is": "count(f for f in dice if f >= 3)"},
    }
    rules["checks"]["dare"] = _DARE
    held = {"type": "tools", "from": "belt"}
    rules["triggers"]["fumble"] = {
        "every": pick(["2 s", "5 s"]),
        "do": [pick([_SWAP, "n = 1 - n"])],
    }
    rules["actions"] |= {
        "gamble": {"do": [pick(POOL_ROLLS), pick(POOL_READS)]},
        "rummage": {"do": [pick(ITEM_ROLLS), *[pick(HANDING_OVER.steps)] * hands_over]},
        "use": {
            "given": {"it": held},
            "requires": pick(["not it.aglow", "it.wear < it.most", "yes"]),
            "do": pick(["it.aglow = yes", "it.wear += d2", ["it.wear += 1", "n += it.wear"]]),
        },
        "trade": {
            "given": {"one": held, "other": held},
            "requires": "one.wear >= other.wear",
            "do": ["other.wear += 1", "one.wear -= 1", "level = other.wear"],
        },
    }
    for name in ["burn", "fray"][: pick([1, 2])]:
        trigger = rules["triggers"][name] = _trigger(
            author, name, pick(["belt", "belt", "worn"]), "n"
        )
        if trigger.keys() & {"every", "after"} and pick([0, 1]):
            rules["triggers"][f"watch_{name}"] = _watcher(author, name, trigger)


def add_shared(rules, author):
    rules["state"]["stash"] = {"type": "list of tools", "start": author.pick(BELTS), "shared": True}
    if author.pick([0, 1]):
        rules["triggers"]["rot"] = _trigger(author, "rot", "stash", "sky") | {"shared": True}
