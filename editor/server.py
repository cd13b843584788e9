"""The protocol: each request goes to the module that answers it, and the answer into the protocol's types."""

import asyncio
import os
from importlib.metadata import version
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from ..dsl.base.characters import harmless
from ..dsl.base.diagnostics import Diagnostic, Fix, Related
from ..dsl.base.source import Span
from .analysis.glossary import CARD, COLUMN, FUNCTION, NOTATION, WORD
from .analysis.index import Index, Mention
from .analysis.recognition import is_just_begun
from .colours import COLOURS, colours
from .completion import FILE, KEY, KEYWORD, Offer, complete
from .findings import failing_examples, findings
from .hover import hover
from .outline import Heading, outline
from .positions import Ruler
from .references import NotRenamed, check_renamable, references, rename
from .variant_edits import copies, dropping
from .workspace import Workspace

_PAUSE = 0.008
"""Seconds before checking, in which the requests and keystrokes that are already on their way go first."""

_Icon = lsp.CompletionItemKind
_ICONS = {
    **dict.fromkeys((KEY, COLUMN), _Icon.Field),
    **dict.fromkeys((FUNCTION, "term"), _Icon.Function),
    **dict.fromkeys(("step", "action"), _Icon.Method),
    **dict.fromkeys((WORD, CARD), _Icon.EnumMember),
    **dict.fromkeys(("zone", "table"), _Icon.Class),
    **dict.fromkeys(NOTATION, _Icon.Operator),
    KEYWORD: _Icon.Keyword,
    FILE: _Icon.File,
}
_OUTLINE_ICONS = {
    "": lsp.SymbolKind.Namespace,
    "term": lsp.SymbolKind.Function,
    **dict.fromkeys(("step", "action"), lsp.SymbolKind.Method),
    **dict.fromkeys(("variable", "option"), lsp.SymbolKind.Variable),
}


class Server(LanguageServer):
    def __init__(self) -> None:
        # With whole texts, our idea of a line cannot drift from the client's.
        super().__init__("cardwright", version("cardwright"), lsp.TextDocumentSyncKind.Full)
        self.files = Workspace()
        self.uris: dict[str, str] = {}
        self.shown: dict[str, list[Diagnostic]] = {}
        self._due: asyncio.TimerHandle | None = None

    def file(self, uri: str) -> str:
        return os.path.realpath(to_fs_path(uri) or uri.replace("/", "_"))

    def uri(self, file: str) -> str:
        return self.uris.get(file) or from_fs_path(file) or file

    def ruler(self, file: str) -> Ruler:
        mark = "\ufeff" * self.files.texts.get(file, "").startswith("\ufeff")
        return Ruler(self.workspace.position_encoding, mark)

    def location(self, span: Span) -> lsp.Location:
        file = os.path.realpath(span.source.name)
        return lsp.Location(self.uri(file), self.ruler(file).range(span))

    def edit(self, spans: list[Span], text: str) -> lsp.WorkspaceEdit:
        changes: dict[str, list[lsp.TextEdit]] = {}
        for location in map(self.location, spans):
            changes.setdefault(location.uri, []).append(lsp.TextEdit(location.range, text))
        return lsp.WorkspaceEdit(changes=dict(changes))

    def index(self, file: str) -> Index | None:
        root = self.files.root_of(file)
        return self.files.analysis(root).index if root else None

    def cursor(self, params: Any) -> tuple[str, int]:
        file = self.file(params.text_document.uri)
        return file, self.ruler(file).offset(self.files.source(file), params.position)

    def mention(self, params: Any) -> tuple[Index, Mention] | None:
        file, offset = self.cursor(params)
        index = self.index(file)
        return (index, mention) if index and (mention := index.at(file, offset)) else None

    def take(self, uri: str, text: str) -> None:
        self.uris[self.file(uri)] = uri
        self.files.change(self.file(uri), text)
        self.check_soon()

    def check_soon(self) -> None:
        if self._due:
            self._due.cancel()
        self._due = asyncio.get_running_loop().call_later(_PAUSE, self.publish)

    def publish(self) -> None:
        found = findings(self.files)
        for file in {**self.shown, **found}:
            diagnostics = [self.diagnostic(each) for each in found.get(file, ())]
            document = self.workspace.text_documents.get(self.uri(file))
            params = lsp.PublishDiagnosticsParams(self.uri(file), diagnostics, document and document.version)
            self.text_document_publish_diagnostics(params)
        self.shown = found

    def diagnostic(self, diagnostic: Diagnostic) -> lsp.Diagnostic:
        headline = "; ".join(filter(None, (diagnostic.message, str(diagnostic.hint))))
        notes = [str(note) for note in diagnostic.notes if not isinstance(note, Related)]
        is_error = diagnostic.severity == "error"
        return lsp.Diagnostic(
            self.location(diagnostic.span).range,
            harmless("\n".join([headline, *notes])),
            severity=lsp.DiagnosticSeverity.Error if is_error else lsp.DiagnosticSeverity.Warning,
            code=str(diagnostic.code),
            source="cardwright",
            related_information=[
                lsp.DiagnosticRelatedInformation(self.location(each.span), harmless(each.text))
                for each in diagnostic.related
            ],
        )


server = Server()


@server.feature(lsp.INITIALIZED)
def _initialized(params: lsp.InitializedParams) -> None:
    uris = [*server.workspace.folders, *filter(None, [server.workspace.root_uri])]
    server.files.folders = [server.file(uri) for uri in uris]


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: lsp.DidOpenTextDocumentParams) -> None:
    server.files.forget_failures()
    server.take(params.text_document.uri, params.text_document.text)


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.take(uri, server.workspace.get_text_document(uri).source)


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.files.close(server.file(params.text_document.uri))
    server.check_soon()


@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(params: lsp.DidChangeWatchedFilesParams) -> None:
    server.files.forget_failures()
    server.check_soon()


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
async def _saved(params: lsp.DidSaveTextDocumentParams) -> None:
    files, saved = server.files, server.file(params.text_document.uri)
    files.forget_failures()
    for game, analysis in [(game, files.analysis(game)) for game in files.games()]:
        if saved in analysis.reading.stamps:
            analysis.from_examples = await asyncio.to_thread(failing_examples, game, analysis.reading.texts)
    server.check_soon()


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _quick_fixes(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    file, first, last = server.file(params.text_document.uri), params.range.start.line, params.range.end.line
    actions, here = [], []
    for diagnostic in findings(server.files).get(file, ()):
        shown = server.diagnostic(diagnostic)
        if shown.range.start.line <= last and first <= shown.range.end.line:
            here.append(diagnostic)
            actions += [_action(_title(fix), fix, [shown]) for fix in diagnostic.fixes]
    if here:
        actions += [_action(fix.text, fix, []) for fix in dropping(server.files.source(file), here)]
    if index := server.index(file):
        actions += [_action(fix.text, fix, []) for fix in copies(index, file, first + 1)]
    return actions


def _title(fix: Fix) -> str:
    return harmless(f"Write {' '.join(fix.replacement.split())}" if fix.replacement.strip() else fix.text)


def _action(title: str, fix: Fix, cures: list[lsp.Diagnostic]) -> lsp.CodeAction:
    edit = server.edit([fix.span], fix.replacement)
    return lsp.CodeAction(title, lsp.CodeActionKind.QuickFix, cures, is_preferred=True, edit=edit)


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", "{", ">"]))
def _completion(params: lsp.CompletionParams) -> lsp.CompletionList:
    file, offset = server.cursor(params)
    source = server.files.source(file)
    root = server.files.root_of(file) or (file if is_just_begun(source) else None)
    if root is None:
        return lsp.CompletionList(False, [])
    begun, offers = complete(root, server.files.texts, source, offset)
    where = server.ruler(file).range(begun)
    return lsp.CompletionList(False, [_item(offer, place, where) for place, offer in enumerate(offers)])


def _item(offer: Offer, place: int, where: lsp.Range) -> lsp.CompletionItem:
    return lsp.CompletionItem(
        offer.label,
        kind=_ICONS.get(offer.kind, _Icon.Variable),
        detail=offer.detail or None,
        documentation=offer.account or None,
        sort_text=f"{place:04}",
        filter_text=offer.typed or None,
        text_edit=lsp.TextEdit(where, offer.inserted or offer.label),
    )


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(params: lsp.HoverParams) -> lsp.Hover | None:
    file, offset = server.cursor(params)
    index = server.index(file)
    if not index or not (found := hover(index, file, offset)):
        return None
    span, text = found
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, harmless(text)), server.location(span).range)


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(params: lsp.DefinitionParams) -> list[lsp.Location]:
    file, offset = server.cursor(params)
    index = server.index(file)
    return [server.location(span) for span in index.leads_to(file, offset)] if index else []


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    found = server.mention(params)
    mentions = references(server.files, *found) if found else []
    return [server.location(m.span) for m in mentions if params.context.include_declaration or not m.defines]


def _refusal(error: NotRenamed) -> JsonRpcException:
    return JsonRpcException(harmless(str(error)), lsp.LSPErrorCodes.RequestFailed.value)


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range | None:
    if not (found := server.mention(params)):
        return None
    try:
        check_renamable(*found)
    except NotRenamed as error:
        raise _refusal(error) from None
    return server.location(found[1].span).range


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    if not (found := server.mention(params)):
        return None
    try:
        mentions = rename(server.files, *found, params.new_name)
    except NotRenamed as error:
        raise _refusal(error) from None
    return server.edit([mention.span for mention in mentions], params.new_name)


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    file = server.file(params.text_document.uri)
    ruler = server.ruler(file)

    def symbols(headings: list[Heading]) -> list[lsp.DocumentSymbol]:
        return [
            lsp.DocumentSymbol(
                each.name,
                _OUTLINE_ICONS.get(each.kind, lsp.SymbolKind.Object),
                ruler.range(each.whole),
                ruler.range(each.key),
                detail=each.about,
                children=symbols(each.inner),
            )
            for each in headings
        ]

    return symbols(outline(server.files.source(file))) if file in server.files.rulesets else []


@server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, lsp.SemanticTokensLegend(COLOURS, []))
def _colours(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens:
    file = server.file(params.text_document.uri)
    index = server.index(file)
    found = dict(colours(index, server.files.source(file))) if index else {}
    tokens = zip(server.ruler(file).steps(found), found.values(), strict=True)
    return lsp.SemanticTokens([each for step, colour in tokens for each in (*step, COLOURS.index(colour), 0)])
