"""The steps of a trigger, an action or a level, built by choosing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from rulewright.api.text import name_key
from rulewright.edits.places import Definition
from rulewright.web.workbench.formulas import as_step, formula_field
from rulewright.web.workbench.house import choosers
from rulewright.web.workbench.house.altering import RESTORE, is_stored
from rulewright.web.workbench.house.choosers import Following, Reader, picked, required, selected
from rulewright.web.workbench.house.values import (
    NUMBERS,
    Fields,
    chosen,
    is_alike,
    quoted,
    select,
    unfilled,
)
from rulewright.web.workbench.spelling import spoken
from rulewright.web.workbench.widgets import FIELD, div, label_as, text

Steps = list[Any]

_NUMBER = {"-=": "Lower it by", "+=": "Raise it by", "=": "Set it to"}
_LIST = {"+=": "Put in", "-=": "Take out", "= []": "Empty it"}
_EFFECT = {"= yes": "Start it", "= no": "End it"}
_FLAG = {"= yes": "Set it to yes", "= no": "Set it to no"}


def steps(fields: Fields, name: str) -> Reader[Steps]:
    """Each is numbered after `name`, as in `Step 1`."""

    def row(number: int, begun: Callable[[], None]) -> Reader[Steps | None]:
        def changed() -> None:
            rest.follow(kind.value, lambda words: _KINDS[words](fields, own))
            begun()

        own = f"{name} {number}"
        kind = select("What happens" if number == 1 else "What happens next", own, [*_KINDS])
        kind.props("clearable").on_value_change(changed)
        rest = Following()
        return lambda: rest.read()

    rows = choosers.growing(row)
    return lambda: [step for some in rows() for step in some]


def _with(
    label: str,
    options: Callable[[Fields], list[Definition]],
    draw: Callable[[Fields, str, Definition], Reader[Steps]],
    fields: Fields,
    name: str,
) -> Reader[Steps]:
    def rest(found: Definition) -> Reader[Steps]:
        return draw(fields, f"{name}, {fields.survey.spelling.label(found.name)}", found)

    own = f"{name}: {label.lower()}"
    return required(picked(fields, own, label, options(fields), rest), name)


def _changeable(fields: Fields) -> list[Definition]:
    """What a step changes directly comes first."""

    def is_number(one: Definition) -> bool:
        return one.kind in ("input", "rule") and (one.field or {}).get("kind") in NUMBERS

    return [*fields.among(is_stored), *fields.among(is_number)]


def _every(kind: str, fields: Fields) -> list[Definition]:
    return fields.among(lambda one: one.kind == kind)


def _set(fields: Fields, name: str, target: Definition) -> Reader[Steps]:
    kind = target.field or {}
    by_kind = {"list": _LIST, "flag": _FLAG, **dict.fromkeys(NUMBERS, _NUMBER)}
    hows = _EFFECT if target.kind == "effect" else by_kind.get(kind["kind"], {"=": "Set it to"})
    if not is_stored(target):
        hows = {**hows, RESTORE: "Undo what steps did to it"}

    def amount(how: str) -> Reader[Steps]:
        if how == RESTORE:
            return partial(fields.alterations.steps, target, how)
        if not how.endswith("="):
            return lambda: [f"{target.key} {how}"]
        asked = kind if how == "=" else kind.get("item") or choosers.difference(kind)
        label = "Amount" if asked["kind"] in NUMBERS else "Value"
        own = f"{name}: {hows[how].lower()}"
        value = required(fields.value(own, label, asked, dice=True), name)

        def read() -> Steps:
            is_sum = kind["kind"] in NUMBERS and how != "="
            found = choosers.unsigned(value(), name) if is_sum else value()
            return fields.alterations.steps(target, how, found.formula)

        return read

    return selected(f"{name}: how", "How", hows, amount)


def _call(fields: Fields, name: str, called: Definition) -> Reader[str]:
    """A parameter that is left empty takes its default."""
    readers = {}
    for given in called.data["parameters"]:
        label, own = fields.survey.spelling.label(given["name"]), f"{name}: {given['name']}"
        usual = called.at((called.name, "given", given["name"], "default"))
        with div("rw-form rw-control-list"):
            shown = f"{label} (usually {usual.value})" if usual else label
            value = fields.value(own, shown, given["field"])
        readers[name_key(given["name"])] = value if usual else required(value, own)

    def read() -> str:
        arguments = (f"{key} = {found.formula}" for key in readers if (found := readers[key]()))
        return f"{called.key}({', '.join(arguments)})"

    return read


def _act(fields: Fields, name: str, action: Definition) -> Reader[Steps]:
    call = _call(fields, name, action)
    return lambda: [call()]


def _check(fields: Fields, name: str, check: Definition) -> Reader[Steps]:
    call, following = _call(fields, name, check), {}
    outcomes: dict[str, Any] = check.data["written"]["outcomes"]
    for outcome in sorted(outcomes, key=lambda outcome: "like" in outcomes[outcome]):
        words, like = f"on {outcome}".replace("_", " "), outcomes[outcome].get("like")
        heading = words + (f" (if empty, as on {like})" if like else "")
        following[outcome] = _nested(fields, spoken(heading), f"{name}, {words}, step")

    def read() -> Steps:
        then = {outcome: found for outcome in following if (found := following[outcome]())}
        return [{"check": call(), "then": then}]

    return read


def _nested(fields: Fields, heading: str, name: str) -> Reader[Steps]:
    with div("rw-stack rw-control-list"):
        text("h4", heading, "rw-label")
        return steps(fields, name)


def _branch(fields: Fields, name: str) -> Reader[Steps]:
    test = required(choosers.condition(fields, f"{name}, condition"), f"{name}, condition")
    then = required(_nested(fields, "If so", f"{name}, if so, step"), f"{name}, if so")
    otherwise = _nested(fields, "If not", f"{name}, if not, step")
    return lambda: [{"if": test(), "then": then(), **({"else": x} if (x := otherwise()) else {})}]


def _rolled(fields: Fields) -> list[Definition]:
    tables = _every("table", fields)
    return [one for one in tables if one.data["die"] or "roll" in one.data["written"]]


def _roll(fields: Fields, name: str, table: Definition) -> Reader[Steps]:
    """The result is written in the log, and each figure in it may set a value."""
    result, said, pickers = f"{table.key}_result", [], {}
    is_single = "type" in table.data["written"]
    for column in table.data["columns"]:
        title = "The result" if is_single else fields.survey.spelling.label(column["name"])
        cell = result if is_single else f"{result}.{name_key(column['name'])}"
        said.append(f"{{{cell}}}" if is_single else f"{unfilled(title)}: {{{cell}}}")
        if (kind := column["field"])["kind"] in NUMBERS:
            alike = [one for one in _changeable(fields) if is_alike(one.field or {}, kind)]
            label = f"“{title}” sets (optional)"
            pickers[cell] = fields.picker(f"{name}: {title.lower()} sets", label, alike)

    def read() -> Steps:
        found = [f"let {result} = {table.key}()", f"say {quoted(', '.join(said))}"]
        for cell, picker in pickers.items():
            if target := chosen(picker):
                found += fields.alterations.steps(target, "=", cell)
        return found

    return read


def _restart(_: Fields, __: str, trigger: Definition) -> Reader[Steps]:
    return lambda: [f"reset {trigger.key}"]


def _say(_: Fields, name: str) -> Reader[Steps]:
    field = ui.input("Words").props(FIELD)
    label_as(field, f"{name}: words")
    words = required(lambda: field.value.strip(), name)
    return lambda: [f"say {quoted(unfilled(words()))}"]


def _typed(fields: Fields, name: str) -> Reader[Steps]:
    field = formula_field("Step", as_step(fields.session), layout="wrapped")
    label_as(field, f"{name}, typed")
    step = required(lambda: field.value.strip(), name)
    return lambda: [step()]


_KINDS: dict[str, Callable[[Fields, str], Reader[Steps]]] = {
    "Change a value, or start or end an effect": partial(_with, "Find what", _changeable, _set),
    "Roll a check": partial(_with, "Find the check", partial(_every, "check"), _check),
    "Roll on a table": partial(_with, "Find the table", _rolled, _roll),
    "Take an action": partial(_with, "Find the action", partial(_every, "action"), _act),
    "Restart a trigger": partial(_with, "Find the trigger", partial(_every, "trigger"), _restart),
    "Write in the log": _say,
    "It depends…": _branch,
    "Type a step": _typed,
}
