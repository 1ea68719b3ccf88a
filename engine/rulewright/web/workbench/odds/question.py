"""A question or a condition that is built by choosing: its formula, and the same in words.

`chooser.py` has the fields for it.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, assert_never

from rulewright.api.text import name_key
from rulewright.web.workbench.odds.topics import Topic

Whose = Literal["each", "named", "anybody", "everybody", "nobody", "how many"]
OF_THE_PARTY: tuple[Whose, ...] = ("anybody", "everybody", "nobody", "how many")

ANY_ONE = "a character"
AS_IT_IS = "as it is"
"""No comparison: the question is what the value comes to."""


class Comparison(NamedTuple):
    formula: str
    """Of the subject `{0}` and the value `{1}`."""
    words: str
    operand: Literal["", "own", "item", "count"] = ""
    """The type of the value that it needs."""


_AMOUNTS = {
    "at least": Comparison("{0} >= {1}", "is at least", "own"),
    "at most": Comparison("{0} <= {1}", "is at most", "own"),
    "above": Comparison("{0} > {1}", "is above", "own"),
    "below": Comparison("{0} < {1}", "is below", "own"),
    "exactly": Comparison("{0} == {1}", "is exactly", "own"),
}
_WORDS = {
    "is": Comparison("{0} is {1}", "is", "own"),
    "is not": Comparison("{0} is not {1}", "is not", "own"),
}
_LISTS = {
    "any": Comparison("count({0}) > 0", "is not empty"),
    "empty": Comparison("count({0}) == 0", "is empty"),
    "includes": Comparison("{1} in {0}", "includes", "item"),
    "lacks": Comparison("{1} not in {0}", "does not include", "item"),
    "count": Comparison("count({0}) >= {1}", "numbers at least", "count"),
}
_BY_TYPE = {
    "flag": {"yes": Comparison("{0}", "yes"), "no": Comparison("not {0}", "no")},
    "character": {
        "somebody": Comparison("{0} is not nobody", "is somebody"),
        "nobody": Comparison("{0} is nobody", "is nobody"),
    },
    "list": _LISTS,
    **dict.fromkeys(("level", "integer", "number", "quantity"), _AMOUNTS),
    **dict.fromkeys(("choice", "row", "text"), _WORDS),
}
# A flag's name may begin with its own verb. Each has its denial, and then both in the plural.
_VERBS = {
    "is": ("is not", "are", "are not"),
    "was": ("was not", "were", "were not"),
    "has": ("does not have", "have", "do not have"),
    "had": ("has not had", "had", "have not had"),
    "can": ("cannot", "can", "cannot"),
}
_OTHER_VERB = re.compile(r"\w+(?<![su])s \w")
_PER_UNIT = re.compile(r"(?<=\d) */(?=[^\W\d])")


def comparisons(topic: Topic) -> dict[str, Comparison]:
    """Those that fit its type, by key. The first is the usual one."""
    found = _BY_TYPE[topic.type]
    if topic.type == "list" and topic.field["item"]["kind"] in ("list", "character"):
        return {key: test for key, test in found.items() if test.operand != "item"}
    return found


class Choice(NamedTuple):
    topic: Topic
    test: str = AS_IT_IS
    """Or else a key of `comparisons`."""
    value: str = ""
    """As it would be typed, with any unit."""
    whose: Whose = "each"
    """Something shared is nobody's in particular, and takes no notice of this."""
    name: str = ""
    """Of the `named` character."""

    @property
    def comparison(self) -> Comparison | None:
        return None if self.test == AS_IT_IS else comparisons(self.topic)[self.test]

    @property
    def is_complete(self) -> bool:
        if self.comparison is None:
            return self.topic.shared or self.whose not in OF_THE_PARTY
        return bool(self.value or not self.comparison.operand)

    @property
    def who(self) -> str | None:
        """The one character for whom `own_formula` is to be read."""
        return self.name if self.whose == "named" and not self.topic.shared else None

    @property
    def own_formula(self) -> str:
        """For the odds, which then need not follow anybody but `who`."""
        return self._test("") if self.who else self.formula()

    def formula(self, party: Sequence[str] = ()) -> str:
        """It stands by itself. `party` finds a character whose name no formula can hold."""
        whose, test = "each" if self.topic.shared else self.whose, self._test("one.")
        match whose:
            case "each":
                return self._test("")
            case "named" if '"' in self.name:
                return self._test(f"party[{party.index(self.name) + 1}].")
            case "named":
                function = "any" if self.comparison else "first"
                return f'{function}({test} for one in party if one.name is "{self.name}")'
            case "anybody":
                return f"any({test} for one in party)"
            case "everybody":
                return f"all({test} for one in party)"
            case "nobody":
                return f"not any({test} for one in party)"
            case "how many":
                return f"count(one for one in party if {test})"
        assert_never(whose)

    def _test(self, owner: str) -> str:
        name = self.topic.name
        subject = owner + (name if name.isidentifier() else name_key(name))
        if (comparison := self.comparison) is None:
            return subject
        field = self.topic.field["item"] if comparison.operand == "item" else self.topic.field
        if field["kind"] in ("choice", "row", "text"):
            return comparison.formula.format(subject, f'"{self.value}"')
        # Within a formula, `2 /h` would divide by a name.
        return comparison.formula.format(subject, _PER_UNIT.sub(" / 1 ", self.value))

    def words(self, each: str = ANY_ONE) -> str:
        """Such as `anybody is dead`, or `Ada’s load`. A flag needs a subject, such as `each`."""
        topic, is_count = self.topic, self.whose == "how many" and not self.topic.shared
        subject = {"each": each, "named": self.name}.get(self.whose, self.whose)
        if topic.type == "flag":
            return self._flag_words("" if topic.shared else subject, is_count)
        owner = "the number whose" if is_count else f"{subject}’s"
        owner = "" if topic.shared or self.whose == "each" else owner
        verb = self.comparison.words if self.comparison else ""
        value = self._value_words if self.comparison and self.comparison.operand else ""
        return " ".join(filter(None, (owner, topic.words, verb, value)))

    @property
    def _value_words(self) -> str:
        is_level = self.topic.levels and self.value.isdecimal()
        return level_words(self.topic, int(self.value)) if is_level else self.value

    def _flag_words(self, subject: str, is_count: bool) -> str:
        words, is_denied = self.topic.words, self.test == "no"
        verb, _, rest = words.partition(" ")
        has_verb = verb in _VERBS and bool(rest)
        if not has_verb and (not subject or _OTHER_VERB.match(words)):
            holds = f"“{words}” {'does not hold' if is_denied else 'holds'}"
            if is_count:
                return f"the number for whom {holds}"
            return f"{holds} for {subject}" if subject else holds
        verb, rest = (verb, rest) if has_verb else ("is", words)
        verb = (verb, *_VERBS[verb])[2 * is_count + is_denied]
        return f"{'the number who' if is_count else subject or 'it'} {verb} {rest}"


def level_words(topic: Topic, level: int) -> str:
    title = topic.levels.get(level)
    return f"level {level} ({title})" if title else f"level {level}"


def about(topic: Topic) -> Choice:
    """What its bare name asks."""
    return Choice(topic, "yes" if topic.type == "flag" else AS_IT_IS)
