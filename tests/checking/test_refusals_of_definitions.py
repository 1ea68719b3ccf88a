"""Definitions that are refused before play, and those that draw a warning."""

import pytest

import rulewright
from tests.support.refusals import assert_one, assert_refused, cases, unmarked


def named(text):
    return f"name: tried\n{text}\n"


@cases(
    ("»rule: {a: 1}", "unknown-key", "`rules`"),
    ("inputs: {a: {type: flag, »defualt: no}}", "unknown-key", "`default`"),
    ("rules: {a: 1}\n»rules: {b: 1}", "repeated-key", "`rules`"),
    ("rules: {hit points: 1, »Hit-Points: 2}", "repeated-key", "Hit-Points"),
    ("rules:\n  »a:", "empty-value", "`a`"),
    ("format: »2", "newer-format", "newer"),
    ("extends: »no-such-ruleset", "no-file", "no-such-ruleset"),
    ("inputs: {a: flag}\nrules: {»A: 1}", "defined-twice", "`A`"),
    ("inputs: {a: flag, b: {type: flag, aliases: »a}}", "defined-twice", "already"),
    ("inputs: {a: {type: flag, aliases: b}}\nrules: {c: »b}", "unknown-name", "given values"),
    ("rules: {»if: 1}", "reserved-name", "word of the language"),
    ("rules: {»Floor: 1}", "reserved-name", "function"),
    ("rules: {»integer: 1}", "reserved-name", "type"),
    ("rules: {»d6: 1}", "reserved-name", "dice"),
    ("rules: {»2nd: 1}", "bad-name", "letter"),
    ("tables: {»feet: {rows: {a: {}}}}", "reserved-name", "unit"),
    ("tables: {»g: {rows: {a: {}}}}\ninputs: {b: {type: g, default: a}}", "reserved-name", "unit"),
    *(
        (f"tables: {{t: {{columns: {{»{word}: flag}}, rows: {{a: {{}}}}}}}}", "reserved-name", word)
        for word in ("name", "like", "text", "ruling")
    ),
    ("units: {»ft: 30 cm}", "defined-twice", "unit already"),
    ("units: {»d: 24 h}", "bad-name", "name of a unit"),
    ("units: {turn: »6, watch: 9 turn}", "bad-value", "amount of another"),
    ("units: {turn: 2 beat, »beat: 2 turn}", "loop", "itself"),
)
def test_the_file_and_its_names(marked, code, words):
    assert_refused(named(marked), code, words)


def test_a_ruleset_needs_a_name():
    assert_refused("»title: Nameless\n", "missing-key", "`name`")


@cases(
    ("inputs: {a: »bool}", "unknown-type", "`flag`"),
    ("inputs: {a: [x, »X]}", "repeated-key", "twice"),
    ("inputs: {a: integer, b: {type: integer, default: »a}}", "not-constant", "constant"),
    ("inputs: {a: {type: integer, default: »d6}}", "not-constant", "constant"),
    ("inputs: {a: {type: integer, default: »1.5}}", "not-whole", "floor"),
    ("inputs: {a: {type: lb, default: »1 ft}}", "wrong-unit", "weight"),
    ("inputs: {a: {type: lb, default: »1 + 1}}", "missing-unit", "unit"),
    ("inputs: {a: {type: integer, default: »9, max: 5}}", "out-of-bounds", "outside"),
    ("inputs: {a: {type: integer, min: »9, max: 5}}", "crossed-bounds", "above"),
    ("inputs: {a: {type: flag, »min: 0}}", "wrong-type", "Only a number"),
    ("state: {a: integer, b: {type: integer, start: »a}}", "bad-start", "only inputs"),
    ("state: {a: flag, b: {type: flag, start: »c}}\nrules: {c: a}", "bad-start", "`c` reads `a`"),
    ("state: {a: {type: »integer, rate: 1 / 1 h}}", "bad-meter", "fractions"),
    ("state: {a: {type: h, rate: 1}, b: {type: h, rate: 1, max: »a}}", "bad-meter", "bounds"),
    ("state: {a: {type: mi, rate: »3 mi}}", "wrong-unit", "speed"),
    ("state: {a: {type: h, »while: yes}}", "missing-key", "`rate`"),
    ("rules: {a: {type: text, is: »hello}}", "unknown-name", "double quotes"),
    ("inputs: {x: number}\nrules: {a: {type: integer, is: »x}}", "not-whole", "floor(x)"),
)
def test_inputs_state_and_rules(marked, code, words):
    assert_refused(named(marked), code, words)


@cases(
    ("rules: {»a: a + 1}", "loop", "a → a"),
    ("rules: {»a: b, b: c, c: a}", "loop", "a → b → c → a"),
    ("rules: {»a: {given: {n: integer}, is: a(n - 1)}}", "loop", "a → a"),
    ("rules: {»a: {is: 1, max: b}, b: a}", "loop", "a → b → a"),
    ("state: {»a: {type: integer, max: a + 1}}", "loop", "a → a"),
    ("rules: {a: 1}\neffects: {»e: {when: a > 0, add: {a: 1}}}", "loop", "`base(a)`"),
    ("inputs: {»a: integer}\neffects: {e: {add: {a: a}}}", "loop", "`base(a)`"),
    (
        "tables: {t: {key: flag, type: integer, rows: {otherwise: a}}}\nrules: {»a: t(no)}",
        "loop",
        "a → ",
    ),
    ("actions: {a: {do: »a()}}", "loop", "cannot run itself"),
    ("actions: {a: {do: »b()}, b: {do: if no then a()}}", "loop", "a → b → a"),
)
def test_loops(marked, code, words):
    assert_refused(named(marked), code, words)


def bands(key, *labels):
    rows = "".join(f"\n      {label}: 1" for label in labels)
    return f"tables:\n  t:\n    {key}\n    type: integer\n    rows:{rows}"


def rows(written):
    return f"tables:\n  t:\n    columns: {{a: lb}}\n    rows: {written}"


@cases(
    (bands("key: integer", "1-5", "»8-9"), "gap", "6 to 7"),
    (bands("key: number", "1-5", "»6-9"), "gap", "between 5 and 6"),
    (bands("key: lb", "below 5", "»above 5"), "gap", "5 lb"),
    (bands("key: integer", "1-5", "»4-9"), "overlap", "4 to 5"),
    (bands("key: number", "up to 5", "»5+"), "overlap", "cover 5"),
    (bands("key: integer", "»from 10", "from 5"), "band-order", "in order"),
    (bands("key: integer", "below 10", "»up to 5"), "band-order", "in order"),
    (bands("key: integer", "»5-1"), "bad-band", "backwards"),
    (bands("key: integer", "»lots"), "bad-band", "not a band"),
    (bands("key: lb", "below »5 ft"), "wrong-unit", "length"),
    (bands("key: flag", "»yes"), "gap", "`no`"),
    (bands("key: [a, b, c]", "»a"), "gap", "`b` and `c`"),
    (bands("key: [a, b]", "a", "b", "»z"), "bad-value", "`z`"),
    (bands("key: »text", "a"), "wrong-type", "cannot be looked up"),
    (bands("roll: »2d6", "2-6", "8-11"), "gap", "7, 12"),
    (bands("roll: »d100", "1-99"), "gap", "100"),
    (bands("roll: »d6!", "1-6"), "gap", "7"),
    (bands("key: integer\n    »roll: d6", "1-6"), "conflicting-keys", "not both"),
    (rows("{»x: {}}"), "missing-cell", "`a`"),
    (rows("{x: {a: 1, »b: 2}}"), "unknown-column", "`b`"),
    (rows("{x: {a: »1 ft}}"), "wrong-unit", "weight"),
    (rows("{x: {like: »y}}"), "unknown-name", "`y`"),
    (rows("{»x: {like: y}, y: {like: x}}"), "loop", "like itself"),
)
def test_tables(marked, code, words):
    assert_refused(named(marked), code, words)


VALUES = """\
inputs: {n: integer, wet: flag, air: °C}
state: {hp: integer}
rules: {blow: d6, twice: {given: {a: integer}, is: 2 * a}}
"""


@cases(
    ("effects: {e: {add: {»hp: 1}}}", "wrong-section", "only inputs and rules"),
    ("effects: {e: {add: {»twice: 1}}}", "wrong-kind", "parameters"),
    ("effects: {e: {add: {»m: 1}}}", "unknown-name", "`m`"),
    ("effects: {e: {add: {»wet: 1}}}", "wrong-type", "only `set`"),
    ("effects: {e: {multiply: {»air: 2}}}", "reading-or-difference", "multiplied"),
    ("effects: {e: {multiply: {n: »1/2}}}", "not-whole", "`round: down`"),
    ("effects: {e: {at_most: {n: »2.5}}}", "not-whole", "`round: down`"),
    ("effects: {e: {»when: wet, lasts: 1 h}}", "conflicting-keys", "not both"),
    ("effects: {e: {lasts: »5}}", "missing-unit", "unit"),
    ("tracks: {t: {levels: {»2: {}}}}", "gap", "skips 1"),
    ("tracks: {t: {levels: {1: {}, »4: {}}}}", "gap", "skips 2 to 3"),
    ("tracks: {t: {levels: {1-3: {}, »3: {}}}}", "overlap", "Level 3"),
    ("tracks: {t: {levels: {»0: {}, 1: {}}}}", "bad-level", "from 1"),
    ("tracks: {t: {levels: {1: {name: Numb}}}}\nshow: »numb", "unknown-name", "`numb`"),
    ("checks: {c: {roll: d6, outcomes: {a: »roll > 3}}}", "bad-outcomes", "last"),
    ("checks: {c: {roll: d6, outcomes: {a: »otherwise, b: wet}}}", "bad-outcomes", "last"),
    (
        "checks: {c: {roll: d6, outcomes: {a: {when: otherwise, like: »b}}}}",
        "unknown-outcome",
        "`b`",
    ),
    ("checks: {c: {roll: d6, outcomes: {a: {when: otherwise, like: »a}}}}", "loop", "itself"),
    ("triggers: {»t: {do: hp = 1}}", "missing-key", "`every`, `after`, `at` or `when`"),
    ("triggers: {»t: {every: 1 h}}", "missing-key", "`do`"),
    ("triggers: {t: {every: 1 h, »when: wet, do: hp = 1}}", "conflicting-keys", "`while`"),
    ("triggers: {t: {every: »0.9 s, do: hp = 1}}", "bad-interval", "1 s or more"),
    ("triggers: {t: {every: »30, do: hp = 1}}", "missing-unit", "unit"),
    ("triggers: {t: {when: wet, on_break: »stop, do: hp = 1}}", "bad-value", "`pause`"),
    ("triggers: {t: {when: wet, before: »u, do: hp = 1}}", "unknown-name", "`u`"),
    ("triggers: {t: {when: wet, before: »t, do: hp = 1}}", "loop", "circle"),
    ("actions: {a: {do: hp = 1, »check: c}}", "conflicting-keys", "not both"),
    ("actions: {a: {»check: c}}", "missing-key", "`then`"),
)
def test_effects_tracks_checks_and_triggers(marked, code, words):
    assert_refused(named(VALUES + marked), code, words)


@pytest.mark.parametrize("dice", ["d6", "blow", "loot()", "arms.club.harm"])
@pytest.mark.parametrize(
    "place",
    [
        "show: »DICE",
        "stop_when: »DICE > 1",
        "pause_when: »DICE > 1",
        "inputs: {a: {type: integer, max: »DICE}}",
        "state: {a: {type: integer, start: »DICE}}",
        "state: {a: {type: m, rate: »DICE * 1 m/s}}",
        "state: {a: {type: h, rate: 1, while: »DICE > 1}}",
        "effects: {e: {when: »DICE > 1}}",
        "effects: {e: {lasts: »DICE * 1 h}}",
        "effects: {e: {add: {one: »DICE}}}",
        "tracks: {t: {levels: {1: {when: »DICE > 1}}}}",
        "checks: {c: {roll: d6, target: »DICE, outcomes: {a: otherwise}}}",
        "checks: {c: {roll: d6, outcomes: {a: »DICE > 1, b: otherwise}}}",
        "triggers: {t: {every: »DICE * 1 h, do: reset t}}",
        "triggers: {t: {after: 1 h, while: »DICE > 1, do: reset t}}",
        "triggers: {t: {when: »DICE > 1, do: reset t}}",
        "actions: {a: {requires: »DICE > 1, do: let n = 1}}",
    ],
)
def test_dice_are_rolled_only_by_steps_and_checks(place, dice):
    random = (
        "rules: {blow: d6, one: 1}\ntables:\n"
        "  loot: {roll: d2, type: integer, rows: {1: 1, 2: 2}}\n"
        "  arms: {columns: {harm: integer}, rows: {club: {harm: d4}}}\n"
    )
    assert_refused(named(random + place.replace("DICE", dice)), "random-here", "rolls dice")


METER = "state: {age: {type: h, rate: 1, max: 9}, n: integer}\n"


@cases(
    ("triggers: {t: {when: »age == 6 h, do: n = 1}}", "meter-equality", "`>=`"),
    ("triggers: {t: {every: 1 h, while: »6 h is age, do: n = 1}}", "meter-equality", "step over"),
    ("rules: {r: »age * 2 == 6 h}\ntriggers: {t: {when: r, do: n = 1}}", "meter-equality", "`age`"),
)
def test_a_trigger_cannot_wait_for_a_meter_to_equal_something(marked, code, words):
    assert_refused(named(METER + marked), code, words)


@cases(
    ("triggers: {t: {when: »age * age > 1 h^2, do: n = 1}}", "slow-meter", "second by second"),
    ("triggers: {t: {when: »2 h mod age > 1 h, do: n = 1}}", "slow-meter", "second by second"),
    ("triggers: {t: {every: »age + 1 h, do: n = 1}}", "slow-meter", "second by second"),
    ("triggers: {t: {every: 1 h, while: »age > 6 h, do: n = 1}}", "late-clock", "`>=`"),
    ("rules: {r: n + »10%}", "percent-added", "(1 + 10%)"),
    ('rules: {r: "»count(k > 1 for k in [n])"}', "counts-all", "if k > 1"),
)
def test_warnings(marked, code, words):
    text = named(METER + marked)
    assert_one(rulewright.loads(unmarked(text)).warnings, text, code, words)


def test_a_rate_that_reads_a_meter_is_slow():
    text = named("state: {age: {type: s, rate: 1}, debt: {type: s, rate: »age / 1 day}}")
    warnings = rulewright.loads(unmarked(text)).warnings
    assert_one(warnings, text, "slow-meter", "second by second")


def test_only_unrelated_rulesets_that_set_a_value_differently_draw_a_warning():
    base = "name: base\nrules: {speed: 1}"
    first = "name: first\nextends: base\neffects: {a: {set: {speed: 2}}}"
    second = "name: second\nextends: base\neffects: {b: {set: {»speed: 3}}}"

    def warnings(last):
        return rulewright.loads(base, first, unmarked(last)).warnings

    assert_one(warnings(second), second, "rival-sets", "differently")
    assert not warnings(second.replace("3", "2"))
    assert not warnings(second.replace("base", "first"))


@cases(
    ("effects: {e: {add: {load: »5}}}", "missing-unit", "`5 lb`"),
    ("change: {load.default: »5}", "missing-unit", "`5 lb`"),
    ("rules: {»load: 1}", "defined-twice", "`load`"),
)
def test_what_only_the_base_itself_may_write(marked, code, words):
    text = f"name: more\nextends: base\n{marked}"
    with pytest.raises(rulewright.RulesError) as caught:
        rulewright.loads("name: base\ninputs: {load: {type: lb, default: 1}}", unmarked(text))
    assert_one(caught.value.diagnostics, text, code, words)


def test_every_independent_mistake_is_reported_at_once():
    with pytest.raises(rulewright.RulesError) as caught:
        rulewright.loads(named("rules:\n  a: nothing\n  b: a + 1\n  c: 1 ft + 1 lb"))
    found = [(one.code, one.line, one.column) for one in caught.value.diagnostics]
    assert found == [("unknown-name", 3, 6), ("wrong-unit", 5, 13)]
