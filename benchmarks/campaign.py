"""A long campaign: what a command costs at its start and after 10,000, and the size of the save."""

import tempfile
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path

import rulewright
from benchmarks.timing import race, report, seconds_of
from rulewright import Game

COMMANDS = 10_000
PARTY = ["Ash", "Birch", "Clover", "Dusk", "Ember", "Fern"]
ROUND: list[Callable[[Game], object]] = [
    lambda game: game.set({"temperature": "-10 °C"}),
    lambda game: game.advance("1 h"),
    lambda game: game.roll("d20 + agility", "Clover"),
    lambda game: game.advance("30 min"),
    lambda game: game.set({"temperature": "20 °C"}),
    lambda game: game.do("heal", who="Dusk"),
    lambda game: game.advance("2 h"),
    lambda game: game.set({"cold": 0, "food +=": 1}),
]


def campaign(commands: int) -> Game:
    """Six characters who roll against the cold, and never die of it."""
    game = rulewright.load("foe/exposure").start(seed=1)
    for name in PARTY:
        game.join(name)
    for number in range(commands):
        ROUND[number % len(ROUND)](game)
    assert not any(game[name].stopped for name in game)
    return game


def _in_memory(game: Game) -> float:
    seconds = seconds_of(lambda: [command(game) for command in ROUND * 4])
    for _ in ROUND * 4:
        game.undo()
    return seconds / len(ROUND * 4)


def _on_file(path: Path, rules: rulewright.Rules | None) -> Callable[[], float]:
    """Times the next command at each call, so that the rivals take turns often."""
    commands = cycle(ROUND)

    def play() -> None:
        with rulewright.editing(path, rules) as game:
            next(commands)(game)

    return partial(seconds_of, play)


def _compare(
    what: str, early: Callable[[], float], late: Callable[[], float], most: float | None
) -> None:
    seconds = race(4 * len(ROUND), early=early, late=late)
    ratio = seconds.ratio("late", "early")
    times = " → ".join(f"{took * 1000:.1f}" for took in seconds.values())
    report(what, f"× {ratio:.2f} ({times} ms)", ratio < most if most else None)


def run() -> None:
    games = campaign(0), campaign(COMMANDS)
    after = f"after {COMMANDS:,}"
    _compare(f"a command {after}, in memory", *(partial(_in_memory, game) for game in games), 1.2)
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "early.json"), Path(folder, "late.json")
        for game, path in zip(games, paths, strict=True):
            game.save(path)
        megabytes = paths[1].stat().st_size / 10**6
        report(f"the save {after} commands", f"{megabytes:.1f} MB", megabytes < 20)
        # With nothing to load, copying the file is most of what is left, and that does grow.
        for what, rules, most in (
            ("as `play` does", None, 1.2),
            ("rules kept loaded", games[0].rules, None),
        ):
            rivals = (_on_file(path, rules) for path in paths)
            _compare(f"resume, command and save {after}, {what}", *rivals, most)
