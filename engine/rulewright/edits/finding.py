"""Finds definitions by the words that a GM has for them, and tells which of them use which."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from rulewright.base.names import name_key
from rulewright.edits.places import Definition, Place, as_words

# What a word counts for, by where it stands.
_NAME, _TEXT, _ELSEWHERE = 5, 3, 1
_MOST_WORDS = 12
_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|est|er|es|s|e)$")
_FILLERS = {"a", "an", "as", "for", "in", "is", "of", "on", "the", "to"}
# Books differ in what they call these.
_SYNONYMS = {"check": "roll", "test": "roll", "modifier": "penalty", "bonus": "penalty"}

_IDENTIFIER = re.compile(r"(?<![\w.])[^\W\d]\w*+(?! *[-+]?=(?!=))")
_QUOTED = re.compile(r'"[^"]*"')
_FILLED_IN = re.compile(r"\{[^{}]*\}")
_NO_FORMULA = {"text", "ruling", "name", "aliases", "type", "like", "group", "round", "on_break"}


def _stems(words: str) -> list[str]:
    found = (_SYNONYMS.get(word, word) for word in _WORD.findall(words.casefold()))
    stems = (_ENDING.sub("", _SYNONYMS.get(word.removesuffix("s"), word)) for word in found)
    return [*dict.fromkeys(stems)]


@lru_cache(4096)
def _spaced_stems(words: str) -> str:
    """The words as they are typed too, so that one is found while only half of it is there."""
    return f" {' '.join([*_stems(words), *_WORD.findall(words.casefold())])}"


def matches(sought: str, words: str) -> bool:
    return all(f" {stem}" in _spaced_stems(words) for stem in _sought(sought))


def _sought(typed: str) -> list[str]:
    stems = _stems(typed)[:_MOST_WORDS]
    return [stem for stem in stems if not (stem in _FILLERS or stem.isdigit())] or stems


def find(
    definitions: Iterable[Definition], typed: str, *, hidden: bool = False, loosely: bool = False
) -> list[Definition]:
    """Those that have the most of the words, or `loosely` any of them. The likeliest come first.

    With no words it gives all, but a `hidden` one only if asked, or if the house rule alters it.
    """
    if not (sought := _sought(typed)):
        return [
            one for one in definitions if hidden or one.is_changed or not one.data.get("hidden")
        ]
    ranked = [(_rank(definition, sought), definition) for definition in definitions]
    needed = 1 if loosely else max([1, *(rank[0] for rank, _ in ranked)])
    ranked.sort(key=lambda pair: pair[0], reverse=True)
    return [definition for rank, definition in ranked if rank[0] >= needed]


def _rank(definition: Definition, sought: list[str]) -> tuple[int, int, int]:
    data = definition.data
    rest = (f"{' '.join(place.path)} {as_words(place.value)}" for place in definition.places)
    parts = {
        _NAME: " ".join([definition.name, *data.get("aliases", ())]),
        _TEXT: (data["text"] or "") + " degrees" * ("°" in (data["type"] or "")),
        _ELSEWHERE: " ".join([definition.kind, data["type"] or "", *rest]).replace("°", " degree "),
    }
    spaced = {weight: _spaced_stems(words) for weight, words in parts.items()}
    scores = [max((w for w in spaced if f" {stem}" in spaced[w]), default=0) for stem in sought]
    return sum(map(bool, scores)), sum(scores), -len(_WORD.findall(definition.name))


class Uses:
    """Which definitions read or run which, by name. Setting a value is no use of it."""

    def __init__(self, definitions: Iterable[Definition]) -> None:
        self._named = {name_key(one.name): one for one in definitions if one.kind != "unit"}
        self._users: dict[Definition, list[Definition]] = defaultdict(list)
        self._used: dict[Definition, list[Definition]] = defaultdict(list)
        for user in self._named.values():
            parameters = {name_key(given["name"]) for given in user.data.get("parameters", ())}
            formulas = (text for place in user.places for text in _formulas(user, place))
            for used in self.named_in(" ; ".join(formulas)):
                if used is not user and name_key(used.name) not in parameters:
                    self._link(used, user)
            # What an effect or a level alters is worked out from it.
            for place in (place for place in user.places if place.mode):
                if target := self._named.get(name_key(place.path[-1])):
                    self._link(user, target)

    def _link(self, used: Definition, user: Definition) -> None:
        self._users[used].append(user)
        self._used[user].append(used)

    def named_in(self, formula: str) -> list[Definition]:
        keys = dict.fromkeys(map(name_key, _IDENTIFIER.findall(formula)))
        return [self._named[key] for key in keys if key in self._named]

    def fed_by(self, definition: Definition) -> list[Definition]:
        """Whatever is worked out from it, however indirectly. The nearest come first."""
        return _reached([definition], self._users)[1:]

    def behind(self, definitions: Iterable[Definition]) -> list[Definition]:
        """These, and whatever they are worked out from."""
        return _reached(definitions, self._used)


def _reached(
    start: Iterable[Definition], links: dict[Definition, list[Definition]]
) -> list[Definition]:
    found = [*dict.fromkeys(start)]
    seen = set(found)
    for definition in found:  # which grows meanwhile
        new = [other for other in dict.fromkeys(links.get(definition, ())) if other not in seen]
        seen.update(new)
        found += new
    return found


def _formulas(definition: Definition, place: Place) -> Iterator[str]:
    if place.path[-1] in _NO_FORMULA:
        return
    is_prose = any(column["type"] == "text" for column in definition.data.get("columns", ()))
    for text in _texts(place.value):
        yield from _FILLED_IN.findall(text)
        if not is_prose:
            yield _QUOTED.sub("", text)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
    elif value is not None:
        yield str(value)
