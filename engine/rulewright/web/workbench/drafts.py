"""Keeps what is typed in the browser's own storage, until it has been used.

So it outlasts a reload, a link, a lost connection and the server itself. Each view has drafts of
its own for each game, or each choice of rules.
"""

import json
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs, urlsplit

from nicegui import ui
from nicegui.elements.choice_element import ChoiceElement
from nicegui.elements.mixins.value_element import ValueElement

from rulewright import Folder

Field = ValueElement[Any]
_TEXTS = (ui.input, ui.codemirror)
_FIELDS = (*_TEXTS, ui.checkbox, ui.switch, ChoiceElement)


class _Drafts:
    def __init__(self, folder: Folder, address: str) -> None:
        self.client = ui.context.client
        # One browser may be used with several folders, all at the same address.
        self.prefix = json.dumps([str(folder.path), urlsplit(address).path])
        self.subject = _subject(address)
        self.values: dict[str, Any] = {}
        self.settled: dict[str, tuple[Field, Any]] = {}
        """By its place, each field that is kept, and the value in it that is no draft."""

    def place(self, key: str) -> str:
        return self.prefix + json.dumps([self.subject, key])

    def call(self, function: str, *arguments: object) -> None:
        if not self.client.is_deleted:
            self.client.run_javascript(f"drafts.{function}(...{json.dumps(arguments)})")


def _subject(address: str) -> list[str]:
    query = parse_qs(urlsplit(address).query)
    return query.get("rules") or query.get("game") or []


def _current() -> _Drafts:
    drafts: _Drafts = ui.context.client.storage["drafts"]
    return drafts


async def load(folder: Folder, address: str) -> None:
    """Called once for each page, before its view is drawn."""
    drafts = ui.context.client.storage["drafts"] = _Drafts(folder, address)
    drafts.values = await ui.run_javascript(f"drafts.all({json.dumps(drafts.prefix)})", timeout=120)


def move_to(address: str) -> None:
    """Give the page another address. Fields that are kept from now on have that one's drafts."""
    _current().subject = _subject(address)
    ui.navigate.history.replace(address)


def be_about(file: str) -> None:
    """The page's drafts are this file's, by whichever address it was opened."""
    _current().subject = [file]


def recall(key: str) -> Any:
    """What was remembered or typed under this key, or None."""
    drafts = _current()
    return drafts.values.get(drafts.place(key))


def remember(key: str, value: Any) -> None:
    """Keep any value that JSON can hold."""
    drafts = _current()
    drafts.values[drafts.place(key)] = value
    drafts.call("put", drafts.place(key), value)


def forget(*keys: str) -> None:
    """What such a field holds now has been used, and is a draft again only once it is altered."""
    drafts = _current()
    for place in map(drafts.place, keys):
        drafts.values.pop(place, None)
        used = {}
        if place in drafts.settled:
            field, _ = drafts.settled[place]
            drafts.settled[place] = field, field.value
            used = {field.id: field.value} if isinstance(field, _TEXTS) else {}
        drafts.call("drop", place, used)


def settle(key: str, text: str) -> None:
    """Only this text is no draft for the field, whatever it holds now."""
    drafts = _current()
    place = drafts.place(key)
    field, _ = drafts.settled[place]
    drafts.settled[place] = field, text
    drafts.call("drop", place, {field.id: text})


def keep(field: Field, key: str) -> bool:
    """Put back what was last typed under this key, and keep each change. Gives whether any was.

    A field that comes back to the value that it has now leaves no draft.
    """
    drafts, initial = _current(), field.value
    place, is_text = drafts.place(key), isinstance(field, _TEXTS)
    drafts.settled[place] = field, initial

    def changed() -> None:
        if is_settled := field.value == drafts.settled[place][1]:
            drafts.values.pop(place, None)
        else:
            drafts.values[place] = field.value
        if is_text:
            # The browser may be ahead of the server, so it reads the field itself.
            drafts.call("read", field.id)
        elif is_settled:
            drafts.call("drop", place)
        else:
            with suppress(TypeError):  # a choice between objects
                drafts.call("put", place, field.value)

    if is_text:
        drafts.call("watch", field.id, place, initial)
    draft = drafts.values.get(place, initial)
    if is_restored := bool(draft != initial and _fits(field, draft)):
        field.value = draft
    field.on_value_change(changed)
    return is_restored


def _fits(field: Field, draft: Any) -> bool:
    """The rules may have been edited since, and a choice may be gone."""
    if isinstance(field, ChoiceElement):
        chosen = draft if isinstance(draft, list) else [draft]
        is_alike = isinstance(draft, list) == isinstance(field.value, list)
        return is_alike and all(item in [None, *field.options] for item in chosen)
    return isinstance(draft, str) == isinstance(field, _TEXTS)


class FormDrafts:
    """Keeps every field of a form under the form's name and the field's label."""

    def __init__(self, form: ui.element, name: str) -> None:
        self._form, self._name = form, name
        self._keys: set[str] = set()
        self._seen: set[int] = set()
        self._is_done = False
        self.is_restored = False

    def scan(self) -> None:
        """Take in new fields. A choice that is put back may itself draw more."""
        while not self._is_done and (new := self._new_field()):
            field, key = new
            self._seen.add(field.id)
            self._keys.add(key)
            with self._form:
                self.is_restored |= keep(field, key)
            field.on_value_change(self.scan)

    def forget(self) -> None:
        self._is_done = True
        with self._form.client:
            forget(*self._keys)

    def _new_field(self) -> tuple[Field, str] | None:
        labels: list[str] = []
        for field in self._form.descendants():
            if isinstance(field, _FIELDS):
                props = field.props
                label = props.get("aria-label") or props.get("label") or getattr(field, "text", "")
                if field.id not in self._seen:
                    # A bare number means another amount in another unit.
                    unit = props.get("data-unit", "")
                    return field, f"{self._name}: {label} {labels.count(label)} {unit}".rstrip()
                labels.append(label)
        return None
