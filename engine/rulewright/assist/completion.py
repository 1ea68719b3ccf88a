"""What may be typed at the cursor in a file: keys, paths, names and values."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import assert_never

from rulewright.assist import options
from rulewright.assist.analysis import Analysis
from rulewright.assist.cursor import Cursor, find_cursor
from rulewright.assist.figures import complete_figure
from rulewright.assist.formulas import FormulaCompleter
from rulewright.assist.keys import characters, keys_at
from rulewright.assist.options import BEST, FITS, KEYWORD, OTHER
from rulewright.assist.probing import quietly
from rulewright.assist.recognising import is_rules, is_scenario, top_keys
from rulewright.assist.results import Completions, Option
from rulewright.assist.scopes import scope_at
from rulewright.assist.sites import PATHS, Known, Site, as_key, root_site
from rulewright.base.names import name_key
from rulewright.checking.formulas.names import TYPE_WORDS
from rulewright.loading.resolver import FORMAT, bundled, is_yaml
from rulewright.loading.yaml.nodes import Mapping
from rulewright.model.definitions import Action, Check, Table, Trigger
from rulewright.model.types import CHARACTER, FLAG, TEXT, Number, RowOf, Type, innermost, members
from rulewright.syntax.prefixes import Start

Offered = tuple[str, list[Option]]
"""What is typed so far, and what may stand in its place."""

_NAME = re.compile(r"[\w -]*")
_AFTER_NUMBER = re.compile(r".*[\d¼-¾] ?([^\d\s]*)", re.S)
_BEFORE_TYPE = re.compile(r"(?:list +of +)*(?:.*/)?", re.I)
_BEFORE_ITEM = re.compile(r"(?:\d+ *[x×*] +)?")


def complete(analysis: Analysis, text: str, offset: int) -> Completions:
    """`analysis` may be of an older text, since it gives only the names and their types."""
    typed, found = "", list[Option]()
    with quietly():
        if cursor := find_cursor(text, offset, analysis.files.limits):
            typed, found = _at(Known(analysis), cursor, text)
    # Quotes and folded lines can make the value differ from what is in the file.
    if not text.endswith(typed, 0, offset):
        return Completions(offset, "", [])
    return Completions(offset - len(typed), typed, options.in_order(found))


def _at(known: Known, cursor: Cursor, text: str) -> Offered:
    # A ruleset has a name, and puts its rules on the lines below.
    names_base = [getattr(key, "key", None) for key, _ in cursor.path] == ["rules"] and not (
        cursor.in_key or cursor.may_be_key or "name" in top_keys(text)
    )
    site = root_site(known, cursor.root, names_base or is_scenario(text))
    for key, node in cursor.path:
        holder = None if isinstance(key, int) else site.as_mapping()
        inner = site.item(key, node) if isinstance(key, int) else holder and holder.under(key, node)
        if inner is None:
            return "", []
        site = inner
    if site.key and site.key.key == "dice" and site.shape.role == "given":
        is_name = site.index is None and (cursor.in_key or cursor.may_be_key)
        suffix = ": " if cursor.may_be_key else ""
        return cursor.before, [one._replace(suffix=suffix) for one in characters(site) if is_name]
    typed, found = ("", []) if cursor.in_key else _value(site.as_value(), cursor)
    if (cursor.in_key or cursor.may_be_key) and (holder := site.as_mapping()):
        written = site.written.entries if isinstance(site.written, Mapping) else {}
        key_typed, keys = _key(holder, cursor, set(written if cursor.path else top_keys(text)))
        if not found:
            return key_typed, keys
        if key_typed == typed:
            is_step = site.shape.role == "steps"
            found += (key._replace(rank=KEYWORD) if is_step else key for key in keys)
    return typed, found


def _key(site: Site, cursor: Cursor, written: set[str]) -> Offered:
    colon = ": " if cursor.may_be_key else ""
    if site.shape.noun == "formula":
        return _formula(site, cursor, "_FORMULA", None)
    typed, holder = _along_path(site, cursor.before)
    found = []
    for option in keys_at(holder) if holder else ():
        inner = holder and holder.verb and holder.inside(as_key(option.label), None)
        if inner and inner.shape.has_keys:
            found.append(option)  # a path may go on, so what follows is left to the writer
        elif holder is not site or name_key(option.label) not in written:
            found.append(option._replace(suffix=colon))
    return typed, found


def _along_path(site: Site, before: str) -> tuple[str, Site | None]:
    """The last word of a path, and the place that those before it lead to."""
    way, dot, typed = before.rpartition(".")
    if not (site.verb and dot):
        return before, site
    holder = site.under(as_key(way), None)
    return typed, holder if holder and holder.shape.has_keys else None


def _value(site: Site, cursor: Cursor) -> Offered:
    shape, before = site.shape, cursor.before
    match shape.role:
        case "record" | "collection" | "open" | "commands" | "replacement":
            if shape.may_be_single and shape.item:
                return _value(replace(site, shape=shape.item), cursor)
            return "", []
        case "formula" | "condition" | "value" | "cell" | "amount":
            return _typed_formula(site, cursor)
        case "prose":
            return complete_figure(site, before)
        case "steps":
            return _formula(site, cursor, "_STEP", None)
        case "name":
            return before, [*_names(site)]
        case "word":
            usual = (str(FORMAT),) if shape.expects == "version" else ("yes", "no")
            return before, options.words(shape.words or usual, "keyword")
        case "type" | "key":
            typed = _BEFORE_TYPE.sub("", before, 1)
            return typed, [] if site.index is not None else [*_types(site)]
        case "file":
            return before, [*_files(site.known.analysis, before)]
        case "path":
            typed, holder = _along_path(replace(site, shape=PATHS), before)
            return typed, [*keys_at(holder)] if holder else []
        case "given":
            return _given(site, before, site.type)
    assert_never(shape.role)


def _formula(site: Site, cursor: Cursor, start: Start, wanted: Type | None) -> Offered:
    completer = FormulaCompleter(scope_at(site), site.known.type_of, site.shape.expects == "roll")
    return completer.complete(cursor.before, cursor.after, start, wanted)


def _typed_formula(site: Site, cursor: Cursor) -> Offered:
    shape, before, wanted = site.shape, cursor.before, site.type
    if shape.expects == "loop":
        return _formula(site, cursor, "_LOOP", None)
    if shape.expects == "check" and "(" not in before:
        names = site.known.context.model.names.values()
        return before, [options.definition(one) for one in names if isinstance(one, Check)]
    if innermost(wanted) == TEXT and site.key and site.key.key != "is":
        completer = FormulaCompleter(scope_at(site), site.known.type_of)
        return completer.in_text(before, cursor.after) if shape.role == "cell" else ("", [])
    is_constant = shape.role == "value" and site.key and site.key.key == "default"
    is_in_row = any(outer.shape.role == "given" for outer in site.lineage())
    if is_constant or is_in_row:
        return _given(site, before, wanted)
    typed, found = _formula(site, cursor, "_FORMULA", wanted)
    if shape.expects == "roll":
        found = [one._replace(rank=BEST) if isinstance(one.note, Check) else one for one in found]
    elif shape.role in ("cell", "amount") and wanted == FLAG and typed == before:
        found[:0] = options.yes_or_no()
    if _NAME.fullmatch(before) and members(innermost(wanted)):
        # As a whole value, a row or a choice is spelt as it is defined.
        whole = [*options.members(wanted)]
        if typed == before:
            return typed, [*whole, *(option for option in found if option.kind != "word")]
        if any(name_key(option.label).startswith(name_key(before)) for option in whole):
            return before, whole
    is_outcome = site.parent and site.parent.shape.noun == "outcome"
    if is_outcome and typed == before:
        found.append(Option("otherwise", "keyword", "for the last outcome", rank=FITS))
    return typed, found


def _given(site: Site, before: str, wanted: Type | None) -> Offered:
    kind = innermost(wanted)
    if isinstance(kind, Number):
        unit = _AFTER_NUMBER.fullmatch(before) if kind.unit.parts else None
        return (unit[1], [*options.units(site.known.context.model, kind)]) if unit else ("", [])
    if kind == FLAG:
        return before, options.yes_or_no()
    if kind == CHARACTER:
        return before, [*characters(site), options.NOBODY]
    return _BEFORE_ITEM.sub("", before, 1), [*options.members(kind)]


def _names(site: Site) -> Iterator[Option]:
    expects, owner = site.shape.expects, site.owner
    if expects == "character":
        yield from characters(site)
    elif expects == "row" and site.table:
        yield from options.members(RowOf(site.table))
    elif expects == "outcome" and isinstance(owner, Check):
        yield from options.outcomes(owner)
    for named in site.known.context.model.names.values():
        is_action = expects == "action" and isinstance(named, Action) and not named.hidden
        if is_action or (
            expects == "trigger" and isinstance(named, Trigger) and named is not owner
        ):
            yield options.definition(named, spelling=named.name)


def _types(site: Site) -> Iterator[Option]:
    model = site.known.context.model
    yield from options.words((*TYPE_WORDS[:-1], "character"), "type")
    yield Option("list of", "type", suffix=" ")
    for named in model.names.values():
        if isinstance(named, Table) and named.is_named:
            yield options.definition(named, FITS, spelling=named.name)
    yield from options.units(model, None, OTHER)


def _files(analysis: Analysis, typed: str) -> Iterator[Option]:
    """Bundled rulesets, and those in the folder that the path has reached."""
    files = analysis.files
    for name, address in bundled().items():
        if address.path and not is_scenario(address.path.read_text("utf-8")):
            yield Option(name, "file", "bundled", rank=FITS)
    way = typed[: typed.rfind("/") + 1] if typed.startswith(".") and "/" in typed else "./"
    with quietly(), suppress(OSError, ValueError):
        folder = files.path(os.path.join(os.path.dirname(analysis.file), way))
        drafts = (path.name for path in files.drafts if path.parent == folder)
        for name in sorted({*os.listdir(folder), *drafts}):
            with quietly():
                file = files.name(folder / name)
                if is_yaml(name) and file != analysis.file:
                    if is_rules(text := files.text(file)) and not is_scenario(text):
                        yield Option(way + name, "file")
                elif name[0] != "." and files.path(file).is_dir():
                    yield Option(f"{way}{name}/", "file", "folder", rank=OTHER)
