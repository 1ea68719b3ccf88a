"""Steps, conditions and calls read as a rulebook has them, and none of them misleads."""

import json
from functools import cache

import pytest

import rulewright
from rulewright.api.handbook import handbook, render
from tests.handbook.test_handbook import FORMS, Page, page_of

RULES = """
name: moor
inputs:
  grit: {type: integer, default: 4}
  season: [wet_months, dry_months]
  land: lands
  protection: flag
  shade: flag
  windy: flag
  resting: flag
  groggy: flag
  rope_at_hand: flag
  walking: flag
state:
  hp: integer
  sky: {type: skies, start: clear, shared: yes}
  pack: list of text
  bitten: list of text
  lost: list of text
  leading: character
  hooded: flag
  walked: {type: h, rate: 1, while: walking}
  wood: {type: kg, rate: -2 kg/h}
  damp: {type: h, rate: -grit, while: resting}
tables:
  skies: {columns: {carry_over: integer}, rows: {clear: {carry_over: -1}, grey: {carry_over: 1}}}
  sky_roll: {key: integer, type: skies, rows: {3 or less: clear, 4 or more: grey}}
  limbs: {roll: d2, type: text, rows: {1: arm, 2: leg}}
  lands:
    columns: {wet_months: integer, dry_months: integer}
    rows: {fen: {wet_months: 1, dry_months: 2}}
effects: {had_tonic: {lasts: until removed}, well_fed: {lasts: 2 h}, winded: {lasts: 1 h}}
checks: {toss: {roll: d6, outcomes: {high: roll > 3, low: otherwise}}}
actions:
  mend: {hidden: yes, do: [hp += 1, hooded = no]}
  bite: {hidden: yes, do: [let limb = limbs(), if grit > 1 then bitten += limb]}
  eat: {given: {amount: integer}, do: hp += amount}
rules:
  strain:
    given: {load: integer, slope: integer}
    is: max(load, slope) * load + slope + 1
  doubled: {given: {n: integer}, is: "max(n, 0) * 2 + grit"}
"""


def entry(section, body):
    own = f"name: x\nextends: moor\n{section}:\n  it: {json.dumps(body)}"
    return page_of(RULES, own)["it"].removeprefix("It ").replace(" Added by x.", "")


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("not protection", "Holds when there is no protection."),
        ("not shade", "Holds when “shade” does not apply."),
        ("windy and not groggy", "Holds when it is windy and you are not groggy."),
        ("resting and not walking", "Holds when you are resting and not walking."),
        # Without the second `you are`, the `not` would seem to cover both.
        ("not walking or resting", "Holds when you are not walking, or you are resting."),
        ("not rope_at_hand", "Holds when rope is not at hand."),
        ("not count(bitten) > 0", "Holds when nothing is bitten."),
        ("count(bitten) > 0", "Holds when something is bitten."),
        ("leading is not nobody", "Holds when you are leading somebody."),
        ("doubled(hp)", "doubled for hp"),
        ("strain(grit, hp)", "strain for grit as load and hp as slope"),
        ("strain(2, 3)", "10"),  # 3 × 2 + 3 + 1
        ("round(grit / 2)", "(grit ÷ 2) rounded to the nearest whole number A half rounds away"),
        (
            "if season is wet_months then land.wet_months else land.dry_months",
            "land’s figure in the column for the season",
        ),
        (
            "if season is wet_months then land.dry_months else land.wet_months",
            "If season is wet months: land’s dry months",
        ),
    ],
)
def test_a_formula(formula, words):
    assert entry("rules", formula).startswith(words)


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("mend()", "Hp rises by 1. You are no longer hooded."),
        ("bite()", "Follow the rule for bite."),
        ("eat(2)", "Eat, with 2 as the amount."),
        ("leading.eat(2)", "Apply eat to leading, with 2 as the amount."),
        ("let limb = limbs()", "Roll on limbs for the limb."),
        ("pack = []", "Cross everything off pack."),
        (["lost += bitten", "bitten = []"], "Whatever is bitten is now lost. Nothing counts as"),
        ("hooded = not hooded", "Switch “hooded” on or off."),
        ("had_tonic = no", "It no longer counts that you had tonic."),
        ("winded = yes", "You are now winded, for the next hour."),
        ("well_fed = yes", "Well fed begins, for the next 2 hours."),
        ("leading = nobody", "You are now leading nobody."),
        ([{"check": "toss", "then": {}}], "Roll toss, though nothing hangs on it."),
        (
            ["sky = sky_roll(d6 + sky.carry_over)", "hp += sky.carry_over"],
            "Roll d6 + the old sky’s carry over, and read sky from the sky roll table. "
            "Hp rises by the new sky’s carry over.",
        ),
    ],
)
def test_steps(steps, words):
    assert entry("actions", {"do": steps}).startswith(f"What happens: {words}")


def test_a_rate_says_which_way_it_goes():
    page = page_of(RULES)
    assert "Falls by 2 kg/h." in page["wood"]
    assert "Runs down with the time, multiplied by grit, while you are resting." in page["damp"]


def test_a_clock_that_waits_for_a_tally_says_when_it_first_strikes():
    tiring = {"every": "30 min", "while": "walking and walked >= 4 h", "do": "hp -= 1"}
    assert "(so first when walked is 4 h 30 min)" in entry("triggers", tiring)
    # A character who stands still adds nothing to the tally, so that no figure would be true.
    assert "so first" not in entry("triggers", tiring | {"while": "walked >= 4 h"})


def test_the_first_save_for_travel_is_where_the_engine_has_it():
    assert "first when time traveled is 9 h" in bundled("srd/hazards").parts["opening"]
    game = rulewright.load("srd/hazards").start(seed=1)
    game.join("Ada", {"traveling": True, "save_proficiency": -50})  # so that every save fails
    game.advance("8 h 59 min")
    assert game["Ada"]["exhaustion"] == 0
    game.advance("1 min")
    assert game["Ada"]["exhaustion"] == 1


@cache
def bundled(name):
    return Page(handbook(name), "html")


def test_a_worked_figure_names_what_it_assumes():
    page = bundled("tao/running")
    assert "With action points at 5 AP, by pace:" in page["speed"]
    assert "With body weight at 150 lb and sweat rate at 0.3%," in page["water_owed"]


def test_a_refusal_is_not_printed():
    rules = RULES.replace("eat: {", "eat: {requires: {is: resting, text: Sit down.}, ")
    source = render(handbook(rulewright.RulesText(rules, "r.yaml")), "html")
    assert '<span class="screen"> (if not: “Sit down.”)</span>' in source


def test_only_the_dice_of_the_game_are_explained():
    assert "dF" not in page_of(RULES).parts["reading"]
    assert "A dF shows" in page_of(f"{RULES}  fate: 4dF").parts["reading"]


RULED = """
name: ruled
inputs: {asleep: flag}
state: {hp: integer}
rules:
  sleepers_freeze:
    hidden: yes
    is: yes
    ruling: >-
      The book is silent. Here a sleeper freezes too. To spare a sleeper, change
      `sleepers_freeze: no`.
triggers:
  frost:
    every: 1 h
    while: sleepers_freeze or not asleep
    do: hp -= 1
    ruling: Nothing but `warm_soup` helps.
"""


@pytest.mark.parametrize("form", FORMS)
def test_a_ruling_that_players_need_stands_with_its_rule(form):
    frost = page_of(RULED, form=form)["frost"]
    assert "Ruling. Nothing but warm soup helps." in frost
    assert frost.endswith("Ruling. The book is silent. Here a sleeper freezes too.")
    spared = page_of(RULED, "name: h\nchange: {sleepers_freeze: no}", form=form)["frost"]
    assert "This table has chosen to spare a sleeper." in spared


def test_an_option_is_printed_without_its_yaml():
    source = render(handbook(rulewright.RulesText(RULED, "r.yaml")), "html")
    assert (
        'freezes too. <span class="option">To spare a sleeper</span>'
        '<span class="screen">, change</span><code class="screen">sleepers_freeze: no</code>.'
    ) in source.replace("change </span>", "change</span>")
    assert ".screen { display: none; }" in source.partition("@media print")[2]
