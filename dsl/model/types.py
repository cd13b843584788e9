"""The types of values, and how two of them combine."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any


class Kind(StrEnum):
    """Each kind's value is what messages call it."""

    NUMBER = "number"
    DECIMAL = "decimal"
    TRUTH = "true-or-false value"
    WORD = "word"
    MIXED = "number or word"
    TEXT = "sentence"
    CARD = "card"
    PLAYER = "player"
    TEAM = "team"
    ZONE = "zone"
    RULE = "rule"
    PAIR = "two-sided cell"
    CHANGES = "list of changes"
    LIST = "list"
    NONE = "none"
    NOTHING = "item"  # of an empty list: there is none, so it fits everywhere
    UNKNOWN = "value"  # after a mistake: fits everywhere, so that one mistake is one message


NUMERIC = frozenset([Kind.NUMBER, Kind.DECIMAL, Kind.PLAYER, Kind.TEAM])
WORDY = frozenset([Kind.WORD, Kind.MIXED])


@dataclass(frozen=True)
class Type:
    """A kind, and what more is known of the values."""

    kind: Kind
    element: "Type | None" = None
    words: frozenset[str | int] = frozenset()
    """Of cards, their ids, if those were written out and may as well be meant as words."""
    closed: bool = False
    """Whether `words` is a declared set, so that any other word is a mistake."""
    table: str | None = None
    """The table whose keys these are."""
    optional: bool = False

    @property
    def item(self) -> "Type":
        return self.element or UNKNOWN

    @property
    def depth(self) -> int:
        return self.element.depth + 1 if self.element else 0

    @property
    def innermost(self) -> "Type":
        return self.element.innermost if self.element else self

    @property
    def is_cards(self) -> bool:
        return self.item.kind is Kind.CARD

    def or_none(self, optional: bool = True) -> "Type":
        return replace(self, optional=optional)

    def __str__(self) -> str:
        if self.kind is Kind.LIST:
            return f"a list of {self.item.plural}"
        return "none" if self.kind is Kind.NONE else f"a {self.kind}"

    @property
    def plural(self) -> str:
        if self.kind is Kind.LIST:
            return f"lists of {self.item.plural}"
        return "numbers and words" if self.kind is Kind.MIXED else f"{self.kind}s"


def list_of(item: Type) -> Type:
    return Type(Kind.LIST, item)


def one_of(values: Iterable[str | int], table: str | None = None) -> Type:
    words = frozenset(values)
    kinds = {Kind.WORD if isinstance(word, str) else Kind.NUMBER for word in words}
    return Type(kinds.pop() if len(kinds) == 1 else Kind.MIXED, words=words, closed=True, table=table)


NUMBER = Type(Kind.NUMBER)
DECIMAL = Type(Kind.DECIMAL)
TRUTH = Type(Kind.TRUTH)
WORD = Type(Kind.WORD)
TEXT = Type(Kind.TEXT)
CARD = Type(Kind.CARD)
PLAYER = Type(Kind.PLAYER)
TEAM = Type(Kind.TEAM)
ZONE = Type(Kind.ZONE)
RULE = Type(Kind.RULE)
PAIR = Type(Kind.PAIR)
NONE = Type(Kind.NONE, optional=True)
NOTHING = Type(Kind.NOTHING)
UNKNOWN = Type(Kind.UNKNOWN)
CARDS = list_of(CARD)
PLAYERS = list_of(PLAYER)


def join(a: Type, b: Type) -> Type | None:
    """The type that covers both, if there is one."""
    kinds = {a.kind, b.kind}
    if Kind.UNKNOWN in kinds:
        return UNKNOWN
    if a == b:
        return a
    if Kind.NOTHING in kinds:
        nothing, other = (a, b) if a.kind is Kind.NOTHING else (b, a)
        # A list is never none, so a missing one is empty.
        return other.or_none() if nothing.optional and other.kind is not Kind.LIST else other
    if Kind.NONE in kinds:
        return (b if a.kind is Kind.NONE else a).or_none()
    joined = _join_present(a.or_none(False), b.or_none(False), kinds)
    return joined and joined.or_none(a.optional or b.optional)


def _join_present(a: Type, b: Type, kinds: set[Kind]) -> Type | None:
    if a == b:
        return a
    if kinds == {Kind.LIST}:
        item = join(a.item, b.item)
        return item and list_of(item)
    if kinds == {Kind.LIST, Kind.ZONE}:
        return join(a if a.kind is Kind.LIST else b, CARDS)
    if kinds == {Kind.CARD}:
        return CARD
    if kinds <= NUMERIC:
        return DECIMAL if Kind.DECIMAL in kinds else NUMBER
    if kinds == {Kind.WORD, Kind.TEXT}:
        return TEXT
    if not kinds <= WORDY | {Kind.NUMBER}:
        return None
    kind = Kind.WORD if kinds == {Kind.WORD} else Kind.MIXED
    if any(side.kind in WORDY and not side.words for side in (a, b)):
        return Type(kind)
    words = a.words | b.words
    if not all(side.kind is Kind.WORD or lists_numbers(side) for side in (a, b)):
        words = frozenset(word for word in words if isinstance(word, str))
    return Type(kind, words=words, closed=a.closed or b.closed)


def lists_numbers(type: Type) -> bool:
    """Whether `words` also says which numbers there can be."""
    return any(isinstance(word, int) for word in type.words)


def in_order(values: Iterable[Any]) -> tuple[Any, ...]:
    """Numbers from the lowest, and then words by their spelling."""
    return tuple(sorted(values, key=lambda value: (isinstance(value, str), value)))
