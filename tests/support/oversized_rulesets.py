"""Rulesets that go past a limit, by the plain way and by ways that multiply a small file."""

from typing import NamedTuple


class Oversize(NamedTuple):
    code: str
    text: str
    command: str = "check a.yaml"
    beside: tuple[tuple[str, str], ...] = ()


def ruleset(section, lines):
    return f"{section}:\n" + "".join(f"  {line}\n" for line in lines)


def rule(formula):
    return f"inputs:\n  n: {{type: integer, default: 2}}\nrules:\n  a: '{formula}'\n"


def doubling(first, again, times=60):
    """Rules up to `a`, each made of the one before, twice."""
    lines = [f"r{n}: '{again.replace('@', f'r{n - 1}')}'" for n in range(1, times)]
    inputs = "inputs:\n  n: {type: integer, default: 2}\n"
    return inputs + ruleset("rules", [f"r0: '{first}'", *lines, f"a: r{times - 1}"])


def each_second(state, step):
    return f"state:\n  x: {state}\ntriggers:\n  t:\n    every: 1 s\n    do: '{step}'\n"


def stacked(base, change, count=60):
    """House rules, each over the last."""
    files = [
        (f"h{n}.yaml", f"name: h{n}\nextends: h{n - 1}.yaml\nchange:\n  {change}\n")
        for n in range(1, count)
    ]
    return f"extends: h{count - 1}.yaml\n", (("h0.yaml", f"name: h0\n{base}"), *files)


def _stacked(code, base, change, command="check a.yaml", count=60):
    text, beside = stacked(base, change, count)
    return Oversize(code, text, command, beside)


EVAL, RUN = "eval a.yaml a", "run a.yaml --for 1000days"
LAUGHS = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 12)]
CALLS = [
    f"f{n}: {{given: {{x: integer}}, is: f{n - 1}(x) + f{n - 1}(x + 1)}}" for n in range(1, 60)
]
ACTIONS = [f"a{n}: {{do: [a{n - 1}(), a{n - 1}()]}}" for n in range(1, 60)]
TEXTS = [
    f"t{n}: {{key: integer, type: text, rows: {{1: '{f'{{t{n - 1}(n)}}' * 2 if n else 'ab'}'}}}}"
    for n in range(60)
]
HUNDRED = f"[{', '.join(['n'] * 100)}]"

CASES = {
    "a large file": Oversize("file-bytes", "# padding\n" * 200_001),
    "many files": _stacked("files", "rules: {a: 1}", "a: 2", count=201),
    "many values": Oversize("yaml-nodes", f"a: &a [{'1,' * 9_000}]\nb: [{'*a,' * 55}]\n"),
    "aliases of aliases": Oversize("yaml-nodes", "l0: &l0 [a]\n" + "\n".join(LAUGHS)),
    "deep lists": Oversize("nesting", "text: " + "[" * 100_000),
    "deep keys": Oversize("nesting", "".join(" " * n + "k:\n" for n in range(1_000))),
    "deep brackets": Oversize("nesting", rule("(1 + " * 15_000 + "n" + ")" * 15_000)),
    "deep signs": Oversize("nesting", rule("not " * 20_000 + "yes")),
    "deep powers": Oversize("nesting", rule("n ^ " * 20_000 + "n")),
    "a deep type": Oversize("nesting", f"inputs:\n  n: {'list of ' * 10_000}flag\n"),
    "a long chain": Oversize("chain", doubling("n", "@ + 1", 5_000)),
    "a long number": Oversize("digits", rule("9" * 90_000)),
    "a tower of powers": Oversize("digits", rule("9 ^ 9 ^ 9 ^ 9")),
    "a power in play": Oversize("digits", rule("n ^ 999999999999"), EVAL),
    "squares of squares": Oversize("digits", doubling("n", "@ * @"), EVAL),
    "squares of constants": Oversize("digits", doubling("2", "@ * @"), EVAL),
    "a fraction that grows": Oversize(
        "digits", each_second("{type: number, start: 1}", "x = x / 3 + 1"), RUN
    ),
    "many dice": Oversize("dice", rule("1001d6")),
    "many dice in play": Oversize("dice", rule("(n * 999999999)d6"), "roll a.yaml a"),
    "many faces": Oversize("faces", rule("d1000001")),
    "many faces in play": Oversize("faces", rule("d(n * 999999999)"), "roll a.yaml a"),
    "a long list": Oversize("list-items", f"show: [{'a,' * 10_001}]\n"),
    "a long list in a formula": Oversize("list-items", rule(f"[{'n,' * 10_000}n]"), EVAL),
    "lists of doubled lists": Oversize("list-items", doubling("[n]", "@ + @"), EVAL),
    "a list that grows": Oversize(
        "list-items", each_second("{type: list of integer, start: [1]}", "x += x"), RUN
    ),
    "many levels": Oversize(
        "list-items", "tracks:\n  t:\n    levels:\n      1-999999999: {name: a}\n"
    ),
    "a long text": Oversize("text-length", f"text: {'a' * 100_001}\n"),
    "a text that doubles": Oversize(
        "text-length",
        "inputs: {n: {type: integer, default: 1}}\n" + ruleset("tables", TEXTS),
        "eval a.yaml t59(1)",
    ),
    "triggers that never settle": Oversize(
        "settle-events",
        "state:\n  x: flag\ntriggers:\n  on: {when: not x, do: x = yes}\n"
        "  off: {when: x, do: x = no}\n",
        RUN,
    ),
    "a tick each second for years": Oversize("work", each_second("integer", "x += 1"), RUN),
    "a word each second for years": Oversize(
        "work", each_second("integer", f'say "{"a" * 90_000}{{x}}"'), RUN
    ),
    "many dice each second": Oversize("work", each_second("integer", "x = 1000d6"), RUN),
    "calls that double": Oversize(
        "work",
        ruleset("rules", ["f0: {given: {x: integer}, is: x}", *CALLS, "a: f59(1)"]),
        EVAL,
    ),
    "calls that double, explained": Oversize(
        "work",
        ruleset("rules", ["f0: {given: {x: integer}, is: x}", *CALLS, "a: f59(1)"]),
        "explain a.yaml a",
    ),
    "rolls that double": Oversize("work", doubling("d6", "@ + @"), "roll a.yaml a"),
    "actions that double": Oversize(
        "work",
        each_second("integer", "a59()") + ruleset("actions", ["a0: {do: x += 1}", *ACTIONS]),
        RUN,
    ),
    "loops in loops": Oversize(
        "work",
        rule("sum(" * 6 + "n" + "".join(f" for i{n} in {HUNDRED})" for n in range(6))),
        EVAL,
    ),
    "lists in lists": Oversize("work", doubling("[n]", "[@, @]"), EVAL),
    "a meter that goes second by second": Oversize(
        "work",
        "state:\n  x: {type: s, rate: 1}\n  y: flag\n"
        "triggers:\n  t: {when: x * x < 0 s * 1 s, do: y = yes}\n",
        RUN,
    ),
    "aliases of a long formula": Oversize(
        "file-bytes",
        ruleset(
            "rules", ["n: d6", f"a: &a {'n + ' * 5_000}n", *(f"r{n}: *a" for n in range(9_000))]
        ),
    ),
    "aliases of steps": Oversize(
        "file-bytes",
        "state: {x: integer}\n"
        + ruleset(
            "actions",
            [f"a: &a {{do: [{'x += 1, ' * 900}]}}", *(f"a{n}: *a" for n in range(500))],
        ),
    ),
    "previous in both branches": _stacked(
        "work", each_second("integer", "x += 1"), "t.do: if x > 0 then previous else previous"
    ),
    "previous in both blocks": _stacked(
        "list-items",
        each_second("integer", "x += 1"),
        "t.do: [{if: x > 0, then: [previous], else: [previous]}]",
    ),
    "previous steps, twice over": _stacked(
        "list-items", each_second("integer", "x += 1"), "t.do: [previous, previous]"
    ),
    "previous conditions, twice over": _stacked(
        "list-items", "inputs: {n: flag}\nstop_when: [n]", "stop_when: [previous, previous]"
    ),
}


def write(case, folder):
    for name, text in (("a.yaml", f"name: a\n{case.text}"), *case.beside):
        (folder / name).write_text(text, "utf-8")
