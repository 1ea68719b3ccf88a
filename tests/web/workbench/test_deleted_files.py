"""What waits under Deleted can be brought back, whatever is made meanwhile."""

import pytest

from rulewright import Folder, GivenError
from rulewright.web.workbench import filing, games
from rulewright.web.workbench.catalog import Catalog
from rulewright.web.workbench.house import files

BASES = ["foe/exposure"]


@pytest.fixture
def catalog(tmp_path):
    return Catalog(Folder(tmp_path))


def saved(file):
    file.save(file.text)
    return file.name


MAKERS = {
    "a house rule with no name": lambda catalog: saved(files.new(catalog, BASES)),
    "a named house rule": lambda catalog: saved(files.new(catalog, BASES, "Ours")),
    "a game's house rule": lambda catalog: saved(files.for_game(catalog, BASES, "Moor.json")),
    "an upload": lambda catalog: files.receive(catalog.folder, "Ours.yaml", b"name: ours\n")[0],
    "a game with no name": lambda catalog: games.begin(catalog, BASES),
}


@pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)
def test_a_new_file_leaves_a_deleted_one_its_name(catalog, tmp_path, make):
    first = make(catalog)
    held = (tmp_path / first).read_bytes()
    catalog.journal.delete(first, "Deleted")
    assert make(catalog) != first
    assert catalog.journal.deleted() == [first]
    filing.bring_back(catalog, first)
    assert (tmp_path / first).read_bytes() == held


def test_the_name_of_a_deleted_game_is_refused_until_it_is_deleted_for_good(catalog):
    filing.delete_game(catalog, games.begin(catalog, BASES, "Moor"))
    other = games.begin(catalog, BASES, "Fen")
    with pytest.raises(GivenError, match="waits under Deleted"):
        games.begin(catalog, BASES, "Moor")
    with pytest.raises(GivenError, match="waits under Deleted"):
        filing.rename_game(catalog, other, "Moor")
    assert catalog.journal.deleted() == ["Moor.json"]

    catalog.journal.forget("Moor.json")
    assert games.begin(catalog, BASES, "Moor") == "Moor.json"
