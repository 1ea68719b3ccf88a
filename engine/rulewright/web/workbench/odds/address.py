"""The page's address, which holds all that has been typed or chosen, so that a reload keeps it."""

import json
from typing import Any
from urllib.parse import parse_qs, urlsplit

from nicegui import ui

from rulewright import GivenError
from rulewright.web.workbench import drafts
from rulewright.web.workbench.context import PageContext, address

_PATH = "/odds"


class Address:
    def __init__(self, context: PageContext) -> None:
        """A bare address, as in the frame's link, comes back to what was last asked."""
        # The house rules go under `house`, since drafts are kept apart for each value of `rules`.
        drafts.move_to(_PATH)
        self._query = {key: context.query.getlist(key) for key in context.query} or parse_qs(
            urlsplit(str(drafts.recall("address") or "")).query, keep_blank_values=True
        )
        self._write()

    def get(self, key: str) -> str | None:
        return next(reversed(self.all(key)), None)

    def all(self, key: str) -> list[str]:
        return self._query.get(key, [])

    def data(self, key: str, kind: type) -> Any:
        """What was put there as JSON, or None."""
        try:
            found = json.loads(self.get(key) or "null")
        except (ValueError, RecursionError):
            found = self.get(key)
        if found is not None and not isinstance(found, kind):
            self.put({key: None})
            message = "Part of this page's address is damaged."
            raise GivenError("bad-value", message, None, "Reload the page to go on without it.")
        return found

    def put(self, values: dict[str, str | list[str] | None]) -> None:
        for key, value in values.items():
            self._query[key] = [value] if isinstance(value, str) else [*(value or ())]
        self._write()

    def put_data(self, key: str, value: Any) -> None:
        self.put({key: json.dumps(value, ensure_ascii=False) if value else None})

    def follow(self, key: str, box: ui.input) -> None:
        """A draft has what is typed while the server cannot hear it, and the address the rest."""

        def heard() -> None:
            self.put({key: box.value})
            drafts.forget(key)

        if drafts.keep(box, key):
            heard()
        box.on_value_change(heard)

    def _write(self) -> None:
        whole = address(_PATH, **self._query)
        ui.navigate.history.replace(whole)
        drafts.remember("address", whole)
