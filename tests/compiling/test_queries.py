"""A query takes a shortcut where it can, and gives what `evaluate` gives, faults included."""

import random
from fractions import Fraction
from pathlib import Path

import hypothesis
import pytest
from hypothesis import strategies as st

import rulewright
from rulewright import LimitError, Limits, RulewrightError
from rulewright.api.queries import Query
from rulewright.model.types import FLAG, ListOf, Number, RowOf, spellings
from tests.support import random_rulesets, random_things
from tests.support.oversized_rulesets import doubling, rule
from tests.support.paths import LANGUAGE

RULESETS = [
    *(one.name for one in rulewright.list_bundled() if one.kind != "scenario"),
    *(
        str(path)
        for path in sorted(LANGUAGE.glob("*.yaml"))
        if "\nexamples:" in path.read_text("utf-8")
    ),
]
WRONG = [None, True, 1, "nothing", [1], {"like": 3}, 10**1000, -(10**9), float("nan"), "5 lb", ()]


@pytest.fixture
def detours(monkeypatch):
    """The given values that the ordinary program has been left to answer."""
    taken, answer = [], Query.answer
    monkeypatch.setattr(Query, "answer", lambda *both: taken.append(both[1]) or answer(*both))
    return taken


def invented(kind, rng):
    if rng.random() < 0.02:
        return rng.choice(WRONG)
    if isinstance(kind, ListOf):
        return [invented(kind.item, rng) for _ in range(rng.choice([0, 1, 2, 4, 4, 5]))]
    if isinstance(kind, Number):
        whole = rng.choice([0, 1, 2, 3, 5, 9, 10, -7, 41, 2**40])
        others = [Fraction(whole, 3), whole / 4, f"{whole} {kind.unit.name}"]
        return whole if kind.whole or rng.random() < 0.6 else rng.choice(others)
    if kind == FLAG:
        return rng.choice([True, False, True, False, "yes"])
    word = rng.choice(spellings(kind) or ["left ear"])
    inline = [{"like": word}] if isinstance(kind, RowOf) else []
    return rng.choice([word] * 12 + [word.upper(), *inline])


def outcome(function, *arguments):
    try:
        return repr(function(*arguments))
    except RulewrightError as error:
        return type(error), str(error)


@pytest.mark.parametrize("source", RULESETS, ids=lambda source: Path(source).stem)
def test_every_value_of_every_ruleset(source):
    rules, rng = rulewright.load(source), random.Random(1)
    slots = [slot for slot in rules._model.slots if not slot.is_hidden]
    for name, question in rules._compiled.values.items():
        query = rules.query(name)
        for _ in range(12):
            given = {
                rng.choice([slot.name] * 9 + [*slot.aliases]): invented(slot.type, rng)
                for slot in slots
                if rng.random() < (0.8 if slot.slots & question.slots else 0.03)
            }
            expected = outcome(lambda *both: (rules.evaluate(*both),), name, given)
            assert outcome(query, given) == expected, (name, given)


@hypothesis.settings(max_examples=40)
@hypothesis.given(
    random_rulesets.rulesets(),
    st.lists(random_rulesets.integer_folds() | random_rulesets.flag_folds(), max_size=6),
    st.integers(0, 1000),
)
def test_the_folds_of_random_rulesets(text, folds, seed):
    rules, rng = rulewright.loads(text), random.Random(seed)
    formulas = ["tally", "laden", "far", *folds]
    has_things = '"belt"' in text
    formulas += rng.sample(random_things.DIGESTS + random_things.QUESTIONS, 2 * has_things)
    # One formula that has no shortcut sends them all the long way, so one is also asked alone.
    query, last = rules.query(*formulas), rules.query(formulas[-1])
    for _ in range(10):
        values = {
            **{name: rng.randrange(4) for name in ("n", "level", "a", "b")},
            **{
                name: rng.choices(["rope", "lamp", "pole"], k=rng.randrange(4))
                for name in ("kit", "pack")
            },
            "bag": rng.choices(range(4), k=rng.randrange(4)),
        }
        given = {name: value for name, value in values.items() if rng.random() < 0.7}
        given |= rng.choice(random_things.VALUES) if has_things else {}
        expected = tuple(rules.evaluate(formula, given) for formula in formulas)
        assert query(given) == expected, given
        assert last(given) == expected[-1:], given


def test_everyday_values_need_no_detour(exposure, detours):
    query = exposure.query("is_cold", "cold_modifier", "heat_modifier", "agility")
    # Clothes add 5 and 10 degrees. In the heat they count -3, -22 and -5.
    worn = ["duster", "powered armor", "saddlebags"]
    assert query({"temperature": -20, "wearing": worn, "cold": 2}) == (True, -10, -30, 3)
    assert query({"temperature": "23 °F", "race": "Yao-Guai", "luck": 7}) == (True, -10, 0, 5)
    assert query({"temperature": 42.5}) == (False, 0, -4, 5)
    assert detours == []
    assert query({"wearing": [{"weight": "4 lb"}]}) == (False, 0, -4, 5)
    assert query() == (False, 0, 0, 5)
    assert len(detours) == 2


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"luck": 13}, "out-of-bounds"),
        ({"agility": 13}, "out-of-bounds"),
        ({"agility": True}, "bad-value"),
        ({"agility": 3, "AGI": 4}, "repeated-key"),
        ({"agilty": 3}, "unknown-name"),
        ([("agility", 3)], "bad-value"),
    ],
)
def test_whatever_is_given_is_checked_even_where_it_is_not_read(exposure, given, code):
    with pytest.raises(rulewright.GivenError, match=code):
        exposure.query("agility")(given)


def test_a_fault_for_one_row_spares_the_others(detours):
    rules = rulewright.loads(
        "name: a\ninputs: {pack: packs}\n"
        "tables: {packs: {columns: {size: integer}, rows: {none: {size: 0}, big: {size: 8}}}}"
    )
    share = rules.query("2 / pack.size")
    assert (share({"pack": "big"}), detours) == ((Fraction(1, 4),), [])
    with pytest.raises(rulewright.PlayError, match="division-by-zero"):
        share({"pack": "none"})
    with pytest.raises(rulewright.MissingInputError):
        share({})


@pytest.mark.parametrize(
    ("text", "limits", "code"),
    [
        (doubling("n", "@ * @", 13), Limits(), "digits"),
        (doubling("n", "@ * @", 8), Limits(digits=30), "digits"),
        (doubling("[n]", "@ + @", 20), Limits(), "list-items"),
        (rule(f"sum(n * i for i in [{'1, ' * 20}2])"), Limits(work=10), "work"),
    ],
)
def test_the_limits_hold(text, limits, code):
    with pytest.raises(LimitError, match=f"limit-{code}"):
        rulewright.loads(f"name: a\n{text}", limits=limits).query("a")({"n": 3})


def test_large_numbers_stay_exact():
    query = rulewright.loads("name: a\n" + doubling("n", "@ * @", 9)).query("a")
    assert query({"n": 3}) == (3**256,)
    assert query({"n": 1}) == (1,)


def test_loops_over_a_list_are_shared_only_where_they_are_the_same(detours):
    rules = rulewright.loads("""
name: a
inputs:
  held: {type: list of gear, default: []}
  worn: {type: list of gear, default: []}
  tired: {type: flag, default: no}
tables:
  gear:
    columns: {size: integer, cost: integer}
    rows: {axe: {size: 3, cost: 20}, cap: {size: 1, cost: 5}}
""")
    query = rules.query(
        "if tired then sum(x.size for x in held) else 0",
        "sum(x.size for x in held)",
        "sum(x.size for x in worn)",
        "sum(x.cost for x in held)",
        "sum(x.cost for x in held if x.size > 1)",
        "sum(x.cost for x in held if tired)",
        "any(x.size > 1 for x in held)",
        "all(x.size > 1 for x in held)",
        "sum(sum(y.size for y in worn) * x.cost for x in held)",
    )
    given = {"held": ["axe", "cap", "axe"], "worn": ["cap", "cap"]}
    assert query(given) == (0, 7, 2, 45, 40, 0, True, False, 90)
    assert query(given | {"tired": True}) == (7, 7, 2, 45, 40, 45, True, False, 90)
    assert detours == []
