"""What a view is given: the folder, the rules to choose from, and the reader's settings."""

import json
from urllib.parse import quote, unquote, urlencode

from fastapi import Request
from nicegui import Event, run, ui

from rulewright.api.text import Units
from rulewright.web.workbench.catalog import Catalog, Listed

_YEAR = 365 * 86400


def address(path: str, **query: str | list[str]) -> str:
    return f"{path}?{urlencode(query, doseq=True)}" if query else path


class PageContext:
    """One for each page that is open."""

    def __init__(self, catalog: Catalog, request: Request) -> None:
        self.catalog = catalog
        self.folder = catalog.folder
        self.journal = catalog.journal
        self.query = request.query_params
        self._remembered = {key: unquote(value) for key, value in request.cookies.items()}
        self.changed = Event[[]]()
        """Called whenever `units` or `dark` changes."""
        self.dark = self.recall("theme") == "dark"

    @property
    def units(self) -> Units:
        systems: dict[str | None, Units] = {"metric": "metric", "us": "us"}
        return systems.get(self.recall("units"))

    def recall(self, key: str) -> str | None:
        return self._remembered.get(f"rulewright-{key}")

    def remember(self, key: str, value: str) -> None:
        """Keep a short setting in the browser, so that no file is needed for it."""
        self._remembered[f"rulewright-{key}"] = value
        cookie = f"rulewright-{key}={quote(value)}; path=/; max-age={_YEAR}; samesite=strict"
        ui.run_javascript(f"document.cookie = {json.dumps(cookie)}")

    async def available(self, *kinds: str) -> list[Listed]:
        return await run.io_bound(self.catalog.available, *kinds)
