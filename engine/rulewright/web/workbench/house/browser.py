"""The rules as they stand, laid out so that any value opens a form."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from nicegui import ui

from rulewright.edits.operations import withdraw
from rulewright.edits.places import Contents, Definition, Place, Row
from rulewright.web.workbench import widgets
from rulewright.web.workbench.errors import sentence
from rulewright.web.workbench.house import forms
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.widgets import FIELD, Part, button, card, div, paged, spoken, text

_TABS = {"tables": "Tables", "thresholds": "Thresholds", "rulings": "Rulings", "all": "Everything"}
_OPEN_UP_TO = 3
_CELLS_AT_ONCE = 600
_MOST_LISTED = 500


class _Item(NamedTuple):
    name: str
    shown: object
    draw: Callable[[], None]


class Browser:
    def __init__(self, session: EditSession) -> None:
        self._session = session
        self._contents: Contents | None = None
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

    def show(self, contents: Contents | None) -> None:
        """None while the text has errors."""
        self._contents = contents or self._contents
        shown = "These are the rules as they last stood. " if self._contents else ""
        self._stale.set_text("" if contents else f"{shown}Mend the errors in the text to go on.")
        self.draw()

    def draw(self) -> None:
        if self._contents is None:
            return
        found = [*self._items(self._contents)]
        items, others = found[:_MOST_LISTED], len(found) - _MOST_LISTED
        self._others.set_text(f"And {others:,} more. Find them by name." if others > 0 else "")
        self._is_few = len(items) <= _OPEN_UP_TO
        self._first = items[0].name if items and self._tab.value == "tables" else None
        names = [item.name for item in items]
        self._list.show((self._tab.value, names), partial(self._draw_places, names))
        for item in items:
            self._parts[item.name].show((item.shown, self._session.context.units), item.draw)

    def _draw_places(self, names: list[str]) -> None:
        self._parts = {name: Part("rw-item") for name in names}
        if not names:
            text("p", "Nothing of this kind is found. Try Everything.", "rw-muted")

    def _items(self, contents: Contents) -> Iterator[_Item]:
        tab, sought = self._tab.value, self._sought.value or ""
        for ruleset in contents.rulesets if tab == "rulings" else ():
            if ruleset["ruling"] and sought.casefold() in ruleset["ruling"].casefold():
                title, ruling = ruleset["title"] or ruleset["name"], ruleset["ruling"]
                shown = title, ruling, self._changed_in(ruling)
                draw = partial(self._ruling, title, ruling)
                yield _Item(f"ruleset {ruleset['name']}", shown, draw)
        for definition in contents.definitions:
            draws = {
                "tables": self._folded if definition.kind in ("table", "track") else None,
                "thresholds": self._threshold if definition.threshold else None,
                "rulings": self._rulings if definition.rulings else None,
                "all": self._folded,
            }
            if (drawn := draws[tab]) and definition.mentions(sought):
                rulings = definition.rulings if tab == "rulings" else ()
                state = definition.data, [self._changed_in(place.value) for place in rulings]
                yield _Item(".".join(definition.path), state, partial(drawn, definition))

    def _value(self, place: Place, title: str, about: str | None = None) -> None:
        shown = forms.shown(place, self._session.context.units)
        made = text("button", shown, "rw-cell rw-changed" if place.is_changed else "rw-cell")
        widgets.label_as(made, f"{title}: {shown}{', changed' * place.is_changed}")
        made.props["data-place"] = ".".join(place.path)
        made.on("click", partial(forms.alter, self._session, title, [place], about=about), [])

    def _threshold(self, definition: Definition) -> None:
        assert definition.threshold
        title, about = spoken(definition.name), definition.data["text"]
        with div("rw-threshold"):
            with div():
                text("h3", title)
                sentence(about or "").classes("rw-muted rw-small")
            self._value(definition.threshold, title, about or definition.data["ruling"])

    def _rulings(self, definition: Definition) -> None:
        for place in definition.rulings:
            parts = spoken(definition.name), *place.path[len(definition.path) + 1 : -1]
            self._ruling(", ".join(parts).replace("_", " "), place.shown)

    def _changed_in(self, ruling: str) -> bool:
        """Whether the house rule alters what this ruling is about."""
        assert self._contents
        readings = self._contents.readings(ruling)
        return any(place.is_changed for _, reading in readings for place, _ in reading)

    def _ruling(self, title: str, ruling: str) -> None:
        assert self._contents
        with div("rw-ruling"):
            with div("rw-row"):
                text("h3", title)
                if self._changed_in(ruling):
                    text("span", "changed", "rw-badge")
            sentence(ruling)
            with div("rw-row rw-optional"):
                quotes = [*dict(self._contents.readings(ruling))]
                for quoted in quotes:
                    words = f"Use {quoted}" if quotes[1:] else "Use that reading"
                    use = button(words, partial(self._use, title, ruling, quoted))
                    widgets.label_as(use, words if quotes[1:] else f"{words}: {quoted}")

    def _use(self, title: str, ruling: str, quoted: str) -> None:
        """Looked up afresh, since it may be about some other definition, which has changed."""
        assert self._contents
        if reading := dict(self._contents.readings(ruling)).get(quoted):
            places, values = zip(*reading, strict=True)
            forms.alter(self._session, title, places, about=ruling, proposed=values)

    def _folded(self, definition: Definition) -> None:
        """What is inside is drawn only once it is opened."""

        def flip() -> None:
            self._opened[definition.name] = is_open = "open" not in fold.props
            fold.props(**{"add" if is_open else "remove": "open"})
            inside.show(is_open, partial(self._inside, definition) if is_open else lambda: None)

        with ui.element("details").classes("rw-fold") as fold:
            with ui.element("summary").on("click.prevent", flip, []):
                text("h3", spoken(definition.name))
                if definition.is_changed:
                    text("span", "changed", "rw-badge")
                text("span", definition.kind, "rw-muted rw-small rw-kind")
            inside = Part("rw-stack")
        if self._opened.get(definition.name, self._is_few or definition.name == self._first):
            flip()

    def _inside(self, definition: Definition) -> None:
        title, places = spoken(definition.name), definition.places
        if self._tab.value == "tables":
            places = [place for place in places if place.path[1] in ("levels", "rows", "weights")]
            if definition.data["text"]:
                sentence(definition.data["text"]).classes("rw-muted rw-small")
        if definition.has_rows:
            places = [place for place in places if place.path[1] != "rows"]
            self._table(title, definition)
        self._listed(title, places)
        with div("rw-row rw-optional"):
            if definition.has_rows:
                add = partial(forms.add_row, self._session, definition)
                button("Add a row", add, icon="add", name=f"Add a row to {title}")
            if definition.is_changed:
                back = partial(self._session.edit, partial(withdraw, path=definition.path))
                name = f"Put all of {definition.name} back"
                button("Put it all back", back, icon="undo", name=name)

    def _listed(self, title: str, places: list[Place]) -> None:
        def level(place: Place) -> str:
            return f"Level {place.path[2]}" if place.path[1] == "levels" else ""

        def draw_place(place: Place) -> None:
            label = spoken(place.name.split(" › ", 2)[-1] if level(place) else place.name)
            text("span", label, "rw-muted rw-small")
            self._value(place, ", ".join(filter(None, (title, level(place), label))))

        def draw_group(group: list[Place]) -> None:
            with div("rw-places") as listed:
                text("h4", level(group[0]), "rw-label rw-optional")
            paged(group, draw_place, listed)

        paged([[*group] for _, group in groupby(places, level)], draw_group, div("rw-contents"))

    def _table(self, title: str, definition: Definition) -> None:
        keys = ", ".join(forms.key_label(definition, key) for key in definition.data["keys"])
        columns = [spoken(cell.name) for cell in definition.cells(())]

        def draw(row: Row) -> None:
            with ui.element("tr"):
                self._row(f"{title}, {row.name}", definition, row)

        body = widgets.table(title, [keys or "Name", *columns])
        paged(definition.rows(), draw, body, 1 + _CELLS_AT_ONCE // (1 + len(columns)))

    def _row(self, title: str, definition: Definition, row: Row) -> None:
        with ui.element("th").props("scope=row"):
            edit = partial(forms.alter, self._session, title, row.cells, row=row)
            widgets.label_as(text("button", row.name, "rw-cell").on("click", edit, []), title)
        for cell in row.cells:
            about = definition.columns.get(cell.path[-1], {}).get("text")
            with ui.element("td"):
                self._value(cell, f"{title}, {spoken(cell.name)}", about)
