"""What ten times the party, the game time or the ruleset costs."""

import tracemalloc
import uuid
from collections.abc import Callable
from functools import cache, partial

import rulewright
from benchmarks.timing import race, report, seconds_of

Job = Callable[[], object]


@cache
def _exposure() -> rulewright.Rules:
    return rulewright.load("foe/exposure")


def _load_uncached(text: str) -> rulewright.Rules:
    """A comment that differs each time makes the text be read and validated again."""
    return rulewright.loads(f"{text}# {uuid.uuid4()}\n")


@cache
def _hoard() -> rulewright.Rules:
    return rulewright.loads(
        "name: hoard\nstate: {bag: list of integer}\ntriggers: {find: {every: 1 h, do: bag += d6}}"
    )


def _play(characters: int, days: int) -> None:
    """Cold nights and hot days, in spells too short to kill."""
    game = _exposure().start(seed=1)
    for number in range(characters):
        game.join(f"c{number}")
    for temperature in ("0 °C", "20 °C", "38 °C", "20 °C") * 6 * days:
        game.set({"temperature": temperature})
        game.advance("1 h")
    assert not any(game[name].stopped for name in game)


def definitions(count: int) -> Job:
    """A fifth each of inputs, state, rules, effects and triggers, loaded and played for an hour."""
    kinds = {
        "inputs": "i{n}: {{type: integer, default: {n}}}",
        "state": "s{n}: {{type: integer, max: 9}}",
        "rules": "r{n}: i{n} + i{half} + s{n}",
        "effects": "e{n}: {{when: s{n} > 0, add: {{r{n}: 1}}}}",
        "triggers": "t{n}: {{every: 1 h, while: r{n} >= 0, do: s{n} += 1}}",
    }
    text = "name: large\n"
    for section, line in kinds.items():
        lines = (line.format(n=n, half=n // 2) for n in range(count // len(kinds)))
        text += f"{section}:\n" + "".join(f"  {line}\n" for line in lines)

    def job() -> None:
        game = _load_uncached(text).start()
        game.join("A")
        game.advance("1 h")
        assert game["A"]["r10"] == 10 + 5 + 1 + 1

    return job


def rows(count: int) -> Job:
    text = "name: long\ntables:\n  big:\n    key: integer\n    type: integer\n    rows:\n"
    text += "".join(f"      {2 * n}-{2 * n + 1}: {n}\n" for n in range(count))

    def job() -> None:
        assert _load_uncached(text).evaluate("big(101)") == 50

    return job


def _saving(hours: int, commands: int) -> float:
    """The seconds that `dumps` takes once a list has gained an item in every hour."""
    game = _hoard().start(seed=1)
    game.join("A")
    for _ in range(commands):
        game.advance(3600 * hours // commands)
    assert len(game["A"]["bag"]) == hours
    return seconds_of(game.dumps)


def _mean_of_ten(job: Job) -> float:
    """As long a stretch as the large job takes, so that both meet the same noise."""
    return sum(seconds_of(job) for _ in range(10)) / 10


def _peak(job: Job) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


SIZES: dict[str, tuple[int, Callable[[int], Job]]] = {
    "characters": (20, lambda count: partial(_play, count, 1)),
    "days of play": (5, lambda count: partial(_play, 4, count)),
    "definitions": (200, definitions),
    "rows in a table": (1_000, rows),
}


def run() -> None:
    for what, (size, make) in SIZES.items():
        small, large = make(size), make(10 * size)
        small()
        took = race(7, small=partial(_mean_of_ten, small), large=partial(seconds_of, large))
        time, memory = took.ratio("large", "small"), _peak(large) / _peak(small)
        figure = f"time × {time:.1f}, memory × {memory:.1f} ({took['large']:.2f} s)"
        report(f"from {size:,} to {10 * size:,} {what}", figure, max(time, memory) <= 12)
    for how, few, many in (("one command", 1, 1), ("a command each", 300, 3_000)):
        took = race(7, small=partial(_saving, 300, few), large=partial(_saving, 3_000, many))
        time = took.ratio("large", "small")
        figure = f"time × {time:.1f} ({took['large']:.2f} s)"
        report(f"saving a list that grew by 300 to 3,000 items, in {how}", figure, time <= 12)
