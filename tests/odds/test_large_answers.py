"""Odds with very many values: they can be stopped at any stage, and their memory is bounded."""

from fractions import Fraction

import pytest

import rulewright
from rulewright import LimitError
from rulewright.api.summaries import choices, groups
from rulewright.values.dice import Die, Suffix, Term
from rulewright.values.dice_odds import TooManyCasesError, distribution

CLIMB = """\
name: climb
inputs: {bonus: {type: integer, default: 0}}
state: {height: integer, path: list of integer}
triggers: {step: {every: 1 min, do: [height += 1, path += 1]}}
"""


class StoppedError(Exception):
    pass


def stop(*_):
    raise StoppedError


def ahead(duration):
    return rulewright.load_scenario(rulewright.RulesText(CLIMB), duration=duration)


@pytest.fixture
def room_for_1000(monkeypatch):
    monkeypatch.setattr("rulewright.api.varying.asking.MOST_CHANCES", 1000)


@pytest.mark.parametrize(
    "term",
    [
        Term(300, Die(1, 100)),
        Term(2, Die(1, 2000), (Suffix("min", "", 5),)),
        Term(20, Die(1, 100), (Suffix("kh", "", 10),)),
        Term(4, Die(1, 20), (Suffix("!"), Suffix("kh", "", 2))),
    ],
    ids=str,
)
def test_every_way_of_working_out_dice_can_be_stopped(term):
    with pytest.raises(StoppedError):
        distribution(term, 10**7, stop)


def test_a_die_too_wide_to_follow_face_by_face_is_given_up_at_once():
    with pytest.raises(TooManyCasesError):
        distribution(Term(1, Die(1, 100_000), (Suffix("!"),)), 10**7, tick=lambda: None)


def test_making_the_fractions_can_be_stopped():
    done = []
    ahead(0).odds("d3000", progress=done.append)
    assert done.count(1) >= 10


def test_one_long_sampled_game_can_be_stopped():
    done = []
    ahead("100 h").odds("height", every="1 min", trials=1, progress=done.append)
    assert done.count(0) >= 3


def test_an_answer_that_never_changes_is_held_once(room_for_1000):
    series = ahead("8 h").odds("d900", every="10 min").series
    held = [odds for table in series.values() for row in table.values() for odds in row.values()]
    assert len(held) == 49 and all(odds is held[0] for odds in held)
    assert held[0] == dict.fromkeys(range(1, 901), Fraction(1, 900))


def test_exact_odds_that_would_not_fit_are_sampled(room_for_1000):
    assert ahead(0).odds("if d100 > 99 then d999 else 0").method == "exact"
    assert ahead(0).odds("if d100 > 99 then d1000 else 0").method == "sampled"


@pytest.mark.parametrize(
    ("formula", "options"),
    [
        ("height + d100", {"every": "1 min"}),
        ("bonus + d100", {"vary": {"bonus": [*range(11)]}}),
        ("path", {"every": "1 min"}),
    ],
)
def test_an_answer_that_does_not_fit_even_sampled_is_refused(room_for_1000, formula, options):
    with pytest.raises(LimitError, match="chances") as raised:
        ahead("3 h" if formula == "path" else "10 min").odds(formula, **options)
    assert raised.value.code == "limit-odds-states"


def test_json_that_would_repeat_an_answer_too_often_is_refused():
    odds = ahead("1000 min").odds("d2000", every="1 min")
    with pytest.raises(LimitError, match="2,000,000 chances"):
        odds.to_json()


def test_what_a_page_draws_agrees_with_the_exact_figures():
    (row,) = ahead(0).odds("3d100 / 7 * 1 ft", "1 / d500").party.values()
    bell, harmonic = row.values()
    mean, *chances = choices([bell], None)
    assert mean.of(bell) == Fraction(303, 14)
    assert [chance.values[0].value * 7 for chance in chances] == [*range(122, 182)]
    exact = sum(Fraction(1, face) for face in range(1, 501)) / 500
    assert abs(choices([harmonic], None)[0].of(harmonic) - exact) < Fraction(1, 10**60)


def test_the_values_that_are_not_shown_are_all_among_the_others():
    (row,) = ahead(0).odds("[d10, d10]").party.values()
    (odds,) = row.values()
    *shown, others = groups([odds], None)
    assert (len(shown), others.label, others.of(odds)) == (23, "77 others", Fraction(77, 100))
