"""Triggers, actions and checks, and what stops or pauses them."""

from dataclasses import replace

from rulewright.handbook.amounts import is_figure, spelt_out
from rulewright.handbook.clauses import with_level
from rulewright.handbook.formulas import Wording
from rulewright.handbook.page import Contents, Grid, GridRow, Line, passages, run_on, sentence
from rulewright.handbook.party import as_time
from rulewright.handbook.phrases import Precedence
from rulewright.handbook.simplifying.conditions import logic
from rulewright.handbook.simplifying.intervals import first_and_later
from rulewright.handbook.simplifying.ranges import in_unit
from rulewright.handbook.steps import NOTHING, body_steps, loop_of, value_lines
from rulewright.handbook.values import given_lines
from rulewright.handbook.words import (
    Fragment,
    Words,
    capital,
    joined,
    one_line,
    spaced,
    term,
    words,
)
from rulewright.loading.book import Book
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, items_of, listed, long_form
from rulewright.model.definitions import Action, Check, Slot, Trigger
from rulewright.model.functions import FUNCTIONS
from rulewright.model.types import SECONDS
from rulewright.syntax import tree


def check_contents(wording: Wording, check: Check, body: Mapping) -> Contents:
    rolls = []
    for name, node in long_form(body["roll"], "roll"):
        lead = "roll" if name.text == "roll" else words("for ", term(name.text), ", roll")
        if pool := _pool(wording, node):
            rolls.append(sentence(lead, " ", pool, ", and keep each face apart"))
            continue
        lines = value_lines(wording, node, None)
        line = sentence(lead, below=lines) if lines[1:] else sentence(lead, " ", lines[0].words)
        rolls.append(line)
    target = body.get("target")
    aim = [sentence("the ", term("target"), " is ", wording.place(target).words)] if target else []
    return {"given": given_lines(wording, check.parameters, body), "roll": rolls, "target": aim}


def _pool(wording: Wording, node: Node) -> Words:
    """The dice of a roll that is `faces(…)` as a whole."""
    call = wording.formula(node) if node in wording.symbols.formulas else None
    if isinstance(call, tree.Call) and wording.symbols.names[call.name] is FUNCTIONS["faces"]:
        return wording.phrase(call.arguments[0].value).words
    return []


def outcome_grid(wording: Wording, check: Check, body: Mapping) -> Grid:
    grid = Grid("Outcome", {"when": "When (take the first that fits)"}, {})
    for number, (name, node) in enumerate(body.within("outcomes"), 1):
        outcome, is_last = check.outcomes[name.key], number == len(check.outcomes)
        holds, test = wording.when(None if is_last else long_form(node, "when")["when"])
        lines = [sentence(test if holds is None else "any other roll" if holds else "never")]
        if outcome.like:
            like = term(outcome.like.name)
            lines.append(sentence("it counts as ", like, " unless a rule names it"))
        cells = passages(when=[*lines, *wording.note(outcome.notes, is_short=True)])
        grid.rows[name.key] = GridRow(words(capital(spaced(name.text))), cells)
    return grid


def trigger_contents(wording: Wording, trigger: Trigger, body: Mapping) -> Contents:
    holds, test = wording.when(body.get("when"), body.get("while"))
    steps = body_steps(wording, body) or [NOTHING]
    times = [as_time(wording, wording.formula(time)) for time in items_of(body.get("at"))]
    if holds is False or ("at" in body and not times):
        return {"timing": [sentence("this never happens")]}
    notes, each = [], trigger.each
    can_break = not holds or bool(each and each.test)
    if "when" in body:
        at_once = "the game begins" if trigger.shared else "the character joins"
        at_once = "it is there" if each else at_once
        lead = words("as soon as ", at_once if holds else test)
    elif "at" in body:
        said = (time.operand(Precedence.SUM) for time in times)
        lead = words("each day at ", joined(said, last=" and "))
        lead += [] if holds else words(", if ", test)
    else:
        lead = words(_interval(wording, trigger, body), "" if holds else words(" while ", test))
        lead += _first_time(wording, trigger, body)
        if wording.is_brief and not (trigger.repeats or holds or trigger.pauses or each):
            lead, can_break = _spell(wording, body), False
        notes += ["each item has a clock of its own"] * bool(each)
        if can_break:
            notes.append(_on_a_break(wording, trigger))
    if isinstance(loop := body.get("for"), Scalar):
        lead = words("for each ", loop_of(wording, loop).chosen(named=True), ", ", lead)
    if not trigger.repeats and ((holds and not can_break) or trigger.pauses):
        notes.append(f"this happens once{' for each item' * bool(each)}, unless a step restarts it")
    return {
        "timing": [Line(sentence(lead, below=[NOTHING]).words)],
        "steps": steps,
        "clock": run_on([*map(sentence, notes)]),
    }


def _on_a_break(wording: Wording, trigger: Trigger) -> str:
    if trigger.pauses:
        return "the time adds up across breaks"
    also = ", and so does the count of times" * (trigger.count in wording.simplifier.stored)
    return f"after any break, the time starts again{also}"


def _all_of(wording: Wording, node: Node | None) -> list[tree.Formula]:
    test = wording.simplifier.joined([node], "and") if node else None
    is_all = isinstance(test, tree.Logic) and test.operators[0] == "and"
    return test.operands if isinstance(test, tree.Logic) and is_all else [test] if test else []


def _first_time(wording: Wording, trigger: Trigger, body: Mapping) -> Words:
    """The clock only starts when a tally of time reaches its figure, which is easily misread."""
    trees, tests = wording.trees, _all_of(wording, body.get("while"))
    wait = wording.formula(body["every" if trigger.repeats else "after"])
    for test in tests:
        match test, wait:
            case tree.Comparison(
                operands=[tree.Name() as name, tree.Number() as mark], operators=[">=" | ">"]
            ), tree.Number(value=time) if _counts_time_under(wording, trees.referent(name), tests):
                unit = trees.unit(mark) if trees.unit(mark).parts else trees.unit(wait)
                first = trees.figure(
                    mark.span, mark.value + in_unit(time, trees.unit(wait), unit), unit
                )
                said = wording.phrase(first).words
                return words(" (so first when ", wording.name(name), " is ", said, ")")
    return []


def _counts_time_under(wording: Wording, slot: object, tests: list[tree.Formula]) -> bool:
    """Whether it is sure to keep pace with the clock while all of these hold."""
    body = wording.symbols.bodies.get(slot) if isinstance(slot, Slot) else None
    match wording.formula(body["rate"]) if body and "rate" in body else None:
        case tree.Number(value=1, unit=None) if body and "max" not in body:
            needs = _all_of(wording, body.get("while"))
            return all(any(wording.trees.same(need, test) for test in tests) for need in needs)
    return False


def _time(wording: Wording, node: Node | tree.Formula, *, drops_one: bool = False) -> Words:
    said = wording.phrase(node) if isinstance(node, tree.Node) else wording.place(node, SECONDS)
    return spelt_out(said.operand(), drops_one=drops_one)


def _interval(wording: Wording, trigger: Trigger, body: Mapping) -> Words:
    if not trigger.repeats:
        return words("after ", _time(wording, body["after"]))
    first, later = first_and_later(wording.simplifier, trigger, wording.formula(body["every"]))
    if wording.trees.same(first, later):
        time = _time(wording, body["every"], drops_one=True)
        return (
            words("every ", time) if is_figure(time) else words("each time ", time, " has passed")
        )
    then = _time(wording, later, drops_one=True)
    return words("first after ", _time(wording, first), ", and then every ", then, ",")


def _spell(wording: Wording, body: Mapping) -> Words:
    """An unbroken time. That a track must be above 0 to be lowered goes without saying."""
    trees, parts = wording.trees, _all_of(wording, body["while"])
    needed = []
    for part in parts:
        match part:
            case tree.Comparison(
                operands=[tree.Name() as track, tree.Number(value=0)], operators=[">"]
            ) if parts[1:] and trees.referent(track) in wording.found.lowers:
                continue
        needed.append(part)
    test = logic(trees, parts[0].span, "and", needed or parts)
    time = _time(wording, body["after"], drops_one=True)
    if wording.found.lowers and (level := with_level(wording, test)):
        return words("spend an unbroken ", time, " with ", level)
    return words("after an unbroken ", time, " while ", wording.with_figures(test))


def _conditions(lead: str, several: str, tests: list[Words]) -> list[Line]:
    if tests[1:]:
        return [sentence(f"{lead} {several}", below=map(sentence, tests))]
    return [sentence(f"{lead} ", test) for test in tests]


def action_contents(wording: Wording, action: Action, body: Mapping) -> Contents:
    needs, known = [], list[tree.Formula]()
    for requirement in listed(body.get("requires")):
        holds, test = replace(wording, known=(*known,)).when(requirement)
        known += _all_of(wording, requirement)
        text = "" if wording.is_brief else one_line(wording.text(long_form(requirement, "is")))
        refusal = [Fragment(f" (if not: “{text}”)", "screen")] if text else []
        if not holds:
            needs.append(words("never" if holds is False else test, refusal))
    steps = body_steps(wording, body) or [NOTHING]
    if wording.is_brief:
        names = joined((term(one.name) for one in action.parameters), last=" and ")
        return {
            "given": [sentence("choose the ", names)] if names else [],
            "requires": [sentence("only if ", joined(needs, "; ", "; and "))] if needs else [],
            "does": steps,
        }
    return {
        "given": given_lines(
            wording, action.parameters, body, "it is given" if action.hidden else "choose"
        ),
        "requires": _conditions("possible only when", "all of these hold", needs),
        "does": [sentence("what happens", below=steps)],
    }


def halts(wording: Wording, book: Book) -> Contents:
    stops = "you can take no action, and nothing happens to you as time passes, while"
    pauses = "play pauses, so that the party can react before any more time passes, as soon as"
    found = {}
    for key, lead in (("stop_when", stops), ("pause_when", pauses)):
        tests = [wording.when(item) for node in book.joined[key] for item in listed(node)]
        open_tests = [test for holds, test in tests if holds is not False]
        if lines := _conditions(lead, "any of these holds", open_tests):
            found[key] = lines
    return found
