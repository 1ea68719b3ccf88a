"""Whatever a release offered is still there, and does the same. Additions are free.

The records are the engine's own output, so they show a change, and never that a result is right.
"""

import json
import shutil

import pytest

import rulewright

from . import bundled
from .facts import breaks
from .record import HERE, INTERFACES

RECORDS = sorted(file.parent for file in HERE.glob("*/exports.txt"))


def each(name, paths):
    return pytest.mark.parametrize(name, paths, ids=lambda path: path.relative_to(HERE).as_posix())


each_ruleset = each("file", sorted(HERE.glob("*/paths/*/*.json")))
each_game = each("game", sorted(HERE.glob("*/games/*/*")))


def read(file):
    return json.loads(file.read_text("utf-8"))


def bundled_name(path):
    return f"{path.parent.name}/{path.stem}"


def differences(recorded, current, where=""):
    """Where two JSON values differ, but for keys that only the current one has."""
    if type(recorded) is not type(current):
        yield f"{where}: {recorded!r} is now {current!r}"
    elif isinstance(recorded, dict):
        for key, value in recorded.items():
            if key in current:
                yield from differences(value, current[key], f"{where}.{key}")
            else:
                yield f"{where}.{key} is gone"
    elif isinstance(recorded, list):
        for index, pair in enumerate(zip(recorded, current, strict=False)):
            yield from differences(*pair, f"{where}[{index}]")
        if len(recorded) != len(current):
            yield f"{where}: {len(recorded)} items are now {len(current)}"
    elif recorded != current:
        yield f"{where}: {recorded!r} is now {current!r}"


def assert_same(file, current):
    found = [*differences(read(file), json.loads(json.dumps(current)))]
    assert not found, "\n".join(found[:20])


@each("record", RECORDS)
@pytest.mark.parametrize("interface", INTERFACES)
def test_an_interface_offers_what_it_did_and_requires_no_more(record, interface):
    recorded = (record / f"{interface}.txt").read_text("utf-8").splitlines()
    found = breaks(recorded, [*INTERFACES[interface].facts()])
    assert not found, "\n".join(found)


def test_each_record_has_the_files_of_all_that_it_bundled():
    assert HERE / "0.1.0" in RECORDS
    for record in RECORDS:
        lines = (record / "bundled.txt").read_text("utf-8").splitlines()
        files = [*record.glob("paths/*/*.json"), *record.glob("games/*/*")]
        assert {line.partition(": is a ")[0] for line in lines if ": is a " in line} == {
            *map(bundled_name, files)
        }


@each_ruleset
def test_a_ruleset_keeps_its_paths_and_gains_no_definition(file):
    """A new definition could take a name that somebody's house rule has defined."""
    recorded, current = read(file), bundled.paths(bundled_name(file))
    assert sorted(current) == sorted(recorded)
    lost = [
        name + path for name in recorded for path in recorded[name] if path not in current[name]
    ]
    assert lost == []


@each_ruleset
def test_a_house_rule_can_change_every_path(file):
    paths = [
        name.partition(" ")[2] + path for name, inside in read(file).items() for path in inside
    ]
    change = dict.fromkeys([*paths, "show", "stop_when", "pause_when"], "previous")
    # A row with no cells of its own is a path too, and takes cells where others take a value.
    definitions = rulewright.load(bundled_name(file)).describe()["definitions"]
    change |= {at["path"]: {} for one in definitions for at in one["paths"] if at["value"] == {}}
    house = {"name": "house", "extends": bundled_name(file), "change": change}
    described = rulewright.loads(json.dumps(house, ensure_ascii=False, indent=1)).describe()
    altered = [
        found["name"] for found in described["definitions"] if "house" in found["altered_by"]
    ]
    assert len(altered) == len(read(file))


@each_game
def test_a_seed_gives_the_same_game(game):
    assert_same(game / "run.json", bundled.story(bundled_name(game)))


@each_game
@pytest.mark.parametrize("saved_again", [False, True], ids=["as released", "saved again"])
def test_a_save_shows_the_same_game_plays_on_and_undoes(game, saved_again, tmp_path):
    save = shutil.copy(game / "save.json", tmp_path)
    if saved_again:
        rulewright.resume(save).save(save)
    assert_same(game / "run.json", rulewright.resume(save).to_json())
    assert_same(game / "played-on.json", bundled.played_on(save))
    assert_same(game / "undone.json", bundled.undone(save))


@pytest.mark.parametrize(
    ("current", "is_break"),
    [
        ("f: takes a|f: requires a|f: requires max 5", False),
        ("f: takes a|f: takes b|g: takes c|g: requires c", False),
        ("f: takes a|f: requires max 6", False),
        ("f: takes a|f: requires max 4", True),
        ("f: takes a|f: requires min 0", True),
        ("f: takes a|f: takes b|f: requires b", True),
        ("f: takes b", True),
    ],
)
def test_only_a_lost_offer_or_a_new_requirement_is_a_break(current, is_break):
    recorded = ["f: takes a", "f: requires a", "f: requires max 5"]
    assert bool(breaks(recorded, current.split("|"))) == is_break


@pytest.mark.parametrize(
    ("current", "count"),
    [
        ({"a": [{"b": 1, "new": 2}], "new": 3}, 0),
        ({"a": [{"b": 2}]}, 1),
        ({"a": [{"b": True}]}, 1),
        ({"a": [{"c": 1}]}, 1),
        ({"a": [{"b": 1}, {"b": 1}]}, 1),
        ({"a": []}, 1),
    ],
)
def test_only_a_new_key_is_no_difference(current, count):
    assert len([*differences({"a": [{"b": 1}]}, current)]) == count
