"""The figures that a note names in braces."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rulewright.assist import options
from rulewright.assist.options import BEST, FITS, OTHER
from rulewright.assist.results import Option
from rulewright.assist.sites import PATHS, Site, as_key
from rulewright.loading.shapes import PROSE
from rulewright.loading.yaml.nodes import Scalar
from rulewright.model.definitions import Rule
from rulewright.model.prose import BRACES

_OPEN_BRACE = re.compile(r"(?<!\{)\{[-− ]*([^{}:\n]{0,200})\Z")


def _starts(note: Site) -> list[Site]:
    """A path starts from the top, or else from what the note is about."""
    top, holder = Site(note.known, PATHS, None, verb="change"), note.parent
    return [top, replace(holder, verb="change")] if holder and holder.parent else [top]


def named_in_note(site: Site) -> Iterator[Site]:
    """The place under each word of each path."""
    note = site.written
    if not (site.is_note and isinstance(note, Scalar)):
        return
    for found in BRACES.finditer(note.text):
        written = found[1].lstrip("-− ")
        start = found.end(1) - len(written)
        path = note.word(start, start + len(written.rstrip()))
        if origin := next((one for one in _starts(site) if one.under(path, None)), None):
            yield from origin.follow(path, None)


def complete_figure(site: Site, before: str) -> tuple[str, list[Option]]:
    if not (site.is_note and (inside := _OPEN_BRACE.search(before))):
        return "", []
    way, dot, typed = inside[1].rpartition(".")
    if dot:
        ends = (start.under(as_key(way), None) for start in _starts(site))
        return typed, [*_parts(end, BEST)] if (end := next(filter(None, ends), None)) else []
    found = [option for holder in _starts(site)[1:] for option in _parts(holder, FITS)]
    for named in site.known.context.model.names.values():
        rule = (named.final or named) if isinstance(named, Rule) else None
        is_fixed = rule and not (rule.slots or rule.random or options.signature(named))
        found.append(options.definition(named, BEST if is_fixed else OTHER, site.known.type_of))
    return typed, [*found, Option("units", "key", rank=OTHER)]


def _parts(site: Site, rank: int) -> Iterator[Option]:
    if site.shape.collects("definition"):
        yield from options.own_units(site.known.context.book)
    for name, value in site.held:
        if name.key not in PROSE:
            yield Option(name.text, "key", options.as_written(value), rank=rank)
