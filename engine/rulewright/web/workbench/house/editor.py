"""The text of a house rule, with its errors marked in place."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from nicegui import ui

from rulewright import Diagnostic
from rulewright.edits.files import with_plain_line_ends
from rulewright.web.workbench.errors import sentence, show_diagnostics
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.widgets import Part, button, card, div, text

_MOST_MARKED = 100


def marks(typed: str, file: str, diagnostics: Sequence[Diagnostic]) -> list[dict[str, Any]]:
    """CodeMirror's decorations: each place underlined, and its message under its line."""
    starts = [0, *accumulate(len(line) + 1 for line in typed.split("\n"))]

    def offset(line: int, column: int) -> int:
        line = min(line, len(starts) - 1)
        return min(starts[line - 1] + column - 1, starts[line] - 1)

    found: list[dict[str, Any]] = []
    for fault in [fault for fault in diagnostics if fault.file == file][:_MOST_MARKED]:
        at = fault.to_json()
        start, end = offset(at["line"], at["column"]), offset(at["end_line"], at["end_column"])
        if start < end:
            style = f"rw-underlined rw-is-{fault.severity}"
            found.append({"kind": "mark", "from": start, "to": end, "class": style})
        words = " ".join(filter(None, (fault.message, fault.hint))).replace("`", "")
        style, after = f"rw-remark rw-is-{fault.severity}", offset(at["line"], len(typed) + 1)
        found.append({"kind": "widget", "position": after, "text": words, "class": style})
    return found


class Editor:
    def __init__(self, session: EditSession) -> None:
        self._session, name = session, session.file.name
        self._is_drawing = False
        with card("Text", "rw-editor") as self._card:
            with div("rw-row"):
                text("h2", name, "rw-grow")
                self._state = text("span", "", "rw-muted rw-small").props("role=status")
                self._save = button("Save", session.save, icon="save")
            self._conflict = Part()
            self._code = ui.codemirror(
                with_plain_line_ends(session.file.text),
                language="YAML",
                indent="  ",
                line_wrapping=True,
                on_change=self._typed,
                keymap={"Mod-s": lambda: session.save()},
            )
            text("p", "Ctrl-S saves. Esc and then Tab leaves the text.", "rw-hint rw-keys")
            self._problems = Part("rw-faults")
        self._call("nameEditor", f"Text of {name}")
        session.on_draw.append(self.draw)
        session.context.changed.subscribe(self.draw)
        self.draw()

    def _call(self, function: str, *arguments: object) -> None:
        self._code.client.run_javascript(
            f"{function}(...{json.dumps([self._code.id, *arguments])})"
        )

    def _typed(self) -> None:
        if not self._is_drawing:
            self._session.retype(self._code.value)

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
        is_unsaved = file.is_dirty or file.is_outdated
        state = "Not saved" if is_unsaved else "Saved" if file.exists else "No file yet"
        self._state.set_text(state)
        self._save.set_enabled(is_unsaved or not file.exists)
        for element, name in ((self._save, "rw-primary"), (self._card, "rw-unsaved")):
            element.classes(**{"add" if file.is_dirty else "remove": name})
        self._conflict.show(file.is_outdated, self._draw_conflict)

    def _draw_conflict(self) -> None:
        session = self._session
        if session.file.is_outdated:
            with div("rw-note rw-warning rw-stack").props("role=alert"):
                sentence(f"`{session.file.name}` has been changed or deleted somewhere else.")
                with div("rw-row"):
                    button("Load that version", session.reload)
                    button("Replace it with this one", partial(session.save, anyway=True))

    def mark(self, diagnostics: Sequence[Diagnostic], failed: Sequence[Diagnostic] = ()) -> None:
        """The faults of the present text. Those of `failed` examples are listed elsewhere."""
        name, typed = self._session.file.name, self._code.value
        # Setting `decorations` would send the text along too, and undo what was typed meanwhile.
        self._call("markEditor", typed, marks(typed, name, [*diagnostics, *failed]))
        self._problems.show([*map(str, diagnostics)], partial(show_diagnostics, diagnostics))
