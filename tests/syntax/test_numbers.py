"""A comma parts two values, unless some country would read it as part of one number."""

import pytest

import rulewright


@pytest.fixture(scope="module")
def rules():
    return rulewright.loads("name: a\nrules: {n: 7}")


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("sum([1,2,3])", 6),
        ("sum([10,20,30,400])", 460),
        ("sum([1.5,2.5])", 4),
        ("sum([1,2.5])", 3.5),
        ("max(1,2,3)", 3),
        ("max(1,n)", 7),
        ("max(30,2d6)", 30),
    ],
)
def test_values_need_no_space_between_them(formula, value, rules):
    assert rules.roll(formula, seed=1).value == value


@pytest.mark.parametrize(
    ("formula", "hint"),
    [
        ("1,5", "Write `1.5`."),
        ("1.000,5", "Write `1000.5`."),
        ("1,000,000", "Write `1000000`."),
        ("1,234.5", "Write `1234.5`."),
        ("1,00,000", "Write `100000`."),
        ("[5,1,000]", "Write `1000`."),
        ("[1,5]", "For one number, write `1.5`. For separate values, write `1, 5`."),
        ("[1,200,300]", "write `1200300`. For separate values, write `1, 200, 300`."),
    ],
)
def test_what_may_be_one_number_is_refused(formula, hint, rules):
    with pytest.raises(rulewright.RulesError, match="comma-in-number") as refused:
        rules.evaluate(formula)
    assert refused.value.hint.endswith(hint)


@pytest.mark.parametrize(
    ("formula", "meant"),
    [
        ("1d6x10", "1d6 * 10"),
        ("2d4 x100", "2d4 * 100"),
        ("10x1d6", "10 * 1d6"),
        ("3d6e6", "3d6!"),
        ("3d6e", "3d6!"),
        ("3d6x", "3d6!"),
    ],
)
def test_another_tools_dice_are_translated(formula, meant, rules):
    with pytest.raises(rulewright.RulesError) as refused:
        rules.roll(formula)
    assert refused.value.hint.startswith(f"Write `{meant}`")
