"""What a step tells about the cards that stay hidden. It asks the rules, and so knows no game."""

from ..layout import DECISION, sees
from ..program import Choice, Program
from .attempts import Attempt, offered
from .guess import Draw, Guess
from .record import Move, Step, Viewpoint


def bring_to_hand(viewpoint: Viewpoint, guess: Guess, step: Step, draw: Draw) -> None:
    """Puts each card that comes to light in a hand into that hand, or on the pile that it draws from."""
    met: set[int] = set()
    drawn: dict[int, list[int]] = {}
    for verb, source, target, cards in step.sightings:
        if verb == "shuffle":
            return
        seen = [each[0] for each in cards if each]
        if source in viewpoint.hands and verb != "swap":
            for card in guess.unknown(card for card in seen if card not in met):
                is_drawn = source in drawn and draw() < 0.5
                if places := guess.unknown(drawn[source] if is_drawn else guess.state[source]):
                    place = _narrowest(guess, places, card)
                    guess.trade(card, place)
                    guess.pin([card])
                    pair = {card: place, place: card}
                    drawn = {zone: [pair.get(each, each) for each in some] for zone, some in drawn.items()}
        met.update(seen)
        if None in cards and source != target:
            drawn[target] = guess.state[source][-len(cards) :]


def _narrowest(guess: Guess, places: list[int], card: int) -> int:
    """Of those that could hold the card, the one that leaves the most room for the rest."""
    could = guess.could
    return min(
        places, key=lambda place: (not could[place] >> card & 1, could[place].bit_count(), place != card)
    )


class Lessons:
    """Which cards in the actor's hand would have forbidden a move that was seen, or are needed for it."""

    def __init__(self, program: Program, viewpoint: Viewpoint, step: Step) -> None:
        self._program, self._seat = program, viewpoint.seat
        move = step.moves[0] if len(step.moves) == 1 else None
        self._move = move if move and move.is_known and move.actor != viewpoint.seat else None
        self._learnt: dict[int, tuple[bool, int]] = {}

    def apply(self, guess: Guess) -> None:
        move, layout, state, could = self._move, guess.layout, guess.state, guess.could
        choices = self._program.decisions[state[DECISION]].choices
        choice = move and next((choice for choice in choices if choice.action is move.action), None)
        if not (move and choice):
            return
        for zone in layout.zones:
            sight = state[layout.sight + zone]
            if (
                sees(self._seat, sight)
                or not sees(move.actor, sight)
                or not (places := guess.unknown(state[zone]))
            ):
                continue
            if zone not in self._learnt:
                self._learnt[zone] = _probe(guess, zone, places, choice, move)
            is_of_all, good = self._learnt[zone]
            places = [place for place in places if could[place] & good]
            if not is_of_all:
                places = sorted(places, key=lambda place: (could[place] & ~good).bit_count())[:1]
            for place in places:
                could[place] &= good


def _probe(guess: Guess, zone: int, places: list[int], choice: Choice, move: Move) -> tuple[bool, int]:
    """The cards with which the move is legal, and whether all in the zone must be such, or only one."""
    known, where = [card for card in guess.state[zone] if card not in places], guess.layout.where

    def allows(cards: list[int]) -> bool:
        state = guess.state[:]
        state[zone] = known + cards
        for card in cards:
            state[where + card] = zone
        return move.pick in offered(choice, state)

    possible = 0
    for place in places:
        possible |= guess.could[place]
    candidates = [card for card in guess.unknown() if possible >> card & 1]
    is_of_all, good = allows([]), []
    # Most moves tell nothing, which a handful of cards at a time shows soonest.
    for first in range(0, len(candidates), len(places)):
        some = candidates[first : first + len(places)]
        good += some if is_of_all and allows(some) else [card for card in some if allows([card])]
    return is_of_all, sum(1 << card for card in good)


def remember(viewpoint: Viewpoint, step: Step, found: Attempt) -> None:
    """What is seen is known. A shuffle mixes places, and so does an unseen card that leaves a hand."""
    guess, layout, bit = found.before, viewpoint.layout, viewpoint.bit
    where = guess.state[layout.where : layout.where + layout.hidden_card]
    is_secret = bool(found.secret_rolls) or not all(move.is_known for move in step.moves)
    for number, event in enumerate(found.events):
        cards = [card for card, _, _ in event.cards]
        seen = [card for card, _, seers in event.cards if seers & bit]
        source, target = (event.zones.get("zone") or event.zones[end] for end in ("from", "to"))
        if event.type == "shuffle":
            guess.mix(cards)
        elif len(seen) < len(cards) and event.type in ("arrange", "move", "swap"):
            for zone in (source, target) if event.type == "swap" else (source,):
                if event.type == "arrange" or is_secret or zone in viewpoint.hands:
                    held = guess.state[zone]
                    # Cards that were picked at once were picked before any came in.
                    is_picked = step.is_sealed and all(card in held for card in cards)
                    guess.mix(
                        [c for c, at in enumerate(where) if at == zone and (not is_picked or c in held)]
                    )
        for card, zone in zip(
            cards, (target, source) if event.type == "swap" else [target] * len(cards), strict=True
        ):
            where[card] = zone
        if number < found.agreed:
            guess.pin(seen)
    guess.pin([card for cards in step.view.zones.values() for card in cards if card != layout.hidden_card])
