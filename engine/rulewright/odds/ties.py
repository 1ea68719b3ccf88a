"""Whether one character's fate can depend on another's, other than through what both read."""

from collections.abc import Iterable

from rulewright.model.commands import Command, Do, Pass, formulas_of
from rulewright.model.definitions import PARTY, Action, Dependency, Slot, Trigger
from rulewright.model.dependencies import first_own, read_by, slots_read
from rulewright.model.expressions import Of, present, walk
from rulewright.model.model import Model
from rulewright.model.steps import Alter, On, Run, Step, every_step


def are_tied(model: Model, actions: Iterable[Action], commands: Iterable[Command]) -> bool:
    """If not, each can be followed with only the shared things, which none of them changes."""
    doers: list[Trigger | Action] = [*model.triggers, *actions]
    formulas = [*model.timing, *(expr for doer in doers for expr in doer.formulas())]
    for command in commands:
        if isinstance(command, Pass) and first_own([command.until]):
            return True  # it stops time for everybody
        formulas += present(command.until if isinstance(command, Pass) else command.when)
    parts = walk(formulas, others=False)
    if any(isinstance(part, Of) or _reads_others(read_by(part)) for part in parts):
        return True
    shared = sum(slot.slots for slot in model.slots if slot.shared)
    return any(
        _reaches_out(step, doer, shared) for doer in doers for step in every_step(doer.steps)
    )


def needs_everybody(model: Model, commands: list[Command]) -> bool:
    """Whether real play of these commands could go otherwise if some characters were left out."""
    actions = _actions_taken(model, commands)
    definitions: list[Slot | Trigger | Action] = [*model.slots, *model.triggers, *actions]
    formulas = [
        *(expr for definition in definitions for expr in definition.formulas()),
        *(expr for effect in model.effects for expr in effect.active.formulas()),
        *(expr for command in commands for expr in formulas_of(command)),
        *model.stop_when,
        *model.pause_when,
    ]
    reads_party = bool(slots_read(formulas) & PARTY.slots)
    return reads_party or model.holds_characters or are_tied(model, actions, commands)


def _actions_taken(model: Model, commands: list[Command]) -> list[Action]:
    taken = [*dict.fromkeys(command.action for command in commands if isinstance(command, Do))]
    seen = set(taken)
    pending: list[Trigger | Action] = [*model.triggers, *taken]
    while pending:
        for step in every_step(pending.pop().steps):
            action = step.call.target if isinstance(step, Run) else None
            if isinstance(action, Action) and action not in seen:
                seen.add(action)
                taken.append(action)
                pending.append(action)
    return taken


def _reads_others(node: Dependency | None) -> bool:
    # An action's own formulas are among those that are looked at, as far as they are in the slice.
    return node is not None and not isinstance(node, Action) and bool(node.others)


def _reaches_out(step: Step, doer: Trigger | Action, shared: int) -> bool:
    written = (target for target in step.parts().writes if isinstance(target, Slot))
    return isinstance(step, On) or (
        not doer.shared
        and (
            any(slot.shared for slot in written)
            or (isinstance(step, Alter) and bool(step.holders & shared))
            or (isinstance(step, Run) and step.call.target.shared)
        )
    )
