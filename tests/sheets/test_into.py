"""`--into`: rows go into a table that exists, and the file keeps its comments."""

import io
from pathlib import Path

import pytest

import rulewright
from tests.sheets.helpers import file

BASE = """name: base
tables:
  gear:
    columns:
      weight: lb
      lit: {type: flag, default: no}
      note: {type: text, default: plain}
    rows:
      rope: {weight: 10}
      Mk. 2: {weight: 1}
  road: {roll: d6, type: text, rows: {1-3: mud, 4-5: dust, 6: ice}}
  sky: {type: text, weights: {clear: 5, rain: 2}}
  folk: {type: text, rows: [Ada, Bo]}
  fall: {key: ft, type: integer, rows: {below 10: 0, from 10: 2}}
"""
HOUSE = "# Ours.\r\nname: ours\r\nextends: ../base.yaml  # the book\r\n"


@pytest.fixture(params=["house rule", "own table"])
def house(request, tmp_path):
    (tmp_path / "base.yaml").write_text(f"# Ours.\n{BASE}")
    (tmp_path / "us").mkdir()
    (tmp_path / "us/ours.yaml").write_bytes(HOUSE.encode())
    return tmp_path / ("base.yaml" if request.param == "own table" else "us/ours.yaml")


def bring(text, house, table="gear", **options):
    return rulewright.import_rows(
        file(text), house, table, options=rulewright.ImportOptions(**options)
    )


def says(house, *formulas):
    rules = rulewright.load(house)
    return [rulewright.to_text(rules.roll(formula).value) for formula in formulas]


def test_rows_are_added_and_then_updated(house):
    sheet = "Item,LIT,Weight (oz),Note\nTorch,yes,16,{hot}: #1\n"
    sheet += "ROPE,,160,plain\nMk. 2,,32,plain\nA.b,,8,\n"
    done = bring(sheet, house)
    assert (done.added, done.updated, done.warnings) == (("Torch", "A.b"), ("Mk. 2",), ())
    formulas = "sum(x.weight for x in gear)", "gear.torch.lit", "gear.torch.note", "gear[4].note"
    assert says(house, *formulas) == ["13.5 lb", "yes", "{hot}: #1", "plain"]

    house.write_bytes(house.read_bytes() + b"# The end.")
    before = house.read_bytes()
    again = bring(sheet, house)
    assert (again.added, again.updated, house.read_bytes()) == ((), (), before)

    edited = bring(
        "Name,Weight (lb),Lit,Note\ntorch,2,,previous\nMk. 2,3,yes,new\nlamp,1,,\n", house
    )
    assert (edited.added, edited.updated) == (("lamp",), ("Torch", "Mk. 2"))
    assert says(house, *formulas) == ["16.5 lb", "no", "previous", "plain"]
    assert house.read_text().startswith("# Ours.\n") and "# The end." in house.read_text()


def test_the_file_is_one_that_a_gm_would_type(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE)
    (tmp_path / "us").mkdir()
    (house := tmp_path / "us/ours.yaml").write_bytes(HOUSE.encode())
    bring("Name,Weight (kg)\ntorch,1\nrope,5\n", house)
    house.write_bytes(house.read_bytes().replace(b"1 kg}", b"1 kg}  # pitch"))
    bring("Name,Weight (kg)\ntorch,2\nrope,6\n", house)
    assert house.read_bytes().decode() == HOUSE + (
        "\r\nadd:\r\n  gear.rows.torch: {weight: 2 kg}  # pitch\r\n"
        "\r\nchange:\r\n  gear.rows.rope.weight: 6 kg\r\n"
    )


def test_many_rows_take_few_readings(house):
    for weight in (1, 2):
        bring("Name,Weight (lb)\n" + "".join(f"r{n},{weight}\n" for n in range(250)), house)
    assert says(house, "sum(x.weight for x in gear)") == ["511 lb"]


def test_other_kinds_of_table(house):
    done = bring("d8,X\n1-2,mud\n3,[[folk]]\n4-5,sand\n6,ice\n7-8,snow\n", house, "road")
    assert (done.added, done.updated, done.removed) == (
        ("1-2", "3", "7-8"),
        ("4-5", "roll"),
        ("1-3",),
    )
    bring("weights,value\n1,rain\n2,snow\n", house, "sky")
    bring("Result\nBo\nCy\n", house, "folk")
    bring("key: ft,value\nbelow 20,0\nfrom 20,3\n", house, "fall")
    before = house.read_bytes()
    bring("Result\nBo\nCy\n", house, "folk")
    assert bring("key: ft,value\nbelow 20,0\nfrom 20,3\n", house, "fall").added == ()
    assert house.read_bytes() == before
    assert says(house, "folk(1)", "folk(2)", "folk(3)") == ["Ada", "Bo", "Cy"]
    assert says(house, "road(3)")[0] in ("Ada", "Bo", "Cy")
    formulas = "road(4)", "road(99)", "sky(6)", "sky(7)", "fall(15 ft)", "fall(20 ft)"
    assert says(house, *formulas) == ["sand", "snow", "rain", "snow", "0", "3"]


@pytest.mark.parametrize(
    ("sheet", "table", "code", "line"),
    [
        ("Name,Wieght\ntorch,1\n", "gear", "unknown-column", 1),
        ("Name,Weight (lb)\nrope,3\ntorch,heavy\n", "gear", "bad-number", 3),
        ("Name,Weight (ft)\ntorch,1\n", "gear", "wrong-unit", 2),
        ("Name,Weight (stone)\ntorch,1\n", "gear", "unknown-unit", 1),
        ('Name,Weight (lb)\ntorch,"1,500"\n', "gear", "ambiguous-cell", 2),
        ("Name,Lit\nrope,yes\ntorch,yes\n", "gear", "missing-cell", 3),
        ("Result\nsnow\n", "road", "bad-table", 2),
        ("Roll,X\n1-2,mud\n4-6,ice\n", "road", "gap", 3),
    ],
)
def test_after_a_fault_the_file_is_as_it_was(house, sheet, table, code, line):
    before = house.read_bytes()
    with pytest.raises(rulewright.RulewrightError) as raised:
        bring(sheet, house, table)
    (found,) = raised.value.diagnostics
    assert (found.code, found.file, found.line) == (code, "t.csv", line)
    assert house.read_bytes() == before


def test_what_is_assumed_or_left_out_is_told(house):
    done = bring("Name,Weight,Colour\ntorch,2,red\n", house)
    assert [warning.code for warning in done.warnings] == ["guessed", "left-out"]
    assert says(house, "gear.torch.weight") == ["2 lb"]


def test_the_commands(cli, folder):
    Path("gear.csv").write_text("Name,Weight (kg)\nscarf,0.2\n")
    assert cli("import", "gear.csv", "--out", "kit").out == "Wrote 1 table to kit.yaml: gear.\n"
    assert Path("kit.yaml").read_text() == cli("import", "gear.csv").out
    for refused in (
        cli("import", "gear.csv", "--out", "kit.yaml"),
        cli("export", "kit.yaml", "gear", "--out", "gear.csv"),
    ):
        assert (refused.status, "exists already" in refused.err) == (1, True)
    assert cli("export", "kit.yaml", "gear").out == "name,weight (kg)\nscarf,0.2\n"
    assert "rulewright new" in cli("import", "gear.csv", "--into", "x.yaml", "--table", "gear").err
    cli("new", "ours", "--extends", "foe/exposure")
    comments = Path("ours.yaml").read_text().count("#")
    assert (
        cli("import", "gear.csv", "--into", "ours.yaml", "--table", "gear").out
        == "Added in ours.yaml: scarf.\n"
    )
    assert Path("ours.yaml").read_text().count("#") == comments - 1  # that of `#add:`
    assert cli("import", "gear.csv", "--into", "ours.yaml").status == 2
    Path("gap.txt").write_text("d6\n1-2 a\n4-6 b\n")
    failed = cli("import", "gap.txt", "--out", "gap.yaml")
    assert (failed.status, failed.err[:12], Path("gap.yaml").exists()) == (1, "gap.txt:3:1:", False)


def test_standard_input(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(file("d2,Sky\n1,sun\n2,é\n", "<stdin>")))
    assert rulewright.loads(cli("import").out).roll("sky(2)").value == "é"


def test_a_cross_beside_a_tick_is_not_taken_for_yes(house):
    with pytest.raises(rulewright.RulewrightError, match="may mean yes or no"):
        bring("Name,Weight,Lit\ntorch,1,✓\nrope,10,x\n", house)
