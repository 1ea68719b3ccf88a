"""Every name in a file and in those that it builds on, with what it stands for."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from rulewright.assist.analysis import Analysis
from rulewright.assist.figures import named_in_note
from rulewright.assist.probing import quietly
from rulewright.assist.results import Location
from rulewright.assist.rulings import names_in, quoted_in
from rulewright.assist.sites import Known, Site, root_site, walk
from rulewright.base.names import name_key
from rulewright.base.spans import Span
from rulewright.base.text import Text
from rulewright.checking.checker import Checked
from rulewright.checking.symbols import Keyword, Referent, Word
from rulewright.loading.resolver import Document
from rulewright.loading.yaml.nodes import Scalar
from rulewright.model.definitions import Named
from rulewright.model.expressions import Variable
from rulewright.model.functions import Function
from rulewright.model.types import TEXT, Row, innermost
from rulewright.syntax import tree
from rulewright.values.units import Unit

_UNIT = r"(?:[^\W\d]|[^\x00-\x7f\s])[\w°]*"
_UNITS = re.compile(rf"(?:[\d¼-¾]|\bas\s)\s*(/?{_UNIT}(?:\^\d)?(?:/{_UNIT})*)")
_WITHOUT_UNITS = ("prose", "name", "file", "path")
_WORD = re.compile(_UNIT)
_WORDS_IN_QUOTES = re.compile(r'"[^"]*"')
_OUTSIDE_BRACES = re.compile(r"(?:\A|\})[^{]*")


class Occurrence(NamedTuple):
    span: Span
    referent: Referent
    in_formula: bool


def name_of(referent: Referent) -> str:
    if isinstance(referent, Word):
        return referent.choice.words[referent.key]
    return referent.key if isinstance(referent, Keyword) else referent.name


class Index:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.known = analysis, Known(analysis)
        document = analysis.document
        self.sites: list[Site] = []
        self._found: dict[tuple[Span, Hashable], Occurrence] = {}
        for symbols in (analysis.checked.symbols, analysis.loader.symbols):
            self._add_all(symbols.names.items())
        with quietly():
            if document:
                self.sites += walk(root_site(self.known, document.root, document.is_scenario))
        quoted = [inner for site in self.sites for inner in quoted_in(site)]
        for site in quoted:
            self._add_all(names_in(site))
        named = {span for span, _ in self._found}
        self._in_notes = [*quoted, *(inner for site in self.sites for inner in named_in_note(site))]
        for site in (*self.sites, *self._in_notes):
            if site.verb and site.key and site.key.span not in named and (meant := site.meaning):
                self._add(site.key.span, meant, False)
        for site in (*self.sites, *quoted):
            for span, unit in self._units(site):
                if span not in named:
                    self._add(span, unit, True)

    def _add_all(self, names: Iterable[tuple[Text | tree.Name | tree.String, Referent]]) -> None:
        for name, referent in names:
            span = name.content.span if isinstance(name, tree.String) else name.span
            self._add(span, referent, isinstance(name, tree.Name))

    def _add(self, span: Span, referent: Referent, in_formula: bool) -> None:
        self._found.setdefault(
            (span, self.identity(referent)), Occurrence(span, referent, in_formula)
        )

    def _units(self, site: Site) -> Iterator[tuple[Span, Unit]]:
        """A number's unit is part of its token, so the checker keeps no place for it."""
        value, units = site.as_value(), self.analysis.checked.model.units
        role, texts = value.shape.role, list[tuple[Text, str]]()
        holder = site.parent and site.parent.shape
        if site.key and holder and (holder.collects("row") or holder.noun == "formula"):
            texts.append((site.key, site.key.text))
        if isinstance(node := site.written, Scalar) and role not in _WITHOUT_UNITS:
            is_text = role != "steps" and site.key and value.key and value.key.key != "is"
            if is_text and _UNITS.search(node.text) and innermost(value.type) == TEXT:
                texts.append((node, _OUTSIDE_BRACES.sub(_blank, node.text)))
            else:
                texts.append((node, _WORDS_IN_QUOTES.sub(_blank_but_braces, node.text)))
        for text, plain in texts:
            is_type = text is node and role in ("type", "key") and site.index is None
            for start, end in (
                [(0, len(plain))] if is_type else (f.span(1) for f in _UNITS.finditer(plain))
            ):
                for word in _WORD.finditer(plain, start, end):
                    if unit := units.get(word[0]):
                        yield text.at(*word.span()), unit

    def identity(self, referent: Referent) -> Hashable:
        """The same for one thing in every analysis that has it."""
        if isinstance(referent, Word):
            return referent.choice.keys, referent.key  # choices with the same words are one type
        if place := self.definition(referent):
            return place.file, place.start, getattr(referent, "kind", type(referent).__name__)
        return type(referent).__name__, name_of(referent)

    def definition(self, referent: Referent) -> Location | None:
        if isinstance(referent, Keyword | Function):
            return None
        found = (version.symbols.definition_of(referent) for version in self._versions(referent))
        span = next(filter(None, found), None)
        return self.analysis.locate(span) if span else None

    def _versions(self, referent: Referent) -> list[Checked]:
        has_place = isinstance(referent, Named | Variable | Row)
        return [self.analysis.checked] if has_place else self.known.versions

    def groups(self) -> dict[Hashable, list[Occurrence]]:
        found = defaultdict(list)
        for (_, identity), occurrence in self._found.items():
            found[identity].append(occurrence)
        return found

    def _is_at(self, span: Span, offset: int) -> bool:
        document = self.analysis.document
        return bool(
            document and span.source is document.source and span.start <= offset <= span.end
        )

    def at(self, offset: int) -> Occurrence | None:
        """The name at an offset of the file, or just before it."""
        found = (one for one in self._found.values() if self._is_at(one.span, offset))
        return max(found, key=lambda one: (one.span.start, -one.span.end), default=None)

    def key_at(self, offset: int) -> Site | None:
        keys = (site for site in (*self.sites, *self._in_notes) if site.index is None)
        return next(
            (site for site in keys if site.key and self._is_at(site.key.span, offset)), None
        )

    def file_at(self, offset: int) -> tuple[Scalar, Document] | None:
        """The base that is named at an offset."""
        site, document = self._value_at(offset), self.analysis.document
        if document and site and site.shape.role == "file" and isinstance(site.written, Scalar):
            with quietly():
                return site.written, self.analysis.loader.resolver.open_from(site.written, document)
        return None

    def _value_at(self, offset: int) -> Site | None:
        values = (site for site in self.sites if isinstance(site.written, Scalar))
        return next((s for s in values if s.written and self._is_at(s.written.span, offset)), None)

    def guess(self, text: str, offset: int) -> tuple[Location, Referent] | None:
        """A definition's name in a formula or an entry that could not be read."""
        start = max(0, offset - 200)
        words = re.compile(r"\w+").finditer(text, start, offset + 200)
        word = next((word for word in words if word.start() <= offset <= word.end()), None)
        named = self.known.named(name_key(word[0])) if word else None
        if not (word and named and self._is_unread(offset, word[0], word.start())):
            return None
        return Location(self.analysis.file, word.start(), word.end(), text), named

    def _is_unread(self, offset: int, word: str, start: int) -> bool:
        if not self.analysis.text.startswith(word, start):
            return True
        site = self._value_at(offset)
        node = site.written if site else None
        errors = (error._span for error in self.analysis.errors)
        return bool(node and any(span and node.span.holds(span) for span in errors))


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _blank_but_braces(found: re.Match[str]) -> str:
    return _OUTSIDE_BRACES.sub(_blank, found[0])
