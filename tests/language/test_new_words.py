"""What a ruleset itself calls by a built-in's name hides the built-in, with no warning."""

import pytest

import rulewright

WORDS = ["party", "me", "others", "nobody", "character", "now", "today", "time_of_day"]
WORDS += ["first", "pick", "faces", "to", "d10e", "left", "weights", "from", "e"]

# Each defines WORD as 7, or so that the formula beside it comes to 7.
DEFINITIONS = {
    "input": ("inputs: {WORD: {type: integer, default: 7}}", "WORD"),
    "state": ("state: {WORD: {type: integer, start: 7}}", "WORD"),
    "rule": ("rules: {WORD: 7}", "WORD"),
    "rule with a parameter": ("rules: {WORD: {given: {n: integer}, is: n + 1}}", "WORD(6)"),
    "effect": ("effects: {WORD: {when: yes}}", "if WORD then 7 else 0"),
    "track": ("tracks: {WORD: {start: 7, levels: {1-9: {}}}}", "WORD"),
    "trigger": ("triggers: {WORD: {every: 1 h, do: reset WORD}}", "WORD.count + 7"),
    "keyed table": ("tables: {WORD: {key: integer, type: integer, rows: {1: 7}}}", "WORD(1)"),
    "named table": (
        "tables: {WORD: {columns: {n: integer}, rows: {a: {n: 2}}}}\n"
        "inputs: {held: {type: WORD, default: a}, kept: {type: list of WORD, default: [a]}}",
        "held.n + WORD.a.n + count(WORD) + sum(item.n for item in kept)",
    ),
    "row": (
        "tables: {t: {columns: {n: integer}, rows: {a: {n: 0}, WORD: {n: 7}}}}\n"
        "inputs: {held: {type: t, default: WORD}}",
        "if held is WORD and WORD is held and held in [WORD] and WORD in t then t.WORD.n else 0",
    ),
    "choice": (
        "inputs: {mood: {type: [a, WORD], default: WORD}}",
        "if mood is WORD and WORD is mood and (if yes then WORD else a) is mood then 7 else 0",
    ),
    "unit": (
        "units: {WORD: 2 h}\ninputs: {wait: {type: WORD, default: 3}}",
        "(wait + 4 WORD) as WORD",
    ),
    "column": ("tables: {t: {columns: {WORD: integer}, rows: {a: {WORD: 7}}}}", "t.a.WORD"),
    "parameter": ("rules: {next: {given: {WORD: integer}, is: WORD + 1}}", "next(WORD = 6)"),
    "item of a for": ("", "sum(WORD for WORD in [3, 4])"),
}


def load(word, *texts):
    """Each text extends the one before it."""
    files = (
        f"name: r{n}\n" + (f"extends: r{n - 1}\n" if n else "") + text.replace("WORD", word)
        for n, text in enumerate(texts)
    )
    rules = rulewright.loads(*files)
    assert not rules.warnings
    return rules


def played(rules, action="go"):
    game = rules.start(1)
    game.join("Ada")
    game.do(action)
    return game["Ada"]


@pytest.mark.parametrize("word", WORDS)
@pytest.mark.parametrize("way", DEFINITIONS)
def test_a_name_hides_the_word_in_its_file_in_those_that_extend_it_and_in_questions(way, word):
    definition, formula = DEFINITIONS[way]
    rules = load(
        word,
        f"{definition}\nshow: '{formula}'",
        "title: between",
        f"show: later\nrules: {{later: '{formula}'}}",
    )
    game = rules.start(1)
    game.join("Ada")
    assert [*game.shared.summary.values(), *game["Ada"].summary.values()] == [7, 7]
    assert rules.evaluate(formula.replace("WORD", word)) == 7


@pytest.mark.parametrize("word", WORDS)
@pytest.mark.parametrize(
    "text",
    [
        "actions: {go: {do: [let WORD = 7, n = WORD]}}",
        "actions: {go: {do: {for: 'WORD in [3, 4]', do: n += WORD}}}",
        "actions: {go: {do: WORD()}, WORD: {do: n = 7}}",
        "units: {WORD: 2 h}\nactions: {go: {do: n = floor(7d1 WORD / 2 h)}}",
        "checks: {WORD: {roll: d1, outcomes: {WORD: otherwise}}}\n"
        "actions: {go: {check: WORD, then: {WORD: n = 7}}}",
        "checks: {c: {roll: {WORD: 7d1}, outcomes: {done: otherwise}}}\n"
        "actions: {go: {check: c, then: {done: n = WORD}}}",
    ],
    ids=["let", "for", "action", "unit after dice", "check and outcome", "roll"],
)
def test_a_name_hides_the_word_in_steps(text, word):
    assert played(load(word, f"state: {{n: integer}}\n{text}"))["n"] == 7


@pytest.mark.parametrize("word", WORDS)
def test_state_of_that_name_is_given_changed_and_altered_by_house_rules(word):
    rules = load(
        word,
        "state: {WORD: integer}\nactions: {go: {do: WORD += 1}}",
        "change: {WORD.start: 5, go.do: [previous, WORD += 1]}",
    )
    assert played(rules)[word] == 7
    assert rules.evaluate(word, {word: 3}) == 3


BUILT_IN = {
    "party": "count(party) == 1",
    "me": "me in party",
    "others": "count(others) == 0",
    "nobody": "nobody not in party",
    "now": "now == 0 h",
    "today": "today == 1",
    "time_of_day": "time_of_day == 0:00",
    "first": "first([1, 2]) == 1",
}


@pytest.mark.parametrize("word", BUILT_IN)
@pytest.mark.parametrize("way", ["row", "choice", "unit", "column", "parameter"])
def test_the_word_stays_itself_where_no_such_name_is_expected(way, word):
    assert load(word, DEFINITIONS[way][0]).evaluate(BUILT_IN[word]) is True


@pytest.mark.parametrize("word", BUILT_IN)
def test_a_column_does_not_hide_the_word_even_from_its_own_cells(word):
    table = f"tables: {{t: {{columns: {{WORD: flag}}, rows: {{a: {{WORD: '{BUILT_IN[word]}'}}}}}}}}"
    assert load(word, table).evaluate(f"t.a.{word}") is True


@pytest.mark.parametrize("word", BUILT_IN)
def test_a_house_rules_name_does_not_hide_the_word_from_its_base(word):
    rules = load(word, f"rules: {{test: '{BUILT_IN[word]}'}}", "show: WORD\nrules: {WORD: 7}")
    assert rules.query("test", word)({}) == (True, 7)


@pytest.mark.parametrize("word", BUILT_IN)
def test_one_base_does_not_hide_the_word_from_another(word):
    rules = rulewright.loads(
        f"name: old\nrules: {{{word}: 7}}",
        f"name: new\nextends: root\nrules: {{test: '{BUILT_IN[word]}'}}\nshow: test",
        "name: root",
        "name: both\nextends: [old, new]",
    )
    assert rules.query("test", word)({}) == (True, 7)


@pytest.mark.parametrize("word", WORDS)
def test_a_house_rule_that_extends_nothing_sees_the_names_that_it_is_laid_over(word):
    rules = rulewright.loads(
        f"name: base\nrules: {{{word}: 6, n: 0}}", f"name: house\nchange: {{n: {word} + 1}}"
    )
    assert rules.evaluate("n") == 7


@pytest.mark.parametrize("way", ["named table", "unit"])
def test_a_house_rules_character_does_not_hide_the_type_from_its_base(way):
    rules = load("character", "state: {friend: character}", DEFINITIONS[way][0])
    assert rules.evaluate("friend is nobody") is True


def test_a_definition_called_name_hides_a_characters_name_but_not_a_rows():
    rules = load(
        "name",
        "rules: {before: me.name}",
        "inputs: {name: {type: integer, default: 7}}\nrules: {here: me.name}\nshow: here\n"
        "tables: {t: {columns: {n: integer}, rows: {a: {n: 1}}}}\nstate: {held: t}",
        "rules: {after: me.name}\nshow: after",
    )
    assert rules.query("before", "here", "after", "held.name")({}) == ("character", 7, 7, "a")


@pytest.mark.parametrize("name", ["state", "at", "shared", "starts", "until", "GM", "one"])
def test_other_words_of_a_party_stay_free_as_names(name):
    rules = load(name, "state: {WORD: integer}\nactions: {go: {do: WORD += 7 - WORD}}")
    assert played(rules)[name] == 7


@pytest.mark.parametrize("name", ["GM", "nobody", "me", "party"])
def test_rules_that_share_nothing_take_a_character_of_any_name(name):
    game = load("", "state: {n: integer}\nactions: {go: {do: n += d6}}").start(1)
    for member in (name, "Ada"):
        game.join(member)
    game.do("go", who=name, dice={name: [4]})
    assert (game[name]["n"], game["Ada"]["n"]) == (4, 0)


@pytest.mark.parametrize("word", ["today", "first"])
def test_a_base_keeps_its_name_when_a_house_rule_defines_it_anew(word):
    rules = load(word, "rules: {WORD: 6, n: WORD}", "remove: WORD\nrules: {WORD: 7}")
    assert rules.evaluate("n") == 7


@pytest.mark.parametrize("word", ["first", "pick", "faces"])
def test_a_rule_or_table_takes_the_calls_of_a_later_function(word):
    rule = "rules: {WORD: {given: {x: list of integer}, is: 7}}"
    assert load(word, rule).evaluate(f"{word}([1, 2])") == 7
    table = "tables: {WORD: {roll: d1, type: integer, rows: {1: 7}}}"
    step = "state: {n: integer}\nactions: {go: {do: n = WORD()}}"
    assert played(load(word, f"{table}\n{step}"))["n"] == 7


@pytest.mark.parametrize(
    ("definition", "formula"),
    [
        ("rules: {d10e: 9}", "d10e>=9"),
        ("rules: {test: {given: {D10E: integer}, is: d10e>=9}}", "test(9)"),
        ("", "all(d10e>=9 for d10e in [9])"),
        ("tables: {t: {columns: {d10e: integer}, rows: {a: {d10e: 9}}}}", "t.a.d10e>=9"),
        ("inputs: {m: {type: [d10e, b], default: d10e}}", "d10e==(m)"),
        ("units: {d10e: 2 ft}", "3 d10e>=6 ft"),
        ("rules: {to: 2}", "sum(n for n in to to to * to) == 9"),
        ("units: {to: 2 ft}", "3 to == 6 ft and sum(n for n in (1) to 3) == 6"),
    ],
)
def test_what_looks_like_exploding_dice_or_a_range_is_the_name(definition, formula):
    assert load("", definition).evaluate(formula) is True


@pytest.mark.parametrize(
    "text",
    [
        "actions: {go: {do: [let d10e = 9, if d10e>=9 then n = 7]}}",
        "checks: {c: {roll: {d10e: 9d1}, outcomes: {hit: d10e>=(n + 9), miss: otherwise}}}\n"
        "actions: {go: {check: c, then: {hit: n = 7}}}",
        "units: {e: 2 ft}\nactions: {go: {do: if 1d1e>=2ft then n = 7}}",
    ],
    ids=["let", "roll", "unit"],
)
def test_so_it_is_in_steps(text):
    assert played(load("", f"state: {{n: integer}}\n{text}"))["n"] == 7


@pytest.mark.parametrize("word", ["is", "state", "min", "from", "left", "weights"])
def test_a_table_without_state_has_columns_and_rows_of_any_such_name(word):
    rules = load(
        word,
        "tables: {t: {columns: {WORD: integer}, rows: {WORD: {WORD: 1}}}}\n"
        "inputs: {held: {type: t, default: {like: WORD, WORD: 4}}}",
        "change: {t.rows.WORD.WORD: previous + 2}",
    )
    assert rules.evaluate(f"held.{word} + t.{word}.{word}") == 7
    assert rules.evaluate(f"held.{word}", {"held": {word: 7}}) == 7


def test_what_looks_like_a_count_stays_a_row_a_choice_a_text_or_a_formula():
    rules = load(
        "",
        "tables: {t: {columns: {n: integer}, rows: {2 x 4: {n: 7}, '4': {n: 1}, b: {n: 2}}}}\n"
        "rules: {b: {given: {n: integer}, type: t, is: b}, two: 2}\n"
        "state:\n  rows: {type: list of t, start: [2 x 4, b(3)]}\n"
        "  words: {type: 'list of [2 x 4, 4]', start: [2 x 4]}\n"
        "  texts: {type: list of text, start: [2 x 4]}\n"
        "  numbers: {type: list of integer, start: [3 × two]}",
    )
    found = rules.query("rows", "words", "texts", "numbers")({})
    assert found == (["2 x 4", "b"], ["2 x 4"], ["2 x 4"], [6])
