"""What the panels that vary the rules have in common: a subject, slow work, and its result."""

from collections.abc import Callable
from fractions import Fraction

from nicegui import ui

from rulewright import RulewrightError
from rulewright.web.workbench import widgets
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.errors import ErrorBox
from rulewright.web.workbench.odds.address import Address
from rulewright.web.workbench.odds.figures import Subject
from rulewright.web.workbench.odds.refusals import reworded
from rulewright.web.workbench.odds.working import Working
from rulewright.web.workbench.widgets import FIELD, Part, card, div, text

_GAMES = {"exact": "Exact, if it can be", **{str(n): f"{n:,} games" for n in (100, 500, 2000)}}


class Study:
    """A result is taken away as soon as it is no longer about what the page asks."""

    def __init__(self, context: PageContext, address: Address, title: str, action: str) -> None:
        self._context, self._address, self._title = context, address, title
        self._subject: Subject | None = None
        self._draw_result: Callable[[], object] = str
        with card(title, "rw-study", title=title):
            self._about = text("p", "", "rw-muted")
            with widgets.form(self._start) as self._form:
                self._draw_fields()
                with div("rw-row"):
                    self._games = ui.select(_GAMES, label="Each try", value="exact").props(FIELD)
                    widgets.submit_button(action)
            self._working = Working(self._attempt, self._stopped)
            self._errors = ErrorBox(places=False)
            self._result = Part("rw-stack rw-optional")
        self._form.set_visibility(False)
        self._games.on("update:model-value", lambda: address.put({"games": self._games.value}), [])
        context.changed.subscribe(self._redraw)

    def offer(self, subject: Subject | str) -> None:
        """Or else words that say why there is none."""
        found = None if isinstance(subject, str) else subject
        self._about.set_text(subject if isinstance(subject, str) else self._purpose(subject))
        self._form.set_visibility(bool(found))
        before, self._subject = self._subject, found
        if _identity(found) != _identity(before):
            self._working.task.stop()
            self._errors.clear()
            self._show(str)
            if found:
                usual, games = "100" if found.is_estimated else "exact", self._address.get("games")
                self._games.value = games if games in _GAMES else usual
                self._begin(found)

    @property
    def _trials(self) -> int | None:
        return None if self._games.value == "exact" else int(self._games.value)

    def _start(self) -> None:
        self._errors.clear()
        self._show(str)
        self._working.task.start()

    async def _attempt(self) -> None:
        try:
            if self._subject:
                await self._study(self._subject)
        except RulewrightError as error:
            self._errors.show(self._reworded(error))

    def _show(self, draw: Callable[[], object]) -> None:
        self._draw_result = draw
        self._redraw()

    def _redraw(self) -> None:
        self._result.show(object(), self._draw_result)

    def _stopped(self) -> None:
        self._show(lambda: text("p", "Stopped. Fewer games for each try are quicker.", "rw-muted"))

    def _reworded(self, error: RulewrightError) -> RulewrightError:
        return reworded(error)

    def _begin(self, subject: Subject) -> None:
        """There is a new subject."""

    def _purpose(self, subject: Subject) -> str:
        raise NotImplementedError

    def _draw_fields(self) -> None:
        raise NotImplementedError

    async def _study(self, subject: Subject) -> None:
        raise NotImplementedError


def _identity(subject: Subject | None) -> object:
    return subject and (subject.side.origin, subject.question._replace(trials=None))


def bar(share: Fraction, *, is_signed: bool = False) -> None:
    """A cell of a table. With a sign it goes from the middle, and -1 is the left edge."""
    width = abs(float(share)) * (50 if is_signed else 100)
    left = 0 if not is_signed else 50 - width if share < 0 else 50
    with ui.element("td").classes("rw-bar").props("aria-hidden=true"), div():
        div(f"rw-colour-{int(is_signed and share > 0)}").style(f"left: {left}%; width: {width}%")


def method(trials: int | None) -> None:
    words = f"Estimated from the same {trials:,} games at each try." if trials else ""
    text("p", words or "These odds are exact.", "rw-muted rw-small")
