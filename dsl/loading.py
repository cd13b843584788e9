"""The whole way from text to a checked ruleset."""

from collections.abc import Callable
from dataclasses import replace
from os import PathLike

from .base.diagnostics import Report, RulesetError
from .base.stack_room import make_stack_room
from .checker.checker import Checker
from .model.document import Document
from .model.options import OptionValue, write_option
from .model.ruleset import Ruleset
from .variants.edit_notes import name_the_variant
from .variants.inheritance import read_document, read_text
from .variants.misfits import give_way

# A round finds only so many errors, and a hostile file could have thousands of entries that give way.
_MOST_ROUNDS = 8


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
    left_out = Report()
    for _ in range(_MOST_ROUNDS):
        found = Report()
        ruleset = checker(replace(document, broken={*document.broken}), found).check(warn=not report.errors)
        if not give_way(document, found.errors, left_out):
            break
    for diagnostic in name_the_variant(document, [*left_out.diagnostics, *found.diagnostics]):
        report.add(diagnostic)
    return None if report.errors else ruleset


def sized_for(ruleset: Ruleset, settings: dict[str, OptionValue]) -> Ruleset:
    """The ruleset with as many cards and zones as these settings ask for. Raises RulesetError."""
    other = [name for name, value in ruleset.sized_by.items() if settings[name] != value]
    if not other:
        return ruleset
    make_stack_room()
    document, report = replace(ruleset.document, broken=set()), Report()
    checker = Checker(document, report)
    checker.settings = settings
    sized = checker.check(warn=False)
    if report.errors:
        note = "with " + ", ".join(f"{name} = {write_option(settings[name])}" for name in other)
        raise RulesetError(each.with_note(note) for each in name_the_variant(document, report.errors))
    return sized
