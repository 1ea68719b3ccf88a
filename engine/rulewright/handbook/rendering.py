"""Writes a handbook as HTML or as Markdown. Each template escapes whatever it is handed."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

import jinja2
from markupsafe import Markup, escape

from rulewright.base.names import printable
from rulewright.handbook.book import Handbook
from rulewright.handbook.opening import Section
from rulewright.handbook.page import Article, prose
from rulewright.values.dice import MOST_EXPLOSIONS

Format = Literal["html", "md"]

# What is markup anywhere in a line, and what would turn an address into a link.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&#~$@]|!(?=\[|$)|:(?=//|[\w+-]+:)|(?<=\bwww)\.", re.I)
_OPENS_A_BLOCK = re.compile(r"(\d+(?=[.)](?:\s|$))|(?=[-+=:]))(.*)", re.S)


class _Cited:
    """On paper, a name carries its section's number the first time that a part uses it."""

    def __init__(self) -> None:
        self.begin()

    def begin(self, opening: Sequence[Section] = ()) -> str:
        self.keys = {entry.article.key for section in opening for entry in section.entries}
        # The reference starts with these chapters, but the opening has to stand alone.
        self.known = () if opening else ("inputs", "state", "tracks")
        return ""

    def takes_number(self, article: Article) -> bool:
        is_new = article.key not in self.keys and article.chapter not in self.known
        self.keys.add(article.key)
        return is_new


def _lines(value: Any) -> list[str]:
    return [printable(line.replace("\t", " ")) for line in re.split(r"\r?\n", str(value))]


def _as_html(value: Any) -> Markup:
    return value if isinstance(value, Markup) else Markup("<br>").join(map(escape, _lines(value)))


def _as_markdown(value: Any) -> Markup:
    if isinstance(value, Markup):
        return value
    return Markup("<br>".join(_MARKDOWN.sub(r"\\\g<0>", line) for line in _lines(value)))


def _opening(value: Any) -> Markup:
    """Markdown that starts a line, where a dash, a number or an indent would start a block."""
    text = _as_markdown(value).strip()
    found = _OPENS_A_BLOCK.fullmatch(text)
    return Markup(f"{found[1]}\\{found[2]}") if found else text


def _code(text: str) -> Markup:
    """A bar would end a table's cell even between backticks."""
    if re.search(r"[|`\n]", text):
        return Markup("<code>{}</code>").format(_as_markdown(text))
    return Markup(f"`{printable(text)}`")


def anchor(key: str) -> Markup:
    """Letters and digits alone, and never the same for two keys."""
    return Markup(re.sub(r"[^a-z0-9]", lambda c: "-" if c[0] == "_" else f".{ord(c[0]):x}.", key))


@cache
def _template(form: Format) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("rulewright.handbook"),
        autoescape=True,
        finalize=_as_html if form == "html" else _as_markdown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"anchor": anchor, "prose": prose}
    environment.filters |= {"opening": _opening, "code": _code}
    return environment.get_template(f"handbook.{form}")


def render(book: Handbook, form: Format) -> str:
    return _template(form).render(book=book, cited=_Cited(), most_explosions=MOST_EXPLOSIONS)
