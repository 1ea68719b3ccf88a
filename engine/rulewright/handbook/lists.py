"""The items of a list, the dice of a pool and the characters of a party, in words."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from rulewright.handbook import party
from rulewright.handbook.flags import is_participle, plural
from rulewright.handbook.phrases import Phrase, Precedence, clause, loose, noun
from rulewright.handbook.simplifying.trees import Trees
from rulewright.handbook.words import Fragment, Words, joined, plain, term, words
from rulewright.model.definitions import Column
from rulewright.model.expressions import Variable
from rulewright.model.types import CHARACTER, ListOf, Number, RowOf
from rulewright.syntax import tree

if TYPE_CHECKING:
    from rulewright.handbook.formulas import Wording

_GROUPS = {"party": "character{s} in the party", "others": "other character{s}"}
_HOW_MANY = {
    "==": "exactly",
    "<": "fewer than",
    "<=": "at most",
    ">": "more than",
    ">=": "at least",
}


class Items(NamedTuple):
    """What a `for` goes through."""

    node: tree.Each | tree.Loop
    wording: "Wording"
    """For whatever is said of an item."""
    item: Fragment
    are_people: bool

    def source(self, *, many: bool = False, named: bool = False) -> Words:
        """As in `items in pack`. With `named`, the words that follow will use the item's name."""
        wording, source, s = self.wording, self.node.source, "s" * many
        called = words(" (each called ", self.item, ")") if named else []
        if self.are_people:
            group = (
                text for word, text in _GROUPS.items() if party.is_built_in(wording, source, word)
            )
            found = words(next(group, "").format(s=s)) or words(f"character{s} in ", self._list())
            return words(found, called if self.item != party.THAT else "")
        kind, place = "item", words(" in ", self._list())
        if isinstance(source, tree.Range):
            kind, place = "whole number", words(" from ", wording.phrase(source).words)
        elif dice := wording.trees.arguments_of(source, "faces"):
            kind, place = "face", words(" of ", wording.phrase(dice[0]).operand())
        if not many and (named or self.item.text[2:]):
            return words(self.item, place)
        return words(kind + s, place, called)

    def _list(self) -> Words:
        return self.wording.phrase(self.node.source).operand()

    def chosen(self, *, many: bool = False, named: bool = False) -> Words:
        """With its `if`, as in `items in pack whose wear is 3`."""
        which: Words = []
        if test := self.node.condition:
            lead = " for whom " if self.are_people else " for which "
            which = self.relative(test, many=many)
            which = words(" ", which) if which else words(lead, self._test(test))
        return words(self.source(many=many, named=named or self.item in which), which)

    def _test(self, node: tree.Formula) -> Words:
        return self.wording.test(node).operand(Precedence.TEST)

    def predicate(self, node: tree.Formula, *, many: bool = False) -> Words:
        """`is lit`, of a test that says `item is lit`. Nothing for any other."""
        first, *rest = self._test(node)
        if first != self.item or not plain(rest).startswith(" ") or self.item in rest:
            return []
        if isinstance(node, tree.Comparison):
            left = node.operands[0]
            if not self._is_item(left.owner if isinstance(left, tree.Dot) else left):
                return []
        verb, space, more = rest[0].text[1:].partition(" ")
        if not verb.isalpha():
            return []
        return words(plural(verb) if many else verb, space + more, rest[1:])

    def _is_item(self, node: tree.Formula) -> bool:
        return isinstance(node, tree.Name) and node.key == self.node.name.key

    def relative(self, node: tree.Formula, *, many: bool = False) -> Words:
        """`that is 1 or whose wear is 3`, if every part of the test opens with the item."""
        found, parts, word = [], [node], ""
        if isinstance(node, tree.Logic):
            parts, word = node.operands, node.operators[0]
        for part in parts:
            if said := self.predicate(part, many=many):
                found.append(words("who " if self.are_people else "that ", said))
            elif (test := self._test(part))[:2] == words(self.item, "’s "):
                found.append(words("whose ", test[2:]))
            else:
                return []
        return joined(found, last=f" {word} ")

    def column(self, node: tree.Formula) -> Words:
        """`weight`, of a value that is `item’s weight`. Nothing for any other."""
        found = self.wording.phrase(node).words if isinstance(node, tree.Dot) else []
        is_own = found[:2] == words(self.item, "’s ") and words("’s ")[0] not in found[2:]
        return found[2:] if is_own else []


def items_in(wording: "Wording", node: tree.Each | tree.Loop) -> Items:
    variable = wording.symbols.names[node.name]
    assert isinstance(variable, Variable)
    are_people = variable.type == CHARACTER
    if are_people and not wording.that:
        return Items(node, replace(wording, that=variable), party.THAT, True)
    return Items(node, wording, term(node.name.text), are_people)


def is_itself(node: tree.Each) -> bool:
    """As in `x for x in pack`."""
    return isinstance(node.value, tree.Name) and node.value.key == node.name.key


def is_only_column(trees: Trees, node: tree.Dot) -> bool:
    """As in `item.warmth.adds`, where a warmth has no other column, and so is its number."""
    row, is_cell = trees.kind(node.owner), isinstance(trees.referent(node.owner), Column)
    is_number = isinstance(trees.kind(node), Number)
    return is_cell and is_number and isinstance(row, RowOf) and len(row.table.columns) == 1


def collected(wording: "Wording", node: tree.Each) -> Words:
    items = items_in(wording, node)
    if is_itself(node):
        return words("each ", items.chosen())
    if column := items.column(node.value):
        return words("the ", column, " of each ", items.chosen())
    value = items.wording.phrase(node.value).operand()
    return words(value, ", taken for each ", items.chosen(named=True))


def members(wording: "Wording", node: tree.Formula) -> Words:
    """A list that is written out, or joined from such, as `a, b and each c`. Else nothing."""
    found: list[Words] = []
    for part in node.operands if isinstance(node, tree.Sum) else [node]:
        if isinstance(part, tree.List):
            found += (wording.phrase(item).operand(Precedence.SUM) for item in part.items)
        elif isinstance(part, tree.Collect) and isinstance(node, tree.Sum):
            said = collected(wording, part.each)
            found.append(said if part is node.operands[-1] else words("(", said, ")"))
        else:
            return []
    return joined(found, last=" and ") if found[1:] else []


def how_many(wording: "Wording", node: tree.Each) -> Phrase:
    found = words("the number of ", items_in(wording, node).chosen(many=True))
    return loose(found) if node.condition else noun(found)


def counted(wording: "Wording", node: tree.Comparison) -> Phrase | None:
    """A count against a figure, as in `pack is empty` or `at least 2 of a, b and c are 6`."""
    match node.operators, wording.trees.arguments_of(node.operands[0], "count"), node.operands[1]:
        case [sign], [source], tree.Number(value=number) as figure if sign in _HOW_MANY:
            is_none = (sign, number) in (("==", 0), ("<=", 0), ("<", 1))
            is_some = (sign, number) in ((">", 0), (">=", 1))
        case _:
            return None
    if not isinstance(source, tree.Each):
        name = wording.phrase(source).operand()
        said = words(name, " is empty" if is_none else " is not empty")
        if is_participle(plain(name)):
            said = words("nothing is " if is_none else "something is ", name)
        return clause(said) if is_none or is_some else None
    items, many = items_in(wording, source), not (is_none or is_some or number == 1)
    lead = words(_HOW_MANY[sign], " ", wording.phrase(figure).words)
    lead = words("none") if is_none else words("at least one") if is_some else lead
    if source.condition and (said := items.predicate(source.condition, many=many)):
        group = members(wording, source.source) or words("the ", items.source(many=True))
        return clause(lead, " of ", group, " ", said)
    lead = words("no") if is_none else lead
    return loose("there are " if many else "there is ", lead, " ", items.chosen(many=many))


def none_of(wording: "Wording", node: tree.Call) -> Phrase | None:
    """For `not any(…)`."""
    match wording.trees.arguments_of(node, "any"):
        case [tree.Each(condition=None) as each]:
            items = items_in(wording, each)
            if said := items.predicate(each.value):
                return clause("no ", items.source(), " ", said)
            if said := items.relative(each.value):
                return loose("there is no ", items.source(named=items.item in said), " ", said)
    return None


def repeated(wording: "Wording", node: tree.Product) -> Phrase | None:
    """`20 × arrow`, or a longer list so many times over."""
    if len(node.operands) > 2 or not isinstance(wording.symbols.types[node], ListOf):
        return None
    times, items = sorted(node.operands, key=lambda n: isinstance(wording.symbols.types[n], ListOf))
    count = wording.phrase(times).operand()
    if isinstance(items, tree.List) and len(items.items) == 1:
        (item,) = items.items
        if not isinstance(wording.symbols.types[item], Number | ListOf):  # `3 × 2` would be 6
            return noun(count, " × ", wording.phrase(item).operand())
    return noun(wording.phrase(items).operand(), " repeated ", count, " times")
