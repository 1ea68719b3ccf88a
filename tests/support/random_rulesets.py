"""Small random rulesets for the property tests: meters, clocks, feedback, lists and actions."""

import json

from hypothesis import strategies as st

RATES = ["1 ft/s", "-1 ft/s", "2/3 ft/s", "-5/7 ft/s", "3 ft/s", "pace", "pace * (n - 1)"]
CURVED_RATES = ["a / 100 s", "floor(b, 5 ft) / 50 s"]
AMOUNTS = ["a", "b", "a + b", "a - 2 * b", "abs(a - b)", "max(a, 3 ft)", "far", "a / 3", "cap"]
CURVED_AMOUNTS = ["floor(a, 4 ft)", "a mod 7 ft", "a * b / 9 ft"]

# For each list that a fold can go through: integers, and conditions, made of its item `x`.
INTEGER_ITEMS = ["x", "x + n", "2 - x", "count(y for y in bag if y < x)"], ["x > 1", "x != n"]
ROW_ITEMS = ["x.size", "x.size * level"], ["x is rope", "x in kit", "x.reach < a"]
LENGTH_ITEMS = ["zone(x)"], ["x > 3 ft", "x <= b"]
LISTS = {
    **dict.fromkeys(["bag", "bag + [level]", "[n, 2]"], INTEGER_ITEMS),
    **dict.fromkeys(["kit", "pack", "gear"], ROW_ITEMS),
    "[a, far]": LENGTH_ITEMS,
}
FOLDED_AMOUNTS = [
    *("sum(x.reach + a for x in kit)", "sum(x for x in [a, b] if x > 2 ft)"),
    *("max(a - x.reach for x in gear)", "min([a, b, cap])"),
]
TABLES = """
tables:
  zone: {key: ft, type: integer, rows: {below 4: 0, from 4: 1, above 11: 2}}
  gear:
    columns: {size: integer, reach: ft}
    rows: {rope: {size: 2, reach: 9}, lamp: {size: 1, reach: 0}, pole: {size: 3, reach: 5}}
"""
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
{TABLES}"""
"""A ruleset in which nothing happens, with each name that a fold may read."""

numbers = st.integers(-12, 30)


@st.composite
def folds(draw, functions, dice=False):
    function, source = draw(st.sampled_from(functions)), draw(st.sampled_from([*LISTS]))
    integer, condition, selector = (draw(st.sampled_from(LISTS[source][n])) for n in (0, 1, 1))
    if dice:
        integer, condition = f"{integer} + d2", f"{condition} or d2 == 1"
        selector = draw(st.sampled_from([selector, "d2 == 1"]))
    item = {"count": "x", "any": condition, "all": condition}.get(function, integer)
    selection = f" if {selector}" if draw(st.booleans()) or (dice and item == "x") else ""
    fold = f"{function}({item} for x in {source}{selection})"
    if function in ("min", "max"):
        # These fail where no item is left, which would end most games early.
        guard = f"any({'yes' if 'd2' in selector or not selection else selector} for x in {source})"
        return f"(if {guard} then {fold} else 0)"
    return fold


def integer_folds(dice=False):
    return folds(["sum", "count", "min", "max"], dice)


def flag_folds(dice=False):
    return folds(["any", "all"], dice)


@st.composite
def comparisons(draw):
    amount = draw(st.sampled_from(AMOUNTS * 3 + CURVED_AMOUNTS + FOLDED_AMOUNTS))
    sign = draw(st.sampled_from(["<", "<=", ">", ">="]))
    return f"{amount} {sign} {draw(numbers)} ft"


plain = st.sampled_from(["yes", "lit", "not lit", "n < 3", "n mod 2 == 0", "level >= 1", "slowed"])
banded = st.sampled_from(["zone(a) == 1", "zone(b) != 2", "first.count < 2"])
listed = st.one_of(
    st.sampled_from(["n in bag", "lamp not in kit", "count(bag) < 3", "tally > 1", "laden"]),
    flag_folds(),
    st.builds("{} >= {}".format, integer_folds(), st.integers(0, 3)),
)
tests = st.sampled_from([comparisons(), comparisons(), plain, plain, banded, listed]).flatmap(
    lambda strategy: strategy
)
conditions = st.one_of(
    tests, st.builds("{} {} {}".format, tests, st.sampled_from(["and", "or"]), tests)
)

STEPS = [
    *("n += 1", "n -= 1", "n = 0", "lit = not lit", "a = 0", "b += 5 ft", "a -= 3 ft"),
    *("level += 1", "level = 0", "rushed = yes", "reset first", "n += d2", "cap = 20 ft"),
    "if d6 > 4 then level += 2 else n -= 1",
    "{check: test(n), then: {pass: n += 1, miss: level += 1}}",
    "{check: test(level), then: {pass: n = roll}}",
]
LIST_STEPS = [
    *("if count(bag) < 4 then bag += n", "if count(bag) < 3 then bag += [d2, level]", "bag = [n]"),
    *("bag -= n", "bag -= d2", "bag -= [1, 2]", "if n in bag then level += 1 else n += 1"),
    *("if lamp not in kit then kit += lamp", "kit -= rope", "kit = pack", "n = sum(bag)"),
]
LET_STEPS = [
    ["let old = n", "n = level", "level = old"],
    ["let rolled = d2", "n += rolled", "a += rolled * 2 ft"],
    ["let kept = bag", "bag = [level]", "n = count(kept)"],
    ["let gap = a - b", "b += gap / 2"],
    ["{if: lit, then: [let n = n + d2, level += n], else: bag -= n}", "b -= n * 1 ft"],
]
# An action may run only those before it.
CALLS = {
    "nudge": ["nudge(1)", "nudge(d2)", "nudge(amount = n)"],
    "act": ["act()", "act(level, lamp)", "if lit then act(amount = d2) else nudge(2)"],
}
PARAMETER_STEPS = ["n += amount", "a += amount * 1 ft", "bag -= amount", "level = amount"]


@st.composite
def steps(draw, calls=(), most=3, first=()):
    """A list of steps, as the lines under `do`."""
    dice = draw(st.booleans())
    single = [
        *[st.sampled_from(STEPS)] * 4,
        st.sampled_from(LIST_STEPS),
        *(st.sampled_from(CALLS[action]) for action in calls),
        st.builds("n = {}".format, integer_folds(dice)),
        st.builds("if {} then level += 1 else lit = not lit".format, flag_folds(dice)),
    ]
    kinds = [
        *(strategy.map(lambda step: [step]) for strategy in single),
        st.sampled_from(LET_STEPS),
        integer_folds(dice).map(lambda fold: [f"let total = {fold}", "n = 0", "n += total"]),
    ]
    lines = [*first]
    for _ in range(draw(st.integers(1, most))):
        lines += draw(draw(st.sampled_from(kinds)))
    return "".join(f"\n      - {_as_yaml(line)}" for line in lines)


def _as_yaml(step):
    return step if step.startswith("{") else json.dumps(step)


def arguments():
    """For the action `act`, when it is taken from outside."""
    optional = {"amount": st.integers(0, 3), "item": st.sampled_from(["rope", "lamp", "pole"])}
    return st.fixed_dictionaries({}, optional=optional)


@st.composite
def triggers(draw):
    time = draw(st.sampled_from(["1 s", "3 s", "7 s", "10 s", "(n + 1) * 5/2 s", "pause"]))
    timing = draw(st.sampled_from(["every", "every", "after", "when"]))
    condition = draw(conditions)
    lines = (
        [f"when: {condition}"] if timing == "when" else [f"{timing}: {time}", f"while: {condition}"]
    )
    lines.append(f"on_break: {draw(st.sampled_from(['restart', 'pause']))}")
    return "\n    ".join([*lines, f"do:{draw(steps([*CALLS]))}"])


@st.composite
def rulesets(draw):
    def meter():
        rate = draw(st.sampled_from(RATES * 3 + CURVED_RATES))
        bounds = draw(
            st.sampled_from(["", "\n    min: 0", "\n    min: -9\n    max: (10 + n) * 1 ft"])
        )
        return f"type: ft\n    rate: {rate}\n    while: {draw(conditions)}{bounds}"

    def action(calls, own_steps):
        condition = draw(st.sampled_from(["amount != 2", "amount <= n + 1"]) | conditions)
        first = [draw(st.sampled_from(own_steps))]
        return f"requires: {condition}\n    do:{draw(steps(calls, 1, first))}"

    others = draw(st.lists(triggers(), max_size=3))
    return f"""
name: random
stop_when: {draw(st.sampled_from(["no", "no", "level == 3", "a >= 25 ft"]))}
inputs:
  pack: {{type: list of gear, default: [pole, rope]}}
state:
  lit: flag
  bag: {{type: list of integer, start: {draw(st.sampled_from(["[1, 2]", "[]", "[3, 0, 3]"]))}}}
  kit: {{type: list of gear, start: [rope]}}
  n: {{type: integer, min: 0, max: 5}}
  a:
    {meter()}
  b:
    {meter()}
  cap: {{type: ft, start: 8, max: {draw(st.sampled_from(["50", "10 ft - a", "b"]))}}}
{TABLES}
rules:
  tally: {draw(integer_folds())}
  laden: {draw(flag_folds())}
  pace: 1 ft/s
  far: a
  pause: 6 s
effects:
  slowed:
    when: a >= {draw(numbers)} ft
    multiply: {{pace: 1/2, pause: 2}}
  rushed: {{lasts: 9 s, add: {{pace: 2 ft/s, far: 4 ft}}}}
tracks:
  level:
    levels:
      1: {{add: {{far: -2 ft}}}}
      2: {{do: n += d2}}
      3: {{when: lit, do: b = 0}}
checks:
  test:
    given: {{bonus: integer}}
    roll: d4
    target: 4 - bonus
    outcomes: {{great: {{when: roll == 4, like: pass}}, pass: roll >= target, miss: otherwise}}
actions:
  nudge:
    hidden: yes
    given: {{amount: integer}}
    {action([], PARAMETER_STEPS)}
  act:
    given: {{amount: {{type: integer, default: 1}}, item: {{type: gear, default: rope}}}}
    {action(["nudge"], [*PARAMETER_STEPS, "kit -= item", "if item not in kit then kit += item"])}
triggers:
  first:
    {draw(triggers())}
""" + "".join(f"  other{number}:\n    {text}\n" for number, text in enumerate(others))
