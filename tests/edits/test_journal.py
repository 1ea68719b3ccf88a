"""Undo and redo for the files of a folder."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright import Folder, GivenError, RefusedError
from rulewright.edits.journal import MOST_STEPS, Journal

FILE = "ours.yaml"
LINES = st.lists(st.sampled_from([b"a\n", b"b\r\n", b"c\r", b"\xff\x85\n", b"", b"d"]), max_size=8)
VERSIONS = st.lists(st.none() | LINES.map(b"".join), max_size=6)


def write(folder, data, words="", **options):
    with Journal(Folder(folder)).change(FILE, words, **options):
        if data is None:
            (folder / FILE).unlink(missing_ok=True)
        else:
            (folder / FILE).write_bytes(data)


def read(folder, file=FILE):
    return (folder / file).read_bytes() if (folder / file).exists() else None


@pytest.fixture
def journal(tmp_path):
    return Journal(Folder(tmp_path))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(VERSIONS)
def test_every_version_comes_back_byte_for_byte_and_forward_again(tmp_path_factory, versions):
    folder, seen = tmp_path_factory.mktemp("table"), [None]
    for version in versions:
        write(folder, version, f"to {len(seen)}")
        seen += [version] * (version != seen[-1])
    journal = Journal(Folder(folder))
    for number in reversed(range(1, len(seen))):
        assert (journal.undo(FILE), read(folder)) == (f"to {number}", seen[number - 1])
    assert journal.next(FILE).undo is None
    for number in range(1, len(seen)):
        assert (journal.redo(FILE), read(folder)) == (f"to {number}", seen[number])
    assert journal.next(FILE).redo is None


def test_a_new_change_ends_what_could_be_redone(tmp_path, journal):
    write(tmp_path, b"1", "one")
    write(tmp_path, b"2", "two")
    journal.undo(FILE)
    assert journal.next(FILE) == ("one", "two")
    write(tmp_path, b"3", "three")
    assert journal.next(FILE) == ("three", None)


def test_what_another_program_wrote_is_never_taken_back(tmp_path, journal):
    write(tmp_path, b"1", "one")
    (tmp_path / FILE).write_bytes(b"theirs")
    with pytest.raises(RefusedError, match="nothing to undo"):
        journal.undo(FILE)
    assert read(tmp_path) == b"theirs"


def test_what_was_taken_back_by_other_means_can_be_redone(tmp_path, journal):
    (tmp_path / FILE).write_bytes(b"3")
    write(tmp_path, b"2", "three", backward=True)
    write(tmp_path, b"1", "two", backward=True)
    assert journal.next(FILE) == (None, "two")
    assert [journal.redo(FILE), journal.redo(FILE), read(tmp_path)] == ["two", "three", b"3"]


def test_a_damaged_record_leaves_the_file_alone(tmp_path, journal):
    write(tmp_path, b"1", "one")
    write(tmp_path, b"2", "two")
    (record,) = tmp_path.glob(".*.undo")
    record.write_bytes(record.read_bytes().replace(b'"1"', b'"7"'))
    assert journal.next(FILE) == (None, None)


def test_only_so_many_steps_are_kept(tmp_path, journal):
    for number in range(MOST_STEPS + 2):
        write(tmp_path, b"%d" % number)
    while journal.next(FILE).undo is not None:
        journal.undo(FILE)
    assert read(tmp_path) == b"1"


def test_the_way_back_follows_a_new_name_that_is_free(tmp_path, journal):
    write(tmp_path, b"1", "one")
    write(tmp_path, b"2", "two")
    (tmp_path / "taken.yaml").write_bytes(b"theirs")
    with pytest.raises(GivenError, match="taken"):
        journal.rename(FILE, "taken.yaml")
    journal.rename(FILE, "new.yaml")
    journal.undo("new.yaml")
    assert [read(tmp_path, f"{name}.yaml") for name in ("ours", "new", "taken")] == [
        None,
        b"1",
        b"theirs",
    ]
