import pytest

from tests.assist.editor import HOUSE, PLAY, line_of, underlined

RULE = HOUSE + "rules:\n  x: "


@pytest.mark.parametrize(
    ("text", "file", "line"),
    [
        (RULE + "de‸ad\n", "moor.yaml", "dead: hp == 0"),
        (RULE + "(de‸ad and\n", "moor.yaml", "dead: hp == 0"),
        (RULE + "‸y\n  y: 2\n", "mine.yaml", "y: 2"),
        (RULE + "folk is low‸lander\n", "moor.yaml", "lowlander: {coldest: 5}"),
        (RULE + "1 wat‸ch\n", "moor.yaml", "watch: {is: 4 h, aliases: [watches]}"),
        (HOUSE + "change: {endure.outcomes.fum‸ble: no}\n", "moor.yaml", "fumble: roll == 1"),
        (HOUSE + "remove: [mile‸stone]\n", "moor.yaml", "milestone:"),
        ("name: mine\nextends: ./mo‸or.yaml\n", "moor.yaml", "name: moor"),
        (PLAY + "  - do: s‸ip\n", "moor.yaml", "sip:"),
        (PLAY + "  - set: {folk: Low‸lander}\n", "moor.yaml", "lowlander: {coldest: 5}"),
    ],
)
def test_definition(reader, text, file, line):
    found = reader.workspace.definition(*reader.type(text))
    assert (found.file, line_of(found), found.is_bundled) == (file, line, False)


def test_definition_in_a_bundled_ruleset(reader):
    text = "name: mine\nextends: foe/exposure\nrules: {x: felt_in_c‸old}\n"
    found = reader.workspace.definition(*reader.type(text))
    assert (found.file, found.is_bundled) == ("rulesets/foe/exposure.yaml", True)
    assert found.text[found.start - 3 : found.end + 1] == "\n  felt_in_cold:"


def test_what_is_built_in_has_no_definition(reader):
    assert reader.workspace.definition(*reader.type(RULE + "flo‸or(1.5)\n")) is None


def test_references_reach_every_file_that_builds_on_the_definition(editor, folder):
    (folder / "apart.yaml").write_text("name: apart\nrules: {wearing: 1, x: wearing}\n")
    found = editor.workspace.references(*editor.point("moor.yaml", "wear‸ing: {type"))
    assert {underlined(at) for at in found} == {"wearing"}
    for file in ("moor.yaml", "wet-moor.yaml", "crossing.yaml"):
        assert sum(at.file == file for at in found) == (folder / file).read_text().count("wearing")
    assert "apart.yaml" not in {at.file for at in found}


def test_references_tell_namesakes_apart(editor):
    found = editor.workspace.references(*editor.point("moor.yaml", "sum(it‸em.weight"))
    assert [line_of(at) for at in found] == ["load: sum(item.weight for item in wearing)"] * 2


def names(headings):
    return {one.name: names(one.children) for one in headings}


def test_the_outline_has_sections_definitions_and_their_parts(reader):
    found = names(reader.workspace.outline("moor.yaml"))
    assert [*found["triggers"]] == ["cold_roll", "freezing", "thaw", "milestone"]
    assert [*found["tables"]["peoples"]["rows"]] == ["lowlander", "hill folk"]
    assert "title" not in found
    changed = names(reader.workspace.outline("wet-moor.yaml"))["change"]
    assert [*changed] == ["cold_roll.every", "peoples.rows.lowlander", "endure.outcomes.fumble"]
    steps = names(reader.workspace.outline("crossing.yaml"))["steps"]
    assert [*steps][1] == "pass: 2 h"


def test_the_outline_outlasts_a_line_that_yaml_cannot_read(reader):
    file, _ = reader.type(HOUSE + "rules:\n  a: 1\n  b: x: y\n  c: 2 ft\n")
    (rules,) = reader.workspace.outline(file)
    assert [(one.name, one.detail) for one in rules.children] == [
        ("a", "rule: integer"),
        ("c", "rule: ft"),
    ]
