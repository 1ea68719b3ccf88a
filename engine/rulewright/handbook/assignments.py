"""A step that changes a value, as a sentence."""

from dataclasses import replace

from rulewright.handbook.amounts import spelt_out
from rulewright.handbook.clauses import is_relation
from rulewright.handbook.flags import becoming, is_participle, said_of
from rulewright.handbook.formulas import Wording
from rulewright.handbook.lists import collected
from rulewright.handbook.page import Line, sentence
from rulewright.handbook.simplifying.trees import truth
from rulewright.handbook.words import Fragment, Words, linked, plain, value_name, words
from rulewright.model.definitions import Column, Slot, Table
from rulewright.model.expressions import Const, Stored, Variable
from rulewright.model.types import FLAG, SECONDS, ListOf, RowOf, list_depth
from rulewright.syntax import tree


def assignment(wording: Wording, node: tree.Assign) -> Line:
    target = node.target
    slot = wording.trees.referent(target)
    assert isinstance(slot, Slot | Column)
    name = value_name(slot)
    if isinstance(slot, Slot) and slot.kind == "track":
        _note_track(wording, slot, node)
    if isinstance(slot, Column) and isinstance(target, tree.Dot):
        name = wording.column(target)
    who = wording.phrase(target.owner).operand() if isinstance(target, tree.Dot) else []
    if slot.type == FLAG:
        return _of_flag(wording, slot, name, who, node)
    match node.operator, node.value:
        case "=", tree.Sum(operands=[tree.Name(key=key), more], operators=["+"]):
            if isinstance(target, tree.Name) and target.key == key:
                node = replace(node, operator="+=", value=more)
    whole = words(who, "’s " * bool(who), name)
    if isinstance(slot.type, ListOf):
        return _of_list(wording, slot, whole, node)
    if isinstance(slot, Slot) and isinstance(slot.type, RowOf) and not who:
        wording = replace(wording, ages={**wording.ages, slot: "the old "})
    if rolled := _rolled_on_a_table(wording, whole, node):
        return rolled
    value = wording.phrase(node.value).words
    if is_relation(slot):
        return sentence(words(who, " is") if who else "you are", " now ", name, " ", value)
    verb = {"=": " becomes ", "+=": " rises by ", "-=": " falls by "}[node.operator]
    return sentence(whole, verb, value)


def _note_track(wording: Wording, track: Slot, node: tree.Assign) -> None:
    """A step that sets a track to a figure under its top is taken to be a cure, as it mostly is."""
    value, top = node.value, track.high.value if isinstance(track.high, Const) else 0
    is_cure = node.operator == "=" and isinstance(value, tree.Number) and value.value < top
    (wording.found.lowers if is_cure or node.operator == "-=" else wording.found.raises).add(track)


def _rolled_on_a_table(wording: Wording, name: Words, node: tree.Assign) -> Line | None:
    match node.operator, node.value, wording.trees.referent(node.value):
        case "=", tree.Call(arguments=[total]), Table(roll=None) as table:
            if wording.trees.is_random(total.value):
                wording.found.columns.update(table.columns.values())
                roll = wording.phrase(total.value).words
                return sentence(
                    "roll ", roll, ", and read ", name, " from the ", linked(table), " table"
                )
    return None


def _of_flag(
    wording: Wording, slot: Slot | Column, name: Fragment, who: Words, node: tree.Assign
) -> Line:
    whom, target, value = words(" for ", who) if who else [], node.target, node.value
    if (holds := truth(value)) is None:
        if isinstance(value, tree.Unary) and wording.trees.same(value.operand, target):
            return sentence("switch “", name, "” on or off", whom)
        return sentence("note whether ", wording.condition(value), ", as “", name, "”", whom)
    if isinstance(slot, Column) and holds:
        return sentence("mark ", who, " as ", name._replace(text=name.text.removeprefix("is ")))
    said = said_of(name, True)
    if not who:
        clause = becoming(name, holds, yours=not slot.shared)
    elif plain(said[:-1]) == " is ":
        clause = words(who, " is now " if holds else " is no longer ", said[-1])
    else:
        clause = []
    if isinstance(slot, Column) or slot.kind != "effect":
        return sentence(clause or words("mark " if holds else "clear ", name, whom))
    how_long = []
    if slot.timer and holds:
        lasts = wording.place(wording.symbols.bodies[slot]["lasts"], SECONDS).operand()
        # Another character's time is worked out from that character's values.
        is_clear = not who or plain(lasts)[0].isdigit()
        how_long = (
            words(", for the next ", spelt_out(lasts, drops_one=True))
            if is_clear
            else words(", afresh")
        )
    return sentence(clause or words(name, " begins" if holds else " ends", whom), how_long)


def _of_list(wording: Wording, slot: Slot | Column, name: Words, node: tree.Assign) -> Line:
    is_a_state = is_participle(plain(name))
    if node.operator == "=":
        if not (isinstance(node.value, tree.List) and not node.value.items):
            return sentence(name, " becomes ", wording.phrase(node.value).words)
        if is_a_state:
            return sentence("nothing counts as ", name, " any longer")
        return sentence("cross everything off ", name)
    if isinstance(node.value, tree.Collect):
        value = collected(wording, node.value.each)
    else:
        value = wording.phrase(node.value).words
    is_several = list_depth(wording.symbols.types[node.value]) >= list_depth(slot.type)
    is_counted = isinstance(node.value, tree.Product | tree.Collect)
    if is_several and not (is_counted or isinstance(node.value, tree.List)):
        value = words("whatever is " if is_participle(plain(value)) else "everything in ", value)
    if node.operator == "+=":
        if is_a_state and not is_counted:
            return sentence(value, " is now ", name)
        return sentence("add ", value, " to ", name)
    item = wording.trees.referent(node.value)
    if isinstance(item, Variable) and isinstance(item.source, Stored) and item.source.slot is slot:
        return sentence("cross ", value, " off ", name)
    how = ", as far as they are there" if is_several and is_counted else ", if it is there"
    return sentence("cross ", value, " off ", name, how)
