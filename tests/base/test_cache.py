"""The cache by itself. A new `Cache` stands for a new process."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from rulewright.base import cache
from rulewright.base.cache import MIN_ENTRY_BYTES, Cache


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def write(**entries):
    store = Cache()
    with store.on_disk():
        for key, value in entries.items():
            store.put(key.encode(), value)


def read(key):
    store = Cache()
    with store.on_disk():
        return store.get(key.encode())


def test_the_disk_is_used_only_inside_the_block(cache_folder):
    store = Cache()
    store.put(b"before", "1")
    with store.on_disk():
        store.put(b"inside", "2")
    store.put(b"after", "3")
    assert [read(key) for key in ("before", "inside", "after")] == [None, "2", None]
    assert Cache().get(b"inside") is None


def test_memory_drops_what_was_used_longest_ago(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 3 * MIN_ENTRY_BYTES)
    store = Cache()
    for key in (b"a", b"b", b"c", b"c"):
        store.put(key, "x")
    store.get(b"a")
    store.put(b"d", "x")
    assert [store.get(key) for key in (b"a", b"b", b"c", b"d")] == ["x", None, "x", "x"]
    store.put(b"two", "x" * 2 * MIN_ENTRY_BYTES)
    assert [store.get(key) for key in (b"a", b"c", b"d")] == [None, None, "x"]
    store.put(b"four", "x" * 4 * MIN_ENTRY_BYTES)
    assert store.get(b"four") is None


def test_threads_get_only_what_belongs_to_a_key(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 5 * MIN_ENTRY_BYTES)
    store = Cache()

    def use(offset):
        for number in range(2000):
            value = str((number + offset) % 7)
            assert store.get(value.encode()) in (None, value)
            store.put(value.encode(), value)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(use, range(4)))
    assert sum(store.get(b"%d" % number) is not None for number in range(7)) == 5


def test_the_disk_drops_its_oldest_entries_and_no_other_file(cache_folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 3 * MIN_ENTRY_BYTES)
    write(a="1", b="2")
    (cache_folder / "notes.txt").write_text("mine")
    for file in cache_folder.iterdir():
        os.utime(file, (1, 1))
    write(c="3", d="4", e="5")
    assert [read(key) for key in "abcde"] == [None, None, "3", "4", "5"]
    assert (cache_folder / "notes.txt").read_text() == "mine"


def test_any_changed_or_missing_byte_is_a_miss(cache_folder):
    write(key="[1, 2]")
    (file,) = cache_folder.iterdir()
    whole, store = file.read_bytes(), Cache()
    with store.on_disk():
        for at, byte in enumerate(whole):
            flipped = (whole[:at] + bytes([byte ^ bit]) + whole[at + 1 :] for bit in (1, 32, 128))
            for damaged in (whole[:at], whole + b" ", *flipped):
                file.write_bytes(damaged)
                assert store.get(b"key") is None
        file.write_bytes(whole)
        assert store.get(b"key") == "[1, 2]"


def test_an_entry_under_the_name_of_another_is_a_miss(cache_folder):
    write(a="1", b="2")
    first, second = cache_folder.iterdir()
    contents = first.read_bytes(), second.read_bytes()
    first.write_bytes(contents[1])
    second.write_bytes(contents[0])
    assert (read("a"), read("b")) == (None, None)


@pytest.mark.parametrize(
    "edited",
    [
        "rulewright/loading/reader.py",
        "rulewright/syntax/formula.lark",
        "rulewright.schemas/ruleset.schema.json",
        "lark/__init__.py",
        "jsonschema/__init__.py",
        "ruamel.yaml/__init__.py",
    ],
)
def test_another_version_reads_nothing(edited, tmp_path, monkeypatch):
    def install(name, text=""):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    for package in ("rulewright", "rulewright.schemas", "lark", "jsonschema", "ruamel.yaml"):
        install(f"{package}/__init__.py")
    install(edited)
    monkeypatch.setattr(
        cache, "find_spec", lambda name: SimpleNamespace(origin=tmp_path / name / "__init__.py")
    )
    write(key="old")
    install("rulewright/__pycache__/written_by_python.pyc")
    assert read("key") == "old"
    install(edited, "changed")
    assert read("key") is None


def test_a_write_that_fails_leaves_the_entry_whole(monkeypatch):
    def fail(*_):
        raise OSError("No space left on device")

    write(key="first")
    monkeypatch.setattr(os, "replace", fail)
    write(key="second")
    assert read("key") == "first"


def test_switched_off_it_neither_reads_nor_writes(cache_folder, monkeypatch):
    write(key="1")
    monkeypatch.setenv("RULEWRIGHT_NO_CACHE", "1")
    write(other="2")
    assert read("key") is None
    assert len(list(cache_folder.iterdir())) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="The folder is the one that Linux has.")
def test_it_lies_in_the_users_cache_folder_for_them_alone(tmp_path, monkeypatch):
    monkeypatch.delenv("RULEWRIGHT_CACHE_DIR")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    write(key="1")
    (file,) = Path(tmp_path, "rulewright").iterdir()
    assert (file.parent.stat().st_mode & 0o777, file.stat().st_mode & 0o777) == (0o700, 0o600)


def test_a_snapshot_warms_another_cache_by_way_of_json():
    first, second = Cache(), Cache()
    first.put(b"grammar", "tables")
    second.restore(json.loads(json.dumps(first.snapshot())))
    assert (second.get(b"grammar"), second.get(b"other")) == ("tables", None)
