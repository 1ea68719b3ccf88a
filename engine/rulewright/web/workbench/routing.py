"""Which view answers at which address."""

from collections.abc import Awaitable, Callable
from importlib.resources import files

from fastapi import FastAPI, Request
from nicegui import ui
from starlette.types import Receive, Scope, Send

from rulewright import Folder, RulewrightError
from rulewright.web.workbench import drafts
from rulewright.web.workbench.catalog import Catalog
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.errors import show_diagnostics
from rulewright.web.workbench.frame import frame
from rulewright.web.workbench.handbook_view import handbook_page
from rulewright.web.workbench.home import home_page
from rulewright.web.workbench.house.page import rules_page
from rulewright.web.workbench.odds.page import odds_page
from rulewright.web.workbench.play.page import play_page


def serve(app: FastAPI, folder: Folder) -> None:
    catalog = Catalog(folder)
    # A list that is still fading would take the focus back from the field that was pressed next.
    ui.select.default_props("transition-duration=0")
    _route("/", catalog, home_page)
    _route("/play", catalog, play_page)
    _route("/rules", catalog, rules_page)
    _route("/odds", catalog, odds_page)
    _route("/handbook", catalog, handbook_page)
    ui.run_with(
        app,
        title="Rulewright",
        favicon=files(__package__).joinpath("icon.svg").read_text("utf-8").strip(),
        language="en-US",
        # A tablet that dozes, or a long command on a busy machine, keeps its page.
        reconnect_timeout=30,
        show_welcome_message=False,
    )
    _behind_the_api(app)


def _route(path: str, catalog: Catalog, view: Callable[[PageContext], Awaitable[None]]) -> None:
    @ui.page(path, response_timeout=180)
    async def page(request: Request) -> None:
        context = PageContext(catalog, request)
        with frame(context, path):
            await ui.context.client.connected(timeout=180)
            await drafts.load(catalog.folder, str(request.url))
            try:
                await view(context)
            except RulewrightError as error:
                show_diagnostics(error.diagnostics)


def _behind_the_api(app: FastAPI) -> None:
    """Mounted at `/`, the pages would also answer each mistaken call to the API, in HTML."""
    pages, not_found = app.router.routes.pop(), app.router.default

    async def otherwise(scope: Scope, receive: Receive, send: Send) -> None:
        answer = not_found if scope["path"].startswith("/api/") else pages.handle
        try:
            await answer(scope, receive, send)
        except RuntimeError as error:
            # Starlette's word for a tab that was closed while it loaded.
            if str(error) != "No response returned.":
                raise

    app.router.default = otherwise
