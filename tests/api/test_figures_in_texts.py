"""A text names a figure in braces, and never contradicts the rules in force unmarked."""

import json
import random

import pytest

import rulewright
from rulewright import RulesText
from rulewright.api.character import effect_lines
from rulewright.api.rules import description_to_edit
from rulewright.api.varying.house import HouseRules
from rulewright.model.prose import ORIGINAL
from rulewright.protocol.handler import Handler

BOG = """
name: bog
title: "The {depth} bog"
text: It has 3 pools.
units: {turn: 10 min}
inputs:
  might: {type: integer, default: 4}
  pace: {type: ft, default: 30}
state:
  stuck: flag
tables:
  boots:
    columns: {grip: {type: ft, default: 2}, worth: integer}
    rows:
      low: {worth: 1, text: Worth one coin.}
      high boot: {like: low, worth: 5, text: "Worth {worth}, and grips {grip}."}
rules:
  depth: 10 ft
  deeper: twice(depth)
  twice: {given: {length: ft}, is: 2 * length}
  chill: {type: Δ°C, is: -5}
  reach: might * 1 ft
  dusk: 19:00
  said: {is: 1, text: Nothing yet.}
effects:
  mired:
    when: stuck
    text: "Slower by {-add.pace}, might {add.might}."
    add: {pace: -10, might: 2}
tracks:
  sunk:
    levels:
      1-2:
        text: "Might and pace {sunk.levels.1-2.add.might}."
        add: {might: -1, pace: -1}
      3: {name: Under, text: Ten feet down., add: {pace: -depth}}
triggers:
  sink: {every: 90 min, while: stuck, do: sunk += 1}
actions:
  wade:
    requires: {is: not stuck, text: "it is {depth} deep"}
    do: stuck = yes
"""


def under(change="{}", more=""):
    return rulewright.loads(BOG, f"name: house\nextends: bog\nchange: {change}\n{more}")


def notes(rules, units=None):
    paths = (
        path for one in description_to_edit(rules, units)["definitions"] for path in one["paths"]
    )
    return {path["path"]: path["shown"] for path in paths if "shown" in path}


FIGURES = {
    "{depth}": "10 ft",
    "{ Depth }": "10 ft",
    "{deeper}": "20 ft",
    "{chill} or {-chill}": "−5 °C or 5 °C",
    "{dusk}": "19:00",
    "{might.default}": "4",
    "{boots.rows.high boot.grip}": "2 ft",
    "{sunk.levels.2.add.pace}": "−1 ft",
    "{mired.add.might} {-mired.add.might}": "+2 −2",
    "{sink.every}": "1 h 30 min",
    "{units.turn}": "10 min",
}
AS_TYPED = ["{reach}", "{might}", "{stuck}", "{twice}", "{twice.is}", "{boots}", "{sink.do}"]
AS_TYPED += ["{depth + 1}", "{{depth}}", "{}", "{depth", "{a: b}", "{units}", "{...}", "{-}"]


def test_a_fixed_figure_is_filled_in_and_other_braces_stay():
    text = " | ".join([*FIGURES, *AS_TYPED])
    rules = under(f"{{said.text: {json.dumps(text)}}}")
    assert notes(rules)["said.text"].split(" | ") == [*FIGURES.values(), *AS_TYPED]
    assert {warning.code for warning in rules.warnings} == {"unfilled-figure"}


def test_braces_that_name_nothing_draw_no_warning():
    assert under("{said.text: 'Put {your name here}.'}").warnings == ()


def test_every_display_has_the_house_rules_figure_in_the_readers_units():
    rules = under("{depth: 20 ft, mired.add.pace: -20 ft, wade.requires: [previous, might > 0]}")
    assert rules.describe()["rulesets"][0]["title"] == "The 20 ft bog"
    assert notes(rules, "metric")["mired.text"] == "Slower by 6.096 m, might +2."
    assert rules.describe("mired")["definitions"][0]["written"]["text"].startswith(
        "Slower by 20 ft"
    )
    assert (
        rules.describe("wade")["definitions"][0]["written"]["requires"][0]["text"]
        == "it is 20 ft deep"
    )
    game = rules.start(seed=1)
    game.join("Ash")
    begins = game.do("wade")[-1]
    assert begins.text == "mired begins: Slower by 20 ft, might +2."
    for entry in (begins, rulewright.resumes(game.dumps(), rules).log[-1]):
        assert entry.text_in("metric") == "mired begins: Slower by 6.096 m, might +2."
    assert game["Ash"].effects[0].text == "Slower by 20 ft, might +2."
    # A summary's line has the changes themselves, and so does not repeat them from the text.
    line = effect_lines(game["Ash"], "metric")[0]
    assert (line.changes, line.text) == ("pace −6.096 m, might +2", "")
    assert game["Ash"].refusal("wade") == "it is 20 ft deep"
    assert game.do("wade", if_able=True)[0].text_in("metric").endswith("it is 6.096 m deep")


def test_a_path_keeps_its_braces_for_editing():
    (mired,) = under().describe("mired")["definitions"]
    assert "{-add.pace}" in next(p["value"] for p in mired["paths"] if p["path"] == "mired.text")


def test_a_scenario_names_figures_too():
    story = "{rules: bog, title: 'At {depth}', text: 'By {deeper}.', party: {Ash: {}}, "
    story += "steps: [text: 'Down {depth}.']}"
    scenario = rulewright.load_scenario(RulesText(story, "story"), RulesText(BOG, "bog"))
    assert (scenario.title, scenario.text) == ("At 10 ft", "By 20 ft.")
    assert scenario.run(1).log[-1].text_in("metric") == "Down 3.048 m."


@pytest.mark.parametrize(
    ("change", "marked"),
    [
        ("{}", []),
        ("{sunk.levels.3.add.pace: previous, depth.hidden: yes, depth.text: Deep.}", []),
        ("{sunk.levels.3.add.pace: -5 ft}", ["sunk.levels.3.text"]),
        ("{sunk.levels.3: {add.pace: -5 ft, text: Five feet down.}}", []),
        ("{depth: 20 ft}", ["sunk.levels.3.text"]),
        ("{boots.rows.low.worth: 2}", ["boots.rows.low.text"]),
        ("{boots.rows.high boot.worth: 2}", []),
        ("{sunk.levels.1-2.add.might: -2}", []),
        ("{sunk.levels.2.add.pace: -2 ft}", ["sunk.levels.2.text"]),
        ("{mired.add.might: sunk}", ["mired.text"]),
    ],
)
def test_a_text_that_may_have_become_false_is_marked(change, marked):
    rules = under(change)
    assert [path for path, text in notes(rules).items() if text.endswith(ORIGINAL)] == marked


def test_a_rulesets_own_text_is_marked_once_any_of_it_is_altered():
    assert ORIGINAL not in under().describe()["rulesets"][0]["text"]
    altered = under("{dusk: 20:00}").describe()["rulesets"][0]
    assert altered["text"].endswith(ORIGINAL) and ORIGINAL not in altered["title"]


def test_a_figure_that_is_gone_keeps_its_old_value_and_draws_no_warning():
    rules = under(more="remove: mired.add.pace")
    assert notes(rules)["mired.text"] == f"Slower by 10 ft, might +2. {ORIGINAL}"
    assert rules.warnings == ()


def test_the_log_and_the_summary_carry_the_mark():
    game = under("{depth: 20 ft}").start(seed=1)
    game.join("Ash")
    assert game.set({"sunk": 3})[-1].text.endswith(f"Ten feet down. {ORIGINAL}")
    line = effect_lines(game["Ash"], None)[-1]
    assert (line.changes, line.text) == ("pace −20 ft", f"Ten feet down. {ORIGINAL}")


def test_a_house_rules_figure_is_read_if_a_text_names_it():
    assert under("{said.text: 'Pay {toll}.'}", "rules: {toll: 3}\ntext: Pay {toll}.").warnings == ()


@pytest.mark.parametrize(
    ("change", "words", "shown"),
    [
        ("dusk: previous + 90 min", "{dusk}", "20:30"),
        ("said.is: dusk", "{said}", "19:00"),
        ("dusk: 3 ft", "{dusk}", "3 ft"),
        ("said.is: 1/2", "{said} {-said}", "1/2 −0.5"),
        ("said.is: 12.5%", "{said}", "12.5%"),
        ("said.is: previous / 4", "{said}", "0.25"),
        ("depth: previous * 3", "{deeper}", "60 ft"),
    ],
)
def test_a_figure_is_shown_the_way_that_it_was_written(change, words, shown):
    assert notes(under(f"{{{change}, said.text: '{words}'}}"))["said.text"] == shown


@pytest.mark.parametrize("more", ["rules: {worth: 99}", "state: {worth: integer}"])
def test_a_later_definition_does_not_take_over_a_rows_own_figure(more):
    assert notes(under(more=more))["boots.rows.high boot.text"] == "Worth 5, and grips 2 ft."


def test_previous_keeps_a_note_whole_or_draws_a_warning():
    assert notes(under("{mired.text: previous}"))["mired.text"] == "Slower by 10 ft, might +2."
    (warning,) = under("{mired.text: '{previous} And cold.'}").warnings
    assert warning.code == "unfilled-figure"


def test_the_shortcut_of_vary_words_every_note_as_a_full_check_would():
    ruling = "Here it is shallow. To deepen it, change `depth: 20 ft`."
    base = under(f"{{said.ruling: {json.dumps(ruling)}}}")._checked
    points, last = HouseRules(base), None
    for feet in (20, 7, 20):
        checked = points.check({"depth": f"{feet} ft"})
        assert last is None or checked.symbols is last.symbols
        names, last = checked.model.names, checked
        assert names["wade"].requires[0][1]() == f"it is {feet} ft deep"
        assert checked.texts.filled("{deeper}") == f"{2 * feet} ft"
        assert ("has chosen" in names["said"].ruling) == (feet == 20)
    assert base.texts.filled("{deeper}") == "20 ft"


def test_an_export_has_the_figures_in_force():
    sheet = rulewright.export_table(under("{boots.rows.high boot.worth: 8}"), "boots").text
    assert "Worth 8, and grips 2 ft." in sheet


def test_a_request_to_describe_takes_the_readers_units():
    _, reply = Handler().handle(
        "describe", {"rules": ["srd/hazards"], "name": "exhaustion", "units": "metric"}
    )
    assert "1.524 m slower" in reply["definitions"][0]["written"]["levels"]["1-5"]["text"]


def test_all_figures_together_stay_within_the_limit_on_work():
    sums = "".join(f"  s{n}: sum(k + {n} for k in 1 to 100)\n" for n in range(200))
    named = " ".join(f"{{s{n}}}" for n in range(200))
    rules = rulewright.loads(
        f"name: x\ntitle: '{named}'\nrules:\n{sums}", limits=rulewright.Limits(work=5000)
    )
    first, *_, last = rules.title.split()
    assert (first, last) == ("5050", "{s199}")


def test_no_braces_and_no_quoted_change_stop_a_note_from_being_shown():
    parts = "units turn boots rows columns low grip sunk levels 1-2 3 0 9-1 add pace might is text"
    parts += " wade requires sink every do type default depth twice given length remove - . ' [ ²"
    dice = random.Random(1)
    paths = [".".join(dice.choices(parts.split(), k=dice.randint(1, 5))) for _ in range(80)]
    note = json.dumps(" ".join(f"Here {{{path}}}. Or `{path}: 1`." for path in paths))
    places = ("said", "sunk.levels.3", "boots.rows.low", "units.turn", "wade")
    rules = rulewright.loads(
        BOG,
        f"name: a\nextends: bog\nchange: {{{', '.join(f'{at}.ruling: {note}' for at in places)}}}",
        "name: b\nextends: a\nchange: {depth: 1 ft}\nremove: [sink]",
    )
    shown = notes(rules, "metric")
    assert all(shown[f"{at}.ruling"].count("Here") > 60 for at in places)


def test_a_summarys_line_has_any_other_figure_in_the_readers_units():
    game = rulewright.loads(BOG.replace("Slower by {-add.pace}", "In by {depth}")).start(seed=1)
    game.join("Ash", {"stuck": True})
    assert effect_lines(game["Ash"], "metric")[0].text.startswith("In by 3.048 m")
