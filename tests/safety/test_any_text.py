"""Any text gives a result or one of our own errors."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright
from rulewright.base.text import Text
from rulewright.syntax.parser import Parser
from rulewright.values.unit_table import UnitTable

PIECES = """
    if then else and or not is in for as mod let say reset previous yes no otherwise
    + - * / ^ < <= > >= == != = += -= ( ) [ ] , . " { } ! !! % − × ÷ ≤ ¾ ½ ° Δ
    0 1 2 7 00 1.5 3/4 1e3 999999999999 d d6 2d6 d% 4dF kh1 dl1 ro<2 rr>0 cs>=3 min2
    h min s ft mph lb °C F Δ°C fl oz watch
    min max abs clamp floor round sum count any base shift
    grit felt wearing folk chill load peoples garments lowlander item .weight .coldest
    wind_chill extremities() endure( cold_roll.count bitten laden
""".split()  # noqa: SIM905

soup = st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=9)
)
atoms = st.sampled_from(
    [
        "0",
        "3",
        "-2",
        "1/2",
        "5 °C",
        "2 lb",
        "1 h",
        "grit",
        "felt",
        "load",
        "wearing",
        "folk",
        "d6",
        "yes",
        '"ear"',
        "bitten",
        "[]",
        "lowlander",
        "garments",
        "folk.coldest",
    ]
)
SHAPES = [
    *(f"({{}} {sign} {{}})" for sign in "+ - * / ^ mod < == and or in".split()),  # noqa: SIM905
    *("min({}, {})", "floor({}, {})", "[{}, {}]", "shift({}, {})", "({})d({})", "abs({}) + {}"),
    *("(if laden then {} else {})", "sum({} for item in {})", "clamp({}, 1, {})"),
]
sentences = st.recursive(
    atoms, lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner), max_leaves=5
)


@settings(max_examples=400)
@given(st.text(max_size=30) | soup)
def test_the_parser_gives_a_tree_or_a_located_error(text):
    parser = Parser(UnitTable(), rulewright.Limits())
    for parse in (parser.formula, parser.step, parser.template):
        try:
            assert parse(Text.typed(text, "typed")) is not None
        except rulewright.RulewrightError as error:
            assert error.diagnostics[0].file == "typed"


@settings(max_examples=600)
@given(soup | sentences)
def test_a_formula_gives_a_value_or_an_error_and_explains_the_same(moor, text):
    given = {"wearing": ["fur coat"], "chill": 2}
    with suppress(rulewright.RulewrightError):
        moor.roll(text, given, seed=1).to_json()
    try:
        value = moor.evaluate(text, given)
    except rulewright.RulewrightError as error:
        assert error.diagnostics[0].line
        with pytest.raises(type(error), match=error.code):
            moor.query(text)(given)
    else:
        assert repr(moor.query(text)(given)) == repr((value,))
        explanation = moor.explain(text, given)
        assert explanation.value == value
        assert explanation.to_json()["text"] in explanation.text()
