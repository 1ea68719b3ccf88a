"""The field in which a formula is typed, in any view, and the names that it suggests."""

import json
from collections.abc import Callable
from typing import Literal

from nicegui import ui

from rulewright import Rules
from rulewright.assist import Completions, Workspace, complete_formula
from rulewright.edits.paths import Path
from rulewright.web.workbench.assisting import Complete, suggest
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.widgets import FIELD

Layout = Literal["line", "wrapped", "list", "yaml"]
"""The first two hold one value, and Enter submits their form. A `list` has an item a line."""

_UNWRITTEN = "(formula field).yaml"
_INDENT = "\n      "
_AS_YAML: dict[Layout, tuple[str, str, str]] = {
    "line": ("'", " ", "'"),
    "wrapped": ("'", " ", "'"),
    "list": ("- '", f"'{_INDENT}- '", "'"),
    "yaml": ("", _INDENT, ""),
}
"""What stands before the text, for each line end, and after it."""


def formula_field(
    label: str, complete: Complete, value: str = "", *, example: str = "", layout: Layout = "line"
) -> ui.input:
    kind = ui.input if layout == "line" else ui.textarea
    made = kind(label, value=value, placeholder=example or None)
    made.props(f"{FIELD} spellcheck=false autocapitalize=off autocorrect=off autocomplete=off")
    made.props("aria-autocomplete=list aria-haspopup=listbox")
    if layout != "line":
        made.props("autogrow").classes("rw-formula rw-control-list")
    if layout == "wrapped":
        made.on("keydown.enter.prevent", js_handler="e => e.target.form.requestSubmit()")
    suggest(made, complete)
    return made


def under(rules: Callable[[], Rules | None], expected: str | None = None) -> Complete:
    """For a formula by itself. `expected` is a type as a ruleset writes it, such as `flag`."""

    def complete(text: str, offset: int) -> Completions | None:
        return complete_formula(now, text, offset, expected) if (now := rules()) else None

    return complete


def at_path(session: EditSession, path: Path, layout: Layout) -> Complete:
    """With all that is in reach at that place, such as an action's parameters."""
    return _within(session, f"change:\n  {json.dumps('.'.join(path), ensure_ascii=False)}:", layout)


def as_step(session: EditSession) -> Complete:
    return _within(session, "actions:\n  the new steps:\n    do:", "list")


def _within(session: EditSession, keys: str, layout: Layout) -> Complete:
    """The field is read as one more house rule, which is laid over the open one."""
    context, (opening, line_end, closing) = session.context, _AS_YAML[layout]
    workspace = Workspace(context.folder, over=context.catalog.references(*session.draft.names))

    def written(text: str) -> str:
        return (text.replace("'", "''") if closing else text).replace("\n", line_end)

    def complete(text: str, offset: int) -> Completions:
        head = f"name: the formula field\n{keys}{_INDENT}{opening}{written(text[:offset])}"
        workspace.open(session.file.name, session.file.text)
        workspace.open(_UNWRITTEN, f"{head}{written(text[offset:])}{closing}\n")
        found = workspace.complete(_UNWRITTEN, len(head))
        return found._replace(start=offset - len(found.typed))

    return complete
