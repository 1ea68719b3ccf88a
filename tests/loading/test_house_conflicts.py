"""The order in which rulesets load, what conflicts, and each way to settle it."""

import pytest

import rulewright
from rulewright import RulesText

BASE = """\
name: base
show: tally
units: {pace: 3 ft}
state: {tally: integer, trail: list of integer}
tables:
  kit:
    columns: {bulk: integer, cost: {type: integer, default: 0}, label: {type: text, default: plain}}
    rows: {rope: {bulk: 1}, pole: {bulk: 2}}
rules:
  reach: 10
  nerve: 10
effects:
  bold: {add: {nerve: 1}}
tracks:
  strain: {levels: {1-3: {add: {nerve: -1}}}}
triggers:
  tick: {every: 1 h, do: tally += 1}
"""


def ruleset(name, text="", extends="base"):
    """Its own text starts at line 1."""
    heading = f"name: {name}\nextends: {extends}\n" if extends else f"name: {name}\n"
    return RulesText(f"{text}\n{heading}", f"{name}.yaml")


def load(*rulesets):
    return rulewright.load(RulesText(BASE, "base.yaml"), *rulesets)


def errors(*rulesets):
    with pytest.raises(rulewright.RulesError) as caught:
        load(*rulesets)
    return caught.value.diagnostics


def digit(name, number, extends="base"):
    return ruleset(name, f"change: {{reach: previous * 10 + {number}}}", extends)


def test_rulesets_given_together_load_in_that_order():
    a, b = digit("a", 1), digit("b", 2)
    assert load(a, b).evaluate("reach") == 1012
    assert load(b, a).evaluate("reach") == 1021
    assert load(ruleset("both", "", "[b, a]"), a, b).evaluate("reach") == 1021


def test_rulesets_load_depth_first_and_each_once():
    top = digit("top", 5, "[left, right, base]")
    others = digit("right", 4, "[shared, aside]"), digit("left", 2, "shared")
    rules = load(top, *others, digit("aside", 3), digit("shared", 1), top)
    assert rules.evaluate("reach") == 1012345
    names = [one["name"] for one in rules.describe()["rulesets"]]
    assert names == ["base", "shared", "left", "aside", "right", "top"]


def test_a_file_reached_by_two_paths_loads_once(tmp_path):
    (tmp_path / "more").mkdir()
    (tmp_path / "base.yaml").write_text(BASE)
    (tmp_path / "a.yaml").write_text(digit("a", 1, "./base.yaml").text)
    (tmp_path / "more/b.yaml").write_text(digit("b", 2, "../more/../a.yaml").text)
    assert rulewright.load(tmp_path / "more/b.yaml", tmp_path / "a.yaml").evaluate("reach") == 1012


def test_the_triggers_of_bases_fall_due_first():
    def marking(name, number, extends):
        return ruleset(
            name, f"triggers: {{{name}: {{after: 1 s, do: trail += {number}}}}}", extends
        )

    game = load(marking("c", 3, "[b, a]"), marking("a", 1, "base"), marking("b", 2, "base")).start()
    game.join("Ada")
    game.advance("1 s")
    assert game["Ada"]["trail"] == [2, 1, 3]


def test_a_ruleset_may_alter_what_was_loaded_before_it_without_extending_it():
    own, change = ruleset("a", "rules: {own: 1}"), ruleset("b", "change: {own: 2, reach: 3}", None)
    assert load(own, change).evaluate("own + reach") == 5
    assert [one.code for one in errors(change, own)] == ["unknown-path"]


def test_a_house_rule_on_its_own_is_told_to_extend_something():
    with pytest.raises(rulewright.RulesError, match="under `extends`"):
        rulewright.load(ruleset("a", "change: {reach: 3}", None))


def test_a_house_rule_does_not_inherit_examples():
    a = ruleset("a", "examples: {old: {expect: {reach: 10}}}")
    b = ruleset("b", "change: {reach: 1}\nexamples: {new: {expect: {reach: 1}}}", "a")
    report = rulewright.run_examples(b, house=[a, RulesText(BASE)])
    assert [(one.name, one.passed) for one in report.results] == [("new", True)]


REDEFINED = "remove: tick\ntriggers: {tick: {every: 2 h, do: tally += 2}}"
TENT = "add: {kit.rows.tent: {bulk: 3}}"

# Two house rules that conflict in either order, and a third that settles it.
RIVALS = [
    ("change: {reach: 1}", "change: {reach: 2}", "change: {reach: 3}"),
    ("change: {reach: 1}", "change: {Reach.is: 1}", "change: {reach: previous}"),
    ("change: {reach: 1}", "change: {reach: {is: 2}}", "remove: reach\nrules: {reach: 3}"),
    ("change: {reach.max: 1}", "add: {reach.max: 2}", "change: {reach.max: 3}"),
    ("change: {units.pace: 1 m}", "change: {units: {pace: 2 m}}", "change: {units.pace: 3 m}"),
    ("change: {show: reach}", "change: {show: nerve}", "change: {show: [reach, nerve]}"),
    ("remove: show", "change: {show: nerve}", "change: {show: reach}"),
    (
        "change: {kit.rows.rope.bulk: 5}",
        "change: {kit.rows: {rope: {bulk: 6}}}",
        "change: {kit.rows.rope: {bulk: 7}}",
    ),
    (
        "change: {strain.levels.1-2.add.nerve: -2}",
        "change: {strain.levels.2-3.add.nerve: -3}",
        "change: {strain.levels.2.add.nerve: 0}",
    ),
    (TENT, TENT, "change: {kit.rows.tent.bulk: 4}"),
    # The word in a text is only a word.
    (
        "change: {kit.rows.rope.label: the previous rope}",
        "change: {kit.rows.rope.label: a previous rope}",
        "change: {kit.rows.rope.label: rope}",
    ),
    (
        "change: {kit.rows.rope.text: the previous rope}",
        "change: {kit.rows.rope.text: a previous rope}",
        "change: {kit.rows.rope.text: rope}",
    ),
    (
        """change: {tick.do: 'say "previous"'}""",
        """change: {tick.do: 'say "the previous"'}""",
        "change: {tick.do: []}",
    ),
    # One place inside the other.
    (REDEFINED, "change: {tick.every: 3 h}", "change: {tick.every: 4 h}"),
    (REDEFINED, REDEFINED, "change: {tick.every: 4 h}"),
    ("remove: bold.add", "change: {bold.add.nerve: 2}", "change: {bold.add.nerve: 3}"),
    ("remove: tick", "change: {tick.every: 3 h}", "remove: tick"),
    ("remove: tick", "change: {tick.every: 3 h}", REDEFINED),
    ("remove: tick", "change: {tick.every: previous * 2}", REDEFINED.partition("\n")[2]),
    ("remove: tick", "remove: tick", "remove: tick"),
    ("remove: kit.rows.rope", "change: {kit.rows.rope.bulk: 5}", "remove: kit.rows.rope"),
    ("remove: kit.rows.rope", "change: {kit.rows.rope.bulk: 5}", "add: {kit.rows.rope: {bulk: 5}}"),
    ("remove: kit", TENT, "remove: kit"),
]


@pytest.mark.parametrize(("one", "other", "settlement"), RIVALS)
def test_a_conflict_shows_both_places_until_a_ruleset_over_both_settles_it(one, other, settlement):
    for first, later in ((one, other), (other, one)):
        a, b = ruleset("a", first), ruleset("b", later)
        (error,) = errors(a, b)
        assert (error.code, error.file, error.line) == ("conflict", "b.yaml", 1)
        assert [(one["file"], one["line"]) for one in error.to_json()["related"]] == [("a.yaml", 1)]
        load(a, b, ruleset("both", settlement, "[a, b]"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("change: {reach: 1}", "change: {reach.max: 5}"),
        ("change: {tick: {every: 2 h}}", "change: {tick: {do: tally += 2}}"),
        ("change: {kit.rows.rope: {bulk: 5}}", "change: {kit.rows.rope: {cost: 5}}"),
        ("change: {bold.add: {nerve: 2}}", "change: {bold.add: {reach: 2}}"),
        ("change: {strain.levels.1.add.nerve: 0}", "change: {strain.levels.2-3.add.nerve: -2}"),
        (TENT, "add: {kit.rows: {mat: {bulk: 1}}}"),
        (TENT, "remove: kit.rows.rope"),
        ("show: reach", "show: nerve"),
    ],
)
def test_neighbouring_places_do_not_conflict(one, other):
    a, b = ruleset("a", one), ruleset("b", other)
    assert not load(a, b).warnings
    assert not load(b, a).warnings


A, B = ruleset("a", "change: {reach: 1}"), ruleset("b", "change: {reach: 2}")


def test_previous_settles_a_conflict_only_in_the_later_one():
    doubled = ruleset("doubled", "change: {reach: previous * 2}")
    assert load(B, doubled).evaluate("reach") == 4
    assert [one.code for one in errors(doubled, B)] == ["conflict"]


def test_extending_the_other_settles_a_conflict_however_indirectly():
    later = ruleset("later", "change: {reach: 5}", "between")
    assert load(later, ruleset("between", "", "a"), A).evaluate("reach") == 5


def test_a_ruleset_over_both_has_the_last_word():
    assert load(A, B, ruleset("c", "change: {reach: 3}", "[a, b]")).evaluate("reach") == 3
    assert load(A, B, ruleset("c", "change: {reach: previous}", "[a, b]")).evaluate("reach") == 2


@pytest.mark.parametrize(
    "third",
    [
        ruleset("c", "", "[a, b]"),
        ruleset("c", "change: {reach.max: 3, nerve: 3}", "[a, b]"),
        ruleset("c", "change: {reach: previous + 1}", "b"),
        ruleset("c", "change: {reach: previous + 1}"),
    ],
)
def test_nothing_less_settles_it(third):
    assert [(one.code, one.file) for one in errors(A, B, third)] == [("conflict", "b.yaml")]


def test_what_the_base_has_cannot_be_added_over_a_rival_s_change():
    a = ruleset("a", "change: {kit.rows.rope.bulk: 5}")
    (error,) = errors(a, ruleset("b", "add: {kit.rows.rope: {bulk: 6}}"))
    assert error.code == "already-exists"


def test_two_house_rules_cannot_define_one_name():
    (error,) = errors(ruleset("a", "rules: {own: 1}"), ruleset("b", "rules: {own: 1}"))
    assert (error.code, error.file) == ("defined-twice", "b.yaml")
    assert error.to_json()["related"][0]["file"] == "a.yaml"


def test_what_breaks_only_together_is_laid_at_the_later_one():
    column = ruleset("column", "remove: kit.columns.cost")
    row = ruleset("row", "add: {kit.rows.tent: {bulk: 1}}\nrules: {price: kit.tent.cost}")
    for first, later in ((column, row), (row, column)):
        assert {one.file for one in errors(first, later)} == {later.file}
