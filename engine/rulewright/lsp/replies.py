"""The results of `rulewright.assist` as the protocol's messages."""

import re
from collections import defaultdict
from collections.abc import Sequence

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Item
from lsprotocol.types import SymbolKind as Symbol

from rulewright.assist import Completions, Edit, Heading, Hover, Kind, Option, Problem
from rulewright.lsp.documents import Documents

_KINDS: dict[Kind, tuple[Item, Symbol]] = {
    "key": (Item.Property, Symbol.Key),
    "file": (Item.File, Symbol.File),
    "type": (Item.TypeParameter, Symbol.TypeParameter),
    "unit": (Item.Unit, Symbol.Number),
    "value": (Item.Variable, Symbol.Variable),
    "rule": (Item.Value, Symbol.Function),
    "table": (Item.Struct, Symbol.Struct),
    "column": (Item.Field, Symbol.Field),
    "word": (Item.EnumMember, Symbol.EnumMember),
    "local": (Item.Variable, Symbol.Variable),
    "function": (Item.Function, Symbol.Function),
    "action": (Item.Method, Symbol.Method),
    "trigger": (Item.Event, Symbol.Event),
    "keyword": (Item.Keyword, Symbol.Key),
}
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
# What could start a link, a picture, a tag, emphasis, a heading or a list.
_MARKUP = re.compile(r"[\\`*_\[\]<&~|!]|\A[#>+=-]|(?<=\d)[.)](?= |\Z)|(?<=\w):(?=//)")
_CODE = re.compile(r"(?<!`)(`[^`]+`)(?!`)")


def diagnostic(documents: Documents, problem: Problem) -> types.Diagnostic:
    found = problem.diagnostic
    related = [
        types.DiagnosticRelatedInformation(documents.location(at), label)
        for label, at in problem.related
    ]
    return types.Diagnostic(
        range=documents.range(problem.at),
        message=f"{problem.message}\n{found.hint}" if found.hint else problem.message,
        severity=_SEVERITIES[found.severity],
        code=found.code,
        source="rulewright",
        related_information=related or None,
    )


def label(option: Option) -> str:
    return option.label + option.suffix.rstrip()


def completions(found: Completions, replaced: types.Range) -> list[types.CompletionItem]:
    return [
        types.CompletionItem(
            label=label(option),
            kind=_KINDS[option.kind][0],
            detail=option.detail or None,
            sort_text=f"{number:05}",
            text_edit=types.TextEdit(replaced, option.label + option.suffix),
        )
        for number, option in enumerate(found.options)
    ]


def hover(found: Hover, as_markdown: bool) -> types.MarkupContent:
    code = f"{found.title}\n{found.written}".strip()
    if not as_markdown:
        return types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join([code, *found.notes]))
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    parts = [f"{fence}yaml\n{code}\n{fence}", *map(_escaped, found.notes)]
    return types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(parts))


def _escaped(note: str) -> str:
    """A ruleset's words stay words. Only its backticks are kept as markup."""
    pieces = _CODE.split(" ".join(note.split()))
    return "".join(
        piece if n % 2 else _MARKUP.sub(r"\\\g<0>", piece) for n, piece in enumerate(pieces)
    )


def symbol(documents: Documents, heading: Heading) -> types.DocumentSymbol:
    return types.DocumentSymbol(
        name=heading.name,
        kind=_KINDS[heading.kind][1],
        range=documents.range(heading.whole),
        selection_range=documents.range(heading.at),
        detail=heading.detail or None,
        children=[symbol(documents, child) for child in heading.children],
    )


def flat_symbols(
    documents: Documents, headings: Sequence[Heading], within: str | None = None
) -> list[types.SymbolInformation]:
    """For a client that takes no tree."""
    found = []
    for one in headings:
        place, kind = documents.location(one.whole), _KINDS[one.kind][1]
        found.append(
            types.SymbolInformation(location=place, name=one.name, kind=kind, container_name=within)
        )
        found += flat_symbols(documents, one.children, one.name)
    return found


def workspace_edit(documents: Documents, edits: Sequence[Edit]) -> types.WorkspaceEdit:
    changes: dict[str, list[types.TextEdit]] = defaultdict(list)
    for at, text in edits:
        changes[documents.uri(at.file)].append(types.TextEdit(documents.range(at), text))
    return types.WorkspaceEdit(changes=dict(changes))
