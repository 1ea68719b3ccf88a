"""Turns a cell's Markdown or HTML into plain words, rolls and links."""

import html
import re
from html.parser import HTMLParser
from itertools import groupby
from typing import Literal

from markdown_it import MarkdownIt

from rulewright.base.spans import LINE_END
from rulewright.sheets.grid import Link, Part
from rulewright.sheets.marks import MARK, read_mark

Markup = Literal["markdown", "html", "plain"]

NO_WORDS = '[[as typed: ""]]'
"""An empty text, where an empty cell would be taken for an oversight."""
_BREAKS = "p|br|div|li|ul|ol|tr|td|th|table|tbody|thead|h[1-6]|hr|blockquote|section|pre"
_STYLES = "a|b|i|u|s|em|strong|span|sup|sub|code|small|font|mark|del|img|abbr|script|style"
# Any other word in angle brackets, such as `<name>`, is the GM's own.
_TAG = re.compile(rf"</?(?:{_BREAKS}|{_STYLES})(?:\s+[\w-]+=[^<>]*+)?\s*/?>", re.I)
_SURE_MARKUP = re.compile(
    rf"</(?:{_BREAKS}|{_STYLES})>|<br ?/?>|(?<![\w*])\*\*[^\s*][^*]*+(?<!\s)\*\*"
    r"|\[[^\[\]]+\]\((?:https?://[^()\s]*|[^()\s]*\.md[^()\s]*)\)",
    re.I,
)
_HELD = re.compile("\ue000(\\d+)\ue000")
# A product is no emphasis, and the character that marks what is held must itself be held.
_TO_HOLD = re.compile(rf"{MARK.pattern}|(?P<same>\ue000|(?<=\d)\*(?=\d))", re.VERBOSE)
_INLINE = MarkdownIt("commonmark").enable("strikethrough")
_AS_A_FORMULA = re.compile(
    r"'*(?:[=+\-@＝＋－＠]|[.,]?\d[\d\s.,/:%eE+-]*\Z|(?:true|false)\Z)", re.I
)


def guarded(text: str) -> str:
    """With an apostrophe where a spreadsheet would make a formula, a number or a date of it."""
    return f"'{text}" if _AS_A_FORMULA.match(text) else text


def read_text(text: str, markup: Markup) -> tuple[Part, ...]:
    """Plain text has markup only where that is unmistakable."""
    text = LINE_END.sub("\n", text).replace("\u00a0", " ").strip()
    if text == NO_WORDS:
        return ("",)
    if markup == "plain" and text.startswith("'") and _AS_A_FORMULA.match(text):
        text = text[1:]
    held: list[list[Part]] = []

    def hold(parts: list[Part]) -> str:
        held.append(parts)
        return f"\ue000{len(held) - 1}\ue000"

    def released(text: str) -> list[Part]:
        pieces = enumerate(_HELD.split(text))
        found = (
            held[int(piece)] if n % 2 and int(piece) < len(held) else [piece] for n, piece in pieces
        )
        return [part for parts in found for part in parts]

    text = _TO_HOLD.sub(lambda found: hold([found[0]] if found["same"] else read_mark(found)), text)
    if markup == "html":
        pieces = _from_html(text)
    elif markup == "markdown" or _SURE_MARKUP.search(text):
        pieces = _from_html(_as_html(text))
    else:
        pieces = [text]
    parts: list[Part] = []
    for piece in pieces:
        if isinstance(piece, Link):
            label = (part if isinstance(part, str) else part.text for part in released(piece.text))
            parts.append(piece._replace(text="".join(label)))
        else:
            parts += released(piece)
    return joined(parts)


def joined(parts: list[Part]) -> tuple[Part, ...]:
    """With neighbouring words as one text, and none that is empty."""
    found: list[Part] = []
    for is_text, run in groupby(parts, lambda part: isinstance(part, str)):
        same = [*run]
        found += ["".join(map(str, same))] if is_text else same
    return tuple(part for part in found if part != "")


def _as_html(markdown: str) -> str:
    if not re.search(r"[*_`\[<&\\~]", markdown):
        return markdown
    found = []
    for token in _INLINE.parseInline(markdown)[0].children or ():
        if token.type == "link_open":
            found.append(f'<a href="{html.escape(str(token.attrs["href"]))}">')
        elif token.type == "link_close":
            found.append("</a>")
        elif token.type in ("softbreak", "hardbreak"):
            found.append(" ")
        else:
            found.append(
                token.content if token.type == "html_inline" else html.escape(token.content)
            )
    return "".join(found)


def _from_html(text: str) -> list[str | Link]:
    parser = _Words()
    text = re.sub(r"<!--[^<>]*-->", "", text)
    parser.feed(re.sub("<", lambda at: "<" if _TAG.match(text, at.start()) else "&lt;", text))
    parser.close()
    pieces = [
        re.sub(r"\s+", " ", piece) if isinstance(piece, str) else piece for piece in parser.pieces
    ]
    if isinstance(pieces[0], str):
        pieces[0] = pieces[0].lstrip()
    if isinstance(pieces[-1], str):
        pieces[-1] = pieces[-1].rstrip()
    return pieces


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._runs: list[tuple[str | None, list[str]]] = [(None, [])]
        self._is_hidden = False

    @property
    def pieces(self) -> list[str | Link]:
        runs = ((target, "".join(words)) for target, words in self._runs)
        return [
            text if target is None else Link(" ".join(text.split()), target)
            for target, text in runs
        ]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_hidden = tag in ("script", "style")
        if tag == "a":
            self._runs.append((dict(attrs).get("data-uuid") or dict(attrs).get("href") or "", []))
        elif re.fullmatch(_BREAKS, tag):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        if tag == "a":
            self._runs.append((None, []))
        elif re.fullmatch(_BREAKS, tag):
            self.handle_data(" ")

    def handle_data(self, data: str) -> None:
        if not self._is_hidden:
            self._runs[-1][1].append(data)
