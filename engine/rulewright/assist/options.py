"""Words each kind of name as an option, and ranks it by how well it fits."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from rulewright.api.text import as_typed
from rulewright.assist.probing import type_of
from rulewright.assist.results import Kind, Option
from rulewright.base.names import name_key
from rulewright.checking.formulas.names import in_formula, parameter_list
from rulewright.loading.book import Book
from rulewright.loading.house.previous import as_data
from rulewright.loading.yaml.nodes import Node, Scalar
from rulewright.model import types
from rulewright.model.definitions import Action, Check, Named, Rule, Table, Value
from rulewright.model.model import Model
from rulewright.model.types import UNKNOWN, Choice, ListOf, Number, RowOf, Type, type_name
from rulewright.values.unit_table import SECOND

BEST, FITS, NEAR, OTHER, FUNCTION, KEYWORD = range(6)
_LONGEST_DETAIL = 60

NOBODY = Option("nobody", "keyword", "character", rank=FITS)

Typer: TypeAlias = Callable[[Value], Type]

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("input", "state", "track", "effect", "built-in"), "value"),
    **dict.fromkeys(("check", "action"), "action"),
    **{"rule": "rule", "table": "table", "column": "column", "trigger": "trigger"},
    **{"unit": "unit", "outcome": "word", "row": "word", "parameter": "local"},
}


def kind_of(noun: str) -> Kind:
    return _KINDS.get(noun, "key")


def fits(kind: Type | None, wanted: Type | None) -> bool:
    """By names where that must do, since the two may come from different checks."""
    if kind is None or wanted is None or kind is UNKNOWN:
        return False
    if isinstance(wanted, ListOf):
        if isinstance(kind, ListOf) and wanted.item is None:
            return True
        return fits(kind.item if isinstance(kind, ListOf) else kind, wanted.item)
    if isinstance(kind, Number) and isinstance(wanted, Number):
        return kind.unit.matches(wanted.unit)
    return kind == wanted or type_name(kind) == type_name(wanted)


def value_type(named: Named, typer: Typer = type_of) -> Type | None:
    """What a formula gets by naming or calling it."""
    if isinstance(named, Value):
        return typer(named)
    if not isinstance(named, Table):
        return None
    if named.single and named.columns:
        return named.columns["value"].type
    return ListOf(RowOf(named)) if named.is_named else RowOf(named)


def signature(named: Named) -> str:
    """Its parameters in brackets, if it is called."""
    if isinstance(named, Table) and not named.is_named:
        return f"({parameter_list(named.keys)})"
    given = named.parameters if isinstance(named, Rule | Check | Action) else []
    return f"({parameter_list(given)})" if given or isinstance(named, Action) else ""


def definition(
    named: Named, rank: int = BEST, typer: Typer = type_of, spelling: str = ""
) -> Option:
    kind = None if isinstance(named, Table) and not named.single else value_type(named, typer)
    detail = named.kind + signature(named)
    detail += f": {type_name(kind)}" if kind and kind is not UNKNOWN else ""
    label = spelling or in_formula(named.name)
    return Option(label, kind_of(named.kind), detail, named, rank=rank)


def words(labels: Iterable[str], kind: Kind, detail: str = "", rank: int = BEST) -> list[Option]:
    return [Option(label, kind, detail, rank=rank) for label in labels]


def yes_or_no(rank: int = BEST) -> list[Option]:
    return words(("yes", "no"), "keyword", "flag", rank)


def outcomes(check: Check) -> list[Option]:
    return words((one.name for one in check.outcomes.values()), "word", "outcome")


def members(wanted: Type | None, spelt: Callable[[str], str] = str) -> Iterator[Option]:
    """The rows, or the words of a choice."""
    kind = types.innermost(wanted)
    if isinstance(kind, Choice):
        yield from words(map(spelt, kind.words.values()), "word", "choice")
    elif isinstance(kind, RowOf):
        for row in kind.table.named.values():
            yield Option(spelt(row.name), "word", f"row of {kind.table.name}", row)


def columns(
    table: Table, wanted: Type | None, spelt: Callable[[str], str] = str
) -> Iterator[Option]:
    for column in table.columns.values():
        rank = BEST if wanted is None or fits(column.type, wanted) else NEAR
        detail = f"column: {type_name(column.type)}"
        yield Option(spelt(column.name), "column", detail, column, rank=rank)


def units(model: Model, wanted: Type | None, rank: int = BEST) -> Iterator[Option]:
    """Those of the kind that is wanted, if any is."""
    kind = types.innermost(wanted)
    unit = kind.unit if isinstance(kind, Number) and kind.unit.parts else None
    every = {
        found.name: found for name in model.units.spellings() if (found := model.units.get(name))
    }
    if unit:
        every.setdefault(unit.name, unit)
    # The place's own unit leads, but for a time, which is kept in seconds.
    own = unit.name if unit and unit != SECOND else None
    for name in sorted(every, key=lambda one: (one != own, every[one].dimension, every[one].size)):
        other = every[name]
        if unit is None or (
            other.dimension == unit.dimension and (other.is_reading or not unit.is_reading)
        ):
            yield Option(name, "unit", types.described(Number(other)), rank=rank)


def own_units(book: Book) -> list[Option]:
    return words((unit.name.text for unit in book.units.values()), "unit")


def as_written(node: Node | None) -> str:
    """A single value, as an option's detail."""
    text = as_typed(as_data(node, {})) if isinstance(node, Scalar) else ""
    return text if len(text) <= _LONGEST_DETAIL else text[:_LONGEST_DETAIL] + "…"


def in_order(options: Iterable[Option]) -> list[Option]:
    """Of two that are spelt alike, the better one hides the other."""
    first: dict[tuple[str, str], Option] = {}
    for option in sorted(options, key=lambda option: option.rank):
        first.setdefault((name_key(option.label), option.suffix), option)
    return list(first.values())
