"""Formulas in words. Whatever could be read in two ways gets brackets."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, assert_never

from rulewright.base.names import name_key
from rulewright.base.text import Text
from rulewright.checking.symbols import Keyword, Referent, Word
from rulewright.handbook import lists, party, phrases
from rulewright.handbook.amounts import amount, figure, is_figure, unit_name, unit_of
from rulewright.handbook.calls import call, collected, inlined, with_arguments
from rulewright.handbook.phrases import EMPTY, Phrase, Precedence, clause, loose, noun, quoted
from rulewright.handbook.trees import Trees
from rulewright.handbook.words import Fragment, Words, joined, linked, plain, term, words
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar, is_previous, items_of
from rulewright.model.definitions import Named, Rule, Trigger
from rulewright.model.expressions import Const, Variable
from rulewright.model.types import CHARACTER, ListOf, Row, RowOf, Type, innermost
from rulewright.syntax import tree
from rulewright.values.unit_table import UnitSystem, in_system

_TESTS = {
    "==": "is",
    "!=": "is not",
    "<": "is below",
    "<=": "is at most",
    ">": "is above",
    ">=": "is at least",
}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_SIGNS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "-": "−", "*": "×", "/": "÷"}
_SUFFIXES = {
    "kh": "keeping the highest {}",
    "kl": "keeping the lowest {}",
    "dh": "dropping the highest {}",
    "dl": "dropping the lowest {}",
    "ro": "rerolling once each die that {}",
    "rr": "rerolling each die for as long as it {}",
    "!": "adding another die for each highest face{}",
    "e": "adding another die for each that {}",
    "!!": "rolling each highest face again and adding that to the same die{}",
    "min": "counting each die as at least {}",
    "max": "counting each die as at most {}",
    "cs": "scoring 1 for each die that {}",
}


@dataclass(frozen=True)
class Wording(Trees):
    system: UnitSystem | None = None
    arguments: dict[Variable, Phrase] = field(default_factory=dict)
    """Those of a rule that is written out in place of its call, and `that character`."""

    # Places: a YAML value where a formula belongs.

    def place(self, node: Node, kind: Type | None = None) -> Phrase:
        """A number that stands alone is given in the unit of `kind`."""
        if isinstance(node, Items | Mapping):
            self.count(node, node.span)
        if isinstance(node, Items):
            items = [item for part in items_of(node) for item in self._items(part, kind)]
            return phrases.listing(items)
        if isinstance(node, Mapping):
            row = self.symbols.inline_rows[node]
            return self.value(row.value, row.type)
        assert isinstance(node, Scalar)
        if node in self.symbols.templates:
            return Phrase(quoted(self.template(node)))
        match formula := self.symbols.formulas[node]:
            case tree.Number():
                self.count(formula, formula.span)
                return self._number(formula, innermost(kind))
            case tree.Previous() if not isinstance(old := self.symbols.previous[formula], Const):
                return self.place(old.node or node, kind)
        return self.phrase(formula)

    def _items(self, node: Node, kind: Type | None) -> list[Phrase]:
        """In a list, `previous` stands for any number of items."""
        found = self.place(node, kind)
        if is_previous(node):
            return [] if found == EMPTY else [noun(found.words)]
        return [found]

    def template(self, text: Text) -> Words:
        self.count(text, text.span)
        pieces = (
            Fragment(re.sub(r"\s+", " ", piece), "quote")
            if isinstance(piece, str)
            else words("[", self.phrase(piece).words, "]")
            for piece in self.symbols.templates[text]
        )
        return words(*pieces)

    def when(self, *nodes: Node | None) -> tuple[bool | None, Words]:
        """Whether all of these always or never hold, and else their words."""
        present = [node for node in nodes if node]
        if not present:
            return True, []
        formula = self.joined(present, "and")
        return self.settled(formula), self.condition(formula)

    def value(self, value: Any, kind: Type | None) -> Phrase:
        return phrases.constant(value, kind, self.system)

    def fixed_value(self, rule: Referent, value: Const) -> Phrase:
        """A time that is written as in `6:00` is shown so."""
        assert isinstance(rule, Rule)
        unit = unit_of(value.type)
        is_time = rule.body and party.is_on_the_clock(rule.body.span.text)
        time = party.time_of_day(value.value, unit) if unit and is_time else None
        return Phrase([time]) if time else self.value(value.value, value.type)

    def name(self, node: tree.Name | Scalar) -> Fragment:
        referent = self.symbols.names[node]
        if not isinstance(referent, Named):
            return term(node.text)
        return (
            Fragment(party.BUILT_IN[referent]) if referent.kind == "built-in" else linked(referent)
        )

    # Formulas.

    def phrase(self, node: tree.Formula) -> Phrase:
        self.count(node, node.span)
        match node := self.unwrapped(node):
            case tree.Number():
                return self._number(node)
            case tree.Flag():
                return phrases.yes_or_no(node.value)
            case tree.String():
                return self._member(node, node) or phrases.quotation(node.content.text)
            case tree.Name():
                return self._member(node, node) or self._name(node)
            case tree.List():
                items = phrases.listing([*map(self.phrase, node.items)])
                return Phrase(words("[", items.words, "]")) if node.items else items
            case tree.Logic() | tree.Comparison() | tree.Unary(operator="not"):
                return self.test(node)
            case tree.Unary(operator="+"):
                return self.phrase(node.operand)
            case tree.Unary():
                return Phrase(words("−", self._operand(node.operand)))
            case tree.Sum():
                return self._sum(node)
            case tree.Product():
                return lists.repeated(self, node) or self._product(node)
            case tree.Power():
                base, exponent = self._operand(node.base), self._operand(node.exponent)
                return noun(base, " to the power of ", exponent)
            case tree.As():
                unit = words(unit_name(node.unit))
                if node.unit.name.startswith("Δ"):
                    unit = words("steps of ", amount(1, node.unit, self.system))
                return noun(self.phrase(node.operand).operand(), " in ", unit)
            case tree.If():
                return self._choice(node)
            case tree.Dot():
                row = self._member(node.name, node)
                if row and isinstance(node.owner, tree.Dot):  # as a character has it
                    return Phrase(words(self.phrase(node.owner.owner).operand(), "’s ", row.words))
                return row or self._dot(node)
            case tree.Call():
                return call(self, node)
            case tree.DotCall() if self.symbols.names[node.call.name] == Keyword("left"):
                trigger = node.owner.name if isinstance(node.owner, tree.Dot) else node.owner
                assert isinstance(trigger, tree.Name)
                item = self.phrase(node.call.arguments[0].value).operand()
                whose = []
                if isinstance(node.owner, tree.Dot):
                    whose = words(self.phrase(node.owner.owner).operand(), "’s ")
                return noun("the time that ", item, " has left until ", whose, self.name(trigger))
            case tree.DotCall():
                who = self.phrase(node.owner).operand()
                return noun(who, "’s ", with_arguments(self, node.call))
            case tree.Collect():
                return loose("a list of ", collected(self, node.each).words)
            case tree.Range():
                return noun(self._operand(node.first), " to ", self._operand(node.last))
            case tree.Index():
                return noun("item ", self._operand(node.place), " of ", self._operand(node.owner))
            case tree.Dice():
                return self._dice(node)
            case tree.Previous():
                return self._previous(node)
            case tree.Brackets() | tree.Each():
                raise AssertionError("Brackets are gone by now, and a call words its `for`.")
        assert_never(node)

    def _operand(self, node: tree.Formula) -> Words:
        phrase = self.phrase(node)
        is_signed = plain(phrase.words).startswith(("−", "+"))
        return words("(", phrase.words, ")") if is_signed else phrase.operand()

    def _number(self, node: tree.Number, place: Type | None = None) -> Phrase:
        own, home = unit_of(self.symbols.types[node]), unit_of(place)
        if own and in_system(home or own, self.system).name == own.name:
            return Phrase([figure(node.span.text if node.unit else f"{node.span.text} {own.name}")])
        if unit := own or home:
            return Phrase([amount(node.value, unit, self.system, home)])
        return Phrase([figure(node.span.text)])

    def _member(self, name: tree.Name | tree.String, node: tree.Formula) -> Phrase | None:
        """The row or the choice's word that the name stands for, if it is one."""
        match self.symbols.names.get(name):
            case Row() as row:
                return self.value(row, self.symbols.types[node])
            case Word(choice, key):
                return self.value(key, choice)
        return None

    def _name(self, node: tree.Name) -> Phrase:
        if fixed := self.constant(node):
            (shown,) = self.fixed_value(self.symbols.names[node], fixed).words
            return Phrase([shown._replace(link=node.key)])
        return self._argument(node) or Phrase([self.name(node)])

    def _argument(self, node: tree.Name) -> Phrase | None:
        referent = self.symbols.names[node]
        return self.arguments.get(referent) if isinstance(referent, Variable) else None

    def _previous(self, node: tree.Previous) -> Phrase:
        old = self.symbols.previous[node]
        if isinstance(old, Const):
            return self.value(old.value, old.type)
        if old.node is None or self.is_too_long(node):
            return noun("what stood here before the house rule")
        found = self.place(old.node)
        is_list = isinstance(old.node, Items) and found != EMPTY
        return Phrase(words("[", found.words, "]")) if is_list else found

    def _sum(self, node: tree.Sum) -> Phrase:
        is_list = isinstance(self.symbols.types[node], ListOf)
        found = words(self.phrase(node.operands[0]).operand())
        for sign, operand in zip(node.operators, node.operands[1:], strict=True):
            between = " followed by " if is_list else f" {_SIGNS.get(sign, sign)} "
            found += words(between, self._operand(operand))
        return noun(found)

    def _product(self, node: tree.Product) -> Phrase:
        found, last = self.phrase(node.operands[0]), ""
        for sign, operand in zip(node.operators, node.operands[1:], strict=True):
            left = found.words if sign == last == "*" else found.operand()
            right, last = self._operand(operand), sign
            if sign == "mod":
                found = loose("the remainder of ", left, " ÷ ", right)
            else:
                found = noun(left, f" {_SIGNS[sign]} ", right)
        return found

    def _choice(self, node: tree.If) -> Phrase:
        if (holds := self.settled(node.condition)) is not None:
            return self.phrase(node.then if holds else node.otherwise)
        then = self.phrase(node.then).operand(Precedence.SUM)
        otherwise = self.phrase(node.otherwise).operand(Precedence.SUM)
        test = self.condition(node.condition)
        return Phrase(words(then, " if ", test, ", otherwise ", otherwise), Precedence.CHOICE)

    def _dot(self, node: tree.Dot) -> Phrase:
        owner = self.symbols.names[node.owner] if isinstance(node.owner, tree.Name) else None
        if isinstance(owner, Trigger):
            return noun("the count of ", linked(owner))
        path = node.owner
        if isinstance(path, tree.Dot) and isinstance(self.symbols.names.get(path.name), Trigger):
            return noun(self.phrase(path.owner).operand(), "’s count of ", self.name(path.name))
        row = self.phrase(node.owner).operand()
        if party.is_built_in(self, node.name, "others"):
            return noun("the party without ", row)
        if isinstance(word := self.symbols.names.get(node.name), Named) and word in party.BUILT_IN:
            return Phrase(
                row if party.is_built_in(self, node.name, "me") else [self.name(node.name)]
            )
        if plain(row).endswith(")"):
            return noun("the ", self.column(node), " of ", row)
        return Phrase(words(row, "’s ", self.column(node)))

    def column(self, node: tree.Dot) -> Fragment:
        row = self.symbols.types[node.owner]
        if isinstance(row, RowOf):
            return term(node.name.text, name_key(row.table.name))
        return self.name(node.name)

    def _dice(self, node: tree.Dice) -> Phrase:
        def number(part: tree.Formula | None, usual: str = "") -> Words:
            if part is None or (isinstance(part, tree.Number) and part.value >= 0):
                return words(figure(str(part.value) if part else usual))
            found = self.phrase(part).words
            return found if plain(found).isdigit() else words("(", found, ")")

        found = words(number(node.count), figure("d"), number(node.sides, "F"))
        clauses = []
        for suffix in node.suffixes:
            kind = "e" if suffix.kind == "!" and suffix.comparison else suffix.kind
            before, _, after = _SUFFIXES[kind].partition("{}")
            test = f"{_TESTS[suffix.comparison]} " if suffix.comparison else ""
            clauses.append(words(before, test, number(suffix.number), after))
        if clauses:
            found += words(" (", joined(clauses, ", then "), ")")
        return Phrase(words(found, f" {unit_name(node.unit)}" if node.unit else ""))

    # Conditions.

    def condition(self, node: tree.Formula) -> Words:
        """To stand after `if` or `while`, where only another `if` needs brackets."""
        return self.test(node).operand(Precedence.LOOSE)

    def test(self, node: tree.Formula, holds: bool = True) -> Phrase:
        self.count((node, holds), node.span)
        if (value := self.settled(node)) is not None:
            return phrases.yes_or_no(value == holds)
        match node := self.unwrapped(node):
            case tree.Unary(operator="not"):
                return self.test(node.operand, not holds)
            case tree.Logic():
                open_parts = [part for part in node.operands if self.settled(part) is None]
                if len(open_parts) == 1:
                    return self.test(open_parts[0], holds)
                found = _logic(node.operators[0], [*map(self.test, open_parts)])
            case tree.Comparison():
                if not holds and not node.operators[1:] and node.operators[0] in _OPPOSITES:
                    return self.test(replace(node, operators=[_OPPOSITES[node.operators[0]]]))
                found = self._comparison(node)
            case tree.Call() if inline := inlined(self, node):
                wording, body = inline
                return wording.test(body, holds)
            case tree.Name() if not self._argument(node):
                return clause(phrases.flag_words(self.name(node), holds))
            case tree.Dot() if self.symbols.types.get(node.owner) == CHARACTER:
                who = self.phrase(node.owner).operand()
                return clause(who, phrases.said_of_somebody(self.name(node.name), holds))
            case tree.Dot():
                verb = " is marked " if holds else " is not marked "
                column = self.column(node)
                column = column._replace(text=column.text.removeprefix("is "))
                return clause(self.phrase(node.owner).operand(), verb, column)
            case _:
                found = self.phrase(node)
        return found if holds else clause("not ", found.operand())

    def _comparison(self, node: tree.Comparison) -> Phrase:
        sign, right = node.operators[0], node.operands[1]
        if sign not in _TESTS:
            item = self.phrase(node.operands[0]).operand(Precedence.SUM)
            verb = " is" if sign == "in" else " is not"
            where = " one of " if isinstance(right, tree.List) and right.items else " in "
            return clause(item, verb, where, self.phrase(right).operand())
        is_time = any(party.is_built_in(self, operand, "time_of_day") for operand in node.operands)
        said = (party.as_time(self, one) if is_time else self.phrase(one) for one in node.operands)
        found, *others = (operand.operand(Precedence.SUM) for operand in said)
        tests = _TESTS | party.TIME_TESTS if is_time else _TESTS
        if self.symbols.types.get(right) == CHARACTER and others[0][0].link:
            tests = {"==": "is the same as", "!=": "is not the same as"}  # never `is carrying`
        is_chain = len(others) > 1
        if not is_chain and is_figure(found):
            test = tests[_MIRRORED.get(sign, sign)]
            return clause(others[0], f" {test} ", found)
        # A chain stays one, since saying its middle twice would roll that twice.
        rest = (
            words(f" {_SIGNS.get(sign, sign) if is_chain else tests[sign]} ", other)
            for sign, other in zip(node.operators, others, strict=True)
        )
        return clause(found, *rest)


def _logic(word: str, parts: list[Phrase]) -> Phrase:
    # The comma ends the reach of a `not`, and keeps a lone name out of the next comparison.
    first, second, *more = (part.operand(Precedence.TEST) for part in parts)
    runs_on = not first[1:] and second[1:] and second[0].style == "name"
    has_comma = more or runs_on or re.search(r"not\b", plain(first))
    return loose(joined([first, second, *more], f", {word} " if has_comma else f" {word} "))
