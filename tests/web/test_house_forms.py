"""What the House rules view writes and says, without a browser."""

import re
import shutil
from dataclasses import replace

import pytest

from rulewright import Folder, ImportOptions, Quantity, RulewrightError
from rulewright.edits import operations
from rulewright.edits.reverting import revert
from rulewright.web.workbench.catalog import Catalog
from rulewright.web.workbench.house import imports, labels
from rulewright.web.workbench.house.altering import RESTORE, Alterations
from rulewright.web.workbench.house.blueprints import BLUEPRINTS
from rulewright.web.workbench.house.draft import Draft
from rulewright.web.workbench.house.page import differences
from rulewright.web.workbench.house.picker import facts
from rulewright.web.workbench.house.results import going_together
from rulewright.web.workbench.house.values import is_figure, with_unit
from tests.support import paths

HEAD = "name: ours\nextends: ./moor.yaml\n"
FOE = "name: ours\nextends: foe/exposure\n"
TECHNICAL = re.compile(r"YAML|\.yaml|\bline \d")


@pytest.fixture(scope="module")
def draft(tmp_path_factory):
    """Gives a house rule of this text, which is on no disk."""
    folder = tmp_path_factory.mktemp("table")
    shutil.copy(paths.MOOR / "moor.yaml", folder)
    catalog = Catalog(Folder(folder))
    return lambda text=HEAD: Draft(catalog, ("ours.yaml",), text)


def written(draft, noun, **answers):
    return draft.edited(lambda text: BLUEPRINTS[noun].write(replace(draft, text=text), answers)[0])


def changed(draft, path, value):
    return draft.edited(lambda text: operations.change(text, tuple(path.split(".")), value))


@pytest.mark.parametrize("interval", ["0", "0 min", "-5 min", "1 h - 60 min"])
@pytest.mark.parametrize(
    ("text", "path"), [(HEAD, "cold_roll.every"), (FOE, "cold_interval.is")], ids=["own", "named"]
)
def test_an_interval_in_which_no_time_passes_is_refused(draft, text, path, interval):
    with pytest.raises(RulewrightError) as raised:
        changed(draft(text), path, interval)
    assert not TECHNICAL.search(" ".join(fault.message for fault in raised.value.diagnostics))


def test_a_form_can_mend_an_interval_that_was_typed(draft):
    stuck = draft(FOE + "change: {cold_interval: 0 min, heat_interval: 0 min}\n")
    mended = changed(stuck, "cold_interval.is", "5 min")
    assert mended.load().evaluate("cold_interval") == Quantity(5, "min")


@pytest.mark.parametrize(
    "typed", ["a: b", "[1, 2", "{x}", "- 3 -", "# 3", '"', "3 mph\n4", "*x", "&x", "!x", "%", "@"]
)
def test_no_refusal_speaks_of_the_file(draft, typed):
    for path in ("speed.is", "peoples.rows.lowlander.coldest", "cold_roll.while", "thaw.do"):
        with pytest.raises(RulewrightError) as raised:
            changed(draft(), path, typed)
        for fault in raised.value.diagnostics:
            assert not TECHNICAL.search(f"{fault.message} {fault.hint}"), path


def test_a_form_over_a_broken_text_points_to_the_text(draft):
    with pytest.raises(RulewrightError, match="has a mistake, which is marked there"):
        changed(draft(HEAD + "change: {speed\n"), "grit.default", "3")


@pytest.mark.parametrize("typed", ["3", "-1", "1½", "2.5 °C", "1 h 30 min", "1/2", "5 ft/s"])
def test_a_figure(typed):
    assert is_figure(typed)


@pytest.mark.parametrize("typed", ["strength -1", "2 * grit", "1 - grit", "3 / grit", "", "-"])
def test_what_is_no_figure(typed):
    assert not is_figure(typed)


def test_a_levels_penalty_is_swapped_for_another_and_back(draft):
    path, grit, hard = (
        ("chill", "levels", "1"),
        {("add", "grit"): "-1"},
        {("add", "difficulty"): "3"},
    )
    swapped = written(draft(), "level's effect", path=path, were=grit, changes=hard)
    assert [*swapped.load().query("grit", "difficulty")({"chill": 1})] == [2, 13]
    back = written(swapped, "level's effect", path=path, were=hard, changes=grit)
    assert [*back.load().query("grit", "difficulty")({"chill": 1})] == [1, 10]


def test_a_shared_effect_is_started_by_a_shared_action(draft):
    answers = {"name": "Camp fire", "lasts": "2 h", "shared": "yes", "starter": "Light a fire"}
    game = written(draft(), "effect", **answers, changes={("add", "felt"): "8 °C"}).load().start()
    game.join("Ann")
    game.do("light_a_fire")
    assert game["Ann"]["felt"] == Quantity(18, "°C")
    game.advance("2 h")
    assert game["Ann"]["felt"] == Quantity(10, "°C")


def test_a_table_of_things_can_be_an_inputs_choices(draft):
    rows = {"tent": {}, "snow hole": {}}
    made = written(
        draft(), "table", name="Shelters", rows=rows, column="Price", type="integer", default="4"
    )
    made = written(made, "input", name="Shelter", type="Shelters", default="snow hole")
    assert made.load().evaluate("shelter.price") == 4


CHIN = HEAD + (
    "remove: [extremities.rows.4-6]\n"
    "add:\n  extremities.rows.4-5: toe\n  extremities.rows.6: chin\n"
    "change:\n  grit.default: 3\n  extremities.rows.3: brow\n"
)


@pytest.mark.parametrize("row", ["4-6", "4-5", "6"])
def test_any_line_of_an_added_row_of_a_dice_table_takes_it_back(draft, row):
    ours = draft(CHIN)
    changes, _ = differences(ours.survey())
    [pressed] = [one for one in changes if one["path"] == f"extremities.rows.{row}"]
    rules = draft(revert(CHIN, going_together(ours, pressed, changes))).load()
    rows = rules.describe("extremities")["definitions"][0]["written"]["rows"]
    assert (rows, rules.evaluate("grit")) == ({"1-2": "ear", "3": "brow", "4-6": "toe"}, 3)


def test_what_uses_a_new_input_is_taken_back_with_it(draft):
    ours = draft(
        HEAD + "inputs: {soaked: {type: flag, default: no}}\n"
        "effects: {wet: {when: soaked, add: {felt: -10 °C}}}\nchange: {speed: 4 mph}\n"
    )
    changes, _ = differences(ours.survey())
    group = going_together(ours, changes[0], changes)
    assert [one["path"] for one in group] == ["soaked", "wet"]


@pytest.mark.parametrize("interval", ["10 min", "3 h"])
def test_examples_that_differ_say_how_and_why(draft, interval):
    _, examples = differences(draft(f"{HEAD}change: {{cold_roll.every: {interval}}}\n").survey())
    assert examples
    for _, lines in examples:
        assert lines[-1] == "It depends on what you changed: Cold roll, how often."
        assert lines[:-1]
        assert not re.search(r"`|_|face|rolled 0", " ".join(lines))


def test_an_example_says_what_comes_sooner_and_what_ends_otherwise(draft):
    base = (
        "name: base\nstate: {bells: {type: integer, start: 0}}\n"
        "triggers: {toll: {every: 1 h, do: bells += 1}}\n"
        "examples: {two hours: {steps: [{pass: 2 h}, {expect: {bells: 2}}]}}\n"
    )
    ours = draft("name: ours\nextends: ./base.yaml\nchange: {toll.every: 30 min}\n")
    path = ours.catalog.folder.path / "base.yaml"
    path.write_text(base)
    _, [told] = differences(ours.survey())
    path.unlink()
    assert told.lines == [
        "Toll came at 1:00, and now comes at 0:30.",
        "Bells was 2, and is now 4.",
        "It depends on what you changed: Toll, how often.",
    ]


def test_degrees_of_either_scale_are_a_difference(draft):
    wet = written(draft(), "effect", name="Wet", changes={("add", "felt"): "-18 °F"})
    assert wet.load().evaluate("felt") == Quantity(10 - 10, "°C")


@pytest.mark.parametrize("name", ["foe/altitude", "foe/camp", "mixed/trek", "srd/supplies"])
def test_no_label_is_a_key_of_the_file(draft, name):
    contents = draft(f"name: ours\nextends: {name}\n").survey().contents
    found = {labels.field_label(place) for one in contents.definitions for place in one.places}
    assert "Formula" in found
    assert not [label for label in found if re.search(r"(^|, )(is|do)$|[_`›]|^$", label, re.I)]


def test_a_target_is_told_by_its_value_and_what_it_bears_on(draft):
    survey = draft().survey()
    told = facts(survey, survey.contents.named("felt"), "us")
    assert "50 °F for a new character" in told[1]
    assert "Cold roll" in told[2]


def bring(draft, pasted, into="", **options):
    request = imports.Request("<pasted>", pasted.encode(), into, ImportOptions(**options))
    return imports.bring(draft, request)


def test_rows_are_imported_into_unsaved_text_and_nothing_is_written(draft):
    ours = draft(HEAD + "change: {speed: 4 mph}  # unsaved\n")
    found = bring(ours, "name,warmth,weight\nscarf,2,1\n", "garments")
    assert "# unsaved" in found.text
    assert draft(found.text).load().evaluate("load", {"wearing": ["scarf"]}) == Quantity(1, "lb")
    assert [file.name for file in ours.catalog.folder.path.iterdir()] == ["moor.yaml"]


def test_an_import_replaces_no_table_and_names_no_flag(draft):
    with pytest.raises(RulewrightError, match="have “Garments” already"):
        bring(draft(), "d2,Result\n1,a\n2,b\n", name="Garments")
    with pytest.raises(RulewrightError) as raised:
        bring(draft(), 'name,weight\nrope,"1,234"\nlamp,1.234\n', name="Kit")
    [fault, *_] = imports.located(raised.value.diagnostics)
    assert "Decimal sign" in fault.hint
    assert "--" not in fault.hint


def test_thresholds_leave_out_what_is_only_there_for_the_bases_effects(draft):
    text = (
        "name: ours\nextends: srd/hazards\n"
        "effects: {fog: {lasts: 1 h, add: {extreme_cold_from: 5 °F}}}\n"
    )
    contents = draft(text).survey().contents
    listed = {one.name for one in contents.definitions if contents.is_setting(one)}
    assert {"cold_dc", "d20_per_level", "extreme_cold_from"} <= listed
    assert not {"dead", "d20_modifier"} & listed


def test_a_refusal_names_a_field_by_its_label(draft):
    with pytest.raises(RulewrightError) as refusal:
        written(draft(), "trigger", name="Drip", every="0 min", do=["hp -= 1"])
    assert refusal.value.message.startswith("“How often” must be")


def test_a_change_is_told_in_words_with_the_gms_own_capitals():
    assert labels.title(("races", "rows", "Snow yak")) == "Races, Snow yak"
    told = labels.summary({"type": "flag", "before": "death_from_heat"})
    assert told == "Kind of value: yes or no · Goes ahead of: death from heat"


@pytest.mark.parametrize(("name", "unit"), [("temperature", "°C"), ("speed", "mph")])
def test_steps_add_to_set_and_restore_an_amount(draft, name, unit):
    contents = draft().survey().contents
    alterations, target = Alterations(contents), contents.named(name)
    hows = {"more": ("+=", f"2 {unit}"), "fix": ("=", f"7 {unit}"), "back": (RESTORE,)}
    actions = {key: {"do": alterations.steps(target, *how)} for key, how in hows.items()}
    text = operations.define(alterations.define(HEAD, shared=False), "actions", actions)
    rules = draft(text).load()
    assert not rules.warnings
    game = rules.start()
    game.join("Ann")
    usual = {"temperature": 10, "speed": 3}[name]
    for action, value in (("more", usual + 2), ("more", usual + 4), ("fix", 7), ("back", usual)):
        game.do(action, who="Ann")
        assert game["Ann"][name] == Quantity(value, unit)


@pytest.mark.parametrize(
    ("name", "typed", "unit", "dice", "value"),
    [
        ("speed", "1d4 + 1", "mph", [2], Quantity(3 + 3, "mph")),
        ("temperature", "2d6", "°F", [4, 5], Quantity(10 + 5, "°C")),
        ("temperature", "9 degrees", "°F", [], Quantity(10 + 5, "°C")),
    ],
)
def test_dice_and_degrees_take_the_unit_of_their_field(draft, name, typed, unit, dice, value):
    contents = draft().survey().contents
    alterations = Alterations(contents)
    steps = alterations.steps(contents.named(name), "+=", with_unit(typed, unit))
    text = alterations.define(HEAD, shared=False)
    game = draft(operations.define(text, "actions", {"more": {"do": steps}})).load().start()
    game.join("Ann")
    game.do("more", who="Ann", dice=dice)
    assert game["Ann"][name] == value
