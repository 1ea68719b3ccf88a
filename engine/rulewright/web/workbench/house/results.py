"""What a house rule comes to: how its examples end, and how it differs from its base."""

from dataclasses import replace
from functools import partial
from typing import Any

from nicegui import ui

from rulewright import RulewrightError
from rulewright.api.descriptions import Data
from rulewright.api.handbook import Sentence
from rulewright.edits.paths import split
from rulewright.edits.reverting import groups, revert
from rulewright.web.workbench.house import labels
from rulewright.web.workbench.house.draft import Draft, Survey
from rulewright.web.workbench.house.examples import Told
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

    def show_examples(self, examples: list[Told]) -> None:
        self._own.show(examples, partial(_draw_own, examples))

    def show_difference(
        self, survey: Survey, changes: list[Data] | None, examples: list[Told]
    ) -> None:
        """None where the file has no base."""
        self._difference_card.set_visibility(changes is not None)
        worded = [_worded(survey, change) for change in changes or []]
        self._changes.show((changes, worded), partial(self._draw_changes, changes or [], worded))
        self._base.show((examples, bool(changes)), partial(_draw_base, examples, bool(changes)))
        self.set_busy(False)

    def _draw_changes(self, changes: list[Data], worded: list[list[Sentence]]) -> None:
        if not changes:
            text("p", "None yet. Choose any value in the rules to change it.", "rw-muted")
            return
        with ui.element("ul").classes("rw-results"):
            for change, said in zip(changes, worded, strict=True):
                with ui.element("li"):
                    with div("rw-grow"):
                        with ui.element("p"):
                            text("span", _VERBS[change["verb"]], "rw-badge")
                            text("b", self._title(change))
                        (draw_sentences(said) if said else _draw_values(change)).classes("rw-small")
                    back = partial(self._take_back, change, changes)
                    verb = _VERBS[change["verb"]].lower()
                    icon_button("undo", f"Take back {verb} {self._title(change)}", back)

    def _title(self, change: Data) -> str:
        return labels.title(split(change["path"]), self._session.spelling)

    async def _take_back(self, change: Data, changes: list[Data]) -> None:
        def edit(text: str) -> str:
            group[:] = going_together(replace(draft, text=text), change, changes)
            return revert(text, group)

        def words() -> str:
            others = "; ".join(map(self._title, group[1:]))
            return f"Took {self._title(change)} out of the house rule" + (
                others and f", and with it {others}"
            )

        draft, group = self._session.draft, list[Data]()
        await self._session.edit(edit, words=words)


def going_together(draft: Draft, change: Data, changes: list[Data]) -> list[Data]:
    """The fewest changes that can be taken back with this one."""
    errors = []
    for group in groups(change, changes):
        try:
            replace(draft, text=revert(draft.text, group)).load()
        except RulewrightError as error:
            errors.append(error)
        else:
            return group
    raise errors[0]


def _worded(survey: Survey, change: Data) -> list[Sentence]:
    """Of a definition that is wholly new."""
    is_new = change["verb"] == "define"
    return survey.in_words(survey.contents.named(change["path"])) if is_new else []


def draw_sentences(sentences: list[Sentence]) -> ui.element:
    with div() as box:
        for depth, words in sentences:
            text("p", words).style(f"margin-left: {depth}em")
    return box


def _draw_values(change: Data) -> ui.element:
    with ui.element("p") as line:
        for tag, value in (("del", change["before"]), ("ins", change["after"])):
            if value is not None and change["verb"] != "remove":
                text(tag, _brief(value))
    return line


def _brief(value: Any) -> str:
    shown = labels.summary(value)
    return shown if len(shown) <= _LONGEST else f"{shown[:_LONGEST]}…"


def _draw_own(examples: list[Told]) -> None:
    failed = [example for example in examples if example.lines]
    if not examples:
        text("p", "This house rule has none of its own.", "rw-muted")
        return
    summary = f"{len(examples) - len(failed)} of {len(examples)} pass."
    text("p", summary, "rw-note rw-error" if failed else "rw-note rw-good").props("role=status")
    _draw_list(failed, "close", "rw-is-error")
    if passed := [example for example in examples if not example.lines]:
        with more("Those that pass"):
            _draw_list(passed, "check", "rw-is-good")


def _draw_base(examples: list[Told], has_changes: bool) -> None:
    if examples:
        ends = "ends" if len(examples) == 1 else "end"
        with more(f"{len(examples)} of the base's examples now {ends} differently"):
            _draw_list(examples, "alt_route", "rw-is-warning")
    elif has_changes:
        text("p", "The base's examples all end as before.", "rw-muted")


def _draw_list(examples: list[Told], icon: str, style: str) -> None:
    with ui.element("ul").classes("rw-results rw-optional"):
        for name, lines in examples:
            with ui.element("li"):
                ui.icon(icon).classes(style)
                with div("rw-grow"):
                    text("p", name)
                    for line in lines:
                        text("p", line, "rw-muted rw-small")
