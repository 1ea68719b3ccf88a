"""The text of a house rule, with its errors marked in place."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import Any

from nicegui import ui
from nicegui.awaitable_response import AwaitableResponse

from rulewright import Diagnostic
from rulewright.edits.files import with_plain_line_ends
from rulewright.web.workbench import drafts
from rulewright.web.workbench.editor_help import EditorHelp
from rulewright.web.workbench.errors import sentence
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.names import name_of
from rulewright.web.workbench.widgets import Part, button, card, div, text

_MOST_MARKED = 100
_PATIENCE_SECONDS = 60


def marks(typed: str, file: str, diagnostics: Sequence[Diagnostic]) -> list[dict[str, Any]]:
    """CodeMirror's decorations: each place underlined, and its message under its line."""
    starts = [0, *accumulate(len(line) + 1 for line in typed.split("\n"))]

    def offset(line: int, column: int) -> int:
        line = min(line, len(starts) - 1)
        return min(starts[line - 1] + column - 1, starts[line] - 1)

    found: list[dict[str, Any]] = []
    for fault in [fault for fault in diagnostics if fault.file == file][:_MOST_MARKED]:
        at: Mapping[str, Any] = fault.to_json()
        start, end = offset(at["line"], at["column"]), offset(at["end_line"], at["end_column"])
        if start < end:
            style = f"rw-underlined rw-is-{fault.severity}"
            found.append({"kind": "mark", "from": start, "to": end, "class": style})
        words = " ".join(filter(None, (fault.message, fault.hint))).replace("`", "")
        style, after = f"rw-remark rw-is-{fault.severity}", offset(at["line"], len(typed) + 1)
        found.append({"kind": "widget", "position": after, "text": words, "class": style})
    return found


class Editor:
    """Unsaved text is kept in the browser, with the version of the file that it was typed over."""

    def __init__(self, session: EditSession) -> None:
        self._session, name = session, session.file.name
        self._keys = f"text of {name}", f"version of {name}"
        self._is_drawing = False
        self._drawn: tuple[object, ...] = ()
        with card("Text", "rw-editor") as self._card:
            with div("rw-row"):
                text("h2", f"Text of {name_of(name)}", "rw-grow")
                # The browser words it, since it may hold text that has not come here yet.
                self._state = text("span", "", "rw-muted rw-small").props("role=status")
                self._save = button("Save", self.save, icon="save")
            self._conflict = Part()
            self._code = ui.codemirror(
                with_plain_line_ends(session.file.saved),
                language="YAML",
                indent="  ",
                line_wrapping=True,
                keymap={"Mod-s": lambda: self.save()},
            )
            self._help = EditorHelp(session, self._code)
        if drafts.keep(self._code, self._keys[0]):
            session.file.restore(self._code.value, drafts.recall(self._keys[1]))
        self._code.on_value_change(self._typed)
        self._call("nameEditor", f"Text of {name}")
        session.on_draw.append(self.draw)
        session.context.changed.subscribe(self.draw)
        self.draw()

    def _call(self, function: str, *arguments: object) -> AwaitableResponse:
        call = f"{function}(...{json.dumps([self._code.id, *arguments])})"
        return self._code.client.run_javascript(call, timeout=_PATIENCE_SECONDS)

    def _typed(self) -> None:
        if not self._is_drawing:
            self._session.say("")  # its Undo would now take back the typing
            self._session.retype(self._code.value)

    async def save(self, *, anyway: bool = False) -> None:
        """What the browser shows, of which some may have been typed with no connection."""
        with suppress(TimeoutError):
            if (typed := await self._call("editorText")) is not None:
                self._session.retype(typed)
                await self._session.save(anyway=anyway)

    def draw(self) -> None:
        if self._card.is_deleted:
            return
        file = self._session.file
        theme = "githubDark" if self._session.context.dark else "githubLight"
        if theme != self._code.theme:
            self._code.theme = theme  # type: ignore[assignment]
        if (typed := with_plain_line_ends(file.text)) != self._code.value:
            self._is_drawing = True
            self._code.value = typed
            self._is_drawing = False
        self._save.classes(**{"add" if file.is_dirty else "remove": "rw-primary"})
        self._conflict.show(file.is_outdated, self._draw_conflict)
        if (drawn := (file.saved, file.version, file.is_outdated)) != self._drawn:
            self._drawn, saved = drawn, with_plain_line_ends(file.saved)
            state = "Not saved" if file.is_outdated else "Saved" if file.exists else "No file yet"
            self._call("showSaved", self._state.id, saved, state)
            with self._card:
                drafts.remember(self._keys[1], file.version)
                drafts.settle(self._keys[0], saved)

    def _draw_conflict(self) -> None:
        session = self._session
        if session.file.is_outdated:
            with div("rw-note rw-warning rw-stack").props("role=alert"):
                sentence(f"`{session.file.name}` has been changed or deleted somewhere else.")
                with div("rw-row"):
                    button("Load that version", session.reload)
                    button("Replace it with this one", partial(self.save, anyway=True))

    def mark(self, diagnostics: Sequence[Diagnostic], failed: Sequence[Diagnostic] = ()) -> None:
        """The faults of the present text. Those of `failed` examples are listed elsewhere."""
        name, typed = self._session.file.name, self._code.value
        # Setting `decorations` would send the text along too, and undo what was typed meanwhile.
        self._call("markEditor", typed, marks(typed, name, [*diagnostics, *failed]))
        self._help.show(diagnostics, failed)
