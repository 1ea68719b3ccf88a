"""Steps, and formulas with cases, as sentences. What depends on an `if` is indented below it."""

from dataclasses import replace
from typing import assert_never

from rulewright.base.names import name_key
from rulewright.checking.ordering import needed_first
from rulewright.handbook.calls import with_arguments
from rulewright.handbook.formulas import Wording
from rulewright.handbook.lists import Items, collected, items_in
from rulewright.handbook.page import Line, continued, sentence
from rulewright.handbook.phrases import Precedence, describes_somebody, flag_words, quoted, said_of
from rulewright.handbook.simplifying.conditions import negated
from rulewright.handbook.simplifying.trees import truth
from rulewright.handbook.words import (
    Fragment,
    Words,
    joined,
    linked,
    plain,
    term,
    value_name,
    words,
)
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, items_of
from rulewright.model.definitions import Check, Column, Outcome, Slot
from rulewright.model.expressions import Const, Stored, Variable
from rulewright.model.types import FLAG, ListOf, Type, list_depth
from rulewright.syntax import tree

NOTHING = sentence("nothing happens")
_AIMS = {"or under": "at or under", "or more": "at or over", "under": "under", "over": "over"}


def value_lines(wording: Wording, node: Node, kind: Type | None) -> list[Line]:
    """A formula by itself. A run of `if`s gets a line for each case."""
    formula = wording.formula(node) if node in wording.symbols.formulas else None
    if isinstance(formula, tree.If):
        return _cases(wording, formula, kind == FLAG)
    if formula and kind == FLAG and truth(formula) is None:
        test = wording.with_figures(formula) if wording.is_brief else wording.condition(formula)
        return [sentence("holds when ", test)]
    return [Line(wording.place(node, kind).words)]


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
            lines += _step(
                wording, wording.simplifier.inside(wording.symbols.steps[item]), item, usual
            )
            continue
        assert isinstance(item, Mapping)
        if "check" in item:
            lines.append(_attempt(wording, item))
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
            return [_assignment(wording, only)]
        case tree.IfStep():
            arms = node.then, node.otherwise
            lines = (_step(wording, arm, line, usual) if arm else [] for arm in arms)
            return _branch(wording, node.condition, *lines)
        case tree.Assign(value=tree.If() as choice) if not wording.trees.is_random(node.target):
            cases = (replace(node, value=arm) for arm in (choice.then, choice.otherwise))
            lines = (_step(wording, case, line, usual) for case in cases)
            return _branch(wording, choice.condition, *lines)
        case tree.Assign():
            return [_assignment(wording, node)]
        case tree.Let():
            value = wording.phrase(node.value).words
            return [sentence("let ", term(node.name.text), " be ", value)]
        case tree.Reset():
            return [sentence("restart the clock of ", wording.name(node.name))]
        case tree.Say():
            return _said(wording, node.value) if wording.announces else []
        case tree.Name() | tree.Call():
            return [sentence("do ", with_arguments(wording, node))]
        case tree.Dot() | tree.DotCall():
            action = with_arguments(wording, node.name if isinstance(node, tree.Dot) else node.call)
            return [sentence(wording.phrase(node.owner).operand(), " does ", action)]
        case tree.Previous():
            old = line.before and line.before.node
            return _steps(wording, old, usual) if old else usual
    assert_never(node)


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


def _note_track(wording: Wording, track: Slot, node: tree.Assign) -> None:
    """A step that sets a track to a figure under its top is taken to be a cure, as it mostly is."""
    value, top = node.value, track.high.value if isinstance(track.high, Const) else 0
    is_cure = node.operator == "=" and isinstance(value, tree.Number) and value.value < top
    (wording.found.lowers if is_cure or node.operator == "-=" else wording.found.raises).add(track)


def _assignment(wording: Wording, node: tree.Assign) -> Line:
    target = node.target
    slot = wording.symbols.names[target.name if isinstance(target, tree.Dot) else target]
    assert isinstance(slot, Slot | Column)
    name = words(value_name(slot))
    if isinstance(slot, Slot) and slot.kind == "track":
        _note_track(wording, slot, node)
    if isinstance(slot, Column) and isinstance(target, tree.Dot):
        name = words(wording.column(target))
    who = wording.phrase(target.owner).operand() if isinstance(target, tree.Dot) else []
    whom = words(" for ", who) if who else []
    if slot.type == FLAG:
        if (holds := truth(node.value)) is None:
            test = wording.condition(node.value)
            return sentence("mark ", name, whom, " if ", test, "; otherwise clear it")
        if isinstance(slot, Column) and holds:
            return sentence(
                "mark ", who, " as ", name[0]._replace(text=plain(name).removeprefix("is "))
            )
        clause = flag_words(name[0], holds, yours=False)
        if slot.kind == "state" and not who and plain(clause).startswith("the "):
            return sentence(clause[:2], " is now " if holds else " is no longer ", clause[-1])
        said = said_of(name[0], True)
        if isinstance(slot, Column) and plain(said[:-1]) == " is ":
            return sentence(who, " is no longer ", said[-1])
        if slot.kind == "state" and not (who or slot.shared) and describes_somebody(plain(name)):
            return sentence("you are ", "now " if holds else "no longer ", name)
        if isinstance(slot, Column) or slot.kind != "effect":
            return sentence("mark " if holds else "clear ", name, whom)
        how_long = ", with its full time to run" if slot.timer and holds else ""
        return sentence(name, " begins" if holds else " ends", whom, how_long)
    name = words(who, "’s ", name) if who else name
    match node.operator, node.value:
        case "=", tree.Sum(operands=[tree.Name(key=key), more], operators=["+"]):
            if isinstance(target, tree.Name) and target.key == key:
                return _assignment(wording, replace(node, operator="+=", value=more))
        case "=", tree.List(items=[]):
            return sentence(name, " is emptied")
    if node.operator != "=" and isinstance(node.value, tree.Collect):
        value = collected(wording, node.value.each)
    else:
        value = wording.phrase(node.value).words
    if node.operator == "=":
        return sentence(name, " becomes ", value)
    if not isinstance(slot.type, ListOf):
        return sentence(name, " rises by " if node.operator == "+=" else " falls by ", value)
    is_several = list_depth(wording.symbols.types[node.value]) >= list_depth(slot.type)
    is_counted = isinstance(node.value, tree.Product | tree.Collect)
    if is_several and not (is_counted or isinstance(node.value, tree.List)):
        value = words("each item of ", value)
    if node.operator == "+=":
        return sentence(name, " gains ", value)
    item = wording.trees.referent(node.value)
    if isinstance(item, Variable) and isinstance(item.source, Stored) and item.source.slot is slot:
        return sentence(name, " loses ", value)
    how = ", as far as they are there" if is_several and is_counted else ", if it is there"
    return sentence(name, " loses ", value, how)


def _attempt(wording: Wording, step: Mapping) -> Line:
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
    if not any(results.values()):
        below = [sentence("no outcome changes anything")]
    return sentence("roll ", _rolled(wording, check, node), below=below)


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
