"""The handbook, as a player sees it: Markdown is rendered, and then read as the HTML is."""

import json
import re
from functools import cache
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from ruamel.yaml import YAML

import rulewright
from rulewright.api.handbook import handbook, render
from rulewright.model.functions import FUNCTIONS, Form, Function
from rulewright.model.prose import ORIGINAL
from tests.support.paths import LANGUAGE, ROOT

FILES = sorted([*LANGUAGE.glob("*.yaml"), *ROOT.glob("rulesets/*/*.yaml")])
RULESETS = [one for one in FILES if re.search(r"^name:", one.read_text("utf-8"), re.M)]
FORMS = ("html", "md")
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
SWITCHED_OFF = ["The runner must wait for the next drink."]
"""A refusal that can never come while `speeds_up_at_once` is yes."""
INLINE = {"a", "b", "i", "span", "code", "strong"}


class Page(HTMLParser):
    def __init__(self, book, form):
        super().__init__()
        self.tags, self.parts, self.links, self._last = [], {"": ""}, {"": set()}, ""
        source = render(book, form)
        self.feed(MARKDOWN.render(source) if form == "md" else source)
        self.parts = {key: " ".join(text.split()) for key, text in self.parts.items()}
        self.text = " ".join(self.parts.values())

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.tags.append((tag, *sorted(found)))
        if "id" in found:
            assert found["id"] not in self.parts
            self._last = found["id"]
            self.parts[self._last], self.links[self._last] = "", set()
        if "href" in found:
            self.links[self._last].add(found["href"])
        self.parts[self._last] += " " * (tag not in INLINE)

    def handle_data(self, data):
        self.parts[self._last] += data

    def __getitem__(self, name):
        """An entry, without its number."""
        number, _, entry = self.parts[anchor(name)].partition(" ")
        assert re.fullmatch(r"\w+\.\d+", number)
        return entry


def anchor(name):
    letters = re.sub(r"[ _-]+", "-", name.casefold())
    return "rule-" + re.sub(r"[^a-z0-9-]", lambda found: f".{ord(found[0]):x}.", letters)


def page_of(*texts, form="html", units=None):
    sources = (rulewright.RulesText(text, f"{n}.yaml") for n, text in enumerate(texts))
    return Page(handbook(*sources, units=units), form)


def scalars(written, path=()):
    """Each with the keys that it stands under."""
    if isinstance(written, dict):
        for name, value in written.items():
            yield from scalars(value, (*path, name.lower()))
    elif isinstance(written, list):
        for value in written:
            yield from scalars(value, path)
    else:
        yield path, written


def is_prose(path):
    return path == ("title",) or path[-1] in ("text", "ruling", "credit")


def parts_to_print(text):
    """A sentence that quotes an effect's own changes gives way to the list of them."""
    quotes = re.compile(r"\{-?(?:add|multiply)\.").search
    sentences = re.split(r"(?<=\.) ", text) if quotes(text) else [text]
    return [one for one in sentences if not quotes(one)]


# Nothing is left out.


@pytest.mark.parametrize("file", RULESETS, ids=lambda file: f"{file.parent.name}/{file.stem}")
def test_nothing_is_left_out(file):
    written = YAML(typ="base").load(file)
    written.pop("examples", None)
    definitions = rulewright.load(file).describe()["definitions"]
    book = handbook(file)
    for page in (Page(book, form) for form in FORMS):
        for path, text in scalars(written):
            if is_prose(path) and text not in SWITCHED_OFF:
                for part in parts_to_print(" ".join(text.replace("`", "").split())):
                    typed = re.split(r"\{[^{}:]+\}", part)
                    assert re.search("[^{}]+?".join(map(re.escape, typed)), page.text), text
        for one in definitions:
            entry = page["units." * (one["kind"] == "unit") + one["name"]].casefold()
            parts = [
                one,
                *one.get("parameters", ()),
                *([] if one.get("keys") else one.get("rows", ())),
            ]
            for name in (*(part["name"] for part in parts), *one["written"].get("outcomes", ())):
                assert name.replace("_", " ").casefold() in entry
        assert {link for some in page.links.values() for link in some} <= {
            f"#{key}" for key in page.parts
        }
        assert "what stood here before" not in page.text
    assert_every_rule_names_what_it_reads(definitions, page)


def assert_every_rule_names_what_it_reads(definitions, page):
    """But for a branch that a fixed yes or no rules out, or that a rule written in place drops."""
    varying = {one["name"].lower() for one in definitions if one["kind"] in ("input", "state")}
    switches = {
        one["name"].lower()
        for one in definitions
        if one.get("fixed") and one["gives"]["kind"] == "flag"
    }
    for one in definitions:
        formulas = (text for path, text in scalars(one["written"]) if not is_prose(path))
        read = set(
            re.findall(r"(?<![.\w])\w+", re.sub(r'"[^"{]*"', "", " ".join(formulas)).lower())
        )
        if one["kind"] != "unit" and not read & switches:
            entry = page[one["name"]].casefold()
            for name in read & varying:
                is_linked = f"#{anchor(name)}" in page.links[anchor(one["name"])]
                assert is_linked or name.replace("_", " ") in entry, (one["name"], name)


def test_what_a_house_rule_switches_on_appears():
    slower = rulewright.RulesText("name: slow\nchange: {speeds_up_at_once: no}", "slow.yaml")
    assert SWITCHED_OFF[0] in Page(handbook("tao/running", slower), "html")["start_run"]


# Plain sentences.

WORDS = """
name: words
text: Costs are in AP.
inputs: {a: integer, b: integer, lit: flag, can_see: flag, air: °C, bag: list of things}
state: {ap_left: integer, wet: flag, kept: list of things}
tables:
  things: {columns: {weight: lb}, rows: {rope: {weight: 10}}}
rules:
  limit: 3 * 4
  optional: no
  over: {given: {gap: integer}, is: gap >= 0}
  doubled: {given: {n: integer}, is: n + n}
"""


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("a > limit", "Holds when a is above 12."),
        ("limit <= a", "Holds when a is at least 12."),
        ("not a < b", "Holds when a is at least b."),
        ("not 0 < a < 5", "Holds when not (a is above 0 and below 5)."),
        ("not can_see", "Holds when you cannot see."),
        ("not (lit and wet)", "Holds when not lit, or not wet."),
        ("not lit and wet", "Holds when not lit, and wet."),
        ("lit or a > 0", "Holds when lit, or a is above 0."),
        ("lit and (wet or can_see)", "Holds when lit and (wet or you can see)."),
        ("lit or (optional and wet)", "Holds when lit."),
        ("if lit then no else yes", "Holds when not lit."),
        ("not over(a - b)", "Holds when a is below b."),
        ("doubled(d6)", "doubled for d6 Doubled It is given: N: a whole number. n + n"),
        ("a - (b - 1)", "a − b + 1"),
        ("a - (b - a) * 2", "a − ((b − a) × 2)"),
        ("10 - a > 4", "Holds when a is below 6."),
        ("2 * (if lit then 3 else 1)", "If lit: 6 Otherwise: 2"),
        (
            "count(f for f in [a, b, ap_left] if f == 6) >= 2",
            "Holds when at least 2 of a, b and AP left are 6.",
        ),
        ("count(bag) == 0", "Holds when bag is empty."),
        ("a + b * 2", "a + (b × 2)"),
        ("1 + (if lit then a else b)", "1 + (a if lit, otherwise b)"),
        ("if lit then 1 else if wet then 2 else 3", "If lit: 1 Otherwise, if wet: 2 Otherwise: 3"),
        ("floor(a / 2) + 1", "((a ÷ 2) rounded down) + 1"),
        ("2d20kh", "the higher of two d20"),
        ("4d6kh3", "4d6 (keeping the highest 3)"),
        ("sum(x.weight for x in bag)", "the total weight of the items in bag"),
        ("ap_left + 1", "AP left + 1"),
    ],
)
def test_a_formula_in_words(formula, words):
    assert page_of(f"{WORDS}  it: {json.dumps(formula)}")["it"] == f"It {words}"


@pytest.mark.parametrize(
    ("trigger", "words"),
    [
        ("{every: 1 h, do: ap_left += 1}", "Every hour: AP left rises by 1."),
        ("{when: lit, do: wet = no}", "As soon as lit: Clear wet."),
        (
            "{after: 5 min, while: lit, do: wet = a > 1}",
            "After 5 minutes while lit: Note whether a is above 1, as “wet”. "
            "After any break, the time starts again.",
        ),
        (
            "{after: 5 min, while: lit, on_break: pause, do: kept = kept + bag}",
            "After 5 minutes while lit: Add everything in bag to kept. "
            "The time adds up across breaks. This happens once, unless a step restarts it.",
        ),
        (
            '{every: "if it.count == 0 then 8 h else 1 h", while: lit, do: ap_left += it.count}',
            "First after 8 hours, and then every hour, while lit: "
            "AP left rises by the number of times that it has happened since its last break. "
            "After any break, the time starts again, and so does the count of times.",
        ),
        ("{every: 1 h, while: optional, do: wet = yes}", "This never happens."),
    ],
)
@pytest.mark.parametrize("form", FORMS)
def test_a_trigger_in_words(trigger, words, form):
    assert page_of(f"{WORDS}triggers: {{it: {trigger}}}", form=form)["it"] == f"It {words}"


def test_deep_nesting_does_not_double_the_work_at_each_level():
    sums, steps = "a", "wet = yes"
    for _ in range(28):
        sums = f"({sums} + b)"
    for _ in range(18):
        steps = f"{{check: toss, then: {{low: {steps}}}}}"
    page = page_of(f"""{WORDS}  it: {sums}
checks:
  toss:
    roll: d6
    outcomes: {{one: {{when: roll == 1, like: low}}, low: roll < 4, high: otherwise}}
actions: {{gamble: {steps}}}
""")
    assert page["it"].count("+ b") == 28
    assert page["gamble"].count("On low or one") == 18


def test_a_track_adds_up_its_levels():
    track = Page(handbook("srd/hazards"), "html")["exhaustion"]
    for level in range(1, 7):
        assert f"d20 modifier −{2 * level}, speed −{5 * level} ft" in track


def test_units_are_converted_and_no_rounding_goes_unsaid():
    rules = """
name: frost
inputs: {air: °C, wind: mph}
rules:
  felt: air + 5 °C
  freezing: air < 5 °C
  frost: (0 °C - air) as Δ°C
  far: 1 km
tables:
  gusts: {key: mph, type: integer, rows: {below 50 km/h: 0, from 50 km/h: 1}}
"""
    page = page_of(rules, units="us")
    assert page["felt"] == "Felt air + 9 °F"
    assert page["freezing"] == "Freezing Holds when air is below 41 °F."
    assert page["frost"] == "Frost (32 °F − air) in steps of 1.8 °F"
    assert re.fullmatch(r"Far about 0\.62\d* mi \(1 km\)", page["far"])
    assert "below 50 km/h 0 50 km/h or more 1" in page_of(rules)["gusts"]


def test_the_bounds_of_an_argument_hold_where_a_rule_is_written_in_place():
    rules = """
name: bounds
inputs: {luck: integer}
rules:
  capped: {given: {n: {type: integer, max: 3}}, is: n}
  high: {given: {n: {type: integer, max: 3}}, is: n > 5}
  bonus: capped(luck)
  lucky: high(luck)
"""
    # With luck 9, `n` is held at 3. So neither "luck" nor "luck is above 5" would be true.
    assert rulewright.loads(rules).query("bonus", "lucky")({"luck": 9}) == (3, False)
    page = page_of(rules)
    assert page["bonus"] == "Bonus the smaller of luck and 3"
    assert page["lucky"] == "Lucky no"
    assert "N: a whole number, at most 3." in page["high"]


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        # A reading of 5 °C is 5 × 9/5 + 32 = 41 °F, and a difference of 5 °C is 9 °F.
        ("min(t for t in readings) < 5 °C", "is below 41 °F."),
        ("sum(t - air for t in readings) < 5 °C", "is below 9 °F."),
        ("2 * (air - min(readings)) > 5 °C", "is above 9 °F."),
        ("max(0 °C, 5 °C)", "41 °F"),
        ("if air > 0 °C then 5 °C else 10 °C", "If air is above 32 °F: 41 °F Otherwise: 50 °F"),
        # 12 °C goes down to 10 °C, which is 50 °F and no multiple of 9 °F.
        ("floor(air, 5 °C)", "air rounded down to a multiple of 5 °C"),
    ],
)
def test_a_temperature_is_converted_as_the_checker_reads_it(formula, words):
    rules = f"name: t\ninputs: {{air: °C, readings: list of °C}}\nrules:\n  it: {formula}"
    assert page_of(rules, units="us")["it"].endswith(words)


def test_a_yaml_alias_is_worded_for_each_of_its_places():
    rules = """
name: alias
inputs: {air: {type: °C, default: &five 5 °C}}
effects: {sun: {add: {air: *five}}}
"""
    page = page_of(rules, units="us")
    assert "41 °F unless given" in page["air"]
    assert "Air +9 °F" in page["sun"]


def test_a_function_is_worded_by_its_row_alone(monkeypatch):
    numbers = FUNCTIONS["max"].forms[0].signature
    row = Function("best", [Form("a, b", numbers, "the better of {1} and {0}")])
    monkeypatch.setitem(FUNCTIONS, "best", row)
    assert page_of(f"{WORDS}  it: best(a, b + 1)")["it"] == "It the better of (b + 1) and a"


# House rules.

BASE = """
name: base
inputs: {wet: flag, grit: {type: integer, default: 5}}
state: {hp: {type: integer, start: 9}, coins: integer, finds: list of integer}
tables:
  coats: {columns: {warmth: integer}, rows: {wool: {warmth: 2}, silk: {warmth: 1}}}
rules: {interval: 30 min, bite: grit + 1, spare: grit * 7}
tracks:
  chill: {levels: {1: {add: {grit: -1}}, 2: {add: {grit: -2}}}}
triggers:
  gust: {every: interval, while: wet, do: hp -= bite}
  mend: {every: 1 h, do: hp += 1}
"""


@pytest.fixture
def under(tmp_path):
    def page(form, *alterations):
        (tmp_path / "base.yaml").write_text(BASE, encoding="utf-8")
        files = [tmp_path / f"{name}.yaml" for name in ("ours", "theirs")[: len(alterations)]]
        for file, text in zip(files, alterations, strict=True):
            file.write_text(f"name: {file.stem}\nextends: ./base.yaml\n{text}", encoding="utf-8")
        return Page(handbook(tmp_path / "base.yaml", *files), form)

    return page


@pytest.mark.parametrize(
    ("alterations", "marked", "listed"),
    [
        (
            "change: {interval: 20 min}",
            {"interval": "20 min", "gust": "Before: Every 30 minutes while wet."},
            "Interval 30 min 20 min",
        ),
        (
            "change: {bite: previous * 2}",
            {"bite": "Before: grit + 1", "gust": "(grit + 1) × 2"},
            "Bite grit + 1 (grit + 1) × 2",
        ),
        ("change: {coats.rows.wool: {warmth: 3}}", {"coats": "Before: 2"}, "Coats, wool 2 3"),
        (
            "change: {chill.levels.2.add.grit: -4}",
            {"chill": "Before: Grit −2."},
            "Chill, level 2, what it does Grit −2. Grit −4.",
        ),
        ("change: {grit.default: 6}", {"grit": "6 unless given"}, "5 unless given"),
        ("change: {coins.start: previous + 2}", {"coins": "Starts as 2."}, "Starts as 0."),
        ("change: {finds.start: [previous, 5]}", {"finds": "Starts as 5."}, "Starts as nothing."),
        ("change: {gust.on_break: pause}", {"gust": "adds up"}, "the time starts again"),
        ("change: {mend.before: gust}", {}, "Gust, Mend Mend, Gust"),
        (
            "add: {coats.rows.fur: {warmth: 4}}",
            {"coats": "Added by ours"},
            "Coats, fur Added. Warmth: 4",
        ),
        (
            "add: {coats.columns.dear: {type: flag, default: no}}",
            {"coats": "Added by ours: Coats, the column Dear"},
            "the column Dear Added.",
        ),
        ("add: {chill.levels.3: {name: Blue}}", {"chill": "Added by ours"}, "level 3 Added."),
        ("actions: {rest: {do: hp += 2}}", {"rest": "Added by ours"}, "Rest Added."),
        (
            "remove: [coats.rows.silk]",
            {"coats": "Removed by ours: Coats, silk"},
            "Coats, silk Warmth: 1 Removed.",
        ),
        ("remove: [mend]", {}, "Mend Every hour. Hp rises by 1. Removed."),
        (
            "remove: [gust.while]",
            {"gust": "Before: Every 30 minutes while wet."},
            "Every 30 minutes.",
        ),
        ("change: {spare: previous}", {}, "It changes nothing"),
    ],
)
@pytest.mark.parametrize("form", FORMS)
def test_a_house_change_is_marked_where_it_acts_and_nowhere_else(
    under, form, alterations, marked, listed
):
    page = under(form, alterations)
    found = {key for key, text in page.parts.items() if re.search(r"ed by ours", text)}
    assert found == set(map(anchor, marked))
    for name, words in marked.items():
        assert words in page[name]
    assert listed in page.parts["house-rules"]


@pytest.mark.parametrize("form", FORMS)
def test_each_house_rule_answers_for_its_own_change(under, form):
    page = under(form, "change: {interval: 20 min}", "change: {interval: previous / 2}")
    assert re.search(
        r"10 min.*Changed by ours\. Before: 30 min.*Changed by theirs\. Before: 20 min",
        page["interval"],
    )


@pytest.mark.parametrize("form", FORMS)
def test_a_value_that_a_new_effect_alters_says_so_where_it_is_used(under, form):
    page = under(form, "effects: {soaked: {when: wet, add: {bite: 1}}}")
    assert re.search(r"Bite:? grit \+ 1 Altered by (◆ )?soaked", page["gust"])


def test_previous_is_what_the_checker_took_it_for():
    base = """
name: base
inputs: {wet: flag, grit: integer}
state: {hp: integer}
tables:
  coats:
    columns: {warmth: integer, sizes: {type: list of integer, default: [1, 2]}}
    rows: {wool: {warmth: grit + 1}, felt: {like: wool}}
actions: {rest: {requires: [wet, hp > 0], do: [hp += 1, hp += 2]}}
"""
    house = """
name: house
change:
  coats.rows.felt: {warmth: previous * 2, sizes: [previous, 3]}
  rest.requires: previous or grit > 9
  rest.do: if wet then previous
"""
    page = page_of(base, house)
    assert re.search(r"felt \(grit \+ 1\) × 2 .* 1, 2, 3", page["coats"])
    assert "only when (wet, and hp is above 0) or grit is above 9." in page["rest"]
    assert "If wet: Hp rises by 1. Hp rises by 2." in page["rest"]


def test_stacked_house_rules_do_not_double_the_page():
    base = "name: base\ninputs: {a: integer}\nrules: {it: a}"
    stacked = (f"name: h{n}\nchange: {{it: previous - previous}}" for n in range(30))
    assert page_of(base, *stacked)["it"].startswith("It (what stood here before the house rule) −")


def test_of_many_steps_only_those_that_changed_are_quoted():
    roll = Page(handbook("foe/mild-winter"), "html")["cold_roll"]
    assert "at least 4: follow the rule for frostbite. Cold level rises by 1." in roll
    assert "(attribute check): … On critical failure: … Cold level rises by 3. …" in roll


def test_a_house_rule_named_alone_is_marked_against_its_base():
    alone, laid = handbook("foe/harsh-winter"), handbook("foe/exposure", "foe/harsh-winter")
    assert render(alone, "html") == render(laid, "html")
    assert "Every 20 min" in Page(alone, "html")["cold_roll"]
    assert "house-rules" not in Page(handbook("foe/exposure"), "html").parts


@pytest.mark.parametrize("form", FORMS)
def test_only_house_leaves_out_what_is_unchanged(form):
    page = Page(handbook("foe/harsh-winter", only_house=True), form)
    assert "Every 20 min" in page.text
    assert "Heat roll" not in page.text


def test_rules_that_join_several_games_give_their_own_title():
    assert handbook("mixed/trek").title == "A trek under two games' rules"


# Text stays text.


def with_text(text):
    quoted = json.dumps(text)
    rules = f"""
name: any
title: {quoted}
text: {quoted}
credit: {quoted}
ruling: {quoted}
inputs: {{motto: {{type: text, default: {quoted}, text: {quoted}, ruling: {quoted}}}}}
tables:
  things:
    columns: {{n: {{type: integer, text: {quoted}}}}}
    rows: {{a: {{n: 1, text: {quoted}}}}}
tracks: {{fear: {{levels: {{1: {{name: {quoted}, text: {quoted}}}}}}}}}
"""
    over = f"name: over\ntitle: {quoted}\ntext: {quoted}\nchange: {{things.rows.a: {{n: 2}}}}"
    return handbook(rulewright.RulesText(rules, "any.yaml"), rulewright.RulesText(over, "o.yaml"))


@cache
def harmless(form):
    return Page(with_text("Harmless"), form)


def assert_stays_text(text):
    book = with_text(text)
    for form in FORMS:
        page, usual = Page(book, form), harmless(form)
        assert [one for one in page.tags if one not in (("br",), ("code",))] == [
            one for one in usual.tags if one != ("br",)
        ]
        expected = usual.text.replace("Harmless", text)
        # A text with a digit in it is marked, since the house rule changes its table.
        found = page.text.replace(ORIGINAL, "")
        assert re.sub(r"[\s`]", "", found) == re.sub(r"[\s`]", "", expected)


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> </title></style> <img src=x onerror=alert(1)>",
        '" onmouseover="alert(1)',
        "[link](javascript:alert(1)) ![image](x.png) <https://example.com> &amp; &#60;",
        "*a* _b_ **c** ~~d~~ a|b \\",
        "`<b>` and `a|b` and ``c`` and `",
        "# heading",
        "- item",
        "12. item",
        "1)",
        "    code",
        "---",
        "one\n\n===\n> two\n```",
    ],
)
def test_text_stays_text(text):
    assert_stays_text(text)


@settings(max_examples=60)
@given(st.text("`*_[]()<>|&#~!\\-+=:.1a \n", min_size=1, max_size=12).filter(str.strip))
def test_any_punctuation_stays_text(text):
    assert_stays_text(text)


def test_markdown_makes_no_link_of_an_address():
    source = render(with_text("www.example.com, https://example.com, a@example.com"), "md")
    assert not re.search(r"www\.|https://|a@", source)


# The command.


def test_the_page_needs_no_other_file(cli, folder):
    done = cli("handbook", "moor.yaml", "--house", "wet-moor.yaml", "--out", "book.html")
    assert done == (0, "Wrote book.html.\n", "")
    source = (folder / "book.html").read_text("utf-8")
    assert "Changed by" in source
    assert not re.search(r'<script|<link|\bsrc=|url\(|@import|href="[^#]', source)


@pytest.mark.parametrize("name", ["book.html", "book.md"])
def test_it_replaces_a_handbook_and_no_other_file(cli, folder, name):
    assert cli("handbook", "moor.yaml", "--out", name).status == 0
    assert cli("handbook", "srd/hazards", "--out", name).status == 0
    assert "Exhaustion" in (folder / name).read_text("utf-8")
    (folder / name).write_text("My notes", encoding="utf-8")
    done = cli("handbook", "moor.yaml", "--out", name)
    assert (done.status, (folder / name).read_text("utf-8")) == (1, "My notes")
    assert "[cannot-write]" in done.err


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["moor.yaml", "--out", "book.pdf"], 2, ".html or .md"),
        (["moor.yaml", "--out", "book.md", "--units", "cubits"], 2, "--units"),
        (["moor.yaml", "--out", "nowhere/book.md"], 1, "[cannot-write]"),
        (["foe/blizzard", "--out", "book.md"], 1, "[not-a-ruleset]"),
        (["moor.yaml", "--house", "missing.yaml", "--out", "book.md"], 1, "missing.yaml"),
    ],
)
def test_a_wrong_call_writes_nothing(cli, folder, arguments, status, message):
    before = set(folder.iterdir())
    done = cli("handbook", *arguments)
    assert (done.status, set(folder.iterdir())) == (status, before)
    assert message in done.err
