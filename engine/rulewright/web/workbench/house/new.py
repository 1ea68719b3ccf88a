"""Draws the form of any blueprint, and the menu of them."""

from dataclasses import replace
from functools import partial

from nicegui import ui

from rulewright.web.workbench.dialogs import dialog, form_dialog
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.house import questions
from rulewright.web.workbench.house.altering import Alterations
from rulewright.web.workbench.house.blueprints import BLUEPRINTS
from rulewright.web.workbench.house.draft import Survey
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.house.values import Fields, missing
from rulewright.web.workbench.spelling import spoken
from rulewright.web.workbench.widgets import div, label_as, text


def menu(session: EditSession) -> None:
    async def choose(noun: str) -> None:
        opened.close()
        await open_form(session, noun)

    with dialog(session.anchor, "Something new") as opened, div("rw-found"):
        for noun, blueprint in BLUEPRINTS.items():
            with ui.element("button").classes("rw-option") as option:
                text("b", spoken(noun))
                text("span", blueprint.about, "rw-muted rw-small rw-fact")
            label_as(option.on("click", partial(choose, noun), []), f"New {noun}")


async def open_form(session: EditSession, noun: str, owner: str = "", title: str = "") -> None:
    """`owner` is the track, level or table that it goes into, where that is known already."""
    await session.open(partial(_draw, session, noun, owner, title or f"New {noun}"))


def _draw(session: EditSession, noun: str, owner: str, title: str, survey: Survey) -> None:
    async def apply(errors: ErrorBox) -> bool:
        def edit(text: str) -> str:
            text = fields.alterations.define(text, shared="shared" in answers)
            text, words = blueprint.write(replace(survey.draft, text=text), answers)
            done.append(survey.spelling.words(words))
            return text

        done: list[str] = []
        with errors.catching():
            fields.alterations.clear()
            answers = read()
            return await session.edit(edit, errors, words=done.pop)
        return False

    blueprint, fields = BLUEPRINTS[noun], Fields(session, survey, Alterations(survey.contents))
    asked = [*blueprint.questions]
    if blueprint.owners:
        label, find = blueprint.owners
        owners = find(fields)
        if owner and owner not in owners:
            raise missing(f"{owner} is no longer in the rules.")
        asked[:0] = owners[owner] if owner else [questions.one_of(label, owners)]
    words = "Add it" if blueprint.questions else "Apply"
    with form_dialog(session.anchor, title, words, apply, "rw-builder"):
        if not owner:
            text("p", blueprint.about, "rw-muted")
        with div("rw-stack") as body:
            read = questions.ask(fields, asked)
    ui.run_javascript(f"focusIn({body.id})")
