"""Runs of plain text, each part with its style and its link."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from rulewright.base.names import name_key
from rulewright.model.definitions import Named


class Fragment(NamedTuple):
    text: str
    style: str = ""
    """`name`, `cause` (what alters a value), `label` (of an argument), `figure`, `quote`,
    `code`, `option` (of a ruling), `screen` (not for paper, and it may be `screen code`), or
    nothing for the words between them."""
    link: str = ""
    """The key of the definition that it stands for."""


Words: TypeAlias = list[Fragment]
Part: TypeAlias = str | Fragment | Words


def words(*parts: Part) -> Words:
    found: Words = []
    for part in parts:
        part = Fragment(part) if isinstance(part, str) else part
        found += part if isinstance(part, list) else [part]
    return [fragment for fragment in found if fragment.text]


def joined(parts: Iterable[Part], between: str = ", ", last: str | None = None) -> Words:
    found = [piece for part in parts for piece in (between, part)][1:]
    if last and found[1:]:
        found[-2] = last
    return words(*found)


def plain(some: Words) -> str:
    return "".join(fragment.text for fragment in some)


def spaced(name: str) -> str:
    return name.replace("_", " ")


def capital(text: str) -> str:
    """`pH` and `d20` keep their spelling."""
    first = text.partition(" ")[0]
    is_word = first.islower() and not first[1:2].isdigit()
    return text[:1].upper() + text[1:] if is_word else text


def term(name: str, link: str = "") -> Fragment:
    return Fragment(spaced(name), "name", link)


def linked(definition: Named) -> Fragment:
    return term(definition.name, name_key(definition.name))


def value_name(definition: Named) -> Fragment:
    """A track is named as a level, so that `cold is 0` is never taken for a temperature."""
    name = linked(definition)
    is_bare = definition.kind == "track" and not {"level", "levels"} & {*name.text.lower().split()}
    return name._replace(text=f"{name.text} level") if is_bare else name


def one_line(text: str | None) -> str:
    return " ".join((text or "").split())
