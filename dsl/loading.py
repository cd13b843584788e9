"""The whole way from text to a checked ruleset."""

from collections.abc import Callable
from os import PathLike

from .base.diagnostics import Report
from .base.stack_room import make_stack_room
from .checker.checker import Checker
from .model.document import Document
from .model.ruleset import Ruleset
from .variants.edit_notes import name_the_variant
from .variants.inheritance import read_document, read_text


def read_ruleset(game: str | PathLike[str], report: Report) -> Ruleset | None:
    """The ruleset with this shipped name or path, or None if `report` got an error."""
    return check_document(read_document(game, report), report)


def read_ruleset_text(text: str, name: str, report: Report) -> Ruleset | None:
    """The same for a ruleset that needs no other file, as in a saved game."""
    return check_document(read_text(text, name, report), report)


def check_document(
    document: Document | None, report: Report, checker: Callable[[Document, Report], Checker] = Checker
) -> Ruleset | None:
    if document is None:
        return None
    make_stack_room()
    found = Report()
    ruleset = checker(document, found).check(warn=not report.errors)
    for diagnostic in name_the_variant(document, found.diagnostics):
        report.add(diagnostic)
    return None if report.errors else ruleset
