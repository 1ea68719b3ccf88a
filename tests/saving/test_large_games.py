"""Whatever is saved opens under the same limits, and a long list is not written over and over."""

import base64
import json
import zlib

import pytest

import rulewright
from rulewright import LimitError, Limits
from tests.support.schemas import fitting

BAG = """
name: bag
state: {bag: list of integer, rope: list of ft}
triggers:
  find: {every: 1 h, do: ["bag += [d6, d6]", rope += d6 * 1 ft, bag -= d6]}
"""
COSTLY = """
name: costly
inputs: {ns: list of integer}
state: {hp: {type: integer, max: sum(sum(a * b for a in ns) for b in ns)}}
"""


def party_of(rules, size, given=None):
    game = rules.start(seed=2**63)
    for number in range(size):
        game.join(f"c{number}", given)
    return game


@pytest.mark.parametrize(
    ("source", "limits", "size", "given"),
    [
        (BAG, Limits(work=200_000), 2, {"bag": [1] * 10_000}),
        ("foe/exposure", Limits(work=200_000), 500, None),
        (COSTLY, Limits(work=20_000), 20, {"ns": [1] * 40}),
        (BAG, Limits(digits=5), 1, None),
    ],
    ids=["long lists", "a crowd", "costly bounds", "a long seed"],
)
def test_whatever_was_saved_opens_and_undoes_under_the_same_limits(source, limits, size, given):
    rules = (rulewright.loads if "\n" in source else rulewright.load)(source, limits=limits)
    game = party_of(rules, size, given)
    game.roll("d6", "c0")
    again = rulewright.resumes(game.dumps(), rules)
    assert again.undo() == game.undo()
    assert again.party == game.party
    assert again[f"c{size - 1}"].values == game[f"c{size - 1}"].values


def test_game_time_may_have_more_digits_than_the_rules_may():
    game = party_of(rulewright.loads("name: x\nstate: {n: integer}", limits=Limits(digits=5)), 1)
    game.advance(99_999), game.advance(1)
    assert rulewright.resumes(game.dumps(), game.rules).elapsed == 100_000


def test_what_would_not_open_is_not_saved():
    game, text = party_of(rulewright.loads(BAG, limits=Limits(yaml_nodes=100)), 0), None
    with pytest.raises(LimitError, match="limit-yaml-nodes"):
        for number in range(100):
            game.join(f"c{number}")
            text = game.dumps()
    assert rulewright.resumes(text, game.rules).party == game.party[:-1]


def test_a_small_save_cannot_have_costly_bounds_worked_out_without_end(monkeypatch):
    rules = rulewright.loads(COSTLY, limits=Limits(work=20_000))
    save = json.loads(party_of(rules, 100, {"ns": [1] * 40}).dumps())
    initializer, checked = rules._compiled.initializer, []
    resumed = initializer.resumed

    def counted(saved, *, shared, **more):
        checked.extend([] if shared else [1])
        return resumed(saved, shared=shared, **more)

    monkeypatch.setattr(initializer, "resumed", counted)
    assert len(rulewright.resumes(json.dumps(save), rules).party) == 100
    assert 0 < len(checked) <= 20_000 // 40**2 + 1
    with pytest.raises(LimitError, match="limit-work"):
        rulewright.resumes(json.dumps(save | {"definitions": {}}), rules)


def test_a_small_save_cannot_fill_the_memory_with_inputs_that_were_never_given():
    inputs = ", ".join(f"i{number}: flag" for number in range(1001))
    game = party_of(rulewright.loads(f"name: x\ninputs: {{{inputs}}}"), 0)
    save, names = json.loads(game.dumps()), [f"c{number}" for number in range(10_000)]
    save["state"] |= {"party": names, "characters": {name: {} for name in names}}
    with pytest.raises(LimitError, match="limit-work"):
        rulewright.resumes(json.dumps(save), game.rules)


@pytest.mark.parametrize("hours", [1, 50])
@pytest.mark.parametrize("saving", [False, True])
def test_a_long_list_has_the_same_log_and_undo_once_it_is_saved(hours, saving):
    rules = rulewright.loads(BAG)
    steady, stopping = party_of(rules, 2), party_of(rules, 2)
    for number in range(100 // hours):
        steady.advance(f"{hours} h"), stopping.advance(f"{hours} h")
        if saving and number % 7 == 0:
            stopping = rulewright.resumes(stopping.dumps(), rules)
    stopping = rulewright.resumes(json.dumps(fitting(json.loads(stopping.dumps()), "save")), rules)
    assert json.dumps(stopping.to_json("metric")) == json.dumps(steady.to_json("metric"))
    for _ in range(2):
        assert stopping.undo() == steady.undo()
        assert stopping["c1"].values == steady["c1"].values


def test_a_change_names_the_items_in_the_order_of_the_whole_list():
    game = party_of(rulewright.loads(BAG), 1, {"bag": [2, 1, 4, 5, 4]})
    assert game.set({"bag": [2, 1, 3, 1, 2, 1, 4]})[0].text == "bag gains 2, 1, 1, 3 and loses 4, 5"


@pytest.mark.parametrize("hours", [1, 100])
def test_a_save_does_not_repeat_a_growing_list(hours):
    def unpacked_bytes(length):
        game = party_of(rulewright.loads(BAG), 1)
        for _ in range(length // hours):
            game.advance(f"{hours} h")
        history = json.loads(game.dumps())["history"]
        bundles = (zlib.decompress(base64.b64decode(part["zlib"])) for part in history["packed"])
        return len(json.dumps(history["recent"])) + sum(map(len, bundles))

    assert unpacked_bytes(1000) < 15 * unpacked_bytes(100)
