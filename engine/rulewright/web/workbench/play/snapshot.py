"""A game as it stands, worked out in a thread so that drawing it asks nothing of the engine."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rulewright import (
    ActiveEffect,
    Character,
    Due,
    Game,
    MissingInputError,
    PlayError,
    RulewrightError,
)
from rulewright.api.character import to_edit, to_show
from rulewright.web.workbench.play.outline import Definition, Outline, only


@dataclass(frozen=True)
class Sheet:
    """One character's own things, or those that are shared."""

    name: str
    summary: dict[str, Any]
    settings: dict[str, Any]
    """The inputs, before any effect, and the state. An input that is not set is left out."""
    effects: list[ActiveEffect]
    upcoming: list[Due]
    refusals: dict[str, str | None]
    """For each action, with its default arguments."""
    stopped: bool
    problem: str | None
    """Why the rules cannot say what is active."""


class Snapshot:
    def __init__(self, game: Game, outline: Outline, stamp: object, entries: int) -> None:
        self.game, self.outline = game, outline
        self.stamp = stamp
        """Of the save and the rule files that it was made from."""
        self.upcoming = game.upcoming
        self.sheets = {name: _sheet(game[name], outline, self.upcoming) for name in game}
        self.world = _sheet(game.shared, outline, self.upcoming, shared=True)
        self.shared: dict[str, Any] = json.loads(game.dumps())["state"]["shared"]
        """The inputs that were last set for everybody, as the save has them."""
        log = game.recent(entries + 1)
        self.log, self.has_earlier = log[-entries:], len(log) > entries
        latest = (entry for entry in self.log if entry.at == game.elapsed)
        self.pauses = [entry for entry in latest if entry.kind == "pause"]

    def common(self) -> dict[str, Any]:
        """The settings that are shared, or in which everybody agrees."""
        if not self.sheets:
            return self.shared | self.world.settings
        first, *others = (sheet.settings for sheet in self.sheets.values())
        return self.world.settings | {
            name: value
            for name, value in first.items()
            if all(other.get(name) == value for other in others)
        }


def _sheet(
    character: Character, outline: Outline, upcoming: list[Due], *, shared: bool = False
) -> Sheet:
    settings = {}
    for definition in only((*outline.inputs, *outline.state), shared=shared):
        with suppress(MissingInputError, PlayError):
            name = definition["name"]
            formula = f"base({_word(name)})" if definition["kind"] == "input" else name
            settings[name] = to_edit(character, formula)
    effects, stopped, problem = [], False, None
    try:
        effects, stopped = character.effects, character.stopped
    except RulewrightError as error:
        problem = error.message
    actions = only(outline.actions, shared=shared)
    refusals = {action["name"]: _refusal(character, action) for action in actions}
    summary = to_show(character).summary
    upcoming = [due for due in upcoming if due.who == character.name]
    return Sheet(character.name, summary, settings, effects, upcoming, refusals, stopped, problem)


def _word(name: str) -> str:
    """A name as a formula spells it."""
    return re.sub(r"[\s-]+", "_", name)


def _refusal(character: Character, action: Definition) -> str | None:
    if any(parameter["field"]["default"] is None for parameter in action["parameters"]):
        return None
    try:
        return character.refusal(action["name"])
    except RulewrightError as error:
        return error.message
