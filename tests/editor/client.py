"""A real protocol client, which the tests drive as an editor would."""

import asyncio
import sys

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

CURSOR = "¦"
PATIENCE = 60


def units(text):
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def position_in(text):
    """Of the cursor's mark."""
    lines = text.partition(CURSOR)[0].split("\n")
    return lsp.Position(len(lines) - 1, units(lines[-1]))


def offset_in(text, position):
    lines = text.split("\n")
    head = lines[position.line].encode("utf-16-le")[: 2 * position.character].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[: position.line]) + len(head)


def marked(text, range):
    return text[offset_in(text, range.start) : offset_in(text, range.end)]


def edited(text, edits):
    for edit in sorted(edits, key=lambda edit: offset_in(text, edit.range.start), reverse=True):
        text = (
            text[: offset_in(text, edit.range.start)]
            + edit.new_text
            + text[offset_in(text, edit.range.end) :]
        )
    return text


class Editor:
    """Starts `cardwright lsp`. Where a text has the mark ¦, the cursor goes there."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self.client = LanguageClient("tests", "1")
        self.texts, self.versions, self.published, self.messages = {}, {}, {}, []
        self.version, self.news = 0, asyncio.Event()

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def _published(params):
            if params.version == self.versions.get(params.uri):
                self.published[params.uri] = list(params.diagnostics)
                self.news.set()

        @self.client.feature(lsp.WINDOW_SHOW_MESSAGE)
        def _shown(params):
            self.messages.append(params.message)

        self.client.server_exit = self._exited
        command = "from cardwright.cli.main import main; main()"
        self.wait(self.client.start_io(sys.executable, "-c", command, "lsp"))
        self.capabilities = self.ask(
            lsp.INITIALIZE, lsp.InitializeParams(lsp.ClientCapabilities())
        ).capabilities
        self.tell(lsp.INITIALIZED, lsp.InitializedParams())

    async def _exited(self, process):
        self.status = process.returncode

    def wait(self, work):
        return self.loop.run_until_complete(asyncio.wait_for(work, PATIENCE))

    def ask(self, method, params):
        async def request():
            return await self.client.protocol.send_request_async(method, params)

        return self.wait(request())

    def tell(self, method, params):
        async def notify():
            self.client.protocol.notify(method, params)
            await asyncio.sleep(0)

        self.wait(notify())

    def type(self, path, text):
        self.version += 1
        self.uri, self.position = path.as_uri(), position_in(text)
        self.document, text = lsp.TextDocumentIdentifier(self.uri), text.replace(CURSOR, "")
        self.published.clear()
        self.versions[self.uri] = self.version
        if self.uri in self.texts:
            document = lsp.VersionedTextDocumentIdentifier(self.version, self.uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.tell(lsp.TEXT_DOCUMENT_DID_CHANGE, lsp.DidChangeTextDocumentParams(document, [change]))
        else:
            item = lsp.TextDocumentItem(self.uri, "yaml", self.version, text)
            self.tell(lsp.TEXT_DOCUMENT_DID_OPEN, lsp.DidOpenTextDocumentParams(item))
        self.texts[self.uri] = text
        return self

    def save(self, path):
        self.diagnostics()  # or those from typing might be taken for those from saving
        path.write_text(self.texts[path.as_uri()], encoding="utf-8")
        self.published.clear()
        self.tell(lsp.TEXT_DOCUMENT_DID_SAVE, lsp.DidSaveTextDocumentParams(self.document))
        return self

    def close_all(self):
        while self.texts:
            document = lsp.TextDocumentIdentifier(self.texts.popitem()[0])
            self.tell(lsp.TEXT_DOCUMENT_DID_CLOSE, lsp.DidCloseTextDocumentParams(document))

    def stop(self):
        self.ask(lsp.SHUTDOWN, None)
        self.tell(lsp.EXIT, None)
        self.wait(self.client.stop())
        self.loop.close()

    def diagnostics(self, path=None):
        uri = path.as_uri() if path else self.uri
        while uri not in self.published:
            self.news.clear()
            self.wait(self.news.wait())
        return self.published[uri]

    def fixes(self):
        here = lsp.Range(self.position, self.position)
        params = lsp.CodeActionParams(self.document, here, lsp.CodeActionContext([]))
        return self.ask(lsp.TEXT_DOCUMENT_CODE_ACTION, params)

    def offers(self):
        items = self.ask(
            lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionParams(self.document, self.position)
        ).items
        return {item.label: item for item in items}

    def hover(self):
        found = self.ask(lsp.TEXT_DOCUMENT_HOVER, lsp.HoverParams(self.document, self.position))
        return found and found.contents.value

    def definition(self):
        return self.ask(lsp.TEXT_DOCUMENT_DEFINITION, lsp.DefinitionParams(self.document, self.position))

    def references(self):
        params = lsp.ReferenceParams(lsp.ReferenceContext(True), self.document, self.position)
        return self.ask(lsp.TEXT_DOCUMENT_REFERENCES, params)

    def rename(self, name):
        return self.ask(
            lsp.TEXT_DOCUMENT_RENAME, lsp.RenameParams(self.document, self.position, name)
        ).changes

    def outline(self):
        return self.ask(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, lsp.DocumentSymbolParams(self.document))

    def tokens(self):
        return self.ask(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensParams(self.document)).data

    def colours(self):
        """Each coloured piece of the text, with its colour."""
        data, legend = self.tokens(), self.capabilities.semantic_tokens_provider.legend.token_types
        found, line, column = [], 0, 0
        for down, right, length, colour, _ in zip(*[iter(data)] * 5, strict=True):
            line, column = line + down, right + (0 if down else column)
            range = lsp.Range(lsp.Position(line, column), lsp.Position(line, column + length))
            found.append((marked(self.texts[self.uri], range), legend[colour]))
        return found
