"""An entry of the handbook for each definition."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from rulewright.handbook import grids
from rulewright.handbook.amounts import amount, figure, unit_name
from rulewright.handbook.formulas import Grip, Wording, quoted
from rulewright.handbook.glossary import FLAG, Data, Glossary, Kind, listed
from rulewright.handbook.page import (
    Bit,
    Entry,
    Grid,
    Line,
    Passage,
    Row,
    Words,
    capital,
    joined,
    note,
    passages,
    sentence,
    spaced,
    term,
    words,
)
from rulewright.handbook.steps import NOTHING, alterations, doings, rolls_of, value_lines, when
from rulewright.loading.shapes import MODES
from rulewright.syntax import tree
from rulewright.values.names import name_key
from rulewright.values.unit_table import in_system

_TIME: Kind = {"kind": "quantity", "unit": "s"}
_TYPES = {"flag": "yes or no", "integer": "a whole number", "number": "a number", "text": "words"}
_CHAPTERS = {"rule": "formulas", "state": "state"}

Said = dict[str, list[Line]]


def entries(glossary: Glossary) -> dict[str, Entry]:
    """In the order of the files, but with the triggers in the order in which they happen."""
    wording, found = Wording(glossary), {}
    for one in sorted(glossary.described["definitions"], key=lambda one: one.get("order", 0)):
        kind, key = one["kind"], "units." * (one["kind"] == "unit") + name_key(one["name"])
        chapter = "routines" if one.get("hidden") else _CHAPTERS.get(kind, f"{kind}s")
        chapter = "figures" if kind == "rule" and glossary.fixed(key) is not None else chapter
        said = passages(text=note(one["text"]), **_WRITERS[kind](wording, one))
        entry = found[key] = Entry(key, capital(spaced(one["name"])), chapter, said)
        entry.rulings = {part: Passage(note(text)) for part, text in _rulings(one) if text}
        if kind in _GRIDS:
            entry.grid = _GRIDS[kind](wording, one)
    for key, names in _alterers(glossary).items():
        found[key].see.append(
            sentence("altered by ", joined(map(glossary.name, names), last=" and "))
        )
    if halts := _halts(wording):
        found[".halts"] = Entry(".halts", "Stopping and pausing", "triggers", passages(**halts))
    return found


def _rulings(one: Data) -> Iterator[tuple[str, str | None]]:
    yield "", one["ruling"]
    nouns = {"given": "", "columns": "the column ", "levels": "level ", "outcomes": ""}
    for section, noun in nouns.items():
        for name, part in one["written"].get(section, {}).items():
            yield noun + spaced(name), part.get("ruling")
    yield from ((f"the row {spaced(row['name'])}", row["ruling"]) for row in one.get("rows", ()))


def _alterers(glossary: Glossary) -> dict[str, dict[str, None]]:
    """For each value, the effects, tracks, triggers and actions that can change it."""
    found: dict[str, dict[str, None]] = defaultdict(dict)

    def targets(step: Any) -> Iterator[str]:
        if isinstance(step, str):
            step = glossary.parse(step, step=True)
        if isinstance(step, tree.Assign):
            yield step.name.key
        elif isinstance(step, tree.IfStep):
            yield from targets([step.then, step.otherwise])
        elif isinstance(step, list):
            yield from (target for one in step for target in targets(one))
        elif isinstance(step, dict):
            keys = {name_key(key): value for key, value in step.items()}
            then = [*keys["then"].values()] if "check" in keys else keys.get("then")
            yield from targets([keys.get("do"), then, keys.get("else")])

    for key, one in glossary.definitions.items():
        if one["kind"] in ("effect", "track", "trigger", "action"):
            for body in (one["written"], *one["written"].get("levels", {}).values()):
                altered = (name_key(name) for mode in MODES for name in body.get(mode, ()))
                for target in (*altered, *targets(body)):
                    found[target][key] = None
    return found


def _halts(wording: Wording) -> Said:
    stops = "the character can take no action, and nothing happens to it as time passes, while"
    pauses = "the clock stops for everybody, so that you can step in, as soon as"
    said = {}
    for key, lead in (("stop_when", stops), ("pause_when", pauses)):
        tests = [
            when(wording, one) for some in wording.glossary.described[key] for one in listed(some)
        ]
        lines = [sentence(test) for holds, test in tests if holds is not False]
        if lines:
            said[key] = [
                sentence(lead, " any of these holds" if lines[1:] else " this holds", below=lines)
            ]
    return said


def _type(wording: Wording, kind: Kind) -> Words:
    if unit := wording.glossary.unit(kind):
        return words("in ", unit_name(in_system(unit, wording.glossary.system)))
    if "item" in kind:
        return words("a list, with each item ", _type(wording, kind["item"]))
    if "table" in kind:
        return words("one of ", wording.glossary.name(kind["table"]))
    if "options" in kind:
        return joined(map(term, kind["options"]), last=" or ")
    return words(_TYPES.get(kind["kind"], "anything"))


def _bounds(wording: Wording, written: Data, kind: Kind) -> list[Words]:
    sides = {"min": "at least ", "max": "at most "}
    return [
        words(lead, wording.place(written[key], kind).held(Grip.SUM))
        for key, lead in sides.items()
        if key in written
    ]


def _field(wording: Wording, written: Data, kind: Kind) -> Words:
    """Its type, its bounds and its default."""
    found = joined([_type(wording, kind), *_bounds(wording, written, kind)])
    if "default" in written:
        usual = wording.place(written["default"], kind, literal_text=True).words
        found += words("; ", usual, " unless given")
    return found


def _aliases(one: Data) -> list[Line]:
    names = one.get("aliases") or listed(one["written"].get("aliases"))
    return [sentence("also written ", joined(names, last=" or "))] if names else []


def _start(wording: Wording, one: Data) -> list[Line]:
    kind, written = one["field"], one["written"].get("start")
    usual = {"flag": "no", "list": [], "text": ""}.get(kind["kind"], "0")
    usual = kind["options"][0] if "options" in kind else usual
    # A start sees no effects, and the value of a fixed rule may hold some.
    start = replace(wording, fills_in=False).place(
        usual if written in (None, "previous") else written, kind, literal_text=True
    )
    reads = (
        any(bit.link and bit.link != name_key(kind.get("table", "")) for bit in start.words)
        and "item" not in kind
    )
    return [sentence("starts as ", start.words, ", before any effects" * reads)]


def _input(wording: Wording, one: Data) -> Said:
    return {
        "holds": [sentence(_field(wording, one["written"], one["field"]))],
        "aliases": _aliases(one),
    }


def _state(wording: Wording, one: Data) -> Said:
    written, moves = one["written"], []
    holds, test = when(wording, written.get("while"))
    if "rate" in written and holds is not False:
        rate, unit = (
            wording.place(written["rate"], {}).held(Grip.SUM),
            wording.glossary.unit(one["field"]),
        )
        is_time = unit is not None and unit.dimension == wording.glossary.unit(_TIME).dimension  # type: ignore[union-attr]
        how = words("moves at a rate of ", rate, " s each second" * is_time)
        if is_time and written["rate"] in ("1", "-1"):
            how = words("counts the time" if written["rate"] == "1" else "runs down with the time")
        moves = [sentence(how, "" if holds else words(" while ", test))]
    return _input(wording, one) | {"start": _start(wording, one), "rate": moves}


def _given(wording: Wording, one: Data) -> list[Line]:
    pairs = zip(one["parameters"], one["written"].get("given", {}).values(), strict=True)
    lines = [
        sentence(
            term(part["name"]), ": ", _field(wording.given(one), written, part["field"]), below=()
        )._replace(below=tuple(note(written.get("text"))))
        for part, written in pairs
    ]
    return [sentence("it is given", below=lines)] if lines else []


def _rule(wording: Wording, one: Data) -> Said:
    written, kind, inner = one["written"], one["gives"], wording.given(one)
    value = wording.glossary.fixed(name_key(one["name"]))
    bounds = _bounds(inner, written, kind)
    lines = value_lines(inner, written["is"], FLAG if kind["kind"] == "flag" else kind)
    if value is not None:
        shown = (
            amount(*value, wording.glossary.system)
            if isinstance(value, tuple)
            else figure("yes" if value else "no")
        )
        lines, bounds = [Line([shown])], []
    return {
        "given": _given(wording, one),
        "is": lines,
        "bounds": [sentence("always ", joined(bounds, " and "))] if bounds else [],
    }


def _unit(wording: Wording, one: Data) -> Said:
    written = one["written"]["is"]
    size = (
        words("a unit by itself")
        if name_key(written) == "base"
        else words(f"1 {one['name']} is ", wording.place(written, {}).words)
    )
    return {"is": [sentence(size)], "aliases": _aliases(one)}


def _effect(wording: Wording, one: Data) -> Said:
    written = one["written"]
    holds, test = when(wording, written.get("when"))
    active = (
        words("active while ", test)
        if holds is None
        else words("always active" if holds else "never active")
    )
    if name_key(written.get("lasts", "")) == "until_removed":
        active = words("once begun, it lasts until something ends it")
    elif "lasts" in written:
        active = words("once begun, it lasts ", wording.place(written["lasts"], _TIME).words)
    return {"does": [sentence(active, below=alterations(wording, written))]}


def _track(wording: Wording, one: Data) -> Said:
    holds, test = when(wording, one["written"].get("when"))
    only = (
        sentence("its levels act only while ", test)
        if holds is None
        else sentence("its levels never act")
    )
    return {
        "when": [] if holds else [only],
        "start": _start(wording, one) if "start" in one["written"] else [],
        "aliases": _aliases(one),
    }


def _rolled(wording: Wording, one: Data) -> Wording:
    names = [*rolls_of(one), *["target"] * ("target" in one["written"])]
    return wording.given(one).knowing({name: {} for name in names})


def _check(wording: Wording, one: Data) -> Said:
    inner, rolls = wording.given(one), []
    for name, roll in rolls_of(one).items():
        lead = "roll" if name == "roll" else words("for ", term(name), ", roll")
        lines = value_lines(inner, roll, {})
        rolls.append(
            sentence(lead, below=lines) if lines[1:] else sentence(lead, " ", lines[0].words)
        )
        inner = inner.knowing({name: {}})
    target = one["written"].get("target")
    aim = (
        [sentence("the ", term("target"), " is ", inner.place(target, {}).words)] if target else []
    )
    return {"given": _given(wording, one), "roll": rolls, "target": aim}


def _outcomes(wording: Wording, one: Data) -> Grid:
    grid = Grid("Outcome", {"when": "When (take the first that fits)"}, {})
    for name, outcome in one["written"]["outcomes"].items():
        is_rest = name_key(outcome["when"]) == "otherwise"
        holds, test = (True, []) if is_rest else when(_rolled(wording, one), outcome["when"])
        lines = [sentence(test if holds is None else "any other roll" if holds else "never")]
        if "like" in outcome:
            lines.append(
                sentence("it counts as ", term(outcome["like"]), " unless a rule names it")
            )
        grid.rows[name_key(name)] = Row(
            words(capital(spaced(name))), passages(when=[*lines, *note(outcome.get("text"))])
        )
    return grid


def _trigger(wording: Wording, one: Data) -> Said:
    written = one["written"]
    holds, test = when(wording, [written[key] for key in ("when", "while") if key in written])
    if holds is False:
        return {"timing": [sentence("this never happens")]}
    pauses = written.get("on_break", "").lower() == "pause"
    is_once = "every" not in written
    if "when" in written:
        lead, clock = words("as soon as ", "the character joins" if holds else test), ""
    else:
        time = wording.place(written.get("every") or written["after"], _TIME).held()
        lead = words(
            "after " if is_once else "every ", time, "" if holds else words(" while ", test)
        )
        clock = (
            ""
            if holds
            else "a break only pauses the clock"
            if pauses
            else "a break sets the clock and the count back to 0"
        )
    again = "this happens once, unless a step sets its count back to 0"
    if not (holds or pauses):
        again = "this happens once, and again only after a break"
    notes = [sentence(one) for one in (again * is_once, clock) if one]
    return {
        "timing": [Line(sentence(lead, below=[NOTHING]).words)],
        "steps": doings(wording, written) or [NOTHING],
        "clock": [Line(joined((one.words for one in notes), " "))] if notes else [],
    }


def _action(wording: Wording, one: Data) -> Said:
    inner, needs = wording.given(one), []
    for need in listed(one["written"].get("requires")):
        fields = (
            {name_key(key): value for key, value in need.items()}
            if isinstance(need, dict)
            else {"is": need}
        )
        holds, test = when(inner, fields["is"])
        refusal = (
            words(" (if not: ", quoted(Bit(fields["text"], "quote")), ")")
            if "text" in fields
            else []
        )
        if not holds:
            needs.append(sentence("never" if holds is False else test, refusal))
    steps = doings(inner, one["written"]) or [NOTHING]
    lead = "possible only when " + ("all of these hold" if needs[1:] else "this holds")
    return {
        "given": _given(wording, one),
        "requires": [sentence(lead, below=needs)] if needs else [],
        "does": [sentence("what happens", below=steps)],
    }


_WRITERS: dict[str, Callable[[Wording, Data], Said]] = {
    "unit": _unit,
    "input": _input,
    "state": _state,
    "table": lambda wording, one: {"use": grids.table_lines(wording, one)},
    "rule": _rule,
    "effect": _effect,
    "track": _track,
    "check": _check,
    "trigger": _trigger,
    "action": _action,
}
_GRIDS = {"table": grids.table_grid, "track": grids.track_grid, "check": _outcomes}
