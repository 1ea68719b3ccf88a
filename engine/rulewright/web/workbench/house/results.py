"""What a house rule comes to: how its examples end, and how it differs from its base."""

from functools import partial
from typing import Any

from nicegui import ui

from rulewright import ExampleResult
from rulewright.api.descriptions import Data
from rulewright.edits.operations import take_back, withdraw
from rulewright.edits.paths import split
from rulewright.edits.places import as_words
from rulewright.web.workbench.errors import sentence
from rulewright.web.workbench.house.session import EditSession
from rulewright.web.workbench.widgets import Part, card, div, icon_button, more, text

_VERBS = {
    "change": "Changed",
    "add": "Added",
    "define": "New",
    "replace": "Rewritten",
    "remove": "Removed",
}
_DIFFERENCE = "Difference from the base"
_LONGEST = 300


class Results:
    def __init__(self, session: EditSession) -> None:
        self._session = session
        with card(_DIFFERENCE, title=_DIFFERENCE) as self._difference_card:
            self._changes = Part("rw-stack")
        with card("Examples", title="Examples") as self._examples_card:
            self._own, self._base = Part("rw-stack"), Part("rw-stack rw-optional")
        self._say("Looking…")

    def _say(self, words: str) -> None:
        for part in (self._changes, self._own):
            part.show(words, lambda: text("p", words, "rw-muted"))
        self._base.show(None)

    def set_busy(self, is_busy: bool) -> None:
        for panel in (self._difference_card, self._examples_card):
            panel.props(**{"add": "aria-busy=true"} if is_busy else {"remove": "aria-busy"})

    def show_nothing(self) -> None:
        self._say("This waits until the text has no errors.")
        self.set_busy(False)

    def show_examples(self, results: list[ExampleResult]) -> None:
        shown = [(run.name, [fault.message for fault in run.diagnostics]) for run in results]
        self._own.show(shown, partial(_draw_own, shown))

    def show_difference(self, difference: Data | None) -> None:
        """None where the file has no base."""
        self._difference_card.set_visibility(difference is not None)
        changes = difference["changes"] if difference else []
        examples = difference["examples"] if difference else []
        self._changes.show(changes, partial(self._draw_changes, changes))
        shown = [(run["name"], [f["message"] for f in run["diagnostics"]]) for run in examples]
        self._base.show((shown, bool(changes)), partial(_draw_base, shown, bool(changes)))
        self.set_busy(False)

    def _draw_changes(self, changes: list[Data]) -> None:
        if not changes:
            text("p", "None yet. Choose any value in the rules to change it.", "rw-muted")
            return
        with ui.element("ul").classes("rw-results"):
            for change in changes:
                name = change["path"].removesuffix(".is")
                with ui.element("li"):
                    with div("rw-grow"):
                        with ui.element("p"):
                            text("span", _VERBS[change["verb"]], "rw-badge")
                            text("b", name)
                        with ui.element("p").classes("rw-small"):
                            for tag, value in (("del", change["before"]), ("ins", change["after"])):
                                if value is not None and change["verb"] != "remove":
                                    text(tag, _brief(value))
                    undo = take_back if change["verb"] == "change" else withdraw
                    back = partial(self._session.edit, partial(undo, path=split(change["path"])))
                    icon_button("undo", f"Take back {name}", back)


def _brief(value: Any) -> str:
    shown = as_words(value)
    return shown if len(shown) <= _LONGEST else f"{shown[:_LONGEST]}…"


def _draw_own(examples: list[tuple[str, list[str]]]) -> None:
    failed = [example for example in examples if example[1]]
    if not examples:
        words = "This file has none. Write some under `examples`, and they are tried as you type."
        sentence(words).classes("rw-muted")
        return
    summary = f"{len(examples) - len(failed)} of {len(examples)} pass."
    text("p", summary, "rw-note rw-error" if failed else "rw-note rw-good").props("role=status")
    _draw_list(failed, "close", "rw-is-error")
    if passed := [example for example in examples if not example[1]]:
        with more("Those that pass"):
            _draw_list(passed, "check", "rw-is-good")


def _draw_base(examples: list[tuple[str, list[str]]], has_changes: bool) -> None:
    if examples:
        ends = "ends" if len(examples) == 1 else "end"
        with more(f"{len(examples)} of the base's examples now {ends} differently"):
            _draw_list(examples, "alt_route", "rw-is-warning")
    elif has_changes:
        text("p", "The base's examples all end as before.", "rw-muted")


def _draw_list(examples: list[tuple[str, list[str]]], icon: str, style: str) -> None:
    with ui.element("ul").classes("rw-results rw-optional"):
        for name, messages in examples:
            with ui.element("li"):
                ui.icon(icon).classes(style)
                with div("rw-grow"):
                    text("p", name)
                    for message in messages:
                        sentence(message).classes("rw-muted rw-small")
