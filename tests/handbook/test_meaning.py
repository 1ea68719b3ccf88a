"""What the handbook prints is simplified. It must still mean what the engine computes."""

import random
from collections import Counter

import pytest

import rulewright
from rulewright.api.handbook import handbook, layers, render
from rulewright.handbook.book import wording_of
from rulewright.handbook.simplifying import conditions
from rulewright.handbook.simplifying.figures import figures_of
from rulewright.model.types import FLAG, Row
from rulewright.syntax import tree
from tests.support import random_formulas, random_rulesets


def source(trees, node):
    """The tree that is put into words, as a formula for the engine."""

    def of(part):
        return source(trees, part)

    match node:
        case tree.Number():
            unit = trees.unit(node)
            if unit.is_reading:
                return f"(0 {unit.name} + ({node.value}) * 1 {unit.difference().name})"
            return f"(({node.value}) * 1 {unit.name})" if unit.parts else f"({node.value})"
        case tree.Flag():
            return "yes" if node.value else "no"
        case tree.Name():
            return f"kinds.{node.text}" if isinstance(trees.referent(node), Row) else node.text
        case tree.Dot():
            return f"{of(node.owner)}.{node.name.text}"
        case tree.Unary():
            return f"({node.operator} {of(node.operand)})"
        case tree.Chain():
            rest = zip(node.operators, node.operands[1:], strict=True)
            return f"({of(node.operands[0])}{''.join(f' {sign} {of(x)}' for sign, x in rest)})"
        case tree.As():
            return f"({of(node.operand)} as {node.unit.name})"
        case tree.If():
            return f"(if {of(node.condition)} then {of(node.then)} else {of(node.otherwise)})"
        case tree.Call():
            return f"{node.name.text}({', '.join(of(one.value) for one in node.arguments)})"
    raise AssertionError(node)


def by_table(trees, figures):
    """As a player reads a table of figures: find your row, and hold the value against it."""
    found, subject = "no", source(trees, figures.subject)
    for row, figure in figures.rows.items():
        test = source(trees, figure)
        test = test if isinstance(figure, tree.Flag) else f"{subject} {figures.sign} {test}"
        found = f"if {figures.slot.name} is {row.name} then {test} else {found}"
    return " and ".join([f"({found})", *(source(trees, test) for test in figures.rest)])


def differences(seed, seen):
    chance = random.Random(seed)
    text = random_formulas.ruleset(chance)
    (layer,) = layers(rulewright.RulesText(text), limits=None)
    wording, claims = wording_of(layer, None), []
    for rule, body in layer.checked.symbols.bodies.items():
        if rule.kind == "rule" and not rule.parameters:
            printed = wording.formula(body["is"])
            claims.append((body["is"].text, source(wording.trees, printed)))
            seen["fixed"] += isinstance(printed, tree.Flag | tree.Number)
            if rule.type == FLAG and (figures := figures_of(wording.simplifier, printed)):
                claims.append((body["is"].text, by_table(wording.trees, figures)))
                seen["tables"] += 1
    agree = rulewright.loads(text).query(*(f"({one}) == ({other})" for one, other in claims))
    found = {}
    for _ in range(40):
        given = random_formulas.given(chance)
        found |= {
            claim: given for claim, same in zip(claims, agree(given), strict=True) if not same
        }
    return found


def test_what_is_printed_equals_what_the_engine_computes():
    seen = Counter()
    for seed in range(25):
        assert not differences(seed, seen), seed
    assert seen["fixed"] > 50
    assert seen["tables"] > 10


@pytest.mark.parametrize(
    ("table", "sign", "wrong"), [("MIRRORED", "<", ">="), ("OPPOSITES", ">", "<")]
)
def test_a_fault_in_the_simplifier_would_be_found(monkeypatch, table, sign, wrong):
    monkeypatch.setitem(getattr(conditions, table), sign, wrong)
    assert any(differences(seed, Counter()) for seed in range(25))


@pytest.mark.parametrize("kind", [random_rulesets.PLAIN, random_rulesets.TIED])
def test_any_rules_can_be_put_into_words(kind):
    for seed in range(4):
        rules = random_rulesets.definitions(random.Random(seed), kind, (3, 5), things=seed % 2)
        book = handbook(rulewright.RulesText(random_rulesets.text_of(rules)), units="metric")
        opening = render(book, "md").partition("Contents")[0]
        for name in rules["triggers"]:
            can_happen = "steps" in book.articles[name].passages
            assert (f"<b>{book.articles[name].title}</b>" in opening) == can_happen
