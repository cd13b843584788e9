"""Who can tell which seat a card was played from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..layout import sees


@dataclass(slots=True)
class Origins:
    """A seat can if it saw the card leave. So can all, while they can follow it by its place in a pile."""

    _witnesses: dict[int, int] = field(default_factory=dict)
    _followed: set[int] = field(default_factory=set)

    def copy(self) -> "Origins":
        return Origins(self._witnesses.copy(), self._followed.copy())

    def left(self, card: int, seers: int) -> None:
        """The card has left a seat's zone."""
        self._witnesses[card] = seers
        self._followed.add(card)

    def mixed(self, cards: Iterable[int], seers: Callable[[int], int]) -> None:
        """These cards lose their places in a way that no event tells."""
        for card in self._followed.intersection(cards):
            self._followed.remove(card)
            self._witnesses[card] |= seers(card)

    def is_known(self, card: int, seat: int) -> bool:
        return card in self._followed or sees(seat, self._witnesses.get(card, 0))
