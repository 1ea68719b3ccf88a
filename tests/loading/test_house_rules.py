"""`change`, `add`, `remove` and `previous`, in every kind of place. Figures are worked by hand."""

import json
import re

import pytest

import rulewright
from rulewright import RulesText
from rulewright.loading import resolver

KEEP = """\
name: keep
show: [hp, strain]
stop_when: hp == 0
pause_when: [strain == 4, hp == 1]
units:
  pace: 3 ft
  bell: {is: 30 min, aliases: [bells]}
inputs:
  wary: flag
  might: {type: integer, default: 3, min: 0, max: 9, aliases: [MI]}
  air: {type: °C, default: 10}
  stance: {type: [standing, prone], default: standing}
  motto: {type: text, default: Hold fast}
  packed: {type: list of kit, default: [rope]}
  resting: {type: flag, default: no}
state:
  hp: {type: integer, start: 10, min: 0}
  coins: integer
  trail: list of integer
  walked: {type: ft, rate: 1 ft/s}
tables:
  kit:
    columns: {weight: lb, bulk: {type: integer, default: 1}, label: {type: text, default: plain}}
    rows:
      rope: {weight: 4, bulk: 2}
      long rope: {like: rope, weight: 8}
      key: {weight: 1}
      Mk.II lamp: {weight: 2}
  packs:
    columns: {holds: kit}
    rows: {small: {holds: long rope}}
  slope:
    key: number
    type: integer
    rows: {below 2: 0, from 2: 1, from 2.5: 2, from 10: 3}
  gale:
    key: mph
    columns: {push: integer}
    rows: {below 10: {push: 0}, from 10: {push: 1}}
  grid:
    key: {across: number, down: integer}
    type: integer
    rows:
      1: {5: 15, otherwise: 10}
      1.5: {5: 155, otherwise: 150}
      otherwise: {otherwise: 0}
  finds:
    roll: d6
    type: text
    rows: {1-3: dust, 4-6: bones}
rules:
  reach: might + 1
  speed: {is: 10 ft, min: 0}
  key: {is: 7, max: 8}
  scaled: {given: {n: integer, by: {type: integer, default: 2}}, is: n * by}
  spares: [1, 2]
  nerve: 10
effects:
  bold: {when: might >= 5, add: {reach: 2}}
  hasted: {lasts: 1 min, multiply: {speed: 2}}
  watched: {text: Always.}
tracks:
  strain:
    levels:
      1-3: {name: Tired, add: {nerve: -1}}
      4: {name: Spent, check: attempt(10), then: {failure: hp -= 1}}
checks:
  attempt:
    given: {dc: integer}
    roll: d20
    target: dc
    outcomes:
      fumble: {when: roll == 1, like: failure}
      success: roll >= target
      failure: otherwise
  contest:
    roll: {mine: d6, theirs: d6}
    outcomes: {won: mine > theirs, lost: otherwise}
triggers:
  first: {after: 1 h, do: trail += 1}
  second: {after: 1 h, do: trail += 2}
  toil:
    every: 2 h
    while: not resting
    check: attempt(10)
    then: {failure: hp -= 1}
actions:
  earn: {given: {n: {type: integer, default: 1}}, do: coins += n}
  spend:
    requires: [coins > 0 or might == 9, {is: not resting, text: it is rest time}]
    do: [coins -= 1, hp += 1]
"""


@pytest.fixture(autouse=True, scope="module")
def bases_read_once():
    """Shares nodes between loads, to show that a house rule never writes on its base's nodes."""
    read_file, bases = resolver.read_file, {}

    def read(data, name, *rest):
        if not name.endswith(("keep.yaml", "moor.yaml")) and "rulesets/" not in name:
            return read_file(data, name, *rest)
        if (data, name) not in bases:
            bases[data, name] = read_file(data, name, *rest)
        return bases[data, name]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(resolver, "read_file", read)
        yield


def stacked(*houses):
    """Each house rule extends the one before. Its own text starts at line 1."""
    texts = [RulesText(KEEP, "keep.yaml")]
    for n, text in enumerate(houses, 1):
        heading = f"name: house{n}\nextends: {texts[-1].file}"
        texts.append(RulesText(f"{text}\n{heading}\n", f"house{n}.yaml"))
    return texts


def load(*houses):
    return rulewright.load(*stacked(*houses))


def holds(example, *houses):
    """Plays an example, and again with each `previous` filled in as `describe` fills it."""
    stacks = [houses]
    if "previous" in str(houses):
        stacks.append((*houses, restated(load(*houses))))
    for *first, last in stacks:
        *below, top = stacked(*first, f"{last}\nexamples:\n  it: {example}")
        (result,) = rulewright.run_examples(top, house=below).results
        assert result.passed, "\n".join([last, *map(str, result.diagnostics)])


def restated(rules):
    """A house rule that sets each altered place to what `describe` says stands there."""
    described = rules.describe()
    pairs = {
        path["path"]: path["value"]
        for one in described["definitions"]
        for path in one["paths"]
        if path["altered_by"] and not re.search(r"\bprevious\b", str(path["value"]))
    }
    pairs |= {key: described[key] for key in ("show", "stop_when", "pause_when")}
    return f"change: {json.dumps(pairs, ensure_ascii=False)}"


def errors(*houses):
    with pytest.raises(rulewright.RulesError) as caught:
        load(*houses)
    return caught.value.diagnostics


def gives(expect, given=""):
    return f"{{given: {{{given}}}, expect: {{{expect}}}}}"


def plays(steps, expect, given=""):
    return f"{{given: {{{given}}}, steps: [{steps}], expect: {{{expect}}}}}"


def rolls(formula, dice, outcome):
    return f"{{steps: [{{roll: '{formula}', dice: {dice}, gives: {outcome}}}]}}"


def toil(face, expect, given=""):
    return plays(f"{{pass: 2 h, dice: [{face}]}}", expect, given)


REFUSED = "{do: spend, refused: yes}"

CHANGES = {
    # Units.
    "units.pace: 5 ft": gives("2 pace: 10 ft"),
    "units.bell.is: 1 h": gives("2 bells: 2 h"),
    "units: {pace: 1 m, bell: {is: 1 min}}": gives("1 pace: 1 m, 2 bells: 2 min"),
    "units.pace.aliases: paces": gives("2 paces: 6 ft"),
    # Inputs and state, short and long.
    "wary.default: yes": gives("wary: yes"),
    "wary: {default: yes}": gives("wary: yes"),
    "MIGHT.Default: 4": gives("might: 4"),
    "might: {max: 20}": gives("might: 20, base(reach): 21", "MI: 20"),
    "might: number": gives("reach: 2.5", "might: 1.5"),
    "air.default: 41 °F": gives("air: 5 °C"),
    "air.type: °C": gives("air: 10 °C"),
    "motto.default: the previous day": gives("motto: the previous day"),
    "packed.default: [key]": gives("packed: [key]"),
    "coins.start: 5": gives("coins: 5"),
    "hp: {max: 12}": plays("{do: spend}", "hp: 12", "hp: 12, coins: 1"),
    "walked: {rate: 2 ft/s, while: not resting}": plays(
        "{pass: 3 s}, {set: {resting: yes}}, {pass: 3 s}", "walked: 6 ft"
    ),
    # Cells, columns and bands.
    "kit.rows.rope.weight: 5 lb": gives("kit.rope.weight: 5 lb, kit.rope.bulk: 2"),
    "kit.rows.rope: {bulk: 7}": gives("kit.rope.weight: 4 lb, kit.long_rope.bulk: 7"),
    "kit: {rows: {Long-Rope: {bulk: 7}}}": gives("kit.long_rope.bulk: 7, kit.rope.bulk: 2"),
    "kit.rows: {key.bulk: 7}": gives("kit.key.bulk: 7"),
    "kit.rows.long rope.like: key": gives("kit.long_rope.bulk: 1"),
    "kit.rows.Mk.II lamp.bulk: 30": gives("sum(one.bulk for one in kit): 35"),
    "kit.rows.key.weight: 0": gives("kit.key.weight: 0 lb"),
    "kit.columns.bulk.default: 5": gives("kit.key.bulk: 5, kit.rope.bulk: 2"),
    "kit.columns.bulk: number\n  kit.rows.key.bulk: 1/2": gives("kit.key.bulk: 0.5"),
    "slope.rows.from 2: 7": gives("slope(2): 7, slope(2.5): 2"),
    "slope.rows.from 2.5: 7": gives("slope(2): 1, slope(2.5): 7"),
    "slope.rows: {from 2.5: 7}": gives("slope(2): 1, slope(2.5): 7"),
    "gale.rows.from 10.push: 7": gives("gale(10 mph).push: 7"),
    "gale.round: up": gives("gale(9.5 mph).push: 1"),
    "grid.rows.1.5: 7": gives("'grid(1, 5)': 7, 'grid(1.5, 5)': 155"),
    "grid.rows.1.5.5: 7": gives("'grid(1, 5)': 15, 'grid(1.5, 5)': 7"),
    "grid.rows: {1.5: {otherwise: 7}}": gives("'grid(1.5, 0)': 7, 'grid(1, 0)': 10"),
    "grid.key.down: number": gives("'grid(1, 0.5)': 10"),
    "finds.rows.4-6: the previous owner": rolls("finds()", [4], "the previous owner"),
    "finds.roll: d4 + 2": rolls("finds()", [2], "bones"),
    # Rules.
    "reach: 9": gives("reach: 9"),
    "reach.is: 9": gives("reach: 9"),
    "reach: {max: 2}": gives("reach: 2"),
    "speed: -5 ft": gives("speed: 0 ft"),
    "key: 20": gives("key: 8"),
    "scaled: n + by": gives("scaled(5): 7"),
    "scaled.given.by.default: 3": gives("scaled(5): 15"),
    "scaled.given.n: {default: 4}": gives("scaled(): 8"),
    # Effects and levels.
    "bold.when: might >= 3": gives("reach: 6"),
    "bold.add.reach: 5": gives("reach: 11", "might: 5"),
    "bold.add: {nerve: 5}": gives("reach: 8, nerve: 15", "might: 5"),
    "watched: {multiply: {nerve: 2}, at_least: {reach: 6}, at_most.key: 1, set.wary: yes}": gives(
        "nerve: 20, reach: 6, key: 1, wary: yes"
    ),
    "hasted.lasts: 2 s": plays(
        "{set: {hasted: yes}}, {pass: 1 s}, {expect: {speed: 20 ft}}, {pass: 1 s}", "speed: 10 ft"
    ),
    "strain.levels.1-3.add.nerve: -2": gives("nerve: 4", "strain: 3"),
    "strain.levels.2.add.nerve: -5": gives("nerve: 3", "strain: 3"),
    "strain.levels.3 to 4: {add: {reach: -1}}": gives("reach: 2, nerve: 7", "strain: 4"),
    "strain.levels: {1–2: {when: resting}}": gives("nerve: 9", "strain: 3"),
    "strain.levels.4.then.success: hp += 5": plays("{set: {strain: 4}, dice: [10]}", "hp: 15"),
    "strain: {start: 2}": gives("strain: 2"),
    # Checks.
    "attempt.roll: 2d20kh1": rolls("attempt(10)", [1, 10], "success"),
    "attempt.outcomes.fumble: roll <= 2": toil(2, "hp: 9"),
    "attempt.outcomes.fumble.like: success": toil(1, "hp: 10"),
    "attempt.outcomes.success: {when: roll > target}": rolls("attempt(10)", [10], "failure"),
    "contest.roll.theirs: d4 + 10": rolls("contest()", [6, 1], "lost"),
    "contest: {roll: d6, outcomes.won: roll > 3}": rolls("contest()", [4], "won"),
    "attempt.roll: {roll: d20, spare: d4}": rolls("attempt(10)", [10, 1], "success"),
    # Triggers and actions.
    "toil.every: 1 h": plays("{pass: 2 h, dice: [2, 2]}", "hp: 8"),
    "toil.check: attempt(2)": toil(2, "hp: 10"),
    "toil.then.failure: [coins += 1, coins += 2]": toil(2, "hp: 10, coins: 3"),
    "toil.then.fumble: hp -= 3": toil(1, "hp: 7"),
    "toil.then: {success: coins += 1}": plays("{pass: 4 h, dice: [2, 20]}", "hp: 9, coins: 1"),
    "toil.then.failure: []": toil(2, "hp: 10"),
    "second.before: first": plays("{pass: 1 h}", "trail: [2, 1]"),
    "spend.do: coins = 7": plays("{do: spend}", "coins: 7, hp: 10", "coins: 1"),
    "spend.requires: might > 0": plays("{do: spend}", "coins: -1", "resting: yes"),
    "earn.requires: resting": plays("{do: earn, refused: yes}", "coins: 0"),
    "stop_when: hp < 10": plays("{pass: 9 h, dice: [2]}", "hp: 9"),
}

PREVIOUS = {
    "units.bell.aliases: [previous, chimes]": gives("1 chimes + 1 bells: 1 h"),
    "units.pace.aliases: [previous, paces]": gives("1 paces: 3 ft"),
    "units.pace: previous": gives("1 pace: 3 ft"),
    "might.default: previous + 1": gives("might: 4"),
    "might.max: previous * 2": gives("might: 18", "might: 18"),
    "might.aliases: [previous, brawn]": plays("{set: {MI: 2}}", "might: 2", "brawn: 1"),
    "air.default: previous + 9 °F": gives("air: 15 °C"),
    "stance.type: [previous, kneeling]": plays(
        "{set: {stance: prone}}", "stance: prone", "stance: kneeling"
    ),
    "motto.default: previous": gives("motto: Hold fast"),
    "packed.default: [key, previous]": gives("packed: [key, rope]"),
    "packed.default: previous + [key]": gives("packed: [rope, key]"),
    "hp.start: previous + might": gives("hp: 13"),
    "walked.rate: previous * 3": plays("{pass: 2 s}", "walked: 6 ft"),
    "kit.rows.rope: {weight: previous + 1 lb}": gives("kit.rope.weight: 5 lb"),
    "kit.columns.bulk.default: previous + 1": gives("kit.key.bulk: 2"),
    "packs.rows.small.holds: if resting then key else previous": gives(
        "packs.small.holds: long rope"
    ),
    "slope.rows.from 2.5: previous * 10": gives("slope(3): 20"),
    "grid.rows.1.5.otherwise: previous + 1": gives("'grid(1.5, 0)': 151"),
    "finds.roll: 7 - previous": rolls("finds()", [1], "bones"),
    "finds.rows.1-3: previous": rolls("finds()", [1], "dust"),
    "reach: previous * 2": gives("reach: 8"),
    "reach: Previous * previous": gives("reach: 16"),
    "speed.min: previous + 20 ft": gives("speed: 20 ft"),
    "scaled: previous + n": gives("scaled(5): 15"),
    "spares: [0, previous, 3]": gives("spares: [0, 1, 2, 3]"),
    "bold.when: previous or resting": gives("bold: yes", "resting: yes"),
    "bold.add.reach: previous + 1": gives("reach: 9", "might: 5"),
    "hasted.lasts: previous * 2": plays("{set: {hasted: yes}}, {pass: 119 s}", "hasted: yes"),
    "strain.levels.1-4.add.nerve: previous - 1": gives("nerve: 3", "strain: 4"),
    "attempt.roll: previous + 1": rolls("attempt(10)", [9], "success"),
    "attempt.target: previous + 1": rolls("attempt(10)", [10], "failure"),
    "attempt.outcomes.fumble: previous or roll == 13": rolls("attempt(10)", [13], "fumble"),
    "attempt.outcomes.failure: previous": rolls("attempt(10)", [2], "failure"),
    "contest.roll.mine: previous + 1": rolls("contest()", [3, 3], "won"),
    "toil.every: previous / 2": plays("{pass: 1 h, dice: [2]}", "hp: 9"),
    "toil.while: previous and might < 3": plays("{pass: 9 h}", "hp: 10"),
    "toil.check: previous": toil(9, "hp: 9"),
    'toil.then.failure: [previous, say "Ow", previous]': toil(2, "hp: 8"),
    "toil.then.failure: if might > 5 then previous else coins += 1": toil(2, "hp: 10, coins: 1"),
    "spend.do: if might == 3 then previous": plays("{do: spend}", "coins: 0, hp: 11", "coins: 1"),
    "spend.do: {if: might == 3, then: [previous, hp += 1]}": plays(
        "{do: spend}", "hp: 12", "coins: 1"
    ),
    "spend.requires: [previous, hp < 10]": plays(
        f"{REFUSED}, {{set: {{hp: 5, coins: 0}}}}, {REFUSED}", "hp: 5", "coins: 1"
    ),
    "spend.requires: previous or hp == 5": plays(
        f"{REFUSED}, {{set: {{hp: 5}}}}, {{do: spend}}", "hp: 6", "coins: 1, resting: yes"
    ),
    "stop_when: previous and not resting": plays("{do: earn}", "coins: 1", "hp: 0, resting: yes"),
    "stop_when: [previous, coins == 1]": plays(
        "{do: earn}, {do: earn, refused: yes}, {set: {coins: 0, hp: 0}}, {do: earn, refused: yes}",
        "coins: 0",
    ),
    # Where the base left the place out, it is the field's default.
    "coins.start: previous + 2": gives("coins: 2"),
    "trail.start: [previous, 5]": gives("trail: [5]"),
    "strain.start: previous + 1": gives("strain: 1"),
    "walked.while: previous and not resting": plays("{pass: 2 s}", "walked: 2 ft"),
    "kit.rows.key.bulk: previous + 10": gives("kit.key.bulk: 11"),
    "kit.rows.long rope.bulk: previous + 10": gives("kit.long_rope.bulk: 12"),
    "kit.rows.key.label: previous": gives("kit.key.label: plain"),
    "watched.when: previous and might == 3": gives("watched: yes"),
    "watched.add.nerve: previous + 1": gives("nerve: 11"),
    "watched.multiply.nerve: previous * 3": gives("nerve: 30"),
    "strain.when: previous and might == 3": gives("nerve: 9", "strain: 1"),
    "strain.levels.2.do: [previous, coins += 1]": plays("{set: {strain: 3}}", "coins: 1"),
    "first.while: previous and might == 3": plays("{pass: 1 h}", "trail: [1, 2]"),
    "toil.on_break: previous": toil(2, "hp: 9"),
    "toil.then.success: [previous, coins += 1]": toil(20, "hp: 10, coins: 1"),
    "toil.then.fumble: [previous, coins += 1]": toil(1, "hp: 9, coins: 1"),
    "earn.requires: [previous, might == 3]": plays("{do: earn}", "coins: 1"),
    "earn.requires: previous and might == 3": plays("{do: earn}", "coins: 1"),
    "earn.hidden: previous": plays("{do: earn}", "coins: 1"),
}


@pytest.mark.parametrize("change", [*CHANGES, *PREVIOUS])
def test_change(change):
    holds((CHANGES | PREVIOUS)[change], f"change:\n  {change}")


CRIT = "attempt.outcomes.feat: {when: roll >= 19, like: success}"

ALTERATIONS = {
    "add: {kit.rows.tent: {weight: 9 lb}}": gives("kit.tent.bulk: 1, count(kit): 5"),
    "add: {kit.rows: {tent: {like: rope}, pole: {like: tent}}}": gives("kit.pole.weight: 4 lb"),
    "add: {kit: {rows: {tent: {like: rope}}}}": gives("kit.tent.bulk: 2"),
    "add: {kit.rows.key.bulk: 4}": gives("kit.key.bulk: 4"),
    "add: {kit.columns.cost: {type: lb, default: 2}}": gives("kit.key.cost: 2 lb"),
    "add: {gale.columns.loud: flag}\n"
    "change: {gale.rows: {below 10: {loud: no}, from 10: {loud: yes}}}": gives(
        "gale(10 mph).loud: yes"
    ),
    "add: {slope.rows.from 2.25: 7}": gives("slope(2.2): 1, slope(2.25): 7, slope(2.5): 2"),
    "add: {slope.rows.below -1.5: 7}": gives("slope(-2): 7, slope(-1.5): 0"),
    "add: {gale.rows.from 12.5 mph: {push: 2}}": gives(
        "gale(12 mph).push: 1, gale(13 mph).push: 2"
    ),
    "add: {grid.rows.1.6: 16}": gives("'grid(1, 6)': 16"),
    "add: {grid.rows.2.5: {otherwise: 25}}": gives("'grid(2.5, 6)': 25"),
    "add: {grid.rows: {1.25: {otherwise: 12}}}": gives("'grid(1.25, 6)': 12"),
    "add: {finds.rows.7-8: gold}\nchange: {finds.roll: d8}": rolls("finds()", [8], "gold"),
    "add: {strain.levels.5: {add: {nerve: -4}}}": gives("nerve: 3", "strain: 5"),
    "add: {strain.levels.5-6: {add: {nerve: -2}}}": gives("nerve: 3", "strain: 6"),
    "add: {bold.add.nerve: 1, reach.max: 7}": gives("nerve: 11, reach: 7", "might: 5"),
    "add: {toil.then.success: coins += 1}": toil(10, "coins: 1"),
    "add: {scaled.given.plus: {type: integer, default: 1}}\n"
    "change: {scaled: previous + plus}": gives("scaled(2): 5"),
    "add: {contest.roll.luck: d4}": rolls("contest()", [2, 1, 4], "won"),
    # An added outcome is tried first, and is followed as the one that it is like.
    f"add: {{{CRIT}}}": rolls("attempt(10)", [19], "feat"),
    "add: {attempt.outcomes.jinx: {when: roll == 13, like: fumble}}": toil(13, "hp: 9"),
    f"add: {{{CRIT}, attempt.outcomes.peak: {{when: roll == 20, like: feat}}}}": rolls(
        "attempt(10)", [20], "feat"
    ),
    "remove: first": plays("{pass: 1 h}", "trail: [2]"),
    "remove: [bold, hasted, spend, contest, finds, spares, wary, walked, units.pace]": gives(
        "reach: 6", "might: 5"
    ),
    "remove: kit.rows.key": gives("count(kit): 3"),
    "remove: kit.rows.rope.bulk": gives("kit.rope.bulk: 1"),
    "remove: kit.columns.bulk": gives("kit.rope.weight: 4 lb"),
    "remove: slope.rows.from 2.5": gives("slope(3): 1"),
    "remove: grid.rows.1.5": gives("'grid(1, 5)': 10, 'grid(1.5, 5)': 155"),
    "remove: key.max\nchange: {key: 20}": gives("key: 20"),
    "remove: strain.levels.3-4\nchange: {toil.then.failure: strain += 9}": toil(2, "strain: 2"),
    "remove: strain.levels.2.add.nerve": gives("nerve: 8", "strain: 3"),
    "remove: attempt.outcomes.fumble": rolls("attempt(1)", [1], "success"),
    "remove: toil.then.failure": toil(2, "hp: 10"),
    "remove: toil.while": toil(2, "hp: 9", "resting: yes"),
    "remove: spend.requires": plays("{do: spend}", "coins: -1"),
    "remove: stop_when": plays("{do: earn}", "coins: 1", "hp: 0"),
    "remove: first.after\nchange: {first.every: 30 min}": plays("{pass: 1 h}", "trail: [1, 1, 2]"),
    # Remove, add and change happen in that order, however the file has them.
    "change: {kit.rows.key.bulk: previous * 2}\nadd: {kit.rows.key: {weight: 3 lb, bulk: 4}}\n"
    "remove: kit.rows.key": gives("kit.key.bulk: 8"),
    # What is put back keeps its place.
    "remove: first\ntriggers: {first: {after: 1 h, do: trail += 9}}": plays(
        "{pass: 1 h}", "trail: [9, 2]"
    ),
    "remove: nerve\ninputs: {nerve: {type: integer, default: 4}}": gives("nerve: 3", "strain: 1"),
    "remove: units.pace\nunits: {pace: 1 m}": gives("1 pace: 1 m"),
    "remove: kit.rows.rope\nadd: {kit.rows.tent: {like: key}, kit.rows.rope: {like: key}}": gives(
        "'shift(kit.rope, 1)': long rope, 'shift(kit.rope, 9)': tent"
    ),
    "remove: attempt.outcomes.success\nadd: {attempt.outcomes.success: roll > 0}": rolls(
        "attempt(10)", [1], "fumble"
    ),
    f"remove: attempt.outcomes.success\nadd: {{{CRIT}, attempt.outcomes.success: roll > 1}}": rolls(
        "attempt(10)", [20], "feat"
    ),
    "remove: strain.levels.2\nadd: {strain.levels.2: {}}": gives("nerve: 8", "strain: 3"),
    "stop_when: coins == 1": plays("{do: earn}, {do: earn, refused: yes}", "coins: 1"),
}


@pytest.mark.parametrize("house", ALTERATIONS)
def test_add_and_remove(house):
    holds(ALTERATIONS[house], house)


@pytest.mark.parametrize(
    ("houses", "example"),
    [
        (["change: {reach: previous * 2}", "change: {reach: previous + 1}"], gives("reach: 9")),
        (["change: {reach: previous + 1}", "change: {reach: previous * 2}"], gives("reach: 10")),
        (["change: {reach: previous * 2}", "change: {reach: 1}"], gives("reach: 1")),
        (["change: {reach: previous * 2}", "change: {might.default: 1}"], gives("reach: 4")),
        (["change: {reach: previous + 1}"] * 12, gives("reach: 16")),
        (["rules: {own: 1}", "change: {own: previous + 1}"], gives("own: 2")),
        (["remove: first", "rules: {first: 1}"], gives("first: 1")),
        (
            [
                "change: {first.do: [previous, trail += 3]}",
                "change: {first.do: [trail += 4, previous]}",
            ],
            plays("{pass: 1 h}", "trail: [4, 1, 3, 2]"),
        ),
        (
            [
                "change: {toil.then.fumble: [previous, hp -= 2]}",
                "change: {toil.then.failure: hp -= 4}",
            ],
            toil(1, "hp: 4"),
        ),
        (
            [
                "add: {strain.levels.5-6: {add: {nerve: -1}}}",
                "change: {strain.levels.6.add.nerve: 0}",
            ],
            gives("nerve: 6", "strain: 6"),
        ),
        (
            [f"add: {{{CRIT}}}", "add: {attempt.outcomes.peak: {when: roll == 20, like: feat}}"],
            rolls("attempt(10)", [20], "peak"),
        ),
    ],
)
def test_house_rules_stack(houses, example):
    holds(example, *houses)


@pytest.mark.parametrize(
    ("house", "key", "expected"),
    [
        ("show: coins", "show", ["hp", "strain", "coins"]),
        ("change: {show: coins}", "show", ["coins"]),
        ("change: {show: [coins, previous]}", "show", ["coins", "hp", "strain"]),
        ("remove: show\nshow: coins", "show", ["coins"]),
        ("remove: [strain, pause_when]", "show", ["hp"]),
        ("remove: hp\nstate: {hp: integer}", "show", ["hp", "strain"]),
        ("remove: pause_when", "pause_when", []),
        (
            "change: {pause_when: [previous, wary]}",
            "pause_when",
            ["strain == 4", "hp == 1", "wary"],
        ),
        (
            "change: {pause_when: previous and resting}",
            "pause_when",
            ["((strain == 4) or (hp == 1)) and resting"],
        ),
    ],
)
def test_what_is_shown_and_what_pauses(house, key, expected):
    assert load(house).describe()[key] == expected


@pytest.mark.parametrize(
    ("house", "code", "underlined", "advice"),
    [
        ("rules: {reach: 1}", "defined-twice", "reach", "`change`"),
        ("state: {Reach: flag}", "defined-twice", "Reach", "remove: Reach"),
        ("units: {pace: 1 m}", "defined-twice", "pace", "`change`"),
        ("change: {raech: 1}", "unknown-path", "raech", "`reach`"),
        ("change: {rules.reach: 1}", "unknown-path", "rules", "leave out `rules`"),
        ("change: {MI.default: 1}", "unknown-path", "MI", "`might`"),
        ("change: {pace: 1 m}", "unknown-path", "pace", "`units.pace`"),
        ("change: {kit.rope.bulk: 1}", "unknown-path", "rope", "`kit.rows.rope`"),
        ("change: {strain.2.name: A}", "unknown-path", "2", "`strain.levels.2`"),
        ("change: {kit.rows.tent: {bulk: 1}}", "unknown-path", "tent", "`add`"),
        ("change: {kit.rows.tent: {}}", "unknown-path", "tent", "`add`"),
        ("change: {slope.rows.from 2.6: 1}", "unknown-path", "from 2.6", "`from 2.5`"),
        ("change: {strain.levels.4-5.name: A}", "unknown-path", "4-5", "`add`"),
        ("change: {attempt.outcomes.feat: yes}", "unknown-path", "feat", "`add`"),
        ("change: {kit.columns.cost: lb}", "unknown-path", "cost", "`add`"),
        ("change: {spend.do.1: hp = 1}", "unknown-path", "do", "`previous`"),
        ("change: {bold.add.raech: previous}", "unknown-name", "raech", "`reach`"),
        ("change: {kit.rows.key.lable: previous}", "unknown-column", "lable", "`label`"),
        ("change: {toil.then.falure: []}", "unknown-outcome", "falure", "`failure`"),
        ("change: {kit.rows.rope.weight: 40}", "missing-unit", "40", "40 lb"),
        ("change: {air.default: 0}", "missing-unit", "0", "0 °C"),
        ("add: {gale.rows.from 20: {push: 2}}", "missing-unit", "20", "20 mph"),
        ("change: {might: 4}", "wrong-shape", "4", "`might.default: 4`"),
        ("change: {hp: previous * 2}", "wrong-shape", "previous * 2", "`hp.start: previous * 2`"),
        ("change: {toil: 1 h}", "wrong-shape", "1 h", "{every: …}"),
        ("change: {show: {hp: yes}}", "wrong-shape", "{hp: yes}", ""),
        ("change: {reach.max: previous + 1}", "no-previous", "previous", ""),
        ("rules: {own: previous}", "no-previous", "previous", "`change`"),
        ("add: {bold.add.nerve: previous}", "no-previous", "previous", "`change`"),
        ("add: {kit.rows.Rope: {weight: 1 lb}}", "already-exists", "Rope", "`change`"),
        ("add: {strain.levels.2: {}}", "already-exists", "2", "`change`"),
        ("add: {strain.levels.4-5: {}}", "already-exists", "4-5", "`change`"),
        ("add: {spend.do: hp = 1}", "already-exists", "do", "[previous, …]"),
        ("add: {own: 1}", "unknown-path", "own", "section"),
        ("add: {units.league: 3 mi}", "unknown-path", "league", "`units`"),
        ("add: {show: coins}", "unknown-path", "show", "of its own"),
        ("add: {attempt.outcomes.feat: roll == 20}", "missing-key", "feat", "like: failure"),
        ("remove: third", "unknown-path", "third", ""),
        ("remove: reach.max", "unknown-path", "max", "left out"),
        ("remove: toil.then.success", "unknown-path", "success", "`failure`"),
        ("remove: show.hp", "unknown-path", "show", "`change`"),
        ("remove: first\nchange: {first.after: 1 s}", "unknown-path", "first", "removed already"),
    ],
)
def test_a_mistake_is_underlined_once_with_advice(house, code, underlined, advice):
    (error,) = errors(house)
    place = error.to_json()
    line = house.splitlines()[error.line - 1]
    assert (error.code, error.file) == (code, "house1.yaml")
    assert line[error.column - 1 : place["end_column"] - 1] == underlined
    assert advice in f"{error.message} {error.hint}"


HARMLESS = "change:\n  key: 1\n  slope.rows.from 10: 4\n"


@pytest.mark.parametrize(
    ("house", "line"),
    [
        ("remove:\n  - first\n  - nerve\n  - second", 3),
        ("remove:\n  - first\n  - attempt.outcomes.success\n  - kit.rows.rope", 4),
        ("remove:\n  - first\n  - attempt.outcomes.failure", 3),
        ("remove:\n  - first\n  - strain.levels.2", 3),
        ("remove:\n  - first\n  - finds.rows.1-3", 3),
        ("remove:\n  - first\n  - speed.is", 3),
        ("remove:\n  - first\n  - attempt.target", 3),
        ("remove:\n  - first\n  - contest.roll.theirs", 3),
        (f"{HARMLESS}  nerve: resting", 4),
        (f"{HARMLESS}  air.type: °F", 4),
        (f"{HARMLESS}  might.max: 2", 4),
        (f"{HARMLESS}  finds.roll: d8", 4),
        (f"{HARMLESS}  first.every: 1 h", 4),
        (f"{HARMLESS}  reach: if bold then reach else 1", 4),
        (f"{HARMLESS}  watched.add.might: reach", 4),
        (f"{HARMLESS}  nerve: d6\n  bold.when: nerve > 1", 5),
        (f"{HARMLESS}add:\n  kit.columns.cost: integer", 5),
        (f"{HARMLESS}add:\n  attempt.given.edge: integer", 5),
        (f"{HARMLESS}add:\n  finds.rows.3-4: ash", 5),
        (f"{HARMLESS}add:\n  strain.levels.5: {{nmae: Done}}", 5),
    ],
)
def test_an_error_points_at_the_line_that_caused_it(house, line):
    bystanders = "change: {spares: [3]}", "change: {motto.default: Onward}"
    found = errors(bystanders[0], house, bystanders[1])
    assert {(one.file, one.line) for one in found} == {("house2.yaml", line)}


def test_an_error_that_shows_in_a_base_names_that_place_too():
    (error,) = errors("remove: kit.rows.long rope")
    line = KEEP.splitlines().index("    rows: {small: {holds: long rope}}") + 1
    assert [(one["file"], one["line"]) for one in error.to_json()["related"]] == [
        ("keep.yaml", line)
    ]


def test_a_base_keeps_the_blame_for_its_own_error():
    (error,) = errors("rules: {own: nothing}", "change: {reach: 1}")
    assert (error.file, error.line) == ("house1.yaml", 1)


def test_explain_names_the_file_that_each_part_came_from():
    rules = load(
        "change:\n  reach: previous + kit.rope.bulk + kit.key.bulk",
        "change:\n  kit.rows.rope.bulk: 5\n  might.default: 6\n  bold.add.reach: 3",
    )
    found, pending = set(), [rules.explain("reach")]
    while pending:
        part = pending.pop()
        found.add((part.to_json()["value"], part.file, part.line))
        pending += part.parts

    def in_keep(start):
        lines = enumerate(KEEP.splitlines(), 1)
        return "keep.yaml", next(n for n, line in lines if line.strip().startswith(start))

    assert found >= {
        (13, "house1.yaml", 2),
        (7, *in_keep("reach:")),
        (1, *in_keep("columns: {weight")),
        (5, "house2.yaml", 2),
        (6, "house2.yaml", 3),
        (3, "house2.yaml", 4),
    }


def test_explain_goes_back_through_each_previous():
    text = str(
        load("change: {nerve: previous * 2}", "change: {nerve: previous + 1}").explain("nerve")
    )
    for value, file in ((21, "house2"), (20, "house1"), (10, "keep")):
        assert re.search(rf"= {value}\b.*\[{file}\.yaml:", text), text
