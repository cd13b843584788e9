"""A whole state that a seat takes for the real one, and which cards could lie in each of its places."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ..layout import Layout, State
from ..lowering.passes.flattening import Holder

Draw = Callable[[], float]
"""Gives numbers from 0 up to 1. Python keeps only `random()` the same from one version to the next."""
Item = TypeVar("Item")


def shuffled(items: Iterable[Item], draw: Draw) -> list[Item]:
    return sorted(items, key=lambda _: draw())


class Guess:
    """A place goes by the number of the card that lies there now. A set of cards is the bits of a number."""

    __slots__ = ("could", "holders", "layout", "state")

    def __init__(self, layout: Layout, holders: list[Holder], state: State, could: list[int]) -> None:
        self.layout, self.state, self.could = layout, state, could
        self.holders = holders
        """Those that are out of the seat's sight."""

    def copy(self) -> "Guess":
        return Guess(self.layout, self.holders, self.layout.copy(self.state), self.could[:])

    def unknown(self, cards: Iterable[int] | None = None) -> list[int]:
        """Those whose places could hold another card."""
        could = self.could
        return [card for card in (range(len(could)) if cards is None else cards) if could[card] != 1 << card]

    def rename(self, names: dict[int, int]) -> None:
        """Puts `names[card]` in the place of each card. All that is true of a place stays with it."""
        state, layout = self.state, self.layout
        for zone in {state[layout.where + card] for card in names}:
            state[zone] = [names.get(card, card) for card in state[zone]]
        facts = layout.where, layout.shown, layout.reversed, layout.origin
        for row, first in ((self.could, 0), *((state, first) for first in facts)):
            for card, fact in [(new, row[first + old]) for old, new in names.items()]:
                row[first + card] = fact
        for slot, places in self.holders:
            state[slot] = _in_frames(state[slot], places, names) if places else _renamed(state[slot], names)

    def trade(self, card: int, other: int) -> None:
        if card != other:
            self.rename({card: other, other: card})

    def pin(self, cards: Iterable[int]) -> None:
        """These are known to lie where they do."""
        if cards := self.unknown(cards):
            others = ~sum({1 << card for card in cards})
            self.could = [bits & others for bits in self.could]
            for card in cards:
                self.could[card] = 1 << card

    def mix(self, places: list[int]) -> None:
        """What could lie in one of them could now lie in any."""
        bits = 0
        for place in places:
            bits |= self.could[place]
        for place in places:
            self.could[place] = bits

    def settle(self, draw: Draw) -> None:
        """Gives each place a card that could lie there, with few changes."""
        if misfits := [card for card, bits in enumerate(self.could) if not bits >> card & 1]:
            self._deal(misfits, draw)

    def redeal(self, draw: Draw) -> None:
        self._deal(self.unknown(), draw)

    def _deal(self, places: list[int], draw: Draw) -> None:
        could, free, unknown = self.could, shuffled(places, draw), shuffled(self.unknown(), draw)
        holder = {card: card for card in set(unknown).difference(places)}

        def fill(place: int, tried: set[int]) -> bool:
            """With a free card, or with one whose place can then be filled."""
            bits = could[place]
            for card in free:
                if bits >> card & 1:
                    free.remove(card)
                    holder[card] = place
                    return True
            for card in unknown:
                if bits >> card & 1 and card not in tried:
                    tried.add(card)
                    if fill(holder[card], tried):
                        holder[card] = place
                        return True
            return False

        for place in sorted(shuffled(places, draw), key=lambda place: could[place].bit_count()):
            if not fill(place, set()):
                could[place] = sum(1 << card for card in unknown)  # a belief was wrong, so it is dropped
                fill(place, set())
        self.rename({place: card for card, place in holder.items() if card != place})


def _in_frames(frame: Any, places: tuple[int, ...], names: dict[int, int]) -> Any:
    if not frame:
        return frame
    parts = (_renamed(part, names) if place in places else part for place, part in enumerate(frame[:-1]))
    return *parts, _in_frames(frame[-1], places, names)


def _renamed(value: Any, names: dict[int, int]) -> Any:
    if isinstance(value, tuple):
        return tuple([_renamed(each, names) for each in value])
    return names.get(value, value)
