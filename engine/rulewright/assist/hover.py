"""Says what the thing under the cursor is."""

from collections.abc import Iterator
from typing import assert_never

from rulewright.api.rules import Rules, value_to_show
from rulewright.api.text import as_typed
from rulewright.api.values import to_text
from rulewright.assist import options
from rulewright.assist.analysis import Analysis
from rulewright.assist.index import Index, name_of
from rulewright.assist.results import Hover, Location
from rulewright.base.errors import MissingInputError, RulewrightError
from rulewright.base.names import listing, name_key
from rulewright.checking.symbols import Keyword, Referent, Word
from rulewright.loading.book import Definition
from rulewright.loading.house.paths import shape_of
from rulewright.loading.house.previous import as_data
from rulewright.loading.shapes import PROSE
from rulewright.loading.yaml.nodes import NOTES, Before, Mapping, Node, Pair, long_form
from rulewright.model.definitions import Column, Named, Outcome, Rule, Table, Value
from rulewright.model.display import shown
from rulewright.model.expressions import Variable
from rulewright.model.functions import Function
from rulewright.model.types import UNKNOWN, Number, Row, Type, described, type_name
from rulewright.syntax import tree
from rulewright.values.units import Unit

_LONGEST_PART = 400


def hover(index: Index, whole: Analysis, offset: int) -> Hover | None:
    """`whole` is of the file as it is typed. The index may be of a repaired one."""
    analysis = index.analysis
    if found := index.at(offset):
        return _about(index, whole, analysis.locate(found.span), found.referent)
    if base := index.file_at(offset):
        name, root = base[0], base[1].root
        text = analysis.checked.texts.note(root, "text")
        return Hover(analysis.locate(name.span), root.text("title") or name.text, notes=_some(text))
    if (site := index.key_at(offset)) and site.key and site.parent:
        if site.key.key not in site.parent.shape.fields:
            return None
        now = _written(index, site.former[-1]) if site.verb and site.former else ""
        return Hover(analysis.locate(site.key.span), site.key.text, now, (site.shape.about,))
    guessed = index.guess(whole.text, offset)
    return _about(index, whole, *guessed) if guessed else _part(index, offset)


def _part(index: Index, offset: int) -> Hover | None:
    """The type of the smallest part of a formula, or what `previous` stands for."""
    analysis = index.analysis
    for symbols in (analysis.checked.symbols, analysis.loader.symbols):
        if not (part := analysis.document and symbols.part_at(analysis.document.source, offset)):
            continue
        node, kind = part
        at = analysis.locate(node.span)
        if isinstance(node, tree.Previous) and (old := symbols.previous.get(node)):
            if isinstance(old, Before):
                return Hover(at, "previous", _written(index, old.node))
            return Hover(at, "previous", shown(old.value, old.type))
        if kind is not UNKNOWN:
            return Hover(at, _clipped(node.span.text) + _typed(kind))
    return None


def _about(index: Index, whole: Analysis, at: Location, referent: Referent) -> Hover:
    name, checked = name_of(referent), index.analysis.checked
    match referent:
        case Named():
            return _named(index, whole, at, referent)
        case Variable():
            default = referent.default
            value = default and default.type is not UNKNOWN and shown(default.value, default.type)
            notes = (f"By default: {value}",) if value else ()
            return Hover(at, name + _typed(referent.type), notes=notes)
        case Row():
            cells = checked.symbols.cells.get(referent, {})
            lines = (f"{key}: {_written(index, cell)}" for key, cell in cells.items())
            return Hover(at, f"row {name}", "\n".join(lines), _notes(referent))
        case Word():
            return Hover(at, name, notes=(f"This is {described(referent.choice)}.",))
        case Unit():
            own = checked.book.units.get(name_key(name))
            measures = f"This measures {described(Number(referent))}."
            if own is None:
                return Hover(at, f"unit {name}", notes=(measures,))
            text = long_form(own.body, "is").text("text")
            return Hover(at, f"unit {name}", _parts(index, own), (*_some(text), measures))
        case Function():
            return Hover(at, f"function {name}", "\n".join(_forms(referent)))
        case Keyword():
            return Hover(at, name, notes=("This is built in.",))
    assert_never(referent)


def _named(index: Index, whole: Analysis, at: Location, named: Named) -> Hover:
    book, key = index.analysis.checked.book, name_key(named.name)
    definition = book.definitions.get(key)
    kind = index.known.type_of(named) if isinstance(named, Value) else None
    kind = named.type if isinstance(named, Column) else kind
    noun = "" if named.kind == "broken" else named.kind
    title = f"{noun} {named.name}{options.signature(named)}{_typed(kind)}".strip()
    notes = [*_notes(named)]
    if definition is None or definition.name.span != named.span or isinstance(named, Column):
        test = named.condition if isinstance(named, Outcome) else None
        return Hover(at, title, test.span.text if test else "", tuple(notes))
    if isinstance(named, Value) and (value := _default(whole, named)):
        notes.append(value)
    if by := dict.fromkeys(one.by.name for one in book.alterations if one.path[0] == key):
        notes.append(f"Altered by {listing(by)}.")
    if isinstance(named, Table) and named.is_named and named.named:
        notes.append(f"Rows: {listing([row.name for row in named.rows])}.")
    return Hover(at, title, _parts(index, definition), tuple(notes))


def _some(text: str | None) -> tuple[str, ...]:
    return (text,) if text else ()


def _notes(thing: Named | Row) -> tuple[str, ...]:
    return *_some(thing.text), *_some(thing.ruling and f"Ruling: {thing.ruling}")


def _typed(kind: Type | None) -> str:
    return f": {type_name(kind)}" if kind and kind is not UNKNOWN else ""


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_PART else text[:_LONGEST_PART] + "…"


def _written(index: Index, node: Node | None) -> str:
    data = as_data(_without_notes(node), index.analysis.checked.model.bare)
    return "" if data is None else _clipped(as_typed(data))


def _without_notes(node: Node | None) -> Node | None:
    if not isinstance(node, Mapping):
        return node
    bare = Mapping(node.span)
    for name, value in node:
        if name.key not in NOTES:
            bare.entries[name.key] = Pair(name, _without_notes(value) or value)
    return bare


def _parts(index: Index, definition: Definition) -> str:
    """Its keys, but for notes, and for rows and levels, of which there may be many."""
    shape = shape_of(definition)
    lines = []
    for name, node in long_form(definition.body, shape.short or ""):
        part = shape.fields.get(name.key)
        is_long = part is None or part.collects("row") or part.collects("level")
        if is_long or name.key in (*PROSE, "type"):
            continue
        if part and part.has_keys and isinstance(node, Mapping) and len(node.entries) > 1:
            lines.append(f"{name.key}:")
            lines += (f"  {key.text}: {_written(index, value)}" for key, value in node)
        elif text := _written(index, node):
            lines.append(f"{name.key}: {text}")
    return "\n".join(lines)


def _default(whole: Analysis, named: Value) -> str | None:
    """Rules with an error cannot be run, so it comes from the rest of them."""
    if (isinstance(named, Rule) and named.parameters) or not (analysis := whole.playable):
        return None
    value = analysis.checked.model.names.get(name_key(named.name))
    if not isinstance(value, Value) or (value.final or value).random:
        return None
    lead = "By default" if analysis is whole else "By default, leaving out what has errors"
    try:
        result = value_to_show(Rules(analysis.checked, (), ()), value.name, {}, None)
    except MissingInputError as error:
        return f"It has no value until {listing(error.inputs[:1])} is given."
    except RulewrightError as error:
        return f"{lead}: it fails. {error.message}"
    return f"{lead}: {_clipped(to_text(result))}"


def _forms(function: Function) -> Iterator[str]:
    for form in function.forms:
        given = form.usage.split(", ")
        words = form.words.format(*given, all=" and ".join(given))
        yield f"{function.name}({form.usage})  # {words}"
