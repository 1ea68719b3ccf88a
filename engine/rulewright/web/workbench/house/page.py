"""Lays the House rules view out."""

from functools import partial

from nicegui import run, ui

import rulewright
from rulewright import Diagnostic, ExampleResult, GivenError, RulewrightError
from rulewright.web.workbench.bench import Bench, address
from rulewright.web.workbench.catalog import Catalog, Listed, file_stem
from rulewright.web.workbench.choosing import RulesChoice
from rulewright.web.workbench.faults import Faults, sentence
from rulewright.web.workbench.home import own_rules
from rulewright.web.workbench.house.browsing import Browser
from rulewright.web.workbench.house.desk import Desk, Draft
from rulewright.web.workbench.house.document import Document
from rulewright.web.workbench.house.editor import Editor
from rulewright.web.workbench.house.latest import Latest
from rulewright.web.workbench.house.places import Contents, Data
from rulewright.web.workbench.house.results import Results
from rulewright.web.workbench.parts import Part
from rulewright.web.workbench.widgets import FIELD, card, form, include, submit_button, text


async def rules_page(bench: Bench) -> None:
    include(__package__, "house.css", "house.js")
    names = bench.query.getlist("rules")
    if not names:
        return _choose(bench, await bench.available("ruleset", "house rule"))
    if bench.catalog.is_own(names[-1]):
        document = await run.io_bound(Document, bench.folder, names[-1])
        _Layout(Desk(bench, document, names[:-1]))
    else:
        _Layout(Desk(bench, await run.io_bound(_new, bench.catalog, names)))


def _new(catalog: Catalog, bases: list[str], name: str = "") -> Document:
    if not bases:
        raise GivenError("empty-value", "Choose the rules to change.")
    catalog.load(*bases)
    return Document.over(catalog.folder, bases, name and file_stem(name, ".yaml"))


def _choose(bench: Bench, available: list[Listed]) -> None:
    async def make() -> None:
        try:
            document = await run.io_bound(_new, bench.catalog, choice.names, name.value.strip())
            document.save(document.text)
            ui.navigate.to(address("/rules", rules=document.name))
        except RulewrightError as error:
            faults.show(error)

    with ui.element("div"):
        text("h1", "House rules")
        about = "A house rule is a short file that says how your table differs from the game."
        text("p", about, "rw-muted")
    with ui.element("div").classes("rw-home"):
        with card("Bundled rules"):
            text("h2", "Browse a game, and change what you like")
            with ui.element("div").classes("rw-tiles"):
                for one in sorted(available, key=lambda one: one.kind != "ruleset"):
                    if one.bundled:
                        with ui.link(target=address("/rules", rules=one.name)) as link:
                            link.classes("rw-tile rw-opens")
                            text("h3", one.title)
                            sentence(one.text).classes("rw-muted rw-small rw-brief")
                            text("span", one.name, "rw-muted rw-small")
        with ui.element("div").classes("rw-stack rw-first"):
            if own := [one for one in available if not one.bundled]:
                own_rules(own)
            with card("New house rule"), form(make):
                text("h2", "Make a house rule")
                choice = RulesChoice(available)
                name = ui.input("Name of the house rule", placeholder="Optional").props(FIELD)
                faults = Faults()
                submit_button("Make it", "edit_note")


class _Layout:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._existed = desk.document.exists
        with ui.element("div"):
            self._title = text("h1", desk.document.name)
            with ui.element("div").classes("rw-row rw-muted rw-small rw-under"):
                self._bases = text("span", "", "rw-optional")
                self._links = Part()
        with ui.element("div").classes("rw-desk"):
            self._browser = Browser(desk)
            with ui.element("div").classes("rw-stack"):
                self._editor = Editor(desk)
                self._results = Results(desk)
        self._review = Latest(self._look)
        desk.on_draw.append(self._draw)
        desk.on_edit.append(self._review.start)
        self._draw()
        self._review.start()

    def _draw(self) -> None:
        document = self._desk.document
        self._links.show(document.exists, self._draw_links)
        if document.exists and not self._existed:
            self._existed = True
            ui.navigate.history.replace(address("/rules", rules=document.name))

    def _draw_links(self) -> None:
        document = self._desk.document
        if not document.exists:
            text("span", f"The base stays as it is. Your first change makes {document.name}.")
            return
        for words, path in {"Odds": "/odds", "Handbook": "/handbook", "New game": "/"}.items():
            ui.link(words, address(path, rules=[*self._desk.draft.names]))

    async def _look(self) -> None:
        """The quickest findings are shown first."""
        draft, work = self._desk.draft, self._review.work
        self._results.wait()
        try:
            contents, warnings = await work(partial(_contents, draft))
            self._editor.mark(warnings)
            self._show(contents)
            examples = await work(partial(_examples, draft))
            self._editor.mark(warnings, [fault for one in examples for fault in one.diagnostics])
            self._results.show_examples(examples)
            has_base = len(contents.rulesets) > 1
            self._results.show_difference(await work(partial(_diff, draft)) if has_base else None)
        except RulewrightError as error:
            self._editor.mark(error.diagnostics)
            self._browser.show(None)
            self._results.show_nothing()

    def _show(self, contents: Contents) -> None:
        own, others = contents.own, [one for one in contents.rulesets if one is not contents.own]
        further = {name for one in others for name in one["extends"]}
        bases = [one["title"] or one["name"] for one in others if one["name"] not in further]
        self._title.set_text(own["title"] or own["name"])
        self._bases.set_text(f"Over {' + '.join(bases)}" if bases else "")
        self._browser.show(contents)


def _contents(draft: Draft) -> tuple[Contents, tuple[Diagnostic, ...]]:
    rules = draft.load()
    return Contents(rules.describe(), draft.names[-1]), rules.warnings


def _examples(draft: Draft) -> list[ExampleResult]:
    if "examples" not in draft.text.casefold():
        return []  # which spares a load
    return rulewright.run_examples(draft.references()[-1]).results


def _diff(draft: Draft) -> Data:
    found = rulewright.diff(*draft.references())
    return found | {"changes": [one for one in found["changes"] if one["file"] == draft.names[-1]]}
