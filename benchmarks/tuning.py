"""Twenty values of `cold_interval`, for `dead` after 6 h at -10 °C."""

import rulewright
from benchmarks.timing import race, report, seconds_of

GIVEN = {"temperature": "-10 °C"}
MINUTES = range(20, 60, 2)


def separately() -> list[rulewright.Distribution]:
    """In this same process, whose cache holds every file already. Only checking is done afresh."""
    found = []
    for minutes in MINUTES:
        house = rulewright.RulesText(f"name: mine\nchange: {{cold_interval: {minutes} min}}")
        scenario = rulewright.load_scenario("foe/exposure", house, duration="6 h")
        found.append(scenario.odds("dead", given=GIVEN).party["character"]["dead"])
    return found


def varied() -> list[rulewright.Distribution]:
    """With its one load."""
    scenario = rulewright.load_scenario("foe/exposure", duration="6 h")
    odds = scenario.odds("dead", given=GIVEN, vary={"cold_interval": "20 min to 58 min by 2 min"})
    return [point.party["character"]["dead"] for _, point in odds.points]


def run() -> None:
    assert varied() == separately()
    took = race(7, varied=lambda: seconds_of(varied), separately=lambda: seconds_of(separately))
    ratio = took.ratio("varied", "separately")
    figure = f"× {ratio:.2f} ({took['varied']:.2f} s to {took['separately']:.2f} s)"
    report("`vary`, over twenty loads of a house rule and their questions", figure, ratio <= 1 / 3)
