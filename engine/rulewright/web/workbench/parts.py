"""A part of the page that is drawn again only when what it shows has changed."""

from collections.abc import Callable

from nicegui import ui


class Part(ui.element):
    """So a half-filled form, the keyboard's place and a scrolled list outlast other changes."""

    def __init__(self, classes: str = "rw-contents") -> None:
        super().__init__("div")
        self.classes(classes)
        self.forget()

    def forget(self) -> None:
        self._shown: object = object()

    def show(self, shown: object, draw: Callable[[], object]) -> None:
        if shown != self._shown:
            self._shown = shown
            with self.clear():
                draw()
