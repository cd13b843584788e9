"""The menus that narrow a draft down to one move."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from ...dsl.model.types import CARD, CARDS, NUMERIC, WORDY, Kind, Type
from ...interpreter import Game
from ...interpreter.engine import Position
from ..nouns import spaced
from .copies import alike
from .drafts import Draft, Move
from .menu_notes import needs, own_notes
from .vocabulary import Vocabulary

_MOST_LISTED = 24
"""A menu of whole moves is no longer than this. Bigger choices are made pick by pick."""
_MOST_SETS_LISTED = 8
_MOST_VALUES_LISTED = 60
_FEW_OF_MANY = 10
_PLAIN = (NUMERIC | WORDY) - {Kind.PLAYER, Kind.TEAM}


class Entry(NamedTuple):
    """To take it, enter its number."""

    label: str
    draft: Draft
    picks: dict[str, Any]
    """What it chooses, as in `Action.args`, so that a view can point at a card or a zone."""
    cards: tuple[int, ...] = ()
    """If the entry adds one of several cards: that card, and then its copies."""
    note: str = ""
    """What to show beside it, such as its cost."""

    @property
    def named_cards(self) -> list[tuple[str, int]]:
        """The cards that it chooses, each with the name of its pick."""
        if self.cards:
            return [(pick, self.cards[0]) for pick in self.picks]
        move = self.draft.moves[0]
        return [
            (pick.local.name, card)
            for pick, value in zip(move.declared.picks, move.picks, strict=True)
            if pick.local.name in self.picks
            and CARD.kind in (pick.local.type.kind, pick.local.type.item.kind)
            for card in (value if pick.local.type.is_cards else [value])
            if card is not None
        ]


class Menu:
    """The question that a draft leaves open, and its answers."""

    def __init__(self, game: Game, draft: Draft, vocabulary: Vocabulary) -> None:
        self.draft, self._vocabulary, self._alike = draft, vocabulary, alike(game)
        position = Position(game)
        self._seen = seen = position.seen_by(game.actor)
        order = (card for zone in vocabulary.board.zones for card in seen.cards(zone, in_order=True))
        self._firsts = game.rules.ruleset.likenesses or range(len(game.rules.ruleset.cards))
        self._order = {self._firsts[card]: place for place, card in enumerate(order) if card is not None}
        self.on_behalf_of = None if position.player == game.actor else position.player
        """The seat that the actor is choosing for, if that is another."""
        self.question = ""
        self.place = (
            None if self._is_short(draft.distinct, _MOST_LISTED) and not draft.cards else draft.open_place
        )
        self.entries = list(self._actions() if self.place is None else self._values(self.place))
        go = "/go" if "go" in game.rules.ruleset.actions else "go"
        self.tip = f'"{go}" plays on until you have a choice.' if draft.is_fresh and draft.action else ""
        """For someone who types."""
        self.rest = ""
        """How to choose what there is no room for."""
        if self.place is not None and len(self.entries) > _MOST_VALUES_LISTED:
            more, last = self.entries[_FEW_OF_MANY:], self.entries[-1]
            self.rest = f'Or type any of {len(more):,} more, from "{more[0].label}" to "{last.label}".'
            # A choice of several cards must keep its way to end.
            is_ending = not last.cards and draft.type_at(self.place).is_cards
            self.entries = self.entries[:_FEW_OF_MANY] + [last] * is_ending
        self.entries = [entry._replace(note=self._note(entry)) for entry in self.entries]

    @property
    def can_go_back(self) -> bool:
        """Whether an empty line leaves the half-made move, rather than taking the only entry."""
        return not self.draft.is_fresh and len(self.entries) > 1

    def _is_short(self, moves: list[Move], room: int) -> bool:
        has_sets = any(pick.local.type.is_cards for move in moves[:room] for pick in move.declared.picks)
        return len(moves) <= (min(room, _MOST_SETS_LISTED) if has_sets else room)

    def _rank(self, value: Any, type: Type) -> int:
        """Cards come as they lie in the hand, and all else as the ruleset gives it."""
        return self._order.get(self._firsts[value], 0) if type.kind is CARD.kind else 0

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
                draft = self.draft.of_action(declared)
                yield Entry(f"{self.label(moves[0], draft.open_place)} ...", draft, {})
                continue
            if declared.picks:
                moves.sort(key=lambda move: self._rank(move.picks[0], move.declared.picks[0].local.type))
            yield from (Entry(self.label(move), Draft([move]), move.action.args) for move in moves)

    def _values(self, place: int) -> Iterator[Entry]:
        draft, words = self.draft, self._vocabulary
        first, type = draft.moves[0], draft.type_at(place)
        pick = first.declared.picks[place].local.name
        begun = self.label(first, place)
        if not type.is_cards:
            self.question = f"{begun} {spaced(pick)} what?" if place else f"{begun}: which {spaced(pick)}?"
            for value, part in self.parted(draft, place).items():
                label = words.label(value, type)
                # Beside a menu number, a bare number would invite a mix-up.
                is_number = label.lstrip("-")[:1].isdecimal() and type.kind is not CARD.kind
                lead = (pick if place else first.declared.name) + " " if is_number else ""
                yield Entry(lead + label, part, {pick: part.moves[0].action.args[pick]})
            return
        total = draft.sizes_at(place)
        named = f" {words.typed(draft.cards, CARDS)}" if draft.cards else ""
        self.question = f"{begun}{f' {pick}' * (place > 0)}{named}: card {len(draft.cards) + 1} of {total}?"
        copies: dict[int, list[int]] = {}
        for card in self.in_order(draft.values_at(place), CARD):
            copies.setdefault(self._alike.get(card, card), []).append(card)
        for cards in copies.values():
            added = {pick: (words.typed(cards[0], CARD),)}
            yield Entry(words.label(cards[0], CARD), draft.with_card(place, cards[0]), added, tuple(cards))
        if (ended := draft.with_no_more_cards(place)).moves:
            yield Entry("done" if draft.cards else "none", ended, {})

    def _note(self, entry: Entry) -> str:
        declared, ruleset = entry.draft.moves[0].declared, self._vocabulary.board.ruleset
        if declared.menu_notes:
            notes = own_notes(self._seen, entry.draft, None if self.place is None else self.draft)
            return ", ".join(filter(None, notes))
        cards = entry.named_cards
        needed = ((card, ", ".join(needs(ruleset, declared, pick, card))) for pick, card in cards)
        whose = {card: f"{self._vocabulary.typed(card, CARD)}: " * (len(cards) > 1) for _, card in cards}
        return "; ".join(dict.fromkeys(whose[card] + text for card, text in needed if text))

    def label(self, move: Move, places: int | None = None) -> str:
        """The move, or its first so many picks."""
        words = [move.declared.name]
        for place, (pick, value) in enumerate(zip(move.declared.picks[:places], move.picks, strict=False)):
            if not self._goes_without_saying(move, place):
                words += [pick.local.name] * (place > 0) + [self._vocabulary.label(value, pick.local.type)]
        return " ".join(words)

    def typed(self, move: Move) -> str:
        """The move as it can be typed, without a last pick that goes without saying."""
        if not (move.picks and self._goes_without_saying(move, len(move.picks) - 1)):
            return str(move.action)
        last = move.declared.picks[-1].local
        return str(move.action).removesuffix(
            f" {last.name} {self._vocabulary.typed(move.picks[-1], last.type)}"
        )

    def _goes_without_saying(self, move: Move, place: int) -> bool:
        """Whether a later pick is a number or a word that could never have been another."""
        is_plain = move.declared.picks[place].local.type.kind in _PLAIN
        return place > 0 and is_plain and self._seen.is_foregone(move.declared, move.picks[:place])
