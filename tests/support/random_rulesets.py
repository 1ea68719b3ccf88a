"""Small random rulesets, full of meters, clocks and feedback, for the property tests."""

from hypothesis import strategies as st

RATES = ["1 ft/s", "-1 ft/s", "2/3 ft/s", "-5/7 ft/s", "3 ft/s", "pace", "pace * (n - 1)"]
CURVED_RATES = ["a / 100 s", "floor(b, 5 ft) / 50 s"]
AMOUNTS = ["a", "b", "a + b", "a - 2 * b", "abs(a - b)", "max(a, 3 ft)", "far", "a / 3", "cap"]
CURVED_AMOUNTS = ["floor(a, 4 ft)", "a mod 7 ft", "a * b / 9 ft"]

numbers = st.integers(-12, 30)


@st.composite
def comparisons(draw):
    amount = draw(st.sampled_from(AMOUNTS * 3 + CURVED_AMOUNTS))
    sign = draw(st.sampled_from(["<", "<=", ">", ">="]))
    return f"{amount} {sign} {draw(numbers)} ft"


plain = st.sampled_from(["yes", "lit", "not lit", "n < 3", "n mod 2 == 0", "level >= 1", "slowed"])
banded = st.sampled_from(["zone(a) == 1", "zone(b) != 2", "first.count < 2"])
tests = st.one_of(comparisons(), comparisons(), plain, banded)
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


@st.composite
def triggers(draw):
    time = draw(st.sampled_from(["1 s", "3 s", "7 s", "10 s", "(n + 1) * 5/2 s", "pause"]))
    timing = draw(st.sampled_from(["every", "every", "after", "when"]))
    steps = draw(st.lists(st.sampled_from(STEPS), min_size=1, max_size=3))
    condition = draw(conditions)
    lines = (
        [f"when: {condition}"] if timing == "when" else [f"{timing}: {time}", f"while: {condition}"]
    )
    lines.append(f"on_break: {draw(st.sampled_from(['restart', 'pause']))}")
    return "\n    ".join([*lines, "do:", *(f"  - {step}" for step in steps)])


@st.composite
def rulesets(draw):
    def meter():
        rate = draw(st.sampled_from(RATES * 3 + CURVED_RATES))
        bounds = draw(
            st.sampled_from(["", "\n    min: 0", "\n    min: -9\n    max: (10 + n) * 1 ft"])
        )
        return f"type: ft\n    rate: {rate}\n    while: {draw(conditions)}{bounds}"

    others = draw(st.lists(triggers(), max_size=3))
    return f"""
name: invented
stop_when: {draw(st.sampled_from(["no", "no", "level == 3", "a >= 25 ft"]))}
state:
  lit: flag
  n: {{type: integer, min: 0, max: 5}}
  a:
    {meter()}
  b:
    {meter()}
  cap: {{type: ft, start: 8, max: {draw(st.sampled_from(["50", "10 ft - a", "b"]))}}}
tables:
  zone: {{key: ft, type: integer, rows: {{below 4: 0, from 4: 1, above 11: 2}}}}
rules:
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
triggers:
  first:
    {draw(triggers())}
""" + "".join(f"  other{number}:\n    {text}\n" for number, text in enumerate(others))
