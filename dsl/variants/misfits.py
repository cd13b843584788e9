"""What becomes of an inherited entry that only tells or shows something, and no longer fits the game.

It is changed in the document itself, so that `show` and a save have the game as it is played.
"""

from collections.abc import Iterable, Iterator

from ..base.diagnostics import Code, Diagnostic, Report
from ..base.source import Span, Text
from ..model import fields
from ..model.document import Document, Mapping, Node, Where
from .paths import drop, entry_at, overwrite


def give_way(document: Document, errors: list[Diagnostic], report: Report) -> bool:
    """Puts back or leaves out the entries that may not stand in a game's way. True if any held an error."""
    return bool(errors) and (_put_back(document, errors) or _leave_out(document, errors, report))


def _put_back(document: Document, errors: list[Diagnostic]) -> bool:
    """The reworded panels and their terms were laid out together, so they go back together."""
    terms = [where[1] for where in document.released_wording if where[0] == "terms"]
    may_rest_on_one = any(term in document.source.text for term in terms)
    if not (may_rest_on_one or _misfits(document.root, document.released_wording, errors)):
        return False
    while document.released_wording:
        overwrite(document.root, *document.released_wording.popitem())
    return True


def _leave_out(document: Document, errors: list[Diagnostic], report: Report) -> bool:
    unknown_names = [error for error in errors if error.code == Code.UNKNOWN_NAME]
    misfits = _misfits(document.root, _inherited_notes_and_faces(document), unknown_names)
    misfits |= _misfits(document.root, document.later, errors)
    for where, error in misfits.items():
        drop(document.root, where)
        if where not in document.later or where[0] in ("rulebook", "invariants"):
            message = f"{'.'.join(where)} does not fit this game, and is left out: {error.message}"
            report.warning(Code.UNUSED, error.span, message, error.hint or "replace it, or remove it")
    return bool(misfits)


def _inherited_notes_and_faces(document: Document) -> Iterator[Where]:
    def is_inherited(node: Node) -> bool:
        return all(text.source is not document.source for text in fields.all_texts(node))

    for action, entry in fields.mappings(document.root, "actions"):
        for name, note in fields.entries(entry, "menu_notes"):
            if is_inherited(note):
                yield "actions", action.value, "menu_notes", name.value
    for group, entry in fields.mappings(document.root, "cards"):
        if "face" in entry.entries and is_inherited(entry.entries["face"]):
            yield "cards", group.value, "face"


def _misfits(root: Mapping, paths: Iterable[Where], errors: list[Diagnostic]) -> dict[Where, Diagnostic]:
    """Those that hold an error, each with its first."""
    misfits: dict[Where, Diagnostic] = {}
    for where in paths:
        texts = list(_texts_and_keys(entry_at(root, where)))
        for error in errors:
            if any(_holds(text, error.span) for text in texts):
                misfits.setdefault(where, error)
    return misfits


def _texts_and_keys(node: Node | None) -> Iterator[Text]:
    if isinstance(node, Mapping):
        yield from node.keys.values()
        for inner in node.entries.values():
            yield from _texts_and_keys(inner)
    elif node is not None:
        yield from fields.all_texts(node)


def _holds(text: Text, span: Span) -> bool:
    return text.source is span.source and text.offsets[0] <= span.start <= text.offsets[-1]
