"""Effects, and tracks, whose levels are effects."""

import re
from itertools import groupby
from typing import assert_never, get_args

from rulewright.handbook.amounts import amount, is_figure, signed, unit_of
from rulewright.handbook.flags import flag_words, is_own
from rulewright.handbook.formulas import Wording
from rulewright.handbook.page import (
    Contents,
    Grid,
    GridRow,
    Line,
    continued,
    links,
    passages,
    run_on,
    sentence,
)
from rulewright.handbook.simplifying.ranges import in_unit
from rulewright.handbook.simplifying.trees import truth
from rulewright.handbook.steps import body_steps
from rulewright.handbook.tables import rounding
from rulewright.handbook.values import aliases_lines, start_lines
from rulewright.handbook.words import Fragment, joined, linked, one_line, plain, spaced, term, words
from rulewright.loading.yaml.nodes import Mapping, Node, Scalar, long_form
from rulewright.model.definitions import Level, Rule, Slot, Value
from rulewright.model.expressions import Mode
from rulewright.model.prose import BESIDE_CHANGES
from rulewright.model.types import FLAG, SECONDS, Number
from rulewright.syntax import tree
from rulewright.values.numbers import Exact
from rulewright.values.units import PLAIN, Unit

_PLAIN_NAME = re.compile(r"(?:modifier|bonus|penalty)$", re.I)


def effect_contents(wording: Wording, effect: Value, body: Mapping) -> Contents:
    holds, test = wording.when(body.get("when"))
    if isinstance(effect, Slot):
        time = wording.place(body["lasts"], SECONDS).words if effect.timer else None
        active = words("for ", time, " from when it begins") if time else words("until it is ended")
    elif holds is None:
        active = words("while " if wording.is_brief else "active while ", test)
    else:
        active = words("always active" if holds else "never active")
    return {"does": [sentence(active, below=_alterations(wording, body))]}


def target_of(wording: Wording, name: Scalar) -> Value:
    target = wording.symbols.names[name]
    assert isinstance(target, Value)
    return target


def _step_unit(target: Value) -> Unit:
    return (unit_of(target.type) or PLAIN).difference()


def _alterations(wording: Wording, body: Mapping) -> list[Line]:
    """What an effect or a level does to values."""
    lines = [
        _alteration(wording, mode, target_of(wording, name), node)
        for mode in get_args(Mode)
        for name, node in body.within(mode)
    ]
    if lines and "round" in body:
        lines.append(sentence("round the result ", rounding(body)))
    if "add" in body and (group := one_line(body.text("group"))):
        only = ", only the largest bonus and the largest penalty to a value count"
        lines.append(sentence("of the effects in the group ", term(group), only))
    return lines


def _alteration(wording: Wording, mode: Mode, target: Value, node: Node) -> Line:
    name = linked(target)
    match mode:
        case "add":
            found = wording.place(node, Number(_step_unit(target))).words
            if is_figure(found) and not plain(found).startswith("about"):
                return sentence(name, " ", signed(found[0]))
            if isinstance(added := wording.formula(node), tree.Unary):
                return sentence(name, " is lowered by ", wording.phrase(added.operand).words)
            return sentence(name, " changes by ", found)
        case "multiply":
            return sentence(name, " is multiplied by ", wording.place(node).words)
        case "at_least" | "at_most":
            return sentence(name, f" is {spaced(mode)} ", wording.place(node, target.type).words)
        case "set":
            holds = truth(wording.formula(node)) if target.type == FLAG else None
            if holds is not None:
                clause = flag_words(name, holds, yours=is_own(target))
                if plain(clause).removeprefix("not ") != name.text:  # a lone word is no sentence
                    return sentence(clause)
            return sentence(name, " is set to ", wording.place(node, target.type).words)
    assert_never(mode)


def track_contents(wording: Wording, track: Slot, body: Mapping) -> Contents:
    holds, test = wording.when(body.get("when"))
    acts = words("act only while ", test) if holds is None else words("never act")
    return {
        "when": [] if holds else [sentence("its levels ", acts)],
        "start": start_lines(wording, track, body) if "start" in body else [],
        "aliases": aliases_lines(body),
    }


def track_grid(wording: Wording, levels: list[Level], body: Mapping) -> Grid:
    written = {label.span: long_form(node, "") for label, node in body.within("levels")}
    bodies = [written[level.span] for level in levels for _ in level.numbers]
    for level in bodies:
        wording.count(level, level.span, sum(part.span.end - part.span.start for _, part in level))
    grid = Grid("Level", {"name": "Name", "does": "What it does"}, {}, derived=("total",))
    if not any(level.name for level in levels):
        del grid.columns["name"]
    if totals := _totals(wording, bodies):
        partial = any(mode in level for level in bodies for mode in get_args(Mode) if mode != "add")
        grid.columns["total"] = "Added up so far" + ", apart from other changes" * partial
    told: set[str] = set()
    for number, level in enumerate(bodies, 1):
        lines, steps = _alterations(wording, level), body_steps(wording, level)
        if wording.is_brief and totals and not _is_a_range(levels, number):
            lines = _with_totals(lines, len(level.within("add").entries), totals[number - 1])
        if wording.is_brief:
            lines = _alike_together([_explained(wording, line, told) for line in lines])
        lines = run_on(lines)
        lead = "when reached" if wording.is_brief else "on reaching this level"
        lines += [sentence(lead, below=steps)] if steps else []
        holds, test = wording.when(level.get("when"))
        if holds is None and lines:
            lines = [sentence("only while ", test, below=lines)]
        lines = [] if holds is False else lines
        note = (
            [] if wording.is_brief and lines else wording.note(level, BESIDE_CHANGES, is_short=True)
        )
        name = one_line(level.text("name"))
        cells = passages(
            name=[Line(words(name))] if name else [],
            does=[*note, *lines],
            total=_total(level, totals[number - 1]) if totals else [],
        )
        cells = {key: cells[key] for key in grid.columns}
        grid.rows[str(number)] = GridRow(words(str(number)), cells)
    return grid


def _is_a_range(levels: list[Level], number: int) -> bool:
    return any(number in level.numbers and len(level.numbers) > 1 for level in levels)


def _alike_together(lines: list[Line]) -> list[Line]:
    """As in `Strength and agility −1`."""
    found = []
    for ending, group in groupby(lines, lambda line: line.words[1:]):
        first, *rest = group
        if not (rest and is_figure(ending[1:2]) and ending[0].text == " "):
            found += [first, *rest]
            continue
        names = [first.words[0], *(continued(line)[0] for line in rest)]
        found.append(Line(words(joined(names, last=" and "), ending)))
    return found


def _explained(wording: Wording, line: Line, told: set[str]) -> Line:
    """A number that only effects move gets its description, unless its name says it all."""
    key = line.words[0].link
    target = wording.simplifier.model.names.get(key)
    if not isinstance(target, Rule) or key in told or _PLAIN_NAME.search(target.name):
        return line
    told.add(key)
    body = wording.symbols.bodies[target]
    notes = wording.note(body, is_short=True)
    if not (notes and is_figure(wording.place(body["is"]).words) and target.type != FLAG):
        return line
    *said, last = continued(notes[0])
    gloss = words(said, last._replace(text=last.text.removesuffix(".")))
    return sentence(line.words[:-1], " (", gloss, ")")


def _totals(wording: Wording, levels: list[Mapping]) -> list[dict[Fragment, Fragment]]:
    """What the levels add, up to each. There is none unless every sum is a plain figure."""
    adding = [level for level in levels if "add" in level]
    if len(adding) < 2 or any("when" in level or "group" in level for level in adding):
        return []
    sums: dict[Value, Exact] = {}
    totals = []
    for level in levels:
        for name, node in level.within("add"):
            target, added = target_of(wording, name), wording.formula(node)
            if not isinstance(added, tree.Number):
                return []
            home = _step_unit(target)
            step = in_unit(added.value, wording.trees.unit(added), home)
            sums[target] = sums.get(target, 0) + step
        for target in sums:
            wording.count(target, level.span, len(target.name))
        totals.append(
            {
                linked(target): signed(amount(total, _step_unit(target), wording.system))
                for target, total in sums.items()
            }
        )
    return totals


def _total(level: Mapping, sums: dict[Fragment, Fragment]) -> list[Line]:
    figures = joined(words(name, " ", total) for name, total in sums.items())
    return [Line(figures if "add" in level else words("the same"))] if sums else []


def _with_totals(lines: list[Line], added: int, sums: dict[Fragment, Fragment]) -> list[Line]:
    """As in `Agility −1 (−3 in all)`, for the first `added` lines."""
    by_key, found = {name.link: total for name, total in sums.items()}, []
    for line in lines[:added]:
        total = by_key[links([line])[0]]
        is_first = total.text == line.words[-2].text
        found.append(line if is_first else sentence(line.words[:-1], " (", total, " in all)"))
    return [*found, *lines[added:]]
