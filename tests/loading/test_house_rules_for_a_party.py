"""House rules that share things, move times of day, and wrap steps in `for`."""

import pytest

import rulewright

BASE = """name: base
inputs:
  temperature: {type: °C, default: 5}
  noise: {type: integer, default: 0}
  waking: {type: h, default: 7:00}
state:
  cold: integer
  barrel: {type: l, shared: yes, start: 9}
  rung: {type: list of h, shared: yes}
  woke: list of h
effects:
  cough: {when: cold > 3, add: {noise: 1}}
triggers:
  dawn: {shared: yes, at: 6:00, do: rung += now}
  rise: {at: [waking, 15:00], do: woke += now}
  chill: {every: 1 h, while: temperature < 0 °C, do: cold += 1}
actions:
  drink: {do: barrel -= 1 l}
  gust:
    shared: yes
    do:
      - for: one in party
        do: one.cold += 1
"""


def texts(*houses):
    bases = ["base", *(f"house-{n}" for n in range(len(houses)))]
    named = (f"name: house-{n}\nextends: {bases[n]}\n{house}" for n, house in enumerate(houses))
    return [BASE, *named]


def game(*houses):
    started = rulewright.loads(*texts(*houses)).start(1)
    for name in ("Ada", "Bo"):
        started.join(name)
    return started


def hours(times):
    return [time.value for time in times]


@pytest.mark.parametrize("change", ["temperature.shared: yes", "temperature: {shared: yes}"])
def test_an_input_is_made_shared(change):
    played = game(f"change: {{{change}}}")
    assert [entry.who for entry in played.set({"temperature": "-3 °C"})] == ["GM"]
    assert played.shared["temperature as °C"] == -3


@pytest.mark.parametrize("house", ["change: {barrel.shared: no}", "remove: barrel.shared"])
def test_state_is_made_each_characters_own(house):
    played = game(house)
    played.do("drink", who="Ada")
    assert [played[name]["barrel as l"] for name in played] == [8, 9]


def test_previous_keeps_what_was_shared_or_not():
    played = game("change: {barrel.shared: previous, cold.shared: previous}")
    played.do("drink")
    played.set({"cold": 2}, who="Ada")
    assert (played.shared["barrel as l"], played["Bo"]["cold"]) == (7, 0)


@pytest.mark.parametrize(
    ("changes", "rung"),
    [
        (["7:00"], [7]),
        (["previous + 2 h"], [8]),
        (["previous + 2 h", "previous - 1:00"], [7]),
        (["[previous, 18:00]"], [6, 18]),
        (["[previous, 18:00]", "[3:00, previous]"], [3, 6, 18]),
        (["previous + 1 h", "[previous, 18:00]"], [7, 18]),
        (["[previous, 18:00]", "'previous + [20:00]'"], [6, 18, 20]),
        (["[]"], []),
    ],
)
def test_a_time_of_day_is_moved_or_added_to(changes, rung):
    played = game(*(f"change: {{dawn.at: {change}}}" for change in changes))
    played.advance("24 h")
    assert hours(played.shared["rung"]) == rung


def test_previous_brings_in_times_that_are_formulas():
    played = game("change: {rise.at: [previous, waking + 1 h]}")
    played.advance("24 h")
    assert hours(played["Bo"]["woke"]) == [7, 8, 15]


def test_an_interval_gives_way_to_a_time_of_day():
    played = game("remove: chill.every\nchange: {chill.at: 4:00, temperature.default: -1 °C}")
    played.advance("30 h")
    assert played["Ada"]["cold"] == 2


@pytest.mark.parametrize(
    ("steps", "cold"),
    [
        ('{for: one in party if one.name is "Bo", do: one.cold += 2}', [0, 2]),
        ("[previous, previous]", [2, 2]),
        ("{for: 'n in [1, 2, 3]', do: previous}", [3, 3]),
        ("if count(party) > 2 then previous", [0, 0]),
    ],
)
def test_a_for_is_replaced_kept_or_wrapped(steps, cold):
    played = game(f"change:\n  gust.do: {steps}")
    played.do("gust")
    assert [played[name]["cold"] for name in played] == cold


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("noise.shared: yes", "not-shared"),
        ("rung.shared: no", "not-shared"),
        ("cough.shared: yes", "not-shared"),
        ("chill.shared: yes", "not-shared"),
        ("rise.shared: yes", "not-shared"),
        ("dawn.at: waking", "not-shared"),
        ("gust.do: [previous, cold += 1]", "not-shared"),
        ("dawn.every: 1 h", "conflicting-keys"),
        ("gust.do.for: one in others", "unknown-path"),
    ],
)
def test_an_error_is_blamed_on_the_house_rules_line(change, code):
    house = f"change:\n  barrel.start: 3 l\n  {change}\n  waking.default: 8:00"
    with pytest.raises(rulewright.RulesError) as caught:
        rulewright.loads(*texts(house))
    blamed = {(found.file, found.line, found.code) for found in caught.value.diagnostics}
    assert blamed == {("<text 2>", 5, code)}


def test_the_hint_says_how_to_change_from_one_timing_to_another():
    with pytest.raises(rulewright.RulesError, match=r"add `remove: chill\.every`"):
        rulewright.loads(*texts("change: {chill.at: 4:00}"))


def test_diff_names_the_new_keys_and_the_examples_that_they_break():
    example = "examples:\n  two drink: {party: {Ada: {}, Bo: {}}, steps: {do: drink}, "
    example += "expect: {barrel: 7 l}}\n"
    house = texts("change: {barrel.shared: no, dawn.at: [previous, 18:00]}")[1]
    found = rulewright.diff(*map(rulewright.RulesText, (BASE + example, house)))
    assert [(one["path"], one["before"], one["after"]) for one in found["changes"]] == [
        ("barrel.shared", "yes", "no"),
        ("dawn.at", "6:00", ["6:00", "18:00"]),
    ]
    assert [one["name"] for one in found["examples"]] == ["two drink"]
