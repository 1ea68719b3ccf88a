"""What is exported comes back the same, and any text stays text on the way."""

import contextlib
import csv
import io
import json
import re
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import rulewright
from rulewright.model.definitions import Rule
from rulewright.model.display import shown
from rulewright.model.types import type_name
from tests.sheets.helpers import file, imported
from tests.support.paths import ROOT

PACK = str(ROOT / "tests/language/pack.yaml")
ODD = str(ROOT / "tests/sheets/odd-tables.yaml")
load = cache(rulewright.load)


def tables_of(rules):
    return {one["name"]: one for one in rules.describe()["definitions"] if one["kind"] == "table"}


def meaning(rules, name):
    """What play can see of a table, by the rules and not by the sheet."""
    table = rules._model.names[name]

    def cell(value, column):
        return "rolled" if isinstance(value, Rule) else shown(value, column.type)

    columns = table.columns.values()
    rows = [[cell(row.cells[one.number], one) for one in columns] for row in table.rows]
    kinds = [(key, type_name(column.type)) for key, column in table.columns.items()]
    is_rolled = table.roll is not None
    rolls = [
        rules.roll(f"{name}()", seed=seed).to_json()["value"] for seed in range(20 * is_rolled)
    ]
    starts = getattr(table.lookup, "starts", None)
    return kinds, rows, [*table.named], starts, rolls, table.rounding


BUNDLED = [
    path.relative_to(ROOT / "rulesets").with_suffix("").as_posix()
    for path in sorted((ROOT / "rulesets").rglob("*.yaml"))
    if "\ntables:" in path.read_text("utf-8")
]


@pytest.mark.parametrize("source", [*BUNDLED, PACK, ODD])
def test_every_table_comes_back_the_same(source):
    rules = load(source)
    sheets = {name: rulewright.export_table(rules, name).text for name in tables_of(rules)}
    back = rulewright.import_tables(*(file(text, f"{name}.csv") for name, text in sheets.items()))
    assert back.warnings == ()
    again = rulewright.loads(back.text)
    for name in sheets:
        assert meaning(again, name) == meaning(rules, name), name


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("foe/altitude", "gear races extremities thin_air"),
        ("foe/camp", "swing_by_hour sky_by_roll"),
        (ODD, "sizes things from_zero rest one_die reach by_size coins figures"),
        (PACK, "gear sky woe injury"),
    ],
)
def test_an_unedited_sheet_alters_nothing(source, names, tmp_path):
    (house := tmp_path / "ours.yaml").write_text(text := f"name: ours\nextends: {source}\n")
    for name in names.split():
        done = rulewright.import_rows(
            file(rulewright.export_table(load(source), name).text), house, name
        )
        assert (done.warnings, house.read_text()) == ((), text)


def test_what_a_sheet_cannot_hold_is_told():
    assert "gear_kinds" in rulewright.export_table(load("foe/altitude"), "gear").warnings[0].message
    assert "`lit` and `wear`" in rulewright.export_table(load(PACK), "gear").warnings[0].message
    rules = rulewright.loads(
        "name: a\nrules: {luck: 1}\ntables:\n"
        "  two: {key: {a: flag, b: flag}, type: integer, rows: {otherwise: {otherwise: 1}}}\n"
        "  loot: {roll: d2, type: integer, rows: {1: luck + 1, 2: -d4}}"
    )
    with pytest.raises(rulewright.GivenError, match="2 keys"):
        rulewright.export_table(rules, "two")
    with pytest.raises(rulewright.RulesError, match="--into") as raised:
        imported(rulewright.export_table(rules, "loot").text)
    assert raised.value.diagnostics[0].line == 2


PIECES = [
    *"=+-@'\"{}[]#:;,|\\*_`<>&!%\t\n\r\x1b\x00\u202e\u00a0\ue000 aé1",
    *("[[", "]]", "**", "<b>", "</b>", "1d6", "1-3", "1,500", "[[/r 1d4]]", "[[= 1]]", "{{"),
    *("previous", "otherwise", "TRUE", "null", "---", "results:", "d6", "key: ", "sep=", "|-|"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
NUMBERS = st.fractions(-2000, 2000, max_denominator=1000) | st.sampled_from([Fraction(9, 8), 1500])


def as_cell(text):
    return text.replace("{", "{{").replace("}", "}}")


def assert_no_formulas(sheet):
    for row in csv.reader(io.StringIO(sheet, newline="")):
        for cell in row:
            assert not re.match(r"\s*[=+@-]", cell) or re.fullmatch(r"-[\d.]+", cell)


@settings(max_examples=40, phases=[Phase.generate])
@given(st.lists(st.tuples(TEXTS, NUMBERS), min_size=1, max_size=4))
def test_any_text_and_number_comes_back(cells):
    rows = {
        f"r{n}": {"says": as_cell(text), "mass": str(number)}
        for n, (text, number) in enumerate(cells)
    }
    tables = {
        "named": {"columns": {"says": "text", "mass": "kg"}, "rows": rows},
        "listed": {"type": "text", "rows": [as_cell(text) for text, _ in cells]},
        "banded": {
            "roll": f"d{len(cells)}",
            "type": "text",
            "rows": {n: as_cell(text) for n, (text, _) in enumerate(cells, 1)},
        },
    }
    rules = rulewright.loads(json.dumps({"name": "a", "tables": tables}))
    sheets = {name: rulewright.export_table(rules, name).text for name in tables}
    back = rulewright.loads(
        rulewright.import_tables(*(file(sheets[name], f"{name}.csv") for name in tables)).text
    )
    for sheet in sheets.values():
        assert_no_formulas(sheet)
    for n, (text, number) in enumerate(cells):
        assert back.evaluate(f"named.r{n}.mass as kg") == number
        assert back.evaluate(f"named.r{n}.says") == text
        assert back.roll(f"listed({n + 1})").value == back.roll(f"banded({n + 1})").value == text


@pytest.mark.parametrize(
    "text",
    [
        "{1/0}",
        "a: b # c",
        "=SUM(A1)",
        "'Tis",
        "5*3*2",
        "<none> & co",
        "- x",
        "*a",
        "\x1b[2J",
        "two\nlines",
        '"Hi," he said',
    ],
)
def test_a_gms_own_text_stays_text(text):
    sheet = io.StringIO()
    csv.writer(sheet).writerows([["Name", "Says"], [text, text], ["other", "x"]])
    rules = rulewright.loads(imported(sheet.getvalue(), name="a").text)
    assert rules.evaluate("a[1].name") == rules.evaluate("a[1].says") == text


@settings(max_examples=150)
@given(
    st.lists(
        st.lists(
            TEXTS | st.sampled_from(["1", "2", "2-6", "d6", "Name", "3 kg", ""]),
            min_size=1,
            max_size=4,
        ),
        max_size=5,
    ),
    st.sampled_from([",", ";", "\t", " ", "|"]),
    st.sampled_from(
        [
            {},
            {},
            {"weights": True},
            {"roll": "d6"},
            {"kind": "named"},
            {"header": False},
            {"header": True, "roll_dice": True},
        ]
    ),
)
def test_whatever_is_written_loads(rows, separator, options):
    lines = [separator.join(row).replace("\0", "") for row in rows]
    if separator == "|" and rows:
        lines.insert(1, "|-" * len(rows[0]) + "|")
    result = None
    with contextlib.suppress(rulewright.RulewrightError):
        result = imported("\n".join(lines), **options)
    if result:
        assert [*tables_of(rulewright.loads(result.text))] == [*result.tables]
