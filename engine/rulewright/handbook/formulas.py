"""Formulas in words. Whatever could be read in two ways gets brackets."""

import re
from dataclasses import replace
from enum import IntEnum
from typing import Any, NamedTuple

from rulewright.handbook.amounts import amount, figure, unit_name
from rulewright.handbook.glossary import FLAG, Data, Kind, innermost
from rulewright.handbook.page import Bit, Part, Words, joined, plain, spaced, term, words
from rulewright.handbook.scope import DIFFERENCE, Scope
from rulewright.syntax import tree
from rulewright.values.names import name_key
from rulewright.values.unit_table import in_system

_TESTS = {
    "==": "is",
    "!=": "is not",
    "<": "is below",
    "<=": "is at most",
    ">": "is above",
    ">=": "is at least",
}
_SIGNS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "-": "−", "*": "×", "/": "÷"}
_VERBS = {
    "is": ("it is", "it is not"),
    "has": ("it has", "it does not have"),
    "can": ("it can", "it cannot"),
}
ROUNDED = {"floor": "down", "ceil": "up", "round": "to the nearest", "trunc": "toward zero"}
_SUFFIXES = {
    "kh": "keeping the highest {}",
    "kl": "keeping the lowest {}",
    "dh": "dropping the highest {}",
    "dl": "dropping the lowest {}",
    "ro": "rerolling once each die that {}",
    "rr": "rerolling each die for as long as it {}",
    "!": "adding another die for each highest face{}",
    "!!": "rolling each highest face again and adding that to the same die{}",
    "min": "counting each die as at least {}",
    "max": "counting each die as at most {}",
    "cs": "scoring 1 for each die that {}",
}


class Grip(IntEnum):
    """How well some words hold together inside others."""

    LOOSE = 0
    TEST = 1
    SUM = 2
    TERM = 3


class Phrase(NamedTuple):
    words: Words
    grip: Grip = Grip.TERM

    def held(self, grip: Grip = Grip.TERM) -> Words:
        return self.words if self.grip >= grip else words("(", self.words, ")")


def _loose(*parts: Part) -> Phrase:
    return Phrase(words(*parts), Grip.LOOSE)


def quoted(*parts: Part) -> Words:
    return words("“", *parts, "”")


def bare(node: tree.Node) -> tree.Node:
    return bare(node.inner) if isinstance(node, tree.Brackets) else node


class Wording(Scope):
    # Places: what `describe` has where a formula belongs.

    def place(self, written: Any, kind: Kind, *, literal_text: bool = False) -> Phrase:
        item = innermost(kind)
        if isinstance(written, list):
            items = [
                self.place(one, kind.get("item", {}), literal_text=literal_text) for one in written
            ]
            return (
                Phrase(joined(one.held(Grip.SUM) for one in items), Grip.LOOSE)
                if items
                else Phrase(words("nothing"))
            )
        if isinstance(written, dict):
            cells = (
                words(
                    term(name),
                    ": ",
                    self.place(
                        cell,
                        self.glossary.column(item, name) or {"kind": "text"},
                        literal_text=True,
                    ).held(Grip.SUM),
                )
                for name, cell in written.items()
            )
            return _loose(joined(cells, "; "))
        if literal_text and item.get("kind") == "text":
            return Phrase(quoted(Bit(written, "quote")))
        if name_key(written) not in self.local and (word := self._member(written, item)):
            return Phrase([word])
        node = self.glossary.parse(written)
        if isinstance(node, tree.Number):
            return self._number(node, item, is_whole=True)
        return self.phrase(node, kind) if node else _loose(Bit(written, "code"))

    def _member(self, text: str, kind: Kind) -> Bit | None:
        options = {name_key(one): one for one in innermost(kind).get("options", ())}
        found = options.get(name_key(text))
        return None if found is None else term(found, name_key(innermost(kind).get("table", "")))

    def template(self, text: str) -> Words:
        pieces = (
            Bit(one, "quote")
            if isinstance(one, str)
            else words("[", self.phrase(one, {}).words, "]")
            for one in self.glossary.template(text)
        )
        return words(*pieces)

    # Formulas.

    def phrase(self, node: tree.Node, hint: Kind) -> Phrase:
        match node := bare(node):
            case tree.Number():
                return self._number(node, hint)
            case tree.Flag():
                return Phrase([figure("yes" if node.value else "no")])
            case tree.String():
                word = self._member(node.content.text, hint)
                return Phrase([word] if word else quoted(Bit(node.content.text, "quote")))
            case tree.Name():
                return self._name(node, hint)
            case tree.List():
                items = [
                    self.phrase(one, hint.get("item", {})).held(Grip.SUM) for one in node.items
                ]
                return Phrase(words("[", joined(items), "]") if items else words("nothing"))
            case tree.Logic() | tree.Comparison() | tree.Unary(operator="not"):
                return self.test(node)
            case tree.Unary():
                inner = self.phrase(node.operand, hint)
                return inner if node.operator == "+" else Phrase(words("−", self._operand(inner)))
            case tree.Sum():
                return self._sum_of(node, hint)
            case tree.Product():
                return self._product(node)
            case tree.Power():
                base, exponent = (
                    self._operand(self.phrase(one, DIFFERENCE))
                    for one in (node.base, node.exponent)
                )
                return Phrase(words(base, " to the power of ", exponent), Grip.SUM)
            case tree.As():
                return Phrase(
                    words(self.phrase(node.operand, {}).held(), " in ", unit_name(node.unit)),
                    Grip.SUM,
                )
            case tree.If():
                return self._choice(node, hint)
            case tree.Dot():
                return self._dot(node)
            case tree.Call():
                return self._call(node, hint)
            case tree.Dice():
                return self._dice(node)
        return Phrase(words("what stood here before the house rule"), Grip.SUM)

    def _operand(self, phrase: Phrase) -> Words:
        is_signed = plain(phrase.words).startswith(("−", "+"))
        return words("(", phrase.words, ")") if is_signed else phrase.held()

    def _number(self, node: tree.Number, hint: Kind, *, is_whole: bool = False) -> Phrase:
        home = self.glossary.unit(hint) if is_whole else None
        written = node.unit or (home if node.value == 0 else None)
        unit = written and self.literal_unit(written, hint)
        system = self.glossary.system
        if unit is None or (node.unit and in_system(home or unit, system).name == unit.name):
            return Phrase([figure(node.span.text)])
        return Phrase([amount(node.value, unit, system, home)])

    def _name(self, node: tree.Name, hint: Kind) -> Phrase:
        if self.definition(node, hint) is None:
            word = None if node.key in self.local else self._member(node.text, hint)
            return Phrase([word or term(node.text)])
        value = self.glossary.fixed(node.key) if self.fills_in else None
        if value is None:
            return Phrase([self.glossary.name(node.text)])
        shown = (
            amount(*value, self.glossary.system)
            if isinstance(value, tuple)
            else figure("yes" if value else "no")
        )
        return Phrase([shown._replace(link=node.key)])

    def _sum_of(self, node: tree.Sum, hint: Kind) -> Phrase:
        is_list = "item" in hint or "item" in self.kind(node)
        first = self.phrase(node.operands[0], {} if "-" in node.operators else hint).held()
        for sign, one in zip(node.operators, node.operands[1:], strict=True):
            other = self._operand(self.phrase(one, hint if is_list else DIFFERENCE))
            first += words(" followed by " if is_list else f" {_SIGNS.get(sign, sign)} ", other)
        return Phrase(first, Grip.SUM)

    def _product(self, node: tree.Product) -> Phrase:
        found, last = self.phrase(node.operands[0], DIFFERENCE), ""
        for sign, one in zip(node.operators, node.operands[1:], strict=True):
            left = found.words if sign == last == "*" else found.held()
            right, last = self._operand(self.phrase(one, DIFFERENCE)), sign
            if sign == "mod":
                found = _loose("the remainder of ", left, " ÷ ", right)
            else:
                found = Phrase(words(left, f" {_SIGNS[sign]} ", right), Grip.SUM)
        return found

    def _choice(self, node: tree.If, hint: Kind) -> Phrase:
        hint = hint or self.kind(node)
        if (holds := self.settled(node.condition)) is not None:
            return self.phrase(node.then if holds else node.otherwise, hint)
        then, otherwise = (
            self.phrase(one, hint).held(Grip.SUM) for one in (node.then, node.otherwise)
        )
        return _loose(
            "if ", self.condition(node.condition), " then ", then, ", otherwise ", otherwise
        )

    def _dot(self, node: tree.Dot) -> Phrase:
        owner = self.definition(node.owner, FLAG)
        if owner and owner["kind"] == "trigger":
            return Phrase(words("the count of ", self.glossary.name(owner["name"])), Grip.SUM)
        if owner and owner["kind"] == "table":
            return Phrase([self._member(node.name.text, self.kind(node)) or term(node.name.text)])
        return Phrase(words(self.phrase(node.owner, FLAG).held(), "’s ", self._column(node)))

    def _column(self, node: tree.Dot) -> Bit:
        return term(node.name.text, name_key(self.kind(node.owner).get("table", "")))

    def _dice(self, node: tree.Dice) -> Phrase:
        def number(part: tree.Node | None, usual: str = "") -> Words:
            found = self.phrase(part, {}) if part else Phrase([figure(usual)])
            return (
                found.words
                if plain(found.words).isdigit() or not part
                else words("(", found.words, ")")
            )

        sides = (
            [figure("100")]
            if node.sides and node.sides.span.text == "%"
            else number(node.sides, "F")
        )
        found = words(number(node.count), figure("d"), sides)
        clauses = []
        for suffix in node.suffixes:
            before, _, after = _SUFFIXES[suffix.kind].partition("{}")
            test = f"{_TESTS[suffix.comparison]} " if suffix.comparison else ""
            clauses.append(words(before, test, number(suffix.number), after))
        if clauses:
            found += words(" (", joined(clauses, ", then "), ")")
        return Phrase(words(found, f" {unit_name(node.unit)}" if node.unit else ""))

    # Conditions.

    def condition(self, node: tree.Node) -> Words:
        """To stand between `if` and `then`, where only another `if` needs brackets."""
        found = self.test(node)
        return found.held() if plain(found.words).startswith("if ") else found.words

    def test(self, node: tree.Node, holds: bool = True) -> Phrase:
        node = bare(node)
        if (value := self.settled(node)) is not None:
            return Phrase([figure("yes" if value == holds else "no")])
        match node:
            case tree.Unary(operator="not"):
                return self.test(node.operand, not holds)
            case tree.Logic():
                open_parts = [one for one in node.operands if self.settled(one) is None]
                if len(open_parts) == 1:
                    return self.test(open_parts[0], holds)
                found = self._logic(node.operators[0], [self.test(one) for one in open_parts])
            case tree.Comparison():
                found = self._comparison(node)
            case tree.Name():
                return Phrase(self._flag(node, holds), Grip.TEST)
            case tree.Dot():
                verb = " is marked " if holds else " is not marked "
                return Phrase(
                    words(self.phrase(node.owner, FLAG).held(), verb, self._column(node)), Grip.TEST
                )
            case _:
                found = self.phrase(node, FLAG)
        return found if holds else Phrase(words("not ", found.held()), Grip.TEST)

    def _flag(self, node: tree.Name, holds: bool) -> Words:
        name = term(node.text) if node.key in self.local else self.glossary.name(node.text)
        verb, _, rest = name.text.partition(" ")
        if rest and verb in _VERBS:
            return words(_VERBS[verb][not holds], " ", name._replace(text=rest))
        return words("" if holds else "not ", name)

    def _logic(self, word: str, parts: list[Phrase]) -> Phrase:
        # The comma ends the reach of a `not`.
        has_not = any(re.search(r"not\b", plain(one.words)) for one in parts[:-1])
        between = f", {word} " if has_not or parts[2:] else f" {word} "
        return _loose(joined((one.held(Grip.TEST) for one in parts), between))

    def _comparison(self, node: tree.Comparison) -> Phrase:
        sign, (left, right, *more) = node.operators[0], node.operands
        if sign not in _TESTS:
            item = self.kind(left) or self.kind(right).get("item", {})
            item = self.kind(right).get("item") or item
            verb = "is" if sign == "in" else "is not"
            where = " one of " if isinstance(right, tree.List) and right.items else " in "
            among = self.phrase(right, {"kind": "list", "item": item} if item else {}).held()
            return Phrase(
                words(self.phrase(left, item).held(Grip.SUM), " ", verb, where, among), Grip.TEST
            )
        kind = self.shared(node.operands)
        found, *others = (self.phrase(one, kind).held(Grip.SUM) for one in node.operands)
        # A chain stays one, since saying its middle twice would roll that twice.
        for sign, other in zip(node.operators, others, strict=True):
            found = words(found, f" {_SIGNS.get(sign, sign) if more else _TESTS[sign]} ", other)
        return Phrase(found, Grip.TEST)

    # Calls.

    def arguments(self, node: tree.Node, callee: Data) -> Words:
        """In brackets, each by its name and in the order written, which is that of its dice."""
        parameters = callee.get("parameters") or callee.get("keys", [])
        named = {name_key(one["name"]): one for one in parameters}
        found = []
        for number, one in enumerate(node.arguments if isinstance(node, tree.Call) else ()):
            parameter = named[one.name.key] if one.name else parameters[number]
            value = self.phrase(one.value, parameter["field"]).words
            is_only_key = parameter["name"] == "key" and len(parameters) == 1
            found.append(words("for " if is_only_key else f"{spaced(parameter['name'])}: ", value))
        return words(" (", joined(found, "; "), ")") if found else []

    def _call(self, node: tree.Call, hint: Kind) -> Phrase:
        name, values = node.name.key, [one.value for one in node.arguments]
        if callee := self.glossary.definitions.get(name):
            if callee["kind"] == "table" and "roll" in callee["written"]:
                return Phrase(words("a roll on ", self.glossary.name(name)), Grip.SUM)
            return Phrase(words(self.glossary.name(name), self.arguments(node, callee)))
        if name == "base":
            whole = replace(self, fills_in=False).phrase(values[0], FLAG).words
            return Phrase(words(whole, " before effects"), Grip.SUM)
        if name in ("sum", "count", "any", "all") or (name in ("min", "max") and not values[1:]):
            return self._fold(name, values[0], hint)
        if name in ROUNDED:
            step = values[1:] and self.phrase(values[1], DIFFERENCE).held()
            to = (
                words(" multiple of " if name == "round" else " to a multiple of ", step)
                if step
                else ""
            )
            whole_number = " whole number" if name == "round" and not step else ""
            return _loose(
                self.phrase(values[0], {}).held(), f" rounded {ROUNDED[name]}", whole_number, to
            )
        if name == "abs":
            return _loose(self.phrase(values[0], DIFFERENCE).held(), " without its sign")
        if name == "shift":
            places = self.phrase(values[1], {}).held()
            return _loose(self.phrase(values[0], hint).held(), " moved on by ", places, " places")
        kind = self.shared(values) or hint
        first, *rest = (self.phrase(one, kind).held() for one in values)
        if name == "clamp":
            return _loose(first, ", but at least ", rest[0], " and at most ", rest[1])
        most = ("small" if name == "min" else "larg") + ("est" if rest[1:] else "er")
        return _loose(f"the {most} of ", joined([first, *rest], last=" and "))

    def _fold(self, name: str, node: tree.Node, hint: Kind) -> Phrase:
        lead = {"sum": "the total", "min": "the smallest", "max": "the largest"}.get(name)
        if not isinstance(node, tree.Each):
            source = self.phrase(node, {}).held()
            if name == "count":
                return Phrase(words("the number of items in ", source), Grip.SUM)
            return (
                _loose(lead, " of ", source) if lead else _loose(f"{name} of ", source, " are yes")
            )
        inner = self.within(node)
        items = words(term(node.name.text), " in ", self.phrase(node.source, FLAG).held())
        if node.condition:
            items += words(" for which ", inner.test(node.condition).held(Grip.TEST))
        if name == "count":
            return _loose("1 for each ", items)
        if lead:
            value = inner.phrase(node.value, DIFFERENCE if name == "sum" else hint).held()
            return _loose(lead, " of ", value, ", taken for each ", items)
        how_many = "at least one" if name == "any" else "every"
        return _loose(f"for {how_many} ", items, ", ", inner.test(node.value).held(Grip.TEST))
