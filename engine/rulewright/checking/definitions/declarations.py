"""The small things that definitions declare: types, parameters, constants and yes-or-no fields."""

import re
from typing import Any

from rulewright.base.errors import AlreadyReportedError, RulesError
from rulewright.base.names import may_suggest, nearest, tidy
from rulewright.base.offers import did_you_mean, offer
from rulewright.base.spans import Source
from rulewright.checking.context import Constant, Context, unknown
from rulewright.checking.formulas.names import TYPE_WORDS, look_up, refuse_reserved
from rulewright.checking.formulas.scope import Scope
from rulewright.checking.symbols import Keyword, Word
from rulewright.given.values import Givens
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar, items_of, long_form, scalar
from rulewright.model import types
from rulewright.model.definitions import Action, Check, Rule, Slot, Table
from rulewright.model.display import a_kind, shown
from rulewright.model.expressions import Const, Variable
from rulewright.model.types import (
    CHARACTER,
    FLAG,
    INTEGER,
    NUMBER,
    TEXT,
    UNKNOWN,
    ListOf,
    Number,
    RowOf,
    Type,
)

_SIMPLE: dict[str, Type] = {"flag": FLAG, "integer": INTEGER, "number": NUMBER, "text": TEXT}
_OTHER_WORDS = {
    **dict.fromkeys(("bool", "boolean", "yes/no"), "flag"),
    **dict.fromkeys(("int", "whole_number"), "integer"),
    **dict.fromkeys(("float", "decimal", "fraction", "percent", "%"), "number"),
    **dict.fromkeys(("str", "string"), "text"),
    **{"list": "list of text", "time": "h", "duration": "h", "temperature": "°C", "weight": "lb"},
    **{"time_of_day": "h", "party": "list of character"},
    **dict.fromkeys(("player", "person", "pc", "member"), "character"),
}
_LIST_OF = re.compile(r"\s*list[\s_]+of[\s_]+", re.I)
ROUNDING_WORDS = {"down": "floor", "up": "ceil", "nearest": "round"}


def read_type(context: Context, node: Node) -> Type:
    with context.findings.collecting():
        return _type(context, node, 0)
    return UNKNOWN


def _type(context: Context, node: Node, depth: int) -> Type:
    model = context.model
    if isinstance(node, Items):
        return _choice(context, [scalar(word, "a word") for word in items_of(node)], node)
    word = scalar(node, "a type")
    text = tidy(word.text).rstrip()
    if depth > model.limits.nesting:
        raise model.limits._passed("nesting", word.span)
    if prefix := _LIST_OF.match(text):
        return ListOf(_type(context, word.word(prefix.end(), len(text)), depth + 1))
    if text.startswith("[") and text.endswith("]"):
        found = re.finditer(r"[^\s,\[\]](?:[^,\[\]]*[^\s,\[\]])?", text)
        return _choice(context, [word.word(*part.span()) for part in found], word)
    if word.key in _SIMPLE:
        context.symbols.names[word] = Keyword(word.key)
        return _SIMPLE[word.key]
    # Tables first: one that is wrongly named as a unit then draws a single error.
    table = look_up(context, word)
    if isinstance(table, Table) and table.is_named:
        return RowOf(table)
    unit = model.units.parse(text.strip())
    if word.key == "character" and not (
        unit and context.book.hides_word(context.symbols.units.get(unit, word.span), word.span)
    ):
        context.symbols.names[word] = Keyword(word.key)
        return CHARACTER
    if unit:
        context.symbols.names[word] = unit
        return Number(unit)
    if table and (table.kind == "broken" or (isinstance(table, Table) and table.damaged)):
        raise AlreadyReportedError
    raise _not_a_type(context, word)


def _not_a_type(context: Context, word: Scalar) -> RulesError:
    model = context.model
    tables = (named for named in model.names.values() if isinstance(named, Table))
    own = (table.name for table in tables if table.is_named)
    built_in = *TYPE_WORDS[:-1], "character"
    options = [*built_in, *own, *model.units.spellings()] if may_suggest() else []
    hint = "A type is `flag`, `integer`, `number`, `text`, a unit, a table or a list of words."
    if re.match(r"\s*([-+]?\.?\d|(yes|no|true|false)\s*$)", tidy(word.text), re.I):
        hint = "A value goes under `default` (or `start`, for state), beside the `type`."
    elif word.key.startswith("shared_"):
        hint = offer("Write `{}`.", f"{{type: {word.text[7:].strip()}, shared: yes}}")
    elif taken := re.fullmatch(r"(\w{1,60}) (?:from|in) (\w{1,60})", word.text):
        hint = offer("Write `{}`.", f"{{type: {taken[1]}, from: {taken[2]}}}")
    elif word.key == "state":
        hint = "A column of state has a type too, as in `{type: flag, state: yes}`."
    elif "," in word.text:
        hint = f"A choice goes in square brackets: `[{word.span.text[:80]}]`."
    elif close := _OTHER_WORDS.get(word.key) or nearest(word.text, options):
        hint = did_you_mean(close)
    elif other := model.names.get(word.key):
        hint = f"It is {a_kind(other)}. Only a table of named rows can be a type."
        if (
            isinstance(other, Slot)
            and isinstance(held := other.type, ListOf)
            and isinstance(held.item, RowOf)
        ):
            hint = offer(
                "For an item, write `{}`.", f"{{type: {held.item.table.name}, from: {word.text}}}"
            )
    return RulesError("unknown-type", f"`{word.text}` is not a type.", word.span, hint)


def _choice(context: Context, words: list[Scalar], node: Node) -> Type:
    spelled: dict[str, str] = {}
    for word in words:
        if word.key in spelled:
            raise RulesError("repeated-key", f"`{word.text}` stands here twice.", word.span)
        spelled[word.key] = word.text.strip()
    if not spelled:
        raise RulesError("empty-value", "A choice needs at least one word.", node.span)
    context.model.words.update(spelled)
    kind = types.choice(spelled)
    for word in words:
        context.symbols.names[word] = Word(kind, word.key)
    return kind


def table_type(context: Context, node: Node) -> Type:
    """The type of a table's column or key."""
    kind = read_type(context, node)
    if types.innermost(kind) != CHARACTER:
        return kind
    message = "A table is the same in every game, so it cannot hold a character."
    context.findings.error("wrong-type", message, node.span, "Keep a character in `state`.")
    return UNKNOWN


def text_or_formula(
    scope: Scope, node: Node, kind: Type, declared_in: Source | None, default: Any = None
) -> Any:
    """A value in a place whose type is declared, where text stands for itself."""
    if types.innermost(kind) == TEXT:
        _record_texts(scope.context, node)
        with scope.context.findings.collecting():
            spliced = Items(items_of(node), node.span) if isinstance(kind, ListOf) else node
            value = Givens(scope.context.model).read(spliced, kind, scope.owner)
            return Const(kind, node.span, value)
        return unknown(node.span)
    return scope.place(node, kind, declared_in, default)


def _record_texts(context: Context, node: Node) -> None:
    if isinstance(node, Scalar):
        context.symbols.templates[node] = [node.text]
    for item in items_of(node):
        if item is not node:
            _record_texts(context, item)


def constant(
    scope: Scope,
    node: Node,
    kind: Type,
    declared_in: Source,
    what: str,
    hint: str = "Write the value itself, or use a rule.",
) -> Const:
    context = scope.context
    context.constant = need = Constant(what, hint)
    expr = text_or_formula(scope, node, kind, declared_in)
    context.constant = None
    if isinstance(expr, Const):
        return expr
    if expr.type is not UNKNOWN:
        context.findings.add(need.unmet(node.span))
    return unknown(node.span)


def bound_fields(context: Context, body: Mapping, kind: Type) -> list[Node | None]:
    """`min` and `max`, which only a number can have."""
    for key in ("min", "max"):
        if key in body and not isinstance(kind, Number):
            if kind is not UNKNOWN:
                message = f"Only a number can have a `{key}`, and this is {types.described(kind)}."
                context.findings.error("wrong-type", message, body.place(key))
            return [None, None]
    return [body.get("min"), body.get("max")]


def check_bounds(context: Context, kind: Type, low: Any, high: Any, value: Any = None) -> None:
    """Bounds that are constants must be in order, and hold a default that is one."""
    low, high, value = (
        expr if isinstance(expr, Const) and expr.type is not UNKNOWN else None
        for expr in (low, high, value)
    )
    if low and high and low.value > high.value:
        message = f"`min` is above `max`, which is {shown(high.value, kind)}."
        context.findings.error("crossed-bounds", message, low.span)
    elif value and ((low and value.value < low.value) or (high and value.value > high.value)):
        message = f"The default, {shown(value.value, kind)}, lies outside `min` and `max`."
        context.findings.error("out-of-bounds", message, value.span)


def declare_parameters(context: Context, owner: Rule | Check | Action, body: Mapping) -> None:
    scope = Scope(context, owner.name)
    for name, node in body.within("given"):
        fields = long_form(node, "type")
        with context.findings.collecting():
            refuse_reserved(name.text, name.span, local=True)
        kind, source = read_type(context, fields["type"]), fields["type"].span.source
        variable = context.symbols.names[name] = Variable(name.text, kind, name.span)
        if "from" in fields and not isinstance(owner, Action):
            message = "Only an action's parameter can have `from`."
            context.findings.error("unknown-key", message, fields.place("from"), "Take it away.")
        if default := fields.get("default"):
            variable.default = constant(scope, default, kind, source, "A default")
        variable.low, variable.high = (
            constant(scope, bound, kind, source, "A parameter's bound") if bound else None
            for bound in bound_fields(context, fields, kind)
        )
        check_bounds(context, kind, variable.low, variable.high, variable.default)
        owner.parameters.append(variable)


def yes_or_no(context: Context, body: Mapping, key: str) -> bool:
    if key in body:
        with context.findings.collecting():
            return bool(Givens(context.model).read(body[key], FLAG, key))
    return False


def rounding(body: Mapping) -> str | None:
    return ROUNDING_WORDS.get((body.text("round") or "").lower())
