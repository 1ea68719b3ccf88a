"""The forms that give values: for a newcomer, one character, everybody, or the world."""

from functools import partial

from nicegui import ui

from rulewright.web.workbench.dialogs import dialog, form_dialog
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.play.commands import Command, Step, setting, single
from rulewright.web.workbench.play.controller import Controller
from rulewright.web.workbench.play.fields import Fields
from rulewright.web.workbench.play.outline import Level
from rulewright.web.workbench.play.snapshot import Sheet
from rulewright.web.workbench.widgets import FIELD, div, label_as, text


def join_dialog(controller: Controller) -> None:
    async def join(errors: ErrorBox) -> bool:
        who = name.value.strip()
        return await controller.command(single(f"Add {who}", "join", who, fields.given), errors)

    with form_dialog(controller.anchor, "Add a character", "Add to the party", join, "rw-wide"):
        name = ui.input("Name").props(f"{FIELD} autofocus")
        fields = Fields(controller, controller.now.defaults, defaults=True)
        fields.draw_all("Starting state")


def everybody_dialog(controller: Controller) -> None:
    async def apply(errors: ErrorBox) -> bool:
        steps = fields.steps(None)
        return not steps or await controller.command(setting(steps, "everybody"), errors)

    now = controller.now
    with form_dialog(controller.anchor, "Set for everybody", "Apply", apply, "rw-wide"):
        text("p", "Only what you change is set. Newcomers start from it too.", "rw-muted")
        fields = Fields(controller, now.common(), defaults=not now.sheets)
        fields.draw_all("State and tracks" if now.sheets else None)


def edit_dialog(controller: Controller, sheet: Sheet) -> None:
    async def apply(errors: ErrorBox) -> bool:
        command = setting(fields.steps(sheet.who), sheet.called)
        if name and (new := name.value.strip()) != sheet.name:
            words = [command.words] if command.steps else []
            steps = [*command.steps, Step("rename", [sheet.name, new])]
            command = Command(". ".join([*words, f"Rename {sheet.name} to {new}"]), steps)
        return not command.steps or await controller.command(command, errors)

    with form_dialog(controller.anchor, f"Edit {sheet.called}", "Apply", apply, "rw-wide"):
        name = None if sheet.is_shared else ui.input("Name", value=sheet.name).props(FIELD)
        fields = Fields(controller, sheet.settings, defaults=True)
        fields.draw_all("" if sheet.is_shared else "State and tracks", shared=sheet.is_shared)


def value_dialog(controller: Controller, sheet: Sheet, name: str) -> None:
    async def apply(errors: ErrorBox) -> bool:
        steps = fields.steps(sheet.who)
        return not steps or await controller.command(setting(steps, sheet.called), errors)

    title = f"{controller.wording.label(name)} of {sheet.called}"
    with form_dialog(controller.anchor, title, "Apply", apply):
        fields = Fields(controller, sheet.settings, defaults=True)
        fields.draw([controller.now.outline.settable[name]])


def level_dialog(controller: Controller, sheet: Sheet, track: str) -> None:
    """A level can kill, so it is read and chosen here, and not by a tap on the card."""
    current, words = sheet.settings[track], controller.wording.words(track)

    async def move(level: int) -> None:
        opened.close()
        said = f"Set {words} to {level} for {sheet.called}"
        await controller.command(single(said, "set", {track: level}, sheet.who))

    with (
        dialog(controller.anchor, f"{controller.wording.label(track)} of {sheet.called}") as opened,
        div("rw-levels"),
    ):
        for level in (Level(0, 0, "None", ""), *controller.now.outline.tracks[track]):
            with ui.element("button").classes("rw-rung").props("type=button") as rung:
                text("b", level.span)
                with ui.element("span"):
                    text("b", level.name)
                    text("span", f" {level.text}", "rw-muted")
            label_as(rung, f"Set {words} to {level.first}")
            if level.first <= current <= level.last:
                rung.props("aria-current=step autofocus").on("click", opened.close, [])
            else:
                rung.on("click", partial(move, level.first), [])
