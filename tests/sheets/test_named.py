"""Tables of named rows: types, units and numbers."""

import pytest

from tests.sheets.helpers import fault, imported, table, written

GEAR = {
    "columns": {"weight": "kg", "cost": "integer", "burns": "flag", "notes": "text"},
    "rows": {
        "Rope, hemp": {"weight": "4.5", "cost": "10", "burns": "no", "notes": "= 50 ft"},
        "Torch": {"weight": "0.125", "cost": "1", "burns": "yes", "notes": "#1: {{hot}}"},
    },
}


@pytest.mark.parametrize(
    "text",
    [
        'Item,Weight (kg),Cost,Burns,Notes\n"Rope, hemp",4.5,10,no,= 50 ft\n'
        "Torch,0.125,1,yes,#1: {hot}\n",
        "Our gear;;;;\n;;;;\nITEM;WEIGHT (KG);COST;BURNS;NOTES\n"
        "Rope, hemp;4,50;10;FALSE;= 50 ft\n\nTorch;0,125;1;TRUE;#1: {hot}\n",
        "Weight（kg）|Name|Cost|Burns|Notes\n"
        "４.５|Rope, hemp|10|no|= 50 ft\n0.125|Torch|1|yes|#1: {hot}\n",
        "Name;Weight;Cost;Burns;Notes\n;kg;;;\n"
        "Rope, hemp;4.5;10;no;= 50 ft\nTorch;0.125;1;yes;#1: {hot}\n",
        "\tWeight\tCost\tBurns\tNotes\nRope, hemp\t4.5 kg\t10\tN\t= 50 ft\n"
        "Torch\t.125 Kg.\t1\tY\t#1: {hot}\n",
    ],
)
def test_a_sheet_is_read_alike_however_it_is_saved(text):
    assert table(text) == GEAR


@pytest.mark.parametrize(
    ("head", "cells", "name", "kind", "values"),
    [
        ("Weight", "2 lb.|1/2 lb|8 oz", "weight", "lb", "2|1/2|8 oz"),
        ("Reach in ft", "5|1½", "reach", "ft", "5|1½"),
        ("Coldest [°F]", "−4|50", "coldest", "°F", "-4|50"),
        ("Bonus", "+2|-1", "bonus", "integer", "+2|-1"),
        ("Chance", "25%|2.5 %", "chance", "number", "25%|2.5%"),
        ("Chance (%)", "25|5", "chance", "number", "25%|5%"),
        ("Price", "1,234,567|1 500|1,5E+3", "price", "integer", "1234567|1500|1500"),
        ("Cost (gp)", "5|2", "cost", "gp", "5|2"),
        ("Cost", "5 gp|0", "cost", "gp", "5|0"),
        ("Cost", "$5|$2.50", "cost", "dollars", "5|2.5"),
        ("Damage", "1d6|2", "damage", "text", "1d6|2"),
        ("Damage", "[[/r 1d6]]|2", "damage", "integer", "1d6|2"),
        ("Code", "007|12", "code", "text", "007|12"),
        ("Code (text)", "7|12", "code", "text", "7|12"),
        ("Size (one of small, large)", "small|large", "size", ["small", "large"], "small|large"),
        ("Like", "a|b", "like_column", "text", "a|b"),
        ("1st (if any)", "a|b", "column_1st_if_any", "text", "a|b"),
    ],
)
def test_types_and_units(head, cells, name, kind, values):
    rows = "".join(f"row {n}\t{cell}\n" for n, cell in enumerate(cells.split("|")))
    found = table(f"Name\t{head}\n{rows}")
    assert found["columns"] == {name: kind}
    assert [row[name] for row in found["rows"].values()] == values.split("|")


def test_a_unit_of_the_games_own_is_defined():
    assert written(imported("Name,Cost (gp)\nrope,1\n"))["units"] == {"gp": "base"}


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [
        ('Name,Cost\nrope,2\nmail,"1,500"\n', "1500", "1.5"),
        ("Name;Cost\nrope;2\nmail;1,500\n", "1500", "1.5"),
        ("Name;Cost\nrope;2\nmail;1.125\n", "1.125", "1125"),
        ("Name,Cost\nrope,2\nmail,1.500\n", "1.5", "1500"),
    ],
)
def test_a_number_that_can_be_read_two_ways_names_its_cell_and_the_flag(text, point, comma):
    found = fault(text)
    assert (found.code, found.line, found.message[:8]) == ("ambiguous-cell", 3, "Cell B3:")
    assert "--decimal point" in found.hint and "--decimal comma" in found.hint
    assert table(text, decimal="point")["rows"]["mail"] == {"cost": point}
    assert table(text, decimal="comma")["rows"]["mail"] == {"cost": comma}


def test_other_decimal_commas_settle_it_between_semicolons():
    assert table("Name;Cost\nrope;2,5\nmail;1,125\n")["rows"]["mail"] == {"cost": "1.125"}
    assert fault("Name;Cost\nrope;2,5\n", decimal="point").code == "bad-number"


@pytest.mark.parametrize("odd", ["varies", "5 sp", "3"])
def test_a_cell_that_makes_its_column_text_is_named(odd):
    result = imported(f"Name,Cost\na,1 gp\nb,2 gp\nc,{odd}\n")
    assert [(one.code, one.line) for one in result.warnings] == [("guessed", 4)]
    assert written(result)["tables"]["t"]["columns"] == {"cost": "text"}


def test_empty_cells():
    found = table("Name,Weight,Lit,Note,Text\na,1,x,hi,Old.\nb,—,,,\n", warns=["guessed"])
    assert found["columns"] == {
        "weight": {"type": "integer", "default": "0"},
        "lit": {"type": "flag", "default": "no"},
        "note": {"type": "text", "default": ""},
    }
    assert found["rows"] == {
        "a": {"weight": "1", "lit": "yes", "note": "hi", "text": "Old."},
        "b": {},
    }


@pytest.mark.parametrize("line", ["Weapons,", "Total,3"])
def test_a_row_that_may_be_none_is_told(line):
    assert imported(f"Name,Says\na,x\nb,y\n{line}\n").warnings[0].line == 4


def test_a_heading_among_the_rows_is_left_out():
    found = table("Name,Cost,Bulk\nLight,,\nclub,1,2\n", warns=["left-out"])
    assert found["rows"] == {"club": {"cost": "1", "bulk": "2"}}


def test_spaces_after_the_commas_need_no_ending():
    assert table("Name, Cost\nrope, 1\n", "t.txt")["rows"] == {"rope": {"cost": "1"}}


def test_halves_side_by_side():
    rows = table("Item,Cost,,Item,Cost\na,1,,c,3\nb,2,,,\n")["rows"]
    assert rows == {"a": {"cost": "1"}, "b": {"cost": "2"}, "c": {"cost": "3"}}


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("Name,Cost\nrope,1\nROPE,2\n", "repeated-key", 3),
        ("Name,Cost\nrope,1\n,2\n", "bad-table", 3),
        ("rope,1\ntorch,2\n", "ambiguous-cell", 1),
        ("Name,Cost\n", "bad-table", 1),
        ("Name,Cost (integer)\nrope,1.5\n", "not-whole", 2),
        ("", "bad-table", 1),
    ],
)
def test_mistakes(text, code, line):
    found = fault(text)
    assert (found.code, found.file, found.line) == (code, "t.csv", line)


@pytest.mark.parametrize(("header", "cell"), [("Range", "80/320"), ("Range (ft)", "20/60 ft.")])
def test_a_pair_of_numbers_is_no_fraction(header, cell):
    found = table(f"Name,{header}\nbow,{cell}\n", warns=["guessed"])
    assert [*found["columns"].values()] == ["text"]
    assert [*found["rows"]["bow"].values()] == [cell]


@pytest.mark.parametrize(("header", "cell"), [("Odds", "1/3"), ("Odds (number)", "2/6")])
def test_a_fraction_is_a_number(header, cell):
    assert table(f"Name,{header}\nbow,{cell}\n")["columns"] == {"odds": "number"}


def test_x_and_y_are_letters():
    assert table("Name,Axis\na,x\nb,y\n")["rows"] == {"a": {"axis": "x"}, "b": {"axis": "y"}}


@pytest.mark.parametrize(("header", "tick"), [("Burns", "✓"), ("Burns (flag)", "Y")])
def test_a_cross_beside_a_tick_is_not_taken_for_yes(header, tick):
    found = fault(f"Name,{header}\ntorch,{tick}\nrope,X\n")
    assert (found.code, found.line) == ("ambiguous-cell", 3)


@pytest.mark.parametrize("text", ["rope,1 gp\ntorch,2 cp\n", "rope,4.5\ntorch,1\n"])
def test_a_first_row_of_amounts_is_not_taken_for_the_header(text):
    found = fault(text)
    assert (found.code, found.line) == ("ambiguous-cell", 1)


def test_an_amount_may_head_bare_numbers():
    assert [*table("Weapon,10 ft\nbow,2\n")["rows"]] == ["bow"]
