"""Steps, and formulas with cases, as sentences. What depends on an `if` is indented below it."""

from dataclasses import replace
from typing import assert_never

from rulewright.base.names import name_key
from rulewright.checking.ordering import needed_first
from rulewright.handbook.calls import collected, with_arguments
from rulewright.handbook.formulas import Wording
from rulewright.handbook.page import Line, sentence
from rulewright.handbook.party import each_item
from rulewright.handbook.phrases import quoted
from rulewright.handbook.words import Fragment, Words, joined, linked, plain, term, words
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, items_of
from rulewright.model.definitions import Check, Column, Outcome, Slot
from rulewright.model.types import FLAG, ListOf, Type, list_depth
from rulewright.syntax import tree

NOTHING = sentence("nothing happens")


def value_lines(wording: Wording, node: Node, kind: Type | None) -> list[Line]:
    """A formula by itself. A run of `if`s gets a line for each case."""
    formula = wording.formula(node) if node in wording.symbols.formulas else None
    if isinstance(formula, tree.If):
        return _cases(wording, formula, kind == FLAG)
    if formula and kind == FLAG and wording.settled(formula) is None:
        return [sentence("holds when ", wording.condition(formula))]
    return [Line(wording.place(node, kind).words)]


def _cases(wording: Wording, node: tree.Formula, is_flag: bool) -> list[Line]:
    lines: list[Line] = []
    while isinstance(node := wording.unwrapped(node), tree.If):
        holds = wording.settled(node.condition)
        then, otherwise = map(wording.settled, (node.then, node.otherwise))
        if is_flag and holds is None and not lines and {then, otherwise} == {True, False}:
            return [sentence("holds when ", wording.test(node.condition, bool(then)).words)]
        if holds is None:
            lead = words("Otherwise, if " if lines else "If ", wording.condition(node.condition))
            lines.append(_case(lead, _cases(wording, node.then, is_flag)))
        node = node.then if holds else node.otherwise
    last = Line(wording.phrase(node).words)
    if is_flag and wording.settled(node) is None:
        last = Line(words("holds when ", wording.condition(node)))
    return [*lines, _case(words("Otherwise"), [last])] if lines else [last]


def _case(lead: Words, lines: list[Line]) -> Line:
    """One simple line follows its lead, and anything more stands below."""
    (first, *rest), is_choice = lines, plain(lines[0].words).startswith("If ")
    if rest or is_choice:
        return sentence(lead, below=lines)
    return Line(words(lead, ": ", first.words), first.below)


def body_steps(wording: Wording, body: Mapping) -> list[Line]:
    """The `do`, or the `check` with `then`, of a definition."""
    return _steps(wording, body if "check" in body else body.get("do"), [])


def _steps(wording: Wording, node: Node | None, usual: list[Line]) -> list[Line]:
    """`usual` is what `previous` stands for where the base left these steps out."""
    lines: list[Line] = []
    for item in items_of(node):
        if isinstance(item, Scalar):
            lines += _step(wording, wording.symbols.steps[item], item, usual)
            continue
        assert isinstance(item, Mapping)
        if "check" in item:
            lines.append(_attempt(wording, item))
        elif isinstance(loop := item.get("for"), Scalar):
            items, inner = each_item(wording, wording.symbols.loops[loop])
            below = _steps(inner, item["do"], []) or [NOTHING]
            lines.append(sentence("for each ", items, below=below))
        else:
            arms = (_steps(wording, item.get(key), []) for key in ("then", "else"))
            lines += _branch(wording, wording.formula(item["if"]), *arms)
    return lines


def _branch(
    wording: Wording, test: tree.Formula, then: list[Line], otherwise: list[Line]
) -> list[Line]:
    if (holds := wording.settled(test)) is not None:
        return then if holds else otherwise
    first = _case(words("If ", wording.condition(test)), then or [NOTHING])
    return [first, _case(words("Otherwise"), otherwise)] if otherwise else [first]


def _step(wording: Wording, node: tree.Step, line: Scalar, usual: list[Line]) -> list[Line]:
    match node:
        case tree.IfStep():
            arms = node.then, node.otherwise
            lines = (_step(wording, arm, line, usual) if arm else [] for arm in arms)
            return _branch(wording, node.condition, *lines)
        case tree.Assign():
            return [_assignment(wording, node)]
        case tree.Let():
            value = wording.phrase(node.value).words
            return [sentence("let ", term(node.name.text), " be ", value)]
        case tree.Reset():
            return [sentence("restart the clock of ", wording.name(node.name))]
        case tree.Say():
            return _said(wording, node.value)
        case tree.Name() | tree.Call():
            return [sentence("do ", with_arguments(wording, node))]
        case tree.Dot() | tree.DotCall():
            action = with_arguments(wording, node.name if isinstance(node, tree.Dot) else node.call)
            return [sentence(wording.phrase(node.owner).operand(), " does ", action)]
        case tree.Previous():
            old = line.before and line.before.node
            return _steps(wording, old, usual) if old else usual
    assert_never(node)


def _said(wording: Wording, node: tree.Formula) -> list[Line]:
    if isinstance(node, tree.If):
        arms = (_said(wording, arm) for arm in (node.then, node.otherwise))
        return _branch(wording, node.condition, *arms)
    if isinstance(node, tree.String):
        return [sentence("announce ", quoted(wording.template(node.content)))]
    return [sentence("announce ", wording.phrase(node).words)]


def _assignment(wording: Wording, node: tree.Assign) -> Line:
    target = node.target
    slot = wording.symbols.names[target.name if isinstance(target, tree.Dot) else target]
    assert isinstance(slot, Slot | Column)
    name = words(linked(slot))
    if isinstance(slot, Column) and isinstance(target, tree.Dot):
        name = words(wording.column(target))
    who = wording.phrase(target.owner).operand() if isinstance(target, tree.Dot) else []
    whom = words(" for ", who) if who else []
    if slot.type == FLAG:
        if (holds := wording.settled(node.value)) is None:
            test = wording.condition(node.value)
            return sentence("mark ", name, whom, " if ", test, "; otherwise clear it")
        if isinstance(slot, Column) and holds:
            return sentence(
                "mark ", who, " as ", name[0]._replace(text=plain(name).removeprefix("is "))
            )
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
        value = collected(wording, node.value.each).words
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
    return sentence(
        name,
        " loses ",
        value,
        ", as far as they are there" if is_several and is_counted else ", if it is there",
    )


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
        lines = results[check.outcomes[key]]
        names, _ = groups.setdefault(texts[id(lines)], ([], lines or [NOTHING]))
        names.append(term(check.outcomes[key].name))
    below = [
        _case(words("On ", joined(names, last=" or ")), lines) for names, lines in groups.values()
    ]
    if not any(results.values()):
        below = [sentence("no outcome changes anything")]
    return sentence("roll ", with_arguments(wording, node), below=below)
