"""Says what differs in an example under a house rule, and why, in a GM's words."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from rulewright import Diagnostic, Entry, ExampleResult
from rulewright.api.descriptions import Data
from rulewright.api.text import name_key
from rulewright.edits.finding import Uses
from rulewright.edits.paths import split
from rulewright.web.workbench.house import labels
from rulewright.web.workbench.house.labels import plain
from rulewright.web.workbench.spelling import spoken

_MOST_CAUSES = 4
_DICE = ("dice-needed", "dice-left-over")
_EXPECTED = re.compile(r"Expected `(.+?)`(.*?) to be (.+), and it is (.+)\.")
_NEEDED = re.compile(r"(.+), and (?:no face was given|the faces given have run out)\.")


class Told(NamedTuple):
    name: str
    lines: list[str]
    """Empty where it passes."""


def own(result: ExampleResult) -> Told:
    return Told(result.name, [_ending(fault, "should be", "is") for fault in result.diagnostics])


def differing(old: ExampleResult, new: ExampleResult, changes: list[Data], uses: Uses) -> Told:
    pairs = (pair for pair in zip_longest(old.log, new.log) if _facts(pair[0]) != _facts(pair[1]))
    first = next(pairs, (None, None))
    # A log that is cut short lacks all the rest, and that is no difference of its own.
    is_cut = first[1] is None and any(fault.code == "dice-needed" for fault in new.diagnostics)
    lines = [] if is_cut else _departure(*first)
    # Once the play has gone another way, it is no news that the example's dice do not fit.
    faults = [fault for fault in new.diagnostics if not (lines and fault.code in _DICE)]
    lines += [_ending(fault, "was", "is now") for fault in faults]
    involved = [entry.cause or entry.details.get("name", "") for entry in first if entry]
    involved += [name for fault in new.diagnostics for name in _names_in(fault)]
    behind = uses.behind(uses.named_in(" ".join(map(name_key, involved))))
    names = {name_key(name) for name in (*involved, *(one.name for one in behind))}
    paths = [split(change["path"]) for change in changes]
    causes = [labels.title(path) for path in paths if name_key(path[0]) in names or not paths[1:]]
    if causes:
        more = " and more" if causes[_MOST_CAUSES:] else ""
        lines.append(f"It depends on what you changed: {'; '.join(causes[:_MOST_CAUSES])}{more}.")
    return Told(new.name, lines or ["It now ends as it is written."])


def _facts(entry: Entry | None) -> tuple[object, ...]:
    """Without its wording, in which a figure may differ that has changed nothing."""
    return (entry.at, entry.who, entry.kind, entry.cause, entry.details) if entry else ()


def _departure(old: Entry | None, new: Entry | None) -> list[str]:
    """The first entries in which two logs differ."""

    def words(entry: Entry) -> str:
        return plain(entry.text).rstrip(".")

    if old and new and _facts(old)[1:] == _facts(new)[1:]:
        what = spoken(new.cause) if new.cause else f"“{words(new)}”"
        return [f"{what} came at {old.time}, and now comes at {new.time}."]
    if old and new:
        return [f"Before, at {old.time}: {words(old)}.", f"Now, at {new.time}: {words(new)}."]
    if old:
        return [f"This no longer happens, at {old.time}: {words(old)}."]
    return [f"This now happens too, at {new.time}: {words(new)}."] if new else []


def _names_in(fault: Diagnostic) -> Iterator[str]:
    if expected := _EXPECTED.fullmatch(fault.message):
        yield from re.findall(r"\w+", expected[1])
    else:
        yield from re.findall(r"(?<=`)[\w ]+(?=`)|(?<= for )\w+", fault.message)


def _ending(fault: Diagnostic, was: str, now: str) -> str:
    if found := _EXPECTED.fullmatch(fault.message):
        subject = spoken(found[1]) if found[1].isidentifier() else f"The value of “{found[1]}”"
        return f"{subject}{found[2]} {was} {found[3]}, and {now} {found[4]}."
    if found := _NEEDED.fullmatch(fault.message):
        return f"There is a roll that the example does not count on. {plain(found[1])}."
    if fault.code == "dice-left-over":
        return "A roll that the example counts on is not made."
    return plain(fault.message)
