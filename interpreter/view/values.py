"""Values as the public interface shows them, and back from what people type."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from ...dsl.base.diagnostics import InputError, did_you_mean
from ...dsl.base.numbers import UNLIMITED, read_number, write_number
from ...dsl.model.options import TRUTHS
from ...dsl.model.types import WORDY, Kind, Type, lists_numbers
from ..layout import Layout

_TIMES = re.compile(r"[×x*]([1-9][0-9]{0,3})")


def typed_text(value: Any) -> str:
    """A public value as a person types it."""
    if isinstance(value, tuple | list):
        return " ".join(map(typed_text, value)) or "none"
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, str) else write_number(value)


def times(text: str, count: int) -> str:
    return f"{text} ×{count}" if count > 1 else text


def take_times(words: list[str]) -> int:
    """Takes a "×3" off the front of the words. Without one, 1."""
    if words and (count := _TIMES.fullmatch(plain(words[0]))):
        del words[0]
        return int(count[1])
    return 1


def counted_copies(ids: Iterable[str]) -> list[str]:
    """Only alike copies share an id."""
    return [times(id, len(list(run))) for id, run in groupby(ids)]


def pick_text(value: Any) -> str:
    """Numbers are all written out, since "2 ×3" would read as a sum."""
    is_counted = isinstance(value, tuple) and all(isinstance(item, str) for item in value)
    return typed_text(counted_copies(value) if is_counted else value)


def action_text(name: str, arguments: Iterable[tuple[str, Any]]) -> str:
    words = [word for pick, value in arguments for word in (pick, pick_text(value))]
    return " ".join([name, *words[1:]])


def plain(text: str) -> str:
    """The same for any letter case, and for wide and narrow characters."""
    return unicodedata.normalize("NFKC", text).casefold()


def _folded(text: str) -> str:
    return " ".join(plain(text).replace("[", " ").replace("]", " ").replace(",", " ").split())


class Values:
    """Translates between the state's values and their names."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.ruleset = layout.ruleset
        self._spellings: dict[object, dict[str, dict[str, Any]]] = {}

    def public(self, value: Any, type: Type) -> Any:
        if value is None:
            return None
        match type.kind:
            case Kind.CARD:
                return None if value == self.layout.hidden_card else self.ruleset.cards[value].id
            case Kind.ZONE:
                return self.layout.zones[value].name
            case Kind.RULE:
                return self.ruleset.rules[value].name
            case Kind.LIST:
                return tuple(self.public(item, type.item) for item in value)
        return value

    def likeness(self, value: Any, type: Type) -> Any:
        """A pick with the first copies in place of whichever alike ones it has."""
        firsts = self.ruleset.likenesses
        if not firsts or value is None or type.innermost.kind is not Kind.CARD:
            return value
        if type.kind is Kind.CARD:
            return firsts[value]
        cards: list[int] = []
        for first in sorted(firsts[card] for card in value):
            following = cards[-1] + 1 if cards and firsts[cards[-1]] == first else first
            cards.append(following if firsts[following : following + 1] == (first,) else cards[-1])
        return tuple(cards)

    def take_count(self, card: int, words: list[str]) -> int:
        """How many of a card are meant. A "×3" after alike copies is taken off the front of the words."""
        return take_times(words) if self.ruleset.cards[card].is_alike else 1

    def oriented(self, card: int, is_reversed: bool) -> str:
        return self.ruleset.cards[card].id + (":reversed" if is_reversed else "")

    def read(self, text: str, type: Type) -> Any:
        """The one value that `text` names. Raises InputError."""
        if text in (spelt := self.named(text, type)):
            return spelt[text]
        if type.optional and text == "none":
            return None
        if (number := self._number(plain(text), type)) is not None:
            return number
        if len(spelt) > 1:
            raise InputError(f'"{text[:40]}" fits several names', "write one exactly as it is declared")
        if spelt:
            return next(iter(spelt.values()))
        if type.optional and plain(text) == "none":
            return None
        if type.kind in WORDY and not type.closed:
            return text
        exact = {Kind.CARD: self.ruleset.card_numbers, Kind.ZONE: self.layout.zone_numbers}.get(type.kind)
        hint = did_you_mean(text, exact or [str(word) for word in type.words])
        what = "one of the choices" if type.closed else type
        raise InputError(f'"{text[:40]}" is not {what}', hint)

    def named(self, text: str, type: Type) -> dict[str, Any]:
        """The values that have this name in any letter case and spacing, by their exact names."""
        if (key := (type.kind, type.words)) not in self._spellings:
            self._spellings[key] = {}
            for name, value in self._names(type).items():
                self._spellings[key].setdefault(_folded(name), {})[name] = value
        return self._spellings[key].get(_folded(text), {})

    def _names(self, type: Type) -> dict[str, Any]:
        match type.kind:
            case Kind.CARD:
                # An id hides a name that is spelt like it, and the first card of a name hides the others.
                cards = list(enumerate(self.ruleset.cards))[::-1]
                names = {_folded(card.name): number for number, card in cards}
                for _, card in cards:
                    names.pop(_folded(card.id), None)
                return names | self.ruleset.card_numbers
            case Kind.ZONE:
                return self.layout.zone_numbers
            case Kind.RULE:
                return {rule.name: number for number, rule in enumerate(self.ruleset.rules)}
            case Kind.TRUTH:
                return dict(TRUTHS)
        return {word: word for word in sorted(type.words, key=str) if isinstance(word, str)}

    def _number(self, text: str, type: Type) -> Any:
        if type.kind is Kind.PLAYER:
            text = _folded(text).removeprefix("seat").strip()
        try:
            number = UNLIMITED if text == "unlimited" else read_number(text)
        except OverflowError:
            return None
        if type.kind is Kind.DECIMAL:
            return number
        if not isinstance(number, int):
            return None
        if type.kind in (Kind.PLAYER, Kind.TEAM):
            return (
                number
                if number in (self.layout.seats if type.kind is Kind.PLAYER else self.layout.members)
                else None
            )
        is_listed = not (type.closed and lists_numbers(type)) or number in type.words
        return number if type.kind in (Kind.NUMBER, Kind.MIXED) and is_listed else None
