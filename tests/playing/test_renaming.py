"""A character is given another name."""

import pytest

import rulewright
from rulewright import GivenError

RULES = rulewright.loads("""
name: watch
inputs:
  guard: {type: character, shared: yes}
  friends: {type: list of character, default: []}
  motto: {type: text, default: ""}
state:
  hours: {type: integer, start: 0}
triggers:
  watch: {every: 1 h, while: guard is me, do: hours += 1}
""")


@pytest.fixture
def game():
    game = RULES.start(seed=1)
    game.join("Ada")
    game.join("Bo")
    game.set({"guard": "Ada", "friends": ["Bo", "Ada"], "motto": "Ada"})
    game.advance("90 min")
    return game


def test_they_keep_their_place_values_and_clocks_and_whatever_named_them_follows(game):
    (entry,) = game.rename("ada", "Ada & Co. #1")
    assert (entry.who, entry.kind) == ("Ada & Co. #1", "rename")
    game = rulewright.resumes(game.dumps(), RULES)
    game.advance("30 min")
    game.join("Cy")
    assert game.party == ["Ada & Co. #1", "Bo", "Cy"]
    assert (game["Ada & Co. #1"]["hours"], game["Bo"]["hours"]) == (2, 0)
    assert game.shared["guard"] == "Ada & Co. #1"
    for name in game:
        assert (list(game[name]["friends"]), game[name]["motto"]) == (["Bo", "Ada & Co. #1"], "Ada")


@pytest.mark.parametrize("name", ["Cy", "ADA"])
def test_it_is_undone_like_any_command(game, name):
    before = game.to_json()
    game.rename("Ada", name)
    game = rulewright.resumes(game.dumps(), RULES)
    assert game.party == [name, "Bo"]
    game.undo()
    assert game.to_json() == before


@pytest.mark.parametrize(
    ("who", "name", "code"),
    [
        ("Ada", "bo", "defined-twice"),
        ("Ada", "gm", "reserved-name"),
        ("Ada", " ", "bad-value"),
        ("Cy", "Di", "unknown-character"),
    ],
)
def test_a_name_that_cannot_be_is_refused(game, who, name, code):
    with pytest.raises(GivenError) as raised:
        game.rename(who, name)
    assert (raised.value.code, game.party) == (code, ["Ada", "Bo"])


def test_on_the_command_line(cli, tmp_path):
    save = tmp_path / "game.json"
    cli("play", save, "start", "foe/exposure")
    cli("play", save, "join", "Clvoer")
    cli("play", save, "rename", "Clvoer", "Clover Leaf")
    assert rulewright.resume(save).party == ["Clover Leaf"]
