"""Whole processes, since the cache on disk is what one leaves for the next."""

import os
import subprocess
import sys
from importlib import import_module

import pytest

from rulewright.base.cache import CACHE

RULES = "name: pack\ninputs: {might: {type: integer, default: 3}}\nrules: {carry: might * 10}\n"
EVAL = ("-m", "rulewright", "eval", "pack.yaml", "carry")
ANSWER = (0, "carry = 30\n", "")


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    (tmp_path / "pack.yaml").write_text(RULES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout, done.stderr


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_repeated_run_writes_nothing_and_imports_less(cache_folder):
    assert python(*EVAL) == ANSWER
    written = {file: file.stat().st_mtime_ns for file in cache_folder.iterdir()}
    status, out, imports = python("-X", "importtime", *EVAL)
    assert (status, out) == ANSWER[:2]
    assert {file: file.stat().st_mtime_ns for file in cache_folder.iterdir()} == written
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "rulewright.checking.checker" in modules
    assert not modules & {"jsonschema", "ruamel.yaml", "rulewright.odds", "rulewright.saving"}


def test_cached_tables_and_files_give_the_same_game_and_errors(monkeypatch):
    commands = [
        ("-m", "rulewright", "run", "mixed/crossing", "--seed", "1", "--json"),
        ("-m", "rulewright", "eval", "pack.yaml", "if might > 1 then (2"),
    ]
    monkeypatch.setenv("RULEWRIGHT_NO_CACHE", "1")
    first = [python(*command) for command in commands]
    monkeypatch.delenv("RULEWRIGHT_NO_CACHE")
    python(*commands[0])
    assert first[0][0] == 0 and "This bracket is never closed." in first[1][2]
    assert [python(*command) for command in commands] == first


def test_an_edited_file_is_read_again(tmp_path):
    assert python(*EVAL) == ANSWER
    (tmp_path / "pack.yaml").write_text(RULES.replace("10", "20"))
    assert python(*EVAL) == (0, "carry = 60\n", "")


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-1], lambda data: data.replace(b"10", b"20").replace(b"valid", b"\xff")],
    ids=["cut short", "altered"],
)
def test_a_damaged_cache_is_replaced_in_silence(damage, cache_folder):
    python(*EVAL)
    before = contents(cache_folder)
    damaged = {name: damage(data) for name, data in before.items()}
    for name, data in damaged.items():
        assert data != before[name]
        (cache_folder / name).write_bytes(data)
    assert python(*EVAL) == ANSWER
    assert all(data != damaged[name] for name, data in contents(cache_folder).items())


def test_a_folder_that_cannot_be_made_changes_nothing(cache_folder):
    cache_folder.write_text("in the way")
    assert python(*EVAL) == ANSWER
    assert cache_folder.read_text() == "in the way"


def test_entries_that_cannot_be_read_or_written_change_nothing(cache_folder):
    python(*EVAL)
    for file in list(cache_folder.iterdir()):
        file.unlink()
        file.mkdir()
    assert python(*EVAL) == ANSWER


def test_it_can_be_switched_off(cache_folder, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_NO_CACHE", "1")
    assert python(*EVAL) == ANSWER
    assert not cache_folder.exists()


def test_an_app_writes_nothing():
    assert python("-c", "import rulewright; rulewright.load('pack.yaml')") == (0, "", "")
    assert sorted(os.listdir()) == ["pack.yaml"]


@pytest.mark.parametrize(
    ("command", "is_on_disk"), [("eval", True), ("serve", False), ("lsp", False)]
)
def test_a_server_keeps_what_it_is_sent_off_the_disk(command, is_on_disk, cli, monkeypatch):
    module = import_module(f"rulewright.cli.{command}")
    monkeypatch.setattr(module.command, "callback", lambda **_: CACHE.put(b"sent", "text"))
    assert cli(command, *(EVAL[3:] if command == "eval" else ())).status == 0
    assert os.path.exists("cache") == is_on_disk
