"""What the workbench's forms do to a house rule's file, as people really type such files."""

import os
from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright
from rulewright import Folder, Quantity, RulewrightError
from rulewright.api.rules import description_to_edit
from rulewright.edits import operations
from rulewright.edits.files import RulesFile, top_level, with_plain_line_ends
from rulewright.edits.outline import outline
from rulewright.edits.places import Contents, band
from rulewright.web.workbench.house import forms
from tests.support import paths

MOOR = (paths.MOOR / "moor.yaml").read_text("utf-8")
HEAD = "name: ours\nextends: moor\n"
SPEED = ("speed", "is")
WARMTH = ("garments", "rows", "wool cloak", "warmth")
SCARF = ("garments", "rows", "scarf")

TYPED = {
    "bare": HEAD,
    "no final newline": HEAD + "change:\n  grit.default: 3",
    "comment at the very end": HEAD + "change:\n  grit.default: 3 # tough\n# the end",
    "commented": (
        "# Our table's rules\n---\nname: ours   # short\nextends: moor\n\n"
        "change:   # since March\n  # tougher\n  grit.default: 3   # was 2\n\n"
        "  # wind.default: 5\n\n# checks\nexamples:\n  tough: {expect: {grit: 3}}  # yes\n"
    ),
    "four spaces": HEAD + "change:\n    grit:\n        default: 3\n",
    "in brackets": HEAD + "change: {grit.default: 3}  # one line\n",
    "in brackets over lines": HEAD + "change: {\n  grit.default: 3,  # tough\n}\n",
    "all in brackets": '{"name": "ours", "extends": "moor", "change": {"grit.default": 3}}',
    "folded text last": HEAD + "text: >-\n  Long words, # no comment\n  and more.\n\n\n",
    "indented": "  name: ours\n  extends: moor\n",
    "ended": HEAD + "...\n",
    "capitals": "Name: ours\nExtends: moor\nChange:\n  Grit.Default: 3\n",
    "other scripts": HEAD + "title: 寒さ 🥶\nchange: {grit.default: 3}  # холод ❄️\n",
    "suggested": HEAD + "\n## Alter what exists.\n#change:\n#  speed: 3 mph\n",
}


def loaded(text):
    return rulewright.loads(MOOR, text)


def is_within(short, long):
    """Whether `long` is `short` with something put in."""
    rest = iter(long)
    return all(char in rest for char in short)


@pytest.mark.parametrize("end", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize("typed", TYPED.values(), ids=TYPED)
def test_forms_only_put_something_in_and_can_take_it_out_again(typed, end):
    before = typed.replace("\n", end)
    text = operations.change(before, SPEED, "max(2 mph, 4 mph)")
    text = operations.change(text, WARMTH, "7 °C")
    text = operations.add(text, SCARF, {"warmth": "1 °C", "weight": "2 lb"})
    text = operations.remove(text, ("milestone",))

    rules = loaded(text)
    assert rules.evaluate("speed") == Quantity(4, "mph")
    assert rules.evaluate("felt", {"wearing": ["scarf", "wool cloak"]}) == Quantity(18, "°C")
    assert rules.evaluate("grit") == (3 if "rit" in typed else 2)
    assert "milestone" not in [one["name"] for one in rules.describe()["definitions"]]
    assert is_within(before.replace("#change:", "change:"), text)
    assert text.replace(end, "").count("\n") == text.replace(end, "").count("\r") == 0

    for path in (("milestone",), SCARF, WARMTH, SPEED):
        text = operations.withdraw(text, path)
    assert text == before


@pytest.mark.parametrize(
    "line",
    [
        "  garments.rows.wool cloak.warmth:   VALUE   # thick",
        "  Garments.Rows.Wool-Cloak.Warmth: VALUE",
        "  'garments.rows.wool_cloak': {weight: 1 lb, warmth: VALUE}  # thick",
        "  garments:\n    rows:\n      # ours\n      wool cloak:\n        warmth: VALUE",
        "  garments.rows: {wool cloak: {warmth: VALUE }}",
        "  garments.rows.wool cloak.warmth:\n    VALUE",
    ],
)
def test_a_place_that_is_set_already_is_altered_where_it_stands(line):
    text = f"{HEAD}change:\n{line}\n  speed: 1 mph"
    assert operations.written(text.replace("VALUE", "6 °C"), WARMTH) == "6 °C"
    altered = operations.change(text.replace("VALUE", "6 °C"), WARMTH, "9 °C")
    assert altered == text.replace("VALUE", "9 °C")


def test_a_cell_joins_its_row_and_new_lines_come_before_the_examples():
    text = f"{HEAD}change:\n  garments.rows.wool cloak: {{weight: 1 lb}}\n\nexamples:\n  a: {{}}\n"
    text = operations.add(operations.change(text, WARMTH, "9 °C"), SCARF, {"like": "fur coat"})
    assert text == (
        f"{HEAD}change:\n  garments.rows.wool cloak: {{weight: 1 lb, warmth: 9 °C}}\n\n"
        "add:\n  garments.rows.scarf: {like: fur coat}\n\nexamples:\n  a: {}\n"
    )


def test_a_line_that_is_switched_off_stays_in_its_section():
    text = f"{HEAD}change:\n  speed: 1 mph\n\n  # grit.default: 3\n"
    assert operations.remove(text, ("thaw",)) == text + "\nremove:\n  - thaw\n"


def test_comments_outlast_the_value_that_they_stood_in():
    text = f"{HEAD}change:\n  thaw.do:\n    # first\n    - chill = 0  # second\n"
    text += "  speed: 1 mph # third\n"
    text = operations.take_back(operations.change(text, ("thaw", "do"), "chill -= 1"), SPEED)
    assert text == f"{HEAD}change:\n  # first\n  thaw.do: chill -= 1  # second\n  # third\n"


def test_one_level_of_several_is_altered_and_taken_back_alone():
    def grits(text):
        return [loaded(text).evaluate("grit", {"chill": n, "grit": 6}) for n in (1, 2, 3)]

    text = f"{HEAD}change:\n  chill.levels.1-3.add.grit: -2\n"
    second = ("chill", "levels", "2", "add", "grit")
    assert grits(operations.change(text, second, "0")) == [4, 4, 2]
    assert grits(operations.take_back(text, second)) == [4, 4, 2]
    assert grits(operations.take_back(text, ("chill", "levels", "1", "add", "grit"))) == [5, 3, 1]


def test_a_row_of_the_files_own_is_edited_and_removed_in_place():
    added = operations.add(HEAD, SCARF, {"warmth": "1 °C", "weight": "2 lb"})
    assert operations.change(added, (*SCARF, "weight"), "3 lb") == added.replace("2 lb", "3 lb")
    assert operations.remove(added, SCARF) == HEAD
    with pytest.raises(RulewrightError, match="already"):
        operations.add(added, ("garments", "rows", "Scarf"), {})


def test_a_whole_ruleset_is_edited_in_its_own_tables():
    coat = "      fur coat: {warmth: 18 °F, weight: 5 kg}\n"
    assert operations.change(MOOR, WARMTH, "6") == MOOR.replace("{warmth: 5,", "{warmth: 6,")
    assert operations.change(MOOR, SPEED, "2 mph") == MOOR.replace("is: 3 mph", "is: 2 mph")
    assert operations.remove(MOOR, ("garments", "rows", "fur coat")) == MOOR.replace(coat, "")
    added = operations.add(MOOR, SCARF, {"like": "fur coat"})
    assert added == MOOR.replace(coat, coat + "      scarf: {like: fur coat}\n")


@pytest.mark.parametrize("text", [HEAD, MOOR], ids=["house rule", "ruleset"])
def test_bands_move_to_make_room_and_can_move_again(text):
    def rolls(text):
        rules = loaded(text) if text.startswith(HEAD) else rulewright.loads(text)
        return {one["name"]: one["cells"]["extremities"] for one in rows_of(rules)}

    def rows_of(rules):
        return rules.describe("extremities")["definitions"][0]["rows"]

    def band(name):
        return "extremities", "rows", name

    text = operations.move_rows(text, [(band("1-2"), "1", "ear"), (band("3"), "2", "nose")])
    text = operations.add(text, band("3"), "chin")
    assert rolls(text) == {"1": "ear", "2": "nose", "3": "chin", "4-6": "toe"}
    text = operations.move_rows(text, [(band("3"), "", "chin"), (band("2"), "2-3", "nose")])
    assert rolls(text) == {"1": "ear", "2-3": "nose", "4-6": "toe"}


def test_a_table_with_two_keys_takes_new_rows_under_either():
    base = (
        "name: moor\ntables:\n  pace:\n    key: {slope: integer, load: lb}\n    type: mph\n"
        "    rows: {0+: {up to 40.5: 3}}\n"
    )
    rows = [("pace", "rows", "0+", "up to 40.5")]
    text = operations.change(HEAD, rows[0], "4 mph")
    text = operations.add_row(text, ("pace", "rows", "0+", "above 40.5 lb"), "2 mph", rows)
    text = operations.add_row(text, ("pace", "rows", "below 0", "otherwise"), "5 mph", rows)
    paces = rulewright.loads(base, text).query("pace(0, 1 lb)", "pace(0, 50 lb)", "pace(-1, 1 lb)")
    assert [one.value for one in paces(None)] == [4, 2, 5]


@pytest.mark.parametrize(
    ("typed", "below", "inside"),
    [
        ("from 40", 39, 40),
        (" Above 40.5", 40, 41),
        ("40+", 39, 40),
        ("40 or more", 39, 40),
        ("from 64.37376 km/h", 39, 40),
    ],
)
def test_a_band_is_in_its_keys_unit_unless_it_says_otherwise(typed, below, inside):
    key = loaded(HEAD).describe("wind_chill")["definitions"][0]["keys"][0]
    rules = loaded(operations.add(HEAD, ("wind_chill", "rows", band(typed, key)), "-12 °C"))
    chills = [rules.evaluate(f"wind_chill({wind} mph)").value for wind in (below, inside)]
    assert chills == [-8, -12]


def test_a_band_with_a_point_is_not_mistaken_for_its_neighbour():
    text = f"{HEAD}change:\n  t.rows.from 2.5: 1\n  t.rows.from 2: 2\n"
    assert operations.withdraw(text, ("t", "rows", "from 2")) == text.replace(
        "  t.rows.from 2: 2\n", ""
    )


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.text(st.sampled_from(" :#-,[]{}'\"\\\n\t&*!|>?%@`a1.é\x85\u2028🥶"), min_size=1, max_size=8),
    st.sampled_from([*TYPED.values()]),
)
def test_whatever_is_typed_reads_back_the_same(value, typed):
    text = operations.change(typed, ("sip", "text"), value)
    section = outline(text).get("change").value.data
    assert section.pop("sip.text") == value
    assert section == (outline(typed).get("change").value.data if "rit" in typed else {})


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "change: [unclosed\n",
        HEAD + "change: speed\n",
        HEAD + "---\nname: second\n",
        "- a list\n",
        "",
        HEAD + "change:\n  speed: &fast 5 mph\n  wind.default: *fast\n",
    ],
)
def test_a_form_refuses_what_it_cannot_alter_safely(text):
    with pytest.raises(RulewrightError) as refused:
        operations.change(text, SPEED, "2 mph")
    assert refused.value.code == "cannot-edit"


def test_every_cell_and_threshold_can_be_written_as_a_form_shows_it():
    contents = Contents(description_to_edit(loaded(HEAD)), "<text 2>")
    tables = [one for one in contents.definitions if one.kind == "table"]
    cells = [cell for one in tables for row in one.rows() for cell in row.cells]
    assert len(cells) == 4 + 4 + 3 + 3
    text = HEAD
    for cell in cells:
        text = operations.change(text, cell.path, cell.value)
    after = {one["name"]: one for one in loaded(text).describe()["definitions"]}
    for one in tables:
        assert after[one.name]["rows"] == one.data["rows"]
    shown = {
        cell.path[2:]: (forms.shown(cell, "metric"), forms.shown(cell, "us")) for cell in cells
    }
    assert shown["hill folk", "coldest"] == ("-5 °C", "23 °F")
    assert shown["fur coat", "warmth"] == ("10 Δ°C", "18 °F")


def test_a_ruling_offers_the_change_that_it_quotes():
    contents = Contents(description_to_edit(loaded(HEAD)), "<text 2>")
    quoted = ["speed: 2 mph", "peoples.rows.lowlander: {hardy: yes}", "nobody: 1"]
    found = [
        (place.path, place.value, value)
        for change in quoted
        for place, value in contents.reading(change)
    ]
    hardy = ("peoples", "rows", "lowlander", "hardy")
    assert found == [(SPEED, "3 mph", "2 mph"), (hardy, "no", "yes")]


# The file on the disk.


def opened(folder, data):
    (folder / "ours.yaml").write_bytes(data)
    return RulesFile(Folder(folder), "ours.yaml")


@pytest.mark.parametrize(
    ("mark", "encoding"), [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le")]
)
def test_typing_keeps_the_encoding_and_the_other_lines_ends(tmp_path, mark, encoding):
    text = mark + "name: ours\r\n# 5 °C\nextends: moor\r\ntext: a\r\ntitle: b"
    document = opened(tmp_path, text.encode(encoding))
    shown = with_plain_line_ends(document.text)
    assert shown.startswith("name: ours\n")
    document.retype(shown.replace("text: a", "# new\ntext: c"))
    document.save(document.text)
    expected = text.replace("text: a", "# new\r\ntext: c").encode(encoding)
    assert (tmp_path / "ours.yaml").read_bytes() == expected
    assert [file.name for file in tmp_path.iterdir()] == ["ours.yaml"]


def test_a_file_changed_meanwhile_is_followed_or_kept_but_never_lost(tmp_path):
    document, file = opened(tmp_path, b"name: one\n"), tmp_path / "ours.yaml"
    file.write_bytes(b"name: two\n")
    document.follow()
    assert (document.text, document.is_outdated) == ("name: two\n", False)

    document.retype("name: mine\n")
    file.write_bytes(b"name: six\n")
    with pytest.raises(RulewrightError) as refused:
        document.save(document.text)
    assert refused.value.code == "changed-on-disk"
    document.follow()
    assert (document.text, file.read_bytes()) == ("name: mine\n", b"name: six\n")
    document.save(document.text, anyway=True)
    assert file.read_bytes() == b"name: mine\n"

    file.unlink()
    document.follow()
    assert (document.text, document.is_outdated) == ("name: mine\n", True)


def test_a_new_house_rule_takes_nobodys_name(tmp_path):
    (tmp_path / "our-exposure.yaml").write_text("theirs")
    document = RulesFile.over(Folder(tmp_path), ["foe/exposure"])
    assert document.name == "our-exposure-2.yaml"
    with pytest.raises(RulewrightError, match="exists already"):
        RulesFile.over(Folder(tmp_path), ["foe/exposure"], "our-exposure")
    (tmp_path / document.name).write_text("also theirs")
    with pytest.raises(RulewrightError, match="changed on disk"):
        document.save(document.text)
    assert (tmp_path / document.name).read_text() == "also theirs"


def test_a_bundled_ruleset_is_not_written_even_from_its_own_folder():
    document = RulesFile(Folder(str(files("rulewright.rulesets"))), "foe/core.yaml")
    with pytest.raises(RulewrightError, match="come with Rulewright"):
        document.save(document.text, anyway=True)


def test_a_write_that_fails_leaves_the_file_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    document = opened(tmp_path, b"name: one\n")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(RulewrightError, match="No space left"):
        document.save("name: two\n")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {
        "ours.yaml": b"name: one\n"
    }


def test_a_file_that_is_not_text_is_not_opened(tmp_path):
    with pytest.raises(RulewrightError, match="UTF-8"):
        opened(tmp_path, "name: 5 °C\n".encode("latin-1"))


def test_a_path_is_compared_as_the_loader_compares_it():
    text = f"{HEAD}change:\n  t.rows.2×4: 1\n"
    assert operations.change(text, ("t", "rows", "2*4"), "3") == text.replace(": 1", ": 3")


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"Name: ours\nrules: {a: 1}\n", {"name": "ours", "rules": ""}),
        (b"# nothing yet\n", {}),
        (b"- a list\n", {}),
        (b"name: [unclosed\n", None),
    ],
)
def test_the_top_of_a_file_is_read_for_a_list_of_files(tmp_path, data, keys):
    (tmp_path / "ours.yaml").write_bytes(data)
    assert top_level(tmp_path / "ours.yaml") == keys
