"""One action that a question of odds has the characters take."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from rulewright.api.varying.setups import Setup
from rulewright.base.errors import GivenError, RefusedError
from rulewright.base.names import name_key
from rulewright.base.text import Text
from rulewright.given.commands import action_arguments, action_named
from rulewright.given.written import entries, place_of, text_of
from rulewright.model.commands import Command, Do, Pass
from rulewright.playing.command_run import CommandRun
from rulewright.playing.dice import DieRequest
from rulewright.syntax import tree
from rulewright.syntax.parser import Parser


class _RollError(Exception):
    """From here on, what happens depends on the dice."""


def read_action(setup: Setup, do: Any, arguments: Any, who: list[str] | None) -> Do:
    """`do` is a name, or a call as the rules would write it, such as `eat(servings = 2)`."""
    model, given = setup.compiled.model, entries(arguments or {}, "An action's arguments")
    call = None
    if isinstance(do, str) and "(" in do and len(do) <= model.limits.text_length:
        call = Parser(model.units, model.limits, model.names).formula(Text.typed(do, "<do>"))
    action = action_named(model, call.name.text if isinstance(call, tree.Call) else do)
    for number, argument in enumerate(call.arguments if isinstance(call, tree.Call) else ()):
        name, value = argument.name, argument.value
        if name is None and number >= len(action.parameters):
            message = f"`{action.name}` has no parameter for this."
            raise GivenError("bad-arguments", message, value.span)
        given.append((name.text if name else action.parameters[number].name, value.span.text))
    seen = set()
    for key, _ in given:
        if name_key(text_of(key)) in seen:
            raise GivenError("repeated-key", f"`{text_of(key)}` is given twice.", place_of(key))
        seen.add(name_key(text_of(key)))
    values = action_arguments(setup.givens, action, dict(given), None)
    return Do(action, values, who=None if action.shared else who)


def with_action(setup: Setup, command: Do, *, is_story: bool) -> Setup:
    """After a scenario's last step, and otherwise before any time passes."""
    commands = setup.script.commands
    if is_story:
        return setup.with_commands([*commands, command])
    before: list[Command] = [step for step in commands if not isinstance(step, Pass)]
    with suppress(_RollError):
        _require_allowed(setup.with_commands(before), command)
    return setup.with_commands([*before, command, *commands[len(before) :]])


def _require_allowed(setup: Setup, command: Do) -> None:
    """Odds skip whoever is refused. If that is everybody, they would not be about the action."""

    def roll(_: DieRequest) -> int:
        raise _RollError

    initializer, party = setup.compiled.initializer, setup.first_party
    for step in setup.script.commands:
        party = CommandRun(initializer, party, roll).play(step)
    takers = [None] if command.action.shared else [[name] for name in command.who or party.names]
    refusals = []
    for who in takers:
        try:
            CommandRun(initializer, party, roll).play(replace(command, who=who))
            return
        except RefusedError as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
