"""Trades each card that showed in an attempt for the one that the seat saw."""

from ..view.events import CardEvent
from .guess import Guess
from .record import Sighting, Viewpoint


class Mending:
    """A trade is made in the guess, or in the shuffle of this step that both cards came from."""

    def __init__(self, viewpoint: Viewpoint, guess: Guess) -> None:
        self.guess, self._viewpoint = guess, viewpoint
        self.shuffles: list[dict[int, bool]] = []
        """How each is to fall next time, from the top."""
        self.has_changed = False
        self._names: dict[int, int] = {}
        """The cards that now stand for those of the events."""
        self._met: set[int] = set()
        """Those that have been matched with a face, and not shuffled since."""

    def mend(self, events: list[CardEvent], showed: list[Sighting], seen: list[Sighting]) -> int:
        """As far as the two have the same outline. Gives how many events needed no change."""
        agreed = 0
        for event, ours, theirs in zip(events, showed, seen, strict=False):
            if _outline(ours) != _outline(theirs):
                break
            if event.type == "shuffle":
                fallen = reversed(event.cards)
                self.shuffles.append({self._names.get(card, card): turned for card, turned, _ in fallen})
                self._met -= self.shuffles[-1].keys()
            in_sight = [(card, turned) for card, turned, seers in event.cards if seers & self._viewpoint.bit]
            for (card, turned), (face, is_turned) in zip(in_sight, filter(None, theirs.cards), strict=True):
                card = self._give_face(self._names.get(card, card), face)
                if turned != is_turned:
                    self._turn(card)
                if not any(card in fallen for fallen in self.shuffles):
                    self.guess.pin([card])
                self._met.add(card)
            agreed += not self.has_changed
        return agreed

    def _give_face(self, card: int, face: int) -> int:
        """Gives the card that is now in its place."""
        if self._viewpoint.faces[card] == face:
            return card
        copies = self._viewpoint.copies[face]
        wanted = max(
            copies,
            key=lambda c: (c not in self._met, self._may_trade(card, c), bool(self.guess.unknown([c]))),
        )
        if not self._may_trade(card, wanted):
            # It may have come by way of another card that was shuffled with this one.
            mates = (mate for fallen in self.shuffles[::-1] if card in fallen for mate in fallen)
            mate = next((m for m in mates if m not in self._met and self._may_trade(m, wanted)), None)
            if mate is not None:
                self._trade(mate, wanted)
        self._trade(card, wanted)
        return wanted

    def _may_trade(self, card: int, wanted: int) -> bool:
        is_mixed_in = any(card in fallen and wanted in fallen for fallen in self.shuffles)
        return is_mixed_in or bool(self.guess.could[card] >> wanted & 1)

    def _trade(self, card: int, wanted: int) -> None:
        self.has_changed, pair = True, {card: wanted, wanted: card}
        names = {card: card, wanted: wanted} | self._names
        self._names = {old: pair.get(new, new) for old, new in names.items()}
        mixing = [
            number for number, fallen in enumerate(self.shuffles) if card in fallen and wanted in fallen
        ]
        for number in range(mixing[-1] if mixing else 0, len(self.shuffles)):
            self.shuffles[number] = {
                pair.get(each, each): turned for each, turned in self.shuffles[number].items()
            }
        if mixing:
            return
        state, where = self.guess.state, self.guess.layout.where
        if (zone := state[where + card]) == state[where + wanted] and zone in self._viewpoint.hands:
            state[zone] = [pair.get(each, each) for each in state[zone]]  # the order of a hand is not known
        else:
            self.guess.trade(card, wanted)

    def _turn(self, card: int) -> None:
        self.has_changed = True
        if fallen := next((fallen for fallen in reversed(self.shuffles) if card in fallen), None):
            fallen[card] = not fallen[card]
        else:
            self.guess.state[self.guess.layout.reversed + card] ^= True


def _outline(sighting: Sighting) -> tuple[object, ...]:
    return sighting[:3], [each is None for each in sighting.cards]
