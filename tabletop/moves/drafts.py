"""A move in the making: the legal actions that it could still be."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ...dsl.model import ruleset as model
from ...dsl.model.types import CARD, Type
from ...interpreter import Action, Game
from ...interpreter.engine import Position
from .copies import alike


class Move(NamedTuple):
    """A legal action, with its picks as the interpreter holds them."""

    action: Action
    declared: model.Action
    picks: tuple[Any, ...]
    likeness: tuple[Any, ...]
    """The picks, with one card standing for all the copies that need not be told apart."""

    @property
    def kind(self) -> Hashable:
        """The same for moves that differ only in which copy they take."""
        return self.declared.name, self.likeness


def _likeness(action: model.Action, picks: tuple[Any, ...], alike: dict[int, int]) -> tuple[Any, ...]:
    def plain(value: Any, type: Type) -> Any:
        if type.is_cards:
            return tuple(sorted(alike.get(card, card) for card in value))
        return alike.get(value, value) if type.kind is CARD.kind else value

    return tuple(map(plain, picks, (pick.local.type for pick in action.picks))) if alike else picks


@dataclass(frozen=True)
class Draft:
    """`cards` are those named so far for the pick at `place`, if that takes several."""

    moves: list[Move]
    place: int | None = None
    cards: tuple[int, ...] = ()
    is_fresh: bool = False
    """Whether nothing at all has been chosen yet."""

    @classmethod
    def of(cls, game: Game) -> "Draft":
        """What a bot would consider comes first, so that a last resort is last until its time has come."""
        position, copies = Position(game), alike(game)
        first = position.considered()
        moves = [
            Move(action, declared, picks, _likeness(declared, picks, copies))
            for action, declared, picks in position.moves()
        ]
        return cls(sorted(moves, key=lambda move: move.declared not in first), is_fresh=True)

    @property
    def distinct(self) -> list[Move]:
        """The first move of each kind."""
        firsts: dict[Hashable, Move] = {}
        for move in self.moves:
            firsts.setdefault(move.kind, move)
        return list(firsts.values())

    def of_action(self, declared: model.Action) -> "Draft":
        return Draft([move for move in self.moves if move.declared is declared], self.place, self.cards)

    @property
    def action(self) -> Action | None:
        """The move, once nothing is left to ask."""
        if len(self.distinct) > 1 or (
            self.cards and len(self.cards) < len(self.moves[0].picks[self.place or 0])
        ):
            return None
        return self.moves[0].action

    @property
    def open_place(self) -> int | None:
        """The pick to ask for next, once the action is known."""
        first = self.moves[0]
        if any(move.declared is not first.declared for move in self.moves):
            return None
        if self.cards:
            return self.place
        places = range(len(first.picks))
        return next((n for n in places if any(m.likeness[n] != first.likeness[n] for m in self.moves)), None)

    def type_at(self, place: int) -> Type:
        return self.moves[0].declared.picks[place].local.type

    def values_at(self, place: int) -> list[Any]:
        """What the pick can be, or for one of several cards, what can be added."""
        if not self.type_at(place).is_cards:
            return list(dict.fromkeys(move.picks[place] for move in self.moves))
        named = self.cards if place == self.place else ()
        return sorted({card for move in self.moves for card in move.picks[place]} - set(named))

    def sizes_at(self, place: int) -> str:
        sizes = sorted({len(move.picks[place]) for move in self.moves})
        return f"{sizes[0]} to {sizes[-1]}" if sizes[1:] else str(sizes[0])

    def with_value(self, place: int, values: list[Any]) -> "Draft":
        moves = [move for move in self.moves if move.picks[place] in values]
        return Draft(moves) if place == self.place else replace(self, moves=moves, is_fresh=False)

    def with_card(self, place: int, card: int) -> "Draft":
        cards = (*self.cards, card) if place == self.place else (card,)
        moves = [move for move in self.moves if card in move.picks[place]]
        is_whole = all(len(move.picks[place]) == len(cards) for move in moves)
        return Draft(moves) if is_whole else Draft(moves, place, cards)

    def with_no_more_cards(self, place: int) -> "Draft":
        count = len(self.cards) if place == self.place else 0
        return Draft([move for move in self.moves if len(move.picks[place]) == count])
