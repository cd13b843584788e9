"""What a step tells about the cards that stay hidden. It asks the rules, and so knows no game."""

from collections import defaultdict

from ..fuel import FULL_TANK
from ..layout import DECISION, FUEL, sees
from ..program import Choice, Program
from .attempts import Attempt
from .guess import Draw, Guess
from .moves import offered
from .record import Move, Step, Viewpoint


def bring_to_hand(viewpoint: Viewpoint, guess: Guess, step: Step, draw: Draw) -> None:
    """Puts each card that comes to light in a hand into that hand, or on the pile that it draws from."""
    came: defaultdict[int, list[int]] = defaultdict(list)  # the faces that were seen to come into each zone
    drawn: dict[int, list[int]] = {}
    gone: list[int] = []
    picked = {face for move in step.moves for face in move.faces}
    for verb, source, target, cards in step.sightings:
        if verb == "shuffle":
            return
        for face, _ in filter(None, cards):
            if face in came[source]:
                came[source].remove(face)
            elif source in viewpoint.hands and verb != "swap":
                is_drawn = source in drawn and face not in picked and draw() < 0.5
                pile = drawn[source] if is_drawn else guess.state[source]
                if pair := _bring(
                    viewpoint, guess, [place for place in pile if place not in gone], face, gone
                ):
                    drawn = {zone: [pair.get(each, each) for each in some] for zone, some in drawn.items()}
        came[target] += [face for face, _ in filter(None, cards)]
        if None in cards and source != target:
            drawn[target] = guess.state[source][-len(cards) :]
    # Of alike copies the lowest is taken, and that must be the one that is known to be there.
    for zone in viewpoint.hands if viewpoint.has_copies else ():
        if not guess.state[guess.layout.sight + zone] & viewpoint.bit:
            guess.state[zone].sort(key=lambda card: card not in gone)


def _bring(
    viewpoint: Viewpoint, guess: Guess, places: list[int], face: int, gone: list[int]
) -> dict[int, int]:
    """Makes one of the places known to have this face, and adds its card to `gone`. Gives the trade."""
    could, copies, unknown = guess.could, viewpoint.copies[face], guess.unknown(places)
    if known := [card for card in places if card in copies and card not in unknown]:
        gone.append(known[0])
        return {}
    pairs = [(card, place) for card in guess.unknown(copies) for place in unknown]
    if not pairs:
        return {}
    # The narrowest place that will do leaves the most room for the rest.
    card, place = min(
        pairs, key=lambda p: (not could[p[1]] >> p[0] & 1, could[p[1]].bit_count(), p[0] != p[1])
    )
    guess.trade(card, place)
    guess.pin([card])
    gone.append(card)
    return {card: place, place: card}


class Lessons:
    """Which cards in the actor's hand would have forbidden a move that was seen, or are needed for it."""

    def __init__(self, program: Program, viewpoint: Viewpoint, step: Step) -> None:
        self._program, self._viewpoint = program, viewpoint
        move = step.moves[0] if len(step.moves) == 1 else None
        self._move = move if move and move.is_known and move.actor != viewpoint.seat else None
        self._learnt: dict[int, tuple[bool, int, int]] = {}

    @property
    def burnt(self) -> int:
        return sum(fuel for _, _, fuel in self._learnt.values())

    def apply(self, guess: Guess) -> None:
        move, layout, state, could = self._move, guess.layout, guess.state, guess.could
        choices = self._program.decisions[state[DECISION]].choices
        choice = move and next((choice for choice in choices if choice.action is move.action), None)
        if not (move and choice):
            return
        for zone in layout.zones:
            sight = state[layout.sight + zone]
            if (
                sees(self._viewpoint.seat, sight)
                or not sees(move.actor, sight)
                or not (places := guess.unknown(state[zone]))
            ):
                continue
            if zone not in self._learnt:
                self._learnt[zone] = _probe(self._viewpoint, guess, zone, places, choice, move)
            is_of_all, good, _ = self._learnt[zone]
            places = [place for place in places if could[place] & good]
            if not is_of_all:
                places = sorted(places, key=lambda place: (could[place] & ~good).bit_count())[:1]
            for place in places:
                could[place] &= good


def _probe(
    viewpoint: Viewpoint, guess: Guess, zone: int, places: list[int], choice: Choice, move: Move
) -> tuple[bool, int, int]:
    """Whether the move needs all in the zone to allow it, or only one; the cards that do; the fuel burnt."""
    known, where = [card for card in guess.state[zone] if card not in places], guess.layout.where

    fuel = FULL_TANK

    def allows(cards: list[int]) -> bool:
        """Once the fuel is gone, nothing more is learnt."""
        nonlocal fuel
        if fuel < 0:
            return True
        state = guess.state[:]
        state[zone] = known + cards
        for card in cards:
            state[where + card] = zone
        picks = offered(choice, state)
        fuel -= FULL_TANK - state[FUEL]
        return fuel < 0 or move.pick in viewpoint.picks(choice.action, picks)

    possible = 0
    for place in places:
        possible |= guess.could[place]
    candidates = [card for card in guess.unknown() if possible >> card & 1]
    is_of_all, good = allows([]), []
    # Most moves tell nothing, which a handful of cards at a time shows soonest.
    for first in range(0, len(candidates), len(places)):
        some = candidates[first : first + len(places)]
        good += some if is_of_all and allows(some) else [card for card in some if allows([card])]
    return is_of_all, sum(1 << card for card in good), FULL_TANK - fuel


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
                if (
                    is_secret
                    or zone in viewpoint.hands
                    or (event.type == "arrange" and _is_sorted_anew(guess, zone, cards))
                ):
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


def _is_sorted_anew(guess: Guess, zone: int, cards: list[int]) -> bool:
    """Whether the new order may rest on which cards the unknown ones are. Turning a pile over does not."""
    before, after = guess.unknown(guess.state[zone]), guess.unknown(cards)
    return after not in (before, before[::-1])
