"""Gives a formula its type, and reduces it to the core."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeGuard, assert_never, cast

from rulewright.base.errors import AlreadyReportedError, RulesError, RulewrightError
from rulewright.base.names import name_key
from rulewright.base.offers import offer
from rulewright.base.spans import Source
from rulewright.base.text import Text
from rulewright.checking import work
from rulewright.checking.context import Context, require_typed, unknown
from rulewright.checking.formulas import arithmetic, calls, dice, dots, list_hints, lists, names
from rulewright.checking.formulas.arithmetic import Degrees, Hint
from rulewright.checking.formulas.braces import offering_real_braces
from rulewright.checking.formulas.coercion import alike, by_row, fit, is_zero, number_of, wrong_type
from rulewright.loading.yaml import nodes as yaml
from rulewright.loading.yaml.nodes import Before, Broken, Items, Mapping, Node, Scalar, long_form
from rulewright.model import operations as ops
from rulewright.model import types
from rulewright.model.expressions import Call, Const, Expr, If, Local, Variable
from rulewright.model.types import FLAG, INTEGER, TEXT, UNKNOWN, ListOf, Number, RowOf, Type
from rulewright.model.words import WORDS
from rulewright.syntax import tree


@dataclass(frozen=True)
class Scope:
    """Checks the formulas of one place, where some local names are known."""

    context: Context
    owner: str
    """The definition that the place belongs to."""
    local: dict[str, Variable] = field(default_factory=dict)
    before: Before | None = None
    default: Expr | None = None
    """What `previous` means where the base left this place out."""
    inherited: Node | None = None
    """For a cell, where that default is written."""
    wanted: Type | None = None
    declared_in: Source | None = None
    rounded: tree.Formula | None = None
    """What stands directly inside a rounding, as a fractional power must."""
    whole_roll: tree.Formula | None = None
    """A table's `roll`, whose rows decide what `d66` means."""
    has_fired: bool = False
    """Whether the place is among a trigger's steps."""
    in_text: bool = False
    """Whether the place is a text with braces, as then was what stood there before."""

    def with_variables(self, *variables: Variable) -> "Scope":
        added = {name_key(variable.name): variable for variable in variables}
        self.context.variables.update(added)
        for variable in variables:
            self.context.work.spend_on_name(variable.name, variable.span)
        for variable in variables[:1]:
            self.context.work.spend(len(self.local) // 10, variable.span, work.MANY_LOCALS)
        return replace(self, local=self.local | added)

    def is_only_a_word(self, node: tree.Node) -> TypeGuard[tree.Name]:
        """Whether it names a row or a choice, and nothing that has a value."""
        model = self.context.model
        return (
            isinstance(node, tree.Name)
            and node.key in model.words
            and not any(node.key in known for known in (self.local, model.names, WORDS))
        )

    # Places: a YAML value where a formula belongs.

    def place(
        self,
        node: Node,
        wanted: Type | None = None,
        declared_in: Source | None = None,
        default: Expr | None = None,
    ) -> Expr:
        """The formula at a place. A fault is recorded, and gives a formula of unknown type."""
        before = node.before if isinstance(node, Scalar) else None
        here = replace(self, before=before, default=default, wanted=wanted, declared_in=declared_in)
        with self.context.findings.collecting():
            expr = here._written(node, wanted)
            if isinstance(wanted, ListOf):
                expr = self._as_list(expr)
            expr = fit(self.context, expr, wanted) if wanted else expr
            self.context.symbols.placed[node] = expr
            return expr
        here.revisit(node)
        return unknown(node.span)

    def condition(self, node: Node, what: str, default: bool | None = True) -> Expr:
        usual = None if default is None else Const(FLAG, node.span, default)
        return self.forbid_dice(self.place(node, FLAG, default=usual), what)

    def forbid_dice(self, expr: Expr, what: str) -> Expr:
        self.context.dice_free.append((expr, what))
        return expr

    def _written(self, node: Node, wanted: Type | None) -> Expr:
        if isinstance(node, Broken) or wanted is UNKNOWN:
            raise AlreadyReportedError
        if isinstance(node, Items):
            return self._written_list(node, wanted)
        item = types.innermost(wanted)
        if isinstance(node, Mapping):
            if not isinstance(item, RowOf):
                raise yaml.wrong_shape(node, "a formula")
            return names.inline_row(self, node, item)
        if isinstance(wanted, ListOf) and (several := lists.counted(self, node, wanted)):
            return several
        if item and (word := names.whole_word(self, node, item)):
            return word
        parsed = self.context.parse(node)
        if isinstance(parsed, tree.Number) and parsed.unit is None and not parsed.percent:
            at_home = node.span.source is self.declared_in
            if at_home and isinstance(item, Number) and item.unit.parts:
                self.context.model.bare[node.span] = item.unit.name
                self.context.symbols.types[parsed] = item
                return Const(item, parsed.span, parsed.value)
        return self.check(parsed, wanted)

    def _written_list(self, node: Items, wanted: Type | None) -> Expr:
        if wanted is not None and not isinstance(wanted, ListOf):
            raise yaml.wrong_shape(node, types.described(wanted))
        if wanted is None:
            plain = [item for item in node.items if isinstance(item, Scalar) and not item.before]
            if len(plain) == len(node.items):
                parsed = [self.context.parse(item) for item in plain]
                # It has no text of its own, so it is no part for `symbols` to keep.
                return self._reduce(tree.List(node.span, parsed), None)
            parts = alike(self.context, [self._as_list(self.place(item)) for item in node.items])
            return self.context.op(ops.join, parts[0].type, node.span, parts)
        if isinstance(wanted.item, ListOf):
            items = [self.place(element, wanted.item, self.declared_in) for element in node.items]
            return self.context.op(ops.list_of, wanted, node.span, items)
        # Each item is read as a list, so that `previous` can bring in several.
        parts = [self.place(item, wanted, self.declared_in, self.default) for item in node.items]
        return self.context.op(ops.join, wanted, node.span, parts)

    def _as_list(self, expr: Expr) -> Expr:
        if isinstance(expr.type, ListOf):
            return expr
        return self.context.op(ops.list_of, ListOf(expr.type), expr.span, [expr])

    def template(self, text: Text) -> list[Expr]:
        templates = self.context.symbols.templates
        with offering_real_braces(self.context, text, self.local):
            if text not in templates:
                templates[text] = self.context.parser.template(text)
            pieces = [
                Const(TEXT, text.span, piece) if isinstance(piece, str) else self.check(piece)
                for piece in templates[text]
            ]
        return pieces

    def text_cell(self, node: Scalar, default: Expr | None) -> Expr:
        before = node.before
        if before is None and "{" in node.text and "previous" in node.text.lower():
            # Loading leaves texts alone, since `the previous owner` is no formula.
            changed = self.context.changed_from
            before = Before(changed[node.span]) if node.span in changed else None
        here = replace(self, before=before, default=default, wanted=TEXT, in_text=True)
        with self.context.findings.collecting():
            return self.context.text(node.span, here.template(node))
        return unknown(node.span)

    # Formulas.

    def check(self, node: tree.Formula, hint: Hint = None) -> Expr:
        """`hint` is what the place expects. It decides what a bare word or `5 °C` means."""
        try:
            expr = self._reduce(node, hint)
        except (RulewrightError, AlreadyReportedError) as error:
            if isinstance(error, RulewrightError):
                self.context.findings.add(error)
            self.revisit(node)
            expr = unknown(node.span)
        self.context.symbols.types[node] = expr.type
        return expr

    def revisit(self, node: Node | tree.Node) -> None:
        """If the rules have errors, record in the end whichever names here were never reached."""
        self.context.skipped.append(partial(self._record_names, node))

    def _record_names(self, node: Node | tree.Node) -> None:
        symbols, scope = self.context.symbols, self
        parts: Sequence[Node | tree.Node] = ()
        if isinstance(node, Items):
            parts = node.items
        elif isinstance(node, Scalar) and node not in symbols.templates:
            parts = [self.context.parse(node)]
        elif isinstance(node, tree.Node):
            # A column, a parameter or a new local is not looked up as other names are.
            is_looked_up = isinstance(node, tree.Call | tree.Assign | tree.Reset)
            label = None if is_looked_up else getattr(node, "name", None)
            parts = [part for part in tree.children(node) if part is not label]
        if isinstance(node, tree.Each):
            variable = Variable(node.name.text, UNKNOWN, node.name.span)
            symbols.names.setdefault(node.name, variable)
            scope = self.with_variables(variable)
        for part in parts:
            if not isinstance(part, tree.Formula):
                scope.revisit(part)
            elif part not in symbols.types and part not in symbols.names:
                scope.check(part, UNKNOWN)

    def expect(self, node: tree.Formula, wanted: Type) -> Expr:
        with self.context.findings.collecting():
            return fit(self.context, self.check(node, wanted), wanted)
        return unknown(node.span)

    def _reduce(self, node: tree.Formula, hint: Hint) -> Expr:
        match node:
            case tree.Name():
                return names.name(self, node, hint)
            case tree.Number():
                return arithmetic.literal(node, hint)
            case tree.Flag():
                return Const(FLAG, node.span, node.value)
            case tree.String():
                return names.string(self, node, hint)
            case tree.Brackets():
                return replace(self.check(node.inner, hint), span=node.span)
            case tree.Dot():
                return dots.dot(self, node)
            case tree.DotCall():
                return dots.dot_call(self, node)
            case tree.Call():
                return calls.call(self, node, hint)
            case tree.Logic():
                flags = [self.expect(operand, FLAG) for operand in node.operands]
                logic = ops.every if node.operators[0] == "and" else ops.some
                return self.context.op(logic, FLAG, node.span, flags)
            case tree.Unary(operator="not"):
                flag = self.expect(node.operand, FLAG)
                return self.context.op(ops.opposite, FLAG, node.span, [flag])
            case tree.Unary():
                return arithmetic.signed(self, node, hint)
            case tree.Sum():
                return arithmetic.sum_of(self, node, hint)
            case tree.Product():
                return arithmetic.product(self, node, hint)
            case tree.Power():
                return arithmetic.power(self, node)
            case tree.As():
                return arithmetic.conversion(self, node)
            case tree.Comparison():
                return self._comparison(node)
            case tree.If():
                condition = self.expect(node.condition, FLAG)
                then, otherwise = self.peers([node.then, node.otherwise], hint)
                require_typed(condition)
                return If(then.type, node.span, condition, then, otherwise)
            case tree.List():
                inner = hint if hint is UNKNOWN else None
                items = self.peers(node.items, hint.item if isinstance(hint, ListOf) else inner)
                kind = ListOf(items[0].type if items else None)
                made = self.context.op(ops.list_of, kind, node.span, items)
                zeros = items and all(is_zero(item) and item.type == INTEGER for item in items)
                return replace(made, bare=True) if zeros and isinstance(made, Const) else made
            case tree.Collect():
                return lists.collect(self, node, hint)
            case tree.Range():
                return lists.whole_numbers(self, node)
            case tree.Index():
                return lists.item_at(self, node, hint)
            case tree.Dice():
                return dice.roll(self, node, hint)
            case tree.Previous():
                return self._previous(node)
            case tree.Each():
                message = "`for` belongs inside square brackets, or a function such as `sum`."
                advice = offer("Write `{}`.", f"[{node.span.text}]")
                raise RulesError("bad-arguments", message, node.span, advice)
        assert_never(node)

    def peers(self, nodes: Sequence[tree.Formula], hint: Hint = None) -> list[Expr]:
        """Formulas that must share a type. Those that are clear tell the others what to be."""
        if not nodes:
            return []
        checked: dict[tree.Formula, Expr] = {}
        has_members = types.members(arithmetic.for_items(hint))
        guide = hint if isinstance(hint, Degrees) or has_members or hint is UNKNOWN else None
        for node in sorted(nodes, key=lambda node: names.vagueness(self, node)):
            expr = checked[node] = self.check(node, guide or hint)
            if guide is None and not is_zero(expr) and expr.type != ListOf(None):
                guide = expr.type
        exprs = [checked[node] for node in nodes]
        if all(map(is_zero, exprs)) and isinstance(hint, Number) and not hint.unit.is_reading:
            return [fit(self.context, expr, hint) for expr in exprs]
        return alike(self.context, exprs)

    def _comparison(self, node: tree.Comparison) -> Expr:
        if {"in", "not in"} & set(node.operators):
            if len(node.operators) > 1:
                message = "`in` cannot be part of a chain of comparisons."
                raise RulesError("syntax", message, node.span, "Join the tests with `and`.")
            return self._membership(node)
        operands = self.peers(node.operands)
        if set(node.operators) - {"==", "!="}:
            number_of(operands[0], "a comparison of sizes")
        rows = [by_row(self.context, operand) for operand in operands]
        return self.context.op(ops.compare, FLAG, node.span, rows, node.operators)

    def _membership(self, node: tree.Comparison) -> Expr:
        left, right = node.operands
        if isinstance(right, tree.List):
            item, *others = self.peers([left, *right.items])
            items = self.context.op(ops.list_of, ListOf(item.type), right.span, others)
            self.context.symbols.types[right] = items.type
        else:
            items = self.check(right)
            item = self.check(left, items.type.item if isinstance(items.type, ListOf) else UNKNOWN)
            require_typed(items)
            if not isinstance(items.type, ListOf):
                advice = "To compare, write `is`."
                if ends := list_hints.band_ends(items):
                    advice = f"For a range, compare: `{f' <= {left.span.text} <= '.join(ends)}`."
                raise wrong_type("`in` needs a list", items, advice)
            if items.type.item:
                member = Variable("item", items.type.item, items.span)
                _, item = alike(self.context, [Local(member.type, member.span, member), item])
        found = self.context.op(
            ops.within, FLAG, node.span, [by_row(self.context, part) for part in (item, items)]
        )
        if node.operators[0] == "in":
            return found
        return self.context.op(ops.opposite, FLAG, node.span, [found])

    def _previous(self, node: tree.Previous) -> Expr:
        """What stood here before, as a rule of its own: stacked house rules then stay small."""
        span, meanings = node.span, self.context.symbols.previous
        if self.before is None:
            message = "`previous` means something only under a house rule's `change`."
            hint = "To alter a definition of a base, move this line there."
            raise RulesError("no-previous", message, span, hint)
        old = self.before.node
        if old is None:
            if self.default is None:
                message = "Nothing stood here before, so there is no `previous`."
                raise RulesError("no-previous", message, span, "Write the whole value.")
            meanings[node] = Before(self.inherited) if self.inherited else cast(Const, self.default)
            return replace(self.default, span=span)
        meanings[node] = self.before
        context, variables = self.context, tuple(self.local.values())
        context.work.spend(work.PARAMETER * len(variables), span, work.MANY_LOCALS)
        key = (old, self.wanted, variables)
        if key not in context.previous:
            if context.previous_depth >= context.model.limits.nesting:
                raise context.model.limits._passed("nesting", span)
            context.previous_depth += 1
            try:
                body = self._former(old)
            finally:
                context.previous_depth -= 1
            if not isinstance(body, Const) and body.type is not UNKNOWN:
                rule = context.part(f"previous {self.owner}", "previous", body)
                rule.parameters = list(variables)
                passed = [(name, Local(name.type, span, name)) for name in variables]
                body = Call(body.type, span, rule, [*passed])
            context.previous[key] = body
        if isinstance(former := context.previous[key], Const):
            context.model.former[span] = former
        return replace(former, span=span)

    def _former(self, old: Node) -> Expr:
        assert self.before is not None
        if self.in_text and isinstance(old, Scalar):
            return self.text_cell(old, self.default)
        if self.wanted == FLAG and isinstance(old, Items):
            flags = [self.place(long_form(item, "is")["is"], FLAG) for item in old.items]
            logic = ops.some if self.before.join == "or" else ops.every
            return self.context.op(logic, FLAG, old.span, flags)
        return self.place(old, self.wanted, self.declared_in, self.default)
