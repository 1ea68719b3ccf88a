"""An entry of the handbook for each definition."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rulewright.base.names import name_key
from rulewright.handbook import grids, happenings, holdings
from rulewright.handbook.formulas import Wording
from rulewright.handbook.glossary import Data, Glossary
from rulewright.handbook.page import (
    Entry,
    Line,
    Passage,
    Said,
    capital,
    joined,
    note,
    passages,
    sentence,
    spaced,
)
from rulewright.loading.shapes import MODES
from rulewright.syntax import tree

_CHAPTERS = {"rule": "formulas", "state": "state"}
_WRITERS: dict[str, Callable[[Wording, Data], Said]] = {
    "unit": holdings.say_unit,
    "input": holdings.say_input,
    "state": holdings.say_state,
    "rule": holdings.say_rule,
    "table": grids.say_table,
    "effect": happenings.say_effect,
    "track": happenings.say_track,
    "check": happenings.say_check,
    "trigger": happenings.say_trigger,
    "action": happenings.say_action,
}
_GRIDS = {"table": grids.table_grid, "track": grids.track_grid, "check": happenings.outcome_grid}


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
        by = joined((glossary.name(one)._replace(style="cause") for one in names), last=" and ")
        lead = "begun or ended by " if found[key].chapter == "effects" else "altered by "
        found[key].see.append(sentence(lead, by))
    if halts := happenings.halts(wording):
        found[".halts"] = Entry(".halts", "Stopping and pausing", "triggers", passages(**halts))
    for entry in found.values():
        if entry.chapter in ("triggers", "actions", "routines"):
            lines = (line for passage in entry.passages.values() for line in passage.lines)
            named = (found[key] for key in dict.fromkeys(_links(lines)))
            entry.terms = [one for one in named if _is_term(one)]
    return found


def _links(lines: Iterable[Line]) -> Iterator[str]:
    for line in lines:
        yield from (bit.link for bit in line.words if bit.link)
        yield from _links(line.below)


def _is_term(entry: Entry) -> bool:
    """A formula that takes no arguments, so that it says something by itself."""
    return entry.chapter == "formulas" and not entry.passages["given"].lines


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
