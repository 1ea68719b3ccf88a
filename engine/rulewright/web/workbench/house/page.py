"""Lays the House rules view out."""

from collections.abc import Callable
from functools import partial

from nicegui import run, ui

import rulewright
from rulewright import ExampleResult, RulewrightError
from rulewright.api.descriptions import Data
from rulewright.api.differences import difference
from rulewright.edits.files import RulesFile
from rulewright.web.workbench import drafts, widgets
from rulewright.web.workbench.catalog import Listed
from rulewright.web.workbench.context import PageContext, address
from rulewright.web.workbench.errors import say
from rulewright.web.workbench.games import rules_of
from rulewright.web.workbench.house import examples, files, new
from rulewright.web.workbench.house.browser import Browser
from rulewright.web.workbench.house.draft import Draft, Survey
from rulewright.web.workbench.house.editor import Editor
from rulewright.web.workbench.house.game import GameLink
from rulewright.web.workbench.house.importing import ImportForm
from rulewright.web.workbench.house.results import Results
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.house.start import start_page
from rulewright.web.workbench.names import name_of
from rulewright.web.workbench.task import RestartableTask
from rulewright.web.workbench.widgets import Part, button, div, text

_UPLOADED = {
    "new": "Uploaded. To play under it, press Change rules in your game.",
    "beside": "Uploaded as a second file. You had another of that name, which is as it was.",
    "same": "You have this very house rule already, so nothing was added.",
}


async def rules_page(context: PageContext) -> None:
    widgets.include(__package__, "house.css", "house.js")
    names, game = context.query.getlist("rules"), context.query.get("game")
    if not (names or game):
        return start_page(context, await context.available("ruleset", "house rule"))
    file, under = await run.io_bound(_opened, context, names, game)
    if words := _UPLOADED.get(context.query.get("uploaded", "")):
        say(words)
        drafts.move_to(address("/rules", rules=names))
    drafts.be_about(file.name)
    is_unmade = not (game or file.exists or context.catalog.is_own(names[-1]))
    earlier = await run.io_bound(files.made_over, context.catalog, names) if is_unmade else []
    _Layout(EditSession(context, file, under), game, earlier)


def _opened(
    context: PageContext, names: list[str], game: str | None
) -> tuple[RulesFile, list[str]]:
    """The file to edit, and the rules that it is laid over."""
    catalog = context.catalog
    # The game may have been given a house rule since the link was made.
    if game and (played := rules_of(context.folder, game))[: len(names)] == names:
        names = played
    if catalog.is_own(names[-1]):
        return RulesFile(context.folder, names[-1]), names[:-1]
    return files.for_game(catalog, names, game) if game else files.new(catalog, names), []


class _Layout:
    def __init__(self, session: EditSession, game: str | None, earlier: list[Listed]) -> None:
        """`earlier` are the GM's house rules over the same rules, which may be what they meant."""
        self._session, self._game, self._earlier = session, game, earlier
        self._existed = session.file.exists
        self._needs: list[str] = []
        """The GM's other files that it builds on."""
        with div("rw-row"):
            with div("rw-name"):
                self._title = text("h1", session.file.name)
                with div("rw-row rw-muted rw-small rw-under"):
                    self._bases = text("span", "", "rw-optional")
                    self._links = Part()
            with div("rw-row rw-tools"):
                button("New…", partial(new.menu, session), icon="add", primary=True)
                importing = partial(session.open, partial(ImportForm, session, ""))
                button("Import", importing, icon="table_view", name="Import a table")
                button("Download", self._download, icon="download")
                self._undo = button("Undo", session.undo, icon="undo")
                self._redo = button("Redo", session.redo, icon="redo")
        self._offer = Part("rw-optional")
        self._link = GameLink(session, game) if game else None
        with div("rw-house"):
            self._browser = Browser(session)
            with div("rw-stack"):
                self._editor = Editor(session)
                self._results = Results(session)
        self._review = RestartableTask(self._run_review)
        session.on_draw.append(self._draw)
        session.on_edit.append(self._review.start)
        session.context.changed.subscribe(lambda: self._review.start())  # texts hold amounts
        self._draw()
        self._review.start()

    def _address(self, path: str) -> str:
        game = {"game": self._game} if self._game and path in ("/rules", "/odds") else {}
        return address(path, rules=[*self._session.draft.names], **game)

    def _draw(self) -> None:
        file, (undo, redo) = self._session.file, self._session.next
        self._links.show(file.exists, self._draw_links)
        is_offered = bool(self._earlier) and not file.exists
        self._offer.show(is_offered, self._draw_offer if is_offered else lambda: None)
        turns = ("your typing", None) if file.is_dirty else (undo, redo)
        for made, words in zip((self._undo, self._redo), turns, strict=True):
            made.set_enabled(words is not None)
            if made.props.get("title") != (title := f"{made.text}: {words or 'nothing'}"):
                made.props["title"] = title
        if file.exists and not self._existed:
            self._existed = True
            drafts.move_to(self._address("/rules"))
            drafts.be_about(file.name)

    def _draw_offer(self) -> None:
        with div("rw-note rw-row rw-warning").props('role=region aria-label="Your house rules"'):
            words = "You have changed these rules before. A change here starts another house rule."
            text("p", words, "rw-name")
            for listed in self._earlier:
                title = name_of(listed.name) if listed.title == listed.name else listed.title
                link = ui.link(f"Go on with {title}", address("/rules", rules=listed.name))
                link.classes("rw-target")

    def _draw_links(self) -> None:
        file = self._session.file
        if not file.exists:
            if not self._game:  # whose own note says so
                text("span", f"The base stays as it is. Your first change makes {file.name}.")
            return
        for words, path in {"Odds": "/odds", "Handbook": "/handbook", "New game": "/"}.items():
            ui.link(words, self._address(path))

    def _download(self) -> None:
        file = self._session.file
        name = file.name.rpartition("/")[2]
        ui.download.content(file.text.encode("utf-8", "replace"), name, "application/yaml")
        needs = f" They will also need {', '.join(self._needs)}." if self._needs else ""
        self._session.say(f"Downloaded {name}. Another GM can upload it under House rules.{needs}")

    async def _run_review(self) -> None:
        """The quickest findings are shown first."""
        draft, work = self._session.draft, self._review.stoppable_work
        self._results.set_busy(True)
        try:
            survey = await self._review.work(partial(self._session.survey, draft))
            self._editor.mark(survey.rules.warnings)
            await self._review.work(partial(survey.word, self._session.context.units))
            self._show(survey)
            own = await work(partial(_examples, draft))
            failures = [fault for result in own for fault in result.diagnostics]
            self._editor.mark(survey.rules.warnings, failures)
            self._results.show_examples([*map(examples.own, own)])
            self._results.show_difference(survey, *await work(partial(differences, survey)))
        except RulewrightError as error:
            self._editor.mark(error.diagnostics)
            self._browser.show(None)
            self._results.show_nothing()

    def _show(self, survey: Survey) -> None:
        contents = survey.contents
        own, others = contents.own, [base for base in contents.rulesets if base is not contents.own]
        further = {name for base in others for name in base["extends"]}
        bases = [base["title"] or base["name"] for base in others if base["name"] not in further]
        self._title.set_text(own["title"] or own["name"])
        self._bases.set_text(f"Over {' + '.join(bases)}" if bases else "")
        catalog = self._session.context.catalog
        self._needs = [base["file"] for base in others if catalog.name_of(base) == base["file"]]
        self._browser.show(survey)
        if self._link:
            self._link.draw()


def _examples(draft: Draft, check: Callable[[], None]) -> list[ExampleResult]:
    if "examples" not in draft.text.casefold():
        return []  # which spares a load
    return rulewright.run_examples(draft.references()[-1], after_step=check).results


def differences(
    survey: Survey, check: Callable[[], None] = lambda: None
) -> tuple[list[Data] | None, list[examples.Told]]:
    """The file's changes, or None where it has no base, and the examples that they alter."""
    contents, references = survey.contents, survey.draft.references()
    if len(contents.rulesets) == 1:
        return None, []
    # Its bases are no part of its difference, even where a game lists them beside it.
    stands_alone = len(contents.own["extends"]) == len(contents.rulesets) - 1
    found = difference(*references[-1:] if stands_alone else references, after_step=check)
    changes = [change for change in found.changes if change["file"] == survey.draft.names[-1]]
    return changes, [examples.differing(*pair, changes, survey.uses) for pair in found.examples]
