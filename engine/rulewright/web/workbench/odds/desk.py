"""The text of a house rule, to edit beside its curve."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import run, ui

from rulewright import Diagnostic
from rulewright.edits.files import RulesFile
from rulewright.web.workbench.catalog import Draft
from rulewright.web.workbench.context import PageContext, address
from rulewright.web.workbench.house.editor import Editor
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.widgets import Part


class Desk:
    def __init__(self, context: PageContext, on_edit: Callable[[float], object]) -> None:
        self._context, self._on_edit = context, on_edit
        self._session: EditSession | None = None
        self._editor: Editor | None = None
        self._part = Part("rw-stack rw-optional")

    @property
    def draft(self) -> Draft | None:
        return (self._session.file.name, self._session.file.text) if self._session else None

    @property
    def is_unsaved(self) -> bool:
        return bool(self._session and self._session.file.is_dirty)

    async def open(self, house: Sequence[str]) -> None:
        """The last of the house rules that is the GM's own. Unsaved text is never closed."""
        own = [name for name in house if self._context.catalog.is_own(name)]
        if self.is_unsaved or (self._session and [self._session.file.name] == own[-1:]):
            return
        self._session = self._editor = None
        self._part.show(None)
        if own:
            document = await run.io_bound(RulesFile, self._context.folder, own[-1])
            self._part.show(document, partial(self._draw, document))

    def mark(self, failed: Sequence[Diagnostic]) -> None:
        if self._editor:
            self._editor.mark([], failed)

    def _draw(self, document: RulesFile) -> None:
        self._session = EditSession(self._context, document)
        self._session.on_edit.append(self._on_edit)
        self._editor = Editor(self._session)
        ui.link("Change it with forms", address("/rules", rules=document.name))
