"""Writes a handbook as HTML or as Markdown. Each template escapes whatever it is handed."""

import re
from typing import Any, Literal

import jinja2
from markupsafe import Markup, escape

from rulewright.handbook.book import Handbook, title_of
from rulewright.values.dice import MOST_EXPLOSIONS
from rulewright.values.names import printable

Format = Literal["html", "md"]

# What is markup anywhere in a line, and what is markup only at its start.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&#~$!{}]|^[-+=:](?!\w)|(?<=\d)[.)](?= |$)")


def _lines(value: Any) -> list[str]:
    return [printable(line.replace("\t", " ")) for line in re.split(r"\r?\n", str(value))]


def _as_html(value: Any) -> Markup:
    return value if isinstance(value, Markup) else Markup("<br>").join(map(escape, _lines(value)))


def _as_markdown(value: Any) -> Markup:
    def escaped(found: re.Match[str]) -> str:
        is_harmless = found[0] in ".)" and not found.string[: found.start()].strip().isdigit()
        return found[0] if is_harmless else f"\\{found[0]}"

    if isinstance(value, Markup):
        return value
    return Markup("<br>".join(_MARKDOWN.sub(escaped, line) for line in _lines(value)))


def anchor(key: str) -> Markup:
    """Letters and digits alone, and never the same for two keys."""
    return Markup(re.sub(r"[^a-z0-9]", lambda c: "-" if c[0] == "_" else f".{ord(c[0]):x}.", key))


def render(book: Handbook, form: Format) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("rulewright.handbook"),
        autoescape=True,
        finalize=_as_html if form == "html" else _as_markdown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"anchor": anchor, "title_of": title_of}
    environment.globals |= {"book": book, "most_explosions": MOST_EXPLOSIONS}
    return environment.get_template(f"handbook.{form}").render()
