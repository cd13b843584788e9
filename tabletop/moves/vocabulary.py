"""What the values of picks are called, on the screen and at the keyboard."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ...dsl.base.source import normalised
from ...dsl.model.types import CARD, WORDY, Kind, Type
from ...interpreter import Rules
from ...interpreter.engine import Board, Cell, typed_text
from ..faces import Face, card_faces
from ..nouns import zone_noun
from .copies import originals
from .spelling import Spelling

_ID_AND_NAME = re.compile(r"(?<!\S)(\S+) \(([^()]+)\)")
_MOST_NAMES = 50


def caseless(text: str) -> str:
    return (text if text.isascii() else normalised(text)).casefold()


def folded(text: str) -> str:
    """The form in which two spellings are compared. Spaces stay, so that "S1 1" is never "S11"."""
    spaced = caseless(text).translate(dict.fromkeys(map(ord, "[]_,"), " "))
    return " ".join(spaced.split())


def zone_words(cell: Cell) -> str:
    words = zone_noun(cell.declared)
    if cell.first_key is not None:
        holder = f"Seat {cell.owner}'s " if cell.owner else f"team {cell.team}'s " if cell.team else ""
        keys = (cell.key,) if holder else (cell.first_key, cell.key)
        return f"{holder}{words} {typed_text(keys)}"
    if cell.owner:
        return f"Seat {cell.owner}'s {words}"
    if cell.key is not None:
        return f"{words} {typed_text(cell.key)}"
    return f"the {words}"


class Vocabulary:
    """Works on the interpreter's own values, one at a time."""

    def __init__(self, rules: Rules) -> None:
        self.board, self._ruleset, self.in_ascii = Board(rules), rules.ruleset, Spelling(rules.ruleset)
        self._originals = originals(rules.ruleset)
        self.typed, self._rules = self.board.typed, rules

    @cached_property
    def faces(self) -> dict[str, Face]:
        return card_faces(self._rules)

    def copies(self, card: int) -> list[int]:
        """The card and all that are made like it."""
        original = self._originals.get(card)
        return [each for each, its in self._originals.items() if its == original] or [card]

    def name(self, value: Any, type: Type) -> str:
        """What it is called, if it is a card or a word that is a card's id; or else what is typed."""
        card = self._ruleset.card_numbers.get(value) if type.kind in WORDY else None
        card = value if type.kind is Kind.CARD else card
        if card is not None:
            return self._ruleset.cards[card].name
        is_seat = type.kind is Kind.PLAYER and value is not None
        return f"Seat {value}" if is_seat else self.typed(value, type)

    def label(self, value: Any, type: Type) -> str:
        typed, name = self.typed(value, type), self.name(value, type)
        is_same = folded(name).replace(" ", "") == folded(typed).replace(" ", "")
        return name if is_same or type.kind is not Kind.CARD else f"{typed} ({name})"

    def without_names(self, line: str) -> str:
        """A line without the names that `label` puts in brackets after the cards' ids."""
        return self._keeping(1, line)

    def without_ids(self, line: str) -> str:
        """The same line with only the names."""
        return self._keeping(2, line)

    def _keeping(self, group: int, line: str) -> str:
        def drop(match: re.Match[str]) -> str:
            cards = self.exactly(match[1], CARD, ())
            is_its_name = cards and folded(match[2]) in self.spellings(cards[0], CARD)
            return match[group] if is_its_name else match[0]

        return _ID_AND_NAME.sub(drop, line, _MOST_NAMES)

    def spellings(self, value: Any, type: Type) -> set[str]:
        typed = self.typed(value, type)
        # An id stays one word, so that a card and then a number is never taken for a copy of the card.
        written = {
            caseless(typed) if type.kind is Kind.CARD else folded(typed),
            folded(self.name(value, type)),
        }
        if type.kind is Kind.CARD and value in self._originals:
            written.add(caseless(self.typed(self._originals[value], type)))
        if type.kind is Kind.ZONE and value is not None:
            cell = self.board.zones[value]
            written |= {folded(typed_text(part)) for part in (cell.declared, cell.key) if part is not None}
        forms = written | {self.in_ascii(text).casefold() for text in written}
        return forms | {form.removeprefix("the ") for form in forms}

    def exactly(self, phrase: str, type: Type, likely: Iterable[Any]) -> list[Any]:
        """The values with just this spelling: the likely ones, or else some that may well be refused.

        A card's plain id stands for its copies too, and the name of a family for all its zones.
        """
        likely, wanted = list(likely), {folded(phrase), phrase.casefold()}
        everything = {Kind.CARD: range(len(self._ruleset.cards)), Kind.ZONE: self.board.zones}
        others: list[Any] = list(everything.get(type.kind, sorted(type.words, key=str)))
        if found := [value for value in (*likely, *others) if self.typed(value, type) == phrase]:
            if type.kind is not Kind.CARD or self._originals.get(found[0]) != found[0]:
                return found[:1]
            copies = self.copies(found[0])
            return [card for card in copies if card in likely] or copies
        if found := [value for value in likely if wanted & self.spellings(value, type)]:
            return found
        if found := [value for value in others if wanted & self.spellings(value, type)]:
            if type.kind is Kind.CARD:
                return [card for card in self.copies(found[0]) if card in found]
            return found if type.kind is Kind.ZONE else found[:1]
        if type.kind is Kind.WORD or (" " in phrase and type.kind is not Kind.PLAYER):
            return []
        try:
            value = self.board.read(phrase, type)
        except ValueError:
            return []
        return [] if isinstance(value, str) else [value]

    def by_prefix(self, phrase: str, type: Type, likely: Iterable[Any]) -> list[Any]:
        """A number is no prefix: it may have been meant for the menu."""
        start = folded(phrase)
        if not start or start.isdecimal():
            return []
        return [v for v in likely if any(spelt.startswith(start) for spelt in self.spellings(v, type))]
