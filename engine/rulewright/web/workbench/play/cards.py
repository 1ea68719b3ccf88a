"""A character's card: summary, ladders, effects, what falls due, and actions."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import groupby

from nicegui import ui

from rulewright import to_text
from rulewright.web.workbench.faults import sentence
from rulewright.web.workbench.games import duration
from rulewright.web.workbench.play.forms import act, set_dialog
from rulewright.web.workbench.play.outline import Definition, Rung
from rulewright.web.workbench.play.snapshot import Sheet
from rulewright.web.workbench.play.table import Table
from rulewright.web.workbench.play.why import explain, value_button
from rulewright.web.workbench.widgets import button, card, icon_button, label_as, spoken, text


def _span(first: int | None, last: int | None) -> str:
    return f"{first}" if first == last else f"{first}–{last}"


class Card:
    def __init__(self, table: Table, sheet: Sheet) -> None:
        self._table = table
        self._sheet = sheet
        self._outline = table.now.outline

    def draw(self) -> None:
        sheet = self._sheet
        with card(sheet.name, "rw-character rw-stopped" if sheet.stopped else "rw-character"):
            self._heading()
            self._gaps()
            self._summary()
            for name, rungs in self._outline.tracks.items():
                self._ladder(name, rungs)
            self._effects()
            self._upcoming()
            self._actions()

    def _heading(self) -> None:
        table, name = self._table, self._sheet.name
        with ui.element("div").classes("rw-row rw-card-title"):
            text("h2", name, "rw-grow")
            if self._sheet.stopped:
                text("span", "Stopped", "rw-chip")
            icon_button("manage_search", f"Look into {name}", partial(explain, table, name))
            icon_button("edit", f"Edit {name}", partial(set_dialog, table, name))
            leave = partial(table.command, lambda game, _: game.leave(name))
            icon_button("person_remove", f"Take {name} out of the party", leave)

    def _gaps(self) -> None:
        names = [one["name"] for one in self._outline.inputs]
        if unset := [spoken(name) for name in names if name not in self._sheet.settings]:
            text("p", f"Not set: {', '.join(unset)}", "rw-note rw-warning rw-small")
        if self._sheet.fault:
            sentence(self._sheet.fault).classes("rw-note rw-error rw-small")

    def _why(self, formula: str) -> Callable[[], object]:
        return partial(explain, self._table, self._sheet.name, formula)

    def _summary(self) -> None:
        with ui.element("div").classes("rw-values rw-optional"):
            for name, value in self._sheet.summary.items():
                if name not in self._outline.tracks:
                    shown = to_text(value, self._table.bench.units)
                    value_button(name, shown, self._why(name), quiet=value is False or value == [])

    def _ladder(self, track: str, rungs: list[Rung]) -> None:
        level = self._sheet.settings[track]
        reached = next((one.name for one in rungs if one.first <= level <= one.last), "")
        with ui.element("div").classes("rw-track") as group:
            label_as(group, f"{spoken(track)} track", "group")
            with ui.element("div").classes("rw-row"):
                value_button(track, f"{level} of {rungs[-1].last}", self._why(track))
                text("span", reached, "rw-level")
            with ui.element("div").classes("rw-ladder"):
                for rung in (Rung(0, 0, "", ""), *rungs):
                    self._rung(track, rung, level, rungs[-1].last)

    def _rung(self, track: str, rung: Rung, level: int, top: int) -> None:
        made = text("button", _span(rung.first, rung.last), "rw-rung")
        label_as(made, f"Set {track} to {rung.first}")
        made.props["title"] = ": ".join(filter(None, (rung.name, rung.text))) or None
        made.style(f"--height: {round(100 * rung.first / top)}%")
        if 0 < rung.first <= level:
            made.classes("rw-reached")
        if rung.first <= level <= rung.last:
            made.props("aria-current=step")
        else:
            values, who = {track: rung.first}, self._sheet.name
            move = partial(self._table.command, lambda game, dice: game.set(values, who, dice=dice))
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
                    text("span", " ".join(dict.fromkeys(one.text for one in effects)), "rw-muted")

    def _upcoming(self) -> None:
        if not self._sheet.upcoming:
            return
        with _section("Falls due"):
            for due in self._sheet.upcoming:
                with ui.element("li").classes("rw-due") as line:
                    line.props["title"] = self._outline.notes.get(due.name)
                    text("span", spoken(due.name) + (" ends " if due.kind == "effect" else " "))
                    text("b", f"in {duration(due.seconds)}" if due.seconds else "now")

    def _actions(self) -> None:
        by_reason: dict[str | None, list[Definition]] = defaultdict(list)
        for action in self._outline.actions:
            by_reason[self._sheet.refusals[action["name"]]].append(action)
        with ui.element("div").classes("rw-actions rw-optional"):
            for reason, actions in sorted(by_reason.items(), key=lambda pair: bool(pair[0])):
                with ui.element("div").classes("rw-row"):
                    buttons = [self._action(action, reason) for action in actions]
                    if reason:
                        said = sentence(reason).classes("rw-muted rw-reason")
                        for one in buttons:
                            one.props["aria-describedby"] = said.html_id

    def _action(self, action: Definition, reason: str | None) -> ui.button:
        made = button(spoken(action["name"]) + ("…" if action["parameters"] else ""))
        made.props["title"] = action["text"]
        made.classes("rw-refused" if reason else "rw-allowed")
        # With other arguments it may be allowed. Otherwise it can be reached, and does nothing.
        if reason and not action["parameters"]:
            return made.props("aria-disabled=true")
        return made.on_click(partial(act, self._table, action, self._sheet.name))


def _section(title: str) -> ui.element:
    with ui.element("div"):
        text("h3", title, "rw-label")
        items = ui.element("ul").classes("rw-list")
    label_as(items, title)
    return items
