"""Says what a person did when YAML cannot read their file, in place of YAML's own words."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rulewright.base.errors import RulesError
from rulewright.base.names import counted
from rulewright.base.offers import offering
from rulewright.base.spans import Source, Span
from rulewright.base.text import Text
from rulewright.loading.shapes import RULESET

if TYPE_CHECKING:
    from ruamel.yaml.error import MarkedYAMLError

QUOTE_IT = "Put single quotes around the whole value."

_FENCE = re.compile(r"^[ ]*(```\w*|~~~\w*)", re.M)
_CONFLICT = re.compile(r"^<{7}(?= )", re.M)
NO_BREAK_SPACE = re.compile(
    r"^ *(?:- +){0,64}(?:-|[^\s:#'\"][^:#\r\n]*:)?([\u00a0\u202f\u3000]+)", re.M
)
AFTER_COLON = re.compile(r":([\u00a0\u202f\u3000]+)")
_KEY_AND_VALUE = re.compile(r"(?:- +)*(?:(?P<key>[^\s:#'\"\[{][^:#]*): +)?(?P<value>\S.*)")
_HAS_KEY = re.compile(r"(?:- +){0,64}[^\s:#][^:#]*:(?: |$)")
_DASHES = re.compile(r"(?:- +)*")
_COLON = re.compile(r":(?: |$)")
_NO_SPACE = re.compile(r"(?:- +){0,64}[\w .-]+:\S")
_CLOSED_EARLY = re.compile(r"""(?:"[^"]*"|'[^']*'|\[[^\[\]]*\]|\{[^{}]*\}) *[^\s#:]""")
_COLON_IN_ITEM = re.compile(r"""^ *- +([^\s"'#\[{][^"#:\r\n]*"[^"\r\n]*?: +[\[{].*?)\r?$""", re.M)
_KEY_AFTER_VALUE = re.compile(r"(\w+): +[^\s:,\"'][^:,\"']*?\s([a-z_]+)\Z")
_BRACKETS = re.compile(r"""(?<!\S)#.*|"[^"\n]{0,300}"|(?<!\w)'[^'\n]{0,300}'|[\[\]{}]""")
_BRACKET_IN_WORDS = re.compile(r'\w "[^"\[{]*([\[{])[^"]*"\Z')
_PROSE = RULESET.keys_holding("prose")
_LOOK_BACK = 300


def _quoted(value: Span) -> str:
    return "'" + _raw(value).replace("'", "''") + "'"


def quoting(value: Span) -> str:
    return offering(QUOTE_IT, [_quoted(value)])


def no_break_space(span: Span) -> RulesError:
    message = "This is a no-break space, which YAML does not count as a space."
    return RulesError(
        "yaml-space",
        message,
        span,
        offering("Delete it and type ordinary spaces.", [" " * (span.end - span.start)]),
    )


def code_fence(source: Source) -> RulesError | None:
    if found := _FENCE.search(source.text):
        message = "This is a Markdown code fence, which is no part of the rules."
        hint = "Delete this line, and the one that closes it."
        return RulesError("yaml-fence", message, Span(source, *found.span(1)), hint)
    return None


def colon_in_value(span: Span, hint: str | None = None) -> RulesError:
    message = "YAML takes a colon and a space inside a value for the start of another key."
    return RulesError("yaml-quote", message, span, hint or quoting(span))


def explain(error: "MarkedYAMLError", source: Source) -> RulesError:
    mark = error.problem_mark or error.context_mark
    at = min(mark.index, len(source.text))
    context = error.context_mark.index if error.context_mark else at
    problem = f"{error.context or ''} {error.problem or ''}"
    if fence := code_fence(source):
        return fence
    if conflict := _CONFLICT.search(source.text):
        message = "This marks a merge conflict that has not been resolved."
        hint = "Keep one side, and delete the other and the marks."
        return RulesError("yaml-syntax", message, Span(source, *conflict.span()), hint)
    if space := NO_BREAK_SPACE.search(source.text):
        return no_break_space(Span(source, *space.span(1)))
    if source.text[at : at + 1] == "\t":
        message = "This is a tab, and YAML needs spaces."
        hint = offering("Type spaces instead.", ["  "])
        return RulesError("yaml-tab", message, Span(source, at, at + 1), hint)
    # Its closing quote opens another, so YAML may stumble many lines further on.
    if (item := _COLON_IN_ITEM.search(source.text)) and item.start() <= at:
        return colon_in_value(Span(source, *item.span(1)))
    opened = Span(source, context, context + 1)
    if "quoted scalar" in problem:
        if "escape" in problem:
            message = "Inside double quotes, YAML gives a backslash a meaning."
            return RulesError("yaml-quote", message, Span(source, at - 1, at), "Use single quotes.")
        return _bracket_in_words(opened) or _open_quote(opened)
    if "flow" in problem:
        # Where a value is missing, YAML gives the place of that, and not of its bracket.
        if context == at and (starts := _open_brackets(source.text[:at])):
            opened = Span(source, starts[-1], starts[-1] + 1)
        return _inside_brackets(source, at, opened)
    if "simple key" in problem:
        at = context
    line = _content(source, source.locate(at)[0])
    return (
        _quote_from_above(line)
        or (_in_the_value(line, at) if at > line.start else None)
        or (_run_together(line) if "mapping values" in problem else None)
        or _whole_line(line)
    )


def _content(source: Source, number: int) -> Span:
    """A line without the spaces around it."""
    line, start = source.line(number), source.line_start(number)
    end = start + len(line.rstrip())
    return Span(source, end - len(line.strip()), end)


def _raw(span: Span) -> str:
    return span.source.text[span.start : span.end]


def _above(line: Span) -> Iterator[Span]:
    """The lines before this one that are neither blank nor comments, the nearest first."""
    for number in range(line.line - 1, 0, -1):
        other = _content(line.source, number)
        if _raw(other)[:1] not in ("", "#"):
            yield other


def _open_quote(quote: Span) -> RulesError:
    hint = f"Put another `{quote.text}` at the end of the value."
    return RulesError("yaml-syntax", "This quote is never closed.", quote, hint)


def _quote_from_above(line: Span) -> RulesError | None:
    """A quote that was left open, which YAML closed with one on this line."""
    for quote in (char for char in "\"'" if char in _raw(line)):
        other = next((above for above in _above(line) if quote in _raw(above)), None)
        parts = other and _KEY_AND_VALUE.match(_raw(other))
        if other and parts and parts["value"].rfind(quote) == 0:
            start = other.start + parts.start("value")
            return _open_quote(Span(line.source, start, start + 1))
    return None


def _bracket_in_words(quote: Span) -> RulesError | None:
    """In `[say "a {b}"]` YAML ends the value at `{`, so the closing quote opens another."""
    start = quote.source.line_start(quote.line)
    found = _BRACKET_IN_WORDS.search(
        quote.source.text, max(start, quote.end - _LOOK_BACK), quote.end
    )
    return _cannot_hold(Span(quote.source, *found.span(1)), QUOTE_IT) if found else None


def _cannot_hold(sign: Span, hint: str) -> RulesError:
    message = f"Inside YAML's brackets, a value cannot hold `{sign.text}` in this way."
    return RulesError("yaml-quote", message, sign, hint)


def _open_brackets(text: str) -> list[int]:
    """The offsets of those that are open at its end."""
    starts: list[int] = []
    for found in _BRACKETS.finditer(text):
        if found[0] in "[{":
            starts.append(found.start())
        elif found[0] in "]}":
            del starts[-1:]
    return starts


def _inside_brackets(source: Source, at: int, opened: Span) -> RulesError:
    here, opener = Span(source, at, at + 1), opened.text
    closer = "]" if opener == "[" else "}"
    on_one_line = here.line == opened.line and at < len(source.text.rstrip())
    if not on_one_line and opened.start in _open_brackets(source.text):
        hint = f"Put a `{closer}` after the last thing that belongs in it."
        return RulesError("yaml-syntax", "This bracket is never closed.", opened, hint)
    run_on = _KEY_AFTER_VALUE.search(source.text, max(opened.start, at - _LOOK_BACK), at)
    if here.text == ":" and run_on and (run_on[1] not in _PROSE or "\n" in run_on[0]):
        message = f"A comma is missing before `{run_on[2]}`."
        hint = "Between brackets, put a comma after each value but the last."
        return RulesError("yaml-comma", message, Span(source, *run_on.span(2)), hint)
    if on_one_line:
        return _cannot_hold(here, f"{QUOTE_IT} Or is a comma missing?")
    message = "This bracket is never closed, or a comma is missing inside it."
    return RulesError("yaml-syntax", message, opened)


def _in_the_value(line: Span, at: int) -> RulesError | None:
    text = _raw(line)
    parts = _KEY_AND_VALUE.match(text)
    if parts is None:
        return None
    key, value = parts["key"] or "", parts["value"]
    span = line._replace(start=line.start + parts.start("value"))
    if value[0] in ">|@%`*&,?" or value.startswith("- "):
        return _special_start(span)
    read = line.source.text[span.start : at].rstrip()
    if _CLOSED_EARLY.match(value) or read[:1] + read[-1:] in ("[]", "{}", '""'):
        if key.count('"') % 2:
            return colon_in_value(line._replace(start=line.start + parts.start("key")))
        opener = "quote" if value[0] in "\"'" else "bracket"
        message = f"This value starts with a {opener}, so YAML ends it at the closing one."
        hint = "Inside it, write `'` as `''`." if value[0] == "'" else quoting(span)
        return RulesError("yaml-quote", message, span, hint)
    if not _COLON.search(value):
        return None
    if key.lower() not in _PROSE and re.match(r"[\w .-]+: ", value):
        hint = f"Write `{{{value[:80]}}}`. If it is a text, quote it instead."
        return colon_in_value(span, offering(hint, [f"{{{value}}}", _quoted(span)]))
    return colon_in_value(span)


def split_band(alone: Sequence[Text], key: Text) -> RulesError | None:
    """For `{1, 6: x}`. After `1,` in `{a: 1,500, 6: x}` it is a number that is split."""
    span = alone[0].span.through(key.span)
    is_in_number = re.fullmatch(r"\d,", span.source.text[max(0, span.start - 2) : span.start])
    if is_in_number or not all(
        re.fullmatch(r"\d[\d+ –-]{0,20}", one.text) for one in (*alone, key)
    ):
        return None
    message = "Inside YAML's braces, a comma splits this band."
    return RulesError("yaml-comma", message, span, quoting(span))


def _special_start(span: Span) -> RulesError:
    value, hint = _raw(span), quoting(span)
    if band := re.match(r">(=?) *([-+]?\d[^:]{0,30}):", value):
        hint = f"For a table's row, write `{'from' if band[1] else 'above'} {band[2]}`."
    elif re.match(r"- +\d", value):
        hint = "If it is a minus, take away the space after it."
    elif re.match(r">=? *[-+\w]", value):
        hint = f"{QUOTE_IT} A comparison also needs its left side, as in `roll {value[:40]}`."
    message = f"YAML gives `{value[0]}` a meaning at the start of a value."
    return RulesError("yaml-quote", message, span, hint)


def _run_together(line: Span) -> RulesError | None:
    """YAML took this line for more of a value that began above, and then met a colon."""
    first = None
    for other in _above(line):
        text = _raw(other)
        if not (_HAS_KEY.match(text) or text.startswith("- ")):
            first = other
            continue
        parts = _KEY_AND_VALUE.match(text)
        is_prose = ((parts and parts["key"]) or text).rstrip(":").lower() in _PROSE
        if is_prose and other.column < line.column and not re.match(r"[a-z_]+:", _raw(line)):
            return colon_in_value(line, "Put `>` after the key, and the whole text under it.")
        break
    return _not_an_entry(first) if first else None


def _whole_line(line: Span) -> RulesError:
    text = _raw(line)
    if text[:1] in tuple(">|@%`"):
        return _special_start(line)
    if text and not _HAS_KEY.match(text) and not text.startswith("- "):
        return _not_an_entry(line)
    indent, levels = line.column - 1, _open_levels(line)
    fewer = max((level for level in levels if level < indent), default=None)
    more = min((level for level in levels if level > indent), default=None)
    hint = "Line it up with its neighbours. Whatever belongs to a key is indented further than it."
    if indent not in levels and (fits := [level for level in (fewer, more) if level is not None]):
        amounts = " or ".join(counted(level, "space") if level else "no spaces" for level in fits)
        hint = f"It starts with {counted(indent, 'space')}. Give it {amounts}."
    message = "This line is not indented like the lines it belongs with."
    return RulesError("yaml-indent", message, line, hint)


def _open_levels(line: Span) -> list[int]:
    """How far a line in this place could be indented, to line up with one above it."""
    levels: list[int] = []
    is_key = not _raw(line).startswith("- ")
    for other in _above(line):
        text, indent = _raw(other), other.column - 1
        dashes = _DASHES.match(text)
        inner = indent + dashes.end() if dashes and _HAS_KEY.match(text) else indent
        # A key cannot line up with a dash.
        for level in (inner,) if is_key and inner > indent else (inner, indent):
            if not levels or level < levels[-1]:
                levels.append(level)
    return levels


def how_to_write_entry(text: str) -> str:
    """The hint for a line that was meant as `name: value`."""
    text = " ".join(text.split())
    if text.startswith(("//", "/*", ";", "--", "<!")):
        return "A comment starts with `#`."
    if "\uff1a" in text:
        return "Type a plain `:` and a space in place of the wide colon."
    if _NO_SPACE.match(text):
        return "Put a space after the colon."
    if text.startswith("-"):
        return "Put a space after the `-`."
    if "=" in text:
        return "Write `name: value`, with a colon in place of the `=`."
    return "Put a colon and a space after the name, or start the line with `#` for a comment."


def _not_an_entry(line: Span) -> RulesError:
    message = "This line is neither `name: value` nor an item of a list."
    return RulesError("yaml-syntax", message, line, how_to_write_entry(_raw(line)))
