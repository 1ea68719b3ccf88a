"""A dialog that exists only while it is open."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

from nicegui import ui

from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.widgets import button, div, icon_button, label_as, submit_button, text


@contextmanager
def dialog(anchor: ui.element, title: str, classes: str = "") -> Iterator[ui.dialog]:
    """`anchor` outlives the dialog, as the button that opened it may not."""
    with anchor, div() as holder, ui.dialog(value=True) as made:
        label_as(made, title)
        # A stray click beside a form should not lose what was typed.
        made.props("no-backdrop-dismiss transition-duration=120")
        made.on("hide", partial(_delete, made, holder), [])
        with div(f"rw-card rw-dialog {classes}"):
            with div("rw-row rw-dialog-title"):
                text("h2", title, "rw-grow")
                icon_button("close", "Close", made.close)
            yield made


def _delete(*elements: ui.element) -> None:
    for element in elements:
        element.delete()


def closing(opened: ui.dialog, attempt: Callable[[], Awaitable[bool]]) -> Callable[[], object]:
    """Submits a dialog's form, once at a time. It stays open, as it was, until that works."""
    busy = False

    async def submit() -> None:
        nonlocal busy
        if not busy and opened.value:
            busy = True
            try:
                if await attempt() and opened.value:
                    opened.close()
            finally:
                busy = False

    return submit


def footer(opened: ui.dialog, words: str) -> ErrorBox:
    with div("rw-stack rw-dialog-footer"):
        errors = ErrorBox()
        with div("rw-row justify-end"):
            button("Cancel", opened.close)
            submit_button(words)
    return errors
