"""A party in one world: its odds, its clock, and what more characters cost."""

import statistics
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial

import icepool

import rulewright
from benchmarks.sampling import checks_a_second
from benchmarks.timing import process, race, report, seconds_of

Job = Callable[[], object]

DEATHS = "count(one for one in party if one.dead)"
ANY_DEATH = "any(one.dead for one in party)"

HARDINESS, DAYS = (2, 3, 3, 4), 4
WEATHER = """
name: moor
stop_when: dead
inputs: {hardiness: integer}
state:
  snowing: {type: flag, shared: yes}
  chill: {type: integer, min: 0, max: 4}
rules: {dead: chill == 4}
triggers:
  dawn: {shared: yes, at: 6:00, do: snowing = d6 <= (if snowing then 4 else 2)}
  cold:
    at: [0:00, 12:00, 18:00]
    do:
      - let rolled = d6
      - if rolled > hardiness + (if snowing then 0 else 2) then chill += 1
      - if rolled == 1 then chill -= 1
"""

YEAR = """
name: year
state: {{warm: integer, hour: integer}}
tables:
  air: {{key: h, type: °C, rows: {{below 6:00: -5, from 6:00: 10, from 20:00: -5}}}}
rules: {{freezing: air({time}) < 0 °C}}
effects: {{frost: {{when: freezing}}}}
triggers:
  hourly:
    every: 1 h
    do:
      - hour = (hour + 1) mod 24
      - if not freezing then warm += 1
"""

HUDDLE = """
name: huddle
state: {{chill: {{type: integer, min: 0, max: 3}}, awake: {{type: flag, start: yes}}}}
rules: {{company: count(one for one in party if {counted})}}
triggers:
  cold: {{every: 1 h, while: company >= 0, do: chill += d3 - 2}}
"""


def _six_in_the_cold(formula: str) -> Callable[[], rulewright.Odds]:
    """Under freshly loaded rules, so that cutting and compiling them are counted."""
    game = rulewright.load("foe/exposure").start(given={"temperature": "-10 °C"})
    for number in range(6):
        game.join(f"c{number}", {"endurance": 3 + number})
    return partial(game.ahead("6 h").odds, formula)


def _deaths_apart() -> None:
    each, together = (_six_in_the_cold(formula)() for formula in ("dead", DEATHS))
    mean = sum(answers["dead"][True] for answers in each.party.values())
    assert together.trials is None and together.party["c0"][DEATHS].mean == mean
    took = race(
        11,
        each=lambda: seconds_of(_six_in_the_cold("dead")),
        together=lambda: seconds_of(_six_in_the_cold(DEATHS)),
    )
    ratio = took.ratio("together", "each")
    figure = f"× {ratio:.2f} ({took['together'] * 1000:.0f} ms)"
    report("how many of six die, over asking `dead` of each", figure, ratio <= 2)


def _weather_with_icepool() -> Callable[[], dict[int, Fraction]]:
    """The joint state is the sky and everybody's chill. Each roll's die is built beforehand."""

    def after(chill: int, hardiness: int, rolled: int) -> int:
        return chill if chill == 4 else max(0, chill + (rolled > hardiness) - (rolled == 1))

    skies = {was: (icepool.d6 <= (4 if was else 2)).simplify() for was in (False, True)}
    chills = {
        (chill, hardiness): icepool.d6.map(partial(after, chill, hardiness)).simplify()
        for chill in range(5)
        for hardiness in range(2, 7)
    }

    def changed(place: int, state: tuple[int, ...]) -> icepool.Die:
        snowing, value = state[0], state[place]
        die = chills[value, HARDINESS[place - 1] + 2 * (not snowing)] if place else skies[value]
        return die.map(lambda new: (*state[:place], new, *state[place + 1 :]))

    def answer() -> dict[int, Fraction]:
        everybody, states = range(1, 1 + len(HARDINESS)), icepool.Die([(False, 0, 0, 0, 0)])
        for place in (0, *everybody, *everybody, *everybody) * DAYS:
            states = states.map(partial(changed, place), star=False)
        end = states.map(lambda state: state[1:].count(4), star=False)
        return {deaths: Fraction(weight, end.denominator()) for deaths, weight in end.items()}

    return answer


def _weather_with_ours() -> Callable[[], rulewright.Distribution]:
    game = rulewright.loads(WEATHER).start()
    for number, hardiness in enumerate(HARDINESS):
        game.join(f"c{number}", {"hardiness": hardiness})
    return partial(game.odds, DEATHS, within=f"{DAYS} days")


def _deaths_under_one_sky() -> None:
    assert _weather_with_ours()() == _weather_with_icepool()()
    took = race(
        5,
        ours=lambda: seconds_of(_weather_with_ours()),
        peer=lambda: seconds_of(_weather_with_icepool()),
    )
    ratio = took.ratio("peer", "ours")
    figure = f"× {ratio:.1f} ({took['ours'] * 1000:.0f} ms to {took['peer'] * 1000:.0f} ms)"
    report("how many of four die under rolled weather, speed over icepool", figure, ratio >= 3)


class _SamplingError(Exception):
    """Stops the odds once they have given up on an exact answer."""


def _finding_out(expedition: rulewright.Scenario) -> float:
    """Progress returns to 0 when sampling begins."""
    shares = [0.0]

    def watch(share: float) -> None:
        if share < shares[-1]:
            raise _SamplingError
        shares.append(share)

    start = time.perf_counter()
    try:
        expedition.odds(ANY_DEATH, progress=watch)
    except _SamplingError:
        return time.perf_counter() - start
    raise AssertionError("The answer is exact, so this benchmark is out of date.")


def _expedition() -> None:
    """The checks in a game are counted in real play, which also rolls those that odds leave out."""
    expedition, trials = rulewright.load_scenario("foe/expedition"), 300
    logs = (expedition.run(seed=seed).log for seed in range(50))
    checks = statistics.mean(sum(entry.kind == "check" for entry in log) for log in logs)
    ask = partial(expedition.odds, ANY_DEATH, trials=trials)
    night = rulewright.load_scenario("foe/exposure", duration="8 h")
    rate = race(
        3, party=lambda: checks * trials / seconds_of(ask), alone=partial(checks_a_second, night)
    )
    ratio = rate.ratio("party", "alone")
    figure = (
        f"× {ratio:.3f} ({checks:.1f} checks and {checks / rate['party'] * 1000:.1f} ms a game)"
    )
    report("`foe/expedition`, checks a second over one character's", figure, ratio >= 0.5)
    seconds, peak = process(
        [sys.executable, "-m", "rulewright", "odds", "foe/expedition", ANY_DEATH]
    )
    share = _finding_out(expedition) / seconds
    report(
        "  the time spent trying for an exact answer",
        f"{share:.1%} of {seconds:.0f} s",
        share <= 0.2,
    )
    report("  its peak memory", f"{peak:.0f} MB", peak < 300)


def _year(time: str) -> Job:
    rules = rulewright.loads(YEAR.format(time=time))

    def job() -> None:
        game = rules.start()
        game.join("A")
        game.advance("365 days")
        assert game["A"]["warm"] == 365 * 14

    return job


def _a_year() -> None:
    clock, plain = _year("time_of_day"), _year("hour * 1 h")
    took = race(7, clock=partial(seconds_of, clock), plain=partial(seconds_of, plain))
    ratio = took.ratio("clock", "plain")
    figure = f"× {ratio:.1f} ({took['clock']:.2f} s)"
    report("a year of days and nights, over the same with no clock", figure, ratio <= 3)


def _huddle(rules: rulewright.Rules, size: int) -> float:
    game = rules.start(seed=1)
    for number in range(size):
        game.join(f"c{number}")
    return seconds_of(partial(game.advance, "2 days"))


def _ten_times_the_party() -> None:
    """Where each roll alters the count, everybody's `while` is read again after each."""
    cases = ("a count", "one.awake", 20), ("a count that each roll may alter", "one.chill > 1", 4)
    for what, counted, size in cases:
        rules = rulewright.loads(HUDDLE.format(counted=counted))
        small, large = (partial(_huddle, rules, count) for count in (size, 10 * size))
        took = race(7, small=small, large=large)
        ratio = took.ratio("large", "small")
        figure = f"× {ratio:.1f} ({took['large']:.2f} s)"
        report(f"from {size} to {10 * size} characters who read {what}", figure, ratio <= 15)


def run() -> None:
    _deaths_apart()
    _deaths_under_one_sky()
    _expedition()
    _a_year()
    _ten_times_the_party()
