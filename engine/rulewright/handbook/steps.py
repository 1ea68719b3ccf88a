"""Steps, and formulas with cases, as sentences. What depends on an `if` is indented below it."""

from dataclasses import replace
from typing import assert_never

from rulewright.base.names import name_key
from rulewright.checking.ordering import needed_first
from rulewright.handbook.assignments import assignment
from rulewright.handbook.calls import given_to, with_arguments
from rulewright.handbook.formulas import Wording
from rulewright.handbook.lists import Items, items_in
from rulewright.handbook.page import Line, continued, sentence
from rulewright.handbook.phrases import Precedence, quoted
from rulewright.handbook.simplifying.conditions import negated
from rulewright.handbook.simplifying.trees import truth
from rulewright.handbook.words import Fragment, Words, joined, linked, plain, term, words
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, items_of
from rulewright.model.definitions import Action, Check, Outcome, Slot, Table
from rulewright.model.types import FLAG, Choice, RowOf, Type
from rulewright.syntax import tree

NOTHING = sentence("nothing happens")
_FEW_STEPS = 3
_AIMS = {"or under": "at or under", "or more": "at or over", "under": "under", "over": "over"}


def value_lines(wording: Wording, node: Node, kind: Type | None) -> list[Line]:
    """A formula by itself. A run of `if`s gets a line for each case."""
    formula = wording.formula(node) if node in wording.symbols.formulas else None
    if isinstance(formula, tree.If):
        return _by_choice(wording, formula) or _cases(wording, formula, kind == FLAG)
    if formula and kind == FLAG and truth(formula) is None:
        test = wording.with_figures(formula) if wording.is_brief else wording.condition(formula)
        return [sentence("holds when ", test)]
    return [Line(wording.place(node, kind).words)]


def _by_choice(wording: Wording, node: tree.Formula) -> list[Line]:
    """For a run of `if`s that only finds the column with the name of a choice's word."""
    trees, tests, cells = wording.trees, [], []
    while isinstance(node, tree.If):
        tests.append(node.condition)
        cells.append(node.then)
        node = node.otherwise
    dots = [cell for cell in (*cells, node) if isinstance(cell, tree.Dot)]
    if len(dots) <= len(tests) or not isinstance(tests[0], tree.Comparison):
        return []
    chosen, kind = tests[0].operands[0], trees.kind(tests[0].operands[0])
    if not isinstance(kind, Choice) or sorted(dot.name.key for dot in dots) != sorted(kind.words):
        return []
    for test, dot in zip(tests, dots, strict=False):
        match test:
            case tree.Comparison(operands=[left, tree.Name(key=dot.name.key)], operators=["=="]):
                if trees.same(left, chosen) and trees.same(dot.owner, dots[-1].owner):
                    continue
        return []
    column, *_ = (wording.column(dot)._replace(text="column") for dot in dots)
    row, which = (wording.phrase(part).operand() for part in (dots[0].owner, chosen))
    return [Line(words(row, "’s figure in the ", column, " for the ", which))]


def _cases(wording: Wording, node: tree.Formula, is_flag: bool) -> list[Line]:
    lines: list[Line] = []
    while isinstance(node, tree.If):
        lead = words("Otherwise, if " if lines else "If ", wording.condition(node.condition))
        lines.append(_case(lead, _cases(wording, node.then, is_flag)))
        node = node.otherwise
    last = Line(
        words("holds when ", wording.condition(node)) if is_flag else wording.phrase(node).words
    )
    return [*lines, _case(words("Otherwise"), [last])] if lines else [last]


def _case(lead: Words, lines: list[Line]) -> Line:
    """One simple line follows its lead, and anything more stands below."""
    (first, *rest), is_choice = lines, plain(lines[0].words).startswith("If ")
    if rest or is_choice:
        return sentence(lead, below=lines)
    return Line(words(lead, ": ", continued(first)), first.below)


def body_steps(wording: Wording, body: Mapping) -> list[Line]:
    """The `do`, or the `check` with `then`, of a definition."""
    return _steps(wording, body if "check" in body else body.get("do"), [])


def _steps(wording: Wording, node: Node | None, usual: list[Line]) -> list[Line]:
    """`usual` is what `previous` stands for where the base left these steps out."""
    lines: list[Line] = []
    for item in items_of(node):
        if isinstance(item, Scalar):
            step = wording.simplifier.inside(wording.symbols.steps[item])
            lines += _step(wording, step, item, usual)
            slot = wording.trees.referent(step.target) if isinstance(step, tree.Assign) else None
            if isinstance(slot, Slot) and isinstance(slot.type, RowOf) and slot.shared:
                wording = replace(wording, ages={**wording.ages, slot: "the new "})
            continue
        assert isinstance(item, Mapping)
        if "check" in item:
            lines += _attempt(wording, item)
        elif isinstance(loop := item.get("for"), Scalar):
            items = loop_of(wording, loop)
            below = _steps(items.wording, item["do"], []) or [NOTHING]
            lines.append(sentence("for each ", items.chosen(named=True), below=below))
        else:
            arms = (_steps(wording, item.get(key), []) for key in ("then", "else"))
            lines += _branch(wording, wording.formula(item["if"]), *arms)
    return lines


def loop_of(wording: Wording, node: Scalar) -> Items:
    return items_in(wording, wording.simplifier.inside(wording.symbols.loops[node]))


def _branch(
    wording: Wording, test: tree.Formula, then: list[Line], otherwise: list[Line]
) -> list[Line]:
    if (holds := truth(test)) is not None:
        return then if holds else otherwise
    if not (then or otherwise or wording.announces):
        return []
    if otherwise and not then:
        test, then, otherwise = negated(wording.trees, test), otherwise, []
    first = _case(words("If ", wording.condition(test)), then or [NOTHING])
    return [first, _case(words("Otherwise"), otherwise)] if otherwise else [first]


def _step(wording: Wording, node: tree.Step, line: Scalar, usual: list[Line]) -> list[Line]:
    match node:
        case tree.IfStep(then=tree.Assign() as only, otherwise=None) if _clears(
            wording, node, only
        ):
            return [assignment(wording, only)]
        case tree.IfStep():
            arms = node.then, node.otherwise
            lines = (_step(wording, arm, line, usual) if arm else [] for arm in arms)
            return _branch(wording, node.condition, *lines)
        case tree.Assign(value=tree.If() as choice) if not wording.trees.is_random(node.target):
            cases = (replace(node, value=arm) for arm in (choice.then, choice.otherwise))
            lines = (_step(wording, case, line, usual) for case in cases)
            return _branch(wording, choice.condition, *lines)
        case tree.Assign():
            return [assignment(wording, node)]
        case tree.Let():
            name, value = term(node.name.text), wording.phrase(node.value).words
            match node.value, wording.trees.referent(node.value):
                case tree.Call(arguments=[]), Table() as table:
                    return [sentence("roll on ", linked(table), " for the ", name)]
            return [sentence("work out “", name, "”: ", value)]
        case tree.Reset():
            return [sentence("the time until ", wording.name(node.name), " starts again")]
        case tree.Say():
            return _said(wording, node.value) if wording.announces else []
        case tree.Name() | tree.Call():
            return _performed(wording, node)
        case tree.Dot() | tree.DotCall():
            call = node.name if isinstance(node, tree.Dot) else node.call
            action = wording.name(call.name if isinstance(call, tree.Call) else call)
            who = wording.phrase(node.owner).operand()
            return [sentence("apply ", action, " to ", who, given_to(wording, call))]
        case tree.Previous():
            old = line.before and line.before.node
            return _steps(wording, old, usual) if old else usual
    assert_never(node)


def _performed(wording: Wording, node: tree.Name | tree.Call) -> list[Line]:
    """A routine of a few plain steps is told on the spot. An action's name is itself an order."""
    action = wording.trees.referent(node)
    assert isinstance(action, Action)
    if not action.hidden:
        return [sentence(linked(action), given_to(wording, node))]
    body = wording.symbols.bodies[action]
    steps = [
        wording.symbols.steps.get(one)
        for one in items_of(body.get("do"))
        if isinstance(one, Scalar)
    ]
    is_plain = all(isinstance(step, tree.Assign | tree.Reset) for step in steps)
    is_short = 0 < len(steps) == len(items_of(body.get("do"))) <= _FEW_STEPS
    if is_plain and is_short and not (action.parameters or action.requires):
        wording.found.routines.append(action)
        return body_steps(replace(wording, that=None, ages={}), body)
    return [sentence("follow the rule for ", linked(action), given_to(wording, node))]


def _clears(wording: Wording, node: tree.IfStep, step: tree.Assign) -> bool:
    """As in `if wet then wet = no`, which needs no `if`."""
    return truth(step.value) is False and wording.trees.same(node.condition, step.target)


def _said(wording: Wording, node: tree.Formula) -> list[Line]:
    if isinstance(node, tree.If):
        arms = (_said(wording, arm) for arm in (node.then, node.otherwise))
        return _branch(wording, node.condition, *arms)
    if isinstance(node, tree.String) and node.content in wording.symbols.templates:
        return [sentence("announce ", quoted(wording.template(node.content)))]
    return [sentence("announce ", wording.phrase(node).words)]


def _attempt(wording: Wording, step: Mapping) -> list[Line]:
    node, then = wording.formula(step["check"]), step.within("then")
    assert isinstance(node, tree.Name | tree.Call)
    check = wording.symbols.names[node if isinstance(node, tree.Name) else node.name]
    assert isinstance(check, Check)

    results: dict[Outcome, list[Line]] = {}
    for outcome in needed_first(check.outcomes.values(), lambda outcome: [outcome.like]):
        wording.count(outcome, node.span, len(outcome.name))
        usual, own = results[outcome.like] if outcome.like else [], then.get(name_key(outcome.name))
        results[outcome] = _steps(wording, own, usual) if own else usual
    groups: dict[str, tuple[list[Fragment], list[Line]]] = {}
    said = {id(lines): lines for lines in results.values()}  # like outcomes share one list
    texts = {number: repr(lines or [NOTHING]) for number, lines in said.items()}
    # The author's order puts the usual outcomes before the rare ones.
    for key in dict.fromkeys([*then.entries, *check.outcomes]):
        outcome = check.outcomes[key]
        lines = results[outcome]
        if wording.is_brief and (not lines or (outcome.like and lines is results[outcome.like])):
            continue
        names, _ = groups.setdefault(texts[id(lines)], ([], lines or [NOTHING]))
        names.append(term(check.outcomes[key].name))
    below = [
        _case(words("On ", joined(names, last=" or ")), lines) for names, lines in groups.values()
    ]
    wording.found.rolls = True
    if any(results.values()):
        return [sentence("roll ", _rolled(wording, check, node), below=below)]
    if "then" not in step:  # what follows from it is for the GM to say
        return [sentence("roll ", _rolled(wording, check, node))]
    if wording.is_brief:
        return []
    return [sentence("roll ", _rolled(wording, check, node), ", though nothing hangs on it")]


def _rolled(wording: Wording, check: Check, node: tree.Name | tree.Call) -> Words:
    """With the dice and the target worked out for these arguments, where that says it all."""
    if not (check.aim and (found := wording.simplifier.roll_of(node))):
        return with_arguments(wording, node)
    roll, target = found
    dice, aim = wording.phrase(roll).operand(Precedence.SUM), wording.phrase(target)
    # A bonus is added to the die, as players do, unless some outcome may look at the die alone.
    if isinstance(target, tree.Sum) and set(target.operators) == {"-"} and len(check.outcomes) == 2:
        bonuses = (wording.phrase(part).operand() for part in target.operands[1:])
        dice, aim = joined([dice, *bonuses], " + "), wording.phrase(target.operands[0])
    return words(
        dice, f" {_AIMS[check.aim]} ", aim.operand(Precedence.LOOSE), " (", linked(check), ")"
    )
