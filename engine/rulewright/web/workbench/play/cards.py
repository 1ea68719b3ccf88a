"""The card of a character, or of the world: values, tracks, items, effects and actions."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from rulewright import to_text
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.items import item_words, times
from rulewright.web.workbench.play.actions import act
from rulewright.web.workbench.play.commands import single
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.explain import explain, value_button
from rulewright.web.workbench.play.forms import edit_dialog, level_dialog, value_dialog
from rulewright.web.workbench.play.outline import Definition, Level, only
from rulewright.web.workbench.play.snapshot import Sheet
from rulewright.web.workbench.spelling import capital
from rulewright.web.workbench.widgets import (
    button,
    card,
    div,
    icon_button,
    label_as,
    paged,
    text,
)

_ITEM_LINES = 30


class Card:
    def __init__(self, controller: Controller, sheet: Sheet) -> None:
        self._controller = controller
        self._sheet = sheet
        self._outline = controller.now.outline
        self._wording = controller.wording

    def draw(self) -> None:
        sheet = self._sheet
        kind = "rw-world" if sheet.is_shared else "rw-character"
        with card(sheet.title, f"{kind} rw-stopped" if sheet.stopped else kind):
            self._heading()
            self._warnings()
            self._facts()
            self._summary()
            with div("rw-tracks rw-optional"):
                for name, levels in self._outline.tracks.items():
                    if name in sheet.settings:
                        self._track(name, levels)
            with div("rw-sections rw-optional"):
                for name, items in sheet.items.items():
                    self._items(name, items)
                self._effects()
                self._upcoming()
            if not sheet.stopped:
                self._actions()

    def _heading(self) -> None:
        controller, sheet = self._controller, self._sheet
        with div("rw-row rw-card-title"):
            text("h2", sheet.title, "rw-grow")
            icon_button("manage_search", f"Look into {sheet.called}", self._explainer(""))
            icon_button("edit", f"Edit {sheet.called}", partial(edit_dialog, controller, sheet))
            if not sheet.is_shared:
                leave = single(f"Take {sheet.name} out of the party", "leave", sheet.name)
                icon_button("person_remove", leave.words, partial(controller.command, leave))

    def _warnings(self) -> None:
        sheet = self._sheet
        if sheet.stopped:
            with div("rw-stop"):
                text("b", sheet.stopped)
                text("p", "Nothing more happens to them. To alter that, press the pencil or Undo.")
        names = [item["name"] for item in only(self._outline.inputs, shared=sheet.is_shared)]
        if unset := [self._wording.label(name) for name in names if name not in sheet.settings]:
            words = f"Not set: {', '.join(unset)}. Press the pencil to give a value."
            text("p", words, "rw-note rw-warning rw-small")
        if sheet.problem:
            text("p", sheet.problem, "rw-note rw-error rw-small")

    def _explainer(self, formula: str) -> Callable[[], object]:
        return partial(explain, self._controller, self._sheet, formula)

    def _editor(self, name: str) -> Callable[[], object]:
        return partial(value_dialog, self._controller, self._sheet, name)

    def _facts(self) -> None:
        with div("rw-facts rw-optional"):
            for name, value in self._sheet.facts.items():
                shown = to_text(value, self._controller.units)
                with _plain_button("rw-fact", self._editor(name)) as made:
                    text(
                        "span", "" if value is True else f"{self._wording.label(name)} ", "rw-muted"
                    )
                    text("span", self._wording.label(name) if value is True else shown)
                label_as(made, f"{self._wording.label(name)}: {shown}")
            for name in self._outline.switches:
                if name in self._sheet.settings:
                    self._switch(name, self._sheet.settings[name])

    def _switch(self, name: str, is_on: bool) -> None:
        sheet, way = self._sheet, "off" if is_on else "on"
        said = f"Switch {way} {self._wording.words(name)} for {sheet.called}"
        flip = partial(self._controller.command, single(said, "set", {name: not is_on}, sheet.who))
        with _plain_button("rw-fact rw-switch", flip) as made:
            ui.icon("toggle_on" if is_on else "toggle_off")
            text("span", self._wording.label(name))
        label_as(made, self._wording.label(name), "switch")
        made.props["aria-checked"] = str(is_on).lower()

    def _summary(self) -> None:
        with div("rw-values rw-optional"):
            for name, value in self._sheet.summary.items():
                if name not in self._outline.tracks and name not in self._sheet.items:
                    shown = to_text(value, self._controller.units)
                    label = capital(self._outline.wording.formula(name))
                    is_off = value is False or value == []
                    value_button(label, shown, self._explainer(name), quiet=is_off)

    def _track(self, track: str, levels: list[Level]) -> None:
        current, top = self._sheet.settings[track], levels[-1].last
        choose = partial(level_dialog, self._controller, self._sheet, track)
        with _plain_button("rw-track rw-begun" if current else "rw-track", choose) as made:
            with ui.element("span").classes("rw-row"):
                text("span", self._wording.label(track))
                text("b", f"{current} of {top}")
                text("span", self._outline.level_name(track, current), "rw-level")
            with ui.element("span").classes("rw-ladder"):
                for level in levels:
                    step = ui.element("i").classes("rw-reached" if level.first <= current else "")
                    step.style(f"--height: {round(100 * level.first / top)}%")
        label_as(made, f"{self._wording.label(track)}: {current} of {top}")

    def _items(self, name: str, items: list[tuple[Any, str]]) -> None:
        units = self._controller.units
        alike = Counter((item_words(item, units), left) for item, left in items)

        def draw(key: tuple[str, str]) -> None:
            with ui.element("li").classes("rw-due"):
                text("span", f"{times(alike[key], key[0])} ")
                text("b", key[1])

        with div():
            with div("rw-row rw-card-title"):
                text(
                    "h3",
                    self._wording.label(name) + ("" if items else ": empty"),
                    "rw-label rw-grow",
                )
                icon_button("edit", f"Edit {self._wording.words(name)}", self._editor(name))
            lines = ui.element("ul").classes("rw-list")
            label_as(lines, self._wording.label(name))
            paged([*alike], draw, lines, _ITEM_LINES)

    def _effects(self) -> None:
        if lines := self._sheet.effects:
            with _section("In effect"):
                for line in lines:
                    with ui.element("li"):
                        text("b", self._wording.label(line.name))
                        place = self._wording.words(line.place) if line.place != line.name else ""
                        text("small", f" {place} " if place else " ")
                        changes = self._wording.label(line.changes)
                        text("span", changes and f"{changes}. ")
                        text("span", line.text, "rw-muted")

    def _upcoming(self) -> None:
        if dues := self._sheet.upcoming:
            with _section("Falls due"):
                for due in dues:
                    with ui.element("li").classes("rw-due") as line:
                        line.props["title"] = self._outline.notes.get(due.name)
                        text("span", f"{self._wording.due(due)} ")
                        text("b", f"in {duration(due.seconds)}" if due.seconds else "now")

    def _actions(self) -> None:
        by_reason: dict[str | None, list[Definition]] = defaultdict(list)
        for action in only(self._outline.actions, shared=self._sheet.is_shared):
            by_reason[self._sheet.refusals[action["name"]]].append(action)
        with div("rw-actions rw-optional"):
            for reason, actions in sorted(by_reason.items(), key=lambda pair: bool(pair[0])):
                with div("rw-row"):
                    buttons = [self._action(action, reason) for action in actions]
                    if reason:
                        said = text("p", reason, "rw-muted rw-reason")
                        for refused in buttons:
                            refused.props["aria-describedby"] = said.html_id

    def _action(self, action: Definition, reason: str | None) -> ui.button:
        made = button(self._wording.label(action["name"]) + ("…" if action["parameters"] else ""))
        made.props["title"] = action["text"]
        made.classes("rw-refused" if reason else "rw-allowed")
        # With other arguments it may be allowed. Otherwise it can be reached, and does nothing.
        if reason and not action["parameters"]:
            return made.props("aria-disabled=true")
        return made.on_click(partial(act, self._controller, action, self._sheet.who))


def _plain_button(classes: str, on_click: Callable[[], object]) -> ui.element:
    made = ui.element("button").classes(classes).props("type=button title=Change")
    return made.on("click", on_click, [])


def _section(title: str) -> ui.element:
    with div():
        text("h3", title, "rw-label")
        items = ui.element("ul").classes("rw-list")
    label_as(items, title)
    return items
