"""Keeps a tuned value as a new house rule."""

import os
from collections.abc import Callable
from functools import partial

from nicegui import run, ui

from rulewright import GivenError, Tuning
from rulewright.api.text import as_typed
from rulewright.api.varying.wording import Wording, comment
from rulewright.api.writing import write_changes
from rulewright.web.workbench.catalog import Catalog
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.dialogs import form_dialog
from rulewright.web.workbench.errors import ErrorBox, Toast, say
from rulewright.web.workbench.filing import Done, delete_rules
from rulewright.web.workbench.names import file_for
from rulewright.web.workbench.odds.figures import Subject
from rulewright.web.workbench.odds.situation_form import SituationForm
from rulewright.web.workbench.widgets import FIELD, div, text


def keep(catalog: Catalog, name: str, subject: Subject, tuning: Tuning, where: str) -> str:
    """Write it, but over no other file. Gives the file."""
    assert tuning.change is not None
    file = file_for(name, ".yaml")
    path = catalog.folder.file(file).path
    given = ", ".join(f"{key} {as_typed(value)}" for key, value in subject.question.given.items())
    notes = comment(tuning, Wording(tuning, None), where + f", with {given}" * bool(given))
    with catalog.journal.change(file, f"Keep the house rule {name}"):
        if os.path.lexists(path):
            raise GivenError("cannot-write", "That name is taken.", None, "Type another.")
        write_changes(path, subject.side.rules, tuning.change, notes, name.strip())
    return file


def take_back(catalog: Catalog, file: str) -> Done:
    """It is refused once a game is played under the house rule, which would then not open."""
    if listed := next((item for item in catalog.available() if item.name == file), None):
        return delete_rules(catalog, listed)
    raise GivenError("no-file", "That house rule has gone already.")


class Keeper:
    """The new house rule joins those that the page lists, so that its curve is drawn."""

    def __init__(self, context: PageContext, form: SituationForm, is_unsaved: Callable[[], bool]):
        self._context, self._form, self._is_unsaved = context, form, is_unsaved
        self._anchor, self._errors = div("hidden"), Toast()

    def ask(self, subject: Subject, tuning: Tuning, words: str) -> None:
        async def attempt(errors: ErrorBox) -> bool:
            with errors.catching():
                if self._is_unsaved():
                    message = "It was tuned under text that is not saved."
                    raise GivenError("cannot-write", message, None, "Close this, and press Save.")
                catalog, where = self._context.catalog, self._form.words
                file = await run.io_bound(keep, catalog, name.value, subject, tuning, where)
                self._form.set_house([*self._form.house, file], {file: name.value})
                say(f"Kept as the house rule “{name.value}”.", partial(self._undo, file))
                return True
            return False

        with form_dialog(self._anchor, f"Keep {words}", "Keep it", attempt):
            name = ui.input("Name of the house rule", value=words).props(f"{FIELD} autofocus")
            text("p", "To play under it, press Change rules in your game.", "rw-hint")

    async def _undo(self, file: str) -> None:
        async def redo() -> None:
            with self._errors.catching():
                await run.io_bound(done.undo)
                self._form.set_house([*self._form.house, file])

        with self._errors.catching():
            done = await run.io_bound(take_back, self._context.catalog, file)
            self._form.set_house([name for name in self._form.house if name != file])
            say(f"{done.words}.", redo)
