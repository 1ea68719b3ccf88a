"""Fills in `previous`, fixed rules, and rules that only pass a value on, and tidies the result."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar, assert_never, cast

from rulewright.base.names import name_key
from rulewright.handbook.simplifying import arithmetic, conditions
from rulewright.handbook.simplifying.trees import Trees, parts, walk
from rulewright.loading.yaml.nodes import Before, Items, Node, Scalar, long_form
from rulewright.model.definitions import Action, Check, Column, Named, Rule, Slot, Table, Value
from rulewright.model.expressions import Const, Stored, Variable, variables_in
from rulewright.model.functions import Function
from rulewright.model.model import Model
from rulewright.model.types import CHARACTER, Number, Type, list_depth
from rulewright.syntax import tree

Arguments = Mapping[Variable, tree.Formula]
_Node = TypeVar("_Node", bound=tree.Node)

_SHORT, _LONGEST = 5, 60
"""The parts of a rule that is shorter than its own call, and of anything that is filled in."""
_MOST_PREVIOUS = 2000
"""Stacked house rules can double what `previous` stands for each time."""


class Simplifier:
    """With `before_effects`, names mean what they do in a `start`: no effects and no bounds."""

    def __init__(
        self, trees: Trees, model: Model, fixed: dict[Named, Const], *, before_effects: bool = False
    ) -> None:
        self.trees, self.model, self.symbols = trees, model, trees.symbols
        self.fixed = {} if before_effects else fixed
        self.bounded = not before_effects
        self.bodies: dict[Named, tree.Formula] = {}
        """Of each rule whose formula is the whole truth, since no effect or bound alters it."""
        self.rates: dict[Named, tree.As] = {}
        """The fixed rules that are counted for each step of some unit."""
        self._formulas: dict[Node, tree.Formula] = {}
        self._previous_sizes: dict[Node | tree.Node, int] = {}
        referents = self.symbols.names.values()
        self._locals = {name_key(one.name) for one in referents if isinstance(one, Variable)}

    @cached_property
    def stored(self) -> set[Slot]:
        """The slots that some formula reads."""
        return {expr.slot for expr in self.model.nodes if isinstance(expr, Stored)}

    def prepared(self) -> "Simplifier":
        """Rules are taken in the order of need, so that a long chain of them is no deep call."""
        for rule in self.model.order:
            written = self.symbols.bodies.get(rule)
            if isinstance(rule, Rule) and rule.kind == "rule" and written and not rule.final:
                is_bounded = "min" in written or "max" in written
                if written["is"] in self.symbols.formulas and not is_bounded:
                    body = self._fitted(self.formula(written["is"]), rule.type)
                    if list_depth(self.trees.kind(body)) == list_depth(rule.type):
                        self.bodies[rule] = body
        return self

    def formula(self, node: Node) -> tree.Formula:
        assert isinstance(node, Scalar)
        if node not in self._formulas:
            self._formulas[node] = self.simple(self.symbols.formulas[node], {})
        return self._formulas[node]

    def joined(self, nodes: Sequence[Node], word: str) -> tree.Formula:
        tests = [self.formula(long_form(node, "is")["is"]) for node in nodes]
        return conditions.logic(self.trees, nodes[0].span, word, tests)

    def inside(self, node: _Node, given: Arguments | None = None) -> _Node:
        """A node of any sort, such as a step, with each formula in it simplified."""

        def part(value: Any) -> Any:
            if isinstance(value, list):
                return [*map(part, value)]
            # Another character's call is not filled in, since its names are that character's.
            if isinstance(value, tree.Formula) and value is not getattr(node, "call", None):
                return self.simple(value, given or {})
            return self.inside(value, given) if isinstance(value, tree.Node) else value

        if isinstance(node, tree.IfStep):  # a name or `previous` in an arm is a step
            then, otherwise = (arm and self.inside(arm) for arm in (node.then, node.otherwise))
            test = part(node.condition)
            return self.trees.changed(node, condition=test, then=then, otherwise=otherwise)
        if not parts(node):
            return node
        keys = (key for key in node.__dataclass_fields__ if key not in ("span", "name"))
        return self.trees.changed(node, **{key: part(getattr(node, key)) for key in keys})

    def simple(self, node: tree.Formula, given: Arguments) -> tree.Formula:
        """`given` has what each parameter stands for."""
        trees = self.trees
        if trees.arguments_of(node, "base"):
            return self._base(cast(tree.Call, node), given)
        match node := self.inside(node, given):
            case tree.Brackets():
                return node.inner
            case tree.Previous():
                return self._previous(node)
            case tree.Name():
                variable = trees.referent(node)
                is_given = isinstance(variable, Variable) and variable in given
                return given[cast(Variable, variable)] if is_given else self.read(node)
            case tree.Dot():
                return self.part(node)
            case tree.Call():
                return self._filled_in(node) or arithmetic.function(trees, node)
            case tree.Unary(operator="not"):
                if isinstance(found := conditions.negated(trees, node.operand), tree.Comparison):
                    return conditions.comparison(trees, found, bounded=self.bounded)
                return found
            case tree.Unary(operator="+"):
                return node.operand
            case tree.Sum() | tree.Unary():
                return arithmetic.summed(trees, node)
            case tree.Product():
                self._note_rates(node)
                return arithmetic.product(trees, node)
            case tree.As():
                return arithmetic.converted(trees, node)
            case tree.Logic():
                return conditions.logic(trees, node.span, node.operators[0], node.operands)
            case tree.Comparison():
                return conditions.comparison(trees, node, bounded=self.bounded)
            case tree.If():
                return conditions.choice(trees, node)
            case tree.Number() | tree.Flag() | tree.String() | tree.Power() | tree.Dice():
                return node
            case tree.List() | tree.Each() | tree.Collect() | tree.Range() | tree.Index():
                return node
            case tree.DotCall():
                return node
        assert_never(node)

    def _base(self, node: tree.Call, given: Arguments) -> tree.Formula:
        """The name stays, since it is its value without effects and bounds that is meant."""
        (argument,) = node.arguments
        value = self.inside(argument.value, given)
        return self.trees.changed(node, arguments=[self.trees.changed(argument, value=value)])

    def _note_rates(self, node: tree.Product) -> None:
        rules = [rule for part in node.operands if (rule := getattr(part, "rule", None))]
        for factor in node.operands if len(rules) == 1 else ():
            while inner := self.trees.arguments_of(factor, "max", "floor", "ceil", "round"):
                factor = inner[-1]
            if isinstance(factor, tree.As):
                self.rates[rules[0]] = factor

    # Rules.

    def read(self, node: tree.Name) -> tree.Formula:
        return self.constant(node) or self._filled_in(node) or node

    def part(self, node: tree.Dot) -> tree.Formula:
        """Another character's rule is filled in with that character's values."""
        if self.trees.kind(node.owner) != CHARACTER or self.trees.is_random(node.owner):
            return node
        body = self.constant(node) or self._filled_in(node)
        if not body or self.trees.is_random(body) or not all(map(self._is_anybodys, walk(body))):
            return node
        return cast(tree.Formula, self._as_theirs(body, node.owner))

    def _is_anybodys(self, node: tree.Node) -> bool:
        """Whether it means the same for another character, once its names are given an owner."""
        match referent := self.trees.referent(node):
            case Value():
                return isinstance(node, tree.Name) and referent.kind != "built-in"
            case Column():
                return not referent.computed
            case Function():
                return referent.name != "base"
        return not isinstance(referent, Named) and not isinstance(node, tree.DotCall)

    def _as_theirs(self, node: Any, owner: tree.Formula) -> Any:
        if isinstance(node, list):
            return [self._as_theirs(item, owner) for item in node]
        if not isinstance(node, tree.Node):
            return node
        if isinstance(node, tree.Name) and isinstance(value := self.trees.referent(node), Value):
            theirs = self.trees.typed(tree.Dot(node.span, owner, node), self.trees.kind(node))
            return node if (value.final or value).shared else theirs
        keys = (key for key in node.__dataclass_fields__ if key not in ("span", "name"))
        fields = {key: self._as_theirs(getattr(node, key), owner) for key in keys}
        return self.trees.changed(node, **fields) if parts(node) else node

    def constant(self, node: tree.Name | tree.Dot) -> tree.Formula | None:
        rule = self.trees.referent(node)
        if not isinstance(rule, Rule) or (fixed := self.fixed.get(rule)) is None:
            return None
        if isinstance(fixed.type, Number):
            return self.trees.figure(node.span, fixed.value, fixed.type.unit, rule)
        return self.trees.flag(node.span, fixed.value)

    def is_filled_in(self, rule: Named) -> bool:
        """Whether its formula says as much as its name, and so takes the name's place."""
        if (body := self.bodies.get(rule)) is None or self.trees.size(body) > _LONGEST:
            return False
        assert isinstance(rule, Rule)
        if rule.hidden or rule.parameters:
            return rule.hidden or self.trees.size(body) <= _SHORT
        match body:
            case tree.Comparison(operands=[body, tree.Number()]):
                body = next(iter(self.trees.arguments_of(body, "count")), body)
            case tree.Unary(operator="not", operand=body):
                pass
        is_path = all(isinstance(part, tree.Name | tree.Dot) for part in walk(body))
        return is_path or isinstance(body, tree.Number | tree.Flag)

    def _filled_in(self, node: tree.Name | tree.Dot | tree.Call) -> tree.Formula | None:
        rule = self.trees.referent(node)
        if not isinstance(rule, Rule) or not (self.is_filled_in(rule) or self._is_fixed_call(node)):
            return None
        body = self.bodies[rule]
        given = self.arguments(node) if isinstance(node, tree.Call) else {}
        if given is None or not self.can_substitute(body, given):
            return None
        self.trees.count(rule, node.span, self.trees.size(body))
        found = self.simple(body, given) if given else body
        if not self.is_filled_in(rule):
            return found if isinstance(found, tree.Number | tree.Flag) else None
        return found if self.trees.size(found) <= _LONGEST else None

    def _is_fixed_call(self, node: tree.Formula) -> bool:
        """Whether it gives only figures to a rule that calls no other, and so may be worked out."""
        rule = self.trees.referent(node)
        body = self.bodies.get(rule) if isinstance(rule, Rule) else None
        if not (isinstance(node, tree.Call) and body) or self.trees.size(body) > _LONGEST:
            return False
        are_figures = (isinstance(one.value, tree.Number | tree.Flag) for one in node.arguments)
        calls = (isinstance(self.trees.referent(part), Rule) for part in walk(body))
        return all(are_figures) and not any(calls)

    def can_substitute(self, body: tree.Formula, given: Arguments) -> bool:
        """Whether every name keeps its meaning, and every die is still rolled once and in turn."""
        trees, nodes = self.trees, [*walk(body)]
        names = [node for node in nodes if isinstance(node, tree.Name)]
        if any(isinstance(trees.referent(one), Named) and one.key in self._locals for one in names):
            return False
        items = {node.name.key for node in nodes if isinstance(node, tree.Each)}
        outer = (node for value in given.values() for node in walk(value))
        if any(isinstance(node, tree.Name) and node.key in items for node in outer):
            return False
        if any(isinstance(node, tree.Previous) for node in nodes):
            return False
        if not (rolled := [name for name, value in given.items() if trees.is_random(value)]):
            return True
        may_skip = any(isinstance(node, tree.If | tree.Logic | tree.Each) for node in nodes)
        uses = sum(trees.referent(name) is rolled[0] for name in names)
        return uses == 1 and not (rolled[1:] or may_skip or trees.is_random(body))

    def arguments(self, node: tree.Name | tree.Call) -> dict[Variable, tree.Formula] | None:
        """What each parameter comes to, with its default and its bounds. None if that is long."""
        found, callee = {}, self.trees.referent(node)
        assert isinstance(callee, Rule | Check)
        written = written_arguments(self.trees, node) if isinstance(node, tree.Call) else {}
        for parameter in callee.parameters:
            value, usual = written.get(parameter), parameter.default
            if value is None and usual:
                value = self.trees.literal(node.span, usual.value, usual.type)
            if value is None:
                return None
            value = self._fitted(value, parameter.type)
            for function, bound in (("max", parameter.low), ("min", parameter.high)):
                if isinstance(bound, Const) and isinstance(bound.type, Number):
                    end = self.trees.figure(node.span, bound.value, bound.type.unit)
                    held = self.trees.applied(function, [value, end])
                    value = arithmetic.function(self.trees, held)
                elif bound:
                    return None
            found[parameter] = value
        return found

    def roll_of(self, node: tree.Name | tree.Call) -> tuple[tree.Formula, tree.Formula] | None:
        """A check's roll and target for these arguments, if they are all that the arguments set."""
        check = self.trees.referent(node)
        assert isinstance(check, Check)
        written, tests = self.symbols.bodies[check], (o.condition for o in check.outcomes.values())
        places = [*(roll for _, roll in long_form(written["roll"], "roll")), written.get("target")]
        if len(places) != 2 or not all(place in self.symbols.formulas for place in places):
            return None
        given = self.arguments(node)
        if given is None or any(map(self.trees.is_random, given.values())):
            return None
        bodies = [self.formula(cast(Node, place)) for place in places]
        if max(map(self.trees.size, bodies)) > _LONGEST or given.keys() & variables_in(tests):
            return None
        if not all(self.can_substitute(body, given) for body in bodies):
            return None
        self.trees.count(check, node.span, sum(map(self.trees.size, bodies)))
        roll, target = (self.simple(body, given) for body in bodies)
        return roll, target

    def _fitted(self, node: tree.Formula, kind: Type) -> tree.Formula:
        """A bare 0 takes the unit of its place."""
        is_bare = isinstance(node, tree.Number) and not self.trees.unit(node).parts
        if is_bare and isinstance(kind, Number) and kind.unit.parts:
            return self.trees.figure(node.span, 0, kind.unit)
        return node

    # `previous`.

    def _previous(self, node: tree.Previous) -> tree.Formula:
        """It stays where it stands for a list or a text, or for far too much."""
        if self.is_too_long(node):
            return node
        self.trees.count((node, "previous"), node.span, self._size(node))
        match self.symbols.previous[node]:
            case Const() as usual:
                return self.trees.literal(node.span, usual.value, usual.type) or node
            case Before(node=Items(items=tests), join="and" | "or" as join):
                is_all = join == "and"
                return self.joined(tests, join) if tests else self.trees.flag(node.span, is_all)
            case Before(node=Scalar() as old) if old in self.symbols.formulas:
                return self.formula(old)
        return node

    def is_too_long(self, node: tree.Previous) -> bool:
        return self._size(node) > _MOST_PREVIOUS

    def _size(self, node: Node | tree.Node) -> int:
        """How many parts it has, with each `previous` written out."""
        if node not in self._previous_sizes:
            inner: Sequence[Node | tree.Node | str | None] = ()
            if isinstance(node, tree.Previous):
                old = self.symbols.previous[node]
                inner = [old.node] if isinstance(old, Before) else []
            elif isinstance(node, tree.Node):
                inner = tree.children(node)
            elif isinstance(node, Items):
                inner = [long_form(item, "is").get("is") for item in node.items]
            elif isinstance(node, Scalar):
                inner = self.symbols.templates.get(node) or [self.symbols.formulas.get(node)]
            nodes = (part for part in inner if part and not isinstance(part, str))
            self._previous_sizes[node] = 1 + sum(map(self._size, nodes))
        return self._previous_sizes[node]


def written_arguments(trees: Trees, node: tree.Call) -> dict[Variable, tree.Formula]:
    """Each parameter's argument, in the order written, which is that of their dice."""
    found = {}
    for number, argument in enumerate(node.arguments):
        callee = trees.referent(node)
        assert isinstance(callee, Rule | Table | Check | Action)
        parameters = callee.keys if isinstance(callee, Table) else callee.parameters
        parameter = trees.referent(argument.name) if argument.name else parameters[number]
        assert isinstance(parameter, Variable)
        found[parameter] = argument.value
    return found
