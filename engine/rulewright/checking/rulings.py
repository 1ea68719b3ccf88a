"""Takes a ruling apart into its readings, and finds which of them are in force.

A sentence that quotes a change, as in "To count both, change `a.b: 2`", is another reading. One
that starts with "Here" is the usual reading that those after it would replace. Any sentence before
it holds under every reading. Without a "Here", all the rest is the usual reading.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from rulewright.base.errors import AlreadyReportedError, RulewrightError
from rulewright.base.names import name_key
from rulewright.checking.fixed_figures import FixedFigures, Found, words_of
from rulewright.checking.outdated import Outdated
from rulewright.given.values import Givens
from rulewright.loading.book import Path
from rulewright.loading.house.paths import Words
from rulewright.loading.house.previous import as_data
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar, items_of, long_form
from rulewright.loading.yaml.reader import yaml_value
from rulewright.model.prose import BRACES

_SENTENCE = re.compile(r"(?:`[^`]*`|[^`]|`)+?(?:[.!?](?= [^a-z])|$)")
_QUOTED = re.compile(r"`([^`]+)`")
_INSTRUCTION = re.compile(r"(?:^|[,;:]) ?(?:change|write|define)\b[^,;:]{0,40}$|[,;:] $", re.I)


class Reading(NamedTuple):
    text: str
    """In words, without the change."""
    change: str | None
    """The YAML that chooses it. None for a usual reading."""
    in_force: bool


class Ruling(NamedTuple):
    about: str
    """What holds under every reading. It may be empty."""
    readings: list[Reading]
    """Each usual one, and then those that would replace it. A house rule may follow none."""
    in_force: str
    """`about` and the readings in force, without YAML: what to tell the players."""
    shown: str
    """As `in_force`, but as it is written wherever the usual reading stands."""


@dataclass
class _Point:
    usual: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)


class _State(NamedTuple):
    """Of one change that a ruling quotes."""

    is_taken: bool = False
    displaces: bool = False
    """Whether the usual reading is in doubt, by this change or another of the same place."""


class Choices:
    """What the house rules have done about the changes that one ruling quotes."""

    def __init__(self, figures: FixedFigures, outdated: Outdated, rank: int, path: Path) -> None:
        self.figures, self.outdated, self.rank, self.path = figures, outdated, rank, path

    def state(self, change: str, usual: str) -> _State:
        if self.figures.book.rulesets[self.rank + 1 :]:
            with suppress(RulewrightError, AlreadyReportedError):
                quoted = yaml_value(change, "<ruling>", self.figures.model.limits)
                if isinstance(quoted, Mapping):
                    if "remove" in quoted:
                        return self._of_removal(items_of(quoted["remove"]))
                    return self._of_change(quoted.get("change") or quoted, usual)
        return _State()

    def _of_removal(self, paths: list[Node]) -> _State:
        removed = {
            name_key(change.spelling)
            for change in self.figures.book.alterations
            if change.verb == "remove" and self.outdated.rank_of(change) > self.rank
        }
        are_gone = [isinstance(path, Scalar) and path.key in removed for path in paths]
        return _State(any(are_gone) and all(are_gone), any(are_gone))

    def _of_change(self, quoted: Node, usual: str) -> _State:
        places = [(self.figures.at(words), value) for words, value in _leaves(quoted, [])]
        known = [(found, value) for found, value in places if found]
        altered = {found.path for found, _ in known if self._is_altered(found)}
        if not altered or len(known) < len(places):
            return _State()
        if all(self._is_same(*pair) for pair in known):
            return _State(is_taken=True, displaces=True)
        # "Here it is {toll}" stays true at any toll.
        named = (self.figures.named(written, self.path) for written in BRACES.findall(usual))
        return _State(displaces=not altered <= {figure.path for figure in named if figure})

    def _is_altered(self, found: Found) -> bool:
        """A definition that a later ruleset brings in counts too."""
        definition = self.figures.book.definitions.get(found.path[0])
        is_new = definition is not None and self.outdated.rank(definition.name) > self.rank
        short = (found.shape.short,) if found.shape.short else ()
        return is_new or any(self.outdated.touching((*found.path, *short), self.rank))

    def _is_same(self, found: Found, quoted: Node) -> bool:
        node, short = found.node, found.shape.short
        node = long_form(node, short).get(short) if node and short else node
        if _spelling(node) == _spelling(quoted):
            return True
        figure = self.figures.figure_at(found)
        with suppress(RulewrightError, AlreadyReportedError):
            givens = Givens(self.figures.model)
            return figure is not None and figure.value == givens.read(quoted, figure.type, "")
        return False


def _spelling(node: Node | None) -> object:
    """With `previous` left as it is."""
    if isinstance(node, Items):
        return [*map(_spelling, node.items)]
    return (
        "".join(name_key(node.text).split("_")) if isinstance(node, Scalar) else as_data(node, {})
    )


def _leaves(node: Node, words: Words) -> Iterator[tuple[Words, Node]]:
    if isinstance(node, Mapping):
        for name, value in node:
            yield from _leaves(value, [*words, *words_of(name.text)])
    elif words:
        yield words, node


def _changes(sentence: str) -> list[str]:
    return [quoted for quoted in _QUOTED.findall(sentence) if ": " in quoted]


def _points(sentences: list[str]) -> tuple[list[str], list[_Point]]:
    has_here = any(sentence.startswith("Here ") for sentence in sentences)
    about, points = [], [] if has_here else [_Point()]
    for sentence in sentences:
        if _changes(sentence):
            points = points or [_Point()]
            points[-1].others.append(sentence)
        elif sentence.startswith("Here "):
            points.append(_Point([sentence]))
        elif not has_here or (points and not points[-1].others):
            points[-1].usual.append(sentence)
        else:
            about.append(sentence)
    return about, points


def _without_change(sentence: str) -> str:
    lead = sentence.partition(f"`{_changes(sentence)[0]}`")[0]
    words = _INSTRUCTION.sub("", lead).strip()
    return f"{words}." if words else "Another reading."


def read(written: str, choices: Choices, fill: Callable[[str, str], str]) -> Ruling:
    """`fill` takes words, and the part of them that a house rule could have made false."""
    sentences = [found.strip() for found in _SENTENCE.findall(" ".join(written.split()))]
    about, points = _points(sentences)
    readings, in_force, shown, standing = [], [*about], [*about], []
    all_stand = True
    for point in points:
        usual = " ".join(point.usual)
        quotes = [(sentence, change) for sentence in point.others for change in _changes(sentence)]
        states = [choices.state(change, usual) for _, change in quotes]
        stands = not any(state.displaces for state in states)
        others = [
            Reading(_without_change(sentence), change, is_taken)
            for (sentence, change), (is_taken, _) in zip(quotes, states, strict=True)
        ]
        if usual:
            readings.append(Reading(fill(usual, usual * stands), None, stands))
        readings += [other._replace(text=fill(other.text, "")) for other in others]
        all_stand &= stands
        if stands:
            standing.append(usual)
            in_force.append(usual)
            shown += [usual, *point.others]
            continue
        taken = [other for other in others if other.in_force]
        in_force += [f"{_chosen(other)}." for other in taken] or [_in_doubt(usual)]
        shown += [f"{_chosen(other)} (`{other.change}`)." for other in taken] or [_in_doubt(usual)]
    claims = " ".join(standing)
    return Ruling(
        fill(" ".join(about), ""),
        readings,
        fill(" ".join(filter(None, in_force)), claims),
        fill(written if all_stand else " ".join(filter(None, shown)), claims),
    )


def _in_doubt(usual: str) -> str:
    """All that is known is that its place was changed, and not whether the reading still holds."""
    doubt = f", so this may no longer hold: “{usual}”" if usual else "."
    return f"A house rule has altered the rule{doubt}"


def _chosen(reading: Reading) -> str:
    words = reading.text.removesuffix(".").removeprefix("For ")
    return f"This table has chosen {words[:1].lower()}{words[1:]}"
