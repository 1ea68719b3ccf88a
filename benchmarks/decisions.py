"""One decision from a character's race, the temperature and four things worn."""

import json
import random
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import zen

import rulewright
from benchmarks.timing import race, report, seconds_of

CASES = 5_000

# Where its cold rolls start, its hottest temperature, and whether it feels the weather.
RACES = {
    **dict.fromkeys(("pony", "alicorn", "hellhound", "other"), (5, 35, True)),
    **dict.fromkeys(("pegasus", "griffin", "yao guai"), (-5, 30, True)),
    **{"zebra": (15, 45, True), "ghoul": (5, 35, False)},
}
# What it adds in the cold, and its figure on heat rolls.
GEAR = {
    **{"stable jumpsuit": (5, -1), "leather jacket": (5, -1), "robe": (5, -2), "duster": (5, -3)},
    **{"leather barding": (5, -7), "combat barding": (5, -25), "lined metal barding": (5, -32)},
    **{"zebra barding": (5, 0), "heavy robes": (10, -5), "metal barding": (0, -30)},
    **{"metal helmet": (0, -3), "powered armor": (10, -22), "sealed powered armor": (40, 4)},
    **dict.fromkeys(("cowpony hat", "pith helmet", "zebra helmet"), (0, 0)),
    **dict.fromkeys(("battle saddle", "PipBuck", "saddlebags", "bandolier"), (0, -5)),
}

Case = dict[str, Any]


def in_python(case: Case) -> tuple[bool, int, int]:
    coldest, hottest, feels = RACES[case["race"]]
    felt = air = case["temperature"]
    burden = 0
    for name in case["wearing"]:
        warmth, figure = GEAR[name]
        felt += warmth
        burden += figure
    return feels and felt <= coldest, -2 * max(0, -felt), burden - 2 * max(0, air - hottest - 5)


def _choice(table: dict[str, tuple[int, ...]], column: int, name: str) -> str:
    """A table's column in ZEN's language, with the commonest value last."""
    names = defaultdict(list)
    for row, cells in table.items():
        names[json.dumps(cells[column])].append(row)
    *tested, (usual, _) = sorted(names.items(), key=lambda pair: len(pair[1]))
    tests = (f"{name} in {rows}" if rows[1:] else f"{name} == {rows[0]!r}" for _, rows in tested)
    arms = (f"{test} ? {value} : " for test, (value, _) in zip(tests, tested, strict=True))
    return f"({''.join(arms)}{usual})"


def zen_with_tables() -> Callable[[Case], Any]:
    coldest, hottest, feels = (_choice(RACES, column, "race") for column in range(3))
    warmth, burden = (f"sum(map(wearing, {_choice(GEAR, column, '#')}))" for column in range(2))
    return zen.compile_expression(
        f"felt = temperature + {warmth}; [{feels} and felt <= {coldest},"
        " -2 * max([0, floor(-felt)]),"
        f" {burden} - 2 * max([0, floor(temperature - {hottest} - 5)])]"
    ).evaluate


def zen_given_rows() -> Callable[[Case], Any]:
    """Python looks the names up, which spares ZEN its tables."""
    evaluate = zen.compile_expression(
        "felt = air + sum(map(worn, #[0])); [race[2] and felt <= race[0],"
        " -2 * max([0, floor(-felt)]),"
        " sum(map(worn, #[1])) - 2 * max([0, floor(air - race[1] - 5)])]"
    ).evaluate
    races, gear = ({name: [*row] for name, row in table.items()} for table in (RACES, GEAR))
    return lambda case: evaluate(
        {
            "air": case["temperature"],
            "race": races[case["race"]],
            "worn": [gear[name] for name in case["wearing"]],
        }
    )


def run() -> None:
    rng = random.Random(1)
    cases = [
        {
            "race": rng.choice([*RACES]),
            "temperature": rng.randint(-60, 60),
            "wearing": rng.sample([*GEAR], 4),
        }
        for _ in range(CASES)
    ]
    rivals = {
        "ours": rulewright.load("foe/exposure").query("is_cold", "cold_modifier", "heat_modifier"),
        "python": in_python,
        "zen_tables": zen_with_tables(),
        "zen_rows": zen_given_rows(),
    }
    for name, decide in rivals.items():
        assert all(tuple(decide(case)) == in_python(case) for case in cases), name

    def micros(decide: Callable[[Case], Any]) -> float:
        return seconds_of(lambda: all(map(decide, cases))) / CASES * 10**6

    took = race(21, **{name: partial(micros, decide) for name, decide in rivals.items()})
    peer = min("zen_tables", "zen_rows", key=took.__getitem__)
    ratio = took.ratio(peer, "ours")
    figure = f"× {ratio:.1f} ({took['ours']:.2f} µs to {took[peer]:.2f} µs)"
    report("speed over ZEN's compiled expression, in its faster form", figure, ratio >= 2)
    report("time over plain Python, which checks nothing", f"× {took.ratio('ours', 'python'):.1f}")
