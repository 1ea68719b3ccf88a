"""Formulas in words. Whatever could be read in two ways gets brackets."""

import re
from dataclasses import replace
from typing import Any

from rulewright.base.names import name_key
from rulewright.handbook.amounts import amount, figure, fixed_figure, unit_name
from rulewright.handbook.calls import call, in_place
from rulewright.handbook.glossary import FLAG, Kind, innermost
from rulewright.handbook.page import Bit, Words, joined, plain, term, words
from rulewright.handbook.phrases import Grip, Phrase, bare, flag_words, loose, quoted
from rulewright.handbook.scope import DIFFERENCE, Scope
from rulewright.syntax import tree
from rulewright.values.unit_table import in_system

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
    "!!": "rolling each highest face again and adding that to the same die{}",
    "min": "counting each die as at least {}",
    "max": "counting each die as at most {}",
    "cs": "scoring 1 for each die that {}",
}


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
            return loose(joined(cells, "; "))
        if literal_text and item.get("kind") == "text":
            return Phrase(quoted(Bit(written, "quote")))
        if name_key(written) not in self.local and (word := self._member(written, item)):
            return Phrase([word])
        node = self.glossary.parse(written)
        if isinstance(node, tree.Number):
            return self._number(node, item, is_whole=True)
        return self.phrase(node, kind) if node else loose(Bit(written, "code"))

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
                unit = words(unit_name(node.unit))
                if node.unit.name.startswith("Δ"):
                    unit = words("steps of ", amount(1, node.unit, self.glossary.system))
                return Phrase(words(self.phrase(node.operand, {}).held(), " in ", unit), Grip.SUM)
            case tree.If():
                return self._choice(node, hint)
            case tree.Dot():
                return self._dot(node)
            case tree.Call():
                return call(self, node, hint)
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
        if node.key in self.standing:
            return self.standing[node.key]
        if self.definition(node, hint) is None:
            word = None if node.key in self.local else self._member(node.text, hint)
            return Phrase([word or term(node.text)])
        value = self.glossary.fixed(node.key) if self.fills_in else None
        if value is None:
            return Phrase([self.glossary.name(node.text)])
        return Phrase([fixed_figure(value, self.glossary.system)._replace(link=node.key)])

    def _sum_of(self, node: tree.Sum, hint: Kind) -> Phrase:
        is_list = "item" in hint or "item" in self.kind(node)
        start = hint
        if "-" in node.operators:
            # A reading can be taken only from a reading. What else is taken tells nothing.
            taken = self.kind(node.operands[node.operators.index("-") + 1])
            unit = self.glossary.unit(taken)
            start = taken if unit and unit.is_reading else {}
        first = self.phrase(node.operands[0], start).held()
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
                found = loose("the remainder of ", left, " ÷ ", right)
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
        test = self.condition(node.condition)
        return Phrase(words(then, " if ", test, ", otherwise ", otherwise), Grip.CHOICE)

    def _dot(self, node: tree.Dot) -> Phrase:
        owner = self.definition(node.owner, FLAG)
        if owner and owner["kind"] == "trigger":
            return Phrase(words("the count of ", self.glossary.name(owner["name"])), Grip.SUM)
        if owner and owner["kind"] == "table":
            return Phrase([self._member(node.name.text, self.kind(node)) or term(node.name.text)])
        row = self.phrase(node.owner, FLAG).held()
        if plain(row).endswith(")"):
            return Phrase(words("the ", self._column(node), " of ", row), Grip.SUM)
        return Phrase(words(row, "’s ", self._column(node)))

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
        """To stand after `if` or `while`, where only another `if` needs brackets."""
        return self.test(node).held(Grip.LOOSE)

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
                if not holds and not node.operators[1:] and node.operators[0] in _OPPOSITES:
                    return self.test(replace(node, operators=[_OPPOSITES[node.operators[0]]]))
                found = self._comparison(node)
            case tree.Call() if short := in_place(self, node):
                return short[0].test(short[1], holds)
            case tree.Name() if node.key not in self.standing:
                name = term(node.text) if node.key in self.local else self.glossary.name(node.text)
                return Phrase(flag_words(name, holds), Grip.TEST)
            case tree.Dot():
                verb = " is marked " if holds else " is not marked "
                column = self._column(node)
                column = column._replace(text=column.text.removeprefix("is "))
                return Phrase(words(self.phrase(node.owner, FLAG).held(), verb, column), Grip.TEST)
            case _:
                found = self.phrase(node, FLAG)
        return found if holds else Phrase(words("not ", found.held()), Grip.TEST)

    def _logic(self, word: str, parts: list[Phrase]) -> Phrase:
        # The comma ends the reach of a `not`, and keeps a lone name out of the next comparison.
        first, second, *more = (one.held(Grip.TEST) for one in parts)
        runs_on = not first[1:] and second[1:] and second[0].style == "name"
        has_comma = more or runs_on or re.search(r"not\b", plain(first))
        between = f", {word} " if has_comma else f" {word} "
        return loose(joined([first, second, *more], between))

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
        if not more and [bit.style for bit in found] == ["figure"]:
            test = _TESTS[_MIRRORED.get(sign, sign)]
            return Phrase(words(others[0], f" {test} ", found), Grip.TEST)
        # A chain stays one, since saying its middle twice would roll that twice.
        for sign, other in zip(node.operators, others, strict=True):
            found = words(found, f" {_SIGNS.get(sign, sign) if more else _TESTS[sign]} ", other)
        return Phrase(found, Grip.TEST)
