"""Rulings: the reading in force beside the rule that it settles, and all of them for the GM."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rulewright.base.names import name_key
from rulewright.checking.rulings import Ruling
from rulewright.checking.symbols import Symbols
from rulewright.handbook.formulas import Wording
from rulewright.handbook.page import Article, Line, Passage, prose
from rulewright.handbook.simplifying.trees import walk
from rulewright.handbook.words import Fragment, Words, one_line, spaced, words
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar, scalar
from rulewright.model.definitions import Named, Rule
from rulewright.model.display import text_in
from rulewright.model.prose import Notes
from rulewright.model.types import FLAG
from rulewright.syntax import tree
from rulewright.values.unit_table import UnitSystem

_IN_PLAY = ("state", "effects", "triggers", "actions", "routines")
_MOST_READERS = 2
"""A ruling that bears on more rules than this is not worth repeating under each."""


def add_ruling(wording: Wording, article: Article, part: str, notes: Notes | None) -> None:
    if isinstance(notes, Mapping) and (ruling := wording.symbols.texts.ruling(notes)):
        in_force = text_in(ruling.in_force, wording.system)
        # A figure that is filled in changes with its rule, which has a mark of its own.
        chosen = repr([reading.in_force for reading in ruling.readings])
        written = scalar(notes["ruling"]).text
        article.rulings[part] = Passage([Line(prose(in_force), written=written + chosen)])
        article.readings[part] = [Line(in_full(ruling, wording.system), written=written)]


def in_full(ruling: Ruling | None, system: UnitSystem | None) -> Words:
    """The words of each other reading are told from its YAML, which paper has no use for."""
    found, rest = [], text_in(ruling.shown, system) if ruling else ""
    for reading in ruling.readings if ruling else ():
        option = re.escape(one_line(text_in(reading.text, system)).removesuffix("."))
        pattern = "(" + option.replace(r"\ ", r"\s+") + r")((?:`[^`]*`|[^`.])*)"
        if reading.change and (match := re.search(pattern, rest)):
            before, (first, *more) = rest[: match.start()], prose(match[1])
            change = [one._replace(style=f"screen {one.style}".strip()) for one in prose(match[2])]
            found += words(prose(before), " " * bool(before), first._replace(style="option"), more)
            found += change
            rest = rest[match.end() :]
    return words(found, prose(rest))


def tell_players(wording: Wording, articles: dict[str, Article]) -> None:
    """A hidden yes or no leaves no trace in the rules that it decides, so its ruling goes there."""
    symbols, readers = wording.symbols, defaultdict[Named, dict[Named, None]](dict)
    for named, body in symbols.bodies.items():
        article = articles[name_key(named.name)]
        if article.chapter in _IN_PLAY:
            article.settled += _in_force(article)
        for read in _read_in(symbols, body):
            readers[read][named] = None
    for named in symbols.bodies:
        said = _in_force(articles[name_key(named.name)])
        if said and isinstance(named, Rule) and named.hidden and named.type == FLAG:
            reached: list[Named] = [named]
            for one in reached:  # it grows, by the readers of whatever is hidden
                if one.hidden and isinstance(one, Rule):
                    reached += [reader for reader in readers[one] if reader not in reached]
            shown = [one for one in reached if not (one.hidden and isinstance(one, Rule))]
            for one in shown if len(shown) <= _MOST_READERS else ():
                articles[name_key(one.name)].settled += said


def _in_force(article: Article) -> list[Line]:
    """A name that the author has set as code is written as it is in the rules."""
    lines = article.rulings[""].lines if "" in article.rulings else []
    return [
        Line([Fragment(spaced(one.text)) if one.style == "code" else one for one in line.words])
        for line in lines
        if line.words
    ]


def _read_in(symbols: Symbols, node: Node) -> Iterator[Named]:
    if isinstance(node, Mapping | Items):
        for part in node.items if isinstance(node, Items) else [value for _, value in node]:
            yield from _read_in(symbols, part)
    elif isinstance(node, Scalar) and (
        parsed := symbols.formulas.get(node) or symbols.steps.get(node)
    ):
        for inner in walk(parsed):
            name = inner.name if isinstance(inner, tree.Call | tree.Dot) else inner
            if isinstance(name, tree.Name) and isinstance(read := symbols.names.get(name), Named):
                yield read
