"""Everyday questions of odds."""

import sys
from fractions import Fraction
from functools import partial
from statistics import median

import rulewright
from benchmarks.timing import process, race, report, seconds_of

FEW = 50
QUESTIONS = [
    ("-5 °C", "8 h", "cold == 10", Fraction(139328415953, 195312500000)),
    ("45 °C", "8 h", "heat == 10", Fraction(2292758059581692797, 2560000000000000000)),
    ("-10 °C", "6 h", "dead", Fraction("0.352161")),
]


def _first_answer(temperature: str, time: str, formula: str, answer: Fraction) -> float:
    """Under freshly loaded rules, so that cutting and compiling them are counted."""
    game = rulewright.load("foe/exposure").start()
    game.join("A", {"temperature": temperature})
    found = []
    seconds = seconds_of(lambda: found.append(game.odds(formula, within=time)))
    assert found[0].trials is None and round(found[0][True], 6) == round(answer, 6)
    return seconds


def _command(scenario: str, took: dict[str, float], *, is_few: bool) -> None:
    """The slowest of some values, as a whole process. Only few outcomes have a target."""
    slowest = max(took, key=took.__getitem__)
    command = [sys.executable, "-m", "rulewright", "odds", scenario, slowest]
    seconds, peak = map(median, zip(*(process(command) for _ in range(5)), strict=True))
    report(
        f"odds {scenario} {slowest} (slowest with {'few' if is_few else 'many'} outcomes)",
        f"{seconds:.2f} s, {peak:.0f} MB",
        seconds < 2 and peak < 500 if is_few else None,
    )


def run() -> None:
    for question in QUESTIONS:
        seconds = race(5, ours=partial(_first_answer, *question))["ours"]
        temperature, time, formula, _ = question
        report(
            f"{formula} after {time} at {temperature}", f"{seconds * 1000:.0f} ms", seconds < 0.05
        )
    for bundled in rulewright.list_bundled():
        if bundled.kind != "scenario" or bundled.name == "foe/expedition":  # which `party` times
            continue
        scenario = rulewright.load_scenario(bundled.name)
        shown = scenario.rules.describe()["show"]
        found = scenario.odds(*shown)
        assert found.method == "exact"
        few, many = {}, {}
        for value in shown:
            outcomes = max(len(odds[value]) for odds in found.party.values())
            (few if outcomes <= FEW else many)[value] = seconds_of(partial(scenario.odds, value))
        _command(bundled.name, few, is_few=True)
        if many:
            _command(bundled.name, many, is_few=False)
