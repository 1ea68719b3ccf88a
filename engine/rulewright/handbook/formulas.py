"""Formulas in words. Whatever could be read in two ways gets brackets."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, assert_never

from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.base.text import Text
from rulewright.checking.symbols import Keyword, Symbols, Word
from rulewright.handbook import clauses, lists, party, phrases, rates
from rulewright.handbook.amounts import amount, figure, unit_name, unit_of
from rulewright.handbook.calls import call, with_arguments
from rulewright.handbook.lists import is_only_column
from rulewright.handbook.page import Line, prose
from rulewright.handbook.phrases import EMPTY, Phrase, Precedence, loose, noun, quoted
from rulewright.handbook.simplifying.figures import Figures
from rulewright.handbook.simplifying.simplifier import Simplifier
from rulewright.handbook.simplifying.trees import Figure, Trees, truth
from rulewright.handbook.words import (
    Fragment,
    Words,
    joined,
    linked,
    one_line,
    plain,
    term,
    value_name,
    words,
)
from rulewright.loading.yaml.nodes import (
    Items,
    Mapping,
    Node,
    Scalar,
    is_previous,
    items_of,
    scalar,
)
from rulewright.model.definitions import Column, Named, Trigger
from rulewright.model.display import text_in
from rulewright.model.expressions import Const, Variable
from rulewright.model.prose import BESIDE_CHANGES, Notes
from rulewright.model.types import ListOf, Row, RowOf, Type, innermost
from rulewright.syntax import tree
from rulewright.values.unit_table import UnitSystem, in_system

_SIGNS = {"-": "−", "*": "×", "/": "÷"}
_FRACTION = re.compile(r"\d*[¼-¾⅐-⅞]|\d+/\d+")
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


@dataclass
class Found:
    """What comes to light as one definition is worded."""

    subject: Named | None = None
    has_room: bool = False
    """Whether its entry can take a table of figures."""
    figures: Figures | None = None
    rolls: bool = False
    lowers: set[Named] = field(default_factory=set)
    raises: set[Named] = field(default_factory=set)
    """The tracks that its steps move down, and up."""
    columns: set[Column] = field(default_factory=set)
    """Those that a reader has to look up."""
    routines: list[Named] = field(default_factory=list)
    """Those whose steps are told on the spot, without their names."""


@dataclass(frozen=True)
class Wording:
    """Every tree that it is handed has been through its simplifier."""

    simplifier: Simplifier
    at_start: Simplifier
    system: UnitSystem | None
    found: Found = field(default_factory=Found)
    that: Variable | None = None
    """The item that is called `that character`."""
    is_brief: bool = False
    """For the opening pages, which leave out what changes nothing and have no room for tables."""
    announces: bool = True
    listed: dict[str, Named] = field(default_factory=dict)
    """In the opening pages, the rule that first gives each list of figures."""
    ages: dict[Named, str] = field(default_factory=dict)
    """Whether a step reads the old or the new value of something that its list of steps sets."""
    known: tuple[tree.Formula, ...] = ()
    """The conditions that stand before this one, and must hold along with it."""

    @property
    def trees(self) -> Trees:
        return self.simplifier.trees

    @property
    def symbols(self) -> Symbols:
        return self.trees.symbols

    def count(self, part: object, span: Span, length: int | None = None) -> None:
        self.trees.count(part, span, length)

    def formula(self, node: Node) -> tree.Formula:
        return self.simplifier.formula(node)

    def before_effects(self) -> "Wording":
        return replace(self, simplifier=self.at_start)

    def aside(self) -> "Wording":
        """For a column whose figures are given on the spot, so that nobody looks it up."""
        return replace(self, found=Found())

    # The author's words.

    def text(self, notes: Notes | None, key: str = "text") -> str:
        """With its figures filled in, in the reader's units."""
        return text_in(notes.text(key) or "", self.system) if notes else ""

    def note(self, notes: Notes | None, key: str = "text", *, is_short: bool = False) -> list[Line]:
        if not (text := self.text(notes, key)):
            return []
        key = "text" if key == BESIDE_CHANGES else key
        written = scalar(notes[key]).text if isinstance(notes, Mapping) else text
        return [Line(prose(one_line(text) if is_short else text), written=written)]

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
        written = self.symbols.formulas[node]
        old = self.symbols.previous[written] if isinstance(written, tree.Previous) else None
        if old and not isinstance(old, Const):
            return self.place(old.node or node, kind)
        if isinstance(formula := self.formula(node), tree.Number):
            self.count(formula, formula.span)
            return self.number(formula, innermost(kind))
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
            else words("[", self.phrase(self.simplifier.simple(piece, {})).words, "]")
            for piece in self.symbols.templates[text]
        )
        return words(*pieces)

    def when(self, *nodes: Node | None) -> tuple[bool | None, Words]:
        """Whether all of these always or never hold, and else their words."""
        present = [node for node in nodes if node]
        if not present:
            return True, []
        formula = self.simplifier.joined(present, "and")
        return truth(formula), self.with_figures(formula)

    def with_figures(self, test: tree.Formula) -> Words:
        """A condition, as one value against each row's figure where it comes down to that."""
        return clauses.with_figures(self, test) or self.condition(test)

    def value(self, value: Any, kind: Type | None) -> Phrase:
        return phrases.constant(value, kind, self.system)

    def name(self, node: tree.Name | Scalar) -> Fragment:
        referent = self.symbols.names[node]
        if not isinstance(referent, Named):
            return term(node.text)
        if referent.kind == "built-in":
            return Fragment(party.BUILT_IN[referent])
        return value_name(referent)

    # Formulas.

    def phrase(self, node: tree.Formula) -> Phrase:
        self.count(node, node.span)
        match node:
            case tree.Number():
                return self.number(node)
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
            case tree.Unary():
                return Phrase(words("−", self._operand(node.operand)))
            case tree.Sum():
                return self._sum(node)
            case tree.Product():
                return lists.repeated(self, node) or rates.rate(self, node) or self._product(node)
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
                return rates.rate(self, node) or call(self, node)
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
                return loose(who, "’s ", with_arguments(self, node.call))
            case tree.Collect():
                return loose("a list of ", lists.collected(self, node.each))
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

    def number(self, node: tree.Number, place: Type | None = None) -> Phrase:
        own, home = unit_of(self.symbols.types[node]), unit_of(place)
        if isinstance(node, Figure):
            rule, unit = node.rule, self.trees.unit(node)
            # What is written as in `6:00` or `¾` is shown so.
            is_time = rule and rule.body and party.is_on_the_clock(rule.body.span.text)
            written = party.time_of_day(node.value, unit) if is_time else None
            if rule and rule.body and not rule.final and _FRACTION.fullmatch(rule.body.span.text):
                written = figure(rule.body.span.text)
            found = written or amount(node.value, own or home or unit, self.system, home)
            return Phrase([found._replace(link=name_key(rule.name) if rule else "")])
        if own and in_system(home or own, self.system).name == own.name:
            return Phrase([figure(node.span.text if node.unit else f"{node.span.text} {own.name}")])
        if known := own or home:
            return Phrase([amount(node.value, known, self.system, home)])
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
        return Phrase([party.THAT if self.symbols.names[node] is self.that else self.name(node)])

    def _previous(self, node: tree.Previous) -> Phrase:
        old = self.symbols.previous[node]
        if isinstance(old, Const):
            return self.value(old.value, old.type)
        if old.node is None or self.simplifier.is_too_long(node):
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
            left = found.words if last == "*" and sign != "mod" else found.operand()
            right, last = self._operand(operand), sign
            if sign == "mod":
                found = loose("the remainder of ", left, " ÷ ", right)
            else:
                found = noun(left, f" {_SIGNS[sign]} ", right)
        return found

    def _choice(self, node: tree.If) -> Phrase:
        then = self.phrase(node.then).operand(Precedence.SUM)
        otherwise = self.phrase(node.otherwise).operand(Precedence.SUM)
        test = self.condition(node.condition)
        return Phrase(words(then, " if ", test, ", otherwise ", otherwise), Precedence.CHOICE)

    def _dot(self, node: tree.Dot) -> Phrase:
        owner = self.symbols.names[node.owner] if isinstance(node.owner, tree.Name) else None
        if isinstance(owner, Trigger):
            restarts = "while" in self.symbols.bodies[owner] and not owner.pauses
            since = "happened since its last break" if restarts else "already happened"
            return loose("the number of times that ", linked(owner), " has ", since)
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
        if is_only_column(self.trees, node):
            self.column(node)
            return Phrase(row)
        if isinstance(owner, Named):
            row = words(self.ages.get(owner, ""), row)
        if plain(row).endswith(")"):
            return noun("the ", self.column(node), " of ", row)
        column, is_cell = self.column(node), isinstance(self.symbols.types[node.owner], RowOf)
        return Phrase(words(row, "’s ", phrases.as_noun(column) if is_cell else column))

    def column(self, node: tree.Dot) -> Fragment:
        row = self.symbols.types[node.owner]
        if isinstance(row, RowOf):
            if isinstance(column := self.trees.referent(node), Column):
                self.found.columns.add(column)
            return term(node.name.text, name_key(row.table.name))
        return self.name(node.name)

    def _dice(self, node: tree.Dice) -> Phrase:
        def number(part: tree.Formula | None, usual: str = "") -> Words:
            if part is None or (isinstance(part, tree.Number) and part.value >= 0):
                return words(figure(str(part.value) if part else usual))
            found = self.phrase(part).words
            return found if plain(found).isdigit() else words("(", found, ")")

        self.found.rolls = True
        found = words(number(node.count), figure("d"), number(node.sides, "F"))
        match plain(found), node.suffixes, node.unit:
            case dice, [only], None if dice.startswith("2d") and only.kind in ("kh", "kl"):
                if plain(number(only.number)) == "1":
                    which = "higher" if only.kind == "kh" else "lower"
                    return noun(f"the {which} of two ", found[1:])
        notes = []
        for suffix in node.suffixes:
            kind = "e" if suffix.kind == "!" and suffix.comparison else suffix.kind
            before, _, after = _SUFFIXES[kind].partition("{}")
            test = f"{clauses.TESTS[suffix.comparison]} " if suffix.comparison else ""
            notes.append(words(before, test, number(suffix.number), after))
        if notes:
            found += words(" (", joined(notes, ", then "), ")")
        return Phrase(words(found, f" {unit_name(node.unit)}" if node.unit else ""))

    # Conditions.

    def condition(self, node: tree.Formula) -> Words:
        """To stand after `if` or `while`, where only another `if` needs brackets."""
        return self.test(node).operand(Precedence.LOOSE)

    def test(self, node: tree.Formula) -> Phrase:
        self.count((node, "test"), node.span)
        return clauses.test(self, node)
