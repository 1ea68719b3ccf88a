"""Workbooks, Foundry's exports, and files that are too large or no tables."""

import datetime
import io
import json
import zipfile

import openpyxl
import pytest

import rulewright
from tests.sheets.helpers import fault, file, imported, rolled, table, written


def workbook(alter=lambda book: None, **sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    alter(book)
    book.save(saved)
    return saved.getvalue()


def test_each_sheet_is_a_table():
    def alter(book):
        gear = book["Gear"]
        gear.merge_cells("A1:D1")
        gear.merge_cells("E4:E5")
        for row in (4, 5):
            gear[f"C{row}"].number_format = "0%"
            gear[f"B{row}"].number_format = '0.0 "kg"'
        book["Secret"].sheet_state = "hidden"

    gear = [["Kit"], [], ["Name", "Weight", "Breaks", "Lit", "Kind"]]
    gear += [["rope", 1.125, 0.07, False, "tool"], ["torch", 0.1 + 0.2, 0.5, True]]
    data = workbook(
        alter, Gear=gear, Sky=[["d2", "Sky"], [1, "sun"], [2.0, "rain"]], Secret=[["x"]], Empty=[]
    )
    result = imported(data, "book.bin")
    assert [warning.code for warning in result.warnings] == ["left-out"]
    assert written(result)["tables"] == {
        "gear": {
            "columns": {"weight": "kg", "breaks": "number", "lit": "flag", "kind": "text"},
            "rows": {
                "rope": {"weight": "1.125", "breaks": "7%", "lit": "no", "kind": "tool"},
                "torch": {"weight": "0.3", "breaks": "50%", "lit": "yes", "kind": "tool"},
            },
        },
        "sky": rolled("d2", {"1": "sun", "2": "rain"}),
    }


@pytest.mark.parametrize(
    ("row", "start"),
    [
        ([datetime.date(2024, 2, 6), "b"], "Cell A3: `2024-02-06` is a date"),
        (["2-6", "=A1"], "Cell B3: This formula was saved without its value."),
        (["2-6", "#REF!"], "Cell B3: This cell holds the error"),
        (["3-6", "b"], "Cell A3: No row covers 2"),
    ],
)
def test_a_workbooks_faults_name_the_cell(row, start):
    found = fault(workbook(Sheet1=[["d6", "X"], [1, "a"], row]), "t.xlsx")
    assert (found.file, found.line, found.message[: len(start)]) == ("t.xlsx", 3, start)


def zipped(**members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b"x" * 20_001, "limit-file-bytes"),
        (lambda: zipped(swelling=" " * 200_001), "limit-file-bytes"),
        (lambda: workbook(A=[["x" * 5000]] * 5), "limit-file-bytes"),
        (
            lambda: workbook(lambda book: book["A"].cell(1_000_000, 1, "x"), A=[]),
            "limit-yaml-nodes",
        ),
        (lambda: workbook(lambda book: book["A"].cell(1, 16_000, "x"), A=[]), "limit-yaml-nodes"),
        (lambda: b"a,b,c" * 40 + b"\n" + b"x,y\n" * 40, "limit-yaml-nodes"),
    ],
)
def test_size_is_limited(make, code):
    limits = rulewright.Limits(file_bytes=20_000, yaml_nodes=1000)
    with pytest.raises(rulewright.LimitError) as raised:
        rulewright.import_tables(file(make()), limits=limits)
    assert raised.value.code == code


@pytest.mark.parametrize(
    ("data", "code", "cure"),
    [
        ("d2,X\n1,a\n2,café\n".encode("cp1252"), "encoding", "UTF-8"),
        ("1,a\n".encode("utf-16"), "encoding", "UTF-8"),
        ("1,a\n".encode("utf-16-le"), "encoding", "UTF-8"),
        (b"\xd0\xcf\x11\xe0 old", "bad-table", ".xlsx"),
        (zipped(mimetype="a letter"), "bad-table", ".xlsx"),
        (b"PK\x03\x04 cut off", "bad-table", ".xlsx"),
        (b'{"name": "an actor"}', "bad-table", "Export Data"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_get_their_cause_and_cure(data, code, cure):
    found = fault(data)
    assert (found.code, cure in found.hint) == (code, True)


def foundry(*results, **fields):
    return {"name": "Road", "formula": "1d4", "description": None, "results": results, **fields}


BEASTS = foundry({"range": [1, 4], "text": "null"}, name="Beasts", _id="Ab12")
RAIN = {
    "range": [1, 3],
    "weight": 3,
    "text": "<p>[[/r 1d4]] days\tof rain 🌧</p>",
    "documentId": None,
}


@pytest.mark.parametrize(
    "link",
    [
        {"type": 1, "text": "x", "collection": "RollTable", "resultId": "Ab12"},
        {"type": "pack", "text": "x", "documentCollection": "world.a", "documentId": "Ab12"},
        {"type": "document", "name": "x", "description": "", "documentUuid": "RollTable.Ab12"},
        {"type": "text", "name": "", "description": "@UUID[Compendium.a.b.RollTable.Ab12]{x}"},
        {"type": 0, "text": "@RollTable[Beasts]"},
        {"type": 1, "text": "Beasts", "collection": "RollTable", "resultId": "SinceRenewed"},
    ],
)
@pytest.mark.parametrize(
    "save",
    [
        lambda tables: json.dumps(tables, indent="\t"),
        lambda tables: "\n".join(json.dumps(one, separators=(",", ":")) for one in tables),
    ],
)
def test_foundry_of_every_version(link, save):
    text = save([foundry(RAIN, {"range": [4, 4], **link}), BEASTS])
    assert written(imported(text, "tables.db"))["tables"] == {
        "road": rolled("d4", {"1-3": "{1d4} days of rain 🌧", "4": "{beasts()}"}),
        "beasts": rolled("d4", {"1-4": "null"}),
    }


ROAD = """name: Road
description: <p>By day.</p>
replacement: false
results:
  - range: [1, 2]
    name: Ford
    description: >-
      Cold: <em>very</em>.
  - range:
      - 3
      - 4
    name: Inn
    description: ''
formula: ''
"""


def test_foundry_in_yaml_with_names_and_descriptions():
    assert table(ROAD, "t.txt", warns=["left-out"]) == {
        "text": "By day.",
        "roll": "d4",
        "columns": {"result": "text", "description": {"type": "text", "default": ""}},
        "rows": {"1-2": {"result": "Ford", "description": "Cold: very."}, "3-4": {"result": "Inn"}},
    }
    overlap = fault(ROAD.replace("- 3", "- 2"))
    assert (overlap.code, overlap.line) == ("overlap", 10)


def test_foundrys_weights():
    text = json.dumps(
        foundry({"range": [1, 1], "weight": 3, "text": "a"}, {"range": [1, 1], "text": "b"})
    )
    assert table(text, weights=True)["weights"] == {"a": "3", "b": "1"}


def test_a_numbered_list_beside_a_table_is_said_to_be_left_out():
    notes = "| d2 | Sky |\n|---|---|\n| 1 | sun |\n| 2 | rain |\n\n1. wolves\n2. bandits\n"
    (warning,) = imported(notes, "notes.md").warnings
    assert (warning.code, warning.line) == ("left-out", 6)


def test_a_column_that_may_be_a_half_after_a_gap_is_warned_of():
    (warning,) = imported("1,ant,5,eel\n2,bat,6,fox\n3,cat,7,gnu\n", "pets.csv").warnings
    assert (warning.code, warning.line, warning.column) == ("guessed", 1, 7)
    assert not imported("1,ant,9,eel\n2,bat,6,fox\n3,cat,7,gnu\n", "pets.csv").warnings
