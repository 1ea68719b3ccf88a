"""Each line that an edit alters costs a reading of the whole text."""

import pytest

from rulewright import GivenError
from rulewright.edits import operations, rereading
from rulewright.edits.files import top_level


def cells(count):
    return "name: ours\nchange:\n" + "".join(f"  gear.rows.r{n}.bulk: 1\n" for n in range(count))


def test_an_edit_of_too_many_lines_is_refused(monkeypatch):
    monkeypatch.setattr(rereading, "MOST_CHARACTERS", 4_000)
    assert "bulk" not in operations.remove(cells(12), ("gear",))
    with pytest.raises(GivenError, match="so many lines at once"):
        operations.remove(cells(30), ("gear",))


def test_a_single_edit_is_allowed_however_long_the_text(monkeypatch):
    monkeypatch.setattr(rereading, "MOST_CHARACTERS", 1)
    assert "r7.bulk" not in operations.remove(cells(30), ("gear", "rows", "r7"))


def test_a_file_past_the_limit_is_not_read_for_a_list_of_files(tmp_path):
    (tmp_path / "a.yaml").write_text("name: a\n" + "#" * 2_000_000)
    assert top_level(tmp_path / "a.yaml") is None


def test_removing_a_row_leaves_one_whose_name_goes_on_after_a_dot():
    text = "name: ours\nchange:\n  gear.rows.Mk.bulk: 1\n  gear.rows.Mk.2.bulk: 2\n"
    left = operations.withdraw(text, ("gear", "rows", "Mk"))
    assert left == "name: ours\nchange:\n  gear.rows.Mk.2.bulk: 2\n"
