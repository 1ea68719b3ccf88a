"""Games and house rules are renamed and deleted, and each time can be had back."""

import pytest

import rulewright
from rulewright import Folder, RulewrightError
from rulewright.web.workbench import filing
from rulewright.web.workbench.catalog import Catalog
from rulewright.web.workbench.games import begin, saved_games
from rulewright.web.workbench.rules_choice import fitting, in_order

OURS = "name: ours  # by Ann\r\nextends: foe/exposure\r\nchange: {cold_interval: 10 min}\r\n"


@pytest.fixture
def catalog(tmp_path):
    (tmp_path / "ours.yaml").write_bytes(OURS.encode())
    return Catalog(Folder(tmp_path))


def listed(catalog, name):
    return next(item for item in catalog.available() if item.name == name)


def games(catalog):
    return sorted(game.file for game in saved_games(catalog.folder))


def test_a_renamed_game_opens_and_replaces_no_other(catalog):
    first, second = (begin(catalog, ["ours.yaml"], name) for name in ("Session #3", "Tom & Ann"))
    with pytest.raises(RulewrightError, match="taken"):
        filing.rename_game(catalog, first, "Tom & Ann")
    done = filing.rename_game(catalog, first, "Tom’s game: 1/2")
    assert done.words == "Renamed “Session #3” to “Tom’s game: 1/2”"
    rulewright.resume(catalog.folder.file("Tom’s game%3A 1%2F2.json"))
    done.undo()
    assert games(catalog) == [first, second]


def test_a_deleted_game_can_be_brought_back_until_it_is_forgotten(catalog):
    file = begin(catalog, ["tao/sleep"])
    saved = catalog.folder.file(file).path.read_bytes()
    filing.delete_game(catalog, file)
    assert begin(catalog, ["tao/sleep"]) == "sleep-2.json"
    later = Catalog(catalog.folder)
    assert later.journal.deleted() == ["sleep.json"]
    filing.bring_back(later, file)
    assert catalog.folder.file(file).path.read_bytes() == saved
    assert later.journal.deleted() == []
    filing.delete_game(later, file)
    later.journal.forget(file)
    assert later.journal.deleted() == []
    assert games(later) == ["sleep-2.json"]


def test_a_renamed_house_rule_keeps_its_text_and_its_games(catalog):
    game, path = begin(catalog, ["ours.yaml"]), catalog.folder.path / "ours.yaml"
    filing.rename_rules(catalog, listed(catalog, "ours.yaml"), "Winter #1")
    done = filing.rename_rules(catalog, listed(catalog, "ours.yaml"), "no: {really}")
    assert listed(catalog, "ours.yaml").title == "no: {really}"
    assert "# by Ann\r\n" in path.read_bytes().decode()
    assert rulewright.resume(catalog.folder.file(game)).rules.title == "no: {really}"
    done.undo()
    assert listed(catalog, "ours.yaml").title == "Winter #1"
    with pytest.raises(RulewrightError, match="changed again"):
        done.undo()


def test_rules_that_something_needs_are_not_deleted(catalog):
    (catalog.folder.path / "more.yaml").write_text("name: more\nextends: ./ours.yaml\n")
    game = begin(catalog, ["foe/exposure", "more.yaml"], "Friday")
    with pytest.raises(RulewrightError, match="The game “Friday” is played under"):
        filing.delete_rules(catalog, listed(catalog, "ours.yaml"))
    filing.delete_game(catalog, game)
    with pytest.raises(RulewrightError, match="builds on"):
        filing.delete_rules(catalog, listed(catalog, "ours.yaml"))
    for name in ("more.yaml", "ours.yaml"):
        filing.delete_rules(catalog, listed(catalog, name))
    assert catalog.journal.deleted() == ["Friday.json", "more.yaml", "ours.yaml"]


def test_whole_games_are_offered_first_and_parts_last(catalog):
    names = [item.name for item in in_order(catalog.available())]
    assert names[-2:] == ["foe/core", "tao/core"]
    assert names.index("tao/sleep") < names.index("foe/harsh-winter")


@pytest.mark.parametrize(
    ("base", "offered", "not_offered"),
    [
        ("foe/exposure", {"ours.yaml", "foe/harsh-winter"}, {"srd/hazards", "mixed/trek"}),
        ("foe/camp", {"ours.yaml", "foe/mild-winter"}, {"foe/exposure", "world/weather"}),
        ("srd/hazards", {"srd/supplies"}, {"ours.yaml", "foe/harsh-winter", "tao/sleep"}),
    ],
)
def test_only_what_fits_the_game_is_offered_as_a_house_rule(catalog, base, offered, not_offered):
    names = {item.name for item in fitting(catalog.available(), base)}
    assert offered <= names
    assert not names & not_offered
    for name in names:
        catalog.load(base, name)
