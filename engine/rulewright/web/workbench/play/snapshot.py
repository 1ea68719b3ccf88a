"""A game as it stands, worked out in a thread so that drawing it asks nothing of the engine."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rulewright import (
    Character,
    Due,
    Game,
    MissingInputError,
    PlayError,
    Quantity,
    RulewrightError,
    to_text,
)
from rulewright.api.character import card_values, effect_lines, to_edit, to_show
from rulewright.api.effects import EffectLine
from rulewright.api.text import Units
from rulewright.api.values import WithClocks
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.play.outline import (
    Definition,
    Outline,
    as_formula,
    only,
    state_columns,
)
from rulewright.web.workbench.spelling import capital

_FACTS = ("choice", "row", "list", "character", "flag")


@dataclass
class Sheet:
    """One character's own things, or those that are shared."""

    name: str
    is_shared: bool
    summary: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    """The inputs, before any effect, and the state. An input that is not set is left out."""
    facts: dict[str, Any] = field(default_factory=dict)
    """The choices, lists and unusual flags that the summary leaves out, after any effect."""
    items: dict[str, list[tuple[Any, str]]] = field(default_factory=dict)
    """For each list of items with state, each item and the time that it has left."""
    effects: list[EffectLine] = field(default_factory=list)
    upcoming: list[Due] = field(default_factory=list)
    """Apart from what falls due for an item."""
    refusals: dict[str, str | None] = field(default_factory=dict)
    """For each action, with its default arguments."""
    stopped: str | None = None
    """The `stop_when` that holds, in words."""
    problem: str | None = None
    """Why the rules cannot say what is active."""

    @property
    def who(self) -> str | None:
        """For a command. A shared value or action takes none."""
        return None if self.is_shared else self.name

    @property
    def called(self) -> str:
        return "the world" if self.is_shared else self.name

    @property
    def title(self) -> str:
        return "The world" if self.is_shared else self.name


class Snapshot:
    def __init__(
        self, game: Game, outline: Outline, stamp: object, entries: int, units: Units
    ) -> None:
        self.game, self.outline, self._units = game, outline, units
        self.stamp = stamp
        """Of the save and the rule files that it was made from."""
        self.upcoming = game.upcoming
        self.sheets = {name: self._sheet(game[name], shared=False) for name in game}
        self.world = self._sheet(game.shared, shared=True)
        self.defaults: dict[str, Any] = json.loads(game.dumps())["state"]["shared"]
        """The inputs that were last set for everybody, as the save has them."""
        log = game.recent(entries + 1)
        self.log, self.has_earlier = log[-entries:], len(log) > entries
        latest = (entry for entry in self.log if entry.at == game.elapsed)
        self.pauses = [entry for entry in latest if entry.kind == "pause"]

    def common(self) -> dict[str, Any]:
        """The characters' settings in which everybody agrees."""
        if not self.sheets:
            return self.defaults
        first, *others = (sheet.settings for sheet in self.sheets.values())
        return {
            name: value
            for name, value in first.items()
            if all(name in other and other[name] == value for other in others)
        }

    def _sheet(self, character: Character, *, shared: bool) -> Sheet:
        outline = self.outline
        sheet = Sheet(character.name, shared, card_values(character))
        dues = [due for due in self.upcoming if due.who == character.name]
        sheet.upcoming = [due for due in dues if not due.item and due.name not in outline.hidden]
        for definition in only(outline.settable.values(), shared=shared):
            with suppress(MissingInputError, PlayError):
                self._read(sheet, character, definition, dues)
        try:
            sheet.effects = effect_lines(character, self._units)
            if character.stopped:
                held = next(formula for formula in outline.stop_when if character[formula])
                sheet.stopped = capital(outline.wording.formula(held))
        except RulewrightError as error:
            sheet.problem = outline.wording.sentence(error.message)
        for action in only(outline.actions, shared=shared):
            reason = _refusal(character, action, self._units)
            sheet.refusals[action["name"]] = reason and capital(outline.wording.sentence(reason))
        return sheet

    def _read(
        self, sheet: Sheet, character: Character, definition: Definition, dues: list[Due]
    ) -> None:
        name, shape = definition["name"], definition["field"]
        formula = as_formula(name)
        value = to_edit(character, f"base({formula})" if definition["kind"] == "input" else formula)
        sheet.settings[name] = value
        if state_columns(shape):
            sheet.items[name] = self._items(character, name, value, dues)
        elif shape["kind"] in _FACTS and definition["kind"] != "effect":
            now = to_show(character)[formula]
            is_usual = now == bool(shape["default"]) if shape["kind"] == "flag" else not now
            if not is_usual and name not in sheet.summary:
                sheet.facts[name] = now

    def _items(
        self, character: Character, holder: str, items: list[Any], dues: list[Due]
    ) -> list[tuple[Any, str]]:
        running = {(due.name, due.place): due for due in dues if due.holder == holder}
        triggers = [one["name"] for one in self.outline.item_clocks if one["for"]["in"] == holder]
        found = []
        for place, item in enumerate(items, 1):
            times = []
            for trigger in triggers:
                if due := running.get((trigger, place)):
                    times.append(f"{self.outline.wording.due(due)} in {duration(due.seconds)}")
                elif isinstance(item, WithClocks) and f"{trigger}.clock" in item.counters:
                    left = character[f"{as_formula(trigger)}.left({as_formula(holder)}[{place}])"]
                    assert isinstance(left, Quantity)
                    times.append(f"{duration(int(left.to('s').value))} left")
            found.append((item, ", ".join(times)))
        return found


def _refusal(character: Character, action: Definition, units: Units) -> str | None:
    if any(parameter["field"]["default"] is None for parameter in action["parameters"]):
        return None
    try:
        reason = to_show(character).refusal(action["name"])
        return reason and to_text(reason, units)
    except RulewrightError as error:
        return error.message
