"""Forms that editors and other programs write, which are read as the YAML standard says."""

import json

import pytest

import rulewright
from tests.support.refusals import assert_refused, cases


def cell(written):
    return (
        f"name: a\ntables:\n  t:\n    key: integer\n    type: text\n    rows:\n      1: {written}\n"
    )


@pytest.mark.parametrize("spaces", [0, 1, 6, 7, 8, 12])
@pytest.mark.parametrize("style", [">", "|", ">-"])
def test_a_text_may_begin_with_a_blank_line_of_any_length(style, spaces):
    text = cell(f"{style}\n{' ' * spaces}\n        a crow") + "      2: a wolf\n"
    rules = rulewright.loads(text)
    assert (rules.evaluate("t(1)").strip(), rules.evaluate("t(2)")) == ("a crow", "a wolf")


def test_a_ruleset_may_be_written_as_json():
    table = {"key": "integer", "type": "text", "rows": {"1": "a 🦄 named Zoë"}}
    data = {"name": "a", "tables": {"t": table}}
    assert "\\ud83e\\udd84" in json.dumps(data)
    assert rulewright.loads(json.dumps(data)).evaluate("t(1)") == "a 🦄 named Zoë"


@cases(
    (cell('»"\\ud83e"'), "encoding", "half of a character"),
    (cell('»"\\udd84\\ud83e"'), "encoding", "half of a character"),
    (cell('"\\ud83e\\udd84 and \\ud83e\\udd84 {»nothing}"'), "unknown-name", "nothing"),
    (cell('"a long \\\n        line {»nothing}"'), "unknown-name", "nothing"),
    (cell("»[[/r 1d4]] toads"), "yaml-quote", "single quotes"),
    (cell("»{{a}} toads"), "yaml-quote", "single quotes"),
)
def test_a_fault_keeps_its_place(marked, code, words):
    assert_refused(marked, code, words)


@pytest.mark.parametrize(
    ("written", "is_cut"),
    [
        ("a key to room #3 of the inn", True),
        ("door #3", True),
        ("2 keys - one for room #12", True),
        ("a cloak dyed #ff0000", True),
        ("'a key to room #3'", False),
        ("a key to room#3", False),
        ("a key # 3 of them exist", False),
        ("a key #from the book", False),
        ("a key    #3 in the book", False),
        ("30 ft #3rd edition", False),
        ("2d6 #1 in the errata", False),
    ],
)
def test_a_comment_that_looks_like_more_of_the_text_draws_a_warning(written, is_cut):
    assert [one.code for one in rulewright.loads(cell(written)).warnings] == ["cut-text"] * is_cut


@pytest.mark.parametrize(("typed", "read"), [("room #3", "room"), ("'room #3'", "room #3")])
def test_a_cut_text_on_the_command_line_is_warned_of_and_answered(typed, read, cli, tmp_path):
    (file := tmp_path / "inn.yaml").write_text("name: inn\ninputs: {key: text}", "utf-8")
    status, out, err = cli("eval", str(file), "key", "--set", f"key={typed}")
    assert (status, out, "[cut-text]" in err) == (0, f"key = {read}\n", read == "room")
