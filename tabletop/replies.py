"""What the tabletop answers with. A view shows or does each part in turn."""

from enum import Enum, auto
from typing import Literal, NamedTuple

from ..interpreter import RulesetError, SetupError
from ..interpreter.engine import Record
from .moves.menus import Menu

COLUMNS = 80
"""What is laid out in columns is no wider than this."""

Role = Literal["plain", "prose", "heading", "detail", "warning", "refusal", "verbatim"]
"""A "verbatim" line may be copied, so it must be neither wrapped nor respelt."""


class Line(NamedTuple):
    text: str = ""
    role: Role = "plain"


class Display(NamedTuple):
    """The table, and in open play what its author left out of it."""

    lines: list[str]
    secrets: list[str]


class Signal(Enum):
    CHANGED = auto()
    """The match has a new record, which should be stored."""
    WIPE = auto()
    """All that has been shown must go, since someone else is about to look."""


class SaveAs(NamedTuple):
    """A person asks for a save, under this name or else where it is kept now."""

    name: str


class SetAside(NamedTuple):
    """A game that is about to lose some of its decisions, and should be stored apart."""

    record: Record


class Failure(NamedTuple):
    """The game cannot go on."""

    error: RulesetError | SetupError


Part = Line | Display | Menu | Signal | SaveAs | SetAside | Failure
