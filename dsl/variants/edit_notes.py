"""Leads from a fault in a parent back to the entries of the variant that may have caused it."""

from collections.abc import Iterable
from dataclasses import replace

from ..base.characters import find_all
from ..base.diagnostics import Code, Diagnostic, Related, Suggestion, shortened
from ..base.source import Source
from ..model.document import Document, Edit

Edits = dict[str, list[Edit]]

_MOST_BLAMED = 3
_LONGEST_SEARCHED = 200


def record(edits: Edits, edit: Edit, names: Iterable[str]) -> None:
    for name in dict.fromkeys(names):
        edits.setdefault(name, []).append(edit)


def name_the_variant(document: Document, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Say which file was asked for, wherever a diagnostic points into one that it extends or uses."""
    return [with_variant(diagnostic, document.source, document.edits) for diagnostic in diagnostics]


def with_variant(diagnostic: Diagnostic, variant: Source, edits: Edits) -> Diagnostic:
    span = diagnostic.span
    if span.source.name == variant.name:
        return diagnostic
    marked = span.source.text[span.start : min(span.end, span.start + _LONGEST_SEARCHED)]
    names = [*diagnostic.about, marked.strip("\"'"), *find_all(r"\w+|[^\w\s]", marked)]
    suspects = list(dict.fromkeys(edit for name in names for edit in edits.get(name, ())[:_MOST_BLAMED]))
    if not suspects:
        return diagnostic.with_note(f"{variant.name} builds on this file")
    if diagnostic.code == Code.UNKNOWN_NAME and isinstance(diagnostic.hint, Suggestion) and marked in edits:
        diagnostic = replace(diagnostic, hint="")  # the parent spelt it right, and the variant took it away
    for edit in suspects[:_MOST_BLAMED]:
        place = f"{variant.name}:{edit.span.line}:{edit.span.column}"
        note = f"{place} {edit.verb} {shortened('.'.join(edit.where), 120)}"
        diagnostic = diagnostic.with_note(Related(note, edit.span))
    return diagnostic
