"""Players roll their own dice: as a list, through a function, or one at a time without blocking."""

import random

import pytest

import rulewright
from rulewright import DiceError, DiceNeededError, DieRequest, GivenError
from tests.support.schemas import fitting

RULES = """
name: gauntlet
inputs:
  scared: {type: flag, default: no}
state:
  total: integer
triggers:
  arrival: {when: yes, do: total = d4}
  fright: {when: scared, do: total += d6}
  watch: {every: 1 h, do: total += d8}
actions:
  leap: {do: total += d10}
"""
# Each command, and the die that it has Ada roll.
COMMANDS = {
    "join": (lambda game, dice: game.join("Ada", dice=dice), "d4"),
    "set": (lambda game, dice: game.set({"scared": True}, dice=dice), "d6"),
    "advance": (lambda game, dice: game.advance("1 h", dice=dice), "d8"),
    "do": (lambda game, dice: game.do("leap", dice=dice), "d10"),
    "roll": (lambda game, dice: game.roll("d12", dice=dice), "d12"),
}


def thrown(entries):
    terms = ((one.who, term) for one in entries for term in one.details.get("dice", ()))
    return [(who, term["term"], *term["faces"]) for who, term in terms]


def exchange(game, command, players, answer):
    """What a bot does. Each refusal must leave the game as it was."""
    dice, before = {name: [] for name in players}, game.dumps()
    while True:
        try:
            return command(game, dice)
        except DiceNeededError as error:
            assert game.dumps() == before
            dice[error.request.who].append(answer(error.request))


@pytest.fixture
def game(moor):
    game = moor.start(seed=7)
    game.set({"temperature": "0 °C"})
    game.join("Ada", {"grit": 3})
    game.join("Bran")
    return game


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize(
    "way",
    [
        lambda game, command: command(game, [3]),
        lambda game, command: command(game, {"ada": (3,)}),
        lambda game, command: command(game, lambda request: 3),
        lambda game, command: exchange(game, command, ["Ada"], lambda request: 3),
    ],
    ids=["list", "by name", "function", "exchange"],
)
def test_every_command_takes_dice_in_every_way(name, way):
    game, (command, die) = rulewright.loads(RULES).start(), COMMANDS[name]
    if name != "join":
        game.join("Ada")
    assert thrown(way(game, command)) == [("Ada", die, 3)]


def test_a_request_says_who_must_roll_what_and_why(exposure):
    game = exposure.start()
    game.join("Clover", {"endurance": 6, "temperature": "-10 °C"})
    with pytest.raises(DiceNeededError) as caught:
        game.advance("1 h", dice=[])
    request = caught.value.request
    assert request == DieRequest("Clover", "d100", 1, 100, "cold_roll", "needing 40 or under", 1800)
    assert request.text == "Clover must roll d100 for cold_roll, needing 40 or under"
    fitting({"diagnostics": [], "request": request.to_json()}, "fault")


def test_dice_are_asked_for_in_the_order_of_time(game):
    game.advance("30 min")
    game.join("Cat", {"chill": 2})
    asked, faces = [], iter([20, 20, 2, 3, 20, 20])
    game.advance("90 min", dice=lambda request: asked.append(request) or next(faces))
    assert [(one.at // 60, one.who, one.die) for one in asked] == [
        (60, "Ada", "d20"),
        (60, "Bran", "d20"),
        (90, "Cat", "d20"),
        (90, "Cat", "d6"),
        (120, "Ada", "d20"),
        (120, "Bran", "d20"),
    ]
    assert game["Cat"]["bitten"] == ["nose"]


@pytest.mark.parametrize("seed", range(4))
def test_the_exchange_asks_what_a_function_is_asked_and_ends_alike(moor, game, seed):
    """The engine rolls for Cat, and must roll the same however often the command is repeated."""

    def player(asked):
        chance = random.Random(seed)
        return lambda die: asked.append(die) or chance.randint(die.lowest, die.highest)

    def night(game, dice):
        return game.advance("9 h", until="hp < 4", dice=dice)

    game.join("Cat")
    other, at_once, in_turn = rulewright.resumes(game.dumps(), moor), [], []
    answer = player(at_once)
    entries = night(game, lambda die: None if die.who == "Cat" else answer(die))
    assert exchange(other, night, ["Ada", "Bran"], player(in_turn)) == entries
    assert in_turn == at_once and len(at_once) > 4
    assert other.dumps() == game.dumps()


def test_real_dice_use_up_none_of_the_engines(game):
    expected = game.roll("5d1000")
    game.undo()
    game.roll("d6", dice={"Ada": [1], "Bran": [2]})
    game.roll("d6", dice=lambda request: 3)
    assert game.roll("5d1000", dice=lambda request: None) == expected


@pytest.mark.parametrize(
    ("formula", "faces", "value"),
    [("d6!", [6, 6, 2], 14), ("2d20kh1", [4, 17], 17), ("d6ro<2", [1, 1], 1), ("2dF", [-1, 0], -1)],
)
def test_each_die_of_a_term_is_asked_for_by_itself(game, formula, faces, value):
    left = list(faces)
    entries = exchange(
        game,
        lambda game, dice: game.roll(formula, "Ada", dice=dice),
        ["Ada"],
        lambda _: left.pop(0),
    )
    assert (entries[-1].details["value"], left) == (value, [])


@pytest.mark.parametrize(
    ("dice", "error", "code"),
    [
        ({"Ada": [0]}, DiceError, "bad-face"),
        ({"Ada": [21]}, DiceError, "bad-face"),
        ({"Ada": [5, 5]}, DiceError, "dice-left-over"),
        ({"Ada": [5], "ADA": [6]}, GivenError, "repeated-key"),
        ({"Ada": [5], "Ada ": [6]}, GivenError, "repeated-key"),
        ({"Cat": [5]}, GivenError, "unknown-character"),
        ({"Ada": [2.5]}, GivenError, "bad-value"),
        ({"Ada": [True]}, GivenError, "bad-value"),
        ([5, 5], GivenError, "whose-dice"),
        (lambda request: 21, DiceError, "bad-face"),
        (lambda request: "5", DiceError, "bad-face"),
        (lambda request: True, DiceError, "bad-face"),
    ],
)
def test_wrong_faces_change_nothing(game, dice, error, code):
    before = game.dumps()
    with pytest.raises(error) as caught:
        game.advance("1 h", dice=dice)
    assert (caught.value.code, game.dumps()) == (code, before)


def test_a_function_may_give_up_in_its_own_way(game):
    def ask(request):
        if request.who == "Bran":
            raise TimeoutError("Bran has gone to bed")
        return 1

    before = game.dumps()
    with pytest.raises(TimeoutError):
        game.advance("1 h", dice=ask)
    assert game.dumps() == before


def test_a_command_that_is_given_while_a_die_is_awaited_is_not_lost(game):
    def ask(request):
        game.set({"hp": 1})
        return 20

    with pytest.raises(rulewright.RefusedError, match="game-moved-on"):
        game.advance("1 h", dice=ask)
    assert (game.elapsed, game["Ada"]["hp"]) == (0, 1)
