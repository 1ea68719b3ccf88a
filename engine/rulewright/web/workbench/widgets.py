"""Widgets that every view uses. Each shows its words as text, never as markup."""

import json
from collections.abc import Callable, Iterable, Sequence
from importlib.resources import files
from typing import TypeVar

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

FIELD = "outlined dense stack-label hide-bottom-space"
PAGE = 200

T = TypeVar("T")


def include(package: str, *names: str) -> None:
    """Put the package's style sheets and scripts into the page."""
    for name in names:
        tag = "style" if name.endswith(".css") else "script"
        code = files(package).joinpath(name).read_text("utf-8")
        if ui.context.client.has_socket_connection:  # a script that comes as HTML would not run
            content = json.dumps({"textContent": code})
            made = f"Object.assign(document.createElement('{tag}'), {content})"
            ui.run_javascript(f"document.head.append({made})")
        else:
            ui.add_head_html(f"<{tag}>{code}</{tag}>")


def div(classes: str = "") -> ui.element:
    return ui.element("div").classes(classes)


def text(tag: str, words: str, classes: str = "") -> TextElement:
    """An element such as `h2`, `p` or `span`, with these words in it."""
    return TextElement(tag=tag, text=words).classes(classes)


def label_as(element: ui.element, words: str, role: str | None = None) -> None:
    """Name it for a screen reader. `.props("…")` would parse the words, and could run them."""
    element.props["aria-label"] = words
    if role:
        element.props["role"] = role


def heading(title: str, about: str) -> None:
    with div():
        text("h1", title)
        text("p", about, "rw-muted")


def card(name: str, classes: str = "", *, title: str | None = None) -> ui.element:
    """A panel, which is a region of that name."""
    with ui.element("section").classes(f"rw-card {classes}") as section:
        label_as(section, name)
        if title:
            text("h2", title)
    return section


def more(summary: str) -> ui.element:
    """What is put into it stays folded away until it is asked for."""
    with ui.element("details").classes("rw-more") as details:
        text("summary", summary)
    return details


def table(name: str, headings: Iterable[str]) -> ui.element:
    """Gives its body, for the rows."""
    with div("rw-scroll"), ui.element("table").classes("rw-table") as made:
        label_as(made, name)
        with ui.element("thead"), ui.element("tr"):
            for words in headings:
                text("th", words).props("scope=col")
        return ui.element("tbody")


def toggle(name: str, options: dict[str, str], value: str) -> ui.toggle:
    made = ui.toggle(options, value=value).props("no-caps unelevated dense").classes("rw-toggle")
    label_as(made, name, "group")
    return made


def button(
    words: str,
    on_click: Callable[[], object] | None = None,
    *,
    icon: str | None = None,
    primary: bool = False,
    name: str | None = None,
) -> ui.button:
    """`name` is for a screen reader, where the words alone would not tell it from others."""
    made = ui.button(words, icon=icon, on_click=on_click, color=None).props("no-caps unelevated")
    if name:
        label_as(made, name)
    return made.classes("rw-button rw-primary" if primary else "rw-button")


def icon_button(icon: str, name: str, on_click: Callable[[], object] | None = None) -> ui.button:
    made = ui.button(icon=icon, on_click=on_click, color=None).props("flat round dense")
    label_as(made, name)
    made.props["title"] = name
    return made.classes("rw-icon-button")


def form(on_submit: Callable[[], object], classes: str = "rw-stack") -> ui.element:
    """Enter in any of its fields submits it, as its `submit_button` does."""
    return ui.element("form").classes(classes).on("submit.prevent", on_submit, [])


def submit_button(words: str, icon: str | None = None, *, primary: bool = True) -> ui.button:
    return button(words, icon=icon, primary=primary).props("type=submit")


def paged(
    items: Sequence[T], draw: Callable[[T], object], into: ui.element, size: int = PAGE
) -> None:
    """Draws the first so many into a container, and here a button for the next.

    Every page waits while one is drawn, and a file may have any number of rows or items.
    """
    drawn = 0

    def draw_more() -> None:
        nonlocal drawn
        with into:
            for item in items[drawn : drawn + size]:
                draw(item)
        drawn += size
        if further:
            further.set_text(f"Show more ({len(items) - drawn:,} left)")
            further.set_visibility(drawn < len(items))

    further = button("", draw_more) if len(items) > size else None
    draw_more()


class Part(ui.element):
    """Redrawn only when what it shows changes, which keeps focus, scrolling and typed text."""

    def __init__(self, classes: str = "rw-contents") -> None:
        super().__init__("div")
        self.classes(classes)
        self.forget()

    def forget(self) -> None:
        self._shown: object = object()

    def show(self, shown: object, draw: Callable[[], object] = lambda: None) -> None:
        if shown != self._shown:
            self._shown = shown
            with self.clear():
                draw()
