"""Finds the questions that some typed words may mean, by the rules' own names, titles and texts."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rulewright.api.text import as_typed, name_key
from rulewright.web.workbench.odds.question import AS_IT_IS, Choice, Whose, about, comparisons
from rulewright.web.workbench.odds.topics import Topic, Topics

_MOST_FOUND, _MOST_WORDS = 6, 12
# What a word counts for, by where it stands. A level lasts, where a flag of its name may pass.
_LEVEL, _NAME, _OPTION, _TEXT, _CAUSE = 7, 6, 5, 2, 1

_FILLERS = frozenset(
    """a an and are at average be being by can chance chances character characters do does for from
    get gets getting had has have how in is it level likely mean more much number odds of on one or
    party probability reach reaches reaching s that the their to was what who will with""".split()  # noqa: SIM905
)
_WHOSE: dict[Whose, str] = {
    "how many": "how many",
    "nobody": "nobody|no[ -]?one",
    "everybody": "everybody|everyone|all|whole party",
    "anybody": "anybody|anyone|somebody|someone",
}
_TESTS = {
    "at least": "at least|or more|or worse",
    "at most": "at most|or less|up to",
    "above": "above|over|more than",
    "below": "below|under|less than",
    "exactly": "exactly",
}
_DENIAL = "not|no|never|without"
_OPPOSITES = {"yes": "no", "any": "empty", "includes": "lacks", "is": "is not", "at least": "below"}
_SURVIVAL = re.compile(r"\b(surviv\w+|alive|lives?|gets? through)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_AMOUNT = re.compile(r"(?<!\w)(-?\d+(?:\.\d+)?) ?(°?[^\W\d_]*)")
_FORMULA = re.compile(r'[<>=*/()\[\]"]|(?<!\d)\+|\+(?![ ?]*$)')  # `cold 5+` is words
_CHANGED = re.compile(r"(\w+) *[-+]?=(?!=)")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|s|e)$")


class _Entry(NamedTuple):
    choice: Choice
    title: list[str]
    """The words that name it."""
    weights: dict[str, int]


def is_words(typed: str) -> bool:
    return not _FORMULA.search(typed)


def search(topics: Topics, party: Sequence[str], typed: str) -> list[Choice]:
    """The likeliest first. Nothing for what looks like a formula, whose own error is better."""
    if not is_words(typed):
        return []
    whose, name, rest = _whose(topics, party, typed)
    test, rest = _take(_TESTS, rest)
    denial, rest = _take({"no": _DENIAL}, rest)
    amount = _AMOUNT.search(rest)
    words = _stems(rest)[:_MOST_WORDS]
    ranked = []
    for entry in _entries(topics):
        scores = [_score(word, entry.weights) for word in words]
        if any(scores):
            choice = _compared(entry.choice, test, amount, entry.weights)
            choice = _settled(choice._replace(whose=whose, name=name), is_denied=bool(denial))
            missed = sum(not _score(part, dict.fromkeys(words, 1)) for part in entry.title)
            takes_amount = bool(amount and choice.value.startswith(amount[1]))
            rank = sum(map(bool, scores)) + takes_amount, sum(scores) - 1.5 * min(missed, 2)
            ranked.append((rank, choice))
    ranked.sort(key=lambda found: found[0], reverse=True)
    if "level" in typed.casefold() and ranked and ranked[0][1].topic.levels:
        most = ranked[0][0][0]
        ranked = [found for found in ranked if found[1].topic.levels and found[0][0] == most]
    found = [choice for _, choice in ranked if choice.is_complete]
    if _SURVIVAL.search(rest) and not (ranked and ranked[0][0][1] > _TEXT):
        stops = (topics.called(as_typed(stop)) for stop in topics.described["stop_when"])
        flags = (topic for topic in stops if topic and topic.type == "flag")
        found[:0] = (Choice(topic, "yes" if denial else "no", "", whose, name) for topic in flags)
    distinct = {choice.words(): choice for choice in found}
    return [*distinct.values()][:_MOST_FOUND]


def _take(patterns: dict[str, str], typed: str) -> tuple[str | None, str]:
    """The key of the first that is there, and what is left without it."""
    for key, pattern in patterns.items():
        rest, count = re.subn(rf"(?<!\w)(?:{pattern})(?!\w)", " ", typed, count=1, flags=re.I)
        if count:
            return key, rest
    return None, typed


def _whose(topics: Topics, party: Sequence[str], typed: str) -> tuple[Whose, str, str]:
    name, rest = _take({name: re.escape(name) for name in sorted(party, key=len)[::-1]}, typed)
    if name:
        return "named", name, rest
    for whose, pattern in _WHOSE.items() if topics.has_party else ():
        found, rest = _take({whose: pattern}, typed)
        if found:
            return whose, "", rest
    return "each", "", typed


def _stems(words: str) -> list[str]:
    found = _WORD.findall(words.casefold())
    return [*dict.fromkeys(_ENDING.sub("", word) for word in found if word not in _FILLERS)]


def _score(word: str, weights: dict[str, int]) -> float:
    """A word that begins alike, and is much the same, counts for half."""
    near = (
        weight / 2
        for other, weight in weights.items()
        if other[:3] == word[:3] and SequenceMatcher(None, word, other).ratio() > 0.65
    )
    return max([weights.get(word, 0), *near])


def _entries(topics: Topics) -> Iterator[_Entry]:
    causes = _causes(topics)
    aliases = {item["name"]: item.get("aliases", ()) for item in topics.described["definitions"]}
    for topic in topics.values():
        title = _stems(topic.name)
        weights = (
            dict.fromkeys(causes[name_key(topic.name)], _CAUSE)
            | dict.fromkeys(_stems(topic.text), _TEXT)
            | dict.fromkeys(_stems(" ".join([topic.name, *aliases[topic.name]])), _NAME)
        )
        yield _Entry(about(topic), title, weights)
        for choice, words in _parts(topic):
            own, weight = _stems(words), _LEVEL if topic.levels else _OPTION
            yield _Entry(choice, own, dict.fromkeys(title, _TEXT) | dict.fromkeys(own, weight))


def _parts(topic: Topic) -> Iterator[tuple[Choice, str]]:
    """Each title of a level, and each thing that it may be or hold."""
    firsts = {title: level for level, title in reversed([*topic.levels.items()]) if title}
    for title, level in firsts.items():
        yield Choice(topic, "at least", str(level)), title
    for known in topic.known:
        yield Choice(topic, "includes" if topic.type == "list" else "is", known), known


def _causes(topics: Topics) -> dict[str, list[str]]:
    """For each state, the names of the triggers and actions that change it."""
    found: dict[str, list[str]] = defaultdict(list)
    for item in topics.described["definitions"]:
        if item["kind"] in ("trigger", "action"):
            for name in _CHANGED.findall(" ".join(as_typed(at["value"]) for at in item["paths"])):
                found[name_key(name)] += _stems(item["name"])
    return found


def _compared(
    choice: Choice, test: str | None, amount: re.Match[str] | None, weights: dict[str, int]
) -> Choice:
    topic = choice.topic
    if "at least" not in comparisons(topic):
        return choice
    if amount is None or choice.value:
        return choice._replace(test=test) if test and choice.value else choice
    unit, typed = topic.field.get("unit", ""), amount[2]
    if unit and _stems(typed) and not _score(_stems(typed)[0], weights):
        unit = typed
    return choice._replace(test=test or "at least", value=f"{amount[1]} {unit}".strip())


def _settled(choice: Choice, *, is_denied: bool) -> Choice:
    """A question about the party, or a denial, needs a comparison: that there is any of it."""
    if choice.test == AS_IT_IS and (is_denied or not choice.is_complete):
        test = next(iter(comparisons(choice.topic)))
        choice = choice._replace(test=test, value="1" if choice.topic.levels else "")
    return choice._replace(test=_OPPOSITES.get(choice.test, choice.test)) if is_denied else choice
