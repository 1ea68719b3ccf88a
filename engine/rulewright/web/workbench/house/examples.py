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
from rulewright.web.workbench.widgets import spoken

_MOST_CAUSES = 4
_EXPECTED = re.compile(r"Expected `(.+?)`(.*?) to be (.+), and it is (.+)\.")
_NEEDED = re.compile(r"(.+), and (?:no face was given|the faces given have run out)\.")


class Told(NamedTuple):
    name: str
    lines: list[str]
    """None where it passes."""


def own(result: ExampleResult) -> Told:
    return Told(result.name, [_ending(fault, "should be", "is") for fault in result.diagnostics])


def differing(old: ExampleResult, new: ExampleResult, changes: list[Data], uses: Uses) -> Told:
    lines = [_ending(fault, "was", "is now") for fault in new.diagnostics]
    pairs = (pair for pair in zip_longest(old.log, new.log) if _facts(pair[0]) != _facts(pair[1]))
    first = next(pairs, (None, None))
    # A log that is cut short lacks all the rest, and that is no difference of its own.
    is_cut = first[1] is None and any(fault.code == "dice-needed" for fault in new.diagnostics)
    for words, entry in zip(("Before", "Now"), () if is_cut else first, strict=False):
        if entry:
            lines.append(f"{words}, at {entry.time}: {plain(entry.text).rstrip('.')}.")
        elif any(first):
            lines.append(
                f"{words}, that did not happen." if first[1] else "Now it does not happen."
            )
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


def _facts(entry: Entry | None) -> object:
    """Without its wording, in which a figure may differ that has changed nothing."""
    return entry and (entry.at, entry.who, entry.kind, entry.cause, entry.details)


def _names_in(fault: Diagnostic) -> Iterator[str]:
    if expected := _EXPECTED.fullmatch(fault.message):
        yield from re.findall(r"\w+", expected[1])
    else:
        yield from re.findall(r"(?<=`)[\w ]+(?=`)|(?<= for )\w+", fault.message)


def _ending(fault: Diagnostic, was: str, now: str) -> str:
    if found := _EXPECTED.fullmatch(fault.message):
        return f"{spoken(found[1])}{found[2]} {was} {found[3]}, and {now} {found[4]}."
    if found := _NEEDED.fullmatch(fault.message):
        return f"There is a roll that the example does not count on. {plain(found[1])}."
    if fault.code == "dice-left-over":
        return "A roll that the example counts on is not made."
    return plain(fault.message)
