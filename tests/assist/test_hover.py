import pytest

from tests.assist.editor import HOUSE, PLAY, underlined

RULE = HOUSE + "rules:\n  x: "


def hover(editor, text):
    return editor.workspace.hover(*editor.type(text))


def test_a_rule_has_its_type_its_formula_its_ruling_and_its_value(reader):
    found = hover(reader, RULE + "is_‸cold\n")
    assert (underlined(found.at), found.title) == ("is_cold", "rule is_cold: flag")
    assert found.written == "is: felt < folk.coldest"
    # 10 °C is not below a lowlander's 5 °C.
    assert found.notes == (
        "Ruling: At exactly the coldest bearable temperature, nobody rolls.",
        "By default: no",
    )


def test_a_formula_is_as_the_house_rules_leave_it(reader):
    found = hover(reader, HOUSE + "change:\n  spe‸ed.is: previous * 2\n")
    assert found.title == "rule speed: mph"
    assert found.written == "is: 3 mph * 2\nmin: 0"
    assert found.notes == ("By default: 6 mph", "Altered by `mine`.")


@pytest.mark.parametrize(
    ("text", "title", "part"),
    [
        (RULE + "temper‸ature\n", "input temperature: °C", "By default: 10 °C"),
        (RULE + "hp‸\n", "state hp: integer", "By default: 8"),
        (RULE + "‸laden\n", "effect laden: flag", "Weighed down."),
        (RULE + "folk.col‸dest\n", "column coldest: °C", ""),
        (RULE + "folk is hill_f‸olk\n", "row hill folk", "coldest: 23 °F"),
        (RULE + "sum(o‸ne.weight for one in wearing)\n", "one: garments", ""),
        (RULE + "2 wat‸ches\n", "unit watch", "is: 4 h"),
        (RULE + "flo‸or(1.5)\n", "function floor", "floor("),
        (RULE + "walked /‸ 2 h\n", "walked / 2 h: mph", ""),
        (HOUSE + "inputs: {y: ft}\nrules:\n  x: ‸y\n", "input y: ft", "until `y` is given"),
        (HOUSE + "change:\n  cold_roll.ev‸ery: 2 h\n", "every", "Fires each time"),
        (HOUSE + "change:\n  cold_roll.every: prev‸ious * 2\n", "previous", "1 h"),
        (HOUSE + "text: At {sp‸eed}.\n", "rule speed: mph", "3 mph"),
        (HOUSE + "text: Each {cold_roll.ev‸ery}.\n", "every", "1 h"),
        (HOUSE + "remove: [mile‸stone]\n", "trigger milestone", ""),
        (PLAY + "  - do: s‸ip\n", "action sip()", "A swallow of brandy"),
        (PLAY + "  - set: {wi‸nd: 3 mph}\n", "input wind: mph", "min: 0"),
        (RULE + "nothing + fe‸lt\n", "rule felt: °C", "wind_chill(wind)"),
        (RULE + "(fe‸lt +\n", "rule felt: °C", "wind_chill(wind)"),
        (RULE + "'fe‸lt +\n", "rule felt: °C", "wind_chill(wind)"),
    ],
)
def test_each_kind_of_name(reader, text, title, part):
    found = hover(reader, text)
    assert found.title == title
    assert part in "\n".join([found.written, *found.notes])


@pytest.mark.parametrize(
    "fault",
    [
        "  y: nothing\n",
        "  y: nothing\n  z: y + 1\n",
        "  y: [1,\n",
        "  y:\n    text: Unfinished.\n",
        "change:\n  sped: 1 mph\n",
        "change:\n  cold_roll.every: 3 kg\n",
        # Without its `when` alone, it would always act.
        "effects:\n  e:\n    when: nothing\n    add: {speed: 1 mph}\n",
    ],
)
def test_an_error_elsewhere_leaves_the_value_by_default(reader, fault):
    found = hover(reader, HOUSE + "rules:\n  ‸x: speed * 2\n" + fault)
    assert found.notes == ("By default, leaving out what has errors: 6 mph",)


def test_what_depends_on_an_error_has_no_value(reader):
    assert hover(reader, HOUSE + "rules:\n  ‸x: y + 1\n  y: 2 + nothing\n").notes == ()


def test_a_row_has_its_cells_in_a_file_that_removes_something(reader):
    text = HOUSE + "remove: milestone\nchange:\n  peoples.rows.low‸lander.coldest: 1 °C\n"
    assert "coldest: 1 °C" in hover(reader, text).written


def test_a_table_has_a_line_for_each_column_without_its_notes(reader):
    columns = "{a: ft, b: {type: flag, default: no, text: Long.}}"
    text = f"name: mine\ntables:\n  ‸t:\n    columns: {columns}\n    rows: {{r: {{a: 1}}}}\n"
    assert hover(reader, text).written == "columns:\n  a: ft\n  b: {type: flag, default: no}"


def test_a_base_has_its_title_and_its_text(editor):
    editor.type("name: moor\ntitle: Wet\ntext: Up to {a}.\nrules: {a: 3}\n", "moor.yaml")
    found = hover(editor, "name: mine\nextends: ./mo‸or.yaml\n")
    assert (found.title, found.notes) == ("Wet", ("Up to 3.",))


@pytest.mark.parametrize("text", [HOUSE + "text: The wi‸nd.\n", HOUSE + "# wi‸nd\n", "‸"])
def test_a_plain_word_has_none(reader, text):
    assert hover(reader, text) is None
