"""Moving, dealing, shuffling and showing cards, with no events kept."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import compress
from typing import Any, cast

from ...dsl.model.types import Type
from .. import chance
from ..errors import Fault, NoValue, SetupError
from ..layout import SEED, SHUFFLES, STACK, Layout, State, mask, sees
from ..view.values import Values
from .rolling import rolled_place

Cards = Sequence[int]


class Handling:
    """What compiled statements call to handle cards."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.values = layout, Values(layout)
        self.card_value: Callable[[int], Any] | None = None
        """Set once the ruleset is compiled, since it may be an expression."""
        self.owners = {zone: cell.owner for zone, cell in layout.zones.items()}

    def move(
        self, state: State, cards: Cards, target: int, face_up: bool = False, at_bottom: bool = False
    ) -> None:
        cards = list(dict.fromkeys(cards))
        where = self.layout.where
        for card in cards:
            state[state[where + card]].remove(card)
            if owner := self.owners[state[where + card]]:
                state[self.layout.origin + card] = owner
        self._arrive(state, cards, target, face_up, at_bottom)

    def move_card(
        self, state: State, card: int | None, target: int, face_up: bool = False, at_bottom: bool = False
    ) -> None:
        """The commonest statement of all, and so written out."""
        if card is None:
            return
        layout = self.layout
        source = state[layout.where + card]
        state[source].remove(card)
        if owner := self.owners[source]:
            state[layout.origin + card] = owner
        state[layout.where + card], state[layout.shown + card] = target, layout.everyone if face_up else 0
        state[target].insert(0, card) if at_bottom else state[target].append(card)

    def move_zone(
        self, state: State, source: int, target: int, face_up: bool = False, at_bottom: bool = False
    ) -> None:
        if cards := state[source]:
            state[source] = []
            self._leave(state, cards, source)
            self._arrive(state, cards, target, face_up, at_bottom)

    def gather(self, state: State, target: int, face_up: bool = False, at_bottom: bool = False) -> None:
        sight = self.layout.sight
        for zone, cell in self.layout.zones.items():
            if state[zone] and zone != target:
                self.move_zone(state, zone, target, face_up, at_bottom)
            # Or a hand that was shown in one deal would lie open in all that follow.
            state[sight + zone] &= cell.seen_by

    def _leave(self, state: State, cards: Cards, source: int) -> None:
        if owner := self.owners[source]:
            origin = self.layout.origin
            for card in cards:
                state[origin + card] = owner

    def _arrive(self, state: State, cards: Cards, target: int, face_up: bool, at_bottom: bool) -> None:
        """Puts down cards that have been lifted, and whose slots still say where from."""
        layout = self.layout
        where, shown, seers = layout.where, layout.shown, layout.everyone if face_up else 0
        for card in cards:
            state[where + card], state[shown + card] = target, seers
        if at_bottom:
            state[target][:0] = cards
        else:
            state[target] += cards

    def deal(
        self,
        state: State,
        source: int,
        targets: Sequence[int],
        each: int | None,
        packet: int,
        first: int | None,
        face_up: bool = False,
    ) -> None:
        if first is not None:
            owned = (n for n, zone in enumerate(targets) if sees(first, self._audience(zone, None)))
            start = next(owned, None)
            if start is None:
                raise Fault(f"the deal starts with seat {first}, which has none of these zones")
            targets = [*targets[start:], *targets[:start]]
        pile, hands = state[source], len(targets)
        total = len(pile) if each is None else max(each, 0) * hands
        if total > len(pile):
            name = self.layout.zones[source].name
            raise Fault(f"this deals {total} cards, and {name} has only {len(pile)}")
        if packet < 1:
            raise Fault(f"cards cannot be dealt {packet} at a time")
        if not (total and hands):
            return
        cards = pile[: -total - 1 : -1]
        del pile[-total:]
        self._leave(state, cards, source)
        for target, share in zip(targets, _shares(cards, hands, packet, each or total), strict=True):
            self._arrive(state, share, target, face_up, False)

    def shuffle(self, state: State, zone: int, reversals: bool = False) -> None:
        layout, cards, event = self.layout, state[zone], state[SHUFFLES]
        state[SHUFFLES] += 1
        turned = chance.shuffle(cards, state[SEED], event, reversals)
        for card in cards:
            state[layout.reversed + card], state[layout.shown + card], state[layout.origin + card] = (
                False,
                0,
                None,
            )
        for card in compress(cards, turned):
            state[layout.reversed + card] = True
        if event < len(state[STACK]):
            self._stack(state, zone, event)

    def _stack(self, state: State, zone: int, event: int) -> None:
        layout, named, stacked = self.layout, dict(state[STACK][event]), []
        for card, is_reversed in named.items():
            spare = (
                each for each in layout.ruleset.alike_with(card) if each not in named and each not in stacked
            )
            found = next((each for each in (card, *spare) if state[layout.where + each] == zone), None)
            if found is None:
                name, id = layout.zones[zone].name, layout.ruleset.cards[card].id
                raise SetupError(
                    f"the stack names {id} for shuffle {event + 1}, but it is not in {name} then"
                )
            state[layout.reversed + found] = is_reversed
            stacked.append(found)
        state[zone] = [*(card for card in state[zone] if card not in stacked), *reversed(stacked)]

    def roll(self, state: State, items: Sequence[Any], type: Type, slot: int) -> None:
        """Puts the place of one of the items into the slot."""
        state[slot] = rolled_place(self.values, state, items, type)

    def arrange(self, state: State, zone: int, cards: Cards) -> None:
        state[zone] = list(cards)

    def turn_over(self, state: State, zone: int) -> None:
        self.arrange(state, zone, state[zone][::-1])

    def swap(self, state: State, a: int, b: int) -> None:
        layout = self.layout
        first, second = (state[state[layout.where + card]] for card in (a, b))
        place, other = first.index(a), second.index(b)
        first[place], second[other] = b, a
        for card in (a, b):
            if first is not second:
                self._leave(state, (card,), state[layout.where + card])
            # To lie face up belongs to the place. A private look was at the card, and must not pass on.
            if state[layout.shown + card] != layout.everyone:
                state[layout.shown + card] = 0
        for facts in (layout.where, layout.shown, layout.reversed):
            state[facts + a], state[facts + b] = state[facts + b], state[facts + a]

    def set_reversed(self, state: State, card: int, is_reversed: bool) -> None:
        state[self.layout.reversed + card] = bool(is_reversed)

    def _audience(self, zone: int, seats: Sequence[int] | None) -> int:
        """No list of seats means the owner."""
        return self.layout.owners_of(zone) if seats is None else mask(seats)

    def show_cards(self, state: State, cards: Cards, seats: Sequence[int] | None, only: bool = False) -> None:
        layout = self.layout
        for card in cards:
            before = 0 if only else state[layout.shown + card]
            state[layout.shown + card] = before | self._audience(state[layout.where + card], seats)

    def show_zones(
        self, state: State, zones: Sequence[int], seats: Sequence[int] | None, only: bool = False
    ) -> None:
        sight = self.layout.sight
        for zone in zones:
            state[sight + zone] = self._audience(zone, seats) | (0 if only else state[sight + zone])

    def hide_cards(self, state: State, cards: Cards) -> None:
        for card in cards:
            state[self.layout.shown + card] = 0

    def hide_zones(self, state: State, zones: Sequence[int]) -> None:
        for zone in zones:
            state[self.layout.sight + zone] = self.layout.zones[zone].seen_by
            for card in state[zone]:
                state[self.layout.shown + card] = 0

    def face_up(self, state: State, card: int) -> bool:
        return self.layout.seers(state, card) == self.layout.everyone

    def above(self, state: State, card: int) -> Cards:
        pile = self._pile_of(state, card)
        return tuple(pile[pile.index(card) + 1 :])

    def below(self, state: State, card: int) -> Cards:
        pile = self._pile_of(state, card)
        return tuple(pile[: pile.index(card)])

    def _pile_of(self, state: State, card: int) -> Cards:
        zone = state[self.layout.where + card]
        if zone is None:
            raise NoValue
        return cast(Cards, state[zone])

    def in_order(self, state: State, zone: int) -> Cards:
        """A zone's cards as people should see them."""
        order = self._orders.get(self.layout.zones[zone].declared)
        return tuple(sorted(state[zone], key=order.__getitem__) if order else state[zone])

    @cached_property
    def _orders(self) -> dict[str, list[tuple[tuple[int, object], ...]]]:
        """Numbers rise, words come as they were declared, and a hand is sorted even if nothing says how."""
        ruleset = self.layout.ruleset
        ranks: dict[str, list[tuple[int, object]]] = {}
        for column in {column for zone in ruleset.zones.values() for column in zone.shown_in_order}:
            values = [card.columns.get(column) for card in ruleset.cards]
            if column == "value" and self.card_value:
                values = [self.card_value(card) for card in range(len(ruleset.cards))]
            places = {value: place for place, value in enumerate(dict.fromkeys(values))}
            has_words = any(isinstance(value, str | tuple) for value in values)
            ranks[column] = [(v is None, places[v] if has_words else v or 0) for v in values]
        cards = range(len(ruleset.cards))
        by_columns = {
            columns: [
                *((*(ranks[column][card] for column in columns), (0, card)) for card in cards),
                ((2, 0),),
            ]
            for columns in {zone.shown_in_order for zone in ruleset.zones.values()}
        }
        return {
            zone.name: by_columns[zone.shown_in_order]
            for zone in ruleset.zones.values()
            if zone.shown_in_order or zone.is_hand
        }


def _shares(cards: list[int], hands: int, packet: int, each: int) -> list[list[int]]:
    if packet == 1:
        return [cards[hand::hands] for hand in range(hands)]
    shares: list[list[int]] = [[] for _ in range(hands)]
    dealt = 0
    while dealt < len(cards):
        for share in shares:
            size = min(packet, each - len(share))
            share += cards[dealt : dealt + size]
            dealt += size
    return shares
