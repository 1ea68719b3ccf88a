"""What a name in a formula stands for: a local, a row or choice, or a definition."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from rulewright.base.errors import AlreadyReportedError, RulesError
from rulewright.base.names import may_suggest, name_key, nearest, suggest
from rulewright.base.offers import did_you_mean, offer, offering
from rulewright.base.spans import Span
from rulewright.checking import work
from rulewright.checking.context import Context
from rulewright.checking.formulas import list_hints
from rulewright.checking.formulas.arithmetic import Hint, for_items
from rulewright.checking.symbols import Keyword, Word
from rulewright.given.values import Givens, suggest_member
from rulewright.loading.yaml.nodes import Mapping, Scalar, is_previous
from rulewright.model import types
from rulewright.model.definitions import Named, Rule, Slot, Table, Trigger, Value
from rulewright.model.display import a_kind
from rulewright.model.expressions import Const, Expr, Local, Variable
from rulewright.model.functions import FUNCTIONS, RESERVED
from rulewright.model.items import Item
from rulewright.model.kinds import Kind
from rulewright.model.types import (
    CHARACTER,
    FLAG,
    NOBODY,
    TEXT,
    UNKNOWN,
    Choice,
    ListOf,
    Number,
    RowOf,
    Type,
)
from rulewright.model.words import WORDS
from rulewright.syntax import tree
from rulewright.syntax.lexer import KEYWORDS, is_dice, is_name

if TYPE_CHECKING:
    from rulewright.checking.formulas.scope import Scope

TYPE_WORDS = ("flag", "integer", "number", "text", "list")
_BUILT_IN_NAMES = {
    **dict.fromkeys(("everyone", "everybody", "characters", "players", "group"), "party"),
    **dict.fromkeys(("self", "myself"), "me"),
    **dict.fromkeys(("none", "noone", "no_one", "null"), "nobody"),
    **dict.fromkeys(("time", "clock", "hour"), "time_of_day"),
    **{"day": "today", "elapsed": "now", "noon": "12:00", "midday": "12:00", "midnight": "0:00"},
}
_FRACTIONS = {"half": "1/2", "halved": "1/2", "double": "2", "doubled": "2", "twice": "2"}


def refuse_reserved(name: str, span: Span, *, local: bool = False) -> None:
    """A local may be called as a function or a type is, since it can be mistaken for neither."""
    key = name_key(name)
    taken = None
    if key in KEYWORDS:
        taken = "a word of the language"
    elif is_dice(key):
        taken = "dice"
    elif not local and key in (*RESERVED, *TYPE_WORDS):
        taken = "a function" if key in RESERVED else "a type"
    if taken:
        message = f"`{name}` is {taken}, so nothing else can be called that."
        raise RulesError("reserved-name", message, span, "Choose another name.")
    if not is_name(key):
        hint = "Start with a letter, and use only letters, digits, spaces, `-` and `_`."
        if "." in name:
            hint = "To alter a part of another ruleset's definition, put this under `change`."
        raise RulesError("bad-name", f"`{name}` cannot be a name.", span, hint)


def in_formula(name: str) -> str:
    """A name as a formula spells it."""
    joined = "_".join(name.replace("-", " ").split())
    return joined if is_name(joined) and name_key(joined) not in KEYWORDS else f'"{name}"'


def parameter_list(parameters: Sequence[Variable]) -> str:
    return ", ".join(in_formula(parameter.name) for parameter in parameters)


def look_up(context: Context, name: tree.Name | Scalar) -> Named | None:
    """The definition of that name, which is recorded even if it cannot stand here."""
    found = context.model.names.get(name.key)
    is_word = name.key in WORDS or name.key in FUNCTIONS or name.key in ("nobody", "character")
    if is_word and not (found and context.book.hides_word(found.span, name.span)):
        found = WORDS.get(name.key)
    if found:
        context.symbols.names[name] = found
    return found


def defined(context: Context, name: tree.Name | Scalar, *kinds: Kind, what: str = "") -> Named:
    """The definition of that name, which must be of one of these kinds."""
    model, found, what = context.model, look_up(context, name), what or " or ".join(kinds)
    if found is None:
        options = (in_formula(named.name) for named in model.names.values() if named.kind in kinds)
        message = f"There is no {what} called `{name.text}`."
        raise RulesError("unknown-name", message, name.span, suggest(name.text, options))
    if found.kind == "broken":
        raise AlreadyReportedError
    if found.kind not in kinds:
        article = "an" if what[0] in "aeiou" else "a"
        message = f"`{found.name}` is {a_kind(found)}, and {article} {what} is needed here."
        raise RulesError("wrong-kind", message, name.span, _instead(found, what))
    return found


def _instead(found: Named, wanted: str) -> str | None:
    """What a step that names the wrong kind of thing was probably meant to do."""
    name = in_formula(found.name)
    if isinstance(found, Slot) and found.kind != "input" and wanted in ("action", "trigger"):
        value = ("yes" if wanted == "action" else "no") if found.type == FLAG else "0"
        # After `reset`, more than the name would have to go.
        step = f"{name} = {value}"
        return offering(f"To change it, write `{step}`.", [step] if wanted == "action" else [])
    if isinstance(found, Table) and not found.is_named and wanted == "action":
        return f"Write `let row = {name}(…)`, and use `row` in the steps that follow."
    if found.kind == "check" and wanted == "action":
        return f"Write `check: {name}(…)`, and under `then` the steps for each outcome."
    return None


def member(context: Context, name: tree.Name | tree.String | Scalar, hint: Hint) -> Const | None:
    """The row or the choice's word that the name is, where one of those is expected."""
    kind = for_items(hint)
    key = name_key(name.content.text) if isinstance(name, tree.String) else name.key
    if isinstance(kind, Choice) and key in kind.words:
        context.symbols.names[name] = Word(kind, key)
        return Const(kind, name.span, key)
    if isinstance(kind, RowOf) and key in kind.table.named:
        row = context.symbols.names[name] = kind.table.named[key]
        return Const(kind, name.span, row)
    return None


def whole_word(scope: "Scope", node: Scalar, wanted: Type) -> Const | None:
    """A YAML value that is a row or a choice as it stands, spaces and hyphens included."""
    if node.key in scope.local or (node.before and is_previous(node)):
        return None
    name = tree.Name(node.span, node.text, node.key)
    if found := member(scope.context, name, wanted):
        scope.context.symbols.formulas[node] = name
        scope.context.symbols.types[name] = found.type
        return found
    words = node.text.replace("-", " ").lower().split()
    several = len(words) > 1 and all(is_name(word) and word not in KEYWORDS for word in words)
    if several and types.members(wanted) and node.key not in scope.context.model.names:
        raise no_member(node.text, node.span, wanted)
    return None


def no_member(text: str, span: Span, kind: Type) -> Exception:
    if isinstance(kind, RowOf) and kind.table.damaged:
        return AlreadyReportedError()
    message = f"`{text}` is not {types.described(kind)}."
    return RulesError("unknown-name", message, span, suggest_member(text, kind))


def inline_row(scope: "Scope", node: Mapping, kind: RowOf) -> Const:
    is_item = kind.table.has_state and "is" in node
    row = Item(types.Row("", node.span), ()) if is_item else types.InlineRow("", node.span)
    scope.context.work.spend(work.CELL * len(kind.table.columns), node.span, work.WIDE_TABLE)
    for label, value in node:
        if column := kind.table.columns.get(label.key):
            scope.context.symbols.names[label] = column
        if isinstance(value, Scalar) and (column or label.key in ("like", "is")):
            member(scope.context, value, column.type if column else kind)
    givens = Givens(scope.context.model, bare=True, note=scope.context.symbols.note_given)
    if isinstance(row, Item):
        scope.context.later.append(partial(givens.fill_item, row, node, kind.table))
    else:
        scope.context.later.append(partial(givens.fill, row, node, kind.table))
    expr = scope.context.symbols.inline_rows[node] = Const(kind, node.span, row)
    return expr


def string(scope: "Scope", node: tree.String, hint: Hint) -> Expr:
    text = node.content.text
    if hint is UNKNOWN:
        raise AlreadyReportedError
    kind = for_items(hint)
    if found := member(scope.context, node, kind):
        return found
    if isinstance(kind, Choice | RowOf) and types.members(kind) is not None:
        raise no_member(text, node.span, kind)
    return Const(TEXT, node.span, text)


def name(scope: "Scope", node: tree.Name, hint: Hint) -> Expr:
    context, model = scope.context, scope.context.model
    if variable := scope.local.get(node.key):
        context.symbols.names[node] = variable
        return Local(variable.type, node.span, variable)
    if found := member(context, node, hint):
        return found
    if hint is UNKNOWN and (node.key not in model.names or node.key in model.words):
        raise AlreadyReportedError
    definition = look_up(context, node)
    if definition is None and node.key == "nobody":
        context.symbols.names[node] = Keyword("nobody")
        return Const(CHARACTER, node.span, NOBODY)
    if definition is None:
        raise unknown_name(scope, node, hint)
    if isinstance(definition, Rule) and definition.parameters:
        needed = parameter_list(definition.parameters)
        message = f"`{definition.name}` needs arguments."
        raise RulesError("bad-arguments", message, node.span, f"Write `{node.text}({needed})`.")
    if isinstance(definition, Value):
        return context.read(definition, node.span)
    if isinstance(definition, Table) and definition.is_named:
        context.work.spend(len(definition.rows) // 4, node.span, work.LONG_LISTS)
        return Const(ListOf(RowOf(definition)), node.span, tuple(definition.rows))
    raise not_a_value(definition, node)


def not_a_value(definition: Named, node: tree.Name) -> Exception:
    if definition.kind == "broken":
        return AlreadyReportedError()
    hint = {
        "table": f"Look a row up with `{node.text}(…)`.",
        "check": f"Roll it in a step: `check: {node.text}(…)`, with `then`.",
        "trigger": f"`{node.text}.count` is how often it has fired.",
        "action": f"Ask about what it changes, or run it as a step of its own: `{node.text}()`.",
    }[definition.kind]
    if isinstance(definition, Trigger) and definition.each:
        hint = f"`{node.text}.left(item)` is the time that an item has left."
    if isinstance(definition, Table) and definition.roll:
        hint = f"Roll on it with `{node.text}()`."
    message = f"`{definition.name}` is {a_kind(definition)}, and has no value of its own."
    return RulesError("wrong-kind", message, node.span, hint)


def unknown_name(scope: "Scope", node: tree.Name, hint: Hint) -> Exception:
    model = scope.context.model
    kind = for_items(hint)
    message, advice = f"Nothing is called `{node.text}`.", None
    if isinstance(kind, RowOf | Choice):
        if isinstance(kind, RowOf) and kind.table.damaged:
            return AlreadyReportedError()
        message = f"`{node.text}` is not {types.described(kind)}."
        advice = suggest_member(node.text, kind, in_formula)
    if not may_suggest():
        return RulesError("unknown-name", message, node.span)
    tables = [named for named in model.names.values() if isinstance(named, Table)]
    home = next((table for table in tables if node.key in table.named), None)
    known: list[Variable | Named] = [*scope.local.values(), *model.names.values()]
    close = nearest(node.text, (in_formula(named.name) for named in known))
    close = close or _BUILT_IN_NAMES.get(node.key) or nearest(node.text, [*WORDS, "nobody"])
    if close == "nobody" and kind != CHARACTER:
        close = None
    unit = model.units.get(node.text)
    if slot := model.aliases.get(node.key):
        advice = offer(
            "That name is only for given values. A formula writes `{}`.", in_formula(slot.name)
        )
    elif column := list_hints.for_bare_column(scope, node):
        advice = column
    elif node.key.endswith("e") and is_dice(node.key[:-1]):
        advice = f"For dice that explode, write as in `{node.text}>=9` or `{node.text}>=(level)`."
    elif hint == FLAG and node.key in model.words:
        advice = f"Each side of `and` or `or` is a whole test. Write `… in […, {node.text}]`."
    elif home and not advice:
        advice = offer("For the row, write `{}`.", f"{in_formula(home.name)}.{node.text}")
    elif node.key in model.words and not advice:
        advice = "If it is one of a choice's words, give this rule that choice as its `type`."
    elif node.key in ("roll", "target"):
        advice = "Only a check's outcomes and the steps under its `then` can read it."
    elif node.key == "otherwise":
        advice = "`otherwise` is only for a check's last outcome, and for a table's rows."
    elif (level := model.level_hint(node.text)) and not advice:
        advice = level
    elif node.key in _FRACTIONS and not advice:
        advice = offer("Write `{}`.", _FRACTIONS[node.key])
    elif unit and isinstance(kind, Number) and unit.matches(kind.unit):
        advice = offer("A unit needs a number before it: `{}`.", f"1 {unit.name}")
    elif close and not (advice or "").startswith("Did"):
        advice = did_you_mean(close)
    elif kind == CHARACTER and scope.context.constant:
        advice = "Rules know no character by name. Leave this out, and give the name in play."
    elif kind == CHARACTER:
        advice = f'Rules know no character by name. Test `one.name is "{node.text}"` instead.'
    elif kind == TEXT:
        advice = offer("Text in a formula goes in double quotes: `{}`.", f'"{node.text}"')
    elif unit:
        advice = offer("A unit needs a number before it: `{}`.", f"1 {unit.name}")
    elif node.key in ("dawn", "sunrise", "morning", "dusk", "sunset", "evening"):
        advice = "Give a time of day such as `6:00`, or define a rule of that name."
    return RulesError("unknown-name", message, node.span, advice)


def vagueness(scope: "Scope", node: tree.Formula) -> int:
    """How much a formula's meaning depends on what is expected of it."""
    match node:
        case tree.Name() if node.key in scope.context.model.words and node.key not in scope.local:
            found = scope.context.model.names.get(node.key)
            if not isinstance(found, Value):
                return 4
            if not scope.context.is_typed(found):
                return 2
            return 1 if types.members(found.type) else 3
        case tree.Name():
            known = scope.local, scope.context.model.names, WORDS
            return 0 if any(node.key in names for names in known) else 4
        case tree.String():
            return 3
        case tree.Number() | tree.Dice():
            return 1 if node.unit and node.unit.is_reading else 0
        case tree.Brackets():
            return vagueness(scope, node.inner)
        case tree.If():
            return min(vagueness(scope, node.then), vagueness(scope, node.otherwise))
        case tree.Product():
            lists = (part for part in node.operands if isinstance(part, tree.List))
            return max((vagueness(scope, part) for part in lists), default=0)
        case tree.List():
            return min((vagueness(scope, item) for item in node.items), default=4)
    return 0
