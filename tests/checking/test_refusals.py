"""Formulas and steps that are refused before play."""

from tests.support.refusals import assert_refused, cases

BASE = """\
name: base
units: {AP: base}
inputs:
  n: integer
  x: number
  wet: flag
  load: lb
  air: °C
  size: [small, large]
  pet: beasts
  pack: list of beasts
  hit points: integer
state: {hp: integer, body: °C, asleep: flag, scars: list of text}
tables:
  beasts: {columns: {weight: lb, bite: integer}, rows: {cat: {weight: 9, bite: d4}}}
  chill: {key: mph, type: integer, rows: {otherwise: 0}}
effects: {soggy: {when: wet}}
checks: {save: {given: {dc: integer}, roll: d20, outcomes: {made: roll >= dc, lost: otherwise}}}
triggers: {tick: {every: 1 h, do: hp += 1}}
rules:
  blow: d6
  minus: {given: {a: integer, b: integer}, is: a - b}
"""


def in_a_rule(formula):
    return f"{BASE}  tried: |-\n    {formula}\n"


@cases(
    ("n »+", "syntax", "missing after `+`"),
    ("»(n + 1", "syntax", "never closed"),
    ("n »n", "syntax", "missing between"),
    ("if wet »then 1", "syntax", "no `else`"),
    ("1 + »if wet then 1 else 2", "syntax", "needs brackets"),
    ("sum(1 for »in pack)", "syntax", "name is missing"),
    ("n »= 1", "single-equals", "`==`"),
    ("wet »&& wet", "foreign-operator", "`and`"),
    ("n »% 2", "foreign-operator", "`mod`"),
    ("»{n}", "syntax", "Only `say`"),
    ("»1e3", "bad-number", "10 ^ 3"),
    ("»1,000", "comma-in-number", "`1000`"),
    ("»hit-points", "hyphen-in-name", "`hit_points`"),
    ("x / »1/2", "doubtful-fraction", "`x / (1/2)` or `(x / 1) / 2`"),
    ("x ^ »1/2", "doubtful-fraction", "`x ^ (1/2)` or `(x ^ 1) / 2`"),
    ("x mod »1/2", "doubtful-fraction", "`x mod (1/2)` or `(x mod 1) / 2`"),
    ("x / -»1/2", "doubtful-fraction", "`x / (-1/2)` or `(x / -1) / 2`"),
    ("»1/2 ^ n", "doubtful-fraction", "`(1/2) ^ x` or `1 / (2 ^ x)`"),
    ("»1/0", "division-by-zero", "zero"),
    ("»n / (2 - 2)", "division-by-zero", "zero"),
    ("minus(a = 1, »2)", "bad-arguments", "name"),
)
def test_spelling(marked, code, words):
    assert_refused(in_a_rule(marked), code, words)


@cases(
    ("»lood", "unknown-name", "`load`"),
    ("»cat", "unknown-name", "`beasts.cat`"),
    ("pet is »dog", "unknown-name", "not a row of `beasts`"),
    ('size is »"huge"', "unknown-name", "`small` or `large`"),
    ("beasts.»dog", "unknown-name", "not a row"),
    ("pet.»wieght", "unknown-column", "`weight`"),
    ("tick.»clock", "unknown-name", "only `count`"),
    ("sum(1 for »d6 in pack)", "reserved-name", "dice"),
    ("»sqrt(n)", "unknown-name", "no function"),
    ("»roll", "unknown-name", "check's outcomes"),
    ("»previous", "no-previous", "house rule"),
    ("»save(10)", "wrong-kind", "is a check"),
    ("»chill", "wrong-kind", "`chill(…)`"),
    ("»beasts(1)", "wrong-kind", "cannot be looked up"),
    ("»minus", "bad-arguments", "minus(a, b)"),
    ("»minus(1)", "bad-arguments", "`b`"),
    ("minus(1, 2, »3)", "bad-arguments", "2 arguments"),
    ("minus(1, »c = 2)", "bad-arguments", "no parameter called `c`"),
    ("minus(1, »a = 2)", "bad-arguments", "twice"),
    ("»clamp(n, 1)", "bad-arguments", "clamp(x, low, high)"),
    ("base(»n + 1)", "bad-arguments", "name of an input or a rule"),
)
def test_names_and_calls(marked, code, words):
    assert_refused(in_a_rule(marked), code, words)


@cases(
    ("n + »wet", "wrong-type", "needs a number"),
    ("if »n then 1 else 2", "wrong-type", "`n > 0`"),
    ("wet and »n", "wrong-type", "yes or no"),
    ("if wet then n else »size", "wrong-type", "number is needed"),
    ("»size < large", "wrong-type", "needs a number"),
    ("n in »n", "wrong-type", "needs a list"),
    ("[n, »wet]", "wrong-type", "yes or no"),
    ("»pack - [cat]", "wrong-type", "`-=`"),
    ("»pack.weight", "wrong-type", "for item in pack"),
    ("sum(»pack)", "wrong-type", "Name a column"),
    ("count(»n)", "wrong-type", "needs a list"),
    ("shift(»n, 1)", "wrong-type", "rows or a choice"),
    ("shift(size, »x)", "not-whole", "floor(x)"),
    ("2 ^ »x", "not-whole", "whole number"),
    ("2 ^ »0.5", "not-whole", "whole number"),
    ("minus(»n / 2, 1)", "not-whole", "floor(n / 2)"),
)
def test_types(marked, code, words):
    assert_refused(in_a_rule(marked), code, words)


@cases(
    ("3 »furlongs", "unknown-unit", "`furlongs` is not a unit"),
    ("3 »in", "unknown-unit", "`inch`"),
    ("3 »d", "unknown-unit", "`days`"),
    ("n »ft", "syntax", "between `n` and `ft`"),
    ("load + »1 ft", "wrong-unit", "a length in ft, and a weight in lb"),
    ("1 AP + »1 s", "wrong-unit", "AP"),
    ("load > »n", "wrong-unit", "* 1 lb"),
    ("load > »50", "missing-unit", "`50 lb`"),
    ("»50 < load", "missing-unit", "`50 lb`"),
    ("chill(»10)", "missing-unit", "`10 mph`"),
    ("»load as ft", "wrong-unit", "cannot convert"),
    ("»n as ft", "wrong-unit", "* 1 ft"),
    ("»load ^ n", "wrong-unit", "fixed power"),
    ("»floor(load)", "missing-unit", "floor(load, 1 lb)"),
    ("round(load, »5)", "missing-unit", "`5 lb`"),
    ("ceil(load, »0 lb)", "bad-step", "more than zero"),
    ("air > »0", "missing-unit", "`0 °C`"),
    ("air + »air", "reading-or-difference", "added"),
    ("»air * 2", "reading-or-difference", "temperature"),
    ("2 / »air", "reading-or-difference", "temperature"),
    ("-»air", "reading-or-difference", "temperature"),
    ("sum(»t for t in [air])", "reading-or-difference", "temperature"),
    ("5 Δ°C - »air", "reading-or-difference", "taken from"),
    ("air > »5 Δ°C", "reading-or-difference", "difference"),
    ("air - »5 °C", "reading-or-difference", "- 5 Δ°C`"),
    ("air - »5 °F", "reading-or-difference", "as °F) - 5`"),
    ("air - (if wet then »5 °C else 1 Δ°C)", "reading-or-difference", "two things"),
)
def test_units(marked, code, words):
    assert_refused(in_a_rule(marked), code, words)


@cases(
    ("4d6»k3", "doubtful-dice", "`kh` to keep the highest, or `kl`"),
    ("4d6»r1", "doubtful-dice", "`ro` to reroll once, or `rr`"),
    ("4d6»d1", "doubtful-dice", "`dl` to drop the lowest, or `dh`"),
    ("d6»!>4", "doubtful-dice", "`! > 4`"),
    ("3 »d6", "syntax", "no space"),
    ("»d0", "bad-dice", "0 faces"),
    ("»(-1)d6", "bad-dice", "-1 dice"),
    ("»d6rr<7", "bad-dice", "for ever"),
    ("3d6cs>4»kh1", "bad-dice", "last"),
    ("»(x)d6", "not-whole", "floor"),
)
def test_dice(marked, code, words):
    assert_refused(in_a_rule(marked), code, words)


@cases(
    ("hp = »x", "not-whole", "floor(x)"),
    ("hp = »hp / 2", "not-whole", "floor(hp / 2)"),
    ("hp += »0.5", "not-whole", "floor(0.5)"),
    ("hp = »wet", "wrong-type", "whole number"),
    ("hp »=+ 1", "swapped-sign", "`+=`"),
    ("»asleep += 1", "wrong-type", "Set it with `=`"),
    ("scars += »1", "wrong-type", "text"),
    ("body += »air", "reading-or-difference", "difference"),
    ("body = »0", "missing-unit", "`0 °C`"),
    ("»n = 1", "wrong-section", "is an input"),
    ("»blow = 1", "wrong-section", "is a rule"),
    ("»soggy = yes", "wrong-section", "`lasts`"),
    ("[let k = 1, »k = 2]", "wrong-section", "cannot be changed"),
    ("»hq = 1", "unknown-name", "`hp`"),
    ("hp »+ 1", "syntax", "not a step"),
    ("let »yes = 1", "reserved-name", "word of the language"),
    ("let »d6 = 1", "reserved-name", "dice"),
    ("[{if: wet, then: let k = 1}, hp = »k]", "unknown-name", "`k`"),
    ("reset »hp", "wrong-kind", "a trigger is needed"),
    ("»save(10)", "wrong-kind", "an action is needed"),
    ('say "{»d6}"', "random-here", "`say` cannot"),
    ('say "{»blow}"', "random-here", "`say` cannot"),
    ('say "a »{ b"', "syntax", "`{{`"),
    ('say "{»nothing}"', "unknown-name", "`nothing`"),
    ("{check: save(10), then: {»maid: hp = 1}}", "unknown-outcome", "`made`"),
    ("{check: save(10), then: {made: hp = »target}}", "unknown-name", "`target`"),
    ("{check: »d20, then: {made: hp = 1}}", "wrong-kind", "name a check"),
    ("[{check: save(10), then: {made: hp = 1}}, hp = »roll]", "unknown-name", "`roll`"),
)
def test_steps(marked, code, words):
    assert_refused(f"{BASE}actions:\n  tried:\n    do: {marked}\n", code, words)
