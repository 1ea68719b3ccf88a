"""The rules as they would be with a house rule's present text, and what a form may do to it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rulewright import Character, GivenError, LimitError, Rules, RulewrightError, to_text
from rulewright.api.handbook import Sentence, in_words
from rulewright.api.rules import description_to_edit
from rulewright.api.text import Units, name_key
from rulewright.edits.finding import Uses
from rulewright.edits.places import Contents, Definition
from rulewright.web.workbench.catalog import Catalog
from rulewright.web.workbench.house.labels import with_labels
from rulewright.web.workbench.spelling import Spelling, spoken

Edit = Callable[[str], str]

_WORDED = ("rule", "effect", "trigger", "action", "check")


def text_has_mistakes() -> GivenError:
    message = "The text of this house rule has a mistake, which is marked there."
    return GivenError("cannot-edit", message, None, "Mend it first, or press Undo.")


@dataclass(frozen=True)
class Draft:
    """Its methods load rules, so they belong in a thread."""

    catalog: Catalog
    names: tuple[str, ...]
    """Those that it is laid over, and then the file."""
    text: str

    def references(self) -> list[Any]:
        return self.catalog.references(*self.names, draft=(self.names[-1], self.text))

    def load(self) -> Rules:
        return self.catalog.load(*self.names, draft=(self.names[-1], self.text))

    def survey(self, units: Units = None) -> "Survey":
        return Survey(self, self.load(), units)

    def edited(self, edit: Edit) -> "Draft":
        """Refused unless the rules then load, and time can still pass. An edit may mend a text."""
        before = None
        with suppress(RulewrightError):
            before = self.load()
        try:
            after = replace(self, text=edit(self.text))
            rules = after.load()
        except RulewrightError as error:
            if before is None:
                raise text_has_mistakes() from None
            error.diagnostics = tuple(
                replace(one, message=with_labels(one.message)) for one in error.diagnostics
            )
            raise
        known = [*_impossible_times(before)] if before else []
        if message := next((one for one in _impossible_times(rules) if one not in known), None):
            raise GivenError("bad-value", message, None, "Give a time above zero.")
        return after


def _impossible_times(rules: Rules) -> Iterator[str]:
    """The checker only warns of these, and only where no effect can alter the time."""
    limits = {
        "every": ("< 1 s", "{} would come again at once, so no time could pass."),
        "after": ("< 0", "{} would wait for less than no time."),
        "lasts": ("<= 0", "{} would last for no time."),
    }
    for data in rules.describe()["definitions"]:
        for key, (test, message) in limits.items():
            if data["kind"] in ("trigger", "effect") and key in data["written"]:
                with suppress(RulewrightError):  # as for `until removed`, or an unset input
                    if rules.evaluate(f"({data['written'][key]}) {test}"):
                        yield message.format(spoken(data["name"]))


class Survey:
    """What the forms can offer to choose from."""

    def __init__(self, draft: Draft, rules: Rules, units: Units) -> None:
        self.draft, self.rules = draft, rules
        described = description_to_edit(rules, units)
        self.contents, self.spelling = Contents(described, draft.names[-1]), Spelling(described)
        self.character: Character | None = None
        """Somebody of the game that it was opened from."""
        self._words: dict[str, list[Sentence]] = {}

    def word(self, units: Units) -> None:
        """Have the handbook word the rules. Those that are too much for it keep their formulas."""
        with suppress(LimitError):
            self._words = in_words(self.rules, units)

    def in_words(self, definition: Definition | None) -> list[Sentence]:
        if definition is None or definition.kind not in _WORDED:
            return []
        is_plain = definition.threshold and definition.is_figure
        return [] if is_plain else self._words.get(name_key(definition.name), [])

    @cached_property
    def uses(self) -> Uses:
        return Uses(self.contents.definitions)

    def present(self, definition: Definition, units: Units) -> str:
        """Its value in a sentence, or nothing where it has none yet."""
        name, who = definition.key, self.character
        with suppress(RulewrightError):
            value = to_text(who[name] if who else self.rules.evaluate(name), units)
            return f"Now {value} for {who.name}" if who else f"{value} for a new character"
        return ""
