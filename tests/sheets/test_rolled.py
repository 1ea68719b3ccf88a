"""Rolled tables: their layouts, keys, dice and mistakes."""

import pytest

import rulewright
from tests.sheets.helpers import fault, faults, file, imported, rolled, table, written

BEASTS = rolled("d6", {"1-3": "wolves", "4-5": "a bear, hungry", "6": "crows"})


@pytest.mark.parametrize(
    "text",
    [
        'd6,Beast\n1-3,wolves\n4-5,"a bear, hungry"\n6,crows\n',
        '\ufeffD6,BEAST\r\n1-3,wolves\r\n4-5,"a bear, hungry"\r\n6,crows',
        'The moor,\n,\n\nd6,Beast\n1-3,wolves\n\n,\n4-5,"a bear, hungry"\n6,crows\n,\n',
        '```csv\nd6,Beast\n１-３,wolves\n4-5,"a bear,\u00a0hungry"\n6,crows\n```\n',
        "| d6 | Beast |\r|-|-|\r| 1-3 | wolves |\r| 4-5 | a bear, hungry |\r| 6 | crows |\r",
        "sep=;\nd6;Beast\n1-3;wolves\n4-5;a bear, hungry\n6;crows\n",
        "The moor\nd6;Beast\n1–3;wolves\n4 - 5;a bear, hungry\n6.;crows\n",
        "\tRoll (1d6)\tBeast\t\n\t1 to 3\twolves\n\t4-5\ta bear, hungry\n\t**6**\tcrows\n",
        "1-3|wolves\n4-5|a bear, hungry\n6|crows\n",
        '1-3, wolves\n4-5, "a bear, hungry"\n6, crows\n',
        "Beast;d6\nwolves;1-3\na bear, hungry;4-5\ncrows;6\n",
        "d6;Beast;;d6;Beast\n1-3;wolves;;6;crows\n4-5;a bear, hungry;;;\n",
        "d6;Beast;d6;Beast\n1-3;wolves;4-5;a bear, hungry\n6;crows;—;—\n",
        "1-3;wolves;6;crows\n4-5;a bear, hungry\n",
        "d6;1-3;4-5;6\nBeast;wolves;a bear, hungry;crows\n",
        "d6;Beast\n1-3;wolves\nd6;Beast\n4-5;a bear, hungry\n6;crows\n",
        "d6 Beasts\n1-3 wolves\n4-5 a bear, hungry\n6 crows\n",
        "1-3. wolves\n\n4-5: a bear, hungry\n6) crows\n",
        "- **1-3** wolves\n- **4-5** a bear, hungry\n- **6** crows\n",
        "| dice: 1d6 | Beast |\n|--|--|\n| 1-3 | *wolves* |\n| 4-5 | a [bear](x.md), hungry |\n"
        "| **6** | <b>crows</b> |\n| | |\n^id\n",
        "> d6 | Beast\n> :-:|--\n> 1-3 | wolves\n> 4-5 | a bear, hungry\n> 6 | [[Crow|crows]]\n",
    ],
)
@pytest.mark.parametrize("called", ["t.csv", "t.dat"])
def test_every_layout_gives_the_same_table(text, called):
    assert table(text, called) == BEASTS


@pytest.mark.parametrize(
    ("head", "keys", "roll", "labels"),
    [
        ("dice: 1d%", "01-96|97–00", "d100", "01-96|97-00"),
        ("d100", "1-99|00", "d100", "1-99|00"),
        ("d100", "1-99|0", "d100", "1-99|100"),
        ("d100", "00-49|50-99", "d100 - 1", "00-49|50-99"),
        ("d100", "00|01-99", "d100 - 1", "00|01-99"),
        ("d10", "1-8|9-0", "d10", "1-8|9-10"),
        ("D66", "11-36|41-66", "d66", "11-36|41-66"),
        ("2D6", "≤ 3|4-10|11 or higher", "2d6", "3 or less|4-10|11+"),
        ("d6", "<3|>2", "d6", "2 or less|3+"),
        ("d6", "1, 6|2-5", "d6", "1, 6|2-5"),
        ("d6 - 3", "-2 to 0|1-3", "d6 - 3", "-2 to 0|1-3"),
        ("d8 + d12", "2-10|11-20", "d8 + d12", "2-10|11-20"),
        ("Roll", "1-4|5-8", "d8", "1-4|5-8"),
        ("#", "1.|2.|3.", "d3", "1|2|3"),
        ("Roll", "11-36|41-66", "d66", "11-36|41-66"),
        ("d2", "|", "d2", "1|2"),
        ("2d2", "||", "2d2", "2|3|4"),
    ],
)
def test_keys_and_dice(head, keys, roll, labels):
    text = f"{head};Result\n" + "".join(f"{key};x\n" for key in keys.split("|"))
    assert table(text) == rolled(roll, dict.fromkeys(labels.split("|"), "x"))


def test_a_die_that_the_rows_only_suggest_is_told_and_roll_settles_it():
    text = "Roll,Result\n2-6,low\n7-12,high\n"
    assert table(text, warns=["guessed"])["roll"] == "2d6"
    assert table(text, roll="d11 + 1")["roll"] == "d11 + 1"
    assert "--roll" in fault("Roll,Result\n3-4,low\n5-7,high\n").hint


def test_a_modifier_that_the_rules_do_not_have_is_told():
    assert table("d4 + Luck,Result\n1-4,x\n", warns=["left-out"])["roll"] == "d4"


def test_rows_without_keys():
    listed = {"type": "text", "rows": ["2 wolves, hungry", "a pedlar", "crows, three"]}
    lines = "2 wolves, hungry\na pedlar\ncrows, three\n"
    assert table(lines, "t.txt") == table(f"Result\n{lines}") == listed
    assert table(f"Beasts\n{lines}", header=True) == table(f"Title\n\nName\n{lines}") == listed
    assert table(lines, warns=["guessed"]) == table(lines, header=False) == listed
    assert table(f"d3 On the road\n{lines}", "t.txt")["rows"]["3"] == "crows, three"
    assert table("1. a\n1. b\n", "t.md") == rolled("d2", {"1": "a", "2": "b"})
    assert table("2 wolves\n5 rats\n", "t.txt", kind="list")["rows"] == ["2 wolves", "5 rats"]
    faces = table("d66\n" + "x\n" * 36, "t.txt")["rows"]
    assert [*faces] == [f"{tens}{ones}" for tens in "123456" for ones in "123456"]


def test_weights():
    text = "Weight,Sky\n5,clear\n2,rain\n1,snow\n"
    assert "--weights" in fault(text).hint
    assert table(text, weights=True)["weights"] == {"clear": "5", "rain": "2", "snow": "1"}
    assert table("62.5%,clear\n37.5%,rain\n", weights=True)["weights"] == {
        "clear": "125",
        "rain": "75",
    }
    twice = table("3 rain\n0 frogs\n1 [[d4]] owls\n2 rain\n", "t.txt", weights=True)
    assert twice == rolled("d6", {"1-3": "rain", "4": "{d4} owls", "5-6": "rain"})
    assert fault("1,a\nmany,b\n", weights=True).line == 2


def test_several_columns():
    assert table("d4,Beast,Pace (mph),Tame\n1-3,wolf,30,no\n4,mule,4.5,YES\n") == {
        "roll": "d4",
        "columns": {"beast": "text", "pace": "mph", "tame": "flag"},
        "rows": {
            "1-3": {"beast": "wolf", "pace": "30", "tame": "no"},
            "4": {"beast": "mule", "pace": "4.5", "tame": "yes"},
        },
    }


@pytest.mark.parametrize(
    "text",
    [
        "d2,Sky,d4,Wind\n1,sun,1-3,calm\n2,rain,4,gale\n",
        "Sky\nd2,A\n1,sun\n2,rain\n\nWind\nd4,B\n1-3,calm\n4,gale\n",
        "d2 Sky\n1. sun\n2. rain\n\nd4 Wind\n1-3. calm\n4. gale\n",
    ],
)
def test_tables_beside_or_below_each_other(text):
    assert written(imported(text))["tables"] == {
        "sky": rolled("d2", {"1": "sun", "2": "rain"}),
        "wind": rolled("d4", {"1-3": "calm", "4": "gale"}),
    }


def test_gaps_and_overlaps_are_reported_by_the_sources_rows():
    gaps = faults("Title\n\nd20,X\n1-5,a\n9-12,b\n13-18,c\n")
    assert [(one.code, one.line, one.message) for one in gaps] == [
        ("gap", 5, "Cell A5: No row covers 6 to 8, which `d20` can roll."),
        ("gap", 6, "Cell A6: No row covers 19 to 20, which `d20` can roll."),
    ]
    overlap = fault("d6,X,d6,X\n1-2,a,4-6,c\n3-4,b\n").to_json()
    assert (overlap["code"], overlap["line"], overlap["column"]) == ("overlap", 2, 7)
    assert (overlap["related"][0]["file"], overlap["related"][0]["line"]) == ("t.csv", 3)
    assert fault("d2,X\n1,a\n2,b\n2,c\n").line == 4
    assert fault("d6,X\n1-2,a\n6-3,b\n").code == "bad-band"


def test_a_row_that_cannot_come_is_a_warning():
    (warning,) = imported("2d6,X\n1,a\n2-12,b\n").warnings
    assert (warning.code, warning.file, warning.line) == ("impossible-row", "t.csv", 2)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("d6,X\n2-Jan,a\n3-6,b\n", 2, "is a date"),
        ("d6,X\n1-2,a\nthree,b\n4-6,c\n", 3, "is not a roll"),
        ("d6,X\none,a\n2-3,b\n4-6,c\n", 2, "is not a roll"),
        ("d6,X\n1-3,a\n,b\n4-6,c\n", 3, "has no roll"),
        ("d6,X\n1-3,a\n4-6,a bear, hungry\n", 3, "under no header"),
        ('d6,X\n1-2,a\n3,b\n4,"open\n5-6,c\n', 4, "does not close"),
        ("| d2 | X |\n|-|-|\n| 1 | a | b |\n| 2 | c |\n", 3, "more cells than the header"),
    ],
)
def test_what_cannot_be_read_is_an_error_at_its_row(text, line, words):
    found = fault(text)
    assert (found.line, words in found.message) == (line, True)


def test_a_sentence_under_a_table_is_no_row():
    for text in ("| d1 | X |\n|-|-|\n| 1 | a |\nRoll twice.\n", "d1,X\n1,a\nRoll twice.\n"):
        assert table(text, warns=["left-out"]) == rolled("d1", {"1": "a"})


def test_a_wrapped_line_is_joined_with_a_warning():
    rows = table("1. a long\nroad\n2. a ford\n", "t.txt", warns=["guessed"])["rows"]
    assert rows == {"1": "a long road", "2": "a ford"}


@pytest.mark.parametrize(
    ("cell", "marked", "plain"),
    [
        ("[[/r 1d4]] rats", "{1d4} rats", None),
        ("[[/roll 2d6*10 # gold]]{2d6 × 10 gp} and 2*3*4", "{2d6*10} gp and 2*3*4", None),
        ("[[1d4+1]], `dice: 1d8\\|noform`", "{1d4+1}, {1d8}", None),
        ("[[/r 1d4 + @level]]", "1d4 + @level", "{1d4} + @level"),
        (
            "2d6 wolves, 1d4 × 1,000 cp",
            "2d6 wolves, 1d4 × 1,000 cp",
            "{2d6} wolves, {1d4 * 1000} cp",
        ),
        ("R2D2 and d20s", "R2D2 and d20s", "R2D2 and d20s"),
        ("<p>a &amp; <name></p><p>b</p>", "a & <name> b", None),
        ("@UUID[Item.x]{a sword} &Reference[prone] ![[map.png]]!", "a sword prone !", None),
    ],
)
def test_dice_and_markup(cell, marked, plain):
    text = f"| d1 | X |\n|-|-|\n| 1 | {cell} |\n"
    assert table(text)["rows"]["1"] == marked
    assert table(text, roll_dice=True)["rows"]["1"] == (plain or marked)


NOTES = """---
title: x
---
# On the road
| d4 | What |
|-|-|
| 1 | [a beast](#wild-beasts) |
| 2 | `dice: [[Notes#^sky]]` |
| 3 | [[Names]] and [[Nobody]] |
| 4 | [[#On the road]] twice |

```
| not | this |
|-|-|
```
## Wild beasts
| d1 | Beast | Legs |
|-|-|-|
| 1 | [[On the road|lost]] wolf | 4 |

**Table: Round**

| d1 | Sky |
|-|-|
| 1 | rain |

^sky
"""


def test_links_roll_the_tables_that_come_with_them():
    result = rulewright.import_tables(file(NOTES, "Notes.md"), file("Ada\n", "Names.txt"))
    assert result.tables == ("on_the_road", "wild_beasts", "round_table", "names")
    assert [(one.code, one.line) for one in result.warnings] == [("left-out", 19)]
    rules = rulewright.loads(result.text)
    results = [rules.roll(f"on_the_road({total})").value for total in (1, 2, 3)]
    assert results == ["lost wolf", "rain", "Ada and Nobody"]
    assert rules.roll("on_the_road(4)").value in [f"{one} twice" for one in results]


def test_choosing_tables():
    assert imported(NOTES, only=["Wild beasts"], name="Fauna").tables == ("fauna",)
    broken = NOTES.replace("| d4 |", "| d6 |")
    assert "--skip on_the_road" in fault(broken).hint
    assert imported(broken, skip=["on_the_road"]).tables == ("wild_beasts", "round_table")
    assert fault(NOTES, only=["wild_beast"]).hint == "Did you mean `wild_beasts`?"
    assert "--only" in fault(NOTES, name="x").hint


@pytest.mark.parametrize("name", ["if", "d6", "2nd", "day", "text", "party", "!!", "Погода", "½"])
def test_any_name_gives_a_table_that_can_be_rolled(name):
    result = imported("1,a\n", name=name)
    assert rulewright.loads(result.text).roll(f"{result.tables[0]}()").value == "a"


@pytest.mark.parametrize("die", ["d6", "Roll"])
def test_a_mistyped_roll_in_the_second_half_is_reported_at_its_cell(die):
    found = fault(f"{die},Beast,{die},Beast\n1,a,4,d\n2,b,5x,e\n3,c,6,f\n")
    assert (found.code, found.line, found.column) == ("bad-band", 3, 5)


def test_a_printed_minus_belongs_to_the_dice():
    found = table("d2,Beast\n1,1d4–1 rats\n2,1d4 – 2 are asleep\n", roll_dice=True)
    assert found["rows"] == {"1": "{1d4-1} rats", "2": "{1d4} – 2 are asleep"}


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_table_that_markdown_would_not_show_is_reported(end):
    note = "|d1|Beast|\n|-|-|\n|1|a|\n\n# Loot\n\n|d1|Loot|Worth|\n|-|-|\n|1|gem|5|\n"
    (warning,) = imported(note.replace("\n", end), "t.md").warnings
    assert (warning.code, warning.line) == ("left-out", 8)


def test_a_missing_roll_in_the_second_half_is_reported_at_its_cell():
    found = fault("d6,Beast,d6,Beast\n1,a,4,d\n2,b,,e\n3,c,5-6,f\n")
    assert found.message == "Cell C3: This row has no roll."
