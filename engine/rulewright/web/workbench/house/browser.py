"""The rules as they stand, laid out so that any value opens a form."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from nicegui import ui

from rulewright.api.descriptions import Data
from rulewright.api.handbook import Sentence
from rulewright.edits.finding import find, matches
from rulewright.edits.operations import withdraw
from rulewright.edits.paths import Path, split
from rulewright.edits.places import Contents, Definition, Place, Row
from rulewright.web.workbench import widgets
from rulewright.web.workbench.errors import sentence
from rulewright.web.workbench.house import forms, labels, new, rulings
from rulewright.web.workbench.house.draft import Survey
from rulewright.web.workbench.house.importing import ImportForm
from rulewright.web.workbench.house.results import draw_sentences
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.widgets import FIELD, Part, button, card, div, paged, text

_TABS = {"tables": "Tables", "thresholds": "Thresholds", "rulings": "Rulings", "all": "Everything"}
_OPEN_UP_TO = 3
_CELLS_AT_ONCE = 600
_MOST_LISTED = 500


class _Item(NamedTuple):
    name: str
    shown: object
    draw: Callable[[], object]


class Browser:
    def __init__(self, session: EditSession) -> None:
        self._session = session
        self._contents: Contents | None = None
        self._in_words: Callable[[Definition], list[Sentence]] = lambda _: []
        self._parts: dict[str, Part] = {}
        self._opened: dict[str, bool] = {}
        self._is_few = False
        self._first: str | None = None
        with card("The rules", "rw-browser"):
            with div("rw-row"):
                self._tab = widgets.toggle("Show", _TABS, "tables").on_value_change(self.draw)
                self._sought = ui.input("Find", on_change=self.draw).classes("rw-find")
                self._sought.props(f"{FIELD} type=search debounce=250")
            self._stale = text("p", "", "rw-note rw-warning rw-optional")
            self._list = Part("")
            self._others = text("p", "", "rw-muted rw-optional")
        session.context.changed.subscribe(self.draw)

    def show(self, survey: Survey | None) -> None:
        """None while the text has errors."""
        if survey:
            self._contents, self._in_words = survey.contents, survey.in_words
        shown = "These are the rules as they last stood. " if self._contents else ""
        self._stale.set_text("" if survey else f"{shown}Mend the errors in the text to go on.")
        self.draw()

    def draw(self) -> None:
        if self._contents is None:
            return
        found = [*self._items(self._contents)]
        items, others = found[:_MOST_LISTED], len(found) - _MOST_LISTED
        self._others.set_text(f"And {others:,} more. Find them by name." if others > 0 else "")
        self._is_few = sum(bool(item.name) for item in items) <= _OPEN_UP_TO
        self._first = items[0].name if items and self._tab.value == "tables" else None
        names = [item.name for item in items]
        self._list.show((self._tab.value, names), partial(self._draw_places, names))
        wording = self._session.context.units, self._session.spelling.capitals
        for item in items:
            self._parts[item.name].show((item.shown, wording), item.draw)

    def _draw_places(self, names: list[str]) -> None:
        self._parts = {name: Part("rw-definition") for name in names}
        if not names:
            text("p", "Nothing is found.", "rw-muted")

    def _items(self, contents: Contents) -> Iterator[_Item]:
        """What is sought may be under another tab, and then follows this one's own."""
        tab, sought = self._tab.value, self._sought.value or ""
        for ruleset in contents.rulesets if tab == "rulings" else ():
            for ruling in (one for one in ruleset["rulings"] if matches(sought, one["text"])):
                title = ruleset["title"] or ruleset["name"]
                yield self._ruling(f"ruleset {ruleset['name']}", title, ruling)
        elsewhere = []
        for definition in find(contents.definitions, sought, hidden=tab == "rulings"):
            name, data = ".".join(definition.path), definition.data
            draws = {
                "tables": self._folded if definition.kind in ("table", "track") else None,
                "thresholds": self._threshold if contents.is_setting(definition) else None,
                "all": self._folded,
            }
            times = [*filter(None, map(contents.time_named_by, definition.places))]
            shown = data, times, self._in_words(definition)
            if draw := draws.get(tab):
                yield _Item(name, shown, partial(draw, definition))
            elif tab == "rulings" and data["rulings"]:
                for ruling in data["rulings"]:
                    title = labels.title(split(ruling["path"])[:-1], self._session.spelling)
                    yield self._ruling(ruling["path"], title, ruling)
            elif sought.strip():
                draw = draws["thresholds"] or self._folded
                elsewhere.append(_Item(name, shown, partial(draw, definition)))
        if elsewhere:
            heading = partial(text, "p", "Elsewhere in the rules", "rw-label rw-elsewhere")
            yield from (_Item("", None, heading), *elsewhere)

    def _ruling(self, name: str, title: str, ruling: Data) -> _Item:
        assert self._contents
        shown = title, ruling, rulings.altered(self._contents, ruling["readings"])
        draw = partial(rulings.draw_ruling, self._session, self._contents, title, ruling)
        return _Item(name, shown, draw)

    def _value(self, place: Place, title: str, about: str | None = None) -> None:
        shown = labels.type_in_words(
            place.path[-1], forms.shown(place, self._session.context.units)
        )
        made = text("button", shown, "rw-cell rw-changed" if place.is_changed else "rw-cell")
        widgets.label_as(made, f"{title}: {shown}{', changed' * place.is_changed}")
        made.props["data-place"] = ".".join(place.path)
        alter = partial(forms.alter, self._session, title, [place], about=about)
        made.on("click", self._open_changes(place.path[:-2]) if place.mode else alter, [])

    def _threshold(self, definition: Definition) -> None:
        assert definition.threshold
        title, about = self._session.spelling.label(definition.name), definition.data["text"]
        with div("rw-threshold"):
            with div():
                text("h3", title)
                sentence(about or "").classes("rw-muted rw-small")
                if said := self._in_words(definition):
                    draw_sentences(said).classes("rw-small")
            self._value(
                definition.threshold,
                title,
                about or next((one["text"] for one in definition.data["rulings"]), None),
            )

    def _open_changes(self, path: Path) -> Callable[[], object]:
        """Of an effect or a level, which one form alters, adds and removes."""
        owner = labels.title(path, self._session.spelling)
        title = f"Penalties and bonuses of {owner}"
        return partial(new.open_form, self._session, "level's effect", owner, title)

    def _folded(self, definition: Definition) -> None:
        """What is inside is drawn only once it is opened."""

        def flip() -> None:
            self._opened[definition.name] = is_open = "open" not in fold.props
            fold.props(**{"add" if is_open else "remove": "open"})
            inside.show(is_open, partial(self._inside, definition) if is_open else lambda: None)

        with ui.element("details").classes("rw-fold") as fold:
            with ui.element("summary").on("click.prevent", flip, []):
                text("h3", self._session.spelling.label(definition.name))
                if definition.is_changed:
                    text("span", "changed", "rw-badge")
                about = labels.plain(definition.data["text"] or "")
                text("span", about, "rw-muted rw-small rw-gist").props("aria-hidden=true")
                text("span", definition.kind, "rw-muted rw-small rw-kind")
            inside = Part("rw-stack")
        if self._opened.get(definition.name, self._is_few or definition.name == self._first):
            flip()

    def _inside(self, definition: Definition) -> None:
        title, places = self._session.spelling.label(definition.name), definition.places
        if self._tab.value == "tables" and definition.kind in ("table", "track"):
            places = [place for place in places if place.path[1] in ("levels", "rows", "weights")]
            if definition.data["text"]:
                sentence(definition.data["text"]).classes("rw-muted rw-small")
        if said := self._in_words(definition):
            widgets.label_as(
                draw_sentences(said).classes("rw-worded"), f"{title} in words", "group"
            )
        if definition.has_rows:
            places = [place for place in places if place.path[1] != "rows"]
            self._table(title, definition)
        self._listed(places)
        with div("rw-row rw-optional"):
            self._buttons(title, definition)

    def _buttons(self, title: str, definition: Definition) -> None:
        def offer(noun: str, add: Callable[[], object] | None = None) -> None:
            name = f"Add a {noun} to {title}"
            add = add or partial(new.open_form, session, noun, title, name)
            button(f"Add a {noun}", add, icon="add", name=name)

        session = self._session
        if definition.has_rows:
            offer("row", partial(forms.add_row, session, definition))
        if definition.columns:
            offer("column")
        if definition.kind == "track":
            offer("level")
        if definition.kind == "table":
            importing = partial(session.open, partial(ImportForm, session, definition.name))
            button("Import rows", importing, icon="table_view", name=f"Import rows into {title}")
        if definition.kind == "effect":
            self._changes_button(definition.path)
        gone = partial(session.edit, partial(withdraw, path=definition.path))
        if definition.is_changed:
            back = partial(gone, words=f"Put all of {title} back as it was")
            button("Put it all back", back, icon="undo", name=f"Put all of {title} back")
        elif definition.is_own:
            delete = partial(gone, words=f"Deleted the {definition.kind} {title}")
            button("Delete it", delete, icon="delete", name=f"Delete {title}")

    def _changes_button(self, path: Path) -> None:
        name = f"Penalties and bonuses of {labels.title(path, self._session.spelling)}"
        button("Penalties and bonuses", self._open_changes(path), icon="tune", name=name)

    def _listed(self, places: list[Place]) -> None:
        def level(place: Place) -> Path:
            return place.path[:3] if place.path[1] == "levels" else ()

        def draw_place(place: Place) -> None:
            text("span", labels.field_label(place, self._session.spelling), "rw-muted rw-small")
            self._value(place, labels.title(place.path, self._session.spelling))
            if self._contents and (time := self._contents.time_named_by(place)):
                draw_place(time)

        def draw_group(group: list[Place]) -> None:
            with div("rw-places") as listed:
                if path := level(group[0]):
                    with div("rw-level"):
                        text("h4", f"Level {path[2]}", "rw-label")
                        self._changes_button(path)
            paged([place for place in group if place.value != {}], draw_place, listed)

        paged([[*group] for _, group in groupby(places, level)], draw_group, div("rw-contents"))

    def _table(self, title: str, definition: Definition) -> None:
        keys = ", ".join(
            forms.key_label(definition, key, self._session.spelling)
            for key in definition.data["keys"]
        )
        columns = [self._session.spelling.label(cell.name) for cell in definition.cells(())]

        def draw(row: Row) -> None:
            with ui.element("tr"):
                self._row(f"{title}, {row.name}", definition, row)

        body = widgets.table(title, [keys or "Name", *columns])
        paged(definition.rows(), draw, body, 1 + _CELLS_AT_ONCE // (1 + len(columns)))

    def _row(self, title: str, definition: Definition, row: Row) -> None:
        with ui.element("th").props("scope=row"):
            edit = partial(forms.alter, self._session, title, row.cells, row=(definition, row))
            widgets.label_as(text("button", row.name, "rw-cell").on("click", edit, []), title)
        for cell in row.cells:
            about = definition.columns.get(cell.path[-1], {}).get("text")
            with ui.element("td"):
                self._value(cell, f"{title}, {self._session.spelling.label(cell.name)}", about)
