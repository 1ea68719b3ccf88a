"""The question: fields to choose it with, and a box to type it in. Each follows the other."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

from rulewright import Rules
from rulewright.web.workbench.context import PageContext
from rulewright.web.workbench.errors import sentence
from rulewright.web.workbench.formulas import formula_field, under
from rulewright.web.workbench.odds.address import Address
from rulewright.web.workbench.odds.chooser import Chooser
from rulewright.web.workbench.odds.interpreting import Meaning, example
from rulewright.web.workbench.odds.question import Choice, Whose, about
from rulewright.web.workbench.odds.topics import Topics
from rulewright.web.workbench.spelling import spoken
from rulewright.web.workbench.widgets import Part, button, div, text

_MOST_SUGGESTED = 8


class QuestionForm:
    def __init__(self, context: PageContext, address: Address, on_change: Callable[[], object]):
        self._context, self._address, self._on_change = context, address, on_change
        self._chosen: list[Any] | None = address.data("chosen", list)
        """What was last picked, as text, so that it outlasts a change of rules. None once typed."""
        self._chooser: Chooser | None = None
        self._topics: Topics | None = None
        self._is_filling = False
        self._fields = Part()
        self._rules: Rules | None = None
        complete, asked = under(lambda: self._rules), address.get("ask") or ""
        self._box = formula_field("Question", complete, asked, example="Or type it")
        self._hint = Part()
        self._suggestions = Part("rw-stack rw-optional")
        before = self._box.value
        address.follow("ask", self._box)
        if self._box.value != before:
            self._keep(None)
        self._is_usual = address.get("ask") is None and not self._chosen
        """Until the GM has asked or cleared something, the question follows the situation."""
        self._box.on_value_change(self._typed)

    @property
    def typed(self) -> str | None:
        """None where the question has been chosen instead, and these rules have its subject."""
        is_chosen = self._topics and self._restored(self._topics)
        return None if is_chosen else str(self._box.value.strip())

    @property
    def choice(self) -> Choice | None:
        return self._chooser.choice if self._chooser else None

    def offer(self, rules: Rules, topics: Topics, party: Sequence[str]) -> None:
        self._rules, self._topics = rules, topics
        self._fields.show((topics, party, self._context.units), partial(self._draw, topics, party))
        self._hint.show(found := example(topics), partial(_draw_hint, found))
        if self._is_usual and topics.usual:
            self._fill(topics.usual[0].name)
            self._address.put({"ask": None})
        self._suggest("", [about(topic) for topic in topics.usual[:_MOST_SUGGESTED]])

    def _draw(self, topics: Topics, party: Sequence[str]) -> None:
        chosen, units = self._restored(topics), self._context.units
        self._chooser = Chooser(topics, party, chosen, units=units, on_change=self._chose)
        if chosen:
            self._take_choice()

    def _restored(self, topics: Topics) -> Choice | None:
        match self._chosen:
            case [str(name), str(test), str(value), whose, str(who)] if name in topics:
                is_sound = whose in get_args(Whose)
                return Choice(topics[name], test, value, whose, who) if is_sound else None
        return None

    def show_meaning(self, meaning: Meaning) -> None:
        """Of what is typed."""
        if self._chooser:
            self._chooser.show(meaning.choice)
        if meaning.choice and meaning.found:
            others = " Or did you mean:" * (len(meaning.found) > 1)
            self._suggest(f"Taken as: {meaning.choice.words()}.{others}", meaning.found[1:])

    def _suggest(self, lead: str, choices: Sequence[Choice]) -> None:
        def draw() -> None:
            text("p", lead, "rw-small rw-optional")
            with div("rw-chips"):
                for choice in choices:
                    is_bare = choice == about(choice.topic)
                    words = choice.topic.words if is_bare else choice.words()
                    made = button(spoken(words), partial(pick, choice), name=f"Ask about {words}")
                    made.classes("rw-suggested")

        def pick(choice: Choice) -> None:
            if self._chooser:
                self._chooser.show(choice)
                self._chose()

        self._suggestions.show((lead, choices), draw)

    def _chose(self) -> None:
        self._is_usual = False
        self._take_choice()
        self._on_change()

    def _take_choice(self) -> None:
        chosen = self._chooser.partial if self._chooser else None
        self._keep(chosen)
        self._fill(chosen.own_formula if chosen and chosen.is_complete else "")

    def _keep(self, chosen: Choice | None) -> None:
        self._chosen = [chosen.topic.name, *chosen[1:]] if chosen else None
        self._address.put_data("chosen", self._chosen)

    def _fill(self, formula: str) -> None:
        self._is_filling = True
        self._box.value = formula
        self._is_filling = False

    def _typed(self) -> None:
        if not self._is_filling:
            self._is_usual = False
            self._keep(None)
            self._on_change()


def _draw_hint(found: Choice | None) -> None:
    like = f", such as `{found.formula()}`" if found else ""
    sentence(f"Plain words will do. So will dice, a check or a formula{like}.").classes("rw-hint")
