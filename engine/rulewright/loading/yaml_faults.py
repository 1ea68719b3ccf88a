"""Says what a person did when YAML cannot read their file, in place of YAML's own words."""

import re

from ruamel.yaml.error import MarkedYAMLError

from rulewright.values.errors import RulesError
from rulewright.values.spans import Source, Span

QUOTE_IT = "Put single quotes around the whole value."

_FENCE = re.compile(r"^[ ]*(```\w*|~~~\w*)", re.M)
NO_BREAK_SPACE = re.compile(r"^ *(?:- +)*(?:-|[^\s:#'\"][^:#\r\n]*:)?([\u00a0\u202f\u3000]+)", re.M)
_KEY_AND_VALUE = re.compile(r" *(?:- +)*(?:[^\s:#'\"\[{][^:#]*: +)?(?P<value>\S.*?)\s*$")
_HAS_KEY = re.compile(r" *(?:- +)*[^\s:#][^:#]*:(?: |$)")
_COLON = re.compile(r":(?: |$)")
_NO_SPACE = re.compile(r" *(?:- +)*[\w .-]+(:)\S")
_CLOSED_EARLY = re.compile(r"""(?:"[^"]*"|'[^']*'|\[[^\[\]]*\]|\{[^{}]*\}) *[^\s#:]""")


def no_break_space(span: Span) -> RulesError:
    message = "This is a no-break space, which YAML does not count as a space."
    return RulesError("yaml-space", message, span, "Delete it and type ordinary spaces.")


def code_fence(source: Source) -> RulesError | None:
    if found := _FENCE.search(source.text):
        message = "This is a Markdown code fence, which is no part of the rules."
        hint = "Delete this line, and the one that closes it."
        return RulesError("yaml-fence", message, Span(source, *found.span(1)), hint)
    return None


def explain(error: MarkedYAMLError, source: Source) -> RulesError:
    mark = error.problem_mark or error.context_mark
    at = min(mark.index, len(source.text))
    context = error.context_mark.index if error.context_mark else at
    problem = f"{error.context or ''} {error.problem or ''}"
    if fence := code_fence(source):
        return fence
    if space := NO_BREAK_SPACE.search(source.text):
        return no_break_space(Span(source, *space.span(1)))
    if source.text[at : at + 1] == "\t":
        message = "This is a tab, and YAML needs spaces."
        return RulesError("yaml-tab", message, Span(source, at, at + 1), "Type spaces instead.")
    opened = Span(source, context, context + 1)
    if "quoted scalar" in problem:
        if "escape" in problem:
            message = "Inside double quotes, YAML gives a backslash a meaning."
            return RulesError("yaml-quote", message, Span(source, at - 1, at), "Use single quotes.")
        return RulesError("yaml-syntax", "This quote is never closed.", opened)
    if "flow" in problem:
        return _inside_brackets(source, at, opened)
    if "simple key" in problem:
        at = context
    return _on_the_line(source, at, problem)


def _inside_brackets(source: Source, at: int, opened: Span) -> RulesError:
    here = Span(source, at, at + 1)
    if here.line == opened.line and at < len(source.text.rstrip()):
        message = f"Inside YAML's brackets, a value cannot hold `{here.text}` in this way."
        return RulesError("yaml-quote", message, here, f"{QUOTE_IT} Or is a comma missing?")
    message = "This bracket is never closed, or a comma is missing inside it."
    return RulesError("yaml-syntax", message, opened)


def _on_the_line(source: Source, at: int, problem: str) -> RulesError:
    number, column = source.locate(at)
    line, line_start = source.line(number), at - column + 1
    indent = len(line) - len(line.lstrip())
    whole = Span(source, line_start + indent, line_start + len(line.rstrip()))
    parts = _KEY_AND_VALUE.match(line)
    if parts and column - 1 > indent:
        value = parts["value"]
        span = Span(source, line_start + parts.start("value"), line_start + parts.end("value"))
        if value[0] in ">|@%`*&,?" or value.startswith("- "):
            message = f"YAML gives `{value[0]}` a meaning at the start of a value."
            return RulesError("yaml-quote", message, span, QUOTE_IT)
        if _CLOSED_EARLY.match(value):
            opener = "quote" if value[0] in "\"'" else "bracket"
            message = f"This value starts with a {opener}, so YAML ends it at the closing one."
            if ":" in line[: parts.start("value")] and line[: parts.start("value")].count('"') % 2:
                return colon_in_value(
                    whole._replace(start=whole.start + 2 * line.lstrip().startswith("-"))
                )
            if value[0] == "'":
                return RulesError("yaml-quote", message, span, "Inside it, write `'` as `''`.")
            return RulesError("yaml-quote", message, span, QUOTE_IT)
        if _COLON.search(value):
            return colon_in_value(span)
    if "mapping values" in problem and (above := _line_above(source, number)):
        # The line above had no colon of its own, so YAML ran it into this one.
        text = source.line(above.line)
        if not _HAS_KEY.match(text) and not text.lstrip().startswith("- "):
            return _not_an_entry(above, text)
    if not _HAS_KEY.match(line) and not line.lstrip().startswith("- ") and line.strip():
        return _not_an_entry(whole, line)
    message = "This line is not indented like the lines it belongs with."
    hint = "Line it up with its neighbours. Whatever belongs to a key is indented further than it."
    return RulesError("yaml-indent", message, whole, hint)


def _line_above(source: Source, number: int) -> Span | None:
    for above in range(number - 1, 0, -1):
        line = source.line(above)
        if line.strip() and not line.lstrip().startswith("#"):
            start = source.line_start(above)
            return Span(source, start + len(line) - len(line.lstrip()), start + len(line.rstrip()))
    return None


def colon_in_value(span: Span) -> RulesError:
    message = "YAML takes a colon and a space inside a value for the start of another key."
    return RulesError("yaml-quote", message, span, QUOTE_IT)


def _not_an_entry(span: Span, line: str) -> RulesError:
    hint = "Write it as `name: value`, or start it with `#` to make it a comment."
    if _NO_SPACE.match(line):
        hint = "Put a space after the colon."
    elif line.lstrip().startswith("-"):
        hint = "Put a space after the `-`."
    elif "=" in line:
        hint = "Write `name: value`, with a colon in place of the `=`."
    return RulesError("yaml-syntax", "YAML cannot read this line.", span, hint)
