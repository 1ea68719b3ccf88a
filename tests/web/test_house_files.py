"""The files that the House rules view makes: new ones, a game's own, and uploads."""

import pytest

import rulewright
from rulewright import Folder, GivenError, Quantity
from rulewright.web.workbench.catalog import Catalog
from rulewright.web.workbench.house import files

BASE = ["srd/hazards"]
THEIRS = "# Très froid\nname: theirs\nextends: foe/exposure\nchange:\n  cold_interval: 10 min\n"


@pytest.fixture
def catalog(tmp_path):
    return Catalog(Folder(tmp_path))


def made(file):
    file.save(file.text)
    return file.name


@pytest.mark.parametrize(
    "name", ["Session #3", "Tom & Ann", "Tom’s", "a/b: c?", "con", "../up", "no", "3", "寒", "{x}"]
)
def test_any_name_is_the_title(catalog, name):
    file = made(files.new(catalog, BASE, name))
    assert catalog.load(file).title == name
    assert [path.name for path in catalog.folder.path.iterdir()] == [file]
    with pytest.raises(GivenError, match="already"):
        files.new(catalog, BASE, name)


def test_a_game_has_one_house_rule_however_often_it_is_visited(catalog):
    first = made(files.for_game(catalog, BASE, "Night 1.json"))
    assert files.for_game(catalog, BASE, "Night 1.json").name == first == "Night 1 house rules.yaml"
    assert files.for_game(catalog, ["tao/sleep"], "Night 1.json").name != first


@pytest.mark.parametrize(
    "data",
    [
        THEIRS.encode(),
        THEIRS.encode("utf-8-sig"),
        THEIRS.encode("utf-16"),
        THEIRS.replace("\n", "\r\n").encode(),
    ],
    ids=["plain", "BOM", "UTF-16", "CRLF"],
)
def test_an_upload_loads_and_is_not_added_twice(catalog, data):
    folder = catalog.folder
    assert files.receive(folder, r"C:\Mail\theirs.yml", data) == ("theirs.yaml", "new")
    rules = rulewright.load(folder.path / "theirs.yaml")
    assert rules.evaluate("cold_interval") == Quantity(10, "min")
    assert files.receive(folder, "theirs.yaml", THEIRS.encode()) == ("theirs.yaml", "same")


def test_an_upload_replaces_nothing_and_a_broken_one_is_kept_to_be_mended(catalog):
    mine = catalog.folder.path / "theirs.yaml"
    mine.write_text(THEIRS, "utf-8")
    broken = THEIRS.replace("  cold", "\tcold").encode()
    assert files.receive(catalog.folder, "theirs.yaml", broken) == ("theirs 2.yaml", "beside")
    assert mine.read_text("utf-8") == THEIRS
    assert mine.with_name("theirs 2.yaml").read_bytes() == broken


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("theirs.yaml", THEIRS.encode("cp1252"), "not saved as UTF-8"),
        ("empty.yaml", b"", "is empty"),
        ("rows.csv", b"name,cost\nrope,1\n", "not a house rule"),
        ("map.png", b"\x89PNG\r\n\x1a\n\x00", "not a house rule"),
        ("story.yaml", b"name: story\nrules: tao/sleep\nparty: {Ann: {}}\n", "is a scenario"),
    ],
)
def test_anything_else_is_refused_with_its_cause(catalog, name, data, cause):
    with pytest.raises(GivenError, match=cause):
        files.receive(catalog.folder, name, data)
    assert [*catalog.folder.path.iterdir()] == []
