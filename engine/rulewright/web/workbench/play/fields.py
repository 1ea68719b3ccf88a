"""A control for each of some inputs and state. Only those that are changed are given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from rulewright.web.workbench.controls import NOBODY, Control, among, control
from rulewright.web.workbench.items import row_of
from rulewright.web.workbench.play.commands import Step
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.outline import Definition, only
from rulewright.web.workbench.widgets import div, more, text


@dataclass
class Fields:
    """Without `defaults`, a name that `values` lacks is one in which the characters differ."""

    controller: Controller
    values: Mapping[str, Any]
    defaults: bool = False
    on_change: Callable[[], object] = lambda: None
    controls: dict[str, Control] = field(default_factory=dict)
    """By a key of `Game.set`."""
    _removals: dict[str, Control] = field(default_factory=dict)

    def draw(self, listed: list[Definition], *, hints: bool = True) -> None:
        # Boxes to tick are lower than other controls, so they keep to their own rows.
        for flags in (False, True):
            if group := [item for item in listed if (item["field"]["kind"] == "flag") == flags]:
                with div("rw-form"):
                    for item in group:
                        self._control(item, item["text"] if hints else None)

    def _control(self, definition: Definition, hint: str | None) -> None:
        name, now = definition["name"], self.controller.now
        shape = among(definition["field"], [*now.sheets])
        shape = shape if self.defaults else {**shape, "default": None}
        held = [sheet.settings[name] for sheet in now.sheets.values() if name in sheet.settings]
        differs = bool(held) and not self.defaults and name not in self.values
        if differs and shape["kind"] == "list":
            return self._each_ones_list(name, shape, held)
        value = self.values.get(name)
        if shape["kind"] == "character" and name in self.values:
            value = value or NOBODY
        self.controls[name] = self._make(name, shape, value, "Differs." if differs else hint)

    def _each_ones_list(self, name: str, shape: Mapping[str, Any], held: list[list[Any]]) -> None:
        hint = "Differs. Each keeps what they have, and gains these."
        self.controls[f"{name} +="] = self._make(name, shape, [], hint)
        item = {**shape["item"], "state": []}
        if "options" in item:
            rows = [row_of(one) for items in held for one in items]
            item["options"] = [option for option in item["options"] if option in rows]
        taken = {**shape, "item": item, "verb": "take away"}
        self._removals[f"{name} -="] = self._make(name, taken, [], "From each who has it.")

    def _make(self, name: str, shape: Mapping[str, Any], value: Any, hint: str | None) -> Control:
        units = self.controller.units
        label = self.controller.wording.label(name)
        return control(label, shape, value, units=units, hint=hint, on_change=self.on_change)

    def draw_all(self, state_title: str | None, *, shared: bool = False) -> None:
        """State is left out without a title, and is not folded away under an empty one."""
        outline = self.controller.now.outline
        inputs, state = (only(items, shared=shared) for items in (outline.inputs, outline.state))
        groups = [(key, list(group)) for key, group in groupby(inputs, lambda d: d["ruleset"])]
        for ruleset, some in groups:
            if len(groups) > 1:
                text("h3", outline.titles.get(ruleset, ""), "rw-label")
            self.draw(some)
        if state and state_title is not None:
            with more(state_title) if state_title else div(), div("rw-stack"):
                self.draw(state)

    @property
    def given(self) -> dict[str, Any]:
        return _changed(self.controls)

    def steps(self, who: str | None) -> list[Step]:
        """One `set` cannot both add to a list and take from it."""
        return [Step("set", [some, who]) for some in (_changed(self._removals), self.given) if some]


def _changed(controls: Mapping[str, Control]) -> dict[str, Any]:
    return {key: box.given for key, box in controls.items() if box.changed}
