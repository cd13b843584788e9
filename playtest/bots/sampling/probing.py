"""Finds out which cards a zone cannot have held, by trying each and knowing nothing of the rules."""

from collections.abc import Callable, Collection

from .replay import Replayer
from .world import Ban, World

Test = Callable[[Replayer], bool]


class Probe:
    """Fills the unknown places of one zone with chosen cards, and asks whether the events then fit."""

    def __init__(self, world: World, zone: int, spared: Collection[int], test: Test) -> None:
        assert world.machine
        self._machine, self._zone, self._test = world.machine, zone, test
        self._held = world.machine.state[zone]
        self.places = [p for p, card in enumerate(self._held) if world.trails[card] and card not in spared]
        self.candidates = [card for card in world.unknown() if card not in spared]

    def _fits_with(self, cards: list[int]) -> bool:
        machine = self._machine.copy()
        state, where = machine.state, machine.program.layout.where
        displaced = [self._held[place] for place in self.places if self._held[place] not in cards]
        for card in dict.fromkeys(cards):
            if (zone := state[where + card]) != self._zone:
                place, stand_ins = state[zone].index(card), [displaced.pop()] if displaced else []
                state[zone][place : place + 1] = stand_ins
                for stand_in in stand_ins:
                    state[where + stand_in] = zone
        for place, card in zip(self.places, cards, strict=False):
            state[self._zone][place] = card
        state[self._zone] += cards[len(self.places) :]
        for card in cards:
            state[where + card] = self._zone
        return self._test(machine)

    def fits_with_all(self) -> bool:
        return self._fits_with(self.candidates)

    def findings(self) -> tuple[Ban | None, list[int]]:
        """A ban, if some cards spoil the fit; and the cards that allow it."""
        size = len(self.places)
        good = [card for card in self.candidates if size and self._fits_with([card] * size)]
        bad = [card for card in self.candidates if card not in good]
        if not (good and bad):
            return None, []
        telling = tuple(
            place
            for place in self.places
            if not self._fits_with([bad[0] if other == place else good[0] for other in self.places])
        )
        if not telling:
            return None, good
        return Ban(
            self._zone, None if len(telling) == size else telling, sum(1 << card for card in bad)
        ), good
