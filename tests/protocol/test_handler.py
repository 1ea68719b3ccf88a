"""The handler as JavaScript has it: with no folder, no quota and no web library."""

import json
import subprocess
import sys

import pytest

from rulewright import LimitError
from rulewright.protocol.handler import Handler
from tests.protocol.bodies import RULES
from tests.support.schemas import fitting

INN = [{"text": RULES}]
LONG = {"rules": INN, "formulas": ["d6"], "trials": 100, "vary": {"luck": "1 to 20"}}
handle = Handler().handle


def play(game, history=None, **command):
    status, reply = handle(
        "play", {"rules": INN, "game": game, "history": history, "command": command}
    )
    assert status == 200, reply
    return reply


def test_a_first_answer_needs_no_web_library_and_starts_no_thread():
    program = """
import sys, threading
threading.Thread.start = None
from rulewright.protocol.handler import Handler
body = {"rules": ["foe/exposure"], "given": {"temperature": "-5 °C"}, "formulas": ["cold_modifier"]}
assert Handler().handle("evaluate", body) == (200, {"values": {"cold_modifier": -10}})
heavy = {"fastapi", "starlette", "pydantic", "click", "rulewright.web", "rulewright.odds"}
assert not heavy & {*sys.modules}, heavy & {*sys.modules}
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_without_a_folder_there_are_only_bundled_rules_and_texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "inn.yaml").write_text(RULES)
    assert handle("list").body["folder"] == []
    for name in ("inn", "inn.yaml"):
        status, reply = handle("describe", {"rules": [name]})
        assert (status, reply["diagnostics"][0]["code"]) == (422, "no-file")


def test_a_misspelt_route_is_a_404_with_a_hint():
    status, reply = handle("evalute", {})
    assert (status, reply["diagnostics"][0]["hint"]) == (404, "Did you mean `evaluate`?")


def test_a_die_that_is_needed_is_a_409_with_its_request():
    game = play(None, verb="join", name="Ada")["game"]
    command = {"verb": "roll", "formula": "d6", "dice": []}
    status, reply = handle("play", {"rules": INN, "game": game, "command": command})
    request = fitting(reply, "fault")["request"]
    assert (status, request["who"], request["highest"]) == (409, "Ada", 6)


def test_long_odds_say_how_far_they_are():
    heard = []
    assert handle("odds", LONG, heard.append).status == 200
    assert len({*heard}) >= 10 and heard == sorted(heard) and 0 <= heard[0] < heard[-1] <= 1


def test_progress_may_end_the_work_and_the_handler_goes_on():
    def abort(_done):
        raise InterruptedError

    def refuse(_done):
        raise LimitError("limit-request", "Too long.")

    with pytest.raises(InterruptedError):
        handle("odds", LONG, abort)
    status, reply = handle("odds", LONG, refuse)
    assert (status, reply["diagnostics"][0]["message"]) == (422, "Too long.")
    assert handle("odds", LONG).status == 200


def test_a_character_is_renamed_and_the_renaming_undone():
    game = play(None, verb="join", name="Aad", given={"hp": 2})["game"]
    renamed = fitting(play(game, verb="rename", who="Aad", name="Ada"), "play")
    assert {name: one["values"]["hp"] for name, one in renamed["party"].items()} == {"Ada": 2}
    assert [(entry["kind"], entry["who"]) for entry in renamed["log"]] == [("rename", "Ada")]
    assert [*play(renamed["game"], verb="undo")["party"]] == ["Aad"]


def test_history_keeps_just_so_many_commands_to_undo():
    game = play(None, verb="join", name="Ada")["game"]
    for hp in (1, 2, 3):
        game = play(game, 2, verb="set", values={"hp": hp})["game"]
    for hp in (2, 1):
        reply = play(game, verb="undo")
        game = reply["game"]
        assert reply["party"]["Ada"]["values"]["hp"] == hp
    status, reply = handle("play", {"rules": INN, "game": game, "command": {"verb": "undo"}})
    assert (status, reply["diagnostics"][0]["code"]) == (409, "nothing-to-undo")


def test_with_no_history_a_reply_still_has_the_entries_of_its_command():
    reply = play(None, 0, verb="join", name="Ada")
    assert [entry["kind"] for entry in reply["log"]] == ["join"]
    assert reply["game"]["history"] == {"recent": [], "packed": []}


@pytest.mark.parametrize(("history", "ticks"), [(10, 3600), (40, 600)], ids=["loose", "packed"])
def test_ticks_with_a_bound_leave_a_save_as_small_as_it_was(history, ticks):
    game, sizes = play(None, verb="join", name="Ada")["game"], []
    for _ in range(ticks):
        game = play(game, history, verb="pass", duration=10)["game"]
        sizes.append(len(json.dumps(game)))
    assert game["state"]["elapsed"] == 10 * ticks
    # The times in it gain digits.
    assert max(sizes[-200:]) < 1.1 * max(sizes[:200])
