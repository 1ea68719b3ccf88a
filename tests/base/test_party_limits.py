"""Whatever a party, a `for` or the clock can multiply is counted, and so can be stopped."""

import json

import pytest

import rulewright
from rulewright import LimitError, Limits, RulesText

LIMITS = Limits(work=20_000, odds_states=2000)
STATE = {"n": "integer", "friend": "character", "sky": {"type": "integer", "shared": True}}
MANY_TIMES = f"[{', '.join(f'{minute} min' for minute in range(1, 1000))}]"


def loops(step, source, depth=30):
    for number in range(depth):
        step = {"for": f"x{number} in {source}", "do": [step]}
    return step


def folds(function, item, depth=20):
    return f"{function}(" * depth + item + "".join(f" for x{n} in party)" for n in range(depth))


def once(step, **more):
    return {"triggers": {"t": {"after": "1 s", "do": [step]}}, **more}


def chain(first, again, length):
    """Definitions up to `last`, each of which has the one before in place of `@`."""
    names = [*(f"f{number}" for number in range(length - 1)), "last"]
    later = (json.loads(json.dumps(again).replace("@", name)) for name in names)
    return dict(zip(names, [first, *later], strict=False))


def calls(formula, length=40):
    given = {"given": {"k": "integer"}}
    return chain(given | {"is": "n + k"}, given | {"is": formula}, length)


def story(rules, size=3, limits=LIMITS):
    party = {f"c{number}": {"friend": "c0"} for number in range(size)}
    text = json.dumps({"rules": "rules", "party": party, "steps": [{"pass": "1 min"}]})
    rules = RulesText(json.dumps({"name": "rules", "state": STATE} | rules), "rules")
    return rulewright.load_scenario(RulesText(text), rules, limits=limits)


TOO_MUCH = {
    "loops over the party": once(loops("n = 1", "party")),
    "loops over a list": once(loops("n = 1", "[1, 2]")),
    "sums over the party": once(f"n = {folds('sum', 'x0.n * x19.n')}"),
    "searches of the party": once(f"if {folds('any', 'x0.n > x19.n')} then n = 1"),
    "rules through characters": once("n = last(1)", rules=calls("sum(x.@(k) for x in others)")),
    "rules through one character": once("n = last(1)", rules=calls("friend.@(k) + me.@(k)")),
    "actions through characters": once(
        "last()", actions=chain({"do": "n = 1"}, {"do": [loops("x0.@()", "party", 1)]}, 40)
    ),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_work_that_multiplies_is_stopped_in_play_and_in_odds(case):
    scenario = story(TOO_MUCH[case])
    for use in (scenario.run, lambda: scenario.odds("n"), lambda: scenario.odds("n", trials=1)):
        with pytest.raises(LimitError, match=r"^rules:1:\d+: .*limit-work"):
            use()


def test_an_explanation_through_the_party_is_stopped():
    game = story({}).run()
    with pytest.raises(LimitError, match="limit-work"):
        game["c0"].explain(folds("sum", "x0.n * x19.n"))


def test_a_list_of_times_is_paid_for_each_time_that_it_is_read():
    def rules(times):
        alarm = {"at": times, "while": "no", "do": "n = 1"}
        return {"triggers": {"tick": {"every": "1 s", "do": "n = 0"}, "alarm": alarm}}

    story(rules("[1 min]")).run()
    with pytest.raises(LimitError, match="limit-work"):
        story(rules(MANY_TIMES)).run()


def test_each_round_is_paid_for_by_the_size_of_the_party():
    rules = {"triggers": {"tick": {"shared": True, "every": "1 s", "do": "sky += 1"}}}
    assert story(rules, 10).run().shared["sky"] == 60
    with pytest.raises(LimitError, match="limit-work"):
        story(rules, 300).run()


def test_rounds_within_one_second_are_paid_for_by_the_size_of_the_party():
    """No time passes, and only one character's own state moves, so only the search grows."""
    rules = {"triggers": {"count_down": {"when": "n > 0", "do": ["n -= 1", "reset count_down"]}}}
    limits = Limits(work=110_000)  # the searches alone take 5,000 * 1,280 / 64
    small, large = (story(rules, size, limits).start() for size in (1, 1280))
    small.set({"n": 5000}, "c0")
    assert small["c0"]["n"] == 0
    with pytest.raises(LimitError, match="limit-work"):
        large.set({"n": 5000}, "c0")


def test_characters_who_keep_setting_each_other_off_are_stopped():
    up = {"when": "me is friend and sky == 0", "do": "sky = 1"}
    down = {"when": "me is not friend and sky == 1", "do": ["sky = 0", "reset down"]}
    rules = {"triggers": {"up": up, "down": down}}
    with pytest.raises(LimitError, match="keep setting each other off"):
        story(rules, limits=Limits(settle_events=200)).run()


def test_actions_cannot_run_each_other_through_characters():
    with pytest.raises(rulewright.RulesError, match="ping → pong → ping"):
        story({"actions": {"ping": {"do": "friend.pong()"}, "pong": {"do": "friend.ping()"}}})


DEEP = {
    "dots": once("n = " + "friend." * 5_000 + "n"),
    "dots in a step": once("friend." * 5_000 + "n = 1"),
    "loops": once(loops("n = 1", "[me]", 100)),
    "rules": once("n = last(1)", rules=calls("friend.@(k)", 300)),
    "rules in folds": once(
        "n = last(1)", rules=calls("sum(sum(y.@(k) for y in [x]) for x in [me])", 199)
    ),
    "actions in loops": once(
        "last()", actions=chain({"do": "n = 1"}, {"do": [loops("x0.@()", "[me]", 6)]}, 199)
    ),
}


@pytest.mark.parametrize("case", DEEP)
def test_what_is_too_deep_is_refused(case):
    with pytest.raises(LimitError, match=r"limit-(nesting|chain)"):
        story(DEEP[case], 1, Limits()).run()


def test_the_odds_of_a_large_party_can_be_called_off():
    class CalledOffError(Exception):
        pass

    def call_off(_done):
        if (calls := next(counter)) > 50:
            raise CalledOffError(calls)

    rules = {"triggers": {"tick": {"every": "20 s", "do": "n = n * 6 + d6"}}}
    counter = iter(range(100))
    with pytest.raises(CalledOffError):
        story(rules, 6, Limits()).odds(folds("sum", "x0.n * x1.n", 2), progress=call_off)
