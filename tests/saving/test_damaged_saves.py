"""A damaged save is refused by name. Whatever it holds, it raises only our own errors."""

import base64
import copy
import json
import random
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

import rulewright
from rulewright import Limits, SaveError
from tests.support.paths import FORMAT_1_SAVE as SAVE
from tests.support.random_parties import as_in_odds, begun, play, story

TEXT = SAVE.read_text("utf-8")
ENTRY = {"at": 0, "who": "Ada", "kind": "change", "text": "", "cause": None, "name": "kit"}


@pytest.fixture(scope="module")
def rules():
    return rulewright.load(SAVE.with_suffix(".yaml"))


def swapped(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1).encode()


def bundle(data):
    text = base64.b64encode(zlib.compress(data))
    return {"crc32": zlib.crc32(text), "zlib": text.decode()}


def with_history(*bundles):
    return json.dumps(json.loads(TEXT) | {"history": {"recent": [], "packed": bundles}})


UNREADABLE = {
    "cut short": (TEXT[: len(TEXT) // 2].encode(), "breaks off at line"),
    "a picture": (b"\x89PNG\r\n\x1a\n\xff", "it is not JSON"),
    "somebody else's": (b'{"name": "my-app"}', "does not say that it is one"),
    "a list": (b"[]", "does not say that it is one"),
    "newer": (swapped('"format": 1', '"format": 2'), "format 2, which needs a newer release"),
    "without a seed": (swapped('"seed": 11,', ""), "a part is missing"),
    "nameless rules": (swapped('"path"', '"file"'), "`rules.0` is not as it should be"),
    "a flipped letter": (swapped('"zlib": "eJ', '"zlib": "eK'), "fails its checksum"),
    "a mute entry": (swapped('"text": "leaves"', '"text": 1'), "its log cannot be read"),
    "not a number": (swapped('"total": 6', '"total": NaN'), "it is not JSON"),
    "infinite": (swapped('"total": 6', '"total": 1e999'), "it is not JSON"),
    "deep": (swapped('"total": 6', f'"total": {"[" * 400}{"]" * 400}'), "nested too deep"),
}
UNPLAYABLE = {
    "a misspelt name": (swapped('"hoard"', '"horde"'), "`hoard` is missing"),
    "a wrong type": (swapped('"post": "tower"', '"post": "moat"'), "`post` was moat"),
    "out of bounds": (swapped('"chill": 1', '"chill": 4'), "`chill` was 4"),
    "a negative clock": (swapped('"bite.clock": ', '"bite.clock": -'), "`bite.clock` was -1500"),
    "negative time": (swapped('"elapsed": ', '"elapsed": -'), "cannot be negative"),
    "a lost character": (swapped('"Bran"', '"Brian"'), "do not name the same people"),
}


@pytest.mark.parametrize("case", UNREADABLE | UNPLAYABLE)
def test_it_is_refused_by_name_and_left_untouched(folder, rules, case):
    data, reason = (UNREADABLE | UNPLAYABLE)[case]
    Path("camp.json").write_bytes(data)
    with pytest.raises(SaveError) as caught, rulewright.editing("camp.json", rules):
        pass
    assert caught.value.code == ("newer-format" if case == "newer" else "damaged-save")
    assert caught.value.message.startswith("`camp.json` is") and reason in caught.value.message
    if case in UNREADABLE:
        with pytest.raises(SaveError, match=caught.value.code):
            rules.start().save("camp.json")
    assert Path("camp.json").read_bytes() == data


@pytest.mark.parametrize(
    "inside",
    [b"", b"[]", b"[1]", b'[{"log": 1}, {"log": [], "before": {}}]']
    + [b'[{"log": [], "before": %b}]' % one for one in (b'{"elapsed": -1}', b'{"party": 1}')],
)
def test_damage_deep_in_the_history_fails_the_undo_and_nothing_else(rules, inside):
    game = rulewright.resumes(with_history(bundle(inside)), rules)
    with pytest.raises(SaveError, match="damaged-save"):
        game.undo()
    game.advance("1 min")
    assert rulewright.resumes(game.dumps(), rules).clock == "1:41"


def test_many_small_bundles_share_one_limit():
    rules = rulewright.load(SAVE.with_suffix(".yaml"), limits=Limits(history_bytes=100_000))
    padded = bundle(b'[{"log": [], "before": {}}%b]' % (b" " * 60_000))
    assert rulewright.resumes(with_history(padded), rules).log == []
    with pytest.raises(rulewright.LimitError, match="limit-history-bytes"):
        rulewright.resumes(with_history(padded, padded), rules).recent(1)


def test_a_lowered_limit_is_not_taken_for_damage():
    with pytest.raises(rulewright.LimitError, match="limit-list-items"):
        rulewright.resume(SAVE, limits=Limits(list_items=2 - 1))


JUNK = [
    *(None, True, 0, -1, 1.5, 2**70, 10**1500, "", "x", "\ud800", "1/0", "5 parsec", "Ada"),
    *([], [[]], [None], ["Ada", "ada"], {}, {"": {}}, {"Ada": None}, {"Ada": {"chill": {}}}),
    *({"exact": one} for one in ("1/0", "1e9999", "9" * 5000, [], {"exact": 1}, "-1", "1/2")),
    *({"exact": "1", "unit": one} for one in ("", "ft^99999", "/", 3, ["h"])),
    *({"like": one} for one in ("rope", [], {"like": "rope"})),
    {"Ada": {"chill": {"value": [{}], "instead": 1}, "oil": {"value": 1, "instead": None}}},
]


def places(data):
    for key in [*data] if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@cache
def party_game():
    """It has every kind of shared thing, values that name characters, and a packed history."""
    game, commands = begun(story(3, steps=12, longest=5, soon=()).load())
    for command in commands:
        with suppress(rulewright.GivenError):
            play(game, as_in_odds(command))
    for number in range(40):
        game.set({"leader": game.party[number % len(game.party)], "sky": number % 3})
        text = game.dumps()
    return text, game.rules


def mutant(chance, text):
    save = json.loads(text)
    older = json.loads(zlib.decompress(base64.b64decode(save["history"]["packed"][0]["zlib"])))
    recent, state = save["history"]["recent"], save["state"]
    if chance.random() < 0.3:
        save["definitions"]["gone"] = "0"  # so that it is taken for a game under edited rules
    shared = [state["world"], recent[-1]["before"]] * 3 if "world" in state else []
    part = chance.choice([save, *[state] * 3, recent[-1], recent[-2], older[-1], *shared])
    for _ in range(chance.choice([1, 1, 2])):
        holder, key = chance.choice([*places(part)] or [*places(state)])
        if chance.random() < 0.15:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(chance.choice(JUNK))
    if part is older[-1]:
        save["history"] = {"recent": [], "packed": [bundle(json.dumps(older).encode())]}
    return json.dumps(save)


@pytest.mark.parametrize(("seed", "is_party"), [(0, False), (1, False), (2, False), (3, True)])
def test_any_mutation_gives_a_game_or_an_error_of_ours(rules, seed, is_party):
    chance, opened = random.Random(seed), 0
    text, rules = party_game() if is_party else (TEXT, rules)
    for _ in range(150):
        try:
            game = rulewright.resumes(mutant(chance, text), rules)
        except rulewright.RulewrightError as error:
            assert str(error).isprintable() or "\n" in str(error)
            continue
        opened += 1
        for use in (
            *(game.undo, game.undo),
            lambda game=game: json.dumps(game.to_json("us"), allow_nan=False),
            lambda game=game: game.join("Dai"),
            lambda game=game: game.advance("5 s" if is_party else "1 h"),
        ):
            with suppress(rulewright.RulewrightError):
                use()
        assert rulewright.resumes(game.dumps(), rules).elapsed == game.elapsed
    assert 20 < opened < 130


@pytest.mark.parametrize(
    "step",
    [
        {"log": [], "before": {}, "edits": []},
        {"log": [], "before": {}, "edits": [{"a": [1]}]},
        {"log": [], "before": {"party": {"splice": [2, 1, []]}}},
        *(
            {"log": [{**ENTRY, "splices": splices}], "before": {}}
            for splices in (1, [], [[0, 0, []], [1, 0, []]], [[0, 0, [1]], [-1, 1, []]])
        ),
    ],
)
def test_a_step_that_leads_nowhere_is_damage(rules, step):
    game = rulewright.resumes(with_history(bundle(json.dumps([step]).encode())), rules)
    with pytest.raises(SaveError, match="damaged-save"):
        game.undo()


def test_a_list_that_is_written_once_counts_each_time_that_it_is_unpacked():
    rules = rulewright.load(SAVE.with_suffix(".yaml"), limits=Limits(history_bytes=100_000))
    same = [1000, 0, []]
    first, later = ENTRY | {"splices": [[0, 0, [1] * 1000], same]}, ENTRY | {"splices": [same] * 2}

    def log(length):  # each entry has 4,000 bytes of lists
        steps = [{"log": [first, *[later] * (length - 1)], "before": {}}]
        return rulewright.resumes(with_history(bundle(json.dumps(steps).encode())), rules).log

    assert log(20)[-1].details["after"] == [1] * 1000
    with pytest.raises(rulewright.LimitError, match="limit-history-bytes"):
        log(26)
