"""The GM's games and house rules as lists, where each can be opened, renamed or deleted."""

from collections.abc import Callable
from functools import partial

from nicegui import run, ui

from rulewright.web.workbench import filing, widgets
from rulewright.web.workbench.catalog import Listed
from rulewright.web.workbench.context import PageContext, address
from rulewright.web.workbench.dialogs import dialog, form_dialog
from rulewright.web.workbench.errors import ErrorBox, Toast, say
from rulewright.web.workbench.filing import Done
from rulewright.web.workbench.games import SavedGame, saved_games
from rulewright.web.workbench.names import name_of
from rulewright.web.workbench.widgets import FIELD, Part, button, card, div, icon_button, text

_LATEST_GAMES = 4
_VIEWS = {"Edit": "/rules", "Odds": "/odds", "Handbook": "/handbook"}


def own_rules(context: PageContext) -> None:
    """Just the list of the GM's rules."""
    own = OwnFiles(context)
    own.rules()
    ui.timer(0, own.refresh, once=True)


class OwnFiles:
    """Each list is drawn where its method is called, and filled by `refresh`."""

    def __init__(self, context: PageContext) -> None:
        self._context, self._catalog = context, context.catalog
        self._anchor, self._errors = div("hidden"), Toast()
        self._games: Part | None = None
        self._rules: Part | None = None
        self._deleted: Part | None = None

    def games(self) -> None:
        self._games = Part()

    def rules(self) -> None:
        self._rules = Part()

    def deleted(self) -> None:
        self._deleted = Part()

    async def refresh(self) -> None:
        available = await self._context.available()
        if self._games:
            games = await run.io_bound(saved_games, self._context.folder)
            titles = {item.name: item.title for item in available}
            self._games.show((games, titles), partial(self._draw_games, games, titles))
        if self._rules:
            own = [item for item in available if not item.bundled and item.kind != "scenario"]
            self._rules.show(own, partial(self._draw_rules, own))
        if self._deleted:
            files = await run.io_bound(self._context.journal.deleted)
            self._deleted.show(files, partial(self._draw_deleted, files))

    def _draw_games(self, games: list[SavedGame], titles: dict[str, str]) -> None:
        if not games:
            return
        with card("Saved games", title="Go on with a game"):
            widgets.paged(games, partial(self._draw_game, titles), div("rw-stack"), _LATEST_GAMES)

    def _draw_game(self, titles: dict[str, str], game: SavedGame) -> None:
        name = name_of(game.file)
        with div("rw-tile rw-saved"):
            with ui.link(target=address("/play", game=game.file)).classes("rw-opens"):
                text("h3", name)
                text("p", game.about, "rw-muted rw-small")
                rules = " + ".join(titles.get(rules, rules) for rules in game.rules)
                facts = filter(None, [rules, f"{game.written:%Y-%m-%d %H:%M}"])
                text("p", " · ".join(facts), "rw-muted rw-small")
            rename = partial(filing.rename_game, self._catalog, game.file)
            delete = partial(filing.delete_game, self._catalog, game.file)
            self._buttons(name.rpartition("/")[2], rename, delete)

    def _draw_rules(self, own: list[Listed]) -> None:
        with card("Your rules", title="Your rules"):
            for rules in own:
                with div("rw-tile rw-saved"):
                    with div("rw-grow"):
                        text("h3", rules.label)
                        with div("rw-row rw-links"):
                            for words, path in _VIEWS.items():
                                link = ui.link(words, address(path, rules=rules.name))
                                widgets.label_as(link, f"{words}: {rules.title}")
                    rename = partial(filing.rename_rules, self._catalog, rules)
                    delete = partial(filing.delete_rules, self._catalog, rules)
                    self._buttons(rules.title, rename, delete)
            if not own:
                text("p", "Change any number in the rules, and see what it does to the odds.")
                ui.link("Make a house rule", "/rules")

    def _draw_deleted(self, files: list[str]) -> None:
        if not files:
            return
        with card("Deleted"), widgets.more(f"Deleted ({len(files)})"), div("rw-stack"):
            for file in files:
                name = name_of(file)
                with div("rw-row"):
                    text("p", name, "rw-grow")
                    back = partial(self._do, partial(filing.bring_back, self._catalog, file))
                    button("Bring back", back, name=f"Bring back {name}")
                    forget = partial(self._ask_to_forget, file)
                    icon_button("delete_forever", f"Delete {name} for good", forget)

    def _buttons(
        self, name: str, rename: Callable[[str], Done], delete: Callable[[], Done]
    ) -> None:
        icon_button("edit", f"Rename {name}", partial(self._ask_for_name, name, rename))
        icon_button("delete", f"Delete {name}", partial(self._do, delete))

    def _ask_for_name(self, name: str, rename: Callable[[str], Done]) -> None:
        async def attempt(errors: ErrorBox) -> bool:
            return field.value == name or await self._do(partial(rename, field.value), errors)

        with form_dialog(self._anchor, f"Rename {name}", "Rename", attempt):
            field = ui.input("New name", value=name).props(f"{FIELD} autofocus")

    def _ask_to_forget(self, file: str) -> None:
        async def forget() -> None:
            with self._anchor, self._errors.catching():
                say("")
                await run.io_bound(self._context.journal.forget, file)
            question.close()
            await self.refresh()

        with dialog(self._anchor, f"Delete {name_of(file)} for good?") as question:
            text("p", "It cannot be brought back after this.")
            with div("rw-row justify-end"):
                button("Keep it", question.close)
                button("Delete for good", forget, primary=True)

    async def _do(self, work: Callable[[], Done], errors: ErrorBox | None = None) -> bool:
        async def undo() -> None:
            with self._anchor, self._errors.catching():
                await run.io_bound(done.undo)
                say(f"Took back: {done.words}.")
            await self.refresh()

        with self._anchor, self._errors.catching(errors):
            done = await run.io_bound(work)
            await self.refresh()
            say(f"{done.words}.", undo)
            return True
        return False
