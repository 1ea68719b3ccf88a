"""House rules for weights, listed rows, columns of state, item clocks and `from`."""

from fractions import Fraction

import pytest

import rulewright
from rulewright.edits import operations
from tests.support.refusals import assert_one, cases, unmarked

BASE = """\
name: base
state:
  pack: {type: list of gear, start: [2 × torch]}
  chest: {type: list of gear, start: [torch]}
tables:
  gear:
    columns:
      hours: h
      most: {type: integer, default: 5}
      wear: {type: integer, default: 0, state: yes, max: 3}
    rows:
      torch: {hours: 1}
  sky:
    type: text
    weights: {clear: 5, light rain: 2, snow: 1}
  met:
    type: text
    rows: [wolves, bandits]
  purse:
    type: lb
    rows: [1, 2]
  woe:
    roll: d4
    type: text
    rows:
      1, 3: rain
      2: mud
      4: '{woe()} at night'
  haul:
    roll: d2
    type: integer
    rows: {1: 1, 2: 10 + haul()}
triggers:
  burn:
    for: item in pack
    after: item.hours
    do: pack -= item
actions:
  fray:
    given: {item: {type: gear, from: pack}, by: integer}
    do: item.wear += by
"""
HEAD = "name: ours\nextends: base\n"


def house(*texts):
    """Each text extends the one before it."""
    names = ["base", *(f"h{n}" for n in range(len(texts)))]
    files = (f"name: {names[n + 1]}\nextends: {names[n]}\n{text}" for n, text in enumerate(texts))
    rules = rulewright.loads(BASE, *files)
    assert not rules.warnings
    return rules


def joined(rules):
    game = rules.start(1)
    game.join("Ada")
    return game


def rolled(rules, formula, *dice):
    return joined(rules).roll(formula, dice=list(dice))[-1].details["value"]


def faces(rules, table):
    """What each face of the table's die gives, by its exact odds."""
    return joined(rules).odds(f"{table}()")


@pytest.mark.parametrize(
    ("texts", "weights"),
    [
        (
            ["change: {sky.weights.light rain: previous * 2}"],
            {"clear": 5, "light rain": 4, "snow": 1},
        ),
        (
            ["change: {sky.weights: {snow: previous + 1}}"] * 2,
            {"clear": 5, "light rain": 2, "snow": 3},
        ),
        (["change: {sky.weights.snow: 0}"], {"clear": 5, "light rain": 2}),
        (["remove: sky.weights.clear"], {"light rain": 2, "snow": 1}),
        (["add: {sky.weights.Fog: 3}"], {"clear": 5, "light rain": 2, "snow": 1, "Fog": 3}),
        (
            ["add: {sky.weights: {St. Elmo: 1}}"],
            {"clear": 5, "light rain": 2, "snow": 1, "St. Elmo": 1},
        ),
        (
            ["add: {sky.weights.1.5 feet of snow: 1}"],
            {"clear": 5, "light rain": 2, "snow": 1, "1.5 feet of snow": 1},
        ),
        (["remove: sky.weights\nchange: {sky.rows: [sun, hail]}"], {"sun": 1, "hail": 1}),
    ],
)
def test_a_weight_is_a_place_of_its_own(texts, weights):
    rules, total = house(*texts), sum(weights.values())
    assert faces(rules, "sky") == {row: Fraction(n, total) for row, n in weights.items()}
    in_order = [row for row, weight in weights.items() for _ in range(weight)]
    assert [rolled(rules, "sky()", face + 1) for face in range(total)] == in_order


@pytest.mark.parametrize(
    ("texts", "rows"),
    [
        (["change: {met.rows: [a bear]}"], ["a bear"]),
        (["change: {met.rows: previous}"], ["wolves", "bandits"]),
        (
            ["change: {met.rows: [the previous king, previous]}"],
            ["the previous king", "wolves", "bandits"],
        ),
        (["change: {met.rows: [previous, previous]}"], ["wolves", "bandits"] * 2),
        (["change: {met.rows: [previous, imps]}"] * 2, ["wolves", "bandits", "imps", "imps"]),
        (["change: {met.rows: [previous, '{met()}, asleep']}"], ["wolves", "bandits"]),
    ],
)
def test_listed_rows_are_replaced_whole_and_take_previous(texts, rows):
    rules = house(*texts)
    assert [rolled(rules, f"met({n + 1})") for n in range(len(rows))] == rows
    assert {row.removesuffix(", asleep") for row in faces(rules, "met")} == set(rows)


def test_listed_rows_keep_the_unit_that_their_own_file_gave_them():
    rules = house("change: {purse.rows: [previous, 16 oz]}")
    assert [rules.evaluate(f"purse({n}) as lb") for n in (1, 2, 3)] == [1, 2, 1]


def test_previous_in_a_row_that_rolls_again_still_misses_that_row():
    rules = house("change: {woe.rows.4: '{previous}, alone', haul.rows.2: previous + haul()}")
    assert rolled(rules, "woe()", 4, 4, 2) == "mud at night, alone"
    assert rolled(rules, "haul()", 2, 2, 1, 2, 1) == 12


def test_a_house_rule_makes_a_row_roll_again_or_stop_doing_so():
    rules = house("change: {woe.rows.2: '{previous} and {woe()}', woe.rows.4: frost}")
    assert rolled(rules, "woe()", 2, 2, 4) == "mud and frost"


def test_a_band_with_commas_is_one_row():
    rules = house("change:\n  woe.rows.1, 3: sleet")
    assert [rolled(rules, "woe()", face) for face in (1, 2, 3)] == ["sleet", "mud", "sleet"]


def test_a_column_is_made_state():
    game = joined(
        house(
            "change: {gear.columns.hours.state: yes}\n"
            "actions: {trim: {do: 'pack[2].hours += 30 min'}}"
        )
    )
    game.do("trim")
    assert [due.seconds for due in game.upcoming] == [3600, 5400]


def test_a_table_without_state_gains_a_column_of_it():
    rules = rulewright.loads(
        "name: base\ninputs: {kit: {type: list of gear, default: [rope, {like: rope}]}}\n"
        "tables: {gear: {columns: {bulk: integer}, rows: {rope: {bulk: 1}}}}",
        HEAD + "add: {gear.columns.wet: {type: flag, default: no, state: yes}}\n"
        "actions: {wade: {do: 'kit[2].wet = yes'}}",
    )
    game = joined(rules)
    game.do("wade")
    assert game["Ada"]["[x.wet for x in kit]"] == [False, True]


@pytest.mark.parametrize(
    ("text", "by", "wear"),
    [
        ("change: {gear.columns.wear.max: previous + 1}", 9, 4),
        ("change: {gear.columns.wear.max: most}", 9, 5),
        ("change: {gear.columns.wear.min: -2}", -9, -2),
        ("remove: gear.columns.wear.max", 9, 9),
    ],
)
def test_a_columns_bounds_are_changed(text, by, wear):
    game = joined(house(text))
    game.do("fray", {"item": "torch", "by": by})
    assert game["Ada"]["pack[1].wear"] == wear


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("change: {burn.for: item in chest, burn.do: chest -= item}", [2, 0]),
        ("change: {burn.for: item in pack if item.wear > 0}", [1, 1]),
        ("change: {burn.after: previous * (1 + item.wear)}", [1, 1]),
        ("change: {burn.do: [previous, chest += item]}", [0, 3]),
        ("change: {burn.while: previous and item.wear == 0}", [1, 1]),
    ],
)
def test_a_trigger_for_each_item_is_changed(text, left):
    game = joined(house(text))
    game.do("fray", {"item": "torch", "by": 1})
    game.advance("1 h")
    assert game["Ada"]["[count(pack), count(chest)]"] == left


@pytest.mark.parametrize(
    ("source", "worn"),
    [("chest", [0, 0, 1]), ("chest + previous", [0, 0, 1]), ("previous + chest", [1, 0, 0])],
)
def test_a_parameter_takes_from_another_list(source, worn):
    game = joined(house(f"change: {{fray.given.item.from: {source}}}"))
    game.do("fray", {"item": "torch", "by": 1})
    assert game["Ada"]["[x.wear for x in pack + chest]"] == worn


@cases(
    ("change: {sky.weights.»snwo: 2}", "unknown-path", "Did you mean `snow`?"),
    ("change: {sky.weights.snow: »previous - 2}", "bad-value", "0 or more"),
    ("change: {met.»rows.wolves: imps}", "unknown-path", "replaced whole"),
    ("add: {met.»rows: [imps]}", "already-exists", "`[previous, …]`"),
    ("change: {met.rows: »imps}", "wrong-shape", "Write `[imps]`"),
    ("change: {purse.rows: [previous, »3]}", "missing-unit", "3 lb"),
    ("change: {met.rows: ['»{met()}']}", "loop", "without end"),
    ("change: {haul.rows.»1: haul()}", "loop", "without end"),
    ("change: {gear.columns.wear.»min: 1}", "out-of-bounds", "This breaks `base`"),
    ("change: {gear.columns.most.»max: 9}", "conflicting-keys", "Add `state: yes`"),
    ("remove: fray.given.item.»from", "not-held", "This breaks `base`"),
    ("change: {fray.given.item.»from: gear}", "not-held", "This breaks `base`"),
    ("change: {burn.for: item in »gear}", "wrong-type", "list of items with state"),
    ("change: {burn.for: »previous if item.wear > 0}", "syntax", "Write it out whole"),
)
def test_an_error_is_on_the_house_rules_line(marked, code, words):
    with pytest.raises(rulewright.RulesError) as caught:
        rulewright.loads(BASE, HEAD + unmarked(marked))
    assert_one(caught.value.diagnostics, HEAD + marked, code, words)


def test_each_use_of_a_column_that_is_state_no_longer_is_blamed_on_that_line():
    with pytest.raises(rulewright.RulesError) as caught:
        rulewright.loads(BASE, HEAD + "remove: gear.columns.wear.state")
    found = {(one.code, one.line, one.column) for one in caught.value.diagnostics}
    assert found == {(code, 3, 27) for code in ("wrong-type", "conflicting-keys", "wrong-section")}


def test_two_house_rules_conflict_only_over_the_same_weight():
    def both(first, second):
        files = (
            f"name: h{n}\nextends: base\nchange: {{{x}}}" for n, x in enumerate((first, second))
        )
        return rulewright.loads(BASE, *files)

    assert faces(both("sky.weights.snow: 3", "sky.weights.clear: 1"), "sky")["snow"] == Fraction(
        1, 2
    )
    assert len(faces(both("met.rows: [previous, a]", "met.rows: [previous, b]"), "met")) == 4
    for clash in ("sky.weights.snow: 3", "met.rows: [imps]"):
        with pytest.raises(rulewright.RulesError, match="both alter"):
            both(clash, clash)


CHANGES = [
    (("sky", "weights", "light rain"), "previous + 1", "2", "2 + 1"),
    (("met", "rows"), ["previous", "imps"], ["wolves", "bandits"], ["wolves", "bandits", "imps"]),
    (("woe", "rows", "1, 3"), "sleet", "rain", "sleet"),
    (("gear", "columns", "most", "state"), "yes", None, "yes"),
    (("gear", "columns", "wear", "max"), "most", "3", "most"),
    (("burn", "for"), "item in pack if yes", "item in pack", "item in pack if yes"),
    (("fray", "given", "item", "from"), "previous + chest", "pack", "pack + chest"),
]


@pytest.mark.parametrize("start", [HEAD, HEAD + "change: {burn.after: 2 h}\n"])
@pytest.mark.parametrize(("path", "value", "before", "after"), CHANGES)
def test_an_edit_writes_the_path_and_diff_shows_it(start, path, value, before, after):
    text = operations.change(start, path, value)
    assert operations.written(text, path) == value
    files = rulewright.RulesText(BASE), rulewright.RulesText(text)
    found = rulewright.diff(*files)["changes"][-1]
    assert (found["path"], found["before"], found["after"]) == (".".join(path), before, after)
    assert operations.withdraw(text, path) == start


@pytest.mark.parametrize("start", [HEAD, BASE], ids=["house rule", "own table"])
def test_edits_add_and_remove_weights(start):
    text = operations.add(start, ("sky", "weights", "fog"), "1")
    text = operations.remove(text, ("sky", "weights", "clear"))
    rules = rulewright.loads(*([BASE] if start is HEAD else []), text)
    assert [rolled(rules, "sky()", face) for face in (2, 3, 4)] == ["light rain", "snow", "fog"]
