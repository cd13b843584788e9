"""What a ruleset's `layout` says about how its zones lie on a table."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Spot(NamedTuple):
    """A word of the map, with its place there, counted from 0."""

    word: str
    row: int
    column: int


class Link(NamedTuple):
    """A line between two spots. It may have no label."""

    start: str
    end: str
    label: str


@dataclass
class TablePlan:
    """What it leaves out is laid out by default."""

    spots: list[Spot] = field(default_factory=list)
    zones: list[str] = field(default_factory=list)
    """The families of which each zone lies at the spot of its key."""
    markers: list[str] = field(default_factory=list)
    """The variables that are shown at the spot of their value."""
    links: list[Link] = field(default_factory=list)
    piles: list[str] = field(default_factory=list)
    """The zones of which only the top card shows."""
    panels: list[str] | None = None
    """The panels of the display that are worth reading beside the cards. None stands for all."""
