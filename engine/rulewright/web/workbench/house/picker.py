"""A field that finds a definition by any words for it, and tells what each one is."""

from collections.abc import Callable, Sequence
from functools import partial

from nicegui import ui

from rulewright.api.text import Units
from rulewright.edits.finding import find
from rulewright.edits.places import Definition
from rulewright.web.workbench.house.draft import Survey
from rulewright.web.workbench.house.labels import plain
from rulewright.web.workbench.widgets import FIELD, Part, div, icon_button, label_as, text

_AT_ONCE = 5
_FEW = 3
"""So few are all listed, whatever has been typed."""
_MOST_FED = 4
_MAKE = "To make one, close this form and press New…. What you have typed here is kept."
_NO_MATCH = f"Nothing that fits here has those words. Empty the field to see all. {_MAKE}"
_KINDS = {
    "flag": "yes or no",
    "integer": "a whole number",
    "number": "a number",
    "choice": "a choice",
    "row": "a choice",
    "list": "a list",
    "text": "words",
    "character": "a character",
}


def facts(survey: Survey, definition: Definition, units: Units) -> list[str]:
    """What it means, its unit and present value, and what it bears on."""
    data, field = definition.data, definition.field
    meaning = data["text"] or (f"Worked out as {data['formula']}" if "gives" in data else "")
    kind = (f"in {field['unit']}" if "unit" in field else _KINDS[field["kind"]]) if field else ""
    value = survey.present(definition, units) if field else ""
    # A GM knows the rolls and events better than the sums in between.
    fed = survey.uses.fed_by(definition)
    ends = [one for one in fed if one.kind == "trigger"]
    listed = [*dict.fromkeys([*find(fed, "")[:2], *ends, *find(fed, "")])]
    names = ", ".join(survey.spelling.label(one.name) for one in listed[:_MOST_FED])
    more = f", and {len(listed) - _MOST_FED} more" if listed[_MOST_FED:] else ""
    feeds = f"Bears on: {names}{more}" if names else "Bears on no other rule" if field else ""
    return [
        plain(line) for line in (meaning, " · ".join(filter(None, (kind, value))), feeds) if line
    ]


class Picker:
    """`name` tells it from the form's other fields, and `label` is what it shows."""

    def __init__(
        self,
        survey: Survey,
        units: Units,
        name: str,
        label: str,
        options: Sequence[Definition],
        on_change: Callable[[], object],
        first: Definition | None = None,
    ) -> None:
        self._survey, self._units, self._name = survey, units, name
        self._options = {option.name: option for option in options}
        self._on_change, self._label = on_change, survey.spelling.label
        self._listed = 0
        with div("rw-picker"):
            # A field that is not seen holds the choice, so that it is kept like any other.
            self._held = ui.select([*self._options], value=first and first.name).classes("hidden")
            label_as(self._held, f"{name}: chosen")
            self._search = ui.input(label, placeholder="Type any words for it")
            self._search.props(f"{FIELD} type=search autocomplete=off")
            label_as(self._search, name)
            self._found, self._card = Part("rw-found rw-optional"), Part()
        self._search.on_value_change(partial(self._list, _AT_ONCE))
        self._search.on("click", partial(self._list, _AT_ONCE), [])
        self._search.on("keydown.down.prevent", partial(self._list, _AT_ONCE), [])
        self._search.on("keydown.enter.prevent", self._take_the_first, [])
        self._held.on_value_change(self._changed)
        self._draw()

    @property
    def chosen(self) -> Definition | None:
        return self._options.get(self._held.value)

    @property
    def unfinished(self) -> str:
        """Words that were typed, with nothing chosen for them."""
        return "" if self.chosen else str(self._search.value or "").strip()

    def _matches(self) -> list[Definition]:
        return find(self._options.values(), self._search.value or "", loosely=True)

    def _take_the_first(self) -> None:
        if self.unfinished and (found := self._matches()):
            self._choose(found[0].name)

    def _choose(self, name: str | None) -> None:
        self._search.value = ""
        self._held.value = name
        ui.run_javascript(
            f"focusAfter({self._found.id})" if name else f"focusIn({self._search.id})"
        )

    def _changed(self) -> None:
        self._listed = 0
        self._draw()
        self._on_change()

    def _list(self, count: int) -> None:
        self._listed = count
        self._draw()

    def _draw(self) -> None:
        chosen = self.chosen
        self._search.set_visibility(chosen is None)
        found, count = self._matches() if self._listed else None, self._listed
        if len(self._options) <= _FEW:
            found, count = [*dict.fromkeys([*(found or []), *self._options.values()])], _FEW
        found = None if chosen else found
        self._found.show((found, count), partial(self._draw_found, found, count))
        self._card.show(chosen, self._draw_chosen)

    def _draw_found(self, found: list[Definition] | None, count: int) -> None:
        if found == []:
            text("p", _NO_MATCH if self._options else f"These rules have none. {_MAKE}", "rw-hint")
        for definition in (found or [])[:count]:
            with ui.element("button").props("type=button").classes("rw-option") as option:
                self._describe(definition)
            label_as(option, f"Choose {self._label(definition.name)}")
            option.on("click", partial(self._choose, definition.name), [])
        if found and (left := len(found) - count) > 0:
            more = text("button", f"Show more ({left:,} left)", "rw-link rw-option")
            more.props("type=button").on("click", partial(self._list, count * 3), [])

    def _draw_chosen(self) -> None:
        if chosen := self.chosen:
            with div("rw-chosen") as card:
                label_as(card, self._name, "group")
                with div("rw-grow"):
                    self._describe(chosen)
                icon_button(
                    "close", f"Remove {self._label(chosen.name)}", partial(self._choose, None)
                )

    def _describe(self, definition: Definition) -> None:
        text("b", self._label(definition.name))
        for line in facts(self._survey, definition, self._units):
            text("span", line, "rw-muted rw-small rw-fact")
