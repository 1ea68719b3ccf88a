"""What is to be played under one set of rules, and how it changes with an input or an action."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from rulewright.api.compiled import Compiled
from rulewright.base.errors import GivenError
from rulewright.base.names import name_key
from rulewright.given.values import Givens
from rulewright.model.commands import Command, Join, Pass, Script, Set, Values, with_given
from rulewright.model.definitions import GM, Slot
from rulewright.model.expressions import Const
from rulewright.playing.assignments import defaults_after
from rulewright.playing.command_run import started
from rulewright.playing.party import Party
from rulewright.saving.migration import Migrator
from rulewright.saving.states import Recorder


class Setup(NamedTuple):
    compiled: Compiled
    script: Script
    party: Party | None = None
    """That of a game which is under way."""

    @property
    def givens(self) -> Givens:
        """A value may name those who are in the party from the start."""
        first = self.script.commands[0]
        names = first.members if isinstance(first, Join) else self.party.names if self.party else ()
        return Givens(self.compiled.model, names)

    @property
    def first_party(self) -> Party:
        return self.party or started(self.compiled.initializer, 0, self.script.start)

    def with_commands(self, commands: list[Command]) -> "Setup":
        return self._replace(script=self.script._replace(commands=commands))

    def given(self, values: Values) -> "Setup":
        """Everybody joins with the values or, in a game, is set to them by the first command."""
        if self.party:
            return self.with_commands([Set(values), *self.script.commands])
        return self._replace(script=with_given(self.script, values))


Again: TypeAlias = Callable[[Compiled], Setup]
"""Reads the same scenario or game under altered rules."""


def migrated(party: Party, rules: Compiled, altered: Compiled) -> Party:
    """As if the game were saved, and then resumed under the altered rules."""
    state = Recorder(rules.model).state(party)
    return Migrator(altered.initializer, [{}], "<game>").party(state, party.seed)


def _usual(slot: Slot) -> Any:
    start = slot.default if slot.kind == "input" else slot.start
    return start.value if isinstance(start, Const) else None


def _givers(setup: Setup, slot: Slot) -> Iterator[Values]:
    yield setup.script.start.given
    for command in setup.script.commands:
        if isinstance(command, Join):
            yield from command.members.values()
        elif isinstance(command, Set) and (slot.kind == "input" or setup.party):
            yield command.values


def is_given(setup: Setup, slot: Slot) -> bool:
    """Whether anybody's value comes from outside the rules."""
    members = [setup.party.world, *setup.party.members.values()] if setup.party else []
    is_held = any(member.given & slot.slots for member in members)
    return is_held or any(slot in values for values in _givers(setup, slot))


def first_values(setup: Setup, slot: Slot) -> dict[str, Any]:
    """By character, or for the GM: what is given or usual, when time first passes for them.

    None where there is no such value, as for a `start` that is a formula.
    """
    usual = setup.script.start.given.get(slot, (_usual(slot),))[0]
    party, found = setup.party, {GM: usual} if slot.shared else {}
    if party:
        holders = [party.world] if slot.shared else party.members.values()
        found = {holder.name: holder.values[slot.index] for holder in holders}
    waiting = set(found)
    for command in setup.script.commands:
        if isinstance(command, Join) and not slot.shared:
            joining = {name: own.get(slot, (usual,))[0] for name, own in command.members.items()}
            waiting |= joining.keys() - found.keys()
            found |= {name: value for name, value in joining.items() if name in waiting}
        elif isinstance(command, Pass):
            waiting = set()
        elif _sets(command, slot) and (slot.kind == "input" or party) and command.when is None:
            assert isinstance(command, Set)
            usual = usual if command.who else command.values[slot][0]
            reached = waiting if slot.shared else waiting & set(command.who or waiting)
            found |= dict.fromkeys(reached, command.values[slot][0])
    return found


def _sets(command: Command, slot: Slot) -> bool:
    return isinstance(command, Set) and slot in command.values


def can_move_alone(setup: Setup, slot: Slot) -> bool:
    """Whether each character's value can be moved without the others'."""
    if slot.shared or setup.party or slot.kind != "input":
        return not slot.shared
    steps = (command for command in setup.script.commands if _sets(command, slot))
    return all(len(command.who or ()) == 1 for command in steps)


def moved(setup: Setup, slot: Slot, move: Callable[[Any], Any], who: str | None) -> Setup:
    """With every value moved that the slot starts at or, for an input, that a step sets it to.

    `setup` has its given values already. `who` needs `can_move_alone`.
    """
    firsts = first_values(setup, slot)
    firsts = {name: value for name, value in firsts.items() if who in (None, name)}
    if None in firsts.values():
        message = f"`{slot.name}` has no fixed value to start from, so there is none to move."
        raise GivenError("bad-value", message, None, f"Give `{slot.name}` a value as well.")
    if setup.party:
        return _moved_in_game(setup, slot, {name: move(value) for name, value in firsts.items()})

    def altered(values: Values) -> Values:
        return values | {slot: (move(values[slot][0]), None)} if slot in values else values

    start, commands = setup.script.start, list[Command]()
    usual: Values = {slot: start.given.get(slot, (_usual(slot), None))}
    usual = {} if usual[slot][0] is None else usual
    if slot.shared:
        start = start._replace(given=start.given | altered(usual))
    for command in setup.script.commands:
        if isinstance(command, Join) and not slot.shared:
            members = {
                name: altered(usual | own) if who in (None, name) else own
                for name, own in command.members.items()
            }
            command = replace(command, members=members)
        elif isinstance(command, Set) and slot.kind == "input":
            if command.who is None and command.when is None:
                usual = _inherited(setup, command, slot, usual)
            if who is None or [*map(name_key, command.who or ())] == [name_key(who)]:
                command = replace(command, values=altered(command.values))
        commands.append(command)
    return setup._replace(script=Script(start, commands))


def _inherited(setup: Setup, command: Set, slot: Slot, usual: Values) -> Values:
    """What a newcomer has, after a step that is for everybody."""
    before = {slot: value for slot, (value, _) in usual.items()}
    after = defaults_after(setup.compiled.evaluator, command, before)
    return {slot: (after[slot], None)} if slot in after else usual


def _moved_in_game(setup: Setup, slot: Slot, values: dict[str, Any]) -> Setup:
    """Equal values are set in one command, as a GM would set them."""
    assert setup.party is not None
    names: dict[Any, list[str]] = {}
    for name, value in values.items():
        names.setdefault(value, []).append(name)
    first, *rest = setup.script.commands
    steps = [Set({slot: (v, None)}, who=None if slot.shared else who) for v, who in names.items()]
    return setup.with_commands([first, *steps, *rest])
