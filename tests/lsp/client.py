"""pygls's own client, talking to `rulewright lsp` in another process."""

import asyncio
import sys
from itertools import count

from lsprotocol import types
from pygls.lsp.client import LanguageClient

PATIENCE = 60
CAPABLE = types.ClientCapabilities(
    text_document=types.TextDocumentClientCapabilities(
        hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown]),
        document_symbol=types.DocumentSymbolClientCapabilities(
            hierarchical_document_symbol_support=True
        ),
    )
)
COMMAND = [sys.executable, "-c", "from rulewright.cli.main import main; main()", "lsp", "--stdio"]


def position(text, offset, codec="utf-16-le"):
    lines = text[:offset].replace("\r\n", "\n").split("\n")
    width = len("a".encode(codec))
    return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // width)


class Client:
    """In each text, `‸` marks the cursor."""

    def __init__(self, root, capabilities=CAPABLE, codec="utf-16-le"):
        self.loop, self.lsp = asyncio.new_event_loop(), LanguageClient("test", "1")
        self.numbers = count(1)
        self.codec, self.versions, self.published, self.logged = codec, {}, {}, []
        self.lsp.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.update({params.uri: params})
        )
        self.lsp.feature(types.WINDOW_LOG_MESSAGE)(lambda params: self.logged.append(params))
        self.shown = []
        self.lsp.feature(types.WINDOW_SHOW_MESSAGE)(lambda said: self.shown.append(said.message))
        self._run(self.lsp.start_io(*COMMAND))
        opening = types.InitializeParams(capabilities, root_uri=root.as_uri())
        self.capabilities = self.ask(types.INITIALIZE, opening).capabilities
        self.lsp.initialized(types.InitializedParams())

    def _run(self, job):
        return self.loop.run_until_complete(asyncio.wait_for(job, PATIENCE))

    def ask(self, method, params):
        async def request():
            return await self.lsp.protocol.send_request_async(method, params)

        return self._run(request())

    def type(self, path, marked):
        """The document and the position, as most requests take them."""
        uri, text = path.as_uri(), marked.replace("‸", "")
        is_new, version = uri not in self.versions, next(self.numbers)
        self.versions[uri] = version
        if is_new:
            item = types.TextDocumentItem(uri, "yaml", version, text)
            self.lsp.text_document_did_open(types.DidOpenTextDocumentParams(item))
        else:
            document = types.VersionedTextDocumentIdentifier(version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.lsp.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        at = position(text, max(0, marked.find("‸")), self.codec)
        return {"text_document": types.TextDocumentIdentifier(uri), "position": at}

    def diagnostics(self, path, number=None):
        """Those of its latest text, once there are that many."""
        uri = path.as_uri()

        async def arrival():
            while not (
                (found := self.published.get(uri))
                and found.version in (self.versions.get(uri), None if number == 0 else -1)
                and number in (None, len(found.diagnostics))
            ):
                await asyncio.sleep(0.005)
            return list(found.diagnostics)

        return self._run(arrival())

    def close(self, uri):
        del self.versions[uri]
        self.published.pop(uri, None)
        document = types.TextDocumentIdentifier(uri)
        self.lsp.text_document_did_close(types.DidCloseTextDocumentParams(document))

    def stop(self):
        """The server's exit status, and what it wrote to standard error."""
        self.ask(types.SHUTDOWN, None)
        self.lsp.exit(None)
        process = self.lsp._server
        errors, status = self._run(process.stderr.read()), self._run(process.wait())
        self._run(self.lsp.stop())
        self.loop.close()
        return status, errors.decode()
