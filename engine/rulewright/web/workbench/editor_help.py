"""Completion, hover and quick fixes for a house rule's text. See also editor_help.js."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from nicegui import background_tasks, ui

from rulewright import Diagnostic
from rulewright.assist import Completions, Fix, Workspace
from rulewright.web.workbench.assisting import Worker, answer, suggest
from rulewright.web.workbench.errors import MOST_SHOWN, show_diagnostics
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.widgets import Part, button, div, text

Key = tuple[object, ...]
"""Equal for the same fault in two checks."""

_PATIENCE_SECONDS = 60
_KEYS = (
    "Ctrl-Space suggests, Ctrl-I explains, Ctrl-. goes to a fix and Ctrl-S saves. "
    "Esc and then Tab leaves the text."
)


class EditorHelp:
    """It reads the editor's own text, whose lines all end alike, so that offsets are the same."""

    def __init__(self, session: EditSession, code: ui.codemirror) -> None:
        self._session, self._code, self._file = session, code, session.file.name
        context, self._worker = session.context, Worker.of_page()
        self._workspace = Workspace(context.folder, over=context.catalog.references(*session.under))
        self._listing: asyncio.Task[None] | None = None
        suggest(code, self._complete)
        answer(code, "explain", self._explain)
        with div("rw-row rw-assist-tools"):
            for words, icon, about in (
                ("Suggest", "list", "Suggest what to type at the cursor"),
                ("Explain", "help_outline", "Explain the name at the cursor"),
            ):
                press = f"() => editorHelp.{words.lower()}({code.id})"
                button(words, icon=icon, name=about).on("click", js_handler=press)
            text("p", _KEYS, "rw-hint rw-keys rw-grow")
        self._faults = Part("rw-faults")
        ui.run_javascript(f"editorHelp.attach({code.id})")

    def _open(self, typed: str) -> Workspace:
        self._workspace.open(self._file, typed)
        return self._workspace

    def _complete(self, typed: str, offset: int) -> Completions:
        return self._open(typed).complete(self._file, offset)

    def _explain(self, typed: str, offset: int) -> dict[str, Any] | None:
        if (found := self._open(typed).hover(self._file, offset)) is None:
            return None
        at, title, written, notes = found
        return {"from": at.start, "to": at.end, "title": title, "written": written, "notes": notes}

    def _fixes(self, typed: str, faults: Sequence[Diagnostic]) -> dict[Key, list[Fix]]:
        """For those of the faults that this text still has."""
        workspace, wanted = self._open(typed), set(map(_key, faults))
        problems = {_key(one.diagnostic): one for one in workspace.problems(self._file)}
        return {key: workspace.fixes(one) for key, one in problems.items() if key in wanted}

    def show(self, listed: Sequence[Diagnostic], others: Sequence[Diagnostic]) -> None:
        """The `others` are listed elsewhere, so only their fixes are shown."""
        if self._listing:
            self._listing.cancel()
        self._listing = background_tasks.create(self._list(listed, others[:MOST_SHOWN]))

    async def _list(self, listed: Sequence[Diagnostic], others: Sequence[Diagnostic]) -> None:
        """A fault comes with its fixes, so that no button moves just as it is pressed."""

        def draw() -> None:
            show_diagnostics(listed, extra=lambda fault: self._draw_fixes(fault, titles))
            for fault in others:
                self._draw_fixes(fault, titles, f"Line {fault.line}")

        faults = [*listed[:MOST_SHOWN], *others]
        find = partial(self._fixes, self._code.value, faults)
        found = (await self._worker.run("fixes", find) if faults else None) or {}
        titles = {key: [fix.title for fix in fixes] for key, fixes in found.items() if fixes}
        if not self._faults.is_deleted:
            self._faults.show(([*map(str, listed)], titles), draw)

    def _draw_fixes(self, fault: Diagnostic, titles: dict[Key, list[str]], lead: str = "") -> None:
        if _key(fault) not in titles:
            return
        with div("rw-row rw-fixes"):
            text("span", lead, "rw-muted rw-small rw-optional")
            for title in titles[_key(fault)]:
                words, fix = title.replace("`", ""), partial(self._fix, fault, title)
                made = button(words, fix, icon="build", name=f"{words}, on line {fault.line}")
                made.props["data-line"] = fault.line

    async def _fix(self, fault: Diagnostic, title: str) -> None:
        """It is found afresh, and the browser makes it only in the very text that it is for."""
        typed, is_done = self._code.value, False
        found = await self._worker.run("fix", partial(self._fixes, typed, [fault]))
        if found is None:
            return
        if edit := dict(found.get(_key(fault), ())).get(title):
            is_done = await self._call("fix", typed, edit.at.start, edit.at.end, edit.text)
        if is_done:
            self._session.say(f"Mended line {fault.line}.", partial(self._call, "undo"))
        else:
            self._session.say("The text has changed meanwhile, so it was left as it is.")

    async def _call(self, function: str, *arguments: object) -> bool:
        call = f"editorHelp.{function}(...{json.dumps([self._code.id, *arguments])})"
        with suppress(TimeoutError):
            return bool(await self._code.client.run_javascript(call, timeout=_PATIENCE_SECONDS))
        return False


def _key(fault: Diagnostic) -> Key:
    return fault.file, fault.line, fault.column, fault.message
