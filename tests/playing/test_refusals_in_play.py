"""Given values, scenario steps and events in play that are refused."""

import pytest

import rulewright
from rulewright import RulesText
from tests.support.refusals import assert_one, cases, unmarked

RULES = """\
name: base
stop_when: gone
inputs:
  n: {type: integer, default: 1, min: 0, max: 9, aliases: N1}
  wet: {type: flag, default: no}
  air: {type: °C, default: 0}
  load: {type: lb, default: 0}
  size: {type: [small, large], default: small}
  pet: {type: beasts, default: cat}
state: {hp: {type: integer, max: n * 10}, gone: flag}
tables: {beasts: {columns: {weight: lb}, rows: {cat: {weight: 9}}}}
tracks: {fear: {levels: {1-2: {}}}}
rules: {third: n / 3}
actions:
  heal: {given: {by: {type: integer, max: 5}}, do: hp += by}
  gamble: {do: hp = 2d6}
  fudge: {do: hp = dF}
  secret: {hidden: yes, do: hp = 1}
"""


def assert_fails(marked, code, words, *bases):
    files = [RulesText(base, "base.yaml") for base in bases]
    tried = RulesText(unmarked(marked), "tried.yaml")
    results = rulewright.run_examples(*files, tried).results
    assert_one([one for result in results for one in result.diagnostics], marked, code, words)


@cases(
    ("{»wett: yes}", "unknown-name", "`wet`"),
    ("{»third: 1}", "wrong-kind", "no input or state"),
    ("{n: 1, »N1: 2}", "repeated-key", "twice"),
    ("{n: »10}", "out-of-bounds", "at most 9"),
    ("{n: »-1}", "out-of-bounds", "at least 0"),
    ("{hp: »11}", "out-of-bounds", "at most 10"),
    ("{fear: »3}", "out-of-bounds", "at most 2"),
    ("{n: »1.5}", "bad-value", "whole number"),
    ("{n: »1 + 1}", "bad-value", "not a formula"),
    ("{n: »d6}", "bad-value", "not a formula"),
    ("{n: »[1, 2]}", "bad-value", "a list"),
    ("{wet: »1}", "bad-value", "yes or no"),
    ("{air: »20}", "missing-unit", "`20 °C`"),
    ("{air: »0}", "missing-unit", "`0 °C`"),
    ("{air: »5 Δ°C}", "bad-value", "temperature"),
    ("{load: »5}", "missing-unit", "`5 lb`"),
    ("{load: »5 ft}", "bad-value", "weight"),
    ("{load: 5 »stone}", "unknown-unit", "`stone`"),
    ("{size: »huge}", "bad-value", "`small` or `large`"),
    ("{pet: »bat}", "bad-value", "`cat`"),
    ("{pet: »{name: Rex}}", "missing-cell", "`weight`"),
    ("{pet: {weight: »3}}", "missing-unit", "`3 lb`"),
    ("{pet: {like: »bat}}", "bad-value", "`cat`"),
    ("{pet: {like: cat, »legs: 3}}", "unknown-column", "`legs`"),
)
@pytest.mark.parametrize("how", ["given: VALUES", "steps: {set: VALUES}"])
def test_given_values(how, marked, code, words):
    assert_fails(f"{RULES}examples:\n  tried:\n    {how.replace('VALUES', marked)}", code, words)


@cases(
    ("pass: »60", "missing-unit", "unit"),
    ("pass: »-1 h", "bad-value", "forwards"),
    ("pass: »0.5 s", "bad-value", "whole seconds"),
    ("{pass: 1 h, »who: Ida}", "conflicting-keys", "everybody"),
    ("{pass: 1 h, »when: wet}", "conflicting-keys", "not with `pass`"),
    ("{pass: 1 h, »do: gamble}", "conflicting-keys", "one thing"),
    ("{pass: 1 h, until: »n}", "wrong-type", "yes or no"),
    ("{pass: 1 h, until: »d6 > 1}", "random-here", "dice"),
    ("{set: {n: 2}, who: »Idda}", "unknown-character", "`Ida`"),
    ("leave: Tom\n  - {set: {n: 2}, who: »Tom}", "unknown-character", "`Tom`"),
    ("join: {»ida: {}}", "defined-twice", "already"),
    ("do: »gambol", "unknown-name", "`gamble`"),
    ("do: »secret", "hidden-action", "hidden"),
    ("{do: »secret, refused: yes}", "hidden-action", "hidden"),
    ("do: »heal", "bad-arguments", "`by`"),
    ("{do: heal, with: {»bye: 1}}", "bad-arguments", "`by`"),
    ("{do: heal, with: {by: »6}}", "out-of-bounds", "at most 5"),
    ("{do: »gamble, refused: yes}", "not-refused", "allow it"),
    ("{do: gamble, dice: »[1, 2]}", "whose-dice", "several"),
    ("{do: »gamble, who: Ida, dice: [1]}", "dice-needed", "Ida must roll d6"),
    ("{do: gamble, dice: {Tom: [1, 2, »3]}}", "dice-left-over", "3 faces"),
    ("{pass: 1 h, dice: {Tom: [»1]}}", "dice-left-over", "0 dice"),
    ("{do: gamble, dice: {Tom: [1, »7]}}", "bad-face", "no face 7"),
    ("{do: gamble, dice: {Tom: [»0, 1]}}", "bad-face", "no face 0"),
    ("{do: fudge, dice: {Tom: [»2]}}", "bad-face", "-1 to 1"),
    ("{expect: {»n: 2}, who: Tom}", "not-as-expected", "for Tom to be 2, and it is 1"),
    ("{expect: {»third: 0.33}, who: Tom}", "not-as-expected", "0.33, and it is 1/3"),
    ("{expect: {»third: about 0.330}, who: Tom}", "not-as-expected", "about 0.330"),
    ("{expect: {»third: about 0.34}, who: Tom}", "not-as-expected", "about 0.34"),
    ("{roll: »d6, who: Tom, dice: [3], gives: 4}", "not-as-expected", "to be 4, and it is 3"),
    ("{set: {n: 2}, »gives: 4}", "conflicting-keys", "goes with `roll`"),
    ("expect: {load: »5}", "missing-unit", "`5 lb`"),
    ("expect: {n: »n}", "bad-value", "not a formula"),
    ("expect: {»d6: 1}", "random-here", "dice"),
)
def test_scenario_steps(marked, code, words):
    opening = "rules: base\nparty: {Ida: {}, Tom: {}}\nsteps:\n  - expect: {n: 1}\n  - "
    assert_fails(opening + marked, code, words, RULES)


def test_an_example_rolls_no_die_that_it_was_not_given():
    assert_fails(f"{RULES}examples: {{tried: {{steps: {{do: »gamble}}}}}}", "dice-needed", "d6")


def test_refused_accepts_no_other_error():
    text = (
        "name: tried\ninputs: {wet: flag}\nactions: {dry: {requires: »wet, do: let n = 1}}\n"
        "examples: {tried: {steps: {do: dry, refused: yes}}}"
    )
    assert_fails(text, "missing-input", "`wet`")


PLAYED = """\
name: tried
inputs:
  zero: {type: integer, default: 0}
  none: {type: list of integer, default: []}
  first: integer
  second: integer
state: {n: integer, x: number}
tables:
  ranks: {key: integer, type: integer, rows: {1-5: 1}}
"""


def started(marked):
    game = rulewright.loads(unmarked(marked)).start(1)
    game.join("Ida")
    return game


@cases(
    ("x = »1 / zero", "division-by-zero", "divides by zero"),
    ("x = »1 mod zero", "division-by-zero", "divides by zero"),
    ("x = »zero ^ -1", "division-by-zero", "divides by zero"),
    ("n = »2 ^ (zero - 1)", "not-whole", "`floor`"),
    ("n = »min(none)", "empty-list", "no `min`"),
    ("n = »max(k for k in [1] if k < zero)", "empty-list", "no `max`"),
    ("n = »ranks(zero)", "no-row", "no row for 0"),
    ("n = »ranks(zero + 6)", "no-row", "no row for 6"),
    ("n = »clamp(1, 2, zero)", "crossed-bounds", "above the upper"),
    ("x = »floor(1, zero)", "bad-step", "more than zero"),
    ("n = »d(zero)", "bad-dice", "0 faces"),
    ("n = »(zero - 1)d6", "bad-dice", "-1 dice"),
    ("n = »d6rr>(zero)", "bad-dice", "for ever"),
    ("n = »first + second", "missing-input", "`second`"),
)
def test_a_fault_in_play_names_its_place_its_character_and_its_time(marked, code, words):
    text = f"{PLAYED}triggers:\n  late:\n    after: 90 min\n    do:\n    - n = 7\n    - {marked}"
    game = started(text)
    with pytest.raises(rulewright.RulewrightError) as caught:
        game.advance("2 h")
    assert_one(caught.value.diagnostics, text, code, words)
    assert caught.value.message.startswith("Ida, at 1:30: ")
    assert (game.elapsed, game["Ida"]["n"]) == (0, 0)


@cases(
    ("triggers: {t: {every: »(1 - n) * 1 h, do: x = 1}}", "bad-interval", "1 s or more"),
    ("rules: {r: {is: 0, min: »n, max: 0}}\nstop_when: r > 5", "crossed-bounds", "above"),
    (
        "triggers: {»up: {when: n == 1, do: n = 2}, down: {when: n == 2, do: n = 1}}",
        "limit-settle-events",
        "`up` and `down` keep setting each other off",
    ),
)
def test_a_fault_while_settling(marked, code, words):
    game = started(PLAYED + marked)
    with pytest.raises(rulewright.RulewrightError) as caught:
        game.set({"n": 1})
    assert_one(caught.value.diagnostics, PLAYED + marked, code, words)
    assert game["Ida"]["n"] == 0


def test_the_bounds_of_state_may_not_cross():
    text = "name: tried\nstate: {n: integer, m: {type: integer, min: »n, max: 0}}"
    with pytest.raises(rulewright.PlayError) as caught:
        started(text).set({"n": 1})
    assert_one(caught.value.diagnostics, text, "crossed-bounds", "above")


@cases(
    ("actions: {act: {requires: [n == 0, »n > 0], do: n = 5}}", "refused", "`n > 0`"),
    ("actions: {act: {requires: {is: »n > 0, text: too few}, do: n = 5}}", "refused", "too few"),
    ("stop_when: »n == 0\nactions: {act: {do: n = 5}}", "refused", "`n == 0` holds"),
)
def test_an_action_is_refused_with_the_reason(marked, code, words):
    game = started(PLAYED + marked)
    with pytest.raises(rulewright.RefusedError) as caught:
        game.do("act")
    assert_one(caught.value.diagnostics, PLAYED + marked, code, words)
    assert game["Ida"]["n"] == 0
