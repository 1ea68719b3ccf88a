"""Conditions in words."""

import re
from typing import TYPE_CHECKING

from rulewright.handbook import flags, lists, party
from rulewright.handbook.page import SEE_FIGURES, Grid, GridRow, Line, Passage
from rulewright.handbook.phrases import Phrase, Precedence, clause, loose
from rulewright.handbook.simplifying.conditions import MIRRORED
from rulewright.handbook.simplifying.figures import Figures, figures_of
from rulewright.handbook.words import Words, capital, joined, linked, one_line, plain, spaced, words
from rulewright.model.definitions import Column, Named, Slot
from rulewright.model.types import CHARACTER, RowOf
from rulewright.syntax import tree

if TYPE_CHECKING:
    from rulewright.handbook.formulas import Wording

TESTS = {
    "==": "is",
    "!=": "is not",
    "<": "is below",
    "<=": "is at most",
    ">": "is above",
    ">=": "is at least",
}
_FEW_ROWS = 3
_SIGNS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥"}


def test(wording: "Wording", node: tree.Formula, holds: bool = True) -> Phrase:
    match node:
        case tree.Unary(operator="not"):
            return test(wording, node.operand, not holds)
        case tree.Logic():
            found = _logic(node.operators[0], [*map(wording.test, node.operands)])
        case tree.Comparison():
            found = lists.counted(wording, node) or _comparison(wording, node)
        case tree.Name():
            return clause(flags.flag_words(wording.name(node), holds, yours=_is_own(wording, node)))
        case tree.Dot():
            is_theirs = wording.symbols.types.get(node.owner) == CHARACTER
            rows = _rows(wording, node, holds)
            teller = wording.aside() if rows else wording
            said = flags.said_of(
                teller.name(node.name) if is_theirs else teller.column(node), holds
            )
            return clause(wording.phrase(node.owner).operand(), said, rows)
        case tree.Call() if not holds and (none := lists.none_of(wording, node)):
            return none
        case _:
            found = wording.phrase(node)
    return found if holds else clause("not ", found.operand())


def _rows(wording: "Wording", node: tree.Dot, holds: bool) -> Words:
    """As in `armor is stifling (medium or heavy)`, which saves looking at the table."""
    slot, column = wording.trees.referent(node.owner), wording.trees.referent(node)
    if not (isinstance(slot, Slot) and isinstance(slot.type, RowOf) and isinstance(column, Column)):
        return []
    table = slot.type.table
    if not table.is_named or column.computed or column.is_state:
        return []
    wording.trees.count((table, "rows"), node.span, len(table.rows))
    names = [spaced(row.name) for row in table.rows if row.cells[column.number] == holds]
    lead = " (" if holds else " (it is "
    return words(lead, joined(names, last=" or "), ")") if 0 < len(names) <= _FEW_ROWS else []


def _is_own(wording: "Wording", node: tree.Name) -> bool:
    named = wording.trees.referent(node)
    return isinstance(named, Named) and flags.is_own(named)


def with_figures(wording: "Wording", node: tree.Formula) -> Words:
    """The condition as one value against a figure for each row, if it comes down to that."""
    found = wording.found
    has_room = wording.is_brief or (found.has_room and not found.figures)
    if not (has_room and (table := figures_of(wording.simplifier, node, wording.known))):
        return []
    found.figures = table
    first = clause(_subject(wording, table), f" {TESTS[table.sign]} ", _bound(wording, table))
    rest = [*map(wording.test, table.rest)]
    return (_logic("and", [first, *rest]) if rest else first).words


def with_level(wording: "Wording", node: tree.Formula) -> Words:
    """To follow `with`, as in `temperature above 5 °C`. Nothing for another kind of condition."""
    table = figures_of(wording.simplifier, node)
    if not table or table.rest or table.sign in ("==", "!="):
        return []
    return words(_subject(wording, table), TESTS[table.sign][2:], " ", _bound(wording, table))


def _subject(wording: "Wording", table: Figures) -> Words:
    match table.subject:
        case tree.Sum(operands=[first, more], operators=["+"]) if wording.is_brief:
            if wording.trees.unit(first).is_reading:
                first_words, more_words = (wording.phrase(one).operand() for one in (first, more))
                return words(first_words, ", counting ", more_words, ",")
    return wording.phrase(table.subject).operand(Precedence.SUM)


def _bound(wording: "Wording", table: Figures) -> Words:
    whose, bound = "the" if table.slot.shared else "your", table.bound
    if isinstance(bound, tree.Dot) and wording.trees.referent(bound.owner) is table.slot:
        said = words(f"{whose} ", wording.aside().phrase(bound).words)
    else:
        said = words(f"the figure for {whose} ", linked(table.slot))
    figures = figures_grid(wording, table).in_line if wording.is_brief else [SEE_FIGURES]
    if subject := wording.found.subject:
        first = wording.listed.setdefault(plain(figures), subject)
        figures = figures if first is subject else words("as under ", linked(first))
    return words(said, " (", figures, ")")


def figures_grid(wording: "Wording", figures: Figures) -> Grid:
    """Rows that have the same figure share a line."""
    groups: dict[str, tuple[list[Words], Words]] = {}
    for row, figure_or_flag in figures.rows.items():
        if isinstance(figure_or_flag, tree.Flag):
            said = words("always" if figure_or_flag.value else "never")
        else:
            said = wording.phrase(figure_or_flag).words
        groups.setdefault(plain(said), ([], said))[0].append(words(spaced(row.name)))
    test = f"{plain(wording.phrase(figures.subject).words)} {TESTS[figures.sign]}"
    grid = Grid(capital(spaced(figures.slot.name)), {"figure": capital(test)}, {}, are_figures=True)
    for names, said in groups.values():
        grid.rows[plain(names[0])] = GridRow(joined(names), {"figure": Passage([Line(said)])})
    return grid


def _comparison(wording: "Wording", node: tree.Comparison) -> Phrase:
    sign, (left, right, *_) = node.operators[0], node.operands
    if sign not in TESTS:
        item = wording.phrase(left).operand(Precedence.SUM)
        if isinstance(right, tree.List) and right.items:
            options = (wording.phrase(one).operand(Precedence.SUM) for one in right.items)
            verb = " is " if sign == "in" else " is not "
            return loose(item, verb, joined(options, last=" or "))
        among = wording.phrase(right).operand()
        within = "" if flags.is_participle(plain(among)) else "in "
        return clause(item, " is " if sign == "in" else " is not ", within, among)
    if not node.operators[1:] and is_relation(wording.trees.referent(left)):
        return _relation(wording, left, right, holds=sign == "==")
    if not node.operators[1:] and is_relation(wording.trees.referent(right)):
        return _relation(wording, right, left, holds=sign == "==")
    is_time = any(party.is_built_in(wording, one, "time_of_day") for one in node.operands)
    said = (
        party.as_time(wording, one) if is_time else wording.phrase(one) for one in node.operands
    )
    found, *others = (operand.operand(Precedence.SUM) for operand in said)
    tests = TESTS | party.TIME_TESTS if is_time else TESTS
    if wording.symbols.types.get(right) == CHARACTER and others[0][0].link:
        tests = {"==": "is the same as", "!=": "is not the same as"}
    if len(others) == 2 and node.operators[1] in TESTS and sign in MIRRORED:
        low, high = tests[MIRRORED[sign]], tests[node.operators[1]].removeprefix("is ")
        return loose(others[0], f" {low} ", found, f" and {high} ", others[1])
    # A longer chain stays one, since saying a part twice would roll that twice.
    rest = (
        words(f" {_SIGNS.get(sign, sign) if others[1:] else tests[sign]} ", other)
        for sign, other in zip(node.operators, others, strict=True)
    )
    return clause(
        found, *rest, _level_name(wording, left, right) if node.operators == ["=="] else ""
    )


def is_relation(named: object) -> bool:
    """As in `carrying`, which holds a character and reads as a verb."""
    is_own = isinstance(named, Slot) and named.type == CHARACTER and not named.shared
    return is_own and bool(re.fullmatch(r"[^\W_]{3,}ing", getattr(named, "name", "")))


def _relation(
    wording: "Wording", verb: tree.Formula, other: tree.Formula, *, holds: bool
) -> Phrase:
    named, whom = wording.trees.referent(verb), wording.phrase(other).operand()
    assert isinstance(named, Slot)
    if plain(whom) == "nobody" and not holds:
        whom, holds = words("somebody"), True
    who = words("you are ")
    if isinstance(verb, tree.Dot):
        who = words(wording.phrase(verb.owner).operand(), " is ")
    return clause(who, "" if holds else "not ", linked(named), " ", whom)


def _level_name(wording: "Wording", track: tree.Formula, number: tree.Formula) -> str:
    named = wording.trees.referent(track)
    if isinstance(number, tree.Number) and getattr(named, "kind", None) == "track":
        for level in wording.simplifier.model.levels:
            if level.track is named and level.name and number.value in level.numbers:
                return f" ({one_line(level.name)})"
    return ""


def _after(before: Words, clause: Words) -> Words:
    """`you are` is said once, unless a `not` before it could then seem to reach further."""
    subject, no = words("you are "), words("not ")
    is_clear = before[1:2] != no or clause[1:2] == no
    return clause[1:] if before[:1] == clause[:1] == subject and is_clear else clause


def _logic(word: str, parts: list[Phrase]) -> Phrase:
    # The comma ends the reach of a `not`, and keeps a lone name out of the next comparison.
    said = [part.operand(Precedence.TEST) for part in parts]
    first, second, *more = said[0], *map(_after, said, said[1:])
    runs_on = not first[1:] and second[1:] and second[0].style == "name"
    has_comma = more or runs_on or re.search(r"not\b", plain(first))
    return loose(joined([first, second, *more], f", {word} " if has_comma else f" {word} "))
