"""`new`, `describe`, `diff` and `--house`, and the real paths of the moor and the bundled games."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright
from rulewright import RulesText
from rulewright.cli.main import app
from rulewright.loading.resolver import bundled
from rulewright.loading.yaml.emitter import as_yaml
from tests.loading.test_house_rules import bases_read_once  # noqa: F401
from tests.support.paths import MOOR

BUNDLED = [
    name
    for name, address in bundled().items()
    if not re.search(r"^steps:", address.path.read_text("utf-8"), re.M)
]
WHOLE_GAMES = ["foe/exposure", "foe/other-readings", "srd/hazards", "mixed/trek"]
BASES = pytest.mark.parametrize("base", ["foe/exposure", MOOR / "moor.yaml"], ids=["foe", "moor"])


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def paths_of(rules):
    return [path for one in rules.describe()["definitions"] for path in one["paths"]]


def quoted(value):
    return json.dumps(value, ensure_ascii=False)


def test_the_wet_moor_passes_unchanged(cli):
    assert cli("test", MOOR / "wet-moor.yaml", "--json").json("test")["passed"] == 2
    assert cli("check", MOOR / "wet-moor.yaml", "--strict").status == 0


# A misspelt path.


def misspellings(path, verb):
    """Each segment with a letter too many, and each longer one with two letters swapped."""
    words = path.split(".")
    for n, word in enumerate(words[:-1] if verb == "add" else words):
        swapped = word[0] + word[2] + word[1] + word[3:] if len(word) > 3 else word
        for wrong in dict.fromkeys((f"{word}q", swapped)):
            if wrong != word:
                yield n, ".".join([*words[:n], wrong, *words[n + 1 :]])


@BASES
@pytest.mark.parametrize("verb", ["change", "add", "remove"])
def test_no_misspelt_segment_of_any_path_goes_unnoticed(base, verb):
    """All in one file, where each line must have its own error. A path ends at its first fault."""
    lines = {}
    for path in paths_of(rulewright.load(base)):
        for n, wrong in misspellings(path["path"], verb):
            line = f"- {quoted(wrong)}"
            if verb != "remove":
                line = f"{quoted(wrong)}: {quoted(path['value'])}"
            lines.setdefault(tuple(wrong.split(".")[: n + 1]), f"  {line}")
    text = "\n".join([f"{verb}:", *lines.values(), "name: slips"])
    with pytest.raises(rulewright.RulesError) as caught:
        rulewright.load(base, RulesText(text, "slips.yaml"))
    noticed = {one.line for one in caught.value.diagnostics if one.file == "slips.yaml"}
    assert len(lines) > 50
    assert [line for n, line in enumerate(lines.values(), 2) if n not in noticed] == []


@settings(max_examples=60)
@given(data=st.data(), verb=st.sampled_from(["change", "add", "remove"]))
def test_a_misspelt_path_on_its_own_is_an_error_on_its_line(moor, data, verb):
    path = data.draw(st.sampled_from(paths_of(moor)))
    _, wrong = data.draw(st.sampled_from([*misspellings(path["path"], verb)]))
    written = wrong if verb == "remove" else {wrong: path["value"]}
    with pytest.raises(rulewright.RulesError) as caught:
        rulewright.load(MOOR / "moor.yaml", RulesText(f"name: a\n{verb}: {quoted(written)}", "a"))
    assert {(one.file, one.line) for one in caught.value.diagnostics} == {("a", 2)}


# describe


def test_every_path_that_describe_prints_can_be_pasted_on_its_own(cli, folder, moor):
    printed = [
        line
        for one in moor.describe()["definitions"]
        for line in cli("describe", "moor.yaml", one["name"]).out.splitlines()
        if line.startswith("  ")
    ]
    assert "  peoples.rows.lowlander.coldest: 5 °C" in printed
    for line in printed:
        assert not rulewright.load("moor.yaml", RulesText(f"name: a\nchange:\n{line}")).warnings


def level_by_level(paths):
    """Changing a range of levels splits it up, which means the same."""
    values = {}
    for one in paths:
        found = re.fullmatch(r"(.*\.levels\.)(\d+)-(\d+)(.*)", one["path"])
        levels = range(int(found[2]), int(found[3]) + 1) if found else ()
        for path in [f"{found[1]}{level}{found[4]}" for level in levels] or [one["path"]]:
            values[path] = one["value"]
    return values


@pytest.mark.parametrize(
    "base", [*WHOLE_GAMES, MOOR / "wet-moor.yaml"], ids=lambda one: Path(one).stem
)
def test_all_the_paths_of_a_ruleset_can_be_pasted_and_alter_nothing(folder, base):
    paths = paths_of(rulewright.load(base))
    lines = [f"  {as_yaml(one['path'])}: {as_yaml(one['value'])}" for one in paths]
    write(
        "same.yaml", "\n".join(["name: same", f"extends: {quoted(str(base))}", "change:", *lines])
    )
    assert level_by_level(paths_of(rulewright.load("same.yaml"))) == level_by_level(paths)


def test_describe_says_what_stands_now_and_who_altered_it(cli, folder):
    described = cli("describe", "moor.yaml", "--house", "wet-moor.yaml", "--json").json("describe")
    assert [one["extends"] for one in described["rulesets"]] == [[], ["moor"]]
    assert (described["show"], described["stop_when"]) == (["chill", "hp", "speed"], ["dead"])
    named = {one["name"]: one for one in described["definitions"]}
    is_cold, roll = named["is_cold"], named["cold_roll"]
    assert (is_cold["kind"], is_cold["type"], is_cold["altered_by"]) == ("rule", "flag", [])
    assert is_cold["formula"] == "felt < folk.coldest"
    assert is_cold["ruling"] == "At exactly the coldest bearable temperature, nobody rolls."
    assert (roll["ruleset"], roll["altered_by"]) == ("moor", ["wet-moor"])
    assert roll["paths"][0] == {
        "path": "cold_roll.every",
        "value": "if soaked then 1 h / 2 else 1 h",
        "file": "wet-moor.yaml",
        "line": 9,
        "altered_by": "wet-moor",
    }
    assert named["grit"]["field"] == {"kind": "integer", "default": 2, "min": 0, "max": 6}
    assert named["wearing"]["field"]["item"]["options"] == ["wool cloak", "fur coat", "oilskin"]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("Cold-Roll", "  cold_roll.then.fumble: chill += 2"),
        ("peoples.rows.lowlander", "  peoples.rows.lowlander.coldest: 8 °C  # wet-moor.yaml:10"),
        ("watch", "  units.watch.is: 4 h"),
        ("units.watch", "  units.watch.aliases: [watches]"),
        ("stop_when", "stop_when: [dead]"),
    ],
)
def test_describe_takes_a_name_or_a_path(cli, folder, name, line):
    assert line in cli("describe", "wet-moor.yaml", name).out.splitlines()


def test_describe_lists_everything_and_suggests_a_name(cli, folder, moor):
    out = cli("describe", "moor.yaml", "--house", "wet-moor.yaml").out
    for one in moor.describe()["definitions"]:
        assert f"\n  {one['name']}" in out
    assert "show: [chill, hp, speed]" in out
    assert "describe moor.yaml --house wet-moor.yaml NAME" in out
    refused = cli("describe", "moor.yaml", "cold_rol")
    assert (refused.status, "`cold_roll`" in refused.err) == (1, True)


def test_describe_keeps_split_levels_in_order_and_previous_where_it_is_inherited(folder):
    house = """name: a
add: {chill.levels.5-6: {name: Gone}, chill.levels.7: {}}
change:
  chill.levels.6.name: previous life
  peoples.rows.lowlander.hardy: not previous
"""
    rules = rulewright.load("moor.yaml", RulesText(house))
    values = {one["path"]: one["value"] for one in paths_of(rules)}
    assert list(rules.describe("chill")["definitions"][0]["written"]["levels"]) == list("1234567")
    assert values["chill.levels.6.name"] == "previous life"
    assert values["peoples.rows.lowlander.hardy"] == "not previous"


def test_the_description_of_a_whole_game_fits_its_schema(cli):
    cli("describe", "foe/exposure", "--json").json("describe")


# diff


def changes(difference):
    keys = ("line", "verb", "path", "before", "after")
    return [tuple(one[key] for key in keys) for one in difference["changes"]]


@pytest.mark.parametrize("rules", [["wet-moor.yaml"], ["moor.yaml", "--house", "wet-moor.yaml"]])
def test_diff_of_the_wet_moor(cli, folder, rules):
    difference = cli("diff", *rules, "--json").json("diff")
    assert changes(difference)[:5] == [
        (6, "add", "garments.rows.oilskin", None, {"warmth": "2 °C", "weight": "3 lb"}),
        (9, "change", "cold_roll.every", "1 h", "if soaked then 1 h / 2 else 1 h"),
        (10, "change", "peoples.rows.lowlander.coldest", "5 °C", "8 °C"),
        (11, "change", "endure.outcomes.fumble.when", "roll == 1", "roll <= 2"),
        (14, "define", "raining", None, {"type": "flag", "default": "no"}),
    ]
    assert {one["file"] for one in difference["changes"]} == {"wet-moor.yaml"}
    # It feels like -3 °C, now 11 degrees under what can be borne: 10 + floor(11 / 5).
    (example,) = difference["examples"]
    assert (example["name"], example["file"]) == ("wind and clothing both count", "moor.yaml")
    assert "to be 11, and it is 12" in example["diagnostics"][0]["message"]
    out = cli("diff", *rules).out
    assert "coldest  [wet-moor.yaml:10]\n    before  5 °C\n    after   8 °C\n" in out
    assert "1 example of the bases now comes out differently:\n  wind and clothing" in out


def test_diff_shows_only_the_top_of_a_stack(cli, folder):
    write(
        "top.yaml",
        """remove: [milestone, speed, peoples.rows.hill folk]
rules: {speed: 4 mph}
add: {peoples.rows.hill folk: {coldest: 0 °C}}
change: {cold_roll.every: previous * 2, grit.aliases: G}
show: felt
name: top
extends: wet-moor.yaml""",
    )
    before = "if soaked then 1 h / 2 else 1 h"
    hill_folk = {"coldest": "23 °F", "hardy": "yes"}
    difference = cli("diff", "top.yaml", "--json").json("diff")
    assert changes(difference) == [
        (1, "remove", "milestone", {"when": "walked >= 5 mi", "do": "brandy += 1 cup"}, None),
        (2, "replace", "speed", {"is": "3 mph", "min": "0 mph"}, "4 mph"),
        (3, "replace", "peoples.rows.hill folk", hill_folk, {"coldest": "0 °C"}),
        (4, "change", "cold_roll.every", before, f"({before}) * 2"),
        (4, "change", "grit.aliases", None, "G"),
        (5, "add", "show", None, "felt"),
    ]
    names = {one["name"] for one in difference["examples"]}
    assert {"rain doubles the rolls", "five miles take a hundred minutes"} <= names
    assert "wind and clothing both count" not in names  # the wet moor had done that already


def test_diff_says_when_nothing_is_altered_and_refuses_what_is_faulty(cli, folder):
    write("same.yaml", "name: same\nextends: moor.yaml")
    assert cli("diff", "same.yaml").out.startswith("Nothing is altered.")
    write("slip.yaml", "name: slip\nextends: moor.yaml\nchange: {sped: 1 mph}")
    for rules in ("slip.yaml", "crossing.yaml", "absent.yaml"):
        finished = cli("diff", rules)
        assert (finished.status, finished.out) == (1, "")


# --house


@pytest.mark.parametrize(
    ("arguments", "status", "printed"),
    [
        ("eval moor.yaml speed", 0, "speed = 7 mph"),
        ("explain moor.yaml speed", 0, "speed = 7 mph  ← previous + 1 mph  [faster.yaml:2]"),
        ("roll moor.yaml speed", 0, "7 mph"),
        ("run moor.yaml --for 1h --set marching=yes", 0, "7 mph"),
        ("run crossing.yaml", 1, "14 mi"),
        ("describe moor.yaml speed", 0, "(3 mph * 2) + 1 mph"),
        ("diff moor.yaml", 0, "(3 mph * 2) + 1 mph"),
        ("test moor.yaml", 1, "7 mph"),
        ("check moor.yaml", 0, "0 errors"),
        ("new mine --extends moor.yaml", 0, "mine.yaml"),
    ],
)
def test_house_rules_lie_over_any_command(cli, folder, arguments, status, printed):
    write("fast.yaml", "name: fast\nchange: {speed: previous * 2}")
    write("faster.yaml", "name: faster\nchange: {speed: previous + 1 mph}")
    finished = cli(*arguments.split(), "--house", "fast.yaml", "--house", "faster.yaml")
    assert finished.status == status
    assert printed in finished.out + finished.err
    write("slip.yaml", "name: slip\nchange: {sped: 1 mph}")
    finished = cli(*arguments.split(), "--house", "slip.yaml")
    assert finished.status == 1
    assert "slip.yaml:2:10" in finished.out + finished.err


def test_every_command_that_names_rules_takes_house():
    for name in app.list_commands(None):
        command = app.get_command(None, name)
        if {one.name for one in command.params} & {"rules", "source", "paths", "extends"}:
            assert any("--house" in one.opts for one in command.params), name


# new


def passes_as_written_and_uncommented(cli, file):
    written = Path(file).read_text("utf-8")
    first, _, rest = written.partition("\n")
    for text in (written, "\n".join([first, re.sub(r"(?m)^#", "", rest)])):
        write(file, text)
        assert not rulewright.load(file).warnings
        finished = cli("test", file, "--json")
        assert (finished.status, finished.json("test")["passed"]) == (0, 1), text + finished.out
    return written


@pytest.mark.parametrize("base", BUNDLED)
def test_what_new_writes_passes_for_every_bundled_base(cli, folder, base):
    assert cli("new", "mine", "--extends", base).status == 0
    assert f"\nextends: {base}\n" in passes_as_written_and_uncommented(cli, "mine.yaml")


@pytest.mark.parametrize(
    ("name", "file", "extends"),
    [
        ("mine", "mine.yaml", "./wet-moor.yaml"),
        ("Grüße, #1.yml", "Grüße, #1.yml", "./wet-moor.yaml"),
        ("more/mine", "more/mine.yaml", "../wet-moor.yaml"),
    ],
)
def test_what_new_writes_passes_for_a_base_given_by_path(cli, folder, name, file, extends):
    (folder / "more").mkdir()
    assert cli("new", name, "--extends", folder / "wet-moor.yaml").status == 0
    written = passes_as_written_and_uncommented(cli, file)
    assert f"\nextends: {extends}\n" in written
    assert re.match(r"# yaml-language-server: \$schema=\S+ruleset.schema.json\n", written)
    verbs = {one["verb"] for one in rulewright.diff(file)["changes"]}
    assert verbs == {"change", "add", "remove", "define"}


def test_a_new_house_rule_can_be_the_base_of_another(cli, folder):
    for name, base in (("one", "moor.yaml"), ("two", "one.yaml")):
        cli("new", name, "--extends", base)
        passes_as_written_and_uncommented(cli, f"{name}.yaml")


@pytest.mark.parametrize(
    ("name", "base", "status"),
    [
        ("wet-moor", "moor.yaml", 1),
        ("moor.yaml", "moor.yaml", 1),
        ("absent/mine", "moor.yaml", 1),
        ("mine", "absent.yaml", 1),
        ("mine", "crossing.yaml", 1),
        ("", "moor.yaml", 2),
    ],
)
def test_new_overwrites_nothing_and_leaves_nothing_when_it_fails(cli, folder, name, base, status):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    finished = cli("new", name, "--extends", base)
    assert (finished.status, finished.out) == (status, "")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
