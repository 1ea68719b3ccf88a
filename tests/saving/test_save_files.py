"""A save on the disk outlasts crashes, full disks, second writers and moves."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import rulewright
from rulewright import SaveError

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and file modes")


@pytest.fixture
def save(folder):
    Path("purse.yaml").write_text("name: purse\nstate: {coins: integer}")
    game = rulewright.load("purse.yaml").start(seed=1)
    game.join("Ada")
    game.save("camp.json")
    return folder / "camp.json"


def python(code, *arguments):
    command = [sys.executable, "-B", "-c", f"import os, sys, rulewright\n{code}", *arguments]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def coins(path="camp.json"):
    return rulewright.resume(path)["Ada"]["coins"]


# The system lets no file grow past 100 bytes, and either kills the writer or fails the write.
CRAMPED = """
import resource, signal
try:
    with rulewright.editing("camp.json") as game:
        game.set({"coins": 5})
        signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[1]))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
except rulewright.SaveError as error:
    print(error.code, error.message)
"""


@posix
def test_a_process_killed_in_mid_write_leaves_the_old_save_and_no_lasting_litter(save):
    before = save.read_bytes()
    with python(CRAMPED, "SIG_DFL") as writer:
        assert writer.wait() == -signal.SIGXFSZ
    assert [part.stat().st_size for part in save.parent.glob(".*.part")] == [100]
    assert save.read_bytes() == before
    with rulewright.editing(save) as game:
        game.set({"coins +=": 1})
    assert (coins(), [*save.parent.glob(".*.part")]) == (1, [])


@posix
def test_a_disk_without_room_leaves_the_old_save(save):
    before = save.read_bytes()
    with python(CRAMPED, "SIG_IGN") as writer:
        assert writer.stdout.read().startswith("cannot-write `camp.json` was not written")
    assert (save.read_bytes(), [*save.parent.glob(".*.part")]) == (before, [])


COUNTING = """
print("ready", flush=True)
input()
for _ in range(15):
    with rulewright.editing("camp.json") as game:
        game.set({"coins +=": int(sys.argv[1])})
"""


def test_two_processes_on_one_save_lose_no_command(save):
    with python(COUNTING, "1") as first, python(COUNTING, "100") as second:
        assert [one.stdout.readline() for one in (first, second)] == ["ready\n"] * 2
        for one in (first, second):
            print(file=one.stdin, flush=True)
        while first.poll() is None:
            assert coins() % 100 <= 15  # a reader never meets half a save
    assert (first.returncode, second.returncode, coins()) == (0, 0, 1515)
    assert len(rulewright.resume(save).log) == 1 + 30


def test_a_writer_that_waits_in_vain_is_told_why(save, monkeypatch):
    monkeypatch.setattr("rulewright.saving.files._PATIENCE_SECONDS", 0)
    with python("with rulewright.editing('camp.json'): input('held\\n')") as holder:
        assert holder.stdout.readline() == "held\n"
        with pytest.raises(SaveError, match="save-in-use"):
            rulewright.resume(save).save(save)
        holder.kill()
    rulewright.resume(save).save(save)


def test_a_block_that_fails_keeps_only_what_it_saved_itself(save):
    with pytest.raises(KeyError), rulewright.editing(save) as game:
        game.set({"coins": 1})
        game.save(save)
        game.set({"coins": 2})
        raise KeyError
    assert coins() == 1


@posix
def test_a_save_keeps_its_mode_and_a_link_to_it(save):
    save.chmod(0o600)
    Path("link.json").symlink_to(save)
    with rulewright.editing("link.json") as game:
        game.set({"coins": 3})
    assert (coins(), save.stat().st_mode & 0o777) == (3, 0o600)


@posix
def test_only_an_ordinary_file_is_read_or_replaced(save):
    os.mkfifo("pipe")
    os.mkdir("room")
    for name in ("pipe", "room"):
        for use in (rulewright.resume, rulewright.resume(save).save):
            with pytest.raises(SaveError, match=f"`{name}` is a folder or a device"):
                use(name)
    assert Path("pipe").is_fifo()


@pytest.fixture
def windows(monkeypatch):
    """No read-only file can be deleted or replaced, and no time passes in waiting."""

    def refusing(operation, target):
        def guarded(*paths):
            if os.path.exists(paths[target]) and not os.stat(paths[target]).st_mode & 0o200:
                raise PermissionError(13, "Access is denied")
            return operation(*paths)

        return guarded

    monkeypatch.setattr(os, "replace", refusing(os.replace, 1))
    monkeypatch.setattr(os, "unlink", refusing(os.unlink, 0))
    monkeypatch.setattr("rulewright.saving.files.time.sleep", lambda seconds: None)


@pytest.mark.parametrize("crashed", [False, True])
def test_on_windows_a_save_that_was_read_only_can_be_written_again(save, windows, crashed):
    game = rulewright.resume(save)
    game.set({"coins": 4})
    save.chmod(0o444)
    with pytest.raises(SaveError, match="cannot-write"):
        game.save(save)
    assert (coins(), [*save.parent.glob(".*.part")]) == (0, [])
    if crashed:
        Path(".camp.json.part").touch(0o444)
    save.chmod(0o644)
    game.save(save)
    assert coins() == 4


@pytest.mark.parametrize(("owner", "name"), [(os, "replace"), (Path, "read_bytes")])
def test_on_windows_a_reader_and_a_writer_wait_for_each_other(
    save, windows, monkeypatch, owner, name
):
    operation, denials = getattr(owner, name), [PermissionError(13, "Access is denied")] * 3

    def busy(*paths):
        if denials and paths[-1].name == save.name:
            raise denials.pop()
        return operation(*paths)

    monkeypatch.setattr(owner, name, busy)
    with rulewright.editing(save) as game:
        game.set({"coins": 4})
    assert (coins(), denials) == (4, [])


def test_a_wrong_path_makes_nothing(save):
    game, before = rulewright.resume(save), sorted(os.listdir())
    with pytest.raises(SaveError, match="cannot-write"):
        game.save("no/such/folder.json")
    with pytest.raises(SaveError, match="no saved game called"), rulewright.editing("other.json"):
        pass
    with pytest.raises(SaveError, match="already-exists"):
        game.save(save, replace=False)
    assert sorted(os.listdir()) == before


def test_a_name_may_be_as_long_as_the_system_allows(save):
    name = "🎲" * 62 + ".json"
    rulewright.resume(save).save(name)
    assert coins(name) == 0


def test_a_save_moves_with_its_house_rules(folder, monkeypatch):
    Path("table/rules").mkdir(parents=True)
    Path("table/saves").mkdir()
    for name in ("moor.yaml", "wet-moor.yaml"):
        Path(name).rename(Path("table/rules", name))
    game = rulewright.load("table/rules/wet-moor.yaml").start()
    game.join("Ada", {"wearing": ["oilskin"]})
    game.save("table/saves/camp.json")
    Path("table").rename("moved")
    monkeypatch.chdir("moved/rules")
    moved = rulewright.resume("../saves/camp.json")
    assert (moved["Ada"]["load as lb"], moved.notices) == (3, [])


def test_a_save_moved_alone_names_the_rules_that_it_misses(save):
    Path("away").mkdir()
    alone = save.rename("away/camp.json")
    with pytest.raises(SaveError, match=r"played under `purse\.yaml`, which is not there"):
        rulewright.resume(alone)
    with rulewright.editing(alone, rulewright.load("purse.yaml")):
        pass
    assert coins(alone) == 0


def test_a_game_from_text_reaches_no_file(save):
    with pytest.raises(SaveError, match=r"needs `purse\.yaml`"):
        rulewright.resumes(save.read_text())


def test_a_save_in_a_folder_reaches_no_rules_outside_it(save):
    Path("inner").mkdir()
    rulewright.resume(save).save("inner/camp.json")
    assert coins(rulewright.Folder(".").file("inner/camp.json")) == 0
    with pytest.raises(rulewright.RulesError, match="leads out of the folder"):
        rulewright.resume(rulewright.Folder("inner").file("camp.json"))
