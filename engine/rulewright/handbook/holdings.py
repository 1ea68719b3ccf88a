"""What is said of the things that hold a value: inputs, state, rules and units."""

from dataclasses import replace

from rulewright.base.names import name_key
from rulewright.handbook.amounts import fixed_figure, unit_name
from rulewright.handbook.formulas import Wording
from rulewright.handbook.glossary import FLAG, Data, Kind, innermost, listed, with_previous
from rulewright.handbook.page import Line, Said, Words, joined, note, run_on, sentence, term, words
from rulewright.handbook.phrases import Grip
from rulewright.handbook.steps import value_lines, when
from rulewright.values.unit_table import TIME, in_system

_TYPES = {
    "flag": ("yes or no", "answers of yes or no"),
    "integer": ("a whole number", "whole numbers"),
    "number": ("a number", "numbers"),
    "text": ("words", "words"),
}


def _type(wording: Wording, kind: Kind, *, many: bool = False) -> Words:
    if unit := wording.glossary.unit(kind):
        return words("amounts " * many, "in ", unit_name(in_system(unit, wording.glossary.system)))
    if "item" in kind:
        return words("lists of " if many else "a list of ", _type(wording, kind["item"], many=True))
    if "table" in kind:
        return words("items from " if many else "one of ", wording.glossary.name(kind["table"]))
    if "options" in kind:
        return words("any of " * many, joined(map(term, kind["options"]), last=" or "))
    return words(_TYPES.get(kind["kind"], ("anything", "anything"))[many])


def _bounds(wording: Wording, written: Data, kind: Kind) -> list[Words]:
    sides = {"min": "at least ", "max": "at most "}
    return [
        words(lead, wording.place(written[key], kind).held(Grip.SUM))
        for key, lead in sides.items()
        if key in written
    ]


def _field(wording: Wording, written: Data, kind: Kind) -> Words:
    """Its type, its bounds and its default."""
    bounds = _bounds(wording, written, kind)
    if bounds[1:]:
        bounds = [words("from ", bounds[0][1:], " to ", bounds[1][1:])]
    found = joined([_type(wording, kind), *bounds])
    if "default" in written:
        usual = wording.place(written["default"], kind, literal_text=True).words
        found += words("; ", usual, " unless given")
    return found


def aliases_lines(one: Data) -> list[Line]:
    names = one.get("aliases") or listed(one["written"].get("aliases"))
    return [sentence("also written ", joined(names, last=" or "))] if names else []


def start_lines(wording: Wording, one: Data) -> list[Line]:
    kind, written = one["field"], one["written"].get("start")
    usual = {"flag": "no", "list": [], "text": ""}.get(kind["kind"], "0")
    usual = kind["options"][0] if "options" in kind else usual
    if isinstance(written, list):
        written = [item for item in written if item != "previous"]
    elif written in (None, "previous"):
        written = usual
    elif isinstance(written, str) and innermost(kind)["kind"] != "text":
        written = with_previous(written, str(usual))
    # A start sees no effects, and the value of a fixed rule may hold some.
    start = replace(wording, fills_in=False).place(written, kind, literal_text=True)
    reads = (
        any(bit.link and bit.link != name_key(kind.get("table", "")) for bit in start.words)
        and "item" not in kind
    )
    return [sentence("starts as ", start.words, ", before any effects" * reads)]


def say_input(wording: Wording, one: Data) -> Said:
    holds = sentence(_field(wording, one["written"], one["field"]))
    start = start_lines(wording, one) if one["kind"] == "state" else []
    return {"holds": run_on([holds, *start, *aliases_lines(one)])}


def say_state(wording: Wording, one: Data) -> Said:
    written, moves = one["written"], []
    holds, test = when(wording, written.get("while"))
    if "rate" in written and holds is not False:
        rate = wording.place(written["rate"], {}).held(Grip.SUM)
        unit = wording.glossary.unit(one["field"])
        is_time = unit is not None and unit.dimension == TIME
        how = words("moves at a rate of ", rate, " s each second" * is_time)
        if is_time and written["rate"] in ("1", "-1"):
            how = words("counts the time" if written["rate"] == "1" else "runs down with the time")
        moves = [sentence(how, "" if holds else words(" while ", test))]
    return say_input(wording, one) | {"rate": moves}


def given_lines(wording: Wording, one: Data) -> list[Line]:
    pairs = zip(one["parameters"], one["written"].get("given", {}).values(), strict=True)
    lines = []
    for part, written in pairs:
        field = _field(wording.given(one), written, part["field"])
        line = sentence(term(part["name"]), ": ", field)
        lines.append(line._replace(below=tuple(note(written.get("text")))))
    return [sentence("it is given", below=lines)] if lines else []


def say_rule(wording: Wording, one: Data) -> Said:
    written, kind, inner = one["written"], one["gives"], wording.given(one)
    value = wording.glossary.fixed(name_key(one["name"]))
    bounds = _bounds(inner, written, kind)
    lines = value_lines(inner, written["is"], FLAG if kind["kind"] == "flag" else kind)
    if value is not None:
        lines, bounds = [Line([fixed_figure(value, wording.glossary.system)])], []
    elif [bit.style for line in lines for bit in line.words] == ["figure"] and not one[
        "parameters"
    ]:
        lines = [sentence("normally ", lines[0].words)]
    return {
        "given": given_lines(wording, one),
        "is": lines,
        "bounds": [sentence("always ", joined(bounds, " and "))] if bounds else [],
    }


def say_unit(wording: Wording, one: Data) -> Said:
    written = one["written"]["is"]
    size = (
        words("a unit by itself")
        if name_key(written) == "base"
        else words(f"1 {one['name']} is ", wording.place(written, {}).words)
    )
    return {"is": run_on([sentence(size), *aliases_lines(one)])}
