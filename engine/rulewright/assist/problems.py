"""What `check` says of a file, at its places in that file, and the fixes that its hints offer."""

from contextlib import suppress

from rulewright.assist.analysis import Analysis
from rulewright.assist.results import Edit, Fix, Location, Problem
from rulewright.base.diagnostics import Diagnostic
from rulewright.base.errors import Findings, RulewrightError
from rulewright.base.spans import Source, Span
from rulewright.loading.yaml.composer import compose
from rulewright.loading.yaml.nodes import Items, Mapping, Node, Scalar


def problems(analysis: Analysis) -> list[Problem]:
    found = []
    for diagnostic in analysis.diagnostics:
        span, message = diagnostic._span, diagnostic.message
        related = [(label, analysis.locate(other)) for label, other in diagnostic._related]
        at = analysis.locate(span) if span else Location(analysis.file, 0, 0, analysis.text)
        if span and at.file != analysis.file:
            related.insert(0, ("it stands here", at))
            at, message = _bases(analysis), f"{analysis.place(span)}: {message}"
        found.append(Problem(diagnostic, at, message, related))
    return found


def _bases(analysis: Analysis) -> Location:
    document = analysis.document
    node = document and document.root.get("rules" if document.is_scenario else "extends")
    return analysis.locate(node.span) if node else Location(analysis.file, 0, 0, analysis.text)


def fixes(analysis: Analysis, diagnostic: Diagnostic) -> list[Fix]:
    hint = diagnostic._offer
    if hint is None or not (span := hint.span or diagnostic._span):
        return []
    if analysis.locate(span).file != analysis.file:
        return []
    found = []
    for text in hint.replacements:
        title = f"Write `{text}`" if text.strip() else "Type spaces" if text else "Delete it"
        at, written = _as_yaml(analysis, span, text)
        found.append(Fix(title, Edit(analysis.locate(at), written)))
    return found


def _as_yaml(analysis: Analysis, span: Span, text: str) -> tuple[Span, str]:
    """A hint speaks of the formula, which the file may hold in quotes, or need to."""
    value = _scalar_around(analysis.document.root, span) if analysis.document else None
    if value is None or text.replace(" ", "").isidentifier():
        return span, text
    source, start, end = value.span
    quote = source.text[start - 1 : start]
    if quote in ("'", '"') and source.text[end : end + 1] == quote:
        escaped = text.replace("\\", "\\\\").replace('"', '\\"')
        return span, escaped if quote == '"' else text.replace("'", "''")
    whole = source.text[start : span.start] + text + source.text[span.end : end]
    quoted = "'" + whole.replace("'", "''") + "'"
    is_misread = whole.startswith('"') and span.start == start
    if is_misread or _faults(analysis, value.span, quoted) < _faults(analysis, span, text):
        return value.span, quoted
    return span, text


def _faults(analysis: Analysis, span: Span, text: str) -> float:
    """How many YAML has, with the text put in."""
    findings, whole = Findings(), span.source.text
    with suppress(RulewrightError):
        source = Source("", whole[: span.start] + text + whole[span.end :])
        compose(source, analysis.files.limits, findings)
        return findings.errors
    return float("inf")


def _scalar_around(node: Node, span: Span) -> Scalar | None:
    if isinstance(node, Scalar):
        return node if node.span.start <= span.start and span.end <= node.span.end else None
    parts = node.items if isinstance(node, Items) else []
    if isinstance(node, Mapping):
        parts = [part for pair in node for part in pair]
    return next(filter(None, (_scalar_around(part, span) for part in parts)), None)
