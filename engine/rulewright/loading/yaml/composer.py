"""Composes YAML's events into nodes, keeping the place of every character."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from ruamel.yaml import events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import Reader, ReaderError

from rulewright.base.errors import Findings, RulesError
from rulewright.base.limits import Limits
from rulewright.base.names import suggest
from rulewright.base.offers import offering
from rulewright.base.spans import Source, Span
from rulewright.loading.yaml import errors
from rulewright.loading.yaml.emitter import is_unclosed
from rulewright.loading.yaml.errors import QUOTE_IT
from rulewright.loading.yaml.nodes import Broken, Items, Mapping, Node, Pair, Scalar
from rulewright.loading.yaml.parsing import parse
from rulewright.loading.yaml.size import require_few_nodes

_PROPERTIES = re.compile(r"(?:[&!]\S*\s*)*")
_ESCAPE = re.compile(r"\\(?:x\w\w|u[dD][89abAB]\w\w\\u\w{4}|u\w{4}|U\w{8}|[^\r\n])")
_LINE_JOIN = re.compile(r"\\\s*")
_THOUSANDS = re.compile(r"\d,0\d\d\b")
# A comment seldom starts like `#3` or `#ff0000`, one space after a text that is no formula.
_CUT_OFF = re.compile(r" (#(?:\d|[a-fA-F\d]{6}\b)[^\r\n]*)")
_FORMULA = re.compile(r'(?:[-+d]?\d[\d.d/]*(?: ?\S{1,3})?|yes|no|true|false)\Z|say "|.*[=<>_]')
_MOST_FAULTS = 1_000
_LONGEST_KEY = 1_024  # YAML's own limit

Observer = Callable[[Any, Node, int], None]
"""Called for each node once it is whole, with the event that starts it and its depth."""


def decode(data: bytes, name: str) -> Source:
    """The text of a file, in whichever encoding ruamel.yaml reads it."""
    try:
        encoding = str(Reader(data).encoding)
        return Source(name, data.decode(encoding).removeprefix("\ufeff"))
    except (ReaderError, UnicodeDecodeError):
        text = data.decode("utf-8", "replace").removeprefix("\ufeff")
        if "\ufffd" not in text and "\0" not in text:
            return Source(name, text)  # a stray control character, which reading will point at
        at = max(0, text.find("\ufffd"))
        span = Span(Source(name, text), at, at + 1)
        hint = "Save it again as plain text, and choose UTF-8 as the encoding."
        raise RulesError("encoding", "This file is not saved as UTF-8.", span, hint) from None


def compose(
    source: Source, limits: Limits, findings: Findings, observer: Observer = lambda *_: None
) -> Node:
    """Raises where the text is no YAML. Other errors go to `findings`, and leave `Broken`."""
    require_few_nodes(source, limits)
    recoverable = Findings()
    try:
        root = _read(source, limits, recoverable, observer)
    except RulesError as error:
        # Errors on the failing line, and a key left empty by it, only follow from this one.
        line = error.diagnostics[0].line or 0
        for found in recoverable.all():
            if (found.line or 0) < (line - 1 if found.code == "empty-value" else line):
                findings.add(RulesError._of([found]))
        raise
    findings.merge(recoverable)
    return root


def _read(source: Source, limits: Limits, findings: Findings, observer: Observer) -> Node:
    try:
        return _Composer(source, parse(source.text), limits, findings, observer).document()
    except MarkedYAMLError as error:
        raise errors.explain(error, source) from None
    except ReaderError as error:
        span = Span(source, error.position, error.position + 1)
        message = "This is an invisible control character, which YAML does not allow."
        raise RulesError("encoding", message, span, "Delete it.") from None
    except (AssertionError, ValueError, OverflowError):
        # ruamel.yaml's own reaction to `%YAML 1.9` and to an escape beyond Unicode.
        raise RulesError("yaml-syntax", "YAML cannot read this.", Span(source, 0, 1)) from None


class _Anchor(NamedTuple):
    node: Node
    size: int
    length: int
    height: int


@dataclass
class _Composer:
    source: Source
    stream: Iterator[Any]
    limits: Limits
    findings: Findings
    observe: Observer
    count: int = 0
    length: int = 0
    """Of all keys and values, with each alias counted as what it copies."""
    deepest: int = 0
    anchors: dict[str, _Anchor] = field(default_factory=dict)
    unused: dict[str, Span] = field(default_factory=dict)
    cut: list[Span] = field(default_factory=list)
    """Warnings wait for the end, so that only errors count towards `_MOST_FAULTS`."""

    def document(self) -> Node:
        root: Node | None = None
        for event in self.stream:
            if isinstance(event, events.DocumentStartEvent):
                node = self._node(next(self.stream), 0)
                if _is_empty(node):
                    continue
                if root is not None:
                    message = "A second document starts here, and a file holds only one."
                    raise RulesError("yaml-syntax", message, self._span(event), "Delete the `---`.")
                root = node
        if root is None:
            hint = None
            if self.source.text.lstrip().startswith(("#", ">")):
                hint = "YAML gives `#` and `>` a meaning. A value that starts so needs quotes."
            raise RulesError("empty-value", "There is nothing here.", Span(self.source, 0, 0), hint)
        if isinstance(root, Scalar) and (fence := errors.code_fence(self.source)):
            raise fence
        for name, span in self.unused.items():
            message = f"YAML reads `&{name}` as a label, and nothing refers to it."
            self.findings.warn("unused-anchor", message, span, "Delete it, or quote the value.")
        for span in self.cut:
            message = "YAML takes this for a comment, so the text ends before it."
            hint = f"{QUOTE_IT} If it is a comment, put a space after the `#`."
            self.findings.warn("cut-text", message, span, hint)
        return root

    def _span(self, event: Any) -> Span:
        return Span(self.source, event.start_mark.index, event.end_mark.index)

    def _count_nodes(self, size: int, depth: int, span: Span) -> None:
        self.count += size
        self.deepest = max(self.deepest, depth)
        if self.count > self.limits.yaml_nodes:
            raise self.limits._passed("yaml_nodes", span)
        if depth > self.limits.nesting:
            raise self.limits._passed("nesting", span)
        if self.findings.count > _MOST_FAULTS:
            message = "Reading stops here, after so many errors."
            raise RulesError("yaml-syntax", message, span, "Mend those above, and check again.")

    def _node(self, event: Any, depth: int) -> Node:
        span = self._span(event)
        if isinstance(event, events.AliasEvent):
            node = self._alias(event.anchor, span, depth)
            self.observe(event, node, depth)
            return node
        count, length, deepest = self.count, self.length, self.deepest
        self.deepest = 0
        self._count_nodes(1, depth, span)
        if isinstance(event, events.ScalarEvent):
            node = self._scalar(event, span)
        elif isinstance(event, events.SequenceStartEvent):
            node = self._items(event, span, depth)
        else:
            node = self._mapping(event, span, depth)
        self.observe(event, node, depth)
        if event.tag is not None:
            message = "YAML drops a `!` at the start of a value."
            hint = "Write `not` for the opposite of a flag. Put any other value in single quotes."
            hint = offering(hint, ["not" if event.tag == "!" else "not "])
            self.findings.error("yaml-tag", message, span._replace(end=span.start + 1), hint)
            node = Broken(span)
        if event.anchor is not None:
            size, height = self.count - count, self.deepest - depth
            self.anchors[event.anchor] = _Anchor(node, size, self.length - length, height)
            self.unused[event.anchor] = span._replace(end=span.start + 1 + len(event.anchor))
        self.deepest = max(deepest, self.deepest)
        return node

    def _alias(self, name: str, span: Span, depth: int) -> Node:
        anchor = self.anchors.get(name)
        if anchor is None:
            message = f"YAML reads `*{name}` as a copy of `&{name}`, and none stands before it."
            hint = suggest(name, self.anchors) or QUOTE_IT
            self.findings.error("yaml-alias", message, span, hint)
            return Broken(span)
        self.unused.pop(name, None)
        self._count_nodes(anchor.size, depth + anchor.height, span)
        self.length += anchor.length
        if self.length > self.limits.file_bytes:
            hint = "Each alias counts as the text that it copies. Use `like` or a rule instead."
            raise self.limits._passed("file_bytes", span, hint)
        return anchor.node

    def _scalar(self, event: Any, span: Span) -> Scalar:
        text, start, end = self.source.text, span.start, span.end
        if event.style == '"':
            event.value = _with_whole_characters(event.value, span)
        value: str = event.value
        self.length += len(value)
        if len(value) > self.limits.text_length:
            raise self.limits._passed("text_length", span)
        if (event.anchor or event.tag) and (properties := _PROPERTIES.match(text, start, end)):
            start = properties.end()
        if event.style in ("'", '"'):
            start, end = start + 1, end - 1
        elif event.style:
            start = min(end, start + len(text[start:end].splitlines()[0]))
            start = end - len(text[start:end].lstrip())
            end = start + len(text[start:end].rstrip())
        elif value:
            self._check_plain(value, span)
        span = Span(self.source, start, end)
        if text[start:end] == value:
            return Scalar(value, span)
        return Scalar(value, span, _offsets(value, span, escapes=event.style == '"'))

    def _check_plain(self, value: str, span: Span) -> None:
        if (cut := _CUT_OFF.match(self.source.text, span.end)) and not _FORMULA.match(value):
            self.cut.append(Span(self.source, *cut.span(1)))
        if value.isascii() or span.column > 2 * _LONGEST_KEY:
            return
        line_start = span.start - span.column + 1
        found = errors.NO_BREAK_SPACE.match(self.source.text, line_start, span.end)
        if found and found.start(1) >= span.start:
            raise errors.no_break_space(Span(self.source, *found.span(1)))

    def _items(self, start: Any, span: Span, depth: int) -> Node:
        items: list[Node] = []
        for event in self.stream:
            if isinstance(event, events.SequenceEndEvent):
                break
            item = self._node(event, depth + 1)
            if _is_empty(item):
                self.findings.error("empty-value", "This item of the list is empty.", item.span)
                item = Broken(item.span)
            items.append(item)
            if len(items) > self.limits.list_items:
                raise self.limits._passed("list_items", item.span)
        if not start.flow_style:
            return Items(items, _extended(span, items[-1]))
        span = span.through(self._span(event))
        for item, following in pairwise(items):
            if isinstance(item, Scalar) and self._was_split(item):
                self._split_at_comma(item.span.through(following.span))
                return Broken(span)
        return Items(items, span)

    def _was_split(self, item: Scalar) -> bool:
        if _is_quoted(item):
            return False
        return is_unclosed(item.text) or bool(_THOUSANDS.match(self.source.text, item.span.end - 1))

    def _split_at_comma(self, span: Span) -> None:
        # Between two aliases, the span may cover most of the file.
        if (
            span.end - span.start < _LONGEST_KEY
            and re.search(r"\d,\d", span.text)
            and "(" not in span.text
        ):
            message = f"A number cannot hold a comma, and YAML has split `{span.text}` there."
            hint = "Write a thousand as `1000`, and a half as `0.5`."
            self.findings.error("comma-in-number", message, span, hint)
        else:
            message = "YAML split this value at the comma."
            self.findings.error("yaml-comma", message, span, errors.quoting(span))

    def _mapping(self, start: Any, span: Span, depth: int) -> Node:
        result = Mapping(span)
        merged: list[Mapping] = []
        last: Pair | None = None
        alone: list[Scalar] = []
        for event in self.stream:
            if isinstance(event, events.MappingEndEvent):
                break
            name = self._node(event, depth + 1)
            value = self._node(next(self.stream), depth + 1)
            span = _extended(span, value)
            if not isinstance(name, Scalar) or _is_empty(name):
                if not isinstance(name, Broken):
                    self.findings.error("yaml-quote", "This cannot be a key.", name.span, QUOTE_IT)
                result.damaged = True
            elif name.text.count('"') % 2 and not _is_quoted(name):
                whole = _extended(name.span, value)
                self.findings.add(errors.colon_in_value(whole))
                result.damaged = True
            elif start.flow_style and _is_empty(value) and not self._has_colon(name):
                alone.append(name)
                result.damaged = True
                if last:
                    result.entries[last.name.key] = Pair(last.name, Broken(last.value.span))
            elif name.text == "<<":
                merged += self._merged(value)
            else:
                self._keys_alone(alone, last, name)
                last, alone = Pair(name, value), []
                self._add_entry(result, name, value)
        self._keys_alone(alone, last)
        # What `<<` brings in stands first, and gives way to what is written out.
        inherited = {key: entry for base in merged[::-1] for key, entry in base.entries.items()}
        result.entries = inherited | result.entries
        result.span = span.through(self._span(event)) if start.flow_style else span
        return Broken(result.span) if result.damaged and not result.entries else result

    def _after(self, name: Scalar) -> str:
        return self.source.text[name.span.end : name.span.end + 80]

    def _has_colon(self, name: Scalar) -> bool:
        return self._after(name).lstrip("'\" ").startswith(":")

    def _keys_alone(
        self, names: list[Scalar], last: Pair | None, following: Scalar | None = None
    ) -> None:
        if not names:
            return
        name = names[0]
        if space := errors.AFTER_COLON.search(name.text):
            self.findings.add(errors.no_break_space(name.at(*space.span(1))))
        elif ":" in name.text:
            hint = "Put a space after the colon."
            self.findings.error("empty-value", "This key has no value.", name.span, hint)
        elif following and (band := errors.split_band(names, following)):
            self.findings.add(band)
        elif last:
            self._split_at_comma(_extended(last.value.span, names[-1]))
        else:
            hint = f"Write `{name.text}: …`. If the braces are part of a text, quote the text."
            self.findings.error("empty-value", f"`{name.text}` has no value.", name.span, hint)

    def _merged(self, value: Node) -> list[Mapping]:
        bases = value.items if isinstance(value, Items) else [value]
        for base in bases:
            if not isinstance(base, Mapping | Broken):
                message = "`<<` takes keys with values, as in `<<: *base`."
                self.findings.error("wrong-shape", message, base.span)
        return [base for base in bases if isinstance(base, Mapping)]

    def _add_entry(self, result: Mapping, name: Scalar, value: Node) -> None:
        key = name.key
        if first := result.entries.get(key):
            message = f"`{name.text}` stands here twice."
            related = [("the first one", first.name.span)]
            hint = "Keep only one."
            if isinstance(first.value, Mapping) and isinstance(value, Mapping):
                hint = "Keep only one, and move what the other holds into it."
                # Both halves of a repeated section still define their names.
                both = Mapping(first.value.span, value.entries | first.value.entries)
                result.entries[key] = Pair(first.name, both)
            self.findings.error("repeated-key", message, name.span, hint, related)
            return
        if _is_empty(value):
            hint = "Give it a value, or delete it. What belongs to it must be indented under it."
            if self._after(name).lstrip(": ").startswith(("#", ">", "&")):
                hint = f"YAML gives the next character a meaning of its own. {QUOTE_IT}"
            self.findings.error("empty-value", f"`{name.text}` has no value.", name.span, hint)
            value = Broken(name.span)
        result.entries[key] = Pair(name, value)


def _with_whole_characters(value: str, span: Span) -> str:
    """JSON writes an emoji as two escapes."""
    try:
        return value.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeDecodeError:
        raise RulesError("encoding", "This escape is only half of a character.", span) from None


def _extended(span: Span, node: Node) -> Span:
    """The span, grown to the node's end. An alias's node lies elsewhere, and adds nothing."""
    return span._replace(end=max(span.end, node.span.end))


def _is_quoted(node: Scalar) -> bool:
    source, start, end = node.span
    return (
        start > 0 and source.text[start - 1] in "'\"" and source.text[end : end + 1] in ("'", '"')
    )


def _is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text and not _is_quoted(node)


def _offsets(value: str, span: Span, *, escapes: bool) -> list[int]:
    """Walk the value and the file side by side, across folded lines, quotes and escapes."""
    text, at, end = span.source.text, span.start, span.end
    offsets = []
    for char in value:
        while at < end and not char.isspace() and text[at] != char and text[at].isspace():
            at += 1
        offsets.append(min(at, end))
        if escapes and (escape := _ESCAPE.match(text, at, end)):
            at = escape.end()
        elif escapes and (join := _LINE_JOIN.match(text, at, end)):
            offsets[-1], at = join.end(), join.end() + 1
        elif char == "'" and text.startswith("''", at) and text[span.start - 1] == "'":
            at += 2
        elif at < end and (text[at] == char or text[at].isspace()):
            at += 1
    return offsets
