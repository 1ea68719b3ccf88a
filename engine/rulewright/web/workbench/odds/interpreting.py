"""What has been typed in the Question box: a name, a formula, or words to search for."""

from collections.abc import Sequence
from typing import NamedTuple

from rulewright import GivenError, Rules, RulewrightError
from rulewright.api.rules import formula_warnings
from rulewright.web.workbench.odds.question import Choice, about
from rulewright.web.workbench.odds.search import is_words, search
from rulewright.web.workbench.odds.topics import Topics


class Meaning(NamedTuple):
    choice: Choice | None
    """None for a formula, which is asked as it stands."""
    found: Sequence[Choice] = ()
    """Where words were searched for, all that they may mean. The first is the `choice`."""


def interpret(rules: Rules, topics: Topics, party: Sequence[str], typed: str) -> Meaning:
    if topic := topics.called(typed):
        return Meaning(about(topic))
    try:
        formula_warnings(rules, typed)
    except RulewrightError as error:
        if error.code == "unknown-name" and not is_words(typed):
            raise _with_meant_name(error, topics) from None
        # A check or a rule that lacks its arguments was meant as a formula.
        if not is_words(typed) or error.code == "bad-arguments":
            raise
        if found := search(topics, party, typed):
            return Meaning(found[0], found)
        message = f"Nothing in these rules goes by the words “{typed}”."
        raise GivenError("unknown-name", message, None, "Choose a value under About.") from None
    return Meaning(None)


def _with_meant_name(error: RulewrightError, topics: Topics) -> RulewrightError:
    """`death` is nearest in spelling to `heat`, and in meaning to `dead`."""
    found = search(topics, (), " ".join(error.message.split("`")[1:2]))
    hint = f"Did you mean `{found[0].formula()}`?" if found else error.hint
    return GivenError(error.code, error.message, None, hint or "The names are listed under About.")


def example(topics: Topics) -> Choice | None:
    """A comparison that makes sense under these rules."""
    for topic in [*topics.usual, *topics.values()]:
        if topic.levels:
            return Choice(topic, "at least", str((max(topic.levels) + 1) // 2))
        if topic.type in ("integer", "number", "quantity"):
            return Choice(topic, "at least", f"3 {topic.field.get('unit', '')}".strip())
    return None
