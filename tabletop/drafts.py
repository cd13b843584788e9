"""A move in the making: the legal actions that it could still be, and the menu that narrows them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

from ..dsl.model import ruleset as model
from ..dsl.model.types import CARD, Type
from ..interpreter import Action, Game
from ..interpreter.explain.refusals import as_tuple
from .copies import alike
from .vocabulary import Vocabulary

_MOST_LISTED = 24
"""A menu of whole moves is no longer than this. Bigger choices are made pick by pick."""
_MOST_SETS_LISTED = 8
_MOST_VALUES_LISTED = 60
_FEW_OF_MANY = 10


class Move(NamedTuple):
    """A legal action, with its picks as the interpreter holds them."""

    action: Action
    declared: model.Action
    picks: tuple[Any, ...]
    likeness: tuple[Any, ...]
    """The picks, with one card standing for all the copies that need not be told apart."""


def _likeness(action: model.Action, picks: tuple[Any, ...], alike: dict[int, int]) -> tuple[Any, ...]:
    def plain(value: Any, type: Type) -> Any:
        if type.is_cards:
            return tuple(sorted(alike.get(card, card) for card in value))
        return alike.get(value, value) if type.kind is CARD.kind else value

    return tuple(map(plain, picks, (pick.local.type for pick in action.picks))) if alike else picks


def _distinct(moves: list[Move]) -> list[Move]:
    """The first of those that differ only in which copy they take."""
    firsts: dict[tuple[str, tuple[Any, ...]], Move] = {}
    for move in moves:
        firsts.setdefault((move.declared.name, move.likeness), move)
    return list(firsts.values())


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
        first = [choice.action for choice, _ in game.machine.bot_offers()]
        copies, moves = alike(game), []
        for action, (choice, pick) in game.moves().items():
            picks = as_tuple(choice.action, pick)
            moves.append(Move(action, choice.action, picks, _likeness(choice.action, picks, copies)))
        return cls(sorted(moves, key=lambda move: move.declared not in first), is_fresh=True)

    @property
    def distinct(self) -> list[Move]:
        return _distinct(self.moves)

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


class Entry(NamedTuple):
    label: str
    draft: Draft
    cards: tuple[int, ...] = ()
    """If the entry adds one of several cards: that card, and then its copies."""


class Menu:
    """The question that a draft leaves open, and its answers."""

    def __init__(self, draft: Draft, vocabulary: Vocabulary, order: list[int], alike: dict[int, int]) -> None:
        self.draft, self._vocabulary, self._alike = draft, vocabulary, alike
        self._order = {card: place for place, card in enumerate(order)}
        self.question = ""
        self.place = (
            None if self._is_short(draft.distinct, _MOST_LISTED) and not draft.cards else draft.open_place
        )
        self.entries = list(self._actions() if self.place is None else self._values(self.place))
        self.rest = ""
        """How to choose what there is no room for."""
        if self.place is not None and len(self.entries) > _MOST_VALUES_LISTED:
            more, last = self.entries[_FEW_OF_MANY:], self.entries[-1]
            self.rest = f'Or type any of {len(more):,} more, from "{more[0].label}" to "{last.label}".'
            # A choice of several cards must keep its way to end.
            is_ending = not last.cards and draft.type_at(self.place).is_cards
            self.entries = self.entries[:_FEW_OF_MANY] + [last] * is_ending

    def _is_short(self, moves: list[Move], room: int) -> bool:
        has_sets = any(pick.local.type.is_cards for move in moves[:room] for pick in move.declared.picks)
        return len(moves) <= (min(room, _MOST_SETS_LISTED) if has_sets else room)

    def _rank(self, value: Any, type: Type) -> int:
        """Cards come as they lie in the hand, and all else as the ruleset gives it."""
        return self._order.get(value, 0) if type.kind is CARD.kind else 0

    def in_order(self, values: Iterable[Any], type: Type) -> list[Any]:
        return sorted(values, key=lambda value: self._rank(value, type))

    def parted(self, draft: Draft, place: int) -> dict[Any, Draft]:
        """What is left of the draft with each value of a pick that takes one."""
        by_value: dict[Any, list[Move]] = {move.picks[place]: [] for move in draft.distinct}
        for move in draft.moves:
            if move.picks[place] in by_value:
                by_value[move.picks[place]].append(move)
        return {value: Draft(by_value[value]) for value in self.in_order(by_value, draft.type_at(place))}

    def _actions(self) -> Iterator[Entry]:
        groups = [list(moves) for _, moves in groupby(self.draft.distinct, lambda move: move.declared)]
        room, listed = _MOST_LISTED - len(groups), []
        for moves in sorted(groups, key=len):
            if len(moves) == 1 or self._is_short(moves, room + 1):
                room -= len(moves) - 1
                listed.append(moves[0].declared)
        for moves in groups:
            declared = moves[0].declared
            if declared not in listed:
                draft = Draft([move for move in self.draft.moves if move.declared is declared])
                yield Entry(f"{self.label(moves[0], draft.open_place)} ...", draft)
                continue
            if declared.picks:
                moves.sort(key=lambda move: self._rank(move.picks[0], move.declared.picks[0].local.type))
            yield from (Entry(self.label(move), Draft([move])) for move in moves)

    def _values(self, place: int) -> Iterator[Entry]:
        draft, words = self.draft, self._vocabulary
        first, type = draft.moves[0], draft.type_at(place)
        pick = first.declared.picks[place].local.name
        begun = self.label(first, place)
        if not type.is_cards:
            spaced = pick.replace("_", " ")
            self.question = f"{begun} {spaced} what?" if place else f"{begun}: which {spaced}?"
            for value, part in self.parted(draft, place).items():
                label = words.label(value, type)
                # Beside a menu number, a bare number would invite a mix-up.
                is_number = label.lstrip("-")[:1].isdecimal() and type.kind is not CARD.kind
                lead = (pick if place else first.declared.name) + " " if is_number else ""
                yield Entry(lead + label, part)
            return
        total = draft.sizes_at(place)
        named = "".join(f" {words.typed(card, CARD)}" for card in draft.cards)
        self.question = f"{begun}{f' {pick}' * (place > 0)}{named}: card {len(draft.cards) + 1} of {total}?"
        copies: dict[int, list[int]] = {}
        for card in self.in_order(draft.values_at(place), CARD):
            copies.setdefault(self._alike.get(card, card), []).append(card)
        for cards in copies.values():
            yield Entry(words.label(cards[0], CARD), draft.with_card(place, cards[0]), tuple(cards))
        if (ended := draft.with_no_more_cards(place)).moves:
            yield Entry("done" if draft.cards else "none", ended)

    def label(self, move: Move, places: int | None = None) -> str:
        """The move, or its first so many picks."""
        words, names = [move.declared.name], set()
        for place, (pick, value) in enumerate(zip(move.declared.picks[:places], move.picks, strict=False)):
            name = self._vocabulary.name(value, pick.local.type)
            # A word that only repeats the name of the card before it says nothing.
            if not (isinstance(value, str) and name in names):
                words += [pick.local.name] * (place > 0) + [self._vocabulary.label(value, pick.local.type)]
            if pick.local.type.kind is CARD.kind:
                names.add(name)
        return " ".join(words)
