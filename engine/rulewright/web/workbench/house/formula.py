"""Makes every field in which a formula or a step is typed."""

from nicegui import ui

from rulewright.edits.paths import Path
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.widgets import FIELD


def formula_field(
    session: EditSession, label: str, value: str = "", *, path: Path = (), lines: bool = False
) -> ui.input:
    """`path` is where it will stand, if that exists yet. With `lines`, Enter begins another."""
    made = ui.textarea(label, value=value).classes("rw-formula rw-control-list")
    made.props(f"{FIELD} autogrow spellcheck=false autocapitalize=off autocorrect=off")
    made.props["data-file"], made.props["data-path"] = session.file.name, ".".join(path)
    if not lines:
        made.on("keydown.enter.prevent", js_handler="e => e.target.form.requestSubmit()")
    return made
