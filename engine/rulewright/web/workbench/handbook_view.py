"""The Handbook view: the very page that `rulewright handbook` writes, to read, print or keep."""

import asyncio
import json
import re
from functools import partial

from nicegui import run, ui

from rulewright import GivenError
from rulewright.api.handbook import Format, Handbook, handbook, render
from rulewright.web.workbench.catalog import Listed
from rulewright.web.workbench.context import PageContext, address
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.rules_choice import RulesChoice
from rulewright.web.workbench.widgets import button, card, div, form, include, submit_button, text

_HINT = (
    "Choose the rules and any house rules. The handbook puts them in plain words for the players, "
    "with the house changes marked."
)
_DOWNLOADS: dict[Format, tuple[str, str]] = {
    "html": ("Download HTML", "text/html"),
    "md": ("Download Markdown", "text/markdown"),
}


async def handbook_page(context: PageContext) -> None:
    include(__package__, "handbook.css", "handbook.js")
    view = _View(context, await context.available())
    context.changed.subscribe(view.redraw)
    ui.timer(0, view.redraw, once=True)


class _View:
    def __init__(self, context: PageContext, available: list[Listed]) -> None:
        self._context = context
        self._names = context.query.getlist("rules")
        self._book: Handbook | None = None
        # A slow drawing must not land on top of a later one.
        self._drawing = asyncio.Lock()
        with div("rw-row"):
            text("h1", "Handbook", "rw-grow").style("flex-basis: 10rem")
            with div("rw-row") as self._exports:
                button("Print", icon="print").on("click", js_handler="() => printHandbook()")
                for kind, (words, _) in _DOWNLOADS.items():
                    button(words, partial(self._download, kind), icon="download")
        with card("Rules for the handbook"), form(self._choose, "rw-handbook-choice"):
            self._choice = RulesChoice(available, self._names)
            submit_button("Show", "menu_book")
        self._errors = ErrorBox()
        self._hint = text("p", _HINT, "rw-muted")
        self._frame = ui.element("iframe").classes("rw-handbook")
        self._frame.props('title="Handbook" sandbox="allow-same-origin allow-modals"')
        self._reveal()

    def _reveal(self) -> None:
        self._hint.set_visibility(not self._names)
        for element in (self._exports, self._frame):
            element.set_visibility(self._book is not None)

    async def _choose(self) -> None:
        if not self._choice.names:
            return self._errors.show(GivenError("empty-value", "Choose the rules first."))
        self._names = self._choice.names
        ui.navigate.history.replace(address("/handbook", rules=self._names))
        await self.redraw()

    async def redraw(self) -> None:
        async with self._drawing:
            if not self._names:
                return
            book = None
            with self._errors.catching():
                book, page = await run.io_bound(self._render)
                self._frame.client.run_javascript(f"showHandbook({json.dumps(page)})")
            self._book = book
            self._reveal()

    def _render(self) -> tuple[Handbook, str]:
        references = self._context.catalog.references(*self._names)
        book = handbook(*references, units=self._context.units)
        return book, render(book, "html")

    async def _download(self, kind: Format) -> None:
        if book := self._book:
            name = "-".join([*re.findall(r"\w+", book.title.lower()[:60]), "handbook"])
            content = await run.io_bound(render, book, kind)
            ui.download.content(content.encode(), f"{name}.{kind}", _DOWNLOADS[kind][1])
