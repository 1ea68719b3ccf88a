"""Every request, at many places in damaged text. `python -m tests.assist.test_damaged 0 500`."""

import random
import sys
from contextlib import suppress

import pytest

import rulewright
from rulewright import Folder
from rulewright.assist import Workspace, applied, complete_formula
from tests.support.paths import MOOR, ROOT

FILES = [*sorted(MOOR.iterdir()), *sorted((ROOT / "tests" / "language").glob("*.yaml"))]
PIECES = [*"[]{}()'\".,:-#&*!|>?%/\\= \t\n\r", ": ", "- ", "\r\n", "🐺", "\ud83d", "\0", "\u2028"]
PIECES += ["previous", " if ", " for x in ", " as ", "1d", "9" * 30, "&a ", "*a", "<<: ", "---\n"]


def damaged(text, dice):
    """And the place of the last damage."""
    for _ in range(dice.choice((1, 1, 1, 2, 4))):
        at = dice.randint(0, len(text))
        line_end = at + len(text[at:].partition("\n")[0])
        piece, end = dice.choice(
            [(dice.choice(PIECES), at), ("", at + dice.randint(1, 9)), ("", line_end)]
        )
        text = text[:at] + piece + text[end:]
    return text, at


def assert_inside(at):
    assert 0 <= at.start <= at.end <= len(at.text)


def assert_nested(headings):
    for one in headings:
        assert_inside(one.whole)
        assert one.name.strip()
        assert one.whole.start <= one.at.start <= one.at.end <= one.whole.end
        assert_nested(one.children)


def ask_everything(workspaces, seed):
    dice = random.Random(seed)
    path = dice.choice(FILES[:3] if seed % 2 else FILES)
    file, (text, at) = path.name, damaged(path.read_text("utf-8"), dice)
    workspace = workspaces.setdefault(path.parent, Workspace(Folder(path.parent)))
    workspace.open(file, text)
    problems = workspace.problems(file)
    checked = rulewright.check(Folder(path.parent, {file: text}).file(file)).diagnostics
    assert [str(one.diagnostic) for one in problems] == [*map(str, checked)]
    for problem in problems[:3]:
        assert_inside(problem.at)
        for fix in workspace.fixes(problem):
            assert applied([fix.edit])[file] != text
    assert_nested(workspace.outline(file))
    places = [min(at + step, len(text)) for step in (0, 1)]
    for offset in [*places, *(dice.randint(0, len(text)) for _ in range(10))]:
        found = workspace.complete(file, offset)
        assert text[found.start : offset] == found.typed
        assert all(isinstance(option.about, str) for option in found.options)
        if hover := workspace.hover(file, offset):
            assert hover.at.start <= offset <= hover.at.end
        if definition := workspace.definition(file, offset):
            assert_inside(definition)
    if path.parent == MOOR:
        for place in workspace.references(file, offset):
            assert_inside(place)
        with suppress(rulewright.RulewrightError):
            workspace.rename(file, offset, dice.choice(["fresh", *PIECES]))
    workspace.close(file)


@pytest.fixture(scope="module")
def workspaces():
    return {}


@pytest.mark.parametrize("seed", [*range(40), 64])
def test_every_request_is_answered(workspaces, seed):
    ask_everything(workspaces, seed)


@pytest.mark.parametrize("text", ["", "\n", "-", "[", "a", "? a", "- a: [", "name:", "*a", "\0"])
def test_next_to_nothing(reader, text):
    file, _ = reader.type(text)
    assert reader.workspace.problems(file)
    assert reader.workspace.outline(file) == []
    for offset in range(len(text) + 1):
        assert reader.workspace.complete(file, offset).start <= offset
        assert reader.workspace.references(file, offset) == []


def test_every_part_of_a_damaged_formula(moor):
    dice = random.Random(0)
    whole = 'if folk.hardy then sum(x.weight / 2 lb/h for x in wearing) as h else "a {2d6 ft}"[1]'
    for _ in range(20):
        text, _ = damaged(whole, dice)
        for offset in range(0, len(text) + 1, 2):
            found = complete_formula(moor, text, offset)
            assert text[found.start : offset] == found.typed


if __name__ == "__main__":
    shared = {}
    for number in range(*map(int, sys.argv[1:])):
        try:
            ask_everything(shared, number)
        except Exception as error:
            error.add_note(f"with seed {number}")
            raise
