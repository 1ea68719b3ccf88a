"""Shared by the tests of refusals. In a case's text, `»` marks where the message must point."""

import pytest

import rulewright

MARK = "»"


def cases(*rows):
    """Each row is a text with a mark, the code, and a piece of the message or of its hint."""
    return pytest.mark.parametrize(
        ("marked", "code", "words"), rows, ids=[row[0].replace(MARK, "")[-70:] for row in rows]
    )


def unmarked(marked):
    return marked.replace(MARK, "")


def assert_one(diagnostics, marked, code, words):
    """One mistake draws one message, and none that only follows from it."""
    report = "\n".join(map(str, diagnostics))
    before = marked[: marked.index(MARK)].split("\n")
    found = [(one.code, one.line, one.column) for one in diagnostics]
    assert found == [(code, len(before), len(before[-1]) + 1)], report
    assert words in f"{diagnostics[0].message} {diagnostics[0].hint}", report


def assert_refused(marked, code, words):
    with pytest.raises(rulewright.RulesError) as caught:
        rulewright.loads(unmarked(marked))
    assert_one(caught.value.diagnostics, marked, code, words)
