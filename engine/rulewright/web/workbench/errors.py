"""Shows errors and warnings, with where they are and how to mend them, and what has been done."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager

from nicegui import ui

from rulewright import Diagnostic, RulewrightError
from rulewright.web.workbench.widgets import button, div, icon_button, text

MOST_SHOWN = 10
_READING_SECONDS, _LETTERS_A_SECOND = 4, 12


def show_diagnostics(
    diagnostics: Sequence[Diagnostic],
    *,
    places: bool = True,
    extra: Callable[[Diagnostic], object] = lambda _: None,
) -> None:
    """`extra` draws more at the foot of each."""
    for diagnostic in diagnostics[:MOST_SHOWN]:
        with div(f"rw-note rw-{diagnostic.severity}").props("role=alert"):
            sentence(diagnostic.message)
            if diagnostic.hint:
                sentence(diagnostic.hint).classes("rw-muted")
            # A formula or a value that was typed in has a name such as `<formula>`, and no file.
            if places and diagnostic.file and not diagnostic.file.startswith("<"):
                text("p", f"{diagnostic.file}, line {diagnostic.line}", "rw-muted rw-small")
            extra(diagnostic)
    if len(diagnostics) > MOST_SHOWN:
        text("p", f"And {len(diagnostics) - MOST_SHOWN} more.", "rw-muted")


def sentence(words: str) -> ui.element:
    """A paragraph, in which whatever stands between backticks is set as code."""
    with ui.element("p") as paragraph:
        for number, part in enumerate(words.split("`") if words.count("`") % 2 == 0 else [words]):
            text("code" if number % 2 else "span", part)
    return paragraph


class ErrorBox(ui.element):
    """A place for the latest error. It takes no room while there is none."""

    def __init__(self, *, places: bool = True) -> None:
        """Without `places`, it names no file or line, as suits whoever fills in a form."""
        super().__init__("div")
        self.places = places
        self.classes("rw-faults")

    def show(self, error: RulewrightError) -> None:
        with self.clear():
            show_diagnostics(error.diagnostics, places=self.places)

    @contextmanager
    def catching(self, form: "ErrorBox | None" = None) -> Iterator[None]:
        """Any error ends the block. It is shown here, or in a `form` that is still open."""
        form = form or self
        self.clear()
        form.clear()
        try:
            yield
        except RulewrightError as error:
            (self if form.is_deleted else form).show(error)


class Toast(ErrorBox):
    """Floats over the page, for an error that has no form to stand in."""

    def __init__(self) -> None:
        super().__init__()
        self.classes("rw-toast")

    def show(self, error: RulewrightError) -> None:
        super().show(error)
        with self:
            icon_button("close", "Dismiss the error", self.clear)


def say(words: str, undo: Callable[[], Awaitable[object]] | None = None) -> None:
    """Tell what has just been done, in a line that floats in view. With no words, it goes."""
    status: ui.element = ui.context.client.storage["status"]

    async def take_back(undo: Callable[[], Awaitable[object]]) -> None:
        with status.clear():
            await undo()

    with status.clear():
        if words:
            with div("rw-note rw-row").props("role=status") as note:
                sentence(words).classes("rw-grow")
                if undo:
                    button("Undo", lambda: take_back(undo), icon="undo", name="Undo that")
                icon_button("close", "Dismiss this message", status.clear)
            # On a phone it then shrinks to its Undo, and leaves the screen free.
            ui.timer(
                _READING_SECONDS + len(words) / _LETTERS_A_SECOND,
                lambda: note.classes("rw-read"),
                once=True,
            )
