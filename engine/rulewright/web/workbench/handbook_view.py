"""The Handbook view: the very page that `rulewright handbook` writes, to read, print or keep."""

import asyncio
import json
import re
from functools import partial
from typing import NamedTuple

from nicegui import run, ui

from rulewright.api.handbook import Format, Handbook, handbook, render
from rulewright.api.text import Units
from rulewright.protocol.library import stamps
from rulewright.web.workbench import drafts
from rulewright.web.workbench.catalog import Listed
from rulewright.web.workbench.context import PageContext, address
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.rules_choice import RulesChoice
from rulewright.web.workbench.widgets import button, card, div, include, text

_HINT = (
    "Choose the rules and any house rules. The handbook puts them in plain words for the players, "
    "with the house changes marked."
)
_DOWNLOADS: dict[Format, tuple[str, str]] = {
    "html": ("Download HTML", "text/html"),
    "md": ("Download Markdown", "text/markdown"),
}
_DUE = "Writing the handbook…"
_ONLY_HOUSE = "Only what this table does differently"
_FOLLOW_SECONDS = 1


class _Wanted(NamedTuple):
    """All that a handbook depends on."""

    names: list[str]
    only_house: bool
    units: Units
    stamps: object


async def handbook_page(context: PageContext) -> None:
    include(__package__, "handbook.css", "handbook.js")
    view = _View(context, await context.available())
    context.changed.subscribe(view.follow)
    ui.timer(_FOLLOW_SECONDS, view.follow)


class _View:
    def __init__(self, context: PageContext, available: list[Listed]) -> None:
        self._context = context
        self._shown: _Wanted | None = None
        self._book: Handbook | None = None
        # A slow drawing must not land on top of a later one.
        self._drawing = asyncio.Lock()
        with div("rw-row"):
            text("h1", "Handbook", "rw-grow").style("flex-basis: 10rem")
            with div("rw-row") as self._exports:
                button("Print", self._print, icon="print")
                for kind, (words, _) in _DOWNLOADS.items():
                    button(words, partial(self._download, kind), icon="download")
        with card("Rules for the handbook"), div("rw-handbook-choice"):
            self._choice = RulesChoice(available, context.query.getlist("rules"))
            self._only_house = ui.switch(_ONLY_HOUSE, value="only-house" in context.query)
        self._choice.on_change(self._choose)
        self._only_house.on_value_change(self._choose)
        self._errors = ErrorBox()
        self._hint = text("p", "", "rw-muted").props("role=status")
        self._frame = ui.element("iframe").classes("rw-handbook")
        self._frame.props('title="Handbook" sandbox="allow-same-origin"')
        self._reveal(None, is_due=True)

    def _reveal(self, book: Handbook | None, *, is_due: bool = False) -> None:
        self._book = book
        self._hint.set_text(_HINT if not self._choice.names else _DUE if is_due else "")
        for element in (self._hint, self._exports, self._frame):
            element.set_visibility((book is None) == (element is self._hint))

    async def _choose(self) -> None:
        query: dict[str, str | list[str]] = {"rules": self._choice.names}
        query |= {"only-house": "yes"} if self._only_house.value else {}
        drafts.move_to(address("/handbook", **query))
        await self.follow()

    async def _wanted(self) -> _Wanted:
        now = await run.io_bound(stamps, self._context.folder)
        return _Wanted(self._choice.names, self._only_house.value, self._context.units, now)

    async def follow(self) -> None:
        """Once this ends, the book is the one that the form, the switches and the files ask for."""
        async with self._drawing:
            while (wanted := await self._wanted()) != self._shown and not self._frame.is_deleted:
                # Another choice hides the book at once. An edit leaves the reader's place in it.
                if self._shown is None or wanted[:2] != self._shown[:2]:
                    self._reveal(None, is_due=True)
                self._shown, book = wanted, None
                with self._errors.catching():
                    if wanted.names:
                        book, page = await run.io_bound(self._render, wanted)
                        self._frame.client.run_javascript(f"showHandbook({json.dumps(page)})")
                self._reveal(book)

    def _render(self, wanted: _Wanted) -> tuple[Handbook, str]:
        references = self._context.catalog.references(*wanted.names)
        book = handbook(*references, units=wanted.units, only_house=wanted.only_house)
        return book, render(book, "html")

    async def _print(self) -> None:
        await self.follow()
        if self._book:
            ui.run_javascript("printHandbook()")

    async def _download(self, kind: Format) -> None:
        await self.follow()
        if (book := self._book) and (shown := self._shown):
            titles = {item.name: item.title for item in await self._context.available()}
            words = " ".join(titles.get(name, name)[:60] for name in shown.names).lower()[:150]
            ending = "changes" if shown.only_house else "handbook"
            name = "-".join([*re.findall(r"\w+", words), ending])
            content = await run.io_bound(render, book, kind)
            ui.download.content(content.encode(), f"{name}.{kind}", _DOWNLOADS[kind][1])
