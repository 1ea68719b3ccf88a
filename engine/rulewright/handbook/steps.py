"""Steps, and what effects do, as sentences. What depends on an `if` stands indented below it."""

from dataclasses import replace
from functools import cache
from typing import Any

from rulewright.base.names import name_key
from rulewright.handbook.amounts import figure
from rulewright.handbook.calls import arguments
from rulewright.handbook.formulas import Wording
from rulewright.handbook.glossary import FLAG, Data, Kind, by_key, listed
from rulewright.handbook.page import Bit, Line, Words, joined, plain, sentence, term, words
from rulewright.handbook.phrases import bare, flag_words, quoted
from rulewright.syntax import tree

NOTHING = sentence("nothing happens")
ROUNDINGS = {"down": "down", "up": "up", "nearest": "to the nearest whole number"}


def when(wording: Wording, written: Any) -> tuple[bool | None, Words]:
    """Whether it always or never holds, and else its words. A list must all hold."""
    parts = listed(written)
    text = parts[0] if len(parts) == 1 else " and ".join(f"({one})" for one in parts) or "yes"
    node = wording.glossary.parse(text)
    if node is None:
        return None, [Bit(text, "code")]
    return wording.settled(node), wording.condition(node)


def value_lines(wording: Wording, written: Any, kind: Kind) -> list[Line]:
    """A formula by itself. A run of `if`s gets a line for each case."""
    node = wording.glossary.parse(written) if isinstance(written, str) else None
    if node and isinstance(bare(node), tree.If):
        return _cases(wording, node, kind)
    if node and kind == FLAG and wording.settled(node) is None:
        return [sentence("holds when ", wording.condition(node))]
    return [Line(wording.place(written, kind).words)]


def _cases(wording: Wording, node: tree.Node, kind: Kind) -> list[Line]:
    lines: list[Line] = []
    while isinstance(node := bare(node), tree.If):
        holds = wording.settled(node.condition)
        then, otherwise = map(wording.settled, (node.then, node.otherwise))
        if kind == FLAG and holds is None and not lines and {then, otherwise} == {True, False}:
            return [sentence("holds when ", wording.test(node.condition, bool(then)).words)]
        if holds is None:
            lead = words("Otherwise, if " if lines else "If ", wording.condition(node.condition))
            lines.append(_case(lead, _cases(wording, node.then, kind)))
        node = node.then if holds else node.otherwise
    is_test = kind == FLAG and wording.settled(node) is None
    last = Line(
        words("holds when ", wording.condition(node))
        if is_test
        else wording.phrase(node, kind).words
    )
    return [*lines, _case(words("Otherwise"), [last])] if lines else [last]


def _case(lead: Words, lines: list[Line]) -> Line:
    """One simple line follows its lead, and anything more stands below."""
    (first, *rest), is_choice = lines, plain(lines[0].words).startswith("If ")
    if rest or is_choice:
        return sentence(lead, below=lines)
    return Line(words(lead, ": ", first.words), first.below)


def doings(wording: Wording, body: Data) -> list[Line]:
    """The `do`, or the `check` with `then`, of a definition."""
    return _steps(wording, body if "check" in body else body.get("do"), [])


def _steps(wording: Wording, written: Any, usual: list[Line]) -> list[Line]:
    """`usual` is what a `previous` that is still there stands for."""
    lines: list[Line] = []
    for step in listed(written):
        if isinstance(step, list):
            lines += _steps(wording, step, usual)
        elif isinstance(step, dict) and "check" in by_key(step):
            lines.append(_attempt(wording, by_key(step)))
        elif isinstance(step, dict):
            then, otherwise = (
                _steps(wording, by_key(step).get(key), usual) for key in ("then", "else")
            )
            lines += _branch(*when(wording, by_key(step)["if"]), then, otherwise)
        elif (node := wording.glossary.parse(step, step=True)) is None:
            lines.append(Line([Bit(step, "code")]))
        else:
            lines += _step(wording, node, usual)
            if isinstance(node, tree.Let):
                wording = wording.knowing({node.name.key: wording.kind(node.value)})
    return lines


def _branch(holds: bool | None, test: Words, then: list[Line], otherwise: list[Line]) -> list[Line]:
    if holds is not None:
        return then if holds else otherwise
    first = _case(words("If ", test), then or [NOTHING])
    return [first, _case(words("Otherwise"), otherwise)] if otherwise else [first]


def _step(wording: Wording, node: tree.Node | None, usual: list[Line]) -> list[Line]:
    name = wording.glossary.name
    match node:
        case tree.IfStep():
            then, otherwise = (_step(wording, one, usual) for one in (node.then, node.otherwise))
            return _branch(
                wording.settled(node.condition), wording.condition(node.condition), then, otherwise
            )
        case tree.Assign():
            return [_assignment(wording, node)]
        case tree.Let():
            return [
                sentence("let ", term(node.name.text), " be ", wording.phrase(node.value, {}).words)
            ]
        case tree.Reset():
            return [sentence("restart the clock of ", name(node.name.text))]
        case tree.Say():
            return _said(wording, node.value)
        case tree.Name() | tree.Call():
            callee = _callee(wording, node)
            return [sentence("do ", name(callee["name"]), arguments(wording, node, callee))]
    return usual if node else []


def _callee(wording: Wording, node: tree.Name | tree.Call) -> Data:
    return wording.glossary.definitions[node.key if isinstance(node, tree.Name) else node.name.key]


def _said(wording: Wording, node: tree.Node) -> list[Line]:
    if isinstance(node, tree.If):
        then, otherwise = (_said(wording, one) for one in (node.then, node.otherwise))
        return _branch(
            wording.settled(node.condition), wording.condition(node.condition), then, otherwise
        )
    if isinstance(node, tree.String):
        return [sentence("announce ", quoted(wording.template(node.content.text)))]
    return [sentence("announce ", wording.phrase(node, {}).words)]


def _difference(wording: Wording, kind: Kind) -> Kind:
    unit = wording.glossary.unit(kind)
    return kind | {"unit": unit.difference().name} if unit else kind


def _assignment(wording: Wording, node: tree.Assign) -> Line:
    glossary = wording.glossary
    name, kind = glossary.name(node.name.text), glossary.kind(node.name.key)
    if node.operator == "=":
        holds = wording.settled(node.value) if kind.get("kind") == "flag" else None
        if holds is not None and glossary.definitions[node.name.key]["kind"] == "effect":
            lasts = name_key(glossary.definitions[node.name.key]["written"]["lasts"])
            begins = " begins" if lasts == "until_removed" else " begins, with its full time to run"
            return sentence(name, begins if holds else " ends")
        if holds is not None:
            return sentence("mark " if holds else "clear ", name)
        match node.value:
            case tree.Sum(operands=[tree.Name(key=node.name.key), more], operators=["+"]):
                return _assignment(wording, replace(node, operator="+=", value=more))
        if isinstance(node.value, tree.List) and not node.value.items:
            return sentence(name, " is emptied")
        if kind.get("kind") == "flag":
            test = wording.condition(node.value)
            return sentence("mark ", name, " if ", test, "; otherwise clear it")
        return sentence(name, " becomes ", wording.phrase(node.value, kind).words)
    if "item" not in kind:
        verb = " rises by " if node.operator == "+=" else " falls by "
        return sentence(name, verb, wording.phrase(node.value, _difference(wording, kind)).words)
    items = wording.phrase(node.value, kind).words
    if "item" in wording.kind(node.value):
        items = words("each item of ", items)
    if node.operator == "+=":
        return sentence(name, " gains ", items)
    return sentence(name, " loses ", items, ", if it is there")


def _attempt(wording: Wording, step: Data) -> Line:
    node = wording.glossary.parse(step["check"])
    if not isinstance(node, tree.Name | tree.Call):
        return Line([Bit(str(step), "code")])
    check, then = _callee(wording, node), by_key(step["then"])
    written, outcomes = check["written"], by_key(check["written"]["outcomes"])
    after = wording.knowing(
        {name: {} for name in (*rolls_of(check), *["target"] * ("target" in written))}
    )

    @cache
    def result(key: str) -> list[Line]:
        like = outcomes[key].get("like")
        usual = result(name_key(like)) if like else []
        return _steps(after, then[key], usual) if key in then else usual

    groups: list[tuple[list[Bit], list[Line]]] = []
    # The author's order puts the usual outcomes before the rare ones.
    for name in sorted(
        written["outcomes"], key=lambda one: [*then, *outcomes].index(name_key(one))
    ):
        lines = result(name_key(name)) or [NOTHING]
        same = next((names for names, others in groups if others == lines), None)
        if same is None:
            groups.append(([term(name)], lines))
        else:
            same.append(term(name))
    below = [_case(words("On ", joined(names, last=" or ")), lines) for names, lines in groups]
    roll = words("roll ", wording.glossary.name(check["name"]), arguments(wording, node, check))
    return sentence(
        roll,
        below=below if any(map(result, outcomes)) else [sentence("no outcome changes anything")],
    )


def rolls_of(check: Data) -> Data:
    roll = check["written"]["roll"]
    return roll if isinstance(roll, dict) else {"roll": roll}


def alterations(wording: Wording, body: Data) -> list[Line]:
    """What an effect or a level does to values."""
    glossary, lines = wording.glossary, []
    for target, written in body.get("add", {}).items():
        found = wording.place(written, _difference(wording, glossary.kind(target)))
        if [bit.style for bit in found.words] == ["figure"] and not plain(found.words).startswith(
            "about"
        ):
            lines.append(sentence(glossary.name(target), " ", signed(found.words[0])))
        else:
            lines.append(sentence("add to ", glossary.name(target), ": ", found.words))
    verbs = {
        "multiply": " is multiplied by ",
        "at_least": " is at least ",
        "at_most": " is at most ",
        "set": " is set to ",
    }
    for mode, verb in verbs.items():
        for target, written in body.get(mode, {}).items():
            kind = {} if mode == "multiply" else glossary.kind(target)
            name, found = glossary.name(target), wording.place(written, kind, literal_text=True)
            holds = when(wording, written)[0] if kind.get("kind") == "flag" else None
            if holds is not None and name not in (clause := flag_words(name, holds)):
                lines.append(sentence(clause))
            else:
                lines.append(sentence(name, verb, found.words))
    if lines and "round" in body:
        lines.append(sentence("round the result ", ROUNDINGS[body["round"].lower()]))
    if "add" in body and "group" in body:
        only = ", only the largest bonus and the largest penalty to a value count"
        lines.append(sentence("of the effects in the group ", term(body["group"]), only))
    return lines


def signed(number: Bit) -> Bit:
    text = number.text if number.text.startswith(("−", "+")) else f"+{number.text}"
    return figure(text)._replace(link=number.link)
