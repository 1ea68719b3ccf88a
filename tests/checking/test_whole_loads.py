"""A load without errors leaves nothing out. The language's and bundled files hold this too."""

import pytest

import rulewright
from rulewright.base.errors import AlreadyReportedError
from rulewright.checking import checker
from rulewright.checking.definitions.tables import TableBuilder
from rulewright.checking.formulas.scope import Scope
from tests.support.random_parties import story
from tests.support.whole_loads import whole_loads

SOUND = """
name: x
state: {n: integer}
tables: {sky: {type: text, rows: [clear, rain]}}
actions: {go: {do: n += 1}}
"""


@pytest.mark.parametrize("seed", range(16))
def test_random_rules_are_loaded_whole(seed):
    with whole_loads():
        story(seed, steps=4, longest=60, soon=()).load()


def give_up(*_):
    raise AlreadyReportedError


def damage(builder):
    builder.table.damaged = True


@pytest.mark.parametrize(
    ("owner", "name", "fault", "words"),
    [
        (checker, "_define_action", give_up, "given up at"),
        (Scope, "_reduce", give_up, "`1` has no type"),
        (TableBuilder, "fill", damage, "`sky` is damaged"),
    ],
)
def test_the_guard_notices_what_is_left_out(monkeypatch, owner, name, fault, words):
    monkeypatch.setattr(owner, name, fault)
    monkeypatch.setattr(checker, "lint", lambda _: None)  # it trusts rules that have no error
    with pytest.raises(AssertionError, match=words), whole_loads():
        rulewright.loads(SOUND)
