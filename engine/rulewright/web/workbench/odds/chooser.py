"""The fields that build a question or a condition with no formula."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from nicegui import ui

from rulewright import to_text
from rulewright.api.text import Units
from rulewright.web.workbench.controls import control
from rulewright.web.workbench.odds.question import (
    AS_IT_IS,
    OF_THE_PARTY,
    Choice,
    Whose,
    comparisons,
    level_words,
)
from rulewright.web.workbench.odds.topics import Topic, Topics
from rulewright.web.workbench.spelling import capital, spoken
from rulewright.web.workbench.widgets import FIELD, div, text

_NAMED = "named "
_EVERY: dict[str, Whose] = {whose: whose for whose in get_args(Whose)}


def searchable(label: str, options: dict[Any, str], value: Any = None) -> ui.select:
    """A list that is narrowed by typing. Enter takes the first that is left."""
    made = ui.select(options, label=label, value=value, with_input=True)
    made.props(f"{FIELD} options-dense")
    # The list is narrowed a moment after the typing, which clears its mark.
    mark = f"""typed => typed && setTimeout(() => {{
        const select = getElement({made.id})?.$refs.qRef;
        if (select?.getOptionIndex() < 0) select.moveOptionSelection(1, true);
    }})"""
    return made.on("input-value", js_handler=mark)


class Chooser:
    """`choice` is None until enough has been chosen. `on_change` hears only of the GM's changes.

    A `condition` is always yes or no. `each` is what the list calls a character's own value, and
    `shared` is for a place where nobody's own can be read.
    """

    def __init__(
        self,
        topics: Topics,
        party: Sequence[str] = (),
        chosen: Choice | None = None,
        *,
        units: Units = None,
        condition: bool = False,
        shared: bool = False,
        each: str = "Each character",
        on_change: Callable[[], object] = lambda: None,
    ) -> None:
        self._topics, self._units, self._on_change = topics, units, on_change
        self._is_condition = condition
        self._is_drawing = False
        self._read: Callable[[], str] = str
        whose = {} if shared else {"each": each}
        if topics.has_party:
            whose |= {
                key: spoken(key) for key in OF_THE_PARTY if key != "how many" or not condition
            }
        whose |= {_NAMED + name: name for name in party}
        offered = {
            name: capital(topic.words) + " (shared)" * topic.shared
            for name, topic in topics.items()
            if topic.shared or whose
        }
        with div("rw-stack") as self.element:
            with div():
                self._about = searchable("About", offered)
                self._text = text("p", "", "rw-hint rw-optional")
            with div("rw-form"):
                self._whose = ui.select(whose, label="Whose", value=next(iter(whose), None))
                self._test = ui.select({}, label="Comparison")
                self._operand = div("rw-contents")
        for select in (self._whose, self._test):
            select.props(f"{FIELD} options-dense")
            select.on_value_change(lambda: self._chose(self._test.value, self._read()))
        self._about.on_value_change(lambda: self._chose(None, ""))
        self.show(chosen)

    @property
    def partial(self) -> Choice | None:
        """What has been chosen so far, which may still lack its value."""
        if (topic := self._topics.get(self._about.value)) is None:
            return None
        key = self._whose.value or "each"
        whose, name = ("named", key[len(_NAMED) :]) if key.startswith(_NAMED) else (key, "")
        return Choice(topic, self._test.value, self._read(), _EVERY[whose], name)

    @property
    def choice(self) -> Choice | None:
        chosen = self.partial
        return chosen if chosen and chosen.is_complete else None

    def show(self, chosen: Choice | None) -> None:
        self._is_drawing = True
        self._about.value = chosen.topic.name if chosen else None
        if chosen and not chosen.topic.shared:
            key = _NAMED + chosen.name if chosen.whose == "named" else chosen.whose
            self._whose.value = (
                key if key in self._whose.options else next(iter(self._whose.options))
            )
        self._draw(chosen.test if chosen else None, chosen.value if chosen else "")

    def _chose(self, test: str | None, value: str) -> object:
        if self._is_drawing:
            return None
        self._is_drawing = True
        self._draw(test, value)
        return self._on_change()

    def _draw(self, test: str | None, value: str) -> None:
        topic = self._topics.get(self._about.value)
        self._text.set_text(topic.text if topic else "")
        self._whose.set_visibility(bool(topic and not topic.shared and self._whose.options))
        self._test.set_visibility(bool(topic))
        self._operand.clear()
        self._read = str
        if topic:
            tests = {key: spoken(found.words) for key, found in comparisons(topic).items()}
            is_open = topic.shared or self._whose.value not in OF_THE_PARTY
            if is_open and not self._is_condition and topic.type != "flag":
                tests = {AS_IT_IS: "None: what it comes to"} | tests
            self._test.set_options(tests, value=test if test in tests else next(iter(tests)))
            if self._test.value != AS_IT_IS:
                with self._operand:
                    self._draw_operand(topic, comparisons(topic)[self._test.value].operand, value)
        self._is_drawing = False

    def _draw_operand(self, topic: Topic, operand: str, value: str) -> None:
        if not operand:
            return
        whole = {"kind": "integer"} if operand == "count" else topic.field.get("item", topic.field)
        field = {key: whole.get(key) for key in ("kind", "unit")}
        if topic.levels:
            options = {str(n): spoken(level_words(topic, n)) for n in (0, *topic.levels)}
            # A very long track lists only where each run of levels begins.
            if len(options) == topic.field["max"] + 1:
                return self._draw_options(options, value if value in options else "1")
        if field["kind"] in ("choice", "row"):
            options = {name: name for name in topic.known}
            return self._draw_options(options, value if value in options else None)
        if field["kind"] == "text":
            box = ui.input("Value", value=value, autocomplete=[*topic.known]).props(FIELD)
            box.on_value_change(lambda: self._on_change())
            self._read = lambda: box.value.strip()
            return
        typed = None if operand == "count" and not value.isdecimal() else value or None
        made = control("Value", field, typed, units=self._units, on_change=self._on_change)
        self._read = lambda: "" if made.value is None else to_text(made.value)

    def _draw_options(self, options: dict[str, str], value: str | None) -> None:
        select = searchable("Value", options, value).on_value_change(lambda: self._on_change())
        self._read = lambda: select.value or ""
