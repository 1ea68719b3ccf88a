"""Reads the parts of a command: settings, characters' names, faces, and an action's arguments."""

import re
from collections.abc import Iterable
from typing import Any

from rulewright.base.errors import AlreadyReportedError, GivenError
from rulewright.base.names import listing, name_key, suggest
from rulewright.base.spans import Span
from rulewright.base.text import Text
from rulewright.given.values import Givens
from rulewright.given.written import entries, place_of, text_of
from rulewright.loading.yaml.nodes import Items
from rulewright.model.commands import Faces, Pass, Set, Shift
from rulewright.model.definitions import Action, Slot
from rulewright.model.display import a_kind
from rulewright.model.model import Model
from rulewright.model.types import INTEGER, ListOf, Number, described

_LONGEST_NAME = 200
_UNTIL = re.compile(r"\s*(?:until|till)\s+", re.I)


def passing(givens: Givens, duration: Any, name: str) -> Pass:
    """A length of time, or `until 6:00`."""
    if isinstance(duration, str | Text) and (until := _UNTIL.match(text_of(duration))):
        rest = until.end(), len(text_of(duration))
        time = duration.part(*rest) if isinstance(duration, Text) else duration[rest[0] :]
        return Pass(givens.time_of_day(time, "until"), to_time=True)
    return Pass(givens.seconds(duration, name))


def setting(givens: Givens, given: Any) -> Set:
    command = Set({})
    for name, value in entries(given, "The given values"):
        enter_setting(givens, command, name, value)
    return command


def enter_setting(givens: Givens, command: Set, name: Any, value: Any) -> Slot:
    """A name that ends in `+=` or `-=` moves a number, or adds to or takes from a list."""
    text = text_of(name).rstrip()
    is_shift = text.endswith(("+=", "-="))
    if is_shift:
        bare = text[:-2].strip()
        slot = givens.slot(name.part(0, len(bare)) if isinstance(name, Text) else bare)
    else:
        slot = givens.slot(name)
    if slot in command.values or slot in command.shifts:
        raise GivenError("repeated-key", f"`{slot.name}` is given twice.", place_of(name))
    if not is_shift:
        givens.enter(command.values, name, value)
    elif isinstance(kind := slot.type, Number | ListOf):
        kind = Number(kind.unit.difference(), kind.whole) if isinstance(kind, Number) else kind
        amount = givens.read(value, kind, slot.name)
        command.shifts[slot] = Shift(text[-2] == "+", amount, place_of(value))
    else:
        message = f"`{slot.name}` is {described(kind)}, so `{text[-2:]}` cannot change it."
        raise GivenError("wrong-type", message, place_of(name), "Set it with `=`.")
    return slot


def character_name(given: Any) -> str:
    name = text_of(given).strip() if isinstance(given, str | Text) else ""
    if not 0 < len(name) <= _LONGEST_NAME:
        message = f"A character's name is a text of 1 to {_LONGEST_NAME} characters."
        raise GivenError("bad-value", message, place_of(given))
    return name


def character_names(who: Any) -> list[str]:
    several = isinstance(who, Iterable) and not isinstance(who, str)
    if names := [character_name(name) for name in (who if several else [who])]:
        return names
    raise GivenError("empty-value", "`who` names nobody.")


def one_or_many(given: Any) -> list[Any]:
    if isinstance(given, Items):
        return list(given.items)
    return list(given) if isinstance(given, list | tuple | set | frozenset) else [given]


def faces(model: Model, given: Any) -> Faces:
    """Percentile dice show 100 as `00`. None leaves a die to the engine."""
    givens = Givens(model)

    def read(face: Any) -> int | None:
        if face is None:
            return None
        is_double_zero = isinstance(face, str | Text) and text_of(face).strip() == "00"
        return 100 if is_double_zero else int(givens.read(face, INTEGER, "dice"))

    return [(read(face), place_of(face)) for face in one_or_many(given)]


def action_named(model: Model, given: Any) -> Action:
    name = text_of(given).strip()
    found = model.names.get(name_key(name.removesuffix("()")))
    if isinstance(found, Action) and not found.hidden:
        return found
    if found and found.kind == "broken":
        raise AlreadyReportedError
    if isinstance(found, Action):
        message = f"`{found.name}` is hidden: only the rules themselves can run it."
        raise GivenError("hidden-action", message, place_of(given))
    offered = (
        named.name for named in model.names.values() if type(named) is Action and not named.hidden
    )
    message, hint = f"There is no action called `{name}`.", suggest(name, offered)
    if found:
        message = f"`{found.name}` is {a_kind(found)}, and an action is needed here."
    elif "(" in name:
        hint = "Give only its name here, and its arguments apart: in a scenario, under `with`."
    raise GivenError("wrong-kind" if found else "unknown-name", message, place_of(given), hint)


def action_arguments(
    givens: Givens, action: Action, given: Any, at: Span | None
) -> tuple[Any, ...]:
    size = sum(1 + len(parameter.name) // 10 for parameter in action.parameters)
    givens.spend(size, at, f"`{action.name}` has very many parameters.")
    parameters = {name_key(parameter.name): parameter for parameter in action.parameters}
    values = {
        parameter: parameter.default.value for parameter in action.parameters if parameter.default
    }
    for name, value in entries({} if given is None else given, "An action's arguments"):
        parameter = parameters.get(name_key(text_of(name)))
        if parameter is None:
            message = f"`{action.name}` has no parameter called `{text_of(name)}`."
            hint = suggest(text_of(name), (parameter.name for parameter in action.parameters))
            raise GivenError("bad-arguments", message, place_of(name), hint)
        givens.note(name, parameter)
        values[parameter] = givens.bounded(value, parameter)
    if missing := [parameter.name for parameter in action.parameters if parameter not in values]:
        raise GivenError("bad-arguments", f"`{action.name}` needs {listing(missing)}.", at)
    return tuple(values[parameter] for parameter in action.parameters)
