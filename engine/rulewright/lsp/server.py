"""Answers an editor on standard input and output."""

import asyncio
import gc
import logging
from collections.abc import Callable
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

import rulewright
from rulewright.assist import Option
from rulewright.lsp import replies
from rulewright.lsp.documents import Document, Documents

_Handler = TypeVar("_Handler", bound=Callable[..., Any])

_BEFORE_CHECKING = 0.015
"""Seconds. A completion is sent along with its edit, and is answered before the edit is checked."""
_BEFORE_PREPARING = 0.1
_FEATURES: list[tuple[str, Any, Callable[..., Any]]] = []


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls would misplace an edit below a form feed or a line separator.
        super().__init__("rulewright", rulewright.__version__, types.TextDocumentSyncKind.Full)
        self.documents = Documents()
        self.rules = self.documents.workspace
        self.offered: dict[str, Option] = {}
        """The last completion's options, by label."""
        self._published: dict[str, tuple[int, list[types.Diagnostic]]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._edited: str | None = None
        for method, options, handler in _FEATURES:
            self.feature(method, options)(_guarded(self, handler))

    def can(self, capability: str) -> Any:
        found: Any = self.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    def changed(self, uri: str | None = None) -> None:
        self._edited = uri or self._edited
        self._later(_BEFORE_CHECKING, self._check_one)

    def _later(self, seconds: float, job: Callable[[], None]) -> None:
        def run() -> None:
            try:
                job()
            except Exception as error:
                self.report_server_error(error, JsonRpcException)

        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, run)

    def _check_one(self) -> None:
        """The edited file first, and one at a time, so that requests are answered in between."""
        documents = self.documents.open.values()
        for uri in [uri for uri in self._published if not self.documents.ours(uri)]:
            del self._published[uri]
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        for document in sorted(documents, key=lambda one: one.uri != self._edited):
            if document.is_ours and self._publish(document):
                return self._later(_BEFORE_CHECKING, self._check_one)
        return self._later(_BEFORE_PREPARING, self._prepare)

    def _publish(self, document: Document) -> bool:
        """Whether there was anything to do."""
        was_checked = self.rules.is_checked(document.file)
        found = [
            replies.diagnostic(self.documents, one) for one in self.rules.problems(document.file)
        ]
        if was_checked and self._published.get(document.uri) == (document.version, found):
            return False
        self._published[document.uri] = document.version, found
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, found, document.version)
        )
        return True

    def _prepare(self) -> None:
        if document := self.documents.ours(self._edited or ""):
            self.rules.prepare(document.file)
        # A collection takes about as long as a check, and would otherwise fall in the next one.
        if gc.get_count()[0] > gc.get_threshold()[0] // 2:
            gc.collect()

    def at(self, params: Any) -> tuple[str, int] | None:
        """The file and the offset that a request is about, if the file is ours."""
        if not (document := self.documents.ours(params.text_document.uri)):
            return None
        return document.file, self.documents.positions(document).offset(params.position)

    def report_server_error(self, error: Exception, source: Any) -> None:
        message = f"Rulewright could not do that: {type(error).__name__}: {error}"
        if not isinstance(error, JsonRpcException):
            self.window_log_message(types.LogMessageParams(types.MessageType.Error, message))


def _guarded(server: Server, handler: Callable[..., Any]) -> Callable[[Any], Any]:
    """A refusal goes back as its message. pygls would send a traceback."""

    def answer(params: Any) -> Any:
        try:
            return handler(server, params)
        except rulewright.RulewrightError as error:
            message = f"{error.message} {error.hint or ''}".strip()
        except Exception as error:
            server.report_server_error(error, JsonRpcException)
            message = f"Rulewright could not do that: {error}"
        raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value)

    return answer


def _on(method: str, options: Any = None) -> Callable[[_Handler], _Handler]:
    def register(handler: _Handler) -> _Handler:
        _FEATURES.append((method, options, handler))
        return handler

    return register


@_on(types.INITIALIZED)
def _initialized(server: Server, _: types.InitializedParams) -> None:
    encoding = server.workspace.position_encoding or "utf-16"
    server.documents.encoding = types.PositionEncodingKind(encoding).value
    server.documents.folder = server.workspace.root_path or ""
    if server.can("workspace.did_change_watched_files.dynamic_registration"):
        watched = {"watchers": [{"globPattern": "**/*.{yaml,yml}"}]}
        watch = types.Registration("yaml", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watched)
        server.client_register_capability(types.RegistrationParams([watch]))


@_on(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    server.documents.update(document.uri, document.text, document.version)
    server.changed(document.uri)


@_on(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    document = params.text_document
    for change in params.content_changes[-1:]:
        server.documents.update(document.uri, change.text, document.version)
    server.changed(document.uri)


@_on(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    server.documents.close(params.text_document.uri)
    server.changed()


@_on(types.TEXT_DOCUMENT_DID_SAVE)
@_on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(server: Server, _: object) -> None:
    server.changed()


@_on(
    types.TEXT_DOCUMENT_COMPLETION,
    types.CompletionOptions(trigger_characters=[".", "/", "{"], resolve_provider=True),
)
def _complete(server: Server, params: types.CompletionParams) -> list[types.CompletionItem] | None:
    if not (at := server.at(params)):
        return None
    found = server.rules.complete(*at)
    server.offered = {replies.label(option): option for option in found.options}
    positions = server.documents.positions(server.documents.open[params.text_document.uri])
    return replies.completions(found, positions.range(found.start, at[1]))


@_on(types.COMPLETION_ITEM_RESOLVE)
def _describe(server: Server, item: types.CompletionItem) -> types.CompletionItem:
    if option := server.offered.get(item.label):
        item.documentation = option.about or None
    return item


@_on(types.TEXT_DOCUMENT_HOVER)
def _hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    if not ((at := server.at(params)) and (found := server.rules.hover(*at))):
        return None
    formats = server.can("text_document.hover.content_format") or ()
    contents = replies.hover(found, types.MarkupKind.Markdown in formats)
    return types.Hover(contents, server.documents.range(found.at))


@_on(types.TEXT_DOCUMENT_DEFINITION)
def _definition(server: Server, params: types.DefinitionParams) -> types.Location | None:
    found = server.rules.definition(*at) if (at := server.at(params)) else None
    return server.documents.location(found) if found else None


@_on(types.TEXT_DOCUMENT_REFERENCES)
def _references(server: Server, params: types.ReferenceParams) -> list[types.Location] | None:
    if not (at := _in_workspace(server, params)):
        return None
    left_out = None if params.context.include_declaration else server.rules.definition(*at)
    return [
        server.documents.location(one) for one in server.rules.references(*at) if one != left_out
    ]


def _in_workspace(server: Server, params: Any) -> tuple[str, int] | None:
    roots = [*server.workspace.folders] or [server.workspace.root_uri or ""]
    server.rules.roots = [*filter(None, map(to_fs_path, roots))]
    return server.at(params)


@_on(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(
    server: Server, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation] | None:
    if not (document := server.documents.ours(params.text_document.uri)):
        return None
    headings = server.rules.outline(document.file)
    if server.can("text_document.document_symbol.hierarchical_document_symbol_support"):
        return [replies.symbol(server.documents, heading) for heading in headings]
    return replies.flat_symbols(server.documents, headings)


@_on(
    types.TEXT_DOCUMENT_CODE_ACTION,
    types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix]),
)
def _fixes(server: Server, params: types.CodeActionParams) -> list[types.CodeAction] | None:
    documents, only = server.documents, params.context.only
    document = documents.ours(params.text_document.uri)
    if document is None or (only and types.CodeActionKind.QuickFix not in only):
        return None
    actions = []
    for problem in server.rules.problems(document.file):
        # By lines, as the cursor is seldom right on the fault.
        place = documents.range(problem.at)
        if place.start.line <= params.range.end.line and params.range.start.line <= place.end.line:
            fixes = server.rules.fixes(problem)
            actions += [
                types.CodeAction(
                    title=fix.title,
                    kind=types.CodeActionKind.QuickFix,
                    diagnostics=[replies.diagnostic(documents, problem)],
                    is_preferred=len(fixes) == 1,
                    edit=replies.workspace_edit(documents, [fix.edit]),
                )
                for fix in fixes
            ]
    return actions


@_on(types.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(server: Server, params: types.PrepareRenameParams) -> types.Range | None:
    at = server.at(params)
    return server.documents.range(server.rules.renameable(*at)) if at else None


@_on(types.TEXT_DOCUMENT_RENAME)
def _rename(server: Server, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if not (at := _in_workspace(server, params)):
        return None
    edits = server.rules.rename(*at, params.new_name)
    if warning := server.rules.rename_warning(*at):
        server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, warning))
    return replies.workspace_edit(server.documents, edits)


def serve() -> None:
    # pygls logs a traceback for each refusal, and editors show whatever is written as a fault.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    Server().start_io()
