"""What one seat sees now, as a list of numbers of a fixed length."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...dsl.base.numbers import Number
from ...dsl.model.types import Kind, Type
from ...interpreter import Game, Rules
from ...interpreter.engine import Board, Position

LIST_ROOM = 16
"""How many of a list's last items are given."""

_NONE, _NUMBER, _NAME = range(3)


class Features:
    """`names` says what each number is. docs/pettingzoo.md gives their meanings."""

    def __init__(self, rules: Rules) -> None:
        board, ruleset = Board(rules), rules.ruleset
        self._cards = len(ruleset.cards)
        self._firsts = ruleset.likenesses or range(self._cards)
        self._types = {name: variable.type for name, variable in ruleset.variables.items()}
        self._given = {
            f"given {name} {each.name}": each for name, a in ruleset.actions.items() for each in a.given
        }
        types = (*self._types.values(), *(each.type for each in self._given.values()))
        words = {word for type in types for word in type.words | type.item.words}
        for table in ruleset.tables.values():
            words |= {cell for column in table.cells.values() for cell in column.values()}
            words.update(*(type.item.words for type in table.types.values()))
        self._words = {word: n for n, word in enumerate(sorted(w for w in words if isinstance(w, str)), 1)}
        self._zones = {zone: number for number, zone in enumerate(board.zones, 1)}

        names = ["seat", "actor", *(f"taken {n}" for n in range(1, LIST_ROOM + 1))]
        for number, card in enumerate(ruleset.cards):
            name = f"{card.id} {number - self._firsts[number] + 1}" if card.is_alike else card.id
            names += [f"card {name} {fact}" for fact in ("zone", "place", "reversed")]
        names += [f"zone {cell.name} count" for cell in board.zones.values()]
        for cell in board.variables:
            names += _names(f"state {cell.name}", self._types[cell.declared])
        for name, parameter in self._given.items():
            names += _names(name, parameter.type)
        self.names = tuple(names)

    def of(self, game: Game, seat: int, taken: Sequence[int]) -> list[float]:
        """`taken` is the seat's own tokens in the decision that it is making."""
        seen = Position(game).seen_by(seat)
        latest = [token + 1 for token in taken[-LIST_ROOM:]]
        numbers: list[float] = [seat, game.actor or 0, *latest, *[0] * (LIST_ROOM - len(latest))]
        cards, piles = [(0, 0, False)] * self._cards, [seen.cards(zone) for zone in self._zones]
        met = [0] * self._cards
        for zone, pile in enumerate(piles, 1):
            for place, card in enumerate(reversed(pile), 1):
                if card is not None:
                    # Alike copies are numbered as they are met, so that nothing follows one of them about.
                    first = self._firsts[card]
                    cards[first + met[first]] = zone, place, seen.is_reversed(card)
                    met[first] += 1
        numbers += [fact for facts in cards for fact in facts]
        numbers += map(len, piles)
        for name, type in self._types.items():
            for reading in seen.variable(name):
                numbers += self._numbers(reading.value, type)
        for parameter in self._given.values():
            numbers += self._numbers(seen.argument(parameter), parameter.type)
        return numbers

    def _numbers(self, value: Any, type: Type) -> list[float]:
        numbers = list(self._pair(value, type))
        if type.depth:
            items = list(_flattened(value or (), type))[-LIST_ROOM:]
            numbers += [number for item in items for number in self._pair(*item)]
            numbers += [_NONE, 0] * (LIST_ROOM - len(items))
        return numbers

    def _pair(self, value: Any, type: Type) -> tuple[int, float]:
        if value is None:
            return _NONE, 0
        if type.kind is Kind.ZONE:
            return _NAME, self._zones[value]
        if type.kind in (Kind.CARD, Kind.RULE):
            return _NAME, (self._firsts[value] if type.kind is Kind.CARD else value) + 1
        if type.kind is Kind.LIST:
            return _NUMBER, len(value)
        return (_NUMBER, float(value)) if isinstance(value, Number) else (_NAME, self._words.get(value, 0))


def _names(name: str, type: Type) -> list[str]:
    items = [f" item {n}" for n in range(1, LIST_ROOM + 1)] if type.depth else []
    return [f"{name}{item}{part}" for item in ("", *items) for part in (" kind", "")]


def _flattened(items: Sequence[Any], type: Type) -> Iterator[tuple[Any, Type]]:
    for item in items[-LIST_ROOM:]:
        if type.item.depth:
            yield from _flattened(item or (), type.item)
        else:
            yield item, type.item
