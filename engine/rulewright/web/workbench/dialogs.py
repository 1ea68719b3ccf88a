"""A dialog that exists only while it is open."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

from nicegui import ui

from rulewright.web.workbench import widgets
from rulewright.web.workbench.drafts import FormDrafts
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.widgets import button, div, form, icon_button, label_as, text

Attempt = Callable[[ErrorBox], Awaitable[bool]]
"""Gives whether it worked, and shows in the box why it did not."""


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


@contextmanager
def form_dialog(
    anchor: ui.element, title: str, words: str, attempt: Attempt, classes: str = ""
) -> Iterator[tuple[ErrorBox, Callable[[Attempt], object]]]:
    """It stays open, as it was, until `attempt` works. `words` are on the button that makes it.

    What is typed in it is kept under its title, until it works or Cancel is pressed.
    Gives the place for its errors, and a way for another button to make another attempt.
    """
    busy = False

    async def submit(chosen: Attempt) -> None:
        nonlocal busy
        if not busy and opened.value:
            busy = True
            try:
                if await chosen(errors):
                    finish()
            finally:
                busy = False

    def finish() -> None:
        kept.forget()
        if opened.value:
            opened.close()

    with dialog(anchor, title, classes) as opened, form(partial(submit, attempt)) as fields:
        kept = FormDrafts(fields, title)
        # A button of the form may add fields to it.
        fields.on("focusin", kept.scan, [])
        with div("rw-stack rw-dialog-footer") as footer:
            errors = ErrorBox(places=False)
            with div("rw-row justify-end"):
                button("Cancel", finish)
                widgets.submit_button(words)
        yield errors, submit
        kept.scan()
        if kept.is_restored:
            text("p", "What you typed here before has been put back. Cancel drops it.", "rw-hint")
        footer.move()  # below the fields
