"""Sampled play of `foe/exposure`, beside a library that only rolls the d100."""

import subprocess
import tempfile
import venv
from functools import partial

import rulewright
from benchmarks.timing import race, report, seconds_of

TRIALS = 10_000  # as many as `odds` plays when it is not told
ROLLS = 60_000
QUESTIONS = ("dead", "cold", "cold_roll.count")
D20 = f"""
import d20, time
d20.roll("1d100")
start = time.perf_counter()
total = sum(d20.roll("1d100").total for _ in range({ROLLS}))
seconds = time.perf_counter() - start
assert abs(total / {ROLLS} - 50.5) < 1
print({ROLLS} / seconds)
"""


def checks_a_second(night: rulewright.Scenario) -> float:
    """Only the rolls against the cold are counted, and not those that its levels call for."""
    ask, found = partial(night.odds, *QUESTIONS, given={"temperature": "-5 °C"}), []
    seconds = seconds_of(lambda: found.append(ask(trials=TRIALS)))
    (sampled,), (exact,) = found[0].party.values(), ask().party.values()
    assert abs(sampled["dead"][True] - exact["dead"][True]) < 0.02
    return float(sampled["cold_roll.count"].mean) * TRIALS / seconds


def run() -> None:
    night = rulewright.load_scenario("foe/exposure", duration="8 h")
    # d20 installs an old Lark over ours, so it gets an environment of its own.
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = f"{folder}/bin/python"
        subprocess.run([python, "-m", "pip", "install", "d20"], check=True, capture_output=True)
        rate = race(
            7,
            ours=partial(checks_a_second, night),
            peer=lambda: float(subprocess.check_output([python, "-c", D20])),
        )
    ratio = rate.ratio("ours", "peer")
    figure = f"× {ratio:.1f} ({rate['ours']:,.0f} to {rate['peer']:,.0f})"
    report("checks a second over d20's rolls a second", figure, ratio >= 2)
