"""A ruleset as positioned data: what reading makes and checking takes."""

from dataclasses import dataclass, field

from ..base.source import Source, Span, Text


@dataclass
class Items:
    """A YAML list."""

    items: list["Node"]
    span: Span


@dataclass
class Mapping:
    """A YAML mapping, in the order written. `keys` holds each key as it stands in its file."""

    entries: dict[str, "Node"]
    keys: dict[str, Text]
    span: Span


@dataclass
class Grid:
    """A table, however it was written. Each row is as long as the header, and first cells are unique."""

    header: list[Text]
    rows: list[list[Text]]
    span: Span
    is_sheet: bool = False
    """Whether it was read as a sheet. Then its cells may be empty, and its keys need not be ids."""
    lists: frozenset[str] = frozenset()
    """The columns that hold lists. Only a sheet has any."""


Node = Text | Items | Mapping | Grid
Where = tuple[str, ...]


@dataclass(frozen=True)
class Edit:
    """One thing that a variant "adds", "changes" or "removes"."""

    verb: str
    where: Where
    span: Span
    like: str = ""
    """An inherited name that an added one may be a slip for."""


@dataclass
class Document:
    """A ruleset with all that it extends and uses merged in, and its short forms spelt out."""

    root: Mapping
    source: Source
    """The file that was asked for."""
    kits: list[Source] = field(default_factory=list)
    """The files that came in by `uses`. A game need not use all that they declare."""
    broken: set[tuple[str, str]] = field(default_factory=set)
    """The (section, name) of each entry that was reported and left out, so that its uses raise no more."""
    parents: list[str] = field(default_factory=list)
    """What each `extends` in the chain says, nearest first."""
    edits: dict[str, list[Edit]] = field(default_factory=dict)
    """What the file that was asked for does to its parent, under each name that it concerns."""
    later: list[Where] = field(default_factory=list)
    """The inherited entries that are left out if they do not fit. See `variants/later_entries.py`."""
    released_wording: dict[Where, Text] = field(default_factory=dict)
    """For the inherited texts that have been reworded, what stands in if one of them does not fit."""

    def text(self, key: str) -> str:
        """A top-level value such as the name, or nothing if it is left out."""
        node = self.root.entries.get(key)
        return node.value if isinstance(node, Text) else ""
