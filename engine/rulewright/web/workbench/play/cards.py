"""A character's card: summary, tracks, effects, what falls due, and actions."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import groupby

from nicegui import ui

from rulewright import to_text
from rulewright.web.workbench.errors import sentence
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.explain import explain, value_button
from rulewright.web.workbench.play.forms import act, set_dialog
from rulewright.web.workbench.play.outline import Definition, Level, only
from rulewright.web.workbench.play.snapshot import Sheet
from rulewright.web.workbench.widgets import button, card, div, icon_button, label_as, spoken, text


def _span(first: int | None, last: int | None) -> str:
    return f"{first}" if first == last else f"{first}–{last}"


class Card:
    def __init__(self, controller: Controller, sheet: Sheet) -> None:
        self._controller = controller
        self._sheet = sheet
        self._outline = controller.now.outline

    def draw(self) -> None:
        sheet = self._sheet
        with card(sheet.name, "rw-character rw-stopped" if sheet.stopped else "rw-character"):
            self._heading()
            self._warnings()
            self._summary()
            for name, levels in self._outline.tracks.items():
                if name in sheet.settings:
                    self._track(name, levels)
            self._effects()
            self._upcoming()
            self._actions()

    def _heading(self) -> None:
        controller, name = self._controller, self._sheet.name
        with div("rw-row rw-card-title"):
            text("h2", name, "rw-grow")
            if self._sheet.stopped:
                text("span", "Stopped", "rw-chip")
            icon_button("manage_search", f"Look into {name}", partial(explain, controller, name))
            icon_button("edit", f"Edit {name}", partial(set_dialog, controller, name))
            leave = partial(controller.command, lambda game, _: game.leave(name))
            icon_button("person_remove", f"Take {name} out of the party", leave)

    def _warnings(self) -> None:
        names = [item["name"] for item in only(self._outline.inputs, shared=False)]
        if unset := [spoken(name) for name in names if name not in self._sheet.settings]:
            text("p", f"Not set: {', '.join(unset)}", "rw-note rw-warning rw-small")
        if self._sheet.problem:
            sentence(self._sheet.problem).classes("rw-note rw-error rw-small")

    def _explainer(self, formula: str) -> Callable[[], object]:
        return partial(explain, self._controller, self._sheet.name, formula)

    def _summary(self) -> None:
        with div("rw-values rw-optional"):
            for name, value in self._sheet.summary.items():
                if name not in self._outline.tracks:
                    shown = to_text(value, self._controller.units)
                    is_off = value is False or value == []
                    value_button(name, shown, self._explainer(name), quiet=is_off)

    def _track(self, track: str, levels: list[Level]) -> None:
        current = self._sheet.settings[track]
        reached = next((item.name for item in levels if item.first <= current <= item.last), "")
        with div("rw-track") as group:
            label_as(group, f"{spoken(track)} track", "group")
            with div("rw-row"):
                value_button(track, f"{current} of {levels[-1].last}", self._explainer(track))
                text("span", reached, "rw-level")
            with div("rw-ladder"):
                for level in (Level(0, 0, "", ""), *levels):
                    self._level_button(track, level, current, levels[-1].last)

    def _level_button(self, track: str, level: Level, current: int, top: int) -> None:
        made = text("button", _span(level.first, level.last), "rw-rung")
        label_as(made, f"Set {track} to {level.first}")
        made.props["title"] = ": ".join(filter(None, (level.name, level.text))) or None
        made.style(f"--height: {round(100 * level.first / top)}%")
        if 0 < level.first <= current:
            made.classes("rw-reached")
        if level.first <= current <= level.last:
            made.props("aria-current=step")
        else:
            values, who = {track: level.first}, self._sheet.name
            move = partial(
                self._controller.command, lambda game, dice: game.set(values, who, dice=dice)
            )
            made.on("click", move, [])

    def _effects(self) -> None:
        if not self._sheet.effects:
            return
        with _section("In effect"):
            for (track, name), run in groupby(self._sheet.effects, lambda e: (e.track, e.name)):
                effects = list(run)
                levels = f"{track} {_span(effects[0].level, effects[-1].level)}" if track else ""
                with ui.element("li"):
                    text("b", spoken(name))
                    text("small", f" {levels} " if levels and levels != name else " ")
                    texts = dict.fromkeys(effect.text for effect in effects)
                    text("span", " ".join(texts), "rw-muted")

    def _upcoming(self) -> None:
        if not self._sheet.upcoming:
            return
        with _section("Falls due"):
            for due in self._sheet.upcoming:
                with ui.element("li").classes("rw-due") as line:
                    line.props["title"] = self._outline.notes.get(due.name)
                    item = f" for {due.item} ({due.holder}[{due.place}])" if due.item else ""
                    verb = " ends " if due.kind == "effect" else " "
                    text("span", spoken(due.name) + item + verb)
                    text("b", f"in {duration(due.seconds)}" if due.seconds else "now")

    def _actions(self) -> None:
        by_reason: dict[str | None, list[Definition]] = defaultdict(list)
        for action in only(self._outline.actions, shared=False):
            by_reason[self._sheet.refusals[action["name"]]].append(action)
        with div("rw-actions rw-optional"):
            for reason, actions in sorted(by_reason.items(), key=lambda pair: bool(pair[0])):
                with div("rw-row"):
                    buttons = [self._action(action, reason) for action in actions]
                    if reason:
                        said = sentence(reason).classes("rw-muted rw-reason")
                        for refused in buttons:
                            refused.props["aria-describedby"] = said.html_id

    def _action(self, action: Definition, reason: str | None) -> ui.button:
        made = button(spoken(action["name"]) + ("…" if action["parameters"] else ""))
        made.props["title"] = action["text"]
        made.classes("rw-refused" if reason else "rw-allowed")
        # With other arguments it may be allowed. Otherwise it can be reached, and does nothing.
        if reason and not action["parameters"]:
            return made.props("aria-disabled=true")
        return made.on_click(partial(act, self._controller, action, self._sheet.name))


def _section(title: str) -> ui.element:
    with div():
        text("h3", title, "rw-label")
        items = ui.element("ul").classes("rw-list")
    label_as(items, title)
    return items
